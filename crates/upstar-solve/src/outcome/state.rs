//! A sum of large components and values, as the search for the winner holds it.
//!
//! A component cancels its negative. Shallow values are added up; deep ones stay apart, since their sums
//! are far larger than they are.

use smallvec::SmallVec;
use upstar_rules::Key;
use upstar_value::{Result, Value, Worker};

/// Values are added while their depths total no more than this.
const DEEPEST_SUM: u32 = 4;
/// Signs take a bit each in the first word of a key.
const MOST_KEYED_TERMS: usize = 24;

/// A large component in normal form.
#[derive(Clone)]
pub(super) struct Term<P> {
    pub(super) position: P,
    pub(super) hash: u64,
    /// Nothing, if it is its own negative.
    pub(super) negated: Option<bool>,
}

#[derive(Clone)]
pub(super) struct State<P> {
    /// In order of their hashes.
    pub(super) terms: SmallVec<[Term<P>; 2]>,
    /// Deep values, less their Left stops, in order.
    pub(super) deep: SmallVec<[Value; 2]>,
    /// The sum of everything else.
    pub(super) rest: Value,
}

pub(super) type StateKey = SmallVec<[u64; 8]>;

impl<P: Key> State<P> {
    pub(super) fn new() -> Self {
        State {
            terms: SmallVec::new(),
            deep: SmallVec::new(),
            rest: Value::ZERO,
        }
    }

    #[inline]
    pub(super) fn add_value(&mut self, worker: &mut Worker, g: Value) -> Result<()> {
        let (store, (shape, stop)) = (worker.store(), g.less_stop());
        let depth = store.depth(g);
        if depth == 0 || depth + store.depth(self.rest) <= DEEPEST_SUM {
            self.rest = worker.add(self.rest, g)?;
            return Ok(());
        }
        let (negative, shift) = worker.neg(shape)?.less_stop();
        match self.deep.iter().position(|&other| other == negative) {
            Some(twin) => {
                self.deep.remove(twin);
                self.rest = store.translate(self.rest, store.num_sub(stop, shift));
            }
            None => {
                self.deep.insert(
                    self.deep
                        .partition_point(|other| other.to_bits() < shape.to_bits()),
                    shape,
                );
                self.rest = store.translate(self.rest, stop);
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn add_term(&mut self, term: Term<P>) {
        match self.terms.iter().position(|other| {
            other.position == term.position && other.negated == term.negated.map(|negated| !negated)
        }) {
            Some(twin) => drop(self.terms.remove(twin)),
            None => self.terms.insert(
                self.terms.partition_point(|other| other.hash < term.hash),
                term,
            ),
        }
    }

    pub(super) fn negative(&self, worker: &mut Worker) -> Result<State<P>> {
        let terms = self.terms.iter().map(|term| Term {
            negated: term.negated.map(|negated| !negated),
            ..term.clone()
        });
        let mut negative = State {
            terms: terms.collect(),
            deep: SmallVec::new(),
            rest: worker.neg(self.rest)?,
        };
        for &g in &self.deep {
            let (shape, stop) = worker.neg(g)?.less_stop();
            negative.deep.push(shape);
            negative.rest = worker.store().translate(negative.rest, stop);
        }
        negative.deep.sort_unstable_by_key(|g| g.to_bits());
        Ok(negative)
    }

    /// A word with the shape of the rest, the number of terms and their signs; the terms; and the deep
    /// shapes, two to a word. It is empty if there are too many terms.
    #[inline(always)]
    pub(super) fn key(&self) -> StateKey {
        if self.terms.len() > MOST_KEYED_TERMS {
            return StateKey::new();
        }
        let signs = self.terms.iter().fold(1, |signs, term| {
            signs << 1 | u64::from(term.negated == Some(true))
        });
        let mut key = StateKey::new();
        key.push(signs << 32 | self.rest.less_stop().0.to_bits());
        for term in &self.terms {
            if P::WORDS == 0 {
                key.push(term.position.length() as u64);
            }
            term.position
                .with_words(|words| words.iter().for_each(|&word| key.push(word)));
        }
        self.deep
            .chunks(2)
            .for_each(|pair| key.push(pair.iter().fold(0, |word, g| word << 32 | g.to_bits())));
        key
    }
}
