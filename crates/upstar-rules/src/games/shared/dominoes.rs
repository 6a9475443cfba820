//! What Domineering and Cram share. A domino lies as a player's do in Domineering.

use crate::games::prelude::*;

/// From the first square of a player's domino to the second.
#[inline(always)]
pub(crate) fn along(player: Player) -> Direction {
    player.pick(Direction::South, Direction::East)
}

/// The first squares of the places where `player`'s domino fits.
#[inline(always)]
pub(crate) fn places<G: Grid>(grid: &G, free: G::Set, player: Player) -> G::Set {
    free & grid.step(free, along(player).opposite())
}

/// Visits the moves that put `player`'s domino on each of some [`places`].
#[inline(always)]
pub(crate) fn cover<G: Grid, B>(
    grid: &G,
    free: G::Set,
    player: Player,
    places: G::Set,
    mut visit: impl FnMut([G::Set; 2], Cells<G::Set>) -> Flow<B>,
) -> Flow<B> {
    places.singles().try_for_each(|first| {
        let second = grid.step(first, along(player));
        visit([first, second], Cells(free ^ first ^ second))
    })
}

/// Visits the connected components that have room for a domino.
#[inline(always)]
pub(crate) fn split<G: Grid>(grid: &G, free: G::Set, mut visit: impl FnMut(Cells<G::Set>)) {
    let with_neighbour = free & grid.around(free, Adjacency::Orthogonal);
    grid.components(free, with_neighbour, Adjacency::Orthogonal, |cells| {
        visit(Cells(cells));
    });
}

pub(crate) fn describe<S: Bits>(
    [first, second]: [S; 2],
    owner: Option<Player>,
    at: &Locator,
) -> Move {
    let text = format!("cover {}-{}", at.cell(first), at.cell(second));
    at.marking(text, &[(first | second, Mark::Cover(owner))])
}
