//! Surreal numbers, sign expansions and nim multiplication, held against the laws of a field and
//! the plain definitions.

use dashu_int::UBig;
use fastrand::Rng;
use upstar_value::{Surreal, Worker, nim_field, signs};

use crate::support::{fraction, random_surreal, with_worker};

fn plus(worker: &mut Worker, x: &Surreal, y: &Surreal) -> Surreal {
    x.plus(worker, y).unwrap()
}

fn times(worker: &mut Worker, x: &Surreal, y: &Surreal) -> Surreal {
    x.times(worker, y).unwrap()
}

#[test]
fn normal_forms_are_an_ordered_field() {
    let mut rng = Rng::with_seed(53);
    let zero = Surreal::default();
    with_worker(|worker| {
        for round in 0..300 {
            let [a, b, c] =
                std::array::from_fn(|_| random_surreal(worker, &mut rng, 1 + round % 2));
            let [a_plus_b, b_plus_c, a_plus_c] =
                [(&a, &b), (&b, &c), (&a, &c)].map(|(x, y)| plus(worker, x, y));
            let [ab, bc, ac] = [(&a, &b), (&b, &c), (&a, &c)].map(|(x, y)| times(worker, x, y));
            assert_eq!(plus(worker, &a_plus_b, &c), plus(worker, &b_plus_c, &a));
            assert_eq!(plus(worker, &a, &-&a), zero);
            assert_eq!(times(worker, &ab, &c), times(worker, &bc, &a));
            assert_eq!(times(worker, &a, &b_plus_c), plus(worker, &ab, &ac));
            let quotient = ab.over(worker, &b).unwrap();
            assert_eq!(quotient.as_ref(), (b != zero).then_some(&a));
            assert_eq!(a.cmp(&b), a_plus_c.cmp(&b_plus_c));
            assert!(c <= zero || a.cmp(&b) == ac.cmp(&bc));
        }
    });
}

/// The first `most` turns on the way from 0 to `x` in the tree of numbers.
fn plain_signs(x: f64, most: usize) -> String {
    let mut signs = String::new();
    let mut at = 0.0;
    let mut step = 1.0;
    while at != x && signs.len() < most {
        signs.push(if x > at { '+' } else { '-' });
        if signs.contains('+') && signs.contains('-') {
            step /= 2.0;
        }
        at += if x > at { step } else { -step };
    }
    signs
}

#[test]
fn signs_follow_the_tree_of_numbers() {
    // A float holds so many turns exactly.
    const TURNS: usize = 45;
    with_worker(|worker| {
        for above in -30..30 {
            for below in 1..25 {
                let x = fraction(above, below);
                let text = signs::expansion(worker, &x).unwrap().unwrap();
                let unclosed = text.trim_end_matches(')');
                let (start, block) = unclosed.split_once('(').unwrap_or((&text, ""));
                let signs = start.chars().chain(block.chars().cycle()).take(TURNS);
                assert_eq!(
                    String::from_iter(signs),
                    plain_signs(f64::from(above) / f64::from(below), TURNS),
                    "{x}"
                );
            }
        }
    });
}

#[test]
fn nim_products_are_the_least_that_a_field_allows() {
    let mut table = [[0usize; 32]; 32];
    for x in 0..32 {
        for y in 0..32 {
            let taken: Vec<usize> = (0..x)
                .flat_map(|a| (0..y).map(move |b| table[a][y] ^ table[x][b] ^ table[a][b]))
                .collect();
            table[x][y] = (0..).find(|n| !taken.contains(n)).unwrap();
            let product = nim_field::product(&x.into(), &y.into());
            assert_eq!(product, table[x][y].into());
        }
    }
}

#[test]
fn nim_products_distribute_and_have_inverses() {
    use nim_field::{inverse, product};
    let mut rng = Rng::with_seed(52);
    for _ in 0..100 {
        let [a, b, c] = std::array::from_fn(|_| UBig::from(rng.u128(..) >> rng.u32(..127)) + 1u8);
        assert_eq!(product(&a, &(&b ^ &c)), product(&b, &a) ^ product(&c, &a));
        assert_eq!(product(&product(&a, &b), &inverse(&a).unwrap()), b);
    }
    assert_eq!(inverse(&UBig::ZERO), None);
}
