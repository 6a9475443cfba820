//! Regions, marks and the whole board.

use serde_json::{Value as Json, json};
use upstar_go::Options;

use crate::support::{analysed, analysed_strictly, analysis, example, json, with_options};

#[test]
fn the_sample_has_its_answer_in_both_formats() {
    for name in ["corridors.sgf", "corridors.txt"] {
        let report = analysed(&example(name));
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
fn partial_diagrams_marks_and_flags() {
    let corner = "[go]$$Wc The top right\r\n$$ ----------+\r\n$$ X O . . X |\r\n\
                  $$ X X X X X |\r\n$$ [a|Somewhere]\r\n[/go]";
    assert_eq!(analysed(corner)["count"], "4");
    let numbered = analysed("$$B\n$$ X X X X X X\n$$ X . . . 2 O\n$$ X 1 X X X X\n$$ X X X X X X");
    assert_eq!(
        (
            &numbered["count"],
            &numbered["regions"][0]["best_moves"]["black"]
        ),
        (&json!("5/4"), &json!(["D3"]))
    );
    let open = analysed("$$ . . . . . . .\n$$ . X X X X . .\n$$ . X . . O O O\n$$ . X X X X O .");
    assert!(!open["stones"]["given"].as_array().unwrap().is_empty());
    let wall = "(;SZ[9]AB[ea:ei]AW[fa:fi][bb]";
    assert_eq!(analysed_strictly(&format!("{wall})"))["count"], Json::Null);
    let marked = analysed_strictly(&format!("{wall}SQ[ea][fa]MA[bb])"));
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
        .contains("no stone at A1")
    );
}

#[test]
fn a_cut_at_the_rim_of_assumed_territory_is_seen() {
    // The rows below make the diagram so large that territory is soon assumed.
    let corner = "$$B komi 6.5\n$$ +-------\n$$ |....O.O\n$$ |...XOOO\n$$ |..X.OOO\n".to_owned()
        + &"$$ |XXXXOOO\n".repeat(9);
    let [assumed, strict] = [analysed(&corner), analysed_strictly(&corner)];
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
    let report = analysed_strictly("$$ XXXXXOXXOO\n$$ XOOO.OXO.O\n$$ XXXXXOXXOO");
    let black = &report["analysed"]["territory"]["black_first"];
    assert_ne!(black["at_least"], black["at_most"]);
    assert_eq!(black["best_moves"], json!(["E2"]));
    assert_eq!(report["analysed"]["line"]["black_first"][0], "E2");
}

#[test]
fn what_is_out_of_reach_is_said_to_be() {
    let opening = analysed("(;SZ[9];B[cc];W[gg];B[cg];W[gc])");
    assert_eq!(
        (&opening["count"], &opening["territory"]["assumed"]),
        (&Json::Null, &json!([]))
    );
    let opening = analysed("(;SZ[19];B[pd];W[dp])");
    assert_eq!(
        (&opening["count"], &opening["unvalued"][0]["reason"]),
        (&Json::Null, &json!("too large"))
    );
    // Black must not let White take the third ko, nor White let Black.
    let triple = "$$ X X X X X X X X X X X X X X
                  $$ X O O O O O O O O O O O O X
                  $$ X O . O X O . O O . O O O X
                  $$ O X O X . X O X X O X X X O
                  $$ O X X X X X X X X X X X X O
                  $$ O O O O O O O O O O O O O O";
    let report = analysed_strictly(triple);
    assert!(
        report["count"].is_null() || report["regions"][0]["has_ko"] == true,
        "{report}"
    );
}

#[test]
fn the_best_lines_of_the_annotated_file_get_the_scores() {
    let analysis = analysis(&example("corridors.txt"), &Options::default());
    let (text, report) = (analysis.sgf(), json(&analysis));
    assert!(text.contains("LB[eh:1][ee:7/8][eb:3/4]"));
    let (position, lines) = text.split_once("N[The position])\n").unwrap();
    for (first, line) in ["black_first", "white_first"]
        .into_iter()
        .zip(lines.lines())
    {
        let record = format!("{position}{line}))");
        let end = analysed(&record);
        assert_eq!(
            (&end["count"], end["regions"].as_array().unwrap().len()),
            (&report["score"][first], 0),
            "{record}"
        );
    }
}
