//! Sums in which a move can force the reply or earn another, by their values.

use upstar_draw::Page;
use upstar_game::{Game, Referee, Result};
use upstar_value::{Notation, PlayConvention};

use super::{Argument, Case, Keeps};
use crate::scope::Scope;
use crate::words::row;

fn remark(referee: &mut Referee, game: &Game) -> Result<String> {
    let value = game.value_text(referee.solver(), Notation::Ascii)?;
    Ok(value.map_or(String::new(), |value| format!(" (worth {value})")))
}

pub(super) fn argument(referee: &mut Referee, case: Case) -> Result<Option<Argument>> {
    let game = case.game;
    if !game.has_forcing_moves() || game.convention() != PlayConvention::Normal {
        return Ok(None);
    }
    let keeps: Keeps = Box::new(|_, _| Ok(true));
    let Some(opening) = case.opening(referee, &keeps)? else {
        return Ok(None);
    };

    let mut pattern = Page::default();
    pattern.claim(
        "End each turn with a total value of 0, or with a move that forces a reply, and to which \
         every reply loses.",
        Scope::ThisGame,
    );
    pattern.say(
        "Each part plays like a Nim heap, written *n, or is loony: whoever moves next wins, \
         whatever else there is. Heaps add up by their nim-sum, and a sum with a loony part is \
         loony.",
    );
    let solver = referee.solver();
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
    pattern.table(&["Part", "Position", "Value"], rows);

    Ok(Some(Argument {
        method: "values",
        opening,
        keeps,
        pattern,
        remark,
        legal: "Each reply was chosen from the legal moves at that point, by the value that it \
                leaves."
            .into(),
        stop: case.usual_stop(),
        scope: Scope::ThisGame,
    }))
}
