//! Tic-tac-toe, and k in a row on any board.

use std::cmp::Reverse;

use upstar_value::Player;

use super::game::{GoalKind, Layout, PositionalGame};
use super::rules::{Goal, GoalTheory, Set, Stones};
use crate::editor::{BoardControl, BoardShape, Control, Editor, Filling};
use crate::grid::{Bits, Direction};
use crate::{Arguments, Board, Cell, Genre, Letters, Listing, Refusal, Sample};

pub(super) const ENTRY: Listing<PositionalGame> = Listing {
    name: "in_a_row",
    genre: Genre::Goal,
    signatures: &[&["length", "rows", "columns"], &["length", "board"]],
    rules: "Place a stone on an empty square, and win by having `length` in a row, a column or a \
            diagonal. A full board is a draw. Left has x, Right has o.",
    source: "the m,n,k-games; Uiterwijk and van den Herik, The advantage of the initiative, 2000",
    example: ["outcome(in_a_row(3, 3, 4))", "N"],
    sample: &[
        Sample::Below(4),
        Sample::Board {
            most_rows: 3,
            squares: 9,
            mix: "....xo#",
        },
    ],
    editor: EDITOR,
    build,
};

const EDITOR: Editor = Editor {
    start: "3, 3, 4",
    controls: &[
        Control::positive("Stones in a row"),
        Control::Board(BoardControl::STONES),
    ],
};

pub(super) const TIC_TAC_TOE: Listing<PositionalGame> = Listing {
    name: "tic_tac_toe",
    genre: Genre::Goal,
    signatures: &[&[], &["board"]],
    rules: "Noughts and crosses: three in a row wins. Left has x, Right has o.",
    source: "traditional; Winning Ways, chapter 22",
    example: ["outcome(tic_tac_toe())", "D"],
    sample: &[Sample::Rectangle {
        rows: 3,
        columns: 3,
        mix: "....xo",
    }],
    editor: TIC_TAC_TOE_EDITOR,
    build: build_tic_tac_toe,
};

const TIC_TAC_TOE_EDITOR: Editor = Editor {
    start: "",
    controls: &[Control::Board(BoardControl::new(
        BoardShape::Fixed,
        Letters::STONES,
        Filling::PIECES_ALONE,
    ))],
};

fn build(arguments: Arguments) -> Result<PositionalGame, Refusal> {
    let length = arguments.whole(0, "the length")?;
    if length == 0 {
        return Err(Refusal::new("the length is at least 1").in_argument(0));
    }
    let board = Board::from_arguments(Arguments(&arguments.0[1..]), Letters::STONES);
    let after_length = |refusal: Refusal| Refusal {
        argument: refusal.argument.map(|index| index + 1),
        ..refusal
    };
    position(length, board.map_err(after_length)?)
}

fn build_tic_tac_toe(arguments: Arguments) -> Result<PositionalGame, Refusal> {
    let board = match arguments.count() {
        0 => Board::empty(3, 3, Letters::STONES)?,
        _ => Board::from_arguments(arguments, Letters::STONES)?,
    };
    position(3, board)
}

fn position(length: u64, board: Board) -> Result<PositionalGame, Refusal> {
    use Direction::{East, South, SouthEast, SouthWest};
    let layout = Layout::of(&board)?;
    let starts = layout
        .cells()
        .flat_map(|start| [East, South, SouthEast, SouthWest].map(|direction| (start, direction)));
    let goal = Lines {
        lines: starts
            .filter_map(|(start, direction)| line(&layout, start, direction, length))
            .collect(),
        symmetries: symmetries(&board, &layout),
    };
    PositionalGame::new(
        GoalKind::InARow { length },
        ENTRY.rules,
        goal,
        board,
        layout,
    )
}

/// So many cells in a line from `start`, if the board has them all.
fn line(layout: &Layout, start: Cell, direction: Direction, length: u64) -> Option<Set> {
    let mut line = 0;
    let mut next = Some(start);
    for _ in 0..length {
        let cell = next?;
        line |= Set::single(layout.number(cell)?);
        next = cell.step(direction);
    }
    Some(line)
}

