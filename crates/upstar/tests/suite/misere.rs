//! Misère play, through the language and the command.

use fastrand::Rng;

use crate::errors::transcript;
use crate::support::{assert_prints, calculator, eval_in, refusal};

#[test]
fn nothing_is_simplified_first() {
    assert_prints(&[
        (
            "[outcome(misere(g)) for g in \
             [nim(2) + nim(2), nim(1) + nim(1), nim(0), form(\"{*|*}\"), form(\"{0|}\")]]",
            "[P, N, N, N, R]",
        ),
        (
            "winning_moves(misere(nim(1e18, 1, 1)), left)",
            "[part 1: take 999999999999999999]",
        ),
        (
            "winning_moves(misere(subtraction([1, 2, 3]))(1e18), left)",
            "[take 3]",
        ),
        ("nim_values(misere(kayles), 5)", "[1, 0, 2, 3, 0, 1]"),
    ]);
    for bare in [
        "misere(*2)",
        "misere({0|0})",
        "misere(nim(2) + *)",
        "misere(value(nim(2)))",
    ] {
        assert!(refusal(bare).hint().unwrap().contains("form("), "{bare}");
    }
    for expression in [
        "misere(domineering(2, 1))",
        "genus(*2)",
        "misere(nim(2)) + nim(2)",
        "temperature(misere(nim(2)))",
        "misere(misere(nim))",
        "nim_value(misere(domineering(2, 1)))",
    ] {
        assert_eq!(
            refusal(expression).kind(),
            upstar::ErrorKind::Input,
            "{expression}"
        );
    }
}

#[test]
fn misere_in_words() {
    let printed = transcript(&[
        &["solve", "misere(kayles(4) + nim(2))"],
        &["solve", "misere(domineering(2, 1))"],
        &["solve", "misere(nim(0))", "--json"],
    ]);
    insta::assert_snapshot!(printed);
}

/// Equal forms must behave alike in sums, and some sum must tell the 22 different ones apart.
#[test]
fn canonical_forms_are_equal_just_when_no_sum_tells_them_apart() {
    fn random(rng: &mut Rng, depth: u32) -> String {
        match rng.usize(1..4) {
            _ if depth == 0 || rng.u8(..4) == 0 => rng.u8(..4).to_string(),
            count => {
                format!(
                    "[{}]",
                    (0..count)
                        .map(|_| random(rng, depth - 1))
                        .collect::<Vec<_>>()
                        .join(", ")
                )
            }
        }
    }
    let mut rng = Rng::with_seed(17);
    let mut calculator = calculator();
    let others: Vec<String> = (0..40)
        .map(|_| format!("misere_game({})", random(&mut rng, 2)))
        .collect();
    eval_in(
        &mut calculator,
        &format!("others = [{}]", others.join(", ")),
    );
    eval_in(
        &mut calculator,
        "marks(g, h) = [nim_value(g + x) for x in others] == [nim_value(h + x) for x in others]",
    );
    for _ in 0..60 {
        let game = format!("misere_game({})", random(&mut rng, 3));
        let text = eval_in(&mut calculator, &game);
        let genus = eval_in(&mut calculator, &format!("genus({game})"));
        assert_eq!(
            eval_in(
                &mut calculator,
                &format!("[marks({game}, {text}), {game} == {text}, {text}]")
            ),
            format!("[true, true, {text}]")
        );
        let digits = genus.split_once('^').unwrap().1;
        for (twos, digit) in digits
            .chars()
            .chain(digits[digits.len() - 2..].chars())
            .enumerate()
        {
            assert_eq!(
                eval_in(
                    &mut calculator,
                    &format!("nim_value({game}{})", " + misere(nim(2))".repeat(twos))
                ),
                digit.to_string(),
                "{game}"
            );
        }
    }
    eval_in(&mut calculator, "all = misere_born_by(4)");
    let unlike = "len([1 for g in all for h in all \
                  if [nim_value(g + x + y) for x in all for y in [all[1], g]] \
                  == [nim_value(h + x + y) for x in all for y in [all[1], g]]])";
    assert_eq!(eval_in(&mut calculator, unlike), "22");
}

#[test]
fn large_sums_of_heaps_use_the_quotient() {
    let partial = crate::support::upstar(&["quotient", "0.31011"]).1;
    assert!(
        partial.contains("order 14 up to heap 4, and with the next heap it seems to need more"),
        "{partial}"
    );
    assert_prints(&[(
        "[outcome(misere(kayles(1e15 + 1, n))) for n in [1e15 + 13, 1e15 + 2]]",
        "[P, N]",
    )]);
    insta::assert_snapshot!(transcript(&[
        &["quotient", "0.123"],
        &["quotient", "nim", "--up-to", "4", "--json"],
        &["eval", "quotient_order(domineering)"],
        &["solve", "misere(kayles(1e15, 1e12, 5))"],
        &["explain", "misere(kayles(100, 30, 5))"],
    ]));
}

#[test]
#[ignore = "long"]
fn dawsons_kayles_to_heap_33() {
    assert_prints(&[("quotient_order(octal(\"0.07\"), max_heap=33)", "638")]);
}
