//! Atomic weights, uptimals, products, and the values born by day 3.

use upstar::Player;
use upstar_value::{Num, UpStar, Value, Worker};

use crate::support::{Kind, assert_prints, calculator, eval_in, with_twins};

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
        let (all, weights) = (
            twins.worker.born_by(3).unwrap(),
            twins.worker.born_by(2).unwrap(),
        );
        assert_eq!(all.len(), 1474);
        let mut without_weight = 0;
        for &g in &all {
            let form = twins.form(g);
            assert!(twins.forms.canonical(form) == form && twins.forms.height(form) <= 3);
            match twins.worker.atomic_weight(g).unwrap() {
                Some(weight) => assert!(has_weight(&mut twins.worker, g, weight)),
                None => {
                    assert!(!weights.iter().any(|&weight| has_weight(
                        &mut twins.worker,
                        g,
                        weight
                    )));
                    without_weight += 1;
                }
            }
        }
        assert!(without_weight > 1000);
        assert_eq!(
            all.iter()
                .filter(|&&g| twins.worker.store().is_all_small(g))
                .count(),
            67
        );
        for (g, h) in all
            .iter()
            .flat_map(|&g| all.iter().step_by(7).map(move |&h| (g, h)))
        {
            let (a, b) = (twins.form(g), twins.form(h));
            assert_eq!(twins.worker.le(g, h).unwrap(), twins.forms.le(a, b));
        }
    });
}

#[test]
fn norton_multiples_are_additive() {
    with_twins(|twins, rng| {
        for _ in 0..100 {
            let [a, b] = [(); 2].map(|()| twins.random(rng, Kind::Mixed).1);
            let worker = &mut twins.worker;
            let unit = [
                Value::UP,
                worker.store().translate(Value::STAR, Num::small(1)),
            ][rng.usize(..2)];
            let sum = worker.add(a, b).unwrap();
            let [a, b, sum] = [a, b, sum].map(|g| worker.norton(g, unit).unwrap());
            assert_eq!(worker.add(a, b), Ok(sum));
        }
    });
}

#[test]
fn uptimal_expansions_are_recovered() {
    let (mut rng, mut calculator) = (fastrand::Rng::with_seed(8), calculator());
    for _ in 0..150 {
        let mut digits: Vec<i32> = (0..rng.usize(..5)).map(|_| rng.i32(-3..=3)).collect();
        while digits.pop_if(|digit| *digit == 0).is_some() {}
        let powers: String = (1..)
            .zip(&digits)
            .map(|(index, digit)| format!(" + {digit} * ^<{index}>"))
            .collect();
        eval_in(
            &mut calculator,
            &format!("g = value({}/2 + *{}{powers})", rng.i32(-2..3), rng.u8(..4)),
        );
        assert_eq!(
            eval_in(&mut calculator, "uptimal_digits(g)"),
            format!("{digits:?}")
        );
        let text = eval_in(&mut calculator, "uptimal(g)");
        assert_eq!(eval_in(&mut calculator, &format!("{text} == g")), "true");
    }
    assert_prints(&[(
        "[is_uptimal(g) for g in [Tiny(1), +-1, norton(1/2, ^), 0, ^1000000*9]]",
        "[false, false, false, true, true]",
    )]);
}

#[test]
fn products_and_ordinal_sums() {
    assert_prints(&[
        (
            "[conway_product(*4, *n) for n in 0..7]",
            "[0, *4, *8, *12, *6, *2, *14, *10]",
        ),
        (
            "[conway_product(3/4, -1/2), conway_product(-2, ^*), conway_product(*, ^), conway_product(1/2, *)]",
            "[-3/8, vv, *2, *2]",
        ),
        (
            "[ordinal_sum(1, -1), ordinal_sum(*2, *3), ordinal_sum(0, *)]",
            "[1/2, *5, *]",
        ),
        // The base's form matters: both of these are 0.
        (
            "[ordinal_sum({*|*}, *), ordinal_sum(form(\"{*|*}\"), *), ordinal_sum(nim(1) + nim(1), *)]",
            "[*, *2, *2]",
        ),
        (
            "[is_switch(g) for g in [+-1, {1|1}, {2|1||0}, {1,1*|0}, 2]]",
            "[true, false, false, false, false]",
        ),
        (
            "[is_number(1/3), is_integer(1/3), is_nimber(0), is_infinitesimal(1^), is_all_small(^[3])]",
            "[true, false, true, false, true]",
        ),
    ]);
}
