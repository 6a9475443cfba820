//! The simplest way to recognise the traps of a game, and the answers that follow from it.

mod one_number;
mod several_piles;

use upstar_draw::Page;

use super::setup::{LastMove, Layout, Move, Takes};
use super::solution::{Repetition, Solution};
use crate::facts::Method;
use crate::scope::Scope;

/// A way to recognise the traps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Idea {
    /// One pile is put in groups of one period, and the counters that are left over decide.
    Groups(Repetition),
    /// The traps of one pile are learnt as a list.
    List,
    /// The totals to land on are counted back from the target.
    Landmarks(Option<Repetition>),
    /// Two equal piles stay equal, by copying. The last move must win.
    Mirror,
    /// Each pile stands for its nim value, and those are kept in balance.
    Balance(Measure),
}

/// How a pupil finds the nim value of a pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    /// It is the number of counters.
    Size,
    /// It is what is left over from groups of so many.
    LeftOver(u64),
    /// It is looked up in a table.
    Label,
}

/// The position that an explanation shows: a trap, and the move that makes it, if there is one.
#[derive(Clone, Debug)]
pub(super) struct Focus {
    pub(super) counts: Vec<u64>,
    pub(super) winning_move: Option<Move>,
}

impl Focus {
    pub(super) fn trap(&self) -> &[u64] {
        let made = self.winning_move.as_ref();
        made.map_or(&self.counts, |made| &made.after)
    }

    /// How many the winning move takes from a pile.
    fn taken_from(&self, pile: usize) -> u64 {
        let made = self.winning_move.as_ref().filter(|made| made.pile == pile);
        made.map_or(0, |made| made.amount)
    }
}

fn is_pair_of_equals(counts: &[u64]) -> bool {
    matches!(counts, [first, second] if first == second)
}

impl Solution {
    pub(super) fn measure(&self) -> Measure {
        match (&self.setup.takes, self.setup.takes.unbroken_to()) {
            (Takes::Any, _) => Measure::Size,
            (_, Some(largest)) if largest >= self.setup.size() => Measure::Size,
            (_, Some(largest)) => Measure::LeftOver(largest + 1),
            (_, None) => Measure::Label,
        }
    }

    /// Whether whoever can win from here can do so by keeping two piles equal.
    fn is_won_by_copying(&self, counts: &[u64]) -> bool {
        let can_make_equal = || {
            let moves = self.setup.moves(counts);
            moves.iter().any(|made| is_pair_of_equals(&made.after))
        };
        self.setup.last_move == LastMove::Wins
            && (is_pair_of_equals(counts) || (counts.len() == 2 && can_make_equal()))
    }

    /// The idea that finds every trap.
    pub(super) fn general_idea(&self) -> Idea {
        match self.setup.layout {
            Layout::Target(_) => Idea::Landmarks(self.repetition()),
            Layout::Piles if self.setup.is_one_number() => {
                self.repetition().map_or(Idea::List, Idea::Groups)
            }
            Layout::Piles => Idea::Balance(self.measure()),
        }
    }

    /// The idea that explains a position. Copying is offered only if it also wins from the start,
    /// so that a game has one idea for as long as the players keep to it.
    pub(crate) fn idea(&self, counts: &[u64]) -> Idea {
        if self.is_won_by_copying(&self.setup.start) && self.is_won_by_copying(counts) {
            Idea::Mirror
        } else {
            self.general_idea()
        }
    }

    /// The winning move that the idea gives, if there is any. `previous` led to the position.
    pub(crate) fn answer(&self, counts: &[u64], previous: Option<&Move>) -> Option<Move> {
        let idea = self.idea(counts);
        let follows_idea = |made: &&Move| match idea {
            Idea::Groups(repetition) | Idea::Landmarks(Some(repetition)) => {
                previous.is_some_and(|other| other.amount + made.amount == repetition.period())
            }
            Idea::List | Idea::Landmarks(None) => true,
            Idea::Mirror => is_pair_of_equals(&made.after),
            Idea::Balance(_) => self.label(made.after[made.pile]) < self.label(counts[made.pile]),
        };
        let moves = self.winning_moves(counts);
        moves.iter().find(follows_idea).or(moves.first()).cloned()
    }

