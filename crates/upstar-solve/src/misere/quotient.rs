//! Misère quotients of heap games, by the method of Plambeck and Siegel.
//!
//! A candidate is a monoid with some elements marked as lost, and an element for each heap. It is right if no
//! move leads from a lost position to a lost one, and every other position has such a move or none at all.
//! Order positions by their largest heaps first. The least at which the candidate fails is truly misjudged,
//! so the monoid is enlarged to tell it from all smaller ones, judged afresh and reduced, and checked again.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use upstar_rules::heap::HeapRules;
use upstar_value::{Lease, Result, Worker, lock};

use super::monoid::{Automaton, Bits, Element, Monoid, insert, members};
use crate::Solver;

/// The most elements of a candidate, and the most states before it is reduced.
pub const MOST_ELEMENTS: usize = 4000;
const MOST_STATES: usize = 1 << 21;

/// Heaps, largest first. Their order as lists is that of positions.
type Heaps = SmallVec<[u32; 8]>;

/// A position: its element, the elements of its options, and the entry and the heap that it is made of.
#[derive(Clone)]
struct Entry {
    element: Element,
    options: Bits,
    source: (usize, u32),
}

/// In order, every position but those for which an earlier one has the same element and no other options.
/// If one of those lacked a winning move, so would the earlier one.
#[derive(Clone)]
struct Positions {
    entries: Vec<Entry>,
    by_element: Vec<SmallVec<[u32; 4]>>,
}

#[derive(Clone)]
struct Candidate {
    monoid: Monoid,
    /// The element of each heap from 0.
    elements: Vec<Element>,
    positions: Positions,
}

/// The quotient of the heaps up to some size, or of all.
pub struct Quotient {
    rules: Arc<HeapRules>,
    proved: Candidate,
    /// The order after each heap from 0.
    orders: Vec<usize>,
    period: Option<(usize, usize)>,
    is_too_large: bool,
    lease: Lease,
}

impl Positions {
    fn new(monoid: &Monoid) -> Positions {
        Positions {
            entries: vec![Entry {
                element: 0,
                options: monoid.no_elements(),
                source: (0, 0),
            }],
            by_element: vec![SmallVec::new(); monoid.order],
        }
    }

    fn heaps(&self, mut entry: usize) -> Heaps {
        std::iter::from_fn(|| {
            (entry > 0)
                .then(|| self.entries[entry].source)
                .map(|(parent, heap)| (heap, entry = parent).0)
        })
        .collect()
    }

    fn truncate(&mut self, count: usize) {
        self.entries
            .drain(count..)
            .for_each(|entry| _ = self.by_element[usize::from(entry.element)].pop());
    }

    /// Adds the positions with one or more of a new heap, as far as the first that lacks a winning move.
    fn extend(
        &mut self,
        worker: &mut Worker,
        monoid: &Monoid,
        heap: u32,
        element: Element,
        options: &Bits,
    ) -> Result<Option<Heaps>> {
        let (own, mut next): (Vec<usize>, _) = (members(options).collect(), 0);
        while let Some(entry) = self.entries.get(next) {
            let (product, mut reached) =
                (monoid.times(entry.element, element), monoid.no_elements());
            let (by_heap, by_entry) = (monoid.row(element), monoid.row(entry.element));
            members(&entry.options).for_each(|option| insert(&mut reached, by_heap[option].into()));
            own.iter()
                .for_each(|&option| insert(&mut reached, by_entry[option].into()));
            let rivals = &self.by_element[usize::from(product)];
            worker.spend(2 + (own.len() + rivals.len()) as u64 / 4)?;
            if !rivals.iter().any(|&rival| {
                self.entries[rival as usize]
                    .options
                    .iter()
                    .zip(&reached)
                    .all(|(a, b)| a & !b == 0)
            }) {
                let is_stuck = !monoid.is_lost[usize::from(product)]
                    && reached
                        .iter()
                        .zip(&monoid.partners[0])
                        .all(|(a, b)| a & b == 0);
                self.by_element[usize::from(product)].push(self.entries.len() as u32);
                self.entries.push(Entry {
                    element: product,
                    options: reached,
                    source: (next, heap),
                });
                if is_stuck {
                    return Ok(Some(self.heaps(self.entries.len() - 1)));
                }
            } else if next == 0 {
                break;
            }
            next += 1;
        }
        Ok(None)
    }
}

impl Candidate {
    fn options(&self, rules: &HeapRules, heap: usize) -> Bits {
        let mut options = self.monoid.no_elements();
        let _ = rules.moves::<()>(heap as u64, |_, left| {
            insert(
                &mut options,
                left.iter()
                    .fold(0, |product, &part| {
                        self.monoid.times(product, self.elements[part as usize])
                    })
                    .into(),
            );
            ControlFlow::Continue(())
        });
        options
    }

