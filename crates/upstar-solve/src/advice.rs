//! What temperature and atomic weight say of a sum, without adding it up.

use upstar_value::{ByPlayer, Num, Outcome, Player, Result, Store, Thermograph, Value};

use crate::engine::Solver;
use crate::play::Play;
use crate::position::Position;

/// Bounds hold at every temperature, so a very large sum tries only so many.
const MOST_TEMPERATURES: usize = 2000;

/// When to play in a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// A move there costs nothing now, and leaves something hotter than the rest, which must be
    /// answered.
    Sente,
    /// A move there is worth making now, and the opponent is then free to play elsewhere.
    Gote,
    /// Moves elsewhere are worth more.
    Wait,
}

impl Solver<'_> {
    /// When `player` should play in the hot game `g`, if the rest of the sum has temperature
    /// `ambient`.
    pub fn timing(&mut self, g: Value, player: Player, ambient: Num) -> Result<Timing> {
        let store = self.store();
        let mean = self.mean(g)?;
        let mut options = Vec::new();
        for option in self.options(g, player)? {
            options.push(self.warm_thermograph(option)?);
        }
        let gain = |option: &Thermograph| {
            let reached = option.stop(store, player.opponent(), ambient);
            store.num_signed(player, store.num_sub(reached, mean))
        };
        let best = options.iter().max_by(|a, b| {
            let by_heat = store.num_cmp(a.temperature(), b.temperature());
            store.num_cmp(gain(a), gain(b)).then(by_heat)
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
    /// Where each player starts by Thermostrat, if some component is hot.
    choices: Option<ByPlayer<Choice>>,
}

/// Thermostrat's choice: the component whose thermograph is widest at the ambient temperature.
#[derive(Clone, Copy)]
struct Choice {
    ambient: Num,
    component: usize,
}

/// The scores that a player can be sure of, counted in that player's favour.
#[derive(Clone, Copy)]
struct Guarantee {
    moving_first: Num,
    moving_second: Num,
    /// The first move that keeps to it.
    choice: Choice,
}

impl Guarantee {
    /// By reckoning at one temperature.
    ///
    /// Cooling is additive and moves a stop inward by at most the tax. So a player who starts is
    /// sure of the near wall of any one component plus the far walls of the rest, and one who does
    /// not is sure of all the far walls less the tax.
    fn at(store: &Store, graphs: &[Thermograph], player: Player, ambient: Num) -> Guarantee {
        let mut far_walls = Num::ZERO;
        let mut component = 0;
        let mut widest = Num::ZERO;
        for (index, graph) in graphs.iter().enumerate() {
            let wall = |side| store.num_signed(player, graph.stop(store, side, ambient));
            let far = wall(player.opponent());
            far_walls = store.num_add(far_walls, far);
            let width = store.num_sub(wall(player), far);
            let by_heat = store.num_cmp(graph.temperature(), graphs[component].temperature());
            if index == 0 || store.num_cmp(width, widest).then(by_heat).is_gt() {
                component = index;
                widest = width;
            }
        }
        Guarantee {
            moving_first: store.num_add(far_walls, widest),
            moving_second: store.num_sub(far_walls, ambient),
            choice: Choice { ambient, component },
        }
    }

    /// By reckoning at the best of some temperatures, hottest first, which is Thermostrat (Winning
    /// Ways, chapter 6). Of two that are equally good it takes the cooler.
    fn best(
        solver: &mut Solver,
        graphs: &[Thermograph],
        player: Player,
        temperatures: &[Num],
    ) -> Result<Guarantee> {
        let store = solver.store();
        let mut at = |ambient| -> Result<Guarantee> {
            solver.spend(graphs.len() as u64)?;
            Ok(Guarantee::at(store, graphs, player, ambient))
        };
        let mut best = at(temperatures[0])?;
        for &ambient in &temperatures[1..] {
            let next = at(ambient)?;
            if store.num_cmp(next.moving_first, best.moving_first).is_ge() {
                best.moving_first = next.moving_first;
                best.choice = next.choice;
            }
            if store
                .num_cmp(next.moving_second, best.moving_second)
                .is_ge()
            {
                best.moving_second = next.moving_second;
            }
        }
        Ok(best)
    }
}

/// The temperatures at which some wall bends, and 0, hottest first. Between them every guarantee is
/// convex, so the best is at one of them.
fn critical_temperatures(store: &Store, graphs: &[Thermograph]) -> Vec<Num> {
    let mut temperatures = vec![Num::ZERO];
    for graph in graphs {
        for player in Player::BOTH {
            for (temperature, _) in graph.corners(player) {
                temperatures.push(temperature);
            }
        }
    }
    temperatures.sort_by(|a, b| store.num_cmp(*b, *a));
    temperatures.dedup();
    let stride = temperatures.len().div_ceil(MOST_TEMPERATURES);
    temperatures.into_iter().step_by(stride).collect()
}

/// A move that may be recommended.
struct Candidate {
    play: Play,
    /// What it leaves of its component.
    value: Value,
    /// Counted in the mover's favour.
    merit: Num,
}

impl Estimate {
    /// The estimate for components with these values.
    pub fn new(solver: &mut Solver, values: &[Value]) -> Result<Estimate> {
        let store = solver.store();
        let mut graphs = Vec::new();
        let mut mean = Num::ZERO;
        for &value in values {
            let graph = solver.warm_thermograph(value)?;
            mean = store.num_add(mean, graph.mean());
            graphs.push(graph);
        }
        let temperatures = critical_temperatures(store, &graphs);
        let hottest = temperatures[0];
        let guarantees = ByPlayer::try_from_fn(|player| {
            Guarantee::best(solver, &graphs, player, &temperatures)
        })?;

        // Left's guarantee is the least that the score can be, and Right's is the most.
        let scores = ByPlayer::from_fn(|first| {
            let second = first.opponent();
            let own = store.num_signed(first, guarantees[first].moving_first);
            let other = store.num_signed(second, guarantees[second].moving_second);
            first.pick([own, other], [other, own])
        });
        let wins = ByPlayer::from_fn(|first| {
            let [least, most] = scores[first].map(|score| store.num_cmp(score, Num::ZERO));
            let is_decided = least == most && least.is_ne();
            is_decided.then_some(least.is_gt() == (first == Player::Left))
        });
        let choices = ByPlayer::from_fn(|player| guarantees[player].choice);
        Ok(Estimate {
            mean,
            hottest,
            scores,
            atomic_weight: None,
            wins,
            choices: (hottest != Num::ZERO).then_some(choices),
        })
    }

    /// Who wins, if that is proved.
    pub fn outcome(&self) -> Option<Outcome> {
        let wins = ByPlayer::new(self.wins[Player::Left]?, self.wins[Player::Right]?);
        Some(Outcome::from_first_wins(wins))
    }

    /// Adds what atomic weights tell, if no component is hot.
    pub fn weigh(&mut self, solver: &mut Solver, values: &[Value]) -> Result<()> {
        let mut weights = Vec::new();
        for &value in values {
            let Some(weight) = weight(solver, value)? else {
                return Ok(());
            };
            weights.push(weight);
        }
        let total = solver.sum(&weights)?;
        if self.mean == Num::ZERO {
            for player in Player::BOTH {
                // The two-ahead rule.
                let two_ahead = Value::number(Num::small(player.signed(2)));
                if solver.at_least(player, total, two_ahead)? {
                    self.wins[player.opponent()] = Some(false);
                }
                // A player who would win the weight itself by starting wins the game by starting.
                if solver.store().outcome(total).wins_moving_first(player) {
                    self.wins[player] = Some(true);
                }
            }
        }
        self.atomic_weight = Some(total);
        Ok(())
    }

    /// The move that Thermostrat chooses, or else the one that gains most atomic weight. It need
    /// not be the best.
    pub fn recommendation(
        &self,
        solver: &mut Solver,
        position: &Position,
        player: Player,
    ) -> Result<Option<Play>> {
        let values = position.component_values(solver)?;
        let best = match self.choices {
            Some(choices) => thermostrat_move(solver, position, player, choices[player])?,
            None if self.atomic_weight.is_some() => {
                heaviest_move(solver, position, player, &values)?
            }
            None => None,
        };
        Ok(best.map(|candidate| candidate.play))
    }
}

/// The move in the chosen component that leaves the best stop at the ambient temperature. A better
/// value breaks a tie.
fn thermostrat_move(
    solver: &mut Solver,
    position: &Position,
    player: Player,
    choice: Choice,
) -> Result<Option<Candidate>> {
    let store = solver.store();
    let Some(place) = position.places().nth(choice.component) else {
        return Ok(None);
    };
    let mut best: Option<Candidate> = None;
    for play in position.moves_at(solver, place, player)? {
        let value = play.component_value(solver, position)?;
        let graph = solver.warm_thermograph(value)?;
        let merit = store.num_signed(player, graph.stop(store, player.opponent(), choice.ambient));
        let is_better = match &best {
            None => true,
            Some(rival) if merit == rival.merit => {
                value != rival.value && solver.at_least(player, value, rival.value)?
            }
            Some(rival) => store.num_cmp(merit, rival.merit).is_gt(),
        };
        if is_better {
            best = Some(Candidate { play, value, merit });
        }
    }
    Ok(best)
}

/// The first of the moves that gain most atomic weight. `values` are those of the components.
fn heaviest_move(
    solver: &mut Solver,
    position: &Position,
    player: Player,
    values: &[Value],
) -> Result<Option<Candidate>> {
    let store = solver.store();
    let mut best: Option<Candidate> = None;
    for (place, &before) in position.places().zip(values) {
        // Number avoidance.
        if before.is_number() {
            continue;
        }
        for play in position.moves_at(solver, place, player)? {
            let value = play.component_value(solver, position)?;
            let Some(gain) = weight_gain(solver, before, value)? else {
                continue;
            };
            let merit = store.num_signed(player, gain);
            let beats = |rival: &Candidate| store.num_cmp(merit, rival.merit).is_gt();
            if best.as_ref().is_none_or(beats) {
                best = Some(Candidate { play, value, merit });
            }
        }
    }
    Ok(best)
}

/// The atomic weight of `g` less its stop, if that is an infinitesimal and has one.
pub fn weight(solver: &mut Solver, g: Value) -> Result<Option<Value>> {
    let store = solver.store();
    let stop = store.stop(g, Player::Left);
    solver.atomic_weight(store.translate(g, store.num_neg(stop)))
}

/// The mean change of atomic weight in a move that keeps the stops.
fn weight_gain(solver: &mut Solver, from: Value, to: Value) -> Result<Option<Num>> {
    let store = solver.store();
    let (Some(before), Some(after)) = (weight(solver, from)?, weight(solver, to)?) else {
        return Ok(None);
    };
    if store.stop(from, Player::Left) != store.stop(to, Player::Left) {
        return Ok(None);
    }
    let gain = store.num_sub(solver.mean(after)?, solver.mean(before)?);
    Ok(Some(gain))
}
