//! The part of a solution that ranks the parts, bounds the score and recommends a move.

use std::fmt::{self, Formatter};

use serde_json::{Value as Json, json};
use upstar_solve::{Estimate, Position, Solver, Timing};
use upstar_value::{ByPlayer, Num, Player, Value};

use crate::solution::{MoveReport, Stage, by_player, value_text};
use crate::{Result, Style};

#[derive(Clone, Debug)]
pub(crate) struct Advice {
    mean: String,
    /// The temperature of the hottest piece, if any is hot.
    ambient: Option<String>,
    /// With each player starting, the least and the most that the score can be.
    scores: ByPlayer<[String; 2]>,
    atomic_weight: Option<String>,
    /// The parts whose values are known, hottest first.
    ranking: Vec<PartAdvice>,
    pub(crate) recommended: ByPlayer<Option<MoveReport>>,
    /// Whether each player wins by starting, where the estimate proves it.
    pub(crate) wins: ByPlayer<Option<bool>>,
}

#[derive(Clone, Debug)]
struct PartAdvice {
    part: usize,
    mean: String,
    temperature: String,
    timing: Option<ByPlayer<Timing>>,
    atomic_weight: Option<String>,
}

fn number_text(solver: &Solver, x: Num, style: Style) -> String {
    style
        .notation
        .rational(&solver.store().dyadic(x).to_rational())
}

impl Advice {
    /// `pieces` are the values of all pieces, and `parts` those of the parts that could be added up.
    pub(crate) fn new(
        stage: &mut Stage,
        position: &Position,
        pieces: &[Value],
        parts: &[Option<Value>],
    ) -> Result<Advice> {
        let (style, mut estimate) = (stage.style, Estimate::new(stage.solver, pieces)?);
        let is_hot = estimate.hottest != Num::ZERO;
        // Numbers and nimbers all weigh nothing.
        let has_weight = |g: &Value| {
            stage
                .solver
                .store()
                .as_up_star(*g)
                .is_none_or(|(_, rest)| rest.ups != 0)
        };
        if !is_hot && pieces.iter().any(has_weight) {
            stage.run(|solver| estimate.weigh(solver, pieces))?;
        }
        let recommended = ByPlayer::try_from_fn(|player| {
            let report = stage.run(|solver| {
                let play = estimate.recommendation(solver, position, player)?;
                play.map(|play| MoveReport::new(solver, position, &play, style))
                    .transpose()
            });
            report.map(Option::flatten)
        })?;
        let solver = &mut *stage.solver;
        Ok(Advice {
            mean: number_text(solver, estimate.mean, style),
            ambient: is_hot.then(|| number_text(solver, estimate.hottest, style)),
            scores: ByPlayer::from_fn(|player| {
                estimate.scores[player].map(|score| number_text(solver, score, style))
            }),
            atomic_weight: estimate
                .atomic_weight
                .map(|weight| value_text(solver, weight, style))
                .transpose()?,
            ranking: rank(solver, parts, estimate.atomic_weight.is_some(), style)?,
            recommended,
            wins: estimate.wins,
        })
    }

    /// Replaces the bounds by the stops of the whole.
    pub(crate) fn settle(&mut self, solver: &Solver, total: Value, style: Style) {
        let exact = |player| number_text(solver, solver.store().stop(total, player), style);
        self.scores = ByPlayer::from_fn(|player| [exact(player), exact(player)]);
    }

    pub(crate) fn is_hot(&self) -> bool {
        self.ambient.is_some()
    }

    /// Adds its keys to the report's JSON.
    pub(crate) fn extend_json(&self, report: &mut Json) {
        report["mean"] = json!(self.mean);
        report["ambient_temperature"] = json!(self.ambient.as_deref().unwrap_or("0"));
        report["score"] = by_player(
            |player| json!({"at_least": self.scores[player][0], "at_most": self.scores[player][1]}),
        );
        report["atomic_weight"] = json!(self.atomic_weight);
        report["recommended_moves"] =
            by_player(|player| json!(self.recommended[player].as_ref().map(|made| &made.text)));
        report["ranking"] = self.ranking.iter().map(|advice| advice.part + 1).collect();
        for entry in report["parts"].as_array_mut().into_iter().flatten() {
            ["mean", "temperature", "timing", "atomic_weight"]
                .into_iter()
                .for_each(|key| entry[key] = Json::Null);
        }
        for advice in &self.ranking {
            let entry = &mut report["parts"][advice.part];
            (entry["mean"], entry["temperature"]) = (json!(advice.mean), json!(advice.temperature));
            entry["timing"] = json!(
                advice
                    .timing
                    .map(|timing| by_player(|player| json!(timing_word(timing[player]))))
            );
            entry["atomic_weight"] = json!(advice.atomic_weight);
        }
    }

