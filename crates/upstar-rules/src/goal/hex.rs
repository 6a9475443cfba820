//! Hex.

use upstar_value::{ByPlayer, Player};

use super::connection::{Connection, Neighbour};
use super::{PositionalGame, cells_of, rearrangements, set_of};
use crate::{Argument, Arguments, Board, Cell, Content, Letters, Listing, Refusal, Tiling};

pub(super) const ENTRY: Listing<PositionalGame> = Listing {
    name: "hex",
    signatures: &[&["board"], &["rows", "columns"]],
    rules: "Place a stone on an empty hexagon. Left (x) wins by joining the top to the bottom, and Right (o) by joining \
            the two sides. Each row is half a cell to the right of the one above. One number gives an empty board of that size.",
    source: "Piet Hein, 1942, and John Nash, 1948; Hayward and Toft, Hex: The Full Story",
    example: [
        "winning_moves(hex(4), left)",
        "[play d1, play c2, play b3, play a4]",
    ],
    build,
};

fn build(arguments: Arguments) -> Result<PositionalGame, Refusal> {
    let mut board = match arguments.0 {
        &[Argument::Whole(size)] => Board::empty(size, size, Letters::STONES)?,
        _ => Board::from_arguments(arguments, Letters::STONES)?,
    };
    if let Some(cell) = board
        .cells()
        .find(|&cell| board.at(cell) == Content::Blocked)
    {
        return Err(Refusal::forbidden(format!(
            "{cell} is blocked, but a Hex board has no blocked cells"
        ))
        .in_argument(0));
    }
    board.tiling = Tiling::Rhombus;
    let (cells, rows, columns) = (cells_of(&board)?, board.rows(), board.columns());
    let ring = |cell: &Cell| {
        [(0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)].map(|(down, across)| {
            let (row, column) = (
                cell.row.wrapping_add_signed(down),
                cell.column.wrapping_add_signed(across),
            );
            match (row < rows, column < columns) {
                (true, true) => Neighbour::Cell((row * columns + column) as u32),
                (false, true) => Neighbour::Edge(Player::Left),
                (true, false) => Neighbour::Edge(Player::Right),
                (false, false) => Neighbour::Unknown,
            }
        })
    };
    let sides = ByPlayer::new(
        [0, rows - 1]
            .map(|row| set_of(&cells, |cell| cell.row == row))
            .into(),
        [0, columns - 1]
            .map(|column| set_of(&cells, |cell| cell.column == column))
            .into(),
    );
    let half_turn = rearrangements(
        &cells,
        &[&|cell| Cell {
            row: rows - 1 - cell.row,
            column: columns - 1 - cell.column,
        }],
    );
    PositionalGame::new(
        "hex",
        Connection::new(cells.iter().map(ring).collect(), sides, half_turn),
        board,
        cells,
    )
}
