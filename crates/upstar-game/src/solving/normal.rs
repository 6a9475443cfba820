//! Solving a sum of short games under normal play.

use upstar_solve::Position;
use upstar_value::{ByPlayer, Outcome, Value};

use super::advice::Advice;
use super::findings::{Findings, FoundValue};
use super::found_move::FoundMove;
use super::stage::{StageRunner, USUAL_STEPS};
use crate::error::Result;
use crate::referee::Referee;

/// The steps for the components' values before a search for the winner is tried: so many in all,
/// and so many more for each part.
const QUICK_STEPS: u64 = 3_000_000;
const QUICK_STEPS_PER_PART: u64 = 500_000;
/// The same once the winner is known.
const LATER_STEPS: u64 = 60_000_000;
const LATER_STEPS_PER_PART: u64 = 50_000;

/// The steps that each stage may take, by the number of components that are more than a number
/// plus ups plus a star. The more there are, the less likely the sum is to be within reach.
fn steps_for(hard_components: usize) -> u64 {
    match hard_components {
        0..=5 => USUAL_STEPS,
        6..=12 => 40_000_000,
        _ => 1_000_000,
    }
}

pub(super) fn solve(
    stage: &mut StageRunner,
    position: &Position,
    findings: &mut Findings,
) -> Result<()> {
    // 1. The values of the components if they are cheap. If not, the winner by search comes first.
    let part_count = position.parts.len() as u64;
    let find_components = |referee: &mut Referee| Ok(position.component_values(referee.solver())?);
    let quick_steps = QUICK_STEPS + QUICK_STEPS_PER_PART * part_count;
    let mut components = stage.referee.attempt(quick_steps, find_components)?;
    if components.is_none() {
        let outcome = position.outcome(stage.solver())?;
        stage.found(outcome);
        findings.outcome = Some(outcome);
        let later_steps = LATER_STEPS + LATER_STEPS_PER_PART * part_count;
        components = stage.run_for(later_steps, find_components)?;
    }
    let store = stage.solver().store();
    let is_hard = |g: &&Value| store.as_up_star(**g).is_none();
    stage.steps = steps_for(components.iter().flatten().filter(is_hard).count());

    // 2. The value of each part.
    let steps = if components.is_some() {
        stage.steps
    } else {
        QUICK_STEPS
    };
    let part_values = value_parts(stage, position, steps, findings)?;

    // 3. From the values: advice, the winner, and the value of the whole.
    findings.value = FoundValue::LeftOut;
    if let Some(components) = &components
        && stage.stopped_by.is_none()
    {
        let advice = Advice::new(stage, position, components, &part_values)?;
        add_up(stage, components, advice, findings)?;
    }

    // 4. The winning moves, or failing that one for each player.
    let Some(outcome) = findings.outcome else {
        return Ok(());
    };
    // The search for the winner has all but found one move, so without values that comes first.
    let early_examples = match components {
        Some(_) => None,
        None => Some(example_moves(stage, position, outcome)?),
    };
    findings.winning = winning_moves(stage, position, outcome)?;
    if findings.winning.is_none() {
        findings.examples = match early_examples {
            Some(examples) => examples,
            None => example_moves(stage, position, outcome)?,
        };
    }
    Ok(())
}

fn value_parts(
    stage: &mut StageRunner,
    position: &Position,
    steps: u64,
    findings: &mut Findings,
) -> Result<Vec<Option<Value>>> {
    let style = stage.style;
    let mut values = Vec::new();
    for (part, found_part) in position.parts.iter().zip(&mut findings.parts) {
        let found = stage.run_for(steps, |referee| {
            let g = part.value(referee.solver())?;
            Ok((g, style.value_text(referee.solver(), g)?))
        })?;
        let (value, text) = found.unzip();
        values.push(value);
        found_part.value = FoundValue::if_reached(text);
    }
    Ok(values)
}

fn add_up(
    stage: &mut StageRunner,
    components: &[Value],
    mut advice: Advice,
    findings: &mut Findings,
) -> Result<()> {
    if findings.outcome.is_none() {
        findings.outcome = match advice.wins.0 {
            [Some(left), Some(right)] => Some(Outcome::from_first_wins(ByPlayer::new(left, right))),
            _ => stage.run(|referee| Ok(referee.solver().outcome_of_sum(components)?))?,
        };
    }
    stage.has_answer = findings.outcome.is_some();
    if stage.has_answer
        && let Some(total) = stage.run(|referee| Ok(referee.solver().sum(components)?))?
    {
        let style = stage.style;
        advice.settle(stage.solver().store(), total, style);
        let text = stage.run(|referee| Ok(style.value_text(referee.solver(), total)?))?;
        findings.value = FoundValue::if_reached(text);
    }
    findings.advice = Some(advice);
    Ok(())
}

fn winning_moves(
    stage: &mut StageRunner,
    position: &Position,
    outcome: Outcome,
) -> Result<Option<ByPlayer<Vec<FoundMove>>>> {
    let style = stage.style;
    stage.run(|referee| {
        ByPlayer::try_from_fn(|player| {
            if !outcome.wins_moving_first(player) {
                return Ok(Vec::new());
            }
            let plays = position.winning_moves(referee.solver(), player)?;
            FoundMove::of_plays(referee.solver(), position, &plays, style)
        })
    })
}

/// One move for each player who wins by starting, where it is within reach.
fn example_moves(
    stage: &mut StageRunner,
    position: &Position,
    outcome: Outcome,
) -> Result<ByPlayer<Option<FoundMove>>> {
    let style = stage.style;
    ByPlayer::try_from_fn(|player| {
        if !outcome.wins_moving_first(player) {
            return Ok(None);
        }
        let found = stage.run(|referee| {
            let play = position.some_winning_move(referee.solver(), player)?;
            FoundMove::of_plays(referee.solver(), position, play.as_slice(), style)
        })?;
        Ok(found.and_then(|mut moves| moves.pop()))
    })
}
