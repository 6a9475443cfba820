//! How the threads of a search for the winner keep out of each other's way.
//!
//! Each thread marks the nodes on its line of play as busy. As in ABDADA, another thread leaves a
//! busy move for later. But if that move is likely to win, work on the others would be wasted, so
//! the thread joins in. Each thread orders the moves by what it has learned itself, so it is the
//! marks that keep them together.
//!
//! A thread that solves a node marks it as solved. Any other that is still inside sees that soon,
//! and returns to it. No thread ever waits, and a mark that is wrong or lost costs only time.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use upstar_value::Worker;

use super::{SearchResult, Stop, Trail};

/// A thread joins another in a move whose chance to succeed is above this. For each move that it
/// has seen fail at the node, it asks this much more.
const CHANCE_TO_JOIN: f32 = 0.04;
/// A thread looks over its line of play once in this many nodes.
const NODES_BETWEEN_CHECKS: u32 = 8;

/// The marks. The high bits of a node's hash choose a slot, which holds the hash with its lowest
/// bit set if the node is busy, and clear if it has been solved.
pub(super) struct Marks {
    slots: Box<[AtomicU64]>,
    /// Whether some thread has taken it on to tell of progress.
    has_leader: AtomicBool,
}

impl Marks {
    /// Each thread marks one line of play, so few of these are ever busy.
    const SLOT_BITS: u32 = 14;
    const BUSY: u64 = 1;

    pub(super) fn new() -> Marks {
        Marks {
            slots: bytemuck::zeroed_slice_box(1 << Self::SLOT_BITS),
            has_leader: false.into(),
        }
    }

    #[inline]
    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.slots[(hash >> (64 - Self::SLOT_BITS)) as usize]
    }

    #[inline]
    fn is_busy(&self, hash: u64) -> bool {
        self.slot(hash).load(Relaxed) == hash | Self::BUSY
    }

    fn is_solved(&self, hash: u64) -> bool {
        self.slot(hash).load(Relaxed) == hash & !Self::BUSY
    }

    /// Another busy node keeps its slot: it is the older, and so most likely the larger.
    fn set_busy(&self, hash: u64) {
        if self.slot(hash).load(Relaxed) & Self::BUSY == 0 {
            self.slot(hash).store(hash | Self::BUSY, Relaxed);
        }
    }

    fn release(&self, hash: u64, is_solved: bool) {
        if self.is_busy(hash) {
            let mark = if is_solved { hash & !Self::BUSY } else { 0 };
            self.slot(hash).store(mark, Relaxed);
        }
    }
}

/// A move that is still to be searched.
#[derive(Clone, Copy)]
pub struct Candidate {
    /// Where its search keeps the move.
    pub index: usize,
    /// The lowest comes first.
    pub score: f32,
    /// The chance that it succeeds, which would make the others needless.
    pub chance: f32,
    /// The hash of its node.
    pub hash: u64,
}

impl Candidate {
    /// In place of a chance that is not known. Threads then share the first move alone, which is
    /// the "young brothers wait" rule.
    pub const UNKNOWN_CHANCE: f32 = 1.5 * CHANCE_TO_JOIN;

    /// A move that has no score yet.
    #[inline]
    pub(crate) fn unranked(index: usize, hash: u64) -> Candidate {
        Candidate {
            index,
            score: 0.0,
            chance: 0.0,
            hash,
        }
    }
}

/// Sorts moves, best first.
pub(crate) fn sort_candidates(candidates: &mut [Candidate]) {
    candidates.sort_by(|a, b| a.score.total_cmp(&b.score));
}

/// One thread's place in a search for the winner.
pub struct Teamwork<'a> {
    /// A thread that is alone has none.
    marks: Option<&'a Marks>,
    is_recalled: &'a AtomicBool,
    /// The hashes of the nodes that this thread is in.
    line: Vec<u64>,
    nodes: u32,
    /// The top of the same line, as other processes know it.
    pub trail: Trail<'a>,
}

impl<'a> Teamwork<'a> {
    pub(super) fn new(
        marks: Option<&'a Marks>,
        is_recalled: &'a AtomicBool,
        mut trail: Trail<'a>,
    ) -> Self {
        trail.is_leader = marks.is_none_or(|marks| !marks.has_leader.swap(true, Relaxed));
        Teamwork {
            trail,
            marks,
            is_recalled,
            line: Vec::new(),
            nodes: 0,
        }
    }

    #[inline]
    pub(crate) fn is_alone(&self) -> bool {
        self.marks.is_none()
    }

    /// Whether another thread seems to be in the node with this hash.
    #[inline]
    pub(crate) fn is_busy(&self, hash: u64) -> bool {
        self.marks.is_some_and(|marks| marks.is_busy(hash))
    }

