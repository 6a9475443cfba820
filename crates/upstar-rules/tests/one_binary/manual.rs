//! The registry, and the part of the manual that comes from it.

use std::fs;

use upstar_rules::goal::GOAL_GAMES;
use upstar_rules::{Genre, Listing};

use crate::support::{registry, root};

/// Each row of the table, with what it says before the names.
const ROWS: [(Genre, &str); 5] = [
    (Genre::Grid, "Grids | "),
    (Genre::Strip, "Strips | "),
    (
        Genre::Heaps,
        "Heaps | Those of [heaps.md](heaps.md), `partizan_octal`, `partizan_subtraction`, and ",
    ),
    (Genre::Graph, "Graphs | "),
    (Genre::Goal, "Won by a goal | "),
];

const HEADING: &str = "| Kind | Rulesets |\n|---|---|\n";

fn names_of<T>(entries: &[Listing<T>], genre: Genre) -> Vec<String> {
    let chosen = entries.iter().filter(|entry| entry.genre == genre);
    chosen.map(|entry| format!("`{}`", entry.name)).collect()
}

/// With `UPDATE_DOCS=1`, this writes the table.
#[test]
fn the_table_of_rulesets_is_current() {
    let mut rows = String::new();
    for (genre, start) in ROWS {
        let names = [names_of(&registry(), genre), names_of(GOAL_GAMES, genre)].concat();
        rows += &format!("| {start}{} |\n", names.join(", "));
    }
    let path = root().join("docs/rulesets.md");
    let page = fs::read_to_string(&path).unwrap();
    let (before, table) = page.split_once(HEADING).unwrap();
    let (_, after) = table.split_once("\n\n").unwrap();
    let current = format!("{before}{HEADING}{rows}\n{after}");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &current).unwrap();
    }
    assert!(
        fs::read_to_string(&path).unwrap() == current,
        "docs/rulesets.md is stale: run with UPDATE_DOCS=1"
    );
}

#[test]
fn the_registry_is_in_alphabetical_order() {
    let names: Vec<&str> = registry().iter().map(|entry| entry.name).collect();
    assert!(names.is_sorted_by(|a, b| a < b), "{names:?}");
}

/// A file that is left out of the registry is not even compiled, so nothing else would tell.
#[test]
fn every_file_of_a_game_is_in_the_registry() {
    let names: Vec<&str> = registry().iter().map(|entry| entry.name).collect();
    for file in fs::read_dir(root().join("crates/upstar-rules/src/games")).unwrap() {
        let path = file.unwrap().path();
        let stem = path.file_stem().unwrap().to_str().unwrap();
        let is_game = !["mod", "prelude", "shared"].contains(&stem) && !stem.starts_with('.');
        assert!(
            !is_game || names.contains(&stem),
            "{stem} is not in games/mod.rs"
        );
    }
}
