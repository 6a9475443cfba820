//! The independent components of a position, with their rulesets' types erased.

use std::sync::Arc;

use upstar_rules::Move;
use upstar_value::{
    Notation, PlayConvention, Player, Result, Store, StructuralOrder, Value, Worker,
};

use crate::form::{Nodes, Place};
use crate::graph::{Family, Graph, Sum};
use crate::heap::Heaps;
use crate::searched::Shared;
use crate::{Form, FormNode, Solver};

/// A game that is played independently of the rest of a position.
#[derive(Clone)]
pub struct Component(Kind);

#[derive(Clone)]
enum Kind {
    Value(Value),
    Form(Arc<Form>, usize),
    Searched(Shared),
    Heaps(Heaps),
    Presolved(Value, Arc<dyn Presolved>),
}

/// A position whose value was found elsewhere, by rules that are not those of normal play, and that can name its moves.
pub trait Presolved: Send + Sync {
    /// Moves that are enough to make up its value, each with the value that it leaves and, unless that is
    /// to be a bare value, the position.
    fn moves(&self, worker: &mut Worker, player: Player) -> Result<Vec<PresolvedMove>>;
}

/// See [`Presolved::moves`].
pub type PresolvedMove = (Move, Value, Option<Arc<dyn Presolved>>);

/// A move, if the ruleset has words for it, and the component that it leaves.
pub(crate) type Step = (Option<Move>, Component);

/// Canonical forms.
#[derive(PartialEq, Hash)]
struct Values;

impl Family for Values {
    type Member = Value;

    fn moves(
        &self,
        worker: &mut Worker,
        g: &Value,
        player: Player,
        mut visit: impl FnMut(&[(Value, bool)]),
    ) -> Result<()> {
        worker.options(*g, player).map(|options| {
            options
                .into_iter()
                .for_each(|option| visit(&[(option, false)]))
        })
    }
}

impl Component {
    /// Roughly what a component of a ruleset takes, with its rules and the names of its moves.
    pub(crate) const BYTES: usize = 640;

    pub(crate) fn from_searched(searched: Shared) -> Component {
        Component(Kind::Searched(searched))
    }

    pub(crate) fn as_searched(&self) -> Option<&Shared> {
        if let Kind::Searched(searched) = &self.0 {
            Some(searched)
        } else {
            None
        }
    }

    /// Whether its rules give both players the same moves.
    pub(crate) fn is_impartial(&self) -> bool {
        self.as_heaps().is_some()
            || self
                .as_searched()
                .is_some_and(|searched| searched.is_impartial())
    }

    pub(crate) fn from_value(value: Value) -> Component {
        Component(Kind::Value(value))
    }

    pub(crate) fn from_form(form: Form) -> Component {
        let root = form.root();
        Component(Kind::Form(Arc::new(form), root))
    }

    pub(crate) fn from_heaps(heaps: Heaps) -> Component {
        Component(Kind::Heaps(heaps))
    }

    pub(crate) fn from_presolved(value: Value, position: Arc<dyn Presolved>) -> Component {
        Component(Kind::Presolved(value, position))
    }

    pub(crate) fn is_presolved(&self) -> bool {
        matches!(self.0, Kind::Presolved(..))
    }

    pub(crate) fn as_heaps(&self) -> Option<&Heaps> {
        if let Kind::Heaps(heaps) = &self.0 {
            Some(heaps)
        } else {
            None
        }
    }

    /// The value, if this is a bare value and not a position with moves of its own.
    pub(crate) fn as_bare_value(&self) -> Option<Value> {
        if let Kind::Value(value) = self.0 {
            Some(value)
        } else {
            None
        }
    }

    pub(crate) fn value(&self, solver: &mut Solver) -> Result<Value> {
        // A value that is in a table takes no steps, and a sum can have millions of components.
        solver.handle(Component::BYTES)?;
        match &self.0 {
            Kind::Value(value) | Kind::Presolved(value, _) => Ok(*value),
            Kind::Form(form, node) => Ok(form.value(*node)),
            Kind::Searched(instance) => instance.value(solver),
            Kind::Heaps(heaps) => heaps
                .nim_value(solver, PlayConvention::Normal)
                .and_then(|n| solver.nimber(n)),
        }
    }

    /// `player`'s moves, in an order that depends on the component alone.
    pub(crate) fn moves(&self, worker: &mut Worker, player: Player) -> Result<Vec<Step>> {
        let mut canonical = |value| -> Result<Vec<Step>> {
            let options = StructuralOrder::default().options(worker, value, player)?;
            Ok(options
                .into_iter()
                .map(|option| (None, Component::from_value(option)))
                .collect())
        };
        let steps = match &self.0 {
            Kind::Presolved(value, position) if !value.is_number() => position
                .moves(worker, player)?
                .into_iter()
                .map(|(made, value, next)| {
                    (
                        Some(made),
                        Component(
                            next.map_or(Kind::Value(value), |next| Kind::Presolved(value, next)),
                        ),
                    )
                })
                .collect(),
            Kind::Value(value) | Kind::Presolved(value, _) => canonical(*value)?,
            Kind::Form(form, node) => match form.node(*node) {
                FormNode::Named(value) => canonical(*value)?,
                FormNode::Braces(options) => options[player]
                    .iter()
                    .map(|&option| (None, Component(Kind::Form(form.clone(), option))))
                    .collect(),
            },
            Kind::Searched(instance) => instance
                .moves(worker, player, None)?
                .into_iter()
                .flatten()
                .map(|(made, next)| (Some(made), Component::from_searched(next)))
                .collect(),
            Kind::Heaps(heaps) => heaps
                .moves(worker)?
                .into_iter()
                .map(|(made, next)| (Some(made), Component::from_heaps(next)))
                .collect(),
        };
        worker.spend(4 * steps.len() as u64)?;
        Ok(steps)
    }

    /// Puts the component, or its negative, in a graph.
    pub(crate) fn enter(&self, graph: &mut Graph, negate: bool) -> Sum {
        match &self.0 {
            Kind::Value(value) | Kind::Presolved(value, _) => {
                graph.add(Values, &[(*value, false)], negate)
            }
            Kind::Form(form, node) => match form.place(*node) {
                Place::Named(value) => graph.add(Values, &[(value, false)], negate),
                place => graph.add(Nodes(form.clone()), &[(place, false)], negate),
            },
            Kind::Searched(instance) => instance.enter(graph, negate),
            Kind::Heaps(heaps) => heaps.enter(graph),
        }
    }

    /// The form and the node, if this is written out in braces.
    pub(crate) fn as_form(&self) -> Option<(&Arc<Form>, usize)> {
        if let Kind::Form(form, node) = &self.0 {
            Some((form, *node))
        } else {
            None
        }
    }

    /// A form as written, and otherwise the value.
    pub(crate) fn text(&self, solver: &mut Solver, notation: Notation) -> Result<String> {
        if let Kind::Form(form, node) = &self.0 {
            return form.text(solver, *node, notation);
        }
        let value = self.value(solver)?;
        solver.text(value, notation)
    }

    pub(crate) fn import(&self, worker: &mut Worker, source: &Store) -> Result<Component> {
        Ok(Component(match &self.0 {
            Kind::Value(value) => Kind::Value(worker.import(source, *value)?),
            Kind::Form(form, node) => Kind::Form(Arc::new(form.import(worker, source)?), *node),
            Kind::Presolved(value, position) => {
                Kind::Presolved(worker.import(source, *value)?, position.clone())
            }
            Kind::Searched(_) | Kind::Heaps(_) => self.0.clone(),
        }))
    }
}
