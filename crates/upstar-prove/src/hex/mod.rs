//! Certificates for Hex, whose evidence is virtual connections.

mod links;
mod strategy;

use std::fmt::Write;

use upstar_check::certificate::Version;
use upstar_game::Game;
use upstar_rules::goal::{GoalKind, GoalTheory, PositionalGame};
use upstar_solve::Solver;
use upstar_value::{PlayConvention, Player};

use crate::claim::Start;
use crate::failure::{Failure, Result};
use crate::interner::PositionInterner;
use crate::plain;
use crate::script::Script;
use links::{LinkText, SIDES};
use strategy::Strategist;

/// The text of a certificate for the winners of a game, if it is Hex and is not yet over.
pub(crate) fn prove(solver: &mut Solver, game: &Game, starts: &[Start]) -> Result<Option<String>> {
    let is_open = |hex: &&PositionalGame| hex.kind == GoalKind::Hex && hex.winner().is_none();
    let Some(hex) = game.as_positional().filter(is_open) else {
        return Ok(None);
    };
    let GoalTheory::Connection(board) = hex.goal.theory() else {
        return Ok(None);
    };
    let mut interner = PositionInterner::new(solver, PlayConvention::Goal);
    let terms = plain::played_terms(solver, &mut interner, game)?;
    let mut script = Script::new(solver, &interner, Version::Searches)?;
    let name = script.terms(solver, &interner, &terms)?;

    let mut text = LinkText::default();
    let mut evidence = String::new();
    for &Start { first, winner } in starts {
        let holder = winner.ok_or(Failure::Refuted)?;
        let mut strategist = Strategist::new(solver, hex, board, holder);
        evidence.push(' ');
        let link = if first == holder {
            let (key, way) = strategist.attack(solver, hex.stones)?.after_key();
            let key = key.ok_or(Failure::Refuted)?;
            let _ = write!(evidence, "1.{}:", move_number(hex, key));
            let own = hex.stones[holder] | 1 << key;
            strategist.links.add(solver, SIDES, vec![way], own)?
        } else {
            strategist.hold(solver, hex.stones)?
        };
        text.labels.clear();
        let _ = writeln!(text.lines, "links {holder} in{name}");
        let label = strategist.links.write(solver, link, &mut text)?;
        let _ = write!(evidence, "~{label}");
    }
    let assertion = Start::assertion(starts);
    let heading = script.into_text();
    let links = text.lines;
    Ok(Some(format!(
        "{heading}{links}claim {assertion} of{name} by{evidence}\nend\n"
    )))
}

/// The checker sorts moves by the texts that they leave. An empty cell comes before a stone, so the
/// last empty cell is the first move.
fn move_number(hex: &PositionalGame, cell: u32) -> u32 {
    let taken = hex.stones[Player::Left] | hex.stones[Player::Right];
    let is_empty = |other: &u32| taken >> other & 1 == 0;
    (cell..hex.cells().len() as u32).filter(is_empty).count() as u32
}
