//! Patterns that are proved to hold for ever.

use super::pattern::Pattern;

/// Why a pattern holds for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theorem {
    /// A value depends only on a window of the values before it, and a window has recurred.
    Window,
    /// Guy and Smith's periodicity theorem, or its like for three heaps or unequal splits.
    GuySmith,
    /// When any large take is allowed, a value depends on a window and on the gaps among the older
    /// values, and these have recurred, shifted.
    SlidingWindow,
    /// Arithmetic periodicity of hexadecimal games, after Austin, and Howse and Nowakowski.
    Hexadecimal,
    /// Bouton's solution of Nim.
    Bouton,
    /// The formula for Lasker's Nim.
    Lasker,
}

/// A pattern that holds for every heap. Only the code that applies a [`Theorem`] can make one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proof {
    pub(super) pattern: Pattern,
    pub(super) theorem: Theorem,
    pub(super) checked_to: u64,
}

impl Proof {
    /// The pattern, with its least period and preperiod.
    pub fn pattern(&self) -> Pattern {
        self.pattern
    }

    /// The theorem.
    pub fn theorem(&self) -> Theorem {
        self.theorem
    }

    /// The largest heap that it relies on having been computed.
    pub fn checked_to(&self) -> u64 {
        self.checked_to
    }
}
