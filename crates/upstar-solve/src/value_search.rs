//! The canonical value of a position, by memoised search over its components.
//!
//! All threads start at the root and share one table. A thread marks a component as busy when it
//! enters it. Others put that move off, and come back to help only when nothing else is left.

use std::ops::{ControlFlow, Range};
use std::sync::OnceLock;

use smallvec::SmallVec;
use upstar_rules::{Key, Known, Ruleset};
use upstar_value::table::{SharedTable, View};
use upstar_value::{ByPlayer, Halt, Options, Player, Result, Value, Worker, Working};

use crate::Solver;

/// Not the bits of any value.
const BUSY: u64 = 1 << 32;
/// A search that ends within this many steps never starts a thread.
const STEPS_BEFORE_THREADS: u64 = 50_000;

pub(crate) fn value<R: Ruleset>(solver: &mut Solver, rules: &R, position: &R::Position) -> Result<Value> {
    let (store, budget) = (solver.store(), solver.budget());
    let memo = solver.engine.memo(rules, || SharedTable::new(R::Position::WORDS, store.meter()));
    let run = |worker: &mut Worker, shared| {
        Search { rules, table: memo.1.view(), shared, terms: Vec::new() }.position(worker, position)
    };
    if budget.platform().threads() == 1 || solver.is_attempting() {
        return run(solver, false);
    }
    if let Some(value) = solver.attempt(STEPS_BEFORE_THREADS, |solver| run(solver, false))? {
        return Ok(value);
    }
    let first = OnceLock::new();
    budget.platform().in_parallel(&|| {
        let result = run(&mut Worker::new(store, budget), true);
        first.get_or_init(|| result.map_err(|halt| budget.stop(halt)));
    });
    first.into_inner().unwrap_or(Err(Halt::Interrupted))
}

struct Search<'a, R: Ruleset> {
    rules: &'a R,
    table: View<'a>,
    /// Whether other threads are at work on the table.
    shared: bool,
    /// A stack of components in normal form, each with whether it counts negatively.
    terms: Vec<(R::Position, bool)>,
}

#[inline(always)]
fn with_key<P: Key, T>(position: &P, use_key: impl FnOnce(&[u64]) -> T) -> T {
    let mut words = [0; SharedTable::MAX_KEY_WORDS];
    position.pack(&mut words[..P::WORDS]);
    use_key(&words[..P::WORDS])
}

impl<R: Ruleset> Search<'_, R> {
    fn position(&mut self, worker: &mut Worker, position: &R::Position) -> Result<Value> {
        let terms = self.push_terms(position);
        let value = self.sum(worker, terms.clone(), false)?;
        self.terms.truncate(terms.start);
        Ok(value.expect("nothing is put off"))
    }

    #[inline(always)]
    fn push_terms(&mut self, position: &R::Position) -> Range<usize> {
        let start = self.terms.len();
        self.rules.split(position, |part| self.terms.push(self.rules.normalize(part)));
        start..self.terms.len()
    }

    /// The sum of some terms; or, if `may_put_off`, `None` when another thread is busy with one.
    #[inline(always)]
    fn sum(&mut self, worker: &mut Worker, terms: Range<usize>, may_put_off: bool) -> Result<Option<Value>> {
        let mut total = Value::ZERO;
        for index in terms {
            let (position, negated) = &self.terms[index];
            let negated = *negated;
            let value = match with_key(position, |key| self.table.get(key)) {
                Some(bits) if bits != BUSY => Value::from_bits(bits),
                _ => match self.solve(worker, position.clone(), may_put_off)? {
                    Some(value) => value,
                    None => return Ok(None),
                },
            };
            let value = if negated { worker.neg(value)? } else { value };
            total = worker.add(total, value)?;
        }
        Ok(Some(total))
    }

    #[inline(never)]
    fn solve(
        &mut self,
        worker: &mut Worker,
        position: R::Position,
        may_put_off: bool,
    ) -> Result<Option<Value>> {
        let budget = worker.budget();
        if self.shared {
            let mut found = None;
            with_key(&position, |key| {
                self.table.update(
                    key,
                    |_| true,
                    budget,
                    |old| {
                        found = old;
                        Ok(old.unwrap_or(BUSY))
                    },
                )
            })?;
            match found {
                Some(BUSY) if may_put_off => return Ok(None),
                None | Some(BUSY) => {}
                Some(bits) => return Ok(Some(Value::from_bits(bits))),
            }
        }
        let value = match (self.rules.closed_form(&position), self.rules.solitaire(&position)) {
            (Some(Known::Integer(n)), _) => Value::number(worker.store().integer(n)),
            (Some(Known::Nimber(n)), _) => worker.nimber(n)?,
            (None, Some((player, most))) => {
                worker.deeper(|worker| self.solitaire(worker, &position, player, most))?
            }
            (None, None) => worker.deeper(|worker| self.by_options(worker, &position))?,
        };
        with_key(&position, |key| self.table.insert(key, value.to_bits(), budget))?;
        Ok(Some(value))
    }

    /// Every move is split and normalised before any is looked up, so that the lookups overlap.
    #[inline(always)]
    fn by_options(&mut self, worker: &mut Worker, position: &R::Position) -> Result<Value> {
        worker.counters.positions += 1;
        let (rules, bottom) = (self.rules, self.terms.len());
        let mut moves: SmallVec<[(Player, u32, u32); 64]> = SmallVec::new();
        for player in Player::BOTH {
            let _ = rules.moves::<()>(position, player, |_, next| {
                let terms = self.push_terms(&next);
                moves.push((player, terms.start as u32, terms.end as u32));
                ControlFlow::Continue(())
            });
        }
        worker.spend((moves.len() * R::Position::WORDS.pow(2)) as u64)?;
        let mut options: ByPlayer<Options> = ByPlayer::default();
        let (mut next, first_round) = (0, moves.len());
        while let Some(&(player, start, end)) = moves.get(next) {
            match self.sum(worker, start as usize..end as usize, self.shared && next < first_round)? {
                Some(value) => options[player].push(value),
                None => moves.push((player, start, end)),
            }
            next += 1;
        }
        self.terms.truncate(bottom);
        worker.simplify(&mut options)
    }

    /// The length of `player`'s longest line of play, which is found once it reaches `most`.
    fn solitaire(
        &mut self,
        worker: &mut Worker,
        position: &R::Position,
        player: Player,
        most: u32,
    ) -> Result<Value> {
        worker.counters.positions += 1;
        let (rules, store) = (self.rules, worker.store());
        let [one, most] = [1, most].map(|n| store.integer(player.signed(n.into())));
        let mut best = Value::ZERO;
        let mut try_move = |next| -> Result<bool> {
            worker.spend(R::Position::WORDS.pow(2) as u64)?;
            let length = store.translate(self.position(worker, &next)?, one);
            best = if worker.at_least(player, length, best)? { length } else { best };
            Ok(best == Value::number(most))
        };
        let stopped = rules.moves(position, player, |_, next| match try_move(next) {
            Ok(false) => ControlFlow::Continue(()),
            other => ControlFlow::Break(other),
        });
        stopped.break_value().transpose()?;
        Ok(best)
    }
}
