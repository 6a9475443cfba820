//! Sweeps of games that are not short games under normal play.

use std::collections::BTreeSet;

use super::folder::{Censuses, NULL};
use super::{applied, exhibits};
use crate::rule_files::shipped;
use crate::support::{calculator, eval, eval_in};

/// What a sweep should keep of each position.
#[derive(Clone, Copy, PartialEq)]
enum Kept {
    Outcome,
    Value,
}

/// Compares a sweep with the calculator, position by position. `count` is that of the whole family,
/// illegal positions included. Returns the outcomes that occur.
#[track_caller]
fn check(ruleset: &str, flags: &str, count: u64, kept: Kept) -> BTreeSet<String> {
    let folder = Censuses::new();
    let mut calculator = calculator();
    folder.sweep("a", ruleset, &format!("{flags} --positions"));
    let query = "SELECT position, size, value, outcome FROM census_positions";
    let positions = folder.rows("a", query);
    let summary = &folder.json("query a")["rows"][0];
    assert_eq!(summary["positions"], positions.len(), "{ruleset}");
    assert_eq!(summary["illegal"], count - positions.len() as u64);
    let texts = BTreeSet::from_iter(positions.iter().map(|row| &row[0]));
    assert_eq!(texts.len(), positions.len(), "{ruleset}");

    for row in &positions {
        let game = match ruleset.strip_suffix(" p)") {
            Some(start) => format!("{start} {:?})", row[0]),
            None => applied(ruleset, &row[0]),
        };
        let outcome = eval_in(&mut calculator, &format!("outcome({game})"));
        assert_eq!(outcome, row[3], "{game}");
        match kept {
            Kept::Outcome => assert_eq!(row[2], NULL, "{game}"),
            Kept::Value => {
                assert_eq!(eval_in(&mut calculator, &game), row[2], "{game}");
                assert_eq!(eval_in(&mut calculator, &row[2]), row[2], "{game}");
            }
        }
    }

    // Without its positions, a sweep may take a quicker way.
    folder.sweep("b", ruleset, flags);
    for name in ["a", "b"] {
        let query = "SELECT value, outcome, least_size, example, positions FROM census_values";
        let mut stored = folder.rows(name, query);
        stored.sort();
        assert_eq!(stored, exhibits(&positions), "{ruleset}");
    }
    positions.into_iter().map(|row| row[3].clone()).collect()
}

#[test]
fn misere_play_has_its_own_outcomes() {
    for (ruleset, flags, count) in [
        ("misere(clobber)", "--board 2x3", 729),
        ("misere(domineering)", "--board 3x3", 512),
        ("misere(swap_colours(domineering))", "--board 2x4", 256),
        ("misere(cram)", "--shapes 6", 307),
        ("misere(hackenbush)", "--max-size 5", 63),
        ("misere(kayles)", "--max-size 300", 301),
        ("misere(wythoff)", "--max-size 9", 55),
        (&shipped("last_loses"), "--max-size 40", 41),
    ] {
        check(ruleset, flags, count, Kept::Outcome);
    }
}

#[test]
fn games_with_goals_have_outcomes() {
    check("hex", "--board 2x3", 729, Kept::Outcome);
    check("hex", "--board 3x2", 729, Kept::Outcome);
    check("y", "--max-size 7", 3 + 27 + 729, Kept::Outcome);
    let outcomes = check("in_a_row(3, p)", "--max-size 6", 1093, Kept::Outcome);
    assert!(
        ["D", "LD", "DR"]
            .iter()
            .all(|&with_draw| outcomes.contains(with_draw))
    );
}

#[test]
fn loopy_games_have_values() {
    check("backsliding", "--max-size 6", 1093, Kept::Value);
    check(
        "swap_colours(backsliding)",
        "--max-size 4",
        121,
        Kept::Value,
    );
}

/// Its uniform boards are short games, which a sweep must not take as a licence to work in bulk.
#[test]
fn a_rule_file_that_can_repeat_has_values() {
    let folder = Censuses::new();
    folder.write(
        "slide.rules",
        "upstar rules 1\ngame grid\npieces x o\n\
         left move \"x.\" -> \".x\" going orthogonally\n\
         left move \"xo\" -> \".x\" going orthogonally\n\
         right is left with colours swapped\n",
    );
    let ruleset = format!("load({:?})", folder.path("slide.rules"));
    check(&ruleset, "--board 2x2", 81, Kept::Value);
    check(&ruleset, "--max-size 4", 121, Kept::Value);
}

