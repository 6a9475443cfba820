//! Go: regions, kos, the whole board and reviews.

use std::fs;

use serde_json::{Value as Json, json};
use upstar_api::Session;
use upstar_go::Options;

use crate::manual::root;
use crate::support::{assert_prints, budget, refusal, upstar, upstar_with};

pub fn with_options(file: &[u8], options: &Options) -> Result<Json, upstar::Error> {
    Session::default()
        .go(file, options, &budget())
        .map(|analysis| analysis.to_json())
}

pub fn analysed(file: &str, is_strict: bool) -> Json {
    with_options(
        file.as_bytes(),
        &Options {
            is_strict,
            ..Options::default()
        },
    )
    .unwrap_or_else(|error| panic!("{error}\n{file}"))
}

/// The report in words.
pub fn text(file: &str) -> String {
    Session::default()
        .go(file.as_bytes(), &Options::default(), &budget())
        .unwrap()
        .page()
        .to_string()
}

pub fn case(name: &str) -> String {
    fs::read_to_string(root().join("crates/upstar/tests/cases/go").join(name)).unwrap()
}

fn sample(name: &str) -> String {
    fs::read_to_string(root().join("examples").join(name)).unwrap()
}

fn game() -> String {
    format!("{}/tests/cases/gnugo.sgf", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn the_sample_has_its_answer_in_both_formats() {
    for name in ["corridors.sgf", "corridors.txt"] {
        let report = analysed(&sample(name), false);
        assert_eq!(
            (&report["count"], &report["score"]),
            (
                &json!("9/8"),
                &json!({"black_first": "2", "white_first": "1"})
            )
        );
        let figures: Vec<_> = report["regions"]
            .as_array()
            .unwrap()
            .iter()
            .map(|region| json!([region["count"], region["miai"], region["kind"]]))
            .collect();
        assert_eq!(
            json!(figures),
            json!([
                ["2", "1", "White's sente"],
                ["-17/8", "7/8", "gote"],
                ["5/4", "3/4", "gote"]
            ])
        );
        assert_eq!(report["stones"]["assumed"], json!([]));
    }
}

#[test]
fn regions_are_positions_of_the_calculator() {
    assert_prints(&[
        ("go(\"XXX|X.O|XOO\")", "*"),
        ("go(\"XXXXX|X.O.X|XXXXX\")", "4"),
        ("go(\"xxxx/x..o/xxxx\") - go(\"XXXX|X..O|XXXX\")", "0"),
        (
            "winning_moves(go(\"XXXXX|X...O|XXXXX\") - 2, left)",
            "[part 1: play d2]",
        ),
        (
            "after(go(\"XXXXX|XO..O|XXXXX\"), right, \"play d2\")",
            "{2|0}",
        ),
        // Seki: whoever plays is captured.
        ("go(\"XXXXXXXXX|XOOOOOOOX|XO.XXX.OX|#########\")", "0"),
        // Two eyes cost nothing.
        ("go(\"XXXXXXXX|XOOOOOOX|XO....OX|########\")", "-4"),
        (
            "[mean(go(\"XXXXXXX|XOOOOOX|XO...OX|#######\")), temperature(go(\"XXXXXXX|XOOOOOX|XO...OX|#######\"))]",
            "[7, 9]",
        ),
    ]);
    assert!(
        refusal("misere(go(\"XXXX|X..O|XXXX\"))")
            .message()
            .contains("needs the moves")
    );
    assert!(refusal("go(\"XXX|X..|XXX\")").message().contains("c2"));
}

#[test]
fn kos_have_thermographs() {
    let (taken, open) = ("go(\"XXOO|X.XO|XXOO\"", "go(\"XXOO|XO.O|XXOO\"");
    assert_prints(&[
        (
            &format!("[mean({taken})), temperature({taken}))]"),
            "[-1/3, 1/3]",
        ),
        (
            &format!("thermograph({open}))"),
            "walls([[-1, 3], [1/3, 1/3]], [[-1, -1], [1/3, 1/3]])",
        ),
        (
            &format!(
                "thermograph({open})) == walls([[-1, 3], [1/3, 1/3]], [[-1, -1], [1/3, 1/3]])"
            ),
            "true",
        ),
        // The komaster need not hurry, so the mast leans until the ko is no longer worth filling.
        (
            &format!("thermograph({taken}, komaster=left))"),
            "walls([[-1, 1], [1/3, -1/3]], [[-1, 1], [1/3, -1/3]])",
        ),
    ]);
    assert!(
        refusal(&format!("value({open}))"))
            .message()
            .contains("no canonical form")
    );
}

#[test]
fn partial_diagrams_marks_and_flags() {
    let corner = "[go]$$Wc The top right\r\n$$ ----------+\r\n$$ X O . . X |\r\n$$ X X X X X |\r\n$$ [a|Somewhere]\r\n[/go]";
    assert_eq!(analysed(corner, false)["count"], "4");
    let numbered = analysed(
        "$$B\n$$ X X X X X X\n$$ X . . . 2 O\n$$ X 1 X X X X\n$$ X X X X X X",
        false,
    );
    assert_eq!(
        (
            &numbered["count"],
            &numbered["regions"][0]["best_moves"]["black"]
        ),
        (&json!("5/4"), &json!(["D3"]))
    );
    let open = analysed(
        "$$ . . . . . . .\n$$ . X X X X . .\n$$ . X . . O O O\n$$ . X X X X O .",
        false,
    );
    assert!(!open["stones"]["given"].as_array().unwrap().is_empty());
    let wall = "(;SZ[9]AB[ea:ei]AW[fa:fi][bb]";
    assert_eq!(analysed(&format!("{wall})"), true)["count"], Json::Null);
    let marked = analysed(&format!("{wall}SQ[ea][fa]MA[bb])"), true);
    assert_eq!(
        (&marked["analysed"]["count"], &marked["stones"]["dead"]),
        (&json!("37"), &json!(["B8"]))
    );
    let flags = Options {
        safe: vec!["e9".into(), "F1".into()],
        dead: vec!["B8".into()],
        ..Options::default()
    };
    assert_eq!(
        with_options(format!("{wall})").as_bytes(), &flags).unwrap()["count"],
        "10"
    );
    assert!(
        with_options(
            format!("{wall})").as_bytes(),
            &Options {
                dead: vec!["A1".into()],
                ..flags
            }
        )
        .unwrap_err()
        .message()
        .contains("no stone at A1")
    );
}

#[test]
fn a_cut_at_the_rim_of_assumed_territory_is_seen() {
    // The rows below make the diagram so large that territory is soon assumed.
    let corner = "$$B komi 6.5\n$$ +-------\n$$ |....O.O\n$$ |...XOOO\n$$ |..X.OOO\n".to_owned()
        + &"$$ |XXXXOOO\n".repeat(9);
    let [assumed, strict] = [false, true].map(|is_strict| analysed(&corner, is_strict));
    assert_ne!(assumed["territory"]["assumed"], json!([]));
    assert_eq!(
        (&strict["count"], &strict["regions"][0]["miai"]),
        (&json!("-5/2"), &json!("2"))
    );
    assert_eq!(assumed["score"], strict["score"]);
    assert_eq!(
        assumed["regions"][0]["best_moves"],
        strict["regions"][0]["best_moves"]
    );
    // Reading leaves out a remote follow-up.
    assert_eq!(assumed["regions"][0]["miai"], "47/24");
}

#[test]
fn a_ko_elsewhere_does_not_hide_the_best_move() {
    let report = analysed("$$ XXXXXOXXOO\n$$ XOOO.OXO.O\n$$ XXXXXOXXOO", true);
    let black = &report["analysed"]["territory"]["black_first"];
    assert_ne!(black["at_least"], black["at_most"]);
    assert_eq!(black["best_moves"], json!(["E2"]));
    assert_eq!(report["analysed"]["line"]["black_first"][0], "E2");
}

#[test]
fn what_is_out_of_reach_is_said_to_be() {
    let opening = analysed("(;SZ[9];B[cc];W[gg];B[cg];W[gc])", false);
    assert_eq!(
        (&opening["count"], &opening["territory"]["assumed"]),
        (&Json::Null, &json!([]))
    );
    let opening = analysed("(;SZ[19];B[pd];W[dp])", false);
    assert_eq!(
        (&opening["count"], &opening["unvalued"][0]["reason"]),
        (&Json::Null, &json!("too large"))
    );
    // Black must not let White take the third ko, nor White let Black.
    let triple = "$$ X X X X X X X X X X X X X X\n$$ X O O O O O O O O O O O O X\n$$ X O . O X O . O O . O O O X\n$$ O X O X . X O X X O X X X O\n$$ O X X X X X X X X X X X X O\n$$ O O O O O O O O O O O O O O";
    let report = analysed(triple, true);
    assert!(
        report["count"].is_null() || report["regions"][0]["has_ko"] == true,
        "{report}"
    );
}

#[test]
fn a_whole_game_is_counted_and_its_endgame_valued() {
    let report = analysed(&fs::read_to_string(game()).unwrap(), false);
    assert_eq!(report["count"], "-51/2");
    let earlier: Json =
        serde_json::from_str(&upstar(&["go", &game(), "--move", "165", "--json"]).1).unwrap();
    assert!(
        earlier["unsettled_points"]["unvalued"] == 0
            && earlier["regions"].as_array().unwrap().len() > 5
    );
}

#[test]
fn a_review_finds_what_was_lost() {
    let record = sample("corridors.sgf")
        .trim()
        .trim_end_matches(')')
        .to_owned()
        + ";B[eb];W[eh];B[dh];W[ee])";
    let review: Json =
        serde_json::from_str(&upstar_with(&["go", "-", "--review", "--json"], record.as_bytes()).1)
            .unwrap();
    let losses: Vec<_> = review["moves"]
        .as_array()
        .unwrap()
        .iter()
        .map(|judged| judged["lost"][0].as_str().unwrap())
        .collect();
    assert_eq!(
        (losses, &review["moves"][0]["best_moves"]),
        (vec!["1", "0", "0", "0"], &json!(["E5", "E2"]))
    );
}

#[test]
fn the_best_lines_of_the_annotated_file_get_the_scores() {
    let analysis = Session::default()
        .go(
            sample("corridors.txt").as_bytes(),
            &Options::default(),
            &budget(),
        )
        .unwrap();
    let (text, report) = (analysis.sgf(), analysis.to_json());
    assert!(text.contains("LB[eh:1][ee:7/8][eb:3/4]"));
    let (position, lines) = text.split_once("N[The position])\n").unwrap();
    for (first, line) in ["black_first", "white_first"]
        .into_iter()
        .zip(lines.lines())
    {
        let record = format!("{position}{line}))");
        let end = analysed(&record, false);
        assert_eq!(
            (&end["count"], end["regions"].as_array().unwrap().len()),
            (&report["score"][first], 0),
            "{record}"
        );
    }
}
