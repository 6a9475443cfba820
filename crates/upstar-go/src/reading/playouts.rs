//! One game played out at random. The playouts are heavy: a player answers the last move where an
//! answer suggests itself, and otherwise plays anywhere sensible.

use fastrand::Rng;
use smallvec::SmallVec;
use upstar_value::{Player, Result, Worker};

use super::fast_board::FastBoard;
use crate::points::{PointSet, Points};

const STEPS_FOR_A_MOVE: u64 = 6;
/// The third pass shows that no ko was waiting to be taken back.
const PASSES_TO_END: u32 = 3;
/// A chain of up to so many stones may be thrown in to spoil an eye, if it has the shape for that.
const MOST_THROWN: u32 = 6;
/// Fewer stones than this are thrown in without a thought.
const LEAST_IN_SEKI: u32 = 3;

// So that no mistake is made in every game, each habit lapses once in so many times.
/// A player answers only ataris.
const LAPSE_OF_ANSWERING: u8 = 16;
/// A player does not press the last move.
const LAPSE_OF_PRESSING: u8 = 4;
/// A player is willing to put one stone into atari.
const LAPSE_OF_CAUTION: u8 = 8;

type Answers = SmallVec<[usize; 16]>;

/// Which moves into atari a player is willing to make.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sacrifice {
    Never,
    OneStone,
    /// As many as leave the captor a single eye.
    Nakade,
}

/// Plays until both players pass, or for so many moves.
pub(super) fn play_out(
    worker: &mut Worker,
    board: &mut FastBoard,
    rng: &mut Rng,
    first: Player,
    most_moves: usize,
) -> Result<()> {
    let mut player = first;
    let mut last = None;
    let mut passes = 0;
    for _ in 0..most_moves {
        worker.spend(STEPS_FOR_A_MOVE)?;
        if let Some(index) = choose(board, rng, player, last) {
            last = Some(board.empty[index]);
            board.play(player, index);
            passes = 0;
        } else {
            last = None;
            board.ko = None;
            passes += 1;
            if passes == PASSES_TO_END {
                break;
            }
        }
        player = player.opponent();
    }
    Ok(())
}

fn lapses(rng: &mut Rng, once_in: u8) -> bool {
    rng.u8(..once_in) == 0
}

/// The index among the empty points of a player's move, unless that is a pass.
fn choose(
    board: &mut FastBoard,
    rng: &mut Rng,
    player: Player,
    last: Option<usize>,
) -> Option<usize> {
    let answer = last.and_then(|last| {
        let mut answers = answers(board, rng, player, last).into_iter();
        answers.find(|&point| is_sensible(board, player, point, Sacrifice::Never))
    });
    let usual = if lapses(rng, LAPSE_OF_CAUTION) {
        Sacrifice::OneStone
    } else {
        Sacrifice::Never
    };
    if let Some(answer) = answer {
        return board.empty.iter().position(|&point| point == answer);
    }
    for sacrifice in [usual, Sacrifice::Nakade] {
        // The points are drawn without replacement, as in the Fisher–Yates shuffle.
        for last_untried in (0..board.empty.len()).rev() {
            let drawn = rng.usize(..last_untried + 1);
            board.empty.swap(drawn, last_untried);
            if is_sensible(board, player, board.empty[last_untried], sacrifice) {
                return Some(last_untried);
            }
        }
    }
    None
}

/// The moves that answer the last one, most urgent first.
fn answers(board: &FastBoard, rng: &mut Rng, player: Player, last: usize) -> Answers {
    let mut answers = Answers::new();

    // Capture it.
    if let Some(capture) = board.chain(last).last_liberty() {
        answers.push(capture);
    }

    // Save what it puts in atari, by capturing a neighbour or by extending.
    for friend in board.stones_beside(last, player) {
        let Some(escape) = board.chain(friend).last_liberty() else {
            continue;
        };
        let mut attackers = board
            .stones(friend)
            .flat_map(|stone| board.stones_beside(stone, player.opponent()));
        if let Some(capture) = attackers.find_map(|attacker| board.chain(attacker).last_liberty()) {
            answers.push(capture);
        }
        answers.push(escape);
    }
    if lapses(rng, LAPSE_OF_ANSWERING) {
        return answers;
    }

    // Connect what it threatens to cut.
    let connects = |&point: &usize| {
        let mut friends = board.stones_beside(point, player);
        let first = friends.next();
        first.is_some_and(|first| friends.any(|other| !board.are_joined(first, other)))
    };
    for friend in board.stones_beside(last, player) {
        let chain = board.chain(friend);
        if chain.liberty_count() == 2 {
            answers.extend(chain.liberties.iter().filter(connects));
        }
    }
    let geometry = board.geometry;
    for point in geometry.neighbours[last]
        .iter()
        .chain(&geometry.diagonals[last])
    {
        if board.owners[*point].is_none() && connects(point) {
            answers.push(*point);
        }
    }

    // Press it, with an atari if there is one.
    let chain = board.chain(last);
    let pressing: Answers = if chain.liberty_count() == 2 {
        chain.liberties.iter().collect()
    } else {
        board.empty_beside(last).collect()
    };
    if let Some(point) = rng.choice(pressing)
        && !lapses(rng, LAPSE_OF_PRESSING)
    {
        answers.push(point);
    }
    answers
}

