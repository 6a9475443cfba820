//! Games in which the right to move is sold by auction: Richman games, with divisible money, and
//! the discrete bidding games of Develin and Payne, with chips.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use upstar_solve::Solver;
use upstar_value::{ByPlayer, Dyadic, Limit, Player, Working};

use crate::error::Result;
use crate::kind::Game;
use crate::referee::Referee;
use crate::scene::Identity;

/// Roughly what a position takes, with its entry in the index.
const BYTES_PER_NODE: usize = 400;

/// A position.
struct Node {
    /// Who has won when each player must move and cannot.
    winner_if_stuck: ByPlayer<Option<Player>>,
    /// The earlier nodes that each player can move to.
    options: ByPlayer<Vec<usize>>,
}

/// Every position that any order of moves can reach, each after its options. The start is last.
pub struct BiddingTree(Vec<Node>);

/// Who gets the move when the bids are equal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ties {
    /// Always this player.
    Fixed(Player),
    /// Whoever holds the marker, which then changes hands. This player has it at the start.
    Marker(Player),
}

/// The terms of an auction with chips. The higher bidder pays the other, and must move.
#[derive(Clone, Copy)]
pub struct Auction {
    /// The chips of both players together.
    pub pool: usize,
    /// How ties are broken.
    pub ties: Ties,
    /// The number of Left's chips for which every winning bid is wanted, and not just the least.
    pub in_full: Option<usize>,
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

/// A player who shows every bid first, and what would be a success for that player.
#[derive(Clone, Copy)]
struct Aim {
    hero: Player,
    draw_will_do: bool,
}

/// For each holder of the marker, and each number of the hero's chips: whether the hero succeeds.
type Successes = ByPlayer<Vec<bool>>;

/// For each number of the hero's chips, opening bids with which the hero succeeds.
type Openings = Vec<Vec<usize>>;

impl Auction {
    fn first_holder(self) -> Player {
        let (Ties::Fixed(holder) | Ties::Marker(holder)) = self.ties;
        holder
    }

    fn holder_after_tie(self, holder: Player) -> Player {
        match self.ties {
            Ties::Fixed(_) => holder,
            Ties::Marker(_) => holder.opponent(),
        }
    }

    fn chips_of(self, player: Player, left_chips: usize) -> usize {
        player.pick(left_chips, self.pool - left_chips)
    }
}

/// The bidding at one position, seen by the hero, while one player holds the marker.
struct Round<'a> {
    auction: Auction,
    hero: Player,
    holder: Player,
    /// For each player who has bought the move, how the hero fares once the chips are paid.
    after_paying: &'a ByPlayer<Successes>,
    /// With at least so many chips the hero succeeds after the rival has outbid the hero.
    safe_from: usize,
}

impl<'a> Round<'a> {
    fn new(
        auction: Auction,
        hero: Player,
        holder: Player,
        after_paying: &'a ByPlayer<Successes>,
    ) -> Self {
        let when_outbid = &after_paying[hero.opponent()][holder];
        let last_failure = when_outbid.iter().rposition(|succeeds| !succeeds);
        Round {
            auction,
            hero,
            holder,
            after_paying,
            safe_from: last_failure.map_or(0, |chips| chips + 1),
        }
    }

    /// The bids that succeed whether the rival bids less, the same or more.
    fn good_bids(&self, chips: usize) -> impl Iterator<Item = usize> {
        // To outbid the hero, the rival pays at least one chip more than the bid.
        let least = self.safe_from.saturating_sub(chips + 1);
        (least..=chips).filter(move |&bid| {
            let can_be_underbid = bid > 0;
            let can_be_matched = chips + bid <= self.auction.pool;
            (!can_be_underbid || self.after_paying[self.hero][self.holder][chips - bid])
                && (!can_be_matched || self.survives_tie(chips, bid))
        })
    }

    fn survives_tie(&self, chips: usize, bid: usize) -> bool {
        let chips_left = if self.holder == self.hero {
            chips - bid
        } else {
            chips + bid
        };
        let next_holder = self.auction.holder_after_tie(self.holder);
        self.after_paying[self.holder][next_holder][chips_left]
    }
}

impl Node {
    /// Whether the hero succeeds when `mover` must move here, and the chips have been paid.
    fn after_paying(
        &self,
        mover: Player,
        aim: Aim,
        pool: usize,
        earlier: &[Successes],
    ) -> Successes {
        let options = &self.options[mover];
        let succeeds = |holder: Player, chips: usize| {
            let mut results = options.iter().map(|&option| earlier[option][holder][chips]);
            if options.is_empty() {
                self.winner_if_stuck[mover].map_or(aim.draw_will_do, |winner| winner == aim.hero)
            } else if mover == aim.hero {
                results.any(|succeeds| succeeds)
            } else {
                results.all(|succeeds| succeeds)
            }
        };
        ByPlayer::from_fn(|holder| (0..=pool).map(|chips| succeeds(holder, chips)).collect())
    }

    fn is_drawn_ending(&self) -> bool {
        self.winner_if_stuck.0.contains(&None) && self.options.0.iter().all(Vec::is_empty)
    }
}

