//! Games in which the right to move is sold by auction.

use rustc_hash::FxHashMap;
use upstar_value::{ByPlayer, Dyadic, Limit, Player, Result, Working};

use crate::{Game, Referee};

/// A position: who has won when each player must move and cannot, and the earlier positions that each can move to.
struct Node {
    stuck: ByPlayer<Option<Player>>,
    options: ByPlayer<Vec<usize>>,
}

/// Every position that any order of moves can reach, each after its options, so that the start is last.
pub struct Tree(Vec<Node>);

/// Who gets the move when the bids are equal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ties {
    /// Always this player.
    Fixed(Player),
    /// Whoever holds the marker, which then changes hands. This player has it at the start.
    Marker(Player),
}

/// The result of best play from one split of the chips.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// This player wins even by showing every bid first, and may open with any of these.
    Wins(Player, Vec<usize>),
    /// Neither player need lose.
    Draw,
    /// It matters who shows a bid first.
    Undetermined,
}

/// For each holder of the marker, and each number of the hero's chips: whether the hero succeeds.
type Table = ByPlayer<Vec<bool>>;

impl Tree {
    /// The positions of a game.
    pub fn new(referee: &mut Referee, game: &Game) -> Result<Tree> {
        let mut tree = Tree(Vec::new());
        tree.add(referee, game, &mut FxHashMap::default())?;
        Ok(tree)
    }

    fn add(
        &mut self,
        referee: &mut Referee,
        game: &Game,
        known: &mut FxHashMap<crate::Identity, usize>,
    ) -> Result<usize> {
        let key = referee.shape(game)?;
        if let Some(&index) = known.get(&key) {
            return Ok(index);
        }
        let options = ByPlayer::try_from_fn(|player| {
            let moves = referee.moves(game, player)?;
            let options = moves
                .iter()
                .map(|made| referee.deeper(|referee| self.add(referee, &made.next, known)));
            options
                .collect::<Result<std::collections::BTreeSet<_>>>()
                .map(Vec::from_iter)
        })?;
        let solver = referee.solver();
        solver.counters.positions += 1;
        solver
            .store()
            .meter()
            .lease()
            .grow(400 * self.0.len(), solver.budget())?;
        self.0.push(Node {
            stuck: ByPlayer::from_fn(|player| game.final_winner(player)),
            options,
        });
        known.insert(key, self.0.len() - 1);
        Ok(self.0.len() - 1)
    }

    /// Richman's critical fraction: Left wins with more than this share of the money, and not with less.
    /// The higher bidder chooses who moves, and a draw is no win.
    pub fn richman(&self, referee: &mut Referee) -> Result<Dyadic> {
        let mut shares: Vec<Dyadic> = Vec::new();
        for Node { stuck, options } in &self.0 {
            let best = |player: Player| {
                let reached = options[player].iter().map(|&option| &shares[option]);
                player
                    .pick(reached.clone().min(), reached.max())
                    .cloned()
                    .unwrap_or(Dyadic::integer(u8::from(
                        stuck[player] != Some(Player::Left),
                    )))
            };
            let share = &(&best(Player::Left) + &best(Player::Right)) * &Dyadic::new(1, 1);
            referee.worker().spend(8 + share.bits() as u64 / 64)?;
            if share.bits() > Limit::MAX_BITS {
                return Err(Limit::Bits.into());
            }
            shares.push(share);
        }
        Ok(shares.pop().unwrap_or_default())
    }

