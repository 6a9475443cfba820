//! One region, played by the real rules between stones that cannot be captured.

use smallvec::SmallVec;
use upstar_value::{ByPlayer, Player};

use crate::board::Goban;
use crate::points::{Layout, Points, Set};

/// So many stones leave room for two eyes in any shape.
pub(crate) const LARGE_CAPTURE: u32 = 7;
/// How many of a block's outside liberties are kept.
const MOST_STAND_INS: usize = 2;
/// So few stones, shut in a territory, are assumed to be dead.
const HOPELESS_INVADERS: u32 = 2;

/// The points of a region, numbered from 0.
#[derive(Clone)]
pub(crate) struct Local {
    /// Each one's place on the board.
    pub(crate) places: Vec<usize>,
    /// For each byte of a set, the points that are next to those in it.
    neighbours: Vec<[u64; 256]>,
    /// The points that stand for a whole chain. If one is captured, its place is the captor's territory.
    pub(crate) blocks: u64,
    /// How many stones each point stands for.
    sizes: Vec<i64>,
    /// The liberties that blocks have outside the region.
    pub(crate) outside_liberties: Vec<OutsideLiberties>,
    /// All the points that stand in for those.
    pub(crate) stand_ins: u64,
    /// Whether to take for granted that nobody starts a living group in a space that the other player's safe
    /// stones surround, and that a chain which captures [`LARGE_CAPTURE`] stones lives.
    pub(crate) assumes: bool,
}

/// Neutral liberties of a block that belong to other regions. Only the last few of them can matter to the block.
#[derive(Clone)]
pub(crate) struct OutsideLiberties {
    pub(crate) owner: Player,
    pub(crate) on_board: Points,
    /// Points of the region that touch only the block, and can be filled by the other player.
    pub(crate) stand_ins: u64,
}

/// Some points that are still in play. A stone that joins a safe one leaves play, so positions that
/// differ only in such stones are one state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub(crate) points: u64,
    /// Stones that might yet be captured.
    pub(crate) stones: ByPlayer<u64>,
    /// The points that are next to a player's safe stones.
    pub(crate) guarded: ByPlayer<u64>,
}

/// A move that has been made.
#[derive(Clone, Copy)]
pub(crate) struct Made {
    pub(crate) point: usize,
    pub(crate) captured: u64,
    /// What the captures are worth, in Black's favour.
    pub(crate) gain: i64,
    /// If it takes a ko, the point at which that could be taken back.
    pub(crate) ko: Option<usize>,
    pub(crate) next: State,
}

/// A state cut into what is plainly territory and what is not.
pub(crate) struct Split {
    /// Black's lead in the territory, with its dead stones.
    pub(crate) score: i64,
    pub(crate) parts: SmallVec<[State; 4]>,
}

impl Layout for Local {
    type Set = u64;

    #[inline]
    fn around(&self, set: u64) -> u64 {
        let lookups = self.neighbours.iter().zip(set.to_le_bytes());
        lookups.fold(0, |all, (table, byte)| all | table[usize::from(byte)])
    }
}

impl State {
    pub(crate) fn all_stones(&self) -> u64 {
        self.stones[Player::Left] | self.stones[Player::Right]
    }

    pub(crate) fn empty(&self) -> u64 {
        self.points & !self.all_stones()
    }

    pub(crate) fn within(&self, points: u64) -> State {
        State {
            points,
            stones: ByPlayer(self.stones.0.map(|set| set & points)),
            guarded: ByPlayer(self.guarded.0.map(|set| set & points)),
        }
    }

    /// Two states with no point in common, as one.
    pub(crate) fn with(&self, other: &State) -> State {
        State {
            points: self.points | other.points,
            stones: ByPlayer::from_fn(|player| self.stones[player] | other.stones[player]),
            guarded: ByPlayer::from_fn(|player| self.guarded[player] | other.guarded[player]),
        }
    }
}

/// The union of the sets that each value of a byte chooses among up to eight.
fn unions(sets: &[u64]) -> [u64; 256] {
    let mut table = [0; 256];
    for byte in 1..256usize {
        let lowest = byte.trailing_zeros() as usize;
        table[byte] = table[byte & (byte - 1)] | sets.get(lowest).copied().unwrap_or(0);
    }
    table
}

