//! The score of a region with one player starting, by alpha-beta search.
//!
//! It is a search with null windows (MTD), a transposition table and the history heuristic. It reaches regions
//! about twice as large as [`Values`](super::Values) does by itself, but plays kos without outside threats.
//!
//! Territory scoring is played in two phases. Two passes end the first. In the second, which stands for the
//! agreement on dead stones, a stone costs its owner no territory.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use upstar_value::{ByPlayer, Lease, Player, Result, Worker, Working};

use super::agreement::{self, Agreement};
use super::local::{Local, Made, State};
use crate::points::{Layout, Set};

const STEPS_FOR_A_MOVE: u64 = 4;
const BYTES_FOR_AN_ENTRY: usize = 96;
/// Stands for a pass where a move is a point's number.
pub(super) const PASS: u8 = u8::MAX;

/// Whose move it is, and what has just happened.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Turn {
    pub(super) mover: Player,
    /// Where the mover may not take a ko back.
    pub(super) ban: Option<u8>,
    has_passed: bool,
    pub(super) is_second_phase: bool,
}

/// Bounds on a score, in the mover's favour.
#[derive(Clone, Copy)]
struct Entry {
    at_least: i16,
    at_most: i16,
    best: Option<u8>,
}

/// A position of the line in hand.
struct Visit {
    state: State,
    turn: Turn,
    goal: i64,
}

/// What a search takes for granted about its region.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Assumptions {
    /// Each player's points at the rim of assumed territory. The other player goes there only to capture.
    pub(crate) rim: ByPlayer<u64>,
    /// The stones that seem alive. Once both players have passed, their chains are agreed to be.
    pub(crate) living: ByPlayer<u64>,
    /// The points inside groups whose eyes are in doubt, where every move is tried.
    pub(crate) eye_space: u64,
}

/// The searches of one region.
pub(crate) struct Stops {
    pub(crate) assumptions: Assumptions,
    table: FxHashMap<(State, Turn), Entry>,
    /// The line in hand. A position may recur once, if prisoners have changed its goal.
    path: Vec<Visit>,
    /// The least depth in it that the search has come back to. What is found below holds only for this line.
    cycle_start: usize,
    pub(super) history: ByPlayer<[u32; 64]>,
    /// Each player's answer that last refuted a move at each point, and the move that is being answered.
    pub(super) countermoves: ByPlayer<[u8; 64]>,
    pub(super) last_point: Option<usize>,
    lease: Lease,
}

impl Turn {
    fn first(mover: Player) -> Turn {
        Turn {
            mover,
            ban: None,
            has_passed: false,
            is_second_phase: false,
        }
    }

    fn after(self, made: &Made) -> Turn {
        Turn {
            mover: self.mover.opponent(),
            ban: made.ko.map(|point| point as u8),
            has_passed: false,
            ..self
        }
    }

    /// The turn after a pass, unless that ends the game.
    fn after_pass(self) -> Option<Turn> {
        (!self.has_passed || !self.is_second_phase).then_some(Turn {
            mover: self.mover.opponent(),
            ban: None,
            has_passed: !self.has_passed,
            is_second_phase: self.is_second_phase || self.has_passed,
        })
    }
}

impl Stops {
    pub(crate) fn new(worker: &Worker, assumptions: Assumptions) -> Stops {
        Stops {
            assumptions,
            table: FxHashMap::default(),
            path: Vec::new(),
            cycle_start: usize::MAX,
            history: ByPlayer([[0; 64]; 2]),
            countermoves: ByPlayer([[PASS; 64]; 2]),
            last_point: None,
            lease: worker.store().meter().lease(),
        }
    }

    /// Black's score when `first` starts.
    pub(crate) fn stop(
        &mut self,
        worker: &mut Worker,
        local: &Local,
        state: &State,
        first: Player,
    ) -> Result<i64> {
        self.exact(worker, local, state, Turn::first(first))
    }

    /// Black's score if both players have passed here, and `first` is to move.
    pub(crate) fn adjudicate(
        &mut self,
        worker: &mut Worker,
        local: &Local,
        state: &State,
        first: Player,
    ) -> Result<i64> {
        match self.agreed_score(local, state) {
            Some(score) => Ok(score),
            None => self.exact(
                worker,
                local,
                state,
                Turn {
                    is_second_phase: true,
                    ..Turn::first(first)
                },
            ),
        }
    }

    fn agreed_score(&self, local: &Local, state: &State) -> Option<i64> {
        let agreement = local
            .assumes
            .then(|| Agreement::new(local, state, &self.assumptions))?;
        agreement.score(local, state, &self.assumptions)
    }

    /// Whether `first`, who starts, gets at least `goal`, in that player's favour.
    pub(super) fn gets(
        &mut self,
        worker: &mut Worker,
        local: &Local,
        state: &State,
        first: Player,
        goal: i64,
    ) -> Result<bool> {
        Ok(self.search(worker, local, state, Turn::first(first), goal)? >= goal)
    }

