//! One thread's access to a store.

use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::arena::Summary;
use crate::cache::AnswerCache;
use crate::number::Cut;
use crate::table::{View, hash};
use crate::value::Shape;
use crate::{
    Budget, ByPlayer, Counters, Halt, Limit, Num, Options, Player, Result, Store, UpStar, Value,
};

const STEPS_BETWEEN_POLLS: u64 = 2048;
/// About how many bytes are copied, compared or hashed in the time of a step.
const BYTES_PER_STEP: usize = 16;
const LEVELS_BETWEEN_STACK_CHECKS: u32 = 16;

/// Computes with the values of one [`Store`] under one [`Budget`], on one thread.
///
/// Every operation that can take long returns a [`Halt`] when the budget ends. What it had finished
/// stays valid.
pub struct Worker<'s> {
    pub(crate) store: &'s Store,
    pub(crate) budget: &'s Budget<'s>,
    pub(crate) answers: AnswerCache,
    pub(crate) sums: View<'s>,
    shapes: View<'s>,
    /// Taken on first use, since a search needs none.
    pub(crate) derived: Option<View<'s>>,
    /// Tells the forms under construction apart in `answers`.
    pub(crate) forms: u64,
    /// Work not yet reported to the budget.
    pub counters: Counters,
    steps: u64,
    next_poll: u64,
    last_step: u64,
    depth: u32,
}

impl<'s> Worker<'s> {
    /// A worker with an empty cache of comparisons.
    pub fn new(store: &'s Store, budget: &'s Budget<'s>) -> Worker<'s> {
        Worker {
            store,
            budget,
            answers: AnswerCache::new(store.meter().lease()),
            sums: store.sums.view(),
            shapes: store.shapes.view(),
            derived: None,
            forms: 0,
            counters: Counters::default(),
            steps: 0,
            next_poll: steps_between_polls(store),
            last_step: u64::MAX,
            depth: 0,
        }
    }

    /// The store.
    #[inline]
    pub fn store(&self) -> &'s Store {
        self.store
    }

    /// The budget.
    #[inline]
    pub fn budget(&self) -> &'s Budget<'s> {
        self.budget
    }

    /// The work that this worker has done, in steps of some tens of nanoseconds.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Whether an [`attempt`](Working::attempt) is under way.
    pub fn is_attempting(&self) -> bool {
        self.last_step != u64::MAX
    }

    /// Counts work, and fails if the budget has ended.
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<()> {
        self.steps += steps;
        if self.steps >= self.next_poll {
            self.poll()
        } else {
            Ok(())
        }
    }

    /// Notes work on so many bytes, which brings the next poll nearer but counts against no allowance.
    #[inline]
    pub fn handle(&mut self, bytes: usize) -> Result<()> {
        self.next_poll = self
            .next_poll
            .saturating_sub((bytes / BYTES_PER_STEP) as u64);
        self.spend(0)
    }

    /// The same for bytes that are about to be allocated. It fails if there is no room for them.
    pub fn afford(&mut self, bytes: usize) -> Result<()> {
        self.store.meter().check(bytes, self.budget)?;
        self.handle(bytes)
    }

    /// Fails if the budget has ended. It is for work whose cost in steps is not known.
    #[cold]
    #[inline(never)]
    pub fn poll(&mut self) -> Result<()> {
        self.budget.report(std::mem::take(&mut self.counters));
        self.budget.poll()?;
        self.budget.check_memory(self.store.meter().used(), 0)?;
        if self.steps >= self.last_step {
            return Err(Halt::Allowance);
        }
        self.next_poll = self
            .last_step
            .min(self.steps + steps_between_polls(self.store));
        Ok(())
    }

    /// The value `x + ups·↑ + ∗star`.
    #[inline]
    pub fn up_star(&mut self, x: Num, rest: UpStar) -> Result<Value> {
        let shape = match Shape::inline(rest) {
            Some(shape) => shape,
            None => self.intern_up_star(rest)?,
        };
        Ok(Value { shape, offset: x })
    }

    /// ∗`n`.
    #[inline]
    pub fn nimber(&mut self, n: u64) -> Result<Value> {
        self.up_star(Num::ZERO, UpStar { ups: 0, star: n })
    }

