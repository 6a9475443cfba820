//! Sets of nim values.

/// A set of nim values, with a bit for each. The number of words is 0 or a power of two, so the
/// range of its bits is closed under nim-addition.
#[derive(Clone, Default)]
pub(super) struct ValueSet {
    words: Vec<u64>,
}

impl ValueSet {
    #[inline]
    pub(super) fn insert(&mut self, value: u64) {
        let word = (value / 64) as usize;
        if word >= self.words.len() {
            self.words.resize((word + 1).next_power_of_two(), 0);
        }
        self.words[word] |= 1 << (value % 64);
    }

    #[inline]
    pub(super) fn contains(&self, value: u64) -> bool {
        let word = self.words.get((value / 64) as usize);
        word.is_some_and(|word| word >> (value % 64) & 1 == 1)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// Empties it, and keeps its words.
    #[inline]
    pub(super) fn clear(&mut self) {
        self.words.fill(0);
    }

    #[inline]
    pub(super) fn word_count(&self) -> usize {
        self.words.len()
    }

    /// The least value from `from` on that is missing.
    #[inline]
    pub(super) fn mex_from(&self, mut from: u64) -> u64 {
        while let Some(word) = self.words.get((from / 64) as usize) {
            let run = u64::from((word >> (from % 64)).trailing_ones());
            if run == 0 {
                break;
            }
            from += run;
        }
        from
    }

    pub(super) fn values(&self) -> impl Iterator<Item = u64> {
        (0..64 * self.words.len() as u64).filter(|&value| self.contains(value))
    }

    /// Adds the values of `other`, each nim-added to `64 * high_bits`. That only reorders words.
    #[inline]
    pub(super) fn insert_all(&mut self, other: &ValueSet, high_bits: usize) {
        let needed = other.words.len().max((high_bits + 1).next_power_of_two());
        self.words.resize(self.words.len().max(needed), 0);
        for (index, word) in other.words.iter().enumerate() {
            self.words[index ^ high_bits] |= word;
        }
    }

    /// Nim-adds `2^bit` to every value, for a bit below 6. That swaps runs of bits within words.
    #[inline]
    pub(super) fn flip(&mut self, bit: u32) {
        let run = 1 << bit;
        // The lower run of each pair: 0x5555…, 0x3333…, 0x0f0f… and so on.
        let lower_runs = u64::MAX / ((1 << run) + 1);
        for word in &mut self.words {
            *word = (*word & lower_runs) << run | (*word >> run) & lower_runs;
        }
    }
}
