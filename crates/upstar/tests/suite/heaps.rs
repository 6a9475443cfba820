//! Nim sequences and their proofs, held against the plain definition.

use std::sync::Arc;

use fastrand::Rng;
use upstar::{Calculator, ErrorKind, Limits};
use upstar_check::rules::heaps::{nim_values, take_and_break};
use upstar_rules::heap::HeapRules;
use upstar_solve::heap::{Instructions, Pattern, Sequence, Theorem};
use upstar_value::{Budget, PlayConvention, Store, Worker};

use crate::support::{assert_prints, calculator, eval, eval_in, refusal};

/// A code as digits: 16 marks unequal splits.
pub struct Code {
    digits: Vec<u32>,
    cycle: Vec<u32>,
}

impl Code {
    pub fn nim() -> Code {
        Code {
            digits: vec![0],
            cycle: vec![3],
        }
    }

    /// `largest` is 3, 7 or 15.
    pub fn random(rng: &mut Rng, largest: u32, is_endless: bool) -> Code {
        let mut digit = |first: bool| {
            let bits = if first && rng.u8(..4) > 0 {
                0
            } else {
                rng.u32(..=largest) & if first { 12 } else { 15 }
            };
            bits + if (4..8).contains(&bits) && rng.u8(..8) == 0 {
                16
            } else {
                0
            }
        };
        let (digits, cycle) = (
            [true, false, false, false].map(&mut digit),
            [false; 2].map(&mut digit),
        );
        Code {
            digits: digits[..rng.usize(2..=4)].into(),
            cycle: cycle[..if is_endless { rng.usize(1..=2) } else { 0 }].into(),
        }
    }

    pub fn text(&self) -> String {
        let text = |digits: &[u32]| {
            digits
                .iter()
                .map(|d| format!("{:X}{}", d % 16, "!".repeat(*d as usize / 16)))
                .collect::<String>()
        };
        let cycle = if self.cycle.is_empty() {
            String::new()
        } else {
            format!("[{}]", text(&self.cycle))
        };
        format!(
            "{}.{}{cycle}",
            text(&self.digits[..1]),
            text(&self.digits[1..])
        )
    }

    pub fn moves(&self, heap: u64) -> Vec<Vec<u64>> {
        let digit = |take: u64| match (take as usize).checked_sub(self.digits.len()) {
            None => self.digits[take as usize],
            Some(beyond) => self
                .cycle
                .get(beyond % self.cycle.len().max(1))
                .copied()
                .unwrap_or(0),
        };
        take_and_break(heap, &digit)
    }
}

/// Runs a test on a fresh sequence.
fn with_sequence<T>(
    rules: HeapRules,
    ending: PlayConvention,
    set: Instructions,
    test: impl FnOnce(&mut Sequence, &mut Worker) -> T,
) -> T {
    let (store, budget) = (Store::default(), Budget::unlimited());
    test(
        &mut Sequence::new(Arc::new(rules), ending, set, store.meter()),
        &mut Worker::new(&store, &budget),
    )
}

/// Every value computed, with no use of a period.
fn computed(code: &str, count: usize, set: Instructions) -> Vec<u64> {
    with_sequence(
        HeapRules::from_code(code).unwrap(),
        PlayConvention::Normal,
        set,
        |sequence, worker| {
            sequence.compute(worker, count).unwrap();
            (0..count).map(|heap| sequence.table().get(heap)).collect()
        },
    )
}

#[test]
fn every_kind_of_code_gives_the_plain_values() {
    let mut rng = Rng::with_seed(9);
    for (largest, is_endless, count, codes) in [
        (3, false, 200, 20),
        (7, false, 500, 120),
        (15, false, 110, 40),
        (3, true, 150, 30),
        (15, true, 45, 40),
    ] {
        for code in (0..codes).map(|_| Code::random(&mut rng, largest, is_endless)) {
            let plain = nim_values(count, &|heap| code.moves(heap));
            assert_eq!(
                computed(&code.text(), count as usize, Instructions::Best),
                plain,
                "{}",
                code.text()
            );
        }
    }
}

