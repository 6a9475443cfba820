//! Shove.

use upstar_value::Dyadic;

use super::prelude::*;
use super::shared::shifting;
use crate::strip::{self, Strip};

pub(super) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "shove",
        genre: Genre::Strip,
        signatures: &[&["strip"]],
        rules: "Move one of your pieces (L or R), and every piece to its left, one square to the \
                left. A piece falls off the left end.",
        source: "Albert, Nowakowski and Wolfe, Lessons in Play, which proves its formula",
        example: ["shove(\"LRL\")", "9/4"],
        sample: &[Sample::Board {
            most_rows: 2,
            squares: 6,
            mix: "xxxooo..#",
        }],
        editor: EDITOR,
        build: |arguments| {
            strip::setup(Shove, shifting::LETTERS, arguments, |turn, at| {
                shifting::describe("shove", turn, at)
            })
        },
    }
}

const EDITOR: Editor = Editor {
    start: "\"LRL\"",
    controls: &[Control::Board(BoardControl::new(
        BoardShape::Strips,
        shifting::LETTERS,
        Filling::PIECES,
    ))],
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Shove;

impl Ruleset for Shove {
    type Position = Strip;
    /// The square of the piece.
    type Move = usize;

    fn identity(&self) -> Option<RulesId> {
        Some(RulesId::new("shove"))
    }

    fn moves<B>(
        &self,
        strip: &Strip,
        player: Player,
        visit: impl FnMut(usize, Strip) -> Flow<B>,
    ) -> Flow<B> {
        shifting::moves(strip, player, |_| 0, visit)
    }
}

impl Decomposition for Shove {
    fn split(&self, strip: &Strip, visit: impl FnMut(Strip)) {
        strip::trim(strip, visit);
    }

    fn normalize(&self, strip: Strip) -> Signed<Strip> {
        strip::lesser_colouring(strip)
    }
}

impl Theorems for Shove {
    /// A piece is worth the number of its square. From the right, once the colour has changed, each
    /// piece's worth is halved once more than the last one's.
    fn theorem(&self, strip: &Strip, theory: &mut Theory) -> Result<Option<Value>, Halt> {
        let mut total = Dyadic::default();
        let mut halvings = 0;
        let mut rightmost_owner = None;
        for (index, &square) in strip.iter().enumerate().rev() {
            let Some(owner) = strip::owner(square) else {
                continue;
            };
            if halvings > 0 || *rightmost_owner.get_or_insert(owner) != owner {
                halvings += 1;
            }
            total = &total + &Dyadic::new(owner.signed(index as i64 + 1), halvings);
            theory.worker.spend(2 + halvings as u64 / 512)?;
        }
        Ok(Some(Value::number(theory.worker.store().num(&total))))
    }
}

impl MoveOrder for Shove {}
impl Bounds for Shove {}
impl Vetting for Shove {}
