//! Games of joining sides on hexagons, in which a full board has exactly one winner.
//!
//! A position is first simplified by filling dead and captured cells (Hayward and van Rijswijck).
//! Virtual connections then decide it, or confine the moves to where all the opponent's threats meet.

use upstar_value::{ByPlayer, Player};

use super::links::{Threats, threats};
use super::{Goal, Set, Stones, Study};
use crate::grid::Bits;

/// With at least so many empty cells, the threats after so many moves are worked out to order them.
const LEAST_FOR_LOOKING_AHEAD: u32 = 24;
const MOST_LOOKED_AHEAD: usize = 8;

/// What lies on one side of a cell.
#[derive(Clone, Copy)]
pub(super) enum Neighbour {
    Cell(u32),
    /// The edge of the board, which is like a stone of that player's.
    Edge(Player),
    /// The edge of the board, where it is both players'.
    Unknown,
}

pub(super) struct Connection {
    /// Each cell's neighbours, in order round it.
    rings: Vec<[Neighbour; 6]>,
    pub(super) around: Vec<Set>,
    pub(super) sides: ByPlayer<Vec<Set>>,
    pub(super) all: Set,
    /// The cells whose rings tell whether they are dead.
    inner: Set,
    symmetries: Vec<Vec<u32>>,
}

/// For each player, the places in a ring that hold that player's stones.
type Ring = [u8; 2];

/// Whether no completion of the board depends on the cell inside this ring: four stones of one colour in
/// a row, three with the other colour opposite, or two opposite two of the other colour.
fn is_dead([left, right]: Ring) -> bool {
    let turned = |ring: u8, by: u32| (ring >> by | ring << (6 - by)) & 63;
    let pairs = |ring: u8| ring & turned(ring, 1);
    let triples = |ring: u8| pairs(ring) & turned(ring, 2);
    pairs(left) & turned(pairs(right), 3) != 0
        || [(left, right), (right, left)]
            .iter()
            .any(|&(own, other)| triples(own) & (turned(own, 3) | turned(other, 4)) != 0)
}

impl Connection {
    pub(super) fn new(
        rings: Vec<[Neighbour; 6]>,
        sides: ByPlayer<Vec<Set>>,
        symmetries: Vec<Vec<u32>>,
    ) -> Connection {
        let cells = |ring: &[Neighbour; 6]| {
            ring.iter().fold(0, |set, next| {
                if let Neighbour::Cell(cell) = next {
                    set | 1 << cell
                } else {
                    set
                }
            })
        };
        let all = Set::MAX >> (128 - rings.len());
        // A side that is both players' is not like any stone.
        let shared = if sides[Player::Left] == sides[Player::Right] {
            sides[Player::Left].iter().fold(0, |set, side| set | side)
        } else {
            0
        };
        Connection {
            around: rings.iter().map(cells).collect(),
            rings,
            sides,
            all,
            inner: all & !shared,
            symmetries,
        }
    }

    /// The stones of `stones` that are joined to `seed`, and the cells next to them.
    pub(super) fn group(&self, seed: Set, stones: Set) -> (Set, Set) {
        let (mut group, mut fringe, mut newest) = (0, 0, seed);
        while newest != 0 {
            group |= newest;
            fringe = newest.singles().fold(fringe, |fringe, cell| {
                fringe | self.around[cell.first() as usize]
            });
            newest = fringe & stones & !group;
        }
        (group, fringe)
    }

    fn ring(&self, cell: Set, stones: Stones) -> Ring {
        Player::BOTH.map(|player| {
            self.rings[cell.first() as usize]
                .iter()
                .rev()
                .fold(0, |ring, next| {
                    ring << 1
                        | match *next {
                            Neighbour::Cell(other) => (stones[player] >> other) as u8 & 1,
                            Neighbour::Edge(owner) => (owner == player).into(),
                            Neighbour::Unknown => 0,
                        }
                })
        })
    }

    /// Fills dead cells, and pairs in which a player's stone on either cell kills the other. Returns those pairs.
    fn fill(&self, stones: &mut Stones) -> Stones {
        let (mut captured, mut waiting) = (Stones::default(), self.inner);
        while let Some(cell) =
            (waiting & self.inner & !stones[Player::Left] & !stones[Player::Right])
                .singles()
                .next()
        {
            let (ring, index) = (self.ring(cell, *stones), cell.first() as usize);
            waiting &= !cell;
            if is_dead(ring) {
                stones[if ring[0].count_ones() < ring[1].count_ones() {
                    Player::Right
                } else {
                    Player::Left
                }] |= cell;
                waiting |= self.around[index];
                continue;
            }
            let kills = |mut ring: Ring, place: usize, player: Player| {
                ring[player as usize] |= 1 << place;
                is_dead(ring)
            };
            for (place, player) in (0..6)
                .flat_map(|place| Player::BOTH.map(|player| (place, player)))
                .filter(|_| (ring[0] | ring[1]).count_ones() > 2)
            {
                if let Neighbour::Cell(other) = self.rings[index][place]
                    && (self.inner & !stones[Player::Left] & !stones[Player::Right])
                        .meets(1 << other)
                    && kills(ring, place, player)
                    && kills(self.ring(1 << other, *stones), (place + 3) % 6, player)
                {
                    (stones[player], captured[player]) = (
                        stones[player] | cell | 1 << other,
                        captured[player] | cell | 1 << other,
                    );
                    waiting |= self.around[index] | self.around[other as usize];
                    break;
                }
            }
        }
        captured
    }

