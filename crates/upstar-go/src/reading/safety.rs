//! Proofs that stones and their territory are safe by alternating play, after Müller (1997) and
//! Niu and Müller.
//!
//! The attacker is given every outside liberty, the first move and every ko. The defender must keep
//! the chains in question and end with every point inside. Such a territory needs no protective
//! move, and its chains are walls for the regions outside it.
//!
//! The search is of an AND/OR tree, depth first, with iterative deepening and widening. Its leaves
//! are the positions that `miai.rs` recognises as safe.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use upstar_value::{ByPlayer, Lease, Player, Result, Worker, Working};

use super::miai;
use crate::board::Goban;
use crate::points::{Adjacency, PointSet, Points};
use crate::region::{LocalBoard, State};

const STEPS_FOR_A_MOVE: u64 = 4;
const BYTES_FOR_AN_ENTRY: usize = 64;
/// A space with more empty points is first searched to limited depths.
const SMALL_SPACE: u32 = 14;
/// The greatest of those depths, in moves of the defender, and the one that stands for no limit.
const DEEPEST_LIMIT: u32 = 12;
const NO_LIMIT: u32 = u16::MAX as u32;

// The weights in the guess at how much is left to prove. They only order the defender's moves.
const FOR_AN_INTERIOR_POINT: i64 = 2;
const FOR_A_CHAIN: i64 = 3;
const FOR_A_MISSING_EYE: i64 = 6;

/// That some chains, and the spaces that they enclose, are their owner's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Claim {
    pub(crate) owner: Player,
    /// The chains that must not be captured.
    pub(crate) chains: Points,
    /// The other points inside: empty ones, dead stones, and stones that the owner may give up.
    pub(crate) space: Points,
    /// The owner's stones around it that are safe already.
    pub(crate) anchors: Points,
    /// Whether the whole space must be kept. If not, it is enough that the chains live with two
    /// eyes.
    pub(crate) keeps_space: bool,
}

impl Claim {
    /// The claim as a region, unless it has too many points. Its chains are the blocks, and all
    /// outside it but the anchors is the attacker's.
    pub(super) fn on_its_own(&self, board: &Goban) -> Option<(LocalBoard, State)> {
        let inside = self.chains | self.space;
        let outside = board.points - inside - self.anchors;
        let walls = ByPlayer::seen_by(self.owner, self.anchors, outside);
        LocalBoard::with_blocks(board, inside, walls, self.chains, Points::NONE)
    }

    /// Whether it holds, in the region from [`Claim::on_its_own`].
    pub(super) fn holds(
        &self,
        worker: &mut Worker,
        local: &LocalBoard,
        state: &State,
    ) -> Result<bool> {
        let mut search = SafetySearch {
            local,
            defender: self.owner,
            keeps_space: self.keeps_space,
            known: FxHashMap::default(),
            moves_left: 0,
            is_cut_off: false,
            history: ByPlayer([[0; LocalBoard::MOST_POINTS]; 2]),
            lease: worker.store().meter().lease(),
        };
        // Iterative deepening keeps the defender from wandering into long lines while a short one
        // will do.
        if state.empty().count() > SMALL_SPACE {
            for depth in 1..=DEEPEST_LIMIT {
                search.moves_left = depth;
                search.is_cut_off = false;
                let holds = search.all_parts_hold(worker, state)?;
                if holds || !search.is_cut_off {
                    return Ok(holds);
                }
            }
        }
        search.moves_left = NO_LIMIT;
        search.all_parts_hold(worker, state)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Holds,
    Fails,
    /// So many moves of the defender are not enough.
    NeedsMoreThan(u32),
}

/// A move of the defender, with a guess at the work of proving it.
struct Defence {
    work: i64,
    point: usize,
    next: State,
}

struct SafetySearch<'a> {
    local: &'a LocalBoard,
    defender: Player,
    keeps_space: bool,
    /// Whether each connected state holds with the attacker to move. One that is under way counts
    /// as lost, which gives the attacker every ko.
    known: FxHashMap<State, Status>,
    /// How many more moves the defender may make in the line in hand.
    moves_left: u32,
    /// Whether some line has failed only for want of those.
    is_cut_off: bool,
    /// The history heuristic: credit for each time that a move at each point has worked.
    history: ByPlayer<[u32; LocalBoard::MOST_POINTS]>,
    lease: Lease,
}

