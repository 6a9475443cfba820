//! What Push and Shove share: a piece goes one square left, and takes others along.

use crate::games::prelude::*;
use crate::strip::{self, EMPTY, Strip, StripLocator};

pub(crate) const LETTERS: Letters = Letters::of('l', 'r');

/// Visits `player`'s moves, each with the square of the piece.
///
/// `overwritten` is given the squares to the left of the piece, and chooses one. The squares after
/// that one, as far as the piece, move left.
pub(crate) fn moves<B>(
    strip: &Strip,
    player: Player,
    overwritten: impl Fn(&[u8]) -> usize,
    mut visit: impl FnMut(usize, Strip) -> Flow<B>,
) -> Flow<B> {
    for from in (0..strip.len()).filter(|&from| strip[from] == strip::bit(player)) {
        let end = overwritten(&strip[..from]);
        let mut next = strip.clone();
        next.copy_within(end + 1..from + 1, end);
        next[from] = EMPTY;
        visit(from, next)?;
    }
    Flow::Continue(())
}

pub(crate) fn describe<R: Ruleset<Position = Strip, Move = usize>>(
    verb: &str,
    turn: Turn<R>,
    at: StripLocator,
) -> Move {
    let from = turn.made;
    let content = |index: usize| strip::content(turn.after[index]);
    let mut marks = Vec::new();
    for index in strip::differences(turn.before, turn.after) {
        if index + 1 < from {
            marks.push((index, Mark::Shift(content(index))));
        }
    }
    match from.checked_sub(1) {
        Some(to) => marks.extend([(from, Mark::From), (to, Mark::To(content(to)))]),
        None => marks.push((from, Mark::Take)),
    }
    at.marking(format!("{verb} {}", at.cell(from)), &marks)
}
