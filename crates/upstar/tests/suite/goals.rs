//! Hex, Y and k in a row, held against plain search to the end of the game.

use std::collections::HashMap;

use fastrand::Rng;
use upstar::Player;
use upstar_check::Side;

use crate::support::{PlainRules, assert_prints, calculator, eval_in, side};

fn winner(
    rules: &PlainRules,
    board: &str,
    mover: Side,
    known: &mut HashMap<(String, Side), Option<Side>>,
) -> Option<Side> {
    if let Some(&winner) = known.get(&(board.into(), mover)) {
        return winner;
    }
    let moves = rules.moves(board, mover);
    let mut best = if moves.is_empty() {
        [Side::Left, Side::Right]
            .into_iter()
            .find(|&side| rules.has_won(board, side))
    } else {
        Some(mover.opponent())
    };
    for next in moves {
        let result = if best == Some(mover) {
            best
        } else {
            winner(rules, &next[0], mover.opponent(), known)
        };
        best = if result == Some(mover.opponent()) {
            best
        } else {
            result
        };
    }
    *known.entry((board.into(), mover)).or_insert(best)
}

fn check_random_positions(seed: u64, count: usize, most_empty: usize) {
    let (mut rng, mut calculator) = (Rng::with_seed(seed), calculator());
    for round in 0..count {
        let (name, lengths): (_, Vec<usize>) = match round % 4 {
            0 | 1 => ("hex", vec![rng.usize(1..7); rng.usize(1..7)]),
            2 => ("y", (1..=rng.usize(1..8)).collect()),
            _ => (
                ["in_a_row 3", "in_a_row 4"][rng.usize(..2)],
                vec![rng.usize(2..6); rng.usize(2..5)],
            ),
        };
        let (rules, mut cells) = (
            PlainRules::named(name, &[]),
            (0..lengths.iter().sum())
                .map(|cell: usize| {
                    if cell < most_empty {
                        '.'
                    } else {
                        ['x', 'o'][cell % 2]
                    }
                })
                .collect::<Vec<_>>(),
        );
        rng.shuffle(&mut cells);
        let board = lengths
            .iter()
            .map(|&length| cells.drain(..length).collect::<String>())
            .collect::<Vec<_>>()
            .join("|");
        // Both players may have a line already.
        if name.starts_with("in_a_row") && !rules.is_legal(&board) {
            continue;
        }
        let (expression, known) = (
            name.split_once(' ')
                .map_or(format!("{name}(\"{board}\")"), |(name, length)| {
                    format!("{name}({length}, \"{board}\")")
                }),
            &mut HashMap::new(),
        );
        for player in Player::BOTH {
            let result = winner(&rules, &board, side(player), known)
                .map_or("D", |winner| if winner == Side::Left { "L" } else { "R" });
            // A stone's letter sorts after a dot, so this is the order of the cells.
            let moves = rules.moves(&board, side(player)).into_iter().rev();
            let winning = (1..)
                .zip(moves)
                .filter(|(_, next)| {
                    winner(&rules, &next[0], side(player.opponent()), known) == Some(side(player))
                })
                .map(|(number, _)| number);
            let test = format!(
                "let g = {expression} in [outcome(g, {player}), winning_moves(g, {player}) == [moves(g, {player})[i] for i in {:?}]]",
                winning.collect::<Vec<u32>>()
            );
            assert_eq!(
                eval_in(&mut calculator, &test),
                format!("[{result}, true]"),
                "{expression} for {player}"
            );
        }
    }
}

#[test]
fn results_and_winning_moves_agree_with_plain_search() {
    check_random_positions(1, 240, 8);
}

#[test]
#[ignore = "long"]
fn larger_positions_agree_with_plain_search() {
    check_random_positions(2, 600, 10);
}

#[test]
fn known_results() {
    assert_prints(&[
        (
            "[outcome(hex(3, 4)), outcome(hex(5, 4)), len(winning_moves(hex(5), right))]",
            "[L, R, 13]",
        ),
        (
            "[outcome(tic_tac_toe(\"x..|...|...\")), outcome(in_a_row(4, 4, 4)), outcome(tic_tac_toe(\"xxx|oo.|...\"))]",
            "[LD, D, L]",
        ),
        (
            "outcome(after(tic_tac_toe(\"x..|...|...\"), right, \"play b1\"), left)",
            "L",
        ),
    ]);
}
