//! How the virtual connections of a game with two sides follow from each other.
//!
//! H-search keeps only carriers. But it drops a carrier only for a smaller one, so the parts of every
//! connection can be found again among those that it has kept.

use upstar_value::Player;

use super::virtual_connections::{Connections, Wanted, is_subset};
use crate::goal::hexagons::Hexagons;
use crate::goal::{Set, Stones};
use crate::grid::Bits;

/// What a connection joins.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum End {
    /// The side with this index, or any group that touches it.
    Side(usize),
    /// An empty cell, or the first cell of a group.
    Cell(u32),
}

/// A virtual connection in the position that was last searched.
#[derive(Clone, Copy)]
pub struct Connection {
    nodes: [usize; 2],
    /// The empty cells that it needs.
    pub carrier: Set,
}

/// Full connections that make a chain, perhaps once the player has taken one more cell.
pub struct Chain {
    /// That cell.
    pub key: Option<u32>,
    /// They have no cell in common.
    pub links: Vec<Connection>,
}

/// One player's H-search, which can say how it found each connection.
pub struct Derivation<'a> {
    board: &'a Hexagons,
    connections: Connections<Set>,
}

impl<'a> Derivation<'a> {
    /// For a board on which each player has two sides.
    pub fn new(board: &'a Hexagons) -> Self {
        Derivation {
            board,
            connections: Connections::new(),
        }
    }

    /// Searches a position in which nobody has won, until `player` is seen to win when `mover` starts.
    pub fn search(&mut self, stones: Stones, player: Player, mover: Player) {
        let empty = self.board.all & !(stones[Player::Left] | stones[Player::Right]);
        let wanted = if mover == player {
            Wanted::Semi
        } else {
            Wanted::Full
        };
        self.connections
            .find(self.board, player, stones[player], empty, wanted);
    }

    /// The smallest full connection of the two sides.
    pub fn full_win(&self) -> Option<Connection> {
        let wins = self.full([0, 1], Set::MAX);
        wins.min_by_key(|win| win.carrier.count())
    }

    /// The semi connections of the two sides.
    pub fn semi_wins(&self) -> Vec<Connection> {
        self.semi([0, 1], Set::MAX).collect()
    }

    /// What a connection joins.
    pub fn ends(&self, connection: Connection) -> [End; 2] {
        let sides = self.connections.sides;
        connection.nodes.map(|node| match node.checked_sub(sides) {
            None => End::Side(node),
            Some(rank) => End::Cell(match self.connections.first_stones.get(rank) {
                Some(&stone) => stone,
                None => self.connections.cells[node].first(),
            }),
        })
    }

    /// Why a full connection holds: by one chain through a group, or by several that have keys and
    /// no cell common to all. One whose carrier is empty needs no reason, as its ends are joined.
    pub fn of_full(&self, full: Connection) -> Vec<Chain> {
        let semis = Vec::from_iter(self.semi(full.nodes, full.carrier));
        if let Some(needed) = without_a_common_cell(semis, |semi| semi.carrier) {
            return needed.into_iter().map(|semi| self.of_semi(semi)).collect();
        }
        let is_group = |&node: &usize| self.connections.cells[node] == 0;
        let mut groups = self.middles(full).filter(is_group);
        let chain = groups.find_map(|group| self.chain(full, group));
        vec![chain.expect("a full connection comes from one rule or the other")]
    }

    /// Why a semi connection holds.
    pub fn of_semi(&self, semi: Connection) -> Chain {
        let is_inside = |&node: &usize| self.connections.cells[node].meets(semi.carrier);
        let mut keys = self.middles(semi).filter(is_inside);
        let chain = keys.find_map(|key| self.chain(semi, key));
        chain.expect("a semi connection comes from the AND rule")
    }

    fn middles(&self, connection: Connection) -> impl Iterator<Item = usize> {
        let nodes = self.connections.sides..self.connections.cells.len();
        nodes.filter(move |node| !connection.nodes.contains(node))
    }

    /// Two full connections through a middle node, within a connection's carrier.
    fn chain(&self, whole: Connection, middle: usize) -> Option<Chain> {
        let [from, to] = whole.nodes;
        let key = self.connections.cells[middle];
        let room = whole.carrier & !key;
        self.full([from, middle], room).find_map(|first| {
            let second = self.full([middle, to], room & !first.carrier).next()?;
            Some(Chain {
                key: (key != 0).then(|| key.first()),
                links: vec![first, second],
            })
        })
    }

    fn full(&self, nodes: [usize; 2], room: Set) -> impl Iterator<Item = Connection> {
        within(&self.connections.between(nodes).full.list, nodes, room)
    }

    fn semi(&self, nodes: [usize; 2], room: Set) -> impl Iterator<Item = Connection> {
        within(&self.connections.between(nodes).semi.list, nodes, room)
    }
}

fn within(carriers: &[Set], nodes: [usize; 2], room: Set) -> impl Iterator<Item = Connection> {
    let fitting = carriers
        .iter()
        .filter(move |&&carrier| is_subset(carrier, room));
    fitting.map(move |&carrier| Connection { nodes, carrier })
}

/// Some of the items whose carriers have no cell common to all, if those of all have none. None of
/// them can be spared, and the largest are spared first.
pub fn without_a_common_cell<T>(mut items: Vec<T>, carrier: impl Fn(&T) -> Set) -> Option<Vec<T>> {
    let common = |items: &[T]| items.iter().fold(Set::MAX, |all, item| all & carrier(item));
    if common(&items) != 0 {
        return None;
    }
    items.sort_by_key(|item| carrier(item).count());
    for index in (0..items.len()).rev() {
        if common(&items[..index]) & common(&items[index + 1..]) == 0 {
            items.remove(index);
        }
    }
    Some(items)
}
