//! Positions, and a referee for them.

use std::sync::Arc;

use upstar_game::{DotsAndBoxes, Game, Referee};
use upstar_rules::heap::HeapRules;
use upstar_solve::loony::Boxes;
use upstar_solve::{Engine, Part, Position};
use upstar_teach::facts::{ExplainedStart, Facts};
use upstar_teach::{Lesson, Report};
use upstar_value::{Budget, PlayConvention, Player};

pub fn with_referee(work: impl FnOnce(&mut Referee)) {
    let engine = Engine::default();
    let budget = Budget::unlimited();
    work(&mut Referee::new(&mut engine.solver(&budget)));
}

pub fn subtraction_rules(takes: &[u64]) -> Arc<HeapRules> {
    Arc::new(HeapRules::subtraction(takes.to_vec()).unwrap())
}

/// One heap of a subtraction game.
pub fn heap(takes: &[u64], size: u64, convention: PlayConvention) -> Game {
    let part = Part::from_heap("heap", subtraction_rules(takes), size);
    Game::under(convention, Position::from(part))
}

pub fn board(rows: usize, columns: usize, lines: &str) -> Boxes {
    Boxes::with_lines(rows, columns, lines).unwrap()
}

pub fn dots_and_boxes(rows: usize, columns: usize, lines: &str) -> Game {
    Game::new(DotsAndBoxes::new("dots", board(rows, columns, lines)))
}

pub fn first_case(report: &Report) -> &ExplainedStart {
    match &report.facts {
        Facts::Explanation { cases } => &cases[0],
        other => panic!("{other:?}"),
    }
}

/// A lesson in which the pupil is Left and starts.
pub fn new_lesson(seed: u64) -> Lesson {
    Lesson::new(Player::Left, Player::Left, seed)
}

/// All that is said in answer to some typed lines.
pub fn type_lines(
    referee: &mut Referee,
    lesson: &mut Lesson,
    start: &Game,
    lines: &[&str],
) -> String {
    let answer = |line: &&str| lesson.respond(referee, start, line).unwrap().to_string();
    lines.iter().map(answer).collect()
}

#[track_caller]
pub fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "{phrase} is not in\n{text}");
    }
}
