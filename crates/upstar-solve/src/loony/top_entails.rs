//! Top Entails: split a stack in two, or take its top coin, and then the opponent must move in that stack.

use upstar_value::{Limit, Result, Worker};

/// Above every nim value. The two stacks of a split mark loony with different bits, which cannot cancel.
const LOONY: u32 = 1 << 16;

/// The values of the stacks up to some height.
#[derive(Default)]
pub struct TopEntails {
    values: Vec<u32>,
    /// Whether a move in the last stack wins beside each Nim heap. Beside larger ones, one does if its height is odd.
    wins: Vec<bool>,
}

impl TopEntails {
    /// The highest stack. The work grows with its square.
    pub const HIGHEST: u64 = 200_000;

    /// The value of a stack that is no higher than [`TopEntails::HIGHEST`].
    pub fn value(&mut self, worker: &mut Worker, height: u64) -> Result<Option<u64>> {
        let mut marks = Vec::new();
        while self.values.len() as u64 <= height {
            worker.spend(self.values.len() as u64 / 64)?;
            marks.resize(4 * LOONY as usize, false);
            self.add_stack(&mut marks)?;
        }
        Ok(self.known(height))
    }

    fn known(&self, height: u64) -> Option<u64> {
        Some(self.values[height as usize].into()).filter(|&value| value < LOONY.into())
    }

    /// Taking the top coin wins beside just those Nim heaps beside which no move in the lower stack does.
    fn add_stack(&mut self, marks: &mut [bool]) -> Result<()> {
        let (height, width) = (self.values.len(), self.wins.len());
        marks[..width]
            .iter_mut()
            .zip(&self.wins)
            .for_each(|(mark, wins)| *mark = !wins);
        for (&low, &high) in self
            .values
            .iter()
            .skip(1)
            .zip(self.values.iter().rev())
            .take(height / 2)
        {
            marks[((low ^ (high + (high & LOONY))) % (4 * LOONY)) as usize] = true;
        }
        let wins_beyond = height % 2 == 1;
        let value = marks[..width]
            .iter()
            .position(|wins| !wins)
            .or((!wins_beyond).then_some(width));
        if value >= Some(LOONY as usize) {
            return Err(Limit::NimValue.into());
        }
        self.wins.copy_from_slice(&marks[..width]);
        self.wins.resize(
            width.max(value.map_or(0, |value| (value + 1).next_power_of_two())),
            wins_beyond,
        );
        self.values.push(value.map_or(LOONY, |value| value as u32));
        Ok(())
    }

    /// The winning moves in a stack, when the rest has this value: the lower part of a split, or `None`
    /// to take the top coin.
    pub fn winning_moves(
        &mut self,
        worker: &mut Worker,
        height: u64,
        rest: Option<u64>,
    ) -> Result<Vec<Option<u64>>> {
        self.value(worker, height)?;
        let stacks = &*self;
        let splits = |height: u64| {
            (1..=height / 2).filter(move |&low| {
                stacks
                    .known(low)
                    .zip(stacks.known(height - low))
                    .is_some_and(|(a, b)| rest == Some(a ^ b))
            })
        };
        // The players take coins in turn until one of them can win by a split, or takes the last.
        let mut lower = height.saturating_sub(1);
        while lower > 0 && rest.is_some() && splits(lower).next().is_none() {
            worker.spend(lower / 16)?;
            lower -= 1;
        }
        let taking_wins = if rest.is_none() || lower == 0 {
            height % 2 == 1
        } else {
            (height - lower).is_multiple_of(2)
        };
        Ok(taking_wins
            .then_some(None)
            .into_iter()
            .chain(splits(height).map(Some))
            .collect())
    }
}
