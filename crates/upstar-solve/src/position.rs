//! Sums of positions, which stay sums until a question is asked.

use std::sync::Arc;

use upstar_rules::heap::HeapRules;
use upstar_rules::{Bitboard, Diagram, Refusal, Setup};
use upstar_value::{Notation, Player, Result, Store, Value, Worker};

use crate::heap::Heaps;
use crate::searched::Shared;
use crate::{Component, Components, Form, Presolved, Solver, Variant, searched};

/// The rules that a part is played by, for readers who cannot ask the engine: people and certificates.
#[derive(Clone, Default)]
pub struct Origin {
    /// The rules in words, a sentence or a line of a rule file at a time.
    pub words: Vec<String>,
    /// Their name in a certificate. It is empty for heaps that have a code.
    pub name: String,
    /// The lines of a rule file, as a certificate holds them.
    pub lines: Vec<String>,
    /// The changes that were made to them, first to last.
    pub variants: Vec<Variant>,
    /// In a game that counts up, the total to reach.
    pub goal: Option<u64>,
}

/// One term of a sum, as the user wrote it.
#[derive(Clone)]
pub struct Part {
    /// The expression that made it, unless it is a bare value.
    pub label: Option<Arc<str>>,
    /// Its picture.
    pub diagram: Option<Arc<Diagram>>,
    /// Whether the players' roles are swapped. The label and the picture are those of the original.
    pub negated: bool,
    /// Its rules, unless it is a value or a form.
    pub origin: Option<Arc<Origin>>,
    pub(crate) components: Arc<[Component]>,
}

impl Part {
    /// A position of a ruleset that is known to have few components.
    pub fn from_setup(label: &str, setup: Setup<Components>) -> Part {
        Part::from_components(label, setup.diagram, setup.components.collect())
    }

    /// A position of a ruleset with any number of components.
    pub fn from_any_setup(
        worker: &mut Worker,
        label: &str,
        setup: Setup<Components>,
    ) -> Result<Part> {
        let lease = worker.store().meter().lease();
        let mut components = Vec::new();
        for component in setup.components {
            lease.grow(Component::BYTES, worker.budget())?;
            worker.handle(Component::BYTES)?;
            components.push(component);
        }
        Ok(Part::from_components(
            label,
            setup.diagram,
            components.into(),
        ))
    }

    fn from_components(label: &str, diagram: Diagram, components: Arc<[Component]>) -> Part {
        let diagram = Some(Arc::new(diagram));
        Part {
            label: Some(label.into()),
            diagram,
            negated: false,
            origin: None,
            components,
        }
    }

    /// One heap.
    pub fn from_heap(label: &str, rules: Arc<HeapRules>, size: u64) -> Part {
        let diagram = (!rules.counts_up).then(|| Arc::new(Diagram::Heaps(vec![size])));
        let components = [Component::from_heaps(Heaps {
            rules,
            sizes: [size][..].into(),
        })]
        .into();
        Part {
            label: Some(label.into()),
            diagram,
            negated: false,
            origin: None,
            components,
        }
    }

    /// The rules, if this is a heap.
    pub fn heap_rules(&self) -> Option<&Arc<HeapRules>> {
        Some(&self.components.first()?.as_heaps()?.rules)
    }

    /// The sizes of its heaps, if it was made as one heap.
    pub fn heap_sizes(&self) -> Option<&[u64]> {
        Some(&self.components.first()?.as_heaps()?.sizes)
    }

    /// The same part, with its rules noted.
    #[must_use]
    pub fn with_origin(self, origin: &Arc<Origin>) -> Part {
        Part {
            origin: Some(origin.clone()),
            ..self
        }
    }

    /// How many independent components it had at the start.
    pub fn component_count(&self) -> usize {
        self.components.len()
    }

    /// The words in which its ruleset holds its first component. They show what a picture does not, such as a memory.
    pub fn state(&self) -> Option<Vec<u64>> {
        let mut words = self.components.first()?.as_searched()?.erased().1.to_vec();
        for _ in self.origin.iter().flat_map(|origin| &origin.variants) {
            let inner = crate::mixed::terms(&words).next()?.words.to_vec();
            words = inner;
        }
        Some(words)
    }

