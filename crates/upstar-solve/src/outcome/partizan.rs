//! The search for who wins a sum of partizan components.
//!
//! It is a depth-first negamax search with two results, won and lost. A [`State`] is always seen
//! with Left to move. To move, the search negates the state and makes one of Right's moves there,
//! which leaves a *child* with Left to move again. So a move wins exactly when its child is lost,
//! and the best move is the one whose child has the lowest score.

use std::ops::ControlFlow;

use upstar_rules::{Searchable, Signed};
use upstar_value::table::hash;
use upstar_value::{Player, Result, Value, Worker, Working};

use super::evaluator::{Evaluator, StateView, Verdict};
use super::number_record::KeyedState;
use super::state::{State, StateKey, StateMove};
use crate::scheduler::{IfBusy, MoveQueue, SearchResult, SharedSearch, Stop, Visit};
use crate::value_search::ValueTable;

/// Without bounds, how many of the likeliest moves are looked up before any is searched. With
/// bounds a node costs so much that every move is worth looking up.
const MOST_PROBED: usize = 5;
/// With bands, how many of a likely winner's moves are judged in full before any is searched.
const SHORTLIST: usize = 8;
/// A component with more moves is rare and costly to search, so all of them are judged in full.
const MOST_MOVES_TO_SHORTLIST: usize = 32;

/// Added to the score of a move that is not on the shortlist, so that it sorts after those that
/// are.
const OFF_THE_SHORTLIST: i64 = 1 << 60;
/// The score of a move that is known to lose.
const REFUTED: i64 = i64::MAX;

/// `Break` once a move is known to win, which makes the others needless.
type Cutoff = ControlFlow<()>;

#[derive(Clone)]
struct ScoredMove<P> {
    /// How good its child looks for the opponent.
    ordering_score: i64,
    made: StateMove<P>,
}

/// A child that is about to be looked up.
struct Probe<P> {
    child: State<P>,
    key: StateKey,
    hash: u64,
}

/// One thread's search.
pub(super) struct PartizanSearch<'a, R: Searchable> {
    pub(super) rules: &'a R,
    pub(super) evaluator: Evaluator<'a, R>,
    shared: SharedSearch<'a>,
    /// After this step of the worker, the search gives up with [`Stop::OutOfSteps`].
    pub(super) last_step: u64,
    /// A stack of the moves of every node on the line of play.
    moves: Vec<ScoredMove<R::Position>>,
    probes: Vec<Probe<R::Position>>,
    /// The options of the term in hand.
    options: Vec<R::Position>,
}

