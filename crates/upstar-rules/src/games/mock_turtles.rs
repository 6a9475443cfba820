//! Mock Turtles.

use super::prelude::*;
use super::shared::coins::{self, Turning};

pub(super) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "mock_turtles",
        genre: Genre::Strip,
        signatures: &[&["coins"]],
        rules: "Turn a head (H) to a tail (T). You may also turn one or two coins to its left.",
        source: "Winning Ways, chapter 14",
        example: ["mock_turtles(\"TTTH\")", "*7"],
        sample: &[coins::SAMPLE],
        editor: EDITOR,
        build: |arguments| coins::setup(MockTurtles, arguments),
    }
}

const EDITOR: Editor = Editor {
    start: "\"THTTH\"",
    controls: &[coins::CONTROL],
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct MockTurtles;

impl Turning for MockTurtles {
    const NAME: &'static str = "mock_turtles";

    fn others<B>(head: usize, mut visit: impl FnMut(&[usize]) -> Flow<B>) -> Flow<B> {
        visit(&[])?;
        for second in 0..head {
            visit(&[second])?;
            for first in 0..second {
                visit(&[first, second])?;
            }
        }
        Flow::Continue(())
    }

    /// The odious numbers, which have an odd count of binary ones, in order.
    fn nim_value(head: u64) -> u64 {
        2 * head + u64::from(head.count_ones().is_multiple_of(2))
    }
}