    /// The mean and the scores, or the atomic weight.
    pub(crate) fn write_summary(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(weight) = &self.atomic_weight {
            let beyond = if self.mean == "0" {
                String::new()
            } else {
                format!(", beyond the number {}", self.mean)
            };
            return writeln!(f, "Atomic weight: {weight}{beyond}");
        }
        if !self.is_hot() {
            return Ok(());
        }
        let [left, right] = self.scores.0.each_ref().map(|[least, most]| {
            if least == most {
                least.clone()
            } else {
                format!("between {least} and {most}")
            }
        });
        writeln!(
            f,
            "Mean: {}. With best play the score is {left} if Left starts, and {right} if Right starts.",
            self.mean
        )
    }

    /// A table of the parts, hottest first, or of their atomic weights.
    pub(crate) fn write_ranking(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let row = |advice: &PartAdvice| {
            let mut cells = vec![(advice.part + 1).to_string()];
            if self.is_hot() {
                cells.extend([advice.temperature.clone(), advice.mean.clone()]);
                cells.extend(Player::BOTH.map(|player| {
                    advice
                        .timing
                        .map_or("", |timing| timing_word(timing[player]))
                        .into()
                }));
            } else {
                cells.push(advice.atomic_weight.clone().unwrap_or_default());
            }
            cells
        };
        let (heading, columns): (_, &[&str]) = match (&self.ambient, &self.atomic_weight) {
            (Some(_), _) => (
                "Hottest first:",
                &["Part", "Temperature", "Mean", "For Left", "For Right"],
            ),
            (None, Some(_)) => (
                "No part is hot, so these are the atomic weights:",
                &["Part", "Atomic weight"],
            ),
            (None, None) => return Ok(()),
        };
        writeln!(f, "\n{heading}")?;
        upstar_draw::table::write(
            f,
            columns,
            &self.ranking.iter().map(row).collect::<Vec<_>>(),
        )
    }

    /// The temperature of a position that has one part.
    pub(crate) fn write_temperature(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.ranking
            .iter()
            .filter(|_| self.is_hot())
            .try_for_each(|only| writeln!(f, "Temperature: {}", only.temperature))
    }
}

fn timing_word(timing: Timing) -> &'static str {
    match timing {
        Timing::Sente => "sente",
        Timing::Gote => "gote",
        Timing::Wait => "wait",
    }
}

fn rank(
    solver: &mut Solver,
    parts: &[Option<Value>],
    with_weights: bool,
    style: Style,
) -> Result<Vec<PartAdvice>> {
    let (store, mut ranked) = (solver.store(), Vec::new());
    for (part, g) in parts
        .iter()
        .enumerate()
        .filter_map(|(part, g)| Some((part, (*g)?)))
    {
        ranked.push((solver.temperature(g)?, part, g));
    }
    ranked.sort_by(|a, b| store.num_cmp(b.0, a.0));
    let is_hot = |t: &Num| store.num_cmp(*t, Num::ZERO).is_gt();
    let advise = |(rank, &(temperature, part, g)): (usize, &(Num, usize, Value))| {
        // A part's surroundings are as hot as the hottest of the others.
        let ambient = ranked
            .get(usize::from(rank == 0))
            .map(|other| other.0)
            .filter(is_hot)
            .unwrap_or_default();
        let timing = is_hot(&temperature)
            .then(|| ByPlayer::try_from_fn(|player| solver.timing(g, player, ambient)))
            .transpose()?;
        let weight = if with_weights {
            upstar_solve::weight(solver, g)?
        } else {
            None
        };
        let atomic_weight = weight
            .map(|weight| value_text(solver, weight, style))
            .transpose()?;
        let [mean, temperature] =
            [solver.mean(g)?, temperature].map(|x| number_text(solver, x, style));
        Ok(PartAdvice {
            part,
            mean,
            temperature,
            timing,
            atomic_weight,
        })
    };
    ranked.iter().enumerate().map(advise).collect()
}
