//! Which positions of a classroom game are traps.
//!
//! A pile's *label* is its nim value. If the last move wins, the traps are the positions whose
//! labels have a nim-sum of 0 (Sprague and Grundy). If it loses, the same holds unless every label
//! is 0 or 1, and then the traps have an odd number of 1s. That is Bouton's rule for Nim, which
//! Ferguson extended to every subtraction game in 1974.

use upstar_game::Game;
use upstar_value::Player;

use super::setup::{LastMove, Move, Setup, Takes};

/// The largest pile, target and take.
pub const MOST_COUNTERS: u64 = 100;
pub(super) const MOST_PILES: usize = 6;
/// Enough to see a pattern repeat that is as long as two takes.
const MOST_LABELLED: u64 = 3 * MOST_COUNTERS;
/// A longer pattern is of no help to a pupil, unless moves pair up to make it, and the game has
/// room for it.
const LONGEST_PLAIN_PERIOD: u64 = 12;

/// A game that is small enough to be laid out on a table, solved.
#[derive(Clone, Debug)]
pub struct Solution {
    pub(crate) setup: Setup,
    /// The nim value of each pile, or of each distance to the target.
    labels: Vec<u64>,
}

/// The traps of one pile or one target repeat from the end of the game on, for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Repetition {
    period: u64,
    /// Whether every take has another with which it makes up one period.
    is_paired: bool,
}

impl Repetition {
    pub(super) fn period(self) -> u64 {
        self.period
    }

    pub(super) fn is_paired(self) -> bool {
        self.is_paired
    }
}

fn nim_values(takes: &Takes) -> Vec<u64> {
    let Takes::Listed(takes) = takes else {
        return (0..=MOST_LABELLED).collect();
    };
    let mut values: Vec<u64> = Vec::new();
    for size in 0..=MOST_LABELLED {
        // No value is larger than the number of takes, so each has a bit.
        let mut reached = 0u128;
        for &take in takes.iter().filter(|&&take| take <= size) {
            reached |= 1 << values[(size - take) as usize];
        }
        values.push(reached.trailing_ones().into());
    }
    values
}

/// Whether numbers that stand for the piles make a trap, by the rule at the head of this file.
pub(super) fn is_balanced(numbers: &[u64], last_move: LastMove) -> bool {
    let nim_sum = numbers.iter().fold(0, |sum, number| sum ^ number);
    if last_move == LastMove::Loses && numbers.iter().all(|&number| number <= 1) {
        nim_sum == 1
    } else {
        nim_sum == 0
    }
}

impl Solution {
    /// Nothing, if the game is too large for a classroom.
    pub fn new(setup: Setup) -> Option<Solution> {
        let has_small_takes = match &setup.takes {
            Takes::Any => true,
            Takes::Listed(takes) => takes.iter().all(|&take| take <= MOST_COUNTERS),
        };
        if !has_small_takes || setup.size() > MOST_COUNTERS || setup.start.len() > MOST_PILES {
            return None;
        }
        let labels = nim_values(&setup.takes);
        Some(Solution { setup, labels })
    }

    /// The solution of a game that is a classroom's.
    pub fn of(game: &Game) -> Option<Solution> {
        Solution::new(Setup::of(game)?)
    }

    /// The game.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The same game with other rules or another start, which must be no larger than the limits.
    pub(super) fn changed(&self, change: impl FnOnce(&mut Setup)) -> Solution {
        let mut setup = self.setup.clone();
        change(&mut setup);
        let labels = nim_values(&setup.takes);
        Solution { setup, labels }
    }

    pub(super) fn label(&self, count: u64) -> u64 {
        self.labels[self.setup.room(count) as usize]
    }

    /// Whether the player who is to move from here loses against best play.
    pub fn is_trap(&self, counts: &[u64]) -> bool {
        let labels = Vec::from_iter(counts.iter().map(|&count| self.label(count)));
        is_balanced(&labels, self.setup.last_move)
    }

    /// Who wins from the start with best play.
    pub(crate) fn winner(&self, first: Player) -> Player {
        if self.is_trap(&self.setup.start) {
            first.opponent()
        } else {
            first
        }
    }

    pub(crate) fn winning_moves(&self, counts: &[u64]) -> Vec<Move> {
        let mut moves = self.setup.moves(counts);
        moves.retain(|made| self.is_trap(&made.after));
        moves
    }

    /// How a winning move is introduced, which shows whether it is the only one.
    pub(super) fn way_to_win(&self, counts: &[u64]) -> &'static str {
        match self.winning_moves(counts).len() {
            1 => "The way to win",
            _ => "One way to win",
        }
    }

    /// For a game of one number, the traps up to its size, in increasing order.
    pub(super) fn traps(&self) -> Vec<u64> {
        let counts = 0..=self.setup.size();
        counts.filter(|&count| self.is_trap(&[count])).collect()
    }

    /// Whether one pile of this size, or this distance to the target, is a trap.
    pub(super) fn is_trap_with_room(&self, room: u64) -> bool {
        is_balanced(&[self.labels[room as usize]], self.setup.last_move)
    }

    /// A short pattern of the traps of one pile, if they have one.
    pub(super) fn repetition(&self) -> Option<Repetition> {
        let Takes::Listed(takes) = &self.setup.takes else {
            return None;
        };
        let largest = *takes.last()?;
        // From `largest` on, a size depends on only so many below it. If those repeat, all do.
        let repeats = |&period: &u64| {
            let is_alike =
                |room| self.is_trap_with_room(room) == self.is_trap_with_room(room + period);
            (0..largest).all(is_alike)
        };
        let period = (1..=2 * MOST_COUNTERS).find(repeats)?;
        let is_paired = takes
            .iter()
            .all(|&take| take < period && takes.contains(&(period - take)));
        let fits_the_game = is_paired && period <= self.setup.size();
        (fits_the_game || period <= LONGEST_PLAIN_PERIOD)
            .then_some(Repetition { period, is_paired })
    }
}
