//! One player's links in Hex, each with what the checker will find that it needs.

use std::collections::VecDeque;
use std::fmt::Write;

use rustc_hash::FxHashMap;
use upstar_rules::goal::connection::derivation::{Chain, Connection, Derivation, End};
use upstar_rules::goal::{Hexagons, Set};
use upstar_value::{Lease, Player, Worker, Working};

use crate::failure::Result;

/// An allowance for a link and its place in the tables, and for each of its ways.
const BYTES_PER_LINK: usize = 4 * size_of::<Link>();
const BYTES_PER_WAY: usize = 2 * size_of::<Way>();

pub(super) const SIDES: [End; 2] = [End::Side(0), End::Side(1)];

/// The index of a link among those that have been made.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct LinkId(usize);

/// Stones and links that join two ends, perhaps once a key is taken.
#[derive(Clone)]
pub(super) struct Way {
    pub(super) key: Option<u32>,
    stones: Set,
    links: Vec<LinkId>,
}

struct Link {
    ends: [End; 2],
    ways: Vec<Way>,
    /// The stones that the holder must have, and the cells that the opponent must not.
    stones: Set,
    carrier: Set,
}

/// A link of the two sides. Its needs are repeated here, since all such are looked through.
struct Win {
    stones: Set,
    carrier: Set,
    link: LinkId,
}

/// How near a link of the two sides is to holding in some position.
pub(super) enum KnownWin {
    Holds(LinkId),
    LacksOneStone(Way),
}

pub(super) fn cells(set: Set) -> impl Iterator<Item = u32> {
    let rests = std::iter::successors(Some(set), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(Set::trailing_zeros)
}

pub(super) struct Links<'a> {
    board: &'a Hexagons,
    holder: Player,
    /// Each comes after those that it relies on. Not all will be needed.
    all: Vec<Link>,
    /// Those that H-search has found, by their ends and its carrier.
    derived: FxHashMap<([End; 2], Set), Vec<LinkId>>,
    wins: Vec<Win>,
    lease: Lease,
}

impl<'a> Links<'a> {
    pub(super) fn new(worker: &Worker, board: &'a Hexagons, holder: Player) -> Self {
        Links {
            board,
            holder,
            all: Vec::new(),
            derived: FxHashMap::default(),
            wins: Vec::new(),
            lease: worker.store().meter().lease(),
        }
    }

    fn linked(&self, way: &Way) -> impl Iterator<Item = &Link> {
        way.links.iter().map(|id| &self.all[id.0])
    }

    pub(super) fn carrier_of(&self, link: LinkId) -> Set {
        self.all[link.0].carrier
    }

    /// The cells, with the key, that the opponent must not have.
    pub(super) fn carrier(&self, way: &Way) -> Set {
        let carriers = self.linked(way).map(|link| link.carrier);
        carriers.fold(key_of(way), |all, carrier| all | carrier)
    }

    /// A link of one way without a key, or of several that have no empty cell common to all. `own`
    /// are the holder's stones.
    pub(super) fn add(
        &mut self,
        worker: &Worker,
        ends: [End; 2],
        mut ways: Vec<Way>,
        own: Set,
    ) -> Result<LinkId> {
        let carriers = Vec::from_iter(ways.iter().map(|way| self.carrier(way)));
        if ways[0].key.is_some() {
            // The checker must be told that the opponent cannot move there.
            ways[0].stones |= carriers
                .iter()
                .fold(own, |common, carrier| common & carrier);
        }
        let mut stones = 0;
        for way in &ways {
            let linked = self.linked(way).map(|link| link.stones);
            stones |= linked.fold(way.stones, |all, more| all | more) & !key_of(way);
        }
        let carrier = carriers.iter().fold(0, |all, carrier| all | carrier) & !stones;

        let bytes = BYTES_PER_LINK + ways.len() * BYTES_PER_WAY;
        self.lease.grow(bytes, worker.budget())?;
        let link = LinkId(self.all.len());
        self.all.push(Link {
            ends,
            ways,
            stones,
            carrier,
        });
        if ends == SIDES {
            self.wins.push(Win {
                stones,
                carrier,
                link,
            });
        }
        Ok(link)
    }

    /// The links of the two sides that hold in a position, or would after one more move.
    pub(super) fn known_wins(&self, own: Set, enemy: Set) -> impl Iterator<Item = KnownWin> {
        let unspoiled = self
            .wins
            .iter()
            .filter(move |win| (win.stones | win.carrier) & enemy == 0);
        unspoiled.filter_map(move |win| match win.stones & !own {
            0 => Some(KnownWin::Holds(win.link)),
            lacking if lacking.is_power_of_two() => {
                let way = Way::through(lacking.trailing_zeros(), win.link);
                Some(KnownWin::LacksOneStone(way))
            }
            _ => None,
        })
    }

    pub(super) fn win_count(&self) -> usize {
        self.wins.len()
    }

