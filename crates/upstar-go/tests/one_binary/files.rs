//! Go records and diagrams as people save them, and the SGF that upstar writes.

use std::fs;
use std::path::Path;

use serde_json::json;
use upstar_go::Options;

use crate::support::{analysed, analysis, case, json, text, with_options};

/// A finished board on which Black leads by 5 in area and by nothing in territory.
fn finished(properties: &str) -> String {
    format!("(;SZ[5]{properties}AB[ba][ab][bb][bc][ad][bd][be][ca:ce]AW[da:de][eb][ed])")
}

#[test]
fn sgf_is_read_as_servers_save_it() {
    let plain = analysed("(;SZ[5]KM[0.5]AB[ca][cb][cc][cd][ce];W[aa];B[ab];W[];B[ba];W[tt])");
    assert_eq!(
        (
            &plain["prisoners"]["black"],
            &plain["count"],
            &plain["to_play"]
        ),
        (&json!(1), &json!("37/2"), &json!("black"))
    );
    for text in [
        "\u{feff}From: a server\r\n(;FF[3]GaMe[1]SiZe[5]KoMi[0,5]\r\n\
         AddBlack[ca:ce](;W[aa](;B[ab](;W[](;B[ba](;W[tt]))))))",
        "(;SZ[5:5]KM[0.50]AB[ca][cb]AB[ce:cc]AW[ee]C[a \\] and a ) and ;B[aa\\]]\
         ;AE[ee];W[aa]C[x]C[y](;B[ab];W[];B[ba];W[])(;B[dd]))",
    ] {
        assert_eq!(analysed(text), plain, "{text}");
    }
    let deep = format!(
        "(;SZ[5]KM[0.5]AB[ca:ce]{};W[aa];B[ab];W[];B[ba];W[]{}",
        "(;".repeat(50_000),
        ")".repeat(50_001)
    );
    assert_eq!(analysed(&deep), plain);
    // In Shift JIS the second bytes of these two characters are a backslash and a bracket.
    for (heading, name) in [
        ("CA[Shift_JIS]", &b"\x95\x5c\x83\x5d"[..]),
        ("", b"\x95\x5c\x83\x5d"),
        ("CA[ISO-8859-1]", b"Ren\xe9"),
    ] {
        let file = [
            b"(;",
            heading.as_bytes(),
            b"PB[",
            name,
            b"]SZ[5]KM[0.5]AB[ca:ce];W[aa];B[ab];W[];B[ba];W[])",
        ]
        .concat();
        assert_eq!(with_options(&file, &Options::default()).unwrap(), plain);
    }
}

#[test]
fn bytes_that_could_hide_a_move_are_refused() {
    let mislabelled = b"(;CA[UTF-8]SZ[5]C[\x89\xc2\x94\x5c];B[aa];W[bb])";
    let also_mislabelled = b"(;CA[UTF-8]SZ[5]C[\x95\x5c];B[aa];W[bb])";
    for file in [&mislabelled[..], also_mislabelled, b"(\0;\0)\0"] {
        let error = with_options(file, &Options::default()).unwrap_err();
        assert!(error.contains("encoding"), "{error}");
    }
}

#[test]
fn faults_are_refused_with_the_place() {
    for (file, cause) in [
        (
            "(;SZ[5];B[aa];W[aa])",
            "at move 2: White plays at A5, where there is a stone",
        ),
        ("(;SZ[5]AB[ab][ba];W[aa])", "White's move at A5 is suicide"),
        (
            "(;SZ[5]AB[ab][ba]AW[aa])",
            "White's chain at A5 has no liberty",
        ),
        ("(;SZ[5]AB[cc]AW[cc])", "C3 is given both"),
        ("(;SZ[5]\n;B[ff])", "line 2: B[ff] is not a point"),
        ("(;SZ[21])", "at most 19x19"),
        ("(;GM[2])", "not Go"),
        ("(;SZ[9];B[aa]", "cut off"),
        ("(;SZ[5]\n;B;W[bb])", "line 2: the property B has no value"),
        (
            "(;SZ[5];B[aa]\n!;W[bb])",
            "line 2: '!' does not belong here",
        ),
        ("(;KM[333])", "KM[333] is not a komi"),
        ("(;HA[2];W[aa])", "never placed"),
        ("$$ X X\n$$ X", "line 2: this row has 1 points"),
        ("$$B\n$$ X ! O", "line 2: '!'"),
        ("", "neither SGF"),
    ] {
        let error = with_options(file.as_bytes(), &Options::default()).unwrap_err();
        assert!(error.contains(cause), "{file}: {error}");
    }
}

#[test]
fn the_komi_is_read_as_servers_write_it() {
    for (properties, komi) in [
        ("KM[6.5]", "13/2"),
        ("KM[6.50]", "13/2"),
        ("KM[-3]", "-3"),
        ("KM[3.5]RU[Chinese]", "7/2"),
        ("KM[3.75]", "15/2"),
        ("KM[2.75]RU[Chinese]", "11/2"),
        ("KM[375]RU[Chinese]AP[foxwq]", "15/2"),
        ("KM[325]RU[Chinese]", "13/2"),
        ("KM[350]RU[Chinese]", "7"),
        ("KM[650]RU[Japanese]", "13/2"),
        ("KM[-550]", "-11/2"),
        ("KM[50]AP[foxwq]", "1/2"),
        ("KM[750]RU[Chinese]", "15/2"),
    ] {
        assert_eq!(
            analysed(&finished(properties))["komi"],
            komi,
            "{properties}"
        );
    }
    assert_eq!(
        analysed(&case("fox-komi.sgf"))["area_score"]["black_first"],
        "-5/2"
    );
    assert!(text(&case("fox-komi.sgf")).contains("The komi is 7.5, which the file writes as 375."));
    assert_eq!(analysed(&case("no-komi.sgf"))["has_komi"], false);
    assert!(text(&case("no-komi.sgf")).contains("The file gives no komi"));
}

