//! The minimal transitions of a candidate quotient.
//!
//! The *transition* of a position is its element together with the set of its options' elements.
//! That is all that matters to whether the candidate finds a winning move there. If an earlier
//! position has the same element and no other options, it lacks a winning move whenever the later
//! one does, so the later one need not be listed. That keeps the list finite.

use smallvec::SmallVec;
use upstar_value::{Result, Worker};

use super::monoid::{Element, ElementSet, IDENTITY, Monoid};

/// A position as its heaps, largest first. Positions are ordered as these lists are.
pub(super) type HeapList = SmallVec<[u32; 8]>;

#[derive(Clone)]
struct Transition {
    element: Element,
    options: ElementSet,
    /// The position is that of the transition with this index, and one more heap.
    parent: usize,
    largest_heap: u32,
}

/// The transitions, in the order of their positions. The first is that of the empty sum.
#[derive(Clone)]
pub(super) struct Transitions {
    list: Vec<Transition>,
    /// For each element, the indices of its transitions, without that of the empty sum.
    by_element: Vec<SmallVec<[u32; 4]>>,
}

impl Transitions {
    pub(super) fn new(monoid: &Monoid) -> Transitions {
        let empty_sum = Transition {
            element: IDENTITY,
            options: monoid.empty_set(),
            parent: 0,
            largest_heap: 0,
        };
        Transitions {
            list: vec![empty_sum],
            by_element: vec![SmallVec::new(); monoid.order()],
        }
    }

    pub(super) fn count(&self) -> usize {
        self.list.len()
    }

    /// Forgets all but the first `count`.
    pub(super) fn truncate(&mut self, count: usize) {
        for transition in self.list.drain(count..) {
            self.by_element[usize::from(transition.element)].pop();
        }
    }

    fn position(&self, mut index: usize) -> HeapList {
        let mut heaps = HeapList::new();
        while index > 0 {
            heaps.push(self.list[index].largest_heap);
            index = self.list[index].parent;
        }
        heaps
    }

    /// The least listed position whose element is one of these.
    pub(super) fn least_position(&self, elements: &ElementSet) -> Option<HeapList> {
        let first_index = |element: usize| {
            if element == usize::from(IDENTITY) {
                Some(0)
            } else {
                self.by_element[element].first().copied()
            }
        };
        let least = elements.members().filter_map(first_index).min()?;
        Some(self.position(least as usize))
    }

    /// Adds the positions with one or more of a new largest heap, which has this element and these
    /// options. Stops at the first that is said to be won but has no winning move, and returns it.
    pub(super) fn add_heap(
        &mut self,
        worker: &mut Worker,
        monoid: &Monoid,
        heap: u32,
        heap_element: Element,
        heap_options: &ElementSet,
    ) -> Result<Option<HeapList>> {
        let heap_options: Vec<usize> = heap_options.members().collect();
        // The list grows on the way, so each position gets the heap as often as that is of use.
        let mut parent = 0;
        while let Some(rest) = self.list.get(parent) {
            let element = monoid.times(rest.element, heap_element);
            // A move is made in the rest, or in the heap.
            let mut options = monoid.empty_set();
            options.insert_products(monoid.row(heap_element), rest.options.members());
            options.insert_products(monoid.row(rest.element), heap_options.iter().copied());

            let rivals = &self.by_element[usize::from(element)];
            worker.spend(2 + (heap_options.len() + rivals.len()) as u64 / 4)?;
            let has_no_more = |&rival: &u32| self.list[rival as usize].options.is_subset(&options);
            if !rivals.iter().any(has_no_more) {
                let fails = !monoid.is_lost(element) && options.is_disjoint(monoid.p_portion());
                let index = self.list.len();
                self.by_element[usize::from(element)].push(index as u32);
                self.list.push(Transition {
                    element,
                    options,
                    parent,
                    largest_heap: heap,
                });
                if fails {
                    return Ok(Some(self.position(index)));
                }
            } else if parent == 0 {
                // An earlier position stands for the heap alone, and so for it in any sum.
                break;
            }
            parent += 1;
        }
        Ok(None)
    }
}
