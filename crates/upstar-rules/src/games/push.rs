//! Push.

use super::prelude::*;
use super::shared::shifting;
use crate::strip::{self, EMPTY, Strip};

pub(super) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "push",
        genre: Genre::Strip,
        signatures: &[&["strip"]],
        rules: "Move one of your pieces (L or R) one square to the left. It pushes the unbroken \
                line of pieces in front of it, and a piece falls off the left end.",
        source: "Albert, Nowakowski and Wolfe, Lessons in Play",
        example: ["push(\".RL\")", "7/4"],
        sample: &[Sample::Board {
            most_rows: 2,
            squares: 6,
            mix: "xxxooo..#",
        }],
        editor: EDITOR,
        build: |arguments| {
            strip::setup(Push, shifting::LETTERS, arguments, |turn, at| {
                shifting::describe("push", turn, at)
            })
        },
    }
}

const EDITOR: Editor = Editor {
    start: "\".RL\"",
    controls: &[Control::Board(BoardControl::new(
        BoardShape::Strips,
        shifting::LETTERS,
        Filling::PIECES,
    ))],
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Push;

impl Ruleset for Push {
    type Position = Strip;
    /// The square of the piece.
    type Move = usize;

    const TUNING: Tuning = Tuning::Values;

    fn identity(&self) -> Option<RulesId> {
        Some(RulesId::new("push"))
    }

    fn moves<B>(
        &self,
        strip: &Strip,
        player: Player,
        visit: impl FnMut(usize, Strip) -> Flow<B>,
    ) -> Flow<B> {
        let nearest_gap = |ahead: &[u8]| ahead.iter().rposition(|&square| square == EMPTY);
        shifting::moves(
            strip,
            player,
            |ahead| nearest_gap(ahead).unwrap_or(0),
            visit,
        )
    }
}

impl Decomposition for Push {
    fn split(&self, strip: &Strip, visit: impl FnMut(Strip)) {
        strip::trim(strip, visit);
    }

    fn normalize(&self, strip: Strip) -> Signed<Strip> {
        strip::lesser_colouring(strip)
    }
}

impl MoveOrder for Push {}
impl Bounds for Push {}
impl Theorems for Push {}
impl Vetting for Push {}
