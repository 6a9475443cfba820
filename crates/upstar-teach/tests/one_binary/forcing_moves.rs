//! Games in which a move can score, earn another or confine the reply.

use upstar_game::{Game, Nimstring};
use upstar_teach::facts::{ArgumentStep, Facts, Method};
use upstar_teach::{NamedRule, Rule, change_of_positions, explain, test_from};
use upstar_value::Player;

use crate::support::{
    assert_says, board, dots_and_boxes, first_case, new_lesson, type_lines, with_referee,
};

/// On a board of two boxes, these leave `b1-b2` and `c1-c2`. Drawn in that order, each scores.
const OPEN_CHAIN: &str = "a1-c1 a1-a2 a2-c2";

#[test]
fn a_turn_is_explained_with_the_moves_that_it_earns() {
    with_referee(|referee| {
        let report = explain(referee, &dots_and_boxes(1, 2, OPEN_CHAIN), None).unwrap();
        let opening = first_case(&report).opening.as_deref();
        assert_eq!(opening, Some("draw b1-b2, then draw c1-c2"));
        let margin = "the first player gets 2 more of the open points than the second player";
        assert_says(&report.page.to_string(), &[margin]);
    });
}

#[test]
fn equal_scores_are_a_draw() {
    with_referee(|referee| {
        let report = explain(referee, &dots_and_boxes(1, 2, ""), None).unwrap();
        assert_eq!(first_case(&report).winner, None);
        assert_says(
            &report.page.to_string(),
            &["It is a draw", "share the open points equally"],
        );
    });
}

#[test]
fn loony_sums_are_explained_by_their_values() {
    with_referee(|referee| {
        let nimstring = Game::nimstring(Nimstring::on_board("strings", board(1, 2, "")));
        for game in [nimstring, Game::top_entails(vec![5, 4])] {
            let report = explain(referee, &game, None).unwrap();
            assert_eq!(first_case(&report).method, Method::Values);
            assert_eq!(first_case(&report).winner, Some(Player::Left));
        }
    });
}

#[test]
fn the_pupil_is_told_of_an_earned_move() {
    with_referee(|referee| {
        let start = dots_and_boxes(1, 2, OPEN_CHAIN);
        let lesson = &mut new_lesson(0);
        let text = type_lines(referee, lesson, &start, &["b2 b1"]);
        assert_says(&text, &["Score: Left 1, Right 0", "your turn again"]);
        assert_says(
            &type_lines(referee, lesson, &start, &["c1 c2"]),
            &["You win."],
        );
    });
}

#[test]
fn an_earned_move_is_not_called_the_opponents_answer() {
    with_referee(|referee| {
        // Under Nimstring rules, to take both boxes is to be left without a move.
        let game = Game::nimstring(Nimstring::on_board("strings", board(1, 2, OPEN_CHAIN)));
        let greedy = Rule {
            name: "take every box".into(),
            choose: Box::new(|_, _, turn, moves| {
                Ok(moves
                    .iter()
                    .map(|made| made.to_move == turn.player)
                    .collect())
            }),
            periodicity: None,
            answers: false,
            leaves_traps: false,
        };
        let report = test_from(referee, &game, greedy, Player::Left, None).unwrap();
        let text = report.page.to_string();
        assert_says(
            &text,
            &["allows: draw b1-b2. A better move there is: draw c1-c2."],
        );
    });
}

#[test]
fn mirroring_is_refused_where_it_cannot_be_judged() {
    for game in [dots_and_boxes(2, 2, ""), Game::top_entails(vec![3, 3])] {
        assert!(NamedRule::Mirror.check_suits(&game).is_err());
    }
}

#[test]
fn a_change_names_a_move_that_both_rules_allow() {
    with_referee(|referee| {
        let scoring = dots_and_boxes(1, 2, "a1-c1 a1-a2 a2-c2 c1-c2");
        let last_move = Nimstring::on_board("strings", board(1, 2, "a1-c1 a1-a2 a2-c2 c1-c2"));
        let report =
            change_of_positions(referee, &scoring, &Game::nimstring(last_move), Player::Left)
                .unwrap();
        let Facts::Change(facts) = report.facts else {
            panic!("{report:?}");
        };
        assert_eq!(facts.failing_step, Some(ArgumentStep::Restores));
        assert_says(
            &report.page.to_string(),
            &["allowed under both rules: draw b1-b2"],
        );
    });
}
