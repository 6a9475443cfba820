//! One region, played by the real rules between stones that cannot be captured.

use smallvec::SmallVec;
use upstar_value::{ByPlayer, Player};

use super::state::{LocalMove, Split, State};
use crate::board::Goban;
use crate::points::{Adjacency, PointSet, Points};

/// So many stones leave room for two eyes in any shape.
pub(crate) const LARGE_CAPTURE: u32 = 7;
/// How many of a block's outside liberties are kept.
const MOST_STAND_INS: usize = 2;
/// So few stones, shut in a territory, are assumed to be dead.
const HOPELESS_INVADERS: u32 = 2;
/// Benson's test is not tried on fewer stones than this.
const FEWEST_WITH_EYES: u32 = 3;

/// The points of a region, numbered from 0.
///
/// To save points, a large chain may be a *block*: one point that stands for all its stones. If a
/// block is captured, its place is the captor's territory, and is not played in again.
#[derive(Clone)]
pub(crate) struct LocalBoard {
    /// Each point's place on the board.
    pub(crate) places: Vec<usize>,
    /// For each byte of a set, and each value of that byte, the neighbours of its points.
    neighbour_tables: Vec<[u64; 256]>,
    pub(crate) blocks: u64,
    /// How many stones each point stands for.
    sizes: Vec<i64>,
    /// The liberties that blocks have outside the region.
    pub(crate) outside_liberties: Vec<OutsideLiberties>,
    /// All the points that stand in for those.
    pub(crate) stand_ins: u64,
    /// Whether to take for granted that nobody starts a living group in a space that the other
    /// player's safe stones surround, and that a chain which captures [`LARGE_CAPTURE`] stones
    /// lives.
    pub(crate) assumes: bool,
}

/// Neutral liberties of a block that belong to other regions. Only the last few of them can matter
/// to the block.
#[derive(Clone)]
pub(crate) struct OutsideLiberties {
    pub(crate) owner: Player,
    pub(crate) on_board: Points,
    /// Points of the region that touch only the block, and can be filled by the other player.
    pub(crate) stand_ins: u64,
}

impl Adjacency for LocalBoard {
    type Set = u64;

    #[inline]
    fn neighbours(&self, set: u64) -> u64 {
        let lookups = self.neighbour_tables.iter().zip(set.to_le_bytes());
        lookups.fold(0, |all, (table, byte)| all | table[usize::from(byte)])
    }
}

/// The union of the sets that each value of a byte chooses among up to eight.
fn unions(sets: &[u64]) -> [u64; 256] {
    let mut table = [0; 256];
    for byte in 1..256usize {
        let lowest_bit = byte.trailing_zeros() as usize;
        let other_bits = byte & (byte - 1);
        table[byte] = table[other_bits] | sets.get(lowest_bit).copied().unwrap_or(0);
    }
    table
}

/// The numbers of those `members` that have a point in a set.
fn numbers_among(members: &[Points], set: Points) -> u64 {
    let mut numbers = 0;
    for (number, member) in members.iter().enumerate() {
        if member.intersects(set) {
            numbers |= u64::single(number);
        }
    }
    numbers
}

/// Between the board and the region.
impl LocalBoard {
    pub(crate) const MOST_POINTS: usize = u64::BITS as usize;

    /// The region of these points, if they are few enough, and its position. Around it, `walls`
    /// are taken for each player's safe stones.
    pub(crate) fn new(
        board: &Goban,
        points: Points,
        walls: ByPlayer<Points>,
    ) -> Option<(LocalBoard, State)> {
        LocalBoard::with_blocks(board, points, walls, Points::NONE, Points::NONE)
    }

