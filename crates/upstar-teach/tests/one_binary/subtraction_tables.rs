//! Plays by the printed tables alone, against a table of winning heaps that is worked out here.

use fastrand::Rng;
use upstar_draw::{Block, Page};
use upstar_game::Referee;
use upstar_teach::facts::Method;
use upstar_teach::{Scope, explain};
use upstar_value::PlayConvention;

use crate::support::{first_case, heap, subtraction_rules, with_referee};

const HEAPS: u64 = 5000;

/// The rows of the table that has this first heading, as numbers.
fn table(page: &Page, heading: &str) -> Vec<Vec<u64>> {
    let numbers = |row: &Vec<String>| row.iter().filter_map(|cell| cell.parse().ok()).collect();
    for block in &page.blocks {
        if let Block::Table(headings, rows) = block
            && headings[0] == heading
        {
            return rows.iter().map(numbers).collect();
        }
    }
    Vec::new()
}

/// By the definition, whether the player to move wins from each heap.
fn winning_heaps(takes: &[u64], convention: PlayConvention) -> Vec<bool> {
    let mut wins = Vec::<bool>::new();
    for heap in 0..HEAPS {
        let options = Vec::from_iter(takes.iter().filter_map(|&take| heap.checked_sub(take)));
        let wins_at_once = options.is_empty() && convention == PlayConvention::Misere;
        wins.push(wins_at_once || options.iter().any(|&left| !wins[left as usize]));
    }
    wins
}

fn outcome_period(referee: &mut Referee, takes: &[u64], convention: PlayConvention) -> u64 {
    let rules = subtraction_rules(takes);
    referee
        .solver()
        .with_sequence(&rules, convention, |solver, sequence| {
            sequence.prove(solver, None).unwrap();
            let proof = sequence.outcome_proof(solver).unwrap().unwrap();
            proof.pattern().period
        })
}

fn check(referee: &mut Referee, takes: &[u64], start: u64, convention: PlayConvention) {
    let report = explain(referee, &heap(takes, start, convention), None).unwrap();
    let case = first_case(&report);
    assert!(matches!(case.scope, Scope::AllSizes(_)));

    let page = &report.page;
    let pairs = table(page, "They take");
    let near_the_end = table(page, "From");
    let classes = table(page, "Remainder");
    let small_heaps = table(page, "Pile");
    let period = outcome_period(referee, takes, convention);
    let look_up = |rows: &[Vec<u64>], key: &[u64]| {
        let row = rows.iter().find(|row| row.starts_with(key))?;
        Some(row[key.len()])
    };
    let printed_reply = |heap: u64, take: u64| match case.method {
        Method::Pairs => look_up(&near_the_end, &[heap, take]).or(look_up(&pairs, &[take])),
        Method::Remainders => {
            let left = heap - take;
            look_up(&small_heaps, &[left]).or(look_up(&classes, &[left % period]))
        }
        other => panic!("{other:?}"),
    };

    let wins = winning_heaps(takes, convention);
    let smallest_take = takes.iter().min().unwrap();
    for heap in (0..HEAPS).filter(|&heap| !wins[heap as usize]) {
        // Each move after which the game goes on.
        for &take in takes.iter().filter(|&take| take + smallest_take <= heap) {
            let left = heap - take;
            let is_right = |reply: u64| {
                takes.contains(&reply) && reply <= left && !wins[(left - reply) as usize]
            };
            assert!(
                printed_reply(heap, take).is_some_and(is_right),
                "{heap} less {take}:\n{page}"
            );
        }
    }
}

#[test]
fn random_subtraction_sets_get_tables_that_win() {
    let mut rng = Rng::with_seed(2);
    for round in 0..100 {
        let bound = if round < 20 { 5 } else { 25 };
        let takes = Vec::from_iter((0..rng.usize(1..6)).map(|_| rng.u64(1..bound)));
        let convention = match round % 3 {
            0 => PlayConvention::Misere,
            _ => PlayConvention::Normal,
        };
        with_referee(|referee| check(referee, &takes, rng.u64(..1 << 40), convention));
    }
}
