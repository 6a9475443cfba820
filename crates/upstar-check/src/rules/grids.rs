//! Games on grids.

use super::board::{Board, Square};
use crate::Side;

pub(super) const ROOK: [Square; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
pub(super) const BISHOP: [Square; 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

pub(super) fn step(from: Square, by: Square) -> Square {
    (from.0 + by.0, from.1 + by.1)
}

/// Left covers two empty squares of a column, Right two of a row.
pub fn domineering(board: &Board, side: Side) -> Vec<Board> {
    let by = if side == Side::Left { (1, 0) } else { (0, 1) };
    let free = board.squares('.').into_iter().filter(|&first| board.at(step(first, by)) == '.');
    free.map(|first| board.with(&[(first, '#'), (step(first, by), '#')])).collect()
}

/// A stone moves onto an adjacent enemy stone, which is removed.
pub fn clobber(board: &Board, side: Side) -> Vec<Board> {
    let (own, enemy) = Board::pieces(side);
    let mut moves = Vec::new();
    for from in board.squares(own) {
        for to in ROOK.map(|by| step(from, by)) {
            if board.at(to) == enemy {
                moves.push(board.with(&[(from, '.'), (to, own)]));
            }
        }
    }
    moves
}

fn queen_moves(board: &Board, from: Square) -> Vec<Square> {
    let mut reached = Vec::new();
    for by in [ROOK, BISHOP].concat() {
        let mut to = step(from, by);
        while board.at(to) == '.' {
            reached.push(to);
            to = step(to, by);
        }
    }
    reached
}

/// An amazon moves like a queen, then shoots an arrow like a queen, which blocks its square.
pub fn amazons(board: &Board, side: Side) -> Vec<Board> {
    let (own, _) = Board::pieces(side);
    let mut moves = Vec::new();
    for from in board.squares(own) {
        for to in queen_moves(board, from) {
            let moved = board.with(&[(from, '.'), (to, own)]);
            moves.extend(queen_moves(&moved, to).into_iter().map(|arrow| moved.with(&[(arrow, '#')])));
        }
    }
    moves
}

/// A toad (`x`) steps right, or jumps one frog, onto an empty square. A frog (`o`) goes left.
pub fn toads_frogs(board: &Board, side: Side) -> Vec<Board> {
    let (own, enemy) = Board::pieces(side);
    let by = if side == Side::Left { (0, 1) } else { (0, -1) };
    let mut moves = Vec::new();
    for from in board.squares(own) {
        let next = step(from, by);
        let to = if board.at(next) == enemy { step(next, by) } else { next };
        if board.at(to) == '.' {
            moves.push(board.with(&[(from, '.'), (to, own)]));
        }
    }
    moves
}

/// A domino in either direction.
pub fn cram(board: &Board, _: Side) -> Vec<Board> {
    [domineering(board, Side::Left), domineering(board, Side::Right)].concat()
}

/// Toads and Frogs without the jumps.
pub fn elephants(board: &Board, side: Side) -> Vec<Board> {
    let (own, by) = (Board::pieces(side).0, if side == Side::Left { (0, 1) } else { (0, -1) });
    let free = board.squares(own).into_iter().filter(|&from| board.at(step(from, by)) == '.');
    free.map(|from| board.with(&[(from, '.'), (step(from, by), own)])).collect()
}

/// A stone (`x`) becomes two, above and below it for Left, and beside it for Right.
pub fn fission(board: &Board, side: Side) -> Vec<Board> {
    let ways = if side == Side::Left { [(-1, 0), (1, 0)] } else { [(0, -1), (0, 1)] };
    let free =
        board.squares('x').into_iter().filter(|&from| ways.iter().all(|&by| board.at(step(from, by)) == '.'));
    free.map(|from| board.with(&[(from, '.'), (step(from, ways[0]), 'x'), (step(from, ways[1]), 'x')]))
        .collect()
}

/// A stone jumps over enemies, one at a time and in one direction, and removes them.
pub fn konane(board: &Board, side: Side) -> Vec<Board> {
    let ((own, enemy), mut moves) = (Board::pieces(side), Vec::new());
    for (start, by) in board.squares(own).into_iter().flat_map(|start| ROOK.map(|by| (start, by))) {
        let (mut now, mut from) = (board.clone(), start);
        while now.at(step(from, by)) == enemy && now.at(step(step(from, by), by)) == '.' {
            now = now.with(&[(from, '.'), (step(from, by), '.'), (step(step(from, by), by), own)]);
            from = step(step(from, by), by);
            moves.push(now.clone());
        }
    }
    moves
}

/// On a full board Left lifts a stone, and then Right lifts one next to it. After that it is Kōnane.
pub fn konane_opening(board: &Board, side: Side) -> Vec<Board> {
    let lifted = match (&board.squares('.')[..], side) {
        ([], Side::Left) => board.squares('x'),
        (&[hole], Side::Right) => {
            ROOK.map(|by| step(hole, by)).into_iter().filter(|&stone| board.at(stone) == 'o').collect()
        }
        ([] | [_], _) => Vec::new(),
        _ => return konane(board, side),
    };
    lifted.into_iter().map(|stone| board.with(&[(stone, '.')])).collect()
}

/// A stone is placed so that every group still has an empty neighbour.
pub fn nogo(board: &Board, side: Side) -> Vec<Board> {
    let placed = board.squares('.').into_iter().map(|point| board.with(&[(point, Board::pieces(side).0)]));
    placed.filter(breathes).collect()
}

/// Whether every group has an empty neighbour.
pub fn breathes(board: &Board) -> bool {
    [board.squares('x'), board.squares('o')].concat().into_iter().all(|stone| {
        let group = board.flood(stone, &ROOK, |content| content == board.at(stone));
        group.iter().any(|&member| ROOK.iter().any(|&by| board.at(step(member, by)) == '.'))
    })
}

/// A square other than the top left is eaten, with all that are neither above it nor to its left.
pub fn chomp(board: &Board, _: Side) -> Vec<Board> {
    let squares = board.squares('.');
    let eaten = |bite: &Square| {
        squares
            .iter()
            .filter(|other| other.0 >= bite.0 && other.1 >= bite.1)
            .map(|&other| (other, '#'))
            .collect::<Vec<_>>()
    };
    squares.iter().filter(|&&bite| bite != (0, 0)).map(|bite| board.with(&eaten(bite))).collect()
}

/// A pawn steps forward or captures diagonally. Left's go down the board.
pub fn pawns(board: &Board, side: Side, must_capture: bool) -> Vec<Board> {
    let ((own, enemy), ahead) = (Board::pieces(side), if side == Side::Left { 1 } else { -1 });
    let onto = |across: i32, content: char| {
        let free =
            board.squares(own).into_iter().filter(|&from| board.at(step(from, (ahead, across))) == content);
        free.map(|from| board.with(&[(from, '.'), (step(from, (ahead, across)), own)])).collect::<Vec<_>>()
    };
    let captures = [onto(-1, enemy), onto(1, enemy)].concat();
    if must_capture && !captures.is_empty() { captures } else { [onto(0, '.'), captures].concat() }
}

/// A skier goes forward or off the slope, or a jumper (`x`, `o`) jumps an enemy below, who becomes a slipper (`s`, `z`).
pub fn ski_jumps(board: &Board, side: Side) -> Vec<Board> {
    let (own, enemies, by) =
        if side == Side::Left { (['x', 's'], ['o', 'z'], (0, 1)) } else { (['o', 'z'], ['x', 's'], (0, -1)) };
    let mut moves = Vec::new();
    for from in own.map(|skier| board.squares(skier)).concat() {
        let mut to = step(from, by);
        while board.at(to) == '.' {
            moves.push(board.with(&[(from, '.'), (to, board.at(from))]));
            to = step(to, by);
        }
        moves.extend((!board.has(to)).then(|| board.with(&[(from, '.')])));
        let (over, to) = (step(from, (1, 0)), step(from, (2, 0)));
        if board.at(from) == own[0] && enemies.contains(&board.at(over)) && board.at(to) == '.' {
            moves.push(board.with(&[(from, '.'), (over, enemies[1]), (to, own[0])]));
        }
    }
    moves
}
