//! The answer to the main question: who wins, by how much, and with which moves.

use std::sync::Arc;

use serde_json::{Value as Json, json};
use upstar_rules::{Change, Diagram};
use upstar_solve::heap::Ending;
use upstar_solve::{Misere, Part, Play, Position, Solver};
use upstar_value::{Budget, ByPlayer, Halt, Notation, Outcome, Player, Value, Working};

use super::advice::Advice;
use crate::{Result, Session, Style};

/// How hard to try on the whole sum, once the value of each part is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effort {
    /// Leave out what would take more than some seconds, or a moment in a sum of many parts.
    #[default]
    Modest,
    /// Go on until the answer or a limit.
    Exact,
}

/// Who wins a sum of positions, by how much, and with which moves.
///
/// Its `Display` is the report in plain words.
#[derive(Clone, Debug)]
pub struct Solution {
    pub(super) outcome: Option<Outcome>,
    pub(super) value: Option<String>,
    pub(super) parts: Vec<PartReport>,
    pub(super) winning: Option<ByPlayer<Vec<MoveReport>>>,
    /// A winning move for each player who has too many to list.
    pub(super) examples: ByPlayer<Option<MoveReport>>,
    /// There is none under misère play.
    pub(super) advice: Option<Advice>,
    /// The limit that cut the work short after the winner was found.
    pub(super) stopped_by: Option<Halt>,
    pub(super) style: Style,
}

#[derive(Clone, Debug)]
pub(super) struct PartReport {
    /// The position, unless the part is a bare value.
    pub(super) label: Option<String>,
    pub(super) value: Option<String>,
    pub(super) diagram: Option<Arc<Diagram>>,
    pub(super) negated: bool,
}

#[derive(Clone, Debug)]
pub(super) struct MoveReport {
    pub(super) part: usize,
    pub(super) text: String,
    pub(super) change: Change,
}

/// The steps that each stage may take, by the number of pieces that are more than number + ups + star.
/// The more there are, the less likely the sum is to be within reach.
fn modest_allowance(hard_pieces: usize) -> u64 {
    match hard_pieces {
        0..=5 => 300_000_000,
        6..=12 => 40_000_000,
        _ => 1_000_000,
    }
}

/// A value with a longer text is written in the compact form.
const LONGEST_PLAIN_TEXT: usize = 1 << 20;

impl Session {
    /// Solves a sum of positions and values.
    pub fn solve(
        &mut self,
        expression: &str,
        effort: Effort,
        style: Style,
        budget: &Budget,
    ) -> Result<Solution> {
        self.on_expression(expression, budget, |evaluator, tree, root| {
            match evaluator.position(tree, root)? {
                (position, Ending::Normal) => solve(evaluator.solver, &position, effort, style),
                (position, Ending::Misere) => solve_misere(evaluator.solver, &position, style),
            }
        })
    }
}

fn solve(solver: &mut Solver, position: &Position, effort: Effort, style: Style) -> Result<Solution> {
    let pieces = position.piece_values(solver)?;
    let hard_pieces = pieces.iter().filter(|&&g| solver.store().as_up_star(g).is_none()).count();
    let allowance = (effort == Effort::Modest).then(|| modest_allowance(hard_pieces));
    let mut stage = Stage { solver, allowance, style, has_answer: false, stopped_by: None };
    let (mut values, mut parts) = (Vec::new(), Vec::new());
    for part in &position.parts {
        let found =
            stage.run(|solver| part.value(solver).and_then(|g| Ok((g, value_text(solver, g, style)?))))?;
        let (value, text) = found.unzip();
        values.push(value);
        parts.push(PartReport::new(part, text));
    }
    let mut advice = Advice::new(&mut stage, position, &pieces, &values)?;
    let outcome = match advice.wins.0 {
        [Some(left), Some(right)] => Some(Outcome::from_first_wins(ByPlayer::new(left, right))),
        _ => stage.run(|solver| solver.outcome_of_sum(&pieces))?,
    };
    let (mut value, mut winning, mut examples) = (None, None, ByPlayer::default());
    if let Some(outcome) = outcome {
        stage.has_answer = true;
        if let Some(total) = stage.run(|solver| solver.sum(&pieces))? {
            advice.settle(stage.solver, total, style);
            value = stage.run(|solver| value_text(solver, total, style))?;
        }
        winning = stage
            .run(|solver| ByPlayer::try_from_fn(|p| winning_moves(solver, position, p, outcome, style)))?;
        for player in
            Player::BOTH.into_iter().filter(|&player| winning.is_none() && outcome.wins_moving_first(player))
        {
            let example = stage.run(|solver| {
                let play = position.some_winning_move(solver, player)?;
                play.map(|play| MoveReport::new(solver, position, &play, style)).transpose()
            });
            examples[player] = example?.flatten();
        }
    }
    Ok(Solution {
        outcome,
        value,
        parts,
        winning,
        examples,
        advice: Some(advice),
        stopped_by: stage.stopped_by,
        style,
    })
}