    /// For each number of the hero's chips, the opening bids with which the hero, who shows every bid
    /// first, wins; or unless `must_win`, at least draws. Unless it is the `wanted` number, only the least is given.
    fn bids(
        &self,
        referee: &mut Referee,
        pool: usize,
        ties: Ties,
        (hero, must_win): (Player, bool),
        wanted: Option<usize>,
    ) -> Result<Vec<Vec<usize>>> {
        let (solver, mut tables, mut openings) =
            (referee.solver(), Vec::<Table>::new(), Vec::new());
        let (lease, rival) = (solver.store().meter().lease(), hero.opponent());
        let (Ties::Fixed(first_holder) | Ties::Marker(first_holder)) = ties;
        for (index, Node { stuck, options }) in self.0.iter().enumerate() {
            solver.spend(
                (pool as u64 + 1) * (2 + (options[hero].len() + options[rival].len()) as u64) / 8,
            )?;
            lease.grow(2 * pool + 128, solver.budget())?;
            // Whether the hero succeeds when `mover` must move, and the chips have been paid.
            let after = ByPlayer::from_fn(|mover| {
                ByPlayer::from_fn(|holder| {
                    let succeeds = |chips: usize| match &options[mover][..] {
                        [] => stuck[mover].map_or(!must_win, |winner| winner == hero),
                        all => {
                            all.iter()
                                .any(|&option| tables[option][holder][chips] == (mover == hero))
                                == (mover == hero)
                        }
                    };
                    (0..=pool).map(succeeds).collect::<Vec<bool>>()
                })
            });
            let table = ByPlayer::try_from_fn(|holder| {
                let next_holder = if ties == Ties::Fixed(first_holder) {
                    holder
                } else {
                    holder.opponent()
                };
                // A higher bid of the rival's leaves the hero more chips, and from so many on all is well.
                let safe_from = after[rival][holder]
                    .iter()
                    .rposition(|succeeds| !succeeds)
                    .map_or(0, |chips| chips + 1);
                let row = |chips: usize| {
                    let works = |&bid: &usize| {
                        let tie = || {
                            if holder == hero {
                                after[hero][next_holder][chips - bid]
                            } else {
                                after[rival][next_holder][chips + bid]
                            }
                        };
                        (bid == 0 || after[hero][holder][chips - bid])
                            && (chips + bid > pool || tie())
                    };
                    let bids = (safe_from.saturating_sub(chips + 1)..=chips).filter(works);
                    solver.spend(1 + chips as u64 / 32)?;
                    let is_start = index + 1 == self.0.len() && holder == first_holder;
                    let found = Vec::from_iter(bids.take(if is_start && wanted == Some(chips) {
                        usize::MAX
                    } else {
                        1
                    }));
                    let succeeds = !found.is_empty();
                    openings.extend(is_start.then_some(found));
                    Ok(succeeds)
                };
                (0..=pool).map(row).collect::<Result<Vec<bool>>>()
            })?;
            tables.push(table);
        }
        Ok(openings)
    }

    /// The verdict for each number of Left's chips, out of `pool`. The higher bidder pays the other and
    /// must move. Every winning bid is listed where Left has `in_full` chips, and elsewhere the least.
    pub fn verdicts(
        &self,
        referee: &mut Referee,
        pool: usize,
        ties: Ties,
        in_full: Option<usize>,
    ) -> Result<Vec<Verdict>> {
        let own = |player: Player, left_chips: usize| player.pick(left_chips, pool - left_chips);
        let mut bids = |must_win| {
            ByPlayer::try_from_fn(|player| {
                self.bids(
                    referee,
                    pool,
                    ties,
                    (player, must_win),
                    in_full.map(|chips| own(player, chips)),
                )
            })
        };
        let (winning, has_draws) = (
            bids(true)?,
            self.0.iter().any(|node| {
                node.stuck.0.contains(&None) && node.options.0.iter().all(Vec::is_empty)
            }),
        );
        let surviving = has_draws.then(|| bids(false)).transpose()?;
        let verdict = |chips: usize| match Player::BOTH
            .into_iter()
            .find(|&player| !winning[player][own(player, chips)].is_empty())
        {
            Some(player) => Verdict::Wins(player, winning[player][own(player, chips)].clone()),
            None if surviving.as_ref().is_some_and(|bids| {
                Player::BOTH
                    .iter()
                    .all(|&player| !bids[player][own(player, chips)].is_empty())
            }) =>
            {
                Verdict::Draw
            }
            None => Verdict::Undetermined,
        };
        Ok((0..=pool).map(verdict).collect())
    }
}
