//! The canonical value of a position, by memoised search over its components.
//!
//! All threads start at the root and share one table. A thread marks a component as busy when it
//! enters it. Others put that move off, and come back to help only when nothing else is left.

use std::ops::{ControlFlow, Range};
use std::sync::OnceLock;

use upstar_rules::{Key, Ruleset};
use upstar_value::table::{SharedTable, View};
use upstar_value::{ByPlayer, Halt, Options, Player, Result, Value, Worker, Working};

use crate::Solver;
use crate::recent::{Recent, with_key};

/// Not the bits of any value.
const BUSY: u64 = 1 << 32;
/// A search that ends within this many steps never starts a thread.
const STEPS_BEFORE_THREADS: u64 = 50_000;

pub(crate) fn value<R: Ruleset>(solver: &mut Solver, rules: &R, position: &R::Position) -> Result<Value> {
    let (store, budget) = (solver.store(), solver.budget());
    let memo = solver.engine.memo(rules, || SharedTable::new(R::Position::WORDS, store.meter()));
    let run = |worker: &mut Worker, shared| {
        Search {
            rules,
            table: memo.1.view(),
            shared,
            recent: Recent::new(),
            terms: Vec::new(),
            pending: Vec::new(),
            children: Vec::new(),
        }
        .position(worker, position)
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
    /// A stack of moves.
    pending: Vec<Pending<R::Position>>,
    /// One player's moves from the position in hand.
    children: Vec<R::Position>,
    recent: Recent<R::Position>,
}

/// A move whose value is still to be found.
#[derive(Clone)]
struct Pending<P> {
    player: Player,
    position: P,
    terms: Range<usize>,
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
        self.rules.split(position, |part| {
            let term = self.rules.normalize(part);
            with_key(&term.0, |key| self.table.prefetch(key));
            self.terms.push(term);
        });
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
            (Some(n), _) => Value::number(worker.store().integer(n)),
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
        let (rules, bottom, first) = (self.rules, self.terms.len(), self.pending.len());
        let mut options: ByPlayer<Options> = ByPlayer::default();
        for player in Player::BOTH {
            let _ = rules.sensible_moves::<()>(position, player, |_, position| {
                self.recent.prefetch(&position);
                self.children.push(position);
                ControlFlow::Continue(())
            });
            for index in 0..self.children.len() {
                let position = self.children[index].clone();
                match self.recent.get(&position) {
                    Some(value) => {
                        worker.store().prefetch(value);
                        options[player].push(value);
                    }
                    None => {
                        let terms = self.push_terms(&position);
                        self.pending.push(Pending { player, position, terms });
                    }
                }
            }
            self.children.clear();
        }
        let (mut next, first_round) = (first, self.pending.len());
        worker.spend(((first_round - first) * R::Position::WORDS.pow(2)) as u64)?;
        while let Some(Pending { player, position, terms }) = self.pending.get(next).cloned() {
            match self.sum(worker, terms.clone(), self.shared && next < first_round)? {
                Some(value) => {
                    worker.store().prefetch(value);
                    options[player].push(value);
                    self.recent.set(position, value);
                }
                None => self.pending.push(Pending { player, position, terms }),
            }
            next += 1;
        }
        self.pending.truncate(first);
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