    pub(super) fn focus(&self, counts: &[u64], previous: Option<&Move>) -> Focus {
        Focus {
            counts: counts.to_vec(),
            winning_move: self.answer(counts, previous),
        }
    }
}

impl Idea {
    pub(crate) fn method(self, solution: &Solution) -> Method {
        match self {
            Idea::Groups(repetition) if repetition.is_paired() => Method::Pairs,
            Idea::Groups(_) => Method::Remainders,
            Idea::List => Method::Table,
            Idea::Landmarks(_) => Method::Landmarks,
            Idea::Mirror => Method::Mirroring,
            Idea::Balance(Measure::Size) if solution.setup.start.len() == 2 => Method::Mirroring,
            Idea::Balance(_) => Method::NimSum,
        }
    }

    /// How far its plan is established.
    pub(crate) fn scope(self, solution: &Solution) -> Scope {
        let setup = &solution.setup;
        match self {
            Idea::Groups(repetition) | Idea::Landmarks(Some(repetition)) => {
                Scope::of_repetition(repetition)
            }
            Idea::List | Idea::Balance(Measure::Size) if setup.takes == Takes::Any => {
                Scope::of_labels(solution)
            }
            Idea::List | Idea::Landmarks(None) | Idea::Balance(Measure::Size) => {
                Scope::UpTo(setup.size())
            }
            Idea::Mirror | Idea::Balance(_) => Scope::of_labels(solution),
        }
    }

    /// What to do, in words that the test of a strategy accepts.
    pub(super) fn plan(self, solution: &Solution) -> String {
        match self {
            Idea::Groups(repetition) => one_number::plan_for_groups(solution, repetition),
            Idea::List => one_number::plan_for_list(solution),
            Idea::Landmarks(repetition) => one_number::plan_for_landmarks(solution, repetition),
            Idea::Mirror => several_piles::plan(solution, Measure::Size),
            Idea::Balance(measure) => several_piles::plan(solution, measure),
        }
    }

    pub(super) fn write_plan(self, solution: &Solution, page: &mut Page) {
        let scope = self.scope(solution);
        // Landmarks are counted from one target, and not every start can be won by copying.
        let is_for_this_start = match self {
            Idea::Landmarks(_) => true,
            Idea::Mirror => solution.measure() != Measure::Size,
            _ => false,
        };
        if is_for_this_start {
            page.claim(self.plan(solution), scope.for_one_start());
        } else {
            page.claim(self.plan(solution), scope);
        }
    }

    /// How the traps are recognised.
    pub(super) fn write_pattern(self, solution: &Solution, page: &mut Page) {
        match self {
            Idea::Groups(repetition) => {
                page.say(one_number::pattern_of_groups(solution, repetition))
            }
            Idea::List | Idea::Landmarks(_) => page.say(one_number::pattern_on_track(solution)),
            Idea::Mirror => {
                several_piles::write_pattern(solution, Measure::Size, page);
                if solution.measure() != Measure::Size {
                    page.say(
                        "Some unequal piles are traps too, but this game can be won without them.",
                    );
                }
            }
            Idea::Balance(measure) => several_piles::write_pattern(solution, measure, page),
        }
    }

    /// The pattern, with a picture of one trap.
    pub(super) fn write(self, solution: &Solution, focus: &Focus, page: &mut Page) {
        self.write_pattern(solution, page);
        match self {
            Idea::Groups(repetition) => one_number::draw_groups(repetition, focus, page),
            Idea::List | Idea::Landmarks(_) => one_number::draw_track(solution, focus, page),
            Idea::Mirror => several_piles::draw(solution, Measure::Size, focus, page),
            Idea::Balance(measure) => several_piles::draw(solution, measure, focus, page),
        }
    }

    /// Why the plan never fails.
    pub(super) fn write_reasons(self, solution: &Solution, page: &mut Page) {
        match self {
            Idea::Groups(repetition) => one_number::write_reasons(solution, Some(repetition), page),
            Idea::List => one_number::write_reasons(solution, None, page),
            Idea::Landmarks(repetition) => one_number::write_reasons(solution, repetition, page),
            Idea::Mirror => several_piles::write_reasons(solution, Measure::Size, page),
            Idea::Balance(measure) => several_piles::write_reasons(solution, measure, page),
        }
    }
}

pub(super) use one_number::track;
