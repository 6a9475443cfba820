//! A guess at who will own each point, from games played out at random. It only decides what is assumed.

use fastrand::Rng;
use smallvec::SmallVec;
use upstar_value::{ByPlayer, Player, Result, Worker};

use crate::board::Goban;
use crate::points::{Points, Set};

const PLAYOUTS: i32 = 200;
/// A chain of up to so many stones may be thrown in to spoil an eye.
const MOST_THROWN: usize = 5;

type Few = SmallVec<[usize; 16]>;

#[derive(Clone)]
struct Playout<'b> {
    neighbours: &'b [Few],
    diagonals: &'b [Few],
    owners: Vec<Option<Player>>,
    /// Stones that are never captured.
    safe: Points,
    empty: Vec<usize>,
    seen: Vec<u32>,
    stamp: u32,
    ko: Option<usize>,
}

impl Playout<'_> {
    /// A chain's stones, and its liberties. The search ends once it has found `enough` of those.
    fn chain(&mut self, start: usize, enough: usize) -> (Few, Few) {
        let (mut stones, mut liberties, mut next) = (Few::from_slice(&[start]), Few::new(), 0);
        self.stamp += 1;
        self.seen[start] = self.stamp;
        while let Some(&stone) = stones.get(next).filter(|_| liberties.len() < enough) {
            if self.safe.has(stone) {
                liberties.resize(enough, stone);
            }
            for &near in &self.neighbours[stone] {
                if std::mem::replace(&mut self.seen[near], self.stamp) != self.stamp {
                    match self.owners[near] {
                        None => liberties.push(near),
                        owner if owner == self.owners[start] => stones.push(near),
                        _ => {}
                    }
                }
            }
            next += 1;
        }
        (stones, liberties)
    }

    fn is_eye(&self, player: Player, point: usize) -> bool {
        let spoiled = self.diagonals[point]
            .iter()
            .filter(|&&near| self.owners[near] == Some(player.opponent()))
            .count();
        self.neighbours[point].iter().all(|&near| self.owners[near] == Some(player))
            && spoiled + usize::from(self.diagonals[point].len() < 4) < 2
    }

    /// Plays, unless that is illegal, fills an eye, or puts more than `may_lose` stones in atari.
    fn try_move(&mut self, player: Player, point: usize, may_lose: usize) -> bool {
        if self.ko == Some(point) || self.is_eye(player, point) {
            return false;
        }
        self.owners[point] = Some(player);
        let count = self.empty.len();
        for &near in &self.neighbours[point] {
            if self.owners[near] == Some(player.opponent())
                && let (stones, liberties) = self.chain(near, 1)
                && liberties.is_empty()
            {
                stones.iter().for_each(|&stone| self.owners[stone] = None);
                self.empty.extend(stones);
            }
        }
        let ((stones, liberties), captured) = (self.chain(point, 2), self.empty.len() - count);
        if captured == 0 && (liberties.is_empty() || (liberties.len() == 1 && stones.len() > may_lose)) {
            self.owners[point] = None;
            return false;
        }
        self.ko = (captured == 1 && stones.len() == 1 && liberties.len() == 1).then(|| liberties[0]);
        self.empty
            .iter()
            .position(|&other| other == point)
            .map(|index| self.empty.swap_remove(index))
            .is_some()
    }

    /// Moves that answer the last one, most urgent first: capture it, save what it threatens, or press it.
    fn answers(&mut self, rng: &mut Rng, player: Player, last: usize) -> Few {
        let (mut answers, (_, liberties)) = (Few::new(), self.chain(last, 3));
        answers.extend(liberties.iter().copied().filter(|_| liberties.len() == 1));
        for &near in &self.neighbours[last] {
            if self.owners[near] == Some(player)
                && let (stones, own) = self.chain(near, 2)
                && own.len() == 1
            {
                for &enemy in stones.iter().flat_map(|&stone| &self.neighbours[stone]) {
                    if self.owners[enemy] == Some(player.opponent()) {
                        answers.extend(
                            Some(self.chain(enemy, 2).1)
                                .filter(|liberties| liberties.len() == 1)
                                .into_iter()
                                .flatten(),
                        );
                    }
                }
                answers.push(own[0]);
            }
        }
        let near = if liberties.len() == 2 { &liberties } else { &self.neighbours[last] };
        answers.extend(rng.choice(near).copied().filter(|_| rng.u8(..4) > 0));
        answers
    }

    fn turn(&mut self, rng: &mut Rng, player: Player, last: Option<usize>) -> Option<usize> {
        let answers = last.map(|last| self.answers(rng, player, last)).unwrap_or_default();
        if let Some(point) =
            answers.into_iter().find(|&point| self.owners[point].is_none() && self.try_move(player, point, 0))
        {
            return Some(point);
        }
        let (count, start) = (self.empty.len(), rng.usize(..self.empty.len().max(1)));
        rng.shuffle(&mut self.empty[..count.min(8)]);
        for may_lose in [usize::from(rng.u8(..8) == 0), MOST_THROWN] {
            for index in 0..count {
                let point = self.empty[(start + index) % count];
                if self.try_move(player, point, may_lose) {
                    return Some(point);
                }
            }
        }
        self.ko = None;
        None
    }
}

/// For each point, how often Black owns it at the end less how often White does, from −1 to 1.
pub(crate) fn ownership(worker: &mut Worker, board: &Goban, safe: Points) -> Result<Vec<f64>> {
    let near = |steps: [(isize, isize); 4]| -> Vec<Few> {
        let step = |point: usize, (down, across): (isize, isize)| {
            point
                .checked_add_signed(down * (board.columns as isize + 1) + across)
                .filter(|&near| near < Points::CAPACITY && board.points.has(near))
        };
        (0..Points::CAPACITY).map(|point| steps.iter().filter_map(|&by| step(point, by)).collect()).collect()
    };
    let (neighbours, diagonals) =
        (near([(-1, 0), (0, -1), (0, 1), (1, 0)]), near([(-1, -1), (-1, 1), (1, -1), (1, 1)]));
    let owners = (0..Points::CAPACITY).map(|point| board.owner(point)).collect();
    let start = Playout {
        neighbours: &neighbours,
        diagonals: &diagonals,
        owners,
        safe,
        empty: board.empty().each().collect(),
        seen: vec![0; Points::CAPACITY],
        stamp: 0,
        ko: None,
    };
    let (mut rng, mut totals) = (Rng::with_seed(1), vec![0; Points::CAPACITY]);
    for round in 0..PLAYOUTS {
        let (mut playout, mut last, mut passes) = (start.clone(), None, 0);
        for turn in (round as usize..).take(3 * board.points.count() as usize) {
            last = playout.turn(&mut rng, Player::BOTH[turn % 2], last);
            passes = if last.is_some() { 0 } else { passes + 1 };
            worker.spend(20)?;
            if passes == 3 {
                break;
            }
        }
        for point in board.points.each() {
            let touches = ByPlayer::from_fn(|player| {
                playout.owners[point].map_or(
                    neighbours[point].iter().any(|&near| playout.owners[near] == Some(player)),
                    |owner| owner == player,
                )
            });
            totals[point] += i32::from(touches.0[0]) - i32::from(touches.0[1]);
        }
    }
    Ok(totals.into_iter().map(|total| f64::from(total) / f64::from(PLAYOUTS)).collect())
}
