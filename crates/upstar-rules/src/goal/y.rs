//! Y.

use upstar_value::ByPlayer;

use super::game::{GoalKind, Layout, PositionalGame};
use super::hexagons::Hexagons;
use crate::editor::{BoardControl, BoardShape, Control, Editor, Filling};
use crate::{
    Argument, Arguments, Board, Cell, Content, Genre, Letters, Listing, Refusal, Sample, Tiling,
};

pub(super) const ENTRY: Listing<PositionalGame> = Listing {
    name: "y",
    genre: Genre::Goal,
    signatures: &[&["board"]],
    rules: "Place a stone on an empty hexagon of a triangle, and win by joining all three sides. \
            Left has x, Right has o. Write rows of 1, 2, 3, … cells, or one number for an empty \
            board of that size.",
    source: "John Milnor, about 1950; Schensted and Titus, Mudcrack Y and Poly-Y, 1975",
    example: ["winning_moves(y(5), left)", "[play b3, play b4, play c4]"],
    sample: &[Sample::Below(5)],
    editor: EDITOR,
    build,
};

const EDITOR: Editor = Editor {
    start: "4",
    controls: &[Control::Board(BoardControl::new(
        BoardShape::Triangle,
        Letters::STONES,
        Filling::PIECES_ALONE,
    ))],
};

/// The changes in row and column that lead to a cell's neighbours.
const RING: [(isize, isize); 6] = [(0, 1), (1, 1), (1, 0), (0, -1), (-1, -1), (-1, 0)];

/// A larger size is cut down to this, which has too many cells already.
const LARGEST_SIZE: u64 = 20;

fn triangle(arguments: Arguments) -> Result<Board, Refusal> {
    let rows = match arguments.0 {
        &[Argument::Whole(size)] => {
            let lengths = 1..=size.min(LARGEST_SIZE) as usize;
            lengths.map(|length| vec![Content::Empty; length]).collect()
        }
        _ => read_rows(arguments.text(0, "the board")?)?,
    };
    let mut board = Board::empty(rows.len() as u64, rows.len() as u64, Letters::STONES)?;
    for cell in board.cells() {
        let content = rows[cell.row].get(cell.column);
        board.set(cell, content.copied().unwrap_or(Content::Blocked));
    }
    board.tiling = Tiling::Triangle;
    Ok(board)
}

fn read_rows(text: &str) -> Result<Vec<Vec<Content>>, Refusal> {
    let mut rows = Vec::new();
    let mut offset = 0;
    for line in text.split(['|', '/', '\n', '\r']) {
        let in_text = |refusal: Refusal| {
            let character = offset + refusal.character.unwrap_or(0);
            refusal.in_argument(0).at_character(character)
        };
        let written = Board::read(line, Letters::STONES).map_err(in_text)?;
        let row: Vec<Content> = written.cells().map(|cell| written.at(cell)).collect();
        if !row.is_empty() {
            let length = rows.len() + 1;
            if row.len() != length || row.contains(&Content::Blocked) {
                let message =
                    format!("row {length} of a Y board has {length} cells, and none is blocked");
                return Err(in_text(Refusal::new(message)));
            }
            rows.push(row);
        }
        offset += line.chars().count() + 1;
    }
    Ok(rows)
}

fn build(arguments: Arguments) -> Result<PositionalGame, Refusal> {
    let board = triangle(arguments)?;
    let layout = Layout::of(&board)?;
    // A cell is given by its distances from the three sides, and a symmetry permutes those.
    let bottom = board.rows() - 1;
    let distances = |cell: Cell| [cell.column, cell.row - cell.column, bottom - cell.row];
    let side = |side: usize| layout.set_where(|cell| distances(cell)[side] == 0);
    let sides = ByPlayer::from_fn(|_| (0..3).map(side).collect());
    let symmetry = |[first, second]: [usize; 2]| {
        layout.permutation(|cell| Cell {
            row: distances(cell)[first] + distances(cell)[second],
            column: distances(cell)[first],
        })
    };
    let orders = [[1, 0], [0, 2], [2, 0], [1, 2], [2, 1]];
    let symmetries = orders.into_iter().filter_map(symmetry).collect();
    let goal = Hexagons::new(layout.neighbours(RING), sides, symmetries);
    PositionalGame::new(GoalKind::Y, ENTRY.rules, goal, board, layout)
}
