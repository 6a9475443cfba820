//! Cutcake.

use super::cakes::{self, Cutting, Slices};
use crate::{Entry, Flow, Host};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "cutcake",
        signatures: &[&["rows", "columns"]],
        rules: "Cut one cake in two along a line: Left vertically, Right horizontally.",
        source: "Winning Ways, chapter 2",
        example: ["cutcake(5, 14)", "2"],
        build: |arguments| cakes::setup(Cutcake, arguments),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cutcake;

impl Cutting for Cutcake {
    const LONGEST_SIDE: u64 = u64::MAX;

    fn cuts<B>(side: u64, mut visit: impl FnMut(&[Slices]) -> Flow<B>) -> Flow<B> {
        (1..=side / 2).try_for_each(|part| visit(&[[part, 1], [side - part, 1]]))
    }

    /// Halving both sides, rounded down, keeps the value.
    fn lead(own: u64, other: u64) -> u64 {
        (own >> other.ilog2()).saturating_sub(1)
    }
}
