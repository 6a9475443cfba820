//! The search for impartial games, over pairs of a component and a Nim heap, after Lemoine and
//! Viennot.
//!
//! Such a pair is lost exactly when the heap is the component's nim value. When a position splits,
//! the nim values of all its components but the largest are found, and join the heap. So every node
//! asks one thing of one component: whether some option has the value n.
//!
//! This file has the recursion. [`children`] makes a node's moves, and [`order`] ranks them.

mod children;
mod guide;
mod order;
mod record;

use std::ops::Range;

use upstar_rules::{Key, Searchable};
use upstar_value::table::hash;
use upstar_value::{Result, Worker, Working};

use super::Tables;
use crate::learning::{Features, Learner};
use crate::scheduler::{Candidate, SearchResult, Stop, Teamwork, Threading, sort_candidates};
use crate::transposition::{Place, TranspositionTable};
use crate::value_search::ValueSearch;
use record::{NimRecord, NimSet};

/// Past this value, trying one after another costs more than evaluating every option.
const MOST_TRIED: u64 = 12;
/// A component in normal form.
#[derive(Clone)]
struct HashedComponent<P> {
    position: P,
    hash: u64,
}

impl<P: Key> HashedComponent<P> {
    #[inline]
    fn new<R: Searchable<Position = P>>(rules: &R, component: P) -> Self {
        // An impartial game is its own negative, so the sign does not matter.
        let position = rules.normalize(component).game;
        HashedComponent {
            hash: position.with_words(hash),
            position,
        }
    }
}

/// What a move leaves.
struct Child<'a, P> {
    largest: HashedComponent<P>,
    /// Where the other components are on their stack.
    others: Range<u32>,
    /// That of the largest component, in the table.
    place: Place<'a, 1>,
    /// What the table knew of the largest component.
    record: NimRecord,
    /// The nim value of the other components, if the table knew it.
    rest: Option<u64>,
}

/// What a node asks, and what it has found so far.
struct OptionQuery {
    wanted: u64,
    /// The values that options are known to have.
    reached: NimSet,
}

impl OptionQuery {
    #[inline]
    fn is_answered(&self) -> bool {
        self.reached.contains(self.wanted)
    }
}

/// One thread's search.
pub(super) struct ImpartialSearch<'a, R: Searchable> {
    rules: &'a R,
    values: ValueSearch<'a, R>,
    table: &'a TranspositionTable<1>,
    team: Teamwork<'a>,
    learner: Learner<'a>,
    features: Features,
    /// A stack of the children of every node on the line of play.
    children: Vec<Child<'a, R::Position>>,
    /// A stack of the same, in the order of their search.
    candidates: Vec<Candidate>,
    /// A stack of the components of those children, but for the largest of each.
    others: Vec<HashedComponent<R::Position>>,
    /// The options of the node in hand.
    options: Vec<R::Position>,
}

impl<'a, R: Searchable> ImpartialSearch<'a, R> {
    pub(super) fn new(
        worker: &Worker,
        rules: &'a R,
        tables: Tables<'a, 1>,
        team: Teamwork<'a>,
    ) -> Self {
        ImpartialSearch {
            rules,
            values: ValueSearch::new(worker, rules, tables.values, Threading::Alone),
            table: tables.results,
            learner: tables.knowledge.learner(&team),
            team,
            features: Features::default(),
            children: Vec::new(),
            candidates: Vec::new(),
            others: Vec::new(),
            options: Vec::new(),
        }
    }

    /// Whether the player to move wins these positions with a Nim heap beside them.
    pub(super) fn wins_sum(
        &mut self,
        worker: &mut Worker,
        positions: &[R::Position],
        mut heap: u64,
    ) -> SearchResult<bool> {
        let components = self.components(positions);
        let Some((largest, others)) = components.split_last() else {
            return Ok(heap != 0);
        };
        for other in others {
            heap ^= self.nim_value(worker, other)?;
        }
        Ok(!self.has_value(worker, largest, heap)?)
    }

    /// The nim value of a position, unless that of some large component is above [`MOST_TRIED`].
    pub(super) fn small_nim_value(
        &mut self,
        worker: &mut Worker,
        position: &R::Position,
    ) -> SearchResult<Option<u64>> {
        let mut nim_sum = 0;
        for component in self.components(std::slice::from_ref(position)) {
            let Some(n) = self.value_by_trial(worker, &component)? else {
                return Ok(None);
            };
            nim_sum ^= n;
        }
        Ok(Some(nim_sum))
    }

