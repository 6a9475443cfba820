//! The alpha-beta searches, against following every move.

use upstar_value::{Budget, Player, Store, Value, Worker};

use super::{Assumptions, StopSearch, ValueTable, is_hot};
use crate::points::PointSet;
use crate::rules::Scoring;
use crate::samples::frontier;

const REGIONS: usize = 1000;
const MOST_POINTS: u32 = 8;

/// Counts of random regions without a ko.
#[derive(Debug, Default, PartialEq)]
struct Disagreements {
    /// The search finds other scores than the canonical value has.
    other_scores: usize,
    /// The guided value has another mean or temperature.
    other_games: usize,
}

fn disagreements(assumes: bool, eye_space: u64) -> Disagreements {
    let store = Store::default();
    let budget = Budget::unlimited();
    let worker = &mut Worker::new(&store, &budget);
    let mut rng = fastrand::Rng::with_seed(1);
    let assumptions = Assumptions {
        eye_space,
        ..Assumptions::default()
    };
    let mut found = Disagreements::default();
    let mut done = 0;
    while done < REGIONS {
        let (rows, columns) = [(2, 4), (2, 5), (3, 3)][rng.usize(..3)];
        let (mut local, state) = frontier(&mut rng, rows, columns);
        if state.points.count() > MOST_POINTS {
            continue;
        }
        let mut values = ValueTable::new(worker, Scoring::Territory);
        let Some(value) = values.settle(worker, &local, &state).unwrap().exact() else {
            continue;
        };
        done += 1;
        local.assumes = assumes;

        let mut search = StopSearch::new(worker, assumptions);
        let scores = Player::each(|first| search.stop(worker, &local, &state, first).unwrap());
        let stops = Player::each(|first| store.stop(value, first));
        if scores.map(|score| store.integer(score)) != stops {
            found.other_scores += 1;
        }

        let mut values = ValueTable::guided(worker, assumptions);
        let guided = values.settle(worker, &local, &state).unwrap().exact();
        let mut mast = |g: Value| [worker.mean(g).unwrap(), worker.temperature(g).unwrap()];
        if is_hot(&store, value) && guided.is_some_and(|guided| mast(guided) != mast(value)) {
            found.other_games += 1;
        }
    }
    found
}

#[test]
fn the_search_finds_the_stops_of_the_canonical_value() {
    assert_eq!(disagreements(false, 0), Disagreements::default());
}

#[test]
fn so_does_the_search_that_settles_life_by_agreement() {
    assert_eq!(disagreements(true, u64::MAX), Disagreements::default());
}

#[test]
fn leaving_out_moves_that_seem_useless_seldom_matters() {
    let found = disagreements(true, 0);
    assert!(
        found.other_scores <= 10 && found.other_games <= 15,
        "{found:?}"
    );
}
