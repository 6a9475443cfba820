//! The stored format of a lesson.

use serde_json::{Value as Json, json};
use upstar_teach::read_record;
use upstar_value::PlayConvention::Normal;

use crate::support::{heap, new_lesson, type_lines, with_referee};

/// The record of a game between friends, with every kind of event.
fn record() -> Json {
    let mut text = String::new();
    with_referee(|referee| {
        let start = heap(&[1, 2], 2, Normal);
        let mut lesson = new_lesson(7);
        lesson.has_friend = true;
        let lines = ["predict a win", "hint", "why", "2", "undo", "1", "1"];
        type_lines(referee, &mut lesson, &start, &lines);
        text = lesson.record(referee, &start, "heap").unwrap();
    });
    serde_json::from_str(&text).unwrap()
}

#[test]
fn the_keys_keep_their_order() {
    let mut record = record();
    record["proved"]["explanation"]["blocks"] = json!([]);
    let expected = json!({
        "format": "upstar lesson record",
        "version": 1,
        "rules": [
            "Two players take turns.",
            "On your turn, take 1 or 2 counters from the pile.",
            "Whoever takes the last counter wins.",
        ],
        "start": {
            "expression": "heap", "position": "2",
            "first": "left", "pupil": "left", "opponent": "friend",
        },
        "happened": {
            "seed": "7",
            "events": [
                {"text": "a win", "kind": "prediction", "after_moves": 0},
                {"kind": "hint", "after_moves": 0},
                {"kind": "explanation", "after_moves": 0},
                {"player": "left", "move": "take 2", "kind": "move", "after_moves": 0},
                {"kind": "undo", "after_moves": 1},
                {"player": "left", "move": "take 1", "kind": "move", "after_moves": 0},
                {"player": "right", "move": "take 1", "kind": "move", "after_moves": 1},
            ],
            "moves": [
                {"player": "left", "move": "take 1", "leaves": "1"},
                {"player": "right", "move": "take 1", "leaves": "0"},
            ],
            "result": "right",
        },
        "proved": {
            "winner_after_each_move": ["left", "right", "right"],
            "first_slip": 1,
            "explanation": {"title": "Take 1 or 2 from a pile of 2", "blocks": []},
        },
    });
    assert_eq!(record.to_string(), expected.to_string());
}

#[test]
fn a_record_is_passed_on_as_it_was_read() {
    let mut record = record();
    record["class"] = "4b".into();
    let report = serde_json::to_value(read_record(&record.to_string()).unwrap()).unwrap();
    assert_eq!(report["record"].to_string(), record.to_string());
    assert_eq!(
        report["title"],
        "Lesson record: Take 1 or 2 from a pile of 2"
    );
}

#[test]
fn damaged_records_are_refused() {
    const DAMAGED: &str = "a part of this lesson record is missing or damaged";
    let newer = "it is a lesson record of version 2, which needs a newer upstar";
    let sound = record();
    for (pointer, replacement, cause) in [
        ("/format", json!("a census"), "it is not a lesson record"),
        ("/version", json!(2), newer),
        ("/version", Json::Null, DAMAGED),
        ("/rules", json!([1]), DAMAGED),
        ("/start/pupil", json!("middle"), DAMAGED),
        ("/happened/events/0/kind", json!("dance"), DAMAGED),
        ("/happened/events/3/player", Json::Null, DAMAGED),
        ("/happened/events/3/after_moves", json!(u64::MAX), DAMAGED),
        ("/proved/winner_after_each_move", json!(["left"]), DAMAGED),
        ("/proved/explanation", json!({}), DAMAGED),
    ] {
        let mut record = sound.clone();
        *record.pointer_mut(pointer).unwrap() = replacement;
        assert_eq!(
            read_record(&record.to_string()).unwrap_err(),
            cause,
            "{pointer}"
        );
    }
    let cut_short = read_record(&sound.to_string()[..100]).unwrap_err();
    assert!(cut_short.starts_with("it is not a lesson record: EOF"));
}
