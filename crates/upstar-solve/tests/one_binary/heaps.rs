//! Nim sequences and winning moves in heaps, held against the plain definition.

use fastrand::Rng;
use upstar_check::rules::heaps::nim_values;
use upstar_rules::heap::{ExtraSplits, HeapRules};
use upstar_solve::Part;
use upstar_solve::heap::Instructions;
use upstar_value::{Notation, Player};

use crate::codes::{Code, UNEQUAL, random_set};
use crate::support::{computed_values, heap, heap_rules, new_sequence, with_solver};

fn computed(code: &Code, count: usize, instructions: Instructions) -> Vec<u64> {
    with_solver(|solver| computed_values(solver, heap_rules(&code.text()), count, instructions))
}

#[test]
fn every_kind_of_code_gives_the_plain_values() {
    let mut rng = Rng::with_seed(9);
    for (largest, is_endless, heaps, codes) in [
        (3, false, 200, 20),
        (7, false, 500, 120),
        (15, false, 110, 40),
        (3, true, 150, 30),
        (15, true, 45, 40),
    ] {
        for _ in 0..codes {
            let code = Code::random(&mut rng, largest, is_endless);
            let plain = nim_values(heaps, &|heap| code.moves(heap));
            let found = computed(&code, heaps as usize, Instructions::Best);
            assert_eq!(found, plain, "{}", code.text());
        }
    }
}

/// The definition again, but quick enough to go where the masks come into use.
fn plain_octal(code: &Code, count: usize) -> Vec<u64> {
    let mut values: Vec<u64> = Vec::new();
    for heap in 0..count {
        let mut seen = vec![false; 4096];
        for (rest, &digit) in (0..=heap).rev().zip(&code.digits) {
            seen[0] |= rest == 0 && digit & 1 > 0;
            if rest > 0 && digit & 2 > 0 {
                seen[values[rest] as usize] = true;
            }
            for a in 1..=rest / 2 {
                if digit & 4 > 0 && (digit < UNEQUAL || 2 * a != rest) {
                    seen[(values[a] ^ values[rest - a]) as usize] = true;
                }
            }
        }
        values.push(seen.iter().position(|seen| !seen).unwrap() as u64);
    }
    values
}

#[test]
fn sparse_space_is_exact_with_either_instruction_set() {
    let mut rng = Rng::with_seed(10);
    let known = [
        &[0, 6][..],
        &[0, 1, 6],
        &[0, 5, 6],
        &[0, 1, 0, 4],
        &[0, 1, 0, 6],
        &[0, 3, 5, 4],
        &[4 + UNEQUAL, 0],
        &[0, 0, 0, 7],
    ];
    let known = known.map(|digits| Code {
        digits: digits.into(),
        cycle: Vec::new(),
    });
    let random = (0..25).map(|_| Code::random(&mut rng, 7, false));
    for code in known.into_iter().chain(random) {
        let plain = plain_octal(&code, 7000);
        for instructions in [Instructions::Best, Instructions::Portable] {
            let found = computed(&code, plain.len(), instructions);
            assert!(found == plain, "{}", code.text());
        }
    }
}

/// The words for the move in the first part of a sum that leaves these heaps.
fn move_text(heap: u64, left: &[u64]) -> String {
    let take = heap - left.iter().sum::<u64>();
    let heaps = Vec::from_iter(left.iter().map(u64::to_string)).join(" + ");
    if take == 0 {
        format!("part 1: split into {heaps}")
    } else if left.len() > 1 {
        format!("part 1: take {take}, leaving {heaps}")
    } else {
        format!("part 1: take {take}")
    }
}

#[test]
fn winning_moves_are_the_moves_to_nim_sum_zero() {
    let mut rng = Rng::with_seed(12);
    with_solver(|solver| {
        for round in 0..300 {
            let code = Code::random(&mut rng, [3, 7, 15][round % 3], round % 2 == 0);
            let values = nim_values(25, &|heap| code.moves(heap));
            let size = rng.u64(..25);
            let other = rng.u64(..4);
            let nim_sum = |left: &[u64]| left.iter().fold(0, |sum, &h| sum ^ values[h as usize]);
            let mut expected = Vec::new();
            for left in code.moves(size) {
                if nim_sum(&left) == other {
                    expected.push(move_text(size, &left));
                }
            }

            let mut position = heap(&code.text(), size);
            let nimber = solver.nimber(other).unwrap();
            position.parts.push(Part::from_value(nimber));
            let mut found = Vec::new();
            for play in position.winning_moves(solver, Player::Right).unwrap() {
                if play.part == 0 {
                    found.push(play.text(solver, &position, Notation::Ascii).unwrap());
                }
            }
            assert_eq!(found, expected, "{}({size})", code.text());
        }
    });
}

#[test]
fn lasker_variants_give_the_plain_values() {
    let mut rng = Rng::with_seed(13);
    for _ in 0..40 {
        let set = random_set(&mut rng, 9);
        let moves = |heap: u64| {
            let takes = (0..heap).map(|left| vec![left]);
            let parts = set.iter().filter(|&&part| part < heap);
            let splits = parts.map(|&part| vec![part, heap - part]);
            takes.chain(splits).collect()
        };
        let rules = HeapRules::lasker_variant(ExtraSplits::WithPart(set.clone())).unwrap();
        let found: Vec<u64> = with_solver(|solver| {
            let mut sequence = new_sequence(solver, rules.into(), Instructions::Best);
            sequence.reach(solver, 700).unwrap();
            (0..=700)
                .map(|heap| sequence.value(heap).unwrap())
                .collect()
        });
        assert_eq!(found, nim_values(701, &moves), "{set:?}");
    }
}
