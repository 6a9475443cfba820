//! The search behind Nimstring and Dots-and-Boxes.
//!
//! A player who is offered coins does best either to take them all and move on, or to leave the last two of a
//! chain, or four of a loop, so that the opponent must. So only positions with no coin on offer are searched.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use upstar_value::{Lease, Result, Worker, Working};

use super::Cut;

/// A set of strings.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Set<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    const EMPTY: Self = Set([0; WORDS]);

    fn flipped(mut self, string: usize) -> Self {
        self.0[string / 64] ^= 1 << (string % 64);
        self
    }

    fn merged(self, other: Self, merge: fn(u64, u64) -> u64) -> Self {
        Set(std::array::from_fn(|index| {
            merge(self.0[index], other.0[index])
        }))
    }

    fn and(self, other: Self) -> Self {
        self.merged(other, |a, b| a & b)
    }

    fn without(self, other: Self) -> Self {
        self.merged(other, |a, b| a & !b)
    }

    fn first(self) -> Option<usize> {
        self.0
            .iter()
            .position(|&word| word != 0)
            .map(|index| 64 * index + self.0[index].trailing_zeros() as usize)
    }

    fn members(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.first().inspect(|&string| self = self.flipped(string)))
    }

    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}

/// What comes of taking every coin that is on offer.
struct Harvest<const WORDS: usize> {
    rest: Set<WORDS>,
    coins: i32,
    /// The fewest that can be left so as to pass the turn, if any can.
    price: Option<i32>,
}

/// Chains and loops in order, each as its coins and whether it is a loop.
type Endgame = SmallVec<[(u8, bool); 32]>;

pub(super) struct Search<const WORDS: usize> {
    ends: Vec<[usize; 2]>,
    /// The strings at each coin. The ground has none.
    tied: Vec<Set<WORDS>>,
    /// For each string, the earlier ones with the same ends.
    twins: Vec<Set<WORDS>>,
    known: FxHashMap<Set<WORDS>, i32>,
    endgames: FxHashMap<Endgame, i32>,
    lease: Lease,
}

impl<const WORDS: usize> Search<WORDS> {
    pub(super) fn new(worker: &Worker, strings: &[[usize; 2]]) -> Self {
        // A string from a coin to itself holds it just as one to the ground does.
        let ends: Vec<[usize; 2]> = strings
            .iter()
            .map(|&[a, b]| [if a == b { 0 } else { a.min(b) }, a.max(b)])
            .collect();
        let set = |count: usize, has: &dyn Fn([usize; 2]) -> bool| {
            (0..count)
                .filter(|&string| has(ends[string]))
                .fold(Set::EMPTY, Set::flipped)
        };
        let tied = (0..=ends.iter().map(|ends| ends[1]).max().unwrap_or(0))
            .map(|coin| set(ends.len(), &|ends| coin > 0 && ends.contains(&coin)))
            .collect();
        let twins = (0..ends.len())
            .map(|string| set(string, &|other| other == ends[string]))
            .collect();
        Search {
            ends,
            tied,
            twins,
            known: FxHashMap::default(),
            endgames: FxHashMap::default(),
            lease: worker.store().meter().lease(),
        }
    }

    pub(super) fn all(&self) -> Set<WORDS> {
        (0..self.ends.len()).fold(Set::EMPTY, Set::flipped)
    }

    fn degree(&self, strings: Set<WORDS>, coin: usize) -> u32 {
        strings.and(self.tied[coin]).count()
    }

    pub(super) fn cuts<T>(
        &mut self,
        mut value: impl FnMut(&mut Self, Set<WORDS>) -> Result<T>,
    ) -> Result<Vec<Cut<T>>> {
        let all = self.all();
        let cut = |string: usize| {
            let freed = self.ends[string]
                .iter()
                .filter(|&&coin| self.degree(all, coin) == 1)
                .count() as u32;
            Ok(Cut {
                freed,
                leaves: value(self, all.flipped(string))?,
            })
        };
        all.members().map(cut).collect()
    }

    /// `cut` is the one string whose coins can be on offer, if that is known.
    fn harvest(&self, strings: Set<WORDS>, cut: Option<usize>) -> Harvest<WORDS> {
        let (mut rest, mut coins) = (strings, 0);
        let mut take = |mut coin: usize| {
            while let Some(string) = rest
                .and(self.tied[coin])
                .first()
                .filter(|_| self.degree(rest, coin) == 1)
            {
                (rest, coin) = (
                    rest.flipped(string),
                    self.ends[string][0] + self.ends[string][1] - coin,
                );
                coins += 1 + i32::from(coin > 0 && self.degree(rest, coin) == 0);
            }
        };
        match cut {
            Some(string) => self.ends[string].into_iter().for_each(&mut take),
            None => (1..self.tied.len()).for_each(&mut take),
        }
        // The turn is passed by cutting a string that frees nothing. If one end of it stays, that costs two coins.
        let inner = strings
            .without(rest)
            .members()
            .map(|string| self.ends[string])
            .filter(|ends| ends.iter().all(|&coin| self.degree(strings, coin) != 1));
        let price = inner
            .map(|ends| {
                if ends
                    .iter()
                    .any(|&coin| coin == 0 || self.degree(rest, coin) > 0)
                {
                    2
                } else {
                    4
                }
            })
            .min();
        Harvest { rest, coins, price }
    }

