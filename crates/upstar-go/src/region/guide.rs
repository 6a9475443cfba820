//! Which positions of a large region are settled, and which of their moves gain, by alpha-beta
//! search.

use rustc_hash::FxHashMap;
use upstar_value::{Player, Result, Worker};

use super::assumptions::Assumptions;
use super::local::LocalBoard;
use super::state::{LocalMove, Moves, State};
use super::stops::StopSearch;

/// A move is followed if it gets up to so much less than the best, since it may keep sente.
const PRICE_OF_SENTE: i64 = 1;
/// A threat this large is answered in an endgame. It is measured only roughly, and not played out.
const LARGE_THREAT: i64 = 6;

pub(crate) struct Guide {
    pub(crate) stops: StopSearch,
    /// For each connected state, who had just moved when it was first met, if anybody had.
    last_movers: FxHashMap<State, Option<Player>>,
    /// The moves of the connected states, once they are found.
    known_moves: FxHashMap<(State, Player), Vec<LocalMove>>,
}

impl Guide {
    pub(super) fn new(worker: &Worker, assumptions: Assumptions) -> Guide {
        Guide {
            stops: StopSearch::new(worker, assumptions),
            last_movers: FxHashMap::default(),
            known_moves: FxHashMap::default(),
        }
    }

    /// Black's score in a connected state, if it does not matter who starts.
    pub(super) fn settled_score(
        &mut self,
        worker: &mut Worker,
        local: &LocalBoard,
        part: &State,
    ) -> Result<Option<i64>> {
        // The search that led here has the score with the other player to move in its table.
        let last_mover = self.last_movers.entry(*part).or_default();
        let last_mover = last_mover.unwrap_or(Player::Left);
        let if_answered = self
            .stops
            .stop(worker, local, part, last_mover.opponent())?;
        let one_more = last_mover.signed(if_answered) + 1;
        let has_follow_up = self.stops.gets(worker, local, part, last_mover, one_more)?;
        if has_follow_up || self.has_open_ko(worker, local, part, if_answered)? {
            return Ok(None);
        }
        Ok(Some(if_answered))
    }

    /// Whether a ko is still to be filled, though it does not matter who starts without outside
    /// threats.
    fn has_open_ko(
        &mut self,
        worker: &mut Worker,
        local: &LocalBoard,
        part: &State,
        score: i64,
    ) -> Result<bool> {
        let can_take_ko = |player| {
            let moves = self.stops.moves(local, part, player);
            moves.iter().any(|made| made.ko.is_some())
        };
        if !Player::BOTH.into_iter().any(can_take_ko) {
            return Ok(false);
        }
        Ok(self.stops.adjudicate(worker, local, part, Player::Left)? != score)
    }

    /// A player's moves that gain.
    pub(super) fn moves(
        &mut self,
        worker: &mut Worker,
        local: &LocalBoard,
        state: &State,
        player: Player,
    ) -> Result<Moves> {
        let mut moves = Moves::new();
        for part in local.split(state).parts {
            if !self.known_moves.contains_key(&(part, player)) {
                let found = self.find_moves(worker, local, &part, player)?;
                self.known_moves.insert((part, player), found);
            }
            let others = state.without(part.points);
            for &made in &self.known_moves[&(part, player)] {
                let next = made.next.union(&others);
                moves.push(LocalMove { next, ..made });
            }
        }
        Ok(moves)
    }

    fn find_moves(
        &mut self,
        worker: &mut Worker,
        local: &LocalBoard,
        part: &State,
        player: Player,
    ) -> Result<Vec<LocalMove>> {
        if self.settled_score(worker, local, part)?.is_some() {
            return Ok(Vec::new());
        }
        if let Some(made) = self.large_threat(worker, local, part, player)? {
            return Ok(vec![made]);
        }

        // A move must come near the best, and also do better than letting the other player start.
        let best = player.signed(self.stops.stop(worker, local, part, player)?);
        let mut beats_waiting = |score: i64| {
            self.stops
                .gets(worker, local, part, player.opponent(), 1 - score)
        };
        let mut goal = best - PRICE_OF_SENTE;
        while goal < best && !beats_waiting(goal)? {
            goal += 1;
        }
        let does_best_gain = beats_waiting(best)?;

        let mut moves = Vec::new();
        for made in self.stops.moves(local, part, player) {
            let is_followed = self.stops.achieves(worker, local, player, &made, goal)?
                && (does_best_gain || self.improves(worker, local, part, player, &made)?);
            if is_followed {
                for next in local.split(&made.next).parts {
                    self.last_movers.entry(next).or_insert(Some(player));
                }
                moves.push(made);
            }
        }
        Ok(moves)
    }

    /// The moves that a settled state still needs: those that would improve the player's score if
    /// both passed next, where passing now does not give the state's value. Two plays that are
    /// miai are such.
    pub(crate) fn pending_moves(
        &mut self,
        worker: &mut Worker,
        local: &LocalBoard,
        part: &State,
        player: Player,
    ) -> Result<Moves> {
        let mut moves = Moves::new();
        let as_it_stands = self.stops.adjudicate(worker, local, part, player)?;
        let settled_score = self.settled_score(worker, local, part)?;
        if settled_score.is_none_or(|score| score == as_it_stands) {
            return Ok(moves);
        }
        for made in self.stops.moves(local, part, player) {
            if self.improves(worker, local, part, player, &made)? {
                moves.push(made);
            }
        }
        Ok(moves)
    }

    /// Whether a move takes or fills a ko, or would improve its player's score if both passed
    /// next.
    fn improves(
        &mut self,
        worker: &mut Worker,
        local: &LocalBoard,
        part: &State,
        player: Player,
        made: &LocalMove,
    ) -> Result<bool> {
        let enemy_move = local.play(part, player.opponent(), made.point);
        let fills_ko = enemy_move.is_some_and(|enemy_move| enemy_move.ko.is_some());
        if made.ko.is_some() || fills_ko {
            return Ok(true);
        }
        let before = self.stops.adjudicate(worker, local, part, player)?;
        let after = self
            .stops
            .adjudicate(worker, local, &made.next, player.opponent())?;
        Ok(player.signed(made.gain + after - before) > 0)
    }

    /// If the player has just made a large threat, the move that carries it out. It ends play in
    /// the part, and gains at least half of what it could, since its size is found by doubling.
    fn large_threat(
        &mut self,
        worker: &mut Worker,
        local: &LocalBoard,
        part: &State,
        player: Player,
    ) -> Result<Option<LocalMove>> {
        if self.last_movers.get(part) != Some(&Some(player)) {
            return Ok(None);
        }
        let if_answered = player.signed(self.stops.stop(worker, local, part, player.opponent())?);
        let mut follow_up = None;
        let mut size = LARGE_THREAT;
        while self
            .stops
            .gets(worker, local, part, player, if_answered + size)?
        {
            follow_up = self.stops.best_point(part, player).map(|point| LocalMove {
                point,
                captured: 0,
                gain: player.signed(if_answered + size),
                ko: None,
                next: State::default(),
            });
            size *= 2;
        }
        Ok(follow_up)
    }
}
