//! One region, played by the real rules between stones that cannot be captured.

use smallvec::SmallVec;
use upstar_value::{ByPlayer, Player};

use crate::board::Goban;
use crate::points::{Layout, Points, Set};

/// So many stones leave room for two eyes in any shape.
const LARGE_CAPTURE: u32 = 7;

/// The points of a region, numbered from 0.
pub(crate) struct Local {
    /// Each one's place on the board.
    pub(crate) places: Vec<usize>,
    /// For each byte of a set, the points that are next to those in it.
    neighbours: Vec<[u64; 256]>,
    /// Whether to take for granted that nobody lives in an empty space that the other player's safe stones
    /// surround, and that a chain which captures [`LARGE_CAPTURE`] stones lives.
    pub(crate) assumes: bool,
    /// The rim of each player's assumed territory. Its points are liberties, so a cut along it is seen, but the
    /// other player may go there only to capture. They are counted with the territory, and here only if it loses them.
    rim: ByPlayer<u64>,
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
pub(crate) struct Made {
    pub(crate) point: usize,
    /// Prisoners, in Black's favour.
    pub(crate) gain: i64,
    /// If it takes a ko, the point at which that could be taken back.
    pub(crate) ko: Option<usize>,
    pub(crate) next: State,
}

impl Layout for Local {
    type Set = u64;

    #[inline]
    fn around(&self, set: u64) -> u64 {
        self.neighbours
            .iter()
            .zip(set.to_le_bytes())
            .fold(0, |all, (table, byte)| all | table[usize::from(byte)])
    }
}

impl State {
    pub(crate) fn empty(&self) -> u64 {
        self.points & !(self.stones.0[0] | self.stones.0[1])
    }

