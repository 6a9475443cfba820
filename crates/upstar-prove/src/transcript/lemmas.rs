//! The lemmas that are in force, or are being proved.
//!
//! When they outgrow their share of the memory, the cheapest are forgotten and their labels are
//! given to others. So the checker holds no more of them than the prover did.

use std::fmt::Write;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use upstar_value::{Lease, Value, Worker, lock};

use super::sums::{Standard, Sum};
use crate::failure::Result;

/// The lemmas may take one part in so many of the memory.
const SHARE_OF_MEMORY: usize = 4;
/// They give way when less than one part in so many is free, but keep half of such a part.
const RESERVE: usize = 8;
/// An allowance for a lemma and its place in the table, besides its terms.
const BYTES_PER_LEMMA: usize = 2 * size_of::<Lemma>() + 128;

/// The standard forms of a lemma's terms, sorted.
pub(super) type Key = SmallVec<[Standard; 1]>;

/// Left wins this sum if Right starts.
pub(super) struct Lemma {
    pub(super) sum: Sum,
    pub(super) plan: PlanSlot,
    /// Whether some thread has begun on it.
    pub(super) is_begun: AtomicBool,
    /// It has one once it is written.
    pub(super) label: OnceLock<u32>,
    /// The label that is waiting for it, if it is the last of a part.
    pub(super) kept_label: Option<u32>,
    /// The steps that it took, with those of the lemmas that were made for it.
    pub(super) steps: AtomicU64,
}

impl Lemma {
    pub(super) fn new(sum: Sum) -> Lemma {
        Lemma {
            sum,
            plan: PlanSlot::default(),
            is_begun: false.into(),
            label: OnceLock::new(),
            kept_label: None,
            steps: 0.into(),
        }
    }

    /// It must be written.
    pub(super) fn written_label(&self) -> u32 {
        *self.label.get().expect("a lemma is written before its use")
    }

    pub(super) fn is_written(&self) -> bool {
        self.label.get().is_some()
    }

    fn bytes(&self) -> usize {
        let texts = self.sum.terms.iter().map(|term| term.bytes());
        BYTES_PER_LEMMA + 2 * texts.sum::<usize>()
    }
}

/// Why Left wins a sum as it stands.
pub(super) enum Reason {
    /// By its values.
    Plain,
    Lemma(Arc<Lemma>),
    /// Like `/1.2.4`.
    Cuts(String),
}

/// A move in a sum. Both numbers are counted from 0, in the checker's order.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) term: usize,
    pub(super) option: usize,
}

pub(super) struct Reply {
    /// A move in the values is not named.
    pub(super) made: Option<Choice>,
    pub(super) reason: Reason,
}

impl Reply {
    /// Adds a space and its word to a line. Any lemma that it names must be written.
    pub(super) fn spell(&self, line: &mut String, is_swapped: bool) {
        line.push(' ');
        if let Some(Choice { term, option }) = self.made {
            let _ = write!(line, "{}.{}:", term + 1, option + 1);
        }
        match &self.reason {
            Reason::Plain => line.push('.'),
            Reason::Cuts(cuts) => line.push_str(cuts),
            Reason::Lemma(lemma) => {
                let label = lemma.written_label();
                let _ = write!(line, "{}{label}", if is_swapped { "-" } else { "" });
            }
        }
    }
}

/// A part whose value follows from two lemmas about it alone.
pub(super) struct ProvedValue {
    pub(super) part: Standard,
    pub(super) value: Value,
    /// Its sum is the part less the value.
    pub(super) at_least: Arc<Lemma>,
    /// Its sum is the value less the part.
    pub(super) at_most: Arc<Lemma>,
}

/// The proof of a lemma, or of the claim.
#[derive(Default)]
pub(super) struct Plan {
    pub(super) replies: Vec<Reply>,
    /// The replies need these too.
    pub(super) values: Vec<ProvedValue>,
}

impl Plan {
    /// The lemmas that it relies on.
    pub(super) fn needs(&self) -> impl Iterator<Item = &Arc<Lemma>> {
        let named = self.replies.iter().filter_map(|reply| match &reply.reason {
            Reason::Lemma(lemma) => Some(lemma),
            Reason::Plain | Reason::Cuts(_) => None,
        });
        let values = self.values.iter();
        let for_values = values.flat_map(|value| [&value.at_least, &value.at_most]);
        for_values.chain(named)
    }
}

