//! Handles for numbers, with everyday ones inline, and the cuts between them.

use std::cmp::Ordering;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use dashu_base::{BitTest, UnsignedAbs};
use dashu_int::IBig;
use rustc_hash::FxHashMap;

use crate::memory::lock;
use crate::{Dyadic, Lease, Player, Store};

/// A dyadic number. Equal numbers have equal handles.
///
/// An even handle is the number times 2^17, which covers the multiples of 2^−16 strictly between
/// ±16384. An odd handle is the index of any other number in the store.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Num(pub(crate) i32);

const SCALE: usize = 17;

impl Num {
    /// 0.
    pub const ZERO: Num = Num(0);

    /// A small integer.
    #[inline]
    pub const fn small(n: i8) -> Num {
        Num((n as i32) << SCALE)
    }

    #[inline]
    pub(crate) fn is_inline(self) -> bool {
        self.0 & 1 == 0
    }

    /// The number times 2^17, if it is an everyday one.
    #[inline]
    pub fn scaled(self) -> Option<i32> {
        self.is_inline().then_some(self.0)
    }

    /// The inline handle for `scaled / 2^17`, if there is one.
    #[inline]
    fn from_scaled(scaled: i64) -> Option<Num> {
        (scaled & 1 == 0 && scaled.unsigned_abs() < 1 << 31).then_some(Num(scaled as i32))
    }
}

/// The numbers that are not inline.
pub(crate) struct BigNumbers {
    table: Mutex<BigTable>,
    /// The binary digits of the longest.
    longest: AtomicUsize,
    lease: Lease,
}

#[derive(Default)]
struct BigTable {
    numbers: Vec<Arc<Dyadic>>,
    handles: FxHashMap<Arc<Dyadic>, Num>,
}

impl BigNumbers {
    pub(crate) fn new(lease: Lease) -> Self {
        BigNumbers {
            table: Mutex::default(),
            longest: 0.into(),
            lease,
        }
    }

    /// The most binary digits in any of them.
    pub(crate) fn longest(&self) -> usize {
        self.longest.load(Relaxed)
    }

    fn intern(&self, x: &Dyadic) -> Num {
        let mut table = lock(&self.table);
        if let Some(&handle) = table.handles.get(x) {
            return handle;
        }
        let index =
            u32::try_from(2 * table.numbers.len() + 1).expect("memory ends before 2^31 numbers");
        let x = Arc::new(x.clone());
        self.lease.force(128 + x.numerator().bit_len() / 8);
        self.longest.fetch_max(x.bits(), Relaxed);
        table.numbers.push(x.clone());
        table.handles.insert(x, Num(index as i32));
        Num(index as i32)
    }

    fn get(&self, handle: Num) -> Arc<Dyadic> {
        lock(&self.table).numbers[handle.0 as u32 as usize / 2].clone()
    }
}

/// The gap just below or just above a number: a stop, marked with who moves there.
///
/// A game is at most `x` exactly when `x` lies above its Left cut, and at least `x` exactly when `x`
/// lies below its Right cut. These are Conway's Left and Right sections.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cut {
    pub(crate) at: Num,
    pub(crate) above: bool,
}

impl Cut {
    /// An integer in the same order as the cuts, if the number is inline.
    #[inline]
    pub(crate) fn rank(self) -> i64 {
        i64::from(self.at.0) + i64::from(self.above)
    }
}

