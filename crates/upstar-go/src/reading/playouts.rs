//! A guess at who will own each point, from games played out at random. It only decides what is assumed.

use fastrand::Rng;
use smallvec::SmallVec;
use upstar_value::{ByPlayer, Player, Result, Worker};

use super::fast_board::{FastBoard, Geometry};
use crate::board::Goban;
use crate::points::{Layout, Points, Set};

const PLAYOUTS: usize = 256;
const STEPS_FOR_A_MOVE: u64 = 6;
/// A chain of up to so many stones may be thrown in to spoil an eye, if it has the shape for that.
const MOST_THROWN: u32 = 6;
/// Fewer stones than this are thrown in without a thought.
const LEAST_IN_SEKI: u32 = 3;
/// An answer that suggests itself is left out once in so many times, so that no mistake is made in every game.
const LAPSE: u8 = 16;

type Answers = SmallVec<[usize; 16]>;

/// Which moves into atari a player is willing to make.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sacrifice {
    Never,
    OneStone,
    /// As many as leave the captor a single eye.
    Nakade,
}

/// For each point, how often Black owns it at the end less how often White does, from −1 to 1.
pub(crate) struct Ownership(Vec<f64>);

impl Ownership {
    /// The guess for a board on which some stones are known to be `safe`, and some `dead`.
    pub(crate) fn guess(
        worker: &mut Worker,
        board: &Goban,
        safe: Points,
        dead: Points,
    ) -> Result<Ownership> {
        let mut start = board.clone();
        start.set(dead, None);
        // The border of a partial diagram becomes safe stones of whoever is nearer.
        let mut nearer = start.stones;
        for _ in 0..board.rows + board.columns {
            let free = board.points - nearer[Player::Left] - nearer[Player::Right];
            let reached = ByPlayer::from_fn(|player| board.around(nearer[player]) & free);
            nearer = ByPlayer::from_fn(|player| {
                nearer[player] | (reached[player] - reached[player.opponent()])
            });
        }
        for player in Player::BOTH {
            start.set(nearer[player] & board.border, Some(player));
        }
        let mut shares = play_out(worker, &start, safe | board.border & start.all_stones())?;
        for player in Player::BOTH {
            for point in (dead & board.stones[player]).each() {
                shares[point] = player.signed(-1.0);
            }
        }
        Ok(Ownership(shares))
    }

    /// How surely a player is expected to own some points, from −1 to 1.
    pub(crate) fn share(&self, player: Player, points: Points) -> f64 {
        player.signed(points.each().map(|point| self.0[point]).sum::<f64>())
            / f64::from(points.count())
    }

    /// Those of some points of which a player's share is more than `least`.
    pub(crate) fn owned(&self, player: Player, points: Points, least: f64) -> Points {
        points
            .each()
            .filter(|&point| player.signed(self.0[point]) > least)
            .map(Points::single)
            .collect()
    }
}

fn is_eye(board: &FastBoard, player: Player, point: usize) -> bool {
    let diagonals = &board.geometry.diagonals[point];
    let spoiled = diagonals
        .iter()
        .filter(|&&near| board.owners[near] == Some(player.opponent()))
        .count();
    let is_own =
        |&near: &usize| board.owners[near] == Some(player) && board.chain(near).liberty_count() > 1;
    board.geometry.neighbours[point].iter().all(is_own)
        && spoiled + usize::from(diagonals.len() < 4) < 2
}

/// Whether some stones fill a space that has a vital point, and so makes only one eye.
fn is_nakade(board: &FastBoard, stones: Points) -> bool {
    let contacts = |stone: usize| {
        board.geometry.neighbours[stone]
            .iter()
            .filter(|&&near| stones.has(near))
            .count()
    };
    let most = stones.each().map(contacts).max().unwrap_or(0);
    let links = stones.each().map(contacts).sum::<usize>() / 2;
    // With as many links as stones, there is a square among them.
    matches!(
        (stones.count(), most, links),
        (..=3, ..) | (4, 3, _) | (4, _, 4) | (5, 4, _) | (5, _, 5) | (6, 4, 6)
    )
}

/// Whether a move is legal, fills no eye, and gives away no more than it may.
fn is_sensible(board: &FastBoard, player: Player, point: usize, sacrifice: Sacrifice) -> bool {
    if board.owners[point].is_some() || board.ko == Some(point) || is_eye(board, player, point) {
        return false;
    }
    let friends = || board.beside(point, Some(player));
    let captures = board
        .beside(point, Some(player.opponent()))
        .any(|near| board.chain(near).liberty_count() == 1);
    if captures
        || board.beside(point, None).count() > 1
        || friends().any(|near| board.chain(near).liberty_count() > 2)
    {
        return true;
    }
    let stone = Points::single(point);
    let inherited = friends().map(|near| board.chain(near).liberties);
    let liberties = inherited
        .chain(board.beside(point, None).map(Points::single))
        .collect::<Points>()
        - stone;
    match (liberties.count(), sacrifice) {
        (2.., _) => true,
        (0, _) | (_, Sacrifice::Never) => false,
        (_, Sacrifice::OneStone) => friends().next().is_none(),
        (_, Sacrifice::Nakade) => {
            let stones = friends()
                .flat_map(|near| board.stones(near))
                .map(Points::single)
                .chain([stone]);
            let stones: Points = stones.collect();
            // A captor with a liberty elsewhere may have an eye there, and then this is a seki.
            let mut captors = stones
                .each()
                .flat_map(|stone| board.beside(stone, Some(player.opponent())));
            let is_pressed =
                |captor: usize| (board.chain(captor).liberties - liberties - stone).is_empty();
            stones.count() <= MOST_THROWN
                && is_nakade(board, stones)
                && (stones.count() < LEAST_IN_SEKI || captors.any(is_pressed))
        }
    }
}