    /// The components of a sum, lightest first, without those that cancel in pairs.
    fn components(&self, positions: &[R::Position]) -> Vec<HashedComponent<R::Position>> {
        let mut components: Vec<HashedComponent<R::Position>> = Vec::new();
        for position in positions {
            self.rules.split(position, |component| {
                let new = HashedComponent::new(self.rules, component);
                let twin = components
                    .iter()
                    .position(|other| other.position == new.position);
                if let Some(twin) = twin {
                    components.remove(twin);
                } else {
                    components.push(new);
                }
            });
        }
        sort_lightest_first(&mut components, &|position| self.rules.weight(position));
        components
    }

    #[inline(always)]
    fn look_up(&self, component: &HashedComponent<R::Position>) -> NimRecord {
        let get = |key: &[u64]| self.table.get(component.hash, key);
        NimRecord::unpack(component.position.with_words(get))
    }

    /// What a symmetry strategy or the table tells of a component.
    #[inline]
    fn known(&self, component: &HashedComponent<R::Position>) -> NimRecord {
        if self.rules.is_zero(&component.position) {
            NimRecord::Exact(0)
        } else {
            self.look_up(component)
        }
    }

    /// Adds to a component's record what has been found since step `start` of the trail.
    fn store(
        &self,
        worker: &Worker,
        component: &HashedComponent<R::Position>,
        found: NimRecord,
        start: u64,
    ) {
        let steps = self.team.trail.steps(worker) - start;
        let merge = |old| found.merge(NimRecord::unpack(old)).pack();
        component.position.with_words(|key| {
            self.table
                .update_and_record(worker.budget(), component.hash, key, steps, &merge);
        });
    }

    fn nim_value(
        &mut self,
        worker: &mut Worker,
        component: &HashedComponent<R::Position>,
    ) -> SearchResult<u64> {
        match self.value_by_trial(worker, component)? {
            Some(n) => Ok(n),
            None => self.value_from_all_options(worker, component),
        }
    }

    /// Whether its value is quicker to find from all its options than by trial.
    #[inline]
    fn is_cheap(
        &mut self,
        worker: &mut Worker,
        component: &HashedComponent<R::Position>,
    ) -> Result<bool> {
        let position = &component.position;
        Ok(self.rules.is_small(position) || self.values.chain_value(worker, position)?.is_some())
    }

    fn value_from_all_options(
        &mut self,
        worker: &mut Worker,
        component: &HashedComponent<R::Position>,
    ) -> SearchResult<u64> {
        let value = self.values.leaf_value(worker, &component.position)?;
        let nim_value = worker.store().as_nimber(value);
        Ok(nim_value.expect("the value of an impartial game"))
    }

    /// The nim value, by trying 0, 1, 2 and so on, unless the component is large and its value is
    /// above [`MOST_TRIED`].
    fn value_by_trial(
        &mut self,
        worker: &mut Worker,
        component: &HashedComponent<R::Position>,
    ) -> SearchResult<Option<u64>> {
        if let NimRecord::Exact(n) = self.known(component) {
            return Ok(Some(n));
        }
        if self.is_cheap(worker, component)? {
            return self.value_from_all_options(worker, component).map(Some);
        }
        for n in 0..=MOST_TRIED {
            if self.is_mex(worker, component, n)? {
                return Ok(Some(n));
            }
        }
        Ok(None)
    }

    /// Whether the nim value is `n`.
    fn has_value(
        &mut self,
        worker: &mut Worker,
        component: &HashedComponent<R::Position>,
        n: u64,
    ) -> SearchResult<bool> {
        // Step 1. Table look-up.
        if let Some(known) = self.known(component).equals(n) {
            return Ok(known);
        }

        // Step 2. Trivial cases: the value itself is the cheaper thing to find.
        if n > MOST_TRIED || self.is_cheap(worker, component)? {
            return Ok(self.nim_value(worker, component)? == n);
        }

        // Most components do not have the value asked, and an option that has it is the cheapest
        // proof. So that comes before the moves in the heap.
        let start = self.team.trail.steps(worker);
        if self.search(worker, component, n)? {
            return Ok(false);
        }
        for smaller in 0..n {
            if self.is_mex(worker, component, smaller)? {
                return Ok(false);
            }
        }
        self.store(worker, component, NimRecord::Exact(n), start);
        Ok(true)
    }

    /// Whether the nim value is `n`, given that it is no less.
    fn is_mex(
        &mut self,
        worker: &mut Worker,
        component: &HashedComponent<R::Position>,
        n: u64,
    ) -> SearchResult<bool> {
        if let Some(known) = self.look_up(component).equals(n) {
            return Ok(known);
        }
        let start = self.team.trail.steps(worker);
        if self.search(worker, component, n)? {
            return Ok(false);
        }
        self.store(worker, component, NimRecord::Exact(n), start);
        Ok(true)
    }

