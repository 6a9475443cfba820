//! Best play on the board itself: the first moves, and a whole line down to the last neutral point.

use rustc_hash::FxHashSet;
use upstar_value::{Player, Result, Value, Worker};

use super::ending::Endgame;
use super::fight::{Fight, Part, Sum, Turn};
use crate::board::Goban;
use crate::points::{Layout, Points, Set};
use crate::reading::Tactics;
use crate::region::{Made, State};

/// A suspect chain with so few liberties is read again.
const FEW_LIBERTIES: u32 = 3;

/// The board and its regions as they stand in some line of play.
pub(super) struct Game<'a> {
    endgame: &'a Endgame<'a>,
    pub(super) fight: Fight<'a>,
    board: Goban,
    states: Vec<State>,
    pub(super) turn: Turn,
}

/// A move, and its region.
#[derive(Clone, Copy)]
struct Choice {
    region: usize,
    made: Made,
}

impl<'a> Game<'a> {
    pub(super) fn new(endgame: &'a Endgame<'a>, fight: Fight<'a>, turn: Turn) -> Game<'a> {
        let states = fight
            .regions
            .iter()
            .map(|region| region.borrow().state)
            .collect();
        Game {
            endgame,
            fight,
            board: endgame.scene.board.clone(),
            states,
            turn,
        }
    }

    /// The sum of the regions in some states, but for one.
    fn sum(&self, worker: &mut Worker, states: &[State], left_out: Option<usize>) -> Result<Sum> {
        let mut sum = Sum {
            rest: Value::ZERO,
            parts: Default::default(),
        };
        for (region, state) in states
            .iter()
            .enumerate()
            .filter(|&(region, _)| Some(region) != left_out)
        {
            sum = self.fight.with(worker, sum, region, state, 0)?;
        }
        Ok(sum)
    }

    /// The connected parts that are still in play.
    fn parts(&self) -> Vec<Part> {
        let mut parts = Vec::new();
        for (region, state) in self.states.iter().enumerate() {
            let split = self.fight.regions[region].borrow().local.split(state);
            parts.extend(split.parts.into_iter().map(|state| Part { region, state }));
        }
        parts
    }

    pub(super) fn has_ko(&self, worker: &mut Worker) -> Result<bool> {
        let sum = self.sum(worker, &self.states, None)?;
        Ok(self.fight.without_ko(worker, &sum)?.is_none())
    }

    /// The score of the player to move.
    pub(super) fn score(&mut self, worker: &mut Worker) -> Result<i64> {
        let sum = self.sum(worker, &self.states, None)?;
        self.fight.score(worker, &sum, self.turn)
    }

    fn place(&self, choice: &Choice) -> usize {
        self.fight.regions[choice.region].borrow().local.places[choice.made.point]
    }

    /// The mover's moves at points that touch living stones of both colours.
    fn neutral_moves(&self, part: &Part) -> Vec<Made> {
        let local = &self.fight.regions[part.region].borrow().local;
        let living = |player: Player| self.board.stones[player] - self.endgame.cut.seem_dead;
        let neutral =
            self.board.around(living(Player::Left)) & self.board.around(living(Player::Right));
        let banned = self.turn.ban.map_or(Points::default(), Points::single);
        let moves = local.moves(
            part.state,
            self.turn.mover,
            local.numbered(neutral - banned),
        );
        let has_room = |made: &Made| {
            let chain = local.flood(u64::single(made.point), made.next.stones[self.turn.mover]);
            !made.next.points.has(made.point)
                || (local.around(chain) & made.next.empty()).count() > 1
        };
        moves.filter(has_room).collect()
    }

    fn pending_moves(&self, worker: &mut Worker, part: &Part) -> Result<Vec<Made>> {
        let mut region = self.fight.regions[part.region].borrow_mut();
        let (local, values) = region.under(self.fight.scoring);
        let Some(guide) = &mut values.guide else {
            return Ok(Vec::new());
        };
        let mut moves = guide
            .pending_moves(worker, local, &part.state, self.turn.mover)?
            .into_vec();
        moves.retain(|made| Some(local.places[made.point]) != self.turn.ban);
        Ok(moves)
    }

    /// The moves worth a try, in the hottest part first, and the neutral ones last.
    fn choices(&self, worker: &mut Worker) -> Result<Vec<Choice>> {
        let store = worker.store();
        let mut parts = Vec::new();
        for part in self.parts() {
            let bounds = self.fight.bounds(worker, &part)?;
            parts.push((worker.temperature(bounds.0[self.turn.mover])?, bounds, part));
        }
        parts.sort_by(|(a, ..), (b, ..)| store.num_cmp(*b, *a));
        let has_ko = parts.iter().any(|(_, bounds, _)| bounds.exact().is_none());

        let mut choices = Vec::<Choice>::new();
        let mut add = |part: &Part, mut moves: Vec<Made>| {
            let local = &self.fight.regions[part.region].borrow().local;
            // Of equal moves, the quiet one is the easier to follow, and leans less on assumptions.
            moves.sort_by_cached_key(|made| {
                let replies = local.moves(made.next, self.turn.mover.opponent(), made.next.points);
                replies.map(|reply| reply.gain.abs()).max().unwrap_or(0)
            });
            for point in moves
                .into_iter()
                .map(|made| made.point)
                .filter(|&point| !local.stand_ins.has(point))
            {
                if !choices
                    .iter()
                    .any(|other| other.region == part.region && other.made.point == point)
                {
                    let made = local.play(&self.states[part.region], self.turn.mover, point);
                    choices.extend(made.map(|made| Choice {
                        region: part.region,
                        made,
                    }));
                }
            }
        };
        for (_, bounds, part) in &parts {
            if !bounds.exact().is_some_and(Value::is_number) {
                add(part, self.fight.moves(worker, part, self.turn)?);
            }
        }
        for (.., part) in &parts {
            add(part, self.neutral_moves(part));
        }
        for (.., part) in &parts {
            add(part, self.pending_moves(worker, part)?);
        }
        if has_ko && self.fight.is_exhaustive && self.turn.ban.is_some() {
            for (.., part) in &parts {
                add(part, self.fight.moves(worker, part, self.turn)?);
            }
        }
        Ok(choices)
    }

    /// The moves that get the mover at least `goal`: all of them, or only the first.
    fn moves_that_get(
        &mut self,
        worker: &mut Worker,
        goal: i64,
        wants_all: bool,
    ) -> Result<Vec<Choice>> {
        let mut found = Vec::new();
        let mut others: Vec<Option<Sum>> = vec![None; self.states.len()];
        for choice in self.choices(worker)? {
            let Choice { region, made } = choice;
            let Some(board) =
                self.board
                    .with_move(self.turn.mover, self.place(&choice), Points::default())
            else {
                continue;
            };
            let mut states = self.states.clone();
            states[region] = made.next;
            let gain = made.gain + self.fill_stand_ins(&board, &mut states);
            let is_alone = (0..states.len())
                .all(|other| other == region || states[other] == self.states[other]);
            let rest = match &others[region] {
                _ if !is_alone => self.sum(worker, &states, Some(region))?,
                Some(sum) => sum.clone(),
                None => others[region]
                    .insert(self.sum(worker, &self.states, Some(region))?)
                    .clone(),
            };
            let sum = self
                .fight
                .with(worker, rest, region, &states[region], gain)?;
            let turn = self.fight.turn_after(region, &made, self.turn);
            if self
                .fight
                .achieves(worker, sum, turn, goal - self.fight.stone())?
                && !self.is_self_damage(worker, &board, self.place(&choice))?
            {
                found.push(choice);
                if !wants_all {
                    break;
                }
            }
        }
        Ok(found)
    }

    /// Where the best moves are.
    pub(super) fn best_moves(&mut self, worker: &mut Worker) -> Result<Vec<usize>> {
        let goal = self.score(worker)?;
        let choices = self.moves_that_get(worker, goal, true)?;
        let mut places: Vec<usize> = choices.iter().map(|choice| self.place(choice)).collect();
        if places.is_empty()
            && let Some([threat, _]) = self.threat_that_gets(worker, goal)?
        {
            places.push(threat);
        }
        places.sort_unstable();
        Ok(places)
    }

    /// A ko threat and its answer, if lifting the ban gets the mover `goal`.
    fn threat_that_gets(&mut self, worker: &mut Worker, goal: i64) -> Result<Option<[usize; 2]>> {
        let Some(lifted) = self.turn.after_threat() else {
            return Ok(None);
        };
        let sum = self.sum(worker, &self.states, None)?;
        if self.fight.score(worker, &sum, lifted)? < goal {
            return Ok(None);
        }
        let contested = self.contested(worker)?;
        let threats = self
            .endgame
            .threats(worker, &self.board, self.turn.mover, contested)?;
        Ok(threats.first().map(|threat| [threat.play, threat.answer]))
    }

    /// The points where a move gains something. A threat there would be a move like any other.
    pub(super) fn contested(&self, worker: &mut Worker) -> Result<Points> {
        let store = worker.store();
        let mut points = Points::default();
        for part in self.parts() {
            let value = self.fight.bounds(worker, &part)?.exact();
            if value.is_some_and(|value| {
                store.stop(value, Player::Left) == store.stop(value, Player::Right)
            }) {
                continue;
            }
            for mover in Player::BOTH {
                for made in self.fight.moves(
                    worker,
                    &part,
                    Turn {
                        mover,
                        ban: None,
                        ..self.turn
                    },
                )? {
                    let local = &self.fight.regions[part.region].borrow().local;
                    points = points | local.on_board(u64::single(made.point) | made.captured);
                }
            }
        }
        Ok(points)
    }

    /// Puts a stone on the board and in its region, if it has one. It says whether that was legal.
    fn put(&mut self, player: Player, place: usize) -> bool {
        for (region, state) in self.fight.regions.iter().zip(&mut self.states) {
            let local = &region.borrow().local;
            if let Some(made) = local
                .moves(*state, player, local.numbered(Points::single(place)))
                .next()
            {
                *state = made.next;
            }
        }
        let is_legal = self.board.play(player, place).is_ok();
        let mut states = std::mem::take(&mut self.states);
        self.fill_stand_ins(&self.board, &mut states);
        self.states = states;
        is_legal
    }

    /// Takes from each block the outside liberties that it has lost on the board. It returns what that captures.
    fn fill_stand_ins(&self, board: &Goban, states: &mut [State]) -> i64 {
        let mut gain = 0;
        for (region, state) in self.fight.regions.iter().zip(states) {
            let local = &region.borrow().local;
            for liberties in &local.outside_liberties {
                let kept = (liberties.on_board & board.empty()).count() as usize;
                for point in (liberties.stand_ins & state.empty()).each().skip(kept) {
                    if let Some(made) = local.play(state, liberties.owner.opponent(), point) {
                        *state = made.next;
                        gain += made.gain;
                    }
                }
            }
        }
        gain
    }

    /// Whether a move brings a chain that is only assumed to be safe into danger, so that the analysis no
    /// longer holds.
    fn disturbs(&self, place: usize) -> bool {
        let stone = Points::single(place);
        let chains = self
            .board
            .chains_among(self.board.chains_at(self.board.around(stone) | stone));
        let mut suspects = chains.filter(|chain| chain.meets(self.endgame.cut.suspect));
        suspects.any(|chain| self.board.liberties(chain).count() <= FEW_LIBERTIES)
    }

    /// Whether a move lets the other player capture the mover's own chain, though it is assumed to be safe.
    fn is_self_damage(&self, worker: &mut Worker, after: &Goban, place: usize) -> Result<bool> {
        let chain = after.chains_at(Points::single(place));
        if !chain.meets(self.endgame.cut.assumed) {
            return Ok(false);
        }
        let mut tactics = Tactics::new(self.turn.mover.opponent(), Points::default(), chain);
        Ok(tactics.attack(worker, after, chain)?.is_some())
    }

    /// Best play until both pass, or until a move disturbs what is assumed. A move with no point is a pass.
    pub(super) fn play_out(
        &mut self,
        worker: &mut Worker,
        line: &mut Vec<Option<usize>>,
    ) -> Result<()> {
        let mut seen = FxHashSet::default();
        while seen.insert((self.states.clone(), self.turn)) {
            let mover = self.turn.mover;
            let goal = self.score(worker)?;
            if let Some(choice) = self.moves_that_get(worker, goal, false)?.pop() {
                let place = self.place(&choice);
                if !self.put(mover, place) {
                    break;
                }
                line.push(Some(place));
                self.turn = self
                    .fight
                    .turn_after(choice.region, &choice.made, self.turn);
                if self.disturbs(place) {
                    break;
                }
            } else if let Some([threat, answer]) = self.threat_that_gets(worker, goal)? {
                if !self.put(mover, threat) || !self.put(mover.opponent(), answer) {
                    break;
                }
                line.extend([Some(threat), Some(answer)]);
                self.turn = self.turn.after_threat().unwrap_or(self.turn);
            } else if self.turn.has_passed {
                break;
            } else {
                line.push(None);
                self.turn = self.turn.after_pass();
            }
        }
        Ok(())
    }
}