#[derive(Default)]
enum Planning {
    #[default]
    Due,
    Made(Arc<Plan>),
    /// Its line is written, so it is not needed again.
    Spent,
}

/// One plan, which the first thread to come makes for all.
#[derive(Default)]
pub(super) struct PlanSlot(Mutex<Planning>);

impl PlanSlot {
    pub(super) fn with(plan: Plan) -> PlanSlot {
        PlanSlot(Mutex::new(Planning::Made(Arc::new(plan))))
    }

    /// The plan, unless it is spent. A thread that comes while it is being made waits.
    pub(super) fn get_or_make(
        &self,
        make: impl FnOnce() -> Result<Plan>,
    ) -> Result<Option<Arc<Plan>>> {
        let mut planning = lock(&self.0);
        if let Planning::Due = *planning {
            *planning = Planning::Made(Arc::new(make()?));
        }
        drop(planning);
        Ok(self.get())
    }

    pub(super) fn get(&self) -> Option<Arc<Plan>> {
        match &*lock(&self.0) {
            Planning::Made(plan) => Some(plan.clone()),
            Planning::Due | Planning::Spent => None,
        }
    }

    pub(super) fn spend(&self) {
        *lock(&self.0) = Planning::Spent;
    }
}

/// The lemmas about some terms, each with another value.
pub(super) type Siblings = SmallVec<[Arc<Lemma>; 2]>;

pub(super) struct Lemmas {
    table: Mutex<FxHashMap<Key, Siblings>>,
    lease: Lease,
}

impl Lemmas {
    pub(super) fn new(worker: &Worker) -> Lemmas {
        Lemmas {
            table: Mutex::default(),
            lease: worker.store().meter().lease(),
        }
    }

    pub(super) fn about(&self, key: &Key) -> Siblings {
        lock(&self.table).get(key).cloned().unwrap_or_default()
    }

    /// The lemma for a sum whose terms have this key. It is new unless one has this very value.
    pub(super) fn state(&self, worker: &Worker, key: Key, sum: Sum) -> Result<Arc<Lemma>> {
        let mut table = lock(&self.table);
        let siblings = table.entry(key).or_default();
        let has_value = |value: Value| siblings.iter().find(|known| known.sum.value == value);
        if let Some(known) = has_value(sum.value) {
            return Ok(known.clone());
        }
        let lemma = Arc::new(Lemma::new(sum));
        self.lease.grow(lemma.bytes(), worker.budget())?;
        siblings.push(lemma.clone());
        Ok(lemma)
    }

    fn are_too_many(&self, worker: &Worker) -> bool {
        let limit = worker.budget().memory();
        let reserve = limit / RESERVE;
        let is_tight = worker.memory_held() > limit - reserve;
        let room = if is_tight {
            reserve / 2
        } else {
            limit / SHARE_OF_MEMORY
        };
        self.lease.bytes() > room
    }

    /// If they have outgrown their room, forgets the cheaper half of those that are written and that
    /// no plan names. It returns their labels.
    pub(super) fn make_room(&self, worker: &Worker) -> Vec<u32> {
        let mut freed = Vec::new();
        if !self.are_too_many(worker) {
            return freed;
        }
        // A new handle to a lemma is only ever made under this lock, or from another handle.
        let mut table = lock(&self.table);
        let is_idle = |lemma: &Arc<Lemma>| lemma.is_written() && Arc::strong_count(lemma) == 1;
        let idle = table.values().flatten().filter(|lemma| is_idle(lemma));
        let mut costs = Vec::from_iter(idle.map(|lemma| lemma.steps.load(Relaxed)));
        if costs.is_empty() || !self.are_too_many(worker) {
            return freed;
        }
        let middle = costs.len() / 2;
        let (_, &mut median, _) = costs.select_nth_unstable(middle);
        table.retain(|_, siblings| {
            siblings.retain(|lemma| {
                let is_kept = !is_idle(lemma) || lemma.steps.load(Relaxed) > median;
                if !is_kept {
                    freed.extend(lemma.label.get());
                    self.lease.shrink(lemma.bytes());
                }
                is_kept
            });
            !siblings.is_empty()
        });
        freed
    }
}
