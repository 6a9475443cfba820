//! Partizan heap games, in which each player has a code or a subtraction set.

use std::sync::Arc;

use upstar_value::{ByPlayer, Outcome, PlayConvention, Player, Result, Worker};

use super::{HeapRules, OutcomeCycle};
use crate::{
    Bounds, Decomposition, Diagram, Flow, Host, Move, MoveOrder, RulesId, Ruleset, Setup, Theorems,
    Tuning, Turn, Vetting, Words,
};

/// Each player's rules.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct PartizanHeaps(Arc<ByPlayer<HeapRules>>);

/// A move of [`PartizanHeaps`].
pub struct Take {
    /// The index of the heap.
    heap: usize,
    counters: u64,
}

impl PartizanHeaps {
    /// The game in which each player moves by their own rules.
    pub fn new(rules: ByPlayer<HeapRules>) -> PartizanHeaps {
        PartizanHeaps(Arc::new(rules))
    }

    /// Each player's rules.
    pub fn rules(&self) -> &ByPlayer<HeapRules> {
        &self.0
    }

    /// One heap.
    pub fn setup<H: Host>(&self, heap: u64) -> Setup<H> {
        let diagram = Diagram::Heaps(vec![heap]);
        let position = Words::from_slice(&[heap]);
        let rules = self.clone();
        Setup::whole(diagram, self.clone(), position, move |turn| {
            rules.describe(turn)
        })
    }

    fn describe(&self, turn: Turn<PartizanHeaps>) -> Move {
        let Take { heap, counters } = turn.made;
        let other_heaps = turn.before.len() - 1;
        let left = &turn.after[heap..][..turn.after.len() - other_heaps];
        self.0[turn.player].name_move(turn.before[heap], counters, left, other_heaps > 0)
    }

    /// The period of the outcomes of single heaps. There is none unless the rules are finite and
    /// never split a heap, and the period is found within about a second.
    pub fn outcome_cycle(
        &self,
        worker: &mut Worker,
        is_misere: bool,
    ) -> Result<Option<OutcomeCycle>> {
        let convention = if is_misere {
            PlayConvention::Misere
        } else {
            PlayConvention::Normal
        };
        OutcomeCycle::find(worker, &self.0, convention)
    }
}

impl Ruleset for PartizanHeaps {
    type Position = Words;
    type Move = Take;

    const TUNING: Tuning = Tuning::Values;

    fn identity(&self) -> Option<RulesId> {
        let [left, right] = Player::each(|player| self.0[player].identity());
        Some(RulesId::new("partizan_heaps").rules(&left).rules(&right))
    }

    fn moves<B>(
        &self,
        heaps: &Words,
        player: Player,
        mut visit: impl FnMut(Take, Words) -> Flow<B>,
    ) -> Flow<B> {
        for (heap, &size) in heaps.iter().enumerate() {
            let before = &heaps[..heap];
            let after = &heaps[heap + 1..];
            if before.contains(&size) {
                continue;
            }
            self.0[player].moves(size, |counters, left| {
                let next = before.iter().chain(left).chain(after).copied().collect();
                visit(Take { heap, counters }, next)
            })?;
        }
        Flow::Continue(())
    }

    fn is_impartial(&self) -> bool {
        self.0[Player::Left] == self.0[Player::Right]
    }
}

impl Decomposition for PartizanHeaps {
    fn split(&self, heaps: &Words, mut visit: impl FnMut(Words)) {
        for &heap in heaps {
            visit(Words::from_slice(&[heap]));
        }
    }
}

impl Theorems for PartizanHeaps {
    fn known_outcome(&self, heaps: &Words, worker: &mut Worker) -> Result<Option<Outcome>> {
        let [heap] = heaps[..] else {
            return Ok(None);
        };
        let cycle = OutcomeCycle::find(worker, &self.0, PlayConvention::Normal)?;
        Ok(cycle.map(|cycle| cycle.at(heap)))
    }
}

impl MoveOrder for PartizanHeaps {}
impl Bounds for PartizanHeaps {}
impl Vetting for PartizanHeaps {}
