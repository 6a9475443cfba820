//! The top of a search's line of play, in terms that other processes understand.
//!
//! A node and a move each have a *mark*: a hash that is the same in every process. Marks only ever
//! choose the order of work, so one that is wrong costs only time. They serve three ends:
//!
//! - The moves that a search is under are recorded as *begun*. A later run takes those first, and
//!   the others in their old order. What it has learned by then might leave all that work unused.
//! - A job of a cluster is [steered](Steering) down a path of marks, and reports the line that it ends on.
//! - The first two nodes tell how much of the root is settled.
//!
//! Marks cost a little, so a depth is *tracked* only while the nodes there have lately been costly.

use std::cmp::Reverse;

use upstar_rules::Words;
use upstar_value::table::hash;
use upstar_value::{Halt, Portion, Result, Settled, Worker};

use super::steering::{Fork, Steering};
use crate::engine::Solver;
use crate::journal::{History, Journal};

/// A depth is tracked while its nodes take so many steps. At first it is taken that they do.
const STEPS_TO_TRACK: u64 = 1 << 13;
const FIRST_GUESS: u64 = 1 << 16;
/// The steps at a depth are a running maximum, which loses one part in so many at each node.
const DECAY: u64 = 4;
/// A move is recorded as begun once it has one part in so many of the steps of the root's move, within
/// these bounds. It is recorded again whenever its steps have grown by one part in [`GROWTH`].
const SHARE_TO_NOTICE: u64 = 1 << 10;
const LEAST_TO_NOTICE: u64 = 1 << 18;
const MOST_TO_NOTICE: u64 = 1 << 26;
const GROWTH: u64 = 4;
/// The least steps that a move counts for if a job is steered to it, so that its result is shared.
const STEERED_STEPS: u64 = 1 << 26;

/// A move that is still open.
struct OpenMove {
    mark: u64,
    /// The steps that earlier searches spent under it.
    inherited: u64,
}

/// A tracked node.
struct Level {
    node: u64,
    /// All its moves, with those that were settled before any was searched.
    total: usize,
    /// In the order of their search.
    moves: Vec<OpenMove>,
    /// How many of those have been taken up. The last of them is in hand.
    taken: usize,
    is_steered: bool,
    /// The steps of the worker when the first move was taken up, and when the last was.
    first_step: u64,
    latest_step: u64,
    /// The steps under the move in hand, when it was last recorded.
    recorded: u64,
}

impl Level {
    fn in_hand(&self) -> Option<&OpenMove> {
        self.moves.get(self.taken.checked_sub(1)?)
    }

    /// The steps under that move, with those of earlier searches.
    fn steps_in_hand(&self, worker: &Worker) -> u64 {
        let steps = |made: &OpenMove| made.inherited + worker.steps() - self.latest_step;
        self.in_hand().map_or(0, steps)
    }

    /// Records that move as begun, unless it has no steps.
    fn record(&mut self, worker: &Worker, journal: &Journal) {
        let steps = self.steps_in_hand(worker);
        if steps > 0 {
            let open = Vec::from_iter(self.open().iter().map(|open| open.mark));
            journal.record_begun(worker.budget(), self.node, &open, steps);
            self.recorded = steps;
        }
    }

    /// The moves from the one in hand on.
    fn open(&self) -> &[OpenMove] {
        &self.moves[self.taken.saturating_sub(1)..]
    }

    /// Their marks, but for any move that leads where one that has failed did.
    fn open_marks(&self) -> Vec<u64> {
        let failed = &self.moves[..self.taken.saturating_sub(1)];
        let marks = self.open().iter().map(|open| open.mark);
        let is_new = |mark: &u64| failed.iter().all(|other| other.mark != *mark);
        marks.filter(is_new).collect()
    }

    fn portion(&self) -> Portion {
        Portion::new(self.total.saturating_sub(self.open().len()), self.total)
    }
}

/// A node that has been entered. It must be left, whatever comes of its search.
#[must_use]
pub struct Entered {
    first_step: u64,
}

/// One thread's line of play.
pub struct Trail<'s> {
    journal: Option<&'s Journal>,
    steering: Option<&'s Steering>,
    /// How many nodes are open.
    depth: usize,
    /// The first few of those.
    levels: Vec<Level>,
    /// For each depth down to the first that is not tracked, about the steps of a costly node.
    usual_steps: Vec<u64>,
    /// The steps that earlier searches spent on the nodes that this one has finished.
    inherited: u64,
    /// Whether this thread is the one that tells of progress.
    pub(crate) is_leader: bool,
    /// Whether the search has been stopped, and is now only leaving its nodes.
    is_halted: bool,
}

