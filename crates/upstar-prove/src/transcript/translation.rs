//! From the checker's positions back to the engine's.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use upstar_check::rules::{Position, Rules};
use upstar_game::Game;
use upstar_solve::guide::{Guidebook, GuidedPosition, GuidedRules};
use upstar_solve::{Component, Solver};
use upstar_value::{PlayConvention, Player, Value, Worker};

use super::reader::{Reader, Reading};
use super::sums::{PartKey, Term};
use crate::failure::Result;
use crate::interner::{HeapTable, PositionInterner, Ruleset};
use crate::metering::run_plain_rules;
use crate::text::Claimed;
use crate::{interner, plain, strategy};

/// A part whose value the plain rules find in so many steps is taken as that value.
const STEPS_FOR_A_VALUE: u64 = 400_000;

/// How a term, and all that play makes of it, is put to the guide.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Route {
    /// It is not: the plain rules find its value.
    Valued,
    /// It is laid on the grid that the search had, since the table is for that grid alone.
    Board(GuidedRules),
    /// Its text is read as if it had been typed.
    Graph,
}

/// A ruleset as the certificate names it, in a form that threads can share.
struct SharedRuleset {
    name: String,
    lines: Vec<String>,
    table: Option<HeapTable>,
    reader: Option<Reader>,
}

pub(super) struct Translation {
    pub(super) guidebook: Guidebook,
    rulesets: Vec<SharedRuleset>,
    /// Whether both the engine and the checker know every large part to be impartial.
    pub(super) is_impartial: bool,
    /// The large parts that the engine has taken as values, where it had several.
    found_values: FxHashMap<PartKey, Value>,
}

impl Translation {
    /// One thread's own plain rules, in the order of their labels.
    pub(super) fn plain_rules(&self, worker: &Worker) -> Result<Vec<Rc<Rules>>> {
        let read = |SharedRuleset { name, lines, .. }: &SharedRuleset| {
            run_plain_rules(worker, |meter| Rules::read(name, lines, meter)).map(Rc::new)
        };
        self.rulesets.iter().map(read).collect()
    }

    /// The nim value of a term that is a heap of a table.
    pub(super) fn heap_value(&self, term: &Term) -> Option<u64> {
        let table = self.rulesets[term.ruleset].table.as_ref()?;
        table.value(term.position.text().parse().ok()?)
    }

    /// The value of a term's position, if it is a large part that the engine has taken as one.
    pub(super) fn found_value(&self, term: &Term) -> Option<Value> {
        if self.found_values.is_empty() {
            return None;
        }
        self.found_values.get(&term.key()).copied()
    }

    /// The engine's form of a term's position, or of another that has come from it.
    pub(super) fn guided(&self, term: &Term, position: &Position) -> Option<GuidedPosition> {
        match term.route {
            Route::Valued => None,
            Route::Board(rules) => self.guidebook.board(rules, position.text()),
            Route::Graph => {
                let reader = self.rulesets[term.ruleset].reader.as_ref()?;
                self.guidebook.position(&reader.read(position)?.components)
            }
        }
    }
}

/// A sum under normal play that has a large part, as the checker holds it.
pub(super) struct Source {
    origin: Arc<upstar_solve::Position>,
    pub(super) interner: PositionInterner,
    /// As the claim names it.
    pub(super) claimed: Vec<Claimed>,
    /// The parts of those positions, and the total of those values.
    sum: strategy::Sum,
}

/// A part that is to be searched, as the engine reads it.
struct LargePart {
    /// Its index among the parts.
    index: usize,
    is_board: bool,
    components: Vec<Component>,
}

impl Source {
    pub(super) fn of(solver: &mut Solver, game: &Game) -> Result<Option<Source>> {
        let Some(origin) = game.position() else {
            return Ok(None);
        };
        if game.convention() != PlayConvention::Normal || !origin.has_large_component() {
            return Ok(None);
        }
        let mut interner = PositionInterner::new(solver, PlayConvention::Normal);
        interner.splits_finely = true;
        let claimed = plain::terms(solver, &mut interner, game)?;
        let sum = interner.sum_of(solver, &claimed)?;
        Ok(Some(Source {
            origin: origin.clone(),
            interner,
            claimed,
            sum,
        }))
    }