    /// One node: whether some option has the value `n`, which is at most [`MOST_TRIED`].
    fn search(
        &mut self,
        worker: &mut Worker,
        component: &HashedComponent<R::Position>,
        n: u64,
    ) -> SearchResult<bool> {
        self.team.check()?;
        self.learner.count_node();
        self.learner.start_when_due(worker.budget());
        let start = self.team.trail.steps(worker);
        let entered = self.team.trail.enter(worker);
        let first_child = self.children.len();
        let first_candidate = self.candidates.len();
        let first_other = self.others.len();
        let held = self.values.listing.held;
        let mut query = OptionQuery {
            wanted: n,
            reached: NimSet::default(),
        };
        let expanded = worker.deeper(|worker| self.expand(worker, component, &mut query));
        self.children.truncate(first_child);
        self.candidates.truncate(first_candidate);
        self.others.truncate(first_other);
        self.values.listing.held = held;
        self.team
            .trail
            .leave(worker, entered, Stop::is_halt(&expanded));
        expanded?;

        // Step 6. Store. By the mex rule the value is that of no option, and if no option has the
        // value n, it is at most n.
        let mut excluded = query.reached;
        if !query.is_answered() {
            excluded = excluded.union(NimSet::above(n));
        }
        self.store(worker, component, NimRecord::Excluded(excluded), start);
        Ok(query.is_answered())
    }

    /// Steps 3 to 5 of a node. They end as soon as the query is answered.
    #[inline(never)]
    fn expand(
        &mut self,
        worker: &mut Worker,
        parent: &HashedComponent<R::Position>,
        query: &mut OptionQuery,
    ) -> SearchResult<()> {
        let first_child = self.children.len();
        let first_candidate = self.candidates.len();

        // Step 3. Enhanced transposition cutoff: every option is looked up before any is searched.
        self.list_open_children(worker, &parent.position, query)?;
        if query.is_answered() {
            return Ok(());
        }

        // Step 4. Move order.
        for index in first_child..self.children.len() {
            let candidate = self.candidate(index, query.wanted);
            self.candidates.push(candidate);
        }
        sort_candidates(&mut self.candidates[first_candidate..]);
        if self.team.trail.is_tracking() {
            self.open_in_trail(worker, hash(&[parent.hash, query.wanted]), first_candidate)?;
        }

        // Step 5. Recursion.
        for tried in 0..self.candidates.len() - first_candidate {
            let next = self
                .team
                .next(worker, &mut self.candidates[first_candidate..], tried)?;
            self.search_child(worker, next.index, query)?;
            if query.is_answered() {
                break;
            }
        }
        Ok(())
    }

    #[cold]
    fn open_in_trail(&mut self, worker: &Worker, node: u64, first: usize) -> SearchResult<()> {
        let candidates = &mut self.candidates[first..];
        let mark_of = |next: &Candidate| {
            let others = self.children[next.index].others.clone();
            let hashes = others.map(|other| self.others[other as usize].hash);
            hash(&[node, next.hash, hashes.fold(0, u64::wrapping_add)])
        };
        let marks = candidates.iter().map(mark_of).collect();
        self.team
            .open(worker, node, self.options.len(), candidates, marks)
    }

    /// Adds to the query what a search shows of the value of the child with this index.
    fn search_child(
        &mut self,
        worker: &mut Worker,
        index: usize,
        query: &mut OptionQuery,
    ) -> SearchResult<()> {
        let mut rest = 0;
        for other in self.children[index].others.clone() {
            rest ^= self.nim_value(worker, &self.others[other as usize].clone())?;
        }
        let largest = &self.children[index].largest.clone();
        let wanted = query.wanted ^ rest;
        let nodes_before = self.learner.nodes();
        let succeeded = loop {
            self.team.enter(largest.hash);
            let result = self.has_value(worker, largest, wanted);
            if let Some(succeeded) = self.team.leave(result)? {
                break succeeded;
            }
        };
        if succeeded {
            query.reached.insert(query.wanted);
        } else if let NimRecord::Exact(value) = self.look_up(largest) {
            query.reached.insert(value ^ rest);
        }

        let nodes = self.learner.nodes() - nodes_before;
        if nodes > 0 {
            self.learn(index, wanted, succeeded, nodes);
        }
        Ok(())
    }
}

/// Puts the results that other runs have recorded in a table.
pub(super) fn adopt(worker: &mut Worker, table: &TranspositionTable<1>) -> Result<()> {
    table.adopt(worker, |old, saved| {
        let merged = NimRecord::unpack(old).merge(NimRecord::unpack(Some(saved)));
        merged.pack()
    })
}

/// A sort is much code, so rulesets with the same type of position share this one.
fn sort_lightest_first<P>(components: &mut [HashedComponent<P>], weight: &dyn Fn(&P) -> u32) {
    components.sort_by_key(|component| weight(&component.position));
}
