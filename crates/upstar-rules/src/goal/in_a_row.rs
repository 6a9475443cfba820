//! Tic-tac-toe, and k in a row on any board.

use upstar_value::Player;

use super::{Goal, PositionalGame, Set, Stones, Study, cells_of, rearrangements};
use crate::grid::{Bits, Direction};
use crate::{Arguments, Board, Cell, Letters, Listing, Refusal};

pub(super) const ENTRY: Listing<PositionalGame> = Listing {
    name: "in_a_row",
    signatures: &[&["length", "rows", "columns"], &["length", "board"]],
    rules: "Place a stone on an empty square, and win by having `length` in a row, a column or a diagonal. A full board is \
            a draw. Left has x, Right has o.",
    source: "the m,n,k-games; Uiterwijk and van den Herik, The advantage of the initiative, 2000",
    example: ["outcome(in_a_row(3, 3, 4))", "N"],
    build: |arguments| match arguments.whole(0, "the length")? {
        0 => Err(Refusal::new("the length is at least 1").in_argument(0)),
        length => {
            let board = Board::from_arguments(Arguments(&arguments.0[1..]), Letters::STONES);
            contest(
                length,
                board.map_err(|refusal| Refusal {
                    argument: refusal.argument.map(|index| index + 1),
                    ..refusal
                })?,
            )
        }
    },
};

pub(super) const TIC_TAC_TOE: Listing<PositionalGame> = Listing {
    name: "tic_tac_toe",
    signatures: &[&[], &["board"]],
    rules: "Noughts and crosses: three in a row wins. Left has x, Right has o.",
    source: "traditional; Winning Ways, chapter 22",
    example: ["outcome(tic_tac_toe())", "D"],
    build: |arguments| {
        contest(
            3,
            if arguments.count() == 0 {
                Board::empty(3, 3, Letters::STONES)
            } else {
                Board::from_arguments(arguments, Letters::STONES)
            }?,
        )
    },
};

fn contest(length: u64, board: Board) -> Result<PositionalGame, Refusal> {
    let (cells, bottom, right) = (cells_of(&board)?, board.rows() - 1, board.columns() - 1);
    let line = |start: Cell, way: Direction| {
        let run = std::iter::successors(Some(start), |cell| cell.step(way))
            .map_while(|cell| cells.binary_search(&cell).ok());
        Some(
            run.take(length.min(129) as usize)
                .fold(0, |line: Set, index| line | 1 << index),
        )
        .filter(|line| u64::from(line.count()) == length)
    };
    let ways = [
        Direction::East,
        Direction::South,
        Direction::SouthEast,
        Direction::SouthWest,
    ];
    let lines = cells
        .iter()
        .flat_map(|&start| ways.map(|way| line(start, way)))
        .flatten()
        .collect();
    let image = |bits: u32| {
        move |Cell { row, column }| {
            let (row, column) = (
                if bits & 1 == 0 { row } else { bottom - row },
                if bits & 2 == 0 {
                    column
                } else {
                    right - column
                },
            );
            if bits & 4 == 0 {
                Cell { row, column }
            } else {
                Cell {
                    row: column,
                    column: row,
                }
            }
        }
    };
    let symmetries = (1..8)
        .flat_map(|bits| rearrangements(&cells, &[&image(bits)]))
        .collect();
    PositionalGame::new(
        &format!("in_a_row {length}"),
        Lines { lines, symmetries },
        board,
        cells,
    )
}

struct Lines {
    lines: Vec<Set>,
    symmetries: Vec<Vec<u32>>,
}

impl Goal for Lines {
    fn is_reached(&self, _: Player, stones: Set) -> bool {
        self.lines.iter().any(|line| line & !stones == 0)
    }

    fn has_draws(&self) -> bool {
        true
    }

    /// A line that lacks n stones weighs 2^−n. By Erdős and Selfridge, the hero can be stopped if the
    /// hero's lines weigh less than 1 on the other's turn, or less than 1/2 on the hero's own.
    fn study(&self, stones: Stones, mover: Player, hero: Player) -> Study {
        const ONE: u64 = 1 << 40;
        let (mut weights, mut urgent, mut total) = ([0; 128], Stones::default(), 0);
        for player in Player::BOTH {
            for gaps in self
                .lines
                .iter()
                .filter(|line| !line.meets(stones[player.opponent()]))
                .map(|line| line & !stones[player])
            {
                let weight = ONE >> gaps.count().min(40);
                gaps.singles().for_each(|cell| {
                    weights[cell.first() as usize] += weight * if player == hero { 4 } else { 1 }
                });
                urgent[player] |= if gaps.count() == 1 { gaps } else { 0 };
                total += if player == hero { weight } else { 0 };
            }
        }
        let threats = urgent[mover.opponent()];
        if urgent[mover] != 0 || threats.count() > 1 {
            return Study::Decided(urgent[mover] != 0, Set::MAX);
        } else if total < ONE >> u32::from(mover == hero) {
            return Study::Decided(mover != hero, Set::MAX);
        }
        // A stone never hurts, so a cell on no open line is no better than any other.
        let mut moves: Vec<u32> = (0..128)
            .filter(|&cell| weights[cell as usize] > 0 && (threats == 0 || threats == 1 << cell))
            .collect();
        moves.sort_by_key(|&cell| std::cmp::Reverse(weights[cell as usize]));
        Study::Open {
            stones,
            reserved: Stones::default(),
            moves,
            threats: Set::MAX,
        }
    }

    fn symmetries(&self) -> Vec<Vec<u32>> {
        self.symmetries.clone()
    }
}
