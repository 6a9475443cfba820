//! Cutting a large area into cells at the neutral liberties of its long chains.
//!
//! A long chain that needs a protective move joins everything along its length into one area. But
//! a liberty at which it could not connect or make an eye matters to it only as one of a number.
//! So such a point goes to a cell of its own, where the chain is a wall, and the chain's cell keeps
//! count of it.

use upstar_value::Player;

use super::survey::{Findings, LARGE_WALL};
use crate::board::Goban;
use crate::points::{Adjacency, PointSet, Points};

/// An area with up to so many empty points is searched whole.
const SMALL_AREA: u32 = 10;

/// The cells of an area, given the stones that seem dead.
pub(super) fn cells(board: &Goban, area: Points, findings: &Findings, dead: Points) -> Vec<Points> {
    if (area & board.empty()).count() <= SMALL_AREA {
        return vec![area];
    }
    let is_long = |chain: &Points| chain.count() >= LARGE_WALL;
    let long: Points = board
        .chains_among(area & findings.living)
        .filter(is_long)
        .collect();
    let mut cells: Vec<Points> = board.components(area - long).collect();
    for (owner, chain) in board.chains().filter(|(_, chain)| chain.intersects(long)) {
        // The chain takes with it every cell that it touches at some other point.
        let neutral = neutral_liberties(board, owner, chain, dead) - findings.eye_space;
        let ties = board.neighbours(chain) - long - neutral;
        let tied: Points = cells.extract_if(.., |cell| cell.intersects(ties)).collect();
        cells.push(tied | chain);
    }
    cells
}

/// The liberties of a chain that the other player can fill, and that lead nowhere for the chain
/// itself.
fn neutral_liberties(board: &Goban, owner: Player, chain: Points, dead: Points) -> Points {
    let contested = board.liberties(board.stones[owner.opponent()] - dead);
    let reachable = contested | board.liberties(contested);
    let prisoners = dead & board.stones[owner.opponent()];
    let helpful = (board.stones[owner] - chain) | prisoners | (board.empty() - reachable);
    (board.liberties(chain) & reachable) - board.neighbours(helpful)
}
