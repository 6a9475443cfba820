//! Requests as JSON: what they accept, what they refuse, and the reports that they get.

use serde_json::{Value as Json, json};
use upstar_api::{Error, Format, Hooks, Report, Request, Session, Style, error_json};
use upstar_value::Budget;

fn respond(request: &Json) -> Result<Json, Error> {
    Session::default().respond(request, &Budget::unlimited())
}

#[track_caller]
fn reply(request: Json) -> Json {
    respond(&request).unwrap_or_else(|error| panic!("{request}: {error}"))
}

#[track_caller]
fn assert_refused(request: Json, message: &str) {
    assert_eq!(respond(&request).unwrap_err().message(), message);
}

fn report(request: Json) -> Report {
    let request = Request::from_json(&request).unwrap();
    let budget = Budget::unlimited();
    let answer = Session::default().answer(&request, Style::default(), Hooks::default(), &budget);
    answer.unwrap()
}

fn keys(object: &Json) -> Vec<&str> {
    let object = object.as_object().unwrap();
    object.keys().map(String::as_str).collect()
}

#[test]
fn an_error_names_the_field_and_what_it_must_be() {
    assert_refused(json!([]), "the request has no command");
    assert_refused(json!({"command": 1}), "command must be text");
    assert_refused(json!({"command": "Eval"}), "there is no command Eval");
    assert_refused(json!({"command": "eval"}), "the request has no expression");
    assert_refused(json!({"command": "draw"}), "the request has no expression");

    // Each command finds the fields that it needs among these, and passes over the others.
    let sound = json!({"position": "nim(1)", "ruleset": "nim", "record": "$$", "expression": "1"});
    let players = "left or right or black or white";
    for (command, field, value, wanted) in [
        ("solve", "position", json!(3), "text"),
        ("solve", "exact", json!("yes"), "true or false"),
        ("heap", "up_to", json!(-1), "a whole number from 0 up"),
        ("heap", "show", json!(1.5), "a whole number from 0 up"),
        ("draw", "view", json!("map"), "solved or plain or tree"),
        ("explain", "first", json!(0), players),
        ("go", "komaster", json!("grey"), players),
        ("go", "safe", json!("D4"), "a list of texts"),
        ("go", "dead", json!(["D4", 5]), "a list of texts"),
        ("explore", "line", json!({}), "a list"),
        (
            "explore",
            "line",
            json!([1]),
            "a list, with an object for each",
        ),
        (
            "eval",
            "notation",
            json!(""),
            "ascii or unicode or latex or compact",
        ),
    ] {
        let mut request = sound.clone();
        request["command"] = command.into();
        request[field] = value;
        assert_refused(request, &format!("{field} must be {wanted}"));
    }
}

#[test]
fn null_is_a_missing_field_and_unknown_fields_are_passed_over() {
    let plain = reply(json!({"command": "heap", "ruleset": "0.77"}));
    let padded = reply(json!({
        "command": "heap", "ruleset": " 0.77 ", "up_to": null, "prove": null,
        "notation": null, "files": 3, "colour": {"of": ["anything"]},
    }));
    assert_eq!(plain, padded);
    assert_refused(
        json!({"command": "solve", "position": null}),
        "the request has no position",
    );
}

#[test]
fn a_choice_may_be_in_any_case_and_a_player_has_two_names() {
    let explained = |first| reply(json!({"command": "explain", "position": "1", "first": first}));
    assert_eq!(explained("left"), explained(" BLACK "));
    assert_eq!(explained("Right"), explained("white"));
    assert_ne!(explained("left"), explained("right"));

    let up = reply(json!({"command": "eval", "expression": "^", "notation": "Unicode"}));
    assert_eq!(up["result"], "↑");
}

#[test]
fn json_cannot_reach_a_file_or_define_a_name() {
    for command in ["census", "merge", "query", "statement", "turn"] {
        let request = json!({
            "command": command, "file": "new.sqlite", "ruleset": "nim", "family": {"max_size": 1},
        });
        assert_refused(request, &format!("there is no command {command}"));
    }
    assert_refused(
        json!({"command": "eval", "expression": "x = 1"}),
        "expected an expression, but this is a definition",
    );
}

