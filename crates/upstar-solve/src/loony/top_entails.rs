//! Top Entails: split a stack in two, or take its top coin, and then the opponent must move in that
//! stack.

use upstar_value::{Limit, Result, Worker};

/// The entry of a loony stack, which is above every nim value.
const LOONY: u32 = 1 << 16;
/// See [`split_value`].
const SPLIT_VALUES: usize = 4 * LOONY as usize;

/// A move in one stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StackMove {
    /// Taking the top coin.
    TakeTop,
    /// Splitting it in two.
    Split {
        /// The height of the stack that is no higher than the other.
        lower: u64,
    },
}

impl StackMove {
    /// Every move in a stack.
    pub fn all(height: u64) -> Vec<StackMove> {
        let taking = (height > 0).then_some(StackMove::TakeTop);
        let splits = (1..=height / 2).map(|lower| StackMove::Split { lower });
        taking.into_iter().chain(splits).collect()
    }
}

/// The values of the stacks up to some height.
#[derive(Default)]
pub struct TopEntails {
    values: Vec<u32>,
    /// Whether a move in the last stack wins beside each Nim heap. Beside larger ones, one does if
    /// its height is odd.
    wins_beside: Vec<bool>,
}

/// The nim-sum of two stacks, or at least [`LOONY`] if either is loony. The second one's loony bit is
/// moved up, so that two cannot cancel, and the loop that calls this has no branch.
fn split_value(lower: u32, higher: u32) -> usize {
    (lower ^ (higher + (higher & LOONY))) as usize % SPLIT_VALUES
}

impl TopEntails {
    /// The highest stack. The work grows with its square.
    pub const HIGHEST: u64 = 200_000;

    /// The value of a stack that is no higher than [`TopEntails::HIGHEST`].
    pub fn value(&mut self, worker: &mut Worker, height: u64) -> Result<Option<u64>> {
        let mut scratch = Vec::new();
        while self.values.len() as u64 <= height {
            worker.spend(self.values.len() as u64 / 64)?;
            scratch.resize(SPLIT_VALUES, false);
            self.add_stack(&mut scratch)?;
        }
        Ok(self.known(height))
    }

    fn known(&self, height: u64) -> Option<u64> {
        let value = self.values[height as usize];
        (value < LOONY).then_some(value.into())
    }

    /// The value of a stack is the least Nim heap beside which no move in it wins.
    fn add_stack(&mut self, wins_beside: &mut [bool]) -> Result<()> {
        let height = self.values.len();
        let width = self.wins_beside.len();

        // Taking the top coin wins beside just those heaps beside which no move in the rest does.
        for (wins, reply_wins) in wins_beside.iter_mut().zip(&self.wins_beside) {
            *wins = !reply_wins;
        }
        let splits = self.values.iter().skip(1).zip(self.values.iter().rev());
        for (&lower, &higher) in splits.take(height / 2) {
            wins_beside[split_value(lower, higher)] = true;
        }

        let wins_beside_larger = height % 2 == 1;
        let value = match wins_beside[..width].iter().position(|wins| !wins) {
            None if !wins_beside_larger => Some(width),
            found => found,
        };
        if value >= Some(LOONY as usize) {
            return Err(Limit::NimValue.into());
        }
        // A nim-sum of values stays below the next power of two.
        let needed_width = value.map_or(0, |value| (value + 1).next_power_of_two());
        self.wins_beside.copy_from_slice(&wins_beside[..width]);
        self.wins_beside
            .resize(width.max(needed_width), wins_beside_larger);
        self.values.push(value.map_or(LOONY, |value| value as u32));
        Ok(())
    }

    fn winning_splits(&self, height: u64, rest: Option<u64>) -> impl Iterator<Item = u64> {
        (1..=height / 2).filter(move |&lower| {
            let values = self.known(lower).zip(self.known(height - lower));
            values.is_some_and(|(a, b)| rest == Some(a ^ b))
        })
    }

    /// The winning moves in a stack, when the rest of the sum has this value.
    pub fn winning_moves(
        &mut self,
        worker: &mut Worker,
        height: u64,
        rest: Option<u64>,
    ) -> Result<Vec<StackMove>> {
        self.value(worker, height)?;
        // The players take coins in turn until one of them can win by a split, or takes the last.
        let mut end = if rest.is_some() {
            height.saturating_sub(1)
        } else {
            0
        };
        while end > 0 && self.winning_splits(end, rest).next().is_none() {
            worker.spend(end / 16)?;
            end -= 1;
        }
        let is_our_turn_at_end = (height - end).is_multiple_of(2);
        let taking_wins = if end == 0 {
            !is_our_turn_at_end
        } else {
            is_our_turn_at_end
        };

        let taking = taking_wins.then_some(StackMove::TakeTop);
        let splits = self.winning_splits(height, rest);
        let splits = splits.map(|lower| StackMove::Split { lower });
        Ok(taking.into_iter().chain(splits).collect())
    }
}
