//! Who wins a sum of hot games, by their means and temperatures, without adding them up.
//!
//! By the mean value theorem, whoever starts in a sum gets a stop of at least the total of the
//! means, and at most that total and the largest temperature (Conway, On Numbers and Games,
//! chapter 9). Where that does not decide, the moves are tried.

use std::cmp::Reverse;

use super::{Forms, Game, Side};
use crate::budget::{LOOKUP, entry_bytes};
use crate::hashing::Map;
use crate::{Meter, Stopped};

type Result<T> = std::result::Result<T, Stopped>;

/// The number 1. Whatever is no whole number of these units is left to other means.
const ONE: i64 = 1 << 24;
/// The most moves that play in a sum may last. It keeps the recursion here shallow, and every
/// number small.
const MOST_MOVES: usize = 200;

/// Where a game's thermograph becomes one line.
#[derive(Clone, Copy)]
pub(super) struct Mast {
    mean: i64,
    /// It is 0 for a number.
    temperature: i64,
    is_number: bool,
    /// That of the game tree.
    height: usize,
}

/// A sum, and whose turn it is.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Turn {
    mover: Side,
    /// The total of the numbers.
    number: i64,
    /// The other games, sorted.
    games: Vec<Game>,
}

/// The simplest number between two bounds, if it is a whole number of units.
fn simplest_between(low: Option<i64>, high: Option<i64>) -> Option<i64> {
    let fits = |x: &i64| low.is_none_or(|low| low < *x) && high.is_none_or(|high| *x < high);
    let unit_sizes = (0..=ONE.ilog2()).map(|halvings| ONE >> halvings);
    let nearest_to_zero = |size: i64| match (low, high) {
        (Some(low), _) if low >= 0 => (low / size + 1) * size,
        (_, Some(high)) if high <= 0 => (high / size - 1) * size,
        _ => 0,
    };
    unit_sizes.map(nearest_to_zero).find(fits)
}

impl Forms {
    /// Whether `mover` wins the sum of some games by starting. It is nothing if they are too tall,
    /// or if a thermograph cannot be told exactly.
    pub fn wins_sum(&mut self, games: &[Game], mover: Side, meter: &Meter) -> Result<Option<bool>> {
        let mut turn = Turn {
            mover,
            number: 0,
            games: Vec::new(),
        };
        let mut moves = 0;
        for &g in games {
            let Some(mast) = self.mast(g, MOST_MOVES, meter)? else {
                return Ok(None);
            };
            moves += mast.height;
            self.include(&mut turn, g);
        }
        if moves > MOST_MOVES {
            return Ok(None);
        }
        let _scratch = meter.scratch();
        self.wins_turn(turn, &mut Map::default(), meter).map(Some)
    }

    fn include(&self, turn: &mut Turn, g: Game) {
        let mast = self.masts[&g];
        if mast.is_number {
            turn.number += mast.mean;
        } else {
            let place = turn.games.partition_point(|&other| other < g);
            turn.games.insert(place, g);
        }
    }

    /// By number avoidance, the moves in the numbers need not be tried.
    fn wins_turn(&self, turn: Turn, known: &mut Map<Turn, bool>, meter: &Meter) -> Result<bool> {
        meter.spend(LOOKUP * (1 + turn.games.len()))?;
        let for_mover = |amount: i64| turn.mover.pick(amount, -amount);
        let mut lead = for_mover(turn.number);
        let mut temperature = 0;
        for g in &turn.games {
            lead += for_mover(self.masts[g].mean);
            temperature = temperature.max(self.masts[g].temperature);
        }
        if lead > 0 || lead + temperature < 0 || turn.games.is_empty() {
            return Ok(lead > 0);
        }
        if let Some(&wins) = known.get(&turn) {
            return Ok(wins);
        }

        let mut moves = Vec::new();
        for (index, &g) in turn.games.iter().enumerate() {
            moves.extend(self.side(g, turn.mover).iter().map(|&to| (index, to)));
        }
        meter.spend(LOOKUP * moves.len())?;
        let gain = |from: Game, to: Game| for_mover(self.masts[&to].mean - self.masts[&from].mean);
        moves.sort_by_cached_key(|&(index, to)| Reverse(gain(turn.games[index], to)));
        let mut wins = false;
        for (index, to) in moves {
            let mut next = turn.clone();
            next.mover = turn.mover.opponent();
            next.games.remove(index);
            self.include(&mut next, to);
            if !self.wins_turn(next, known, meter)? {
                wins = true;
                break;
            }
        }
        meter.borrow(entry_bytes::<Turn>() + size_of_val(&turn.games[..]))?;
        known.insert(turn, wins);
        Ok(wins)
    }

