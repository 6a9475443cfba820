//! Which heaps of a subtraction game lose.

use std::sync::Arc;

use upstar_game::{Game, Result};
use upstar_rules::heap::HeapRules;
use upstar_solve::Solver;
use upstar_solve::heap::Pattern;
use upstar_value::PlayConvention;

use crate::facts::Method;
use crate::scope::Scope;
use crate::view;
use crate::words::{remainders, runs};

/// A pattern that is longer than this cannot be read out.
pub(super) const LONGEST_PATTERN: u64 = 1 << 20;

/// A subtraction game, solved for every heap. A heap *loses* if the player who must move from it
/// does.
pub(crate) struct Subtraction {
    /// In increasing order. There is at least one.
    pub(crate) takes: Vec<u64>,
    /// Whether a take may be larger than the heap.
    pub(super) overshoots: bool,
    pub(super) convention: PlayConvention,
    pub(crate) counts_up: bool,
    /// In a game that counts up, the heap is the distance to this total, unless that is left open.
    pub(super) goal: Option<u64>,
    /// Whether each heap loses, to the end of the first period.
    losing: Vec<bool>,
    pub(crate) preperiod: u64,
    pub(crate) period: u64,
    pub(crate) scope: Scope,
}

/// A position of a subtraction game.
pub(crate) struct SubtractionStart {
    pub(crate) game: Subtraction,
    pub(crate) heap: u64,
}

/// A move.
#[derive(Clone, Copy)]
pub(super) struct Take {
    pub(super) amount: u64,
    /// The heap afterwards.
    pub(super) left: u64,
}

impl SubtractionStart {
    /// The game, if it is one heap whose code is a finite subtraction set.
    pub(crate) fn of(solver: &mut Solver, game: &Game) -> Result<Option<SubtractionStart>> {
        let Some([part]) = game.position().map(|position| &position.parts[..]) else {
            return Ok(None);
        };
        let Some((rules, sizes)) = part.heap_rules().zip(part.heap_sizes()) else {
            return Ok(None);
        };
        let solved = Subtraction::new(solver, rules, game.convention(), view::goal(game))?;
        let heap = sizes.iter().sum();
        Ok(solved.map(|game| SubtractionStart { game, heap }))
    }
}

impl Subtraction {
    /// Nothing, unless the rules are a finite subtraction set with a pattern that can be read out.
    pub(crate) fn new(
        solver: &mut Solver,
        rules: &Arc<HeapRules>,
        convention: PlayConvention,
        goal: Option<u64>,
    ) -> Result<Option<Subtraction>> {
        let Some(takes) = rules.subtraction_set().filter(|takes| !takes.is_empty()) else {
            return Ok(None);
        };
        solver.with_sequence(rules, convention, |solver, sequence| {
            sequence.prove(solver, None)?;
            let Some(proof) = sequence.outcome_proof(solver)? else {
                return Ok(None);
            };
            let Pattern {
                preperiod, period, ..
            } = proof.pattern();
            if preperiod + period > LONGEST_PATTERN {
                return Ok(None);
            }
            let losing = (0..preperiod + period)
                .map(|heap| Ok(sequence.value(heap)? == 0))
                .collect::<Result<_>>()?;
            Ok(Some(Subtraction {
                takes,
                overshoots: rules.overshoots,
                convention,
                counts_up: rules.counts_up || goal.is_some(),
                goal,
                losing,
                preperiod,
                period,
                scope: Scope::of_period(&proof),
            }))
        })
    }

    pub(super) fn is_losing(&self, heap: u64) -> bool {
        let earliest_alike = match heap.checked_sub(self.preperiod) {
            Some(beyond) => self.preperiod + beyond % self.period,
            None => heap,
        };
        self.losing[earliest_alike as usize]
    }

    pub(super) fn smallest_take(&self) -> u64 {
        self.takes[0]
    }

    pub(crate) fn largest_take(&self) -> u64 {
        self.takes[self.takes.len() - 1]
    }

    pub(super) fn allows(&self, amount: u64) -> bool {
        self.takes.binary_search(&amount).is_ok()
    }

    /// The legal moves from a heap, smallest first.
    pub(super) fn moves(&self, heap: u64) -> impl Iterator<Item = Take> {
        let is_legal = move |&amount: &u64| amount <= heap || (self.overshoots && heap > 0);
        let amounts = self.takes.iter().copied().take_while(is_legal);
        amounts.map(move |amount| Take {
            amount,
            left: heap.saturating_sub(amount),
        })
    }

    pub(super) fn winning_take(&self, heap: u64) -> Option<Take> {
        self.moves(heap).find(|take| self.is_losing(take.left))
    }

    /// The take that wins from `heap` and from every heap that is whole periods larger.
    pub(super) fn lasting_take(&self, heap: u64) -> Option<u64> {
        // Past this, what any take leaves is among the heaps that repeat.
        let last = heap.max(self.preperiod + self.largest_take()) + self.period;
        let always_wins = |&amount: &u64| {
            let mut alike = (heap..=last).step_by(self.period as usize);
            alike.all(|heap| self.is_losing(heap - amount))
        };
        let amounts = self.takes.iter().copied();
        amounts
            .take_while(|&amount| amount <= heap)
            .find(always_wins)
    }

    /// Whether every take has a partner with which it makes up one period.
    pub(super) fn has_pairs(&self) -> bool {
        let has_partner = |&take: &u64| take < self.period && self.allows(self.period - take);
        self.takes.iter().all(has_partner)
    }

    pub(crate) fn method(&self) -> Method {
        if self.goal.is_some() {
            Method::Landmarks
        } else if self.has_pairs() {
            Method::Pairs
        } else {
            Method::Remainders
        }
    }

    pub(crate) fn verb(&self) -> &'static str {
        if self.counts_up { "add" } else { "take" }
    }

    pub(super) fn noun(&self) -> &'static str {
        if self.counts_up { "distance" } else { "pile" }
    }

    /// The move from a heap in words, if it wins and there is one.
    pub(crate) fn winning_move(&self, heap: u64) -> Option<String> {
        let take = self.winning_take(heap)?;
        Some(format!("{} {}", self.verb(), take.amount))
    }

    /// The losing heaps, in a sentence or two.
    pub(crate) fn pattern(&self) -> String {
        let start = self.preperiod;
        let mut classes: Vec<u64> = (start..start + self.period)
            .filter(|&heap| self.is_losing(heap))
            .map(|heap| heap % self.period)
            .collect();
        classes.sort_unstable();
        let classes = remainders(&classes, self.period);
        let rule = match self.goal {
            _ if !self.counts_up => format!("Leave {classes}."),
            Some(goal) => format!("Land on a total with a distance to {goal} that is {classes}."),
            None => format!("Land on a total with a distance to the target that is {classes}."),
        };
        if start == 0 {
            return rule;
        }

        let early = Vec::from_iter((0..start).filter(|&heap| self.is_losing(heap)));
        if early.is_empty() {
            let noun = self.noun();
            format!(
                "{rule} That holds from {start} up; every smaller {noun} wins for the player to \
                 move."
            )
        } else {
            let early = runs(&early, "or");
            let aim = if self.counts_up {
                "the distance must be"
            } else {
                "leave"
            };
            format!("{rule} That holds from {start} up. Below that, {aim} {early}.")
        }
    }
}
