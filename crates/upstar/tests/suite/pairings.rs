//! Every command on every kind of game.

use serde_json::{Value as Json, json};
use upstar_api::Session;

use crate::support::{assert_prints, budget, eval, refusal, upstar};

/// A small position of each kind.
const GAMES: [&str; 16] = [
    "domineering(2, 3) + nim(2)",
    "{1|*}",
    "misere(nim(2) + kayles(3))",
    "misere(domineering(2, 3))",
    "hex(2)",
    "in_a_row(1, 4, 2)",
    "token(\"0>1:L 1>0:R 0>2:L\", 0)",
    "token(\"0>1 1>0 1>2 2>1\", 0)",
    "over + *",
    "top_entails(4) + nim(1)",
    "nimstring(1, 2, \"a1-c1\")",
    "nimstring(\"0-1 1-2 2-0 2-0\")",
    "dots_and_boxes(1, 2, \"a1-c1 a1-a2\")",
    "dots_and_boxes(1, 1)",
    "go(\"XXXXX|XO..O|XXXXX\")",
    concat!(
        "load(\"",
        env!("CARGO_MANIFEST_DIR"),
        "/../../rules/clobber.rules\")(\"xxo\")"
    ),
];

#[track_caller]
fn ask(request: Json) -> Json {
    Session::default()
        .respond(&request, &budget())
        .unwrap_or_else(|error| panic!("{request}: {error}"))
}

fn items(expression: &str) -> Vec<String> {
    let report = ask(json!({"command": "eval", "expression": expression}));
    serde_json::from_value(report["items"].clone()).unwrap()
}

#[test]
fn every_kind_lists_its_options_and_can_be_played_from_the_page() {
    for game in GAMES {
        let explored = ask(json!({"command": "explore", "position": game}));
        assert_eq!(explored["playable"], true, "{game}");
        for player in ["left", "right"] {
            let moves = items(&format!("moves({game}, {player})"));
            let options = items(&format!("options({game}, {player})"));
            assert_eq!(moves.len(), options.len(), "{game}");
            assert_eq!(explored["moves"][player]["count"], moves.len(), "{game}");
            for made in moves {
                let line = json!([{"player": player, "move": made}]);
                let next = ask(json!({"command": "explore", "position": game, "line": line}));
                let outcome = eval(&format!("outcome(after({game}, {player}, \"{made}\"))"));
                assert_eq!(next["outcome"], outcome, "{game}, {made}");
            }
        }
    }
}

#[test]
fn every_kind_is_drawn_in_every_view() {
    for game in GAMES {
        for view in ["solved", "plain", "tree"] {
            let drawn = ask(json!({"command": "draw", "expression": game, "view": view}));
            assert!(drawn["svg"].as_str().unwrap().contains("<svg"), "{game}");
        }
    }
}

/// Who wins when Left starts, as the JSON names it.
fn winner(game: &str) -> Json {
    match eval(&format!("outcome({game}, left)")).as_str() {
        "L" => "left".into(),
        "R" => "right".into(),
        _ => Json::Null,
    }
}

#[test]
fn every_kind_is_explained_with_a_move_that_solve_gives() {
    for game in GAMES {
        let solved = ask(json!({"command": "solve", "position": game}));
        let explained = ask(json!({"command": "explain", "position": game, "first": "left"}));
        let case = &explained["cases"][0];
        assert_eq!(case["winner"], winner(game), "{game}");
        let good_moves = match case["winner"].as_str() {
            Some("left") => &solved["winning_moves"]["left"],
            Some(_) => continue,
            None => &solved["drawing_moves"]["left"],
        };
        let opening = case["move"].as_str().unwrap().split(", then ").next();
        assert!(
            good_moves.as_array().unwrap().contains(&json!(opening)),
            "{game}"
        );
    }
}

/// The pupil is Right and plays at random. The computer, which starts, gets at least what it is owed.
#[test]
fn every_kind_is_played_to_its_end() {
    const LONGEST_GAME: usize = 12;
    for (seed, game) in (0..).zip(GAMES.iter().cycle().take(3 * GAMES.len())) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut lines = Vec::new();
        let state = loop {
            let state = ask(json!({
                "command": "play", "position": game, "as": "right", "first": "left",
                "seed": seed, "lines": lines, "record": true,
            }));
            if state["over"] == true || lines.len() == LONGEST_GAME {
                break state;
            }
            assert_eq!(state["to_move"], "right", "{game}");
            let made = rng.choice(state["moves"].as_array().unwrap()).unwrap();
            lines.push(made["move"].clone());
        };
        match winner(game).as_str() {
            Some("left") => assert_eq!(state["winner"], "left", "{game}: {lines:?}"),
            Some(_) => {}
            None => assert_ne!(state["winner"], "right", "{game}: {lines:?}"),
        }
        upstar_teach::read_record(state["record"].as_str().unwrap()).unwrap();
    }
}

