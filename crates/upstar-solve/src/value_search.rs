//! The canonical value of a position, by memoised search over its components.
//!
//! All threads start at the root and share one table. A thread marks a component as busy when it
//! enters it. Others put that move off, and come back to help only when nothing else is left.

use std::ops::{ControlFlow, Range};
use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;
use upstar_rules::{Bitboard, Key, Searchable, Theory};
use upstar_value::table::{SharedTable, View};
use upstar_value::{
    Budget, ByPlayer, Halt, KeyedTable, Options, Player, Result, Value, Worker, Working,
};

use crate::Solver;
use crate::listing::Listing;
use crate::recent::Recent;

/// Not the bits of any value.
const BUSY: u64 = 1 << 32;
/// A search that ends within this many steps never starts a thread.
const STEPS_BEFORE_THREADS: u64 = 50_000;

/// What is known of one ruleset's values.
pub(crate) struct Known {
    packed: SharedTable,
    /// In place of that, for positions whose length varies.
    keyed: KeyedTable,
    pub(crate) notes: KeyedTable,
}

pub(crate) fn known<R: Searchable>(solver: &Solver, rules: &R) -> Arc<(R, Known)> {
    let meter = solver.store().meter();
    solver.engine.memo(rules, || Known {
        packed: SharedTable::new(R::Position::WORDS, meter),
        keyed: KeyedTable::new(meter),
        notes: KeyedTable::new(meter),
    })
}

pub(crate) fn value<R: Searchable>(
    solver: &mut Solver,
    rules: &R,
    position: &R::Position,
) -> Result<Value> {
    let (store, budget, memo) = (solver.store(), solver.budget(), known(solver, rules));
    if R::Position::WORDS == 0
        && let Some(value) = rules.theorem(
            position,
            &mut Theory {
                worker: solver,
                notes: &memo.1.notes,
            },
        )?
    {
        return Ok(value);
    }
    let run = |worker: &mut Worker, shared| {
        Search {
            shared,
            ..Search::new(worker, rules, &memo.1)
        }
        .position(worker, position)
    };
    if budget.platform().threads() == 1 || solver.is_attempting() {
        return run(solver, false);
    }
    if let Some(value) = solver.within(STEPS_BEFORE_THREADS, |solver| run(solver, false))? {
        return Ok(value);
    }
    let first = OnceLock::new();
    budget.platform().in_parallel(&|| {
        let result = run(&mut Worker::new(store, budget), true);
        first.get_or_init(|| result.map_err(|halt| budget.stop(halt)));
    });
    first.into_inner().unwrap_or(Err(Halt::Interrupted))
}

/// The values of other boards on the rectangle that the rules were made for, on this thread alone.
pub(crate) fn board_values<R: Searchable>(
    solver: &mut Solver,
    rules: &R,
    columns: u32,
    boards: &[Bitboard],
) -> Result<Option<Vec<Value>>> {
    let memo = known(solver, rules);
    let (mut search, mut values) = (
        Search::new(solver, rules, &memo.1),
        Vec::with_capacity(boards.len()),
    );
    // Boards in a sweep share most of their components, where they stand. The others are normalised for some
    // boards before any is looked up, so that the lookups overlap.
    let (mut placed, mut unknown) = (Recent::<R::Position, Value>::new(), Vec::new());
    for few in boards.chunks(16) {
        for &board in few {
            let Some(position) = rules.on_same_board(columns, board) else {
                return Ok(None);
            };
            let mut total = Ok(Value::ZERO);
            rules.split(
                &position,
                #[inline(always)]
                |part| match (placed.get(&part), total) {
                    (Some(value), Ok(sum)) => total = solver.add(sum, value),
                    _ => {
                        search.push_term(part.clone());
                        unknown.push((values.len(), part));
                    }
                },
            );
            values.push(total?);
        }
        for (term, (index, part)) in unknown.drain(..).enumerate() {
            let value = search
                .sum(solver, term..term + 1, false)?
                .expect("nothing is put off");
            placed.set(part, value);
            values[index] = solver.add(values[index], value)?;
        }
        search.terms.clear();
        solver.spend(32)?;
    }
    Ok(Some(values))
}

pub(crate) struct Search<'a, R: Searchable> {
    rules: &'a R,
    known: &'a Known,
    table: View<'a>,
    /// Whether other threads are at work on the table.
    shared: bool,
    /// Whether values are cheap to find again, so that none need be kept when memory is short.
    pub(crate) may_forget: bool,
    /// A stack of components in normal form, each with whether it counts negatively.
    terms: Vec<(R::Position, bool)>,
    /// A stack of moves.
    pending: Vec<Pending<R::Position>>,
    /// One player's moves from the position in hand.
    children: Vec<R::Position>,
    recent: Recent<R::Position, Value>,
    /// For these stacks, and those of a search that this one serves.
    pub(crate) listing: Listing,
}