fn solve_misere(solver: &mut Solver, position: &Position, style: Style) -> Result<Solution> {
    let mut search = Misere::new(solver);
    let outcome = search.outcome(position)?;
    let plays = ByPlayer::try_from_fn(|player| match outcome.wins_moving_first(player) {
        true => search.attempt(modest_allowance(0), |search| search.winning_moves(position, player)),
        false => Ok(Some(Vec::new())),
    })?;
    let mut reports = |plays: &Vec<Play>| {
        plays
            .iter()
            .map(|play| MoveReport::new(solver, position, play, style))
            .collect::<upstar_value::Result<_>>()
    };
    let winning = match &plays.0 {
        [Some(left), Some(right)] => Some(ByPlayer::new(reports(left)?, reports(right)?)),
        _ => None,
    };
    let parts = position.parts.iter().map(|part| PartReport::new(part, None)).collect();
    Ok(Solution {
        outcome: Some(outcome),
        value: None,
        parts,
        winning,
        examples: ByPlayer::default(),
        advice: None,
        stopped_by: None,
        style,
    })
}

/// Runs the steps that may be left out.
pub(super) struct Stage<'a, 's> {
    pub(super) solver: &'a mut Solver<'s>,
    pub(super) style: Style,
    allowance: Option<u64>,
    /// Once the winner is known, a limit only leaves the rest out.
    has_answer: bool,
    stopped_by: Option<Halt>,
}

impl Stage<'_, '_> {
    pub(super) fn run<T>(
        &mut self,
        step: impl FnOnce(&mut Solver) -> upstar_value::Result<T>,
    ) -> Result<Option<T>> {
        let Some(steps) = self.allowance else { return Ok(Some(step(self.solver)?)) };
        match self.solver.attempt(steps, step) {
            Err(halt @ (Halt::Time | Halt::Memory)) if self.has_answer => {
                self.stopped_by = Some(halt);
                Ok(None)
            }
            result => Ok(result?),
        }
    }
}

impl MoveReport {
    pub(super) fn new(
        solver: &mut Solver,
        position: &Position,
        play: &Play,
        style: Style,
    ) -> upstar_value::Result<MoveReport> {
        Ok(MoveReport {
            part: play.part,
            text: play.text(solver, position, style.notation)?,
            change: play.change().clone(),
        })
    }
}

impl PartReport {
    fn new(part: &Part, value: Option<String>) -> PartReport {
        let label =
            part.label.as_ref().map(|label| format!("{}{label}", if part.negated { "-" } else { "" }));
        PartReport { label, value, diagram: part.diagram.clone(), negated: part.negated }
    }
}

pub(super) fn value_text(solver: &mut Solver, g: Value, style: Style) -> upstar_value::Result<String> {
    if let Some(limit) = style.shorten_at {
        let (text, is_whole) = solver.text_up_to(g, style.notation, limit)?;
        return Ok(if is_whole { text } else { text + crate::show::CUT_NOTE });
    }
    match solver.text_within(g, style.notation, LONGEST_PLAIN_TEXT)? {
        Some(text) => Ok(text),
        None => solver.text(g, Notation::Compact),
    }
}

fn winning_moves(
    solver: &mut Solver,
    position: &Position,
    player: Player,
    outcome: Outcome,
    style: Style,
) -> upstar_value::Result<Vec<MoveReport>> {
    let plays =
        if outcome.wins_moving_first(player) { position.winning_moves(solver, player)? } else { Vec::new() };
    plays.iter().map(|play| MoveReport::new(solver, position, play, style)).collect()
}

impl Solution {
    /// Who wins, unless the sum was too large to tell.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The value of the whole, as text that reads back, unless it cost too much.
    pub fn value(&self) -> Option<&str> {
        self.value.as_deref()
    }

    /// Every move with which `player` wins, such as `take 2` or, in a sum, `part 2: take 2`; unless
    /// finding them cost too much.
    pub fn winning_moves(&self, player: Player) -> Option<Vec<&str>> {
        Some(self.winning.as_ref()?[player].iter().map(|made| made.text.as_str()).collect())
    }

    /// The report as one line of JSON.
    pub fn to_json(&self) -> String {
        let parts = self.parts.iter().map(
            |part| json!({"position": part.label.as_ref().or(part.value.as_ref()), "value": part.value}),
        );
        let winning = self.winning.as_ref().map(|_| by_player(|player| json!(self.winning_moves(player))));
        let mut report = json!({
            "outcome": self.outcome.map(|outcome| outcome.to_string()),
            "value": self.value,
            "winning_moves": winning,
        "some_winning_move": by_player(|player| json!(self.winning.as_ref().map_or(self.examples[player].as_ref(), |winning| winning[player].first()).map(|made| &made.text))),
        "ending": if self.advice.is_some() { "normal" } else { "misere" },
            "parts": parts.collect::<Vec<_>>(),
        });
        self.advice.iter().for_each(|advice| advice.extend_json(&mut report));
        report.to_string()
    }
}

pub(super) fn by_player(mut entry: impl FnMut(Player) -> Json) -> Json {
    json!({"left": entry(Player::Left), "right": entry(Player::Right)})
}