#[test]
fn a_completed_box_scores_and_earns_another_move() {
    let game = "dots_and_boxes(1, 2, \"a1-c1 a1-a2 a2-c2\")";
    let state = ask(json!({"command": "play", "position": game, "lines": ["b1-b2"]}));
    assert_eq!(state["to_move"], "left");
    let one_box_up = format!("after({game}, left, \"draw b1-b2\")");
    assert_prints(&[
        // Whoever is to move takes the other box.
        (&format!("outcome({one_box_up})"), "LD"),
        (&format!("dots_and_boxes_margin({one_box_up})"), "1"),
    ]);
}

#[test]
fn a_taken_coin_confines_the_reply_to_its_stack() {
    let entailed = "after(top_entails(3) + nim(2), left, \"part 1: take the top coin\")";
    assert_prints(&[
        (
            &format!("moves({entailed}, right)"),
            "[part 1: take the top coin, part 1: split into 1 and 1]",
        ),
        (&format!("outcome({entailed})"), "P"),
        (
            "options(top_entails(2), left)",
            "[top_entails(1) (entailed), loony]",
        ),
        ("options(hex(1), left)", "[hex(1) after play a1]"),
    ]);
}

#[test]
fn the_result_of_a_move_does_not_depend_on_the_notation() {
    for notation in ["ascii", "unicode", "latex"] {
        let request = json!({"command": "explore", "position": "{^|-1}", "notation": notation});
        let explored = ask(request);
        for player in ["left", "right"] {
            let listed = &explored["moves"][player]["listed"];
            assert_eq!(listed[0]["result"], "win", "{notation}: {listed}");
        }
    }
}

#[test]
fn a_heading_names_the_game_that_was_given() {
    for (game, heading) in [
        ("nim(1) + (-1^)", "nim(1) + (-1^)"),
        ("nim(1) - 1/2", "nim(1) - 1/2"),
        ("nim(1) - domineering(1, 2)", "nim(1) - domineering(1, 2)"),
    ] {
        let report = ask(json!({"command": "explain", "position": game}));
        let text = report["text"].as_str().unwrap();
        assert!(
            text.starts_with(&format!("How to play {heading}\n")),
            "{text}"
        );
    }
}

#[test]
fn a_strategy_is_tested_from_the_first_size_that_has_a_board() {
    for family in [
        "hex(n)",
        "dots_and_boxes(1, n)",
        "nimstring(1, n)",
        "backsliding(join(\"t\", repeat(\".\", n), \"f\"))",
    ] {
        let report = ask(json!({
            "command": "strategy", "position": family, "strategy": "moves(G, me)[1]", "up_to": 2,
        }));
        let text = report["text"].as_str().unwrap();
        assert!(text.contains("The verdict"), "{text}");
        assert!(!text.contains("change with the size"), "{text}");
    }
}

#[test]
fn a_refusal_gives_its_own_reason() {
    let entailed = "after(top_entails(3), left, \"take the top coin\")";
    for (expression, reason) in [
        (format!("{entailed} + {entailed}"), "forced into two stacks"),
        ("misere(go(\"XXXX|X..O|XXXX\"))".into(), "needs every move"),
        ("moves(loony, left)".into(), "stands for many games"),
        ("moves(go(\"XXOO|XO.O|XXOO\"), left)".into(), "upstar go"),
    ] {
        let error = refusal(&expression).to_string();
        assert!(error.contains(reason), "{expression}: {error}");
    }
    let (status, _, errors) = upstar(&["worksheet", "go"]);
    assert_eq!(status, 2);
    assert!(errors.contains("no worksheet"), "{errors}");
}

#[test]
fn a_comparison_that_skips_size_zero_says_how_far_it_went() {
    let report = ask(json!({
        "command": "explain", "position": "hex(n)", "change": "y(n)", "up_to": 2,
    }));
    let text = report["text"].as_str().unwrap();
    assert!(text.contains("[checked up to 2]"), "{text}");
    assert!(!text.contains("[checked up to 1]"), "{text}");
}