    /// The form and the node that it has reached, if it was written as a form.
    pub fn form_node(&self) -> Option<(&Form, usize)> {
        self.components
            .first()?
            .as_form()
            .map(|(form, node)| (&**form, node))
    }

    /// A form.
    pub fn from_form(label: &str, form: Form) -> Part {
        Part {
            label: Some(label.into()),
            diagram: None,
            negated: false,
            origin: None,
            components: [Component::from_form(form)].into(),
        }
    }

    /// A position whose value is known, with its picture.
    pub fn from_presolved(
        label: &str,
        diagram: Diagram,
        value: Value,
        position: Arc<dyn Presolved>,
    ) -> Part {
        Part {
            label: Some(label.into()),
            diagram: Some(Arc::new(diagram)),
            negated: false,
            origin: None,
            components: [Component::from_presolved(value, position)].into(),
        }
    }

    /// Whether it has every move of its game, as any other way of playing it needs.
    pub fn has_all_moves(&self) -> bool {
        self.label.is_some() && !self.components.iter().any(Component::is_presolved)
    }

    /// A bare value, whose moves are those of its canonical form.
    pub fn from_value(value: Value) -> Part {
        Part {
            label: None,
            diagram: None,
            negated: false,
            origin: None,
            components: [Component::from_value(value)].into(),
        }
    }

    /// The player whose moves in the original are `player`'s moves here.
    pub fn role(&self, player: Player) -> Player {
        if self.negated {
            player.opponent()
        } else {
            player
        }
    }

    /// The value.
    pub fn value(&self, solver: &mut Solver) -> Result<Value> {
        let values = self.component_values(solver)?;
        solver.sum(&values)
    }

    pub(crate) fn component_value(
        &self,
        solver: &mut Solver,
        component: &Component,
    ) -> Result<Value> {
        let value = component.value(solver)?;
        solver.signed(self.role(Player::Left), value)
    }

    /// If this is a whole rectangle with the same thing on every square: the values of other boards of
    /// its size, many times faster than one by one. Nothing, if its ruleset cannot do that.
    pub fn board_values(
        &self,
        solver: &mut Solver,
        boards: &[Bitboard],
    ) -> Result<Option<Vec<Value>>> {
        let ([component], Some(Diagram::Board(board))) =
            (&self.components[..], self.diagram.as_deref())
        else {
            return Ok(None);
        };
        let values = component
            .as_searched()
            .map(|searched| searched.board_values(solver, board.columns() as u32, boards))
            .transpose()?
            .flatten();
        values
            .map(|values| {
                if self.negated {
                    values.into_iter().map(|g| solver.neg(g)).collect()
                } else {
                    Ok(values)
                }
            })
            .transpose()
    }

    /// The values of its independent components.
    pub fn component_values(&self, solver: &mut Solver) -> Result<Vec<Value>> {
        self.components
            .iter()
            .map(|component| self.component_value(solver, component))
            .collect()
    }

    /// The same start under changed rules. It must not be a bare value.
    pub fn varied(&self, worker: &mut Worker, variant: Variant, label: &str) -> Result<Part> {
        let terms = || {
            self.components
                .iter()
                .filter_map(Component::as_searched)
                .map(|component| (component.clone(), false))
        };
        if self.components.iter().all(Component::is_impartial) {
            return Ok(Part {
                label: Some(label.into()),
                ..self.clone()
            });
        }
        worker.afford(self.components.len().saturating_mul(Component::BYTES))?;
        let mut origin = self.origin.clone();
        origin
            .iter_mut()
            .for_each(|origin| Arc::make_mut(origin).variants.push(variant));
        let components = match (
            self.components.first().and_then(Component::as_form),
            variant,
        ) {
            (Some((form, node)), _) => {
                [Component::from_form(form.varied(worker, node, variant)?)].into()
            }
            (None, Variant::Impartial) => terms()
                .map(|term| searched::vary(variant, vec![term]))
                .collect(),
            (None, Variant::AllSmall) => [searched::vary(variant, terms().collect())].into(),
        };
        Ok(Part {
            label: Some(label.into()),
            components,
            origin,
            ..self.clone()
        })
    }