    /// The move that last got the starting player what was asked, unless that was a pass.
    pub(super) fn best_point(&self, state: &State, first: Player) -> Option<usize> {
        let best = self.table.get(&(*state, Turn::first(first)))?.best?;
        (best != PASS).then_some(best.into())
    }

    /// Whether a move gets its player at least `goal`, in that player's favour.
    pub(crate) fn achieves(
        &mut self,
        worker: &mut Worker,
        local: &Local,
        player: Player,
        made: &Made,
        goal: i64,
    ) -> Result<bool> {
        let gain = player.signed(made.gain);
        let score = self.reply(
            worker,
            local,
            &made.next,
            Turn::first(player).after(made),
            goal - gain,
        )?;
        Ok(score.is_some_and(|score| gain + score >= goal))
    }

    /// The moves that the search tries.
    pub(crate) fn moves(
        &self,
        local: &Local,
        state: &State,
        player: Player,
    ) -> SmallVec<[Made; 16]> {
        let points = self.candidates(local, state, Turn::first(player));
        points
            .each()
            .filter_map(|point| self.play(local, state, player, point))
            .collect()
    }

    fn exact(
        &mut self,
        worker: &mut Worker,
        local: &Local,
        state: &State,
        turn: Turn,
    ) -> Result<i64> {
        // This may be a search within a search, whose own line does not bind it.
        let outer = std::mem::take(&mut self.path);
        let mut at_least = -local.all_of(state, turn.mover.opponent());
        let mut at_most = local.all_of(state, turn.mover);
        let mut guess = turn
            .mover
            .signed(first_guess(local, state, &self.assumptions));
        // The guess moves in growing strides for as long as it is out in one direction.
        let mut run = 0i64;
        while at_least < at_most {
            let goal = guess.clamp(at_least + 1, at_most);
            let score = self.search(worker, local, state, turn, goal)?;
            if score >= goal {
                at_least = score;
                run = run.max(0) + 1;
                guess = score + (run - 1).pow(2).min((at_most - at_least) / 2);
            } else {
                at_most = score;
                run = run.min(0) - 1;
                guess = score - (run + 2).min(0).pow(2).min((at_most - at_least) / 2);
            }
        }
        self.path = outer;
        Ok(turn.mover.signed(at_least))
    }

    /// The mover's score: a lower bound if it is at least `goal`, and an upper bound otherwise.
    fn search(
        &mut self,
        worker: &mut Worker,
        local: &Local,
        state: &State,
        turn: Turn,
        goal: i64,
    ) -> Result<i64> {
        let known = self.table.get(&(*state, turn)).copied();
        let mut entry = known.unwrap_or_else(|| Entry {
            at_least: -local.all_of(state, turn.mover.opponent()) as i16,
            at_most: local.all_of(state, turn.mover) as i16,
            best: None,
        });
        if i64::from(entry.at_least) >= goal {
            return Ok(entry.at_least.into());
        } else if i64::from(entry.at_most) < goal {
            return Ok(entry.at_most.into());
        }

        let earlier_cycle = std::mem::replace(&mut self.cycle_start, usize::MAX);
        self.path.push(Visit {
            state: *state,
            turn,
            goal,
        });
        let outcome =
            worker.deeper(|worker| self.best_move(worker, local, state, turn, goal, entry.best));
        self.path.pop();
        let depends_on_path = self.cycle_start < self.path.len();
        self.cycle_start = if depends_on_path {
            self.cycle_start.min(earlier_cycle)
        } else {
            earlier_cycle
        };
        let (score, best) = outcome?;

        let score = score.clamp(entry.at_least.into(), entry.at_most.into());
        if depends_on_path {
            return Ok(score);
        } else if score >= goal {
            entry.at_least = score as i16;
            entry.best = Some(best);
        } else {
            entry.at_most = score as i16;
        }
        if known.is_none() {
            self.lease.grow(BYTES_FOR_AN_ENTRY, worker.budget())?;
            worker.counters.positions += 1;
        }
        self.table.insert((*state, turn), entry);
        Ok(score)
    }

    /// The first move that gets `goal`, or else the best, with its score.
    fn best_move(
        &mut self,
        worker: &mut Worker,
        local: &Local,
        state: &State,
        turn: Turn,
        goal: i64,
        hint: Option<u8>,
    ) -> Result<(i64, u8)> {
        let mut best = (i64::MIN, PASS);
        let last_point = self.last_point;
        for choice in self.ordered(local, state, turn, hint) {
            self.last_point = (choice != PASS).then_some(choice.into());
            worker.spend(STEPS_FOR_A_MOVE)?;
            let score = match choice {
                PASS => Some(self.pass(worker, local, state, turn, goal)?),
                point => self.place(worker, local, state, turn, point.into(), goal)?,
            };
            let Some(score) = score.filter(|&score| score > best.0) else {
                continue;
            };
            best = (score, choice);
            if score >= goal {
                if let Some(last) = last_point {
                    self.countermoves[turn.mover][last] = choice;
                }
                if let Some(credit) = self.history[turn.mover].get_mut(usize::from(choice)) {
                    *credit = credit.saturating_add(state.empty().count().pow(2));
                }
                break;
            }
        }
        Ok(best)
    }

