//! One player's virtual connections, by Anshelevich's H-search.
//!
//! A node is a side, a group of the player's, or an empty cell. A *full* connection between two
//! nodes holds even if the opponent moves first, and a *semi* connection if the player does. Each
//! is given by its carrier, the empty cells that it needs. Two rules make new ones:
//!
//! - **AND.** Full connections from x to m and from m to y, with no cell in common, join x to y:
//!   fully if m is a group, and by a semi connection if it is an empty cell.
//! - **OR.** Semi connections from x to y that have no cell common to all make a full one.
//!
//! To let carriers overlap in captured cells, or to let a side be the middle node, finds more, but
//! costs more time than it saves.

use std::collections::VecDeque;

use smallvec::SmallVec;
use upstar_value::Player;

use crate::goal::hexagons::{Hexagons, groups};
use crate::grid::Bits;

/// The most connections of each kind that are kept between a side and a node. Other pairs keep half
/// as many.
const MOST_FULL: usize = 16;
const MOST_SEMI: usize = 32;
/// Past that, so many more semi connections are kept if they narrow what all have in common.
const SPARE_SEMI: usize = 16;
/// The most semi connections that the OR rule combines.
const MOST_COMBINED: usize = 4;

/// The weakest connection between two sides that ends the search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Semi,
    Full,
}

#[inline(always)]
pub(super) fn is_subset<S: Bits>(part: S, whole: S) -> bool {
    (part & !whole).is_empty()
}

/// Carriers, of which none contains another.
pub(super) struct Carriers<S> {
    pub(super) list: Vec<S>,
    /// So many of the first have been put to their rule.
    used: usize,
    /// The cells that they all have.
    common: S,
}

impl<S: Bits> Carriers<S> {
    fn new() -> Self {
        Carriers {
            list: Vec::new(),
            used: 0,
            common: !S::EMPTY,
        }
    }

    fn clear(&mut self) {
        self.list.clear();
        self.used = 0;
        self.common = !S::EMPTY;
    }

    #[inline(always)]
    fn has_subset_of(&self, carrier: S) -> bool {
        self.list.iter().any(|&known| is_subset(known, carrier))
    }

    /// Adds a carrier in place of its supersets, unless it has none and there are `most` already.
    #[inline]
    fn insert(&mut self, carrier: S, most: usize) -> bool {
        let before = self.list.len();
        let is_superset = |known: &&S| is_subset(carrier, **known);
        if self.list.iter().any(|known| is_superset(&known)) {
            self.used -= self.list[..self.used].iter().filter(is_superset).count();
            self.list.retain(|known| !is_superset(&known));
        }
        if self.list.len() == before && before >= most {
            return false;
        }
        self.list.push(carrier);
        self.common = self.common & carrier;
        true
    }
}

/// The connections between two nodes.
pub(super) struct Pair<S> {
    pub(super) full: Carriers<S>,
    pub(super) semi: Carriers<S>,
    awaits_or_rule: bool,
}

#[inline(always)]
fn pair_index(ends: [usize; 2]) -> usize {
    let low = ends[0].min(ends[1]);
    let high = ends[0].max(ends[1]);
    high * (high - 1) / 2 + low
}

/// Semi connections on their way to a full one.
#[derive(Clone, Copy)]
struct Combination<S> {
    count: usize,
    common: S,
    union: S,
}

/// All that has been found. The sides are the first nodes.
pub(super) struct Connections<S> {
    pub(super) sides: usize,
    /// For each node, its cell if it is an empty one, and otherwise no cell.
    pub(super) cells: Vec<S>,
    /// The first cell of each group. Those nodes follow the sides.
    pub(super) first_stones: Vec<u32>,
    /// For each node, those to which it has a full connection.
    pub(super) partners: Vec<Vec<u8>>,
    pairs: Vec<Pair<S>>,
    for_and_rule: VecDeque<([u8; 2], S)>,
    for_or_rule: VecDeque<[u8; 2]>,
    wanted: Wanted,
    is_done: bool,
}

impl<S: Bits> Connections<S> {
    pub(super) fn new() -> Self {
        Connections {
            sides: 0,
            cells: Vec::new(),
            first_stones: Vec::new(),
            partners: Vec::new(),
            pairs: Vec::new(),
            for_and_rule: VecDeque::new(),
            for_or_rule: VecDeque::new(),
            wanted: Wanted::Full,
            is_done: false,
        }
    }

