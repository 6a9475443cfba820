//! The search for impartial games, over pairs of a component and a Nim heap (Lemoine and Viennot).
//!
//! Such a pair is lost exactly when the heap is the component's nim value. When a position splits, the
//! nim values of all its components but the largest are found, and join the heap. A component's record
//! is its nim value, or else the set of values that it is known not to have.

use std::sync::RwLock;

use upstar_rules::{Key, Searchable};
use upstar_value::table::hash;
use upstar_value::{Meter, Player, Worker, Working};

use super::{Record, Step, Table, Team};
use crate::value_search::{self, Known};

/// Past this, trying one value after another costs more than evaluating every option.
const MOST_TRIED: u64 = 12;
const LAG: usize = 3;
const IS_EXACT: u8 = 1;

pub(super) struct Nimbers(pub(super) RwLock<Table>);

impl Nimbers {
    pub(super) fn new(meter: &Meter) -> Nimbers {
        Nimbers(RwLock::new(Table::new(meter)))
    }
}

#[derive(Clone)]
struct Component<P> {
    position: P,
    hash: u64,
}

/// What a move leaves: the largest component, and where the others are on the stack.
#[derive(Clone)]
struct Child<P> {
    largest: Component<P>,
    others: (u32, u32),
    cost: u32,
}

pub(super) struct Search<'a, R: Searchable> {
    rules: &'a R,
    values: value_search::Search<'a, R>,
    team: Team<'a>,
    children: Vec<Child<R::Position>>,
    others: Vec<Component<R::Position>>,
    /// The moves of the position in hand.
    options: Vec<R::Position>,
}

/// Whether the record shows that the nim value is `n`, or that it is not.
#[inline(always)]
fn verdict(record: Option<Record>, n: u64) -> Option<bool> {
    match record? {
        Record {
            flags: IS_EXACT,
            data,
        } => Some(data == n),
        Record { data, .. } => (n < 64 && data >> n & 1 == 1).then_some(false),
    }
}

impl<'a, R: Searchable> Search<'a, R> {
    pub(super) fn new(worker: &Worker, rules: &'a R, known: &'a Known, team: Team<'a>) -> Self {
        Search {
            rules,
            values: value_search::Search::new(worker, rules, known),
            team,
            children: Vec::new(),
            others: Vec::new(),
            options: Vec::new(),
        }
    }

    fn components(&self, positions: &[R::Position]) -> Vec<Component<R::Position>> {
        let mut components: Vec<Component<R::Position>> = Vec::new();
        for position in positions {
            self.rules.split(position, |part| {
                let part = component(self.rules, part);
                match components
                    .iter()
                    .position(|twin| twin.position == part.position)
                {
                    Some(twin) => drop(components.remove(twin)),
                    None => components.push(part),
                }
            });
        }
        components.sort_by_key(|component| self.rules.weight(&component.position));
        components
    }

    /// Whether the player to move wins these positions with a Nim heap beside them.
    pub(super) fn wins(
        &mut self,
        worker: &mut Worker,
        positions: &[R::Position],
        mut heap: u64,
    ) -> Step<bool> {
        let components = self.components(positions);
        let Some((largest, others)) = components.split_last() else {
            return Ok(heap != 0);
        };
        for other in others {
            heap ^= self.nim_value(worker, other)?;
        }
        Ok(!self.has_value(worker, largest, heap)?)
    }

    pub(super) fn small_nimber(
        &mut self,
        worker: &mut Worker,
        position: &R::Position,
    ) -> Step<Option<u64>> {
        let mut sum = 0;
        for component in self.components(std::slice::from_ref(position)) {
            let Some(n) = self.tried_value(worker, &component)? else {
                return Ok(None);
            };
            sum ^= n;
        }
        Ok(Some(sum))
    }

    #[inline(always)]
    fn record(&self, component: &Component<R::Position>) -> Option<Record> {
        component
            .position
            .with_words(|key| self.team.table.get(component.hash, key))
    }

    fn full_value(&mut self, worker: &mut Worker, component: &Component<R::Position>) -> Step<u64> {
        self.values.may_forget = self.rules.is_small(&component.position);
        let value = self.values.component(worker, &component.position)?;
        Ok(worker
            .store()
            .as_nimber(value)
            .expect("the value of an impartial game"))
    }

