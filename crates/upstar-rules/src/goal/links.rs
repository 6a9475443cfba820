//! Virtual connections to the sides, by Anshelevich's rules.
//!
//! A node is an empty cell or a group of the player's. A *full* connection holds even if the opponent
//! moves first, and a *semi* connection if the player does; each is given by the empty cells that it
//! needs. They grow outward from each side, a step or a bridge at a time.

use smallvec::SmallVec;
use upstar_value::Player;

use super::Set;
use super::connection::Connection;
use crate::grid::Bits;

const MOST_FULL: usize = 6;
const MOST_SEMI: usize = 10;

/// The ways in which a player wins by moving first.
pub(super) struct Threats {
    pub(super) is_any: bool,
    /// The cells that they all need. If there are none, the player wins whoever moves.
    pub(super) meeting: Set,
    /// The cells needed by enough of them to meet only there.
    pub(super) union: Set,
}

struct Node {
    cells: Set,
    is_group: bool,
    /// The empty cells next to it.
    liberties: Set,
    /// The nodes that it touches, and those to which it has a bridge, by their numbers.
    touching: Set,
    bridged: Set,
}

#[derive(Default)]
struct Reach {
    full: SmallVec<[Set; MOST_FULL]>,
    semi: SmallVec<[Set; MOST_SEMI]>,
}

fn nodes(board: &Connection, stones: Set, empty: Set) -> Vec<Node> {
    let (mut nodes, mut rest) = (
        Vec::<Node>::with_capacity(empty.count() as usize + 16),
        stones | empty,
    );
    while rest != 0 {
        let is_group = stones.meets(rest.lowest());
        let (cells, fringe) = board.group(rest.lowest(), if is_group { stones } else { 0 });
        let mut node = Node {
            cells,
            is_group,
            liberties: fringe & empty,
            touching: 0,
            bridged: 0,
        };
        let own = nodes.len();
        for (index, other) in nodes.iter_mut().enumerate() {
            let common = node.liberties & other.liberties;
            if fringe.meets(other.cells) {
                (node.touching, other.touching) =
                    (node.touching | 1 << index, other.touching | 1 << own);
            } else if common & common.wrapping_sub(1) != 0 {
                (node.bridged, other.bridged) =
                    (node.bridged | 1 << index, other.bridged | 1 << own);
            }
        }
        nodes.push(node);
        rest &= !cells;
    }
    nodes
}

/// Adds a connection, unless one needs no more than it does. Those that need more make way.
#[inline(always)]
fn insert<const N: usize>(list: &mut SmallVec<[Set; N]>, needs: Set) -> bool {
    if list.iter().any(|known| known & !needs == 0) {
        return false;
    }
    list.retain(|known| needs & !*known != 0);
    (list.len() < N).then(|| list.push(needs)).is_some()
}

