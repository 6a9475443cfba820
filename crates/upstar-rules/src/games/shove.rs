//! Shove.

use upstar_value::{Dyadic, Player, Result, Value};

use super::push::{shifts, tell};
use crate::strip::{self, EMPTY, Strip};
use crate::{Entry, Flow, Host, Letters, Ruleset, Theory, Tuning};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "shove",
        signatures: &[&["strip"]],
        rules: "Move one of your pieces (L or R), and every piece to its left, one square to the left. A piece falls off \
                the left end.",
        source: "Albert, Nowakowski and Wolfe, Lessons in Play, which proves its formula",
        example: ["shove(\"LRL\")", "9/4"],
        build: |arguments| {
            strip::setup(Shove, Letters::of('l', 'r'), arguments, |turn, cell| {
                tell("shove", turn, cell)
            })
        },
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Shove;

impl Ruleset for Shove {
    type Position = Strip;
    type Move = usize;

    const TUNING: Tuning = Tuning::Shared;

    fn moves<B>(
        &self,
        strip: &Strip,
        player: Player,
        visit: impl FnMut(usize, Strip) -> Flow<B>,
    ) -> Flow<B> {
        shifts(strip, player, |_| 0, visit)
    }

    fn split(&self, strip: &Strip, visit: impl FnMut(Strip)) {
        strip::trim(strip, visit);
    }

    fn normalize(&self, strip: Strip) -> (Strip, bool) {
        strip::lesser_colouring(strip)
    }

    /// A piece is worth the number of its square. From the right, once the colour has changed, each
    /// piece's worth is halved once more than the last one's.
    fn theorem(&self, strip: &Strip, theory: &mut Theory) -> Result<Option<Value>> {
        let (mut total, mut halvings, mut first) = (Dyadic::default(), 0, None);
        for (index, &square) in strip
            .iter()
            .enumerate()
            .rev()
            .filter(|(_, square)| **square != EMPTY)
        {
            halvings += usize::from(halvings > 0 || *first.get_or_insert(square) != square);
            let owner = if square == strip::bit(Player::Left) {
                Player::Left
            } else {
                Player::Right
            };
            total = &total + &Dyadic::new(owner.signed(index as i64 + 1), halvings);
            theory.worker.spend(2 + halvings as u64 / 512)?;
        }
        Ok(Some(Value::number(theory.worker.store().num(&total))))
    }
}
