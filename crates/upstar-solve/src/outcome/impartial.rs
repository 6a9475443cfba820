//! The search for impartial games, over pairs of a component and a Nim heap (Lemoine and Viennot).
//!
//! Such a pair is lost exactly when the heap is the component's nim value. When a position splits, the
//! nim values of all its components but the largest are found, and join the heap. A component's record
//! is its nim value, or else the set of values that it is known not to have.

use std::sync::RwLock;

use smallvec::SmallVec;
use upstar_rules::{Flow, Key, Ruleset};
use upstar_value::table::hash;
use upstar_value::{Meter, Player, Worker, Working};

use super::{Record, Step, Table, Team};
use crate::value_search::{self, Known};

/// Past this, trying one value after another costs more than evaluating every option.
const MOST_TRIED: u64 = 12;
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

pub(super) struct Search<'a, R: Ruleset> {
    rules: &'a R,
    values: value_search::Search<'a, R>,
    team: Team<'a>,
    children: Vec<Child<R::Position>>,
    others: Vec<Component<R::Position>>,
}

/// Whether the record shows that the nim value is `n`, or that it is not.
#[inline(always)]
fn verdict(record: Option<Record>, n: u64) -> Option<bool> {
    match record? {
        Record { flags: IS_EXACT, data } => Some(data == n),
        Record { data, .. } => (n < 64 && data >> n & 1 == 1).then_some(false),
    }
}

impl<'a, R: Ruleset> Search<'a, R> {
    pub(super) fn new(worker: &Worker, rules: &'a R, known: &'a Known, team: Team<'a>) -> Self {
        Search {
            rules,
            values: value_search::Search::new(worker, rules, known),
            team,
            children: Vec::new(),
            others: Vec::new(),
        }
    }

