//! The moves of a sum, and which of them win.

use std::sync::Arc;

use upstar_rules::{Change, Diagram, Move};
use upstar_value::{Notation, Player, Result, Value, Working};

use crate::heap::Heaps;
use crate::question::Question;
use crate::{Component, Position, Solver};

/// A move in a sum.
#[derive(Clone)]
pub struct Play {
    /// The part that it is made in, counted from 0.
    pub part: usize,
    component: usize,
    made: Option<Move>,
    next: Component,
}

/// A component whose value takes more steps than this is searched along with each move.
const STEPS_FOR_A_VALUE: u64 = 5_000_000;
/// Roughly what a listed move takes, with its texts.
pub(crate) const PLAY_BYTES: usize = 512;

impl Play {
    pub(crate) fn in_heaps((part, component): (usize, usize), (made, next): (Move, Heaps)) -> Play {
        Play {
            part,
            component,
            made: Some(made),
            next: Component::from_heaps(next),
        }
    }

    /// The move in its ruleset's words. In a sum of several parts it reads `part 2: take 2`.
    pub fn text(
        &self,
        solver: &mut Solver,
        position: &Position,
        notation: Notation,
    ) -> Result<String> {
        let words = self.words(solver, position, notation)?;
        Ok(if position.parts.len() > 1 {
            format!("part {}: {words}", self.part + 1)
        } else {
            words
        })
    }

    /// The move in its ruleset's words, without its part.
    pub fn words(
        &self,
        solver: &mut Solver,
        position: &Position,
        notation: Notation,
    ) -> Result<String> {
        if let Some(made) = &self.made {
            return Ok(made.text.clone());
        }
        let option = self.next.text(solver, notation)?;
        Ok(if position.parts[self.part].negated {
            format!("move to -({option})")
        } else {
            format!("move to {option}")
        })
    }

    /// The value of what the move leaves of its component.
    pub(crate) fn component_value(
        &self,
        solver: &mut Solver,
        position: &Position,
    ) -> Result<Value> {
        position.parts[self.part].component_value(solver, &self.next)
    }

    /// What the move does to its part's picture.
    pub fn change(&self) -> &Change {
        self.made
            .as_ref()
            .map_or(&Change::Unseen, |made| &made.change)
    }

    /// The picture of the part after the move.
    pub fn diagram(&self, position: &Position) -> Option<Diagram> {
        Some(
            position.parts[self.part]
                .diagram
                .as_ref()?
                .after(self.change()),
        )
    }

    /// The whole position after the move.
    pub fn result(&self, position: &Position) -> Position {
        let mut next = position.clone();
        let part = &mut next.parts[self.part];
        let mut components = part.components.to_vec();
        components[self.component] = self.next.clone();
        (part.components, part.diagram) = (components.into(), self.diagram(position).map(Arc::new));
        next
    }
}

