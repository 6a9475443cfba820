//! Thermographs, cooling and reduced canonical forms.

use std::collections::HashMap;

use upstar_check::{Forms, Game};
use upstar_testing::{Kind, any_kind, with_twins};
use upstar_value::{Dyadic, Num, Player, Value};

/// Temperatures and values are counted in these fractions, which are finer than any bend here.
const STEP: i64 = 256;
const HOTTEST: i64 = 12 * STEP;

/// The Left and the Right wall at each step of temperature from −1.
type Walls = Vec<[i64; 2]>;

/// The walls by their definition.
fn plain_walls(forms: &mut Forms, g: Game, known: &mut HashMap<Game, Walls>) -> Walls {
    if let Some(walls) = known.get(&g) {
        return walls.clone();
    }
    let [left, right]: [Vec<Walls>; 2] = [forms.left(g), forms.right(g)].map(|options| {
        let walls_of = |option| plain_walls(forms, option, known);
        options.into_iter().map(walls_of).collect()
    });
    let integer = (-16..=16).find(|&n| forms.number(n, 0) == g);
    let mut mast = integer.map(|n| n * STEP);
    let mut walls = Walls::new();
    for (index, t) in (-STEP..HOTTEST).enumerate() {
        if let Some(mean) = mast {
            walls.push([mean; 2]);
            continue;
        }
        let high = left.iter().map(|walls| walls[index][1] - t).max().unwrap();
        let low = right.iter().map(|walls| walls[index][0] + t).min().unwrap();
        if high <= low {
            mast = Some(high);
        }
        walls.push([high, low]);
    }
    known.insert(g, walls.clone());
    walls
}

#[test]
fn thermographs_follow_the_definition_and_show_the_stops_of_the_cooled_game() {
    with_twins(|twins, rng| {
        let store = twins.worker.store();
        let number = |steps: i64| store.num(&Dyadic::new(steps, STEP.ilog2() as usize));
        let mut known = HashMap::new();
        for _ in 0..500 {
            let kind = any_kind(rng);
            let (form, g) = twins.random(rng, kind);
            let walls = plain_walls(&mut twins.forms, form, &mut known);
            let graph = twins.worker.thermograph(g).unwrap();
            let stops_at = |t| Player::BOTH.map(|player| graph.stop(store, player, t));
            for (t, stops) in (-STEP..).zip(&walls) {
                assert_eq!(stops_at(number(t)), stops.map(number));
            }

            let foot_of_mast = walls.iter().position(|[high, low]| high == low).unwrap();
            let temperature = number(foot_of_mast as i64 - STEP);
            assert_eq!(twins.worker.temperature(g), Ok(temperature));
            assert_eq!(twins.worker.mean(g), Ok(number(walls[foot_of_mast][0])));

            for t in [temperature, number(rng.i64(-STEP + 1..3 * STEP))] {
                if t != Num::small(-1) {
                    let cooled = twins.worker.cool(g, t).unwrap();
                    let stops = Player::BOTH.map(|player| store.stop(cooled, player));
                    assert_eq!(stops, stops_at(t));
                }
            }
        }
    });
}

#[test]
fn means_add_cooling_is_additive_and_a_sum_is_no_hotter_than_its_parts() {
    with_twins(|twins, rng| {
        for _ in 0..500 {
            let [a, b] = [Kind::Hot, any_kind(rng)].map(|kind| twins.random(rng, kind).1);
            let worker = &mut twins.worker;
            let store = worker.store();
            let sum = worker.add(a, b).unwrap();
            let [mean_a, mean_b, mean] = [a, b, sum].map(|g| worker.mean(g).unwrap());
            assert_eq!(store.num_add(mean_a, mean_b), mean);

            let [t_a, t_b, t_sum] =
                [a, b, sum].map(|g| store.dyadic(worker.temperature(g).unwrap()));
            assert!(t_sum <= t_a || t_sum <= t_b);

            for t in [Dyadic::new(rng.i64(0..24), 3), t_a.max(Dyadic::default())] {
                let t = store.num(&t);
                let [cool_a, cool_b, cool_sum] = [a, b, sum].map(|g| worker.cool(g, t).unwrap());
                assert_eq!(worker.add(cool_a, cool_b), Ok(cool_sum));
            }
        }
    });
}

#[test]
fn a_reduced_form_is_infinitely_close_and_forgets_infinitesimals() {
    with_twins(|twins, rng| {
        for _ in 0..500 {
            let [g, small] = [Kind::Hot, Kind::AllSmall].map(|kind| twins.random(rng, kind).1);
            let worker = &mut twins.worker;
            let tiny = worker
                .tiny(Player::Left, Value::number(Num::small(1)))
                .unwrap();
            let reduced = worker.reduced(g).unwrap();
            let difference = worker.sub(g, reduced).unwrap();
            assert!(worker.store().is_infinitesimal(difference));
            let near = worker.sum(&[g, small, tiny]).unwrap();
            assert_eq!(worker.reduced(near), Ok(reduced));
        }
    });
}