impl Store {
    /// The handle of a number.
    pub fn num(&self, x: &Dyadic) -> Num {
        let scaled = (x.exponent() < SCALE)
            .then(|| i32::try_from(x.numerator()).ok())
            .flatten();
        scaled
            .and_then(|n| Num::from_scaled(i64::from(n) << (SCALE - x.exponent())))
            .unwrap_or_else(|| self.big_numbers.intern(x))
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

    #[cold]
    #[inline(never)]
    fn big(&self, x: Num, y: Num, operation: fn(&Dyadic, &Dyadic) -> Dyadic) -> Num {
        self.num(&operation(&self.dyadic(x), &self.dyadic(y)))
    }

    /// `x + y`.
    #[inline]
    pub fn num_add(&self, x: Num, y: Num) -> Num {
        match x.0.checked_add(y.0) {
            Some(sum) if (x.0 | y.0) & 1 == 0 && sum != i32::MIN => Num(sum),
            _ => self.big(x, y, |x, y| x + y),
        }
    }

    /// `x − y`.
    #[inline]
    pub fn num_sub(&self, x: Num, y: Num) -> Num {
        match x.0.checked_sub(y.0) {
            Some(rest) if (x.0 | y.0) & 1 == 0 && rest != i32::MIN => Num(rest),
            _ => self.big(x, y, |x, y| x - y),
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
        if player == Player::Left {
            x
        } else {
            self.num_neg(x)
        }
    }

    /// `x / 2`.
    #[inline]
    pub fn num_half(&self, x: Num) -> Num {
        if x.0 & 3 == 0 {
            Num(x.0 / 2)
        } else {
            self.big(x, x, |x, _| x * &Dyadic::new(1, 1))
        }
    }

    /// The order of two numbers.
    #[inline]
    pub fn num_cmp(&self, x: Num, y: Num) -> Ordering {
        if (x.0 | y.0) & 1 == 0 {
            x.0.cmp(&y.0)
        } else {
            self.big_cmp(x, y)
        }
    }

    #[cold]
    #[inline(never)]
    fn big_cmp(&self, x: Num, y: Num) -> Ordering {
        if x == y {
            Ordering::Equal
        } else {
            self.dyadic(x).cmp(&self.dyadic(y))
        }
    }

    /// Whether cut `a` lies strictly below cut `b`, so that some number lies between.
    #[inline]
    pub(crate) fn cut_below(&self, a: Cut, b: Cut) -> bool {
        if (a.at.0 | b.at.0) & 1 == 0 {
            a.rank() < b.rank()
        } else {
            self.big_cmp(a.at, b.at).then(a.above.cmp(&b.above)).is_lt()
        }
    }

    /// Whether `player` strictly prefers cut `a` to cut `b`.
    #[inline]
    pub(crate) fn cut_better(&self, player: Player, a: Cut, b: Cut) -> bool {
        let (low, high) = player.pick((b, a), (a, b));
        self.cut_below(low, high)
    }

    /// The simplest number between two cuts, of which `low` is the lower. `None` is no bound.
    pub(crate) fn simplest(&self, low: Option<Cut>, high: Option<Cut>) -> Num {
        let zero = |above| Cut {
            at: Num::ZERO,
            above,
        };
        match (low, high) {
            (Some(low), _) if self.cut_below(zero(false), low) => self.simplest_positive(low, high),
            (_, Some(high)) if self.cut_below(high, zero(true)) => {
                let mirror = |cut: Cut| Cut {
                    at: self.num_neg(cut.at),
                    above: !cut.above,
                };
                self.num_neg(self.simplest_positive(mirror(high), low.map(mirror)))
            }
            _ => Num::ZERO,
        }
    }

    /// On a grid twice as fine as the cuts, the answer is the least integer in range, or else the
    /// point with the most trailing zeros: the high end, cleared below the first bit in which it
    /// differs from the last point under the range.
    fn simplest_positive(&self, low: Cut, high: Option<Cut>) -> Num {
        if low.at.is_inline() && high.is_none_or(|high| high.at.is_inline()) {
            let (under, last) = (
                low.rank() - 1,
                high.map_or(i64::MAX, |high| high.rank() - 1),
            );
            let integer = ((under >> SCALE) + 1) << SCALE;
            let shift = (under ^ last).ilog2();
            let point = if integer <= last {
                integer
            } else {
                last >> shift << shift
            };
            return Num::from_scaled(point).unwrap_or_else(|| self.num(&Dyadic::new(point, SCALE)));
        }
        let exponent = |cut: Cut| self.dyadic(cut.at).exponent();
        let scale = exponent(low).max(high.map_or(0, exponent)) + 1;
        let point_under = |cut: Cut| self.dyadic(cut.at).scaled(scale) - IBig::from(!cut.above);
        let under = point_under(low);
        let integer = ((&under >> scale) + IBig::ONE) << scale;
        let point = match high.map(point_under) {
            Some(last) if last < integer => {
                let shift = (&under ^ &last).unsigned_abs().bit_len() - 1;
                last >> shift << shift
            }
            _ => integer,
        };
        self.num(&Dyadic::new(point, scale))
    }
}
