//! Best play on the board itself: the first moves, and a whole line down to the last neutral point.

use rustc_hash::FxHashSet;
use upstar_value::{Num, Player, Result, Value, Worker};

use super::ko_search::{KoSearch, Position};
use super::sum::{Part, Regions, Sum, Threats};
use super::turn::Turn;
use crate::board::Goban;
use crate::partition::Partition;
use crate::points::{Adjacency, PointSet, Points};
use crate::reading::{Tactics, Threat, ko_threats};
use crate::region::{LocalMove, State, ValueBounds, is_hot};

/// A suspect chain with so few liberties is read again.
const FEW_LIBERTIES: u32 = 3;

/// The board and its regions as they stand in some line of play.
pub(super) struct Variation<'a> {
    partition: &'a Partition,
    /// The stones whose capture is no ko threat: dead ones, and those that are given as safe.
    beyond_threat: Points,
    regions: Regions<'a>,
    search: KoSearch<'a>,
    board: Goban,
    /// The state of each region.
    states: Vec<State>,
    pub(super) turn: Turn,
}

/// A move, its region, and its place on the board.
#[derive(Clone, Copy)]
struct Choice {
    region: usize,
    made: LocalMove,
    place: usize,
}

/// A part that is still in play, as the mover sees it.
struct RatedPart {
    part: Part,
    bounds: ValueBounds,
    temperature: Num,
}

/// How many of the best moves are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    First,
    All,
}

/// The position as a game.
impl<'a> Variation<'a> {
    pub(super) fn new(
        worker: &Worker,
        board: &Goban,
        partition: &'a Partition,
        regions: Regions<'a>,
        turn: Turn,
    ) -> Variation<'a> {
        let states = regions
            .all
            .iter()
            .map(|valued| valued.region.borrow().state);
        Variation {
            partition,
            beyond_threat: partition.given | partition.seem_dead | partition.dead(board),
            regions,
            search: KoSearch::new(worker, regions),
            board: board.clone(),
            states: states.collect(),
            turn,
        }
    }

    /// The sum of the regions in some states, but for one.
    fn sum(&self, worker: &mut Worker, states: &[State], left_out: Option<usize>) -> Result<Sum> {
        let mut sum = Sum::zero();
        for (region, state) in states.iter().enumerate() {
            if Some(region) != left_out {
                sum = self.regions.add(worker, sum, region, state, 0)?;
            }
        }
        Ok(sum)
    }

    /// The connected parts that are still in play.
    fn parts(&self) -> Vec<Part> {
        let mut parts = Vec::new();
        for (region, state) in self.states.iter().enumerate() {
            let split = self.regions.local(region).split(state);
            parts.extend(split.parts.into_iter().map(|state| Part { region, state }));
        }
        parts
    }

    pub(super) fn has_ko(&self, worker: &mut Worker) -> Result<bool> {
        let sum = self.sum(worker, &self.states, None)?;
        Ok(self.regions.exact_value(worker, &sum)?.is_none())
    }

    /// The score of the player to move.
    pub(super) fn score(&mut self, worker: &mut Worker) -> Result<i64> {
        self.score_with(worker, self.turn)
    }

    fn score_with(&mut self, worker: &mut Worker, turn: Turn) -> Result<i64> {
        let sum = self.sum(worker, &self.states, None)?;
        self.search.score(worker, &Position { sum, turn })
    }
}

