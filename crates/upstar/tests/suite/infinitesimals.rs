//! Uptimals and products through the calculator.

use fastrand::Rng;

use crate::support::{assert_prints, calculator, eval_in};

#[test]
fn uptimal_expansions_are_recovered() {
    let mut rng = Rng::with_seed(8);
    let mut calculator = calculator();
    for _ in 0..150 {
        let mut digits: Vec<i32> = (0..rng.usize(..5)).map(|_| rng.i32(-3..=3)).collect();
        while digits.last() == Some(&0) {
            digits.pop();
        }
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
            "[conway_product(3/4, -1/2), conway_product(-2, ^*), \
             conway_product(*, ^), conway_product(1/2, *)]",
            "[-3/8, vv, *2, *2]",
        ),
        (
            "[ordinal_sum(1, -1), ordinal_sum(*2, *3), ordinal_sum(0, *)]",
            "[1/2, *5, *]",
        ),
        // The base's form matters: both of these are 0.
        (
            "[ordinal_sum({*|*}, *), ordinal_sum(form(\"{*|*}\"), *), \
             ordinal_sum(nim(1) + nim(1), *)]",
            "[*, *2, *2]",
        ),
        (
            "[is_switch(g) for g in [+-1, {1|1}, {2|1||0}, {1,1*|0}, 2]]",
            "[true, false, false, false, false]",
        ),
        (
            "[is_number(1/3), is_integer(1/3), is_nimber(0), \
             is_infinitesimal(1^), is_all_small(^[3])]",
            "[true, false, true, false, true]",
        ),
    ]);
}
