//! The search for games that are won by reaching a goal, such as Hex, Y and k in a row.
//!
//! The rules study each position first. For Hex and Y they fill dead and captured cells, and use
//! virtual connections to decide it or to confine its moves. For k in a row they use threats, and
//! the bound of Erdős and Selfridge.
//!
//! Each result comes with the winner's *carrier*: the empty cells that the win depends on. When a
//! move fails, any move outside the carrier of its refutation fails in the same way, so only the
//! *mustplay* region, where all those carriers meet, is still worth trying.

use std::sync::RwLock;

use smallvec::SmallVec;
use upstar_rules::goal::{Goal, PositionalGame, Set, Stones, Study};
use upstar_value::table::hash;
use upstar_value::{ByPlayer, Player, Result, Worker, Working};

use crate::engine::Solver;
use crate::scheduler::{self, MoveQueue, SearchResult, SharedSearch};
use crate::transposition::{Record, TranspositionTable};

/// The steps that the study of a position takes: by threats in a game with draws, and by virtual
/// connections in one without.
const STEPS_FOR_THREATS: u64 = 16;
const STEPS_FOR_CONNECTIONS: u64 = 1000;

/// A position, and whose turn it is.
#[derive(Clone, Copy)]
struct Node {
    stones: Stones,
    mover: Player,
}

impl Node {
    fn after(self, cell: u32) -> Node {
        let Node { stones, mover } = self;
        let opponent = mover.opponent();
        Node {
            stones: ByPlayer::seen_by(mover, stones[mover] | 1 << cell, stones[opponent]),
            mover: opponent,
        }
    }
}

/// The result of a node.
#[derive(Clone, Copy)]
struct Solved {
    mover_succeeds: bool,
    /// That of whoever succeeds.
    carrier: Set,
}

/// A search with two results: `hero` succeeds by winning, and the opponent by preventing that.
struct GoalSearch<'a> {
    goal: &'a dyn Goal,
    shared: SharedSearch<'a>,
    hero: Player,
}

