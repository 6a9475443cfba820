//! Every ruleset by its name.

use super::board::{Board, KING, ROOK, ROW, Square};
use super::board_game::{BoardGame, Generator, Notation, Regions};
use super::braces::Braces;
use super::code::HeapGame;
use super::goals::Goal;
use super::graph::{Graph, Style};
use super::graph_games::{Colouring, Hackenbush, Kayles, Token};
use super::ruleset::AnyRuleset;
use super::tuples::{Cake, FibonacciNim, MooreNim, StaircaseNim, Wythoff};
use super::{file, grids, strips};
use crate::Meter;
use crate::fault::{Quoted, Result, invalid, number, require};

/// The most that a ruleset takes for each byte of its name, which may hold a graph or a code.
const BYTES_PER_BYTE: usize = 16;

const STONES: &str = ".#xo";

/// The ruleset with this name. For the name `file`, it is in `lines`.
pub(super) fn ruleset(name: &str, lines: &[String], meter: &Meter) -> Result<Box<dyn AnyRuleset>> {
    if name == "file" {
        return file::read(lines, meter);
    }
    require(lines.is_empty(), "only the rules `file` have lines of text")?;
    meter.keep(name.len().saturating_mul(BYTES_PER_BYTE))?;
    if let Some(game) = board_game(name) {
        return Ok(Box::new(game));
    }
    Ok(match &Vec::from_iter(name.split_whitespace())[..] {
        ["cutcake"] => Box::new(Cake::Cutcake),
        ["maundy_cake"] => Box::new(Cake::Maundy),
        ["fibonacci_nim"] => Box::new(FibonacciNim),
        ["wythoff"] => Box::new(Wythoff),
        ["staircase_nim"] => Box::new(StaircaseNim),
        ["moore_nim", most] => Box::new(MooreNim {
            most: number(most)?,
        }),
        ["takes", code @ ..] => Box::new(HeapGame::from_words(code, meter)?),
        ["col"] => Box::new(Colouring::Col),
        ["snort"] => Box::new(Colouring::Snort),
        ["node_kayles"] => Box::new(Kayles::Node),
        ["arc_kayles"] => Box::new(Kayles::Arc),
        ["hackenbush"] => Box::new(Hackenbush),
        ["token", graph @ ..] => {
            Box::new(Token(Graph::read(&graph.join(" "), Style::ColouredEdges)?))
        }
        ["form"] => Box::new(Braces),
        ["hex"] => Box::new(Goal::Hex),
        ["y"] => Box::new(Goal::Y),
        ["in_a_row", length] => match number(length)? {
            0 => return Err(invalid("the length of a line is at least 1")),
            length => Box::new(Goal::InARow(length)),
        },
        _ => {
            return Err(invalid(format_args!(
                "the rules {} are not known",
                Quoted(name)
            )));
        }
    })
}

/// A partizan game in which any board is legal, and is one position.
fn whole(name: &'static str, letters: &'static str, moves: Generator) -> BoardGame {
    BoardGame {
        name,
        letters,
        moves,
        regions: None,
        require_legal: |_| Ok(()),
        is_impartial: |_| false,
        notation: Notation::Text,
    }
}

fn coins(name: &'static str, moves: Generator) -> BoardGame {
    BoardGame {
        is_impartial: |_| true,
        notation: Notation::Coins,
        ..whole(name, ".#e", moves)
    }
}

/// Regions that play as their reflections do.
fn symmetric(steps: &'static [Square], dead: &'static [char]) -> Option<Regions> {
    Some(Regions {
        steps,
        dead,
        is_symmetric: true,
    })
}

/// Regions in which the direction matters.
fn directed(steps: &'static [Square]) -> Option<Regions> {
    Some(Regions {
        steps,
        dead: &[],
        is_symmetric: false,
    })
}

fn has_only_shared_pieces(board: &Board) -> bool {
    !board.holds('x') && !board.holds('o')
}

fn board_game(name: &str) -> Option<BoardGame> {
    Some(match name {
        "amazons" => BoardGame {
            regions: symmetric(&KING, &[]),
            ..whole("amazons", STONES, grids::amazons)
        },
        "chomp" => BoardGame {
            require_legal: grids::require_staircase,
            is_impartial: |_| true,
            notation: Notation::SizeOrText,
            ..whole("chomp", ".#", grids::chomp)
        },
        "clobber" => BoardGame {
            regions: symmetric(&ROOK, &['.']),
            ..whole("clobber", STONES, grids::clobber)
        },
        "cram" => BoardGame {
            regions: symmetric(&ROOK, &[]),
            is_impartial: |_| true,
            notation: Notation::SizeOrText,
            ..whole("cram", ".#", grids::cram)
        },
        "dawson_pawns" => BoardGame {
            regions: directed(&KING),
            ..whole("dawson_pawns", STONES, grids::pawns)
        },
        "dawson_pawns compulsory" => BoardGame {
            notation: Notation::Compulsory,
            ..whole("dawson_pawns", STONES, grids::compulsory_pawns)
        },
        "domineering" => BoardGame {
            regions: symmetric(&ROOK, &[]),
            notation: Notation::SizeOrText,
            ..whole("domineering", ".#", grids::domineering)
        },
        "elephants" => BoardGame {
            regions: directed(&ROW),
            ..whole("elephants", STONES, grids::elephants)
        },
        "fission" => BoardGame {
            regions: symmetric(&ROOK, &[]),
            ..whole("fission", ".#x", grids::fission)
        },
        "konane" => BoardGame {
            regions: symmetric(&ROOK, &[]),
            ..whole("konane", STONES, grids::konane)
        },
        "konane opening" => BoardGame {
            require_legal: grids::require_chequered,
            notation: Notation::KonaneOpening,
            ..whole("konane", STONES, grids::konane_opening)
        },
        "mock_turtles" => coins("mock_turtles", strips::mock_turtles),
        "nimble" => BoardGame {
            regions: directed(&ROW),
            require_legal: strips::require_a_row_for_each_coin,
            is_impartial: has_only_shared_pieces,
            ..whole("nimble", ".xoe", strips::nimble)
        },
        "nogo" => BoardGame {
            regions: symmetric(&ROOK, &[]),
            require_legal: grids::require_liberties,
            notation: Notation::SizeOrText,
            ..whole("nogo", STONES, grids::nogo)
        },
        "push" => BoardGame {
            regions: directed(&ROW),
            ..whole("push", STONES, strips::push)
        },
        "ruler" => coins("ruler", strips::ruler),
        "shove" => BoardGame {
            regions: directed(&ROW),
            ..whole("shove", STONES, strips::shove)
        },
        "ski_jumps" => whole("ski_jumps", ".#xosz", grids::ski_jumps),
        "toads_frogs" => BoardGame {
            regions: directed(&ROW),
            ..whole("toads_frogs", STONES, grids::toads_frogs)
        },
        "toppling" => BoardGame {
            regions: symmetric(&ROW, &['.']),
            is_impartial: has_only_shared_pieces,
            ..whole("toppling", ".#xoe", strips::toppling)
        },
        "turning_turtles" => coins("turning_turtles", strips::turning_turtles),
        _ => return None,
    })
}
