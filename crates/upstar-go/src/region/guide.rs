//! Which positions of a large region are settled, and which of their moves gain, by alpha-beta search.

use rustc_hash::FxHashMap;
use upstar_value::{Player, Result, Worker};

use super::local::{Local, Made, State};
use super::stops::{Assumptions, Stops};
use super::values::Moves;

/// A move is followed if it gets up to so much less than the best, since it may keep sente.
const PRICE_OF_SENTE: i64 = 1;
/// A threat this large is answered in an endgame. It is measured only roughly, and not played out.
const LARGE_THREAT: i64 = 6;

pub(crate) struct Guide {
    pub(crate) stops: Stops,
    /// Who moved last, for the connected states that moves have led to.
    last_movers: FxHashMap<State, Option<Player>>,
    /// The moves of the connected states, once they are found.
    known_moves: FxHashMap<(State, Player), Vec<Made>>,
}

impl Guide {
    pub(super) fn new(worker: &Worker, assumptions: Assumptions) -> Guide {
        Guide {
            stops: Stops::new(worker, assumptions),
            last_movers: FxHashMap::default(),
            known_moves: FxHashMap::default(),
        }
    }

    /// Black's score in a connected state, if it does not matter who starts.
    pub(super) fn settled_score(
        &mut self,
        worker: &mut Worker,
        local: &Local,
        part: &State,
    ) -> Result<Option<i64>> {
        let last_mover = self
            .last_movers
            .entry(*part)
            .or_default()
            .unwrap_or(Player::Left);
        let answered = self
            .stops
            .stop(worker, local, part, last_mover.opponent())?;
        let is_hot = self.stops.gets(
            worker,
            local,
            part,
            last_mover,
            last_mover.signed(answered) + 1,
        )?;
        Ok((!is_hot && !self.has_open_ko(worker, local, part, answered)?).then_some(answered))
    }

    /// Whether a ko is still to be filled, though it does not matter who starts without outside threats.
    fn has_open_ko(
        &mut self,
        worker: &mut Worker,
        local: &Local,
        part: &State,
        score: i64,
    ) -> Result<bool> {
        let takes_ko = |player| {
            self.stops
                .moves(local, part, player)
                .iter()
                .any(|made| made.ko.is_some())
        };
        Ok(Player::BOTH.into_iter().any(takes_ko)
            && self.stops.adjudicate(worker, local, part, Player::Left)? != score)
    }

    /// A player's moves that gain.
    pub(super) fn moves(
        &mut self,
        worker: &mut Worker,
        local: &Local,
        state: &State,
        player: Player,
    ) -> Result<Moves> {
        let mut moves = Moves::new();
        for part in local.split(state).parts {
            if !self.known_moves.contains_key(&(part, player)) {
                let found = self.find_moves(worker, local, &part, player)?;
                self.known_moves.insert((part, player), found);
            }
            let others = state.within(state.points & !part.points);
            let known = self.known_moves[&(part, player)].iter();
            moves.extend(known.map(|&made| Made {
                next: made.next.with(&others),
                ..made
            }));
        }
        Ok(moves)
    }

    fn find_moves(
        &mut self,
        worker: &mut Worker,
        local: &Local,
        part: &State,
        player: Player,
    ) -> Result<Vec<Made>> {
        if self.settled_score(worker, local, part)?.is_some() {
            return Ok(Vec::new());
        } else if let Some(made) = self.large_threat(worker, local, part, player)? {
            return Ok(vec![made]);
        }
        let best = player.signed(self.stops.stop(worker, local, part, player)?);
        let mut goal = best - PRICE_OF_SENTE;
        // A move must also do better than letting the other player start.
        while goal < best
            && !self
                .stops
                .gets(worker, local, part, player.opponent(), 1 - goal)?
        {
            goal += 1;
        }
        let gains = self
            .stops
            .gets(worker, local, part, player.opponent(), 1 - best)?;
        let mut moves = Vec::new();
        for made in self.stops.moves(local, part, player) {
            if self.stops.achieves(worker, local, player, &made, goal)?
                && (gains || self.improves(worker, local, part, player, &made)?)
            {
                for next in local.split(&made.next).parts {
                    self.last_movers.entry(next).or_insert(Some(player));
                }
                moves.push(made);
            }
        }
        Ok(moves)
    }

    /// The moves that a settled state still needs: those that would improve the player's score if both passed
    /// next, where passing now does not give the state's value. Two plays that are miai are such.
    pub(crate) fn pending_moves(
        &mut self,
        worker: &mut Worker,
        local: &Local,
        part: &State,
        player: Player,
    ) -> Result<Moves> {
        let mut moves = Moves::new();
        let as_it_stands = self.stops.adjudicate(worker, local, part, player)?;
        if self
            .settled_score(worker, local, part)?
            .is_none_or(|score| score == as_it_stands)
        {
            return Ok(moves);
        }
        for made in self.stops.moves(local, part, player) {
            if self.improves(worker, local, part, player, &made)? {
                moves.push(made);
            }
        }
        Ok(moves)
    }

    /// Whether a move takes or fills a ko, or would improve its player's score if both passed next.
    fn improves(
        &mut self,
        worker: &mut Worker,
        local: &Local,
        part: &State,
        player: Player,
        made: &Made,
    ) -> Result<bool> {
        let enemy_move = local.play(part, player.opponent(), made.point);
        if made.ko.is_some() || enemy_move.is_some_and(|made| made.ko.is_some()) {
            return Ok(true);
        }
        let before = self.stops.adjudicate(worker, local, part, player)?;
        let after = made.gain
            + self
                .stops
                .adjudicate(worker, local, &made.next, player.opponent())?;
        Ok(player.signed(after - before) > 0)
    }

    /// If the player has just made a large threat, the move that carries it out. It ends play in the part, and
    /// gains at least half of what it could.
    fn large_threat(
        &mut self,
        worker: &mut Worker,
        local: &Local,
        part: &State,
        player: Player,
    ) -> Result<Option<Made>> {
        if self.last_movers.get(part) != Some(&Some(player)) {
            return Ok(None);
        }
        let answered = player.signed(self.stops.stop(worker, local, part, player.opponent())?);
        let mut found = None;
        let mut size = LARGE_THREAT;
        while self
            .stops
            .gets(worker, local, part, player, answered + size)?
        {
            let gain = player.signed(answered + size);
            let made = |point| Made {
                point,
                captured: 0,
                gain,
                ko: None,
                next: State::default(),
            };
            found = self.stops.best_point(part, player).map(made);
            size *= 2;
        }
        Ok(found)
    }
}
