//! A composed Go endgame of 20 regions. `go_records.py` measures whole games.

#[expect(dead_code, reason = "there are no ratios here")]
mod support;

use std::path::Path;
use std::process::Command;

use serde_json::Value as Json;
use support::timing::median;
use support::{output, scratch};

const SIDE: usize = 19;
/// The distance from one wall to the next.
const ROW_PITCH: usize = 3;
const COLUMN_PITCH: usize = 5;
/// The wall below the last rooms.
const LAST_WALL_ROW: usize = 15;

/// The command's report, as JSON.
fn analyse(file: &Path) -> String {
    output(
        Command::new(env!("CARGO_BIN_EXE_upstar"))
            .args(["go", "--json"])
            .arg(file),
    )
}

/// Twenty rooms of 2 by 4 points, with random stones in them and random colours in their walls,
/// which are all marked safe.
fn composed() -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut board = [['.'; SIDE]; SIDE];
    for (row, column) in (0..SIDE).flat_map(|row| (0..SIDE).map(move |column| (row, column))) {
        // The rooms are coloured like a chessboard, but one stone in five has the other colour.
        let room_parity = (row / ROW_PITCH + column / COLUMN_PITCH) % 2;
        let is_black = room_parity == usize::from(rng.u8(..5) == 0);
        let in_wall_row = row % ROW_PITCH == 0;
        let in_wall_column = column % COLUMN_PITCH == COLUMN_PITCH - 1;
        // A stone that touches no room joins a chain that does.
        board[row][column] = if row > LAST_WALL_ROW {
            board[row - 1][column]
        } else if in_wall_row && in_wall_column {
            board[row][column - 1]
        } else if in_wall_row || in_wall_column {
            if is_black { '#' } else { '@' }
        } else if column % COLUMN_PITCH == 1 && rng.u8(..12) == 0 {
            if is_black { 'O' } else { 'X' }
        } else {
            '.'
        };
    }
    let rows = board.map(|row| format!("$$ |{}|\n", String::from_iter(row)));
    format!("$$B\n{}", rows.concat())
}

fn main() {
    let folder = scratch("go");
    let file = folder.join("composed.txt");
    std::fs::create_dir_all(&folder).expect("a folder");
    std::fs::write(&file, composed()).expect("a file");
    let (seconds, (), printed) = median(1, || (), |()| analyse(&file));
    let report: Json = serde_json::from_str(&printed).expect("JSON");
    println!(
        "{} regions of up to 8 points: {seconds:.2} s, count {}, score {}",
        report["regions"].as_array().map_or(0, Vec::len),
        report["count"],
        report["analysed"]["territory"]
    );
}
