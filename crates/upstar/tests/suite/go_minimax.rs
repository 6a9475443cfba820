//! Whole small boards, against a plain minimax that knows nothing of regions or of game theory.

use std::collections::HashMap;

use fastrand::Rng;
use upstar_check::Side;
use upstar_check::rules::Board;

use crate::go::analysed;

const STEPS: [(i32, i32); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    board: Board,
    mover: Side,
    ko: Option<(i32, i32)>,
    /// Two passes in a row end a phase. A stone costs a point in the first, and is free in the second.
    has_passed: bool,
    is_free: bool,
}

fn neighbours((row, column): (i32, i32)) -> [(i32, i32); 4] {
    STEPS.map(|by| (row + by.0, column + by.1))
}

fn chain_if_breathless(board: &Board, stone: (i32, i32)) -> Vec<(i32, i32)> {
    let chain = board.flood(stone, &STEPS, |content| content == board.at(stone));
    if chain.iter().flat_map(|&member| neighbours(member)).any(|near| board.at(near) == '.') {
        Vec::new()
    } else {
        chain
    }
}

/// Black's lead in stones and in points that only one colour's stones can be reached from.
fn area(board: &Board) -> i64 {
    let reaches = |point, stone| {
        i64::from(
            board
                .flood(point, &STEPS, |content| content == '.')
                .into_iter()
                .flat_map(neighbours)
                .any(|near| board.at(near) == stone),
        )
    };
    board.squares('x').len() as i64 - board.squares('o').len() as i64
        + board.squares('.').into_iter().map(|point| reaches(point, 'x') - reaches(point, 'o')).sum::<i64>()
}

/// Each move's points, and the state that it leaves unless the game is over. The first and last rows hold only eyes.
fn moves(state: &State) -> Vec<(i64, Option<State>)> {
    let ((own, enemy), mover) = (Board::pieces(state.mover), state.mover.opponent());
    let mut moves = vec![match state.has_passed && state.is_free {
        true => (area(&state.board), None),
        false => (
            0,
            Some(State {
                board: state.board.clone(),
                mover,
                ko: None,
                has_passed: !state.has_passed,
                is_free: state.is_free || state.has_passed,
            }),
        ),
    }];
    for point in state
        .board
        .squares('.')
        .into_iter()
        .filter(|&point| Some(point) != state.ko && (1..5).contains(&point.0))
    {
        let placed = state.board.with(&[(point, own)]);
        let captured: Vec<_> = neighbours(point)
            .into_iter()
            .filter(|&near| placed.at(near) == enemy)
            .flat_map(|near| chain_if_breathless(&placed, near))
            .map(|stone| (stone, '.'))
            .collect();
        let board = placed.with(&captured);
        if chain_if_breathless(&board, point).is_empty() {
            let is_ko = captured.len() == 1
                && neighbours(point).iter().all(|&near| [enemy, '#'].contains(&placed.at(near)));
            let cost = if state.is_free {
                0
            } else if own == 'x' {
                -1
            } else {
                1
            };
            moves.push((
                cost,
                Some(State {
                    board,
                    mover,
                    ko: is_ko.then(|| captured[0].0),
                    has_passed: false,
                    is_free: state.is_free,
                }),
            ));
        }
    }
    moves
}

/// The score if endless play is worst for Black, and if it is worst for White.
fn minimax(start: State) -> [i64; 2] {
    let (mut states, mut numbers, mut edges) = (vec![start.clone()], HashMap::from([(start, 0)]), Vec::new());
    while let Some(state) = states.get(edges.len()).cloned() {
        let number = |(points, next): (i64, Option<State>)| {
            (
                points,
                next.map(|next| {
                    *numbers.entry(next.clone()).or_insert_with(|| (states.len(), states.push(next)).0)
                }),
            )
        };
        edges.push(moves(&state).into_iter().map(number).collect::<Vec<_>>());
    }
    [-99, 99].map(|endless| {
        let (mut scores, mut before) = (vec![endless; states.len()], Vec::new());
        while std::mem::replace(&mut before, scores.clone()) != scores {
            for index in (0..states.len()).rev() {
                let results = edges[index].iter().map(|&(points, next)| {
                    next.map_or(points, |next| {
                        if scores[next] == endless { endless } else { (scores[next] + points).clamp(-99, 99) }
                    })
                });
                scores[index] =
                    if states[index].mover == Side::Left { results.max() } else { results.min() }.unwrap();
            }
        }
        scores[0]
    })
}

fn compare(seed: u64, boards: usize, most_in_play: usize) {
    let (mut rng, [mut done, mut exact, mut kos]) = (Rng::with_seed(seed), [0; 3]);
    while done < boards {
        let [upper, lower] = ["...xxo", "...oox"]
            .map(|mix| (0..6).map(|_| char::from(mix.as_bytes()[rng.usize(..6)])).collect::<String>());
        let rows = [".x.xxx", "xxxxxx", &upper, &lower, "oooooo", ".o.ooo"];
        let board = Board::read(&rows.join("|"));
        let fixed = [(1, 0), (4, 0)]
            .map(|stone| board.flood(stone, &STEPS, |content| content == board.at(stone)).len());
        let stones = [board.squares('x'), board.squares('o')];
        if 32 - fixed[0] - fixed[1] > most_in_play
            || stones.concat().into_iter().any(|stone| !chain_if_breathless(&board, stone).is_empty())
        {
            continue;
        }
        let diagram = format!(
            "$$ ------\n{}$$ ------\n",
            rows.map(|row| format!("$$ |{}|\n", row.to_uppercase())).concat()
        );
        let report = analysed(&diagram, true);
        assert_eq!(report["unvalued"].as_array().unwrap().len(), 0, "{diagram}");
        for (scoring, is_free, offset) in
            [("area", true, 0), ("territory", false, stones[0].len() as i64 - stones[1].len() as i64)]
        {
            for (first, mover) in [("black_first", Side::Left), ("white_first", Side::Right)] {
                let [least, most] = ["at_least", "at_most"].map(|key| {
                    report["analysed"][scoring][first][key].as_str().unwrap().parse::<i64>().unwrap()
                });
                let plain =
                    minimax(State { board: board.clone(), mover, ko: None, has_passed: false, is_free })
                        .map(|score| score - offset);
                assert!(
                    least <= plain[0] && plain[1] <= most,
                    "{scoring}, {first}: {plain:?} is not within {least} to {most}\n{diagram}"
                );
                (exact, kos) = (exact + usize::from(least == most), kos + usize::from(least != most));
            }
        }
        done += 1;
    }
    assert!(exact > 2 * boards && kos > 0, "{exact} exact, {kos} with kos");
}

#[test]
fn small_boards() {
    compare(1, 150, 7);
}

#[test]
#[ignore = "long"]
fn larger_boards() {
    compare(2, 400, 9);
}
