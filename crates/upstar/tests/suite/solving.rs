//! `solve`: the winner and the winning moves of sums.

use fastrand::Rng;
use serde_json::{Value as Json, json};
use upstar::Player;
use upstar_check::Forms;
use upstar_check::rules::{Board, heaps};

use crate::boards::GRIDS;
use crate::errors::transcript;
use crate::support::{calculator, side, upstar};

/// The board after a move, from nothing but the squares that its text names.
fn after(board: &Board, text: &str, player: Player) -> Board {
    let square = |word: &str| {
        let row = word.get(1..)?.parse::<i32>().ok()? - 1;
        let column = i32::from(word.as_bytes()[0] - b'a');
        Some((row, column))
    };
    let squares = text.split([' ', '-']).filter_map(square);
    let contents = if text.starts_with("cover") {
        ['#'; 3]
    } else {
        ['.', player.pick('x', 'o'), '#']
    };
    board.with(&squares.zip(contents).collect::<Vec<_>>())
}

#[test]
fn the_winning_moves_are_those_that_plain_search_finds() {
    let mut rng = Rng::with_seed(5);
    let mut calculator = calculator();
    let mut forms = Forms::default();
    for _ in 0..300 {
        let grid = &GRIDS[rng.usize(..GRIDS.len())];
        let board = grid.random(&mut rng, grid.squares - 2);
        let heap = rng.u64(..4);
        let halves = rng.i64(0..3);
        let negated = rng.bool();
        let sign = if negated { "-" } else { "" };
        let expression = format!(
            "{sign}{} + nim({heap}) - {halves}/2",
            grid.expression(&board)
        );
        let solution = calculator.solve(&expression).unwrap();
        // For Left and for Right: whether that player wins the sum when the other starts.
        let mut wins_second = |board: &Board, heap: u64| {
            let tree = forms.tree(board, &grid.moves);
            let terms = [
                if negated { forms.neg(tree) } else { tree },
                forms.tree(&heap, &heaps::nim),
                forms.number(-halves, 1),
            ];
            let zero = forms.zero();
            let total = terms
                .iter()
                .fold(zero, |total, &term| forms.add(total, term));
            [forms.le(zero, total), forms.le(total, zero)]
        };
        for player in Player::BOTH {
            assert_eq!(
                solution.outcome().unwrap().wins_moving_first(player),
                !wins_second(&board, heap)[player.opponent() as usize]
            );
            let role = if negated { player.opponent() } else { player };
            let moves = solution.winning_moves(player).unwrap();
            let on_board = moves
                .iter()
                .filter_map(|text| text.strip_prefix("part 1: "));
            let mut found: Vec<String> = on_board
                .map(|text| after(&board, text, role).to_string())
                .collect();
            found.extend(
                moves
                    .iter()
                    .filter(|text| text.starts_with("part 2: "))
                    .map(|text| text.to_string()),
            );
            let mut boards = (grid.moves)(&board, side(role));
            boards.retain(|next| wins_second(next, heap)[player as usize]);
            let takes = (1..=heap).filter(|take| wins_second(&board, heap - take)[player as usize]);
            let mut expected: Vec<String> =
                takes.map(|take| format!("part 2: take {take}")).collect();
            expected.extend(boards.iter().map(Board::to_string));
            found.sort();
            expected.sort();
            assert_eq!(found, expected, "{expression}");
        }
    }
}

pub fn solve_json(position: &str) -> Json {
    let (status, output, errors) = upstar(&["solve", position, "--json"]);
    assert_eq!(status, 0, "{errors}");
    serde_json::from_str(&output).unwrap()
}

#[test]
fn json_has_the_documented_keys() {
    let report = solve_json("nim(2)");
    assert_eq!(report["outcome"], json!("N"));
    assert_eq!(report["value"], json!("*2"));
    assert_eq!(
        report["winning_moves"],
        json!({"left": ["take 2"], "right": ["take 2"]})
    );
    let report = solve_json("1 + 1/2 - domineering(2, 1)");
    assert_eq!(
        report["winning_moves"],
        json!({"left": ["part 2: move to 0"], "right": []})
    );
    assert_eq!(report["parts"][2]["position"], json!("-domineering(2, 1)"));
    assert_eq!(report["parts"][2]["value"], json!("-1"));
    assert_eq!(solve_json("1/3 + 2/3")["value"], "1");
}

#[test]
fn what_costs_too_much_is_null_and_the_winner_is_still_given() {
    let report = solve_json("nim(1e15) + 1");
    assert_eq!(report["outcome"], json!("L"));
    assert_eq!(report["value"], json!("1*1000000000000000"));
    assert_eq!(report["winning_moves"], Json::Null);
}

#[test]
fn reports_in_words() {
    let printed = transcript(&[
        &[
            "solve",
            "domineering(2, 3) + amazons(\"x..|..o\") + nim(3) - 1/2",
        ],
        &["solve", "toads_frogs(\"tt.ff\")"],
        &["solve", "-clobber(\"xxo\")"],
        &["solve", "nim(4)", "+", "nim(4)"],
        &["solve", "{2|1||0} + ^*", "--notation", "unicode"],
    ]);
    insta::assert_snapshot!(printed);
}
