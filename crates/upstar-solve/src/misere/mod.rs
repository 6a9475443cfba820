//! Misère play, in which the last player to move loses. Values do not add, so a sum is searched whole,
//! unless its heaps have a quotient.

mod forms;
mod monoid;
mod presentation;
mod quotient;

use std::ops::ControlFlow;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use upstar_rules::heap::HeapRules;
use upstar_value::{ByPlayer, Limit, Outcome, PlayConvention, Player, Result, Worker, Working};

pub use forms::{Form, Forms, Genus};
pub use presentation::Presentation;
pub use quotient::{MOST_ELEMENTS, Quotient};

use crate::graph::{Graph, Sum};
use crate::heap::Heaps;
use crate::{Play, Position, Solver};

/// The steps for a quotient, for each counter in the position and at most. A small position is searched sooner.
const STEPS_FOR_A_COUNTER: u64 = 300_000;
const MOST_STEPS: u64 = 100_000_000;

/// Questions about positions under misère play. What one question finds serves the next.
pub struct Misere<'a, 's> {
    pub(crate) solver: &'a mut Solver<'s>,
    pub(crate) graph: Graph,
    wins: ByPlayer<FxHashMap<Sum, bool>>,
    values: FxHashMap<Sum, Option<u64>>,
    /// For rules whose quotient has been given up on, the heap that it reaches.
    reaches: FxHashMap<Arc<HeapRules>, u64>,
}

impl<'s> Working<'s> for Misere<'_, 's> {
    fn worker(&mut self) -> &mut Worker<'s> {
        self.solver
    }
}

/// Bouton's rule: misère Nim is as normal Nim, except when no heap has more than one counter.
fn bouton(heaps: impl Iterator<Item = u64>) -> u64 {
    let (sum, largest) = heaps.fold((0, 0), |(sum, largest), heap| {
        (sum ^ heap, heap.max(largest))
    });
    sum ^ u64::from(largest <= 1)
}

impl Position {
    /// The components, if they are all heaps.
    fn heaps(&self) -> Option<Vec<&Heaps>> {
        self.parts
            .iter()
            .flat_map(|part| part.components.iter())
            .map(|component| component.as_heaps())
            .collect()
    }

    fn nim_heaps(&self) -> Option<Vec<&Heaps>> {
        self.heaps()
            .filter(|components| components.iter().all(|component| component.rules.is_nim()))
    }
}

impl<'a, 's> Misere<'a, 's> {
    /// A search with nothing known.
    pub fn new(solver: &'a mut Solver<'s>) -> Self {
        Misere {
            graph: Graph::new(solver),
            solver,
            wins: ByPlayer::default(),
            values: FxHashMap::default(),
            reaches: FxHashMap::default(),
        }
    }

    /// The nim value of Nim, or of one heap that never splits, without search.
    fn known_value(&mut self, position: &Position) -> Result<Option<u64>> {
        if let Some(components) = position.nim_heaps() {
            return Ok(Some(bouton(
                components
                    .iter()
                    .flat_map(|component| component.sizes.iter().copied()),
            )));
        }
        match position.heaps().as_deref() {
            Some([only]) if only.sizes.len() == 1 && only.rules.most_heaps() == 1 => only
                .nim_value(self.solver, PlayConvention::Misere)
                .map(Some),
            _ => Ok(None),
        }
    }

    /// The rules, if the position is heaps of one game, and their quotient is known or comes soon enough.
    pub fn quotient_rules(&mut self, position: &Position) -> Result<Option<Arc<HeapRules>>> {
        let Some(components) = position.heaps().filter(|components| {
            !components.is_empty()
                && components
                    .iter()
                    .all(|component| component.rules == components[0].rules)
        }) else {
            return Ok(None);
        };
        let (rules, sizes) = (&components[0].rules, || {
            components
                .iter()
                .flat_map(|component| component.sizes.iter().copied())
        });
        let (largest, counters) = (
            sizes().max().unwrap_or(0),
            sizes().fold(0, u64::saturating_add),
        );
        if self
            .reaches
            .get(rules)
            .is_some_and(|&reach| reach < largest)
        {
            return Ok(None);
        }
        let (is_known, reach) = self.solver.with_quotient(rules, |solver, quotient| {
            solver
                .within(
                    counters.saturating_mul(STEPS_FOR_A_COUNTER).min(MOST_STEPS),
                    |solver| quotient.advance(solver, largest),
                )
                .map(|_| (quotient.element(largest).is_some(), quotient.last_heap()))
        })?;
        self.reaches
            .extend((!is_known).then(|| (rules.clone(), reach)));
        Ok(is_known.then(|| rules.clone()))
    }