impl<'a, R: Searchable> PartizanSearch<'a, R> {
    pub(super) fn new(
        worker: &Worker,
        rules: &'a R,
        values: &'a ValueTable,
        shared: SharedSearch<'a>,
    ) -> Self {
        PartizanSearch {
            rules,
            evaluator: Evaluator::new(worker, rules, values, shared.table.capacity()),
            shared,
            last_step: u64::MAX,
            moves: Vec::new(),
            probes: Vec::new(),
            options: Vec::new(),
        }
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
            self.evaluator
                .add_position(worker, &mut state, &term.game, term.negated)?;
        }
        for &value in values {
            state.values.add(worker, value)?;
        }
        if player == Player::Right {
            state = state.negative(worker)?;
        }
        Ok(self.search_root(worker, &state, IfBusy::Join)?.joined())
    }

    /// Whether Left wins by starting in a state that is no child of another.
    pub(super) fn search_root(
        &mut self,
        worker: &mut Worker,
        state: &State<R::Position>,
        if_busy: IfBusy,
    ) -> SearchResult<Visit<bool>> {
        // A search that ran out of steps has left its moves behind.
        self.moves.clear();
        self.judge_and_search(worker, state, if_busy)
    }

    fn judge_and_search(
        &mut self,
        worker: &mut Worker,
        state: &State<R::Position>,
        if_busy: IfBusy,
    ) -> SearchResult<Visit<bool>> {
        // Step 1. Trivial cases: the values or the bounds decide.
        match self.evaluator.judge(worker, state)? {
            Verdict::Won => Ok(Visit::Done(true)),
            Verdict::Lost => Ok(Visit::Done(false)),
            Verdict::Open { .. } => self.search(worker, state, if_busy),
        }
    }

    /// One node: whether Left wins by starting in a state that has been judged to be open.
    fn search(
        &mut self,
        worker: &mut Worker,
        state: &State<R::Position>,
        if_busy: IfBusy,
    ) -> SearchResult<Visit<bool>> {
        let shared = self.shared;
        let start = worker.steps();

        // Step 2. Table look-up.
        let key = state.key();
        let keyed = KeyedState {
            key: &key,
            hash: hash(&key),
            number: state.values.number(),
        };
        if let Some(left_wins) = keyed.look_up(shared.table, worker.store()) {
            return Ok(Visit::Done(left_wins));
        }
        if start > self.last_step {
            return Err(Stop::OutOfSteps);
        }
        if shared.should_defer(keyed.hash, if_busy) {
            return Ok(Visit::Deferred);
        }
        shared.check_recall()?;

        let first_move = self.moves.len();
        let held = self.evaluator.values.listing.held;
        let busy = shared.mark_busy(keyed.hash);
        let left_wins = worker.deeper(|worker| self.expand(worker, state))?;
        drop(busy);
        self.moves.truncate(first_move);
        self.evaluator.values.listing.held = held;

        // Step 6. Store.
        keyed.store(shared.table, left_wins, worker.steps() - start);
        Ok(Visit::Done(left_wins))
    }

    /// Steps 3 to 5 of a node: whether Left has a winning move.
    #[inline(never)]
    fn expand(&mut self, worker: &mut Worker, state: &State<R::Position>) -> SearchResult<bool> {
        worker.counters.positions += 1;
        let first = self.moves.len();
        let negative = state.negative(worker)?;

        // Step 3. Bounds, on each child as its move is generated.
        if self.list_moves(worker, &negative)?.is_break() {
            return Ok(true);
        }

        // Step 4. Move order, with an enhanced transposition cutoff among the likeliest moves.
        self.sort_moves(first);
        if self.probe_children(worker, &negative, first)?.is_break() {
            return Ok(true);
        }
        self.sort_moves(first);

        // Step 5. Recursion.
        let mut queue = MoveQueue::eldest_first(first..self.moves.len(), self.shared.threading());
        while let Some((next, if_busy)) = queue.next(&self.moves) {
            if next.ordering_score == REFUTED {
                continue;
            }
            let child = self.evaluator.play(worker, &negative, &next.made)?;
            // A score may be negative, so half of the offset parts the two kinds of move.
            let is_off_the_shortlist = next.ordering_score > OFF_THE_SHORTLIST / 2;
            let visit = if child.terms.is_empty() || is_off_the_shortlist {
                self.judge_and_search(worker, &child, if_busy)?
            } else {
                self.search(worker, &child, if_busy)?
            };
            match visit {
                Visit::Done(false) => return Ok(true),
                Visit::Done(true) => {}
                Visit::Deferred => queue.defer(&mut self.moves, next),
            }
        }
        Ok(false)
    }

    /// Sorts the moves from `first` on, best first.
    #[inline]
    fn sort_moves(&mut self, first: usize) {
        sort_by_score(&mut self.moves[first..]);
    }

    /// Pushes those of Right's moves in `negative` that bounds do not settle.
    #[inline(always)]
    fn list_moves(&mut self, worker: &mut Worker, negative: &State<R::Position>) -> Result<Cutoff> {
        let view = self.evaluator.view(worker, negative)?;
        let favourite = self.evaluator.favourite(worker, view)?;
        for (index, term) in negative.terms.iter().enumerate() {
            if negative.repeats_a_term(index) {
                continue;
            }
            self.options.clear();
            let role = term.sign.role(Player::Right);
            let listing = &mut self.evaluator.values.listing;
            listing.moves(worker, self.rules, (&term.position, role), |option| {
                self.options.push(option);
            })?;
            if favourite == Player::Right
                && self.options.len() <= MOST_MOVES_TO_SHORTLIST
                && self.shortlist(worker, view, index)?.is_break()
            {
                return Ok(Cutoff::Break(()));
            }
            while let Some(option) = self.options.pop() {
                worker.spend(negative.terms.len() as u64)?;
                let child = view.after(index, &option);
                let verdict = self.evaluator.judge_by_bounds(worker, child, favourite)?;
                let made = StateMove::InTerm { index, option };
                if self.push_if_open(verdict, made).is_break() {
                    return Ok(Cutoff::Break(()));
                }
            }
        }
        for made in negative.values.right_moves(worker)? {
            let made = StateMove::InValues(made);
            let child = self.evaluator.play(worker, negative, &made)?;
            let verdict = self.evaluator.judge(worker, &child)?;
            if self.push_if_open(verdict, made).is_break() {
                return Ok(Cutoff::Break(()));
            }
        }
        Ok(Cutoff::Continue(()))
    }

    /// Acts on the verdict on a move's child.
    #[inline(always)]
    fn push_if_open(&mut self, verdict: Verdict, made: StateMove<R::Position>) -> Cutoff {
        match verdict {
            Verdict::Lost => return Cutoff::Break(()),
            Verdict::Won => {}
            Verdict::Open { ordering_score } => self.moves.push(ScoredMove {
                ordering_score,
                made,
            }),
        }
        Cutoff::Continue(())
    }

    /// Ranks the options of one term by the cheapest bound, which most often shows one to win. If
    /// it does not, only the likeliest stay in `options`, and the others are pushed as they are.
    fn shortlist(
        &mut self,
        worker: &mut Worker,
        view: StateView<R::Position>,
        index: usize,
    ) -> Result<Cutoff> {
        let first = self.moves.len();
        worker.spend(self.options.len() as u64)?;
        while let Some(option) = self.options.pop() {
            let child = view.after(index, &option);
            let verdict = match self.evaluator.judge_by_upper_bound(worker, child)? {
                Verdict::Open { ordering_score } => Verdict::Open {
                    ordering_score: OFF_THE_SHORTLIST + ordering_score,
                },
                decided => decided,
            };
            let made = StateMove::InTerm { index, option };
            if self.push_if_open(verdict, made).is_break() {
                return Ok(Cutoff::Break(()));
            }
        }
        self.sort_moves(first);
        let end = self.moves.len().min(first + SHORTLIST);
        // Options are taken from the back, so the best goes last.
        for shortlisted in self.moves.drain(first..end).rev() {
            if let StateMove::InTerm { option, .. } = shortlisted.made {
                self.options.push(option);
            }
        }
        Ok(Cutoff::Continue(()))
    }

    /// Looks up the children of the likeliest moves from `first` on. A child that has split is
    /// judged again, now that its small components have values.
    #[inline(always)]
    fn probe_children(
        &mut self,
        worker: &mut Worker,
        negative: &State<R::Position>,
        first: usize,
    ) -> Result<Cutoff> {
        let table = self.shared.table;
        let count = if self.evaluator.has_found_bounds {
            usize::MAX
        } else {
            MOST_PROBED
        };
        // All are prefetched before any is read, so that the fetches from memory overlap.
        self.probes.clear();
        for scored in self.moves[first..].iter().take(count) {
            let child = self.evaluator.play(worker, negative, &scored.made)?;
            let key = child.key();
            let hash = hash(&key);
            table.prefetch(hash, key.len());
            self.probes.push(Probe { child, key, hash });
        }
        for (scored, Probe { child, key, hash }) in self.moves[first..].iter_mut().zip(&self.probes)
        {
            let keyed = KeyedState {
                key,
                hash: *hash,
                number: child.values.number(),
            };
            let has_split = child.terms.len() != negative.terms.len()
                || child.values.rest != negative.values.rest
                || child.values.deep.len() != negative.values.deep.len();
            let verdict = match keyed.look_up(table, worker.store()) {
                Some(left_wins) => Verdict::decided(left_wins),
                None if has_split => self.evaluator.judge(worker, child)?,
                None => continue,
            };
            scored.ordering_score = match verdict {
                Verdict::Lost => return Ok(Cutoff::Break(())),
                Verdict::Won => REFUTED,
                Verdict::Open { ordering_score } => ordering_score,
            };
        }
        Ok(Cutoff::Continue(()))
    }
}

/// A sort is much code, so rulesets with the same type of position share this one.
fn sort_by_score<P>(moves: &mut [ScoredMove<P>]) {
    moves.sort_unstable_by_key(|scored| scored.ordering_score);
}
