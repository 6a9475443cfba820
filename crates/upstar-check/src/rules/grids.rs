//! The games on grids: their moves, and which boards are positions of them.

use super::board::{Board, KING, ROOK, ROW, Square, step};
use super::board_game::{BoardGame, STONES};
use super::nogo;
pub use super::nogo::breathes;
use super::regions::Symmetry;
use super::ruleset::Moves;
use crate::Side;
use crate::fault::{Result, joined, require};

/// For rules that treat rows and columns alike, and both colours alike.
const FAIR: &[Symmetry] = &[Symmetry::TRANSPOSING, Symmetry::SWAPPING_NEGATES];

pub(super) const GAMES: &[BoardGame] = &[
    BoardGame::new("amazons", STONES, amazons)
        .symmetric_regions(&KING, "#")
        .symmetries(FAIR),
    BoardGame::new("backsliding", STONES, backsliding).loopy(),
    BoardGame::new("cannibal_clobber", STONES, cannibal_clobber)
        .symmetric_regions(&ROOK, ".#")
        .symmetries(FAIR)
        .local(),
    BoardGame::new("chomp", ".#", chomp)
        .legal_if(require_staircase)
        .impartial()
        .spelled_by_size(),
    BoardGame::new("clobber", STONES, clobber)
        .symmetric_regions(&ROOK, ".#")
        .symmetries(FAIR)
        .local(),
    BoardGame::new("cram", ".#", cram)
        .symmetric_regions(&ROOK, "#")
        .symmetries(&[Symmetry::TRANSPOSING])
        .mirror_strategy_if(turns_about_a_gap)
        .local()
        .impartial()
        .spelled_by_size(),
    BoardGame::new("dawson_pawns", STONES, pawns).directed_regions(&KING),
    BoardGame::new("dawson_pawns compulsory", STONES, compulsory_pawns)
        .spelled(|name, board| format!("{name}(\"{board}\", compulsory=true)")),
    BoardGame::new("domineering", ".#", domineering)
        .symmetric_regions(&ROOK, "#")
        .symmetries(&[Symmetry::TRANSPOSING_NEGATES])
        .with_bands()
        .local()
        .spelled_by_size(),
    BoardGame::new("elephants", STONES, elephants).directed_regions(&ROW),
    BoardGame::new("fission", ".#x", fission)
        .symmetric_regions(&ROOK, "#")
        .symmetries(&[Symmetry::TRANSPOSING_NEGATES]),
    BoardGame::new("fox_and_geese", STONES, fox_and_geese)
        .legal_if(require_one_fox)
        .loopy(),
    BoardGame::new("konane", STONES, konane)
        .symmetric_regions(&ROOK, "#")
        .symmetries(FAIR),
    BoardGame::new("konane opening", STONES, konane_opening)
        .legal_if(require_chequered)
        .spelled(spell_konane_opening),
    BoardGame::new("nogo", STONES, nogo::moves)
        .symmetric_regions(&ROOK, "#")
        .finer_parts(nogo::finer_parts)
        .symmetries(FAIR)
        .legal_if(nogo::require_liberties)
        .spelled_by_size(),
    BoardGame::new("ski_jumps", ".#xosz", ski_jumps),
    BoardGame::new("toads_frogs", STONES, toads_frogs).directed_regions(&ROW),
];

/// Left goes to the right, and Right to the left.
fn forward(side: Side) -> Square {
    side.pick((0, 1), (0, -1))
}

/// Left covers two empty squares of a column, Right two of a row.
pub fn domineering(board: &Board, side: Side, moves: &mut Moves<Board>) -> Result<()> {
    let by = side.pick((1, 0), (0, 1));
    for first in board.squares('.') {
        let second = step(first, by);
        if board.at(second) == '.' {
            moves.push(board.with(&[(first, '#'), (second, '#')]))?;
        }
    }
    Ok(())
}

/// A domino in either direction.
fn cram(board: &Board, _: Side, moves: &mut Moves<Board>) -> Result<()> {
    domineering(board, Side::Left, moves)?;
    domineering(board, Side::Right, moves)
}

/// Whether a half turn leaves a board of Cram as it is, and takes no domino onto itself.
fn turns_about_a_gap(board: &Board) -> bool {
    let is_about_a_corner = board.rows() % 2 == 0 && board.columns() % 2 == 0;
    let middle = (board.rows() / 2, board.columns() / 2);
    board.has_half_turn_symmetry() && (is_about_a_corner || board.at(middle) == '#')
}

/// A player's piece takes one step, onto a square that holds `target`.
fn steps_onto(
    board: &Board,
    side: Side,
    by: Square,
    target: char,
    moves: &mut Moves<Board>,
) -> Result<()> {
    let (own, _) = Board::pieces(side);
    for from in board.squares(own) {
        let to = step(from, by);
        if board.at(to) == target {
            moves.push(board.with(&[(from, '.'), (to, own)]))?;
        }
    }
    Ok(())
}