    /// The winning moves by the quotient; or with `any_will_do`, the first.
    fn quotient_moves(
        &mut self,
        position: &Position,
        rules: &Arc<HeapRules>,
        any_will_do: bool,
    ) -> Result<Vec<Play>> {
        let (components, mut plays) = (position.heaps().unwrap_or_default(), Vec::new());
        self.solver.with_quotient(rules, |solver, quotient| {
            let widest = quotient
                .period()
                .filter(|_| any_will_do)
                .map_or(u64::MAX, |(start, period)| (start + period) as u64);
            for (number, (place, component)) in position.places().zip(&components).enumerate() {
                for (index, &heap) in component
                    .sizes
                    .iter()
                    .enumerate()
                    .filter(|&(index, heap)| !component.sizes[..index].contains(heap))
                {
                    let others = components
                        .iter()
                        .enumerate()
                        .flat_map(|(other, component)| {
                            component
                                .sizes
                                .iter()
                                .enumerate()
                                .filter(move |&(at, _)| (other, at) != (number, index))
                                .map(|(_, &size)| size)
                        });
                    solver.handle(size_of_val(&components[..]))?;
                    let (rest, mut count) = (quotient.product(0, others), 0);
                    let stopped =
                        rules.some_moves(heap, rules.cycle_takes(heap), widest, |take, left| {
                            if rest
                                .and_then(|rest| quotient.product(rest, left.iter().copied()))
                                .is_some_and(|element| quotient.is_lost(element))
                            {
                                plays.push(Play::in_heaps(
                                    place,
                                    component.after(index, take, left),
                                ));
                            }
                            count += 1;
                            match if count > Limit::MAX_MOVES / 8 {
                                Err(Limit::Moves.into())
                            } else {
                                solver.spend(4)
                            } {
                                Ok(()) if !any_will_do || plays.is_empty() => {
                                    ControlFlow::Continue(())
                                }
                                done => ControlFlow::Break(done),
                            }
                        });
                    if let ControlFlow::Break(done) = stopped {
                        return done;
                    }
                }
            }
            Ok(())
        })?;
        Ok(plays)
    }

    /// One winning move. It serves where there are too many moves to try all.
    pub fn some_winning_move(
        &mut self,
        position: &Position,
        player: Player,
    ) -> Result<Option<Play>> {
        let rules = if position.nim_heaps().is_some() {
            None
        } else {
            self.quotient_rules(position)?
        };
        Ok(match rules {
            Some(rules) => self.quotient_moves(position, &rules, true)?,
            None => self.winning_moves(position, player)?,
        }
        .into_iter()
        .next())
    }

    /// Whether `player` wins by moving first.
    pub fn wins(&mut self, position: &Position, player: Player) -> Result<bool> {
        if let Some(value) = self.known_value(position)? {
            return Ok(value != 0);
        } else if let Some((rules, components)) =
            self.quotient_rules(position)?.zip(position.heaps())
        {
            let heaps = components
                .iter()
                .flat_map(|component| component.sizes.iter().copied());
            return Ok(self.solver.with_quotient(&rules, |_, quotient| {
                quotient
                    .product(0, heaps)
                    .is_some_and(|element| !quotient.is_lost(element))
            }));
        }
        // In an impartial sum, one search serves both players.
        let sum = self.graph.sum(&self.solver.poller(), position)?;
        let is_impartial = position.is_impartial();
        self.sum_wins(
            &sum,
            if is_impartial { Player::Left } else { player },
            is_impartial,
        )
    }