/// Each node's connections to one side.
fn reach(nodes: &[Node], side: Set) -> Vec<Reach> {
    let mut reach = Vec::from_iter(nodes.iter().map(|_| Reach::default()));
    // A node, what the connection needs, and whether it is full.
    let mut queue: Vec<(usize, Set, bool)> = (0..nodes.len())
        .filter(|&node| nodes[node].cells.meets(side))
        .map(|node| (node, 0, true))
        .collect();
    queue.reserve(256);
    queue
        .iter()
        .for_each(|&(node, ..)| reach[node].full.push(0));
    let mut next = 0;
    while let Some(&(from, needs, is_full)) = queue.get(next) {
        next += 1;
        if is_full && !reach[from].full.contains(&needs) {
            continue;
        }
        // The player takes an empty cell on the way with the one move of a semi connection.
        let (passing, is_full) = if nodes[from].is_group {
            (needs, is_full)
        } else {
            (needs | nodes[from].cells, false)
        };
        for to in (nodes[from].touching | nodes[from].bridged)
            .singles()
            .map(|to| to.first() as usize)
        {
            let common = nodes[from].liberties & nodes[to].liberties & !needs;
            let link = if nodes[from].touching >> to & 1 == 1 {
                0
            } else {
                common.lowest() | (common ^ common.lowest()).lowest()
            };
            if needs.meets(nodes[to].cells)
                || (nodes[from].bridged >> to & 1 == 1 && link == link.lowest())
            {
                continue;
            }
            let (needs, Reach { full, semi }) = (passing | link, &mut reach[to]);
            if is_full {
                queue.extend(insert(full, needs).then_some((to, needs, true)));
                continue;
            } else if full.iter().any(|known| known & !needs == 0) || !insert(semi, needs) {
                continue;
            }
            queue.extend(nodes[to].is_group.then_some((to, needs, false)));
            // Semi connections that have no cell in common make a full one.
            if semi.iter().fold(needs, |meeting, other| meeting & other) == 0 {
                for (index, &second) in semi
                    .iter()
                    .enumerate()
                    .filter(|(_, second)| needs & **second != needs)
                {
                    let thirds = semi[..index]
                        .iter()
                        .filter(|&&third| needs & second & third == 0 && needs.meets(third));
                    for third in if needs.meets(second) {
                        SmallVec::<[Set; MOST_SEMI]>::from_iter(thirds.copied())
                    } else {
                        SmallVec::from_elem(0, 1)
                    } {
                        queue.extend(insert(full, needs | second | third).then_some((
                            to,
                            needs | second | third,
                            true,
                        )));
                    }
                }
            }
        }
    }
    reach
}

/// Visits each way to choose a connection of one node to every side, with no cell in common and at
/// most one of them semi, and says whether one was.
fn combine(
    sides: &[Vec<Reach>],
    node: usize,
    needs: Set,
    is_semi: bool,
    visit: &mut impl FnMut(Set, bool),
) {
    let Some((side, others)) = sides.split_first() else {
        return visit(needs, is_semi);
    };
    let semi = side[node]
        .semi
        .iter()
        .filter(|_| !is_semi)
        .map(|&more| (more, true));
    for (more, is_semi) in side[node]
        .full
        .iter()
        .map(|&more| (more, is_semi))
        .chain(semi)
        .filter(|(more, _)| !more.meets(needs))
    {
        combine(others, node, needs | more, is_semi, visit);
    }
}

/// For the player to move, one threat is enough, and only the smallest is kept.
pub(super) fn threats(
    board: &Connection,
    player: Player,
    stones: Set,
    empty: Set,
    is_to_move: bool,
) -> Threats {
    let nodes = nodes(board, stones, empty);
    let sides: Vec<_> = board.sides[player]
        .iter()
        .map(|&side| reach(&nodes, side))
        .collect();
    let mut found = Vec::with_capacity(64);
    for (index, node) in nodes.iter().enumerate() {
        combine(
            &sides,
            index,
            if node.is_group { 0 } else { node.cells },
            !node.is_group,
            &mut |needs, is_semi| {
                // The same threat is found from every node along it.
                if !found
                    .iter()
                    .any(|&(known_is_semi, _, known): &(bool, u32, Set)| {
                        known & !needs == 0 && (is_semi || !known_is_semi)
                    })
                {
                    found.push((is_semi && !is_to_move, needs.count(), needs));
                }
            },
        );
    }
    found.sort_unstable();
    match found.first() {
        Some(&(false, _, union)) => Threats {
            is_any: true,
            meeting: 0,
            union,
        },
        _ => found.iter().fold(
            Threats {
                is_any: false,
                meeting: Set::MAX,
                union: 0,
            },
            |threats, &(_, _, needs)| match threats.meeting & needs {
                meeting if meeting == threats.meeting && threats.is_any => threats,
                meeting => Threats {
                    is_any: true,
                    meeting,
                    union: threats.union | needs,
                },
            },
        ),
    }
}
