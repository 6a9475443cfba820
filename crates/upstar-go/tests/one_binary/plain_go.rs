//! Go by its plain rules, and a minimax that knows nothing of regions or of game theory.

use std::collections::HashMap;

use upstar_check::Side;
use upstar_check::rules::Board;

const STEPS: [Point; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
/// No score is larger.
const ENDLESS: i64 = 99;

/// A row and a column.
pub type Point = (i32, i32);

/// Two passes in a row end a phase.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Phase {
    /// The first of territory scoring, in which a stone costs a point.
    Costly,
    /// Its second. Only a pass lifts a ko ban, so a ko has to be filled in the first.
    Settling,
    /// The only one of area scoring.
    Free,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct State {
    board: Board,
    mover: Side,
    ko: Option<Point>,
    follows_pass: bool,
    phase: Phase,
    /// Nobody plays in the first row or in this one, which hold only eyes.
    last_row: i32,
}

/// What a move scores for Black, and what it leads to unless the game is over.
struct Move<T> {
    points: i64,
    next: Option<T>,
}

fn neighbours((row, column): Point) -> [Point; 4] {
    STEPS.map(|(down, across)| (row + down, column + across))
}

/// The points that are joined to one, and hold the same.
pub fn chain(board: &Board, point: Point) -> Vec<Point> {
    board.flood(point, &STEPS, |content| content == board.at(point))
}

/// Whether the chain of a point touches something.
pub fn touches(board: &Board, point: Point, content: char) -> bool {
    let mut near = chain(board, point).into_iter().flat_map(neighbours);
    near.any(|near| board.at(near) == content)
}

pub fn lead_in_stones(board: &Board) -> i64 {
    board.squares('x').len() as i64 - board.squares('o').len() as i64
}

/// Black's lead in stones and in points that only one colour's stones can be reached from.
fn area(board: &Board) -> i64 {
    let mut lead = lead_in_stones(board);
    for point in board.squares('.') {
        lead += i64::from(touches(board, point, 'x')) - i64::from(touches(board, point, 'o'));
    }
    lead
}

impl State {
    pub fn new(board: Board, mover: Side, phase: Phase, last_row: i32) -> State {
        State {
            board,
            mover,
            ko: None,
            follows_pass: false,
            phase,
            last_row,
        }
    }

    fn pass(&self) -> Move<State> {
        let mut next = State::new(
            self.board.clone(),
            self.mover.opponent(),
            self.phase,
            self.last_row,
        );
        if !self.follows_pass {
            next.follows_pass = true;
        } else if self.phase == Phase::Costly {
            next.phase = Phase::Settling;
        } else {
            return Move {
                points: area(&self.board),
                next: None,
            };
        }
        Move {
            points: 0,
            next: Some(next),
        }
    }

    /// The move at an empty point, if it is legal.
    fn play(&self, point: Point) -> Option<Move<State>> {
        let (own, enemy) = Board::pieces(self.mover);
        let placed = self.board.with(&[(point, own)]);
        let captured: Vec<(Point, char)> = neighbours(point)
            .into_iter()
            .filter(|&near| placed.at(near) == enemy && !touches(&placed, near, '.'))
            .flat_map(|near| chain(&placed, near))
            .map(|stone| (stone, '.'))
            .collect();
        let board = placed.with(&captured);
        let is_banned = Some(point) == self.ko && !captured.is_empty();
        if is_banned || !touches(&board, point, '.') {
            return None;
        }

        let mut next = State::new(board, self.mover.opponent(), self.phase, self.last_row);
        let is_surrounded = neighbours(point)
            .iter()
            .all(|&near| [enemy, '#'].contains(&placed.at(near)));
        if let [(stone, _)] = captured[..]
            && is_surrounded
        {
            next.ko = Some(stone);
        } else if self.phase == Phase::Settling {
            next.ko = self.ko;
        }
        let points = match (self.phase, self.mover) {
            (Phase::Costly, Side::Left) => -1,
            (Phase::Costly, Side::Right) => 1,
            _ => 0,
        };
        Some(Move {
            points,
            next: Some(next),
        })
    }

    fn moves(&self) -> Vec<Move<State>> {
        let mut moves = vec![self.pass()];
        let empty = self.board.squares('.').into_iter();
        let in_play = empty.filter(|(row, _)| (1..self.last_row).contains(row));
        moves.extend(in_play.filter_map(|point| self.play(point)));
        moves
    }
}

/// Black's score if endless play is worst for Black, and if it is worst for White.
pub fn minimax(start: State) -> [i64; 2] {
    let mut states = vec![start.clone()];
    let mut numbers = HashMap::from([(start, 0)]);
    let mut edges: Vec<Vec<Move<usize>>> = Vec::new();
    while let Some(state) = states.get(edges.len()) {
        let mut numbered = Vec::new();
        for Move { points, next } in state.moves() {
            let next = next.map(|next| {
                *numbers.entry(next.clone()).or_insert_with(|| {
                    states.push(next);
                    states.len() - 1
                })
            });
            numbered.push(Move { points, next });
        }
        edges.push(numbered);
    }
    [-ENDLESS, ENDLESS].map(|endless| fixed_point(&states, &edges, endless))
}

/// The score of the first state, by value iteration from the score of endless play.
fn fixed_point(states: &[State], edges: &[Vec<Move<usize>>], endless: i64) -> i64 {
    let mut scores = vec![endless; states.len()];
    loop {
        let before = scores.clone();
        for index in (0..states.len()).rev() {
            let results = edges[index].iter().map(|made| match made.next {
                None => made.points,
                Some(next) if scores[next] == endless => endless,
                Some(next) => (scores[next] + made.points).clamp(-ENDLESS, ENDLESS),
            });
            let best = match states[index].mover {
                Side::Left => results.max(),
                Side::Right => results.min(),
            };
            scores[index] = best.expect("a player can always pass");
        }
        if scores == before {
            return scores[0];
        }
    }
}
