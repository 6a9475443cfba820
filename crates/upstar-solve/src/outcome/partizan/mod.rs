//! The search for who wins a sum of partizan components.
//!
//! It is a depth-first negamax search with two results, won and lost. A [`State`] is always seen
//! with Left to move. To move, the search negates the state and makes one of Right's moves there,
//! which leaves a *child* with Left to move again. So a move wins exactly when its child is lost.
//!
//! This file has the recursion. [`moves`] lists a node's moves, [`children`] makes them, and
//! [`order`] ranks the children.

mod children;
mod guide;
mod moves;
mod order;

use std::ops::ControlFlow;

use upstar_rules::{Key, Searchable, Signed};
use upstar_value::{Player, Result, Value, Worker, Working};

use super::Tables;
use super::evaluator::{Evaluator, Outlook, Verdict};
use super::node::Node;
use super::state::State;
use crate::learning::{Features, Learner};
use crate::scheduler::{Candidate, IfBusy, SearchResult, Stop, Teamwork, Visit};
use crate::share;
use crate::transposition::{Place, TranspositionTable};
use moves::ListedMove;

/// Once in this many nodes, the search suits its methods to its length.
const NODES_BETWEEN_REVIEWS: u64 = 64;

/// `Break` once a move is known to win, which makes the others needless.
type Cutoff = ControlFlow<()>;

/// How closely a child that is not yet decided has been looked at.
#[derive(Clone, Copy)]
enum Judgement {
    None,
    /// By the cheapest bound alone, which gave this score and left it off the shortlist.
    Hasty(f32),
    Full(Outlook),
}

struct Child<P> {
    node: Node<P>,
    judgement: Judgement,
}

/// What a node works in. Frames are used again, so that a node allocates nothing.
struct Frame<P> {
    /// The node's state, negated.
    negative: State<P>,
    /// Some are left over from earlier nodes. Those in use are the candidates'.
    children: Vec<Child<P>>,
    candidates: Vec<Candidate>,
}

impl<P: Key> Frame<P> {
    fn new() -> Box<Frame<P>> {
        Box::new(Frame {
            negative: State::new(),
            children: Vec::new(),
            candidates: Vec::new(),
        })
    }
}

/// Rulesets with the same type of position share this.
#[cold]
fn open_in_trail<P: Key>(
    team: &mut Teamwork,
    worker: &Worker,
    state: &State<P>,
    frame: &mut Frame<P>,
    move_count: usize,
) -> SearchResult<()> {
    let store = worker.store();
    let mark_of = |next: &Candidate| frame.children[next.index].node.state.portable_mark(store);
    let marks = frame.candidates.iter().map(mark_of).collect();
    let node = state.portable_mark(store);
    team.open(worker, node, move_count, &mut frame.candidates, marks)
}

/// One thread's search.
pub(super) struct PartizanSearch<'a, R: Searchable> {
    pub(super) rules: &'a R,
    pub(super) evaluator: Evaluator<'a, R>,
    /// After this step of the worker, the search gives up with [`Stop::OutOfSteps`].
    pub(super) last_step: u64,
    /// Whether the values of large components are being found too, and so are worth looking up.
    pub(super) looks_up_large_values: bool,
    table: &'a TranspositionTable<2>,
    pub(super) team: Teamwork<'a>,
    learner: Learner<'a>,
    /// Components up to this weight are replaced by their values, as small ones are.
    promoted_weight: u32,
    /// The worker's step at the last review.
    reviewed_at: u64,
    /// A frame is large, and moves at every node, so it is boxed.
    spare_frames: Vec<Box<Frame<R::Position>>>,

    // The rest is room to work in, for the node in hand.
    options: Vec<R::Position>,
    moves: Vec<ListedMove<R::Position>>,
    components: Vec<R::Position>,
    places: Vec<Place<'a, 2>>,
    features: Features,
}

impl<'a, R: Searchable> PartizanSearch<'a, R> {
    pub(super) fn new(
        worker: &Worker,
        rules: &'a R,
        tables: Tables<'a, 2>,
        team: Teamwork<'a>,
    ) -> Self {
        let mut search = PartizanSearch {
            rules,
            evaluator: Evaluator::new(worker, rules, tables.values),
            last_step: u64::MAX,
            looks_up_large_values: false,
            table: tables.results,
            learner: tables.knowledge.learner(&team),
            team,
            promoted_weight: 0,
            reviewed_at: worker.steps(),
            spare_frames: Vec::new(),
            options: Vec::new(),
            moves: Vec::new(),
            components: Vec::new(),
            places: Vec::new(),
            features: Features::default(),
        };
        search.review(worker);
        search
    }

    /// Whether `player` wins by starting in a sum of values and of positions, each with whether it
    /// counts negatively.
    pub(super) fn wins_sum(
        &mut self,
        worker: &mut Worker,
        terms: &[Signed<R::Position>],
        values: &[Value],
        player: Player,
    ) -> SearchResult<bool> {
        let mut state = State::new();
        for term in terms {
            let negated = term.negated != (player == Player::Right);
            self.add_position(worker, &mut state, &term.game, negated)?;
        }
        for &value in values {
            let value = worker.signed(player, value)?;
            state.values.add(worker, value)?;
        }
        Ok(self.search_root(worker, state, IfBusy::Join)?.joined())
    }

