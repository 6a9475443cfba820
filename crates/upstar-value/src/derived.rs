//! The outline that operators on canonical forms share: cache, recursion, simplify, store.

use crate::{ByPlayer, Options, Player, Result, Value, Worker, Working};

/// An operator whose results the store remembers.
#[derive(Clone, Copy)]
pub(crate) enum Operation {
    Cool,
    Heat,
    Overheat,
    Norton,
    Product,
    Reduced,
    WithoutStars,
    AtomicWeight,
    AllSmallModel,
}

pub(crate) const KEY_WORDS: usize = 4;

impl Worker<'_> {
    /// The result of an operation on up to three values, computed once.
    pub(crate) fn remembered(
        &mut self,
        operation: Operation,
        operands: &[Value],
        compute: impl FnOnce(&mut Self) -> Result<Value>,
    ) -> Result<Value> {
        let store = self.store;
        let mut key = [operation as u64; KEY_WORDS];
        key[1..]
            .iter_mut()
            .zip(operands)
            .for_each(|(word, operand)| *word = operand.to_bits());
        if let Some(bits) = self
            .derived
            .get_or_insert_with(|| store.derived.view())
            .get(&key)
        {
            return Ok(Value::from_bits(bits));
        }
        let result = self.deeper(compute)?;
        self.derived
            .get_or_insert_with(|| store.derived.view())
            .insert(&key, result.to_bits(), self.budget)?;
        Ok(result)
    }

    /// What `change` makes of each option of `g`.
    pub(crate) fn changed_options(
        &mut self,
        g: Value,
        mut change: impl FnMut(&mut Self, Player, Value) -> Result<Value>,
    ) -> Result<ByPlayer<Options>> {
        ByPlayer::try_from_fn(|player| {
            self.options(g, player)?
                .into_iter()
                .map(|option| change(self, player, option))
                .collect()
        })
    }

    /// The value whose options are what `change` makes of those of `g`.
    pub(crate) fn map_options(
        &mut self,
        g: Value,
        change: impl FnMut(&mut Self, Player, Value) -> Result<Value>,
    ) -> Result<Value> {
        let mut options = self.changed_options(g, change)?;
        self.simplify(&mut options)
    }

    /// `g + bonus` for Left, and `g − bonus` for Right.
    pub fn reward(&mut self, player: Player, g: Value, bonus: Value) -> Result<Value> {
        let bonus = self.signed(player, bonus)?;
        self.add(g, bonus)
    }
}
