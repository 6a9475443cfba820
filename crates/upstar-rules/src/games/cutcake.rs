//! Cutcake.

use super::prelude::*;
use super::shared::cakes::{self, Cutting, Slices};

pub(super) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "cutcake",
        genre: Genre::Heaps,
        signatures: &[&["rows", "columns"]],
        rules: "Cut one cake in two along a line: Left vertically, Right horizontally.",
        source: "Winning Ways, chapter 2",
        example: ["cutcake(5, 14)", "2"],
        sample: &[Sample::Below(5), Sample::Below(6)],
        editor: EDITOR,
        build: |arguments| cakes::setup(Cutcake, arguments),
    }
}

const EDITOR: Editor = Editor {
    start: "4, 7",
    controls: &[Control::positive("Rows"), Control::positive("Columns")],
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cutcake;

impl Cutting for Cutcake {
    const NAME: &'static str = "cutcake";
    const LONGEST_SIDE: u64 = u64::MAX;

    fn cuts<B>(side: u64, mut visit: impl FnMut(&[Slices]) -> Flow<B>) -> Flow<B> {
        for shorter in 1..=side / 2 {
            visit(&[shorter, side - shorter].map(|length| Slices { length, count: 1 }))?;
        }
        Flow::Continue(())
    }

    /// Halving both sides, rounded down, keeps the value.
    fn lead(own: u64, other: u64) -> u64 {
        (own >> other.ilog2()).saturating_sub(1)
    }
}
