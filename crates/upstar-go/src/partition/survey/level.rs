//! How much a survey takes for granted.

/// A share of the playouts beyond this makes a chain seem alive or dead, and a space seem
/// territory.
pub(crate) const CLEAR: f64 = 0.3;
/// A share beyond this leaves little doubt.
pub(super) const VERY_CLEAR: f64 = 2.0 * CLEAR;

#[derive(Clone, Copy)]
pub(crate) struct Level {
    /// A chain with up to so many liberties must stand an attack after its neutral ones are
    /// filled. Any other need only stand one now.
    pub(super) weak_liberties: u32,
    /// Whether a group that seems alive must also show two eyes.
    pub(super) tests_eyes: bool,
    /// A share of the playouts beyond this makes a chain seem alive or dead.
    pub(super) clear: f64,
    /// Whether the territory behind a frontier is searched a step deeper.
    pub(super) is_deep: bool,
}

const CAUTIOUS: Level = Level {
    weak_liberties: u32::MAX,
    tests_eyes: true,
    clear: CLEAR,
    is_deep: true,
};
const TRUSTING_EYES: Level = Level {
    tests_eyes: false,
    ..CAUTIOUS
};

/// An area that is too large at one level is surveyed again at the next.
pub(crate) const LEVELS: [Level; 6] = [
    CAUTIOUS,
    Level {
        weak_liberties: 3,
        ..CAUTIOUS
    },
    Level {
        weak_liberties: 3,
        ..TRUSTING_EYES
    },
    Level {
        weak_liberties: 2,
        ..TRUSTING_EYES
    },
    Level {
        weak_liberties: 0,
        ..TRUSTING_EYES
    },
    Level {
        weak_liberties: 0,
        tests_eyes: false,
        clear: CLEAR / 2.0,
        is_deep: false,
    },
];
