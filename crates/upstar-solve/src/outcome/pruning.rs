//! Canonical values, with searches for the winner in place of the values of most options.
//!
//! Let F be the game with only some of G's options. Then G = F if each other option is a gift horse: Left's is
//! not ≥ F, and Right's is not ≤ F. That takes in dominated options and most reversible ones, and needs just
//! one good move to show. An option that fails the test gets its value, and joins F.

use std::collections::VecDeque;

use smallvec::SmallVec;
use upstar_rules::Searchable;
use upstar_value::{ByPlayer, Options, Player, Value, Worker, Working};

use super::partizan::Search;
use super::state::State;
use super::{Step, Stop};
use crate::value_search::across_a_bridge;

/// An option whose value is not known.
struct Doubt<P> {
    player: Player,
    position: P,
    /// The option as its player's opponent sees it, and how good it looks from there.
    state: State<P>,
    looks: i64,
    /// The last F to which it was a gift horse. It stays one while F only gets better for its player.
    cleared_by: Option<Value>,
    was_put_off: bool,
}

/// A test may take about as many steps as finding the value from all options would.
fn allowance(weight: u32) -> u64 {
    256 << (2 * weight / 3).min(48)
}

impl<R: Searchable> Search<'_, R> {
    /// The value of any position.
    pub(super) fn value(&mut self, worker: &mut Worker, position: &R::Position) -> Step<Value> {
        let (rules, mut parts, mut total) = (self.rules, SmallVec::<[_; 4]>::new(), Value::ZERO);
        rules.split(position, |part| parts.push(rules.normalize(part)));
        for (part, negated) in parts {
            let value = match self.values.look_up(&part) {
                Some(value) => value,
                None if rules.is_small(&part) => {
                    self.values.may_forget = false;
                    self.values.component(worker, &part)?
                }
                None => {
                    let value = worker.deeper(|worker| self.by_tests(worker, &part))?;
                    self.values.remember(worker, &part, value).map(|()| value)?
                }
            };
            let value = if negated { worker.neg(value)? } else { value };
            total = worker.add(total, value)?;
        }
        Ok(total)
    }

    /// Keeps the options whose values are at hand, or else the likeliest, and gives the others with the likeliest last.
    fn doubts(
        &mut self,
        worker: &mut Worker,
        position: &R::Position,
        player: Player,
        kept: &mut Options,
    ) -> Step<Vec<Doubt<R::Position>>> {
        let (mut options, mut doubts) = (SmallVec::<[_; 32]>::new(), Vec::new());
        let held = self.values.listing.held;
        self.values
            .listing
            .moves(worker, self.rules, (position, player), |next| {
                options.push(next)
            })?;
        self.values.listing.held = held;
        for position in options {
            let mut state = State::new();
            self.add_position(worker, &mut state, &position, player == Player::Left)?;
            if state.terms.is_empty() {
                kept.push(self.value(worker, &position)?);
            } else {
                let looks = self.estimate(worker, &state)?;
                doubts.push(Doubt {
                    player,
                    position,
                    state,
                    looks,
                    cleared_by: None,
                    was_put_off: false,
                });
            }
        }
        doubts.sort_unstable_by_key(|doubt| std::cmp::Reverse(doubt.looks));
        if let Some(best) = doubts.pop_if(|_| kept.is_empty()) {
            kept.push(self.value(worker, &best.position)?);
        }
        Ok(doubts)
    }

    fn by_tests(&mut self, worker: &mut Worker, position: &R::Position) -> Step<Value> {
        worker.counters.positions += 1;
        if let Some(value) = self.values.theorem(worker, position)? {
            return Ok(value);
        }
        if let Some([g, h]) =
            across_a_bridge(self.rules, position, |part| self.value(worker, part))?
        {
            return Ok(worker.add(g, h)?);
        }
        let (mut kept, mut queue, mut cleared) =
            (ByPlayer::<Options>::default(), VecDeque::new(), Vec::new());
        let mut sides = ByPlayer::try_from_fn(|player| {
            self.doubts(worker, position, player, &mut kept[player])
        })?;
        while sides.0.iter().any(|side| !side.is_empty()) {
            queue.extend(sides.0.iter_mut().filter_map(Vec::pop));
        }
        let mut guess = worker.simplify(&mut kept.clone())?;
        while let Some(mut doubt) = queue.pop_front() {
            match self.is_gift_horse(
                worker,
                &doubt,
                guess,
                !doubt.was_put_off && !queue.is_empty(),
            )? {
                Some(true) => cleared.push(Doubt {
                    cleared_by: Some(guess),
                    ..doubt
                }),
                Some(false) => {
                    kept[doubt.player].push(self.value(worker, &doubt.position)?);
                    guess = worker.simplify(&mut kept.clone())?;
                    cleared
                        .drain(..)
                        .rev()
                        .for_each(|doubt| queue.push_front(doubt));
                }
                None => {
                    doubt.was_put_off = true;
                    queue.push_back(doubt);
                }
            }
        }
        Ok(guess)
    }

    /// Whether the option is shown to be one; or, if `may_put_off`, nothing when another thread is busy with that.
    fn is_gift_horse(
        &mut self,
        worker: &mut Worker,
        doubt: &Doubt<R::Position>,
        guess: Value,
        may_put_off: bool,
    ) -> Step<Option<bool>> {
        if let Some(earlier) = doubt.cleared_by
            && worker.at_least(doubt.player, guess, earlier)?
        {
            return Ok(Some(true));
        }
        let (mut state, guess) = (doubt.state.clone(), worker.signed(doubt.player, guess)?);
        state.add_value(worker, guess)?;
        self.last_step = worker.steps() + allowance(self.rules.weight(&doubt.position));
        match self.decide(worker, &state, may_put_off) {
            Err(Stop::Spent) => Ok(Some(false)),
            other => other,
        }
    }
}
