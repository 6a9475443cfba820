//! What temperature theory and atomic weights say of a sum: the ranking of its parts, bounds on the
//! score, and a recommended move. None of it needs the value of the whole.

use upstar_solve::{Estimate, Position, Solver, Timing};
use upstar_value::{ByPlayer, Num, Player, Store, Value};

use super::found_move::FoundMove;
use super::stage::StageRunner;
use crate::error::Result;
use crate::style::Style;

/// Advice on a sum. Its numbers and values are text.
#[derive(Clone, Debug)]
pub struct Advice {
    /// The mean of the sum.
    pub mean: String,
    /// The temperature of the hottest component, if any is hot.
    pub ambient_temperature: Option<String>,
    /// The score with each player starting.
    pub scores: ByPlayer<ScoreBounds>,
    /// The atomic weight of what is left beyond the mean, if nothing is hot and that has one.
    pub atomic_weight: Option<String>,
    /// The parts whose values are known, hottest first.
    pub ranking: Vec<PartAdvice>,
    /// A good move for each player, which is not proved best.
    pub recommended: ByPlayer<Option<FoundMove>>,
    /// Whether each player wins by starting, where the bounds prove it.
    pub wins: ByPlayer<Option<bool>>,
    /// Whether the mean is 0.
    pub is_mean_zero: bool,
    /// Whether the whole sum is known to equal 0.
    pub is_zero: bool,
}

/// What the score can be, with best play.
#[derive(Clone, Debug)]
pub struct ScoreBounds {
    /// The least.
    pub at_least: String,
    /// The most.
    pub at_most: String,
}

/// Advice on one part.
#[derive(Clone, Debug)]
pub struct PartAdvice {
    /// Its place in the sum, counted from 0.
    pub part: usize,
    /// Its mean.
    pub mean: String,
    /// Its temperature.
    pub temperature: String,
    /// If it is hot: whether a move there is sente or gote, or should wait.
    pub timing: Option<ByPlayer<Timing>>,
    /// Its atomic weight, if the sum has one.
    pub atomic_weight: Option<String>,
}

impl Advice {
    /// `parts` are the values of those parts whose components could be added up.
    pub(super) fn new(
        stage: &mut StageRunner,
        position: &Position,
        components: &[Value],
        parts: &[Option<Value>],
    ) -> Result<Advice> {
        let style = stage.style;
        let store = stage.solver().store();
        let mut estimate = Estimate::new(stage.solver(), components)?;
        let is_hot = estimate.hottest != Num::ZERO;

        // Numbers and nimbers all weigh nothing.
        let has_weight = |&g: &Value| store.as_up_star(g).is_none_or(|(_, rest)| rest.ups != 0);
        if !is_hot && components.iter().any(has_weight) {
            stage.run(|referee| Ok(estimate.weigh(referee.solver(), components)?))?;
        }
        let recommended = ByPlayer::try_from_fn(|player| -> Result<_> {
            let found = stage.run(|referee| {
                let play = estimate.recommendation(referee.solver(), position, player)?;
                FoundMove::of_plays(referee.solver(), position, play.as_slice(), style)
            })?;
            Ok(found.and_then(|mut moves| moves.pop()))
        })?;

        let solver = stage.solver();
        let scores = ByPlayer::from_fn(|player| {
            let [at_least, at_most] = estimate.scores[player].map(|x| style.number_text(store, x));
            ScoreBounds { at_least, at_most }
        });
        let atomic_weight = match estimate.atomic_weight {
            Some(weight) => Some(style.value_text(solver, weight)?),
            None => None,
        };
        Ok(Advice {
            mean: style.number_text(store, estimate.mean),
            ambient_temperature: is_hot.then(|| style.number_text(store, estimate.hottest)),
            scores,
            ranking: rank(solver, parts, &estimate, style)?,
            atomic_weight,
            recommended,
            wins: estimate.wins,
            is_mean_zero: estimate.mean == Num::ZERO,
            is_zero: false,
        })
    }

    /// Replaces the bounds by the stops of the whole.
    pub(super) fn settle(&mut self, store: &Store, total: Value, style: Style) {
        self.is_zero = total == Value::ZERO;
        for player in Player::BOTH {
            let stop = style.number_text(store, store.stop(total, player));
            self.scores[player] = ScoreBounds {
                at_least: stop.clone(),
                at_most: stop,
            };
        }
    }

    /// Whether any component is hot.
    pub fn is_hot(&self) -> bool {
        self.ambient_temperature.is_some()
    }
}

struct HeatedPart {
    part: usize,
    value: Value,
    temperature: Num,
}

fn rank(
    solver: &mut Solver,
    parts: &[Option<Value>],
    estimate: &Estimate,
    style: Style,
) -> Result<Vec<PartAdvice>> {
    let store = solver.store();
    let mut hottest_first = Vec::new();
    for (part, value) in parts.iter().enumerate() {
        if let Some(value) = *value {
            hottest_first.push(HeatedPart {
                part,
                value,
                temperature: solver.temperature(value)?,
            });
        }
    }
    hottest_first.sort_by(|a, b| store.num_cmp(b.temperature, a.temperature));

    let is_hot = |temperature: Num| store.num_cmp(temperature, Num::ZERO).is_gt();
    let mut ranking = Vec::new();
    for (rank, heated) in hottest_first.iter().enumerate() {
        // A part's surroundings are as hot as the hottest of the others.
        let hottest_other = hottest_first.get(if rank == 0 { 1 } else { 0 });
        let ambient = match hottest_other {
            Some(other) if is_hot(other.temperature) => other.temperature,
            _ => Num::ZERO,
        };
        let mut timing = None;
        if is_hot(heated.temperature) {
            let timing_for = |player| solver.timing(heated.value, player, ambient);
            timing = Some(ByPlayer::try_from_fn(timing_for)?);
        }
        let mut atomic_weight = None;
        if estimate.atomic_weight.is_some()
            && let Some(weight) = upstar_solve::weight(solver, heated.value)?
        {
            atomic_weight = Some(style.value_text(solver, weight)?);
        }
        ranking.push(PartAdvice {
            part: heated.part,
            mean: style.number_text(store, solver.mean(heated.value)?),
            temperature: style.number_text(store, heated.temperature),
            timing,
            atomic_weight,
        });
    }
    Ok(ranking)
}
