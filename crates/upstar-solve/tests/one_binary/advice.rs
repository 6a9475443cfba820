//! Bounds and recommendations for sums, held against exact values.

use upstar_solve::{Estimate, Part, Position, Solver};
use upstar_testing::{Kind, with_twins};
use upstar_value::{Dyadic, Player, Value};

use crate::support::with_solver;

/// Checks the estimate of a sum, and says for how many players it tells who wins.
fn check_estimate(solver: &mut Solver, values: &[Value]) -> usize {
    let store = solver.store();
    let total = solver.sum(values).unwrap();
    let mut estimate = Estimate::new(solver, values).unwrap();
    estimate.weigh(solver, values).unwrap();
    let mean = store.dyadic(estimate.mean);
    let hottest = store.dyadic(estimate.hottest);
    let position = Position {
        parts: values.iter().map(|&g| Part::from_value(g)).collect(),
    };
    let mut decided = 0;
    for player in Player::BOTH {
        let [least, most] = estimate.scores[player].map(|x| store.dyadic(x));
        let score = store.dyadic(store.stop(total, player));
        assert!(&mean - &hottest <= least && least <= score);
        assert!(score <= most && most <= &mean + &hottest);
        if let Some(wins) = estimate.wins[player] {
            assert_eq!(wins, store.outcome(total).wins_moving_first(player));
            decided += 1;
        }
        // The recommended move keeps what the bound promises.
        if hottest > Dyadic::default() {
            let play = estimate.recommendation(solver, &position, player).unwrap();
            let next = play.unwrap().result(&position).value(solver).unwrap();
            let reached = store.dyadic(store.stop(next, player.opponent()));
            assert!(player.pick(reached >= least, reached <= most));
        }
    }
    decided
}

#[test]
fn the_bounds_hold_and_are_within_the_hottest_temperature_of_the_mean() {
    with_twins(|twins, rng| {
        with_solver(|solver| {
            let mut decided = 0;
            for round in 0..600 {
                let kind = [Kind::Hot, Kind::AllSmall, Kind::Mixed][round % 3];
                let mut values = Vec::new();
                for _ in 0..1 + round % 4 {
                    let (_, g) = twins.random(rng, kind);
                    values.push(solver.import(twins.worker.store(), g).unwrap());
                }
                decided += check_estimate(solver, &values);
            }
            assert!(decided > 500);
        });
    });
}