impl GoalSearch<'_> {
    /// The hero and the mover; the first 64 cells of each player; and the others, if any is taken.
    fn key(&self, node: Node) -> SmallVec<[u64; 5]> {
        let ByPlayer([left, right]) = node.stones;
        let players = 2 * self.hero as u64 + node.mover as u64;
        let mut key = SmallVec::from_slice(&[players, left as u64, right as u64]);
        if (left | right) >> 64 != 0 {
            key.extend_from_slice(&[(left >> 64) as u64, (right >> 64) as u64]);
        }
        key
    }

    fn look_up(&self, node: Node) -> Option<Solved> {
        let key = self.key(node);
        let record = self.shared.table.get(hash(&key), &key)?;
        // A record holds the first 64 cells of a carrier. A larger carrier is still a carrier, so
        // all later cells are taken to be in it.
        Some(Solved {
            mover_succeeds: record.flags == 1,
            carrier: Set::MAX << 64 | Set::from(record.data),
        })
    }

    fn store(&self, node: Node, solved: Solved, steps: u64) {
        let key = self.key(node);
        let record = Record {
            flags: solved.mover_succeeds.into(),
            data: solved.carrier as u64,
        };
        let table = self.shared.table;
        table.update(hash(&key), &key, steps, |_| record);
    }

    /// One node.
    fn search(&self, worker: &mut Worker, node: Node) -> SearchResult<Solved> {
        // Step 1. Table look-up.
        if let Some(known) = self.look_up(node) {
            return Ok(known);
        }
        self.shared.check_recall()?;
        let start = worker.steps();
        worker.counters.positions += 1;
        worker.spend(if self.goal.has_draws() {
            STEPS_FOR_THREATS
        } else {
            STEPS_FOR_CONNECTIONS
        })?;

        // Step 2. Trivial cases, which the study decides.
        let solved = match self.goal.study(node.stones, node.mover, self.hero) {
            Study::Decided(mover_succeeds, carrier) => Solved {
                mover_succeeds,
                carrier,
            },
            Study::Open {
                stones,
                reserved,
                moves,
                threats,
            } => {
                // Step 3. Fill-in. Many positions fill in alike, so the table is asked again.
                let filled = Node { stones, ..node };
                let mut solved = match self.look_up(filled) {
                    Some(known) => known,
                    None => worker.deeper(|worker| self.expand(worker, filled, moves, threats))?,
                };
                self.store(filled, solved, worker.steps() - start);
                let winner = if solved.mover_succeeds {
                    node.mover
                } else {
                    node.mover.opponent()
                };
                solved.carrier |= reserved[winner];
                solved
            }
        };

        // Step 6. Store.
        self.store(node, solved, worker.steps() - start);
        Ok(solved)
    }

    /// Steps 4 and 5 of a node. `threats` is the opponent's carrier against all other moves.
    fn expand(
        &self,
        worker: &mut Worker,
        node: Node,
        mut moves: Vec<u32>,
        mut threats: Set,
    ) -> SearchResult<Solved> {
        // Step 4. Move order: the study's, but first those that the table knows, which are free.
        moves.sort_by_cached_key(|&cell| self.look_up(node.after(cell)).is_none());

        // Step 5. Recursion, within the mustplay region.
        let mut mustplay = Set::MAX;
        let mut queue = MoveQueue::eldest_first(0..moves.len(), self.shared.threading());
        while let Some((cell, if_busy)) = queue.next(&moves) {
            if mustplay >> cell & 1 == 0 {
                continue;
            }
            let child = node.after(cell);
            let hash = hash(&self.key(child));
            if self.shared.should_defer(hash, if_busy) {
                queue.defer(&mut moves, cell);
                continue;
            }
            let busy = self.shared.mark_busy(hash);
            let reply = self.search(worker, child)?;
            drop(busy);
            if !reply.mover_succeeds {
                return Ok(Solved {
                    mover_succeeds: true,
                    carrier: reply.carrier | 1 << cell,
                });
            }
            mustplay &= reply.carrier;
            threats |= reply.carrier;
        }
        Ok(Solved {
            mover_succeeds: false,
            carrier: threats,
        })
    }
}

/// The least image of a position under the symmetries of its board.
fn normal_form(game: &PositionalGame) -> Stones {
    let mut least = game.stones.0;
    for symmetry in game.goal.symmetries() {
        let image = game.stones.0.map(|stones| {
            let mut image: Set = 0;
            for (cell, target) in symmetry.iter().enumerate() {
                image |= (stones >> cell & 1) << target;
            }
            image
        });
        least = least.min(image);
    }
    ByPlayer(least)
}

impl Solver<'_> {
    /// Who wins when `first` starts, unless it is a draw.
    pub fn positional_winner(
        &mut self,
        game: &PositionalGame,
        first: Player,
    ) -> Result<Option<Player>> {
        if game.moves().is_empty() {
            return Ok(game.winner());
        }
        let goal = &*game.goal;
        let root = Node {
            stones: normal_form(game),
            mover: first,
        };
        let make = || RwLock::new(TranspositionTable::new(self.store().meter()));
        let (_, table) = &*self.engine.memo(&game.identity, make);
        let mut first_succeeds = |hero| {
            scheduler::run_winner_search(self, table, &|worker, shared| {
                let search = GoalSearch { goal, shared, hero };
                Ok(search.search(worker, root)?.mover_succeeds)
            })
        };

        let second = first.opponent();
        if !goal.has_draws() {
            // To prevent a win is to win, so the hero does not matter, and one table serves both.
            let first_wins = first_succeeds(Player::Left)?;
            return Ok(Some(if first_wins { first } else { second }));
        }
        if first_succeeds(first)? {
            Ok(Some(first))
        } else if first_succeeds(second)? {
            Ok(None)
        } else {
            Ok(Some(second))
        }
    }
}
