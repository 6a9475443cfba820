//! The period of the outcomes in a partizan heap game that never splits a heap.

use upstar_value::{ByPlayer, Outcome, PlayConvention, Player, Result, Worker, Working};

use super::HeapRules;
use crate::Flow;

/// The steps allowed for finding a period: about a second.
const PATIENCE: u64 = 40_000_000;

/// The outcomes of single heaps up to the end of their first period, which holds for ever.
///
/// Only [`PartizanHeaps::outcome_cycle`](super::PartizanHeaps::outcome_cycle), which proves that,
/// makes one.
#[derive(Clone, Debug)]
pub struct OutcomeCycle {
    /// The outcome of each heap from 0.
    outcomes: Vec<Outcome>,
    period: usize,
    checked_to: usize,
}

impl OutcomeCycle {
    /// The least period.
    pub fn period(&self) -> usize {
        self.period
    }

    /// The first heap from which the period holds.
    pub fn preperiod(&self) -> usize {
        self.outcomes.len() - self.period
    }

    /// The largest heap that the proof relies on.
    pub fn checked_to(&self) -> usize {
        self.checked_to
    }

    /// The outcomes of one period, from the preperiod on.
    pub fn repeating(&self) -> &[Outcome] {
        &self.outcomes[self.preperiod()..]
    }

    pub(super) fn at(&self, heap: u64) -> Outcome {
        match heap.checked_sub(self.preperiod() as u64) {
            Some(beyond) => self.repeating()[(beyond % self.period as u64) as usize],
            None => self.outcomes[heap as usize],
        }
    }

    /// Under finite rules that never split a heap, a heap's outcome depends only on a window of
    /// those before it. So once a window recurs, they repeat for ever.
    pub(super) fn find(
        worker: &mut Worker,
        rules: &ByPlayer<HeapRules>,
        convention: PlayConvention,
    ) -> Result<Option<OutcomeCycle>> {
        let ByPlayer([left, right]) = rules;
        let has_window = |rules: &HeapRules| {
            rules.most_heaps() == 1 && rules.cycle.is_empty() && !rules.is_partial
        };
        if !has_window(left) || !has_window(right) {
            return Ok(None);
        }
        let window = left.last_take().max(right.last_take()) as usize;
        let takes = left.digits.len() + right.digits.len();
        let lease = worker.store().meter().lease();
        let mut outcomes = Vec::new();
        // Brent's method: the newest window is compared with the one before a mark that doubles.
        // The mark starts past the window, since a move to 0 has rules of its own.
        let mut mark = window + 1;
        worker.within(PATIENCE, |worker| {
            loop {
                outcomes.push(next_outcome(rules, &outcomes, convention));
                lease.force(2);
                let end = outcomes.len();
                let is_alike =
                    |back: &usize| end > mark && outcomes[end - back] == outcomes[mark - back];
                let alike = (1..=window).take_while(is_alike).count();
                worker.spend(1 + (takes + alike) as u64 / 8)?;
                if end > mark && alike == window {
                    return Ok(OutcomeCycle::closing(
                        std::mem::take(&mut outcomes),
                        end - mark,
                        window,
                    ));
                }
                if end == 2 * mark {
                    mark = end;
                }
            }
        })
    }

    /// From outcomes whose last window is the same as the one a period earlier.
    fn closing(mut outcomes: Vec<Outcome>, period: usize, window: usize) -> OutcomeCycle {
        let last_exception =
            (0..outcomes.len() - period).rfind(|&heap| outcomes[heap] != outcomes[heap + period]);
        let preperiod = last_exception.map_or(0, |heap| heap + 1);
        outcomes.truncate(preperiod + period);
        OutcomeCycle {
            outcomes,
            period,
            checked_to: preperiod.max(1) + period + window - 1,
        }
    }
}

/// The outcome of the heap that follows those whose outcomes are `known`.
fn next_outcome(
    rules: &ByPlayer<HeapRules>,
    known: &[Outcome],
    convention: PlayConvention,
) -> Outcome {
    let wins_first = |player: Player| {
        let mut has_move = false;
        let winning_move = rules[player].moves(known.len() as u64, |_, left| {
            has_move = true;
            let rest = left.first().map_or(0, |&heap| heap as usize);
            if known[rest].wins_moving_first(player.opponent()) {
                Flow::Continue(())
            } else {
                Flow::Break(())
            }
        });
        winning_move.is_break() || (!has_move && convention == PlayConvention::Misere)
    };
    Outcome::from_first_wins(ByPlayer::from_fn(wins_first))
}
