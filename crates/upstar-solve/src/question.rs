//! Who wins a sum, by whichever way is cheapest: theorems, values or a search for the winner.
//!
//! Theorems and cheap values come first. With one large component left, the search for the winner
//! takes over. With several, it cannot be told beforehand whether their values or a search of the
//! whole sum will be quicker, so the two take turns, with growing allowances.

use rustc_hash::FxHashMap;
use upstar_rules::Signed;
use upstar_value::{ByPlayer, Num, Outcome, Player, Result, Store, Value, Working};

use crate::advice::Estimate;
use crate::answers::Answers;
use crate::component::Component;
use crate::engine::Solver;
use crate::position::Position;
use crate::searched::{self, SearchedRef};

/// Enough steps to find a value that is small or already known.
pub(crate) const STEPS_FOR_A_CHEAP_VALUE: u64 = 2000;
/// The steps of the first turn, and the factor by which they grow. Past the last turn, the search
/// for the winner runs to its end.
const FIRST_TURN: u64 = 100_000;
const TURN_GROWTH: u64 = 4;
const LAST_TURN: u64 = 200_000_000;
/// About the steps of all the turns together.
pub(crate) const STEPS_IN_TURNS: u64 = 2 * LAST_TURN;

/// A chain of more links has too many moves for a search to be worth a turn.
const LONGEST_SEARCHED_CHAIN: usize = 400;

/// With more values than this, bounds are far cheaper than the sum, and may well decide.
const MANY_VALUES: usize = 4;
const STEPS_FOR_ATOMIC_WEIGHTS: u64 = 1_000_000;

/// A sum, of which some components have been replaced by their values.
#[derive(Clone, Default)]
pub(crate) struct Question {
    pub(crate) values: Vec<Value>,
    /// The other components, each with whether it counts negatively.
    pub(crate) open: Vec<Signed<SearchedRef>>,
}

impl Question {
    fn of(solver: &mut Solver, position: &Position) -> Result<Question> {
        let mut question = Question::default();
        for part in &position.parts {
            for component in part.components.iter() {
                question.add(solver, component, part.negated)?;
            }
        }
        Ok(question)
    }

    /// Adds a component, or its negative. One that needs no search goes in as its value.
    pub(crate) fn add(
        &mut self,
        solver: &mut Solver,
        component: &Component,
        negated: bool,
    ) -> Result<()> {
        solver.handle(Component::BYTES)?;
        if let Some(searched) = component.as_searched() {
            self.open.push(Signed::new(searched.clone(), negated));
            return Ok(());
        }
        let value = component.value(solver)?;
        self.add_value(solver, value, negated)
    }

    fn add_value(&mut self, solver: &mut Solver, value: Value, negated: bool) -> Result<()> {
        let value = if negated { solver.neg(value)? } else { value };
        self.values.push(value);
        Ok(())
    }

    /// Whether `player` wins by moving first.
    pub(crate) fn wins(&mut self, solver: &mut Solver, player: Player) -> Result<bool> {
        if let Some(answer) = self.answer_without_search(solver, player)? {
            return Ok(answer);
        }
        self.evaluate_within(solver, STEPS_FOR_A_CHEAP_VALUE)?;
        if self.open.len() > 1 {
            solver.afford(self.open.len() * Component::BYTES)?;
            self.cancel_negatives();
        }
        let has_chain = self.evaluate_chains(solver)?;

        let takes_turns = solver.steering.is_none_or(|job| job.takes_turns);
        let mut steps = FIRST_TURN;
        loop {
            if let Some(answer) = self.answer_without_search(solver, player)? {
                return Ok(answer);
            }
            // A search gains nothing on a small component, and among partizan ones an impartial
            // component is best had as a nimber.
            let is_impartial = self.is_impartial(solver.store());
            let is_worth_searching = |component: &SearchedRef| {
                component.is_large() && (is_impartial || !component.is_impartial())
            };
            if !self.open_components().all(is_worth_searching) {
                self.evaluate(solver, |solver, component| {
                    if is_worth_searching(component) {
                        return Ok(None);
                    }
                    component.value(solver).map(Some)
                })?;
                continue;
            }

            let search =
                |solver: &mut Solver| searched::wins(solver, &self.open, &self.values, player);
            let is_last_turn = self.open.len() == 1 || steps > LAST_TURN || !takes_turns;
            if is_impartial || is_last_turn && !has_chain {
                return search(solver);
            }
            if let Some(answer) = solver.attempt(steps, search)? {
                return Ok(answer);
            }
            self.evaluate_within(solver, steps)?;
            steps = steps.saturating_mul(TURN_GROWTH);
        }
    }

    /// Finds the values of those chains that every move cuts, and that no search would settle
    /// sooner. Says whether any other is left. Its value may be simple or vast, so the turns never
    /// end.
    fn evaluate_chains(&mut self, solver: &mut Solver) -> Result<bool> {
        let mut is_any_left = false;
        self.evaluate(solver, |solver, component| {
            let Some(length) = component.chain_length() else {
                return Ok(None);
            };
            if component.is_impartial() || length > LONGEST_SEARCHED_CHAIN {
                return component.chain_value(solver);
            }
            let tried = solver.attempt(FIRST_TURN, |solver| component.chain_value(solver))?;
            is_any_left |= tried.is_none();
            Ok(tried.flatten())
        })?;
        Ok(is_any_left)
    }

