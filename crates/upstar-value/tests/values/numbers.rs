//! Numbers on both sides of the edge between inline and interned handles.

use upstar_testing::{any_kind, with_twins};
use upstar_value::{Dyadic, Player, Value, Worker};

use crate::support::{edge_numbers, with_worker};

/// Walks the tree of numbers from 0 until it is strictly between the two.
fn simplest_by_bisection(low: &Dyadic, high: &Dyadic) -> Dyadic {
    let zero = Dyadic::default();
    if *high <= zero {
        return -simplest_by_bisection(&-high.clone(), &-low.clone());
    }
    let half = Dyadic::new(1, 1);
    let mut x = Dyadic::integer(low.floor() + 1).max(zero);
    let mut step = half.clone();
    while x <= *low || x >= *high {
        x = if x <= *low { &x + &step } else { &x - &step };
        step = &step * &half;
    }
    x
}

fn assert_exact(worker: &mut Worker, x: &Dyadic, y: &Dyadic) {
    let store = worker.store();
    let [a, b] = [x, y].map(|x| store.num(x));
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
        let simplest = store.num(&simplest_by_bisection(x, y));
        assert_eq!(game, Value::number(simplest), "{{{x}|{y}}}");
    } else {
        assert_eq!(Player::BOTH.map(|player| store.stop(game, player)), [a, b]);
        assert_eq!(
            worker.add(game, game),
            Ok(Value::number(store.num_add(a, b)))
        );
    }
}

#[test]
fn numbers_are_exact_across_the_edge_of_the_inline_range() {
    let numbers = edge_numbers();
    with_worker(|worker| {
        for x in &numbers {
            for y in &numbers {
                assert_exact(worker, x, y);
            }
        }
    });
}

#[test]
fn translating_across_the_edge_changes_no_comparison_and_no_form() {
    let numbers = edge_numbers();
    with_twins(|twins, rng| {
        for _ in 0..3000 {
            let kind = any_kind(rng);
            let [a, b] = std::array::from_fn(|_| twins.random(rng, kind).1);
            let worker = &mut twins.worker;
            let store = worker.store();
            let shift = store.num(&numbers[rng.usize(..numbers.len())]);
            let moved = |g| store.translate(g, shift);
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
