//! A composed Go endgame of 20 regions. `go_records.py` measures whole games.

#[expect(dead_code, reason = "there are no ratios here")]
mod support;

use std::path::Path;
use std::process::Command;

use serde_json::Value as Json;
use support::{median, output, scratch};

fn analyse(file: &Path) -> (f64, Json) {
    let run = |(): &()| {
        output(
            Command::new(env!("CARGO_BIN_EXE_upstar"))
                .args(["go", "--json"])
                .arg(file),
        )
    };
    let (seconds, (), text) = median(1, || (), run);
    (seconds, serde_json::from_str(&text).expect("JSON"))
}

/// Twenty rooms of 2 by 4 points, with random stones in them and random colours in their walls, which are all marked safe.
fn composed() -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut board = [['.'; 19]; 19];
    for (row, column) in (0..19).flat_map(|row| (0..19).map(move |column| (row, column))) {
        let is_black = (row / 3 + column / 5) % 2 == usize::from(rng.u8(..5) == 0);
        board[row][column] = match (row % 3 == 0, column % 5 == 4) {
            // A stone that touches no room joins a chain that does.
            _ if row > 15 => board[row - 1][column],
            (true, true) => board[row][column - 1],
            (true, _) | (_, true) => ['@', '#'][usize::from(is_black)],
            _ if column % 5 == 1 && rng.u8(..12) == 0 => ['X', 'O'][usize::from(is_black)],
            _ => '.',
        };
    }
    board.iter().fold("$$B\n".into(), |text, row| {
        format!("{text}$$ |{}|\n", String::from_iter(row))
    })
}

fn main() {
    let folder = scratch("go");
    std::fs::create_dir_all(&folder)
        .and_then(|()| std::fs::write(folder.join("composed.txt"), composed()))
        .expect("a folder");
    let (seconds, report) = analyse(&folder.join("composed.txt"));
    println!(
        "{} regions of up to 8 points: {seconds:.2} s, count {}, score {}",
        report["regions"].as_array().map_or(0, Vec::len),
        report["count"],
        report["analysed"]["territory"]
    );
}
