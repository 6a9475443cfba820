//! A board of hexagons, with the sides that each player must join.

use upstar_value::{ByPlayer, Player};

use super::rules::{Set, Stones};
use crate::grid::Bits;

/// What lies on one side of a cell.
#[derive(Clone, Copy)]
pub(super) enum Neighbour {
    Cell(u32),
    /// The edge of the board, which is like a stone of that player's.
    Edge(Player),
    /// The edge of the board, where it is both players'.
    SharedEdge,
}

impl Neighbour {
    pub(super) fn cell(self) -> Option<u32> {
        match self {
            Neighbour::Cell(cell) => Some(cell),
            Neighbour::Edge(_) | Neighbour::SharedEdge => None,
        }
    }
}

/// A board on which a full position has exactly one winner.
pub(super) struct Hexagons {
    /// Each cell's neighbours, in order round it.
    pub(super) rings: Vec<[Neighbour; 6]>,
    /// The cells among those.
    pub(super) around: Vec<Set>,
    /// The cells along each side that a player must join.
    pub(super) sides: ByPlayer<Vec<Set>>,
    pub(super) all: Set,
    /// The cells whose rings tell whether they are dead.
    pub(super) inner: Set,
    pub(super) symmetries: Vec<Vec<u32>>,
}

/// Stones that are joined.
pub(super) struct Group {
    pub(super) cells: Set,
    /// The cells next to any of them.
    pub(super) fringe: Set,
}

impl Hexagons {
    pub(super) fn new(
        rings: Vec<[Neighbour; 6]>,
        sides: ByPlayer<Vec<Set>>,
        symmetries: Vec<Vec<u32>>,
    ) -> Hexagons {
        let cells_of = |ring: &[Neighbour; 6]| {
            let cells = ring.iter().filter_map(|neighbour| neighbour.cell());
            cells.fold(0, |set, cell| set | Set::single(cell))
        };
        let all = Set::MAX >> (Set::BITS as usize - rings.len());
        // A side that is both players' is not like any stone.
        let mut inner = all;
        if sides[Player::Left] == sides[Player::Right] {
            for side in &sides[Player::Left] {
                inner &= !side;
            }
        }
        Hexagons {
            around: rings.iter().map(cells_of).collect(),
            rings,
            sides,
            all,
            inner,
            symmetries,
        }
    }

    pub(super) fn empty(&self, stones: Stones) -> Set {
        self.all & !stones[Player::Left] & !stones[Player::Right]
    }

    /// `seed` and those of `stones` that are joined to it, by flood fill.
    pub(super) fn group(&self, seed: Set, stones: Set) -> Group {
        let mut cells = 0;
        let mut fringe = 0;
        let mut newest = seed;
        while newest != 0 {
            cells |= newest;
            for cell in newest.singles() {
                fringe |= self.around[cell.first() as usize];
            }
            newest = fringe & stones & !cells;
        }
        Group { cells, fringe }
    }
}
