//! Fox and Geese.

use std::sync::Arc;

use upstar_value::Player;

use crate::{
    Arguments, Board, Cell, Change, Content, Diagram, Entry, Flow, Host, Letters, Mark, Move,
    Refusal, Ruleset, Setup, Tuning, Turn, Words,
};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "fox_and_geese",
        signatures: &[&["board"]],
        rules: "Left's geese (g) step diagonally toward the top row, and Right's fox (f) steps diagonally either way. \
                Once the fox is level with the last goose it is free, and can move for ever.",
        source: "Winning Ways, chapter 20",
        example: ["fox_and_geese(\"f...|....|g.g.\")", "{2|0}"],
        build,
    }
}

fn build<H: Host>(arguments: Arguments) -> Result<Setup<H>, Refusal> {
    let board = Board::from_arguments(arguments, Letters::of('g', 'f'))?;
    let squares = |player| {
        (0..)
            .zip(board.cells())
            .filter(|&(_, cell)| board.at(cell) == Content::Piece(player))
            .map(|(square, _)| square)
            .collect::<Words>()
    };
    let (mut position, geese) = (squares(Player::Right), squares(Player::Left));
    if position.len() != 1 {
        return Err(Refusal::forbidden(format!(
            "the board must have one fox, but it has {}",
            position.len()
        ))
        .in_argument(0));
    }
    position.extend(geese);
    let rules = FoxAndGeese(Arc::new(board.clone()));
    Ok(Setup::whole(
        Diagram::Board(board),
        rules.clone(),
        position,
        move |turn: Turn<FoxAndGeese>| match turn.made.map(|square| rules.cell(square)) {
            [from, to] if from == to => Move {
                text: "the fox runs free".into(),
                change: Change::Squares(Vec::new()),
            },
            [from, to] => Move {
                text: format!("{from} steps to {to}"),
                change: Change::Squares(vec![
                    (from, Mark::From),
                    (to, Mark::To(Content::Piece(turn.player))),
                ]),
            },
        },
    ))
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct FoxAndGeese(Arc<Board>);

impl FoxAndGeese {
    fn cell(&self, square: u64) -> Cell {
        Cell {
            row: square as usize / self.0.columns(),
            column: square as usize % self.0.columns(),
        }
    }
}

impl Ruleset for FoxAndGeese {
    /// The fox's square, and then those of the geese in order.
    type Position = Words;
    /// From and to.
    type Move = [u64; 2];
    const TUNING: Tuning = Tuning::Shared;
    const NEEDS_VETTING: bool = true;

    fn moves<B>(
        &self,
        squares: &Words,
        player: Player,
        mut visit: impl FnMut([u64; 2], Words) -> Flow<B>,
    ) -> Flow<B> {
        if squares[1..]
            .iter()
            .all(|&goose| self.cell(goose).row <= self.cell(squares[0]).row)
        {
            return if player == Player::Right {
                visit([squares[0]; 2], squares.clone())
            } else {
                Flow::Continue(())
            };
        }
        for piece in player.pick(1..squares.len(), 0..1) {
            let from = self.cell(squares[piece]);
            for &(down, across) in &[(-1, -1), (-1, 1), (1, -1), (1, 1)][..player.pick(2, 4)] {
                let to = Cell {
                    row: from.row.wrapping_add_signed(down),
                    column: from.column.wrapping_add_signed(across),
                };
                if to.row < self.0.rows()
                    && to.column < self.0.columns()
                    && self.0.at(to) != Content::Blocked
                {
                    let (square, mut next) = (
                        (to.row * self.0.columns() + to.column) as u64,
                        squares.clone(),
                    );
                    next[piece] = square;
                    next[1..].sort_unstable();
                    if !squares.contains(&square) {
                        visit([squares[piece], square], next)?;
                    }
                }
            }
        }
        Flow::Continue(())
    }

    fn is_known_loopfree(&self) -> bool {
        false
    }
}