    /// The same, with one point for each chain of `blocks`. Those also have their liberties that
    /// are `outside`.
    pub(crate) fn with_blocks(
        board: &Goban,
        points: Points,
        walls: ByPlayer<Points>,
        blocks: Points,
        outside: Points,
    ) -> Option<(LocalBoard, State)> {
        let singles = (points - blocks).iter().map(Points::single);
        let mut members: Vec<Points> = singles.chain(board.chains_among(blocks)).collect();
        if members.len() > LocalBoard::MOST_POINTS {
            return None;
        }
        members.sort_by_key(|member| member.first());
        let numbered = |set: Points| numbers_among(&members, set);

        let mut places: Vec<usize> = members.iter().filter_map(|member| member.first()).collect();
        let mut adjacent: Vec<u64> = members
            .iter()
            .map(|&member| numbered(board.neighbours(member) - member))
            .collect();
        let mut state = State {
            points: numbered(points),
            stones: ByPlayer::from_fn(|player| numbered(board.stones[player])),
            guarded: ByPlayer::from_fn(|player| numbered(board.neighbours(walls[player] - points))),
        };

        let mut outside_liberties = Vec::new();
        let mut all_stand_ins = 0;
        for block in numbered(blocks).iter() {
            let owner = board.owner(places[block])?;
            let on_board = board.liberties(members[block]) & outside;
            if on_board.is_empty() {
                continue;
            }
            let mut stand_ins = 0;
            for place in on_board.iter().take(MOST_STAND_INS) {
                if places.len() == LocalBoard::MOST_POINTS {
                    return None;
                }
                stand_ins |= u64::single(places.len());
                places.push(place);
                adjacent.push(u64::single(block));
            }
            adjacent[block] |= stand_ins;
            state.points |= stand_ins;
            state.guarded[owner.opponent()] |= stand_ins;
            all_stand_ins |= stand_ins;
            outside_liberties.push(OutsideLiberties {
                owner,
                on_board,
                stand_ins,
            });
        }

        let local = LocalBoard {
            places,
            neighbour_tables: adjacent.chunks(8).map(unions).collect(),
            blocks: numbered(blocks),
            sizes: members.iter().map(|member| member.count().into()).collect(),
            outside_liberties,
            stand_ins: all_stand_ins,
            assumes: false,
        };
        for player in Player::BOTH {
            state = local.without_safe_stones(state, player);
        }
        Some((local, state))
    }

    /// Those of the region's points that are in a set of the board's.
    pub(crate) fn numbered(&self, set: Points) -> u64 {
        let mut numbers = 0;
        for (number, &place) in self.places.iter().enumerate() {
            if set.contains(place) {
                numbers |= u64::single(number);
            }
        }
        numbers & !self.stand_ins
    }

    /// Where some of its points are on the board.
    pub(crate) fn on_board(&self, set: u64) -> Points {
        set.iter().map(|point| self.places[point]).collect()
    }

    /// How many stones of the board these stand for.
    #[inline]
    pub(crate) fn size(&self, stones: u64) -> i64 {
        let blocks = (stones & self.blocks).iter();
        let in_blocks: i64 = blocks.map(|block| self.sizes[block]).sum();
        i64::from((stones & !self.blocks).count()) + in_blocks
    }

    /// The same region, in which one stone is worth so many.
    pub(super) fn with_weight(&self, stone: usize, size: i64) -> LocalBoard {
        let mut local = self.clone();
        local.blocks |= u64::single(stone);
        local.sizes[stone] = size;
        local
    }
}

/// The rules of play.
impl LocalBoard {
    /// The empty points next to some stones.
    #[inline]
    pub(crate) fn liberties(&self, state: &State, chain: u64) -> u64 {
        self.neighbours(chain) & state.empty()
    }

    /// The points next to a player's safe stones, or to these others.
    #[inline]
    pub(crate) fn touched(&self, state: &State, player: Player, stones: u64) -> u64 {
        state.guarded[player] | self.neighbours(stones)
    }

    /// The empty points next to a player's stones, whether those are safe or in play.
    #[inline]
    pub(crate) fn all_liberties(&self, state: &State, player: Player) -> u64 {
        self.touched(state, player, state.stones[player]) & state.empty()
    }

    /// Takes out of play those of a player's stones that can no longer be captured: those that are
    /// joined to safe ones, and those that pass Benson's test.
    #[inline]
    fn without_safe_stones(&self, mut state: State, player: Player) -> State {
        let stones = state.stones[player];
        let mut safe = self.flood(stones & state.guarded[player], stones);
        let loose = stones & !safe;
        if loose.count() >= FEWEST_WITH_EYES || loose.intersects(self.blocks) {
            let others = state.points & !stones;
            let exposed = state.guarded[player.opponent()];
            safe |= self.unconditionally_alive(loose, others, state.empty(), exposed);
        }
        state.guarded[player] |= self.neighbours(safe);
        state.without(safe)
    }

