//! Cuts of the number line.

use super::num::Num;

/// The gap just below or just above a number: a stop, marked with who moves there.
///
/// A game is at most `x` exactly when `x` lies above its Left cut, and at least `x` exactly when
/// `x` lies below its Right cut. These are Conway's Left and Right sections.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cut {
    pub(crate) at: Num,
    pub(crate) above: bool,
}

impl Cut {
    pub(super) const BELOW_ZERO: Cut = Cut {
        at: Num::ZERO,
        above: false,
    };
    pub(super) const ABOVE_ZERO: Cut = Cut {
        at: Num::ZERO,
        above: true,
    };

    /// An integer in the same order as the cuts, if the number is inline. Inline handles are even,
    /// which leaves the lowest bit for the side.
    #[inline]
    pub(crate) fn rank(self) -> i64 {
        i64::from(self.at.0) + i64::from(self.above)
    }
}
