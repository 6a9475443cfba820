//! The `for` and `if` clauses of a move on heaps, and going through their choices.

use std::ops::ControlFlow;

use smallvec::SmallVec;
use upstar_value::{Halt, Poller};

use super::formula::Formula;
use crate::Flow;

/// The most choices that are tried for one player in one position.
const MOST_CHOICES: u64 = 1 << 21;
pub(super) const BAD_ARITHMETIC: &str = "divides by zero or passes 2^63";
const TOO_MANY: &str = "tries more than 2,097,152 choices, which is the limit";

pub(super) type Variables = SmallVec<[i64; 8]>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Clause {
    Range(Formula, Formula),
    List(Vec<Formula>),
    If(Formula),
}

impl Clause {
    /// The most work that it takes for one choice, in a poller's ticks.
    pub(super) fn cost(&self) -> u64 {
        match self {
            Clause::Range(first, last) => first.cost() + last.cost(),
            Clause::List(list) => list.iter().map(Formula::cost).max().unwrap_or(0),
            Clause::If(test) => test.cost(),
        }
    }

    pub(super) fn mentions(&self, variable: usize) -> bool {
        match self {
            Clause::Range(first, last) => first.mentions(variable) || last.mentions(variable),
            Clause::List(list) => list.iter().any(|item| item.mentions(variable)),
            Clause::If(test) => test.mentions(variable),
        }
    }
}

/// Why not every choice was tried.
pub(super) enum Stop<B> {
    Asked(B),
    /// A line cannot be worked out, and why.
    Fault(usize, &'static str),
    Halted(Halt),
}

/// Goes on, unless a poller has failed.
pub(super) fn unless_halted<B>(polled: Result<(), Halt>) -> Flow<Stop<B>> {
    polled.map_or_else(|halt| Flow::Break(Stop::Halted(halt)), Flow::Continue)
}

/// Goes through the clauses of one rule.
pub(super) struct Chooser<'a> {
    pub(super) poller: &'a Poller<'a>,
    pub(super) line: usize,
    /// The most work that one choice takes, with the move that it makes.
    pub(super) cost: u64,
    /// The choices tried so far in this position, by all rules.
    pub(super) tried: &'a mut u64,
}

impl Chooser<'_> {
    /// Calls `visit` with the variables for each way through the clauses.
    pub(super) fn choose<B>(
        &mut self,
        clauses: &[Clause],
        variables: &mut Variables,
        visit: &mut dyn FnMut(&[i64]) -> Flow<Stop<B>>,
    ) -> Flow<Stop<B>> {
        unless_halted(self.poller.tick(self.cost))?;
        let Some((clause, rest)) = clauses.split_first() else {
            return visit(variables);
        };
        let line = self.line;
        let value = |formula: &Formula, variables: &[i64]| {
            formula.value(variables).map_or(
                ControlFlow::Break(Stop::Fault(line, BAD_ARITHMETIC)),
                ControlFlow::Continue,
            )
        };
        let mut with = |variables: &mut Variables, choice: i64| {
            *self.tried += 1;
            if *self.tried > MOST_CHOICES {
                return Flow::Break(Stop::Fault(line, TOO_MANY));
            }
            variables.push(choice);
            self.choose(rest, variables, visit)?;
            variables.pop();
            Flow::Continue(())
        };
        match clause {
            Clause::Range(first, last) => (value(first, variables)?..=value(last, variables)?)
                .try_for_each(|choice| with(variables, choice)),
            Clause::List(list) => list.iter().try_for_each(|item| {
                let choice = value(item, variables)?;
                with(variables, choice)
            }),
            Clause::If(test) if value(test, variables)? == 1 => self.choose(rest, variables, visit),
            Clause::If(_) => Flow::Continue(()),
        }
    }
}