    fn components(&self, positions: &[R::Position]) -> Vec<Component<R::Position>> {
        let mut components: Vec<Component<R::Position>> = Vec::new();
        for position in positions {
            self.rules.split(position, |part| {
                let part = component(self.rules, part);
                match components.iter().position(|twin| twin.position == part.position) {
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
        let Some((largest, others)) = components.split_last() else { return Ok(heap != 0) };
        for other in others {
            heap ^= self.nim_value(worker, other)?;
        }
        Ok(!self.has_value(worker, largest, heap)?)
    }

    pub(super) fn small_nimber(&mut self, worker: &mut Worker, position: &R::Position) -> Step<Option<u64>> {
        let mut sum = 0;
        for component in self.components(std::slice::from_ref(position)) {
            let Some(n) = self.tried_value(worker, &component)? else { return Ok(None) };
            sum ^= n;
        }
        Ok(Some(sum))
    }

    #[inline(always)]
    fn record(&self, component: &Component<R::Position>) -> Option<Record> {
        component.position.with_words(|key| self.team.table.get(component.hash, key))
    }

    fn full_value(&mut self, worker: &mut Worker, component: &Component<R::Position>) -> Step<u64> {
        let value = self.values.component(worker, &component.position)?;
        Ok(worker.store().as_nimber(value).expect("the value of an impartial game"))
    }

    fn tried_value(&mut self, worker: &mut Worker, component: &Component<R::Position>) -> Step<Option<u64>> {
        if let Some(Record { flags: IS_EXACT, data }) = self.record(component) {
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
        self.tried_value(worker, component)?.map_or_else(|| self.full_value(worker, component), Ok)
    }

    fn has_value(&mut self, worker: &mut Worker, component: &Component<R::Position>, n: u64) -> Step<bool> {
        if let Some(known) = verdict(self.record(component), n) {
            return Ok(known);
        } else if n > MOST_TRIED || self.rules.is_small(&component.position) {
            return Ok(self.nim_value(worker, component)? == n);
        }
        for smaller in 0..n {
            if self.is_least(worker, component, smaller)? {
                return Ok(false);
            }
        }
        self.is_least(worker, component, n)
    }

    /// Whether the nim value is `n`, given that it is no less.
    fn is_least(&mut self, worker: &mut Worker, component: &Component<R::Position>, n: u64) -> Step<bool> {
        if let Some(known) = verdict(self.record(component), n) {
            return Ok(known);
        }
        self.team.go_on()?;
        let (start, first, bottom) = (worker.steps(), self.children.len(), self.others.len());
        let mut reached = 0;
        let is_least = !worker.deeper(|worker| self.reaches(worker, component, n, &mut reached))?;
        self.children.truncate(first);
        self.others.truncate(bottom);
        component.position.with_words(|key| {
            self.team.table.update(component.hash, key, worker.steps() - start, |old| {
                match old.unwrap_or_default() {
                    _ if is_least => Record { flags: IS_EXACT, data: n },
                    Record { flags: 0, data } => Record { flags: 0, data: data | reached | 1 << n },
                    exact => exact,
                }
            });
        });
        Ok(is_least)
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
        let _ = rules.sensible_moves::<()>(&parent.position, Player::Left, |_, next| {
            let (mut parts, bottom) = (SmallVec::<[(u32, R::Position); 4]>::new(), self.others.len() as u32);
            rules.split(&next, |part| parts.push((rules.weight(&part), part)));
            let Some(index) = (0..parts.len()).max_by_key(|&index| parts[index].0) else {
                *reached |= 1;
                return Flow::Continue(());
            };
            let (weight, largest) = parts.swap_remove(index);
            let largest = component(rules, largest);
            table.prefetch(largest.hash, largest.position.length());
            self.others.extend(parts.into_iter().map(|(_, part)| component(rules, part)));
            let cost = 64 * weight + rules.bustle(&largest.position);
            self.children.push(Child { largest, others: (bottom, self.others.len() as u32), cost });
            Flow::Continue(())
        });
        worker.counters.positions += 1;
        worker.spend(((self.children.len() - first) * (1 + parent.position.length())) as u64)?;
        // What the table knows already costs nothing, so every option is looked up before any is searched.
        let mut kept = first;
        for index in first..self.children.len() {
            let Child { largest, others: (from, to), .. } = &self.children[index];
            let exact = |other| {
                self.record(other).filter(|record| record.flags == IS_EXACT).map(|record| record.data)
            };
            let rest = self.others[*from as usize..*to as usize]
                .iter()
                .try_fold(0, |sum, other| Some(sum ^ exact(other)?));
            match rest.map(|rest| (rest, self.record(largest))) {
                Some((rest, Some(Record { flags: IS_EXACT, data }))) => {
                    *reached |= 1u64.unbounded_shl((rest ^ data).min(64) as u32)
                }
                Some((rest, record)) if verdict(record, rest ^ n).is_some() => {}
                _ => {
                    self.children[index].cost +=
                        rest.map_or(0, |rest| upstar_rules::tune(2, 0) * (rest ^ n) as u32);
                    self.children.swap(kept, index);
                    kept += 1;
                }
            }
            if *reached >> n & 1 == 1 {
                return Ok(true);
            }
        }
        self.children.truncate(kept);
        self.children[first..].sort_unstable_by_key(|child| child.cost);
        let mut next = first;
        while let Some(child) = self.children.get(next).cloned().filter(|_| *reached >> n & 1 == 0) {
            next += 1;
            if self.team.is_shared && next > first + 1 && next <= kept && table.is_busy(child.largest.hash) {
                self.children.push(child);
                continue;
            }
            let mut wanted = n;
            for index in child.others.0..child.others.1 {
                wanted ^= self.nim_value(worker, &self.others[index as usize].clone())?;
            }
            let is_marked = self.team.is_shared && child.cost > 64 * 14;
            is_marked.then(|| table.set_busy(child.largest.hash, true));
            *reached |= u64::from(self.has_value(worker, &child.largest, wanted)?) << n;
            is_marked.then(|| table.set_busy(child.largest.hash, false));
        }
        Ok(*reached >> n & 1 == 1)
    }
}

#[inline(never)]
fn component<R: Ruleset>(rules: &R, part: R::Position) -> Component<R::Position> {
    let position = rules.normalize(part).0;
    Component { hash: position.with_words(hash), position }
}
