//! The moves of a sum of any components, for the searches that cannot use canonical values.
//!
//! Each component met is numbered once, up to symmetry. A sum is then a sorted list of such numbers.

use std::any::Any;
use std::hash::{BuildHasher, Hash};
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use upstar_value::{ByPlayer, Lease, Player, Poller, Result, Worker};

use crate::{Component, Position};

/// A kind of component, and its moves.
pub(crate) trait Family: PartialEq + Hash + 'static {
    type Member: Clone + Eq + Hash;

    /// Calls `visit` for each of `player`'s moves with the components that it leaves, each with
    /// whether it counts negatively.
    fn moves(
        &self,
        worker: &mut Worker,
        member: &Self::Member,
        player: Player,
        visit: impl FnMut(&[(Self::Member, bool)]),
    ) -> Result<()>;

    /// The bytes that a member keeps outside itself.
    fn spilled(_member: &Self::Member) -> usize {
        0
    }
}

/// A component, or its negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Term {
    family: u32,
    member: u32,
    negated: bool,
}

impl Term {
    pub(crate) fn with_sign(self, negated: bool) -> Term {
        Term { negated, ..self }
    }

    pub(crate) fn negative(self) -> Term {
        self.with_sign(!self.negated)
    }
}

/// Terms in order.
pub(crate) type Sum = SmallVec<[Term; 4]>;

struct Numbered<F: Family> {
    family: F,
    members: Members<F::Member>,
}

struct Members<M> {
    family: u32,
    list: Vec<M>,
    numbers: FxHashMap<M, u32>,
}

impl<M: Clone + Eq + Hash> Members<M> {
    fn sum(&mut self, components: &[(M, bool)], negate: bool) -> Sum {
        let term = |(member, negated): &(M, bool)| {
            let member = *self.numbers.entry(member.clone()).or_insert_with(|| {
                self.list.push(member.clone());
                self.list.len() as u32 - 1
            });
            Term {
                family: self.family,
                member,
                negated: *negated != negate,
            }
        };
        components.iter().map(term).collect()
    }
}

trait AnyFamily: Any {
    fn moves(
        &mut self,
        worker: &mut Worker,
        term: Term,
        player: Player,
        lease: &Lease,
    ) -> Result<Vec<Sum>>;
}

impl<F: Family> AnyFamily for Numbered<F> {
    fn moves(
        &mut self,
        worker: &mut Worker,
        term: Term,
        player: Player,
        lease: &Lease,
    ) -> Result<Vec<Sum>> {
        let (member, mut sums) = (self.members.list[term.member as usize].clone(), Vec::new());
        let (role, known) = (
            if term.negated {
                player.opponent()
            } else {
                player
            },
            self.members.list.len(),
        );
        self.family.moves(worker, &member, role, |components| {
            sums.push(self.members.sum(components, term.negated))
        })?;
        // A new member is both in the list and in the map.
        let new = self.members.list[known..]
            .iter()
            .map(|member| 2 * (size_of_val(member) + F::spilled(member)));
        lease.grow(new.sum(), worker.budget()).map(|()| sums)
    }
}

pub(crate) struct Graph {
    families: Vec<Box<dyn AnyFamily>>,
    /// The numbers of the families that have each hash.
    families_by_hash: FxHashMap<u64, SmallVec<[usize; 1]>>,
    moves: FxHashMap<Term, Rc<ByPlayer<Vec<Sum>>>>,
    /// Searches charge their own tables to this too.
    pub(crate) lease: Lease,
}

impl Graph {
    pub(crate) fn new(worker: &Worker) -> Graph {
        Graph {
            families: Vec::new(),
            families_by_hash: FxHashMap::default(),
            moves: FxHashMap::default(),
            lease: worker.store().meter().lease(),
        }
    }

    pub(crate) fn add<F: Family>(
        &mut self,
        family: F,
        components: &[(F::Member, bool)],
        negate: bool,
    ) -> Sum {
        let is_it = |known: &dyn Any| {
            known
                .downcast_ref::<Numbered<F>>()
                .is_some_and(|known| known.family == family)
        };
        let alike = self
            .families_by_hash
            .entry(FxBuildHasher.hash_one(&family))
            .or_default();
        let found = alike
            .iter()
            .copied()
            .find(|&index| is_it(&*self.families[index]));
        let index = found.unwrap_or(self.families.len());
        if found.is_none() {
            alike.push(index);
            let members = Members {
                family: index as u32,
                list: Vec::new(),
                numbers: FxHashMap::default(),
            };
            self.families.push(Box::new(Numbered { family, members }));
        }
        let known: &mut dyn Any = &mut *self.families[index];
        known
            .downcast_mut::<Numbered<F>>()
            .expect("just found")
            .members
            .sum(components, negate)
    }

    /// A whole position.
    pub(crate) fn sum(&mut self, poller: &Poller, position: &Position) -> Result<Sum> {
        let mut sum = Sum::new();
        for part in &position.parts {
            // The picture tells how large a component and its rules can be.
            let picture = part
                .diagram
                .as_ref()
                .map_or(0, |diagram| diagram.footprint());
            poller.tick(picture as u64 / 16)?;
            for component in part.components.iter() {
                poller.tick(Component::BYTES as u64 / 16)?;
                sum.extend(component.enter(self, part.negated));
            }
        }
        sum.sort_unstable();
        Ok(sum)
    }

    /// What each player's moves leave of one term.
    pub(crate) fn term_moves(
        &mut self,
        worker: &mut Worker,
        term: Term,
    ) -> Result<Rc<ByPlayer<Vec<Sum>>>> {
        if let Some(known) = self.moves.get(&term) {
            return Ok(known.clone());
        }
        let mut moves = ByPlayer::try_from_fn(|player| {
            self.families[term.family as usize].moves(worker, term, player, &self.lease)
        })?;
        for sums in &mut moves.0 {
            worker.spend(4 * sums.len() as u64)?;
            sums.iter_mut().for_each(|sum| sum.sort_unstable());
            sums.sort_unstable();
            sums.dedup();
            sums.shrink_to_fit();
            self.lease
                .grow(128 + size_of_val(&sums[..]), worker.budget())?;
        }
        worker.counters.positions += 1;
        Ok(self.moves.entry(term).or_insert(Rc::new(moves)).clone())
    }

    /// What `player`'s moves leave of a sum, and a lease to keep as long as that list.
    pub(crate) fn moves(
        &mut self,
        worker: &mut Worker,
        sum: &Sum,
        player: Player,
    ) -> Result<(Vec<Sum>, Lease)> {
        let (mut sums, lease) = (Vec::new(), worker.store().meter().lease());
        for (index, &term) in sum
            .iter()
            .enumerate()
            .filter(|&(index, term)| !sum[..index].ends_with(&[*term]))
        {
            let moves = &self.term_moves(worker, term)?[player];
            lease.grow(
                2 * moves.len() * (size_of::<Sum>() + size_of_val(&sum[..])),
                worker.budget(),
            )?;
            for left in moves {
                let mut next: Sum = sum[..index]
                    .iter()
                    .chain(left)
                    .chain(&sum[index + 1..])
                    .copied()
                    .collect();
                next.sort_unstable();
                worker.spend(1 + next.len() as u64 / 4)?;
                sums.push(next);
            }
        }
        Ok((sums, lease))
    }
}
