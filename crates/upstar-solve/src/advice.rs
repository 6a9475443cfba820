//! What temperature and atomic weight say of a sum, without adding it up.

use upstar_value::{ByPlayer, Num, Outcome, Player, Result, Store, Thermograph, Value};

use crate::{Play, Position, Solver};

/// Bounds hold at every temperature, so a very large sum tries only so many.
const MOST_TEMPERATURES: usize = 2000;

/// When to play in a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// A move there costs nothing now, and leaves something hotter than the rest, which must be answered.
    Sente,
    /// A move there is worth making now, and the opponent is then free to play elsewhere.
    Gote,
    /// Moves elsewhere are worth more.
    Wait,
}

impl Solver<'_> {
    /// When `player` should play in the hot game `g`, if the rest of the sum has temperature `ambient`.
    pub fn timing(&mut self, g: Value, player: Player, ambient: Num) -> Result<Timing> {
        let (store, mean) = (self.store(), self.mean(g)?);
        let options = self
            .options(g, player)?
            .into_iter()
            .map(|option| self.warm_thermograph(option));
        let options = options.collect::<Result<Vec<_>>>()?;
        let gain = |option: &Thermograph| {
            store.num_signed(
                player,
                store.num_sub(option.stop(store, player.opponent(), ambient), mean),
            )
        };
        let best = options.iter().max_by(|a, b| {
            store
                .num_cmp(gain(a), gain(b))
                .then(store.num_cmp(a.temperature(), b.temperature()))
        });
        Ok(match best {
            Some(best) if store.num_cmp(gain(best), ambient).is_lt() => Timing::Wait,
            Some(best) if store.num_cmp(best.temperature(), ambient).is_gt() => Timing::Sente,
            _ => Timing::Gote,
        })
    }
}

/// What is known of a sum from its components.
pub struct Estimate {
    /// The mean.
    pub mean: Num,
    /// The temperature of the hottest component, or 0.
    pub hottest: Num,
    /// With each player starting, the least and the most that the score (the stop) can be.
    pub scores: ByPlayer<[Num; 2]>,
    /// The atomic weight of the sum less its mean, if no component is hot and each has a weight.
    pub atomic_weight: Option<Value>,
    /// Whether each player wins by starting, where the above proves it.
    pub wins: ByPlayer<Option<bool>>,
    /// For each player, the temperature at which thermographic play chooses, and the component chosen.
    choices: ByPlayer<Option<(Num, usize)>>,
}

/// What a player can be sure of, in that player's favour, by reckoning at one temperature.
#[derive(Clone, Copy)]
struct Guarantee {
    temperature: Num,
    widest: usize,
    first: Num,
    second: Num,
}

/// Cooling is additive and moves a stop inward by at most the tax. So a player who starts is sure of
/// the near wall of any one component plus the far walls of the rest, and one who does not is sure of all
/// the far walls less the tax. Choosing the best temperature is Thermostrat (Winning Ways, chapter 6).
fn guarantee(store: &Store, graphs: &[Thermograph], player: Player, temperature: Num) -> Guarantee {
    let wall =
        |graph: &Thermograph, side| store.num_signed(player, graph.stop(store, side, temperature));
    let far = graphs.iter().fold(Num::ZERO, |total, graph| {
        store.num_add(total, wall(graph, player.opponent()))
    });
    let widths = graphs
        .iter()
        .map(|graph| store.num_sub(wall(graph, player), wall(graph, player.opponent())));
    let heat = |index: usize| graphs[index].temperature();
    let widest = widths.enumerate().rev().max_by(|a, b| {
        store
            .num_cmp(a.1, b.1)
            .then(store.num_cmp(heat(a.0), heat(b.0)))
    });
    let (widest, width) = widest.unwrap_or_default();
    Guarantee {
        temperature,
        widest,
        first: store.num_add(far, width),
        second: store.num_sub(far, temperature),
    }
}

