//! Certificates of scores, lengths, the numbers of a graph, compounds and misère comparisons.

use std::fs;

use fastrand::Rng;

use super::{accepted, assert_proves, frozen_claims, other_true_claims, prove};
use crate::rule_files::shipped;
use crate::support::upstar;

/// One small question for each new ruleset and each kind of claim.
const SMALL: [&str; 26] = [
    "score(incidence(\"path 4\"), left)",
    "score(influence(\"0>1 2>1 2>3\", left=[0, 2]), right)",
    "score(cumulative_subtraction([2, 3])(7) - incidence(\"cycle 3\"), left)",
    "score(cumulative_subtraction([5, 7])(1000000), right)",
    "outcome(incidence(\"path 3\"))",
    "period(cumulative_subtraction([2, 5]))",
    "game_domination_number(\"path 5\")",
    "game_domination_number(\"cycle 4\", first=right)",
    "remoteness(kayles(4) + nim(1))",
    "suspense(domineering(2, 3), right)",
    "remoteness(misere(nim(2) + nim(2)))",
    "outcome(maker_breaker([[0, 1], [1, 2], [2, 3, 4]]))",
    "outcome(maker_maker([[0, 1, 2], [1, 2, 3]]))",
    "outcome(avoider_enforcer([[0, 1], [1, 2], [2, 3]]), right)",
    "moves_to_win(maker_breaker_domination(\"path 4\"), left)",
    "moves_to_win(maker_breaker_domination(\"path 4\"), left, first=right)",
    "game_chromatic_number(\"path 4\")",
    "misere_ge(form(\"{{0|0}|{0|0}}\"), form(\"0\"), universe=\"dicot\")",
    "misere_ge(domineering(2, 2), domineering(1, 3), universe=\"dead-ending\")",
    "outcome(conjunctive(nim(2) + nim(1), domineering(2, 2)))",
    "outcome(misere(continued_conjunctive(kayles(3), nim(2))))",
    "nim_value(selective(nim(2), sequential(nim(1), nim(2))))",
    "value(with_pass(domineering(2, 2) + nim(1)) + 1/2)",
    "outcome(misere(with_pass(nim(2) + nim(1))))",
    "value(twisted(domineering(2, 3)))",
    "misere_ge(nim(1) + nim(1), nim(0), \"full\")",
];

#[test]
fn larger_questions_have_certificates() {
    for question in [
        "score(incidence(\"path 10\"), right)",
        "score(incidence(\"grid 2 4\") + influence(\"0>1 2>1\", left=[0]), left)",
        "score(cumulative_subtraction([6, 7, 8])(22) + cumulative_subtraction([2, 9])(20), right)",
        "score(cumulative_subtraction([5, 7])(pow(2, 63)), left)",
        "outcome(after(form(\"2\"), left, \"move to 1\"))",
        "outcome(after(misere(-form(\"^\")), left, \"move to -(*)\"))",
        "outcome(options(with_pass(form(\"-2\")), right)[1])",
        "game_domination_number(\"path 11\")",
        "remoteness(nim(9) + nim(12))",
        "suspense(kayles(9))",
        "remoteness(domineering(3, 3) + nim(2), left)",
        "moves_to_win(maker_breaker_domination(\"grid 2 4\"), left)",
        "moves_to_win(hex(3, 3), left)",
        "outcome(maker_maker([[0,1,3],[0,2,6],[0,4,5],[1,2,4],[1,5,6],[2,3,5],[3,4,6]]))",
        "game_chromatic_number(\"grid 2 3\")",
        "misere_ge(domineering(2, 4), domineering(2, 3) + domineering(2, 1), universe=\"dead-ending\")",
        "nim_value(with_pass(nim(9) + nim(10)))",
        "outcome(selective(kayles(4), kayles(3)))",
    ] {
        assert_proves(question);
    }
}

#[test]
fn rule_files_with_scores_and_goals_have_certificates() {
    for (question, file, rest) in [
        ("score", "konane_for_stones", "(\"xo.o.|o.xox\"), left"),
        ("score", "take_and_keep", "(9), right"),
        ("outcome", "tic_tac_toe", "(\"xo.|...|...\")"),
        ("outcome", "odd_wins", "(15)"),
        (
            "moves_to_win",
            "maker_breaker_domination",
            "(\"path 7\"), right",
        ),
    ] {
        assert_proves(&format!("{question}({}{rest})", shipped(file)));
    }
}

#[test]
fn what_has_no_certificate_is_refused_with_the_reason() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("all.rules");
    let rules = "upstar rules 1\ngame heaps\nending score\nmove leave nothing scoring n\npenalty 1";
    fs::write(&path, rules).unwrap();
    let no_heap = format!("score(options(load({path:?})(0), left)[1], left)");
    for (question, reason) in [
        (no_heap.as_str(), "needs a heap"),
        ("outcome(nimstring(1, 2))", "no certificate"),
        ("value(on + off)", "no certificate"),
        ("outcome(dud)", "stands for many games"),
        ("outcome_period(kayles)", "splits a heap"),
        ("game_chromatic_number(\"\")", "no vertex"),
        ("score(game=nim(1), player=left)", "no parameter named game"),
        ("value(misere(nim(1), \"dicot\"))", "only under normal play"),
    ] {
        let (status, _, errors) = upstar(&["prove", question, "-o", "-"]);
        assert!(
            status != 0 && errors.contains(reason),
            "{question}: {errors}"
        );
    }
}

#[test]
fn a_claim_is_worded_as_its_question_was() {
    let statement = |question| accepted(question).statement();
    assert_eq!(
        statement("game_domination_number(\"path 3\", first=right)"),
        "game_domination_number(\"0-1 1-2\", first=right) = 2"
    );
    assert_eq!(
        statement("remoteness(nim(2) + nim(2))"),
        "remoteness(nim(2) + nim(2), left) = 4"
    );
}

#[test]
fn no_change_gets_a_false_claim_accepted() {
    let mut rng = Rng::with_seed(17);
    let mut survivors = 0;
    for question in SMALL {
        assert_proves(question);
        let text = prove(question);
        survivors += other_true_claims(&mut rng, &text, 600);
    }
    assert!(survivors > 0, "some changes should make other true claims");
}

#[test]
fn frozen_certificates_still_check() {
    insta::assert_snapshot!(frozen_claims("measures-v3"));
}
