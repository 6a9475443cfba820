//! Stepping through a record: which marks hold at a move, and how far the record can be followed.

use serde_json::{Value as Json, json};
use upstar_go::{Collection, MoveMarks, Options};
use upstar_value::Player;

use crate::support::{analysis, board, case, json, points, review};

/// White's A5 is captured at move 3, and the point is White's again at move 8.
const RECAPTURE: &str = "(;SZ[5];B[ba];W[aa];B[ab];W[ca];B[ee];W[bb];B[ed];W[aa])";

fn dead_at(moves: usize, stones: &str) -> MoveMarks {
    MoveMarks {
        moves: Some(moves),
        dead: points(stones),
        ..MoveMarks::default()
    }
}

fn board_at(file: &str, moves: usize, marks: &[MoveMarks]) -> Json {
    let options = Options {
        moves: Some(moves),
        marks: marks.to_vec(),
        ..Options::default()
    };
    board(file, &options)
}

#[test]
fn a_mark_holds_from_its_move_while_its_stone_stays() {
    let marks = [dead_at(2, "A5"), dead_at(6, "E1")];
    let dead = |moves| board_at(RECAPTURE, moves, &marks)["dead"].clone();
    assert_eq!(dead(2), json!(["A5"]));
    assert_eq!(dead(5), json!([]));
    assert_eq!(dead(6), json!(["E1"]));
}

#[test]
fn a_mark_of_dead_ends_when_the_chain_grows_and_one_of_safe_grows_with_it() {
    let rescue = "(;SZ[5]AB[ca][cb][cc];B[ab];W[ee];B[bb])";
    assert_eq!(
        board_at(rescue, 2, &[dead_at(1, "A4")])["dead"],
        json!(["A4"])
    );
    assert_eq!(board_at(rescue, 3, &[dead_at(1, "A4")])["dead"], json!([]));
    let safe = MoveMarks {
        moves: Some(6),
        safe: points("E1"),
        ..MoveMarks::default()
    };
    assert_eq!(board_at(RECAPTURE, 8, &[safe])["safe"], json!(["E2", "E1"]));
}

#[test]
fn a_later_mark_replaces_an_earlier_one() {
    let safe = MoveMarks {
        moves: Some(7),
        safe: points("E2"),
        ..MoveMarks::default()
    };
    let lifted = MoveMarks {
        unmarked: points("E1"),
        ..MoveMarks::default()
    };
    let marks = [lifted, safe, dead_at(5, "E1")];
    let shown = |moves| {
        let board = board_at(RECAPTURE, moves, &marks);
        json!([board["safe"], board["dead"]])
    };
    assert_eq!(shown(6), json!([[], ["E1"]]));
    assert_eq!(shown(7), json!([["E2", "E1"], []]));
    assert_eq!(shown(8), json!([[], []]));
}

#[test]
fn a_mark_of_the_file_is_lifted_only_for_that_position() {
    let file = "(;SZ[5];B[aa]MA[aa];W[ee]MA[aa]SQ[ee])";
    let lifted = [MoveMarks {
        moves: Some(1),
        unmarked: points("A5"),
        ..MoveMarks::default()
    }];
    assert_eq!(board_at(file, 1, &[])["dead"], json!(["A5"]));
    assert_eq!(board_at(file, 1, &lifted)["dead"], json!([]));
    assert_eq!(board_at(file, 2, &lifted)["dead"], json!(["A5"]));
}

#[test]
fn a_review_takes_no_mark_back_to_an_earlier_move() {
    let options = Options {
        marks: vec![dead_at(2, "A2")],
        ..Options::default()
    };
    let judged = review(&case("killed-group.sgf"), &options);
    assert_eq!(judged["moves"][0]["lost"], json!(["14", "14"]));
}

#[test]
fn a_record_can_be_followed_up_to_an_illegal_move() {
    for (file, cause) in [
        ("(;SZ[5];B[aa];W[bb];B[bb];W[cc])", "move 3: Black plays"),
        ("(;SZ[5];B[aa];W[bb];B[cc];AW[ab][ba])", "move 3: Black's"),
    ] {
        let end = board(file, &Options::default());
        assert_eq!(end["moves"], 2);
        assert_eq!(end["to_play"], "Black");
        assert!(end["illegal_move"].as_str().unwrap().contains(cause));
    }
    assert!(board(RECAPTURE, &Options::default())["illegal_move"].is_null());
}

#[test]
fn the_user_may_say_whose_turn_it_is() {
    let just_taken = "(;SZ[5]AB[ba][ab][bc]AW[ca][bb][db][cc];B[cb])";
    let turn_and_ban = |to_play| {
        let options = Options {
            to_play,
            ..Options::default()
        };
        let report = json(&analysis(just_taken, &options));
        json!([report["to_play"], report["ko_ban"]])
    };
    assert_eq!(turn_and_ban(Some(Player::Right)), json!(["white", "B4"]));
    assert_eq!(turn_and_ban(Some(Player::Left)), json!(["black", null]));
}

#[test]
fn a_file_lists_its_games_even_if_one_is_broken() {
    let file = "(;PB[Ann]PW[Bo]DT[2001];B[aa])(;B[aa]!)\n(;GN[Lesson])";
    assert_eq!(
        json(&Collection::read(file.as_bytes()).unwrap()),
        json!({"games": 3, "titles": ["Ann – Bo, 2001", "", "Lesson"]})
    );
}
