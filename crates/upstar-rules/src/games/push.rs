//! Push.

use upstar_value::Player;

use crate::strip::{self, EMPTY, Strip, Telling};
use crate::{Cell, Entry, Flow, Host, Letters, Mark, Ruleset, Turn};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "push",
        signatures: &[&["strip"]],
        rules: "Move one of your pieces (L or R) one square to the left. It pushes the unbroken line of pieces in front of \
                it, and a piece falls off the left end.",
        source: "Albert, Nowakowski and Wolfe, Lessons in Play",
        example: ["push(\".RL\")", "7/4"],
        build: |arguments| {
            strip::setup(Push, Letters::of('l', 'r'), arguments, |turn, cell| {
                tell("push", turn, cell)
            })
        },
    }
}

/// The move of a piece that takes others along.
pub(super) fn tell<R: Ruleset<Position = Strip, Move = usize>>(
    verb: &str,
    turn: Turn<R>,
    cell: &dyn Fn(usize) -> Cell,
) -> Telling {
    let (from, shifted) = (turn.made, |index: usize| strip::content(turn.after[index]));
    let others =
        (0..from.saturating_sub(1)).filter(|&index| turn.before[index] != turn.after[index]);
    let mut marks: Vec<_> = others
        .map(|index| (index, Mark::Shift(shifted(index))))
        .collect();
    match from.checked_sub(1) {
        Some(to) => marks.extend([(from, Mark::From), (to, Mark::To(shifted(to)))]),
        None => marks.push((from, Mark::Take)),
    }
    (format!("{verb} {}", cell(from)), marks)
}

/// Visits the moves in which a piece goes left with all the squares after `end`, which is given those before it.
pub(super) fn shifts<B>(
    strip: &Strip,
    player: Player,
    end: impl Fn(&[u8]) -> usize,
    mut visit: impl FnMut(usize, Strip) -> Flow<B>,
) -> Flow<B> {
    (0..strip.len())
        .filter(|&from| strip[from] == strip::bit(player))
        .try_for_each(|from| {
            let (mut next, end) = (strip.clone(), end(&strip[..from]));
            next.copy_within(end + 1..from + 1, end);
            next[from] = EMPTY;
            visit(from, next)
        })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Push;

impl Ruleset for Push {
    type Position = Strip;
    type Move = usize;

    fn moves<B>(
        &self,
        strip: &Strip,
        player: Player,
        visit: impl FnMut(usize, Strip) -> Flow<B>,
    ) -> Flow<B> {
        shifts(
            strip,
            player,
            |ahead| {
                ahead
                    .iter()
                    .rposition(|&square| square == EMPTY)
                    .unwrap_or(0)
            },
            visit,
        )
    }

    fn split(&self, strip: &Strip, visit: impl FnMut(Strip)) {
        strip::trim(strip, visit);
    }

    fn normalize(&self, strip: Strip) -> (Strip, bool) {
        strip::lesser_colouring(strip)
    }
}
