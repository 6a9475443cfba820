//! Explanations, tests of strategies, play and worksheets.

use std::fs;

use fastrand::Rng;
use serde_json::Value as Json;
use upstar::Player;
use upstar_api::Lesson;
use upstar_api::Session;

use crate::errors::transcript;
use crate::rule_files::{load, shipped};
use crate::rulesets::{NAMES, sample};
use crate::support::{budget, eval, upstar, upstar_with};

fn explained(position: &str) -> (Json, String) {
    let report = Session::default()
        .explain(position, None, &budget())
        .unwrap_or_else(|error| panic!("{position}: {error}"));
    (report.to_json(), report.page.to_string())
}

#[track_caller]
fn assert_explains(position: &str, method: &str, phrases: &[&str]) {
    let (facts, text) = explained(position);
    assert_eq!(facts["cases"][0]["method"], method, "{text}");
    phrases
        .iter()
        .for_each(|phrase| assert!(text.contains(phrase), "{phrase} is not in\n{text}"));
}

fn tested(game: &str, strategy: &str) -> Json {
    Session::default()
        .test_strategy(game, strategy, Player::Left, None, None, &budget())
        .unwrap_or_else(|error| panic!("{strategy}: {error}"))
        .to_json()
}

#[test]
fn the_classroom_games_get_their_arguments() {
    assert_explains(
        "subtraction([1, 2, 3])(26)",
        "pairs",
        &[
            "take 2, leaving 24",
            "Leave a multiple of 4",
            "take 4 - k",
            "proved for all sizes",
        ],
    );
    assert_explains(
        "misere(subtraction([1, 2, 3])(18))",
        "pairs",
        &[
            "take 1, leaving 17",
            "1 more than a multiple of 4",
            "Stop answering once you have left 1",
        ],
    );
    assert_explains(
        "target(31, [1, 2, 3, 4])",
        "landmarks",
        &["1, 6, 11, 16, 21, 26, 31", "overshooting it is illegal"],
    );
    assert_explains(
        "target(30, [1, 2, 3, 4])",
        "landmarks",
        &["The second player wins"],
    );
    assert_explains(
        "nim(7) + nim(4)",
        "mirroring",
        &["part 1: take 3", "the same move is still there"],
    );
    assert_explains("nim(3) + nim(4) + nim(5)", "nim-sum", &["binary"]);
    assert_explains(
        "subtraction([1, 3, 4])(20)",
        "remainders",
        &[
            "Blocks of 5 fail, since 3 has no partner",
            "remainder 0 or 2 when divided by 7",
            "7 loses because 6, 4 and 3 all win",
        ],
    );
    assert_explains("kayles(5) + nim(9) + kayles(3)", "nim-sum", &["Mex"]);
    assert_explains("kayles(8)", "mirroring", &["leaving 3 + 3"]);
    assert_explains("cram(4, 4)", "mirroring", &["half turn"]);
    assert_explains(
        "misere(nim(3) + nim(4) + nim(5))",
        "nim-sum",
        &["odd number of single counters"],
    );
    assert_explains(
        "domineering(2, 3) + hackenbush(\"BRR\") - 1",
        "values",
        &["{2|-1/2}"],
    );
    assert_explains("domineering(3, 3)", "tree", &["If they play"]);
    assert_explains("tic_tac_toe()", "search", &["draw"]);
    assert_explains("subtraction(is_square)(40)", "table", &["checked up to 40"]);
    assert_explains(
        "nim(1e18) + nim(5) + nim(1e17)",
        "nim-sum",
        &["too many moves to list"],
    );
}

