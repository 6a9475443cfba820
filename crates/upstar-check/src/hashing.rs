//! A quick hash for the tables in which a large certificate spends its time.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hasher, RandomState};

/// A table whose keys are short.
pub(crate) type Map<K, V> = HashMap<K, V, Seed>;

/// It is drawn at random, so that no certificate can be made of keys that collide.
#[derive(Clone, Copy)]
pub(crate) struct Seed(u64);

impl Default for Seed {
    fn default() -> Seed {
        Seed(RandomState::new().hash_one(()))
    }
}

impl BuildHasher for Seed {
    type Hasher = FoldingHasher;

    fn build_hasher(&self) -> FoldingHasher {
        FoldingHasher(self.0)
    }
}

/// Takes in each word by a multiplication, and folds the two halves of the product together.
pub(crate) struct FoldingHasher(u64);

impl Hasher for FoldingHasher {
    fn write_u64(&mut self, word: u64) {
        /// 2⁶⁴ divided by the golden ratio.
        const FACTOR: u128 = 0x9e37_79b9_7f4a_7c15;
        let product = u128::from(self.0 ^ word) * FACTOR;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        for &word in words {
            self.write_u64(u64::from_le_bytes(word));
        }
        let last = rest
            .iter()
            .fold(1, |word, &byte| word << 8 | u64::from(byte));
        self.write_u64(last);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