    /// The elements with which some option of a heap is lost.
    fn spoilers(&self, options: &Bits) -> Bits {
        members(options).fold(self.monoid.no_elements(), |all, option| {
            all.iter()
                .zip(&self.monoid.partners[option])
                .map(|(a, b)| a | b)
                .collect()
        })
    }

    /// The least known position that is lost both with a heap and with one of its options.
    fn clash(&self, heap: u32, element: Element, spoilers: &Bits) -> Option<Heaps> {
        let both: Bits = spoilers
            .iter()
            .zip(&self.monoid.partners[usize::from(element)])
            .map(|(a, b)| a & b)
            .collect();
        let first = members(&both)
            .filter_map(|rest| {
                if rest == 0 {
                    Some(0)
                } else {
                    self.positions.by_element[rest].first().copied()
                }
            })
            .min()?;
        let mut heaps = self.positions.heaps(first as usize);
        heaps.insert(heaps.partition_point(|&other| other > heap), heap);
        Some(heaps)
    }

    /// The least position at which the candidate fails. It lists the positions afresh.
    fn failure(&mut self, worker: &mut Worker, rules: &HeapRules) -> Result<Option<Heaps>> {
        let (mut least, all): (_, Vec<Bits>) = (
            None,
            (0..self.elements.len())
                .map(|heap| self.options(rules, heap))
                .collect(),
        );
        self.positions = Positions::new(&self.monoid);
        let playable = || {
            (0..)
                .zip(&all)
                .filter(|(_, options)| members(options).next().is_some())
        };
        for (heap, options) in playable() {
            if least.is_none() {
                least = self.positions.extend(
                    worker,
                    &self.monoid,
                    heap,
                    self.elements[heap as usize],
                    options,
                )?;
            }
        }
        Ok(playable()
            .filter_map(|(heap, options)| {
                self.clash(heap, self.elements[heap as usize], &self.spoilers(options))
            })
            .chain(least)
            .min())
    }

    /// The smallest monoid that puts a failure right, by counting as few of its heaps as will do.
    /// Counting one further than it needs keeps the candidates from running away, as they do for 0.07 at heap 33.
    fn corrected(
        &self,
        worker: &mut Worker,
        rules: &HeapRules,
        failure: &Heaps,
    ) -> Result<Option<Candidate>> {
        let counts: Vec<(usize, u64)> = failure
            .chunk_by(|a, b| a == b)
            .map(|run| (run[0] as usize, run.len() as u64))
            .collect();
        let mut best: Option<Candidate> = None;
        for size in 1..=counts.len() {
            for chosen in (0..1usize << counts.len().min(16))
                .filter(|chosen| chosen.count_ones() as usize == size)
            {
                let some: Vec<_> = members(&[chosen as u64])
                    .map(|index| (counts[index].0, counts[index].1 + 1))
                    .collect();
                let found = self
                    .enlarged(worker, rules, &some)?
                    .filter(|found| found.is_lost(failure) != self.is_lost(failure));
                best = best
                    .into_iter()
                    .chain(found)
                    .min_by_key(|candidate| candidate.monoid.order);
            }
            if best.is_some() {
                break;
            }
        }
        Ok(best)
    }

    fn is_lost(&self, heaps: &Heaps) -> bool {
        self.monoid.is_lost[usize::from(heaps.iter().fold(0, |product, &heap| {
            self.monoid.times(product, self.elements[heap as usize])
        }))]
    }