impl BiddingTree {
    /// The positions of a game. An auction needs play to end, and each move to stand by itself.
    pub fn new(referee: &mut Referee, game: &Game) -> Result<BiddingTree> {
        if game.may_be_endless() || game.has_forcing_moves() {
            return Err(game.not_short());
        }
        let mut tree = BiddingTree(Vec::new());
        tree.add(referee, game, &mut FxHashMap::default())?;
        Ok(tree)
    }

    fn add(
        &mut self,
        referee: &mut Referee,
        game: &Game,
        known: &mut FxHashMap<Identity, usize>,
    ) -> Result<usize> {
        let identity = game.identity(referee)?.without_looks();
        if let Some(&index) = known.get(&identity) {
            return Ok(index);
        }
        let mut options = ByPlayer::<Vec<usize>>::default();
        for player in Player::BOTH {
            let mut distinct = BTreeSet::new();
            for made in game.moves(referee, player)? {
                distinct.insert(referee.deeper(|referee| self.add(referee, &made.next, known))?);
            }
            options[player].extend(distinct);
        }
        let solver = referee.solver();
        solver.counters.positions += 1;
        let lease = solver.store().meter().lease();
        lease.grow(BYTES_PER_NODE * self.0.len(), solver.budget())?;

        let index = self.0.len();
        self.0.push(Node {
            winner_if_stuck: ByPlayer::from_fn(|player| game.final_winner(player)),
            options,
        });
        known.insert(identity, index);
        Ok(index)
    }

    /// Richman's critical fraction: Left wins with more than this share of the money, and not with
    /// less. The higher bidder chooses who moves, and a draw is no win.
    ///
    /// It is the average of the least fraction that Left can move to and the most that Right can.
    pub fn richman(&self, solver: &mut Solver) -> Result<Dyadic> {
        let half = Dyadic::new(1, 1);
        let mut fractions: Vec<Dyadic> = Vec::new();
        for node in &self.0 {
            let best = |player: Player| {
                let reached = node.options[player]
                    .iter()
                    .map(|&option| &fractions[option]);
                match player.pick(reached.clone().min(), reached.max()) {
                    Some(fraction) => fraction.clone(),
                    None if node.winner_if_stuck[player] == Some(Player::Left) => {
                        Dyadic::integer(0)
                    }
                    None => Dyadic::integer(1),
                }
            };
            let fraction = &(&best(Player::Left) + &best(Player::Right)) * &half;
            solver.spend(8 + fraction.bits() as u64 / 64)?;
            if fraction.bits() > Limit::MAX_BITS {
                return Err(Limit::Bits.into());
            }
            fractions.push(fraction);
        }
        Ok(fractions.pop().unwrap_or_default())
    }

    /// Works back from the ends of the game to its start.
    fn openings(&self, solver: &mut Solver, auction: Auction, aim: Aim) -> Result<Openings> {
        let pool = auction.pool;
        let in_full = auction.in_full.map(|left| auction.chips_of(aim.hero, left));
        let lease = solver.store().meter().lease();
        let mut earlier: Vec<Successes> = Vec::new();
        let mut openings = Openings::new();
        for (index, node) in self.0.iter().enumerate() {
            let option_count: usize = node.options.0.iter().map(Vec::len).sum();
            solver.spend((pool as u64 + 1) * (2 + option_count as u64) / 8)?;
            lease.grow(2 * pool + 128, solver.budget())?;

            let after_paying =
                ByPlayer::from_fn(|mover| node.after_paying(mover, aim, pool, &earlier));
            let mut successes = Successes::default();
            for holder in Player::BOTH {
                let round = Round::new(auction, aim.hero, holder, &after_paying);
                let is_start = index + 1 == self.0.len() && holder == auction.first_holder();
                for chips in 0..=pool {
                    solver.spend(1 + chips as u64 / 32)?;
                    let is_in_full = is_start && in_full == Some(chips);
                    let most = if is_in_full { usize::MAX } else { 1 };
                    let bids = Vec::from_iter(round.good_bids(chips).take(most));
                    successes[holder].push(!bids.is_empty());
                    if is_start {
                        openings.push(bids);
                    }
                }
            }
            earlier.push(successes);
        }
        Ok(openings)
    }

    /// The verdict for each number of Left's chips.
    pub fn verdicts(&self, solver: &mut Solver, auction: Auction) -> Result<Vec<Verdict>> {
        let mut openings = |draw_will_do| {
            ByPlayer::try_from_fn(|hero| self.openings(solver, auction, Aim { hero, draw_will_do }))
        };
        let winning = openings(false)?;
        let surviving = if self.0.iter().any(Node::is_drawn_ending) {
            openings(true)?
        } else {
            winning.clone()
        };

        let verdict = |left_chips: usize| {
            let chips = |player| auction.chips_of(player, left_chips);
            for player in Player::BOTH {
                let bids = &winning[player][chips(player)];
                if !bids.is_empty() {
                    return Verdict::Wins(player, bids.clone());
                }
            }
            let survives = |player| !surviving[player][chips(player)].is_empty();
            if Player::BOTH.into_iter().all(survives) {
                Verdict::Draw
            } else {
                Verdict::Undetermined
            }
        };
        Ok((0..=auction.pool).map(verdict).collect())
    }
}
