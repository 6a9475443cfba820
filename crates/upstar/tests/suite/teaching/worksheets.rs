//! Worksheets.

use upstar_api::Session;

use crate::rule_files::shipped;
use crate::support::{budget, eval};

#[test]
fn worksheets_follow_their_seed() {
    let file = shipped("no_repeat");
    for subject in [
        "subtraction([1, 3, 4])",
        "kayles",
        "misere(nim)",
        "target(n, [1, 2, 3])",
        "target(31, [1, 2, 3, 4])",
        "nim(5, 9)",
        "misere(subtraction([1, 2])(30, 4, 5, 6))",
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
        let html = sheet(1);
        let (questions, answers) = html.split_once("Answers to sheet").unwrap();
        let [questions, answers] = [questions, answers].map(|half| half.matches("<h2>").count());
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
        for sum in sums {
            assert_eq!(eval(&sum.trim_end_matches('.').replace('=', "==")), "true");
        }
    }
}