/// The moves that answer the last one, most urgent first: capture it, save what it puts in atari, connect what
/// it threatens to cut, or press it.
fn answers(board: &FastBoard, rng: &mut Rng, player: Player, last: usize) -> Answers {
    let last_liberty = |stone: usize| {
        let chain = board.chain(stone);
        (chain.liberty_count() == 1)
            .then(|| chain.liberties.first())
            .flatten()
    };
    let mut answers: Answers = last_liberty(last).into_iter().collect();
    for near in board.beside(last, Some(player)) {
        if let Some(escape) = last_liberty(near) {
            let attackers = board
                .stones(near)
                .flat_map(|stone| board.beside(stone, Some(player.opponent())));
            answers.extend(attackers.filter_map(last_liberty).take(1));
            answers.push(escape);
        }
    }
    if rng.u8(..LAPSE) == 0 {
        return answers;
    }
    let joins = |point: &usize| {
        let mut friends = board.beside(*point, Some(player));
        friends
            .next()
            .is_some_and(|first| friends.any(|other| !board.are_joined(first, other)))
    };
    for near in board
        .beside(last, Some(player))
        .filter(|&near| board.chain(near).liberty_count() == 2)
    {
        answers.extend(board.chain(near).liberties.each().filter(joins));
    }
    let close = board.geometry.neighbours[last]
        .iter()
        .chain(&board.geometry.diagonals[last]);
    answers.extend(
        close
            .copied()
            .filter(|&point| board.owners[point].is_none())
            .filter(joins),
    );
    let pressing: Answers = match board.chain(last) {
        chain if chain.liberty_count() == 2 => chain.liberties.each().collect(),
        _ => board.beside(last, None).collect(),
    };
    answers.extend(rng.choice(pressing).filter(|_| rng.u8(..4) > 0));
    answers
}

/// Makes a move, and returns its point, unless the player passes.
fn take_turn(
    board: &mut FastBoard,
    rng: &mut Rng,
    player: Player,
    last: Option<usize>,
) -> Option<usize> {
    let answers = last
        .map(|last| answers(board, rng, player, last))
        .unwrap_or_default();
    let answer = answers
        .into_iter()
        .find(|&point| is_sensible(board, player, point, Sacrifice::Never));
    let mut index = answer.and_then(|point| board.empty.iter().position(|&other| other == point));
    let usual = if rng.u8(..8) == 0 {
        Sacrifice::OneStone
    } else {
        Sacrifice::Never
    };
    for sacrifice in [usual, Sacrifice::Nakade] {
        // The points are drawn without replacement, by moving each one that fails to the back.
        let mut untried = board.empty.len();
        while index.is_none() && untried > 0 {
            let drawn = rng.usize(..untried);
            untried -= 1;
            board.empty.swap(drawn, untried);
            index = is_sensible(board, player, board.empty[untried], sacrifice).then_some(untried);
        }
    }
    let Some(index) = index else {
        board.ko = None;
        return None;
    };
    let point = board.empty[index];
    board.play(player, index);
    Some(point)
}

/// For each point, Black's share of the games less White's.
fn play_out(worker: &mut Worker, board: &Goban, safe: Points) -> Result<Vec<f64>> {
    let geometry = Geometry::new(board);
    let start = FastBoard::new(&geometry, board, safe);
    let mut rng = Rng::with_seed(1);
    let mut shares = vec![0.0; Points::CAPACITY];
    let points: Vec<usize> = board.points.each().collect();
    for round in 0..PLAYOUTS {
        let mut game = start.clone();
        let mut last = None;
        let mut passes = 0;
        for turn in (round..).take(3 * points.len()) {
            worker.spend(STEPS_FOR_A_MOVE)?;
            last = take_turn(&mut game, &mut rng, Player::BOTH[turn % 2], last);
            passes = if last.is_some() { 0 } else { passes + 1 };
            // The third pass shows that no ko was waiting to be taken back.
            if passes == 3 {
                break;
            }
        }
        for &point in &points {
            for player in Player::BOTH {
                let is_eye = || {
                    game.owners[point].is_none()
                        && game.beside(point, Some(player)).next().is_some()
                };
                if game.owners[point] == Some(player) || is_eye() {
                    shares[point] += player.signed(1.0 / PLAYOUTS as f64);
                }
            }
        }
    }
    Ok(shares)
}