impl Position {
    /// The number of the part and of the component in it, for every component.
    pub(crate) fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        self.parts.iter().enumerate().flat_map(|(number, part)| {
            (0..part.components.len()).map(move |component| (number, component))
        })
    }

    pub(crate) fn moves_at(
        &self,
        solver: &mut Solver,
        (part, component): (usize, usize),
        player: Player,
    ) -> Result<Vec<Play>> {
        let steps =
            self.parts[part].components[component].moves(solver, self.parts[part].role(player))?;
        Ok(steps
            .into_iter()
            .map(|(made, next)| Play {
                part,
                component,
                made,
                next,
            })
            .collect())
    }

    /// Every move of `player`.
    pub fn moves(&self, solver: &mut Solver, player: Player) -> Result<Vec<Play>> {
        let lease = solver.store().meter().lease();
        let mut plays = Vec::new();
        for place in self.places() {
            let found = self.moves_at(solver, place, player)?;
            solver.handle(Component::BYTES)?;
            lease.grow(found.len() * PLAY_BYTES, solver.budget())?;
            plays.extend(found);
        }
        Ok(plays)
    }

    /// Every move after which `player` wins, part by part.
    pub fn winning_moves(&self, solver: &mut Solver, player: Player) -> Result<Vec<Play>> {
        self.find_winning(solver, player, false)
    }

    /// One winning move, if a short search finds one. It serves where there are too many moves to try all.
    pub fn some_winning_move(&self, solver: &mut Solver, player: Player) -> Result<Option<Play>> {
        Ok(self.find_winning(solver, player, true)?.into_iter().next())
    }

    fn find_winning(
        &self,
        solver: &mut Solver,
        player: Player,
        any_will_do: bool,
    ) -> Result<Vec<Play>> {
        let (places, mut winning): (Vec<_>, _) = (self.places().collect(), Vec::new());
        let component = |(part, component): (usize, usize)| {
            (&self.parts[part], &self.parts[part].components[component])
        };
        let value = |&place: &(usize, usize)| match component(place) {
            (part, component) if component.as_searched().is_none() => {
                part.component_value(solver, component).map(Some)
            }
            _ if places.len() == 1 => Ok(None),
            (part, component) => solver.attempt(STEPS_FOR_A_VALUE, |solver| {
                part.component_value(solver, component)
            }),
        };
        let values: Vec<Option<Value>> = places.iter().map(value).collect::<Result<_>>()?;
        let unknown: Vec<_> = places
            .iter()
            .zip(&values)
            .filter(|(_, value)| value.is_none())
            .map(|(&place, _)| place)
            .collect();
        let known: Vec<Value> = values
            .iter()
            .map(|value| value.unwrap_or(Value::ZERO))
            .collect();
        for (&place, rest) in places.iter().zip(sums_of_the_others(solver, &known)?) {
            let mut others = Question {
                values: vec![rest],
                open: Vec::new(),
            };
            for (part, component) in unknown
                .iter()
                .filter(|&&other| other != place)
                .map(|&other| component(other))
            {
                others.add(solver, component, part.negated)?;
            }
            winning.extend(self.winning_at(solver, place, player, &others, any_will_do)?);
            solver
                .store()
                .meter()
                .lease()
                .grow(winning.len() * PLAY_BYTES, solver.budget())?;
            if any_will_do && !winning.is_empty() {
                break;
            }
        }
        Ok(winning)
    }

    /// The winning moves in one component. `others` is the rest of the sum, with one value.
    fn winning_at(
        &self,
        solver: &mut Solver,
        place: (usize, usize),
        player: Player,
        others: &Question,
        any_will_do: bool,
    ) -> Result<Vec<Play>> {
        let (part, most) = (
            &self.parts[place.0],
            if any_will_do { 1 } else { usize::MAX },
        );
        let (component, rest) = (
            &part.components[place.1],
            others.open.is_empty().then_some(others.values[0]),
        );
        if let Some((heaps, rest)) = component.as_heaps().zip(rest) {
            let needed = solver.neg(rest)?;
            let found = heaps.moves_reaching(solver, player, needed, any_will_do)?;
            return Ok(found
                .into_iter()
                .map(|made| Play::in_heaps(place, made))
                .collect());
        } else if let Some((searched, nim_value)) = component
            .as_searched()
            .zip(rest.and_then(|rest| solver.store().as_nimber(rest)))
            && let Some(found) = searched.moves(solver, player, Some((nim_value, most)))?
        {
            let play = |(made, next)| Play {
                part: place.0,
                component: place.1,
                made: Some(made),
                next: Component::from_searched(next),
            };
            return Ok(found.into_iter().map(play).collect());
        }
        let mut winning = Vec::new();
        for play in self.moves_at(solver, place, player)? {
            let mut question = others.clone();
            question.add(solver, &play.next, part.negated)?;
            winning.extend((!question.wins(solver, player.opponent())?).then_some(play));
            if winning.len() == most {
                break;
            }
        }
        Ok(winning)
    }
}

/// For each value, the sum of all the others.
fn sums_of_the_others(solver: &mut Solver, values: &[Value]) -> Result<Vec<Value>> {
    let mut sums = vec![Value::ZERO; values.len()];
    for index in (1..values.len()).rev() {
        sums[index - 1] = solver.add(sums[index], values[index])?;
    }
    let mut before = Value::ZERO;
    for index in 1..values.len() {
        before = solver.add(before, values[index - 1])?;
        sums[index] = solver.add(before, sums[index])?;
    }
    Ok(sums)
}
