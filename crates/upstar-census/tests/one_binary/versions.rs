//! Raising a census to version 2, and building on what it then holds.

use rusqlite::Connection;
use upstar_census::{FamilyKind, Mutability};

use crate::support::{Census, Job, whole};

#[test]
fn only_a_result_that_is_no_short_value_raises_the_version() {
    let census = Census::new();
    census
        .sweep("toads_frogs", &whole(FamilyKind::Sizes(6)))
        .unwrap();
    // On one square, nothing can move.
    census
        .sweep("backsliding", &whole(FamilyKind::Sizes(1)))
        .unwrap();
    assert_eq!(census.version(), "1");
    let games = census.rows("SELECT * FROM games");
    let toads_frogs = census.contents("toads_frogs");
    let own_view = "CREATE VIEW mine AS SELECT COUNT(*) FROM census_counts JOIN games USING (value)
                    WHERE ruleset = 'toads_frogs'";
    let connection = Connection::open(census.path()).unwrap();
    connection.execute_batch(own_view).unwrap();
    let mine = census.rows("SELECT * FROM mine");

    census
        .sweep("backsliding", &whole(FamilyKind::Sizes(4)))
        .unwrap();
    assert_eq!(census.version(), "2");
    assert_eq!(census.rows("SELECT * FROM games")[..games.len()], games);
    assert_eq!(census.contents("toads_frogs"), toads_frogs);
    assert_eq!(census.rows("SELECT * FROM mine"), mine);
    assert_eq!(census.rows("PRAGMA integrity_check"), [["ok"]]);

    let at_once = Census::new();
    at_once
        .sweep("backsliding", &whole(FamilyKind::Sizes(4)))
        .unwrap();
    assert_eq!(
        census.contents("backsliding"),
        at_once.contents("backsliding")
    );
}

#[test]
fn what_needs_a_short_value_is_null() {
    let census = Census::new();
    let summary = census
        .sweep("backsliding", &whole(FamilyKind::Sizes(2)))
        .unwrap();
    assert_eq!(summary.hottest, None);
    let summary = census
        .sweep("misere kayles", &whole(FamilyKind::Sizes(0)))
        .unwrap();
    assert_eq!((summary.positions, summary.values), (1, 0));
    let rows = census.rows(
        "SELECT value, outcome, birthday, width, is_number, mean, temperature_real
         FROM census_values WHERE value IS NULL OR value = 'on' ORDER BY value",
    );
    let rows = Vec::from_iter(rows.iter().map(|row| row.join(" ")));
    assert_eq!(
        rows,
        [
            "null N null null null null null",
            "on L null null null null null"
        ]
    );
}

#[test]
fn the_recheck_notices_other_rules_of_any_kind() {
    let family = &whole(FamilyKind::Sizes(4));
    for (ruleset, impostor) in [
        ("misere toads_frogs", "toads_frogs"),
        ("misere clobber", "misere konane"),
        ("backsliding", "toads_frogs"),
    ] {
        let census = Census::new();
        census.sweep(ruleset, family).unwrap();
        let resume = |given, mutability| {
            census.run(Job {
                ruleset: given,
                mutability,
                ..Job::new(ruleset, family)
            })
        };
        resume(ruleset, Mutability::PromisedFixed).unwrap();
        resume(ruleset, Mutability::MayChange).unwrap();
        let error = resume(impostor, Mutability::MayChange).unwrap_err();
        assert!(error.message().contains("with other rules"), "{error}");
    }
}
