//! Seeing that a rule file is a subtraction game, for which there are tables and theorems.

use upstar_value::{ByPlayer, Halt, Player, Poller};

use super::choices::{Stop, Variables, unless_halted};
use super::program::Program;
use crate::Flow;
use crate::heap::HeapRules;

/// A take as it is gathered, and again as a digit of the rules.
const BYTES_PER_TAKE: usize = 24;

/// Whether a variable is the size of the heap.
fn is_heap(variable: usize) -> bool {
    variable == 0
}

impl Program {
    /// Each player's rules as a subtraction set, if they are no more than that.
    pub(in crate::file) fn subtraction_sets(
        &self,
        poller: &Poller,
    ) -> Result<Option<ByPlayer<HeapRules>>, Halt> {
        if self.is_divisible
            && let Some(left) = self.subtraction_set(poller, Player::Left)?
            && let Some(right) = self.subtraction_set(poller, Player::Right)?
        {
            return Ok(Some(ByPlayer::new(left, right)));
        }
        Ok(None)
    }

    fn subtraction_set(&self, poller: &Poller, player: Player) -> Result<Option<HeapRules>, Halt> {
        let mut takes = Vec::new();
        let mut tried = 0;
        for rule in &self.rules[player] {
            let Some(take) = &rule.body.take else {
                return Ok(None);
            };
            let clauses = &rule.body.clauses;
            if take.mentions(&is_heap) || clauses.iter().any(|clause| clause.mentions(&is_heap)) {
                return Ok(None);
            }
            let mut note = |variables: &[i64]| {
                let Some(Ok(take)) = take.value(variables).map(u64::try_from) else {
                    return Flow::Break(Stop::Asked);
                };
                takes.push(take);
                unless_halted(poller.hold(BYTES_PER_TAKE))
            };
            let any_heap = Variables::from_slice(&[0]);
            match rule
                .chooser(poller, &mut tried, any_heap)
                .choose(clauses, &mut note)
            {
                Flow::Continue(()) => {}
                Flow::Break(Stop::Halted(halt)) => return Err(halt),
                Flow::Break(Stop::Asked | Stop::Faulty { .. }) => return Ok(None),
            }
        }
        Ok(HeapRules::subtraction(takes).ok())
    }
}
