//! The question in which a friend's idea is refuted.

use std::cmp::Reverse;

use super::Writer;
use crate::classroom::setup::{Counts, Move};
use crate::classroom::solution::Solution;
use crate::classroom::vocabulary::Vocabulary;
use crate::words::remainders;

/// The rule to refute is one of so many that last longest.
const MOST_TEMPTING: usize = 2;

/// A rule of thumb that a friend might believe.
#[derive(Clone, Copy)]
enum Tempting {
    Most,
    Least,
    MultipleOf(u64),
}

impl Tempting {
    const ALL: [Tempting; 6] = [
        Tempting::Most,
        Tempting::Least,
        Tempting::MultipleOf(2),
        Tempting::MultipleOf(3),
        Tempting::MultipleOf(4),
        Tempting::MultipleOf(5),
    ];

    fn words(self, solution: &Solution) -> String {
        let Vocabulary { take, reach, .. } = solution.setup.vocabulary();
        let in_all = if solution.setup.is_one_number() {
            ""
        } else {
            " altogether"
        };
        match self {
            Tempting::Most => format!("always {take} the most"),
            Tempting::Least => format!("always {take} the least"),
            Tempting::MultipleOf(modulus) => {
                format!("{reach} {}{in_all}", remainders(&[0], modulus))
            }
        }
    }

    fn allowed(self, mut moves: Vec<Move>) -> Vec<Move> {
        let amounts = moves.iter().map(|made| made.amount);
        let least = amounts.clone().min();
        let most = amounts.max();
        moves.retain(|made| match self {
            Tempting::Most => Some(made.amount) == most,
            Tempting::Least => Some(made.amount) == least,
            Tempting::MultipleOf(modulus) => made.after.iter().sum::<u64>() % modulus == 0,
        });
        moves
    }
}

/// A position at which a tempting rule throws a win away.
struct Refutation {
    rule: Tempting,
    /// How many positions that are nearer to the end it gets right.
    successes: usize,
    counts: Counts,
    slip: Move,
}

impl Writer {
    fn refutation(&self, rule: Tempting) -> Option<Refutation> {
        let won = self
            .positions
            .iter()
            .filter(|counts| !self.solution.is_trap(counts));
        for (successes, counts) in won.enumerate() {
            let allowed = rule.allowed(self.solution.setup.moves(counts));
            let all_lose = allowed
                .iter()
                .all(|made| !self.solution.is_trap(&made.after));
            if let Some(slip) = allowed.into_iter().next().filter(|_| all_lose) {
                return Some(Refutation {
                    rule,
                    successes,
                    counts: counts.clone(),
                    slip,
                });
            }
        }
        None
    }

    pub(super) fn refute_a_rule(&mut self) {
        let mut refuted = Vec::from_iter(
            Tempting::ALL
                .iter()
                .filter_map(|&rule| self.refutation(rule)),
        );
        refuted.sort_by_key(|refutation| Reverse(refutation.successes));
        refuted.truncate(MOST_TEMPTING);
        let Some(Refutation {
            rule, counts, slip, ..
        }) = self.rng.choice(refuted)
        else {
            return;
        };
        let question = format!(
            "A friend says that the way to win is to {}. Show that this is wrong: find a turn on \
             which you could win, but your friend's idea loses.",
            rule.words(&self.solution)
        );
        self.sheet.ask("Test a friend's idea", question);
        self.sheet.room(3);

        let setup = &self.solution.setup;
        let punishment = match self.solution.answer(&slip.after, Some(&slip)) {
            Some(made) => format!(
                "Then your opponent can {}, and you cannot win any more.",
                setup.move_and_result(&made)
            ),
            None => "That is the last move, so you lose.".into(),
        };
        let answer = format!(
            "For example, suppose that {}. Your friend says to {}. {punishment} To win, \
             {}.",
            setup.situation(&counts),
            setup.move_and_result(&slip),
            self.winning_moves(&counts)
        );
        self.sheet.answers.say(answer);
    }
}
