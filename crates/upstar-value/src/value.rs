//! Handles for canonical values.

use smallvec::SmallVec;

use crate::{Num, Player};

/// A canonical value in some [`Store`](crate::Store). Equal values have equal handles.
///
/// It is a number, the Left stop, plus a shape whose Left stop is 0. So adding a number is free and
/// all translates of a game share one shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C, align(8))]
pub struct Value {
    pub(crate) shape: Shape,
    pub(crate) offset: Num,
}

const _: () = assert!(size_of::<Value>() == 8);

/// One player's options. Short lists stay on the stack.
pub type Options = SmallVec<[Value; 24]>;

impl Value {
    /// 0.
    pub const ZERO: Value = Value::number(Num::ZERO);
    /// ∗.
    pub const STAR: Value = Value::small(0, 1);
    /// ↑.
    pub const UP: Value = Value::small(1, 0);
    /// ↓.
    pub const DOWN: Value = Value::small(-1, 0);

    /// A number as a game.
    #[inline]
    pub const fn number(x: Num) -> Value {
        Value {
            shape: Shape::ZERO,
            offset: x,
        }
    }

    pub(crate) const fn small(ups: i64, star: u64) -> Value {
        Value {
            shape: Shape::inline(UpStar { ups, star }).expect("a small value"),
            offset: Num::ZERO,
        }
    }

    /// The number that this value equals, if any.
    #[inline]
    pub fn as_number(self) -> Option<Num> {
        self.is_number().then_some(self.offset)
    }

    /// Whether this is a number.
    #[inline]
    pub fn is_number(self) -> bool {
        self.shape == Shape::ZERO
    }

    /// The translate whose Left stop is `offset`.
    #[inline]
    pub(crate) fn at(self, offset: Num) -> Value {
        Value {
            shape: self.shape,
            offset,
        }
    }

    /// The handle as a word, whose low half is never zero.
    #[inline]
    pub fn to_bits(self) -> u64 {
        u64::from(self.offset.0 as u32) << 32 | u64::from(self.shape.0)
    }

    /// The value less its Left stop, and that stop.
    #[inline]
    pub fn less_stop(self) -> (Value, Num) {
        (self.at(Num::ZERO), self.offset)
    }

    /// The inverse of [`Value::to_bits`].
    #[inline]
    pub fn from_bits(bits: u64) -> Value {
        Value {
            shape: Shape(bits as u32),
            offset: Num((bits >> 32) as i32),
        }
    }
}

/// `ups` copies of ↑ (of ↓ if negative), plus the nimber ∗`star`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct UpStar {
    /// The multiple of ↑.
    pub ups: i64,
    /// The nimber.
    pub star: u64,
}

impl UpStar {
    /// Whether this is at least as good as 0 for `player`. Only ↑∗ has an up and is not.
    #[inline]
    pub(crate) const fn favours(self, player: Player) -> bool {
        match if matches!(player, Player::Left) {
            self.ups
        } else {
            -self.ups
        } {
            ..0 => false,
            0 => self.star == 0,
            1 => self.star != 1,
            _ => true,
        }
    }
}

/// A canonical form whose Left stop is 0.
///
/// | Bits | Inline | Stored |
/// |---|---|---|
/// | 0 | 1 | 0 |
/// | 1, 2 | whether the Left and the Right cut lie above their stops | the same |
/// | 3 to 31 | a nimber in 20 bits, then ups in 9 | the address of a node |
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Shape(pub(crate) u32);

impl Shape {
    pub(crate) const ZERO: Shape = Shape::inline(UpStar { ups: 0, star: 0 }).unwrap();

    const fn marks(left_above: bool, right_above: bool) -> u32 {
        (left_above as u32) << 1 | (right_above as u32) << 2
    }

    #[inline]
    pub(crate) const fn inline(x: UpStar) -> Option<Shape> {
        if x.star >= 1 << 20 || x.ups.unsigned_abs() >= 1 << 8 {
            return None;
        }
        let marks = Shape::marks(!x.favours(Player::Right), x.favours(Player::Left));
        Some(Shape(
            (x.ups as u32) << 23 | (x.star as u32) << 3 | marks | 1,
        ))
    }

    pub(crate) fn stored(address: u32, left_above: bool, right_above: bool) -> Shape {
        Shape(address << 3 | Shape::marks(left_above, right_above))
    }

    #[inline]
    pub(crate) fn as_inline(self) -> Option<UpStar> {
        let (ups, star) = (
            i64::from(self.0 as i32 >> 23),
            u64::from(self.0 >> 3 & 0xf_ffff),
        );
        (self.0 & 1 == 1).then_some(UpStar { ups, star })
    }

    /// The node's address. An inline shape has the blank node at 0, so callers need not branch.
    #[inline]
    pub(crate) fn address(self) -> u32 {
        (self.0 >> 3) & (self.0 & 1).wrapping_sub(1)
    }

    #[inline]
    pub(crate) fn cut_is_above(self, player: Player) -> bool {
        self.0 >> player.pick(1, 2) & 1 == 1
    }
}