    /// A move, unless it is suicide.
    #[inline]
    pub(crate) fn play(&self, state: &State, player: Player, point: usize) -> Option<LocalMove> {
        let stone = u64::single(point);
        let near = self.neighbours(stone);
        let enemies = state.stones[player.opponent()];
        let mut next = *state;
        next.stones[player] |= stone;

        let mut captured = 0;
        if near.intersects(enemies) {
            let breathing = self.flood(self.neighbours(next.empty()) & enemies, enemies);
            captured = enemies & !breathing;
            next.stones[player.opponent()] &= !captured;
        }
        let joins_safe_stones = next.guarded[player].intersects(stone);
        if !joins_safe_stones {
            let chain = self.flood(stone, next.stones[player]);
            if self.liberties(&next, chain).is_empty() {
                return None;
            }
        }

        // The place of a captured block is territory, so the stones round it are safe.
        let blocks = captured & self.blocks;
        if blocks != 0 {
            next.guarded[player] |= self.neighbours(blocks);
            next = next.without(blocks);
        }
        if self.assumes && captured.count() >= LARGE_CAPTURE {
            next.guarded[player] |= self.neighbours(captured) & next.stones[player];
        }

        let is_alone = !joins_safe_stones && !near.intersects(next.stones[player]);
        let takes_ko = is_alone && captured.count() == 1 && near & next.empty() == captured;
        let prisoners = self.size(captured);
        let territory = self.size(blocks);
        Some(LocalMove {
            point,
            captured,
            gain: player.signed(prisoners + territory),
            ko: captured.first().filter(|_| takes_ko),
            next: self.without_safe_stones(next, player),
        })
    }

    /// Each legal move of a player at one of some points.
    pub(crate) fn moves(
        &self,
        state: State,
        player: Player,
        points: u64,
    ) -> impl Iterator<Item = LocalMove> {
        let points = (state.empty() & points).iter();
        points.filter_map(move |point| self.play(&state, player, point))
    }

    /// Where only one player has safe stones and the other has no room for two eyes, every point
    /// ends up as that player's, whatever is captured on the way.
    #[inline]
    fn is_territory(&self, part: &State, owner: Player) -> bool {
        if part.guarded[owner] == 0 || part.guarded[owner.opponent()] != 0 {
            return false;
        }
        let mut space = part.points;
        if self.assumes {
            let invaders = part.stones[owner.opponent()];
            if invaders.count() <= HOPELESS_INVADERS && !invaders.intersects(self.blocks) {
                return true;
            }
            // An invader who starts no new group makes no eye where the own stones stand.
            space &= !invaders;
        }
        !part.stones[owner].intersects(self.blocks)
            && !self.has_room_for_eyes(space, part.guarded[owner])
    }

    /// The independent parts of a state.
    #[inline]
    pub(crate) fn split(&self, state: &State) -> Split {
        let mut split = Split {
            score: 0,
            parts: SmallVec::new(),
        };
        for points in self.components(state.points) {
            let part = state.within(points);
            let mut players = Player::BOTH.into_iter();
            match players.find(|&owner| self.is_territory(&part, owner)) {
                Some(owner) => split.score += owner.signed(self.most_for(&part, owner)),
                None => split.parts.push(part),
            }
        }
        split
    }

    /// The most that a player can get here: every enemy stone with its point, and every empty
    /// point that the enemy does not guard.
    #[inline]
    pub(crate) fn most_for(&self, state: &State, player: Player) -> i64 {
        let open = state.empty() & !state.guarded[player.opponent()];
        i64::from(open.count()) + 2 * self.size(state.stones[player.opponent()])
    }

    /// Black's lead in empty points that only one player's stones surround.
    pub(crate) fn surrounded(&self, state: &State) -> i64 {
        // The points that both reach cancel.
        let [black, white] = Player::each(|player| {
            let reached = self.flood(self.all_liberties(state, player), state.empty());
            i64::from(reached.count())
        });
        black - white
    }
}
