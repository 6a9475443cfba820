//! Maundy Cake.

use super::prelude::*;
use super::shared::cakes::{self, Cutting, Slices};

pub(super) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "maundy_cake",
        genre: Genre::Heaps,
        signatures: &[&["rows", "columns"]],
        rules: "Cut one cake into any number of equal pieces: Left vertically, Right horizontally.",
        source: "Winning Ways, chapter 2",
        example: ["maundy_cake(999, 1000)", "6"],
        sample: &[Sample::Below(7), Sample::Below(7)],
        editor: EDITOR,
        build: |arguments| cakes::setup(MaundyCake, arguments),
    }
}

const EDITOR: Editor = Editor {
    start: "6, 12",
    controls: &[Control::positive("Rows"), Control::positive("Columns")],
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct MaundyCake;

/// What is left each time that the least prime factor is divided out, by trial division.
fn quotients(mut side: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        if side <= 1 {
            return None;
        }
        let least_prime = (2..=side.isqrt()).find(|&factor| side.is_multiple_of(factor));
        side /= least_prime.unwrap_or(side);
        Some(side)
    })
}

impl Cutting for MaundyCake {
    const NAME: &'static str = "maundy_cake";
    const LONGEST_SIDE: u64 = 1_000_000;

    /// The counts are the side's divisors but 1, in order.
    fn cuts<B>(side: u64, mut visit: impl FnMut(&[Slices]) -> Flow<B>) -> Flow<B> {
        let root = side.isqrt();
        let small = (1..=root).filter(|&divisor| side.is_multiple_of(divisor));
        let cofactors = small.clone().rev().map(|divisor| side / divisor);
        let large = cofactors.filter(|&divisor| divisor > root);
        for count in small.skip(1).chain(large) {
            let length = side / count;
            visit(&[Slices { length, count }])?;
        }
        Flow::Continue(())
    }

    /// The two sides' quotients cancel in pairs, and the leftovers add up.
    fn lead(own: u64, other: u64) -> u64 {
        quotients(own).skip(quotients(other).count()).sum()
    }
}