#[test]
fn rule_files_are_explained_as_well() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, lines: &str| {
        fs::write(
            folder.path().join(name),
            format!("upstar rules 1\n{lines}\n"),
        )
        .unwrap();
        load(&folder.path().join(name))
    };
    assert_explains(
        &format!("{}(18)", shipped("last_loses")),
        "pairs",
        &["proved for all sizes"],
    );
    assert_explains(
        &format!("{}(23)", shipped("no_repeat")),
        "remainders",
        &["a multiple of 5", "checked"],
    );
    assert_explains(
        &format!("{}(20)", shipped("at_most_half")),
        "table",
        &["1, 3, 7 or 15"],
    );
    assert_explains(
        &format!(
            "{}(26)",
            file("a", "game heaps\nmove leave n - t for t in 1..3")
        ),
        "pairs",
        &["take 2", "checked up to 26"],
    );
    assert_explains(
        &format!(
            "{}(0)",
            file(
                "b",
                "game heaps\nmove leave n + t for t in 1..4 if n + t <= 31"
            )
        ),
        "landmarks",
        &["1, 6, 11"],
    );
    assert_explains(
        &format!(
            "{}(7, 4)",
            file(
                "c",
                "game heaps a, b\nmove take t from a for t in 1..a\nmove take t from b for t in 1..b"
            )
        ),
        "mirroring",
        &["equal"],
    );
}

/// The rows of the table that has this first heading, as numbers.
fn table(report: &Json, heading: &str) -> Vec<Vec<u64>> {
    let block = report["blocks"]
        .as_array()
        .unwrap()
        .iter()
        .find(|block| block["columns"][0] == heading);
    let numbers = |row: &Json| {
        row.as_array()
            .unwrap()
            .iter()
            .filter_map(|cell| cell.as_str().unwrap().parse().ok())
            .collect()
    };
    block.map_or(Vec::new(), |block| {
        block["rows"]
            .as_array()
            .unwrap()
            .iter()
            .map(numbers)
            .collect()
    })
}

/// Plays by the printed tables alone, against a table of winning heaps that is worked out here.
#[test]
fn random_subtraction_sets_get_tables_that_win() {
    let mut rng = Rng::with_seed(2);
    for round in 0..100 {
        let (takes, is_misere): (Vec<u64>, _) = (
            (0..rng.usize(1..6))
                .map(|_| rng.u64(1..if round < 20 { 5 } else { 25 }))
                .collect(),
            round % 3 == 0,
        );
        let position = format!("subtraction({takes:?})({})", rng.u64(..1 << 40));
        let (report, text) = explained(&if is_misere {
            format!("misere({position})")
        } else {
            position
        });
        assert_eq!(report["cases"][0]["scope"], "proved for all sizes");
        let mut wins = Vec::<bool>::new();
        for heap in 0..5000u64 {
            let options: Vec<_> = takes
                .iter()
                .filter_map(|&take| heap.checked_sub(take))
                .collect();
            wins.push(
                options.iter().any(|&left| !wins[left as usize])
                    || (is_misere && options.is_empty()),
            );
        }
        let (pairs, close, classes, small) = (
            table(&report, "They take"),
            table(&report, "From"),
            table(&report, "Remainder"),
            table(&report, "Heap"),
        );
        let period: u64 = eval(&format!(
            "outcome_period({}(subtraction({takes:?})))",
            if is_misere { "misere" } else { "" }
        ))
        .parse()
        .unwrap();
        for (heap, &take) in (0..5000u64)
            .filter(|&heap| !wins[heap as usize])
            .flat_map(|heap| takes.iter().map(move |take| (heap, take)))
        {
            let Some(left) = heap
                .checked_sub(take)
                .filter(|left| takes.iter().any(|take| take <= left))
            else {
                continue;
            };
            let reply = match report["cases"][0]["method"].as_str().unwrap() {
                "pairs" => close
                    .iter()
                    .find(|row| row[..2] == [heap, take])
                    .map(|row| row[2])
                    .or(pairs.iter().find(|row| row[0] == take).map(|row| row[1])),
                "remainders" => small
                    .iter()
                    .find(|row| row[0] == left)
                    .or(classes.iter().find(|row| row[0] == left % period))
                    .map(|row| row[1]),
                other => panic!("{other}"),
            };
            assert!(
                reply.is_some_and(|reply| takes.contains(&reply)
                    && reply <= left
                    && !wins[(left - reply) as usize]),
                "{heap} less {take}:\n{text}"
            );
        }
    }
}

