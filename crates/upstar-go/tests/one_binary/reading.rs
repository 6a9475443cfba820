//! Go positions that need reading: sekis, protective moves, kos, life and death, and reviews.

use serde_json::{Value as Json, json};
use upstar_go::Options;
use upstar_value::Player;

use crate::support::{
    analysed, analysed_strictly, analysis, case, json, review, text, with_options,
};

/// The scores by territory with Black first, and with White first.
fn scores(report: &Json) -> [Json; 2] {
    ["black_first", "white_first"].map(|first| report["score"][first].clone())
}

#[test]
fn a_seki_is_seen_before_its_outside_liberty_is_filled() {
    assert_eq!(scores(&analysed(&case("seki-with-dame.txt")))[0], "7");
}

fn corner(rows: &[&str]) -> String {
    format!(
        "$$B\n{}$$ +------",
        rows.iter()
            .map(|row| format!("$$ |{row}\n"))
            .collect::<String>()
    )
}

#[test]
fn a_seki_with_an_eye_each_has_no_dead_stones_and_its_eyes_count_by_area() {
    let report = analysed(&corner(&["OOOXXXXX", "XXXOOOOX", ".X.O.OOX"]));
    assert_eq!(
        report["score"],
        json!({"black_first": "0", "white_first": "0"})
    );
    assert_eq!(
        report["area_score"],
        json!({"black_first": "1", "white_first": "1"})
    );
    assert_eq!(report["stones"]["dead"], json!([]));
}

#[test]
fn bent_four_in_the_corner_is_dead_by_territory() {
    assert_eq!(
        scores(&analysed(&corner(&[
            "XXXXX", "OOXXX", ".OXXX", "XOOOX", "XX.OX"
        ]))),
        ["16", "16"]
    );
}

#[test]
fn the_best_moves_agree_with_the_line() {
    let file = corner(&["XXXXXX", "OOOOXX", "...O.X", "...O.X"]);
    let report = with_options(
        file.as_bytes(),
        &Options {
            rules: Some("Chinese".into()),
            ..Options::default()
        },
    )
    .unwrap();
    let best = report["analysed"]["area"]["white_first"]["best_moves"]
        .as_array()
        .unwrap();
    assert!(
        best.contains(&report["analysed"]["line"]["white_first"][0]),
        "{report}"
    );
}

#[test]
fn a_false_eye_has_to_be_filled() {
    assert_eq!(scores(&analysed(&case("false-eye.txt"))), ["-5", "-5"]);
    let report = analysed(&case("false-eye.txt"));
    assert!(
        report["analysed"]["line"]["black_first"]
            .as_array()
            .unwrap()
            .contains(&json!("F3"))
    );
    assert_eq!(report["basis"], "checked");
}

#[test]
fn a_hane_on_a_partial_diagram_has_one_score() {
    assert_eq!(scores(&analysed(&case("hane-range.txt"))), ["1", "-1"]);
}

#[test]
fn the_l_group_is_dead_on_a_partial_diagram() {
    let report = analysed(&case("l-group-partial.txt"));
    assert_eq!(report["stones"]["dead"], json!(["B3", "C3", "D3", "D2"]));
    assert_eq!(
        report["score"]["black_first"],
        report["score"]["white_first"]
    );
}

#[test]
fn a_ko_is_filled_and_has_a_swing() {
    let file = case("halfpoint-ko.txt");
    assert_eq!(scores(&analysed(&file)), ["2", "1"]);
    assert_eq!(
        analysed(&file)["analysed"]["line"]["black_first"],
        json!(["E5", "pass", "D5"])
    );
    for komaster in [None, Some(Player::Left), Some(Player::Right)] {
        let report = with_options(
            file.as_bytes(),
            &Options {
                komaster,
                ..Options::default()
            },
        )
        .unwrap();
        assert_eq!(report["regions"][0]["swing"], "1");
    }
}

/// Black has just taken a ko. In the lower left, Black's eye space is as given.
fn ko_just_taken(eye_space: &str) -> String {
    let rows = [
        "XXXXXOO.O",
        "XXXXO1OOO",
        "XXXXXOO.O",
        "OOOOOOOOO",
        "XXXXXXOOO",
        &format!("{eye_space}XOOO"),
    ];
    let rows = [".X.XXOOOO"]
        .iter()
        .chain(&rows)
        .map(|row| format!("$$ |{row}|\n"))
        .collect::<String>();
    format!("$$B\n$$ ---------\n{rows}$$ ---------\n")
}

#[test]
fn the_ban_holds_unless_there_is_a_threat() {
    // Two separate eyes leave White no threat, and four in a row leave one.
    let [without, with] = ["..X..", "X...."].map(|eye_space| analysed(&ko_just_taken(eye_space)));
    assert_eq!(
        (&without["ko_ban"], &without["basis"]),
        (&json!("E5"), &json!("proved"))
    );
    assert_eq!(
        without["analysed"]["line"]["white_first"],
        json!(["pass", "E5"])
    );
    assert_eq!(without["score"]["white_first"], "5");
    assert_eq!(
        with["analysed"]["line"]["white_first"],
        json!(["C1", "D1", "E5", "pass", "F5"])
    );
    let ending = &with["analysed"]["territory"]["white_first"];
    assert_eq!(ending["ko_threats"], json!({"black": 0, "white": 1}));
    // One threat is within the error of counting them.
    assert_eq!(
        (&ending["score"], &ending["withheld"]),
        (&Json::Null, &json!("ko threats"))
    );
    assert!(text(&ko_just_taken("..X..")).contains("White may not take the ko at E5 at once."));
}

#[test]
fn territory_is_proved_by_alternating_play() {
    let rows = [
        "..XOO..", "..XOO..", "..XOO..", "..XOOO.", "..XX.O.", "...XXO.", "...XOO.",
    ];
    let file = format!(
        "$$B\n$$ -------\n{}$$ -------",
        rows.map(|row| format!("$$ |{row}|\n")).concat()
    );
    let report = analysed_strictly(&file);
    assert_eq!(
        (&report["basis"], &report["stones"]["assumed"]),
        (&json!("proved"), &json!([]))
    );
    assert_eq!(scores(&analysed_strictly(&file)), ["6", "6"]);
}

#[test]
fn a_territory_with_marked_stones_is_counted_when_it_is_studied() {
    let options = Options {
        dead: vec!["B9".into()],
        safe: vec!["D9".into()],
        region: Some("C8".into()),
        ..Options::default()
    };
    let analysis = analysis(&case("two-corners.txt"), &options);
    assert_eq!(json(&analysis)["analysed"]["count"], "11");
    assert!(
        analysis
            .page()
            .to_string()
            .contains("Its region counts B+11.")
    );
}

#[test]
fn a_mark_does_not_reach_back_in_a_review() {
    for dead in [vec![], vec!["A2".to_owned()]] {
        let first = &review(
            &case("killed-group.sgf"),
            &Options {
                dead,
                ..Options::default()
            },
        )["moves"][0];
        assert_eq!(
            (&first["lost"], &first["best_moves"], &first["doubtful"]),
            (&json!(["14", "14"]), &json!(["B1"]), &json!(false))
        );
    }
}

#[test]
fn a_review_can_be_kept_to_the_last_moves() {
    let report = review(
        &case("killed-group.sgf"),
        &Options {
            last: Some(2),
            ..Options::default()
        },
    );
    assert_eq!(
        (
            &report["first_move"],
            report["moves"].as_array().unwrap().len()
        ),
        (&json!(3), 2)
    );
}