    /// The link for a full connection that H-search has just found.
    pub(super) fn derive(
        &mut self,
        worker: &mut Worker,
        search: &Derivation,
        full: Connection,
        own: Set,
    ) -> Result<LinkId> {
        let ends = search.ends(full);
        let mut earlier = self
            .derived
            .get(&(ends, full.carrier))
            .into_iter()
            .flatten();
        if let Some(&id) = earlier.find(|id| self.all[id.0].stones & !own == 0) {
            return Ok(id);
        }
        let mut ways = Vec::new();
        for chain in search.of_full(full) {
            ways.push(worker.deeper(|worker| self.derive_way(worker, search, ends, chain, own))?);
        }
        let id = self.add(worker, ends, ways, own)?;
        self.derived
            .entry((ends, full.carrier))
            .or_default()
            .push(id);
        Ok(id)
    }

    /// The way for a chain that H-search has just found.
    pub(super) fn derive_way(
        &mut self,
        worker: &mut Worker,
        search: &Derivation,
        ends: [End; 2],
        chain: Chain,
        own: Set,
    ) -> Result<Way> {
        let mut links = Vec::new();
        for part in chain.links.into_iter().filter(|part| part.carrier != 0) {
            links.push(self.derive(worker, search, part, own)?);
        }
        Ok(self.joined(ends, chain.key, links, own))
    }

    /// A way with the fewest of `own` that it needs besides its key and its links. They must be
    /// enough.
    pub(super) fn joined(
        &self,
        ends: [End; 2],
        key: Option<u32>,
        links: Vec<LinkId>,
        own: Set,
    ) -> Way {
        let mut way = Way {
            key,
            stones: 0,
            links,
        };
        let [start, goal] = ends;
        let usable = cells(own | key_of(&way)).map(End::Cell);
        let mut unreached = Vec::from_iter(usable.chain(SIDES).chain([goal]));
        // A breadth-first search, in which each end has the stones on the way to it.
        let mut waiting = VecDeque::from([(start, 0)]);
        loop {
            let (from, mut stones) = waiting.pop_front().expect("the ends are joined");
            if from == goal {
                way.stones = stones & own;
                return way;
            }
            if let End::Cell(cell) = from
                && from != start
            {
                stones |= 1 << cell;
            }
            let is_next = |to: &mut End| {
                let joins = |link: &Link| link.ends == [from, *to] || link.ends == [*to, from];
                self.touch(from, *to) || self.linked(&way).any(joins)
            };
            waiting.extend(unreached.extract_if(.., is_next).map(|to| (to, stones)));
        }
    }

    fn touch(&self, a: End, b: End) -> bool {
        let around = |end| match end {
            End::Side(side) => self.board.sides(self.holder)[side],
            End::Cell(cell) => self.board.neighbours()[cell as usize],
        };
        match (a, b) {
            (other, End::Cell(cell)) | (End::Cell(cell), other) => around(other) >> cell & 1 == 1,
            (End::Side(_), End::Side(_)) => false,
        }
    }

    /// Writes a link after those that it relies on, unless it is written, and gives its label.
    pub(super) fn write(
        &self,
        worker: &mut Worker,
        id: LinkId,
        text: &mut LinkText,
    ) -> Result<usize> {
        if let Some(&label) = text.labels.get(&id) {
            return Ok(label);
        }
        let Link { ends, ways, .. } = &self.all[id.0];
        let [from, to] = ends.map(|end| match end {
            End::Side(side) => ["near", "far"][side].into(),
            End::Cell(cell) => (cell + 1).to_string(),
        });
        let mut words = String::new();
        for (index, way) in ways.iter().enumerate() {
            words += if index == 0 { " :" } else { " |" };
            if let Some(key) = way.key {
                let _ = write!(words, " +{}", key + 1);
            }
            for stone in cells(way.stones) {
                let _ = write!(words, " {}", stone + 1);
            }
            for &link in &way.links {
                let label = worker.deeper(|worker| self.write(worker, link, text))?;
                let _ = write!(words, " ~{label}");
            }
        }
        text.count += 1;
        text.labels.insert(id, text.count);
        let _ = writeln!(text.lines, "link {} = {from} {to}{words}", text.count);
        self.lease.grow(2 * words.len(), worker.budget())?;
        Ok(text.count)
    }
}

/// The lines of links so far.
#[derive(Default)]
pub(super) struct LinkText {
    pub(super) lines: String,
    count: usize,
    /// Those of the player in hand.
    pub(super) labels: FxHashMap<LinkId, usize>,
}

impl Way {
    /// To take a key, after which one link holds.
    pub(super) fn through(key: u32, link: LinkId) -> Way {
        Way {
            key: Some(key),
            stones: 0,
            links: vec![link],
        }
    }

    /// Its key, and what it is once that is a stone.
    pub(super) fn after_key(self) -> (Option<u32>, Way) {
        let way = Way {
            key: None,
            stones: self.stones | key_of(&self),
            links: self.links,
        };
        (self.key, way)
    }
}

fn key_of(way: &Way) -> Set {
    way.key.map_or(0, |cell| 1 << cell)
}
