//! Play against the computer.

use std::collections::BTreeSet;

use fastrand::Rng;
use upstar_value::PlayConvention::Normal;

use crate::support::{assert_says, heap, new_lesson, type_lines, with_referee};

#[test]
fn the_computer_never_lets_a_win_go() {
    with_referee(|referee| {
        let start = heap(&[1, 3, 4], 21, Normal);
        for seed in 0..20 {
            let mut lesson = new_lesson(seed);
            let mut rng = Rng::with_seed(seed);
            let mut text = lesson.begin(referee, &start).unwrap().to_string();
            while !lesson.is_over() {
                text = type_lines(referee, &mut lesson, &start, &[&rng.u8(1..5).to_string()]);
            }
            assert_says(&text, &["The computer wins", "You made no mistake"]);
        }
    });
}

#[test]
fn the_computer_varies_when_lost() {
    with_referee(|referee| {
        let start = heap(&[1, 2, 3], 26, Normal);
        let reply = |seed| type_lines(referee, &mut new_lesson(seed), &start, &["take 2"]);
        assert!(BTreeSet::from_iter((0..20).map(reply)).len() > 1);
    });
}

#[test]
fn moves_are_read_as_people_say_them() {
    with_referee(|referee| {
        let heaps = [3, 4].map(|size| heap(&[1, 2, 3, 4], size, Normal));
        let start = upstar_game::sum(referee.solver(), &heaps).unwrap();
        for typed in [
            "take two from pile 1",
            "2 counters from heap one",
            "Pile 1, take 2",
        ] {
            let text = type_lines(referee, &mut new_lesson(0), &start, &[typed, "undo"]);
            assert_says(&text, &["Taken back: take 2 from pile 1."]);
        }
    });
}
