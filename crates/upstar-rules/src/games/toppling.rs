//! Toppling Dominoes.

use upstar_value::Player;

use crate::strip::{self, EMPTY, Strip};
use crate::{Entry, Flow, Host, Letters, Mark, Ruleset};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "toppling",
        signatures: &[&["strip"]],
        rules: "Toppling Dominoes. Topple one of your dominoes (L or R) or a shared one (E) to the left or to the right. It \
                knocks down the rest of its row on that side, as far as a gap.",
        source: "Albert, Nowakowski and Wolfe, Lessons in Play; Fink, Nowakowski, Siegel and Wolfe, Toppling conjectures",
        example: ["toppling(\"LRRL\")", "^"],
        build: |arguments| {
            strip::setup(Toppling, Letters::COLOURS, arguments, |turn, cell| {
                let fallen =
                    (0..turn.before.len()).filter(|&index| turn.before[index] != turn.after[index]);
                let (at, side) = turn.made;
                (
                    format!("topple {} {side}", cell(at)),
                    fallen.map(|index| (index, Mark::Take)).collect(),
                )
            })
        },
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Toppling;

impl Ruleset for Toppling {
    type Position = Strip;
    type Move = (usize, &'static str);

    fn moves<B>(
        &self,
        strip: &Strip,
        player: Player,
        mut visit: impl FnMut(Self::Move, Strip) -> Flow<B>,
    ) -> Flow<B> {
        let is_gap = |square: &u8| *square == EMPTY;
        for at in (0..strip.len()).filter(|&at| strip[at] & strip::bit(player) != 0) {
            let start = strip[..at]
                .iter()
                .rposition(is_gap)
                .map_or(0, |gap| gap + 1);
            let end = strip[at..]
                .iter()
                .position(is_gap)
                .map_or(strip.len(), |gap| at + gap);
            for (side, fallen) in [("left", start..at + 1), ("right", at..end)] {
                let mut next = strip.clone();
                next[fallen].fill(EMPTY);
                visit((at, side), next)?;
            }
        }
        Flow::Continue(())
    }

    fn split(&self, strip: &Strip, visit: impl FnMut(Strip)) {
        strip
            .split(|&square| square == EMPTY)
            .filter(|row| !row.is_empty())
            .map(Strip::from)
            .for_each(visit);
    }

    fn normalize(&self, strip: Strip) -> (Strip, bool) {
        strip::lesser_colouring(strip.iter().rev().copied().collect())
            .min(strip::lesser_colouring(strip))
    }
}