    /// The total of the bare values in the sum.
    pub(super) fn value(&self) -> Value {
        self.sum.value
    }

    /// The indices of the parts whose values are not quickly found, and the total of the others.
    pub(super) fn large_parts(&mut self, solver: &mut Solver) -> Result<(Vec<usize>, Value)> {
        let mut large = Vec::new();
        let mut total = Value::ZERO;
        for (index, part) in self.sum.terms.iter().enumerate() {
            let interner = &mut self.interner;
            interner.try_for_value(solver, part.position, STEPS_FOR_A_VALUE)?;
            match interner.ready_value(solver, part.position)? {
                Some(value) => total = solver.reward(part.role(Player::Left), total, value)?,
                None => large.push(index),
            }
        }
        Ok((large, total))
    }

    /// The way to put the large parts to the engine, beside a value, and all the parts as terms. There
    /// is none if there is no large part, or the engine cannot read one.
    pub(super) fn translate(
        &self,
        solver: &mut Solver,
        large: &[usize],
        value: Value,
    ) -> Result<Option<(Translation, Vec<Term>)>> {
        let shared = |ruleset: &Ruleset| SharedRuleset {
            name: ruleset.name.clone(),
            lines: ruleset.lines.clone(),
            table: ruleset.table.clone(),
            reader: Reader::of(ruleset, &self.origin),
        };
        let rulesets = Vec::from_iter(self.interner.rulesets.iter().map(shared));
        let mut terms = Vec::from_iter(self.sum.terms.iter().map(|&part| self.term(part)));
        let read = |&index: &usize| read_large(&rulesets, index, terms.get(index)?);
        let Some(large_parts) = large.iter().map(read).collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let components = large_parts.iter().flat_map(|part| &part.components);
        let components = Vec::from_iter(components.cloned());
        let guidebook = Guidebook::new(solver, &self.origin, &components, value);
        let Some(guidebook) = guidebook.filter(|_| !components.is_empty()) else {
            return Ok(None);
        };

        let mut is_impartial = guidebook.is_impartial();
        let mut found_values = FxHashMap::default();
        for part in &large_parts {
            let term = &mut terms[part.index];
            let Some(route) = route(&guidebook, part, &term.position) else {
                return Ok(None);
            };
            term.route = route;
            let rules = &self.interner.rulesets[term.ruleset].rules;
            is_impartial &=
                run_plain_rules(solver, |meter| rules.is_impartial(&term.position, meter))?;
            if let ([component], 2..) = (&part.components[..], large_parts.len())
                && let Some(value) = self.origin.found_value(solver, component)?
            {
                found_values.insert(term.key(), value);
            }
        }
        let translation = Translation {
            guidebook,
            rulesets,
            is_impartial,
            found_values,
        };
        Ok(Some((translation, terms)))
    }

    fn term(&self, part: interner::Term) -> Term {
        Term {
            ruleset: self.interner.ruleset_index(part.position),
            position: self.interner.position(part.position).clone(),
            negated: part.negated,
            route: Route::Valued,
        }
    }
}

/// A board or a graph that the engine would search.
fn read_large(rulesets: &[SharedRuleset], index: usize, term: &Term) -> Option<LargePart> {
    let reader = rulesets[term.ruleset].reader.as_ref()?;
    let Reading {
        is_board,
        components,
    } = reader.read(&term.position)?;
    let is_large = components.iter().any(Component::is_large);
    is_large.then_some(LargePart {
        index,
        is_board,
        components,
    })
}

/// A board has a route only if the quick way to lay it on its grid agrees with the engine's reading.
fn route(guidebook: &Guidebook, part: &LargePart, position: &Position) -> Option<Route> {
    let as_read = guidebook.position(&part.components)?;
    if !part.is_board {
        return Some(Route::Graph);
    }
    let rules = guidebook.rules_of(part.components.first()?)?;
    let as_laid = guidebook.board(rules, position.text())?;
    (as_laid == as_read).then_some(Route::Board(rules))
}
