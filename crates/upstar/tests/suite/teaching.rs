//! Lessons and their records, as the commands give them; and what the other tests of teaching share.

mod explanations;
mod strategies;
mod worksheets;

use std::fs;

use serde_json::Value as Json;
use upstar_teach::Report;

use crate::errors::transcript;
use crate::support::{upstar, upstar_with};

fn json(report: &Report) -> Json {
    serde_json::to_value(report).unwrap()
}

#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "{phrase} is not in\n{text}");
    }
}

/// Left can move to 2 and win, or go round by 1 for ever.
const ROUNDABOUT: &str = "token(\"0>1:L 1>0:R 0>2:L\", 0)";
/// Both players must keep to the cycle 0, 1, since from 2 the other wins.
const STANDOFF: &str = "token(\"0>1 1>0 0>2 1>2 2>3\", 0)";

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
