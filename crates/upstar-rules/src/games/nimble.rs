//! Partizan Nimble.

use std::sync::Arc;

use upstar_value::{Player, Result, Value};

use crate::strip::{self, EITHER, EMPTY};
use crate::{
    Arguments, Board, Cell, Change, Diagram, Entry, Flow, Host, Letters, Mark, Move, Refusal,
    Ruleset, Setup, Theory, Tuning, Turn,
};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "nimble",
        signatures: &[&["strip"]],
        rules: "Move one of your coins (L or R) or a shared one (E) to any lower square. Squares count from 0 and may hold \
                many coins, so each coin is drawn on a row of its own.",
        source: "Winning Ways, chapter 14, for the impartial game",
        example: ["nimble(\"..L.R.E\")", "-2*6"],
        build,
    }
}

fn build<H: Host>(arguments: Arguments) -> std::result::Result<Setup<H>, Refusal> {
    let written = Board::from_arguments(arguments, Letters::COLOURS)?;
    let coins: Vec<Cell> = written
        .cells()
        .filter(|&cell| strip::square(written.at(cell)) != EMPTY)
        .collect();
    let mut board = Board::empty(
        coins.len() as u64,
        written.columns() as u64,
        Letters::COLOURS,
    )?;
    for (row, &coin) in coins.iter().enumerate() {
        board.set(Cell { row, ..coin }, written.at(coin));
    }
    let components = coins.into_iter().enumerate().map(move |(row, coin)| {
        let content = written.at(coin);
        let cell = move |square: u64| Cell {
            row,
            column: square as usize,
        };
        let namer = move |turn: Turn<Coin>| {
            let ([from], [to]) = (*turn.before, *turn.after);
            Move {
                text: format!("move coin {} from {from} to {to}", row + 1),
                change: Change::Squares(vec![
                    (cell(from), Mark::From),
                    (cell(to), Mark::To(content)),
                ]),
            }
        };
        H::adopt(
            Coin(strip::square(content)),
            [coin.column as u64],
            Arc::new(namer),
        )
    });
    Ok(Setup {
        diagram: Diagram::Board(board),
        components: Box::new(components),
    })
}

/// One coin, with a bit for each player who may move it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Coin(u8);

impl Ruleset for Coin {
    type Position = [u64; 1];
    type Move = ();

    const TUNING: Tuning = Tuning::Shared;

    fn moves<B>(
        &self,
        &[square]: &[u64; 1],
        player: Player,
        mut visit: impl FnMut((), [u64; 1]) -> Flow<B>,
    ) -> Flow<B> {
        let lower = if self.0 & strip::bit(player) == 0 {
            0
        } else {
            square
        };
        (0..lower).rev().try_for_each(|to| visit((), [to]))
    }

    fn is_impartial(&self) -> bool {
        self.0 == EITHER
    }

    fn theorem(&self, &[square]: &[u64; 1], theory: &mut Theory) -> Result<Option<Value>> {
        Ok(Some(
            match Player::BOTH
                .into_iter()
                .find(|&player| self.0 == strip::bit(player))
            {
                Some(owner) => theory.integer(owner.signed(square as i64)),
                None => theory.worker.nimber(square)?,
            },
        ))
    }
}