    fn within(&self, points: u64) -> State {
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

/// Those of some places that are in a set, by their numbers.
fn numbered(places: &[usize], set: Points) -> u64 {
    places.iter().enumerate().fold(0, |all, (index, &place)| all | u64::from(set.has(place)) << index)
}

impl Local {
    pub(crate) const MOST_POINTS: u32 = 64;

    /// The region of these points, if they are few enough, and its position. Around it, `walls` are
    /// taken for each player's safe stones.
    pub(crate) fn new(board: &Goban, points: Points, walls: ByPlayer<Points>) -> Option<(Local, State)> {
        let places: Vec<usize> =
            Some(points).filter(|points| points.count() <= Local::MOST_POINTS)?.each().collect();
        let own = |set| numbered(&places, set);
        let table = |eight: &[usize]| {
            let near: Vec<u64> =
                eight.iter().map(|&place| own(board.around(Points::single(place)))).collect();
            std::array::from_fn(|byte| {
                near.iter()
                    .enumerate()
                    .filter(|(bit, _)| byte >> bit & 1 == 1)
                    .fold(0, |all, (_, set)| all | set)
            })
        };
        let state = State {
            points: own(points),
            stones: ByPlayer(board.stones.0.map(own)),
            guarded: ByPlayer(walls.0.map(|wall| own(board.around(wall - points)))),
        };
        let local = Local {
            neighbours: places.chunks(8).map(table).collect(),
            places,
            assumes: false,
            rim: ByPlayer::default(),
        };
        let state = Player::BOTH.into_iter().fold(state, |state, player| local.secure(state, player));
        Some((local, state))
    }

    /// Makes some of the empty points the rim.
    pub(crate) fn set_rim(&mut self, rim: ByPlayer<Points>, state: &mut State) {
        self.rim = ByPlayer(rim.0.map(|set| numbered(&self.places, set)));
        Player::BOTH.into_iter().for_each(|owner| state.guarded[owner] |= self.rim[owner]);
    }

    /// Black's lead in points of the rim, among these.
    fn rim_lead(&self, points: u64) -> i64 {
        i64::from((self.rim.0[0] & points).count()) - i64::from((self.rim.0[1] & points).count())
    }

    /// Takes out of play the points of the rim at which nothing can be captured any more.
    fn settle_rim(&self, state: State) -> State {
        if state.points & (self.rim.0[0] | self.rim.0[1]) == 0 {
            return state;
        }
        let loose = state.stones.0[0] | state.stones.0[1];
        let idle =
            |owner: Player| self.rim[owner] & !self.around(loose | state.points & !state.guarded[owner]);
        state.within(state.points & !(idle(Player::Left) | idle(Player::Right)))
    }

    /// Takes out of play those of a player's stones that can no longer be captured.
    fn secure(&self, mut state: State, player: Player) -> State {
        let stones = state.stones[player];
        let mut safe = self.flood(stones & state.guarded[player], stones);
        if (stones & !safe).count() >= 3 {
            safe |= self.unconditionally_alive(
                stones & !safe,
                state.points & !stones,
                state.empty(),
                state.guarded[player.opponent()],
            );
        }
        state.guarded[player] |= self.around(safe);
        state.within(state.points & !safe)
    }

    /// A move, unless it is suicide.
    pub(crate) fn play(&self, state: &State, player: Player, point: usize) -> Option<Made> {
        let (stone, mut next, mut captured) = (1 << point, *state, 0);
        next.stones[player] |= stone;
        let (enemies, near) = (state.stones[player.opponent()], self.around(stone));
        if near & enemies != 0 {
            captured = enemies & !self.flood(self.around(next.empty()) & enemies, enemies);
            next.stones[player.opponent()] &= !captured;
        }
        if self.rim[player.opponent()] & stone != 0 {
            if captured == 0 {
                return None;
            }
            // It has broken in, and has liberties beyond.
            next.guarded[player] |= stone;
        }
        let is_guarded = next.guarded[player] & stone != 0;
        if !is_guarded && !self.around(self.flood(stone, next.stones[player])).meets(next.empty()) {
            return None;
        }
        if self.assumes && captured.count() >= LARGE_CAPTURE {
            next.guarded[player] |= self.around(captured) & next.stones[player];
        }
        let is_ko = !is_guarded
            && captured.count() == 1
            && near & next.stones[player] == 0
            && near & next.empty() == captured;
        Some(Made {
            point,
            gain: player.signed(i64::from(captured.count())) - self.rim_lead(stone),
            ko: captured.first().filter(|_| is_ko),
            next: self.settle_rim(self.secure(next, player)),
        })
    }

    /// The score of the parts that are plainly territory, and the other independent parts. Where only one
    /// player has safe stones and the other has no room for two eyes, every point ends up as that player's,
    /// whatever is captured on the way.
    pub(crate) fn split(&self, state: &State) -> (i64, SmallVec<[State; 4]>) {
        let (mut score, mut parts) = (0, SmallVec::new());
        for part in self.pieces(state.points).map(|points| state.within(points)) {
            let closed = |player: Player| if part.stones[player] == 0 { self.rim[player] } else { 0 };
            let owns = |&player: &Player| {
                part.guarded[player] != 0
                    && part.guarded[player.opponent()] & !closed(player) == 0
                    && (!self.has_room_for_eyes(part.points, part.guarded[player])
                        || (self.assumes && part.empty() == part.points))
            };
            match Player::BOTH.into_iter().find(owns) {
                Some(owner) => {
                    score += owner
                        .signed(i64::from(part.empty().count() + 2 * part.stones[owner.opponent()].count()))
                        - self.rim_lead(part.points)
                }
                None => parts.push(part),
            }
        }
        (score, parts)
    }

    /// Black's lead in empty points that only one player's stones surround.
    pub(crate) fn surrounded(&self, state: &State) -> i64 {
        let touches = |space: u64, player: Player| {
            i64::from(space.meets(state.guarded[player] | self.around(state.stones[player])))
        };
        self.pieces(state.empty())
            .map(|space| {
                i64::from((space & !(self.rim.0[0] | self.rim.0[1])).count())
                    * (touches(space, Player::Left) - touches(space, Player::Right))
            })
            .sum()
    }
}
