//! The questions that can be put to a position of any ruleset.

use std::any::Any;
use std::sync::Arc;

use upstar_rules::{Bitboard, Refusal, Ruleset, Signed, Words};
use upstar_value::{Outcome, Player, Result, Value};

use super::tuned::{TunedRules, nim_sum, value_by_either_search};
use crate::mixed::{Adopted, ErasedRules, Mixed, Summand};
use crate::{Solver, outcome, value_search, vetting};

pub(crate) type SearchedRef = Arc<Searched>;

/// A position of a ruleset. Nothing here is generic, so it is compiled once for all of them.
pub(crate) struct Searched {
    pub(super) rules: Arc<dyn TunedRules>,
    pub(super) words: Words,
}

impl Searched {
    /// Another position of the same rules, on the same board.
    pub(crate) fn with_words(&self, words: &[u64]) -> SearchedRef {
        Arc::new(Searched {
            rules: self.rules.clone(),
            words: Words::from_slice(words),
        })
    }

    /// Its rules and its words, which together tell it from every other position.
    pub(crate) fn erased(&self) -> (Arc<dyn ErasedRules>, Words) {
        (self.rules.clone(), self.words.clone())
    }

    pub(crate) fn rules(&self) -> &Arc<dyn TunedRules> {
        &self.rules
    }

    pub(crate) fn summand(&self, negated: bool) -> Summand<'_> {
        Summand {
            rules: self.rules.clone(),
            words: &self.words,
            negated,
        }
    }

    /// The same position, for the shared searches.
    pub(crate) fn as_mixed(&self) -> (Mixed, Words) {
        Mixed::new(None, [self.summand(false)])
    }

    pub(crate) fn is_impartial(&self) -> bool {
        self.rules.is_impartial()
    }

    /// Whether a search for the winner is likely to cost less than the value.
    pub(crate) fn is_large(&self) -> bool {
        !self.rules.is_small(&self.words)
    }

    pub(crate) fn value(&self, solver: &mut Solver) -> Result<Value> {
        if let Some(value) = self.rules.value(solver, &self.words)? {
            return Ok(value);
        }
        let (rules, position) = self.as_mixed();
        value_by_either_search(solver, &rules, &position)
    }

    /// Its number of links, if it is long and thin, with local moves.
    pub(crate) fn chain_length(&self) -> Option<usize> {
        Some(self.rules.lay_out(&self.words)?.links.len())
    }

    /// The value, if it is a chain that every move cuts.
    pub(crate) fn chain_value(&self, solver: &mut Solver) -> Result<Option<Value>> {
        if self.chain_length().is_none() {
            return Ok(None);
        }
        // A variant is a ruleset that the shared searches know already.
        if let Some(variant) = (&*self.rules as &dyn Any).downcast_ref::<Adopted<Mixed>>() {
            return value_search::chain_value(solver, &variant.rules, &self.words);
        }
        let (rules, position) = self.as_mixed();
        value_search::chain_value(solver, &rules, &position)
    }

    /// The outcome, if a theorem gives that but not the value.
    pub(crate) fn known_outcome(&self, solver: &mut Solver) -> Result<Option<Outcome>> {
        self.rules.known_outcome(&self.words, solver)
    }

    /// The values of other boards on the same rectangle, if its ruleset has a search for many.
    pub(crate) fn board_values(
        &self,
        solver: &mut Solver,
        columns: u32,
        boards: &[Bitboard],
    ) -> Result<Option<Vec<Value>>> {
        self.rules.board_values(solver, columns, boards)
    }

    /// Why it cannot be searched, if its rules have a fault or can repeat a position.
    pub(crate) fn vet(&self, solver: &mut Solver) -> Result<Option<Refusal>> {
        // Every position is vetted as it is made, and so before any term of its sum is searched.
        if let Some(journal) = solver.engine.journal()
            && let Some(rules) = self.rules.identity()
        {
            journal.note_rulesets(&rules);
        }
        if self.rules.is_known_loopfree() {
            return Ok(None);
        }
        vetting::vet(solver, self.rules.clone(), &self.words)
    }
}

/// Whether `player` wins by starting in a sum of values and of at least one position, by search.
/// Each position comes with whether it counts negatively.
pub(crate) fn wins(
    solver: &mut Solver,
    terms: &[Signed<SearchedRef>],
    values: &[Value],
    player: Player,
) -> Result<bool> {
    let summands: Vec<Summand> = terms
        .iter()
        .map(|term| term.game.summand(term.negated))
        .collect();
    let first = &terms[0].game;
    let has_one_ruleset = summands[1..]
        .iter()
        .all(|other| first.rules.is_same_as(&*other.rules));
    if has_one_ruleset && let Some(answer) = first.rules.wins(solver, &summands, values, player)? {
        return Ok(answer);
    }
    let (rules, position) = Mixed::new(None, summands);
    let sum = [Signed::plus(position)];
    match nim_sum(solver, values) {
        Some(heap) if rules.is_impartial() => outcome::impartial_wins(solver, &rules, &sum, heap),
        _ => outcome::partizan_wins(solver, &rules, &sum, values, player),
    }
}