impl SafetySearch<'_> {
    /// The parts of a state that the defender has not plainly won.
    fn open_parts(&self, state: &State) -> SmallVec<[State; 4]> {
        let is_won = |part: &State| {
            if part.points.intersects(self.local.blocks) {
                miai::is_alive(self.local, part, self.defender, self.keeps_space)
            } else {
                !self.keeps_space || miai::is_eyeless(self.local, part, self.defender)
            }
        };
        let components = self.local.components(state.points);
        let parts = components.map(|points| state.within(points));
        parts.filter(|part| !is_won(part)).collect()
    }

    /// Whether the defender wins every part with the attacker to move.
    fn all_parts_hold(&mut self, worker: &mut Worker, state: &State) -> Result<bool> {
        let mut parts = self.open_parts(state);
        parts.sort_by_key(|part| part.empty().count());
        for part in &parts {
            if !self.part_holds(worker, part)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn part_holds(&mut self, worker: &mut Worker, part: &State) -> Result<bool> {
        let status = self.known.get(part).copied();
        let too_few_moves = match status {
            Some(Status::Holds) => return Ok(true),
            Some(Status::Fails) => return Ok(false),
            Some(Status::NeedsMoreThan(moves)) => moves,
            None => 0,
        };
        if self.moves_left <= too_few_moves {
            self.is_cut_off = true;
            return Ok(false);
        }
        if status.is_none() {
            self.lease.grow(BYTES_FOR_AN_ENTRY, worker.budget())?;
        }
        self.known.insert(*part, Status::Fails);
        worker.counters.positions += 1;

        let was_cut_off = std::mem::take(&mut self.is_cut_off);
        self.moves_left -= 1;
        let holds = worker.deeper(|worker| self.meets_every_attack(worker, part))?;
        self.moves_left += 1;
        let failed_for_depth = !holds && self.is_cut_off;
        self.is_cut_off = was_cut_off || failed_for_depth;

        let status = if holds {
            Status::Holds
        } else if failed_for_depth {
            Status::NeedsMoreThan(self.moves_left)
        } else {
            Status::Fails
        };
        self.known.insert(*part, status);
        Ok(holds)
    }

    fn meets_every_attack(&mut self, worker: &mut Worker, part: &State) -> Result<bool> {
        let local = self.local;
        let attacker = self.defender.opponent();
        let is_in_atari = |block: usize| {
            let chain = local.flood(u64::single(block), part.stones[self.defender]);
            local.liberties(part, chain).count() < 2
        };
        if (part.points & local.blocks).iter().any(is_in_atari) {
            return Ok(false);
        }
        // The attacker's pass comes first: it is the cheapest test, and it is how a seki shows.
        if !self.has_move_that_holds(worker, part, None)? {
            return Ok(false);
        }

        let mut points: SmallVec<[usize; 32]> = part.empty().iter().collect();
        points.sort_by_key(|&point| Reverse(self.history[attacker][point]));
        for point in points {
            worker.spend(STEPS_FOR_A_MOVE)?;
            let Some(made) = local.play(part, attacker, point) else {
                continue;
            };
            // A stone that leaves play has joined the attacker's safe ones.
            let has_broken_in = self.keeps_space && !made.next.points.contains(point);
            if has_broken_in || !self.has_answer(worker, &made.next, point)? {
                self.reward(attacker, part, point);
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the defender needs no answer to an attack, has one, or can pass.
    fn has_answer(&mut self, worker: &mut Worker, state: &State, attack: usize) -> Result<bool> {
        Ok(self.open_parts(state).is_empty()
            || self.has_move_that_holds(worker, state, Some(attack))?
            || self.all_parts_hold(worker, state)?)
    }

    fn has_move_that_holds(
        &mut self,
        worker: &mut Worker,
        state: &State,
        attack: Option<usize>,
    ) -> Result<bool> {
        let near_attack = self.local.neighbours(attack.map_or(0, u64::single));
        let mut defences = SmallVec::<[Defence; 24]>::new();
        for made in self.local.moves(*state, self.defender, state.points) {
            worker.spend(STEPS_FOR_A_MOVE)?;
            // An enhanced transposition cut-off: each move is looked up before any is searched.
            let parts = self.open_parts(&made.next);
            if parts
                .iter()
                .all(|part| self.known.get(part) == Some(&Status::Holds))
            {
                return Ok(true);
            }
            let difficulty: i64 = parts.iter().map(|part| self.difficulty(part)).sum();
            let is_contact = near_attack.contains(made.point);
            let credit = self.history[self.defender][made.point].max(1).ilog2();
            defences.push(Defence {
                work: difficulty - i64::from(is_contact) - i64::from(credit),
                point: made.point,
                next: made.next,
            });
        }
        defences.sort_by_key(|defence| defence.work);

        // The moves that look worst are tried only in the deeper rounds.
        let width = 2 * (self.moves_left as usize + 1);
        self.is_cut_off |= defences.len() > width;
        for defence in defences.iter().take(width) {
            if self.all_parts_hold(worker, &defence.next)? {
                self.reward(self.defender, state, defence.point);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A guess at how much is left to prove: points where the attacker might make eyes, chains
    /// that are not joined, and the eyes that are missing.
    fn difficulty(&self, part: &State) -> i64 {
        let local = self.local;
        let own = part.stones[self.defender];
        let others = part.points & !own;
        let interior = others & !local.touched(part, self.defender, own);
        let for_space = FOR_AN_INTERIOR_POINT * i64::from(interior.count());
        if !part.points.intersects(local.blocks) {
            return for_space;
        }

        let exposed = local.flood(others & part.guarded[self.defender.opponent()], others);
        let eyes = local.components(others & !exposed).take(2).count() as i64;
        let chains = local.components(own).count() as i64;
        // Even with two eyes, a part that is still open counts as lacking one.
        for_space + FOR_A_CHAIN * chains + FOR_A_MISSING_EYE * (3 - eyes)
    }

    fn reward(&mut self, player: Player, state: &State, point: usize) {
        let credit = &mut self.history[player][point];
        *credit = credit.saturating_add(state.empty().count());
    }
}