#[test]
fn every_ruleset_is_explained_with_a_winning_move() {
    let mut rng = Rng::with_seed(4);
    for name in NAMES {
        for wrap in ["", "", "misere"] {
            let position = format!("{wrap}({})", sample(&mut rng, name).expression);
            for case in explained(&position).0["cases"].as_array().unwrap() {
                let first = case["first"].as_str().unwrap();
                assert_eq!(
                    eval(&format!("wins({position}, {first})")),
                    (case["winner"] == first).to_string()
                );
                if let Some(made) = case["move"]
                    .as_str()
                    .filter(|_| case["scope"].as_str().unwrap().contains("position"))
                {
                    assert!(
                        eval(&format!("winning_moves({position}, {first})")).contains(made),
                        "{position}"
                    );
                }
            }
        }
    }
}

#[test]
fn strategies_are_verified_or_refuted() {
    let take = "subtraction([1, 2, 3])";
    let greedy = tested(take, "Always take the most");
    assert_eq!(
        (
            &greedy["counterexample"]["size"],
            &greedy["counterexample"]["line"][0]["leaves"]
        ),
        (&5.into(), &"2".into())
    );
    assert_eq!(
        tested(&format!("{take}(18)"), "always take the most")["counterexample"]["line"][1]["leaves"],
        "12"
    );
    assert_eq!(
        tested(take, "leave a multiple of 5")["counterexample"]["size"],
        5
    );
    for (game, strategy, scope) in [
        (take, "leave a multiple of four", "proved for all sizes"),
        (take, "take n mod 4", "proved for all sizes"),
        (take, "Make four", "proved for all sizes"),
        (take, "take 4 - k", "proved for all sizes"),
        (
            "nim(3, 3)",
            "copy my opponent",
            "checked against every reply, for this position only",
        ),
        (take, "n == 4 * (n div 4)", "checked up to 200"),
        (
            "misere(subtraction([1, 2, 3]))",
            "leave 1 more than a multiple of 4",
            "proved for all sizes",
        ),
        (
            "subtraction([1, 3, 4])",
            "leave n mod 7 == 0 or n mod 7 == 2",
            "proved for all sizes",
        ),
        (
            "nim(4) + nim(6) + nim(5)",
            "(a xor b xor c) == 0",
            "checked against every reply, for this position only",
        ),
        (
            "cram(2, 4)",
            "mirror",
            "checked against every reply, for this position only",
        ),
        (
            "domineering(3, 3)",
            "G >= 0",
            "checked against every reply, for this position only",
        ),
    ] {
        assert_eq!(tested(game, strategy)["scope"], scope, "{game}: {strategy}");
    }
    let copying = &tested(take, "copy my opponent")["counterexample"];
    assert_eq!(
        (&copying["size"], &copying["line"][0]["move"]),
        (&4.into(), &copying["line"][1]["move"])
    );
    // A k of the user's own is not the opponent's take, so the rule is tested going first too.
    let going_first = tested(&format!("{take}(5)"), "any([n == 4 * k for k in 0..2])");
    assert_eq!(going_first["verdict"], "works");
    assert_eq!(tested(take, "make 5")["counterexample"]["size"], 4);
    // This agrees with the right rule for the first 300 heaps, so it is checked but never proved.
    assert_eq!(
        tested(take, "n mod 4 == 0 and n < 300")["scope"],
        "checked up to 200"
    );
    assert_eq!(
        tested(take, "n mod 4 == 0 or n mod 301 == 299")["counterexample"]["size"],
        301
    );
    assert_eq!(
        tested("nim(n) + nim(2) + nim(1)", "mirror")["verdict"],
        "fails"
    );
}

#[test]
fn a_change_of_rules_names_the_step_that_fails() {
    for (new, size, step) in [
        ("subtraction([1, 3, 4])", 2, "legal"),
        ("subtraction([1, 2, 3, 4])", 4, "restores"),
        ("misere(subtraction([1, 2, 3]))", 0, "ending"),
    ] {
        let facts = Session::default()
            .change("subtraction([1, 2, 3])", new, Player::Left, None, &budget())
            .unwrap()
            .facts;
        assert_eq!(
            (&facts["first_difference"], &facts["failing_step"]),
            (&size.into(), &step.into())
        );
    }
}

