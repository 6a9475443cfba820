//! Comparing stoppers. G ≥ H if Left can survive G − H with Right starting, for ever if need be.

use crate::{Player, Result, Worker, Working};
use rustc_hash::FxHashMap;

use super::arena::{Id, StopperArena};

/// G and H, and who is to move in G − H.
type State = (Id, Id, Player);

#[derive(Clone, Copy)]
enum Verdict {
    Falls,
    /// Left survives, provided that she does in the assumptions from this one on.
    Survives(usize),
}

const FOR_CERTAIN: usize = usize::MAX;

/// A state is assumed to be safe while it is searched. A fall is final even so. Survival is final once
/// it rests on no earlier assumption, and is forgotten if an assumption fails.
#[derive(Default)]
pub(super) struct Verdicts {
    known: FxHashMap<State, Verdict>,
    assumed: Vec<State>,
}

impl StopperArena {
    /// Whether G is at least as good as H for `player`.
    pub(super) fn is_as_good(
        &mut self,
        worker: &mut Worker,
        player: Player,
        g: Id,
        h: Id,
    ) -> Result<bool> {
        let state = player.pick((g, h, Player::Right), (h, g, Player::Right));
        Ok(matches!(self.verdict(worker, state)?, Verdict::Survives(_)))
    }

    fn verdict(&mut self, worker: &mut Worker, state @ (g, h, mover): State) -> Result<Verdict> {
        let certain = |survives| {
            if survives {
                Verdict::Survives(FOR_CERTAIN)
            } else {
                Verdict::Falls
            }
        };
        worker.spend(1)?;
        if g == h && mover == Player::Right {
            return Ok(certain(true));
        } else if let Some((g, h)) = self.as_short(g).zip(self.as_short(h)) {
            let order = worker.compare(g, h)?;
            return Ok(certain(mover.pick(
                order.is_none_or(|order| order.is_gt()),
                order.is_some_and(|order| order.is_ge()),
            )));
        } else if let Some(&known) = self.verdicts.known.get(&state) {
            return Ok(known);
        }
        let place = self.verdicts.assumed.len();
        self.verdicts.assumed.push(state);
        self.verdicts.known.insert(state, Verdict::Survives(place));
        self.lease.force(64);
        let (of_g, of_h, other) = (
            self.options(worker, g)?,
            self.options(worker, h)?,
            mover.opponent(),
        );
        let (mut survives, mut earliest) = (mover == Player::Right, FOR_CERTAIN);
        for next in of_g[mover]
            .iter()
            .map(|&option| (option, h, other))
            .chain(of_h[other].iter().map(|&option| (g, option, other)))
        {
            let verdict = worker.deeper(|worker| self.verdict(worker, next))?;
            survives = matches!(verdict, Verdict::Survives(_));
            if let Verdict::Survives(rests_on) = verdict {
                earliest = earliest.min(rests_on);
            }
            if survives == (mover == Player::Left) {
                break;
            }
        }
        if survives && earliest < place {
            return Ok(Verdict::Survives(earliest));
        }
        let Verdicts { known, assumed } = &mut self.verdicts;
        for later in assumed.drain(place..) {
            _ = if survives {
                known.insert(later, certain(true))
            } else {
                known.remove(&later)
            };
        }
        known.insert(state, certain(survives));
        Ok(certain(survives))
    }
}