/// A stone moves onto an adjacent enemy stone, which is removed.
pub fn clobber(board: &Board, side: Side, moves: &mut Moves<Board>) -> Result<()> {
    let (_, enemy) = Board::pieces(side);
    for by in ROOK {
        steps_onto(board, side, by, enemy, moves)?;
    }
    Ok(())
}

/// A stone moves onto an adjacent stone of either colour, which is removed.
fn cannibal_clobber(board: &Board, side: Side, moves: &mut Moves<Board>) -> Result<()> {
    for by in ROOK {
        steps_onto(board, side, by, 'x', moves)?;
        steps_onto(board, side, by, 'o', moves)?;
    }
    Ok(())
}

fn queen_moves(board: &Board, from: Square) -> Vec<Square> {
    let mut reached = Vec::new();
    for by in KING {
        let mut to = step(from, by);
        while board.at(to) == '.' {
            reached.push(to);
            to = step(to, by);
        }
    }
    reached
}

/// An amazon moves like a queen, then shoots an arrow like a queen, which blocks its square.
pub fn amazons(board: &Board, side: Side, moves: &mut Moves<Board>) -> Result<()> {
    let (own, _) = Board::pieces(side);
    for from in board.squares(own) {
        for to in queen_moves(board, from) {
            let moved = board.with(&[(from, '.'), (to, own)]);
            for arrow in queen_moves(&moved, to) {
                moves.push(moved.with(&[(arrow, '#')]))?;
            }
        }
    }
    Ok(())
}

/// A toad (`x`) steps right, or jumps one frog, onto an empty square. A frog (`o`) goes left.
pub fn toads_frogs(board: &Board, side: Side, moves: &mut Moves<Board>) -> Result<()> {
    let (own, enemy) = Board::pieces(side);
    let by = forward(side);
    for from in board.squares(own) {
        let next = step(from, by);
        let to = if board.at(next) == enemy {
            step(next, by)
        } else {
            next
        };
        if board.at(to) == '.' {
            moves.push(board.with(&[(from, '.'), (to, own)]))?;
        }
    }
    Ok(())
}

/// Toads and Frogs in which a piece may also step back.
fn backsliding(board: &Board, side: Side, moves: &mut Moves<Board>) -> Result<()> {
    toads_frogs(board, side, moves)?;
    steps_onto(board, side, forward(side.opponent()), '.', moves)
}

/// A goose (`x`) steps diagonally up, and the fox (`o`) diagonally either way. Once no goose is below
/// it, the fox passes for ever and the geese have no move.
fn fox_and_geese(board: &Board, side: Side, moves: &mut Moves<Board>) -> Result<()> {
    const DIAGONALS: [Square; 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];
    let last_row = |piece| board.squares(piece).last().map(|&(row, _)| row);
    if last_row('x') <= last_row('o') {
        return side
            .pick(None, Some(board.clone()))
            .map_or(Ok(()), |same| moves.push(same));
    }
    for &by in side.pick(&DIAGONALS[..2], &DIAGONALS) {
        steps_onto(board, side, by, '.', moves)?;
    }
    Ok(())
}

fn require_one_fox(board: &Board) -> Result<()> {
    require(board.squares('o').len() == 1, "there must be one fox")
}

/// Toads and Frogs without the jumps.
fn elephants(board: &Board, side: Side, moves: &mut Moves<Board>) -> Result<()> {
    steps_onto(board, side, forward(side), '.', moves)
}

/// A stone (`x`) becomes two, above and below it for Left, and beside it for Right.
fn fission(board: &Board, side: Side, moves: &mut Moves<Board>) -> Result<()> {
    let ways = side.pick([(-1, 0), (1, 0)], ROW);
    for from in board.squares('x') {
        let [first, second] = ways.map(|by| step(from, by));
        if board.at(first) == '.' && board.at(second) == '.' {
            moves.push(board.with(&[(from, '.'), (first, 'x'), (second, 'x')]))?;
        }
    }
    Ok(())
}

/// A stone jumps over enemies, one at a time and in one direction, and removes them.
fn konane(board: &Board, side: Side, moves: &mut Moves<Board>) -> Result<()> {
    let (own, enemy) = Board::pieces(side);
    for start in board.squares(own) {
        for by in ROOK {
            let mut changes = Vec::new();
            let mut from = start;
            loop {
                let over = step(from, by);
                let to = step(over, by);
                if board.at(over) != enemy || board.at(to) != '.' {
                    break;
                }
                changes.extend([(from, '.'), (over, '.'), (to, own)]);
                moves.push(board.with(&changes))?;
                from = to;
            }
        }
    }
    Ok(())
}

