//! Games of joining sides on hexagons: what is known of a position without search.
//!
//! A position is first simplified by filling dead and captured cells. Virtual connections then
//! decide it, or confine the moves to the must-play region, where all the opponent's threats meet.

use std::cmp::Reverse;

use upstar_value::Player;

use super::hexagons::Hexagons;
use super::rules::{Goal, Set, Stones, Study};
use super::virtual_connections::{threats, winning_carrier};
use super::{inferior_cells, playouts};
use crate::grid::Bits;

/// With at least so many empty cells, the threats after the likeliest moves are worked out, to
/// order them.
const LEAST_FOR_LOOKING_AHEAD: u32 = 24;
/// How many moves that is done for.
const MOST_LOOKED_AHEAD: usize = 8;
/// In that order, each reply that a move allows costs it as much as so many playouts.
const PLAYOUTS_PER_REPLY: i32 = 50;

impl Goal for Hexagons {
    fn is_reached(&self, player: Player, stones: Set) -> bool {
        let mut seeds = stones & self.sides[player][0];
        while seeds != 0 {
            let group = self.group(seeds.lowest(), stones).cells;
            if self.sides[player].iter().all(|side| side.meets(group)) {
                return true;
            }
            seeds &= !group;
        }
        false
    }

    fn has_draws(&self) -> bool {
        false
    }

    fn study(&self, mut stones: Stones, mover: Player, _: Player) -> Study {
        let reserved = inferior_cells::fill(self, &mut stones);
        let empty = self.empty(stones);
        let other = mover.opponent();
        let against = threats(self, other, stones[other], empty);
        if against.must_play.is_empty() {
            return Study::Decided(false, against.carrier | reserved[other]);
        }
        if let Some(carrier) = winning_carrier(self, mover, stones[mover], empty) {
            return Study::Decided(true, carrier | reserved[mover]);
        }
        Study::Open {
            stones,
            reserved,
            moves: self.ordered_moves(stones, mover, against.must_play & empty),
            threats: against.carrier,
        }
    }

    fn symmetries(&self) -> Vec<Vec<u32>> {
        self.symmetries.clone()
    }
}

impl Hexagons {
    /// These cells, with the likeliest to win first.
    fn ordered_moves(&self, stones: Stones, mover: Player, cells: Set) -> Vec<u32> {
        let criticality = playouts::criticality(self, stones);
        let mut moves: Vec<u32> = cells.singles().map(Bits::first).collect();
        moves.sort_by_key(|&cell| Reverse(criticality[cell as usize]));

        // Of the likeliest moves, those come first that leave the opponent the fewest replies.
        let empty = self.empty(stones);
        let likeliest = moves.len().min(MOST_LOOKED_AHEAD);
        if likeliest > 1 && empty.count() >= LEAST_FOR_LOOKING_AHEAD {
            moves[..likeliest].sort_by_cached_key(|&cell| {
                let stone = Set::single(cell);
                let replies =
                    threats(self, mover, stones[mover] | stone, empty ^ stone).must_play & empty;
                PLAYOUTS_PER_REPLY * replies.count() as i32 - criticality[cell as usize] as i32
            });
        }
        moves
    }
}
