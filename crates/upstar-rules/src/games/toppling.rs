//! Toppling Dominoes.

use super::prelude::*;
use crate::strip::{self, EMPTY, Strip, StripLocator};

pub(super) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "toppling",
        genre: Genre::Strip,
        signatures: &[&["strip"]],
        rules: "Toppling Dominoes. Topple one of your dominoes (L or R) or a shared one (E) to the \
                left or to the right. It knocks down the rest of its row on that side, as far as a \
                gap.",
        source: "Albert, Nowakowski and Wolfe, Lessons in Play; Fink, Nowakowski, Siegel and \
                 Wolfe, Toppling conjectures",
        example: ["toppling(\"LRRL\")", "^"],
        sample: &[Sample::Board {
            most_rows: 2,
            squares: 8,
            mix: "xxxoooe.",
        }],
        editor: EDITOR,
        build: |arguments| strip::setup(Toppling, Letters::COLOURS, arguments, describe),
    }
}

const EDITOR: Editor = Editor {
    start: "\"LRRL\"",
    controls: &[Control::Board(BoardControl::new(
        BoardShape::Strips,
        Letters::COLOURS,
        Filling::SHARED_PIECES,
    ))],
};

fn describe(turn: Turn<Toppling>, at: StripLocator) -> Move {
    let Topple { domino, side } = turn.made;
    let fallen = strip::differences(turn.before, turn.after);
    let marks: Vec<_> = fallen
        .into_iter()
        .map(|index| (index, Mark::Take))
        .collect();
    at.marking(format!("topple {} {side}", at.cell(domino)), &marks)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Toppling;

struct Topple {
    domino: usize,
    /// The word for the way that it falls.
    side: &'static str,
}

fn is_gap(square: &u8) -> bool {
    *square == EMPTY
}

impl Ruleset for Toppling {
    type Position = Strip;
    type Move = Topple;

    fn identity(&self) -> Option<RulesId> {
        Some(RulesId::new("toppling"))
    }

    fn moves<B>(
        &self,
        strip: &Strip,
        player: Player,
        mut visit: impl FnMut(Topple, Strip) -> Flow<B>,
    ) -> Flow<B> {
        for domino in (0..strip.len()).filter(|&index| strip[index] & strip::bit(player) != 0) {
            let gap_before = strip[..domino].iter().rposition(is_gap);
            let gap_after = strip[domino..].iter().position(is_gap);
            let start = gap_before.map_or(0, |gap| gap + 1);
            let end = gap_after.map_or(strip.len(), |distance| domino + distance);
            for (side, fallen) in [("left", start..domino + 1), ("right", domino..end)] {
                let mut next = strip.clone();
                next[fallen].fill(EMPTY);
                visit(Topple { domino, side }, next)?;
            }
        }
        Flow::Continue(())
    }
}

impl Decomposition for Toppling {
    fn split(&self, strip: &Strip, mut visit: impl FnMut(Strip)) {
        for row in strip.split(is_gap).filter(|row| !row.is_empty()) {
            visit(row.into());
        }
    }

    fn normalize(&self, strip: Strip) -> Signed<Strip> {
        let reversed = strip.iter().rev().copied().collect();
        strip::lesser_colouring(reversed).min(strip::lesser_colouring(strip))
    }
}

impl MoveOrder for Toppling {}
impl Bounds for Toppling {}
impl Theorems for Toppling {}
impl Vetting for Toppling {}
