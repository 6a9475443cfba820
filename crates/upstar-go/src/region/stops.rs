//! The score of a region with one player starting, by alpha-beta search.
//!
//! It is MTD(f): a series of fail-soft searches with null windows, which share a transposition
//! table. It reaches regions about twice as large as following every move does, but plays kos
//! without outside threats.

use rustc_hash::FxHashMap;
use upstar_value::{ByPlayer, Lease, Player, Result, Worker, Working};

use super::agreement::{self, Agreement};
use super::assumptions::Assumptions;
use super::local::LocalBoard;
use super::move_order::MoveOrder;
use super::state::{LocalMove, Moves, State};
use super::turn::{Choice, Turn};
use crate::points::{Adjacency, PointSet, of_both, of_either};

const STEPS_FOR_A_MOVE: u64 = 4;
const BYTES_FOR_AN_ENTRY: usize = 96;
/// The depth that stands for no repetition.
const NO_CYCLE: usize = usize::MAX;

/// Bounds on a score, in the mover's favour.
#[derive(Clone, Copy)]
struct Entry {
    at_least: i16,
    at_most: i16,
    best: Option<Choice>,
}

/// The question of one null-window search: does the mover get at least `goal`?
#[derive(Clone, Copy)]
struct Probe {
    state: State,
    turn: Turn,
    goal: i64,
}

/// A choice, and a bound on the mover's score after it.
struct Scored {
    score: i64,
    choice: Choice,
}

/// The searches of one region.
pub(crate) struct StopSearch {
    pub(super) assumptions: Assumptions,
    table: FxHashMap<(State, Turn), Entry>,
    /// The line in hand. A position may recur once, if prisoners have changed its goal.
    path: Vec<Probe>,
    /// The least depth in it that the search has come back to. What is found below that holds only
    /// for this line, and is not stored: that is the graph history interaction.
    cycle_start: usize,
    order: MoveOrder,
    lease: Lease,
}

/// The questions that it answers.
impl StopSearch {
    pub(crate) fn new(worker: &Worker, assumptions: Assumptions) -> StopSearch {
        StopSearch {
            assumptions,
            table: FxHashMap::default(),
            path: Vec::new(),
            cycle_start: NO_CYCLE,
            order: MoveOrder::new(),
            lease: worker.store().meter().lease(),
        }
    }

    /// Black's score when `first` starts.
    pub(super) fn stop(
        &mut self,
        worker: &mut Worker,
        local: &LocalBoard,
        state: &State,
        first: Player,
    ) -> Result<i64> {
        self.mtd(worker, local, *state, Turn::first(first))
    }

    /// Black's score if both players have passed here, and `first` is to move.
    pub(crate) fn adjudicate(
        &mut self,
        worker: &mut Worker,
        local: &LocalBoard,
        state: &State,
        first: Player,
    ) -> Result<i64> {
        match self.agreed_score(local, state) {
            Some(score) => Ok(score),
            None => self.mtd(worker, local, *state, Turn::first_of_second_phase(first)),
        }
    }

    /// Whether `first`, who starts, gets at least `goal`, in that player's favour.
    pub(super) fn gets(
        &mut self,
        worker: &mut Worker,
        local: &LocalBoard,
        &state: &State,
        first: Player,
        goal: i64,
    ) -> Result<bool> {
        let turn = Turn::first(first);
        Ok(self.search(worker, local, &Probe { state, turn, goal })? >= goal)
    }

    /// Whether a move gets its player at least `goal`, in that player's favour.
    pub(super) fn achieves(
        &mut self,
        worker: &mut Worker,
        local: &LocalBoard,
        player: Player,
        made: &LocalMove,
        goal: i64,
    ) -> Result<bool> {
        let gain = player.signed(made.gain);
        let turn = Turn::first(player).after(made);
        let score = self.reply(worker, local, &made.next, turn, goal - gain)?;
        Ok(score.is_some_and(|score| gain + score >= goal))
    }

    /// The move that last got the starting player what was asked, unless that was a pass.
    pub(super) fn best_point(&self, state: &State, first: Player) -> Option<usize> {
        self.table.get(&(*state, Turn::first(first)))?.best?.point()
    }

    /// The moves that the search tries.
    pub(super) fn moves(&self, local: &LocalBoard, state: &State, player: Player) -> Moves {
        let points = self
            .assumptions
            .candidates(local, state, Turn::first(player));
        let useful = |point| self.assumptions.useful_move(local, state, player, point);
        points.iter().filter_map(useful).collect()
    }
}

/// The search itself.
impl StopSearch {
    fn agreed_score(&self, local: &LocalBoard, state: &State) -> Option<i64> {
        if !local.assumes {
            return None;
        }
        Agreement::new(local, state, &self.assumptions).score(local, state, &self.assumptions)
    }