/// Those of the seven other symmetries of a square that the board has.
fn symmetries(board: &Board, layout: &Layout) -> Vec<Vec<u32>> {
    let image = |bits: u32,
                 Cell {
                     mut row,
                     mut column,
                 }| {
        if bits & 1 != 0 {
            row = board.rows() - 1 - row;
        }
        if bits & 2 != 0 {
            column = board.columns() - 1 - column;
        }
        if bits & 4 != 0 {
            std::mem::swap(&mut row, &mut column);
        }
        Cell { row, column }
    };
    (1..8)
        .filter_map(|bits| layout.permutation(|cell| image(bits, cell)))
        .collect()
}

/// What the rules of k in a row can tell of a position without search.
pub enum LineStudy {
    /// Whether the player to move gets what that player wants.
    Decided(bool),
    /// The moves that are worth trying, best first.
    Open(Vec<u32>),
}

/// A board on which a player wins by filling any one of some sets.
pub struct Lines {
    /// The winning sets.
    lines: Vec<Set>,
    symmetries: Vec<Vec<u32>>,
}

/// Weights are in fixed point. One that is too small for that is rounded up, which is safe.
const FRACTION_BITS: u32 = 40;
const ONE: u64 = 1 << FRACTION_BITS;

/// In ordering moves, the hero's lines count so many times as much as the other player's.
const HERO_FACTOR: u64 = 4;

impl Goal for Lines {
    fn is_reached(&self, _: Player, stones: Set) -> bool {
        self.lines.iter().any(|line| line & !stones == 0)
    }

    fn theory(&self) -> GoalTheory<'_> {
        GoalTheory::Lines(self)
    }

    fn symmetries(&self) -> Vec<Vec<u32>> {
        self.symmetries.clone()
    }
}

impl Lines {
    /// Studies a position that nobody has won yet. `hero` wants to win, and the other player to
    /// prevent it.
    ///
    /// A line that lacks n stones weighs 2^−n. By Erdős and Selfridge, the hero can be stopped if
    /// the hero's lines weigh less than 1 on the other's turn, or less than 1/2 on the hero's own.
    pub fn study(&self, stones: Stones, mover: Player, hero: Player) -> LineStudy {
        let mut cell_weights = [0; Set::BITS as usize];
        let mut winning_cells = Stones::default();
        let mut potential = 0;
        for player in Player::BOTH {
            let factor = if player == hero { HERO_FACTOR } else { 1 };
            for line in self
                .lines
                .iter()
                .filter(|line| !line.meets(stones[player.opponent()]))
            {
                let gaps = line & !stones[player];
                let weight = ONE >> gaps.count().min(FRACTION_BITS);
                for cell in gaps.singles() {
                    cell_weights[cell.first() as usize] += factor * weight;
                }
                if gaps.count() == 1 {
                    winning_cells[player] |= gaps;
                }
                if player == hero {
                    potential += weight;
                }
            }
        }

        let threats = winning_cells[mover.opponent()];
        if winning_cells[mover] != 0 {
            return LineStudy::Decided(true);
        }
        if threats.count() > 1 {
            return LineStudy::Decided(false);
        }
        let threshold = if mover == hero { ONE / 2 } else { ONE };
        if potential < threshold {
            return LineStudy::Decided(mover != hero);
        }

        // A stone never hurts, so a cell on no open line is no better than any other.
        let is_on_open_line = |cell: u32| cell_weights[cell as usize] > 0;
        let meets_threats = |cell: u32| threats == 0 || threats == Set::single(cell);
        let mut moves: Vec<u32> = (0..Set::BITS)
            .filter(|&cell| is_on_open_line(cell) && meets_threats(cell))
            .collect();
        moves.sort_by_key(|&cell| Reverse(cell_weights[cell as usize]));
        LineStudy::Open(moves)
    }
}