    fn pass(
        &mut self,
        worker: &mut Worker,
        local: &Local,
        state: &State,
        turn: Turn,
        goal: i64,
    ) -> Result<i64> {
        let Some(next) = turn.after_pass() else {
            return Ok(turn.mover.signed(agreement::count(local, state, 0)));
        };
        if next.is_second_phase
            && let Some(score) = self.agreed_score(local, state)
        {
            return Ok(turn.mover.signed(score));
        }
        Ok(-self.search(worker, local, state, next, 1 - goal)?)
    }

    fn place(
        &mut self,
        worker: &mut Worker,
        local: &Local,
        state: &State,
        turn: Turn,
        point: usize,
        goal: i64,
    ) -> Result<Option<i64>> {
        let Some(made) = self.play(local, state, turn.mover, point) else {
            return Ok(None);
        };
        let enemy = turn.mover.opponent();
        let is_neutral = || {
            (state.guarded[enemy]
                | local.around(Agreement::new(local, state, &self.assumptions).alive[enemy]))
            .has(point)
        };
        let is_refunded = turn.is_second_phase && !is_neutral();
        let gain = turn.mover.signed(made.gain) + i64::from(is_refunded);
        let score = self.reply(worker, local, &made.next, turn.after(&made), goal - gain)?;
        Ok(score.map(|score| gain + score))
    }

    /// A bound on the score of the player who has just moved, unless the position has been seen before.
    fn reply(
        &mut self,
        worker: &mut Worker,
        local: &Local,
        state: &State,
        turn: Turn,
        goal: i64,
    ) -> Result<Option<i64>> {
        let (settled, rest) = self.without_settled_parts(worker, local, state, turn)?;
        let settled = turn.mover.opponent().signed(settled);
        if rest.points == 0 {
            return Ok(Some(settled));
        }
        let goal = 1 - (goal - settled);
        let same_size = self
            .path
            .iter()
            .enumerate()
            .rev()
            .take_while(|(_, visit)| visit.state.points == rest.points);
        let mut visits = same_size.filter(|(_, visit)| {
            visit.state == rest
                && visit.turn.mover == turn.mover
                && visit.turn.is_second_phase == turn.is_second_phase
        });
        if let Some((depth, visit)) = visits.next()
            && (visit.goal == goal || visits.next().is_some())
        {
            self.cycle_start = self.cycle_start.min(depth);
            // Going round and round is of use only to the player who gains prisoners by it.
            return Ok((visit.goal < goal).then_some(settled + 1 - goal));
        }
        Ok(Some(
            settled - self.search(worker, local, &rest, turn, goal)?,
        ))
    }

    /// Black's score in the parts where it does not matter who starts, and the other parts. The largest part
    /// is kept without that test, which would cost more than it saves.
    fn without_settled_parts(
        &mut self,
        worker: &mut Worker,
        local: &Local,
        state: &State,
        turn: Turn,
    ) -> Result<(i64, State)> {
        let neutral = state.guarded[Player::Left] & state.guarded[Player::Right] & state.empty();
        let idle = neutral & !local.around(state.points & !neutral);
        let split = local.split(&state.within(state.points & !idle));
        let largest = split
            .parts
            .iter()
            .map(|part| (part.empty().count(), part.points))
            .max();
        let mut score = split.score;
        let mut rest = State::default();
        for part in &split.parts {
            let is_largest = largest.is_some_and(|(_, points)| points == part.points);
            let has_ban = turn.ban.is_some_and(|point| part.points.has(point.into()));
            if !is_largest && !has_ban {
                let black_first = self.stop(worker, local, part, Player::Left)?;
                if black_first == self.stop(worker, local, part, Player::Right)? {
                    score += black_first;
                    continue;
                }
            }
            rest = rest.with(part);
        }
        Ok((score, rest))
    }
}

/// Black's lead in stones that seem dead, and in points that are nearer to Black's other stones than to White's.
fn first_guess(local: &Local, state: &State, assumptions: &Assumptions) -> i64 {
    let living = ByPlayer::from_fn(|player| state.stones[player] & assumptions.living[player]);
    let open = state.points & !living[Player::Left] & !living[Player::Right];
    let near =
        ByPlayer::from_fn(|player| (state.guarded[player] | local.around(living[player])) & open);
    let lead = |player: Player| {
        let contested = near[player.opponent()] | local.around(near[player.opponent()]);
        let own = local.flood(near[player] & !contested, open & !contested);
        local.size(own & !state.stones[player]) + local.size(own & state.stones[player.opponent()])
    };
    lead(Player::Left) - lead(Player::Right)
}
