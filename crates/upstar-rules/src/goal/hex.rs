//! Hex.

use upstar_value::ByPlayer;

use super::game::{GoalKind, Layout, PositionalGame};
use super::hexagons::Hexagons;
use crate::editor::{BoardControl, BoardShape, Control, Editor, Filling};
use crate::{
    Argument, Arguments, Board, Cell, Content, Genre, Letters, Listing, Refusal, Sample, Tiling,
};

pub(super) const ENTRY: Listing<PositionalGame> = Listing {
    name: "hex",
    genre: Genre::Goal,
    signatures: &[&["board"], &["rows", "columns"]],
    rules: "Place a stone on an empty hexagon. Left (x) wins by joining the top to the bottom, and \
            Right (o) by joining the two sides. Each row is half a cell to the right of the one \
            above. One number gives an empty board of that size.",
    source: "Piet Hein, 1942, and John Nash, 1948; Hayward and Toft, Hex: The Full Story",
    example: [
        "winning_moves(hex(4), left)",
        "[play d1, play c2, play b3, play a4]",
    ],
    sample: &[Sample::Board {
        most_rows: 3,
        squares: 9,
        mix: "....xo",
    }],
    editor: EDITOR,
    build,
};

const EDITOR: Editor = Editor {
    start: "3",
    controls: &[Control::Board(BoardControl::new(
        BoardShape::Rhombus,
        Letters::STONES,
        Filling::PIECES_ALONE,
    ))],
};

/// The changes in row and column that lead to a cell's neighbours.
const RING: [(isize, isize); 6] = [(0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)];

fn rhombus(arguments: Arguments) -> Result<Board, Refusal> {
    let mut board = match arguments.0 {
        &[Argument::Whole(size)] => Board::empty(size, size, Letters::STONES)?,
        _ => Board::from_arguments(arguments, Letters::STONES)?,
    };
    if let Some(cell) = board
        .cells()
        .find(|&cell| board.at(cell) == Content::Blocked)
    {
        let message = format!("{cell} is blocked, but a Hex board has no blocked cells");
        return Err(Refusal::forbidden(message).in_argument(0));
    }
    board.tiling = Tiling::Rhombus;
    Ok(board)
}

fn build(arguments: Arguments) -> Result<PositionalGame, Refusal> {
    let board = rhombus(arguments)?;
    let layout = Layout::of(&board)?;
    let bottom = board.rows() - 1;
    let right = board.columns() - 1;
    let rows = [0, bottom].map(|row| layout.set_where(|cell| cell.row == row));
    let columns = [0, right].map(|column| layout.set_where(|cell| cell.column == column));
    let sides = ByPlayer::new(rows.into(), columns.into());
    let half_turn = layout.permutation(|cell| Cell {
        row: bottom - cell.row,
        column: right - cell.column,
    });
    let goal = Hexagons::new(layout.neighbours(RING), sides, Vec::from_iter(half_turn));
    PositionalGame::new(GoalKind::Hex, ENTRY.rules, goal, board, layout)
}
