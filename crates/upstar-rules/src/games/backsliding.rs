//! Backsliding Toads and Frogs.

use super::prelude::*;
use crate::strip::{self, EMPTY, Strip, StripLocator, bit};

pub(super) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "backsliding",
        genre: Genre::Strip,
        signatures: &[&["strip"]],
        rules: "Left's toads (t) face right and Right's frogs (f) face left. A piece steps forward \
                or back onto an empty square, or jumps forward over one enemy piece. Play need not \
                end.",
        source: "Siegel, Backsliding Toads and Frogs, 2009",
        example: ["backsliding(\"tt..ff\")", "*"],
        sample: &[Sample::Board {
            most_rows: 1,
            squares: 5,
            mix: "tf..",
        }],
        editor: EDITOR,
        build: |arguments| strip::setup(Backsliding, Letters::of('t', 'f'), arguments, describe),
    }
}

const EDITOR: Editor = Editor {
    start: "\"tt..ff\"",
    controls: &[Control::Board(BoardControl::new(
        BoardShape::Strips,
        Letters::of('t', 'f'),
        &[
            Filling::EMPTY,
            Filling::left("toad"),
            Filling::right("frog"),
            Filling::BLOCKED,
        ],
    ))],
};

fn describe(turn: Turn<Backsliding>, at: StripLocator) -> Move {
    let [from, to] = turn.made;
    let verb = if from.abs_diff(to) == 2 {
        "jumps"
    } else {
        "steps"
    };
    let text = format!("{} {verb} to {}", at.cell(from), at.cell(to));
    let piece = strip::content(turn.before[from]);
    at.marking(text, &[(from, Mark::From), (to, Mark::To(piece))])
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Backsliding;

impl Ruleset for Backsliding {
    type Position = Strip;
    /// From and to.
    type Move = [usize; 2];

    fn identity(&self) -> Option<RulesId> {
        Some(RulesId::new("backsliding"))
    }

    fn moves<B>(
        &self,
        strip: &Strip,
        player: Player,
        mut visit: impl FnMut([usize; 2], Strip) -> Flow<B>,
    ) -> Flow<B> {
        for from in (0..strip.len()).filter(|&from| strip[from] == bit(player)) {
            // Off the left end, this wraps round to an index that the strip does not have.
            let ahead = |count: isize| from.wrapping_add_signed(player.signed(count));
            let faces_enemy = strip.get(ahead(1)) == Some(&bit(player.opponent()));
            let forward = if faces_enemy { ahead(2) } else { ahead(1) };
            for to in [ahead(-1), forward] {
                if strip.get(to) == Some(&EMPTY) {
                    let mut next = strip.clone();
                    next.swap(from, to);
                    visit([from, to], next)?;
                }
            }
        }
        Flow::Continue(())
    }
}

impl Vetting for Backsliding {
    fn is_known_loopfree(&self) -> bool {
        false
    }
}

impl Decomposition for Backsliding {}
impl MoveOrder for Backsliding {}
impl Bounds for Backsliding {}
impl Theorems for Backsliding {}
