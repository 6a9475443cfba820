//! Virtual connections to the sides, by Anshelevich's AND and OR rules.
//!
//! A node is an empty cell or a group of the player's. A *full* connection holds even if the
//! opponent moves first, and a *semi* connection if the player does. Each is given by its carrier,
//! the empty cells that it needs. They grow outward from each side, a step or a bridge at a time.

use smallvec::SmallVec;
use upstar_value::Player;

use super::hexagons::{Group, Hexagons};
use super::rules::Set;
use crate::grid::Bits;

/// The most connections of each kind that are kept from one node to one side.
const MOST_FULL: usize = 6;
const MOST_SEMI: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    Full,
    Semi,
}

fn is_subset(part: Set, whole: Set) -> bool {
    part & !whole == 0
}

struct Node {
    cells: Set,
    is_group: bool,
    /// The empty cells next to it.
    liberties: Set,
    /// The nodes that it touches, as a set of their indices.
    touching: Set,
    /// The other nodes with which it shares two liberties.
    bridged: Set,
}

fn nodes(board: &Hexagons, stones: Set, empty: Set) -> Vec<Node> {
    // There are seldom more groups than this.
    let mut nodes = Vec::<Node>::with_capacity(empty.count() as usize + 16);
    let mut rest = stones | empty;
    while rest != 0 {
        let is_group = stones.meets(rest.lowest());
        let Group { cells, fringe } = board.group(rest.lowest(), if is_group { stones } else { 0 });
        let mut node = Node {
            cells,
            is_group,
            liberties: fringe & empty,
            touching: 0,
            bridged: 0,
        };
        let own_index = nodes.len();
        for (index, other) in nodes.iter_mut().enumerate() {
            let common = node.liberties & other.liberties;
            if fringe.meets(other.cells) {
                node.touching |= 1 << index;
                other.touching |= 1 << own_index;
            } else if common != common.lowest() {
                node.bridged |= 1 << index;
                other.bridged |= 1 << own_index;
            }
        }
        nodes.push(node);
        rest &= !cells;
    }
    nodes
}

/// The carriers of one node's connections to one side.
#[derive(Default)]
struct Carriers {
    full: SmallVec<[Set; MOST_FULL]>,
    semi: SmallVec<[Set; MOST_SEMI]>,
}

/// Adds a carrier, unless the list has a subset of it or is full. Its supersets make way.
#[inline(always)]
fn insert<const N: usize>(list: &mut SmallVec<[Set; N]>, carrier: Set) -> bool {
    if list.iter().any(|&known| is_subset(known, carrier)) {
        return false;
    }
    list.retain(|known| !is_subset(carrier, *known));
    let has_room = list.len() < N;
    if has_room {
        list.push(carrier);
    }
    has_room
}

/// A connection from a node to the side, which is still to be extended.
#[derive(Clone, Copy)]
struct Connection {
    carrier: Set,
    node: usize,
    strength: Strength,
}

/// The breadth-first search for all nodes' connections to one side.
struct SideSearch<'a> {
    nodes: &'a [Node],
    carriers: Vec<Carriers>,
    queue: Vec<Connection>,
}

impl SideSearch<'_> {
    /// Each node's connections to a side.
    fn run(nodes: &[Node], side: Set) -> Vec<Carriers> {
        let mut search = SideSearch {
            nodes,
            carriers: nodes.iter().map(|_| Carriers::default()).collect(),
            queue: Vec::with_capacity(256),
        };
        for (index, node) in nodes.iter().enumerate() {
            if node.cells.meets(side) {
                search.add_full(index, 0);
            }
        }
        let mut next = 0;
        while let Some(&connection) = search.queue.get(next) {
            next += 1;
            let is_superseded = connection.strength == Strength::Full
                && !search.carriers[connection.node]
                    .full
                    .contains(&connection.carrier);
            if !is_superseded {
                search.extend(connection);
            }
        }
        search.carriers
    }

    /// The AND rule: a connection and a step or a bridge, with no cell in common, make another.
    #[inline(always)]
    fn extend(&mut self, connection: Connection) {
        let nodes = self.nodes;
        let from = &nodes[connection.node];
        // The player takes an empty cell on the way with the one move of a semi connection.
        let (passing, strength) = if from.is_group {
            (connection.carrier, connection.strength)
        } else {
            (connection.carrier | from.cells, Strength::Semi)
        };
        for neighbour in (from.touching | from.bridged).singles() {
            let to = neighbour.first() as usize;
            if connection.carrier.meets(nodes[to].cells) {
                continue;
            }
            let mut carrier = passing;
            if from.bridged.meets(neighbour) {
                let free = from.liberties & nodes[to].liberties & !connection.carrier;
                let second = (free ^ free.lowest()).lowest();
                if second.is_empty() {
                    continue;
                }
                carrier |= free.lowest() | second;
            }
            match strength {
                Strength::Full => self.add_full(to, carrier),
                Strength::Semi => self.add_semi(to, carrier),
            }
        }
    }

    #[inline(always)]
    fn add_full(&mut self, node: usize, carrier: Set) {
        if insert(&mut self.carriers[node].full, carrier) {
            self.queue.push(Connection {
                carrier,
                node,
                strength: Strength::Full,
            });
        }
    }

    #[inline(always)]
    fn add_semi(&mut self, node: usize, carrier: Set) {
        let Carriers { full, semi } = &mut self.carriers[node];
        if full.iter().any(|&known| is_subset(known, carrier)) || !insert(semi, carrier) {
            return;
        }
        // A semi connection has used its one move, so it cannot pass through an empty cell.
        if self.nodes[node].is_group {
            self.queue.push(Connection {
                carrier,
                node,
                strength: Strength::Semi,
            });
        }
        if semi.iter().fold(carrier, |common, other| common & other) == 0 {
            self.combine_semis(node, carrier);
        }
    }

    /// The OR rule: semi connections that have no cell in common make a full one. This tries a new
    /// one with one or two others.
    #[inline(always)]
    fn combine_semis(&mut self, node: usize, newest: Set) {
        for index in 0..self.carriers[node].semi.len() {
            let second = self.carriers[node].semi[index];
            if is_subset(newest, second) {
                continue;
            }
            if !newest.meets(second) {
                self.add_full(node, newest | second);
                continue;
            }
            for earlier in 0..index {
                let third = self.carriers[node].semi[earlier];
                if newest & second & third == 0 && newest.meets(third) {
                    self.add_full(node, newest | second | third);
                }
            }
        }
    }
}

