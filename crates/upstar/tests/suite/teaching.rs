//! Explanations, tests of strategies, play and worksheets.

use std::fs;

use fastrand::Rng;
use serde_json::Value as Json;
use upstar::Player;
use upstar_api::Session;
use upstar_teach::Report;

use crate::errors::transcript;
use crate::rule_files::{load, shipped};
use crate::rulesets::{names, sample};
use crate::support::{budget, eval, upstar, upstar_with};

const TAKE_UP_TO_3: &str = "subtraction([1, 2, 3])";

fn json(report: &Report) -> Json {
    serde_json::to_value(report).unwrap()
}

fn explained(position: &str) -> Report {
    Session::default()
        .explain(position, None, &budget())
        .unwrap_or_else(|error| panic!("{position}: {error}"))
}

#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "{phrase} is not in\n{text}");
    }
}

#[track_caller]
fn assert_explains(position: &str, method: &str, phrases: &[&str]) {
    let report = explained(position);
    let text = report.page.to_string();
    assert_eq!(json(&report)["cases"][0]["method"], method, "{text}");
    assert_says(&text, phrases);
}

fn test_strategy(game: &str, strategy: &str) -> Report {
    Session::default()
        .test_strategy(game, strategy, Player::Left, None, None, &budget())
        .unwrap_or_else(|error| panic!("{strategy}: {error}"))
}

fn tested(game: &str, strategy: &str) -> Json {
    json(&test_strategy(game, strategy))
}

#[test]
fn the_classroom_games_get_their_arguments() {
    assert_explains(
        "subtraction([1, 2, 3])(26)",
        "pairs",
        &[
            "take 2, leaving 24",
            "Leave a multiple of 4. [proved for all sizes]",
            "add up to 4",
        ],
    );
    assert_explains(
        "misere(subtraction([1, 2, 3])(18))",
        "pairs",
        &[
            "take 1, leaving 17",
            "1 more than a multiple of 4",
            "will leave 1 in the end",
        ],
    );
    assert_explains(
        "target(31, [1, 2, 3, 4])",
        "landmarks",
        &["1, 6, 11, 16, 21, 26 or 31", "must not go past 31"],
    );
    assert_explains(
        "target(30, [1, 2, 3, 4])",
        "landmarks",
        &["The second player wins"],
    );
    assert_explains(
        "nim(7) + nim(4)",
        "mirroring",
        &["take 3 from pile 1", "copies that move"],
    );
    assert_explains(
        "nim(3) + nim(4) + nim(5)",
        "nim-sum",
        &["Balance the bundles."],
    );
    assert_explains(
        "misere(nim(3) + nim(4) + nim(5))",
        "nim-sum",
        &["odd number of single counters"],
    );
    assert_explains(
        "subtraction([1, 3, 4])(20)",
        "remainders",
        &[
            "0 or 2 more than a multiple of 7",
            "7 is a trap, because a move can only leave 3, 4 or 6",
        ],
    );
    assert_explains(
        "subtraction([2, 4, 7])(30)",
        "remainders",
        &[
            "24, 27 or 30. [checked up to 30]",
            "Below that, leave 0 or 1. [proved for all sizes]",
        ],
    );
}

#[test]
fn piles_that_are_too_large_for_a_classroom_get_the_general_arguments() {
    assert_explains(
        "subtraction([1, 2, 3])(1026)",
        "pairs",
        &["take 2, leaving 1024", "take 4 - k", "proved for all sizes"],
    );
    assert_explains(
        "misere(subtraction([1, 2, 3])(1018))",
        "pairs",
        &["Stop answering once you have left 1"],
    );
    assert_explains(
        "nim(107) + nim(104)",
        "mirroring",
        &["part 1: take 3", "the same move is still there"],
    );
    assert_explains("nim(103) + nim(4) + nim(5)", "nim-sum", &["binary"]);
    assert_explains(
        "subtraction([1, 3, 4])(1020)",
        "remainders",
        &[
            "the answer to 3 would be 2, which is not allowed",
            "remainder 0 or 2 when divided by 7",
            "7 loses because 6, 4 and 3 all win",
        ],
    );
}

#[test]
fn other_games_get_their_arguments() {
    assert_explains("kayles(5) + nim(9) + kayles(3)", "nim-sum", &["Mex"]);
    assert_explains("kayles(8)", "mirroring", &["leaving 3 + 3"]);
    assert_explains("cram(4, 4)", "mirroring", &["half turn"]);
    assert_explains(
        "misere(nim(103) + nim(4) + nim(5))",
        "nim-sum",
        &["odd number of single counters"],
    );
    assert_explains(
        "domineering(2, 3) + hackenbush(\"BRR\") - 1",
        "values",
        &["{2|-1/2}"],
    );
    assert_explains("domineering(3, 3)", "tree", &["If their move is"]);
    assert_explains("tic_tac_toe()", "search", &["draw"]);
    assert_explains("subtraction(is_square)(40)", "table", &["checked up to 40"]);
    assert_explains(
        "nim(1e18) + nim(5) + nim(1e17)",
        "nim-sum",
        &["too many moves to list"],
    );
}