impl Local {
    pub(crate) const MOST_POINTS: u32 = 64;

    /// The region of these points, if they are few enough, and its position. Around it, `walls` are
    /// taken for each player's safe stones.
    pub(crate) fn new(
        board: &Goban,
        points: Points,
        walls: ByPlayer<Points>,
    ) -> Option<(Local, State)> {
        Local::with_blocks(board, points, walls, Points::default(), Points::default())
    }

    /// The same, with one point for each chain of `blocks`. Those also have their liberties that are `outside`.
    pub(crate) fn with_blocks(
        board: &Goban,
        points: Points,
        walls: ByPlayer<Points>,
        blocks: Points,
        outside: Points,
    ) -> Option<(Local, State)> {
        let singles = (points - blocks).each().map(Points::single);
        let mut members: Vec<Points> = singles.chain(board.chains_among(blocks)).collect();
        if members.len() > Local::MOST_POINTS as usize {
            return None;
        }
        members.sort_by_key(|member| member.first());
        let numbered = |set: Points| {
            let bits = members
                .iter()
                .enumerate()
                .map(|(index, member)| u64::from(member.meets(set)) << index);
            bits.sum::<u64>()
        };
        let mut adjacent: Vec<u64> = members
            .iter()
            .map(|&member| numbered(board.around(member) - member))
            .collect();
        let mut places: Vec<usize> = members.iter().filter_map(|member| member.first()).collect();
        let mut state = State {
            points: numbered(points),
            stones: ByPlayer(board.stones.0.map(numbered)),
            guarded: ByPlayer(walls.0.map(|wall| numbered(board.around(wall - points)))),
        };

        let mut outside_liberties = Vec::new();
        for block in numbered(blocks).each() {
            let owner = board.owner(places[block])?;
            let on_board = board.liberties(members[block]) & outside;
            let mut stand_ins = 0;
            for place in on_board.each().take(MOST_STAND_INS) {
                stand_ins |= 1u64.checked_shl(places.len() as u32)?;
                places.push(place);
                adjacent.push(u64::single(block));
            }
            adjacent[block] |= stand_ins;
            state.points |= stand_ins;
            state.guarded[owner.opponent()] |= stand_ins;
            outside_liberties.extend((stand_ins != 0).then_some(OutsideLiberties {
                owner,
                on_board,
                stand_ins,
            }));
        }

        let local = Local {
            places,
            stand_ins: outside_liberties
                .iter()
                .map(|liberties| liberties.stand_ins)
                .sum(),
            outside_liberties,
            neighbours: adjacent.chunks(8).map(unions).collect(),
            blocks: numbered(blocks),
            sizes: members
                .iter()
                .map(|member| i64::from(member.count()))
                .collect(),
            assumes: false,
        };
        let state = Player::BOTH
            .into_iter()
            .fold(state, |state, player| local.secure(state, player));
        Some((local, state))
    }

    /// Those of the region's points that are in a set of the board's.
    pub(crate) fn numbered(&self, set: Points) -> u64 {
        let bits = self
            .places
            .iter()
            .enumerate()
            .map(|(index, &place)| u64::from(set.has(place)) << index);
        bits.sum::<u64>() & !self.stand_ins
    }

    /// Where some of its points are on the board.
    pub(crate) fn on_board(&self, set: u64) -> Points {
        set.each()
            .map(|point| Points::single(self.places[point]))
            .collect()
    }

    /// How many stones of the board these stand for.
    #[inline]
    pub(crate) fn size(&self, stones: u64) -> i64 {
        let in_blocks: i64 = (stones & self.blocks)
            .each()
            .map(|block| self.sizes[block])
            .sum();
        i64::from((stones & !self.blocks).count()) + in_blocks
    }

    /// The same region, in which one stone is worth so many.
    pub(super) fn with_weight(&self, stone: usize, size: i64) -> Local {
        let mut local = self.clone();
        local.blocks |= u64::single(stone);
        local.sizes[stone] = size;
        local
    }

    /// The empty points next to a player's stones, whether those are safe or in play.
    #[inline]
    pub(crate) fn liberties(&self, state: &State, player: Player) -> u64 {
        (state.guarded[player] | self.around(state.stones[player])) & state.empty()
    }