    /// Whether Left wins by starting in a state that is no child of another.
    pub(super) fn search_root(
        &mut self,
        worker: &mut Worker,
        state: State<R::Position>,
        if_busy: IfBusy,
    ) -> SearchResult<Visit<bool>> {
        // Step 1. Trivial cases: the values or the bounds decide.
        match self.evaluator.judge(worker, &state)? {
            Verdict::Won => return Ok(Visit::Done(true)),
            Verdict::Lost => return Ok(Visit::Done(false)),
            Verdict::Open(_) => {}
        }
        let mut root = Node::new(state);
        root.locate(self.table);
        if if_busy == IfBusy::Defer && self.team.is_busy(root.mark()) {
            return Ok(Visit::Deferred);
        }
        self.search(worker, &root).map(Visit::Done)
    }

    /// Bands order the moves better than anything that has been learned beside them, and are what
    /// values are needed for. So a search has either taller bands as it goes on, or learning.
    #[cold]
    fn review(&mut self, worker: &Worker) {
        let steps = worker.steps() - self.reviewed_at;
        self.reviewed_at = worker.steps();
        if self.rules.has_bands() {
            let bands = &mut self.evaluator.bands;
            bands.suit(self.learner.nodes(), worker.budget());
        } else {
            self.learner.start_when_due(worker.budget());
            self.promoted_weight = self.learner.review_promotion(steps);
            if share::BEFORE_BOUNDS_STOP.is_spent(worker) {
                self.promoted_weight = 0;
            }
        }
    }

    /// One node: whether Left wins by starting in a state that has been judged to be open.
    fn search(&mut self, worker: &mut Worker, node: &Node<R::Position>) -> SearchResult<bool> {
        loop {
            // Step 2. Table look-up.
            if let Some(left_wins) = node.look_up(self.table, worker.store()) {
                return Ok(left_wins);
            }
            if worker.steps() > self.last_step {
                return Err(Stop::OutOfSteps);
            }
            self.team.check()?;
            self.learner.count_node();
            if self.learner.nodes().is_multiple_of(NODES_BETWEEN_REVIEWS) {
                self.review(worker);
            }

            let start = self.team.trail.steps(worker);
            let entered = self.team.trail.enter(worker);
            self.team.enter(node.mark());
            let held = self.evaluator.values.listing.held;
            let mut frame = self.spare_frames.pop().unwrap_or_else(Frame::new);
            let result = worker.deeper(|worker| self.expand(worker, &node.state, &mut frame));
            self.spare_frames.push(frame);
            self.evaluator.values.listing.held = held;
            self.team
                .trail
                .leave(worker, entered, Stop::is_halt(&result));

            // Step 6. Store.
            if let Ok(left_wins) = result {
                let steps = self.team.trail.steps(worker) - start;
                node.store(worker, self.table, left_wins, steps);
            }
            if let Some(left_wins) = self.team.leave(result)? {
                return Ok(left_wins);
            }
        }
    }

    /// Steps 3 to 5 of a node: whether Left has a winning move.
    #[inline(never)]
    fn expand(
        &mut self,
        worker: &mut Worker,
        state: &State<R::Position>,
        frame: &mut Frame<R::Position>,
    ) -> SearchResult<bool> {
        worker.counters.positions += 1;
        frame.negative.set_to_negative(worker, state)?;

        // Step 3. Bounds on each move, and then an enhanced transposition cutoff: every child is
        // looked up before any is searched.
        if self.list_moves(worker, &frame.negative)?.is_break() {
            return Ok(true);
        }
        let move_count = self.moves.len();
        if self.make_children(worker, frame)?.is_break() {
            return Ok(true);
        }

        // Step 4. Move order.
        if self.rank_children(worker, frame)?.is_break() {
            return Ok(true);
        }

        if self.team.trail.is_tracking() {
            open_in_trail(&mut self.team, worker, state, frame, move_count)?;
        }

        // Step 5. Recursion.
        for tried in 0..frame.candidates.len() {
            let next = self.team.next(worker, &mut frame.candidates, tried)?;
            if !self.left_wins_child(worker, &frame.children[next.index])? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline]
    fn left_wins_child(
        &mut self,
        worker: &mut Worker,
        child: &Child<R::Position>,
    ) -> SearchResult<bool> {
        let outlook = match self.full_verdict(worker, child)? {
            Verdict::Won => return Ok(true),
            Verdict::Lost => return Ok(false),
            Verdict::Open(outlook) => outlook,
        };
        let nodes_before = self.learner.nodes();
        let left_wins = self.search(worker, &child.node)?;
        let nodes = self.learner.nodes() - nodes_before;
        if nodes > 0 {
            self.learn(&child.node.state, outlook, left_wins, nodes);
        }
        Ok(left_wins)
    }

    #[inline]
    fn full_verdict(&mut self, worker: &mut Worker, child: &Child<R::Position>) -> Result<Verdict> {
        match child.judgement {
            Judgement::Full(outlook) => Ok(Verdict::Open(outlook)),
            _ => self.evaluator.judge(worker, &child.node.state),
        }
    }
}
