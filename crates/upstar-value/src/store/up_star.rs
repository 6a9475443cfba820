//! Multiples of ↑ plus a nimber, which are the leaves of every canonical form here.

use crate::{ByPlayer, Player};

/// `ups` copies of ↑ (of ↓ if negative), plus the nimber ∗`star`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct UpStar {
    /// The multiple of ↑.
    pub ups: i64,
    /// The nimber.
    pub star: u64,
}

impl UpStar {
    pub(crate) const ZERO: UpStar = UpStar::nimber(0);
    pub(crate) const STAR: UpStar = UpStar::nimber(1);
    /// A value has fewer ups or downs than this, so that two counts add without overflow.
    pub(crate) const UPS_BOUND: u64 = 1 << 62;

    #[inline]
    pub(crate) const fn nimber(star: u64) -> UpStar {
        UpStar { ups: 0, star }
    }

    #[inline]
    pub(crate) fn plus(self, other: UpStar) -> UpStar {
        UpStar {
            ups: self.ups + other.ups,
            star: self.star ^ other.star,
        }
    }

    #[inline]
    pub(crate) fn negative(self) -> UpStar {
        UpStar {
            ups: -self.ups,
            ..self
        }
    }

    /// Whether this is at least as good as 0 for `player`.
    #[inline]
    pub(crate) const fn favours(self, player: Player) -> bool {
        let own_arrows = match player {
            Player::Left => self.ups,
            Player::Right => -self.ups,
        };
        match own_arrows {
            ..0 => false,
            0 => self.star == 0,
            // ↑∗ is confused with 0, and every other ↑∗n is positive.
            1 => self.star != 1,
            _ => true,
        }
    }

    /// Whether each player's cut lies just above 0, and not just below it.
    #[inline]
    pub(crate) const fn cuts_above(self) -> ByPlayer<bool> {
        ByPlayer([!self.favours(Player::Right), self.favours(Player::Left)])
    }
}
