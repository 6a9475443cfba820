//! Handles for canonical values.

use smallvec::SmallVec;

use super::num::Num;
use super::up_star::UpStar;
use crate::{ByPlayer, Player};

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

    const fn small(ups: i64, star: u64) -> Value {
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

    /// The value with this shape whose Left stop is 0.
    #[inline]
    pub(crate) fn of_shape(shape: Shape) -> Value {
        Value {
            shape,
            offset: Num::ZERO,
        }
    }

    /// The translate whose Left stop is `offset`.
    #[inline]
    pub(crate) fn at(self, offset: Num) -> Value {
        Value {
            shape: self.shape,
            offset,
        }
    }

    /// The handle as a word: the number in the high half, and the shape, which is never zero, in
    /// the low. It means nothing outside its store. [`encoding`](crate::encoding) has a form that
    /// does.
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

/// A canonical form whose Left stop is 0.
///
/// | Bits | Inline | Stored |
/// |---|---|---|
/// | 0 | 1 | 0 |
/// | 1 | whether the Left cut lies above its stop | the same |
/// | 2 | whether the Right cut lies above its stop | the same |
/// | 3 to 22 | the nimber | the address of a node |
/// | 23 to 31 | the ups, in two's complement | the rest of that address |
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Shape(pub(crate) u32);

const INLINE_FLAG: u32 = 1;
const LEFT_CUT_SHIFT: u32 = 1;
const RIGHT_CUT_SHIFT: u32 = 2;
/// Where the nimber or the address starts.
const PAYLOAD_SHIFT: u32 = 3;
const STAR_BITS: u32 = 20;
const UPS_SHIFT: u32 = PAYLOAD_SHIFT + STAR_BITS;
/// The bits of an inline count of ups, without its sign.
const UPS_BITS: u32 = u32::BITS - UPS_SHIFT - 1;

impl Shape {
    pub(crate) const ZERO: Shape = Shape::inline(UpStar::ZERO).unwrap();
    /// How many addresses a shape can tell apart.
    pub(crate) const ADDRESSES: usize = 1 << (u32::BITS - PAYLOAD_SHIFT);

    const fn cut_bits(ByPlayer([left, right]): ByPlayer<bool>) -> u32 {
        (left as u32) << LEFT_CUT_SHIFT | (right as u32) << RIGHT_CUT_SHIFT
    }

    /// The shape of ups + star, if it is small enough to need no node.
    #[inline]
    pub(crate) const fn inline(x: UpStar) -> Option<Shape> {
        if x.star >= 1 << STAR_BITS || x.ups.unsigned_abs() >= 1 << UPS_BITS {
            return None;
        }
        let payload = (x.ups as u32) << UPS_SHIFT | (x.star as u32) << PAYLOAD_SHIFT;
        Some(Shape(
            payload | Shape::cut_bits(x.cuts_above()) | INLINE_FLAG,
        ))
    }

    pub(crate) fn stored(address: u32, cuts_above: ByPlayer<bool>) -> Shape {
        Shape(address << PAYLOAD_SHIFT | Shape::cut_bits(cuts_above))
    }

    #[inline]
    pub(crate) fn as_inline(self) -> Option<UpStar> {
        let ups = i64::from(self.0 as i32 >> UPS_SHIFT);
        let star = u64::from(self.0 >> PAYLOAD_SHIFT & ((1 << STAR_BITS) - 1));
        (self.0 & INLINE_FLAG != 0).then_some(UpStar { ups, star })
    }

    /// The node's address. An inline shape has the blank node at 0, so callers need not branch.
    #[inline]
    pub(crate) fn address(self) -> u32 {
        let ones_if_stored = (self.0 & INLINE_FLAG).wrapping_sub(1);
        (self.0 >> PAYLOAD_SHIFT) & ones_if_stored
    }

    #[inline]
    pub(crate) fn cut_is_above(self, player: Player) -> bool {
        self.0 >> player.pick(LEFT_CUT_SHIFT, RIGHT_CUT_SHIFT) & 1 == 1
    }
}
