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
    /// In the second phase of territory scoring only a pass lifts a ko ban, so a ko has to be filled in the first.
    threats_lift_bans: bool,
    last_row: i32,
}

fn neighbours((row, column): (i32, i32)) -> [(i32, i32); 4] {
    STEPS.map(|by| (row + by.0, column + by.1))
}

fn chain_if_breathless(board: &Board, stone: (i32, i32)) -> Vec<(i32, i32)> {
    let chain = board.flood(stone, &STEPS, |content| content == board.at(stone));
    if chain
        .iter()
        .flat_map(|&member| neighbours(member))
        .any(|near| board.at(near) == '.')
    {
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
        + board
            .squares('.')
            .into_iter()
            .map(|point| reaches(point, 'x') - reaches(point, 'o'))
            .sum::<i64>()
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
                threats_lift_bans: state.threats_lift_bans && !state.has_passed,
                last_row: state.last_row,
            }),
        ),
    }];
    for point in state
        .board
        .squares('.')
        .into_iter()
        .filter(|&point| (1..state.last_row).contains(&point.0))
    {
        let placed = state.board.with(&[(point, own)]);
        let captured: Vec<_> = neighbours(point)
            .into_iter()
            .filter(|&near| placed.at(near) == enemy)
            .flat_map(|near| chain_if_breathless(&placed, near))
            .map(|stone| (stone, '.'))
            .collect();
        let board = placed.with(&captured);
        let is_banned = Some(point) == state.ko && !captured.is_empty();
        if chain_if_breathless(&board, point).is_empty() && !is_banned {
            let is_ko = captured.len() == 1
                && neighbours(point)
                    .iter()
                    .all(|&near| [enemy, '#'].contains(&placed.at(near)));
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
                    ko: is_ko
                        .then(|| captured[0].0)
                        .or(state.ko.filter(|_| !state.threats_lift_bans)),
                    threats_lift_bans: state.threats_lift_bans,
                    has_passed: false,
                    is_free: state.is_free,
                    last_row: state.last_row,
                }),
            ));
        }
    }
    moves
}

/// The score if endless play is worst for Black, and if it is worst for White.
fn minimax(start: State) -> [i64; 2] {
    let (mut states, mut numbers, mut edges) =
        (vec![start.clone()], HashMap::from([(start, 0)]), Vec::new());
    while let Some(state) = states.get(edges.len()).cloned() {
        let number = |(points, next): (i64, Option<State>)| {
            (
                points,
                next.map(|next| {
                    *numbers
                        .entry(next.clone())
                        .or_insert_with(|| (states.len(), states.push(next)).0)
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
                        if scores[next] == endless {
                            endless
                        } else {
                            (scores[next] + points).clamp(-99, 99)
                        }
                    })
                });
                scores[index] = if states[index].mover == Side::Left {
                    results.max()
                } else {
                    results.min()
                }
                .unwrap();
            }
        }
        scores[0]
    })
}

/// Rows to put between two living groups, each with a seki, a false eye or a ko.
const SHAPES: [&[&str]; 7] = [
    &["oooxxx", "..oxx.", "xxxooo"],
    &["oooxxx", "..o.xx", "xxxooo"],
    &["xxooox", "xx.oxo", "xoo.oo"],
    &["xxxxxx", "x.xo.x", "ooo.oo"],
    &["xo.oxx", "xxooo."],
    &["o.oxxx", "ooox.x", "oooxxo"],
    &["xxxxox", "xo.ooo", "oxoo.o"],
];

fn random_rows(rng: &mut Rng) -> Vec<String> {
    let row = |mix: &str| {
        (0..6)
            .map(|_| char::from(rng.choice(mix.bytes()).unwrap()))
            .collect()
    };
    ["...xxo", "...oox"].map(row).to_vec()
}

