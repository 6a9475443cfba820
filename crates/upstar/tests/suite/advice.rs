//! Bounds and recommendations for sums, held against exact values.

use serde_json::Value as Json;
use upstar::Player;
use upstar_solve::{Engine, Estimate, Part, Position};
use upstar_value::{Budget, Dyadic, Value};

use crate::errors::transcript;
use crate::solving::solve_json;
use crate::support::{Kind, eval, with_twins};

#[test]
fn the_bounds_hold_and_are_within_the_hottest_temperature_of_the_mean() {
    with_twins(|twins, rng| {
        let (engine, budget) = (Engine::default(), Budget::unlimited());
        let (solver, store, mut decided) = (&mut engine.solver(&budget), engine.store(), 0);
        for round in 0..600 {
            let kind = [Kind::Hot, Kind::AllSmall, Kind::Mixed][round % 3];
            let part = |_| {
                let g = twins.random(rng, kind).1;
                solver.import(twins.worker.store(), g).unwrap()
            };
            let values: Vec<Value> = (0..1 + round % 4).map(part).collect();
            let (total, mut estimate) = (
                solver.sum(&values).unwrap(),
                Estimate::new(solver, &values).unwrap(),
            );
            estimate.weigh(solver, &values).unwrap();
            let [mean, hottest] = [estimate.mean, estimate.hottest].map(|x| store.dyadic(x));
            let position = Position {
                parts: values.iter().map(|&g| Part::from_value(g)).collect(),
            };
            for player in Player::BOTH {
                let [least, most] = estimate.scores[player].map(|x| store.dyadic(x));
                let score = store.dyadic(store.stop(total, player));
                assert!(
                    [
                        &mean - &hottest,
                        least.clone(),
                        score,
                        most.clone(),
                        &mean + &hottest
                    ]
                    .is_sorted()
                );
                if let Some(wins) = estimate.wins[player] {
                    assert_eq!(wins, store.outcome(total).wins_moving_first(player));
                    decided += 1;
                }
                // The recommended move keeps what the bound promises.
                if hottest > Dyadic::default() {
                    let play = estimate
                        .recommendation(solver, &position, player)
                        .unwrap()
                        .unwrap();
                    let next = play.result(&position).value(solver).unwrap();
                    let reached = store.dyadic(store.stop(next, player.opponent()));
                    assert!(player.pick(reached >= least, reached <= most));
                }
            }
        }
        assert!(decided > 500);
    });
}

#[test]
fn two_hundred_hot_parts_get_bounds_and_a_recommendation() {
    let sum = "sum([{n*n mod 97 + 50, {n + 60 | n mod 7} | n mod 13 || -(n mod 31) | -(n*n*n mod 89) - 40} for n in 1..200])";
    let report = solve_json(sum);
    assert_eq!(
        (&report["value"], &report["winning_moves"]),
        (&Json::Null, &Json::Null)
    );
    assert_eq!(report["mean"], eval(&format!("mean({sum})")));
    assert_eq!(report["ranking"].as_array().unwrap().len(), 200);
    for player in ["left", "right"] {
        assert!(
            report["recommended_moves"][player]
                .as_str()
                .unwrap()
                .starts_with("part ")
        );
        for bound in ["at_least", "at_most"] {
            let [score, mean, hottest] = [
                &report["score"][player][bound],
                &report["mean"],
                &report["ambient_temperature"],
            ];
            assert_eq!(
                eval(&format!("abs(({score}) - ({mean})) <= {hottest}").replace('"', "")),
                "true"
            );
        }
    }
}

#[test]
fn advice_in_words() {
    let printed = transcript(&[
        &["solve", "{9|1||0} + +-2 + {1|-1/2} - 3"],
        &["solve", "{10|1||-1|-10} + +-1"],
        &["solve", "clobber(\"xxxo\") + clobber(\"xoo\") + nim(2)"],
    ]);
    insta::assert_snapshot!(printed);
}

#[test]
fn bounds_decide_the_outcome_of_a_sum_that_cannot_be_added() {
    assert_eq!(
        eval("sum([{3 * n|n||-n} for n in 1..200]) + 100000 > 0"),
        "true"
    );
    assert_eq!(
        eval("outcome(sum([^[n] + norton(1/2, ^) for n in 2..60]))"),
        "L"
    );
}
