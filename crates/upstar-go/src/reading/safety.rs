//! Proofs that stones and their territory are safe by alternating play, after Müller (1997) and Niu and Müller.
//!
//! The attacker is given every outside liberty, the first move and every ko. The defender must keep the
//! chains in question and end with every point inside. Such a territory needs no protective move, and its
//! chains are walls for the regions outside it.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use upstar_value::{ByPlayer, Lease, Player, Result, Worker, Working};

use super::miai;
use crate::board::Goban;
use crate::points::{Layout, Points, Set};
use crate::region::{Local, State};

const STEPS_FOR_A_MOVE: u64 = 4;
/// A space with more empty points is first searched to a limited depth, up to so many of the defender's moves.
const SMALL_SPACE: u32 = 14;
const MOST_ROUNDS: u32 = 12;
const BYTES_FOR_AN_ENTRY: usize = 64;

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
    /// Whether the whole space must be kept. If not, it is enough that the chains live with two eyes.
    pub(crate) keeps_space: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Safety {
    Proved,
    /// The attacker gets something, if only a seki or a ko.
    Refuted,
    Unknown,
}

/// The claims that have been tried, each with the stones inside it, and the steps that it was given.
#[derive(Default)]
pub(crate) struct Proofs(FxHashMap<(Claim, ByPlayer<Points>), (Safety, u64)>);

impl Proofs {
    /// Tries to prove a claim within so many steps.
    pub(crate) fn test(
        &mut self,
        worker: &mut Worker,
        board: &Goban,
        claim: Claim,
        steps: u64,
    ) -> Result<Safety> {
        let key = (
            claim,
            ByPlayer(board.stones.0.map(|stones| stones & claim.space)),
        );
        match self.0.get(&key) {
            Some(&(safety, spent)) if safety != Safety::Unknown || spent >= steps => {
                return Ok(safety);
            }
            _ => {}
        }
        let safety = match worker
            .attempt(steps, |worker| claim.search(worker, board))?
            .flatten()
        {
            Some(true) => Safety::Proved,
            Some(false) => Safety::Refuted,
            None => Safety::Unknown,
        };
        self.0.insert(key, (safety, steps));
        Ok(safety)
    }
}

impl Claim {
    /// Whether it holds, unless it has too many points.
    fn search(&self, worker: &mut Worker, board: &Goban) -> Result<Option<bool>> {
        let inside = self.chains | self.space;
        let walls = ByPlayer::seen_by(
            self.owner,
            self.anchors,
            board.points - inside - self.anchors,
        );
        let Some((local, state)) =
            Local::with_blocks(board, inside, walls, self.chains, Points::default())
        else {
            return Ok(None);
        };
        let mut search = Search {
            local: &local,
            defender: self.owner,
            keeps_space: self.keeps_space,
            known: FxHashMap::default(),
            moves_left: 1,
            is_cut_off: false,
            history: ByPlayer([[0; 64]; 2]),
            lease: worker.store().meter().lease(),
        };
        // Iterative deepening keeps the defender from wandering into long lines while a short one will do.
        let rounds = if state.empty().count() > SMALL_SPACE {
            MOST_ROUNDS
        } else {
            0
        };
        for moves in 1..=rounds {
            search.moves_left = moves;
            search.is_cut_off = false;
            let holds = search.all_hold(worker, &state)?;
            if holds || !search.is_cut_off {
                return Ok(Some(holds));
            }
        }
        search.moves_left = u32::from(u16::MAX);
        search.all_hold(worker, &state).map(Some)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Holds,
    Fails,
    /// So many moves of the defender are not enough.
    NeedsMoreThan(u32),
}

struct Search<'a> {
    local: &'a Local,
    defender: Player,
    keeps_space: bool,
    /// Whether each connected state holds with the attacker to move. One that is under way counts as lost,
    /// which gives the attacker every ko.
    known: FxHashMap<State, Status>,
    /// How many more moves the defender may make in the line in hand.
    moves_left: u32,
    /// Whether some line has failed only for want of those.
    is_cut_off: bool,
    history: ByPlayer<[u32; 64]>,
    lease: Lease,
}