#[test]
fn the_span_of_an_error_counts_the_characters_of_its_source() {
    let request = json!({"command": "eval", "expression": "↑ + x"});
    let error = respond(&request).unwrap_err();
    let failure = error_json(&error, Session::source(&request).as_deref());
    assert_eq!(keys(&failure), ["error", "kind", "hint", "source", "span"]);
    assert_eq!(failure["span"], json!([4, 5]));

    let code = json!({"command": "quotient", "ruleset": " 0.77"});
    assert_eq!(Session::source(&code).unwrap(), "octal(\"0.77\")");
}

#[test]
fn a_fault_in_a_rule_file_has_its_place() {
    let place = |rule: &str| {
        let files = json!({"my.rules": format!("upstar rules 1\ngame heaps\n\n{rule}\n")});
        let request = json!({"command": "heap", "ruleset": "my.rules", "files": files});
        error_json(&respond(&request).unwrap_err(), None)["place"].take()
    };
    let in_reading = json!({"file": "my.rules", "line": 4, "column": 6});
    assert_eq!(place("move snatch 1"), in_reading);
    let in_play = json!({"file": null, "line": 4, "column": null});
    assert_eq!(place("move take 1 if 5 div (n - 3) > 0"), in_play);
}

#[test]
fn a_reply_has_the_keys_of_the_report_and_then_its_other_formats() {
    for (request, formats) in [
        (
            json!({"command": "eval", "expression": "[1]"}),
            &["items"][..],
        ),
        (json!({"command": "solve", "position": "nim(2)"}), &["text"]),
        (
            json!({"command": "steps", "position": "{0,1|3}"}),
            &["text"],
        ),
        (
            json!({"command": "quotient", "ruleset": "0.3"}),
            &["text", "html"],
        ),
        (json!({"command": "draw", "expression": "*"}), &[]),
    ] {
        let report = report(request.clone());
        let facts: Json = serde_json::from_str(&report.render(Format::Json).unwrap()).unwrap();
        assert_eq!(keys(&reply(request)), [&keys(&facts), formats].concat());
    }
}

#[test]
fn one_report_is_rendered_in_each_format_that_it_has() {
    let quotient = report(json!({"command": "quotient", "ruleset": "0.3"}));
    let title = "The misère quotient of";
    assert!(quotient.render(Format::Text).unwrap().starts_with(title));
    assert!(quotient.render(Format::Html).unwrap().contains(title));
    let refusal = quotient.render(Format::Svg).unwrap_err();
    assert_eq!(refusal.message(), "this cannot be written as SVG");

    let picture = report(json!({"command": "draw", "expression": "{1|0}"}));
    let tikz = picture.render(Format::Tikz).unwrap();
    let document = picture.render(Format::Latex).unwrap();
    assert!(document.starts_with("\\documentclass") && document.contains(&*tikz));
}

#[test]
fn a_certificate_is_checked_or_rejected() {
    let proof = reply(json!({"command": "prove", "expression": "outcome(domineering(2, 3))"}));
    let certificate = proof["certificate"].as_str().unwrap();
    let verdict = reply(json!({"command": "check", "certificate": certificate}));
    assert_eq!(verdict["valid"], true);
    assert_eq!(verdict["claim"], "outcome(domineering(2, 3)) = N");

    let half = &certificate[..certificate.len() / 2];
    let verdict = reply(json!({"command": "check", "certificate": half}));
    assert_eq!(verdict["valid"], false);
    assert_eq!(keys(&verdict), ["valid", "line", "error", "text"]);
}

#[test]
fn the_record_of_a_sitting_is_read_back() {
    let sitting = reply(json!({
        "command": "play", "position": "nim(5)", "lines": ["take 5"], "record": true,
    }));
    assert_eq!(sitting["winner"], "left");
    let lesson = reply(json!({"command": "lesson", "record": sitting["record"]}));
    assert!(lesson["text"].as_str().unwrap().contains("take 5"));
}

mod families {
    use upstar_api::ErrorKind;
    use upstar_value::{Counters, Halt, Platform};

    use super::*;

    fn conjecture_on(family: Json) -> Json {
        json!({
            "command": "conjecture", "ruleset": "clobber", "conjecture": "is_nimber(G)",
            "family": family,
        })
    }

