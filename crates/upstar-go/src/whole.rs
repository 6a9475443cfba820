//! The whole board: the final score with each player starting, and a line that gets it.
//!
//! Under area scoring every stone that is placed counts. With the players moving in turn, that adds a point
//! for the one who starts exactly if that player also moves last, which the canonical value tells.

use rustc_hash::FxHashSet;
use upstar_solve::{Estimate, Solver};
use upstar_value::{ByPlayer, Num, Player, Result, Store, Value, Worker, Working};

use crate::local::{Made, State};
use crate::partition::Shared;
use crate::points::Set;
use crate::region::Region;
use crate::values::{Bounds, Values, integer};

const STEPS_FOR_THE_SUM: u64 = 40_000_000;
const STEPS_FOR_MOVES: u64 = 60_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scoring {
    Territory,
    Area,
}

/// The least and the most that a score can be, for Black.
pub(crate) type Span = [i64; 2];

/// The regions as they stand in some line of play, under one way of scoring.
pub(crate) struct Table<'a> {
    regions: &'a [Shared],
    states: Vec<State>,
    scoring: Scoring,
}

/// A move on the whole board: its region, the move there, and the sum of the regions after it, with its prisoners.
struct Choice {
    region: usize,
    made: Made,
    total: Bounds,
}

fn whole(store: &Store, x: Num, rounding: Player) -> i64 {
    rounding.signed(i64::try_from(store.dyadic(store.num_signed(rounding, x)).floor()).unwrap_or(0))
}