/// On a full board Left lifts a stone, and then Right lifts one next to it. After that it is
/// Kōnane.
fn konane_opening(board: &Board, side: Side, moves: &mut Moves<Board>) -> Result<()> {
    let lifted = match (&board.squares('.')[..], side) {
        ([], Side::Left) => board.squares('x'),
        (&[hole], Side::Right) => ROOK
            .map(|by| step(hole, by))
            .into_iter()
            .filter(|&stone| board.at(stone) == 'o')
            .collect(),
        ([] | [_], _) => Vec::new(),
        _ => return konane(board, side, moves),
    };
    for stone in lifted {
        moves.push(board.with(&[(stone, '.')]))?;
    }
    Ok(())
}

/// By the size of the full board, until both stones have been lifted.
fn spell_konane_opening(name: &str, board: &Board) -> String {
    let full = format!("{name}({}, {})", board.rows(), board.columns());
    match board.squares('.')[..] {
        [] => full,
        [hole] => format!("after({full}, left, \"lift {}\")", square_name(hole)),
        _ => format!("{name}(\"{board}\")"),
    }
}

/// Like `a1`: the column in letters, from `a` to `z` and then `aa`, and the row from 1.
fn square_name((row, column): Square) -> String {
    let mut letters = Vec::new();
    let mut rest = column;
    while rest >= 0 {
        letters.push(char::from(b'a' + (rest % 26) as u8));
        rest = rest / 26 - 1;
    }
    format!("{}{}", joined(letters.iter().rev(), ""), row + 1)
}

/// Until both stones have been lifted, the board is chequered, and only one of Left's may be
/// missing.
fn require_chequered(board: &Board) -> Result<()> {
    let is_in_place = |(row, column): Square| match board.at((row, column)) {
        'x' | '.' => (row + column) % 2 == 0,
        'o' => (row + column) % 2 == 1,
        _ => false,
    };
    require(
        board.squares('.').len() >= 2 || board.all().all(is_in_place),
        "the opening is played on a chequered board with x at the top left, and Left lifts first",
    )
}

/// A square other than the top left is eaten, with all that are neither above it nor to its left.
fn chomp(board: &Board, _: Side, moves: &mut Moves<Board>) -> Result<()> {
    let squares = board.squares('.');
    for &(top, left) in squares.iter().filter(|&&bite| bite != (0, 0)) {
        let eaten = squares
            .iter()
            .filter(|&&(row, column)| row >= top && column >= left);
        moves.push(board.with(&Vec::from_iter(eaten.map(|&square| (square, '#')))))?;
    }
    Ok(())
}

fn require_staircase(board: &Board) -> Result<()> {
    let is_eaten = |square: Square| board.has(square) && board.at(square) == '#';
    let hangs = |square: Square| is_eaten(step(square, (-1, 0))) || is_eaten(step(square, (0, -1)));
    require(
        !board.squares('.').into_iter().any(hangs),
        "a square is left, but one above it or to its left is eaten",
    )
}

/// Left's pawns go down the board.
fn ahead(side: Side) -> i32 {
    side.pick(1, -1)
}

fn pawn_captures(board: &Board, side: Side, moves: &mut Moves<Board>) -> Result<()> {
    let (_, enemy) = Board::pieces(side);
    steps_onto(board, side, (ahead(side), -1), enemy, moves)?;
    steps_onto(board, side, (ahead(side), 1), enemy, moves)
}

/// A pawn steps forward or captures diagonally.
fn pawns(board: &Board, side: Side, moves: &mut Moves<Board>) -> Result<()> {
    pawn_captures(board, side, moves)?;
    steps_onto(board, side, (ahead(side), 0), '.', moves)
}

/// The same, but a player who can capture must.
fn compulsory_pawns(board: &Board, side: Side, moves: &mut Moves<Board>) -> Result<()> {
    pawn_captures(board, side, moves)?;
    if moves.is_empty() {
        steps_onto(board, side, (ahead(side), 0), '.', moves)
    } else {
        Ok(())
    }
}

/// A player's jumper and slipper.
fn skiers(side: Side) -> [char; 2] {
    side.pick(['x', 's'], ['o', 'z'])
}

/// A skier goes forward or off the slope, or a jumper jumps an enemy below, who becomes a slipper.
fn ski_jumps(board: &Board, side: Side, moves: &mut Moves<Board>) -> Result<()> {
    let [jumper, slipper] = skiers(side);
    let enemies @ [_, enemy_slipper] = skiers(side.opponent());
    for from in [board.squares(jumper), board.squares(slipper)].concat() {
        let mut to = step(from, forward(side));
        while board.at(to) == '.' {
            moves.push(board.with(&[(from, '.'), (to, board.at(from))]))?;
            to = step(to, forward(side));
        }
        if !board.has(to) {
            moves.push(board.with(&[(from, '.')]))?;
        }
        let over = step(from, (1, 0));
        let landing = step(from, (2, 0));
        if board.at(from) == jumper && enemies.contains(&board.at(over)) && board.at(landing) == '.'
        {
            moves.push(board.with(&[(from, '.'), (over, enemy_slipper), (landing, jumper)]))?;
        }
    }
    Ok(())
}