    fn tried_value(
        &mut self,
        worker: &mut Worker,
        component: &Component<R::Position>,
    ) -> Step<Option<u64>> {
        if let Some(Record {
            flags: IS_EXACT,
            data,
        }) = self.record(component)
        {
            return Ok(Some(data));
        } else if self.rules.is_small(&component.position) {
            return self.full_value(worker, component).map(Some);
        }
        for n in 0..=MOST_TRIED {
            if self.is_least(worker, component, n)? {
                return Ok(Some(n));
            }
        }
        Ok(None)
    }

    fn nim_value(&mut self, worker: &mut Worker, component: &Component<R::Position>) -> Step<u64> {
        self.tried_value(worker, component)?
            .map_or_else(|| self.full_value(worker, component), Ok)
    }

    fn has_value(
        &mut self,
        worker: &mut Worker,
        component: &Component<R::Position>,
        n: u64,
    ) -> Step<bool> {
        if let Some(known) = verdict(self.record(component), n) {
            return Ok(known);
        } else if n > MOST_TRIED || self.rules.is_small(&component.position) {
            return Ok(self.nim_value(worker, component)? == n);
        }
        // Most components do not have the value asked, and an option that has it is the cheapest proof.
        if self.has_option(worker, component, n)? {
            return Ok(false);
        }
        for smaller in 0..n {
            if self.is_least(worker, component, smaller)? {
                return Ok(false);
            }
        }
        self.note(component, 1, |_| Record {
            flags: IS_EXACT,
            data: n,
        });
        Ok(true)
    }

    fn note(
        &self,
        component: &Component<R::Position>,
        steps: u64,
        change: impl FnOnce(Record) -> Record,
    ) {
        component.position.with_words(|key| {
            self.team.table.update(component.hash, key, steps, |old| {
                change(old.unwrap_or_default())
            })
        });
    }

    /// Whether the nim value is `n`, given that it is no less.
    fn is_least(
        &mut self,
        worker: &mut Worker,
        component: &Component<R::Position>,
        n: u64,
    ) -> Step<bool> {
        if let Some(known) = verdict(self.record(component), n) {
            return Ok(known);
        }
        let is_least = !self.has_option(worker, component, n)?;
        is_least.then(|| {
            self.note(component, 1, |_| Record {
                flags: IS_EXACT,
                data: n,
            })
        });
        Ok(is_least)
    }

    /// Whether some option has the value `n`. If none has, no larger value is possible.
    fn has_option(
        &mut self,
        worker: &mut Worker,
        component: &Component<R::Position>,
        n: u64,
    ) -> Step<bool> {
        self.team.go_on()?;
        let (start, first, bottom, mut reached) =
            (worker.steps(), self.children.len(), self.others.len(), 0);
        let held = self.values.listing.held;
        let has_option =
            worker.deeper(|worker| self.reaches(worker, component, n, &mut reached))?;
        self.children.truncate(first);
        self.others.truncate(bottom);
        self.values.listing.held = held;
        let excluded = reached | if has_option { 0 } else { u64::MAX << (n + 1) };
        self.note(component, worker.steps() - start, |old| {
            if old.flags == IS_EXACT {
                old
            } else {
                Record {
                    data: old.data | excluded,
                    ..old
                }
            }
        });
        Ok(has_option)
    }