impl Estimate {
    /// The estimate for components with these values.
    pub fn new(solver: &mut Solver, values: &[Value]) -> Result<Estimate> {
        let store = solver.store();
        let graphs = values
            .iter()
            .map(|&g| solver.warm_thermograph(g))
            .collect::<Result<Vec<_>>>()?;
        let mean = graphs
            .iter()
            .fold(Num::ZERO, |total, graph| store.num_add(total, graph.mean()));
        let corners = graphs
            .iter()
            .flat_map(|graph| Player::BOTH.map(|player| graph.corners(player)))
            .flatten();
        let mut temperatures: Vec<Num> = corners
            .map(|(temperature, _)| temperature)
            .chain([Num::ZERO])
            .collect();
        temperatures.sort_by(|a, b| store.num_cmp(*b, *a));
        temperatures.dedup();
        let hottest = temperatures[0];
        let tried = temperatures
            .iter()
            .step_by(temperatures.len().div_ceil(MOST_TEMPERATURES));
        let best = ByPlayer::try_from_fn(|player| {
            let at = |&t| {
                solver
                    .spend(graphs.len() as u64)
                    .map(|()| guarantee(store, &graphs, player, t))
            };
            let all = tried.clone().map(at).collect::<Result<Vec<_>>>()?;
            let most = |key: fn(&Guarantee) -> Num| {
                *all.iter()
                    .max_by(|a, b| store.num_cmp(key(a), key(b)))
                    .expect("0 is there")
            };
            Ok::<_, upstar_value::Halt>((most(|one| one.first), most(|one| one.second).second))
        })?;
        let scores = ByPlayer::from_fn(|player| {
            let own = store.num_signed(player, best[player].0.first);
            ByPlayer::seen_by(
                player,
                own,
                store.num_signed(player.opponent(), best[player.opponent()].1),
            )
            .0
        });
        let wins = ByPlayer::from_fn(|player| {
            let [least, most] = scores[player].map(|score| store.num_cmp(score, Num::ZERO));
            (least == most && least.is_ne()).then_some(least.is_gt() == (player == Player::Left))
        });
        let choices = ByPlayer::from_fn(|player| {
            (hottest != Num::ZERO).then_some((best[player].0.temperature, best[player].0.widest))
        });
        Ok(Estimate {
            mean,
            hottest,
            scores,
            atomic_weight: None,
            wins,
            choices,
        })
    }

    /// Who wins, if that is proved.
    pub fn outcome(&self) -> Option<Outcome> {
        Some(Outcome::from_first_wins(ByPlayer::new(
            self.wins.0[0]?,
            self.wins.0[1]?,
        )))
    }

    /// Adds what atomic weights tell, if no component is hot.
    pub fn weigh(&mut self, solver: &mut Solver, values: &[Value]) -> Result<()> {
        let weights = values
            .iter()
            .map(|&g| weight(solver, g))
            .collect::<Result<Option<Vec<_>>>>()?;
        let Some(weights) = weights else {
            return Ok(());
        };
        let total = solver.sum(&weights)?;
        for player in Player::BOTH.into_iter().filter(|_| self.mean == Num::ZERO) {
            // The two-ahead rule; and a weight that is not against a player lets that player win first.
            if solver.at_least(player, total, Value::number(Num::small(player.signed(2))))? {
                self.wins[player.opponent()] = Some(false);
            }
            if solver.store().outcome(total).wins_moving_first(player) {
                self.wins[player] = Some(true);
            }
        }
        self.atomic_weight = Some(total);
        Ok(())
    }

    /// The move that thermographic play chooses, or else the one that gains most atomic weight. It
    /// need not be the best.
    pub fn recommendation(
        &self,
        solver: &mut Solver,
        position: &Position,
        player: Player,
    ) -> Result<Option<Play>> {
        let (store, values) = (solver.store(), position.component_values(solver)?);
        let mut best: Option<(Play, Value, Num)> = None;
        for (index, place) in position.places().enumerate() {
            let is_candidate = match self.choices[player] {
                Some((_, chosen)) => index == chosen,
                None => self.atomic_weight.is_some() && !values[index].is_number(),
            };
            for play in if is_candidate {
                position.moves_at(solver, place, player)?
            } else {
                Vec::new()
            } {
                let next = play.component_value(solver, position)?;
                let merit = match self.choices[player] {
                    Some((t, _)) => Some(solver.warm_thermograph(next)?.stop(
                        store,
                        player.opponent(),
                        t,
                    )),
                    None => weight_gain(solver, values[index], next)?,
                };
                let Some(merit) = merit.map(|merit| store.num_signed(player, merit)) else {
                    continue;
                };
                let is_better = match &best {
                    Some((_, rival, most)) if merit == *most && self.choices[player].is_some() => {
                        next != *rival && solver.at_least(player, next, *rival)?
                    }
                    Some((.., most)) => store.num_cmp(merit, *most).is_gt(),
                    None => true,
                };
                if is_better {
                    best = Some((play, next, merit));
                }
            }
        }
        Ok(best.map(|(play, ..)| play))
    }
}

/// The atomic weight of `g` less its stop, if that is an infinitesimal and has one.
pub fn weight(solver: &mut Solver, g: Value) -> Result<Option<Value>> {
    let store = solver.store();
    solver.atomic_weight(store.translate(g, store.num_neg(store.stop(g, Player::Left))))
}

/// The mean change of atomic weight in a move that keeps the stops.
fn weight_gain(solver: &mut Solver, from: Value, to: Value) -> Result<Option<Num>> {
    let store = solver.store();
    match (weight(solver, from)?, weight(solver, to)?) {
        (Some(before), Some(after))
            if store.stop(from, Player::Left) == store.stop(to, Player::Left) =>
        {
            Ok(Some(
                store.num_sub(solver.mean(after)?, solver.mean(before)?),
            ))
        }
        _ => Ok(None),
    }
}
