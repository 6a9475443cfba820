//! How much each cell matters, by Monte Carlo playouts that are made in parallel, one to a bit.

use upstar_value::Player;
use upstar_value::table::hash;

use super::hexagons::Hexagons;
use super::rules::{Set, Stones};
use crate::grid::Bits;

const WORDS: usize = 8;

/// So many sweeps each way over the cells find all but the most winding paths.
const SWEEPS: usize = 2;

/// A set of playouts.
type Playouts = [u64; WORDS];

const NONE: Playouts = [0; WORDS];
const ALL: Playouts = [u64::MAX; WORDS];

fn both(a: Playouts, b: Playouts) -> Playouts {
    std::array::from_fn(|word| a[word] & b[word])
}

fn either(a: Playouts, b: Playouts) -> Playouts {
    std::array::from_fn(|word| a[word] | b[word])
}

/// For each cell, in how many random completions of the board it has the winner's colour.
pub(super) fn criticality(board: &Hexagons, stones: Stones) -> Vec<u32> {
    let is_left = completions(board, stones);
    // A cell is joined to all the sides so far, if it is joined to this one through such cells.
    let mut joined = is_left.clone();
    let open = board.all & !stones[Player::Right];
    for &side in &board.sides[Player::Left] {
        joined = flood(board, side, open, &joined);
    }
    let left_wins = joined.into_iter().fold(NONE, either);
    let agreements = |is_left: &Playouts| -> u32 {
        (0..WORDS)
            .map(|word| (is_left[word] ^ left_wins[word]).count_zeros())
            .sum()
    };
    is_left.iter().map(agreements).collect()
}

/// For each cell, the playouts in which it is Left's. The position is the seed, so that a search
/// does the same every time.
fn completions(board: &Hexagons, stones: Stones) -> Vec<Playouts> {
    let mut state = hash(&stones.0.map(|set| set.word(0) ^ set.word(1)));
    let mut random = |_| {
        state = hash(&[state]);
        state
    };
    let colours = |cell: u32| {
        if stones[Player::Left].meets(Set::single(cell)) {
            ALL
        } else if stones[Player::Right].meets(Set::single(cell)) {
            NONE
        } else {
            std::array::from_fn(&mut random)
        }
    };
    (0..board.rings.len() as u32).map(colours).collect()
}

/// For each cell, the playouts in which `passable` cells join it to a side. Only those that are
/// `open` are ever passable.
fn flood(board: &Hexagons, side: Set, open: Set, passable: &[Playouts]) -> Vec<Playouts> {
    let count = passable.len();
    let on_side = |cell: usize| {
        if side >> cell & 1 == 1 {
            passable[cell]
        } else {
            NONE
        }
    };
    let mut reached: Vec<Playouts> = (0..count).map(on_side).collect();
    for _ in 0..SWEEPS {
        for cell in (0..count).chain((0..count).rev()) {
            if open >> cell & 1 == 1 {
                let neighbours = board.rings[cell].iter().filter_map(|next| next.cell());
                let beside = neighbours.map(|other| reached[other as usize]);
                reached[cell] = both(beside.fold(reached[cell], either), passable[cell]);
            }
        }
    }
    reached
}
