//! Games in which stones are placed in turn until a player reaches a goal.

use super::board::{Board, Shape, Square};
use super::board_game::size_or_text;
use super::naming::Naming;
use super::ruleset::{Features, Moves, Named, Ruleset};
use crate::fault::{Result, number, require};
use crate::{Meter, Side};

/// From a cell of Hex to its neighbours.
pub(crate) const RHOMBUS: [Square; 6] = [(0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)];

pub(super) fn named(words: &[&str], _: &Meter) -> Named {
    Ok(Some(match words {
        ["hex"] => Box::new(Goal::Hex),
        ["y"] => Box::new(Goal::Y),
        ["in_a_row", length] => {
            let length = number(length)?;
            require(length > 0, "the length of a line is at least 1")?;
            Box::new(Goal::InARow(length))
        }
        _ => return Ok(None),
    }))
}

#[derive(Clone, Copy)]
enum Goal {
    /// Left joins the top to the bottom, and Right the two sides.
    Hex,
    /// On rows of 1, 2, 3, … cells, a player joins all three sides.
    Y,
    /// A player has so many stones in a straight line.
    InARow(u8),
}

/// Whether some group of a player's stones has a stone on each side.
fn joins(board: &Board, own: char, steps: &[Square], sides: &[&dyn Fn(Square) -> bool]) -> bool {
    let groups = board.groups(steps, |content| content == own);
    groups.iter().any(|group| {
        sides
            .iter()
            .all(|is_on| group.iter().any(|&member| is_on(member)))
    })
}

fn has_line(board: &Board, own: char, length: i32) -> bool {
    let is_line = |(row, column): Square, by: Square| {
        (0..length)
            .all(|distance| board.at((row + distance * by.0, column + distance * by.1)) == own)
    };
    let ways = [(0, 1), (1, 0), (1, 1), (1, -1)];
    board
        .squares(own)
        .into_iter()
        .any(|start| ways.into_iter().any(|by| is_line(start, by)))
}

impl Goal {
    fn has_won(&self, board: &Board, side: Side) -> bool {
        const TRIANGLE: [Square; 6] = [(0, 1), (1, 1), (1, 0), (0, -1), (-1, -1), (-1, 0)];
        let (own, _) = Board::pieces(side);
        let top = |(row, _): Square| row == 0;
        let bottom = |(row, _): Square| row == board.rows() - 1;
        let left = |(_, column): Square| column == 0;
        let right = |(_, column): Square| column == board.columns() - 1;
        let diagonal = |(row, column): Square| row == column;
        match (self, side) {
            (Goal::Hex, Side::Left) => joins(board, own, &RHOMBUS, &[&top, &bottom]),
            (Goal::Hex, Side::Right) => joins(board, own, &RHOMBUS, &[&left, &right]),
            (Goal::Y, _) => joins(board, own, &TRIANGLE, &[&left, &diagonal, &bottom]),
            (&Goal::InARow(length), _) => has_line(board, own, length.into()),
        }
    }
}

impl Ruleset for Goal {
    type Position = Board;

    fn read(&self, text: &str) -> Result<Board> {
        let board = match self {
            Goal::Hex => Board::parse(text, ".xo", Shape::Rectangle)?,
            Goal::Y => Board::parse(text, ".xo", Shape::Triangle)?,
            Goal::InARow(_) => Board::parse(text, ".#xo", Shape::Rectangle)?,
        };
        require(
            board.all().any(|cell| board.at(cell) != '#'),
            "this board has no cells",
        )?;
        require(
            !Side::BOTH
                .into_iter()
                .all(|side| self.has_won(&board, side)),
            "both players have won already, which cannot happen",
        )?;
        Ok(board)
    }

    /// A stone is placed on an empty cell, unless somebody has won.
    fn moves(&self, board: &Board, side: Side, moves: &mut Moves<Board>) -> Result<()> {
        if Side::BOTH.into_iter().any(|side| self.has_won(board, side)) {
            return Ok(());
        }
        let (own, _) = Board::pieces(side);
        for cell in board.squares('.') {
            moves.push(board.with(&[(cell, own)]))?;
        }
        Ok(())
    }

    fn final_winner(&self, board: &Board, _: Side, _: &Meter) -> Result<Option<Side>> {
        let mut sides = Side::BOTH.into_iter();
        Ok(sides.find(|&side| self.has_won(board, side)))
    }

    fn is_impartial(&self, _: &Board) -> bool {
        false
    }

    fn expression(&self, board: &Board, _: &mut Naming) -> Result<String> {
        Ok(match self {
            Goal::Hex => format!("hex({})", size_or_text(board)),
            Goal::Y => format!("y(\"{board}\")"),
            Goal::InARow(length) => format!("in_a_row({length}, {})", size_or_text(board)),
        })
    }

    fn features(&self) -> Features {
        Features {
            has_goal: true,
            is_hex: matches!(self, Goal::Hex),
            ..Features::default()
        }
    }
}
