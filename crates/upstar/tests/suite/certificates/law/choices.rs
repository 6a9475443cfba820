//! Decisions that are read from bytes, so that a seed and a fuzzer can both drive the same
//! builders.

/// Once the bytes run out, every decision is the first or the simplest, so building always ends.
pub struct Choices<'a>(std::slice::Iter<'a, u8>);

impl<'a> Choices<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Choices(bytes.iter())
    }

    pub fn byte(&mut self) -> u8 {
        self.0.next().copied().unwrap_or(0)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        let high = if bound > 256 {
            usize::from(self.byte()) << 8
        } else {
            0
        };
        (high + usize::from(self.byte())) % bound
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == times - 1
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    pub fn letter(&mut self, letters: &str) -> char {
        self.pick(letters.as_bytes()).into()
    }

    /// So many items, with a separator between them.
    pub fn joined(
        &mut self,
        count: usize,
        separator: &str,
        mut item: impl FnMut(&mut Self) -> String,
    ) -> String {
        (0..count)
            .map(|_| item(self))
            .collect::<Vec<_>>()
            .join(separator)
    }

    /// The same, with a count in a range.
    pub fn some(
        &mut self,
        counts: std::ops::Range<usize>,
        separator: &str,
        item: impl FnMut(&mut Self) -> String,
    ) -> String {
        let count = counts.start + self.below(counts.len());
        self.joined(count, separator, item)
    }
}
