//! Finding a ruleset by its name. Each family lists its own members, beside their moves.

use super::board_game::BoardGame;
use super::ruleset::AnyRuleset;
use super::variants::Earlier;
use super::{
    braces, claiming, colouring_game, compound, file, goals, graph_games, grids, heap_game,
    scoring, strips, tuples,
};
use crate::Meter;
use crate::fault::{Quoted, Result, invalid, require};

/// The most that a ruleset takes for each byte of its name, which may hold a graph or a code.
const BYTES_PER_BYTE: usize = 16;

fn board_games() -> impl Iterator<Item = &'static BoardGame> {
    grids::GAMES.iter().chain(strips::GAMES)
}

/// The name of each game on a board that is won by moving last, and the letters of its squares.
pub fn board_alphabets() -> impl Iterator<Item = (&'static str, &'static str)> {
    board_games().map(|game| (game.name, game.letters))
}

/// The ruleset with this name. For the name `file`, it is in `lines`.
pub(super) fn ruleset(
    name: &str,
    lines: &[String],
    earlier: &Earlier,
    meter: &Meter,
) -> Result<Box<dyn AnyRuleset>> {
    if name == "file" {
        return file::read(lines, meter);
    }
    require(lines.is_empty(), "only the rules `file` have lines of text")?;
    meter.keep(name.len().saturating_mul(BYTES_PER_BYTE))?;
    if let Some(&game) = board_games().find(|game| game.name == name) {
        return Ok(Box::new(game));
    }
    let words = Vec::from_iter(name.split_whitespace());
    if let Some(ruleset) = compound::named(&words, earlier, meter)? {
        return Ok(ruleset);
    }
    for family in [
        tuples::named,
        heap_game::named,
        graph_games::named,
        super::battle_sheep::named,
        goals::named,
        claiming::named,
        colouring_game::named,
        scoring::named,
        super::dots_and_boxes::named,
        braces::named,
    ] {
        if let Some(ruleset) = family(&words, meter)? {
            return Ok(ruleset);
        }
    }
    let name = Quoted(name);
    Err(invalid(format_args!("the rules {name} are not known")))
}
