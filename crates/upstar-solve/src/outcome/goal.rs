//! The search for games that are won by reaching a goal.
//!
//! Each result comes with the winner's carrier. When a move fails, only moves inside the carrier of
//! its refutation are still worth trying.

use std::sync::RwLock;

use upstar_rules::goal::{Goal, PositionalGame, Set, Stones, Study};
use upstar_value::table::hash;
use upstar_value::{ByPlayer, Outcome, Player, Result, Worker, Working};

use super::{Record, Step, Table, Team, drive};
use crate::Solver;

struct Search<'a> {
    goal: &'a dyn Goal,
    team: Team<'a>,
    hero: Player,
}

impl Search<'_> {
    fn key(&self, stones: Stones, mover: Player) -> (u64, smallvec::SmallVec<[u64; 5]>) {
        let ([left, right], mut key) = (stones.0, smallvec::SmallVec::new());
        key.extend([
            2 * self.hero as u64 + mover as u64,
            left as u64,
            right as u64,
        ]);
        key.extend(
            [left, right]
                .map(|set| (set >> 64) as u64)
                .into_iter()
                .filter(|_| (left | right) >> 64 != 0),
        );
        (hash(&key), key)
    }

    /// A record holds the first 64 cells of a carrier, and all later ones are taken to be in it.
    fn look_up(&self, stones: Stones, mover: Player) -> Option<(bool, Set)> {
        let (hash, key) = self.key(stones, mover);
        self.team
            .table
            .get(hash, &key)
            .map(|record| (record.flags == 1, Set::MAX << 64 | Set::from(record.data)))
    }

    fn note(&self, stones: Stones, mover: Player, steps: u64, (succeeds, carrier): (bool, Set)) {
        let (hash, key) = self.key(stones, mover);
        self.team.table.update(hash, &key, steps, |_| Record {
            flags: succeeds.into(),
            data: carrier as u64,
        });
    }

    /// Whether the player to move gets what that player wants, and the winner's carrier.
    fn succeeds(&self, worker: &mut Worker, stones: Stones, mover: Player) -> Step<(bool, Set)> {
        if let Some(known) = self.look_up(stones, mover) {
            return Ok(known);
        }
        self.team.go_on()?;
        let start = worker.steps();
        worker.counters.positions += 1;
        worker.spend(if self.goal.has_draws() { 16 } else { 1000 })?;
        let found = match self.goal.study(stones, mover, self.hero) {
            Study::Decided(succeeds, carrier) => (succeeds, carrier),
            Study::Open {
                stones: filled,
                reserved,
                moves,
                threats,
            } => {
                let found = self.look_up(filled, mover).map_or_else(
                    || {
                        worker
                            .deeper(|worker| self.try_moves(worker, filled, mover, moves, threats))
                    },
                    Ok,
                )?;
                self.note(filled, mover, worker.steps() - start, found);
                (
                    found.0,
                    found.1 | reserved[if found.0 { mover } else { mover.opponent() }],
                )
            }
        };
        self.note(stones, mover, worker.steps() - start, found);
        Ok(found)
    }

    fn try_moves(
        &self,
        worker: &mut Worker,
        stones: Stones,
        mover: Player,
        mut moves: Vec<u32>,
        mut threats: Set,
    ) -> Step<(bool, Set)> {
        let after = |cell: u32| {
            ByPlayer::seen_by(mover, stones[mover] | 1 << cell, stones[mover.opponent()])
        };
        moves.sort_by_cached_key(|&cell| self.look_up(after(cell), mover.opponent()).is_none());
        let (
            mut worth_trying,
            mut next,
            count,
            Team {
                table, is_shared, ..
            },
        ) = (Set::MAX, 0, moves.len(), self.team);
        while let Some(&cell) = moves.get(next) {
            next += 1;
            let hash = self.key(after(cell), mover.opponent()).0;
            if worth_trying >> cell & 1 == 0 {
                continue;
            } else if is_shared && (2..=count).contains(&next) && table.is_busy(hash) {
                moves.push(cell);
                continue;
            }
            is_shared.then(|| table.set_busy(hash, true));
            let (is_answered, carrier) = self.succeeds(worker, after(cell), mover.opponent())?;
            is_shared.then(|| table.set_busy(hash, false));
            if !is_answered {
                return Ok((true, carrier | 1 << cell));
            }
            (worth_trying, threats) = (worth_trying & carrier, threats | carrier);
        }
        Ok((false, threats))
    }
}

impl Solver<'_> {
    /// Who wins when `first` starts, unless it is a draw.
    pub fn positional_winner(
        &mut self,
        contest: &PositionalGame,
        first: Player,
    ) -> Result<Option<Player>> {
        if contest.moves().is_empty() {
            return Ok(contest.winner());
        }
        let images = contest.goal.symmetries().into_iter().map(|image| {
            contest.stones.0.map(|set| {
                (0..).zip(&image).fold(0, |turned, (cell, to): (u32, _)| {
                    turned | (set >> cell & 1) << to
                })
            })
        });
        let (stones, goal) = (
            ByPlayer(images.fold(contest.stones.0, Ord::min)),
            &*contest.goal,
        );
        let memo = self.engine.memo(&contest.identity, || {
            RwLock::new(Table::new(self.store().meter()))
        });
        for hero in if goal.has_draws() {
            vec![first, first.opponent()]
        } else {
            vec![Player::Left]
        } {
            let succeeds = drive(self, &memo.1, &|worker, team| {
                Ok(Search { goal, team, hero }
                    .succeeds(worker, stones, first)?
                    .0)
            })?;
            if !goal.has_draws() || succeeds == (hero == first) {
                return Ok(Some(if succeeds { first } else { first.opponent() }));
            }
        }
        Ok(None)
    }

    /// Who wins.
    pub fn positional_outcome(&mut self, contest: &PositionalGame) -> Result<Outcome> {
        ByPlayer::try_from_fn(|first| self.positional_winner(contest, first))
            .map(Outcome::from_winners)
    }

    /// The moves of `player` after which `winner` wins, or with none, after which it is a draw.
    pub fn positional_moves(
        &mut self,
        contest: &PositionalGame,
        player: Player,
        winner: Option<Player>,
    ) -> Result<Vec<upstar_rules::Move>> {
        let mut found = Vec::new();
        for (made, next) in contest
            .moves()
            .into_iter()
            .map(|cell| contest.play(player, cell))
        {
            found.extend(
                (self.positional_winner(&next, player.opponent())? == winner).then_some(made),
            );
        }
        Ok(found)
    }
}