    /// Black's exact score.
    fn mtd(
        &mut self,
        worker: &mut Worker,
        local: &LocalBoard,
        state: State,
        turn: Turn,
    ) -> Result<i64> {
        // This may be a search within a search, whose own line does not bind it.
        let outer_path = std::mem::take(&mut self.path);
        let mut at_least = -local.most_for(&state, turn.mover.opponent());
        let mut at_most = local.most_for(&state, turn.mover);
        let mut guess = turn
            .mover
            .signed(first_guess(local, &state, &self.assumptions));
        // The guess moves in growing strides for as long as it is out in one direction, but never
        // past the middle of what is left.
        let mut successes_in_a_row = 0i64;
        let mut failures_in_a_row = 0i64;
        while at_least < at_most {
            let goal = guess.clamp(at_least + 1, at_most);
            let score = self.search(worker, local, &Probe { state, turn, goal })?;
            if score >= goal {
                at_least = score;
                let stride = successes_in_a_row.pow(2);
                guess = score + stride.min((at_most - at_least) / 2);
                successes_in_a_row += 1;
                failures_in_a_row = 0;
            } else {
                at_most = score;
                let stride = (failures_in_a_row - 1).max(0).pow(2);
                guess = score - stride.min((at_most - at_least) / 2);
                failures_in_a_row += 1;
                successes_in_a_row = 0;
            }
        }
        self.path = outer_path;
        Ok(turn.mover.signed(at_least))
    }

    /// The mover's score: a lower bound if it is at least the goal, and an upper bound otherwise.
    fn search(&mut self, worker: &mut Worker, local: &LocalBoard, probe: &Probe) -> Result<i64> {
        let Probe { state, turn, goal } = *probe;

        // 1. The transposition table, or else the plain bounds.
        let known = self.table.get(&(state, turn)).copied();
        let mut entry = known.unwrap_or_else(|| Entry {
            at_least: -local.most_for(&state, turn.mover.opponent()) as i16,
            at_most: local.most_for(&state, turn.mover) as i16,
            best: None,
        });
        if i64::from(entry.at_least) >= goal {
            return Ok(entry.at_least.into());
        }
        if i64::from(entry.at_most) < goal {
            return Ok(entry.at_most.into());
        }

        // 2. The moves, noting whether some line comes back to a position above this one.
        let earlier_cycle = std::mem::replace(&mut self.cycle_start, NO_CYCLE);
        self.path.push(*probe);
        let best = worker.deeper(|worker| self.best_choice(worker, local, probe, entry.best));
        self.path.pop();
        let depends_on_path = self.cycle_start < self.path.len();
        self.cycle_start = if depends_on_path {
            self.cycle_start.min(earlier_cycle)
        } else {
            earlier_cycle
        };
        let best = best?;
        let score = best
            .score
            .clamp(entry.at_least.into(), entry.at_most.into());
        if depends_on_path {
            return Ok(score);
        }

        // 3. Store the new bound.
        if score >= goal {
            entry.at_least = score as i16;
            entry.best = Some(best.choice);
        } else {
            entry.at_most = score as i16;
        }
        if known.is_none() {
            self.lease.grow(BYTES_FOR_AN_ENTRY, worker.budget())?;
            worker.counters.positions += 1;
        }
        self.table.insert((state, turn), entry);
        Ok(score)
    }

    /// The first choice that gets the goal, or else the best.
    fn best_choice(
        &mut self,
        worker: &mut Worker,
        local: &LocalBoard,
        probe: &Probe,
        from_table: Option<Choice>,
    ) -> Result<Scored> {
        let Probe { state, turn, goal } = probe;
        let mut best = Scored {
            score: i64::MIN,
            choice: Choice::Pass,
        };
        let answered = self.order.last_point;
        for choice in self
            .order
            .choices(local, &self.assumptions, state, *turn, from_table)
        {
            self.order.last_point = choice.point();
            worker.spend(STEPS_FOR_A_MOVE)?;
            let score = match choice.point() {
                Some(point) => self.after_stone(worker, local, probe, point)?,
                None => Some(self.after_pass(worker, local, probe)?),
            };
            if let Some(score) = score
                && score > best.score
            {
                best = Scored { score, choice };
                if score >= *goal {
                    self.order.reward(state, turn.mover, choice, answered);
                    break;
                }
            }
        }
        Ok(best)
    }

    fn after_pass(
        &mut self,
        worker: &mut Worker,
        local: &LocalBoard,
        probe: &Probe,
    ) -> Result<i64> {
        let Probe { state, turn, goal } = *probe;
        let Some(next_turn) = turn.after_pass() else {
            // The game is over, and whatever has not been captured is alive.
            return Ok(turn.mover.signed(agreement::count(local, &state, 0)));
        };
        if next_turn.is_second_phase
            && let Some(score) = self.agreed_score(local, &state)
        {
            return Ok(turn.mover.signed(score));
        }
        let next = Probe {
            state,
            turn: next_turn,
            goal: 1 - goal,
        };
        Ok(-self.search(worker, local, &next)?)
    }

