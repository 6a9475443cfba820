//! Every move from a trap, with the answer to it: a tree that is opened a round at a time.

use serde::Serialize;
use upstar_draw::Page;

use super::person::Person;
use super::setup::Move;
use super::solution::Solution;
use crate::words::{capitalised, row};

/// A trap, and the two people at it.
#[derive(Clone, Debug)]
pub(super) struct Replies<'a> {
    pub(super) solution: &'a Solution,
    pub(super) trap: Vec<u64>,
    /// It is this one's turn.
    pub(super) loser: Person,
    pub(super) winner: Person,
}

/// One move from a trap, and the answer. There is none if the move was the last, and lost.
struct Round {
    attempt: Move,
    answer: Option<Move>,
}

/// A round in words.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Branch {
    /// Like `If you take 1, leaving 23`.
    attempt: String,
    /// Like `the computer takes 3, leaving 20.`
    answer: String,
    /// Whether the game goes on after it.
    can_open: bool,
    /// The next round, if this branch is open.
    branches: Vec<Branch>,
}

impl Replies<'_> {
    fn rounds(&self, trap: &[u64]) -> Vec<Round> {
        let round = |attempt: Move| Round {
            answer: self.solution.answer(&attempt.after, Some(&attempt)),
            attempt,
        };
        self.solution
            .setup
            .moves(trap)
            .into_iter()
            .map(round)
            .collect()
    }

    /// What the winner does in a round, and whether that ends the game.
    fn answer_words(&self, round: &Round) -> String {
        let setup = &self.solution.setup;
        let wins = self.winner.does("win");
        let Some(answer) = &round.answer else {
            return format!("that is the last move, so {wins}");
        };
        let takes = self.winner.does(setup.vocabulary().take);
        let words = format!("{takes} {}", setup.amount_and_result(answer));
        if setup.is_over(&answer.after) {
            format!("{words}. That is the last move, so {wins}")
        } else {
            words
        }
    }

    /// The first round as a table.
    pub(super) fn write(&self, page: &mut Page) {
        let setup = &self.solution.setup;
        let take = setup.vocabulary().take;
        let row = |round: &Round| {
            row![
                setup.amount_and_result(&round.attempt),
                self.answer_words(round)
            ]
        };
        let headings = [format!("If {}", self.loser.does(take)), "Then".into()];
        page.table(&headings, self.rounds(&self.trap).iter().map(row).collect());
    }

    /// The first round, and those that follow along one line. `path` picks a branch of each round.
    pub(super) fn tree(&self, path: &[usize]) -> Vec<Branch> {
        self.branches(&self.trap, path)
    }

    fn branches(&self, trap: &[u64], path: &[usize]) -> Vec<Branch> {
        let setup = &self.solution.setup;
        let takes = self.loser.does(setup.vocabulary().take);
        let mut branches = Vec::new();
        for (index, round) in self.rounds(trap).iter().enumerate() {
            let next_trap = round.answer.as_ref().map(|answer| &answer.after);
            let next_trap = next_trap.filter(|counts| !setup.is_over(counts));
            branches.push(Branch {
                attempt: capitalised(&format!(
                    "if {takes} {}",
                    setup.amount_and_result(&round.attempt)
                )),
                answer: self.answer_words(round) + ".",
                can_open: next_trap.is_some(),
                branches: match (next_trap, path) {
                    (Some(next), [open, rest @ ..]) if *open == index => self.branches(next, rest),
                    _ => Vec::new(),
                },
            });
        }
        branches
    }
}
