//! The search for impartial games, over pairs of a component and a Nim heap, after Lemoine and
//! Viennot.
//!
//! Such a pair is lost exactly when the heap is the component's nim value. When a position splits,
//! the nim values of all its components but the largest are found, and join the heap. So every node
//! asks one thing of one component: whether some option has the value n.

use std::ops::Range;

use upstar_rules::{Key, Searchable};
use upstar_value::table::hash;
use upstar_value::{Player, Worker, Working};

use super::nim_record::{NimRecord, NimSet};
use crate::scheduler::{MoveQueue, SearchResult, SharedSearch, Threading};
use crate::value_search::{ValueSearch, ValueTable};

/// Past this value, trying one after another costs more than evaluating every option.
const MOST_TRIED: u64 = 12;
/// A child is looked up this many options after it is prefetched, so its entry has time to arrive.
const LOOK_UP_LAG: usize = 3;
/// The options of a position of more words can take seconds, so the limits are polled among them.
const MOST_WORDS_UNPOLLED: usize = 16;
/// A component of no more weight is searched so soon that threads need not avoid each other in it.
const HEAVIEST_UNMARKED: u32 = 14;

/// The heuristic cost by which children are ordered: this much for each small value that the table
/// has not ruled out, this much for each unit of weight, and 1 for each move.
const COST_PER_VALUE_LEFT: u32 = 256;
const COST_PER_WEIGHT: u32 = 64;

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
#[derive(Clone)]
struct Child<P> {
    largest: HashedComponent<P>,
    /// Where the other components are on their stack.
    others: Range<u32>,
    cost: u32,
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
    shared: SharedSearch<'a>,
    /// A stack of the children of every node on the line of play.
    children: Vec<Child<R::Position>>,
    /// A stack of the components of those children, but for the largest of each.
    others: Vec<HashedComponent<R::Position>>,
    /// The options of the node in hand.
    options: Vec<R::Position>,
}