    pub(super) fn is_loony(&self, strings: Set<WORDS>) -> bool {
        self.harvest(strings, None).price.is_some()
    }

    /// The sets of strings that coins hold together.
    fn components(&self, mut strings: Set<WORDS>) -> SmallVec<[Set<WORDS>; 4]> {
        let mut components = SmallVec::new();
        while let Some(first) = strings.first() {
            let (before, mut edge) = (strings, Set::EMPTY.flipped(first));
            while let Some(string) = edge.first() {
                strings = strings.flipped(string);
                edge = self.ends[string]
                    .iter()
                    .fold(edge, |edge, &coin| {
                        edge.merged(self.tied[coin], |a, b| a | b)
                    })
                    .and(strings);
            }
            components.push(before.without(strings));
        }
        components
    }

    fn distinct_cuts(&self, strings: Set<WORDS>) -> SmallVec<[usize; 32]> {
        strings
            .members()
            .filter(|&string| strings.and(self.twins[string]) == Set::EMPTY)
            .collect()
    }

    fn remember(&mut self, worker: &mut Worker, strings: Set<WORDS>, value: i32) -> Result<i32> {
        worker.counters.positions += 1;
        self.lease.force(3 * size_of::<(Set<WORDS>, i32)>());
        self.known.insert(strings, value);
        worker.spend(4 * u64::from(strings.count())).map(|()| value)
    }

    pub(super) fn nim_value(
        &mut self,
        worker: &mut Worker,
        strings: Set<WORDS>,
        cut: Option<usize>,
    ) -> Result<Option<u64>> {
        let Harvest {
            rest, price: None, ..
        } = self.harvest(strings, cut)
        else {
            return Ok(None);
        };
        if let Some(&known) = self.known.get(&rest) {
            return Ok(Some(known as u64));
        }
        let (components, mut value) = (self.components(rest), 0);
        if components.len() == 1 {
            let mut is_option = [false; super::Coins::MOST_STRINGS + 1];
            for string in self.distinct_cuts(rest) {
                if let Some(option) = worker
                    .deeper(|worker| self.nim_value(worker, rest.flipped(string), Some(string)))?
                {
                    is_option[option as usize] = true;
                }
            }
            value = is_option.iter().take_while(|&&is_option| is_option).count() as u64;
        } else {
            for component in components {
                value ^= self
                    .nim_value(worker, component, component.first())?
                    .unwrap_or(0);
            }
        }
        self.remember(worker, rest, value as i32)
            .map(|_| Some(value))
    }

    pub(super) fn margin(
        &mut self,
        worker: &mut Worker,
        strings: Set<WORDS>,
        cut: Option<usize>,
    ) -> Result<i32> {
        let Harvest { rest, coins, price } = self.harvest(strings, cut);
        let margin = match self.known.get(&rest) {
            Some(&known) => known,
            None => {
                let mut best = i32::MIN;
                if let Some(endgame) = self.as_endgame(rest) {
                    best = self.endgame_margin(worker, endgame)?;
                } else {
                    for string in self.distinct_cuts(rest) {
                        best = best.max(-worker.deeper(|worker| {
                            self.margin(worker, rest.flipped(string), Some(string))
                        })?);
                    }
                }
                self.remember(worker, rest, best)?
            }
        };
        Ok(coins + with_choice(margin, price))
    }

    fn as_endgame(&self, strings: Set<WORDS>) -> Option<Endgame> {
        if (1..self.tied.len()).any(|coin| self.degree(strings, coin) > 2) {
            return None;
        }
        let shape = |component: Set<WORDS>| {
            let is_loop = component.members().all(|string| self.ends[string][0] > 0);
            Some((
                u8::try_from(component.count() - u32::from(!is_loop)).ok()?,
                is_loop,
            ))
        };
        let mut endgame: Endgame = self
            .components(strings)
            .into_iter()
            .map(shape)
            .collect::<Option<_>>()?;
        endgame.sort_unstable();
        Some(endgame)
    }

    /// A chain of two is opened in the middle, so that it cannot be declined.
    fn endgame_margin(&mut self, worker: &mut Worker, endgame: Endgame) -> Result<i32> {
        if let Some(&known) = self
            .endgames
            .get(&endgame)
            .or(endgame.is_empty().then_some(&0))
        {
            return Ok(known);
        }
        let mut best = i32::MIN;
        for index in
            (0..endgame.len()).filter(|&index| endgame.get(index + 1) != Some(&endgame[index]))
        {
            let mut rest = endgame.clone();
            let (coins, is_loop) = rest.remove(index);
            let price = if is_loop {
                (coins >= 4).then_some(4)
            } else {
                (coins >= 3).then_some(2)
            };
            best = best.max(
                -i32::from(coins)
                    - with_choice(
                        worker.deeper(|worker| self.endgame_margin(worker, rest))?,
                        price,
                    ),
            );
        }
        self.lease.force(3 * size_of::<Endgame>());
        self.endgames.insert(endgame, best);
        Ok(best)
    }
}

/// The margin beyond the coins on offer, for a player who may give `price` of them back to pass the turn.
fn with_choice(margin: i32, price: Option<i32>) -> i32 {
    price.map_or(margin, |price| margin.max(-2 * price - margin))
}
