//! The values of many boards at once, held against those of each board alone.

use upstar_rules::Bitboard;

use crate::support::{board, rectangle, with_solver};

const ROWS: usize = 3;
const COLUMNS: usize = 4;

fn text(empty: u64) -> String {
    let square = |place: usize| if empty >> place & 1 == 1 { '.' } else { '#' };
    let row = |row: usize| String::from_iter((row * COLUMNS..(row + 1) * COLUMNS).map(square));
    Vec::from_iter((0..ROWS).map(row)).join("|")
}

#[test]
fn a_sweep_gives_each_board_its_own_value() {
    let boards = Vec::from_iter((0..1 << (ROWS * COLUMNS)).map(|empty| Bitboard {
        empty,
        ..Bitboard::default()
    }));
    with_solver(|sweeper| {
        let whole = rectangle("domineering", ROWS as u64, COLUMNS as u64);
        let values = whole.parts[0].board_values(sweeper, &boards).unwrap();
        let values = values.expect("a ruleset that can sweep");
        assert_eq!(values.len(), boards.len());
        with_solver(|solver| {
            for (bitboard, value) in boards.iter().zip(values) {
                let text = text(bitboard.empty);
                let alone = board("domineering", &text).value(solver).unwrap();
                assert_eq!(solver.import(sweeper.store(), value), Ok(alone), "{text}");
            }
        });
    });
}
