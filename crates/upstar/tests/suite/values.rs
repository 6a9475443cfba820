//! The algebra of values, held against the plain definitions.

use upstar::{Outcome, Player};
use upstar_value::{Budget, Dyadic, Num, Store, UpStar, Value, Worker};

use crate::support::{Kind, any_kind, assert_prints, eval, random_form, with_twins};

#[test]
fn canonical_forms_are_the_textbook_ones() {
    with_twins(|twins, rng| {
        for _ in 0..3000 {
            let (kind, depth) = (any_kind(rng), rng.u32(1..=4));
            let form = random_form(&mut twins.forms, rng, kind, depth);
            let value = twins.value(form);
            twins.assert_same(value, form);
            let canonical = twins.forms.canonical(form);
            assert_eq!(
                twins.worker.birthday(value).unwrap(),
                twins.forms.height(canonical).into()
            );
        }
    });
}

#[test]
fn order_and_outcome_follow_the_definition() {
    with_twins(|twins, rng| {
        let zero = twins.forms.zero();
        for kind in [Kind::Mixed, Kind::Hot, Kind::AllSmall] {
            let games: Vec<_> = (0..150).map(|_| twins.random(rng, kind)).collect();
            for &(g, a) in &games {
                let outcome = twins.worker.store().outcome(a);
                assert_eq!(
                    outcome.wins_moving_first(Player::Left),
                    !twins.forms.le(g, zero)
                );
                assert_eq!(
                    outcome.wins_moving_first(Player::Right),
                    !twins.forms.le(zero, g)
                );
                for &(h, b) in &games {
                    assert_eq!(twins.worker.le(a, b).unwrap(), twins.forms.le(g, h));
                }
            }
        }
    });
}

#[test]
fn sums_and_negatives_follow_the_definition() {
    with_twins(|twins, rng| {
        for _ in 0..400 {
            let [(g, a), (h, b)] =
                [any_kind(rng), any_kind(rng)].map(|kind| twins.random(rng, kind));
            let (sum, plain_sum) = (twins.worker.add(a, b).unwrap(), twins.forms.add(g, h));
            twins.assert_same(sum, plain_sum);
            let (negative, plain_negative) = (twins.worker.neg(a).unwrap(), twins.forms.neg(g));
            twins.assert_same(negative, plain_negative);
        }
    });
}

#[test]
fn values_form_a_group() {
    with_twins(|twins, rng| {
        for _ in 0..300 {
            let [a, b, c] = [(); 3]
                .map(|()| any_kind(rng))
                .map(|kind| twins.random(rng, kind).1);
            let worker = &mut twins.worker;
            let (ab, bc) = (worker.add(a, b).unwrap(), worker.add(b, c).unwrap());
            let total = worker.add(ab, c).unwrap();
            assert_eq!(worker.add(a, bc), Ok(total));
            assert_eq!(worker.sub(ab, b), Ok(a));
            assert_eq!(worker.sub(a, a), Ok(Value::ZERO));
            let minus_b = worker.neg(b).unwrap();
            let shifted = worker.store().translate(minus_b, Num::small(3));
            let terms = [b, c, shifted, a, b, Value::number(Num::small(-3))];
            assert_eq!(worker.sum(&terms), Ok(total));
            assert_eq!(
                worker.outcome_of_sum(&terms),
                Ok(worker.store().outcome(total))
            );
            let thrice = [a, a]
                .into_iter()
                .try_fold(a, |sum, a| worker.add(sum, a))
                .unwrap();
            assert_eq!(worker.multiple(&(-3).into(), a), worker.neg(thrice));
        }
    });
}

#[test]
fn ups_and_stars_have_the_forms_and_birthdays_of_their_sums() {
    with_twins(|twins, _| {
        let up = twins.form(Value::UP);
        for (quarters, ups, star) in
            (-5..=5).flat_map(|x| (-5..=5).flat_map(move |u| (0..6).map(move |s| (x, u, s))))
        {
            let forms = &mut twins.forms;
            let (arrow, start) = (
                if ups > 0i64 { up } else { forms.neg(up) },
                [forms.number(quarters, 2), forms.nimber(star)],
            );
            let plain = (0..ups.abs())
                .map(|_| arrow)
                .chain([start[1]])
                .fold(start[0], |sum, term| forms.add(sum, term));
            let x = twins.worker.store().num(&Dyadic::new(quarters, 2));
            let value = twins.worker.up_star(x, UpStar { ups, star }).unwrap();
            twins.assert_same(value, plain);
            assert_eq!(twins.value(plain), value);
            assert_eq!(
                twins.worker.birthday(value).unwrap(),
                twins.forms.height(plain).into()
            );
        }
    });
}