    #[test]
    fn a_conjecture_gets_its_smallest_counterexample() {
        let table = reply(conjecture_on(json!({"max_size": 8})));
        assert_eq!(table["holds"], false);
        assert_eq!(table["rows"][0]["position"], "oox");

        let table = reply(conjecture_on(
            json!({"listed": ["xo", "xoxo."], "board": null}),
        ));
        assert_eq!(table["checked"], 2);
    }

    #[test]
    fn boards_are_cut_and_searched() {
        let cuts = reply(json!({
            "command": "cuts", "ruleset": "domineering", "family": {"board": [2, 3]},
            "at": "column 1", "top": 3,
        }));
        assert_eq!(cuts["rows"].as_array().unwrap().len(), 3);
        assert_eq!(cuts["rows"][2]["correction"], "-1/2*");

        let best = reply(json!({
            "command": "maximise", "ruleset": "domineering", "score": "temperature(G)",
            "family": {"board": [2, 3], "seed": 2}, "tries": 200,
        }));
        assert_eq!(best["rows"][0]["score"], "5/4");
    }

    #[test]
    fn a_family_is_of_just_one_kind() {
        let one_kind = "give one of max_size, board, shapes, trees, graphs, connected_graphs, \
                        unrooted_trees, digraphs, connected_digraphs and listed";
        let board = "board must be rows and columns from 1 up, like [4, 5]";
        for (family, message) in [
            (json!(null), "the request has no family"),
            (json!(8), "family must be an object"),
            (json!({}), one_kind),
            (json!({"max_size": 1, "trees": 1}), one_kind),
            (json!({"board": [0, 2]}), board),
            (json!({"board": "2x2"}), board),
        ] {
            assert_refused(conjecture_on(family), message);
        }
    }

    #[test]
    fn the_time_limit_stops_each_of_them() {
        struct OutOfTime;
        impl Platform for OutOfTime {
            fn poll(&self, _: &Counters) -> Result<(), Halt> {
                Err(Halt::Time)
            }
        }
        for command in ["conjecture", "cuts", "maximise"] {
            let request = json!({
                "command": command, "ruleset": "domineering", "family": {"board": [6, 6]},
                "conjecture": "n >= 0", "score": "n", "tries": u64::MAX,
            });
            let budget = Budget::new(&OutOfTime, 64 << 20);
            let error = Session::default().respond(&request, &budget).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::TimeLimit, "{command}");
        }
    }
}

/// Whether a text has two hyphens before a letter, as a flag of the command does.
fn names_a_flag(text: &str) -> bool {
    let mut after_hyphens = text.split("--").skip(1);
    after_hyphens.any(|rest| rest.starts_with(|next: char| next.is_ascii_lowercase()))
}

#[test]
fn no_answer_about_go_names_a_flag() {
    let cases = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../upstar-go/tests/cases");
    let mut records: Vec<String> = std::fs::read_dir(cases)
        .unwrap()
        .map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap())
        .collect();
    let faulty = [
        "",
        "$$ X !",
        "(;KM[333])",
        "(;SZ[3]AB[ba][ab][bb][cb]MA[bb])",
        "(;SZ[21])",
        "(;GM[2])",
        "(;HA[2];W[aa])",
        "(;SZ[5];B[aa];W[aa])",
        "(;SZ[5];B[aa]",
    ];
    records.extend(faulty.map(String::from));
    let variants = [
        json!({}),
        json!({"review": true, "last": 2}),
        json!({"plain": true, "legal_part": true}),
        json!({"list_games": true}),
        json!({"outline": ["A1", "C3"]}),
        json!({"outline": ["A1"]}),
        json!({"region": "Z9"}),
        json!({"dead": ["Z9"]}),
        json!({"komi": "much"}),
        json!({"rules": "mine"}),
        json!({"move": 999}),
        json!({"game": 9}),
    ];

    let mut said = String::new();
    for record in &records {
        for variant in &variants {
            let mut request = variant.clone();
            request["command"] = json!("go");
            request["record"] = json!(record);
            let answer = match respond(&request) {
                Ok(report) => report.to_string(),
                Err(error) => format!("{} {:?}", error.message(), error.hint()),
            };
            assert!(!names_a_flag(&answer), "{request}: {answer}");
            said += &answer;
        }
    }
    // Each piece of advice has been reached.
    for advice in [
        "give the right one",
        "can be cleared",
        "correct it by marking",
        "the analysis at that move",
    ] {
        assert!(said.contains(advice), "{advice}");
    }
}