    /// Once a game has a mast, so has everything that it can lead to.
    fn mast(&mut self, g: Game, most_height: usize, meter: &Meter) -> Result<Option<Mast>> {
        meter.spend(LOOKUP)?;
        if let Some(&known) = self.masts.get(&g) {
            return Ok((known.height <= most_height).then_some(known));
        }
        let mut height = 0;
        let mut has_only_numbers = true;
        for option in [self.left(g), self.right(g)].concat() {
            let mast = match most_height.checked_sub(1) {
                Some(lower) => self.mast(option, lower, meter)?,
                None => None,
            };
            let Some(mast) = mast else {
                return Ok(None);
            };
            height = height.max(mast.height + 1);
            has_only_numbers &= mast.is_number;
        }

        let low = self.best_option(g, Side::Left, 0, meter)?;
        let high = self.best_option(g, Side::Right, 0, meter)?;
        let is_hot = low.zip(high).is_some_and(|(low, high)| low >= high);
        let mast = if is_hot {
            self.mast_by_cooling(g, height, meter)?
        } else {
            // It is a number, but which one is plain only if its options are numbers too.
            let number = simplest_between(low, high).filter(|_| has_only_numbers);
            number.map(|mean| Mast {
                mean,
                temperature: 0,
                is_number: true,
                height,
            })
        };
        if let Some(mast) = mast {
            meter.keep(entry_bytes::<(Game, Mast)>())?;
            self.masts.insert(g, mast);
        }
        Ok(mast)
    }

    /// Finds the least tax at which the two players' scaffolds meet, by bisection.
    fn mast_by_cooling(&self, g: Game, height: usize, meter: &Meter) -> Result<Option<Mast>> {
        let scaffolds = |tax| -> Result<[Option<i64>; 2]> {
            let left = self.best_option(g, Side::Left, tax, meter)?;
            let right = self.best_option(g, Side::Right, tax, meter)?;
            Ok([left, right])
        };
        let mut too_low = -1;
        let mut enough = height as i64 * ONE;
        while enough - too_low > 1 {
            let tax = too_low.midpoint(enough);
            let [left, right] = scaffolds(tax)?;
            if left <= right {
                enough = tax;
            } else {
                too_low = tax;
            }
        }
        let [left, right] = scaffolds(enough)?;
        Ok(left.filter(|_| left == right).map(|mean| Mast {
            mean,
            temperature: enough,
            is_number: false,
            height,
        }))
    }

    /// The best stop that a player gets by moving in a game, if each move is taxed so much.
    fn best_option(&self, g: Game, side: Side, tax: i64, meter: &Meter) -> Result<Option<i64>> {
        let sign = side.pick(1, -1);
        let mut best = None;
        for &option in self.side(g, side) {
            meter.spend(LOOKUP)?;
            let mast = self.masts[&option];
            let answered = if tax < mast.temperature {
                self.best_option(option, side.opponent(), tax, meter)?
            } else {
                None
            };
            best = best.max(Some(sign * answered.unwrap_or(mast.mean) - tax));
        }
        Ok(best.map(|best| sign * best))
    }
}
