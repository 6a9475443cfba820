//! What is said, to whom, and in which words.

use fastrand::Rng;
use serde_json::Value as Json;
use upstar_teach::classroom::{LastMove, Layout, Setup, Solution, Takes, comparison, worksheet};
use upstar_teach::{Lesson, explain, read_record};
use upstar_value::PlayConvention::{Misere, Normal};
use upstar_value::Player;

use super::{game_of, random_setup, random_takes};
use crate::support::{assert_says, heap, new_lesson, type_lines, with_referee};

const CALCULATOR_WORDS: [&str; 9] = [
    "part", "parts", "heap", "heaps", "nim", "block", "blocks", "partner", "misère",
];
const WORDS_OF_TAKING: [&str; 9] = [
    "take", "takes", "took", "taking", "leave", "leaving", "pile", "counters", "trap",
];
const WORDS_OF_ADDING: [&str; 4] = ["added", "making", "target", "landmark"];

#[track_caller]
fn assert_in_own_words(setup: &Setup, text: &str) {
    let foreign = match setup.layout {
        Layout::Piles => &WORDS_OF_ADDING[..],
        Layout::Target(_) => &WORDS_OF_TAKING[..],
    };
    let plain = text
        .replace("take turns", "")
        .replace("takes a move back", "")
        .replace("always making", "");
    for word in plain.to_lowercase().split(|c: char| !c.is_alphabetic()) {
        assert!(
            !CALCULATOR_WORDS.contains(&word) && !foreign.contains(&word),
            "{word} in\n{text}"
        );
    }
    for code in [
        "Left plays",
        "is Left",
        "Right",
        "subtraction(",
        "target(",
        "none is a",
        "  .",
    ] {
        assert!(!plain.contains(code), "{code} in\n{text}");
    }
}

/// Plays a game to its end at random, asking why and for a hint at every turn.
fn whole_lesson(setup: &Setup, rng: &mut Rng) -> String {
    let start = game_of(setup);
    let first = if rng.bool() {
        Player::Left
    } else {
        Player::Right
    };
    let mut lesson = Lesson::new(Player::Left, first, rng.u64(..));
    lesson.has_friend = rng.bool();
    let mut text = String::new();
    with_referee(|referee| {
        text += &lesson.begin(referee, &start).unwrap().to_string();
        while !lesson.is_over() {
            let story = lesson.story_of(Solution::new(setup.clone()).unwrap());
            let board = serde_json::to_value(story.unwrap().board()).unwrap();
            let made = rng.choice(board["moves"].as_array().unwrap()).unwrap();
            let lines = ["why", "hint", made["words"].as_str().unwrap()];
            text += &type_lines(referee, &mut lesson, &start, &lines);
            assert!(
                !text.contains("That could be") && !text.contains("not one of"),
                "{text}"
            );
        }
        text += &type_lines(referee, &mut lesson, &start, &["why"]);
        let record = lesson.record(referee, &start, "subtraction(").unwrap();
        text += &read_record(&record).unwrap().page.to_string();
        text += &explain(referee, &start, None).unwrap().page.to_string();
    });
    text
}

#[test]
fn every_text_keeps_to_the_words_of_its_game() {
    let mut rng = Rng::with_seed(6);
    for seed in 0..150 {
        let setup = random_setup(&mut rng);
        assert_in_own_words(&setup, &whole_lesson(&setup, &mut rng));

        let solution = Solution::new(setup.clone()).unwrap();
        assert_in_own_words(&setup, &worksheet(&solution, seed).to_string());
        let mut changed = setup.clone();
        if rng.bool() {
            changed.takes = random_takes(&mut rng);
        } else {
            changed.last_move = LastMove::Loses;
        }
        let changed = Solution::new(changed).unwrap();
        assert_in_own_words(&setup, &comparison(&solution, &changed).to_string());
    }
}

#[test]
fn a_pupil_who_is_losing_is_told_so() {
    with_referee(|referee| {
        let start = heap(&[1, 2, 3], 26, Normal);
        let text = type_lines(referee, &mut new_lesson(0), &start, &["take 1", "why"]);
        assert_says(
            &text,
            &["Whatever you take from 24, the computer has an answer."],
        );
        assert!(
            !text.contains("you win") && !text.contains("You can win"),
            "{text}"
        );

        let start = heap(&[1, 2, 3], 1, Misere);
        let text = type_lines(referee, &mut new_lesson(0), &start, &["why"]);
        assert_says(
            &text,
            &[
                "The computer can win",
                "You have to take the last counter, and lose.",
            ],
        );
    });
}

