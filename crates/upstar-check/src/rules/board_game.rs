//! The built-in games on a board that are won by moving last.

use super::Naming;
use super::board::{Board, Shape, Square};
use super::ruleset::{Moves, Ruleset};
use crate::fault::{Result, joined};
use crate::{Meter, Side};

pub(super) type Generator = fn(&Board, Side, &mut Moves<Board>) -> Result<()>;

/// The boards that a move generator leaves, in its own order and with no limit.
pub fn listed(generator: Generator, board: &Board, side: Side) -> Vec<Board> {
    let mut boards = Vec::new();
    let mut visit = |left: &mut dyn Iterator<Item = Board>| {
        boards.extend(left);
        Ok(())
    };
    generator(
        board,
        side,
        &mut Moves::new(&Meter::unlimited(), &mut visit),
    )
    .expect("nothing stops an unlimited meter");
    boards
}

/// For rules in which a move stays within one connected region.
#[derive(Clone, Copy)]
pub(super) struct Regions {
    /// From a square to those that it is joined to.
    pub(super) steps: &'static [Square],
    /// The letters of squares that take no further part.
    pub(super) dead: &'static [char],
    /// Whether a region plays as its reflections do.
    pub(super) is_symmetric: bool,
}

/// How the calculator is given a board.
#[derive(Clone, Copy)]
pub(super) enum Notation {
    Text,
    /// As rows and columns if it is empty, and otherwise as text.
    SizeOrText,
    /// As heads and tails.
    Coins,
    /// As text, with `compulsory=true`.
    Compulsory,
    /// By the size of the full board, until both stones have been lifted.
    KonaneOpening,
}

pub(super) struct BoardGame {
    /// Its name in the calculator.
    pub(super) name: &'static str,
    pub(super) letters: &'static str,
    pub(super) moves: Generator,
    pub(super) regions: Option<Regions>,
    /// Refuses a board of the right letters that is no position of the game.
    pub(super) require_legal: fn(&Board) -> Result<()>,
    pub(super) is_impartial: fn(&Board) -> bool,
    pub(super) notation: Notation,
}

/// The arguments for a ruleset that takes an empty board by its size.
pub(super) fn size_or_text(board: &Board) -> String {
    if board.area() > 0 && board.squares('.').len() == board.area() {
        format!("{}, {}", board.rows(), board.columns())
    } else {
        format!("\"{board}\"")
    }
}

/// Like `a1`: the column in letters, from `a` to `z` and then `aa`, and the row from 1.
fn square_name((row, column): Square) -> String {
    let prefixes = std::iter::successors(Some(column), |&rest| {
        Some(rest / 26 - 1).filter(|&rest| rest >= 0)
    });
    let letters: Vec<char> = prefixes
        .map(|rest| char::from(b'a' + (rest % 26) as u8))
        .collect();
    format!("{}{}", joined(letters.iter().rev(), ""), row + 1)
}

fn konane_opening(board: &Board) -> String {
    let full = format!("konane({}, {})", board.rows(), board.columns());
    match board.squares('.')[..] {
        [] => full,
        [hole] => format!("after({full}, left, \"lift {}\")", square_name(hole)),
        _ => format!("konane(\"{board}\")"),
    }
}

impl Ruleset for BoardGame {
    type Position = Board;

    fn read(&self, text: &str) -> Result<Board> {
        let board = Board::parse(text, self.letters, Shape::Rectangle)?;
        (self.require_legal)(&board)?;
        Ok(board)
    }

    fn moves(&self, board: &Board, side: Side, moves: &mut Moves<Board>) -> Result<()> {
        (self.moves)(board, side, moves)
    }

    fn parts(&self, board: Board) -> Vec<Board> {
        let Some(Regions {
            steps,
            dead,
            is_symmetric,
        }) = self.regions
        else {
            return vec![board];
        };
        let standard = |squares: &Vec<Square>| {
            let region = board.cut_out(squares);
            if is_symmetric {
                region.least_reflection()
            } else {
                region
            }
        };
        board
            .groups(steps, |content| content != '#' && !dead.contains(&content))
            .iter()
            .map(standard)
            .collect()
    }

    fn is_impartial(&self, board: &Board) -> bool {
        (self.is_impartial)(board)
    }

    fn expression(&self, board: &Board, _: &mut Naming) -> Result<String> {
        let name = self.name;
        Ok(match self.notation {
            Notation::Text => format!("{name}(\"{board}\")"),
            Notation::SizeOrText => format!("{name}({})", size_or_text(board)),
            Notation::Coins => format!(
                "{name}(\"{}\")",
                board.text().replace('e', "H").replace('.', "T")
            ),
            Notation::Compulsory => format!("{name}(\"{board}\", compulsory=true)"),
            Notation::KonaneOpening => konane_opening(board),
        })
    }
}