/// The moves worth a try.
impl Variation<'_> {
    /// The moves that gain, in the hottest part first, and then the neutral ones.
    fn choices(&self, worker: &mut Worker) -> Result<Vec<Choice>> {
        let store = worker.store();
        let mut parts = Vec::new();
        for part in self.parts() {
            let bounds = self.regions.bounds(worker, &part)?;
            let temperature = worker.temperature(bounds.sure_for(self.turn.mover))?;
            parts.push(RatedPart {
                part,
                bounds,
                temperature,
            });
        }
        parts.sort_by(|a, b| store.num_cmp(b.temperature, a.temperature));

        let mut choices = Vec::new();
        for RatedPart { part, bounds, .. } in &parts {
            if !bounds.exact().is_some_and(Value::is_number) {
                let moves = self.regions.moves(worker, part, self.turn)?;
                self.add_choices(&mut choices, part.region, moves);
            }
        }
        for RatedPart { part, .. } in &parts {
            self.add_choices(&mut choices, part.region, self.neutral_moves(part));
        }
        for RatedPart { part, .. } in &parts {
            let moves = self.regions.pending_moves(worker, part, self.turn)?;
            self.add_choices(&mut choices, part.region, moves);
        }
        // Even a move in a settled part may serve as a ko threat.
        let has_ko = parts.iter().any(|rated| rated.bounds.exact().is_none());
        if has_ko && self.regions.threats == Threats::Played && self.turn.ban.is_some() {
            for RatedPart { part, .. } in &parts {
                let moves = self.regions.moves(worker, part, self.turn)?;
                self.add_choices(&mut choices, part.region, moves);
            }
        }
        Ok(choices)
    }

    /// Adds those moves of a part that are new, each as a move of its whole region.
    fn add_choices(&self, choices: &mut Vec<Choice>, region: usize, mut moves: Vec<LocalMove>) {
        let local = self.regions.local(region);
        let mover = self.turn.mover;
        // Of equal moves, the quiet one is the easier to follow, and leans less on assumptions.
        moves.sort_by_cached_key(|made| {
            let replies = local.moves(made.next, mover.opponent(), made.next.points);
            replies.map(|reply| reply.gain.abs()).max().unwrap_or(0)
        });
        for LocalMove { point, .. } in moves {
            let is_same = |other: &Choice| other.region == region && other.made.point == point;
            if local.stand_ins.contains(point) || choices.iter().any(is_same) {
                continue;
            }
            if let Some(made) = local.play(&self.states[region], mover, point) {
                choices.push(Choice {
                    region,
                    made,
                    place: local.places[point],
                });
            }
        }
    }

    /// The mover's moves at points that touch living stones of both colours, but for self-atari.
    fn neutral_moves(&self, part: &Part) -> Vec<LocalMove> {
        let local = self.regions.local(part.region);
        let Turn { mover, ban, .. } = self.turn;
        let [black, white] = Player::each(|player| {
            let living = self.board.stones[player] - self.partition.seem_dead;
            self.board.neighbours(living)
        });
        let neutral = (black & white) - ban.map_or(Points::NONE, Points::single);
        let avoids_atari = |&LocalMove { point, next, .. }: &LocalMove| {
            let has_joined_safe_stones = !next.points.contains(point);
            let chain = local.flood(u64::single(point), next.stones[mover]);
            has_joined_safe_stones || local.liberties(&next, chain).count() > 1
        };
        let moves = local.moves(part.state, mover, local.numbered(neutral));
        moves.filter(avoids_atari).collect()
    }

    /// The points where a move gains something. A threat there would be a move like any other.
    pub(super) fn contested(&self, worker: &mut Worker) -> Result<Points> {
        let mut points = Points::NONE;
        for part in self.parts() {
            let value = self.regions.bounds(worker, &part)?.exact();
            if value.is_some_and(|value| !is_hot(worker.store(), value)) {
                continue;
            }
            for mover in Player::BOTH {
                for made in self
                    .regions
                    .moves(worker, &part, Turn::first(mover, None))?
                {
                    let touched = u64::single(made.point) | made.captured;
                    points |= self.regions.local(part.region).on_board(touched);
                }
            }
        }
        Ok(points)
    }

    /// A player's ko threats, away from the `contested` points.
    pub(super) fn threats(
        &self,
        worker: &mut Worker,
        player: Player,
        contested: Points,
    ) -> Result<Vec<Threat>> {
        let board = &self.board;
        // A lone stone beside a contested point may be the stone of the ko itself.
        let beside_contested = board.chains_among(board.chains_at(board.neighbours(contested)));
        let ko_stones: Points = beside_contested
            .filter(|chain| chain.count() == 1)
            .collect();
        let targets = board.stones[player.opponent()] - self.beyond_threat - ko_stones;
        let reserved = contested | self.partition.territory[player];
        ko_threats(worker, board, player, targets, reserved)
    }
}