#[test]
fn after_a_loss_the_slip_is_explained() {
    with_referee(|referee| {
        let start = heap(&[1, 2], 10, Normal);
        let mut lesson = new_lesson(0);
        type_lines(referee, &mut lesson, &start, &["1"]);
        let story = lesson.story_of(Solution::of(&start).unwrap()).unwrap();
        let board = serde_json::to_value(story.board()).unwrap();
        let left = board["steps"][2]["counts"][0].as_u64().unwrap();
        let right = left % 3;
        let wrong = (3 - right).to_string();
        type_lines(referee, &mut lesson, &start, &[&wrong, "1", "1"]);
        assert!(lesson.is_over());

        let text = type_lines(referee, &mut lesson, &start, &["why"]);
        let slip = format!("At move 3, from {left}, you could still win.");
        let better = format!("The way to win was to take {right}, leaving 6.");
        assert_says(&text, &["Why the computer won", &slip, &better]);
    });
}

#[test]
fn the_computer_answers_as_the_explanation_says() {
    let mut rng = Rng::with_seed(7);
    for seed in 0..100 {
        let setup = random_setup(&mut rng);
        let solution = Solution::new(setup.clone()).unwrap();
        if !solution.is_trap(&setup.start) {
            continue;
        }
        let story = new_lesson(seed).story_of(solution.clone()).unwrap();
        let why = serde_json::to_value(story.why(&[])).unwrap();
        let board = serde_json::to_value(story.board()).unwrap();
        let branches = why["replies"].as_array().unwrap();
        for (made, branch) in board["moves"].as_array().unwrap().iter().zip(branches) {
            let mut lesson = new_lesson(seed);
            with_referee(|referee| {
                type_lines(
                    referee,
                    &mut lesson,
                    &game_of(&setup),
                    &[made["words"].as_str().unwrap()],
                );
            });
            let after =
                serde_json::to_value(lesson.story_of(solution.clone()).unwrap().board()).unwrap();
            let promised = branch["answer"].as_str().unwrap();
            match after["steps"][2]["told"].as_str() {
                Some(told) => {
                    let told = told
                        .replace("The computer took", "the computer takes")
                        .replace("The computer added", "the computer adds");
                    assert!(promised.starts_with(&told), "{told} for {promised}");
                }
                None => assert!(promised.starts_with("that is the last move"), "{promised}"),
            }
        }
    }
}

#[test]
fn the_replies_open_a_round_at_a_time() {
    let solution = Solution::of(&heap(&[1, 2, 3], 12, Normal)).unwrap();
    let story = new_lesson(0).story_of(solution).unwrap();
    let why = serde_json::to_value(story.why(&[1, 0, 2, 9])).unwrap();
    assert_eq!(why["replies"][0]["branches"], Json::Array(Vec::new()));
    let last = &why["replies"][1]["branches"][0]["branches"][2];
    assert_eq!(last["attempt"], "If you take 3, leaving 1");
    assert_eq!(last["can_open"], false);
}

#[test]
fn a_record_gives_each_hint_and_question_to_the_friend_who_asked() {
    with_referee(|referee| {
        let start = heap(&[1, 2], 7, Normal);
        let mut lesson = new_lesson(0);
        lesson.has_friend = true;
        type_lines(
            referee,
            &mut lesson,
            &start,
            &["why", "1", "hint", "2", "1", "hint"],
        );
        let record = lesson.record(referee, &start, "").unwrap();
        let text = read_record(&record).unwrap().page.to_string();
        assert_says(
            &text,
            &[
                "Player 1 asks why.",
                "Lesson record: Take 1 or 2 from a pile of 7",
            ],
        );
        assert_eq!(
            text.matches("Player 2 asks for a hint.").count(),
            2,
            "{text}"
        );
        assert!(!text.contains("pupil"), "{text}");
    });
}

#[test]
fn a_plan_claims_no_more_than_it_should() {
    let text = |layout, takes: &[u64], last_move, start: &[u64]| {
        let setup = Setup {
            layout,
            takes: Takes::Listed(takes.into()),
            last_move,
            start: start.into(),
        };
        let story = new_lesson(0).story_of(Solution::new(setup).unwrap());
        serde_json::to_string(&story.unwrap().why(&[])).unwrap()
    };
    let copying = text(Layout::Piles, &[1, 3, 4], LastMove::Wins, &[7, 10]);
    assert!(copying.contains("Some unequal piles are traps too") && !copying.contains("all sizes"));
    let at_least_two = text(
        Layout::Piles,
        &Vec::from_iter(2..=100),
        LastMove::Wins,
        &[9],
    );
    assert!(at_least_two.contains("Leave 0 or 1.") && !at_least_two.contains("102"));
    let unreachable = text(Layout::Target(20), &[3, 4], LastMove::Loses, &[0]);
    assert_says(&unreachable, &["Land on 3, 8,"]);
}
