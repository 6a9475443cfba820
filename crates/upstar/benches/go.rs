//! Go endgames: a composed board of 20 regions, and ten whole games of GNU Go against itself.
//!
//! `cargo bench --bench go` needs `gnugo`, and keeps its games under `target/`. With `-- --alone` they are left out.

#[expect(dead_code, reason = "there are no ratios here")]
mod support;

use std::path::Path;
use std::process::Command;

use serde_json::Value as Json;
use support::{has_flag, median, output, scratch};

fn analyse(file: &Path, moves: Option<usize>) -> (f64, Json) {
    let run = |(): &()| {
        output(
            Command::new(env!("CARGO_BIN_EXE_upstar"))
                .args(["go", "--json"])
                .arg(file)
                .args(moves.map(|moves| format!("--move={moves}"))),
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
    board.iter().fold("$$B\n".into(), |text, row| format!("{text}$$ |{}|\n", String::from_iter(row)))
}

fn main() {
    let folder = scratch("gnugo");
    std::fs::create_dir_all(&folder)
        .and_then(|()| std::fs::write(folder.join("composed.txt"), composed()))
        .expect("a folder");
    let (seconds, report) = analyse(&folder.join("composed.txt"), None);
    println!(
        "{} regions of up to 8 points: {seconds:.2} s, count {}, score {}\n",
        report["regions"].as_array().map_or(0, Vec::len),
        report["count"],
        report["analysed"]["territory"]
    );
    println!(
        "| Game | GNU Go | upstar's count | Valued 20 moves before the first pass | Seconds | Valued 50 before | Seconds |\n|--:|---|--:|--:|--:|--:|--:|"
    );
    for seed in (1..=10).filter(|_| !has_flag("--alone")) {
        let file = folder.join(format!("g{seed}.sgf"));
        if !file.exists() {
            let program = if Path::new("/usr/games/gnugo").exists() { "/usr/games/gnugo" } else { "gnugo" };
            output(
                Command::new(program)
                    .args(["--benchmark", "500", "--level", "5", "--seed", &seed.to_string(), "-o"])
                    .arg(&file),
            );
        }
        let text = std::fs::read_to_string(&file).expect("a game");
        let first_pass = text
            .split(';')
            .filter(|node| node.starts_with("B[") || node.starts_with("W["))
            .position(|node| node[1..].starts_with("[]"))
            .expect("a pass");
        let result = text.split("RE[").nth(1).and_then(|rest| rest.split(']').next()).unwrap_or_default();
        let share = |back: usize| {
            let (seconds, report) = analyse(&file, Some(first_pass - back));
            let [valued, unvalued] =
                ["valued", "unvalued"].map(|key| report["unsettled_points"][key].as_u64().unwrap_or(0));
            format!("{valued} of {} | {seconds:.1}", valued + unvalued)
        };
        println!(
            "| {seed} | {result} | {} | {} | {} |",
            analyse(&file, None).1["count"].as_str().unwrap_or("none"),
            share(20),
            share(50)
        );
    }
}