#[test]
fn the_computer_never_lets_a_win_go_and_varies_when_lost() {
    let (mut session, budget, mut replies) = (
        Session::default(),
        budget(),
        std::collections::BTreeSet::new(),
    );
    for seed in 0..20 {
        let (mut lesson, mut rng) = (
            Lesson::new(Player::Left, Player::Left, seed),
            Rng::with_seed(seed),
        );
        let mut text = session
            .play("subtraction([1, 3, 4])(21)", &mut lesson, None, &budget)
            .unwrap()
            .to_string();
        while !lesson.is_over() {
            text = session
                .play(
                    "subtraction([1, 3, 4])(21)",
                    &mut lesson,
                    Some(&rng.u8(1..5).to_string()),
                    &budget,
                )
                .unwrap()
                .to_string();
        }
        assert!(
            text.contains("The computer wins") && text.contains("already lost"),
            "{text}"
        );
        let mut lesson = Lesson::new(Player::Left, Player::Left, seed);
        replies.insert(
            session
                .play(
                    "subtraction([1, 2, 3])(26)",
                    &mut lesson,
                    Some("take 2"),
                    &budget,
                )
                .unwrap()
                .to_string(),
        );
    }
    assert!(replies.len() > 1);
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
    assert_eq!(
        (
            &record["proved"]["first_slip"],
            &record["happened"]["result"]
        ),
        (&1.into(), &"right".into())
    );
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
fn moves_are_read_as_people_say_them() {
    for typed in [
        "take two from pile 1",
        "2 counters from heap one",
        "Pile 1, take 2",
    ] {
        let printed = upstar_with(
            &["play", "nim(3, 4)"],
            format!("{typed}\nundo\n").as_bytes(),
        )
        .1;
        assert!(
            printed.contains("Taken back: part 1: take 2."),
            "{typed}: {printed}"
        );
    }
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
fn worksheets_follow_their_seed() {
    let file = shipped("no_repeat");
    for subject in [
        "subtraction([1, 3, 4])",
        "kayles",
        "misere(nim)",
        "target(n, [1, 2, 3])",
        "partizan_kayles",
        &file,
        "hackenbush",
        "domineering",
        "toads_frogs",
        "forms",
        "thermographs",
    ] {
        let sheet = |seed| {
            Session::default()
                .worksheet(subject, seed, &budget())
                .unwrap_or_else(|error| panic!("{subject}: {error}"))
                .html()
        };
        let (questions, answers) = sheet(1)
            .split_once("Answers to sheet")
            .map(|(questions, answers)| {
                (
                    questions.matches("<h2>").count(),
                    answers.matches("<h2>").count(),
                )
            })
            .unwrap();
        assert!(
            answers >= 4 && questions == answers + 1,
            "{subject}: {questions} and {answers}"
        );
        assert_eq!(sheet(1), sheet(1));
        assert_ne!(
            sheet(1).replace("heet 1", ""),
            sheet(2).replace("heet 2", "")
        );
    }
}

#[test]
fn the_working_for_a_hackenbush_string_is_right() {
    for seed in 0..20 {
        let sheet = Session::default()
            .worksheet("hackenbush", seed, &budget())
            .unwrap()
            .to_string();
        let sums: Vec<_> = sheet
            .lines()
            .filter(|line| line.starts_with(['1', '-']) && line.contains(" = "))
            .collect();
        assert_eq!(sums.len(), 3);
        sums.iter().for_each(|sum| {
            assert_eq!(eval(&sum.trim_end_matches('.').replace('=', "==")), "true")
        });
    }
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
        &["worksheet", "nim(21)"],
        &["worksheet", "nim", "-o", "sheet.pdf"],
        &["explain", "subtraction([1, 2, 3], 21)"],
        &["explain", "nim(3)", "--misere"],
        &["lesson", "no such file"],
    ]));
}
