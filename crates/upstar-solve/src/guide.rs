//! The search for the winner, held open for whoever writes its proof out.
//!
//! A search leaves its proof in its table, as the states that it found to be lost. A [`Guide`] is
//! that search again, on the same table. It tells what is known of a sum in about a microsecond,
//! and searches afresh for whatever the table has lost or never had.

use std::sync::Arc;

use upstar_rules::{Signed, Words};
use upstar_value::{Result, Value, Worker, Working};

use crate::mixed::{Mixed, Summand};
use crate::question::STEPS_FOR_A_CHEAP_VALUE;
use crate::searched::TunedRules;
use crate::{Component, Part, Position, Solver, outcome};

/// A position as a guide holds it. It may be several components.
#[derive(Clone, PartialEq, Eq)]
pub struct GuidedPosition(pub(crate) Words);

/// How hard a guide looks at a sum.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// The table, and the cheapest bound.
    Glance,
    /// Every bound.
    Bounds,
    /// As much search as it takes.
    Search,
}

/// Whether Left wins a sum when Right starts.
#[derive(Clone, Copy, PartialEq)]
pub enum Prospect {
    /// She does.
    Wins,
    /// She does not.
    Loses,
    /// It takes more effort. The search would try sums with a lower score first.
    Open(f32),
}

impl Prospect {
    pub(crate) fn decided(left_wins: bool) -> Prospect {
        if left_wins {
            Prospect::Wins
        } else {
            Prospect::Loses
        }
    }
}

/// One thread's search for the winner, under the rules of a [`Guidebook`].
pub trait Guide {
    /// Whether Left wins some positions and a value when Right starts.
    fn prospect(
        &mut self,
        worker: &mut Worker,
        terms: &[Signed<&GuidedPosition>],
        value: Value,
        effort: Effort,
    ) -> Result<Prospect>;

    /// The value of a position, however long that takes.
    fn value(&mut self, worker: &mut Worker, position: &GuidedPosition) -> Result<Value>;

    /// Roughly the logarithm of the cost of searching a position.
    fn weight(&self, position: &GuidedPosition) -> u32;

    /// Whether the search would use its value in its place.
    fn is_small(&self, position: &GuidedPosition) -> bool;
}

/// What is done with a guide.
pub type Consultation<'a> = dyn FnMut(&mut Worker, &mut dyn Guide) -> Result<()> + 'a;

/// One of the rulesets of a [`Guidebook`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct GuidedRules(usize);

/// The rulesets of a sum, and which search is made of it. That is the one that the sum itself was
/// put to, so that they have one table.
pub struct Guidebook {
    rulesets: Vec<Arc<dyn TunedRules>>,
    /// Nothing, if there is one ruleset and it has a search of its own.
    shared: Option<Mixed>,
    is_impartial: bool,
}

/// A rule file that is read from its plain spelling is another ruleset, but has the same identity.
fn are_alike(a: &Arc<dyn TunedRules>, b: &Arc<dyn TunedRules>) -> bool {
    a.is_same_as(&**b) || a.identity().is_some_and(|id| Some(id) == b.identity())
}

impl Position {
    /// The value of a component under one of its own rulesets, if the questions so far have found it.
    pub fn found_value(&self, solver: &mut Solver, component: &Component) -> Result<Option<Value>> {
        let Some(searched) = component.as_searched() else {
            return Ok(None);
        };
        let mut all = self.components().filter_map(Component::as_searched);
        let Some(kin) = all.find(|own| are_alike(own.rules(), searched.rules())) else {
            return Ok(None);
        };
        let with_tables = kin.with_words(&searched.erased().1);
        solver.attempt(STEPS_FOR_A_CHEAP_VALUE, |solver| with_tables.value(solver))
    }
}

impl Component {
    /// Whether its winner would be searched for, rather than its value.
    pub fn is_large(&self) -> bool {
        self.as_searched()
            .is_some_and(|searched| searched.is_large())
    }
}

impl Part {
    /// Another board of its rules, as [`Guidebook::board`] takes it, if one of its grids has room.
    pub fn on_own_grid(&self, text: &str) -> Option<Component> {
        let mut all = self.components.iter().filter_map(Component::as_searched);
        let laid = all.find_map(|own| Some(own.with_words(&own.rules().read_board(text)?)));
        laid.map(Component::from_searched)
    }
}

impl Guidebook {
    /// For a sum of these components and a value, which has come from `origin`. There is none unless
    /// each is of a ruleset.
    pub fn new(
        solver: &Solver,
        origin: &Position,
        components: &[Component],
        value: Value,
    ) -> Option<Guidebook> {
        let mut rulesets: Vec<Arc<dyn TunedRules>> = Vec::new();
        for component in components {
            let rules = component.as_searched()?.rules();
            if rulesets.iter().any(|known| are_alike(known, rules)) {
                continue;
            }
            let searched = origin.components().filter_map(Component::as_searched);
            let mut with_tables = searched.map(|searched| searched.rules());
            let original = with_tables.find(|original| are_alike(original, rules));
            rulesets.push(original.unwrap_or(rules).clone());
        }
        let is_impartial = solver.store().as_nimber(value).is_some()
            && rulesets.iter().all(|rules| rules.is_impartial());
        let is_tuned = matches!(&rulesets[..], [only] if only.has_own_search(is_impartial));
        let summands = rulesets.iter().map(|rules| Summand {
            rules: rules.clone(),
            words: &[],
            negated: false,
        });
        let (shared, _) = Mixed::new(None, summands);
        Some(Guidebook {
            rulesets,
            shared: (!is_tuned).then_some(shared),
            is_impartial,
        })
    }

    /// Whether its search is that for impartial games, whose values must all be nimbers.
    pub fn is_impartial(&self) -> bool {
        self.is_impartial
    }

    /// The ruleset of a component, if it is one of these.
    pub fn rules_of(&self, component: &Component) -> Option<GuidedRules> {
        let rules = component.as_searched()?.rules();
        let mut rulesets = self.rulesets.iter();
        let index = rulesets.position(|known| are_alike(known, rules))?;
        Some(GuidedRules(index))
    }

    /// The sum of some components. A search of one ruleset's own takes only one at a time.
    pub fn position(&self, components: &[Component]) -> Option<GuidedPosition> {
        if self.shared.is_none() && components.len() != 1 {
            return None;
        }
        let mut all = Words::new();
        for component in components {
            let (_, words) = component.as_searched()?.erased();
            all.extend(self.wrapped(self.rules_of(component)?, words));
        }
        Some(GuidedPosition(all))
    }

    /// A board that is spelled as [`Decomposition::read_board`] takes it, if it fits on the grid of
    /// these rules.
    ///
    /// [`Decomposition::read_board`]: upstar_rules::Decomposition::read_board
    pub fn board(&self, rules: GuidedRules, text: &str) -> Option<GuidedPosition> {
        let words = self.rulesets[rules.0].read_board(text)?;
        Some(GuidedPosition(self.wrapped(rules, words)))
    }

    fn wrapped(&self, rules: GuidedRules, words: Words) -> Words {
        match self.shared {
            Some(_) => Mixed::position_of(rules.0, &words),
            None => words,
        }
    }

    /// Gives `work` a guide, which stays on this thread.
    pub fn consult(&self, solver: &mut Solver, work: &mut Consultation) -> Result<()> {
        match &self.shared {
            None => self.rulesets[0].consult(solver, work),
            Some(rules) if self.is_impartial => outcome::consult_impartial(solver, rules, work),
            Some(rules) => outcome::consult_partizan(solver, rules, work),
        }
    }
}
