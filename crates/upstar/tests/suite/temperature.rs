//! Thermographs, cooling and heating through the calculator.

use fastrand::Rng;
use upstar_check::Forms;

use crate::boards::GRIDS;
use crate::support::{
    any_kind, assert_prints, calculator, eval, eval_in, random_form, refusal, spelled_out,
};

#[test]
fn both_ways_to_a_thermograph_agree() {
    let mut rng = Rng::with_seed(6);
    let mut calculator = calculator();
    let mut forms = Forms::default();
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
            "[overheat(form(\"{1/4|1}\"), 1, 1), overheat({1/4|1}, 1, 1), \
             heat(form(\"{0,v|0}\"), 1)]",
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