    /// Tells positions apart also by how many they have of some heaps, exactly up to a number and then
    /// by parity. Nothing, if that makes too many elements.
    fn enlarged(
        &self,
        worker: &mut Worker,
        rules: &HeapRules,
        counts: &[(usize, u64)],
    ) -> Result<Option<Candidate>> {
        let Some(strides) = (0..=counts.len())
            .map(|end| {
                counts[..end]
                    .iter()
                    .try_fold(self.monoid.order as u64, |stride, (_, count)| {
                        stride.checked_mul(count + 2)
                    })
            })
            .collect::<Option<Vec<u64>>>()
        else {
            return Ok(None);
        };
        let mut generators = Vec::new();
        let generator = |(heap, &element): (usize, &Element)| {
            let kind = (
                element,
                counts.iter().position(|&(counted, _)| counted == heap),
            );
            generators
                .iter()
                .position(|&known| known == kind)
                .unwrap_or_else(|| (generators.len(), generators.push(kind)).0)
        };
        let kinds: Vec<usize> = self.elements.iter().enumerate().map(generator).collect();
        let step = |state: u64, (element, counted): (Element, Option<usize>)| {
            let old = state % strides[0];
            let state = state - old + u64::from(self.monoid.times(old as Element, element));
            counted.map_or(state, |index| {
                if state % strides[index + 1] / strides[index] > counts[index].1 {
                    state - strides[index]
                } else {
                    state + strides[index]
                }
            })
        };
        let (mut states, mut numbers) = (vec![0], FxHashMap::from_iter([(0, 0)]));
        let mut automaton = Automaton {
            generators: generators.len(),
            next: Vec::new(),
            is_lost: Vec::new(),
        };
        while let Some(&state) = states.get(automaton.is_lost.len()) {
            automaton.is_lost.push(false);
            automaton.next.extend(
                generators
                    .iter()
                    .map(|&generator| step(state, generator))
                    .map(|next| {
                        *numbers
                            .entry(next)
                            .or_insert_with(|| (states.len() as u32, states.push(next)).0)
                    }),
            );
            worker.spend(generators.len() as u64 / 2)?;
            if states.len() > MOST_STATES {
                return Ok(None);
            }
        }
        judge(worker, rules, &kinds, &mut automaton)?;
        Ok(automaton
            .reduced(worker, MOST_ELEMENTS)?
            .map(|(monoid, images)| Candidate {
                positions: Positions::new(&monoid),
                elements: kinds.iter().map(|&kind| images[kind]).collect(),
                monoid,
            }))
    }
}

/// Gives each state the verdict of its least position, whose options all have states that come earlier.
/// `kinds` has the generator of each heap.
fn judge(
    worker: &mut Worker,
    rules: &HeapRules,
    kinds: &[usize],
    automaton: &mut Automaton,
) -> Result<()> {
    let Automaton {
        generators,
        next,
        is_lost,
    } = automaton;
    let times = |state: u32, kind: usize| next[state as usize * *generators + kind];
    let (mut least, mut is_seen) = (vec![(0, Heaps::new())], vec![false; is_lost.len()]);
    let mut options = vec![Vec::<SmallVec<[usize; 3]>>::new(); kinds.len()];
    is_seen[0] = true;
    for heap in (1..kinds.len()).filter(|&heap| !kinds[..heap].contains(&kinds[heap])) {
        let _ = rules.moves::<()>(heap as u64, |_, left| {
            options[heap].push(left.iter().map(|&part| kinds[part as usize]).collect());
            ControlFlow::Continue(())
        });
        options[heap].sort_unstable();
        options[heap].dedup();
        let mut done = 0;
        while let Some((state, heaps)) = least.get(done) {
            let state = times(*state, kinds[heap]);
            done += 1;
            if !std::mem::replace(&mut is_seen[state as usize], true) {
                let heaps: Heaps = [heap as u32]
                    .into_iter()
                    .chain(heaps.iter().copied())
                    .collect();
                let wins = |index: usize| {
                    let rest = heaps[..index]
                        .iter()
                        .chain(&heaps[index + 1..])
                        .fold(0, |rest, &other| times(rest, kinds[other as usize]));
                    options[heaps[index] as usize].iter().any(|left| {
                        is_lost[left.iter().fold(rest, |all, &kind| times(all, kind)) as usize]
                    })
                };
                worker.spend((heaps.len() * (heaps.len() + options[heap].len())) as u64 / 8)?;
                is_lost[state as usize] = !(0..heaps.len()).any(wins)
                    && heaps.iter().any(|&heap| !options[heap as usize].is_empty());
                least.push((state, heaps));
            }
        }
    }
    Ok(())
}

impl<'s> Solver<'s> {
    /// Works on the engine's one quotient for these rules.
    pub fn with_quotient<T>(
        &mut self,
        rules: &Arc<HeapRules>,
        work: impl FnOnce(&mut Solver<'s>, &mut Quotient) -> T,
    ) -> T {
        let meter = self.store().meter();
        work(
            self,
            &mut lock(
                &self
                    .engine
                    .memo(rules, || {
                        Mutex::new(Quotient::new(rules.clone(), meter.lease()))
                    })
                    .1,
            ),
        )
    }
}

impl Quotient {
    /// The quotient of the empty heap.
    pub fn new(rules: Arc<HeapRules>, lease: Lease) -> Quotient {
        let monoid = Monoid::trivial();
        Quotient {
            rules,
            proved: Candidate {
                positions: Positions::new(&monoid),
                monoid,
                elements: vec![0],
            },
            orders: vec![1],
            period: None,
            is_too_large: false,
            lease,
        }
    }

