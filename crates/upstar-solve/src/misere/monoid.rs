//! Bipartite monoids: finite commutative monoids in which some elements are marked as lost. Those
//! are the *P-portion*.

use smallvec::SmallVec;

/// An element. The identity is 0.
pub type Element = u16;

/// The element of the empty sum.
pub(super) const IDENTITY: Element = 0;

/// A set of the elements of one monoid, with a bit for each.
#[derive(Clone)]
pub(super) struct ElementSet {
    words: SmallVec<[u64; 4]>,
}

impl ElementSet {
    #[inline]
    fn empty(order: usize) -> ElementSet {
        ElementSet {
            words: SmallVec::from_elem(0, order.div_ceil(64)),
        }
    }

    #[inline]
    pub(super) fn insert(&mut self, element: Element) {
        self.words[usize::from(element) / 64] |= 1 << (element % 64);
    }

    /// Adds the products of some element with each of `factors`, given its row of the
    /// multiplication table.
    #[inline]
    pub(super) fn insert_products(
        &mut self,
        row: &[Element],
        factors: impl Iterator<Item = usize>,
    ) {
        let words = &mut self.words[..];
        for factor in factors {
            let product = usize::from(row[factor]);
            words[product / 64] |= 1 << (product % 64);
        }
    }

    /// The elements in order, as indices.
    #[inline]
    pub(super) fn members(&self) -> impl Iterator<Item = usize> {
        let mut words = self.words.iter().enumerate();
        let mut first_bit = 0;
        let mut rest = 0u64;
        std::iter::from_fn(move || {
            while rest == 0 {
                let (index, &word) = words.next()?;
                first_bit = 64 * index;
                rest = word;
            }
            let member = first_bit + rest.trailing_zeros() as usize;
            rest &= rest - 1;
            Some(member)
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    #[inline]
    pub(super) fn is_subset(&self, other: &ElementSet) -> bool {
        let mut pairs = self.words.iter().zip(&other.words);
        pairs.all(|(own, other)| own & !other == 0)
    }

    #[inline]
    pub(super) fn is_disjoint(&self, other: &ElementSet) -> bool {
        let mut pairs = self.words.iter().zip(&other.words);
        pairs.all(|(own, other)| own & other == 0)
    }

    pub(super) fn insert_all(&mut self, other: &ElementSet) {
        for (own, other) in self.words.iter_mut().zip(&other.words) {
            *own |= other;
        }
    }

    pub(super) fn intersection(&self, other: &ElementSet) -> ElementSet {
        let pairs = self.words.iter().zip(&other.words);
        ElementSet {
            words: pairs.map(|(own, other)| own & other).collect(),
        }
    }
}

#[derive(Clone)]
pub(super) struct Monoid {
    /// The multiplication table, row by row.
    products: Vec<Element>,
    is_lost: Vec<bool>,
    /// For each element, those whose product with it is lost.
    losing_partners: Vec<ElementSet>,
}

impl Monoid {
    pub(super) fn new(products: Vec<Element>, is_lost: Vec<bool>) -> Monoid {
        let word_of = |products: &[Element]| {
            let bits = products.iter().map(|&x| is_lost[usize::from(x)]);
            bits.rev().fold(0, |word, bit| word << 1 | u64::from(bit))
        };
        let partners_in = |row: &[Element]| ElementSet {
            words: row.chunks(64).map(word_of).collect(),
        };
        Monoid {
            losing_partners: products.chunks(is_lost.len()).map(partners_in).collect(),
            products,
            is_lost,
        }
    }

    /// The quotient of the empty sum alone, which is won by whoever starts.
    pub(super) fn trivial() -> Monoid {
        Monoid::new(vec![IDENTITY], vec![false])
    }

    #[inline]
    pub(super) fn order(&self) -> usize {
        self.is_lost.len()
    }

    #[inline]
    pub(super) fn times(&self, x: Element, y: Element) -> Element {
        self.row(x)[usize::from(y)]
    }

    /// The products of `x` with every element.
    #[inline]
    pub(super) fn row(&self, x: Element) -> &[Element] {
        &self.products[usize::from(x) * self.order()..][..self.order()]
    }

    #[inline]
    pub(super) fn is_lost(&self, x: Element) -> bool {
        self.is_lost[usize::from(x)]
    }

    /// The elements whose product with `x` is lost.
    #[inline]
    pub(super) fn losing_partners(&self, x: Element) -> &ElementSet {
        &self.losing_partners[usize::from(x)]
    }

    #[inline]
    pub(super) fn p_portion(&self) -> &ElementSet {
        self.losing_partners(IDENTITY)
    }

    #[inline]
    pub(super) fn empty_set(&self) -> ElementSet {
        ElementSet::empty(self.order())
    }
}
