//! Y.

use upstar_value::ByPlayer;

use super::connection::{Connection, Neighbour};
use super::{PositionalGame, cells_of, rearrangements, set_of};
use crate::{Argument, Arguments, Board, Cell, Content, Letters, Listing, Refusal, Tiling};

pub(super) const ENTRY: Listing<PositionalGame> = Listing {
    name: "y",
    signatures: &[&["board"]],
    rules: "Place a stone on an empty hexagon of a triangle, and win by joining all three sides. Left has x, Right has o. \
            Write rows of 1, 2, 3, … cells, or one number for an empty board of that size.",
    source: "John Milnor, about 1950; Schensted and Titus, Mudcrack Y and Poly-Y, 1975",
    example: ["winning_moves(y(5), left)", "[play b3, play b4, play c4]"],
    build,
};

fn triangle(arguments: Arguments) -> Result<Board, Refusal> {
    let mut rows: Vec<Vec<Content>> = Vec::new();
    if let &[Argument::Whole(size)] = arguments.0 {
        rows.extend((1..=size.min(20) as usize).map(|length| vec![Content::Empty; length]));
    } else {
        let text = arguments.text(0, "the board")?;
        let mut offset = 0;
        for line in text.split(['|', '/', '\n', '\r']) {
            let place = |refusal: Refusal| Refusal {
                character: Some(offset + refusal.character.unwrap_or(0)),
                ..refusal.in_argument(0)
            };
            let row = Board::read(line, Letters::STONES).map_err(place)?;
            let row: Vec<Content> = row.cells().map(|cell| row.at(cell)).collect();
            if !row.is_empty() && (row.len() != rows.len() + 1 || row.contains(&Content::Blocked)) {
                return Err(place(Refusal::new(format!(
                    "row {0} of a Y board has {0} cells, and none is blocked",
                    rows.len() + 1
                ))));
            }
            rows.extend((!row.is_empty()).then_some(row));
            offset += line.chars().count() + 1;
        }
    }
    let mut board = Board::empty(rows.len() as u64, rows.len() as u64, Letters::STONES)?;
    board.cells().for_each(|cell| {
        board.set(
            cell,
            *rows[cell.row].get(cell.column).unwrap_or(&Content::Blocked),
        )
    });
    board.tiling = Tiling::Triangle;
    Ok(board)
}

fn build(arguments: Arguments) -> Result<PositionalGame, Refusal> {
    let board = triangle(arguments)?;
    let (cells, last) = (cells_of(&board)?, board.rows() - 1);
    let ring = |cell: &Cell| {
        [(0, 1), (1, 1), (1, 0), (0, -1), (-1, -1), (-1, 0)].map(|(down, across)| {
            let next = Cell {
                row: cell.row.wrapping_add_signed(down),
                column: cell.column.wrapping_add_signed(across),
            };
            cells
                .binary_search(&next)
                .map_or(Neighbour::Unknown, |index| Neighbour::Cell(index as u32))
        })
    };
    // A cell is given by its distances from the three sides.
    let distances = |cell: Cell| [cell.column, cell.row - cell.column, last - cell.row];
    let sides = ByPlayer::from_fn(|_| {
        (0..3)
            .map(|side| set_of(&cells, |cell| distances(cell)[side] == 0))
            .collect()
    });
    let turn = |[a, b]: [usize; 2]| {
        move |cell| Cell {
            row: distances(cell)[a] + distances(cell)[b],
            column: distances(cell)[a],
        }
    };
    let symmetries = [[1, 0], [0, 2], [2, 0], [1, 2], [2, 1]]
        .into_iter()
        .flat_map(|order| rearrangements(&cells, &[&turn(order)]))
        .collect();
    PositionalGame::new(
        "y",
        Connection::new(cells.iter().map(ring).collect(), sides, symmetries),
        board,
        cells,
    )
}