/// The definition again, but quick enough to go where the masks come into use.
fn plain_octal(code: &Code, count: usize) -> Vec<u64> {
    let mut values: Vec<u64> = Vec::new();
    for heap in 0..count {
        let mut seen = vec![false; 4096];
        for (rest, digit) in (0..=heap).rev().zip(&code.digits) {
            seen[0] |= rest == 0 && digit & 1 > 0;
            if rest > 0 && digit & 2 > 0 {
                seen[values[rest] as usize] = true;
            }
            for a in (1..=rest / 2).filter(|a| digit & 4 > 0 && (*digit < 16 || 2 * a != rest)) {
                seen[(values[a] ^ values[rest - a]) as usize] = true;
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
        &[20, 0],
        &[0, 0, 0, 7],
    ];
    let known = known.map(|digits| Code {
        digits: digits.into(),
        cycle: Vec::new(),
    });
    for code in known
        .into_iter()
        .chain((0..25).map(|_| Code::random(&mut rng, 7, false)))
    {
        let plain = plain_octal(&code, 7000);
        for set in [Instructions::Best, Instructions::Portable] {
            assert!(
                computed(&code.text(), plain.len(), set) == plain,
                "{}",
                code.text()
            );
        }
    }
}

#[test]
fn threads_change_no_value() {
    for expression in [
        "nim_values(officers, 150000)",
        "nim_values(grundy, 120000)",
        "nim_values(octal(\"0.354\"), 400000)",
    ] {
        let [one, three] = [1, 3].map(|threads| {
            eval_in(
                &mut Calculator::with_limits(Limits::default().threads(threads)),
                expression,
            )
        });
        assert!(one == three, "{expression}");
    }
}

/// Finds a proof within `reach`, then computes `factor` times as far and holds the pattern to it.
fn check_proof(
    rules: HeapRules,
    ending: PlayConvention,
    reach: u64,
    factor: usize,
) -> Option<Theorem> {
    let name = rules.to_string();
    with_sequence(rules, ending, Instructions::Best, |sequence, worker| {
        let proof = sequence.prove(worker, Some(reach)).unwrap()?;
        let Pattern {
            preperiod,
            period,
            saltus,
        } = proof.pattern();
        let outcomes = sequence.outcome_proof(worker).unwrap().unwrap().pattern();
        assert!(
            proof.checked_to() < sequence.table().count() as u64,
            "{name}"
        );
        let count = factor * sequence.table().count().max(50);
        sequence.compute(worker, count).unwrap();
        let g = |heap: u64| sequence.table().get(heap as usize);
        let holds = |heap: u64, period: u64, saltus: u64| g(heap + period) == g(heap) + saltus;
        assert!(
            (preperiod..count as u64 - period).all(|heap| holds(heap, period, saltus)),
            "{name}"
        );
        assert!(
            preperiod == 0 || !holds(preperiod - 1, period, saltus),
            "{name}"
        );
        let is_period = |p: u64| {
            (preperiod..preperiod + period).all(|heap| holds(heap, p, saltus * p / period))
        };
        assert!(
            !(1..period).any(|p| period % p == 0 && saltus * p % period == 0 && is_period(p)),
            "{name}"
        );
        let repeats = |heap: u64, period: u64| (g(heap) == 0) == (g(heap + period) == 0);
        assert!(
            (outcomes.preperiod..count as u64 - outcomes.period)
                .all(|heap| repeats(heap, outcomes.period)),
            "{name}"
        );
        assert!(
            outcomes.preperiod == 0 || !repeats(outcomes.preperiod - 1, outcomes.period),
            "{name}"
        );
        assert!(
            !(1..outcomes.period)
                .any(|p| (0..outcomes.period).all(|step| repeats(outcomes.preperiod + step, p))),
            "{name}"
        );
        Some(proof.theorem())
    })
}

fn random_set(rng: &mut Rng, largest: u64) -> Vec<u64> {
    (0..rng.usize(1..5)).map(|_| rng.u64(1..=largest)).collect()
}

#[test]
fn proved_periods_are_true_and_least() {
    let mut rng = Rng::with_seed(11);
    for _ in 0..150 {
        let (set, ending) = (
            random_set(&mut rng, 20),
            if rng.bool() {
                PlayConvention::Normal
            } else {
                PlayConvention::Misere
            },
        );
        let rules = HeapRules {
            overshoots: rng.u8(..4) == 0,
            ..HeapRules::subtraction(set.clone()).unwrap()
        };
        assert_eq!(
            check_proof(rules, ending, 100_000, 5),
            Some(Theorem::Window)
        );
        assert_eq!(
            check_proof(HeapRules::all_but(set).unwrap(), ending, 100_000, 5),
            Some(Theorem::SlidingWindow)
        );
    }
    let codes =
        (0..600).map(|_| HeapRules::from_code(&Code::random(&mut rng, 7, false).text()).unwrap());
    assert!(
        codes
            .filter_map(|rules| check_proof(rules, PlayConvention::Normal, 1000, 8))
            .count()
            > 300
    );
    for (code, ending) in [
        ("0.[3]", PlayConvention::Normal),
        ("0.[3]", PlayConvention::Misere),
        ("4.[3]", PlayConvention::Normal),
    ] {
        assert!(check_proof(HeapRules::from_code(code).unwrap(), ending, 0, 10).is_some());
    }
}

fn hexadecimal_proofs(codes: impl Iterator<Item = String>, reach: u64) -> usize {
    let proofs = codes.filter_map(|code| {
        check_proof(
            HeapRules::from_code(&code).unwrap(),
            PlayConvention::Normal,
            reach,
            2,
        )
    });
    proofs
        .filter(|&theorem| theorem == Theorem::Hexadecimal)
        .count()
}

#[test]
fn hexadecimal_patterns_that_are_proved_go_on() {
    assert!(
        hexadecimal_proofs(
            (0..256).step_by(3).map(|digits| format!("0.{digits:02X}")),
            500
        ) > 15
    );
    // Kenyon's game has period 6 and saltus 3, which is no power of two.
    assert_prints(&[(
        "[period(octal(\"0.3F\")), saltus(octal(\"0.3F\"))]",
        "[6, 3]",
    )]);
}

#[test]
#[ignore = "long"]
fn all_two_digit_hexadecimal_patterns_that_are_proved_go_on() {
    // That is every two-digit code in which a saltus is seen so far.
    let proved = hexadecimal_proofs((0..256).map(|digits| format!("0.{digits:02X}")), 4000);
    assert!(proved >= 71, "{proved}");
}

#[test]
#[ignore = "long"]
fn the_longest_known_periods_are_proved_within_a_gigabyte() {
    for (code, pattern) in [
        ("0.376", "[4, 2268248]"),
        ("0.354", "[1180, 10061916]"),
        ("0.454", "[60620715, 160949019]"),
    ] {
        let mut calculator = Calculator::with_limits(Limits::default().memory(900 << 20));
        eval_in(&mut calculator, &format!("game = octal(\"{code}\")"));
        assert_eq!(
            eval_in(
                &mut calculator,
                "[period(game, up_to=1e9), preperiod(game)]"
            ),
            pattern
        );
    }
}

#[test]
fn winning_moves_are_the_moves_to_nim_sum_zero() {
    let (mut rng, mut calculator) = (Rng::with_seed(12), calculator());
    for round in 0..300 {
        let code = Code::random(&mut rng, [3, 7, 15][round % 3], round % 2 == 0);
        let (values, heap, other) = (
            nim_values(25, &|heap| code.moves(heap)),
            rng.u64(..25),
            rng.u64(..4),
        );
        let mut moves = code.moves(heap);
        moves.retain(|left| {
            left.iter()
                .fold(0, |sum, &part| sum ^ values[part as usize])
                == other
        });
        let name = |left: &Vec<u64>| match (
            heap - left.iter().sum::<u64>(),
            left.iter()
                .map(u64::to_string)
                .collect::<Vec<_>>()
                .join(" + "),
        ) {
            (0, heaps) => format!("part 1: split into {heaps}"),
            (take, heaps) if left.len() > 1 => format!("part 1: take {take}, leaving {heaps}"),
            (take, _) => format!("part 1: take {take}"),
        };
        let solution = calculator
            .solve(&format!("octal(\"{}\")({heap}) + *{other}", code.text()))
            .unwrap();
        let mut found = solution.winning_moves(upstar::Player::Right).unwrap();
        found.retain(|text| text.starts_with("part 1"));
        assert_eq!(
            found,
            moves.iter().map(name).collect::<Vec<_>>(),
            "{}({heap})",
            code.text()
        );
    }
}

#[test]
fn huge_heaps_are_answered_by_the_period_or_refused() {
    assert_prints(&[
        (
            "winning_moves(nim(1e18, 5), left)",
            "[part 1: take 999999999999999995]",
        ),
        (
            "winning_moves(all_but([1, 2])(1e18) + nim(1), left)",
            "[part 1: take 999999999999999995, part 1: take 999999999999999996, part 1: take 999999999999999997]",
        ),
        (
            "winning_moves(subtraction(1, 2, 3)(1e18 + 2), right)",
            "[take 2]",
        ),
        (
            "[nim_value(lasker(1e18)), nim_value(octal(\"0.9C\")(36e15)) - nim_value(octal(\"0.9C\")(36e3))]",
            "[999999999999999999, 15999999999984000]",
        ),
        (
            "winning_moves(target(10, [3, 4], total=8, at_least=true), left)",
            "[add 3, add 4]",
        ),
        ("outcome(target(10, [3, 4], total=8))", "P"),
        (
            "[octal(\" ·13 7\"), subtraction([3, 1]), misere(kayles)]",
            "[octal(\" ·13 7\"), subtraction([3, 1]), misere(kayles)]",
        ),
    ]);
    let report = crate::solving::solve_json("kayles(1e18)");
    assert!(
        report["winning_moves"].is_null()
            && report["some_winning_move"]["left"]
                .as_str()
                .unwrap()
                .starts_with("take ")
    );
    for expression in [
        "subtraction(is_square)(1e18)",
        "period(officers, up_to=5000)",
        "nim_value(lasker(18446744073709551615))",
    ] {
        assert_eq!(
            refusal(expression).kind(),
            ErrorKind::SizeLimit,
            "{expression}"
        );
    }
    for expression in [
        "period(subtraction(is_prime))",
        "period(misere(kayles))",
        "subtraction([0])",
        "subtraction(abs)(3)",
        "period(domineering)",
    ] {
        assert_eq!(refusal(expression).kind(), ErrorKind::Input, "{expression}");
    }
    for code in [
        "", ".", "77", "0.7.7", "1.7", "0.G", "0.3!", "0.[", "0.[]", "0.[3]3", "0.C!",
    ] {
        assert!(
            refusal(&format!("octal(\"{code}\")")).hint().is_some(),
            "{code}"
        );
    }
}

#[test]
#[ignore = "long"]
fn a_heap_beyond_the_budget_is_refused() {
    assert!(
        refusal("nim_value(officers(1e18))")
            .message()
            .contains("out of reach")
    );
    assert!(
        refusal("nim_value(octal(\"0.007\")(1e9))")
            .message()
            .contains("out of reach")
    );
}

#[test]
fn lasker_variants_give_the_plain_values() {
    let mut rng = Rng::with_seed(13);
    for _ in 0..40 {
        let set = random_set(&mut rng, 9);
        let moves = |heap: u64| {
            (0..heap)
                .map(|left| vec![left])
                .chain(
                    set.iter()
                        .filter(|&&a| a < heap)
                        .map(|&a| vec![a, heap - a]),
                )
                .collect()
        };
        assert_eq!(
            eval(&format!("nim_values(lasker_variant({set:?}), 700)")),
            format!("{:?}", nim_values(701, &moves))
        );
    }
}
