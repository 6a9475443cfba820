//! Heaps as a component of a position.

use std::ops::ControlFlow;
use std::sync::Arc;

use smallvec::SmallVec;
use upstar_rules::Move;
use upstar_rules::heap::{Digit, HeapRules};
use upstar_value::{Halt, Limit, PlayConvention, Player, Result, Value, Worker};

use crate::Solver;
use crate::graph::{Family, Graph, Sum};

/// The most moves of one heap that are looked through for the winning ones.
const MOST_SCANNED: u64 = 1 << 25;
/// When any one winning move will do, how many of each kind of split, and of the cycle's takes, are tried.
const SAMPLE: u64 = 1 << 10;

/// Heaps under one ruleset. There is one at the start, and a split makes more.
#[derive(Clone)]
pub(crate) struct Heaps {
    pub(crate) rules: Arc<HeapRules>,
    pub(crate) sizes: SmallVec<[u64; 3]>,
}

/// Goes through moves until `visit` says that it has enough, and fails past `most` of them.
fn scan(
    worker: &mut Worker,
    most: u64,
    moves: impl FnOnce(
        &mut dyn FnMut(u64, &[u64]) -> ControlFlow<Result<()>>,
    ) -> ControlFlow<Result<()>>,
    mut visit: impl FnMut(&mut Worker, u64, &[u64]) -> Result<bool>,
) -> Result<()> {
    let mut count = 0;
    let stopped = moves(&mut |take, left| {
        count += 1;
        match if count > most {
            Err(Halt::from(Limit::Moves))
        } else {
            worker.spend(1).and_then(|()| visit(worker, take, left))
        } {
            Ok(false) => ControlFlow::Continue(()),
            done => ControlFlow::Break(done.map(drop)),
        }
    });
    stopped.break_value().unwrap_or(Ok(()))
}

impl Heaps {
    pub(crate) fn nim_value(&self, solver: &mut Solver, ending: PlayConvention) -> Result<u64> {
        // The rules are hashed to find their sequence.
        solver.handle(self.rules.footprint())?;
        solver.with_sequence(&self.rules, ending, |solver, sequence| {
            self.sizes.iter().try_fold(0, |total, &heap| {
                sequence
                    .reach(solver, heap)
                    .and_then(|()| Ok(total ^ sequence.value(heap)?))
            })
        })
    }

    pub(crate) fn after(&self, index: usize, take: u64, left: &[u64]) -> (Move, Heaps) {
        let sizes = self.sizes[..index]
            .iter()
            .chain(left)
            .chain(&self.sizes[index + 1..])
            .copied()
            .collect();
        (
            self.rules
                .name_move(self.sizes[index], take, left, self.sizes.len() > 1),
            Heaps {
                rules: self.rules.clone(),
                sizes,
            },
        )
    }

    /// The heaps to move in. Of equal ones, the first stands for all.
    fn distinct(&self) -> impl Iterator<Item = (usize, u64)> {
        self.sizes
            .iter()
            .copied()
            .enumerate()
            .filter(|&(index, heap)| !self.sizes[..index].contains(&heap))
    }

    pub(crate) fn moves(&self, worker: &mut Worker) -> Result<Vec<(Move, Heaps)>> {
        let (mut moves, lease) = (Vec::new(), worker.store().meter().lease());
        for (index, heap) in self.distinct() {
            scan(
                worker,
                Limit::MAX_MOVES,
                |visit| self.rules.moves(heap, visit),
                |_, _, _| Ok(false),
            )?;
            scan(
                worker,
                Limit::MAX_MOVES,
                |visit| self.rules.moves(heap, visit),
                |worker, take, left| {
                    moves.push(self.after(index, take, left));
                    lease
                        .grow(crate::winning::PLAY_BYTES, worker.budget())
                        .and_then(|()| worker.spend(8))
                        .map(|()| false)
                },
            )?;
        }
        Ok(moves)
    }

