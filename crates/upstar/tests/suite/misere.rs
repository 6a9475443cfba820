//! Misère play, held against the whole game tree.

use fastrand::Rng;
use upstar::Player;
use upstar_check::rules::Board;
use upstar_check::{Forms, Side};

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
        let mut codes: Vec<Code> =
            (0..2).map(|_| Code::random(&mut rng, [3, 7, 15][round % 3], round % 4 == 0)).collect();
        codes.push(Code::nim());
        let choice = if round % 5 == 0 { 2..3 } else { 0..3 };
        let heaps: Vec<(usize, u64)> =
            (0..rng.usize(1..4)).map(|_| (rng.usize(choice.clone()), rng.u64(..7))).collect();
        let terms: Vec<String> =
            heaps.iter().map(|&(code, heap)| format!("octal(\"{}\")({heap})", codes[code].text())).collect();
        let (game, mut forms) = (format!("misere({})", terms.join(" + ")), Forms::default());
        let mut wins = |heaps: &Vec<(usize, u64)>| {
            let tree = forms.tree(heaps, &|heaps, _| heap_moves(&codes, heaps));
            forms.wins_misere(tree, Side::Left)
        };
        let winning = heap_moves(&codes, &heaps).iter().filter(|next| !wins(next)).count();
        assert_eq!(
            eval_in(&mut calculator, &format!("[wins({game}, right), len(winning_moves({game}, left))]")),
            format!("[{}, {winning}]", wins(&heaps)),
            "{game}"
        );
        let value: u64 = eval_in(&mut calculator, &format!("nim_value({game})")).parse().unwrap();
        assert!(!wins(&[&heaps[..], &[(2, value)]].concat()), "{game}");
    }
}

#[test]
fn sums_of_boards_agree_with_plain_search() {
    let (mut rng, mut calculator) = (Rng::with_seed(15), calculator());
    for round in 0..300 {
        let (grid, mut forms) = (&GRIDS[round % GRIDS.len()], Forms::default());
        let boards = (grid.random(&mut rng, grid.squares - 3), grid.random(&mut rng, 4));
        // The second board is subtracted, so the players swap roles there.
        let moves = |(a, b): &(Board, Board), mover: Side| {
            let in_b = (grid.moves)(b, if mover == Side::Left { Side::Right } else { Side::Left });
            (grid.moves)(a, mover)
                .into_iter()
                .map(|a| (a, b.clone()))
                .chain(in_b.into_iter().map(|b| (a.clone(), b)))
                .collect::<Vec<_>>()
        };
        let tree = forms.tree(&boards, &moves);
        let game = format!("misere({} - {})", grid.expression(&boards.0), grid.expression(&boards.1));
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
        ("winning_moves(misere(nim(1e18, 1, 1)), left)", "[part 1: take 999999999999999999]"),
        ("winning_moves(misere(subtraction([1, 2, 3]))(1e18), left)", "[take 3]"),
        ("nim_values(misere(kayles), 5)", "[1, 0, 2, 3, 0, 1]"),
    ]);
    for bare in ["misere(*2)", "misere({0|0})", "misere(nim(2) + *)", "misere(value(nim(2)))"] {
        assert!(refusal(bare).hint().unwrap().contains("form("), "{bare}");
    }
    for expression in [
        "misere(nim(2))",
        "misere(nim(2)) + nim(2)",
        "temperature(misere(nim(2)))",
        "misere(misere(nim))",
        "nim_value(misere(domineering(2, 1)))",
    ] {
        assert_eq!(refusal(expression).kind(), upstar::ErrorKind::Input, "{expression}");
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