    /// Fails if another thread has solved the root, or some node on this thread's line. A search
    /// asks before it expands a node.
    #[inline]
    pub fn check(&mut self) -> SearchResult<()> {
        let Some(marks) = self.marks else {
            return Ok(());
        };
        if self.is_recalled.load(Relaxed) {
            return Err(Stop::Recalled);
        }
        self.nodes = self.nodes.wrapping_add(1);
        if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS)
            && let Some(depth) = self.line.iter().position(|&hash| marks.is_solved(hash))
        {
            return Err(Stop::Overtaken { depth });
        }
        Ok(())
    }

    /// Marks a node as busy. [`Teamwork::leave`] must follow, whatever comes of its search.
    #[inline]
    pub fn enter(&mut self, hash: u64) {
        if let Some(marks) = self.marks {
            marks.set_busy(hash);
            self.line.push(hash);
        }
    }

    /// Passes on the result of the node that was last entered. It gives nothing if another thread
    /// solved that node first. The search should then ask again, and will find it in the table.
    #[inline]
    pub fn leave<T>(&mut self, result: SearchResult<T>) -> SearchResult<Option<T>> {
        if let Some((marks, hash)) = self.marks.zip(self.line.pop()) {
            marks.release(hash, result.is_ok());
        }
        match result {
            Err(Stop::Overtaken { depth }) if depth == self.line.len() => Ok(None),
            other => other.map(Some),
        }
    }

    /// [Opens](Trail::open) the node in hand in the trail, with its sorted candidates.
    #[cold]
    pub fn open(
        &mut self,
        worker: &Worker,
        node: u64,
        total: usize,
        candidates: &mut [Candidate],
        marks: Vec<u64>,
    ) -> SearchResult<()> {
        if self.trail.open(worker, node, total, candidates, marks)? {
            candidates[0].chance = 1.0;
        }
        Ok(())
    }

    /// The move to search next, when the first `tried` of the sorted candidates have failed. It is
    /// put in its place among them.
    #[inline]
    pub fn next(
        &mut self,
        worker: &Worker,
        candidates: &mut [Candidate],
        tried: usize,
    ) -> SearchResult<Candidate> {
        let rest = &mut candidates[tried..];
        let mut place = 0;
        if let Some(marks) = self.marks {
            let least_chance = CHANCE_TO_JOIN * (1 + tried) as f32;
            let is_worth_joining =
                |next: &Candidate| next.chance > least_chance && marks.is_busy(next.hash);
            let joined = rest.iter().position(is_worth_joining);
            let chosen = joined.or_else(|| rest.iter().position(|next| !marks.is_busy(next.hash)));
            place = chosen.unwrap_or(0);
            rest[..=place].rotate_right(1);
        }
        self.trail.take(worker, place)?;
        Ok(rest[0])
    }
}

#[cfg(test)]
mod tests {
    use upstar_value::Budget;

    use super::*;
    use crate::Engine;

    fn hash(index: usize) -> u64 {
        upstar_value::table::hash(&[index as u64])
    }

    /// The order of four moves with this chance, while other threads are in the first and third.
    fn order(chance: f32) -> [usize; 4] {
        let marks = Marks::new();
        let is_recalled = AtomicBool::new(false);
        let engine = Engine::default();
        let budget = Budget::unlimited();
        let solver = engine.solver(&budget);
        let mut others = Teamwork::new(Some(&marks), &is_recalled, Trail::new(&solver));
        others.enter(hash(0));
        others.enter(hash(2));
        let mut candidates = [0, 1, 2, 3].map(|index| Candidate {
            index,
            score: 0.0,
            chance,
            hash: hash(index),
        });
        let mut team = Teamwork::new(Some(&marks), &is_recalled, Trail::new(&solver));
        let _root = team.trail.enter(&solver);
        [0, 1, 2, 3].map(|tried| {
            team.next(&solver, &mut candidates, tried)
                .ok()
                .unwrap()
                .index
        })
    }

    #[test]
    fn a_busy_move_is_joined_if_it_is_likely_and_is_otherwise_put_off() {
        assert_eq!(order(0.01), [1, 3, 0, 2]);
        assert_eq!(order(Candidate::UNKNOWN_CHANCE), [0, 1, 3, 2]);
        assert_eq!(order(0.9), [0, 2, 1, 3]);
    }

    #[test]
    fn a_thread_returns_to_a_node_that_another_has_solved() {
        let marks = Marks::new();
        let is_recalled = AtomicBool::new(false);
        let engine = Engine::default();
        let budget = Budget::unlimited();
        let solver = engine.solver(&budget);
        let team = |_| Teamwork::new(Some(&marks), &is_recalled, Trail::new(&solver));
        let [mut slow, mut quick] = [0; 2].map(team);
        for node in 0..3 {
            slow.enter(hash(node));
        }
        quick.enter(hash(1));
        assert!(matches!(quick.leave(Ok(7)), Ok(Some(7))));

        let stopped = (0..NODES_BETWEEN_CHECKS).try_for_each(|_| slow.check());
        let stopped = slow.leave(stopped).map(drop);
        assert!(matches!(stopped, Err(Stop::Overtaken { depth: 1 })));
        assert!(matches!(slow.leave(stopped), Ok(None)));
        assert!(slow.is_busy(hash(0)) && !slow.is_busy(hash(2)));
    }
}