#[test]
fn the_rules_decide_the_scoring_and_what_a_handicap_is_worth() {
    let game = case("chinese-handicap.sgf");
    for (rules, scoring, area) in [
        ("Chinese", "area", "5/2"),
        ("中国规则", "area", "5/2"),
        ("AGA", "area", "7/2"),
        ("GOE", "area", "5/2"),
        ("New Zealand", "area", "9/2"),
        ("jp", "territory", "9/2"),
        ("Korean", "territory", "9/2"),
    ] {
        let report = analysed(&game.replace("Chinese", rules));
        assert_eq!(
            (&report["scoring"], &report["area_score"]["white_first"]),
            (&json!(scoring), &json!(area)),
            "{rules}"
        );
    }
    assert_eq!(analysed(&game.replace("HA[2]", ""))["compensation"], 2);
    assert!(text(&game).contains("The score by area is B+2.5, whoever starts."));
    assert!(text(&game.replace("Chinese", "Tibetan")).contains("\"Tibetan\", are not known"));
    let with_rules = |name: &str| {
        with_options(
            game.as_bytes(),
            &Options {
                rules: Some(name.into()),
                ..Options::default()
            },
        )
    };
    assert_eq!(with_rules("aga").unwrap()["compensation"], 1);
    assert!(
        with_rules("chess")
            .unwrap_err()
            .contains("none of the rules Japanese")
    );
}

#[test]
fn the_recorded_result_is_shown_and_not_used() {
    let [plain, mut with_result] = ["", "RE[W+R]"].map(|result| analysed(&finished(result)));
    assert_eq!(with_result["recorded_result"].take(), "W+R");
    assert_eq!(with_result, plain);
    assert!(text(&finished("RE[W+R]")).contains("The record's result is W+R."));
}

#[test]
fn a_file_of_several_games_says_which_is_used() {
    let file = format!(
        "{}\nThe next game (a short one):\n{}",
        finished("KM[1]C[(;B[aa\\])]"),
        finished("KM[2]")
    );
    assert!(text(&file).starts_with("The endgame of game 1 of 2"));
    let game = |number| {
        with_options(
            file.as_bytes(),
            &Options {
                game: Some(number),
                ..Options::default()
            },
        )
    };
    assert_eq!(game(2).unwrap()["komi"], "2");
    assert!(
        game(3)
            .unwrap_err()
            .contains("there is no game 3: the file has 2")
    );
}

#[test]
fn the_first_semicolon_may_be_missing() {
    let file = case("no-semicolon.sgf");
    assert_eq!(analysed(&file), analysed(&file.replacen('(', "(;", 1)));
}

#[test]
fn the_servers_own_formats_are_named() {
    for (file, name) in [
        (
            "\\HS\r\n\\[GAMEBLACKNAME=a (3D)\\]\r\n\\HE\r\n\\GS\r\nSTO 0 2 1 15 3\r\n\\GE\r\n",
            "GIB",
        ),
        (
            "Rated game\n19\nw 1D\nb 1D\nsite\n0\n0\n6\n20200101\n5\nresult\n1\nPMABBQEEQ\n",
            "NGF",
        ),
        ("[Header]\nVer=UGF3,0\nSize=19\n[Data]\nQD,B1,1,0\n", "UGF"),
    ] {
        let error = with_options(file.as_bytes(), &Options::default()).unwrap_err();
        assert!(
            error.contains(name) && error.contains("save it as SGF"),
            "{error}"
        );
    }
}

#[test]
fn the_written_file_gives_the_same_analysis() {
    let ko = case("halfpoint-ko.txt").replace("X X O . O . |", "X X O 1 O . |");
    let names = [
        "prisoner.sgf",
        "chinese-handicap.sgf",
        "fox-komi.sgf",
        "no-komi.sgf",
        "false-eye.txt",
        "hane-range.txt",
    ];
    let marked = Options {
        dead: vec!["B9".into()],
        komi: Some("2.5".into()),
        ..Options::default()
    };
    let earlier = Options {
        moves: Some(3),
        rules: Some("Chinese".into()),
        ..Options::default()
    };
    let plain = names
        .map(case)
        .into_iter()
        .chain([ko])
        .map(|file| (file, Options::default()));
    for (file, options) in plain.chain([
        (case("two-corners.txt"), marked),
        (case("prisoner.sgf"), earlier),
    ]) {
        let analysis = analysis(&file, &options);
        assert_eq!(
            analysed(&analysis.sgf()),
            json(&analysis),
            "{}",
            analysis.sgf()
        );
    }
    assert_eq!(
        analysed(&case("prisoner.sgf"))["score"]["black_first"],
        "1/2"
    );
}

/// A message that names a flag anywhere else would reach the page, which has none.
#[test]
fn only_the_advice_for_the_command_names_flags() {
    let mut folders = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("src")];
    let mut with_flags = Vec::new();
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
            if entry.path().is_dir() {
                folders.push(entry.path());
                continue;
            }
            let source = fs::read_to_string(entry.path()).unwrap();
            let mut after_hyphens = source.split("--").skip(1);
            if after_hyphens.any(|rest| rest.starts_with(|next: char| next.is_ascii_lowercase())) {
                with_flags.push(entry.file_name());
            }
        }
    }
    assert_eq!(with_flags, ["advice.rs"]);
}
