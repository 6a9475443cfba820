//! Filling dead and captured cells, after Hayward and van Rijswijck.
//!
//! A cell is *dead* if no completion of the board depends on its colour. Two cells are *captured*
//! by a player whose stone on either kills the other. Filling them changes no result.

use upstar_value::{ByPlayer, Player};

use super::hexagons::{Hexagons, Neighbour};
use super::rules::{Set, Stones};
use crate::grid::Bits;

/// For each player, a bit for each of the six places round a cell that holds that player's stone.
#[derive(Clone, Copy)]
struct Ring(ByPlayer<u8>);

/// The fewest stones in any pattern round a dead cell.
const STONES_TO_KILL: u32 = 4;

impl Ring {
    fn of(board: &Hexagons, cell: u32, stones: Stones) -> Ring {
        Ring(ByPlayer::from_fn(|player| {
            let holds_stone = |neighbour: &Neighbour| match *neighbour {
                Neighbour::Cell(other) => (stones[player] >> other) as u8 & 1,
                Neighbour::Edge(owner) => (owner == player).into(),
                Neighbour::SharedEdge => 0,
            };
            let backward = board.rings[cell as usize].iter().rev();
            backward.fold(0, |bits, neighbour| bits << 1 | holds_stone(neighbour))
        }))
    }

    fn with_stone(mut self, place: usize, player: Player) -> Ring {
        self.0[player] |= 1 << place;
        self
    }

    /// The player with more stones, or else Left.
    fn majority(self) -> Player {
        let ByPlayer([left, right]) = self.0;
        if left.count_ones() < right.count_ones() {
            Player::Right
        } else {
            Player::Left
        }
    }

    /// Whether the cell inside is dead. It is with four stones of one colour in a row, three with
    /// the other colour opposite, or two opposite two of the other colour.
    fn is_dead(self) -> bool {
        let ByPlayer([left, right]) = self.0;
        let turned = |bits: u8, by: u32| (bits >> by | bits << (6 - by)) & 0b11_1111;
        let pairs = |bits: u8| bits & turned(bits, 1);
        let triples = |bits: u8| pairs(bits) & turned(bits, 2);
        let kills = |own: u8, other: u8| triples(own) & (turned(own, 3) | turned(other, 4)) != 0;
        pairs(left) & turned(pairs(right), 3) != 0 || kills(left, right) || kills(right, left)
    }
}

/// Fills dead and captured cells until there are none, and returns those that each player captured.
pub(super) fn fill(board: &Hexagons, stones: &mut Stones) -> Stones {
    let mut captured = Stones::default();
    let mut waiting = board.inner;
    loop {
        waiting &= board.inner & board.empty(*stones);
        if waiting.is_empty() {
            return captured;
        }
        let cell = waiting.first();
        waiting ^= Set::single(cell);
        let ring = Ring::of(board, cell, *stones);
        if ring.is_dead() {
            stones[ring.majority()] |= Set::single(cell);
            waiting |= board.around[cell as usize];
        } else if let Some((player, other)) = capture(board, cell, ring, *stones) {
            let pair = Set::single(cell) | Set::single(other);
            stones[player] |= pair;
            captured[player] |= pair;
            waiting |= board.around[cell as usize] | board.around[other as usize];
        }
    }
}

/// A player who has captured this cell, and the neighbour with which it is captured.
fn capture(board: &Hexagons, cell: u32, ring: Ring, stones: Stones) -> Option<(Player, u32)> {
    let ByPlayer([left, right]) = ring.0;
    if (left | right).count_ones() + 1 < STONES_TO_KILL {
        return None;
    }
    let candidates = board.inner & board.empty(stones);
    for (place, neighbour) in board.rings[cell as usize].iter().enumerate() {
        let Some(other) = neighbour
            .cell()
            .filter(|&other| candidates.meets(Set::single(other)))
        else {
            continue;
        };
        let opposite_place = (place + 3) % 6;
        for player in Player::BOTH {
            if ring.with_stone(place, player).is_dead()
                && Ring::of(board, other, stones)
                    .with_stone(opposite_place, player)
                    .is_dead()
            {
                return Some((player, other));
            }
        }
    }
    None
}