/// A move whose value is still to be found.
#[derive(Clone)]
struct Pending<P> {
    player: Player,
    position: P,
    terms: Range<usize>,
}

/// The least nimber that is not among these.
fn mex(worker: &mut Worker, nimbers: &[Value]) -> Result<Value> {
    let mut seen = SmallVec::<[u64; 2]>::from_elem(0, nimbers.len() / 64 + 1);
    for n in nimbers
        .iter()
        .filter_map(|&g| worker.store().as_nimber(g))
        .filter(|&n| n < nimbers.len() as u64)
    {
        seen[n as usize / 64] |= 1 << (n % 64);
    }
    let full = seen.iter().take_while(|&&word| word == u64::MAX).count();
    worker.nimber(64 * full as u64 + u64::from(seen[full].trailing_ones()))
}

/// Two values whose sum is that of a component, if one of its [`Searchable::bridges`] gives equal bounds.
#[inline(always)]
pub(crate) fn across_a_bridge<R: Searchable, E>(
    rules: &R,
    position: &R::Position,
    mut value: impl FnMut(&R::Position) -> std::result::Result<Value, E>,
) -> std::result::Result<Option<[Value; 2]>, E> {
    let mut halves = |[bank, longer, rest]: [R::Position; 3]| {
        let bank = value(&bank)?;
        Ok(if bank == value(&longer)? {
            Some([bank, value(&rest)?])
        } else {
            None
        })
    };
    let found = rules.bridges(position, |bridge| {
        halves(bridge)
            .transpose()
            .map_or(ControlFlow::Continue(()), ControlFlow::Break)
    });
    found.break_value().transpose()
}

impl<'a, R: Searchable> Search<'a, R> {
    const IS_PACKED: bool = R::Position::WORDS > 0;

    /// A search on one thread.
    pub(crate) fn new(worker: &Worker, rules: &'a R, known: &'a Known) -> Self {
        Search {
            rules,
            known,
            table: known.packed.view(),
            shared: false,
            may_forget: false,
            terms: Vec::new(),
            pending: Vec::new(),
            children: Vec::new(),
            recent: Recent::new(),
            listing: Listing::new(worker),
        }
    }

    /// The value of any position. A search that has failed must not be used again.
    pub(crate) fn position(
        &mut self,
        worker: &mut Worker,
        position: &R::Position,
    ) -> Result<Value> {
        let terms = self.push_terms(position);
        let value = self.sum(worker, terms.clone(), false)?;
        self.terms.truncate(terms.start);
        Ok(value.expect("nothing is put off"))
    }

    /// The value of a component in normal form.
    #[inline(always)]
    pub(crate) fn component(
        &mut self,
        worker: &mut Worker,
        position: &R::Position,
    ) -> Result<Value> {
        match self.look_up(position) {
            Some(value) => Ok(value),
            None => Ok(self
                .solve(worker, position.clone(), false)?
                .expect("nothing is put off")),
        }
    }

    /// The same, if it is in the table.
    #[inline(always)]
    pub(crate) fn look_up(&self, position: &R::Position) -> Option<Value> {
        let bits = position.with_words(|key| {
            if Self::IS_PACKED {
                self.table.get(key)
            } else {
                self.known.keyed.get(key)
            }
        });
        bits.filter(|&bits| bits != BUSY).map(Value::from_bits)
    }

    /// Notes the value of a component in normal form.
    pub(crate) fn remember(
        &mut self,
        worker: &Worker,
        position: &R::Position,
        value: Value,
    ) -> Result<()> {
        self.update(position, worker.budget(), |_| value.to_bits())
    }

    /// Whether only what is needed should be kept.
    pub(crate) fn is_short_of_memory(&self, worker: &Worker) -> bool {
        self.listing.lease.in_use() >= worker.budget().memory() / 8 * 5
    }

    /// See [`Searchable::theorem`].
    #[inline(always)]
    pub(crate) fn theorem(
        &self,
        worker: &mut Worker,
        position: &R::Position,
    ) -> Result<Option<Value>> {
        self.rules.theorem(
            position,
            &mut Theory {
                worker,
                notes: &self.known.notes,
            },
        )
    }