    fn open_components(&self) -> impl Iterator<Item = &SearchedRef> {
        self.open.iter().map(|term| &term.game)
    }

    fn are_open_components_impartial(&self) -> bool {
        self.open_components()
            .all(|component| component.is_impartial())
    }

    fn is_impartial(&self, store: &Store) -> bool {
        self.are_open_components_impartial()
            && self.values.iter().all(|&g| store.as_nimber(g).is_some())
    }

    /// Replaces each open component by its value, if `find` gives one.
    fn evaluate(
        &mut self,
        solver: &mut Solver,
        mut find: impl FnMut(&mut Solver, &SearchedRef) -> Result<Option<Value>>,
    ) -> Result<()> {
        for term in std::mem::take(&mut self.open) {
            solver.handle(Component::BYTES)?;
            match find(solver, &term.game)? {
                Some(value) => self.add_value(solver, value, term.negated)?,
                None => self.open.push(term),
            }
        }
        Ok(())
    }

    /// Replaces each open component by its value, if that takes no more than `steps`.
    fn evaluate_within(&mut self, solver: &mut Solver, steps: u64) -> Result<()> {
        self.evaluate(solver, |solver, component| {
            solver.attempt(steps, |solver| component.value(solver))
        })
    }

    /// Drops each open component together with its negative, since G − G = 0.
    fn cancel_negatives(&mut self) {
        // For each position, the indices of its terms that have no partner yet.
        let mut unpaired = FxHashMap::<_, Vec<usize>>::default();
        let mut is_kept = vec![true; self.open.len()];
        for (index, term) in self.open.iter().enumerate() {
            let alike = unpaired.entry(term.game.erased()).or_default();
            let cancels = |other: &mut usize| {
                self.open[*other].negated != term.negated || term.game.is_impartial()
            };
            if let Some(partner) = alike.pop_if(cancels) {
                is_kept[partner] = false;
                is_kept[index] = false;
            } else {
                alike.push(index);
            }
        }
        let mut is_kept = is_kept.into_iter();
        self.open.retain(|_| is_kept.next() == Some(true));
    }

    /// Whether `player` wins by moving first, if the values or a theorem tell.
    fn answer_without_search(
        &mut self,
        solver: &mut Solver,
        player: Player,
    ) -> Result<Option<bool>> {
        if self.open.is_empty() {
            return wins_with_values(solver, &self.values, player).map(Some);
        }
        let store = solver.store();
        if count_costly(store, &self.values) > 1 {
            return Ok(None);
        }
        let rest = solver.sum(&self.values)?;
        self.values = vec![rest];

        // An impartial game is infinitesimal, so any stop but 0 decides.
        let stop = store.stop(rest, player);
        if stop != Num::ZERO && self.are_open_components_impartial() {
            let outcome = store.outcome(Value::number(stop));
            return Ok(Some(outcome.wins_moving_first(player)));
        }

        // A ruleset may know the outcome of a component that stands alone.
        if let [only] = &self.open[..]
            && rest == Value::ZERO
            && let Some(outcome) = only.game.known_outcome(solver)?
        {
            let role = if only.negated {
                player.opponent()
            } else {
                player
            };
            return Ok(Some(outcome.wins_moving_first(role)));
        }
        Ok(None)
    }
}

/// How many of the values are costly to add. A number plus ups and a star is not.
fn count_costly(store: &Store, values: &[Value]) -> usize {
    let is_costly = |&&g: &&Value| store.as_up_star(g).is_none();
    values.iter().filter(is_costly).count()
}

fn wins_with_values(solver: &mut Solver, values: &[Value], player: Player) -> Result<bool> {
    if count_costly(solver.store(), values) > MANY_VALUES {
        let mut estimate = Estimate::new(solver, values)?;
        solver.attempt(STEPS_FOR_ATOMIC_WEIGHTS, |solver| {
            estimate.weigh(solver, values)
        })?;
        if let Some(answer) = estimate.wins[player] {
            return Ok(answer);
        }
    }
    Ok(solver.outcome_of_sum(values)?.wins_moving_first(player))
}

impl Position {
    /// Whether some component is so large that its winner would be searched for.
    pub fn has_large_component(&self) -> bool {
        self.components().any(Component::is_large)
    }

    /// Whether `player` wins by moving first.
    pub fn wins(&self, solver: &mut Solver, player: Player) -> Result<bool> {
        let mut question = Question::of(solver, self)?;
        Answers::to(solver, &question)?.wins(solver, &mut question, player)
    }

    /// Who wins.
    pub fn outcome(&self, solver: &mut Solver) -> Result<Outcome> {
        let mut question = Question::of(solver, self)?;
        if question.open.is_empty() && question.values.len() <= MANY_VALUES {
            return solver.outcome_of_sum(&question.values);
        }
        let answers = Answers::to(solver, &question)?;
        let wins = ByPlayer::try_from_fn(|player| answers.wins(solver, &mut question, player))?;
        Ok(Outcome::from_first_wins(wins))
    }
}