    /// Goes on to heap `last`, unless the period is proved or the quotient grows too large first.
    pub fn advance(&mut self, worker: &mut Worker, last: u64) -> Result<()> {
        while self.period.is_none() && !self.is_too_large && self.last_heap() < last {
            let count = self.proved.positions.entries.len();
            self.add_heap(worker)
                .inspect_err(|_| self.proved.positions.truncate(count))?;
            self.lease.grow(
                64 + 2
                    * (self
                        .order()
                        .pow(2)
                        .saturating_sub(self.orders[self.orders.len() - 1].pow(2))),
                worker.budget(),
            )?;
            self.orders
                .extend((!self.is_too_large).then_some(self.order()));
            self.period = self.find_period();
        }
        Ok(())
    }

    fn add_heap(&mut self, worker: &mut Worker) -> Result<()> {
        let (proved, heap) = (&mut self.proved, self.orders.len() as u32);
        worker.spend(8 + u64::from(heap).pow(self.rules.most_heaps().max(2) - 1) / 4)?;
        let options = proved.options(&self.rules, heap as usize);
        let (spoilers, count, mut best) = (
            proved.spoilers(&options),
            proved.positions.entries.len(),
            (None, 0),
        );
        for element in 0..proved.monoid.order as Element {
            let mut failure = proved.clash(heap, element, &spoilers);
            if members(&options).next().is_some() && (failure.is_none() || failure > best.0) {
                failure = proved
                    .positions
                    .extend(worker, &proved.monoid, heap, element, &options)?
                    .into_iter()
                    .chain(failure)
                    .min();
            }
            if failure.is_none() {
                proved.elements.push(element);
                return Ok(());
            }
            proved.positions.truncate(count);
            best = best.max((failure, element));
        }
        let mut candidate = proved.clone();
        candidate.elements.push(best.1);
        while let Some(failure) = candidate.failure(worker, &self.rules)? {
            match candidate
                .corrected(worker, &self.rules, &failure)?
                .filter(|_| failure.len() < 64)
            {
                Some(corrected) => candidate = corrected,
                None => {
                    self.is_too_large = true;
                    return Ok(());
                }
            }
        }
        self.proved = candidate;
        Ok(())
    }

    /// Guy and Smith's theorem carries over: once the elements have repeated for long enough, each further heap has
    /// the options, and so the element, of the heap one period before.
    fn find_period(&self) -> Option<(usize, usize)> {
        let (rules, elements) = (&self.rules, &self.proved.elements);
        let (heaps, unequal) = (
            rules.most_heaps() as usize,
            usize::from(rules.digits.iter().any(|(_, digit)| digit.unequal)),
        );
        let pattern = |period: usize| {
            let start = (0..elements.len() - period)
                .rfind(|&heap| elements[heap] != elements[heap + period])
                .map_or(0, |heap| heap + 1);
            (heaps * (start.max(1) + period) + unequal * period + rules.last_take().max(1) as usize
                <= elements.len())
            .then_some((start, period))
        };
        (rules.cycle.is_empty() && !rules.is_partial)
            .then(|| (1..=elements.len() / heaps.max(2)).find_map(pattern))?
    }

    /// The largest heap that has been worked out.
    pub fn last_heap(&self) -> u64 {
        self.proved.elements.len() as u64 - 1
    }

    /// Whether the next heap needs too many elements, or infinitely many.
    pub fn is_too_large(&self) -> bool {
        self.is_too_large
    }

    /// The preperiod and the period of the pretending function, once they are proved. The quotient is then that of all heaps.
    pub fn period(&self) -> Option<(usize, usize)> {
        self.period
    }

    /// The number of elements.
    pub fn order(&self) -> usize {
        self.proved.monoid.order
    }

    /// The order of the quotient of the heaps up to `last`, if that is known.
    pub fn order_at(&self, last: u64) -> Option<usize> {
        self.orders
            .get(usize::try_from(last).unwrap_or(usize::MAX))
            .copied()
            .or(self.period.map(|_| self.order()))
    }

    /// The element that a heap pretends to be, if that is known.
    pub fn element(&self, heap: u64) -> Option<Element> {
        let folded = self
            .period
            .filter(|_| heap > self.last_heap())
            .map_or(heap, |(start, period)| {
                start as u64 + (heap - start as u64) % period as u64
            });
        self.proved
            .elements
            .get(usize::try_from(folded).ok()?)
            .copied()
    }

    /// The element of a sum of heaps, if that is known.
    pub fn product(&self, start: Element, heaps: impl IntoIterator<Item = u64>) -> Option<Element> {
        heaps.into_iter().try_fold(start, |product, heap| {
            Some(self.times(product, self.element(heap)?))
        })
    }

    /// The product of two elements.
    pub fn times(&self, x: Element, y: Element) -> Element {
        self.proved.monoid.times(x, y)
    }

    /// Whether whoever starts loses.
    pub fn is_lost(&self, element: Element) -> bool {
        self.proved.monoid.is_lost[usize::from(element)]
    }
}