#[test]
fn equal_loopy_values_have_one_row() {
    let folder = Censuses::new();
    let mut calculator = calculator();
    folder.sweep("a", "backsliding", "--max-size 6");
    let values = folder.rows("a", "SELECT value FROM census_values").concat();
    assert!(values.len() > 10);
    for (index, a) in values.iter().enumerate() {
        for b in &values[..index] {
            let question = format!("({a}) == ({b})");
            assert_eq!(eval_in(&mut calculator, &question), "false", "{question}");
        }
    }
}

#[test]
fn all_nine_outcomes_are_kept() {
    let folder = Censuses::new();
    let games = [
        "on",
        "off",
        "*",
        "0",
        "dud",
        "{0|dud}",
        "{dud|0}",
        "{off|dud}",
        "{dud|on}",
    ];
    let ruleset = format!("[{}][p + 1]", games.join(", "));
    folder.sweep("a", &ruleset, "--max-size 8 --positions");
    let query = "SELECT outcome FROM census_positions ORDER BY position";
    let outcomes = folder.rows("a", query).concat();
    assert_eq!(outcomes, ["L", "R", "N", "P", "D", "LD", "DR", "RD", "DL"]);
}

#[test]
fn loony_games_have_values() {
    check("top_entails", "--max-size 40", 41, Kept::Value);
    check("nimstring", "--board 1x2", 128, Kept::Value);
    check("nimstring", "--trees 5", 36, Kept::Value);
}

#[test]
fn dots_and_boxes_has_outcomes() {
    check("dots_and_boxes", "--max-size 2", 16 + 128, Kept::Outcome);
    let outcomes = check("dots_and_boxes", "--board 2x1", 128, Kept::Outcome);
    assert_eq!(Vec::from_iter(outcomes), ["D", "N", "P"]);

    // Of the 128 boards, 2 × 8 - 1 have a box that is complete, and one has both.
    let folder = Censuses::new();
    folder.sweep("a", "dots_and_boxes", "--board 2x1");
    let by_size = folder.rows(
        "a",
        "SELECT SUM(positions) FROM census_counts GROUP BY size",
    );
    assert_eq!(by_size.concat(), ["1", "14", "113"]);
}

#[test]
fn a_question_that_needs_values_refuses_outcomes() {
    let folder = Censuses::new();
    folder.sweep("a", "hex", "--board 1x1");
    for question in ["hottest", "birthdays", "statistics", "caps"] {
        folder.assert_refused(&format!("query a {question}"), "needs a short value");
    }
    for question in ["growth", "cheapest 0"] {
        folder.assert_refused(&format!("query a {question}"), "needs a value");
    }
    folder.assert_refused("query a cheapest misere(nim(2))", "only the outcome");

    let summary = folder.json("query a");
    assert_eq!(summary["rows"][0]["values"], 0);
    assert!(summary["rows"][0]["hottest"].is_null());
    assert_eq!(summary["notes"][1], "Outcomes of hex: 1 L, 1 N, 1 R.");
    let values = folder.run("query a values --csv").output;
    assert!(values.contains("\nhex,,1,x,1,,,,L,,"), "{values}");
    for line in ["report", "birthdays -o a.svg", "growth -o b.svg"] {
        assert_eq!(folder.run(&format!("query a {line}")).status, 0, "{line}");
    }
}

#[test]
fn a_question_says_what_it_leaves_out() {
    let folder = Censuses::new();
    folder.sweep("a", "push", "--max-size 4");
    let alone = folder.json("query a statistics");
    folder.sweep("a", "hex", "--board 2x2");
    folder.sweep("a", "top_entails", "--max-size 6");
    assert_eq!(folder.json("query a statistics --ruleset push"), alone);

    // The stacks of 1 and 3 are loony.
    for question in ["hottest", "birthdays", "statistics", "caps"] {
        let output = folder.run(&format!("query a {question}")).output;
        assert!(output.contains("leaves out 81 of hex"), "{output}");
        assert!(output.contains("leaves out 2 of top_entails"), "{output}");
    }
    let hottest = folder.json("query a hottest --top 1000")["rows"].take();
    let mut rows = hottest.as_array().unwrap().iter();
    assert!(rows.all(|row| row["temperature"].is_string()));

    let growth = folder.json("query a growth --ruleset top_entails")["rows"].take();
    let new = Vec::from_iter(growth.as_array().unwrap().iter().map(|row| &row["new"]));
    assert_eq!(
        eval("[top_entails(n) for n in 0..6]"),
        "[0, loony, 0, loony, *, 0, *2]"
    );
    assert_eq!(new, [1, 1, 0, 0, 1, 0, 1]);

    let loony = &folder.json("query a cheapest top_entails(3)")["rows"][0];
    assert_eq!(loony["value"], "loony");
    assert_eq!(loony["example"], "1");
    assert_eq!(loony["positions"], 2);
    assert!(loony["birthday"].is_null());
    assert_eq!(folder.run("query a report").status, 0);
}
