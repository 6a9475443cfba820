//! Mock Turtles.

use super::coins::{self, Turning};
use crate::{Entry, Flow, Host};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "mock_turtles",
        signatures: &[&["coins"]],
        rules: "Turn a head (H) to a tail (T). You may also turn one or two coins to its left.",
        source: "Winning Ways, chapter 14",
        example: ["mock_turtles(\"TTTH\")", "*7"],
        build: |arguments| coins::setup(MockTurtles, arguments),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct MockTurtles;

impl Turning for MockTurtles {
    fn others<B>(head: usize, mut visit: impl FnMut(&[usize]) -> Flow<B>) -> Flow<B> {
        visit(&[])?;
        (0..head).try_for_each(|second| {
            visit(&[second])?;
            (0..second).try_for_each(|first| visit(&[first, second]))
        })
    }

    /// The numbers with an odd count of binary ones, in order.
    fn nim_value(head: u64) -> u64 {
        2 * head + u64::from(head.count_ones().is_multiple_of(2))
    }
}
