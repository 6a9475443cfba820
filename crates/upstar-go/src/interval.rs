//! A figure that is known only within bounds.

/// The least and the most that something can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval<T> {
    pub(crate) least: T,
    pub(crate) most: T,
}

impl<T> Interval<T> {
    pub(crate) fn new(least: T, most: T) -> Self {
        Interval { least, most }
    }

    pub(crate) fn map<U>(&self, change: impl Fn(&T) -> U) -> Interval<U> {
        Interval::new(change(&self.least), change(&self.most))
    }
}

impl<T: Clone + Ord> Interval<T> {
    pub(crate) fn exactly(value: T) -> Self {
        Interval::new(value.clone(), value)
    }

    pub(crate) fn is_exact(&self) -> bool {
        self.least == self.most
    }

    /// The least interval that holds both.
    pub(crate) fn hull(self, other: Self) -> Self {
        Interval::new(self.least.min(other.least), self.most.max(other.most))
    }
}
