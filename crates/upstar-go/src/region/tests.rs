//! The alpha-beta searches, against following every move.

use upstar_value::{Budget, ByPlayer, Player, Store, Worker};

use super::{Assumptions, Local, Stops, Values};
use crate::points::Set;
use crate::samples::frontier;

/// Of so many random regions without a ko, those in which the search finds other scores than the canonical
/// value has, and those in which the guided value is another game.
fn disagreements(assumes: bool, eye_space: u64, regions: usize) -> [usize; 2] {
    let (store, budget) = (Store::default(), Budget::unlimited());
    let worker = &mut Worker::new(&store, &budget);
    let mut rng = fastrand::Rng::with_seed(1);
    let [mut done, mut other_scores, mut other_games] = [0; 3];
    while done < regions {
        let (rows, columns) = [(2, 4), (2, 5), (3, 3)][rng.usize(..3)];
        let (board, walls, inside) = frontier(&mut rng, rows, columns);
        let (mut local, state) = Local::new(&board, inside, walls).unwrap();
        if state.points.count() > 8 {
            continue;
        }
        let Some(value) = Values::new(worker, false)
            .settle(worker, &local, &state)
            .unwrap()
            .exact()
        else {
            continue;
        };
        done += 1;

        local.assumes = assumes;
        let mut stops = Stops::new(
            worker,
            Assumptions {
                eye_space,
                ..Assumptions::default()
            },
        );
        let scores = ByPlayer::from_fn(|first| {
            store.integer(stops.stop(worker, &local, &state, first).unwrap())
        });
        other_scores += usize::from(
            Player::BOTH
                .into_iter()
                .any(|first| scores[first] != store.stop(value, first)),
        );

        let guide = super::Guide::new(
            worker,
            Assumptions {
                eye_space,
                ..Assumptions::default()
            },
        );
        let guided = Values::guided(worker, guide)
            .settle(worker, &local, &state)
            .unwrap()
            .exact();
        let heat =
            |worker: &mut Worker, g| (worker.mean(g).unwrap(), worker.temperature(g).unwrap());
        let is_hot = store.stop(value, Player::Left) != store.stop(value, Player::Right);
        other_games += usize::from(
            is_hot && guided.is_some_and(|guided| heat(worker, guided) != heat(worker, value)),
        );
    }
    [other_scores, other_games]
}

#[test]
fn the_search_finds_the_stops_of_the_canonical_value() {
    assert_eq!(disagreements(false, 0, 1000), [0, 0]);
}

#[test]
fn so_does_the_search_that_settles_life_by_agreement() {
    assert_eq!(disagreements(true, u64::MAX, 1000), [0, 0]);
}

#[test]
fn leaving_out_moves_that_seem_useless_seldom_matters() {
    let [other_scores, other_games] = disagreements(true, 0, 1000);
    assert!(
        other_scores <= 10 && other_games <= 15,
        "{other_scores} and {other_games}"
    );
}
