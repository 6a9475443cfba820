//! Maundy Cake.

use super::cakes::{self, Cutting, Slices};
use crate::{Entry, Flow, Host};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "maundy_cake",
        signatures: &[&["rows", "columns"]],
        rules: "Cut one cake into any number of equal pieces: Left vertically, Right horizontally.",
        source: "Winning Ways, chapter 2",
        example: ["maundy_cake(999, 1000)", "6"],
        build: |arguments| cakes::setup(MaundyCake, arguments),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct MaundyCake;

/// What is left each time that the least prime factor is divided out.
fn quotients(side: u64) -> impl Iterator<Item = u64> {
    let divided = |&n: &u64| {
        (n > 1).then(|| {
            (2..=n.isqrt())
                .find(|&p| n.is_multiple_of(p))
                .map_or(1, |p| n / p)
        })
    };
    std::iter::successors(Some(side), divided).skip(1)
}

impl Cutting for MaundyCake {
    const LONGEST_SIDE: u64 = 1_000_000;

    fn cuts<B>(side: u64, mut visit: impl FnMut(&[Slices]) -> Flow<B>) -> Flow<B> {
        let few = (1..=side.isqrt()).filter(|&count| side.is_multiple_of(count));
        let many = few
            .clone()
            .rev()
            .map(|length| side / length)
            .filter(|&count| count > side.isqrt());
        few.skip(1)
            .chain(many)
            .try_for_each(|count| visit(&[[side / count, count]]))
    }

    /// The two sides' quotients cancel in pairs, and the leftovers add up.
    fn lead(own: u64, other: u64) -> u64 {
        quotients(own).skip(quotients(other).count()).sum()
    }
}
