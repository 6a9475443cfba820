//! Heap games, through the language.

use upstar::{Calculator, ErrorKind, Limits};

use crate::support::{assert_prints, eval_in, refusal};

#[test]
fn threads_change_no_value() {
    for expression in [
        "nim_values(officers, 150000)",
        "nim_values(grundy, 120000)",
        "nim_values(octal(\"0.354\"), 400000)",
    ] {
        let [one, three] = [1, 3].map(|threads| {
            eval_in(
                &mut Calculator::with_limits(Limits::default().threads(threads)),
                expression,
            )
        });
        assert!(one == three, "{expression}");
    }
}

#[test]
fn kenyons_game_has_a_saltus_that_is_no_power_of_two() {
    assert_prints(&[(
        "[period(octal(\"0.3F\")), saltus(octal(\"0.3F\"))]",
        "[6, 3]",
    )]);
}

#[test]
#[ignore = "long"]
fn the_longest_known_periods_are_proved_within_a_gigabyte() {
    for (code, pattern) in [
        ("0.376", "[4, 2268248]"),
        ("0.354", "[1180, 10061916]"),
        ("0.454", "[60620715, 160949019]"),
    ] {
        let mut calculator = Calculator::with_limits(Limits::default().memory(900 << 20));
        eval_in(&mut calculator, &format!("game = octal(\"{code}\")"));
        assert_eq!(
            eval_in(
                &mut calculator,
                "[period(game, up_to=1e9), preperiod(game)]"
            ),
            pattern
        );
    }
}

#[test]
fn a_lasker_variant_takes_a_list_of_parts() {
    // With a part of 1 alone, a heap of 3 can also go to 1 + 2, whose value is 3.
    assert_prints(&[("nim_values(lasker_variant([1]), 3)", "[0, 1, 2, 4]")]);
}

#[test]
fn huge_heaps_are_answered_by_the_period_or_refused() {
    assert_prints(&[
        (
            "winning_moves(nim(1e18, 5), left)",
            "[part 1: take 999999999999999995]",
        ),
        (
            "winning_moves(all_but([1, 2])(1e18) + nim(1), left)",
            "[part 1: take 999999999999999995, part 1: take 999999999999999996, \
             part 1: take 999999999999999997]",
        ),
        (
            "winning_moves(subtraction(1, 2, 3)(1e18 + 2), right)",
            "[take 2]",
        ),
        (
            "[nim_value(lasker(1e18)), \
             nim_value(octal(\"0.9C\")(36e15)) - nim_value(octal(\"0.9C\")(36e3))]",
            "[999999999999999999, 15999999999984000]",
        ),
        (
            "winning_moves(target(10, [3, 4], total=8, at_least=true), left)",
            "[add 3, add 4]",
        ),
        ("outcome(target(10, [3, 4], total=8))", "P"),
        (
            "[octal(\" ·13 7\"), subtraction([3, 1]), misere(kayles)]",
            "[octal(\" ·13 7\"), subtraction([3, 1]), misere(kayles)]",
        ),
    ]);
    let report = crate::solving::solve_json("kayles(1e18)");
    assert!(
        report["winning_moves"].is_null()
            && report["some_winning_move"]["left"]
                .as_str()
                .unwrap()
                .starts_with("take ")
    );
    for expression in [
        "subtraction(is_square)(1e18)",
        "period(officers, up_to=5000)",
        "nim_value(lasker(18446744073709551615))",
    ] {
        assert_eq!(
            refusal(expression).kind(),
            ErrorKind::SizeLimit,
            "{expression}"
        );
    }
    for expression in [
        "period(subtraction(is_prime))",
        "period(misere(kayles))",
        "subtraction([0])",
        "subtraction(abs)(3)",
        "period(domineering)",
    ] {
        assert_eq!(refusal(expression).kind(), ErrorKind::Input, "{expression}");
    }
    for code in [
        "", ".", "77", "0.7.7", "1.7", "0.G", "0.3!", "0.[", "0.[]", "0.[3]3", "0.C!",
    ] {
        assert!(
            refusal(&format!("octal(\"{code}\")")).hint().is_some(),
            "{code}"
        );
    }
}

#[test]
#[ignore = "long"]
fn a_heap_beyond_the_budget_is_refused() {
    assert!(
        refusal("nim_value(officers(1e18))")
            .message()
            .contains("out of reach")
    );
    assert!(
        refusal("nim_value(octal(\"0.007\")(1e9))")
            .message()
            .contains("out of reach")
    );
}