impl Search<'_> {
    /// The parts of a state that the defender has not plainly won.
    fn open_parts(&self, state: &State) -> SmallVec<[State; 4]> {
        let parts = self
            .local
            .pieces(state.points)
            .map(|points| state.within(points));
        let is_won = |part: &State| match part.points.meets(self.local.blocks) {
            true => miai::is_alive(self.local, part, self.defender, self.keeps_space),
            false => !self.keeps_space || miai::is_eyeless(self.local, part, self.defender),
        };
        parts.filter(|part| !is_won(part)).collect()
    }

    /// Whether the defender wins every part with the attacker to move.
    fn all_hold(&mut self, worker: &mut Worker, state: &State) -> Result<bool> {
        let mut parts = self.open_parts(state);
        parts.sort_by_key(|part| part.empty().count());
        for part in &parts {
            if !self.holds(worker, part)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn holds(&mut self, worker: &mut Worker, part: &State) -> Result<bool> {
        match self.known.get(part) {
            Some(Status::Holds) => return Ok(true),
            Some(Status::Fails) => return Ok(false),
            Some(&Status::NeedsMoreThan(moves)) if moves < self.moves_left => {}
            None if self.moves_left > 0 => self.lease.grow(BYTES_FOR_AN_ENTRY, worker.budget())?,
            _ => {
                self.is_cut_off = true;
                return Ok(false);
            }
        }
        self.known.insert(*part, Status::Fails);
        worker.counters.positions += 1;
        let was_cut_off = std::mem::take(&mut self.is_cut_off);
        self.moves_left -= 1;
        let holds = worker.deeper(|worker| self.meets_every_attack(worker, part))?;
        self.moves_left += 1;
        let status = match (holds, self.is_cut_off) {
            (true, _) => Status::Holds,
            (false, true) => Status::NeedsMoreThan(self.moves_left),
            (false, false) => Status::Fails,
        };
        self.is_cut_off = was_cut_off || !holds && self.is_cut_off;
        self.known.insert(*part, status);
        Ok(holds)
    }

    fn meets_every_attack(&mut self, worker: &mut Worker, part: &State) -> Result<bool> {
        let attacker = self.defender.opponent();
        let chains = part.points & self.local.blocks;
        if chains
            .each()
            .any(|block| self.liberties(part, self.defender, block).count() < 2)
        {
            return Ok(false);
        }
        // The attacker's pass comes first: it is the cheapest test, and it is how a seki shows.
        if !self.has_move_that_holds(worker, part, 0)? {
            return Ok(false);
        }
        let mut points: SmallVec<[usize; 32]> = part.empty().each().collect();
        points.sort_by_key(|&point| std::cmp::Reverse(self.history[attacker][point]));
        for point in points {
            worker.spend(STEPS_FOR_A_MOVE)?;
            let Some(made) = self.local.play(part, attacker, point) else {
                continue;
            };
            let has_broken_in = self.keeps_space && !made.next.points.has(point);
            if has_broken_in || !self.has_answer(worker, &made.next, point)? {
                self.credit(attacker, part, point);
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn has_answer(&mut self, worker: &mut Worker, state: &State, last: usize) -> Result<bool> {
        Ok(self.open_parts(state).is_empty()
            || self.has_move_that_holds(worker, state, u64::single(last))?
            || self.all_hold(worker, state)?)
    }

    fn has_move_that_holds(
        &mut self,
        worker: &mut Worker,
        state: &State,
        last: u64,
    ) -> Result<bool> {
        let mut answers = SmallVec::<[(i64, usize, State); 24]>::new();
        for made in self.local.moves(*state, self.defender, state.points) {
            worker.spend(STEPS_FOR_A_MOVE)?;
            let parts = self.open_parts(&made.next);
            if parts
                .iter()
                .all(|part| self.known.get(part) == Some(&Status::Holds))
            {
                return Ok(true);
            }
            let work: i64 = parts.iter().map(|part| self.difficulty(part)).sum();
            let is_contact = self.local.around(last).has(made.point);
            let credit = self.history[self.defender][made.point].max(1).ilog2();
            answers.push((
                work - i64::from(is_contact) - i64::from(credit),
                made.point,
                made.next,
            ));
        }
        answers.sort_by_key(|&(work, ..)| work);
        // The moves that look worst are tried only in the deeper rounds.
        let width = 2 * (self.moves_left as usize + 1);
        self.is_cut_off |= answers.len() > width;
        for (_, point, next) in answers.into_iter().take(width) {
            if self.all_hold(worker, &next)? {
                self.credit(self.defender, state, point);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A guess at how much is left to prove: points where the attacker might make eyes, chains that are
    /// not joined, and the eyes that are missing.
    fn difficulty(&self, part: &State) -> i64 {
        let local = self.local;
        let own = part.stones[self.defender];
        let near = part.guarded[self.defender] | local.around(own);
        let interior = i64::from((part.points & !own & !near).count());
        if !part.points.meets(local.blocks) {
            return 2 * interior;
        }
        let others = part.points & !own;
        let enclosed =
            others & !local.flood(others & part.guarded[self.defender.opponent()], others);
        let eyes = local.pieces(enclosed).take(2).count() as i64;
        let chains = local.pieces(own).count() as i64;
        2 * interior + 3 * chains + 6 * (3 - eyes)
    }

    fn liberties(&self, state: &State, player: Player, point: usize) -> u64 {
        self.local
            .around(self.local.flood(u64::single(point), state.stones[player]))
            & state.empty()
    }

    fn credit(&mut self, player: Player, state: &State, point: usize) {
        let credit = &mut self.history[player][point];
        *credit = credit.saturating_add(state.empty().count());
    }
}

#[cfg(test)]
mod tests {
    use upstar_value::{Budget, Store};

    use super::*;
    use crate::region::{Values, integer};
    use crate::samples::board;

    /// Black's claim to the corner of a board whose first row and last column are White's.
    fn claim(board: &Goban, keeps_space: bool) -> Claim {
        let is_inside =
            |&point: &usize| board.place(point).0 > 0 && board.place(point).1 + 1 < board.columns;
        let inside: Points = board
            .points
            .each()
            .filter(is_inside)
            .map(Points::single)
            .collect();
        let chains =
            board.chains_at(board.around(board.points - inside) & board.stones[Player::Left]);
        Claim {
            owner: Player::Left,
            chains,
            space: inside - chains,
            anchors: Points::default(),
            keeps_space,
        }
    }

    fn is_proved(board: &Goban, keeps_space: bool) -> bool {
        let (store, budget) = (Store::default(), Budget::unlimited());
        let worker = &mut Worker::new(&store, &budget);
        Proofs::default()
            .test(worker, board, claim(board, keeps_space), u64::MAX)
            .unwrap()
            == Safety::Proved
    }

    #[test]
    fn the_known_shapes() {
        for (rows, lives) in [
            ("oooooo|xxxxxo|....xo", true),
            ("ooooo|xxxxo|...xo", false),
            ("oooo|xxxo|..xo|..xo", false),
            // Six in the corner die without outside liberties, and eight live.
            ("ooooo|xxxxo|...xo|...xo", false),
            ("ooooooo|xxxxxxo|.....xo|.....xo", true),
            // A seki is no territory.
            ("ooooooo|xxxxxxo|.ooo.xo", false),
        ] {
            assert_eq!(is_proved(&board(rows), true), lives, "{rows}");
        }
    }

    #[test]
    fn what_is_proved_is_worth_all_its_points_however_the_kos_go() {
        let (store, budget) = (Store::default(), Budget::unlimited());
        let worker = &mut Worker::new(&store, &budget);
        let mut rng = fastrand::Rng::with_seed(1);
        let [mut proved, mut refuted] = [0; 2];
        while proved < 60 || refuted < 60 {
            let mut row = |symbols: &str| {
                (0..4)
                    .map(|_| char::from(rng.choice(symbols.bytes()).unwrap()))
                    .collect::<String>()
            };
            let rows = format!("oooooo|xxxxxo|{}xo|{}xo", row("xx..o"), row("x....o"));
            let board = board(&rows);
            let Claim { chains, space, .. } = claim(&board, true);
            if space.count() > 6
                || board
                    .chains_among(chains | space)
                    .any(|chain| board.liberties(chain).is_empty())
            {
                continue;
            } else if !is_proved(&board, true) {
                refuted += 1;
                continue;
            }
            proved += 1;
            let walls = ByPlayer::new(Points::default(), board.points - chains - space);
            let (local, state) =
                Local::with_blocks(&board, chains | space, walls, chains, Points::default())
                    .unwrap();
            let lower = Values::new(worker, false)
                .settle(worker, &local, &state)
                .unwrap()
                .0[Player::Left];
            let all = (space - board.stones[Player::Left]).count()
                + (space & board.stones[Player::Right]).count();
            let all = integer(worker, all.into());
            assert_eq!(
                store.stop(lower, Player::Right),
                store.stop(all, Player::Right),
                "{rows}"
            );
        }
    }
}
