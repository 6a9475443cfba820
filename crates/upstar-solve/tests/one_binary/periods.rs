//! Proved periods, held against tables that go far beyond the proof.

use std::sync::Arc;

use fastrand::Rng;
use upstar_rules::heap::HeapRules;
use upstar_solve::heap::{Instructions, NimTable, Pattern, Sequence, Theorem};
use upstar_value::PlayConvention::{self, Misere, Normal};

use crate::codes::{Code, random_set};
use crate::support::with_solver;

#[track_caller]
fn assert_least_pattern_of_values(table: &NimTable, pattern: Pattern, name: &str) {
    let Pattern {
        preperiod,
        period,
        saltus,
    } = pattern;
    let g = |heap: u64| table.get(heap as usize);
    let holds = |heap: u64, period: u64, saltus: u64| g(heap + period) == g(heap) + saltus;
    let mut heaps = preperiod..table.count() as u64 - period;
    assert!(heaps.all(|heap| holds(heap, period, saltus)), "{name}");
    let starts_sooner = preperiod > 0 && holds(preperiod - 1, period, saltus);
    assert!(!starts_sooner, "{name}");
    let is_period = |p: u64| {
        period % p == 0
            && (saltus * p).is_multiple_of(period)
            && (preperiod..preperiod + period).all(|heap| holds(heap, p, saltus * p / period))
    };
    assert!(!(1..period).any(is_period), "{name}");
}

#[track_caller]
fn assert_least_pattern_of_outcomes(table: &NimTable, pattern: Pattern, name: &str) {
    let Pattern {
        preperiod, period, ..
    } = pattern;
    let is_lost = |heap: u64| table.get(heap as usize) == 0;
    let repeats = |heap: u64, period: u64| is_lost(heap) == is_lost(heap + period);
    let mut heaps = preperiod..table.count() as u64 - period;
    assert!(heaps.all(|heap| repeats(heap, period)), "{name}");
    assert!(preperiod == 0 || !repeats(preperiod - 1, period), "{name}");
    let is_period = |p| (preperiod..preperiod + period).all(|heap| repeats(heap, p));
    assert!(!(1..period).any(is_period), "{name}");
}

/// Finds a proof within `reach`, then computes `factor` times as far and holds the pattern to it.
fn check_proof(
    rules: HeapRules,
    convention: PlayConvention,
    reach: u64,
    factor: usize,
) -> Option<Theorem> {
    let name = rules.to_string();
    with_solver(|solver| {
        let meter = solver.store().meter();
        let mut sequence = Sequence::new(Arc::new(rules), convention, Instructions::Best, meter);
        let proof = sequence.prove(solver, Some(reach)).unwrap()?;
        let outcomes = sequence.outcome_proof(solver).unwrap().unwrap();
        let count = sequence.table().count();
        assert!(proof.checked_to() < count as u64, "{name}");
        sequence.compute(solver, factor * count.max(50)).unwrap();
        assert_least_pattern_of_values(sequence.table(), proof.pattern(), &name);
        assert_least_pattern_of_outcomes(sequence.table(), outcomes.pattern(), &name);
        Some(proof.theorem())
    })
}

fn rules(code: &str) -> HeapRules {
    HeapRules::from_code(code).unwrap()
}

#[test]
fn proved_periods_are_true_and_least() {
    let mut rng = Rng::with_seed(11);
    for _ in 0..150 {
        let set = random_set(&mut rng, 20);
        let convention = if rng.bool() { Normal } else { Misere };
        let subtraction = HeapRules {
            overshoots: rng.u8(..4) == 0,
            ..HeapRules::subtraction(set.clone()).unwrap()
        };
        let all_but = HeapRules::all_but(set).unwrap();
        assert_eq!(
            [subtraction, all_but].map(|rules| check_proof(rules, convention, 100_000, 5)),
            [Some(Theorem::Window), Some(Theorem::SlidingWindow)]
        );
    }
    let octal = (0..600).map(|_| rules(&Code::random(&mut rng, 7, false).text()));
    let proofs = octal.filter_map(|rules| check_proof(rules, Normal, 1000, 8));
    assert!(proofs.count() > 300);
    for (code, convention) in [("0.[3]", Normal), ("0.[3]", Misere), ("4.[3]", Normal)] {
        assert!(check_proof(rules(code), convention, 0, 10).is_some());
    }
}

/// How many of these two-digit codes get a proof of arithmetic periodicity, each of them checked.
fn hexadecimal_proofs(codes: impl Iterator<Item = u8>, reach: u64) -> usize {
    let theorem = |digits| check_proof(rules(&format!("0.{digits:02X}")), Normal, reach, 2);
    codes
        .filter(|&digits| theorem(digits) == Some(Theorem::Hexadecimal))
        .count()
}

#[test]
fn hexadecimal_patterns_that_are_proved_go_on() {
    assert!(hexadecimal_proofs((0..=255).step_by(3), 500) > 15);
}

#[test]
#[ignore = "long"]
fn all_two_digit_hexadecimal_patterns_that_are_proved_go_on() {
    // That is every two-digit code in which a saltus is seen so far.
    let proved = hexadecimal_proofs(0..=255, 4000);
    assert!(proved >= 71, "{proved}");
}
