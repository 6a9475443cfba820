//! Arithmetic on the handles of numbers. Inline ones take a few instructions, and any other takes
//! a lock and the arithmetic of [`Dyadic`].

use std::cmp::Ordering;

use super::Store;
use super::num::{Num, SCALE};
use crate::{Dyadic, Player};

impl Store {
    /// The handle of a number.
    pub fn num(&self, x: &Dyadic) -> Num {
        Num::inline(x).unwrap_or_else(|| self.big_numbers.intern(x))
    }

    /// The handle of an integer.
    #[inline]
    pub fn integer(&self, n: i64) -> Num {
        n.checked_mul(1 << SCALE)
            .and_then(Num::from_scaled)
            .unwrap_or_else(|| self.num(&Dyadic::integer(n)))
    }

    /// The number behind a handle.
    pub fn dyadic(&self, x: Num) -> Dyadic {
        if x.is_inline() {
            Dyadic::new(x.0, SCALE)
        } else {
            Dyadic::clone(&self.big_numbers.get(x))
        }
    }

    /// The slow path, for when an operand or the result is not inline.
    #[cold]
    #[inline(never)]
    fn big_operation(&self, x: Num, y: Num, operation: fn(&Dyadic, &Dyadic) -> Dyadic) -> Num {
        self.num(&operation(&self.dyadic(x), &self.dyadic(y)))
    }

    /// `x + y`.
    #[inline]
    pub fn num_add(&self, x: Num, y: Num) -> Num {
        match x.0.checked_add(y.0) {
            Some(sum) if Num::are_inline(x, y) && sum != i32::MIN => Num(sum),
            _ => self.big_operation(x, y, |x, y| x + y),
        }
    }

    /// `x − y`.
    #[inline]
    pub fn num_sub(&self, x: Num, y: Num) -> Num {
        match x.0.checked_sub(y.0) {
            Some(rest) if Num::are_inline(x, y) && rest != i32::MIN => Num(rest),
            _ => self.big_operation(x, y, |x, y| x - y),
        }
    }

    /// `−x`.
    #[inline]
    pub fn num_neg(&self, x: Num) -> Num {
        self.num_sub(Num::ZERO, x)
    }

    /// `x` in `player`'s favour: itself for Left, its negative for Right.
    #[inline]
    pub fn num_signed(&self, player: Player, x: Num) -> Num {
        match player {
            Player::Left => x,
            Player::Right => self.num_neg(x),
        }
    }

    /// `x / 2`.
    #[inline]
    pub fn num_half(&self, x: Num) -> Num {
        // Both the handle and its half must be even.
        if x.0 & 3 == 0 {
            Num(x.0 / 2)
        } else {
            self.big_operation(x, x, |x, _| x * &Dyadic::new(1, 1))
        }
    }

    /// The order of two numbers.
    #[inline]
    pub fn num_cmp(&self, x: Num, y: Num) -> Ordering {
        if Num::are_inline(x, y) {
            x.0.cmp(&y.0)
        } else {
            self.big_cmp(x, y)
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn big_cmp(&self, x: Num, y: Num) -> Ordering {
        if x == y {
            Ordering::Equal
        } else {
            self.dyadic(x).cmp(&self.dyadic(y))
        }
    }
}
