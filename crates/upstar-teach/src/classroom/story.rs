//! A game as far as it has been played, and what can be said of it in a sentence or two.

use super::person::Person;
use super::setup::{LastMove, Move, Setup};
use super::solution::Solution;
use crate::words::{capitalised, list};

/// A hint names so many winning moves at most.
const MOST_HINTED: usize = 4;

/// Who has played, and what.
#[derive(Clone, Debug)]
pub struct Story {
    pub(crate) solution: Solution,
    /// The player who starts, and the other.
    pub(crate) people: [Person; 2],
    pub(crate) moves: Vec<Move>,
}

/// A game that begins after the winning first move of another.
#[derive(Clone, Debug)]
pub struct Opening {
    /// That move, like `add 1, making 1`.
    pub words: String,
    /// What is then left to play.
    pub setup: Setup,
}

impl Solution {
    /// Nothing, unless the player who starts has a winning move.
    pub fn after_winning_move(&self) -> Option<Opening> {
        let made = self.answer(&self.setup.start, None)?;
        Some(Opening {
            words: self.setup.move_and_result(&made),
            setup: Setup {
                start: made.after,
                ..self.setup.clone()
            },
        })
    }
}

impl Story {
    /// The story as it was after so many moves, if it has more.
    #[must_use]
    pub fn up_to(mut self, move_count: usize) -> Story {
        self.moves.truncate(move_count);
        self
    }

    pub(super) fn counts_after(&self, move_count: usize) -> &[u64] {
        match self.move_before(move_count) {
            Some(made) => &made.after,
            None => &self.solution.setup.start,
        }
    }

    pub(super) fn move_before(&self, move_count: usize) -> Option<&Move> {
        self.moves[..move_count].last()
    }

    pub(super) fn counts(&self) -> &[u64] {
        self.counts_after(self.moves.len())
    }

    pub(super) fn mover_after(&self, move_count: usize) -> Person {
        self.people[move_count % 2]
    }

    pub(super) fn mover(&self) -> Person {
        self.mover_after(self.moves.len())
    }

    pub(super) fn other_than(&self, person: Person) -> Person {
        let [first, second] = self.people;
        if person == first { second } else { first }
    }

    pub(super) fn is_over(&self) -> bool {
        self.solution.setup.is_over(self.counts())
    }

    /// Who has won, or can with best play.
    pub(super) fn winner(&self) -> Person {
        if self.solution.is_trap(self.counts()) {
            self.other_than(self.mover())
        } else {
            self.mover()
        }
    }

    /// The move that the idea of the game gives for the player whose turn it is, if that one wins.
    pub(crate) fn answer(&self) -> Option<Move> {
        self.solution.answer(self.counts(), self.moves.last())
    }

    /// Whether a move, counted from 0, gave a win away.
    pub(super) fn is_slip(&self, index: usize) -> bool {
        let is_trap = |move_count| self.solution.is_trap(self.counts_after(move_count));
        !is_trap(index) && !is_trap(index + 1)
    }

    /// The move at which the player who is now losing last gave a win away.
    pub(super) fn last_slip(&self) -> Option<usize> {
        (0..self.moves.len()).rfind(|&index| self.is_slip(index))
    }

    /// Like `the computer took 2, leaving 24`.
    pub(crate) fn told(&self, index: usize) -> String {
        let setup = &self.solution.setup;
        let took = setup.vocabulary().took;
        let amount = setup.amount_and_result(&self.moves[index]);
        format!("{} {took} {amount}", self.mover_after(index))
    }

    /// Whose turn it is, or who has won.
    pub(crate) fn headline(&self) -> String {
        if self.is_over() {
            capitalised(&self.winner().does("win")) + "!"
        } else {
            self.mover().turn()
        }
    }

    /// How a finished game ended.
    pub(super) fn ending(&self) -> String {
        let setup = &self.solution.setup;
        let winner = self.winner();
        let Some(last) = self.moves.len().checked_sub(1) else {
            return format!(
                "No move is possible at the start, so the game is over at once, and {}.",
                winner.does("win")
            );
        };
        let rule = match setup.last_move {
            LastMove::Wins => "",
            LastMove::Loses => " The last move loses.",
        };
        capitalised(&format!(
            "{} made the last move: now {}.{rule} So {}.",
            self.mover_after(last),
            setup.why_over(self.counts()),
            winner.does("win")
        ))
    }

    /// A slip, and the move that would have won instead.
    pub(super) fn account_of_slip(&self, index: usize) -> String {
        let setup = &self.solution.setup;
        let counts = self.counts_after(index);
        let mut account = format!(
            "At move {}, from {}, {} could still win. But {}.",
            index + 1,
            setup.position(counts),
            self.mover_after(index),
            self.told(index)
        );
        if let Some(better) = self.solution.answer(counts, self.move_before(index)) {
            account += &format!(
                " {} was to {}.",
                self.solution.way_to_win(counts),
                setup.move_and_result(&better)
            );
        }
        account
    }

    /// For a game in which nobody has slipped: how the player who is losing could have won.
    pub(super) fn account_of_start(&self) -> String {
        let winner = self.winner();
        let loser = self.other_than(winner);
        let order = if winner == self.people[0] {
            "first"
        } else {
            "second"
        };
        let has_moved = (0..self.moves.len()).any(|index| self.mover_after(index) == loser);
        let blameless = if has_moved {
            capitalised(&format!("{loser} made no mistake. "))
        } else {
            String::new()
        };
        format!(
            "{blameless}In this game, whoever goes {order} can win from the very start. Here that \
             is {winner}."
        )
    }

    /// What decided a finished game.
    pub(crate) fn review(&self) -> String {
        match self.last_slip() {
            _ if self.moves.is_empty() => self.ending(),
            Some(slip) => self.account_of_slip(slip),
            None if self.winner() == Person::You => {
                "You could win from the start, and you never let it go. Could you do it again, \
                 whatever the computer plays?"
                    .into()
            }
            None => self.account_of_start(),
        }
    }

    /// Help for the player whose turn it is.
    pub(crate) fn hint(&self) -> String {
        let setup = &self.solution.setup;
        let mover = self.mover();
        let other = self.other_than(mover);
        let Some(answer) = self.answer() else {
            let advice = match self.last_slip() {
                Some(slip) => format!(" The last chance was at move {}.", slip + 1),
                None => String::new(),
            };
            return format!(
                "No move wins from here, unless {} a mistake.{advice}",
                other.does("make")
            );
        };
        let mut moves = self.solution.winning_moves(self.counts());
        moves.sort_by_key(|made| *made != answer);
        let moves = moves
            .iter()
            .take(MOST_HINTED)
            .map(|made| setup.move_words(made));
        capitalised(&format!(
            "{mover} can win like this: {}.",
            list(moves, "or")
        ))
    }
}
