//! Sums in which a move can force the reply or earn another, by their values.

use upstar_draw::Page;
use upstar_game::{Game, Referee, Result};
use upstar_solve::Solver;
use upstar_value::{Notation, PlayConvention};

use super::argument::Argument;
use super::case::{Case, any_position};
use crate::facts::Method;
use crate::scope::Scope;
use crate::words::row;

fn remark(referee: &mut Referee, game: &Game) -> Result<Option<String>> {
    let value = game.value_text(referee.solver(), Notation::Ascii)?;
    Ok(value.map(|value| format!("worth {value}")))
}

fn write_values(solver: &mut Solver, game: &Game, page: &mut Page) -> Result<()> {
    let mut rows = Vec::new();
    for (index, name) in game.part_names(solver)?.into_iter().enumerate() {
        let value = game.part_value_text(solver, index, Notation::Ascii)?;
        rows.push(row![index + 1, name, value.as_deref().unwrap_or("none")]);
    }
    if let Some(total) = game.value_text(solver, Notation::Ascii)?
        && rows.len() > 1
    {
        rows.push(row!["", "total", total]);
    }
    page.table(&["Part", "Position", "Value"], rows);
    Ok(())
}

pub(super) fn argument(referee: &mut Referee, case: Case) -> Result<Option<Argument>> {
    let game = case.game;
    if !game.has_forcing_moves() || game.convention() != PlayConvention::Normal {
        return Ok(None);
    }
    let Some(opening) = case.opening(referee, &any_position())? else {
        return Ok(None);
    };

    let mut pattern = Page::default();
    pattern.claim(
        "End each turn with a total value of 0. If the rules let you force the reply into one \
         part, you may do that instead, provided that every reply there loses.",
        Scope::ThisGame,
    );
    pattern.say(
        "Each part plays like a Nim heap, written *n, or is loony: whoever moves next wins, \
         whatever else there is. Heaps add up by their nim-sum, and a sum with a loony part is \
         loony.",
    );
    write_values(referee.solver(), game, &mut pattern)?;

    let why_legal =
        "Each reply was chosen from the legal moves at that point, by the value that it leaves.";
    Ok(Some(Argument {
        remark: Some(remark),
        why_legal: Some(why_legal.into()),
        ..Argument::new(Method::Values, Scope::ThisGame, opening, pattern)
    }))
}
