//! Misère play, held against the whole game tree.

use fastrand::Rng;
use upstar::Player;
use upstar_check::rules::Board;
use upstar_check::{Forms, Side};
use upstar_rules::heap::HeapRules;
use upstar_solve::misere::Quotient;
use upstar_value::{Budget, Working};

use crate::boards::GRIDS;
use crate::errors::transcript;
use crate::heaps::Code;
use crate::support::{assert_prints, calculator, eval_in, refusal, side};

/// The moves in one of some heaps, each under its own code.
fn heap_moves(codes: &[Code], heaps: &[(usize, u64)]) -> Vec<Vec<(usize, u64)>> {
    let mut moves = Vec::new();
    for (index, &(code, heap)) in heaps.iter().enumerate() {
        for left in codes[code].moves(heap) {
            let mut next = [&heaps[..index], &heaps[index + 1..]].concat();
            next.extend(left.into_iter().map(|heap| (code, heap)));
            next.sort();
            moves.push(next);
        }
    }
    moves
}

#[test]
fn sums_of_heaps_agree_with_plain_search() {
    let (mut rng, mut calculator) = (Rng::with_seed(14), calculator());
    for round in 0..200 {
        let mut codes: Vec<Code> = (0..2)
            .map(|_| Code::random(&mut rng, [3, 7, 15][round % 3], round % 4 == 0))
            .collect();
        codes.push(Code::nim());
        let choice = if round % 5 == 0 { 2..3 } else { 0..3 };
        let heaps: Vec<(usize, u64)> = (0..rng.usize(1..4))
            .map(|_| (rng.usize(choice.clone()), rng.u64(..7)))
            .collect();
        let terms: Vec<String> = heaps
            .iter()
            .map(|&(code, heap)| format!("octal(\"{}\")({heap})", codes[code].text()))
            .collect();
        let (game, mut forms) = (format!("misere({})", terms.join(" + ")), Forms::default());
        let mut wins = |heaps: &Vec<(usize, u64)>| {
            let tree = forms.tree(heaps, &|heaps, _| heap_moves(&codes, heaps));
            forms.wins_misere(tree, Side::Left)
        };
        let winning = heap_moves(&codes, &heaps)
            .iter()
            .filter(|next| !wins(next))
            .count();
        assert_eq!(
            eval_in(
                &mut calculator,
                &format!("[wins({game}, right), len(winning_moves({game}, left))]")
            ),
            format!("[{}, {winning}]", wins(&heaps)),
            "{game}"
        );
        let value: u64 = eval_in(&mut calculator, &format!("nim_value({game})"))
            .parse()
            .unwrap();
        assert!(!wins(&[&heaps[..], &[(2, value)]].concat()), "{game}");
    }
}

#[test]
fn sums_of_boards_agree_with_plain_search() {
    let (mut rng, mut calculator) = (Rng::with_seed(15), calculator());
    for round in 0..300 {
        let (grid, mut forms) = (&GRIDS[round % GRIDS.len()], Forms::default());
        let boards = (
            grid.random(&mut rng, grid.squares - 3),
            grid.random(&mut rng, 4),
        );
        // The second board is subtracted, so the players swap roles there.
        let moves = |(a, b): &(Board, Board), mover: Side| {
            let in_b = (grid.moves)(
                b,
                if mover == Side::Left {
                    Side::Right
                } else {
                    Side::Left
                },
            );
            (grid.moves)(a, mover)
                .into_iter()
                .map(|a| (a, b.clone()))
                .chain(in_b.into_iter().map(|b| (a.clone(), b)))
                .collect::<Vec<_>>()
        };
        let tree = forms.tree(&boards, &moves);
        let game = format!(
            "misere({} - {})",
            grid.expression(&boards.0),
            grid.expression(&boards.1)
        );
        for player in Player::BOTH {
            assert_eq!(
                eval_in(&mut calculator, &format!("wins({game}, {player})")),
                forms.wins_misere(tree, side(player)).to_string(),
                "{game}"
            );
        }
    }
}

#[test]
fn nothing_is_simplified_first() {
    assert_prints(&[
        (
            "[outcome(misere(g)) for g in [nim(2) + nim(2), nim(1) + nim(1), nim(0), form(\"{*|*}\"), form(\"{0|}\")]]",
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

/// The quotient answers for large heaps, so here it is read directly.
#[test]
fn quotients_agree_with_plain_search() {
    let (mut rng, mut complete) = (Rng::with_seed(16), 0);
    for round in 0..60 {
        let codes = [Code::random(&mut rng, [3, 7, 7][round % 3], false)];
        let (engine, budget, mut forms) = (
            upstar_solve::Engine::default(),
            Budget::unlimited(),
            Forms::default(),
        );
        let (mut solver, rules) = (
            engine.solver(&budget),
            HeapRules::from_code(&codes[0].text()).unwrap(),
        );
        let mut quotient = Quotient::new(rules.into(), solver.store().meter().lease());
        solver
            .within(3_000_000, |solver| quotient.advance(solver, 100))
            .unwrap();
        complete += usize::from(quotient.period().is_some());
        for _ in 0..15 {
            let count = rng.u64(1..6);
            let heaps: Vec<(usize, u64)> = (0..count)
                .map(|_| (0, rng.u64(..=quotient.last_heap().min(20 / count))))
                .collect();
            let tree = forms.tree(&heaps, &|heaps, _| heap_moves(&codes, heaps));
            let element = quotient
                .product(0, heaps.iter().map(|&(_, heap)| heap))
                .unwrap();
            assert_eq!(
                !quotient.is_lost(element),
                forms.wins_misere(tree, Side::Left),
                "{} {heaps:?}",
                codes[0].text()
            );
        }
    }
    assert!(complete > 10, "{complete}");
}

/// Equal forms must behave alike in sums, and the 22 different ones must be told apart by some sum.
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
    let (mut rng, mut calculator) = (Rng::with_seed(17), calculator());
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
        let (text, genus) = (
            eval_in(&mut calculator, &game),
            eval_in(&mut calculator, &format!("genus({game})")),
        );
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
    let unlike = "len([1 for g in all for h in all if [nim_value(g + x + y) for x in all for y in [all[1], g]] == [nim_value(h + x + y) for x in all for y in [all[1], g]]])";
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
