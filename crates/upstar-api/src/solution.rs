//! The answer to the main question: who wins, by how much, and with which moves.

use std::sync::Arc;

use serde_json::{Value as Json, json};
use upstar_rules::goal::PositionalGame;
use upstar_rules::{Change, Diagram, Move};
use upstar_solve::{Misere, Part, Play, Position, Solver};
use upstar_value::{Budget, ByPlayer, Halt, Outcome, Player, Value, Working};

use crate::advice::Advice;
use crate::{Result, Session, Style};
use upstar_lang::beyond::Progress;
use upstar_lang::object::Object;
pub(crate) use upstar_lang::show::value_text;

/// How hard to try for the value and the moves.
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
    pub(crate) outcome: Option<Outcome>,
    pub(crate) value: Option<String>,
    pub(crate) parts: Vec<PartReport>,
    pub(crate) winning: Option<ByPlayer<Vec<MoveReport>>>,
    /// A winning move for each player who has too many to list.
    pub(crate) examples: ByPlayer<Option<MoveReport>>,
    /// Where a player who starts can only draw, the moves that do.
    pub(crate) drawing: ByPlayer<Vec<MoveReport>>,
    pub(crate) ending: Ending,
    /// It needs normal play, and the value of every piece.
    pub(crate) advice: Option<Advice>,
    pub(crate) score: Option<crate::solution_beyond::Score>,
    /// The limit that cut the work short after the winner was found.
    pub(crate) stopped_by: Option<Halt>,
    pub(crate) style: Style,
}

/// How the game is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Normal,
    Misere,
    Goal,
    /// Endless play is a draw.
    Loopy,
    /// The last move wins, but moves may be forced, repeated or infinitely many.
    Unusual,
    Score,
}

