//! Thermographs, cooling and heating.

use std::collections::HashMap;

use fastrand::Rng;
use upstar::Player;
use upstar_check::{Forms, Game};
use upstar_value::{Dyadic, Num, Value};

use crate::boards::GRIDS;
use crate::support::{
    Kind, any_kind, assert_prints, calculator, eval, eval_in, random_form, refusal, spelled_out,
    with_twins,
};

/// Temperatures and values are counted in these fractions, which are finer than any bend in the tests.
const STEP: i64 = 256;
const HOTTEST: i64 = 12 * STEP;

/// The Left and the Right wall at each step of temperature from −1, by the definition.
fn plain_walls(
    forms: &mut Forms,
    g: Game,
    known: &mut HashMap<Game, Vec<[i64; 2]>>,
) -> Vec<[i64; 2]> {
    if let Some(walls) = known.get(&g) {
        return walls.clone();
    }
    let integer = (-16..=16).find(|&n| forms.number(n, 0) == g);
    let [left, right] = [forms.left(g), forms.right(g)].map(|side| {
        side.iter()
            .map(|&h| plain_walls(forms, h, known))
            .collect::<Vec<_>>()
    });
    let mut mast = integer.map(|n| n * STEP);
    let at = |(index, t): (usize, i64)| {
        if let Some(mean) = mast {
            return [mean; 2];
        }
        let high = left.iter().map(|walls| walls[index][1] - t).max().unwrap();
        let low = right.iter().map(|walls| walls[index][0] + t).min().unwrap();
        mast = (high <= low).then_some(high);
        [high, low]
    };
    let walls: Vec<[i64; 2]> = (-STEP..HOTTEST).enumerate().map(at).collect();
    known.insert(g, walls.clone());
    walls
}

#[test]
fn thermographs_follow_the_definition_and_show_the_stops_of_the_cooled_game() {
    with_twins(|twins, rng| {
        let (store, mut known) = (twins.worker.store(), HashMap::new());
        let number = |steps: i64| store.num(&Dyadic::new(steps, STEP.ilog2() as usize));
        for _ in 0..500 {
            let kind = any_kind(rng);
            let (form, g) = twins.random(rng, kind);
            let (walls, graph) = (
                plain_walls(&mut twins.forms, form, &mut known),
                twins.worker.thermograph(g).unwrap(),
            );
            for (t, stops) in (-STEP..).zip(&walls) {
                assert_eq!(
                    Player::BOTH.map(|player| graph.stop(store, player, number(t))),
                    stops.map(number)
                );
            }
            let met = walls.iter().position(|[high, low]| high == low).unwrap();
            let foot = [number(met as i64 - STEP), number(walls[met][0])];
            assert_eq!(
                [
                    twins.worker.temperature(g).unwrap(),
                    twins.worker.mean(g).unwrap()
                ],
                foot
            );
            for t in [foot[0], number(rng.i64(-STEP + 1..3 * STEP))]
                .into_iter()
                .filter(|&t| t != Num::small(-1))
            {
                let cooled = twins.worker.cool(g, t).unwrap();
                assert_eq!(
                    Player::BOTH.map(|p| store.stop(cooled, p)),
                    Player::BOTH.map(|p| graph.stop(store, p, t))
                );
            }
        }
    });
}

#[test]
fn means_add_cooling_is_additive_and_a_sum_is_no_hotter_than_its_parts() {
    with_twins(|twins, rng| {
        for _ in 0..500 {
            let [a, b] = [Kind::Hot, any_kind(rng)].map(|kind| twins.random(rng, kind).1);
            let (store, worker) = (twins.worker.store(), &mut twins.worker);
            let sum = worker.add(a, b).unwrap();
            let [mean_a, mean_b, mean] = [a, b, sum].map(|g| worker.mean(g).unwrap());
            assert_eq!(store.num_add(mean_a, mean_b), mean);
            let temperatures = [a, b, sum].map(|g| store.dyadic(worker.temperature(g).unwrap()));
            assert!(
                temperatures[..2]
                    .iter()
                    .any(|part| temperatures[2] <= *part)
            );
            for t in [
                store.num(&Dyadic::new(rng.i64(0..24), 3)),
                store.num(&temperatures[0].clone().max(Dyadic::default())),
            ] {
                let [cool_a, cool_b, cool_sum] = [a, b, sum].map(|g| worker.cool(g, t).unwrap());
                assert_eq!(worker.add(cool_a, cool_b), Ok(cool_sum));
            }
        }
    });
}

