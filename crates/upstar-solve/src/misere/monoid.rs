//! Finite commutative monoids in which some elements are marked as lost.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use upstar_value::{Result, Worker};

/// An element. The identity is 0.
pub type Element = u16;

/// A set of elements.
pub(super) type Bits = SmallVec<[u64; 4]>;

pub(super) fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    (0..).zip(set).flat_map(|(index, &word)| {
        std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)))
            .take_while(|&rest| rest != 0)
            .map(move |rest| 64 * index + rest.trailing_zeros() as usize)
    })
}

pub(super) fn insert(set: &mut [u64], element: usize) {
    set[element / 64] |= 1 << (element % 64);
}

#[derive(Clone)]
pub(super) struct Monoid {
    pub(super) order: usize,
    products: Vec<Element>,
    pub(super) is_lost: Vec<bool>,
    /// For each element, those whose product with it is lost.
    pub(super) partners: Vec<Bits>,
}

/// A monoid by what its generators do: `next[state * generators + generator]`. State 0 is the identity.
pub(super) struct Automaton {
    pub(super) generators: usize,
    pub(super) next: Vec<u32>,
    pub(super) is_lost: Vec<bool>,
}

impl Monoid {
    pub(super) fn trivial() -> Monoid {
        Monoid {
            order: 1,
            products: vec![0],
            is_lost: vec![false],
            partners: vec![Bits::from_elem(0, 1)],
        }
    }

    #[inline]
    pub(super) fn times(&self, x: Element, y: Element) -> Element {
        self.row(x)[usize::from(y)]
    }

    #[inline]
    pub(super) fn row(&self, x: Element) -> &[Element] {
        &self.products[usize::from(x) * self.order..][..self.order]
    }

    pub(super) fn no_elements(&self) -> Bits {
        Bits::from_elem(0, self.order.div_ceil(64))
    }
}

impl Automaton {
    /// The class of each state, where two are alike if no product tells them apart, by Moore's method.
    fn classes(&self, worker: &mut Worker) -> Result<(Vec<u32>, usize)> {
        let (mut classes, mut count): (Vec<u32>, _) = (
            self.is_lost
                .iter()
                .map(|&is_lost| (is_lost != self.is_lost[0]).into())
                .collect(),
            0,
        );
        let mut numbers = FxHashMap::default();
        loop {
            let before = count;
            for generator in 0..self.generators {
                numbers.clear();
                let split = |state: usize| {
                    let fresh = numbers.len() as u32;
                    *numbers
                        .entry((
                            classes[state],
                            classes[self.next[state * self.generators + generator] as usize],
                        ))
                        .or_insert(fresh)
                };
                classes = (0..classes.len()).map(split).collect();
                count = numbers.len();
                worker.spend(classes.len() as u64 / 4)?;
            }
            if count == before {
                return Ok((classes, count));
            }
        }
    }

    /// The reduced monoid and the element of each generator, unless it has more than `most` elements.
    pub(super) fn reduced(
        &self,
        worker: &mut Worker,
        most: usize,
    ) -> Result<Option<(Monoid, Vec<Element>)>> {
        let (classes, order) = self.classes(worker)?;
        if order > most {
            return Ok(None);
        }
        worker.spend((order * order / 16) as u64)?;
        // Classes are numbered by their first states, so each is reached by a generator from an earlier one.
        let (mut actions, mut is_lost) = (vec![0; order * self.generators], vec![false; order]);
        for (state, &class) in classes.iter().enumerate() {
            is_lost[class as usize] = self.is_lost[state];
            (0..self.generators).for_each(|generator| {
                actions[generator * order + class as usize] =
                    classes[self.next[state * self.generators + generator] as usize] as Element
            });
        }
        let (mut products, mut is_done) = (
            (0..order * order)
                .map(|index| (index % order) as Element)
                .collect::<Vec<_>>(),
            vec![false; order],
        );
        is_done[0] = true;
        for (element, action) in (0..order)
            .flat_map(|element| actions.chunks(order).map(move |action| (element, action)))
        {
            let next = usize::from(action[element]);
            if !std::mem::replace(&mut is_done[next], true) {
                (0..order).for_each(|other| {
                    products[next * order + other] =
                        action[usize::from(products[element * order + other])]
                });
            }
        }
        let partners = |row: &[Element]| {
            row.chunks(64)
                .map(|some| {
                    some.iter().rev().fold(0, |word, &product| {
                        word << 1 | u64::from(is_lost[usize::from(product)])
                    })
                })
                .collect()
        };
        let partners = products.chunks(order).map(partners).collect();
        Ok(Some((
            Monoid {
                order,
                products,
                is_lost,
                partners,
            },
            actions.chunks(order).map(|action| action[0]).collect(),
        )))
    }
}