impl<'s> Trail<'s> {
    /// The trail of a search that is about to begin.
    pub fn new(solver: &Solver<'s>) -> Trail<'s> {
        Trail {
            journal: solver.engine.journal().map(|journal| &**journal),
            steering: solver.steering,
            ..Trail::unrecorded()
        }
    }

    /// One that no journal records, and no job steers.
    pub(super) fn unrecorded() -> Trail<'s> {
        Trail {
            journal: None,
            steering: None,
            depth: 0,
            levels: Vec::new(),
            usual_steps: Vec::new(),
            inherited: 0,
            is_leader: true,
            is_halted: false,
        }
    }

    /// Another for the same search, which has not begun.
    pub(super) fn twin(&self) -> Trail<'s> {
        Trail {
            levels: Vec::new(),
            usual_steps: Vec::new(),
            ..*self
        }
    }

    /// Begins a node.
    #[inline]
    pub fn enter(&mut self, worker: &Worker) -> Entered {
        self.depth += 1;
        Entered {
            first_step: worker.steps(),
        }
    }

    /// Whether the node in hand is to be [opened](Trail::open) before its moves are searched.
    #[inline]
    pub fn is_tracking(&self) -> bool {
        self.levels.len() + 1 == self.depth && self.is_worth_tracking()
    }

    fn is_worth_tracking(&self) -> bool {
        let depth = self.levels.len();
        let is_costly = || {
            self.usual_steps
                .get(depth)
                .is_none_or(|&steps| steps >= STEPS_TO_TRACK)
        };
        let is_on_path = self.steering.is_some_and(|job| depth <= job.path.len());
        (depth < 2 || self.journal.is_some()) && (is_on_path || is_costly())
    }

    /// Whether marks are of any use. If not, any numbers may stand for them.
    #[inline]
    pub fn needs_marks(&self) -> bool {
        self.journal.is_some()
    }

    /// [Opens](Trail::open) a node of a search that no job steers, and whose moves have keys.
    pub fn open_by_keys<M: Clone>(
        &mut self,
        worker: &mut Worker,
        moves: &mut [M],
        mut key: impl FnMut(&mut Worker, &M) -> Result<Words>,
    ) -> Result<()> {
        let mut marks = vec![0; moves.len()];
        if self.needs_marks() {
            for (mark, made) in marks.iter_mut().zip(&*moves) {
                *mark = hash(&key(worker, made)?);
            }
        }
        self.open_by_marks(worker, moves, marks)
    }

    /// The same with their marks, by which the node is known too.
    pub(crate) fn open_by_marks<M: Clone>(
        &mut self,
        worker: &Worker,
        moves: &mut [M],
        marks: Vec<u64>,
    ) -> Result<()> {
        let node = marks.iter().copied().fold(0, u64::wrapping_add);
        self.open(worker, node, moves.len(), moves, marks).map(drop)
    }

    /// Tracks the node in hand, which has `total` moves. It puts the open ones in the order in which
    /// an earlier search had them, if one did, and with that of a job's path in front.
    ///
    /// It says whether there is such a move, which every thread must take. It fails if that is no
    /// longer open, since the job is then needless.
    pub fn open<M: Clone>(
        &mut self,
        worker: &Worker,
        node: u64,
        total: usize,
        moves: &mut [M],
        marks: Vec<u64>,
    ) -> Result<bool> {
        let order = self.add_level(worker, node, total, &marks)?;
        let listed = moves.to_vec();
        for (slot, place) in moves.iter_mut().zip(order) {
            slot.clone_from(&listed[place]);
        }
        Ok(self.levels[self.depth - 1].is_steered)
    }

    /// Gives the places of the marks, in their new order.
    fn add_level(
        &mut self,
        worker: &Worker,
        node: u64,
        total: usize,
        marks: &[u64],
    ) -> Result<Vec<usize>> {
        let histories = match self.journal {
            Some(journal) => journal.histories(node, marks),
            None => vec![History::default(); marks.len()],
        };
        let steered = self.steered_move(node);
        let mut order = Vec::from_iter(0..marks.len());
        order.sort_by_key(|&index| {
            let History { steps, place } = histories[index];
            (Some(marks[index]) != steered, Reverse(steps), place)
        });
        let open_move = |&index: &usize| OpenMove {
            mark: marks[index],
            inherited: histories[index].steps,
        };
        self.levels.push(Level {
            node,
            total,
            moves: order.iter().map(open_move).collect(),
            taken: 0,
            is_steered: steered.is_some(),
            first_step: worker.steps(),
            latest_step: worker.steps(),
            recorded: 0,
        });
        if steered.is_some_and(|mark| !marks.contains(&mark)) {
            return Err(self.end_job(worker));
        }
        Ok(order)
    }

    /// The move that a job must take at a node, if the line so far has been its path.
    fn steered_move(&self, node: u64) -> Option<u64> {
        let turn = self.steering?.path.get(self.levels.len())?;
        let is_on_path = self.levels.last().is_none_or(|parent| parent.is_steered);
        (is_on_path && turn.node == node).then_some(turn.mark)
    }

    /// Takes up the move at this place among those that are left, when any earlier one has failed.
    ///
    /// It fails if that would take a job out of its own part of the tree.
    #[inline]
    pub fn take(&mut self, worker: &Worker, place: usize) -> Result<()> {
        if self.levels.len() == self.depth {
            self.take_tracked(worker, place)?;
        }
        Ok(())
    }

    fn take_tracked(&mut self, worker: &Worker, place: usize) -> Result<()> {
        let level = self.levels.last_mut().expect("the node in hand is tracked");
        level.moves[level.taken..][..=place].rotate_right(1);
        level.taken += 1;
        level.latest_step = worker.steps();
        level.recorded = level.moves[level.taken - 1].inherited;
        if level.is_steered && level.taken > 1 {
            return Err(self.end_job(worker));
        }
        self.record_costly_moves(worker);
        if self.is_leader && self.depth <= 2 {
            self.show_progress(worker);
        }
        Ok(())
    }

    /// A job ends as if its time were up.
    fn end_job(&self, worker: &Worker) -> Halt {
        if let Some(steering) = self.steering {
            steering.finish();
        }
        worker.budget().stop(Halt::Time)
    }

    /// Records the costly moves in hand whose steps have grown since they last were.
    fn record_costly_moves(&mut self, worker: &Worker) {
        let Some(journal) = self.journal else {
            return;
        };
        let share = self.levels[0].steps_in_hand(worker) / SHARE_TO_NOTICE;
        let least_steps = share.clamp(LEAST_TO_NOTICE, MOST_TO_NOTICE);
        for level in &mut self.levels {
            let steps = level.steps_in_hand(worker);
            if steps < least_steps {
                break;
            }
            if steps > level.recorded + level.recorded / GROWTH {
                level.record(worker, journal);
            }
        }
    }

    /// Records every move in hand, so that the next search can go on from the very place.
    fn record_whole_line(&mut self, worker: &Worker) {
        let Some(journal) = self.journal else {
            return;
        };
        for level in &mut self.levels {
            level.record(worker, journal);
        }
    }

    fn show_progress(&self, worker: &Worker) {
        let portion = |depth: usize| self.levels.get(depth).map(Level::portion);
        worker.budget().note_settled(Settled {
            moves: portion(0).unwrap_or_default(),
            replies: portion(1).unwrap_or_default(),
        });
    }

    /// The worker's steps, and those that earlier searches spent on the nodes that have been left. By
    /// this count, a node that is finished after a resumption is as costly as it really was.
    #[inline]
    pub fn steps(&self, worker: &Worker) -> u64 {
        worker.steps() + self.inherited
    }

    /// Ends the node in hand.
    #[inline]
    pub fn leave(&mut self, worker: &Worker, node: Entered, is_halted: bool) {
        self.depth -= 1;
        if self.levels.len() >= self.depth {
            self.leave_near_the_top(worker, worker.steps() - node.first_step, is_halted);
        }
    }

    /// Leaves a node that is the root, or whose parent is tracked.
    fn leave_near_the_top(&mut self, worker: &Worker, steps: u64, is_halted: bool) {
        if is_halted && !self.is_halted {
            self.record_whole_line(worker);
            self.report_line(worker);
        }
        self.is_halted = is_halted && self.depth > 0;
        self.levels.truncate(self.depth);
        if self.depth == 0 && self.is_leader {
            worker.budget().note_settled(Settled::default());
        }

        if self.usual_steps.len() <= self.depth {
            self.usual_steps.resize(self.depth + 1, FIRST_GUESS);
        }
        let usual = &mut self.usual_steps[self.depth];
        *usual = steps.max(*usual - *usual / DECAY);
        if let Some(parent) = self.levels.last() {
            let least = if parent.is_steered { STEERED_STEPS } else { 0 };
            let inherited = parent.in_hand().map_or(0, |made| made.inherited);
            self.inherited = (self.inherited + inherited.max(least)).min(u64::MAX / 2);
        }
    }

    fn report_line(&self, worker: &Worker) {
        let Some(steering) = self.steering else {
            return;
        };
        let fork = |level: &Level| Fork {
            node: level.node,
            total: level.total,
            failed: level.taken.saturating_sub(1),
            steps: worker.steps() - level.first_step,
            steps_in_hand: worker.steps() - level.latest_step,
            open: level.open_marks(),
        };
        steering.report(self.levels.iter().map(fork).collect());
    }
}