    fn negative(&self, worker: &mut Worker) -> Result<Part> {
        match (
            &self.label,
            self.components.first().and_then(Component::as_bare_value),
        ) {
            (None, Some(value)) => Ok(Part::from_value(worker.neg(value)?)),
            _ => Ok(Part {
                negated: !self.negated,
                ..self.clone()
            }),
        }
    }
}

/// A sum of parts.
#[derive(Clone, Default)]
pub struct Position {
    /// The parts, in the order written.
    pub parts: Vec<Part>,
}

impl From<Part> for Position {
    fn from(part: Part) -> Position {
        Position { parts: vec![part] }
    }
}

impl Position {
    /// Whether every part is a bare value, so that there are no moves but those of canonical forms.
    pub fn is_bare(&self) -> bool {
        self.parts.iter().all(|part| part.label.is_none())
    }

    /// The form, if this is one `form(…)` and nothing more.
    pub fn as_form(&self) -> Option<&Form> {
        let [
            Part {
                negated: false,
                components,
                ..
            },
        ] = &self.parts[..]
        else {
            return None;
        };
        components
            .first()?
            .as_form()
            .filter(|(form, node)| *node == form.root())
            .map(|(form, _)| &**form)
    }

    /// The text as written, if this is a form or a position in one.
    pub fn form_text(&self, solver: &mut Solver, notation: Notation) -> Result<Option<String>> {
        let [
            Part {
                negated: false,
                components,
                ..
            },
        ] = &self.parts[..]
        else {
            return Ok(None);
        };
        components
            .first()
            .and_then(Component::as_form)
            .map(|(form, node)| form.text(solver, node, notation))
            .transpose()
    }

    /// How many independent components its parts had at the start.
    pub fn component_count(&self) -> usize {
        self.parts
            .iter()
            .map(Part::component_count)
            .fold(0, usize::saturating_add)
    }

    /// Roughly the bytes that this takes, if it shares nothing.
    pub fn footprint(&self) -> usize {
        let bytes = |part: &Part| {
            let is_searched = part
                .components
                .iter()
                .any(|component| component.as_searched().is_some());
            let each = if is_searched { Component::BYTES } else { 32 };
            128 + part
                .diagram
                .as_ref()
                .map_or(0, |diagram| diagram.footprint())
                + each * part.components.len()
        };
        self.parts.iter().map(bytes).fold(0, usize::saturating_add)
    }

    /// The same sum with the players' roles swapped.
    pub fn negative(&self, worker: &mut Worker) -> Result<Position> {
        Ok(Position {
            parts: self
                .parts
                .iter()
                .map(|part| part.negative(worker))
                .collect::<Result<_>>()?,
        })
    }

    /// The values of the independent components of all parts.
    pub fn component_values(&self, solver: &mut Solver) -> Result<Vec<Value>> {
        let by_part = self
            .parts
            .iter()
            .map(|part| part.component_values(solver))
            .collect::<Result<Vec<_>>>()?;
        Ok(by_part.concat())
    }

    /// The canonical value.
    pub fn value(&self, solver: &mut Solver) -> Result<Value> {
        let values = self.component_values(solver)?;
        solver.sum(&values)
    }

    /// Whether its rules give both players the same moves.
    pub fn is_impartial(&self) -> bool {
        self.parts
            .iter()
            .flat_map(|part| part.components.iter())
            .all(Component::is_impartial)
    }

    /// Why it cannot be searched, if its rules have a fault or can repeat a position.
    pub fn vet(&self, solver: &mut Solver) -> Result<Option<Refusal>> {
        let searched = self
            .parts
            .iter()
            .flat_map(|part| part.components.iter())
            .filter_map(Component::as_searched);
        let vet = |component: &Shared| {
            solver
                .handle(Component::BYTES)
                .and_then(|()| component.vet(solver))
                .transpose()
        };
        let refusals = searched.filter_map(vet).collect::<Result<Vec<_>>>()?;
        Ok(refusals.into_iter().min_by_key(|refusal| refusal.is_cycle))
    }

    /// The same position in the store of `worker`.
    pub fn import(&self, worker: &mut Worker, source: &Store) -> Result<Position> {
        let mut copy = self.clone();
        for part in &mut copy.parts {
            part.components = part
                .components
                .iter()
                .map(|component| component.import(worker, source))
                .collect::<Result<_>>()?;
        }
        Ok(copy)
    }
}