#[test]
fn both_ways_to_a_thermograph_agree() {
    let (mut rng, mut calculator, mut forms) = (Rng::with_seed(6), calculator(), Forms::default());
    for round in 0..400 {
        let grid = &GRIDS[round % GRIDS.len()];
        let board = grid.expression(&grid.random(&mut rng, grid.squares));
        let kind = any_kind(&mut rng);
        let form = random_form(&mut forms, &mut rng, kind, 2);
        let others = [
            "".into(),
            " - 3/4".into(),
            " - domineering(2, 3) + nim(2)".into(),
            format!(" + {}", spelled_out(&forms, form)),
        ];
        let sum = board + &others[rng.usize(..others.len())];
        let direct = eval_in(
            &mut calculator,
            &format!("thermograph({sum}, from_moves=true)"),
        );
        assert_eq!(
            direct,
            eval_in(&mut calculator, &format!("thermograph({sum})")),
            "{sum}"
        );
        // A sum's temperature, mean and cooling have shortcuts of their own.
        let figures =
            |g: &str| format!("[temperature({g}), mean({g}), cool({g}, 1/2), reduced({g})]");
        assert_eq!(
            eval_in(&mut calculator, &figures(&sum)),
            eval_in(&mut calculator, &figures(&format!("value({sum})"))),
            "{sum}"
        );
        assert_eq!(
            eval_in(
                &mut calculator,
                &format!("{direct} == thermograph({sum}) and mean({direct}) == mean({sum})")
            ),
            "true"
        );
    }
    for leaf in [
        "*7",
        "1/2*5",
        "^6",
        "3/4v4*6",
        "^^*4",
        "^*3",
        "form(\"{1/4, -1 | 3/4*}\")",
    ] {
        assert_eq!(
            eval(&format!("thermograph({leaf}, true)")),
            eval(&format!("thermograph({leaf})")),
            "{leaf}"
        );
    }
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

#[test]
fn edges_of_the_definitions() {
    assert_prints(&[
        (
            "[cool(1/2, -1/2), freeze(1/2), freeze(3), cool(*, -1/2), cool(1/2*, -1/4)]",
            "[1/2*, 1/2*, 3, +-1/2, {3/4|1/4}]",
        ),
        (
            "[temperature(+-1 + +-1), temperature({2|0} + +-1 + ^), temperature(1/2 + nim(0))]",
            "[-1, 0, -1/2]",
        ),
        (
            "[mean(1/3), temperature(+-1e30), mean({1e30|1/1024})]",
            "[1/3, 1000000000000000000000000000000, 1024000000000000000000000000000001/2048]",
        ),
        ("temperature(sum([{n*n|n||-n} for n in 2..200]))", "400"),
        (
            "[incentives(3), incentives(3, right), incentives(1/2), incentives(^)]",
            "[[-1], [], [-1/2], [^*]]",
        ),
        (
            "[confusion_interval(g) for g in [1, *, ^, +-1, {1|*}]]",
            "[empty, [0, 0], empty, [-1, 1], (0, 1]]",
        ),
        (
            "[overheat(form(\"{1/4|1}\"), 1, 1), overheat({1/4|1}, 1, 1), heat(form(\"{0,v|0}\"), 1)]",
            "[{1|0}, {1|0}, +-1]",
        ),
    ]);
    for refused in [
        "cool(*, -2)",
        "cool(*, *)",
        "cool(*, 1/3)",
        "walls([[-1, 1], [0, 1]], [[-1, 0], [1, 2]])",
        "walls([], [])",
    ] {
        assert!(refusal(refused).span().is_some());
    }
}
