//! Backsliding Toads and Frogs.

use upstar_value::Player;

use crate::strip::{self, EMPTY, Strip, bit};
use crate::{Entry, Flow, Host, Letters, Mark, Ruleset, Tuning};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "backsliding",
        signatures: &[&["strip"]],
        rules: "Left's toads (t) face right and Right's frogs (f) face left. A piece steps forward or back onto an empty \
                square, or jumps forward over one enemy piece. Play need not end.",
        source: "Siegel, Backsliding Toads and Frogs, 2009",
        example: ["backsliding(\"tt..ff\")", "*"],
        build: |arguments| {
            strip::setup(
                Backsliding,
                Letters::of('t', 'f'),
                arguments,
                |turn, cell| {
                    let [from, to] = turn.made;
                    let marks = [
                        (from, Mark::From),
                        (to, Mark::To(strip::content(turn.before[from]))),
                    ];
                    (
                        format!(
                            "{} {} to {}",
                            cell(from),
                            if from.abs_diff(to) == 2 {
                                "jumps"
                            } else {
                                "steps"
                            },
                            cell(to)
                        ),
                        marks.into(),
                    )
                },
            )
        },
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Backsliding;

impl Ruleset for Backsliding {
    type Position = Strip;
    /// From and to.
    type Move = [usize; 2];
    const TUNING: Tuning = Tuning::Shared;
    const NEEDS_VETTING: bool = true;

    fn moves<B>(
        &self,
        strip: &Strip,
        player: Player,
        mut visit: impl FnMut([usize; 2], Strip) -> Flow<B>,
    ) -> Flow<B> {
        for from in (0..strip.len()).filter(|&from| strip[from] == bit(player)) {
            let ahead = |count: isize| from.wrapping_add_signed(player.signed(count));
            let can_jump = strip.get(ahead(1)) == Some(&bit(player.opponent()));
            for to in [ahead(-1), ahead(if can_jump { 2 } else { 1 })]
                .into_iter()
                .filter(|&to| strip.get(to) == Some(&EMPTY))
            {
                let mut next = strip.clone();
                next.swap(from, to);
                visit([from, to], next)?;
            }
        }
        Flow::Continue(())
    }

    fn is_known_loopfree(&self) -> bool {
        false
    }
}
