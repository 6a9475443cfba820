//! The searches that are compiled for one ruleset alone, as its [`Tuning`] asks.
//!
//! Each test of a tuning is a constant, so that a search which is not asked for is not compiled.

use upstar_rules::{Bitboard, Key, Searchable, Signed, Tuning};
use upstar_value::{Player, Result, Value};

use crate::guide::Consultation;
use crate::mixed::{Adopted, ErasedRules, Summand};
use crate::{Solver, outcome, value_search};

/// A ruleset with its own searches. Each answers `None` if it has none for the question.
pub(crate) trait TunedRules: ErasedRules {
    fn value(&self, solver: &mut Solver, words: &[u64]) -> Result<Option<Value>>;

    /// Whether `player` wins by starting in a sum of values and of positions of these rules.
    fn wins(
        &self,
        solver: &mut Solver,
        summands: &[Summand],
        values: &[Value],
        player: Player,
    ) -> Result<Option<bool>>;

    /// Whether it has a search for the winner of impartial sums, or else of partizan ones.
    fn has_own_search(&self, is_impartial: bool) -> bool;

    /// Gives `work` that search as its guide.
    fn consult(&self, solver: &mut Solver, work: &mut Consultation) -> Result<()>;

    /// The values of other boards on the same rectangle.
    fn board_values(
        &self,
        solver: &mut Solver,
        columns: u32,
        boards: &[Bitboard],
    ) -> Result<Option<Vec<Value>>>;
}

impl<R: Searchable> TunedRules for Adopted<R> {
    fn value(&self, solver: &mut Solver, words: &[u64]) -> Result<Option<Value>> {
        if const { matches!(R::TUNING, Tuning::Shared) } {
            return Ok(None);
        }
        let rules = &self.rules;
        let position = &Key::unpack(words);
        if const { matches!(R::TUNING, Tuning::Impartial) } {
            return value_by_either_search(solver, rules, position).map(Some);
        }
        if const { matches!(R::TUNING, Tuning::Partizan) && R::CAN_HAVE_BANDS }
            && rules.has_bands()
            && !rules.is_small(position)
        {
            return outcome::pruned_value(solver, rules, position).map(Some);
        }
        if rules.is_impartial() && !rules.is_small(position) {
            // The shared search for nim values beats its own search for any values.
            return Ok(None);
        }
        value_search::value(solver, rules, position).map(Some)
    }

    fn wins(
        &self,
        solver: &mut Solver,
        summands: &[Summand],
        values: &[Value],
        player: Player,
    ) -> Result<Option<bool>> {
        let rules = &self.rules;
        if const { matches!(R::TUNING, Tuning::Impartial) }
            && rules.is_impartial()
            && let Some(heap) = nim_sum(solver, values)
        {
            return outcome::impartial_wins(solver, rules, &unpacked(summands), heap).map(Some);
        }
        if const { matches!(R::TUNING, Tuning::Partizan) } && !rules.is_impartial() {
            let terms = unpacked(summands);
            return outcome::partizan_wins(solver, rules, &terms, values, player).map(Some);
        }
        Ok(None)
    }

    fn has_own_search(&self, is_impartial: bool) -> bool {
        match R::TUNING {
            Tuning::Impartial => is_impartial,
            Tuning::Partizan => !self.rules.is_impartial(),
            Tuning::Shared | Tuning::Values => false,
        }
    }

    fn consult(&self, solver: &mut Solver, work: &mut Consultation) -> Result<()> {
        if const { matches!(R::TUNING, Tuning::Impartial) } {
            outcome::consult_impartial(solver, &self.rules, work)
        } else if const { matches!(R::TUNING, Tuning::Partizan) } {
            outcome::consult_partizan(solver, &self.rules, work)
        } else {
            unreachable!("these rules have no search of their own")
        }
    }

    fn board_values(
        &self,
        solver: &mut Solver,
        columns: u32,
        boards: &[Bitboard],
    ) -> Result<Option<Vec<Value>>> {
        if const { R::Position::WORDS > 0 && !matches!(R::TUNING, Tuning::Shared) } {
            value_search::board_values(solver, &self.rules, columns, boards)
        } else {
            Ok(None)
        }
    }
}

/// Each position, with whether it counts negatively.
fn unpacked<P: Key>(summands: &[Summand]) -> Vec<Signed<P>> {
    let unpack = |summand: &Summand| Signed::new(P::unpack(summand.words), summand.negated);
    summands.iter().map(unpack).collect()
}

/// The value of a position. A large impartial one is first put to searches for the winner, which
/// find a small nim value sooner.
pub(super) fn value_by_either_search<R: Searchable>(
    solver: &mut Solver,
    rules: &R,
    position: &R::Position,
) -> Result<Value> {
    if const { R::SEARCHES_CHAINS }
        && let Some(value) = value_search::chain_value(solver, rules, position)?
    {
        return Ok(value);
    }
    if rules.is_impartial()
        && !rules.is_small(position)
        && let Some(nimber) = outcome::small_nimber(solver, rules, position)?
    {
        return Ok(nimber);
    }
    value_search::value(solver, rules, position)
}

/// The nim value of a sum of values, if they are all nimbers.
pub(super) fn nim_sum(solver: &Solver, values: &[Value]) -> Option<u64> {
    values
        .iter()
        .try_fold(0, |sum, &g| Some(sum ^ solver.store().as_nimber(g)?))
}
