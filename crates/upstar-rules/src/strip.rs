//! Games on a row of squares, in which a square's distance from the end can matter.

use std::sync::Arc;

use upstar_value::Player;

use crate::key::Bytes;
use crate::{
    Arguments, Board, Cell, Change, Content, Diagram, Host, Letters, Mark, Move, Refusal, Ruleset,
    Setup, Turn,
};

/// A byte for each square, with a bit for each player who may move its piece.
pub(crate) type Strip = Bytes;

pub(crate) const EMPTY: u8 = 0;
pub(crate) const EITHER: u8 = 3;
/// The most squares in a strip.
const MAX_LENGTH: usize = 10_000;

pub(crate) fn bit(player: Player) -> u8 {
    player.pick(1, 2)
}

/// The square with the players' bits exchanged.
pub(crate) fn swapped(square: u8) -> u8 {
    [0, 2, 1, 3][usize::from(square)]
}

pub(crate) fn content(square: u8) -> Content {
    [
        Content::Empty,
        Content::Piece(Player::Left),
        Content::Piece(Player::Right),
        Content::Neutral,
    ][usize::from(square)]
}

pub(crate) fn square(content: Content) -> u8 {
    match content {
        Content::Piece(player) | Content::Demoted(player) => bit(player),
        Content::Neutral => EITHER,
        Content::Empty | Content::Blocked => EMPTY,
    }
}

/// Visits the strip without the empty squares at its right end.
pub(crate) fn trim(strip: &Strip, mut visit: impl FnMut(Strip)) {
    if let Some(last) = strip.iter().rposition(|&square| square != EMPTY) {
        visit(strip[..=last].into());
    }
}

/// The lesser of a strip and its negative, for rules that treat the two colours alike.
pub(crate) fn lesser_colouring(strip: Strip) -> (Strip, bool) {
    match strip.iter().find(|&&square| square != swapped(square)) {
        Some(&square) if square == bit(Player::Right) => {
            (strip.into_iter().map(swapped).collect(), true)
        }
        _ => (strip, false),
    }
}

/// A move as a ruleset tells it, with squares by their index.
pub(crate) type Telling = (String, Vec<(usize, Mark)>);

/// The position in which each row, or each run between blocked squares, is a strip. `tell` is given
/// the name of each square.
pub(crate) fn setup<H: Host, R: Ruleset<Position = Strip>>(
    rules: R,
    letters: Letters,
    arguments: Arguments,
    tell: fn(Turn<R>, &dyn Fn(usize) -> Cell) -> Telling,
) -> Result<Setup<H>, Refusal> {
    let board = Board::from_arguments(arguments, letters)?;
    if runs(board.clone()).any(|(_, strip)| strip.len() > MAX_LENGTH) {
        return Err(
            Refusal::limit(format!("a strip has at most {MAX_LENGTH} squares")).in_argument(0),
        );
    }
    let components = runs(board.clone()).map(move |(start, strip)| {
        let namer = move |turn: Turn<R>| {
            let cell = |index| Cell {
                column: start.column + index,
                ..start
            };
            let (text, marks) = tell(turn, &cell);
            Move {
                text,
                change: Change::Squares(
                    marks
                        .into_iter()
                        .map(|(index, mark)| (cell(index), mark))
                        .collect(),
                ),
            }
        };
        H::adopt(rules.clone(), strip, Arc::new(namer))
    });
    Ok(Setup {
        diagram: Diagram::Board(board),
        components: Box::new(components),
    })
}

/// Each run of open squares in a row, with its first square.
fn runs(board: Board) -> impl Iterator<Item = (Cell, Strip)> {
    let mut cells = board.cells().peekable();
    std::iter::from_fn(move || {
        let is_open = |cell: &Cell| board.at(*cell) != Content::Blocked;
        let start = cells.find(is_open)?;
        let rest =
            std::iter::from_fn(|| cells.next_if(|cell| cell.row == start.row && is_open(cell)));
        Some((
            start,
            std::iter::once(start)
                .chain(rest)
                .map(|cell| square(board.at(cell)))
                .collect(),
        ))
    })
}
