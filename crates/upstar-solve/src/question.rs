//! Who wins a sum, by whichever way is cheapest: theorems, values or a search for the winner.

use rustc_hash::FxHashMap;
use upstar_value::{ByPlayer, Outcome, Player, Result, Value, Working};

use crate::searched::{self, Shared};
use crate::{Component, Estimate, Position, Solver};

/// Enough steps to find a value that is small or already known.
const GLANCE: u64 = 2000;
/// With several large components, their values and the search take turns, each with four times as many steps as last time.
const FIRST_TURN: u64 = 100_000;
const LAST_TURN: u64 = 200_000_000;

/// With more components than this, bounds are far cheaper than sums, and may well decide.
const MANY_COMPONENTS: usize = 4;

/// A sum, of which some components have been replaced by their values.
#[derive(Clone, Default)]
pub(crate) struct Question {
    pub(crate) values: Vec<Value>,
    pub(crate) open: Vec<(Shared, bool)>,
}

impl Question {
    pub(crate) fn add(
        &mut self,
        solver: &mut Solver,
        component: &Component,
        negated: bool,
    ) -> Result<()> {
        solver.handle(Component::BYTES)?;
        match component.as_searched() {
            Some(searched) => self.open.push((searched.clone(), negated)),
            None => self.values.push(
                component
                    .value(solver)
                    .and_then(|g| solver.signed(side(negated), g))?,
            ),
        }
        Ok(())
    }

    fn of(solver: &mut Solver, position: &Position) -> Result<Question> {
        let mut question = Question::default();
        for part in &position.parts {
            part.components
                .iter()
                .try_for_each(|component| question.add(solver, component, part.negated))?;
        }
        Ok(question)
    }

    /// Replaces each component by its value, if that takes no more steps than `allowance` gives it.
    fn close(
        &mut self,
        solver: &mut Solver,
        allowance: impl Fn(&Shared) -> Option<u64>,
    ) -> Result<()> {
        for (component, negated) in std::mem::take(&mut self.open) {
            solver.handle(Component::BYTES)?;
            let value = match allowance(&component) {
                Some(0) => None,
                Some(steps) => solver.attempt(steps, |solver| component.value(solver))?,
                None => Some(component.value(solver)?),
            };
            match value {
                Some(value) => self.values.push(solver.signed(side(negated), value)?),
                None => self.open.push((component, negated)),
            }
        }
        Ok(())
    }

    /// Drops each component together with its negative.
    fn cancel(&mut self) {
        let mut waiting = FxHashMap::<_, Vec<_>>::default();
        let mut is_kept = vec![true; self.open.len()];
        for (index, (component, negated)) in self.open.iter().enumerate() {
            let alike = waiting.entry(component.erased()).or_default();
            match alike.pop_if(|&mut (_, other)| other != *negated || component.is_impartial()) {
                Some((twin, _)) => (is_kept[twin], is_kept[index]) = (false, false),
                None => alike.push((index, *negated)),
            }
        }
        let mut is_kept = is_kept.into_iter();
        self.open.retain(|_| is_kept.next() == Some(true));
    }

    /// The answer, if it takes no search for the winner.
    fn answer(&mut self, solver: &mut Solver, player: Player) -> Result<Option<bool>> {
        if self.open.is_empty() {
            return wins_with_values(solver, &self.values, player).map(Some);
        } else if self
            .values
            .iter()
            .filter(|&&g| solver.store().as_up_star(g).is_none())
            .count()
            > 1
        {
            return Ok(None);
        }
        let rest = solver.sum(&self.values)?;
        self.values = vec![rest];
        // An impartial game is infinitesimal, so any stop but 0 decides.
        let stop = solver.store().stop(rest, player);
        if stop != upstar_value::Num::ZERO
            && self
                .open
                .iter()
                .all(|(component, _)| component.is_impartial())
        {
            return Ok(Some(
                solver
                    .store()
                    .outcome(Value::number(stop))
                    .wins_moving_first(player),
            ));
        }
        let ([(component, negated)], Value::ZERO) = (&self.open[..], rest) else {
            return Ok(None);
        };
        Ok(component.known_outcome(solver)?.map(|outcome| {
            outcome.wins_moving_first(if *negated { player.opponent() } else { player })
        }))
    }

    /// Whether `player` wins by moving first.
    pub(crate) fn wins(&mut self, solver: &mut Solver, player: Player) -> Result<bool> {
        if let Some(answer) = self.answer(solver, player)? {
            return Ok(answer);
        }
        self.close(solver, |_| Some(GLANCE))?;
        if self.open.len() > 1 {
            solver.afford(self.open.len() * Component::BYTES)?;
            self.cancel();
        }
        let mut steps = FIRST_TURN;
        loop {
            if let Some(answer) = self.answer(solver, player)? {
                return Ok(answer);
            }
            // A search gains nothing on a small component, and among partizan ones an impartial component is best had as a nimber.
            let is_impartial = self
                .open
                .iter()
                .all(|(component, _)| component.is_impartial())
                && self
                    .values
                    .iter()
                    .all(|&g| solver.store().as_nimber(g).is_some());
            let is_searched = |component: &Shared| {
                component.is_large() && (is_impartial || !component.is_impartial())
            };
            if !self
                .open
                .iter()
                .all(|(component, _)| is_searched(component))
            {
                self.close(solver, |component| is_searched(component).then_some(0))?;
            } else if self.open.len() == 1 || is_impartial || steps > LAST_TURN {
                return searched::wins(solver, &self.open, &self.values, player);
            } else if let Some(answer) = solver.attempt(steps, |solver| {
                searched::wins(solver, &self.open, &self.values, player)
            })? {
                return Ok(answer);
            } else {
                self.close(solver, |_| Some(steps))?;
                steps *= 4;
            }
        }
    }
}

fn side(negated: bool) -> Player {
    if negated { Player::Right } else { Player::Left }
}

fn wins_with_values(solver: &mut Solver, values: &[Value], player: Player) -> Result<bool> {
    if values
        .iter()
        .filter(|&&g| solver.store().as_up_star(g).is_none())
        .count()
        > MANY_COMPONENTS
    {
        let mut estimate = Estimate::new(solver, values)?;
        solver.attempt(1_000_000, |solver| estimate.weigh(solver, values))?;
        if let Some(answer) = estimate.wins[player] {
            return Ok(answer);
        }
    }
    Ok(solver.outcome_of_sum(values)?.wins_moving_first(player))
}

impl Position {
    /// Whether `player` wins by moving first.
    pub fn wins(&self, solver: &mut Solver, player: Player) -> Result<bool> {
        Question::of(solver, self)?.wins(solver, player)
    }

    /// Who wins.
    pub fn outcome(&self, solver: &mut Solver) -> Result<Outcome> {
        let mut question = Question::of(solver, self)?;
        if question.open.is_empty() && question.values.len() <= MANY_COMPONENTS {
            return solver.outcome_of_sum(&question.values);
        }
        Ok(Outcome::from_first_wins(ByPlayer::try_from_fn(|player| {
            question.wins(solver, player)
        })?))
    }
}