#[test]
fn rule_files_are_explained_as_well() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, lines: &str| {
        fs::write(
            folder.path().join(name),
            format!("upstar rules 1\n{lines}\n"),
        )
        .unwrap();
        load(&folder.path().join(name))
    };
    assert_explains(
        &format!("{}(18)", shipped("last_loses")),
        "pairs",
        &["proved for all sizes"],
    );
    assert_explains(
        &format!("{}(23)", shipped("no_repeat")),
        "remainders",
        &["a multiple of 5", "checked"],
    );
    assert_explains(
        &format!("{}(20)", shipped("at_most_half")),
        "table",
        &["1, 3, 7 or 15"],
    );
    assert_explains(
        &format!(
            "{}(26)",
            file("a", "game heaps\nmove leave n - t for t in 1..3")
        ),
        "pairs",
        &["take 2", "checked up to 26"],
    );
    assert_explains(
        &format!(
            "{}(0)",
            file(
                "b",
                "game heaps\nmove leave n + t for t in 1..4 if n + t <= 31"
            )
        ),
        "landmarks",
        &["1, 6, 11"],
    );
    assert_explains(
        &format!(
            "{}(7, 4)",
            file(
                "c",
                "game heaps a, b\n\
                 move take t from a for t in 1..a\n\
                 move take t from b for t in 1..b"
            )
        ),
        "mirroring",
        &["equal"],
    );
}