    #[inline(always)]
    pub(super) fn between(&self, ends: [usize; 2]) -> &Pair<S> {
        &self.pairs[pair_index(ends)]
    }

    /// Finds the connections of a position in which nobody has won.
    pub(super) fn find(
        &mut self,
        board: &Hexagons<S>,
        player: Player,
        stones: S,
        empty: S,
        wanted: Wanted,
    ) {
        self.wanted = wanted;
        self.start(board, player, stones, empty);
        while !self.is_done {
            if let Some((ends, carrier)) = self.for_and_rule.pop_front() {
                self.and_rule(ends.map(usize::from), carrier);
            } else if let Some(ends) = self.for_or_rule.pop_front() {
                self.or_rule(ends.map(usize::from));
            } else {
                break;
            }
        }
    }

    /// Makes the nodes, and connects those that touch.
    fn start(&mut self, board: &Hexagons<S>, player: Player, stones: S, empty: S) {
        let sides = &board.sides[player];
        self.sides = sides.len();
        self.first_stones.clear();
        let mut liberties: Vec<S> = sides.iter().map(|&side| side & empty).collect();
        let mut groups_on_sides = SmallVec::<[[usize; 2]; 8]>::new();
        for group in groups(board, stones).filter(|group| group.fringe.meets(empty)) {
            let mut touched = (0..sides.len()).filter(|&side| sides[side].meets(group.cells));
            // With two sides, a group is part of the one that it touches.
            if sides.len() == 2
                && let Some(side) = touched.next()
            {
                liberties[side] = liberties[side] | group.fringe & empty;
                continue;
            }
            groups_on_sides.extend(touched.map(|side| [side, liberties.len()]));
            liberties.push(group.fringe & empty);
            self.first_stones.push(group.cells.first());
        }
        let first_cell = liberties.len();
        liberties.extend(empty.indices().map(|cell| board.around[cell] & empty));
        self.cells.clear();
        self.cells.resize(first_cell, S::EMPTY);
        self.cells.extend(empty.singles());
        self.clear();

        for (node, liberties) in liberties.into_iter().enumerate() {
            for cell in liberties.indices() {
                let rank =
                    self.cells[first_cell..].partition_point(|own| own.first() < cell as u32);
                self.add_full([node, first_cell + rank], S::EMPTY);
            }
        }
        for ends in groups_on_sides {
            self.add_full(ends, S::EMPTY);
        }
    }

    fn clear(&mut self) {
        let nodes = self.cells.len();
        let count = nodes * (nodes - 1) / 2;
        self.pairs
            .resize_with(count.max(self.pairs.len()), || Pair {
                full: Carriers::new(),
                semi: Carriers::new(),
                awaits_or_rule: false,
            });
        for pair in &mut self.pairs[..count] {
            pair.full.clear();
            pair.semi.clear();
            pair.awaits_or_rule = false;
        }
        self.partners
            .resize_with(nodes.max(self.partners.len()), Vec::new);
        for partners in &mut self.partners {
            partners.clear();
        }
        self.for_and_rule.clear();
        self.for_or_rule.clear();
        self.is_done = false;
    }

    /// Of a limit on the connections to a side, the part that these ends get.
    #[inline(always)]
    fn share(&self, ends: [usize; 2], limit: usize) -> usize {
        if ends[0].min(ends[1]) < self.sides {
            limit
        } else {
            limit / 2
        }
    }

    /// Whether a connection between these ends wins the game.
    #[inline(always)]
    fn is_goal(&self, ends: [usize; 2]) -> bool {
        ends[0] + ends[1] == 1 && self.sides == 2
    }

    #[inline(always)]
    fn add_full(&mut self, ends: [usize; 2], carrier: S) {
        let most = self.share(ends, MOST_FULL);
        let full = &mut self.pairs[pair_index(ends)].full;
        if !full.has_subset_of(carrier) && full.insert(carrier, most) {
            self.for_and_rule
                .push_back((ends.map(|end| end as u8), carrier));
            self.is_done |= self.is_goal(ends);
        }
    }

