//! The stones that are safe without any search.

use upstar_value::Player;

use crate::board::Goban;
use crate::points::{Adjacency, Points};

pub(crate) struct SureStones {
    /// Those that pass Benson's test.
    pub(crate) proved: Points,
    /// Those that go on beyond the border, or are safe by the user's word.
    pub(crate) given: Points,
}

impl SureStones {
    /// The sure stones of a board on which some are marked safe, and some dead.
    pub(crate) fn new(board: &Goban, marked_safe: Points, marked_dead: Points) -> SureStones {
        let given = board.chains_at(board.border | marked_safe) - marked_dead;
        let mut proved = Points::NONE;
        for player in Player::BOTH {
            let stones = board.stones[player];
            let others = board.points - stones;
            let exposed = board.border | (given & board.stones[player.opponent()]);
            proved |= board.unconditionally_alive(stones - given, others, board.empty(), exposed);
        }
        SureStones { proved, given }
    }

    pub(crate) fn all(&self) -> Points {
        self.proved | self.given
    }
}
