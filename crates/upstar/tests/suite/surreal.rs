//! Surreal numbers and nim multiplication, held against the laws of a field and the plain definitions.

use fastrand::Rng;
use upstar::Notation;

use crate::errors::transcript_of_eval;
use crate::support::{assert_prints, calculator, eval_in};

fn random_number(rng: &mut Rng, depth: u32) -> String {
    let count = rng.usize(1..4);
    let term = |_| match (
        format!("({}/{})", rng.i32(-4..5), rng.u32(1..4)),
        depth > 0 && rng.u8(..4) > 0,
    ) {
        (x, true) => format!("{x} * pow(omega, {})", random_number(rng, depth - 1)),
        (x, false) => x,
    };
    (0..count).map(term).collect::<Vec<_>>().join(" + ")
}

#[test]
fn they_are_an_ordered_field_and_read_back() {
    let (mut rng, mut calculator) = (Rng::with_seed(51), calculator());
    for round in 0..300 {
        for name in ["a", "b", "c"] {
            eval_in(
                &mut calculator,
                &format!("{name} = {}", random_number(&mut rng, 1 + round % 2)),
            );
        }
        for law in [
            "(a + b) + c == a + (c + b) and a - a == 0",
            "(a * b) * c == a * (c * b) and a * (b + c) == a * b + a * c",
            "b == 0 or (a * b) / b == a",
            "(a < b) == (a + c < b + c) and (a < b) == (b - a > 0) and not a <> b",
            "c <= 0 or (a < b) == (a * c < b * c)",
            "pow(omega, a) * pow(omega, b) == pow(omega, a + b) and (a < b) == (1e9 * pow(omega, a) < pow(omega, b))",
            "pow(a, 3) == a * a * a",
        ] {
            assert_eq!(
                eval_in(&mut calculator, law),
                "true",
                "{law} for {}",
                eval_in(&mut calculator, "[a, b, c]")
            );
        }
        for notation in [Notation::Unicode, Notation::Latex, Notation::Ascii] {
            calculator.set_notation(notation);
            let text = eval_in(&mut calculator, "a");
            assert_eq!(
                eval_in(&mut calculator, &format!("a == {text}")),
                "true",
                "{text}"
            );
        }
    }
}

#[test]
fn signs_follow_the_tree_of_numbers() {
    let mut calculator = calculator();
    for (above, below) in (-30..30).flat_map(|above| (1..25).map(move |below| (above, below))) {
        let text = eval_in(&mut calculator, &format!("sign_expansion({above}/{below})"));
        let (start, block) = text
            .trim_end_matches(')')
            .split_once('(')
            .unwrap_or((&text, ""));
        let (x, mut at, mut step, mut signs) =
            (f64::from(above) / f64::from(below), 0.0, 1.0, String::new());
        while at != x && signs.len() < 45 {
            signs.push(if x > at { '+' } else { '-' });
            step /= if signs.contains('+') && signs.contains('-') {
                2.0
            } else {
                1.0
            };
            at += if x > at { step } else { -step };
        }
        assert_eq!(
            start
                .chars()
                .chain(block.chars().cycle())
                .take(45)
                .collect::<String>(),
            signs,
            "{above}/{below}"
        );
        assert_eq!(
            eval_in(&mut calculator, &format!("birthday({above}/{below})")),
            if block.is_empty() {
                signs.len().to_string()
            } else {
                "omega".into()
            }
        );
    }
}

#[test]
fn nim_products_are_the_least_that_a_field_allows() {
    let mut table = [[0; 32]; 32];
    for (x, y) in (0..32).flat_map(|x| (0..32).map(move |y| (x, y))) {
        let taken: Vec<usize> = (0..x)
            .flat_map(|a| (0..y).map(move |b| table[a][y] ^ table[x][b] ^ table[a][b]))
            .collect();
        table[x][y] = (0..).find(|n| !taken.contains(n)).unwrap();
    }
    assert_prints(&[(
        "[[nim_product(x, y) for y in 0..31] for x in 0..31]",
        &format!("{table:?}"),
    )]);
    let (mut rng, mut calculator) = (Rng::with_seed(52), calculator());
    for _ in 0..100 {
        let [a, b, c] = [0; 3].map(|_| (rng.u128(..) >> rng.u32(..127)) + 1);
        let laws = format!(
            "nim_product({a}, {b} xor {c}) == nim_product({b}, {a}) xor nim_product({c}, {a}) and nim_product({a}, {b}, nim_inverse({a})) == {b}"
        );
        assert_eq!(eval_in(&mut calculator, &laws), "true", "{laws}");
    }
}

#[test]
fn they_meet_other_games() {
    assert_prints(&[
        (
            "[(omega + 1) * (omega - 1), omega/2 - 3/omega, pow(omega, 1/2) * pow(ω, 1/2)]",
            "[pow(omega, 2) - 1, 1/2 * omega - 3/omega, omega]",
        ),
        (
            "[1/omega > ^100, 1 + 1/omega > 1^, 1 - 1/omega <> +-1, omega > domineering(2, 3), 1/3 < 1/3 + 1/omega]",
            "[true, true, true, true, true]",
        ),
        (
            "[birthday(-omega - 2), sign_expansion(omega), sign_expansion(2 * omega), outcome(1 - omega)]",
            "[omega + 2, (+), + repeated 2 * omega times, R]",
        ),
    ]);
    insta::assert_snapshot!(transcript_of_eval(&[
        "omega + *",
        "1/(omega + 1)",
        "omega/0",
        "{omega|}",
        "pow(2, omega)",
        "pow(omega + 1, 1e6)",
        "omega * ^",
        "omega > over",
        "birthday(omega - 1)",
        "nim_inverse(0)",
        "sign_expansion(1e9)",
    ]));
}