#[test]
fn every_ruleset_is_explained_with_a_winning_move() {
    let mut rng = Rng::with_seed(4);
    for name in names() {
        for wrap in ["", "", "misere"] {
            let position = format!("{wrap}({})", sample(&mut rng, name).expression);
            for case in json(&explained(&position))["cases"].as_array().unwrap() {
                let first = case["first"].as_str().unwrap();
                assert_eq!(
                    eval(&format!("wins({position}, {first})")),
                    (case["winner"] == first).to_string()
                );
                if let Some(made) = case["move"]
                    .as_str()
                    .filter(|_| case["scope"].as_str().unwrap().contains("position"))
                {
                    assert!(
                        eval(&format!("winning_moves({position}, {first})")).contains(made),
                        "{position}"
                    );
                }
            }
        }
    }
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
fn a_change_of_rules_names_the_step_that_fails() {
    for (new, size, step) in [
        ("subtraction([1, 3, 4])", 2, "legal"),
        ("subtraction([1, 2, 3, 4])", 4, "restores"),
        ("misere(subtraction([1, 2, 3]))", 0, "ending"),
    ] {
        let report = Session::default()
            .change("subtraction([1, 2, 3])", new, Player::Left, None, &budget())
            .unwrap();
        let facts = json(&report);
        assert_eq!(facts["first_difference"], size);
        assert_eq!(facts["failing_step"], step);
    }
}

/// Left can move to 2 and win, or go round by 1 for ever.
const ROUNDABOUT: &str = "token(\"0>1:L 1>0:R 0>2:L\", 0)";
/// Both players must keep to the cycle 0, 1, since from 2 the other wins.
const STANDOFF: &str = "token(\"0>1 1>0 0>2 1>2 2>3\", 0)";

#[test]
fn loopy_games_are_explained_by_moves_that_make_progress() {
    assert_eq!(
        json(&explained(ROUNDABOUT))["cases"][0]["move"],
        "move to 2"
    );
    assert_explains(
        "over + *",
        "tree",
        &["Left wins", "Always make such a move"],
    );
    for drawn in [STANDOFF, "on + off"] {
        assert_explains(drawn, "tree", &["It is a draw", "again. Go on as before."]);
    }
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
fn a_position_that_comes_back_is_pointed_out() {
    let output = upstar_with(&["play", ROUNDABOUT], b"1\nhint\n2\n").1;
    assert_says(
        &output,
        &[
            "has come before",
            "You can win with: move to 2.",
            "You win.",
        ],
    );
}

#[test]
fn in_any_game_why_says_who_is_winning_and_goes_back_to_the_slip() {
    let output = upstar_with(&["play", "kayles(3)"], b"take 2\nwhy\n").1;
    assert_says(
        &output,
        &[
            "The computer wins.",
            "This goes back to move 1",
            "The first player wins.",
        ],
    );
    let output = upstar_with(&["play", "kayles(4, 4)"], b"why\n").1;
    assert_says(
        &output,
        &["The computer can win from there", "\"you\" is the computer"],
    );
}

#[test]
fn a_family_of_targets_names_no_target_of_its_own() {
    let change = [
        "explain",
        "target(n, [1, 2, 3])",
        "--change",
        "target(n, [1, 2])",
    ];
    let text = upstar(&change).1;
    assert_says(&text, &["must not go past the target", "Target  Old"]);
    assert!(
        !text.contains("leave") && !text.contains("at size"),
        "{text}"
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

#[test]
fn a_lesson_is_played_reviewed_and_recorded() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("lesson.json").display().to_string();
    let typed = "predict I <b>win</b>\r\n7\n2\nundo\nHINT\nTake 3\n1\n";
    let arguments = [
        "play",
        "subtraction([1, 2, 3])(10)",
        "--seed",
        "1",
        "--record",
        &file,
    ];
    let (status, output, _) = upstar_with(&arguments, typed.as_bytes());
    assert_eq!(status, 0);
    insta::assert_snapshot!(output);
    let record: Json = serde_json::from_str(&fs::read_to_string(&file).unwrap()).unwrap();
    assert_eq!(record["proved"]["first_slip"], 1);
    assert_eq!(record["happened"]["result"], "right");
    assert!(
        upstar(&["lesson", &file, "-o", "-"])
            .1
            .contains("I &lt;b&gt;win")
    );
    assert_eq!(upstar_with(&arguments, b"").0, 2);
    assert!(
        upstar_with(&["play", "domineering(3, 3)"], b"B2 b1\n")
            .1
            .contains("The computer plays")
    );
}

#[test]
fn the_frozen_lesson_record_still_opens() {
    insta::assert_snapshot!(
        upstar(&[
            "lesson",
            &format!(
                "{}/tests/formats/lesson-v1.json",
                env!("CARGO_MANIFEST_DIR")
            )
        ])
        .1
    );
}

#[test]
fn worksheets_follow_their_seed() {
    let file = shipped("no_repeat");
    for subject in [
        "subtraction([1, 3, 4])",
        "kayles",
        "misere(nim)",
        "target(n, [1, 2, 3])",
        "target(31, [1, 2, 3, 4])",
        "nim(5, 9)",
        "misere(subtraction([1, 2])(30, 4, 5, 6))",
        "partizan_kayles",
        &file,
        "hackenbush",
        "domineering",
        "toads_frogs",
        "forms",
        "thermographs",
    ] {
        let sheet = |seed| {
            Session::default()
                .worksheet(subject, seed, &budget())
                .unwrap_or_else(|error| panic!("{subject}: {error}"))
                .html()
        };
        let html = sheet(1);
        let (questions, answers) = html.split_once("Answers to sheet").unwrap();
        let [questions, answers] = [questions, answers].map(|half| half.matches("<h2>").count());
        assert!(
            answers >= 4 && questions == answers + 1,
            "{subject}: {questions} and {answers}"
        );
        assert_eq!(sheet(1), sheet(1));
        assert_ne!(
            sheet(1).replace("heet 1", ""),
            sheet(2).replace("heet 2", "")
        );
    }
}

#[test]
fn the_working_for_a_hackenbush_string_is_right() {
    for seed in 0..20 {
        let sheet = Session::default()
            .worksheet("hackenbush", seed, &budget())
            .unwrap()
            .to_string();
        let sums: Vec<_> = sheet
            .lines()
            .filter(|line| line.starts_with(['1', '-']) && line.contains(" = "))
            .collect();
        assert_eq!(sums.len(), 3);
        for sum in sums {
            assert_eq!(eval(&sum.trim_end_matches('.').replace('=', "==")), "true");
        }
    }
}

#[test]
fn mistakes_get_a_mend() {
    insta::assert_snapshot!(transcript(&[
        &["explain", "kayles"],
        &["strategy", "nim", "be clever"],
        &["strategy", "nim", "m mod 2 == 0"],
        &["strategy", "domineering(2, 2)", "always take the most"],
        &["strategy", "domineering", "mirror"],
        &["explain", "nim", "--change", "nim(3)"],
        &["worksheet", "wythoff"],
        &["worksheet", "kayles(21)"],
        &["strategy", "kayles", "be clever"],
        &["worksheet", "nim", "-o", "sheet.pdf"],
        &["explain", "subtraction([1, 2, 3], 21)"],
        &["explain", "nim(3)", "--misere"],
        &["lesson", "no such file"],
    ]));
}