    /// Replaces a component's entry by what `change` makes of it.
    #[inline(always)]
    fn update(
        &mut self,
        position: &R::Position,
        budget: &Budget,
        change: impl FnOnce(Option<u64>) -> u64,
    ) -> Result<()> {
        position.with_words(|key| match Self::IS_PACKED {
            true => self
                .table
                .update(key, |_| true, budget, |old| Ok(change(old)))
                .map(drop),
            false => self.known.keyed.update(key, budget, change),
        })
    }

    #[inline(always)]
    fn push_term(&mut self, part: R::Position) {
        let term = self.rules.normalize(part);
        if Self::IS_PACKED {
            term.0.with_words(|key| self.table.prefetch(key));
        }
        self.terms.push(term);
    }

    #[inline(always)]
    fn push_terms(&mut self, position: &R::Position) -> Range<usize> {
        let start = self.terms.len();
        self.rules.split(position, |part| self.push_term(part));
        start..self.terms.len()
    }

    /// The sum of some terms; or, if `may_put_off`, `None` when another thread is busy with one.
    #[inline(always)]
    fn sum(
        &mut self,
        worker: &mut Worker,
        terms: Range<usize>,
        may_put_off: bool,
    ) -> Result<Option<Value>> {
        let mut total = Value::ZERO;
        for index in terms {
            let (position, negated) = &self.terms[index];
            let negated = *negated;
            let value = match self.look_up(position) {
                Some(value) => value,
                None => match self.solve(worker, position.clone(), may_put_off)? {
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
            self.update(&position, budget, |old| {
                found = old;
                old.unwrap_or(BUSY)
            })?;
            match found {
                Some(BUSY) if may_put_off => return Ok(None),
                None | Some(BUSY) => {}
                Some(bits) => return Ok(Some(Value::from_bits(bits))),
            }
        }
        let proved = self.theorem(worker, &position)?;
        let value = match (proved, self.rules.solitaire(&position)) {
            (Some(value), _) => value,
            (None, Some((player, most))) => {
                worker.deeper(|worker| self.solitaire(worker, &position, player, most))?
            }
            (None, None) => worker.deeper(|worker| self.by_options(worker, &position))?,
        };
        if !self.may_forget || !self.is_short_of_memory(worker) {
            self.update(&position, budget, |_| value.to_bits())?;
        }
        Ok(Some(value))
    }

    /// Every move is split and normalised before any is looked up, so that the lookups overlap.
    #[inline(always)]
    fn by_options(&mut self, worker: &mut Worker, position: &R::Position) -> Result<Value> {
        worker.counters.positions += 1;
        if let Some([g, h]) =
            across_a_bridge(self.rules, position, |part| self.position(worker, part))?
        {
            return worker.add(g, h);
        }
        let (bottom, first, is_impartial) = (
            self.terms.len(),
            self.pending.len(),
            self.rules.is_impartial(),
        );
        let (mut options, held) = (ByPlayer::<Options>::default(), self.listing.held);
        for &player in &Player::BOTH[..if is_impartial { 1 } else { 2 }] {
            self.listing
                .moves(worker, self.rules, (position, player), |next| {
                    if Self::IS_PACKED {
                        self.recent.prefetch(&next);
                    }
                    self.children.push(next);
                })?;
            for index in 0..self.children.len() {
                let position = self.children[index].clone();
                match self.recent.get(&position) {
                    Some(value) => {
                        worker.store().prefetch(value);
                        options[player].push(value);
                    }
                    None => {
                        if !(1..=2).contains(&R::Position::WORDS) {
                            worker.spend(8 + position.length() as u64)?;
                        }
                        let terms = self.push_terms(&position);
                        self.pending.push(Pending {
                            player,
                            position,
                            terms,
                        });
                    }
                }
            }
            self.children.clear();
        }
        let (mut next, first_round) = (first, self.pending.len());
        worker.spend(((first_round - first) * R::Position::WORDS.pow(2)) as u64)?;
        while let Some(Pending {
            player,
            position,
            terms,
        }) = self.pending.get(next).cloned()
        {
            match self.sum(worker, terms.clone(), self.shared && next < first_round)? {
                Some(value) => {
                    worker.store().prefetch(value);
                    options[player].push(value);
                    self.recent.set(position, value);
                }
                None => self.pending.push(Pending {
                    player,
                    position,
                    terms,
                }),
            }
            next += 1;
        }
        self.pending.truncate(first);
        self.terms.truncate(bottom);
        self.listing.held = held;
        if is_impartial {
            worker.spend(options[Player::Left].len() as u64 / 4)?;
            return mex(worker, &options[Player::Left]);
        }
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
            best = if worker.at_least(player, length, best)? {
                length
            } else {
                best
            };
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
