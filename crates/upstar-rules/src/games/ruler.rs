//! The Ruler game.

use super::prelude::*;
use super::shared::coins::{self, Turning};

pub(super) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "ruler",
        genre: Genre::Strip,
        signatures: &[&["coins"]],
        rules: "Turn any number of adjacent coins. The rightmost must go from heads (H) to tails \
                (T).",
        source: "Winning Ways, chapter 14",
        example: ["ruler(\"TTTHTH\")", "*6"],
        sample: &[coins::SAMPLE],
        editor: EDITOR,
        build: |arguments| coins::setup(Ruler, arguments),
    }
}

const EDITOR: Editor = Editor {
    start: "\"TTTHTH\"",
    controls: &[coins::CONTROL],
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Ruler;

impl Turning for Ruler {
    const NAME: &'static str = "ruler";

    fn others<B>(head: usize, mut visit: impl FnMut(&[usize]) -> Flow<B>) -> Flow<B> {
        let all: Vec<usize> = (0..head).collect();
        for first in (0..=head).rev() {
            visit(&all[first..])?;
        }
        Flow::Continue(())
    }

    /// The largest power of two that divides the number of the square, counted from 1.
    fn nim_value(head: u64) -> u64 {
        1 << (head + 1).trailing_zeros()
    }
}