    /// The moves that leave a value at least as good as `needed` for `player`: all of them, or if
    /// `any_will_do`, the first that a sample finds. Only those are made, so a heap can be huge.
    pub(crate) fn moves_reaching(
        &self,
        solver: &mut Solver,
        player: Player,
        needed: Value,
        any_will_do: bool,
    ) -> Result<Vec<(Move, Heaps)>> {
        let (total, store) = (
            self.nim_value(solver, PlayConvention::Normal)?,
            solver.store(),
        );
        solver.with_sequence(&self.rules, PlayConvention::Normal, |solver, sequence| {
            let (mut found, widest) = (Vec::new(), if any_will_do { SAMPLE } else { u64::MAX });
            for (index, heap) in self.distinct() {
                let others = total ^ sequence.value(heap)?;
                // Against a nimber only one value wins, and where any take is allowed, the pattern tells which leave it.
                let exact = store
                    .as_nimber(needed)
                    .filter(|_| self.rules.cycle == [Digit::TAKE])
                    .and_then(|needed| {
                        let mut left = sequence.heaps_with_value(
                            needed ^ others,
                            heap.saturating_sub(self.rules.cycle_start - 1),
                        )?;
                        left.sort_unstable();
                        Some(left.into_iter().rev().map(move |left| heap - left))
                    });
                let takes = || -> Box<dyn Iterator<Item = u64>> {
                    match exact.clone() {
                        Some(takes) => Box::new(takes),
                        None => Box::new(self.rules.cycle_takes(heap).take(widest as usize)),
                    }
                };
                let wins = |worker: &mut Worker, left: &[u64]| {
                    let value = left.iter().try_fold(others, |total, &heap| {
                        Ok::<_, Halt>(total ^ sequence.value(heap)?)
                    })?;
                    worker
                        .nimber(value)
                        .and_then(|value| worker.at_least(player, value, needed))
                };
                let mut chosen: Vec<(u64, SmallVec<[u64; 3]>)> = Vec::new();
                scan(
                    solver,
                    MOST_SCANNED,
                    |visit| self.rules.some_moves(heap, takes(), widest, visit),
                    |worker, take, left| {
                        if wins(worker, left)? {
                            chosen.push((take, left.into()));
                        }
                        if chosen.len() as u64 > Limit::MAX_MOVES {
                            Err(Limit::Moves.into())
                        } else {
                            Ok(any_will_do && !chosen.is_empty())
                        }
                    },
                )?;
                store
                    .meter()
                    .lease()
                    .grow(chosen.len() * crate::winning::PLAY_BYTES, solver.budget())?;
                for (take, left) in chosen {
                    found.push(self.after(index, take, &left));
                    solver.spend(8)?;
                }
            }
            Ok(found)
        })
    }

    pub(crate) fn enter(&self, graph: &mut Graph) -> Sum {
        let family = HeapFamily(self.rules.clone());
        let heaps = family.playable(&self.sizes);
        graph.add(family, &heaps, false)
    }
}

#[derive(PartialEq, Hash)]
struct HeapFamily(Arc<HeapRules>);

impl HeapFamily {
    fn playable(&self, heaps: &[u64]) -> SmallVec<[(u64, bool); 3]> {
        heaps
            .iter()
            .filter(|&&heap| self.0.moves(heap, |_, _| ControlFlow::Break(())).is_break())
            .map(|&heap| (heap, false))
            .collect()
    }
}

impl Family for HeapFamily {
    type Member = u64;

    fn moves(
        &self,
        worker: &mut Worker,
        &heap: &u64,
        _: Player,
        mut visit: impl FnMut(&[(u64, bool)]),
    ) -> Result<()> {
        scan(
            worker,
            Limit::MAX_MOVES,
            |each| self.0.moves(heap, each),
            |_, _, left| {
                visit(&self.playable(left));
                Ok(false)
            },
        )
    }
}
