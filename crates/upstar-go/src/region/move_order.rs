//! The order in which the alpha-beta search tries its moves.

use std::cmp::Reverse;

use smallvec::SmallVec;
use upstar_value::{ByPlayer, Player};

use super::assumptions::Assumptions;
use super::local::LocalBoard;
use super::state::State;
use super::turn::{Choice, Turn};
use crate::points::{Adjacency, PointSet, of_both};

/// What the search has learnt about its moves.
pub(super) struct MoveOrder {
    /// The history heuristic: credit for each cut-off that a move at each point has caused.
    history: ByPlayer<[u32; LocalBoard::MOST_POINTS]>,
    /// The countermove heuristic: the answer that last refuted a move at each point.
    countermoves: ByPlayer<[Choice; LocalBoard::MOST_POINTS]>,
    /// The move that is being answered.
    pub(super) last_point: Option<usize>,
}

/// What speaks for a move, the weightiest first. A pass has none of it but the first.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Priority {
    is_from_table: bool,
    is_stone: bool,
    is_countermove: bool,
    /// It captures a chain, or is the last liberty of one's own.
    is_at_atari: bool,
    touches_last_move: bool,
    touches_both_colours: bool,
    history: u32,
}

impl MoveOrder {
    pub(super) fn new() -> MoveOrder {
        MoveOrder {
            history: ByPlayer([[0; LocalBoard::MOST_POINTS]; 2]),
            countermoves: ByPlayer([[Choice::Pass; LocalBoard::MOST_POINTS]; 2]),
            last_point: None,
        }
    }

    /// Notes that a choice has refuted the move at `answered`.
    #[inline]
    pub(super) fn reward(
        &mut self,
        state: &State,
        mover: Player,
        choice: Choice,
        answered: Option<usize>,
    ) {
        if let Some(answered) = answered {
            self.countermoves[mover][answered] = choice;
        }
        if let Some(point) = choice.point() {
            // The empty points stand for the depth that is left.
            let credit = &mut self.history[mover][point];
            *credit = credit.saturating_add(state.empty().count().pow(2));
        }
    }

    /// The choices to try, most promising first.
    pub(super) fn choices(
        &self,
        local: &LocalBoard,
        assumptions: &Assumptions,
        state: &State,
        turn: Turn,
        from_table: Option<Choice>,
    ) -> SmallVec<[Choice; 32]> {
        let liberties = Liberties::new(local, assumptions, state, turn.mover);
        let points = assumptions.candidates(local, state, turn) & !liberties.redundant;
        let stones = points.iter().map(|point| Choice::Play(point as u8));
        let mut choices: SmallVec<[Choice; 32]> = stones.chain([Choice::Pass]).collect();

        let contested = of_both(ByPlayer::from_fn(|player| {
            local.all_liberties(state, player)
        }));
        let countermove = self
            .last_point
            .map(|last| self.countermoves[turn.mover][last]);
        let near_last = self
            .last_point
            .map_or(0, |last| local.neighbours(u64::single(last)));
        let priority = |choice: Choice| {
            let is_from_table = Some(choice) == from_table;
            match choice.point() {
                Some(point) => Priority {
                    is_from_table,
                    is_stone: true,
                    is_countermove: Some(choice) == countermove,
                    is_at_atari: liberties.last.contains(point),
                    touches_last_move: near_last.contains(point),
                    touches_both_colours: contested.contains(point),
                    history: self.history[turn.mover][point],
                },
                None => Priority {
                    is_from_table,
                    ..Priority::default()
                },
            }
        };
        choices.sort_by_cached_key(|&choice| Reverse(priority(choice)));
        choices
    }
}

/// Two kinds of liberty of the chains in play.
struct Liberties {
    /// Those of chains in atari.
    last: u64,
    /// Those at which a move is no better than at another.
    redundant: u64,
}

impl Liberties {
    #[inline]
    fn new(local: &LocalBoard, assumptions: &Assumptions, state: &State, mover: Player) -> Self {
        let mut last = 0;
        let mut redundant = 0;
        let beside_empty = local.neighbours(state.empty());
        for owner in Player::BOTH {
            let only_enemy_guards = state.guarded[owner.opponent()] & !state.guarded[owner];
            for chain in local.components(state.stones[owner]) {
                let liberties = local.liberties(state, chain);
                if liberties.count() == 1 {
                    last |= liberties;
                }

                // Outside liberties that touch nothing else in play are all alike, so the first
                // will do. A living block does not fill its own at all.
                let outside = liberties & only_enemy_guards & !beside_empty;
                if outside == 0 {
                    continue;
                }
                let alike = outside & !local.neighbours(state.all_stones() & !chain);
                let is_living_block = chain.intersects(assumptions.living[owner] & local.blocks);
                let all_but_first = alike & alike.wrapping_sub(1);
                redundant |= if owner == mover && is_living_block {
                    alike
                } else {
                    all_but_first
                };
            }
        }
        Liberties { last, redundant }
    }
}
