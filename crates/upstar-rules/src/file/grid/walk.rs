//! Following the patterns of one rule square by square.
//!
//! Repeats and stars can match in exponentially many ways, so every state counts against the
//! limits.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use upstar_value::{Poller, Result};

use super::matcher::Path;
use super::pattern::{Item, Phases, Square};
use crate::Flow;
use crate::grid::{Bits, Direction, Grid, Pair, Stones};

/// Takes a move's path and the stones that it leaves.
type Visit<'a, S> = dyn FnMut(Path<S>, Pair<S>) -> Flow<()> + 'a;

/// A table that has just doubled, beside the one that it replaces, takes so many times what its
/// items do.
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

/// All of a [`Junction`] on which the rest of the move depends.
#[derive(PartialEq, Eq, Hash)]
struct State<S> {
    phase: usize,
    square: S,
    stones: Pair<S>,
}

/// A pattern that is matched in part.
#[derive(Clone, Copy)]
struct Match<S> {
    /// The index of the item to match next.
    item: usize,
    /// The square that was matched last, and the one after it.
    last: S,
    next: S,
    stones: Pair<S>,
}

impl<S> Match<S> {
    fn at_next_item(self) -> Self {
        Match {
            item: self.item + 1,
            ..self
        }
    }
}

pub(super) struct Walk<'a, G: Grid> {
    poller: &'a Poller<'a>,
    grid: &'a G,
    phases: &'a Phases,
    /// States from which a pattern has been started, so that repeats end and no move comes twice.
    seen: FxHashSet<State<G::Set>>,
    /// The ends of patterns, as the queue of a breadth-first search.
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
                    // The first pattern has not ended if it is made again.
                    let turn = if end.phase == 0 { None } else { end.turn };
                    self.start_pattern(Junction { turn, ..end })?;
                }
                let phase = end.phase + 1;
                if phase < self.phases.len() {
                    self.start_pattern(Junction { phase, ..end })?;
                } else if results.insert(end.stones) {
                    self.poller
                        .hold(TABLE_OVERHEAD * size_of_val(&end.stones))?;
                    let path = Path {
                        start,
                        turn: end.turn.unwrap_or(end.square),
                        end: end.square,
                    };
                    if visit(path, end.stones).is_break() {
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
        let Junction {
            phase,
            square,
            stones,
            ..
        } = start;
        let pattern = &self.phases[phase];
        if let Item::One(first) = &pattern.items[0]
            && !first.accepts.cells(stones).meets(square)
        {
            return Ok(());
        }
        if !self.seen.insert(State {
            phase,
            square,
            stones,
        }) {
            return Ok(());
        }
        self.poller.check_length(self.seen.len())?;
        self.poller
            .hold(TABLE_OVERHEAD * size_of::<State<G::Set>>())?;
        for &direction in &pattern.directions {
            let lacks_wall = pattern.walls.before
                && self
                    .grid
                    .step(square, direction.opposite())
                    .meets(stones.live());
            if !lacks_wall {
                self.match_pattern(start, direction)?;
            }
        }
        Ok(())
    }

    /// Notes every end of a pattern in one direction, by backtracking.
    #[inline]
    fn match_pattern(&mut self, start: Junction<G::Set>, direction: Direction) -> Result<()> {
        let pattern = &self.phases[start.phase];
        let first = Match {
            item: 0,
            last: start.square,
            next: start.square,
            stones: start.stones,
        };
        let mut waiting = SmallVec::<[_; 4]>::from_slice(&[first]);
        while let Some(so_far) = waiting.pop() {
            self.poller.tick(1)?;
            match pattern.items.get(so_far.item) {
                Some(Item::One(square)) => {
                    if let Some(longer) = self.extend(so_far, &[*square], direction) {
                        waiting.push(longer.at_next_item());
                    }
                }
                Some(Item::Many(squares)) => {
                    if let Some(longer) = self.extend(so_far, squares, direction) {
                        waiting.push(longer);
                    }
                    waiting.push(so_far.at_next_item());
                }
                None if pattern.walls.after && so_far.next.meets(start.stones.live()) => {}
                None => self.reach(Junction {
                    phase: start.phase,
                    turn: start.turn.or(Some(so_far.last)),
                    square: so_far.last,
                    stones: so_far.stones,
                })?,
            }
        }
        Ok(())
    }

    /// The match after these squares, if they come next.
    #[inline]
    fn extend(
        &self,
        mut so_far: Match<G::Set>,
        squares: &[Square],
        direction: Direction,
    ) -> Option<Match<G::Set>> {
        for square in squares {
            let cell = so_far.next;
            if !square.accepts.cells(so_far.stones).meets(cell) {
                return None;
            }
            so_far.stones = square.change(so_far.stones, cell);
            so_far.last = cell;
            so_far.next = self.grid.step(cell, direction);
        }
        Some(so_far)
    }

    #[inline]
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
