//! Tests of a user's strategy.

use serde_json::Value as Json;
use upstar::Player;
use upstar_api::Session;
use upstar_teach::Report;

use super::{ROUNDABOUT, STANDOFF, assert_says, json};
use crate::support::{budget, upstar};

const TAKE_UP_TO_3: &str = "subtraction([1, 2, 3])";

fn test_strategy(game: &str, strategy: &str) -> Report {
    Session::default()
        .test_strategy(game, strategy, Player::Left, None, None, &budget())
        .unwrap_or_else(|error| panic!("{strategy}: {error}"))
}

fn tested(game: &str, strategy: &str) -> Json {
    json(&test_strategy(game, strategy))
}

#[test]
fn strategies_are_verified_or_refuted() {
    let take = TAKE_UP_TO_3;
    let greedy = tested(take, "Always take the most");
    assert_eq!(greedy["counterexample"]["size"], 5);
    assert_eq!(greedy["counterexample"]["line"][0]["leaves"], "2");
    let from_18 = tested(&format!("{take}(18)"), "always take the most");
    assert_eq!(from_18["counterexample"]["line"][1]["leaves"], "12");
    assert_eq!(
        tested(take, "leave a multiple of 5")["counterexample"]["size"],
        5
    );
}

#[test]
fn a_strategy_that_works_says_how_far_that_is_established() {
    let take = TAKE_UP_TO_3;
    for (game, strategy, scope) in [
        (take, "leave a multiple of four", "proved for all sizes"),
        (take, "take n mod 4", "proved for all sizes"),
        (take, "Make four", "proved for all sizes"),
        (take, "take 4 - k", "proved for all sizes"),
        (take, "make the round add up to 4", "proved for all sizes"),
        (
            take,
            "Leave a multiple of 4. Whoever has to move from there loses.",
            "proved for all sizes",
        ),
        (
            "subtraction([1, 3, 4])",
            "Leave a number with remainder 0 or 2 when divided by 7.",
            "proved for all sizes",
        ),
        (
            "target(31, 1..4)",
            "Land on a total with a distance to 31 that is a multiple of 5",
            "checked against every reply, for this position only",
        ),
        (
            "subtraction(is_square)(20)",
            "Leave one of these numbers: 0, 2, 5, 7, 10, 12, 15, 17 or 20.",
            "checked against every reply, for this position only",
        ),
        (
            "nim(3, 3)",
            "copy my opponent",
            "checked against every reply, for this position only",
        ),
        (take, "n == 4 * (n div 4)", "checked up to 200"),
        (
            "misere(subtraction([1, 2, 3]))",
            "leave 1 more than a multiple of 4",
            "proved for all sizes",
        ),
        (
            "subtraction([1, 3, 4])",
            "leave n mod 7 == 0 or n mod 7 == 2",
            "proved for all sizes",
        ),
        (
            "nim(4) + nim(6) + nim(5)",
            "(a xor b xor c) == 0",
            "checked against every reply, for this position only",
        ),
        (
            "cram(2, 4)",
            "mirror",
            "checked against every reply, for this position only",
        ),
        (
            "domineering(3, 3)",
            "G >= 0",
            "checked against every reply, for this position only",
        ),
    ] {
        assert_eq!(tested(game, strategy)["scope"], scope, "{game}: {strategy}");
    }
}

#[test]
fn replies_and_near_misses_are_tested_fairly() {
    let take = TAKE_UP_TO_3;
    let copying = &tested(take, "copy my opponent")["counterexample"];
    assert_eq!(copying["size"], 4);
    assert_eq!(copying["line"][0]["move"], copying["line"][1]["move"]);
    // A k of the user's own is not the opponent's take, so the rule is tested going first too.
    let going_first = tested(&format!("{take}(5)"), "any([n == 4 * k for k in 0..2])");
    assert_eq!(going_first["verdict"], "works");
    assert_eq!(tested(take, "make 5")["counterexample"]["size"], 4);
    // This agrees with the right rule for the first 300 heaps, so it is checked but never proved.
    assert_eq!(
        tested(take, "n mod 4 == 0 and n < 300")["scope"],
        "checked up to 200"
    );
    assert_eq!(
        tested(take, "n mod 4 == 0 or n mod 301 == 299")["counterexample"]["size"],
        301
    );
    assert_eq!(
        tested("nim(n) + nim(2) + nim(1)", "mirror")["verdict"],
        "fails"
    );
}

#[test]
fn a_strategy_that_can_go_round_for_ever_does_not_win() {
    let report = test_strategy(ROUNDABOUT, "true");
    let facts = json(&report);
    assert_eq!(facts["verdict"], "fails");
    assert_eq!(facts["counterexample"]["line"].as_array().unwrap().len(), 2);
    assert_says(
        &report.page.to_string(),
        &["can go on for ever", "brings it nearer is: move to 2"],
    );
    assert_eq!(
        tested("backsliding(\"t..f\")", "\"pass\"")["verdict"],
        "fails"
    );
    let direct = Session::default()
        .test_strategy(
            ROUNDABOUT,
            "\"move to 2\"",
            Player::Left,
            None,
            None,
            &budget(),
        )
        .unwrap();
    assert_eq!(json(&direct)["verdict"], "works");
}

#[test]
fn endless_play_holds_a_draw() {
    let careful = test_strategy(STANDOFF, "not wins(G, right)");
    assert_says(&careful.page.to_string(), &["It never loses"]);
    let careless = test_strategy(STANDOFF, "true");
    assert_says(
        &careless.page.to_string(),
        &[
            "you could hold the draw",
            "where the strategy allows: move to 2",
        ],
    );
}

#[test]
fn a_childs_strategy_is_tested_as_it_is_meant() {
    let race = "target(21, [1, 2, 3])";
    let pile = "subtraction([1, 2, 3])(14)";
    for (game, strategy, verdict) in [
        ("nim(5, 5)", "copy my friend", "works"),
        ("nim(5, 5)", "take the same as the computer", "works"),
        ("nim(5, 5)", "copy that move in the other pile", "works"),
        (
            "nim(5, 7)",
            "make the two sides of the mirror match",
            "works",
        ),
        (race, "land on 1, 5, 9, 13, 17", "works"),
        (race, "make 1, 5, 9, 13 or 17", "works"),
        (race, "make 17", "fails"),
        (race, "say multiples of 4", "fails"),
        (race, "keep to the landmarks", "works"),
        (pile, "leave 4, 8 or 12", "works"),
        (pile, "leave the 4 times table", "works"),
        (pile, "leave none left over", "works"),
        (pile, "take the left-overs", "works"),
        (pile, "I always take 3", "fails"),
        ("subtraction([1, 3])(7)", "take 1-3", "works"),
        ("subtraction([1, 3])(7)", "take 3 if you can", "works"),
    ] {
        assert_eq!(tested(game, strategy)["verdict"], verdict, "{strategy}");
    }
    assert_eq!(
        tested(TAKE_UP_TO_3, "make 4")["title"],
        "The strategy: make each round add up to 4"
    );
    // No word is passed over.
    for strategy in [
        "copy my opponent unless 1 is left",
        "make my opponent take 1",
        "go second",
    ] {
        assert_eq!(upstar(&["strategy", pile, strategy]).0, 2, "{strategy}");
    }
}

#[test]
fn boards_of_different_sizes_are_not_taken_for_each_other() {
    // Any move wins on one cell. On four, the acute corners lose.
    let report = Session::default()
        .test_strategy("hex(n + 1)", "true", Player::Left, None, Some(2), &budget())
        .unwrap();
    assert_eq!(json(&report)["counterexample"]["size"], 1);
}