/// A connection of all a player's sides. The strongest and smallest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Win {
    strength: Strength,
    size: u32,
    carrier: Set,
}

/// Visits each way to add a connection from one node to every side, with no cell in common and at
/// most one move needed in all.
fn join_sides(
    sides: &[Vec<Carriers>],
    node: usize,
    carrier: Set,
    strength: Strength,
    visit: &mut impl FnMut(Set, Strength),
) {
    let Some((side, others)) = sides.split_first() else {
        return visit(carrier, strength);
    };
    for &more in &side[node].full {
        if !more.meets(carrier) {
            join_sides(others, node, carrier | more, strength, visit);
        }
    }
    if strength == Strength::Full {
        for &more in &side[node].semi {
            if !more.meets(carrier) {
                join_sides(others, node, carrier | more, Strength::Semi, visit);
            }
        }
    }
}

/// The ways in which a player wins, in order. For the player to move, a semi connection is as good
/// as a full one, and is listed as full.
fn wins(board: &Hexagons, player: Player, stones: Set, empty: Set, is_to_move: bool) -> Vec<Win> {
    let nodes = nodes(board, stones, empty);
    let sides = board.sides[player].iter();
    let sides: Vec<_> = sides.map(|&side| SideSearch::run(&nodes, side)).collect();
    let mut wins = Vec::<Win>::with_capacity(64);
    let mut note = |carrier: Set, strength: Strength| {
        // The same win is found from every node along it.
        let is_as_good =
            |known: &Win| is_subset(known.carrier, carrier) && known.strength <= strength;
        if !wins.iter().any(is_as_good) {
            let strength = if is_to_move { Strength::Full } else { strength };
            wins.push(Win {
                strength,
                size: carrier.count(),
                carrier,
            });
        }
    };
    for (index, node) in nodes.iter().enumerate() {
        if node.is_group {
            join_sides(&sides, index, 0, Strength::Full, &mut note);
        } else {
            join_sides(&sides, index, node.cells, Strength::Semi, &mut note);
        }
    }
    wins.sort_unstable();
    wins
}

/// The smallest carrier with which the player to move is seen to win.
pub(super) fn winning_carrier(
    board: &Hexagons,
    player: Player,
    stones: Set,
    empty: Set,
) -> Option<Set> {
    let wins = wins(board, player, stones, empty, true);
    wins.first().map(|win| win.carrier)
}

/// The ways in which the player who is not to move would win by moving first.
pub(super) struct Threats {
    /// The cells that they all need, which are all cells if there are no threats. If it is empty,
    /// the player wins whoever moves.
    pub(super) must_play: Set,
    /// The cells needed by enough of them to meet only there.
    pub(super) carrier: Set,
}

pub(super) fn threats(board: &Hexagons, player: Player, stones: Set, empty: Set) -> Threats {
    let mut threats = Threats {
        must_play: Set::MAX,
        carrier: 0,
    };
    for (index, win) in wins(board, player, stones, empty, false)
        .into_iter()
        .enumerate()
    {
        if win.strength == Strength::Full {
            return Threats {
                must_play: 0,
                carrier: win.carrier,
            };
        }
        if index == 0 || !is_subset(threats.must_play, win.carrier) {
            threats.must_play &= win.carrier;
            threats.carrier |= win.carrier;
        }
    }
    threats
}
