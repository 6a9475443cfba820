//! A bipartite monoid as an automaton, and its reduction.

use rustc_hash::FxHashMap;
use upstar_value::{Result, Worker};

use super::monoid::{Element, Monoid};

/// A monoid by what its generators do. State 0 is the identity, and every other state is reached by
/// a generator from an earlier one.
pub(super) struct Automaton {
    pub(super) generators: usize,
    /// For each state in turn, its product with each generator.
    pub(super) transitions: Vec<u32>,
    pub(super) is_lost: Vec<bool>,
}

/// A monoid in which some product tells any two elements apart.
pub(super) struct Reduction {
    pub(super) monoid: Monoid,
    /// The element of each of the automaton's generators.
    pub(super) generators: Vec<Element>,
}

/// The states, in classes that are numbered in the order of their first states.
struct Partition {
    class_of: Vec<u32>,
    count: usize,
}

impl Automaton {
    #[inline]
    pub(super) fn next(&self, state: u32, generator: usize) -> u32 {
        self.transitions[state as usize * self.generators + generator]
    }

    /// The classes of states that no product tells apart, by Moore's algorithm.
    fn indistinguishable(&self, worker: &mut Worker) -> Result<Partition> {
        let differs = |&is_lost: &bool| u32::from(is_lost != self.is_lost[0]);
        let mut class_of: Vec<u32> = self.is_lost.iter().map(differs).collect();
        let mut count = 0;
        let mut numbers = FxHashMap::default();
        loop {
            let count_before = count;
            for generator in 0..self.generators {
                numbers.clear();
                let refined_class = |state: usize| {
                    let successor = self.next(state as u32, generator) as usize;
                    let fresh = numbers.len() as u32;
                    let signature = (class_of[state], class_of[successor]);
                    *numbers.entry(signature).or_insert(fresh)
                };
                class_of = (0..class_of.len()).map(refined_class).collect();
                count = numbers.len();
                worker.spend(class_of.len() as u64 / 4)?;
            }
            if count == count_before {
                return Ok(Partition { class_of, count });
            }
        }
    }

    /// The reduced monoid, unless it has more than `most` elements.
    pub(super) fn reduce(&self, worker: &mut Worker, most: usize) -> Result<Option<Reduction>> {
        let Partition {
            class_of,
            count: order,
        } = self.indistinguishable(worker)?;
        if order > most {
            return Ok(None);
        }
        worker.spend((order * order / 16) as u64)?;

        // For each generator in turn, its product with each class.
        let mut actions = vec![0; self.generators * order];
        let mut is_lost = vec![false; order];
        for (state, &class) in class_of.iter().enumerate() {
            is_lost[class as usize] = self.is_lost[state];
            for generator in 0..self.generators {
                let successor = self.next(state as u32, generator) as usize;
                actions[generator * order + class as usize] = class_of[successor] as Element;
            }
        }
        Ok(Some(Reduction {
            monoid: Monoid::new(multiplication_table(&actions, order), is_lost),
            generators: actions.chunks(order).map(|action| action[0]).collect(),
        }))
    }
}

/// Each element is a generator times an earlier one, so its row is that one's row under the action
/// of the generator.
fn multiplication_table(actions: &[Element], order: usize) -> Vec<Element> {
    let mut products = vec![0; order * order];
    let mut has_row = vec![false; order];
    for (element, product) in products[..order].iter_mut().enumerate() {
        *product = element as Element;
    }
    has_row[0] = true;
    for earlier in 0..order {
        for action in actions.chunks(order) {
            let element = usize::from(action[earlier]);
            if has_row[element] {
                continue;
            }
            has_row[element] = true;
            for other in 0..order {
                let earlier_product = usize::from(products[earlier * order + other]);
                products[element * order + other] = action[earlier_product];
            }
        }
    }
    products
}