    #[inline(always)]
    fn add_semi(&mut self, ends: [usize; 2], carrier: S) {
        let most = self.share(ends, MOST_SEMI);
        let pair = &mut self.pairs[pair_index(ends)];
        if pair.full.has_subset_of(carrier) || pair.semi.has_subset_of(carrier) {
            return;
        }
        let narrows = !is_subset(pair.semi.common, carrier);
        let spare = if narrows { SPARE_SEMI } else { 0 };
        if !pair.semi.insert(carrier, most + spare) {
            return;
        }
        if pair.semi.common.is_empty() && !pair.awaits_or_rule {
            pair.awaits_or_rule = true;
            self.for_or_rule.push_back(ends.map(|end| end as u8));
        }
        self.is_done |= self.wanted == Wanted::Semi && self.is_goal(ends);
    }

    /// Combines a full connection with all that have been through this rule, unless a smaller one
    /// has taken its place.
    fn and_rule(&mut self, [x, y]: [usize; 2], carrier: S) {
        let full = &self.between([x, y]).full;
        if full.list.get(full.used) != Some(&carrier) {
            return;
        }
        for [end, middle] in [[x, y], [y, x]] {
            if middle >= self.sides {
                self.extend(end, middle, carrier);
            }
        }
        self.pairs[pair_index([x, y])].full.used += 1;
        if !self.partners[x].contains(&(y as u8)) {
            self.partners[x].push(y as u8);
            self.partners[y].push(x as u8);
        }
    }

    /// Carries a full connection from `end` to `middle` on, to each of that one's other partners.
    #[inline(always)]
    fn extend(&mut self, end: usize, middle: usize, carrier: S) {
        let taken = carrier | self.cells[end];
        let key = self.cells[middle];
        for place in 0..self.partners[middle].len() {
            let far = usize::from(self.partners[middle][place]);
            if far == end || carrier.meets(self.cells[far]) {
                continue;
            }
            let onward = pair_index([middle, far]);
            if self.pairs[onward].full.common.meets(taken) {
                continue;
            }
            for index in 0..self.pairs[onward].full.used {
                let more = self.pairs[onward].full.list[index];
                if more.meets(taken) {
                    continue;
                }
                if key.is_empty() {
                    self.add_full([end, far], carrier | more);
                } else {
                    self.add_semi([end, far], carrier | more | key);
                }
            }
        }
    }

    /// Combines each new semi connection with earlier ones.
    fn or_rule(&mut self, ends: [usize; 2]) {
        let pair = &mut self.pairs[pair_index(ends)];
        pair.awaits_or_rule = false;
        let semis = SmallVec::<[S; MOST_SEMI + SPARE_SEMI]>::from_slice(&pair.semi.list);
        let first_new = std::mem::replace(&mut pair.semi.used, semis.len());

        // What the semi connections before each have in common.
        let mut common_before =
            SmallVec::<[S; MOST_SEMI + SPARE_SEMI + 1]>::from_elem(!S::EMPTY, 1);
        for (index, &semi) in semis.iter().enumerate() {
            common_before.push(common_before[index] & semi);
        }
        for (index, &semi) in semis.iter().enumerate().skip(first_new) {
            if !self.between(ends).full.has_subset_of(semi) {
                let alone = Combination {
                    count: 1,
                    common: semi,
                    union: semi,
                };
                self.combine(ends, alone, &semis[..index], &common_before);
            }
        }
    }

    /// Tries each way to complete a combination from `others`, by backtracking.
    fn combine(
        &mut self,
        ends: [usize; 2],
        so_far: Combination<S>,
        others: &[S],
        common_before: &[S],
    ) {
        for (index, &semi) in others.iter().enumerate() {
            if so_far.common.meets(common_before[index + 1]) {
                continue;
            }
            let next = Combination {
                count: so_far.count + 1,
                common: so_far.common & semi,
                union: so_far.union | semi,
            };
            if next.common == so_far.common || self.between(ends).full.has_subset_of(next.union) {
                continue;
            }
            if next.common.is_empty() {
                self.add_full(ends, next.union);
            } else if next.count < MOST_COMBINED {
                self.combine(ends, next, &others[..index], common_before);
            }
        }
    }
}
