//! Go in the calculator and at the command line. The analysis itself is tested in `upstar-go`.

use serde_json::{Value as Json, json};

use crate::support::{assert_prints, refusal, upstar, upstar_with};

const GAME: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/gnugo.sgf");
const CORRIDORS: &str = include_str!("../../../../examples/corridors.sgf");
const TWO_CORNERS: &str = include_str!("../../../upstar-go/tests/cases/two-corners.txt");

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
            "[mean(go(\"XXXXXXX|XOOOOOX|XO...OX|#######\")), \
             temperature(go(\"XXXXXXX|XOOOOOX|XO...OX|#######\"))]",
            "[7, 9]",
        ),
    ]);
    assert!(
        refusal("misere(go(\"XXXX|X..O|XXXX\"))")
            .message()
            .contains("needs every move")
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
fn a_whole_game_is_counted_and_its_endgame_valued() {
    let report = |flags: &[&str]| -> Json {
        let (_, output, _) = upstar(&[&["go", GAME, "--json"], flags].concat());
        serde_json::from_str(&output).unwrap()
    };
    assert_eq!(report(&[])["count"], "-51/2");
    let earlier = report(&["--move", "165"]);
    assert_eq!(earlier["unsettled_points"]["unvalued"], 0);
    assert!(earlier["regions"].as_array().unwrap().len() > 5);
}

#[test]
fn a_review_finds_what_was_lost() {
    let position = CORRIDORS.trim().trim_end_matches(')');
    let record = format!("{position};B[eb];W[eh];B[dh];W[ee])");
    let (_, output, _) = upstar_with(&["go", "-", "--review", "--json"], record.as_bytes());
    let review: Json = serde_json::from_str(&output).unwrap();
    let moves = review["moves"].as_array().unwrap();
    let losses: Vec<&Json> = moves.iter().map(|judged| &judged["lost"][0]).collect();
    assert_eq!(losses, ["1", "0", "0", "0"]);
    assert_eq!(moves[0]["best_moves"], json!(["E5", "E2"]));
}

#[test]
fn an_outline_is_counted_by_itself() {
    let arguments = ["go", "-", "--dead", "B9", "--outline", "A9,D6"];
    let (_, output, _) = upstar_with(&arguments, TWO_CORNERS.as_bytes());
    assert!(output.contains("The outline counts B+11"), "{output}");
}

#[test]
fn advice_names_the_flags() {
    let living = "(;SZ[3]AB[ba][ab][bb][cb]";
    for (record, flags, advice) in [
        ("(;KM[333])".to_owned(), &[][..], "--komi"),
        (format!("{living}MA[bb])"), &[], "--ignore-marks"),
        (TWO_CORNERS.to_owned(), &[], "--safe and --dead"),
        (format!("{living};B[bc])"), &["--review"], "--move N"),
    ] {
        let (_, output, errors) = upstar_with(&[&["go", "-"], flags].concat(), record.as_bytes());
        assert!((output + &errors).contains(advice), "{record}");
    }
}