/// One of the shapes, with up to two points changed.
fn varied_shape(rng: &mut Rng) -> Vec<String> {
    let mut rows: Vec<String> = rng
        .choice(SHAPES)
        .unwrap()
        .iter()
        .map(|&row| row.into())
        .collect();
    for _ in 0..rng.usize(..3) {
        let (row, column) = (rng.usize(..rows.len()), rng.usize(..6));
        rows[row].replace_range(column..=column, rng.choice([".", ".", "x", "o"]).unwrap());
    }
    rows
}

/// How many results were compared, and how many of those a ko could have changed.
#[derive(Default)]
struct Tally {
    scores: usize,
    with_kos: usize,
}

impl Tally {
    /// Compares every result for a board, unless it is illegal or has too many points in play.
    fn compare(&mut self, middle: &[String], most_in_play: usize) {
        let middle = middle.iter().map(String::as_str);
        let rows: Vec<&str> = [".x.xxx", "xxxxxx"]
            .into_iter()
            .chain(middle)
            .chain(["oooooo", ".o.ooo"])
            .collect();
        let board = Board::read(&rows.join("|"));
        let last_row = rows.len() as i32 - 1;
        let chain = |stone| {
            board
                .flood(stone, &STEPS, |content| content == board.at(stone))
                .len()
        };
        let in_play = 6 * rows.len() - 4 - chain((1, 0)) - chain((last_row - 1, 0));
        let stones = [board.squares('x'), board.squares('o')];
        let is_legal = stones
            .concat()
            .into_iter()
            .all(|stone| chain_if_breathless(&board, stone).is_empty());
        if in_play > most_in_play || !is_legal {
            return;
        }
        let lines: String = rows
            .iter()
            .map(|row| format!("$$ |{}|\n", row.to_uppercase()))
            .collect();
        let diagram = format!("$$ ------\n{lines}$$ ------\n");
        let report = analysed(&diagram, false);
        assert!(
            report["unvalued"] == serde_json::json!([]) && report["basis"] == "proved",
            "{diagram}"
        );
        let lead_in_stones = stones[0].len() as i64 - stones[1].len() as i64;
        for (scoring, is_free, offset) in [("area", true, 0), ("territory", false, lead_in_stones)]
        {
            for (first, mover) in [("black_first", Side::Left), ("white_first", Side::Right)] {
                let figure = |key| {
                    report["analysed"][scoring][first][key]
                        .as_str()
                        .unwrap()
                        .parse::<i64>()
                        .unwrap()
                };
                let [least, score, most] = ["at_least", "score", "at_most"].map(figure);
                let start = State {
                    board: board.clone(),
                    mover,
                    ko: None,
                    has_passed: false,
                    is_free,
                    threats_lift_bans: true,
                    last_row,
                };
                let [low, high] = minimax(start).map(|score| score - offset);
                assert!(
                    least <= low && low <= score && score <= high && high <= most,
                    "{scoring}, {first}: {score}, within {least} to {most}, is not {low} to {high}\n{diagram}"
                );
                self.scores += 1;
                self.with_kos += usize::from(least != most && low == high);
            }
        }
    }
}

fn compare(seed: u64, rows: fn(&mut Rng) -> Vec<String>, boards: usize, most_in_play: usize) {
    let mut rng = Rng::with_seed(seed);
    let mut tally = Tally::default();
    while tally.scores < 4 * boards {
        tally.compare(&rows(&mut rng), most_in_play);
    }
    assert!(
        tally.with_kos > boards / 20,
        "only {} scores turned on a ko",
        tally.with_kos
    );
}

#[test]
fn small_boards() {
    compare(1, random_rows, 150, 7);
}

#[test]
fn sekis_false_eyes_and_kos() {
    compare(3, varied_shape, 60, 10);
}

#[test]
#[ignore = "long"]
fn larger_boards() {
    compare(2, random_rows, 400, 9);
}

#[test]
#[ignore = "long"]
fn more_sekis_false_eyes_and_kos() {
    compare(4, varied_shape, 300, 11);
}