/// Whether a move is legal, fills no eye, and gives away no more than it may.
fn is_sensible(board: &FastBoard, player: Player, point: usize, sacrifice: Sacrifice) -> bool {
    if board.owners[point].is_some() || board.ko == Some(point) || is_eye(board, player, point) {
        return false;
    }
    let friends = || board.stones_beside(point, player);
    let mut enemies = board.stones_beside(point, player.opponent());
    let captures = enemies.any(|enemy| board.chain(enemy).liberty_count() == 1);
    if captures
        || board.empty_beside(point).count() > 1
        || friends().any(|friend| board.chain(friend).liberty_count() > 2)
    {
        return true;
    }

    let mut liberties: Points = board.empty_beside(point).collect();
    for friend in friends() {
        liberties |= board.chain(friend).liberties;
    }
    liberties.remove(point);
    match (liberties.count(), sacrifice) {
        (2.., _) => true,
        (0, _) | (1, Sacrifice::Never) => false,
        (1, Sacrifice::OneStone) => friends().next().is_none(),
        (1, Sacrifice::Nakade) => spoils_eye(board, player, point, liberties),
    }
}

/// Whether a move into atari, whose last liberty is given, leaves its captor only one eye.
fn spoils_eye(board: &FastBoard, player: Player, point: usize, liberty: Points) -> bool {
    let friends = board.stones_beside(point, player);
    let mut stones: Points = friends.flat_map(|friend| board.stones(friend)).collect();
    stones.insert(point);
    if stones.count() > MOST_THROWN || !is_nakade(board, stones) {
        return false;
    }
    // A captor with a liberty elsewhere may have an eye there, and then this is a seki.
    let shared = liberty | Points::single(point);
    let mut captors = stones
        .iter()
        .flat_map(|stone| board.stones_beside(stone, player.opponent()));
    stones.count() < LEAST_IN_SEKI
        || captors.any(|captor| (board.chain(captor).liberties - shared).is_empty())
}

/// Whether a point is surrounded by a player's stones that are not in atari, and is no false eye.
fn is_eye(board: &FastBoard, player: Player, point: usize) -> bool {
    let is_own =
        |&near: &usize| board.owners[near] == Some(player) && board.chain(near).liberty_count() > 1;
    if !board.geometry.neighbours[point].iter().all(is_own) {
        return false;
    }
    let diagonals = &board.geometry.diagonals[point];
    let is_enemy = |&&near: &&usize| board.owners[near] == Some(player.opponent());
    let is_on_edge = diagonals.len() < 4;
    let enemies_allowed = if is_on_edge { 0 } else { 1 };
    diagonals.iter().filter(is_enemy).count() <= enemies_allowed
}

/// Whether some stones fill a space that has a vital point, and so makes only one eye.
fn is_nakade(board: &FastBoard, stones: Points) -> bool {
    let contacts = |stone: usize| {
        let neighbours = board.geometry.neighbours[stone].iter();
        neighbours.filter(|&&near| stones.contains(near)).count()
    };
    let most_contacts = stones.iter().map(contacts).max().unwrap_or(0);
    let links = stones.iter().map(contacts).sum::<usize>() / 2;
    // With as many links as stones, there is one square among them.
    let has_square = links == stones.count() as usize;
    match stones.count() {
        ..=3 => true,
        // The pyramid four and the square four.
        4 => most_contacts == 3 || has_square,
        // The crossed five and the bulky five.
        5 => most_contacts == 4 || has_square,
        // The rabbity six.
        6 => most_contacts == 4 && has_square,
        _ => false,
    }
}
