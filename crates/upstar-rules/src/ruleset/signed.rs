//! A term of a sum, which is added or subtracted.

/// A game or its negative, in which the players' roles are swapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Signed<T> {
    /// The game as its rules know it.
    pub game: T,
    /// Whether its negative is meant.
    pub negated: bool,
}

impl<T> Signed<T> {
    /// The game, or its negative.
    #[inline(always)]
    pub fn new(game: T, negated: bool) -> Signed<T> {
        Signed { game, negated }
    }

    /// The game itself.
    #[inline(always)]
    pub fn plus(game: T) -> Signed<T> {
        Signed::new(game, false)
    }

    /// Its negative.
    #[inline(always)]
    pub fn minus(game: T) -> Signed<T> {
        Signed::new(game, true)
    }
}