impl<'a, R: Searchable> ImpartialSearch<'a, R> {
    pub(super) fn new(
        worker: &Worker,
        rules: &'a R,
        values: &'a ValueTable,
        shared: SharedSearch<'a>,
    ) -> Self {
        ImpartialSearch {
            rules,
            values: ValueSearch::new(worker, rules, values, Threading::Alone),
            shared,
            children: Vec::new(),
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
        let get = |key: &[u64]| self.shared.table.get(component.hash, key);
        NimRecord::unpack(component.position.with_words(get))
    }

    /// Adds to a component's record what has been found in `steps`.
    fn store(&self, component: &HashedComponent<R::Position>, found: NimRecord, steps: u64) {
        let merge = |old| found.merge(NimRecord::unpack(old)).pack();
        let update = |key: &[u64]| self.shared.table.update(component.hash, key, steps, merge);
        component.position.with_words(update);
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
        if let NimRecord::Exact(n) = self.look_up(component) {
            return Ok(Some(n));
        }
        if self.rules.is_small(&component.position) {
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
        if let Some(known) = self.look_up(component).equals(n) {
            return Ok(known);
        }

        // Step 2. Trivial cases: the value itself is the cheaper thing to find.
        if n > MOST_TRIED || self.rules.is_small(&component.position) {
            return Ok(self.nim_value(worker, component)? == n);
        }

        // Most components do not have the value asked, and an option that has it is the cheapest
        // proof. So that comes before the moves in the heap.
        if self.search(worker, component, n)? {
            return Ok(false);
        }
        for smaller in 0..n {
            if self.is_mex(worker, component, smaller)? {
                return Ok(false);
            }
        }
        self.store(component, NimRecord::Exact(n), 1);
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
        if self.search(worker, component, n)? {
            return Ok(false);
        }
        self.store(component, NimRecord::Exact(n), 1);
        Ok(true)
    }

    /// One node: whether some option has the value `n`, which is at most [`MOST_TRIED`].
    fn search(
        &mut self,
        worker: &mut Worker,
        component: &HashedComponent<R::Position>,
        n: u64,
    ) -> SearchResult<bool> {
        self.shared.check_recall()?;
        let start = worker.steps();
        let first_child = self.children.len();
        let first_other = self.others.len();
        let held = self.values.listing.held;
        let mut query = OptionQuery {
            wanted: n,
            reached: NimSet::default(),
        };
        worker.deeper(|worker| self.expand(worker, component, &mut query))?;
        self.children.truncate(first_child);
        self.others.truncate(first_other);
        self.values.listing.held = held;

        // Step 6. Store. By the mex rule the value is that of no option, and if no option has the
        // value n, it is at most n.
        let mut excluded = query.reached;
        if !query.is_answered() {
            excluded = excluded.union(NimSet::above(n));
        }
        let steps = worker.steps() - start;
        self.store(component, NimRecord::Excluded(excluded), steps);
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
        let rules = self.rules;
        let shared = self.shared;
        let first = self.children.len();

        // Step 3. Enhanced transposition cutoff: every option is looked up before any is searched.
        self.list_open_children(worker, &parent.position, query)?;
        if query.is_answered() {
            return Ok(());
        }

        // Step 4. Move order: cheapest first.
        for Child { largest, cost, .. } in &mut self.children[first..] {
            *cost += COST_PER_WEIGHT * rules.weight(&largest.position);
            *cost += rules.mobility(&largest.position);
        }
        sort_cheapest_first(&mut self.children[first..]);

        // Step 5. Recursion.
        let mut queue = MoveQueue::eldest_first(first..self.children.len(), shared.threading());
        while let Some((child, if_busy)) = queue.next(&self.children) {
            let largest = &child.largest;
            if shared.should_defer(largest.hash, if_busy) {
                queue.defer(&mut self.children, child);
                continue;
            }
            let mut rest = 0;
            for index in child.others {
                rest ^= self.nim_value(worker, &self.others[index as usize].clone())?;
            }
            let is_worth_marking = shared.threading() == Threading::Together
                && rules.weight(&largest.position) > HEAVIEST_UNMARKED;
            let busy = if is_worth_marking {
                shared.mark_busy(largest.hash)
            } else {
                None
            };
            if self.has_value(worker, largest, query.wanted ^ rest)? {
                query.reached.insert(query.wanted);
            }
            drop(busy);
            if let NimRecord::Exact(value) = self.look_up(largest) {
                query.reached.insert(value ^ rest);
            }
            if query.is_answered() {
                break;
            }
        }
        Ok(())
    }

    /// Pushes the children that the table does not settle, and adds the values that it knows to the
    /// query. If that answers the query, the stack of children is left in disorder.
    #[inline(always)]
    fn list_open_children(
        &mut self,
        worker: &mut Worker,
        parent: &R::Position,
        query: &mut OptionQuery,
    ) -> SearchResult<()> {
        self.options.clear();
        let listing = &mut self.values.listing;
        listing.moves(worker, self.rules, (parent, Player::Left), |option| {
            self.options.push(option);
        })?;
        worker.counters.positions += 1;
        let count = self.options.len();
        let steps_each = 1 + parent.length() as u64;
        let is_long = parent.length() > MOST_WORDS_UNPOLLED;
        if !is_long {
            worker.spend(count as u64 * steps_each)?;
        }

        // A pipeline: each round pushes one child, and looks up one that was pushed earlier. Those
        // that stay open are gathered at the front.
        let mut open_end = self.children.len();
        let mut next_to_probe = self.children.len();
        for round in 0..count + LOOK_UP_LAG {
            if round < count {
                if is_long {
                    worker.spend(steps_each)?;
                }
                self.push_child(round, query);
            }
            let waiting = self.children.len() - next_to_probe;
            if waiting > LOOK_UP_LAG || (round >= count && waiting > 0) {
                if let Some(cost) = self.probe(&self.children[next_to_probe], query) {
                    self.children[next_to_probe].cost = cost;
                    self.children.swap(open_end, next_to_probe);
                    open_end += 1;
                }
                next_to_probe += 1;
            }
            if query.is_answered() {
                return Ok(());
            }
        }
        self.children.truncate(open_end);
        Ok(())
    }

    /// Splits the option with this index, pushes it as a child, and starts to fetch its entry.
    #[inline(always)]
    fn push_child(&mut self, index: usize, query: &mut OptionQuery) {
        let rules = self.rules;
        let first_other = self.others.len() as u32;
        let mut largest = None::<R::Position>;
        rules.split(
            &self.options[index],
            #[inline(always)]
            |mut component| match &mut largest {
                None => largest = Some(component),
                Some(largest) => {
                    if rules.weight(&component) > rules.weight(largest) {
                        std::mem::swap(&mut component, largest);
                    }
                    self.others.push(HashedComponent::new(rules, component));
                }
            },
        );
        let Some(largest) = largest else {
            // Nothing is left, and that has the value 0.
            query.reached.insert(0);
            return;
        };
        let largest = HashedComponent::new(rules, largest);
        let table = self.shared.table;
        table.prefetch(largest.hash, largest.position.length());
        self.children.push(Child {
            largest,
            others: first_other..self.others.len() as u32,
            cost: 0,
        });
    }

    /// Looks up a child, and adds its value to the query if that is known. If the child must still
    /// be searched, gives the table's part of its cost.
    #[inline(always)]
    fn probe(&self, child: &Child<R::Position>, query: &mut OptionQuery) -> Option<u32> {
        let others = &self.others[child.others.start as usize..child.others.end as usize];
        let rest = others
            .iter()
            .try_fold(0, |sum, other| Some(sum ^ self.look_up(other).exact()?));
        let record = self.look_up(&child.largest);
        if let Some(rest) = rest {
            match record {
                NimRecord::Exact(value) => {
                    query.reached.insert(value ^ rest);
                    return None;
                }
                NimRecord::Excluded(set) if set.contains(query.wanted ^ rest) => return None,
                NimRecord::Excluded(_) => {}
            }
        }
        // The more values are ruled out, the likelier is the one that is wanted.
        Some(COST_PER_VALUE_LEFT * record.small_values_left())
    }
}

// A sort is much code, so rulesets with the same type of position share these.

fn sort_cheapest_first<P>(children: &mut [Child<P>]) {
    children.sort_unstable_by_key(|child| child.cost);
}

fn sort_lightest_first<P>(components: &mut [HashedComponent<P>], weight: &dyn Fn(&P) -> u32) {
    components.sort_by_key(|component| weight(&component.position));
}
