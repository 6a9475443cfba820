//! All that a page needs to lay a game out on the table.

use serde::Serialize;

use super::person::Person;
use super::setup::{Layout, Move};
use super::story::Story;
use crate::words::capitalised;

/// A game in play.
#[derive(Clone, Debug, Serialize)]
pub struct Board {
    rules: String,
    /// The total to reach, in a game of adding.
    target: Option<u64>,
    /// The start, and then each move that stands.
    steps: Vec<Step>,
    is_over: bool,
    /// The moves that the start allows. No later position has any other.
    first_moves: Vec<OfferedMove>,
    /// The moves that may be made now.
    moves: Vec<OfferedMove>,
    /// Help for the player whose turn it is, or once the game is over what decided it.
    remark: String,
}

/// The game after some moves.
#[derive(Clone, Debug, Serialize)]
struct Step {
    /// How it came about.
    told: String,
    counts: Vec<u64>,
    /// Whose turn it is, or who has won.
    headline: String,
    /// Whether a person is to move, so that the game can be taken up again from here.
    can_resume: bool,
}

#[derive(Clone, Debug, Serialize)]
struct OfferedMove {
    /// Counted from 0.
    pile: usize,
    amount: u64,
    /// Without the pile, like `take 2`.
    label: String,
    /// What to type to make it.
    words: String,
}

impl Story {
    fn step(&self, move_count: usize) -> Step {
        let setup = &self.solution.setup;
        let counts = self.counts_after(move_count);
        let is_over = setup.is_over(counts);
        let mover = self.mover_after(move_count);
        let told = match move_count.checked_sub(1) {
            Some(index) => self.told(index),
            None => format!("at the start, {}", setup.situation(counts)),
        };
        Step {
            told: capitalised(&told) + ".",
            counts: counts.to_vec(),
            headline: if is_over {
                self.headline()
            } else {
                mover.turn()
            },
            can_resume: !is_over && mover != Person::Computer,
        }
    }

    fn offered_moves(&self, counts: &[u64]) -> Vec<OfferedMove> {
        let setup = &self.solution.setup;
        let offer = |made: &Move| OfferedMove {
            pile: made.pile,
            amount: made.amount,
            label: format!("{} {}", setup.vocabulary().take, made.amount),
            words: setup.move_words(made),
        };
        setup.moves(counts).iter().map(offer).collect()
    }

    /// The game as it stands, with all its earlier steps.
    pub fn board(&self) -> Board {
        let setup = &self.solution.setup;
        Board {
            rules: setup.rules()[1..].join(" "),
            target: match setup.layout {
                Layout::Target(goal) => Some(goal),
                Layout::Piles => None,
            },
            steps: (0..=self.moves.len())
                .map(|count| self.step(count))
                .collect(),
            is_over: self.is_over(),
            first_moves: self.offered_moves(&setup.start),
            moves: self.offered_moves(self.counts()),
            remark: if self.is_over() {
                self.review()
            } else {
                self.hint()
            },
        }
    }
}