    /// Who wins.
    pub fn outcome(&mut self, position: &Position) -> Result<Outcome> {
        Ok(Outcome::from_first_wins(ByPlayer::try_from_fn(|player| {
            self.wins(position, player)
        })?))
    }

    fn sum_wins(&mut self, sum: &Sum, player: Player, is_impartial: bool) -> Result<bool> {
        if let Some(&known) = self.wins[player].get(sum) {
            return Ok(known);
        }
        let ((mut moves, _lease), next) = (
            self.graph.moves(self.solver, sum, player)?,
            if is_impartial {
                player
            } else {
                player.opponent()
            },
        );
        let mut wins = moves.is_empty()
            || moves
                .iter()
                .any(|after| self.wins[next].get(after) == Some(&false));
        while !wins && let Some(after) = moves.pop() {
            wins = !self.deeper(|search| search.sum_wins(&after, next, is_impartial))?;
        }
        self.remember(sum)?;
        self.wins[player].insert(sum.clone(), wins);
        Ok(wins)
    }

    fn remember(&mut self, sum: &Sum) -> Result<()> {
        self.solver.counters.positions += 1;
        self.graph
            .lease
            .grow(192 + size_of_val(&sum[..]), self.solver.budget())
    }

    /// The one Nim heap that makes the position lost for whoever starts, or `None` if the players'
    /// moves differ somewhere.
    pub fn nim_value(&mut self, position: &Position) -> Result<Option<u64>> {
        if let Some(value) = self.known_value(position)? {
            return Ok(Some(value));
        }
        let sum = self.graph.sum(&self.solver.poller(), position)?;
        self.sum_value(&sum)
    }

    fn sum_value(&mut self, sum: &Sum) -> Result<Option<u64>> {
        if let Some(&known) = self.values.get(sum) {
            return Ok(known);
        }
        let options = ByPlayer::try_from_fn(|player| {
            let (moves, _lease) = self.graph.moves(self.solver, sum, player)?;
            let values = moves
                .iter()
                .map(|after| self.deeper(|search| search.sum_value(after)));
            values.collect::<Result<Option<std::collections::BTreeSet<u64>>>>()
        })?;
        let value = match options.0 {
            [Some(left), Some(right)] if left == right => {
                (u64::from(left.is_empty())..).find(|value| !left.contains(value))
            }
            _ => None,
        };
        self.remember(sum)?;
        self.values.insert(sum.clone(), value);
        Ok(value)
    }

    /// Every move after which `player` wins.
    pub fn winning_moves(&mut self, position: &Position, player: Player) -> Result<Vec<Play>> {
        let candidates = match position.nim_heaps() {
            Some(components) => nim_candidates(position, &components),
            None => match self.quotient_rules(position)? {
                Some(rules) => return self.quotient_moves(position, &rules, false),
                None => position.moves(self.solver, player)?,
            },
        };
        let mut winning = Vec::new();
        for play in candidates {
            self.solver.spend(position.parts.len() as u64)?;
            if !self.wins(&play.result(position), player.opponent())? {
                winning.push(play);
            }
        }
        Ok(winning)
    }
}

/// By Bouton's rule a winning move leaves 0, 1, or the heap that makes the nim-sum 0.
fn nim_candidates(position: &Position, components: &[&Heaps]) -> Vec<Play> {
    let sum = components
        .iter()
        .flat_map(|component| &component.sizes)
        .fold(0, |sum, heap| sum ^ heap);
    let mut plays = Vec::new();
    for (place, component) in position.places().zip(components) {
        for (index, &heap) in component.sizes.iter().enumerate() {
            let sizes = std::collections::BTreeSet::from([0, 1, heap ^ sum])
                .into_iter()
                .rev()
                .filter(|&left| left < heap);
            let moves = sizes
                .map(|left| component.after(index, heap - left, &[left][..usize::from(left > 0)]));
            plays.extend(moves.map(|made| Play::in_heaps(place, made)));
        }
    }
    plays
}