    /// Takes out of play those of a player's stones that can no longer be captured.
    #[inline]
    fn secure(&self, mut state: State, player: Player) -> State {
        let stones = state.stones[player];
        let mut safe = self.flood(stones & state.guarded[player], stones);
        let loose = stones & !safe;
        if loose.count() >= 3 || loose.meets(self.blocks) {
            let exposed = state.guarded[player.opponent()];
            safe |=
                self.unconditionally_alive(loose, state.points & !stones, state.empty(), exposed);
        }
        state.guarded[player] |= self.around(safe);
        state.within(state.points & !safe)
    }

    /// A move, unless it is suicide.
    #[inline]
    pub(crate) fn play(&self, state: &State, player: Player, point: usize) -> Option<Made> {
        let stone = u64::single(point);
        let near = self.around(stone);
        let enemies = state.stones[player.opponent()];
        let mut next = *state;
        next.stones[player] |= stone;
        let mut captured = 0;
        if near.meets(enemies) {
            captured = enemies & !self.flood(self.around(next.empty()) & enemies, enemies);
            next.stones[player.opponent()] &= !captured;
        }
        let is_guarded = next.guarded[player].meets(stone);
        if !is_guarded
            && !self
                .around(self.flood(stone, next.stones[player]))
                .meets(next.empty())
        {
            return None;
        }
        let blocks = captured & self.blocks;
        if blocks != 0 {
            next.guarded[player] |= self.around(blocks);
            next = next.within(next.points & !blocks);
        }
        if self.assumes && captured.count() >= LARGE_CAPTURE {
            next.guarded[player] |= self.around(captured) & next.stones[player];
        }
        let is_ko = !is_guarded
            && captured.count() == 1
            && !near.meets(next.stones[player])
            && near & next.empty() == captured;
        Some(Made {
            point,
            captured,
            gain: player.signed(self.size(captured) + self.size(blocks)),
            ko: captured.first().filter(|_| is_ko),
            next: self.secure(next, player),
        })
    }

    /// Each legal move of a player at one of some points.
    pub(crate) fn moves(
        &self,
        state: State,
        player: Player,
        points: u64,
    ) -> impl Iterator<Item = Made> {
        (state.empty() & points)
            .each()
            .filter_map(move |point| self.play(&state, player, point))
    }

    /// Where only one player has safe stones and the other has no room for two eyes, every point ends up
    /// as that player's, whatever is captured on the way.
    #[inline]
    fn is_territory(&self, part: &State, owner: Player) -> bool {
        if part.guarded[owner] == 0 || part.guarded[owner.opponent()] != 0 {
            return false;
        }
        let invaders = part.stones[owner.opponent()];
        let are_few = invaders.count() <= HOPELESS_INVADERS && !invaders.meets(self.blocks);
        if self.assumes && are_few {
            return true;
        }
        // An invader who starts no new group makes no eye where the own stones stand.
        let space = if self.assumes {
            part.points & !invaders
        } else {
            part.points
        };
        !part.stones[owner].meets(self.blocks)
            && !self.has_room_for_eyes(space, part.guarded[owner])
    }

    /// The independent parts of a state.
    #[inline]
    pub(crate) fn split(&self, state: &State) -> Split {
        let mut split = Split {
            score: 0,
            parts: SmallVec::new(),
        };
        for part in self.pieces(state.points).map(|points| state.within(points)) {
            match Player::BOTH
                .into_iter()
                .find(|&owner| self.is_territory(&part, owner))
            {
                Some(owner) => split.score += owner.signed(self.all_of(&part, owner)),
                None => split.parts.push(part),
            }
        }
        split
    }

    /// The most that a player can get here: every enemy stone, and every point that the enemy does not guard.
    #[inline]
    pub(crate) fn all_of(&self, state: &State, player: Player) -> i64 {
        let open = state.empty() & !state.guarded[player.opponent()];
        i64::from(open.count()) + 2 * self.size(state.stones[player.opponent()])
    }

    /// Black's lead in empty points that only one player's stones surround.
    pub(crate) fn surrounded(&self, state: &State) -> i64 {
        let empty = state.empty();
        let reached = |player| i64::from(self.flood(self.liberties(state, player), empty).count());
        reached(Player::Left) - reached(Player::Right)
    }
}