    #[cold]
    fn intern_up_star(&mut self, x: UpStar) -> Result<Shape> {
        if x.ups.unsigned_abs() >= 1 << 62 {
            return Err(Limit::Ups.into());
        }
        let above = ByPlayer::new(!x.favours(Player::Right), x.favours(Player::Left));
        self.intern(ByPlayer::new(0, 0), &[x.ups as u64, x.star], || {
            Ok((Num::ZERO, above, Summary::leaf(x)))
        })
    }

    /// The value with these options, which must be its canonical form and not number + ups + star.
    pub(crate) fn intern_canonical(&mut self, options: &ByPlayer<Options>) -> Result<Value> {
        let cuts = ByPlayer::from_fn(|player| {
            self.store
                .best_cut(&options[player], player)
                .expect("not a number")
        });
        self.intern_form(options, cuts)
    }

    /// The same, given the form's cuts.
    pub(crate) fn intern_form(
        &mut self,
        options: &ByPlayer<Options>,
        cuts: ByPlayer<Cut>,
    ) -> Result<Value> {
        let store = self.store;
        let offset = cuts[Player::Left].at;
        let widths = ByPlayer::try_from_fn(|player| u16::try_from(options[player].len()))
            .or(Err(Limit::Width))?;
        let mut body: SmallVec<[u64; 32]> = SmallVec::new();
        for side in &options.0 {
            let start = body.len();
            body.extend(
                side.iter()
                    .map(|g| g.at(store.num_sub(g.offset, offset)).to_bits()),
            );
            body[start..].sort_unstable();
        }
        let shape = self.intern(widths, &body, || {
            let mut all = Summary::default();
            for option in body.iter().map(|&bits| Value::from_bits(bits)) {
                let one = store.summary(option.shape);
                all.depth = all.depth.max(one.depth + 1);
                all.star_width = all.star_width.max(one.star_width);
                all.has_other_stop |= one.has_other_stop || option.offset != Num::ZERO;
            }
            if usize::from(all.depth) > Limit::MAX_DEPTH {
                return Err(Limit::Depth.into());
            }
            Ok((
                store.num_sub(cuts[Player::Right].at, offset),
                ByPlayer::from_fn(|p| cuts[p].above),
                all,
            ))
        })?;
        Ok(Value { shape, offset })
    }

    /// `describe` gives the Right stop, the sides of the two cuts and the summary of a new node.
    #[inline]
    fn intern(
        &mut self,
        widths: ByPlayer<u16>,
        body: &[u64],
        describe: impl FnOnce() -> Result<(Num, ByPlayer<bool>, Summary)>,
    ) -> Result<Shape> {
        let (arena, budget) = (&self.store.arena, self.budget);
        let key = [hash(body)];
        let is_it = |entry: u64| arena.node(Shape(entry as u32)).matches(widths, body);
        if let Some(entry) = self.shapes.find(&key, is_it) {
            return Ok(Shape(entry as u32));
        }
        let (right_stop, above, summary) = describe()?;
        let entry = self.shapes.update(&key, is_it, budget, |old| match old {
            Some(entry) => Ok(entry),
            None => {
                let address = arena.push(right_stop, widths, summary, body, budget)?;
                Ok(
                    Shape::stored(address, above[Player::Left], above[Player::Right])
                        .0
                        .into(),
                )
            }
        })?;
        Ok(Shape(entry as u32))
    }

    /// Copies a value of another store into this one.
    pub fn import(&mut self, source: &Store, g: Value) -> Result<Value> {
        self.import_with(source, g, &mut FxHashMap::default())
    }

    fn import_with(
        &mut self,
        source: &Store,
        g: Value,
        done: &mut FxHashMap<Shape, Value>,
    ) -> Result<Value> {
        let offset = if g.offset.is_inline() {
            g.offset
        } else {
            self.store.num(&source.dyadic(g.offset))
        };
        if let Some(rest) = source.shape_as_up_star(g.shape) {
            return self.up_star(offset, rest);
        }
        if let Some(copy) = done.get(&g.shape) {
            return Ok(copy.at(offset));
        }
        let options = self.deeper(|worker| {
            ByPlayer::try_from_fn(|player| {
                let options = source.arena.node(g.shape).options(player);
                options
                    .map(|option| worker.import_with(source, option, done))
                    .collect::<Result<Options>>()
            })
        })?;
        let copy = self.intern_canonical(&options)?;
        done.insert(g.shape, copy);
        Ok(copy.at(offset))
    }
}