#[derive(Clone, Debug)]
pub(crate) struct PartReport {
    /// The position, unless the part is a bare value.
    pub(crate) label: Option<String>,
    pub(crate) value: Option<String>,
    pub(crate) diagram: Option<Arc<Diagram>>,
    pub(crate) negated: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct MoveReport {
    pub(crate) part: usize,
    pub(crate) text: String,
    pub(crate) change: Change,
    /// It says something only of a winning move.
    pub(crate) progress: Progress,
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

/// The steps for the pieces' values before a search for the winner is tried, and after.
const QUICK_VALUES: u64 = 3_000_000;
const MODEST_VALUES: u64 = 60_000_000;

impl Session {
    /// Solves a sum of positions and values.
    pub fn solve(
        &mut self,
        expression: &str,
        effort: Effort,
        style: Style,
        budget: &Budget,
    ) -> Result<Solution> {
        self.solve_announcing(expression, effort, style, budget, &mut |_| {})
    }

    /// The same. If the winner is found by search, `announce` is given the report's first line at once.
    pub fn solve_announcing(
        &mut self,
        expression: &str,
        effort: Effort,
        style: Style,
        budget: &Budget,
        announce: &mut dyn FnMut(&str),
    ) -> Result<Solution> {
        self.on_expression(expression, budget, |evaluator, tree, root| {
            let game = evaluator.position(tree, root)?;
            Solution::of(evaluator.solver, &game, effort, style, &mut |outcome| {
                announce(&crate::solution_text::headline(outcome))
            })
        })
    }
}

type Announce<'a> = &'a mut dyn FnMut(Outcome);

/// The values of all pieces if they come within `steps`, or in a sum of many parts a little more.
fn component_values(
    stage: &mut Stage,
    position: &Position,
    steps: u64,
) -> Result<Option<Vec<Value>>> {
    stage.run_for(steps + 50_000 * position.parts.len() as u64, |solver| {
        position.component_values(solver)
    })
}

fn solve(mut stage: Stage, position: &Position, announce: Announce) -> Result<Solution> {
    let (style, mut solution) = (
        stage.style,
        Solution::new(Ending::Normal, Vec::new(), stage.style),
    );
    let mut pieces = stage.solver.attempt(
        QUICK_VALUES + 500_000 * position.parts.len() as u64,
        |solver| position.component_values(solver),
    )?;
    if pieces.is_none() {
        let outcome = position.outcome(stage.solver)?;
        solution.outcome = Some(stage.found(outcome, announce));
        pieces = component_values(&mut stage, position, MODEST_VALUES)?;
    }
    let hard_pieces = pieces
        .iter()
        .flatten()
        .filter(|&&g| stage.solver.store().as_up_star(g).is_none())
        .count();
    stage.allowance = stage.allowance.map(|_| modest_allowance(hard_pieces));
    let mut values = Vec::new();
    for part in &position.parts {
        let steps = if pieces.is_some() {
            modest_allowance(hard_pieces)
        } else {
            QUICK_VALUES
        };
        let (value, text) = stage
            .run_for(steps, |solver| {
                part.value(solver)
                    .and_then(|g| Ok((g, value_text(solver, g, style)?)))
            })?
            .unzip();
        values.push(value);
        solution.parts.push(PartReport::new(part, text));
    }
    if let Some(pieces) = pieces.as_ref().filter(|_| stage.stopped_by.is_none()) {
        let mut advice = Advice::new(&mut stage, position, pieces, &values)?;
        solution.outcome = match advice.wins.0 {
            _ if solution.outcome.is_some() => solution.outcome,
            [Some(left), Some(right)] => Some(Outcome::from_first_wins(ByPlayer::new(left, right))),
            _ => stage.run(|solver| solver.outcome_of_sum(pieces))?,
        };
        stage.has_answer = solution.outcome.is_some();
        if let Some(total) = stage
            .has_answer
            .then(|| stage.run(|solver| solver.sum(pieces)))
            .transpose()?
            .flatten()
        {
            advice.settle(stage.solver, total, style);
            solution.value = stage.run(|solver| value_text(solver, total, style))?;
        }
        solution.advice = Some(advice);
    }
    if let Some(outcome) = solution.outcome {
        // Without values, the search for the winner has all but found one move for each, so those come first.
        let early = pieces
            .is_none()
            .then(|| example_moves(&mut stage, position, outcome))
            .transpose()?;
        solution.winning = stage.run(|solver| {
            ByPlayer::try_from_fn(|p| winning_moves(solver, position, p, outcome, style))
        })?;
        if solution.winning.is_none() {
            solution.examples =
                early.map_or_else(|| example_moves(&mut stage, position, outcome), Ok)?;
        }
    }
    Ok(Solution {
        stopped_by: stage.stopped_by,
        ..solution
    })
}

/// One move for each player who wins by starting, where it is within reach.
fn example_moves(
    stage: &mut Stage,
    position: &Position,
    outcome: Outcome,
) -> Result<ByPlayer<Option<MoveReport>>> {
    let style = stage.style;
    ByPlayer::try_from_fn(|player| {
        let find = |solver: &mut Solver| {
            let play = position.some_winning_move(solver, player)?;
            play.map(|play| MoveReport::new(solver, position, &play, style))
                .transpose()
        };
        Ok(if outcome.wins_moving_first(player) {
            stage.run(find)?.flatten()
        } else {
            None
        })
    })
}

fn solve_misere(mut stage: Stage, position: &Position, announce: Announce) -> Result<Solution> {
    let (parts, style) = (
        position
            .parts
            .iter()
            .map(|part| PartReport::new(part, None))
            .collect(),
        stage.style,
    );
    let mut search = Misere::new(stage.solver);
    let outcome = search.outcome(position)?;
    announce(outcome);
    let plays = search.attempt(stage.allowance.unwrap_or(u64::MAX / 2), |search| {
        ByPlayer::try_from_fn(|player| {
            if outcome.wins_moving_first(player) {
                search.winning_moves(position, player)
            } else {
                Ok(Vec::new())
            }
        })
    });
    stage.has_answer = true;
    let mut examples = ByPlayer::default();
    for player in Player::BOTH.into_iter().filter(|&player| {
        matches!(plays, Ok(None)) && position.is_impartial() && outcome.wins_moving_first(player)
    }) {
        let example = |solver: &mut Solver| {
            Misere::new(solver)
                .some_winning_move(position, player)?
                .map(|play| MoveReport::new(solver, position, &play, style))
                .transpose()
        };
        examples[player] = stage.run_for(MODEST_VALUES, example)?.flatten();
    }
    let report = |plays: ByPlayer<Vec<Play>>, solver: &mut Solver| {
        ByPlayer::try_from_fn(|player| {
            plays[player]
                .iter()
                .map(|play| MoveReport::new(solver, position, play, style))
                .collect()
        })
    };
    let winning = stage
        .run(|solver| plays?.map(|plays| report(plays, solver)).transpose())?
        .flatten();
    Ok(Solution {
        outcome: Some(outcome),
        winning,
        examples,
        stopped_by: stage.stopped_by,
        ..Solution::new(Ending::Misere, parts, style)
    })
}

fn solve_contest(
    mut stage: Stage,
    label: &str,
    contest: &PositionalGame,
    announce: Announce,
) -> Result<Solution> {
    let part = PartReport {
        label: Some(label.into()),
        value: None,
        diagram: Some(Arc::new(Diagram::Board(contest.board.clone()))),
        negated: false,
    };
    let outcome = stage.solver.positional_outcome(contest)?;
    stage.found(outcome, announce);
    let mut moves = |is_draw: bool| {
        stage.run_for(4 * modest_allowance(0), |solver| {
            ByPlayer::try_from_fn(|player| {
                let winner = (!is_draw).then_some(player);
                let moves = if outcome.winner(player) == winner {
                    solver.positional_moves(contest, player, winner)?
                } else {
                    Vec::new()
                };
                Ok(moves
                    .into_iter()
                    .map(|Move { text, change }| MoveReport {
                        part: 0,
                        text,
                        change,
                        progress: Progress::Nearer,
                    })
                    .collect())
            })
        })
    };
    let (winning, drawing) = (moves(false)?, moves(true)?.unwrap_or_default());
    Ok(Solution {
        outcome: Some(outcome),
        winning,
        drawing,
        stopped_by: stage.stopped_by,
        ..Solution::new(Ending::Goal, vec![part], stage.style)
    })
}

/// Runs the steps that may be left out.
pub(crate) struct Stage<'a, 's> {
    pub(crate) solver: &'a mut Solver<'s>,
    pub(crate) style: Style,
    allowance: Option<u64>,
    /// Once the winner is known, a limit only leaves the rest out.
    has_answer: bool,
    stopped_by: Option<Halt>,
}

impl Stage<'_, '_> {
    pub(crate) fn run<T>(
        &mut self,
        step: impl FnOnce(&mut Solver) -> upstar_value::Result<T>,
    ) -> Result<Option<T>> {
        self.run_for(self.allowance.unwrap_or(0), step)
    }

    fn found(&mut self, outcome: Outcome, announce: Announce) -> Outcome {
        announce(outcome);
        self.has_answer = true;
        outcome
    }

    /// The same with another allowance, unless there is none.
    fn run_for<T>(
        &mut self,
        steps: u64,
        step: impl FnOnce(&mut Solver) -> upstar_value::Result<T>,
    ) -> Result<Option<T>> {
        if self.allowance.is_none() {
            return Ok(Some(step(self.solver)?));
        }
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
    pub(crate) fn new(
        solver: &mut Solver,
        position: &Position,
        play: &Play,
        style: Style,
    ) -> upstar_value::Result<MoveReport> {
        Ok(MoveReport {
            progress: Progress::Nearer,
            part: play.part,
            text: play.text(solver, position, style.notation)?,
            change: play.change().clone(),
        })
    }
}

impl PartReport {
    pub(crate) fn new(part: &Part, value: Option<String>) -> PartReport {
        let label = part
            .label
            .as_ref()
            .map(|label| format!("{}{label}", if part.negated { "-" } else { "" }));
        PartReport {
            label,
            value,
            diagram: part.diagram.clone(),
            negated: part.negated,
        }
    }
}

fn winning_moves(
    solver: &mut Solver,
    position: &Position,
    player: Player,
    outcome: Outcome,
    style: Style,
) -> upstar_value::Result<Vec<MoveReport>> {
    let plays = if outcome.wins_moving_first(player) {
        position.winning_moves(solver, player)?
    } else {
        Vec::new()
    };
    plays
        .iter()
        .map(|play| MoveReport::new(solver, position, play, style))
        .collect()
}

impl Solution {
    pub(crate) fn of(
        solver: &mut Solver,
        game: &Object,
        effort: Effort,
        style: Style,
        announce: Announce,
    ) -> Result<Solution> {
        let allowance = (effort == Effort::Modest).then(|| modest_allowance(0));
        let stage = Stage {
            solver,
            allowance,
            style,
            has_answer: false,
            stopped_by: None,
        };
        match game {
            Object::Misere(position) => solve_misere(stage, position, announce),
            Object::Beyond(game) => crate::solution_beyond::solve(stage.solver, game, style),
            Object::PositionalGame(contest) => {
                solve_contest(stage, &contest.0, &contest.1, announce)
            }
            _ => game
                .to_position(stage.solver)
                .and_then(|position| solve(stage, &position, announce)),
        }
    }

    pub(crate) fn new(ending: Ending, parts: Vec<PartReport>, style: Style) -> Solution {
        Solution {
            outcome: None,
            value: None,
            parts,
            winning: None,
            examples: ByPlayer::default(),
            drawing: ByPlayer::default(),
            ending,
            advice: None,
            score: None,
            stopped_by: None,
            style,
        }
    }

    /// Who wins, unless the sum was too large to tell.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The value of the whole, as text that reads back, unless it cost too much.
    pub fn value(&self) -> Option<&str> {
        self.value.as_deref()
    }

    /// Every move with which `player` wins, such as `take 2` or, in a sum, `part 2: take 2`; unless
    /// finding them cost too much. Where play need not end, those that bring the win nearer come first.
    pub fn winning_moves(&self, player: Player) -> Option<Vec<&str>> {
        Some(
            self.winning.as_ref()?[player]
                .iter()
                .map(|made| made.text.as_str())
                .collect(),
        )
    }

    /// The winning moves that are known to bring the win nearer.
    fn progress_moves(&self, player: Player) -> impl Iterator<Item = &str> {
        let known = self
            .winning
            .as_ref()
            .map_or(self.examples[player].as_slice(), |winning| &winning[player]);
        known
            .iter()
            .filter(|made| made.progress == Progress::Nearer)
            .map(|made| made.text.as_str())
    }

    /// The report as one line of JSON.
    pub fn to_json(&self) -> String {
        self.json().to_string()
    }

    fn json(&self) -> Json {
        let parts = self.parts.iter().map(
            |part| json!({"position": part.label.as_ref().or(part.value.as_ref()), "value": part.value}),
        );
        let winning = self
            .winning
            .as_ref()
            .map(|_| by_player(|player| json!(self.winning_moves(player))));
        let mut report = json!({
            "outcome": self.outcome.map(|outcome| outcome.to_string()),
            "value": self.value,
            "winning_moves": winning,
            "some_winning_move": by_player(|player| json!(self.progress_moves(player).next())),
            "drawing_moves": by_player(|player| self.drawing[player].iter().map(|made| json!(made.text)).collect()),
            "ending": (["normal", "misere", "goal", "loopy", "normal", "score"][self.ending as usize]),
            "parts": parts.collect::<Vec<_>>(),
        });
        if self.ending == Ending::Loopy && self.winning.is_some() {
            report["progress_moves"] = by_player(|player| self.progress_moves(player).collect());
        }
        self.advice
            .iter()
            .for_each(|advice| advice.extend_json(&mut report));
        if let Some(score) = &self.score {
            (report["margin"], report["best_moves"]) =
                (json!(score.margin.to_string()), json!(score.best_moves));
        }
        report
    }
}

pub(crate) fn by_player(mut entry: impl FnMut(Player) -> Json) -> Json {
    json!({"left": entry(Player::Left), "right": entry(Player::Right)})
}

impl serde::Serialize for Solution {
    fn serialize<S: serde::Serializer>(
        &self,
        serializer: S,
    ) -> std::result::Result<S::Ok, S::Error> {
        self.json().serialize(serializer)
    }
}