    /// Whether some option has the value `n`. Other values that options turn out to have are added to `reached`.
    #[inline(always)]
    fn reaches(
        &mut self,
        worker: &mut Worker,
        parent: &Component<R::Position>,
        n: u64,
        reached: &mut u64,
    ) -> Step<bool> {
        let (rules, table, first) = (self.rules, self.team.table, self.children.len());
        self.options.clear();
        self.values
            .listing
            .moves(worker, rules, (&parent.position, Player::Left), |next| {
                self.options.push(next)
            })?;
        worker.counters.positions += 1;
        // The options of a large graph take seconds, and the limits must be heeded between them.
        let (cost, is_long) = (
            1 + parent.position.length() as u64,
            parent.position.length() > 16,
        );
        worker.spend(if is_long {
            0
        } else {
            self.options.len() as u64 * cost
        })?;
        // What the table knows already costs nothing, so every option is looked up before any is searched.
        // Each lookup lags a few options behind, so that its memory has time to arrive.
        let (mut kept, mut looked) = (first, first);
        for step in 0..self.options.len() + LAG {
            if let Some(next) = self.options.get(step) {
                if is_long {
                    worker.spend(cost)?;
                }
                let (mut largest, bottom) = (None::<R::Position>, self.others.len() as u32);
                rules.split(
                    next,
                    #[inline(always)]
                    |mut part| match &mut largest {
                        None => largest = Some(part),
                        Some(largest) => {
                            if rules.weight(&part) > rules.weight(largest) {
                                std::mem::swap(&mut part, largest);
                            }
                            self.others.push(component(rules, part));
                        }
                    },
                );
                *reached |= u64::from(largest.is_none());
                if let Some(largest) = largest.map(|largest| component(rules, largest)) {
                    table.prefetch(largest.hash, largest.position.length());
                    self.children.push(Child {
                        largest,
                        others: (bottom, self.others.len() as u32),
                        cost: 0,
                    });
                }
            }
            if looked < self.children.len()
                && (step >= self.options.len() || looked + LAG < self.children.len())
            {
                let index = looked;
                looked += 1;
                let Child {
                    largest,
                    others: (from, to),
                    ..
                } = &self.children[index];
                let exact = |other| {
                    self.record(other)
                        .filter(|record| record.flags == IS_EXACT)
                        .map(|record| record.data)
                };
                let rest = self.others[*from as usize..*to as usize]
                    .iter()
                    .try_fold(0, |sum, other| Some(sum ^ exact(other)?));
                match (rest, self.record(largest)) {
                    (
                        Some(rest),
                        Some(Record {
                            flags: IS_EXACT,
                            data,
                        }),
                    ) => *reached |= 1u64.unbounded_shl((rest ^ data).min(64) as u32),
                    (Some(rest), record) if verdict(record, rest ^ n).is_some() => {}
                    (_, record) => {
                        // The more values are ruled out, the likelier is the one that is wanted.
                        self.children[index].cost = 256
                            * record.map_or(8, |record| {
                                if record.flags == IS_EXACT {
                                    0
                                } else {
                                    (!record.data as u8).count_ones()
                                }
                            });
                        self.children.swap(kept, index);
                        kept += 1;
                    }
                }
            }
            if *reached >> n & 1 == 1 {
                return Ok(true);
            }
        }
        self.children.truncate(kept);
        for Child { largest, cost, .. } in &mut self.children[first..] {
            *cost += 64 * rules.weight(&largest.position) + rules.mobility(&largest.position);
        }
        self.children[first..].sort_unstable_by_key(|child| child.cost);
        let mut next = first;
        while let Some(child) = self
            .children
            .get(next)
            .cloned()
            .filter(|_| *reached >> n & 1 == 0)
        {
            next += 1;
            if self.team.is_shared
                && next > first + 1
                && next <= kept
                && table.is_busy(child.largest.hash)
            {
                self.children.push(child);
                continue;
            }
            let mut wanted = n;
            for index in child.others.0..child.others.1 {
                wanted ^= self.nim_value(worker, &self.others[index as usize].clone())?;
            }
            let is_marked = self.team.is_shared && self.rules.weight(&child.largest.position) > 14;
            is_marked.then(|| table.set_busy(child.largest.hash, true));
            *reached |= u64::from(self.has_value(worker, &child.largest, wanted)?) << n;
            is_marked.then(|| table.set_busy(child.largest.hash, false));
            if let Some(Record {
                flags: IS_EXACT,
                data,
            }) = self.record(&child.largest)
            {
                *reached |= 1u64.unbounded_shl((data ^ wanted ^ n).min(64) as u32);
            }
        }
        Ok(*reached >> n & 1 == 1)
    }
}

#[inline]
fn component<R: Searchable>(rules: &R, part: R::Position) -> Component<R::Position> {
    let position = rules.normalize(part).0;
    Component {
        hash: position.with_words(hash),
        position,
    }
}