/// Any step may add two of the store's numbers, so long numbers make all steps slow.
fn steps_between_polls(store: &Store) -> u64 {
    const BITS_ADDED_IN_A_STEP: usize = 4096;
    STEPS_BETWEEN_POLLS.div_ceil(1 + (store.big_numbers.longest() / BITS_ADDED_IN_A_STEP) as u64)
}

/// A [`Worker`], or something that holds one.
pub trait Working<'s>: Sized {
    /// The worker.
    fn worker(&mut self) -> &mut Worker<'s>;

    /// Runs one level of a recursion: spends a step, and makes sure of the stack.
    #[inline]
    fn deeper<T, E: From<Halt>>(
        &mut self,
        level: impl FnOnce(&mut Self) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        self.worker().spend(1)?;
        self.worker().depth += 1;
        let result = match self.worker().depth {
            depth if !depth.is_multiple_of(LEVELS_BETWEEN_STACK_CHECKS) => level(self),
            depth if depth > Limit::MAX_RECURSION => Err(Halt::from(Limit::Recursion).into()),
            _ => match StackSegment::if_due(self.worker()) {
                Ok(_segment) => on_ample_stack(|| level(self)),
                Err(halt) => Err(halt.into()),
            },
        };
        self.worker().depth -= 1;
        result
    }

    /// Runs a step, and gives `None` if it takes more than `steps`. Steps, unlike seconds, make the
    /// result the same on every machine.
    fn within<T>(
        &mut self,
        steps: u64,
        step: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        let worker = self.worker();
        let outer = worker.last_step;
        worker.last_step = outer.min(worker.steps.saturating_add(steps));
        worker.next_poll = worker.next_poll.min(worker.last_step);
        let result = step(self);
        self.worker().last_step = outer;
        match result {
            Err(Halt::Allowance) if self.worker().steps < outer => Ok(None),
            other => other.map(Some),
        }
    }

    /// Runs an optional step, and gives `None` if it takes more than `steps` or outgrows a fixed limit.
    fn attempt<T>(
        &mut self,
        steps: u64,
        step: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        match self.within(steps, step) {
            Err(Halt::Limit(_)) => Ok(None),
            other => other,
        }
    }
}

impl<'s> Working<'s> for Worker<'s> {
    #[inline(always)]
    fn worker(&mut self) -> &mut Worker<'s> {
        self
    }
}

/// Some levels of any recursion need no more stack than this.
#[cfg(not(target_arch = "wasm32"))]
const RED_ZONE: usize = 256 << 10;
const STACK_SEGMENT: usize = 4 << 20;

fn is_stack_short() -> bool {
    #[cfg(target_arch = "wasm32")]
    return false;
    #[cfg(not(target_arch = "wasm32"))]
    stacker::remaining_stack().is_none_or(|left| left < RED_ZONE)
}

/// Goes on in a new segment of stack, if this one is nearly full.
#[inline(never)]
pub(crate) fn on_ample_stack<T>(rest: impl FnOnce() -> T) -> T {
    // A browser's stack cannot grow. It traps when it is full, and the page reports that as a limit.
    #[cfg(target_arch = "wasm32")]
    return rest();
    #[cfg(not(target_arch = "wasm32"))]
    stacker::maybe_grow(RED_ZONE, STACK_SEGMENT, rest)
}

/// Counts a segment of stack against a budget until this is dropped.
struct StackSegment<'s>(&'s Budget<'s>);

impl<'s> StackSegment<'s> {
    /// The segment that [`on_ample_stack`] is about to add, if it is.
    #[inline(never)]
    fn if_due(worker: &Worker<'s>) -> Result<Option<Self>> {
        if !is_stack_short() {
            return Ok(None);
        }
        worker
            .budget
            .check_memory(worker.store.meter().used(), STACK_SEGMENT)?;
        worker.budget.stack.fetch_add(STACK_SEGMENT, Relaxed);
        Ok(Some(StackSegment(worker.budget)))
    }
}

impl Drop for StackSegment<'_> {
    fn drop(&mut self) {
        self.0.stack.fetch_sub(STACK_SEGMENT, Relaxed);
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        self.budget.report(self.counters);
    }
}