    /// A bound on the mover's score after a move at a point, if that is tried.
    fn after_stone(
        &mut self,
        worker: &mut Worker,
        local: &LocalBoard,
        Probe { state, turn, goal }: &Probe,
        point: usize,
    ) -> Result<Option<i64>> {
        let Some(made) = self
            .assumptions
            .useful_move(local, state, turn.mover, point)
        else {
            return Ok(None);
        };
        let mut gain = turn.mover.signed(made.gain);
        if turn.is_second_phase {
            // The point that the stone fills is given back, unless it was neutral anyway.
            let enemy = turn.mover.opponent();
            let living_enemies = Agreement::new(local, state, &self.assumptions).alive[enemy];
            if !local.touched(state, enemy, living_enemies).contains(point) {
                gain += 1;
            }
        }
        let score = self.reply(worker, local, &made.next, turn.after(&made), goal - gain)?;
        Ok(score.map(|score| gain + score))
    }

    /// A bound on the score of the player who has just moved, and wants `goal`. Nothing, if the
    /// move repeats a position to no purpose.
    fn reply(
        &mut self,
        worker: &mut Worker,
        local: &LocalBoard,
        state: &State,
        turn: Turn,
        goal: i64,
    ) -> Result<Option<i64>> {
        let (settled, rest) = self.without_settled_parts(worker, local, state, turn)?;
        let settled = turn.mover.opponent().signed(settled);
        if rest.points == 0 {
            return Ok(Some(settled));
        }
        let probe = Probe {
            state: rest,
            turn,
            goal: 1 - (goal - settled),
        };
        if let Some(depth) = self.repetition(&probe) {
            self.cycle_start = self.cycle_start.min(depth);
            // Going round and round is of use only to the player who gains prisoners by it.
            let has_gained = self.path[depth].goal < probe.goal;
            return Ok(has_gained.then_some(goal));
        }
        Ok(Some(settled - self.search(worker, local, &probe)?))
    }

    /// The depth at which the line was last in a position, if it was there with the same goal, or
    /// has been there twice.
    #[inline]
    fn repetition(&self, probe: &Probe) -> Option<usize> {
        // Points that have left play never come back, so only the end of the line can recur.
        let backwards = self.path.iter().enumerate().rev();
        let mut visits = backwards
            .take_while(|(_, visit)| visit.state.points == probe.state.points)
            .filter(|(_, visit)| {
                visit.state == probe.state
                    && visit.turn.mover == probe.turn.mover
                    && visit.turn.is_second_phase == probe.turn.is_second_phase
            });
        let (depth, last) = visits.next()?;
        (last.goal == probe.goal || visits.next().is_some()).then_some(depth)
    }

    /// Black's score in the parts where it does not matter who starts, and the other parts. The
    /// largest part is kept without that test, which would cost more than it saves.
    fn without_settled_parts(
        &mut self,
        worker: &mut Worker,
        local: &LocalBoard,
        state: &State,
        turn: Turn,
    ) -> Result<(i64, State)> {
        let neutral = of_both(state.guarded) & state.empty();
        let idle = neutral & !local.neighbours(state.points & !neutral);
        let split = local.split(&state.without(idle));
        let parts = split.parts.iter();
        let largest = parts.max_by_key(|part| (part.empty().count(), part.points));

        let mut score = split.score;
        let mut rest = State::default();
        for part in &split.parts {
            let is_largest = largest.is_some_and(|largest| largest.points == part.points);
            let has_ban = turn
                .ban
                .is_some_and(|point| part.points.contains(point.into()));
            if !is_largest && !has_ban {
                let black_first = self.stop(worker, local, part, Player::Left)?;
                if black_first == self.stop(worker, local, part, Player::Right)? {
                    score += black_first;
                    continue;
                }
            }
            rest = rest.union(part);
        }
        Ok((score, rest))
    }
}

/// Black's lead in stones that seem dead, and in points that are nearer to Black's other stones
/// than to White's.
fn first_guess(local: &LocalBoard, state: &State, assumptions: &Assumptions) -> i64 {
    let living = ByPlayer::from_fn(|player| state.stones[player] & assumptions.living[player]);
    let open = state.points & !of_either(living);
    let near = ByPlayer::from_fn(|player| local.touched(state, player, living[player]) & open);
    let points = |player: Player| {
        let enemy = player.opponent();
        let contested = near[enemy] | local.neighbours(near[enemy]);
        let own = local.flood(near[player] & !contested, open & !contested);
        local.size(own & !state.stones[player]) + local.size(own & state.stones[enemy])
    };
    points(Player::Left) - points(Player::Right)
}
