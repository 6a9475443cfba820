//! Turning Turtles.

use super::coins::{self, Turning};
use crate::{Entry, Flow, Host};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "turning_turtles",
        signatures: &[&["coins"]],
        rules: "Turn a head (H) to a tail (T). You may also turn one coin to its left.",
        source: "Winning Ways, chapter 14",
        example: ["turning_turtles(\"THHTH\")", "*4"],
        build: |arguments| coins::setup(TurningTurtles, arguments),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TurningTurtles;

impl Turning for TurningTurtles {
    fn others<B>(head: usize, mut visit: impl FnMut(&[usize]) -> Flow<B>) -> Flow<B> {
        visit(&[])?;
        (0..head).try_for_each(|other| visit(&[other]))
    }

    fn nim_value(head: u64) -> u64 {
        head + 1
    }
}