/// The best moves.
impl Variation<'_> {
    /// Where the best moves are.
    pub(super) fn best_moves(&mut self, worker: &mut Worker) -> Result<Vec<usize>> {
        let goal = self.score(worker)?;
        let choices = self.moves_that_get(worker, goal, Wanted::All)?;
        let mut places: Vec<usize> = choices.iter().map(|choice| choice.place).collect();
        if places.is_empty()
            && let Some(threat) = self.threat_that_gets(worker, goal)?
        {
            places.push(threat.play);
        }
        places.sort_unstable();
        Ok(places)
    }

    /// Adds to a line the best play until both pass, a position recurs, or a move disturbs what is
    /// assumed. A move with no point is a pass.
    pub(super) fn play_out(
        &mut self,
        worker: &mut Worker,
        line: &mut Vec<Option<usize>>,
    ) -> Result<()> {
        let mut seen = FxHashSet::default();
        while seen.insert((self.states.clone(), self.turn)) {
            let mover = self.turn.mover;
            let goal = self.score(worker)?;
            if let Some(choice) = self.moves_that_get(worker, goal, Wanted::First)?.pop() {
                if !self.put(mover, choice.place) {
                    break;
                }
                line.push(Some(choice.place));
                self.turn = self
                    .regions
                    .turn_after(choice.region, &choice.made, self.turn);
                if self.disturbs(choice.place) {
                    break;
                }
            } else if let Some(threat) = self.threat_that_gets(worker, goal)? {
                if !self.put(mover, threat.play) || !self.put(mover.opponent(), threat.answer) {
                    break;
                }
                line.extend([Some(threat.play), Some(threat.answer)]);
                self.turn = self.turn.after_threat().unwrap_or(self.turn);
            } else if self.turn.follows_pass {
                break;
            } else {
                line.push(None);
                self.turn = self.turn.after_pass();
            }
        }
        Ok(())
    }

    /// The moves that get the mover at least `goal`.
    fn moves_that_get(
        &mut self,
        worker: &mut Worker,
        goal: i64,
        wanted: Wanted,
    ) -> Result<Vec<Choice>> {
        let mut found = Vec::new();
        // For each region, the sum of the others as they stand, once it is needed.
        let mut sums_of_others: Vec<Option<Sum>> = vec![None; self.states.len()];
        for choice in self.choices(worker)? {
            let Choice {
                region,
                made,
                place,
            } = choice;
            let Some(board) = self.board.with_move(self.turn.mover, place, Points::NONE) else {
                continue;
            };
            let mut states = self.states.clone();
            states[region] = made.next;
            let gain = made.gain + fill_stand_ins(self.regions, &board, &mut states);

            let changes_others = (0..states.len())
                .any(|other| other != region && states[other] != self.states[other]);
            let others = if changes_others {
                self.sum(worker, &states, Some(region))?
            } else if let Some(sum) = &sums_of_others[region] {
                sum.clone()
            } else {
                let sum = self.sum(worker, &self.states, Some(region))?;
                sums_of_others[region].insert(sum).clone()
            };
            let next = Position {
                sum: self
                    .regions
                    .add(worker, others, region, &states[region], gain)?,
                turn: self.regions.turn_after(region, &made, self.turn),
            };
            if self.search.achieves(worker, next, goal)?
                && !self.is_self_damage(worker, &board, place)?
            {
                found.push(choice);
                if wanted == Wanted::First {
                    break;
                }
            }
        }
        Ok(found)
    }

    /// A ko threat, if lifting the ban gets the mover `goal`.
    fn threat_that_gets(&mut self, worker: &mut Worker, goal: i64) -> Result<Option<Threat>> {
        let Some(lifted) = self.turn.after_threat() else {
            return Ok(None);
        };
        if self.score_with(worker, lifted)? < goal {
            return Ok(None);
        }
        let contested = self.contested(worker)?;
        let threats = self.threats(worker, self.turn.mover, contested)?;
        Ok(threats.first().copied())
    }

    /// Puts a stone on the board and in its region, if it has one. It says whether that was legal.
    fn put(&mut self, player: Player, place: usize) -> bool {
        for (region, state) in self.states.iter_mut().enumerate() {
            let local = self.regions.local(region);
            let point = local.numbered(Points::single(place));
            if let Some(made) = local.moves(*state, player, point).next() {
                *state = made.next;
            }
        }
        let is_legal = self.board.play(player, place).is_ok();
        fill_stand_ins(self.regions, &self.board, &mut self.states);
        is_legal
    }

    /// Whether a move brings a chain that is only assumed to be safe into danger, so that the
    /// analysis no longer holds.
    fn disturbs(&self, place: usize) -> bool {
        let board = &self.board;
        let stone = Points::single(place);
        let touched = board.chains_at(board.neighbours(stone) | stone);
        board.chains_among(touched).any(|chain| {
            chain.intersects(self.partition.suspect)
                && board.liberties(chain).count() <= FEW_LIBERTIES
        })
    }

    /// Whether a move lets the other player capture the mover's own chain, though it is assumed to
    /// be safe.
    fn is_self_damage(&self, worker: &mut Worker, after: &Goban, place: usize) -> Result<bool> {
        let chain = after.chains_at(Points::single(place));
        if !chain.intersects(self.partition.assumed) {
            return Ok(false);
        }
        let mut tactics = Tactics::new(self.turn.mover.opponent(), Points::NONE, chain);
        Ok(tactics.attack(worker, after, chain)?.is_some())
    }
}

/// Takes from each block the outside liberties that it has lost on the board. It returns what that
/// captures, in Black's favour.
fn fill_stand_ins(regions: Regions, board: &Goban, states: &mut [State]) -> i64 {
    let mut gain = 0;
    for (region, state) in states.iter_mut().enumerate() {
        let local = regions.local(region);
        for liberties in &local.outside_liberties {
            let kept = (liberties.on_board & board.empty()).count() as usize;
            for point in (liberties.stand_ins & state.empty()).iter().skip(kept) {
                if let Some(made) = local.play(state, liberties.owner.opponent(), point) {
                    *state = made.next;
                    gain += made.gain;
                }
            }
        }
    }
    gain
}
