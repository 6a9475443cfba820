//! Sums of short games under normal play, by adding their values.

use std::cmp::Ordering;

use upstar_draw::Page;
use upstar_game::wording::parts::brief_value;
use upstar_game::{Game, Referee, Result};
use upstar_solve::{Part, Position, Solver};
use upstar_value::{Value, Working};

use super::argument::Argument;
use super::case::{Case, any_position};
use crate::facts::Method;
use crate::scope::Scope;
use crate::words::row;

/// The steps for the values of the parts. With more, a search explains the game sooner.
pub(super) const STEPS_FOR_VALUES: u64 = 30_000_000;

pub(super) fn has_cheap_value(solver: &mut Solver, position: &Position) -> Result<bool> {
    let value = solver.attempt(STEPS_FOR_VALUES, |solver| position.value(solver))?;
    Ok(value.is_some())
}

/// Whether values explain the position: it is a sum in earnest, and they come soon enough. Heaps
/// alone have no quicker way to be solved, so their values are always worth finding.
pub(super) fn suits_values(solver: &mut Solver, position: &Position) -> Result<bool> {
    let is_heap = |part: &Part| part.heap_rules().is_some();
    let component_count: usize = position.parts.iter().map(Part::component_count).sum();
    let is_sum = component_count > 1 || position.parts.iter().any(is_heap);
    Ok((is_sum && has_cheap_value(solver, position)?) || position.parts.iter().all(is_heap))
}

fn remark(referee: &mut Referee, game: &Game) -> Result<Option<String>> {
    let Some(position) = game.position() else {
        return Ok(None);
    };
    let solver = referee.solver();
    let total = position.value(solver)?;
    Ok(Some(format!("worth {}", brief_value(solver, total)?)))
}

fn write_values(
    solver: &mut Solver,
    game: &Game,
    position: &Position,
    page: &mut Page,
) -> Result<()> {
    let names = game.part_names(solver)?;
    let mut rows = Vec::new();
    for (index, part) in position.parts.iter().enumerate() {
        let mut terms = Vec::new();
        for g in part.component_values(solver)? {
            terms.push(brief_value(solver, g)?);
        }
        if terms.is_empty() {
            terms.push("0".into());
        }
        rows.push(row![index + 1, names[index], terms.join(" + ")]);
    }
    let total = position.value(solver)?;
    rows.push(row!["", "total", brief_value(solver, total)?]);
    page.table(&["Part", "Position", "Value"], rows);

    let relation = match solver.compare(total, Value::ZERO)? {
        Some(Ordering::Greater) => "more than 0, so Left wins whoever starts",
        Some(Ordering::Less) => "less than 0, so Right wins whoever starts",
        Some(Ordering::Equal) => "0, so whoever starts loses",
        None => "neither more than 0, nor less, nor equal to it, so whoever starts wins",
    };
    page.claim(format!("The total is {relation}."), Scope::ThisGame);
    Ok(())
}

pub(super) fn argument(referee: &mut Referee, case: Case) -> Result<Option<Argument>> {
    let Some(position) = case.game.as_normal() else {
        return Ok(None);
    };
    if !suits_values(referee.solver(), position)? {
        return Ok(None);
    }
    let Some(opening) = case.opening(referee, &any_position())? else {
        return Ok(None);
    };

    let scope = Scope::of_sum(case.game);
    let side = case.you.pick("more", "less");
    let mut pattern = Page::default();
    pattern.claim(
        format!(
            "Leave a total value of 0 or {side}. That is just what it means for {} to win when \
             the other player starts.",
            case.you.name()
        ),
        scope,
    );
    pattern.say(
        "Each independent piece has a value, and values add up. A number counts spare moves: 2 is \
         two for Left, and -1/2 is half a move for Right. {a|b} is a place where Left could move \
         to a and Right to b, * is one move for whoever takes it, and ^ is a very slight lead for \
         Left.",
    );
    write_values(referee.solver(), case.game, position, &mut pattern)?;

    let why_legal = format!(
        "A total is 0 or {side} exactly when each of your opponent's moves can be answered by a \
         legal move of yours that makes it 0 or {side} again. The values were worked out from the \
         legal moves in just that way."
    );
    Ok(Some(Argument {
        remark: Some(remark),
        why_legal: Some(why_legal),
        ..Argument::new(Method::Values, scope, opening, pattern)
    }))
}
