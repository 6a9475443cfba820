//! Positions as strings of words.

use std::hash::Hash;

use smallvec::SmallVec;

/// Any number of words.
pub type Words = SmallVec<[u64; 4]>;

/// Any number of bytes.
pub(crate) type Bytes = SmallVec<[u8; 32]>;

/// A position, as a table's key.
pub trait Key: Clone + Eq + Hash + Send + Sync + 'static {
    /// How many words every position fills, at most 8; or 0 if that varies, which is slower.
    const WORDS: usize;

    /// How many words this position fills.
    #[inline(always)]
    fn length(&self) -> usize {
        Self::WORDS
    }

    /// Writes words that no other position shares, over zeros.
    fn pack(&self, words: &mut [u64]);

    /// The position that wrote these words.
    fn unpack(words: &[u64]) -> Self;

    /// Calls `use_key` with the words.
    #[inline(always)]
    fn with_words<T>(&self, use_key: impl FnOnce(&[u64]) -> T) -> T {
        let (mut few, mut many) = ([0; 8], Vec::new());
        let words = if self.length() <= few.len() {
            &mut few[..self.length()]
        } else {
            many.resize(self.length(), 0);
            &mut many[..]
        };
        self.pack(words);
        use_key(words)
    }
}

impl<const N: usize> Key for [u64; N] {
    const WORDS: usize = N;

    #[inline(always)]
    fn pack(&self, words: &mut [u64]) {
        words.copy_from_slice(self);
    }

    fn unpack(words: &[u64]) -> Self {
        std::array::from_fn(|index| words[index])
    }
}

impl Key for Words {
    const WORDS: usize = 0;

    fn length(&self) -> usize {
        self.len()
    }

    fn pack(&self, words: &mut [u64]) {
        words.copy_from_slice(self);
    }

    fn unpack(words: &[u64]) -> Self {
        words.into()
    }
}

/// The bytes are followed by a 1, which marks their end.
impl Key for Bytes {
    const WORDS: usize = 0;

    fn length(&self) -> usize {
        self.len() / 8 + 1
    }

    fn pack(&self, words: &mut [u64]) {
        for (index, &byte) in self.iter().chain(&[1]).enumerate() {
            words[index / 8] |= u64::from(byte) << (8 * (index % 8));
        }
    }

    fn unpack(words: &[u64]) -> Self {
        let mut bytes: Bytes = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        while bytes.pop() == Some(0) {}
        bytes
    }
}