    /// For each cell, in how many random completions it has the winner's colour. Each bit of a word is one completion.
    fn importance(&self, stones: Stones) -> Vec<u32> {
        const WORDS: usize = 8;
        let (count, mut state) = (
            self.rings.len(),
            upstar_value::table::hash(&stones.0.map(|set| set as u64 ^ (set >> 64) as u64)),
        );
        let mut random = |_| {
            state = upstar_value::table::hash(&[state]);
            state
        };
        let colour = |cell: usize| match stones.0.map(|set| set >> cell & 1) {
            [0, 0] => std::array::from_fn(&mut random),
            [left, _] => [(left as u64).wrapping_neg(); WORDS],
        };
        let is_left: Vec<[u64; WORDS]> = (0..count).map(colour).collect();
        let both = |a: [u64; WORDS], b: [u64; WORDS]| std::array::from_fn(|word| a[word] & b[word]);
        let either =
            |a: [u64; WORDS], b: [u64; WORDS]| std::array::from_fn(|word| a[word] | b[word]);
        let (mut joined, open) = (is_left.clone(), self.all & !stones[Player::Right]);
        for &side in &self.sides[Player::Left] {
            let mut reached: Vec<_> = (0..count)
                .map(|cell| {
                    if side >> cell & 1 == 1 {
                        joined[cell]
                    } else {
                        [0; WORDS]
                    }
                })
                .collect();
            // A few sweeps each way find all but the most winding paths.
            for cell in (0..2)
                .flat_map(|_| (0..count).chain((0..count).rev()))
                .filter(|cell| open >> cell & 1 == 1)
            {
                let beside = self.rings[cell].iter().filter_map(|next| {
                    if let Neighbour::Cell(other) = next {
                        Some(reached[*other as usize])
                    } else {
                        None
                    }
                });
                reached[cell] = both(beside.fold(reached[cell], either), joined[cell]);
            }
            joined = reached;
        }
        let left_wins = joined.into_iter().fold([0; WORDS], either);
        is_left
            .iter()
            .map(|colour| {
                (0..WORDS)
                    .map(|word| (colour[word] ^ left_wins[word]).count_zeros())
                    .sum()
            })
            .collect()
    }
}

impl Goal for Connection {
    fn is_reached(&self, player: Player, stones: Set) -> bool {
        let mut seeds = stones & self.sides[player][0];
        while seeds != 0 {
            let group = self.group(seeds.lowest(), stones).0;
            if self.sides[player].iter().all(|side| side.meets(group)) {
                return true;
            }
            seeds &= !group;
        }
        false
    }

    fn has_draws(&self) -> bool {
        false
    }

    fn study(&self, mut stones: Stones, mover: Player, _: Player) -> Study {
        let reserved = self.fill(&mut stones);
        let (other, empty) = (
            mover.opponent(),
            self.all & !stones[Player::Left] & !stones[Player::Right],
        );
        let against = threats(self, other, stones[other], empty, false);
        if against.meeting == 0 && against.is_any {
            return Study::Decided(false, against.union | reserved[other]);
        } else if let Threats {
            is_any: true,
            union,
            ..
        } = threats(self, mover, stones[mover], empty, true)
        {
            return Study::Decided(true, union | reserved[mover]);
        }
        let (mut moves, importance): (Vec<u32>, _) = (
            (against.meeting & empty)
                .singles()
                .map(Bits::first)
                .collect(),
            self.importance(stones),
        );
        moves.sort_by_key(|&cell| std::cmp::Reverse(importance[cell as usize]));
        // Of the likeliest moves, those come first that leave the opponent the fewest replies.
        let tried = moves.len().min(MOST_LOOKED_AHEAD);
        if tried > 1 && empty.count() >= LEAST_FOR_LOOKING_AHEAD {
            moves[..tried].sort_by_cached_key(|&cell| {
                let replies = threats(
                    self,
                    mover,
                    stones[mover] | 1 << cell,
                    empty ^ 1 << cell,
                    false,
                )
                .meeting
                    & empty;
                (50 * replies.count()) as i32 - importance[cell as usize] as i32
            });
        }
        Study::Open {
            stones,
            reserved,
            moves,
            threats: against.union,
        }
    }

    fn symmetries(&self) -> Vec<Vec<u32>> {
        self.symmetries.clone()
    }
}
