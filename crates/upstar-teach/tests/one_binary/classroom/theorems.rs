//! The traps and the plans, against a search that knows only the rules.

use std::collections::HashMap;

use fastrand::Rng;
use upstar_teach::classroom::{self, LastMove, Layout, Setup, Solution, Takes};
use upstar_teach::facts::{Facts, Verdict};
use upstar_teach::{NamedRule, test_from};
use upstar_value::Player;

use super::{game_of, random_setup};
use crate::support::{new_lesson, with_referee};

/// By the definition, whether the player to move wins.
fn wins(setup: &Setup, counts: &[u64], known: &mut HashMap<Vec<u64>, bool>) -> bool {
    if let Some(&wins) = known.get(counts) {
        return wins;
    }
    let mut options = Vec::new();
    for pile in 0..counts.len() {
        for amount in 1..=100 {
            let count = match setup.layout {
                Layout::Piles => counts[pile].checked_sub(amount),
                Layout::Target(goal) => Some(counts[pile] + amount).filter(|&total| total <= goal),
            };
            let is_allowed = match &setup.takes {
                Takes::Any => true,
                Takes::Listed(takes) => takes.contains(&amount),
            };
            if let Some(count) = count.filter(|_| is_allowed) {
                let mut option = counts.to_vec();
                option[pile] = count;
                options.push(option);
            }
        }
    }
    let mut result = options.is_empty() && setup.last_move == LastMove::Loses;
    for option in &options {
        result |= !wins(setup, option, known);
    }
    known.insert(counts.to_vec(), result);
    result
}

#[test]
fn the_traps_are_the_positions_that_lose() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let setup = random_setup(&mut rng);
        assert_eq!(Setup::of(&game_of(&setup)).as_ref(), Some(&setup));
        let solution = Solution::new(setup.clone()).unwrap();
        let mut known = HashMap::new();
        wins(&setup, &setup.start, &mut known);
        for (counts, wins) in known {
            assert_eq!(solution.is_trap(&counts), !wins, "{counts:?} in {setup:?}");
        }
    }
}

#[test]
fn the_table_holds_the_start_and_is_right() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..100 {
        let setup = random_setup(&mut rng);
        let table = serde_json::to_value(Solution::new(setup.clone()).unwrap().table()).unwrap();
        let rows = table["grids"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|grid| grid["rows"].as_array().unwrap());
        let mut known = HashMap::new();
        let mut starts = Vec::new();
        for cell in rows.flat_map(|row| row.as_array().unwrap()) {
            let counts: Vec<u64> = serde_json::from_value(cell["counts"].clone()).unwrap();
            assert_eq!(cell["wins"], wins(&setup, &counts, &mut known));
            if cell["is_start"] == true {
                starts.push(counts);
            }
        }
        assert_eq!(starts, [setup.start]);
    }
}

#[test]
fn the_plan_of_every_explanation_is_understood_and_wins() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..300 {
        let setup = random_setup(&mut rng);
        let story = new_lesson(0).story_of(Solution::new(setup.clone()).unwrap());
        let why = serde_json::to_value(story.unwrap().why(&[])).unwrap();
        let Some(plan) = why["plan"].as_str() else {
            continue;
        };
        let game = game_of(&setup);
        let mut rule = match NamedRule::read(plan) {
            Some(named) => named.rule(&game),
            None => classroom::read_plan(plan, &game).unwrap().expect(plan),
        };
        // So every reply is really tried.
        rule.leaves_traps = false;
        with_referee(|referee| {
            let report = test_from(referee, &game, rule, Player::Left, None).unwrap();
            let Facts::Strategy(facts) = report.facts else {
                panic!("{:?}", report.facts);
            };
            assert_eq!(facts.verdict, Verdict::Works, "{setup:?}\n{}", report.page);
        });
    }
}

#[test]
fn a_plan_without_its_exception_is_tested_as_it_is_written() {
    let game = game_of(&Setup {
        layout: Layout::Piles,
        takes: Takes::Any,
        last_move: LastMove::Loses,
        start: vec![3, 4, 5],
    });
    let rule = classroom::read_plan("Balance the bundles.", &game)
        .unwrap()
        .unwrap();
    with_referee(|referee| {
        let report = test_from(referee, &game, rule, Player::Left, None).unwrap();
        assert!(report.page.to_string().contains("It fails."));
    });
}