#[test]
fn large_nimbers_compare_and_add_as_if_every_option_were_tried() {
    with_twins(|twins, rng| {
        for round in 0..200 {
            let kind = any_kind(rng);
            let ((g, a), n) = (
                twins.random(rng, kind),
                if round < 25 {
                    rng.u64(64..68)
                } else {
                    rng.u64(..20)
                },
            );
            let (heap, star) = (twins.forms.nimber(n), twins.worker.nimber(n).unwrap());
            assert_eq!(twins.worker.le(a, star).unwrap(), twins.forms.le(g, heap));
            assert_eq!(twins.worker.le(star, a).unwrap(), twins.forms.le(heap, g));
            let sum = twins.worker.add(a, star).unwrap();
            let options = Player::BOTH.map(|player| {
                let worker = &mut twins.worker;
                let mut moves: Vec<_> = worker
                    .options(a, player)
                    .unwrap()
                    .iter()
                    .map(|&option| (option, star))
                    .collect();
                moves.extend(
                    worker
                        .options(star, player)
                        .unwrap()
                        .iter()
                        .map(|&option| (a, option)),
                );
                moves
                    .into_iter()
                    .map(|(x, y)| worker.add(x, y).unwrap())
                    .collect::<Vec<_>>()
            });
            assert_eq!(twins.worker.game(&options[0], &options[1]), Ok(sum));
        }
    });
    assert_prints(&[
        ("+-1 + *1000000000000", "+-(1*1000000000000)"),
        ("{0|*1000000000000}", "^*1000000000001"),
        ("{*1000000|*1000000}", "0"),
        ("*1000000000000 <> Tiny(1)", "true"),
        ("*1048575 + *1048576", "*2097151"),
        ("^255 + ^ + v256", "0"),
        ("{0|^255}", "^256*"),
        ("right_options(^256*)", "[^255]"),
        ("1000000000 * ^*", "^1000000000"),
        ("^1000000000 > ^<2>", "true"),
    ]);
}

/// Numbers on both sides of where the inline range ends, in size and in denominator.
fn edge_numbers() -> Vec<Dyadic> {
    let sizes = [0i64, 1, 8192, 16383, 16384, 16385, 1 << 31, 1 << 62];
    let near = |size: i64| {
        [0, 15, 16, 17, 31, 70]
            .map(|e| [-1, 0, 1].map(|n| &Dyadic::integer(size) + &Dyadic::new(n, e)))
    };
    let mut numbers: Vec<Dyadic> = sizes
        .into_iter()
        .flat_map(near)
        .flatten()
        .flat_map(|x| [-x.clone(), x])
        .collect();
    numbers.sort();
    numbers.dedup();
    numbers
}

/// Walks the tree of numbers from 0 until it is strictly between the two.
fn simplest_by_bisection(low: &Dyadic, high: &Dyadic) -> Dyadic {
    let zero = Dyadic::default();
    if *high <= zero {
        return -simplest_by_bisection(&-high.clone(), &-low.clone());
    }
    let (mut x, mut step) = (
        Dyadic::integer(low.floor() + 1).max(zero),
        Dyadic::new(1, 1),
    );
    while x <= *low || x >= *high {
        x = if x <= *low { &x + &step } else { &x - &step };
        step = &step * &Dyadic::new(1, 1);
    }
    x
}

#[test]
fn numbers_are_exact_across_the_edge_of_the_inline_range() {
    let (store, budget, numbers) = (Store::default(), Budget::unlimited(), edge_numbers());
    let mut worker = Worker::new(&store, &budget);
    for (x, y) in numbers
        .iter()
        .flat_map(|x| numbers.iter().map(move |y| (x, y)))
    {
        let (a, b) = (store.num(x), store.num(y));
        assert_eq!(
            store.dyadic(store.num_add(a, b)).to_rational(),
            x.to_rational() + y.to_rational()
        );
        assert_eq!(store.num_sub(a, b), store.num(&(x - y)));
        assert_eq!(store.num_half(a), store.num(&(x * &Dyadic::new(1, 1))));
        assert_eq!(store.num_cmp(a, b), x.to_rational().cmp(&y.to_rational()));
        let game = worker
            .game(&[Value::number(a)], &[Value::number(b)])
            .unwrap();
        if x < y {
            assert_eq!(
                game,
                Value::number(store.num(&simplest_by_bisection(x, y))),
                "{{{x}|{y}}}"
            );
        } else {
            assert_eq!(Player::BOTH.map(|player| store.stop(game, player)), [a, b]);
            assert_eq!(
                worker.add(game, game),
                Ok(Value::number(store.num_add(a, b)))
            );
        }
    }
}

#[test]
fn translating_across_the_edge_changes_no_comparison_and_no_form() {
    with_twins(|twins, rng| {
        let numbers = edge_numbers();
        for _ in 0..3000 {
            let kind = any_kind(rng);
            let [a, b] = [(); 2].map(|()| twins.random(rng, kind).1);
            let (worker, x) = (&mut twins.worker, &numbers[rng.usize(..numbers.len())]);
            let store = worker.store();
            let moved = |g| store.translate(g, store.num(x));
            assert_eq!(worker.compare(moved(a), moved(b)), worker.compare(a, b));
            let game = worker.game(&[a, b], &[b]).unwrap();
            if !game.is_number() {
                assert_eq!(
                    worker.game(&[moved(a), moved(b)], &[moved(b)]),
                    Ok(moved(game))
                );
            }
        }
    });
}

#[test]
fn a_value_survives_the_move_to_another_store() {
    with_twins(|twins, rng| {
        let (other, budget) = (Store::default(), Budget::unlimited());
        let big = twins.worker.store().num(&Dyadic::new(1, 40));
        for _ in 0..200 {
            let kind = any_kind(rng);
            let g = twins.random(rng, kind).1;
            let g = twins.worker.store().translate(g, big);
            let copy = Worker::new(&other, &budget)
                .import(twins.worker.store(), g)
                .unwrap();
            assert_eq!(twins.worker.import(&other, copy), Ok(g));
            assert_eq!(
                Worker::new(&other, &budget)
                    .text(copy, upstar::Notation::Ascii)
                    .unwrap(),
                twins.text(g)
            );
        }
    });
}

#[test]
fn fractions_that_are_not_games_still_compare() {
    assert_prints(&[
        ("1/3 < {1|1/2}", "true"),
        ("+-1 <> 1/3", "true"),
        ("nim(2) > -1/3", "true"),
        ("* == 1/3", "false"),
    ]);
    assert_eq!(eval("outcome(-1/3)"), Outcome::Right.to_string());
}
