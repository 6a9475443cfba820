//! Turning Turtles.

use super::prelude::*;
use super::shared::coins::{self, Turning};

pub(super) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "turning_turtles",
        genre: Genre::Strip,
        signatures: &[&["coins"]],
        rules: "Turn a head (H) to a tail (T). You may also turn one coin to its left.",
        source: "Winning Ways, chapter 14",
        example: ["turning_turtles(\"THHTH\")", "*4"],
        sample: &[coins::SAMPLE],
        editor: EDITOR,
        build: |arguments| coins::setup(TurningTurtles, arguments),
    }
}

const EDITOR: Editor = Editor {
    start: "\"THHTH\"",
    controls: &[coins::CONTROL],
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TurningTurtles;

impl Turning for TurningTurtles {
    const NAME: &'static str = "turning_turtles";

    fn others<B>(head: usize, mut visit: impl FnMut(&[usize]) -> Flow<B>) -> Flow<B> {
        visit(&[])?;
        for other in 0..head {
            visit(&[other])?;
        }
        Flow::Continue(())
    }

    /// The game is Nim, with a heap of n for a head on the nth square.
    fn nim_value(head: u64) -> u64 {
        head + 1
    }
}
