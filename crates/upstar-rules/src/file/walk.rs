//! Following the patterns of one rule square by square.
//!
//! Repeats and stars can match in exponentially many ways, so every state counts against the limits.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use upstar_value::{Poller, Result};

use super::grid::holding;
use super::pattern::{Item, Phases};
use crate::Flow;
use crate::grid::{Bits, Direction, Grid, Pair, Stones};

/// Takes a move's stops and the stones that it leaves.
type Visit<'a, S> = dyn FnMut([S; 3], Pair<S>) -> Flow<()> + 'a;

/// A table that has just doubled, beside the one that it replaces, takes so many times what its items do.
const TABLE_OVERHEAD: usize = 3;

/// A square at which a pattern starts or ends.
#[derive(Clone, Copy)]
struct Junction<S> {
    phase: usize,
    /// Where the first pattern ended, once it has.
    turn: Option<S>,
    square: S,
    stones: Pair<S>,
}

/// A pattern that is matched in part.
#[derive(Clone, Copy)]
struct Match<S> {
    /// The number of the item to match next.
    item: usize,
    last: S,
    next: S,
    stones: Pair<S>,
}

pub(super) struct Walk<'a, G: Grid> {
    poller: &'a Poller<'a>,
    grid: &'a G,
    phases: &'a Phases,
    /// States from which a pattern has been started, so that repeats end and no move comes twice.
    seen: FxHashSet<(usize, G::Set, Pair<G::Set>)>,
    /// The ends of patterns that are still to be gone on from.
    reached: Vec<Junction<G::Set>>,
}

impl<'a, G: Grid> Walk<'a, G> {
    pub(super) fn new(poller: &'a Poller<'a>, grid: &'a G, phases: &'a Phases) -> Self {
        Walk {
            poller,
            grid,
            phases,
            seen: FxHashSet::default(),
            reached: Vec::new(),
        }
    }

    /// Visits each move once, until the visitor has had enough.
    #[inline(never)]
    pub(super) fn visit_moves(
        &mut self,
        stones: Pair<G::Set>,
        visit: &mut Visit<G::Set>,
    ) -> Result<()> {
        let mut results = FxHashSet::default();
        for start in stones.live().singles() {
            self.start_pattern(Junction {
                phase: 0,
                turn: None,
                square: start,
                stones,
            })?;
            let mut next = 0;
            while let Some(&end) = self.reached.get(next) {
                next += 1;
                if self.phases[end.phase].repeats {
                    self.start_pattern(Junction {
                        turn: end.turn.filter(|_| end.phase > 0),
                        ..end
                    })?;
                }
                if end.phase + 1 < self.phases.len() {
                    self.start_pattern(Junction {
                        phase: end.phase + 1,
                        ..end
                    })?;
                } else if results.insert(end.stones) {
                    self.poller
                        .hold(TABLE_OVERHEAD * size_of_val(&end.stones))?;
                    if visit(
                        [start, end.turn.unwrap_or(end.square), end.square],
                        end.stones,
                    )
                    .is_break()
                    {
                        return Ok(());
                    }
                }
            }
            self.reached.clear();
        }
        Ok(())
    }

    fn start_pattern(&mut self, start: Junction<G::Set>) -> Result<()> {
        self.poller.tick(1)?;
        let phase = &self.phases[start.phase];
        if let Item::One(first) = &phase.items[0]
            && !holding(start.stones, first.accepts).meets(start.square)
        {
            return Ok(());
        }
        let state = (start.phase, start.square, start.stones);
        if !self.seen.insert(state) {
            return Ok(());
        }
        self.poller.check_length(self.seen.len())?;
        self.poller.hold(TABLE_OVERHEAD * size_of_val(&state))?;
        for &way in &phase.directions {
            if !phase.walls[0]
                || !self
                    .grid
                    .step(start.square, way.opposite())
                    .meets(start.stones.live())
            {
                self.match_pattern(start, way)?;
            }
        }
        Ok(())
    }

    /// Notes every end of a pattern in one direction.
    #[inline(always)]
    fn match_pattern(&mut self, start: Junction<G::Set>, way: Direction) -> Result<()> {
        let phase = &self.phases[start.phase];
        let first = Match {
            item: 0,
            last: start.square,
            next: start.square,
            stones: start.stones,
        };
        let mut waiting = SmallVec::<[_; 4]>::from_slice(&[first]);
        while let Some(before) = waiting.pop() {
            self.poller.tick(1)?;
            let Some(item) = phase.items.get(before.item) else {
                if !phase.walls[1] || !before.next.meets(start.stones.live()) {
                    let turn = start.turn.or(Some(before.last));
                    self.reach(Junction {
                        turn,
                        square: before.last,
                        stones: before.stones,
                        ..start
                    })?;
                }
                continue;
            };
            let matched = item.squares().iter().try_fold(
                before,
                |Match {
                     item, next, stones, ..
                 },
                 square| {
                    holding(stones, square.accepts).meets(next).then(|| Match {
                        item,
                        last: next,
                        next: self.grid.step(next, way),
                        stones: square
                            .becomes
                            .map_or(stones, |content| stones.with(next, content)),
                    })
                },
            );
            match item {
                Item::One(_) => waiting.extend(matched.map(|after| Match {
                    item: after.item + 1,
                    ..after
                })),
                Item::Many(_) => {
                    waiting.extend(matched);
                    waiting.push(Match {
                        item: before.item + 1,
                        ..before
                    });
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn reach(&mut self, end: Junction<G::Set>) -> Result<()> {
        // The list is used again for each starting square, so only its growth takes memory.
        if self.reached.len() == self.reached.capacity() {
            self.poller.check_length(self.reached.len())?;
            self.poller.hold(size_of_val(&self.reached[..]))?;
        }
        self.reached.push(end);
        Ok(())
    }
}