impl<'a> Table<'a> {
    pub(crate) fn new(regions: &'a [Shared], scoring: Scoring) -> Table<'a> {
        Table { regions, states: regions.iter().map(|region| region.borrow().state).collect(), scoring }
    }

    fn with_values<T>(&self, index: usize, work: impl FnOnce(&crate::local::Local, &mut Values) -> T) -> T {
        let Region { local, values, area_values, .. } = &mut *self.regions[index].borrow_mut();
        work(local, area_values.as_mut().filter(|_| self.scoring == Scoring::Area).unwrap_or(values))
    }

    fn bounds(&self, worker: &mut Worker) -> Result<Vec<Bounds>> {
        (0..self.states.len())
            .map(|index| {
                self.with_values(index, |local, values| values.sum(worker, local, &self.states[index], 0))
            })
            .collect()
    }

    fn sum(worker: &mut Worker, terms: &[Bounds]) -> Result<Bounds> {
        let side = |worker: &mut Worker, player| {
            worker.sum(&terms.iter().map(|bounds| bounds.0[player]).collect::<Vec<_>>())
        };
        let low = side(worker, Player::Left)?;
        Ok(if terms.iter().all(|bounds| bounds.exact().is_some()) {
            Bounds::exactly(low)
        } else {
            Bounds(ByPlayer::new(low, side(worker, Player::Right)?))
        })
    }

    /// What a sum comes to when `first` starts.
    fn result(&self, store: &Store, total: Bounds, first: Player) -> Span {
        Player::BOTH.map(|side| {
            let stop = whole(store, store.stop(total.0[side], first), side);
            let moves_last =
                store.outcome(store.translate(total.0[side], store.integer(-stop))).wins_moving_first(first);
            stop + first.signed(i64::from(self.scoring == Scoring::Area && moves_last))
        })
    }

    /// The regions' score with each player starting, and whether they could be added up. If not, the bounds come from their thermographs.
    pub(crate) fn scores(&self, solver: &mut Solver) -> Result<(ByPlayer<Span>, bool)> {
        let (store, terms) = (solver.store(), self.bounds(solver)?);
        if let Some(total) = solver.attempt(STEPS_FOR_THE_SUM, |solver| Table::sum(solver, &terms))? {
            return Ok((ByPlayer::from_fn(|first| self.result(store, total, first)), true));
        }
        let estimates = ByPlayer::try_from_fn(|side| {
            Estimate::new(solver, &terms.iter().map(|bounds| bounds.0[side]).collect::<Vec<_>>())
        })?;
        let span = |first: Player| {
            Player::BOTH.map(|side| {
                whole(store, estimates[side].scores[first][side as usize], side.opponent())
                    + first.signed(i64::from(self.scoring == Scoring::Area && side != first))
            })
        };
        Ok((ByPlayer::from_fn(span), false))
    }

    /// Visits the moves of a player in the regions that are not settled, hottest region first, until `visit` has enough.
    fn choices(
        &self,
        worker: &mut Worker,
        player: Player,
        mut visit: impl FnMut(Choice) -> bool,
    ) -> Result<()> {
        let (store, mut terms) = (worker.store(), self.bounds(worker)?);
        let heats =
            terms.iter().map(|bounds| worker.temperature(bounds.0[player])).collect::<Result<Vec<_>>>()?;
        let mut order: Vec<usize> = (0..terms.len()).collect();
        order.sort_by(|&a, &b| store.num_cmp(heats[b], heats[a]));
        for region in order {
            let state = self.states[region];
            // Two neutral points add up to 0, but there is still a move to make.
            let open = self.with_values(region, |local, values| {
                local.split(&state).1.iter().try_fold(0, |open, part| {
                    values.part(worker, local, part).map(|bounds| {
                        open | if bounds.exact().is_some_and(Value::is_number) { 0 } else { part.empty() }
                    })
                })
            })?;
            let (own, mut rest) = (std::mem::replace(&mut terms[region], Bounds::exactly(Value::ZERO)), None);
            for point in open.each() {
                let Some((made, after)) = self
                    .with_values(region, |local, values| {
                        local
                            .play(&state, player, point)
                            .map(|made| values.after(worker, local, &made).map(|after| (made, after)))
                    })
                    .transpose()?
                else {
                    continue;
                };
                // A move that loses against a pass even here is never among the best.
                let loss = store.num_sub(
                    store.stop(own.0[player], player.opponent()),
                    store.stop(after.0[player.opponent()], player.opponent()),
                );
                if store.num_cmp(store.num_signed(player, loss), Num::ZERO).is_le() {
                    let rest = *rest.get_or_insert(rest.map_or_else(|| Table::sum(worker, &terms), Ok)?);
                    if visit(Choice { region, made, total: rest.add(worker, after)? }) {
                        return Ok(());
                    }
                }
            }
            terms[region] = own;
        }
        Ok(())
    }

    /// The score after a move by `player`, whose own stone counts under area scoring.
    fn after(&self, store: &Store, total: Bounds, player: Player) -> Span {
        self.result(store, total, player.opponent())
            .map(|score| score + player.signed(i64::from(self.scoring == Scoring::Area)))
    }

    /// Whether a choice gets the `best` score if the player loses every ko, and if the player wins them.
    fn keeps(&self, store: &Store, choice: &Choice, player: Player, best: Span) -> [bool; 2] {
        let after = self.after(store, choice.total, player);
        [player, player.opponent()].map(|side| player.signed(after[side as usize] - best[side as usize]) >= 0)
    }

    fn place(&self, choice: &Choice) -> usize {
        self.regions[choice.region].borrow().local.places[choice.made.point]
    }

    /// The first moves that get the `best` score, unless that costs too much. If no move gets both ends of a range,
    /// those that get the end which the player can make sure of.
    pub(crate) fn best_moves(
        &self,
        worker: &mut Worker,
        first: Player,
        best: Span,
    ) -> Result<Option<Vec<usize>>> {
        let (store, mut found) = (worker.store(), Vec::new());
        let is_done = worker.attempt(STEPS_FOR_MOVES, |worker| {
            self.choices(worker, first, |choice| {
                let [if_lost, if_won] = self.keeps(store, &choice, first, best);
                found.extend(if_lost.then(|| (if_won, self.place(&choice))));
                false
            })
        })?;
        found.sort_unstable();
        let has_both = found.last().is_some_and(|&(if_won, _)| if_won);
        Ok(is_done.map(|()| {
            found.into_iter().filter(|&(if_won, _)| if_won == has_both).map(|(_, place)| place).collect()
        }))
    }

    /// Best play to the end, or as far as no ko is to be fought. A move with no point is a pass.
    pub(crate) fn line(mut self, worker: &mut Worker, first: Player) -> Result<Vec<Option<usize>>> {
        let (store, mut line, mut seen) = (worker.store(), Vec::new(), FxHashSet::default());
        worker.attempt(STEPS_FOR_MOVES, |worker| {
            for player in [first, first.opponent()].into_iter().cycle().take(1000) {
                let total = self.bounds(worker).and_then(|terms| Table::sum(worker, &terms))?;
                let (best, mut chosen) = (self.result(store, total, player), None);
                let is_range = best[0] != best[1];
                self.choices(worker, player, |choice| {
                    chosen = (self.after(store, choice.total, player) == best).then_some(choice);
                    chosen.is_some()
                })?;
                if (chosen.is_none() && (is_range || line.last() == Some(&None)))
                    || !seen.insert((self.states.clone(), player))
                {
                    break;
                }
                line.push(chosen.as_ref().map(|choice| self.place(choice)));
                if is_range && chosen.as_ref().is_some_and(|choice| choice.made.ko.is_some()) {
                    break;
                }
                chosen.into_iter().for_each(|choice| self.states[choice.region] = choice.made.next);
            }
            Ok(())
        })?;
        while line.pop_if(|made| made.is_none()).is_some() {}
        Ok(line)
    }

    /// The regions' score after a move, if the sum does not cost too much, and whether the move could be made in
    /// one of them. If not, it changes nothing but `otherwise` points.
    pub(crate) fn score_after(
        &self,
        worker: &mut Worker,
        player: Player,
        point: Option<usize>,
        otherwise: i64,
    ) -> Result<(Option<Span>, bool)> {
        let mut terms = self.bounds(worker)?;
        let found = self.regions.iter().enumerate().find_map(|(index, region)| {
            let local = &region.borrow().local;
            Some((
                index,
                local.play(
                    &self.states[index],
                    player,
                    self.states[index].empty().each().find(|&at| Some(local.places[at]) == point)?,
                )?,
            ))
        });
        match &found {
            Some((index, made)) => {
                terms[*index] = self.with_values(*index, |local, values| values.after(worker, local, made))?
            }
            None => terms.push(Bounds::exactly(integer(worker, otherwise))),
        }
        let total = worker.attempt(STEPS_FOR_THE_SUM, |worker| Table::sum(worker, &terms))?;
        Ok((total.map(|total| self.after(worker.store(), total, player)), found.is_some()))
    }
}
