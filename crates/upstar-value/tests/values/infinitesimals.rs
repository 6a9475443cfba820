//! Atomic weights, uptimals, products, and the values born by day 3.

use upstar_testing::{Kind, with_twins};
use upstar_value::{ByPlayer, Num, Options, Player, Power, UpStar, Uptimal, Value, Worker};

use crate::support::{number, with_worker};

/// The definition: `g` has weight `w` when ↓☆ < g − w·↑ < ↑☆.
fn has_weight(worker: &mut Worker, g: Value, weight: Value) -> bool {
    let ups = worker.norton(weight, Value::UP).unwrap();
    let rest = worker.sub(g, ups).unwrap();
    let [low, high] =
        [-1, 1].map(|ups| worker.up_star(Num::ZERO, UpStar { ups, star: 64 }).unwrap());
    worker.le(low, rest).unwrap() && worker.le(rest, high).unwrap()
}

#[test]
fn atomic_weights_meet_the_definition_and_add() {
    with_twins(|twins, rng| {
        for _ in 0..500 {
            let [a, b, hot] =
                [Kind::AllSmall, Kind::AllSmall, Kind::Hot].map(|kind| twins.random(rng, kind).1);
            let worker = &mut twins.worker;
            let [weight_a, weight_b] = [a, b].map(|g| worker.atomic_weight(g).unwrap().unwrap());
            assert!(has_weight(worker, a, weight_a));
            let size = worker.store().translate(hot, Num::small(20));
            let tiny = worker.tiny(Player::BOTH[rng.usize(..2)], size).unwrap();
            for terms in [&[a, b][..], &[a, b, tiny]] {
                let sum = worker.sum(terms).unwrap();
                assert_eq!(
                    worker.atomic_weight(sum).unwrap(),
                    worker.add(weight_a, weight_b).ok()
                );
            }
        }
    });
}

#[test]
fn the_values_born_by_day_three_are_canonical_distinct_and_weighed_rightly() {
    with_twins(|twins, _| {
        let all = twins.worker.born_by(3).unwrap();
        assert_eq!(all.len(), 1474);
        let store = twins.worker.store();
        assert_eq!(all.iter().filter(|&&g| store.is_all_small(g)).count(), 67);

        let weights = twins.worker.born_by(2).unwrap();
        let mut without_weight = 0;
        for &g in &all {
            let form = twins.form(g);
            assert!(twins.forms.canonical(form) == form && twins.forms.height(form) <= 3);
            let worker = &mut twins.worker;
            if let Some(weight) = worker.atomic_weight(g).unwrap() {
                assert!(has_weight(worker, g, weight));
            } else {
                assert!(!weights.iter().any(|&weight| has_weight(worker, g, weight)));
                without_weight += 1;
            }
        }
        assert!(without_weight > 1000);

        for &g in &all {
            for &h in all.iter().step_by(7) {
                let [a, b] = [g, h].map(|value| twins.form(value));
                assert_eq!(twins.worker.le(g, h).unwrap(), twins.forms.le(a, b));
            }
        }
    });
}

#[test]
fn norton_multiples_are_additive() {
    with_twins(|twins, rng| {
        let one_star = twins.worker.store().translate(Value::STAR, Num::small(1));
        for _ in 0..100 {
            let [a, b] = std::array::from_fn(|_| twins.random(rng, Kind::Mixed).1);
            let unit = [Value::UP, one_star][rng.usize(..2)];
            let worker = &mut twins.worker;
            let sum = worker.add(a, b).unwrap();
            let [a, b, sum] = [a, b, sum].map(|g| worker.norton(g, unit).unwrap());
            assert_eq!(worker.add(a, b), Ok(sum));
        }
    });
}

#[test]
fn an_uptimal_expansion_gives_back_its_terms() {
    let mut rng = fastrand::Rng::with_seed(8);
    with_worker(|worker| {
        for _ in 0..150 {
            let mut digits: Vec<i64> = (0..rng.usize(..5)).map(|_| rng.i64(-3..=3)).collect();
            while digits.last() == Some(&0) {
                digits.pop();
            }
            let expansion = Uptimal {
                number: Num::small(rng.i8(-2..3)),
                digits,
                star: rng.u64(..4),
            };
            let star = worker.nimber(expansion.star).unwrap();
            let mut g = worker.store().translate(star, expansion.number);
            for (index, &digit) in (1..).zip(&expansion.digits) {
                let power = worker.up_power(Player::Left, Power::Single, index).unwrap();
                let term = worker.multiple(&digit.into(), power).unwrap();
                g = worker.add(g, term).unwrap();
            }
            assert_eq!(worker.uptimal(g), Ok(Some(expansion)));
        }
    });
}

#[test]
fn conways_product_multiplies_nimbers_and_ordinal_sums_depend_on_the_form() {
    with_worker(|worker| {
        let four = worker.nimber(4).unwrap();
        for (factor, product) in (0..).zip([0, 4, 8, 12, 6, 2, 14, 10]) {
            let factor = worker.nimber(factor).unwrap();
            assert_eq!(worker.conway_product(four, factor), worker.nimber(product));
        }

        let one = ByPlayer::new(Options::from_slice(&[Value::ZERO]), Options::new());
        let minus_one = number(worker, -1, 0);
        let half = number(worker, 1, 1);
        assert_eq!(worker.ordinal_sum(&one, minus_one), Ok(half));
        // Both bases equal 0.
        let stars = ByPlayer::from_fn(|_| Options::from_slice(&[Value::STAR]));
        let nothing = ByPlayer::default();
        assert_eq!(worker.ordinal_sum(&stars, Value::STAR), worker.nimber(2));
        assert_eq!(worker.ordinal_sum(&nothing, Value::STAR), Ok(Value::STAR));
    });
}
