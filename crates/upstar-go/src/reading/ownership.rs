//! A guess at who will own each point, by Monte Carlo. It only decides what is assumed.

use fastrand::Rng;
use upstar_value::{ByPlayer, Player, Result, Worker};

use super::fast_board::{FastBoard, Geometry};
use super::playouts::play_out;
use crate::board::Goban;
use crate::points::{Adjacency, PointSet, Points, of_either};

const PLAYOUTS: usize = 256;
/// A playout is given up after so many moves for each point of the board.
const MOVES_FOR_A_POINT: usize = 3;

/// For each point, how often Black owns it at the end less how often White does, from −1 to 1.
pub(crate) struct Ownership(Vec<f64>);

impl Ownership {
    /// The guess for a board on which some stones are known to be `safe`, and some `dead`.
    pub(crate) fn guess(
        worker: &mut Worker,
        board: &Goban,
        safe: Points,
        dead: Points,
    ) -> Result<Ownership> {
        let mut start = board.clone();
        start.set(dead, None);
        // The border of a partial diagram becomes safe stones of whoever is nearer.
        let nearer = nearer_points(&start);
        for player in Player::BOTH {
            start.set(nearer[player] & board.border, Some(player));
        }
        let safe = safe | (board.border & start.all_stones());

        let mut ownership = Ownership::from_playouts(worker, &start, safe)?;
        for player in Player::BOTH {
            for point in (dead & board.stones[player]).iter() {
                ownership.0[point] = player.signed(-1.0);
            }
        }
        Ok(ownership)
    }

    fn from_playouts(worker: &mut Worker, board: &Goban, safe: Points) -> Result<Ownership> {
        let geometry = Geometry::new(board);
        let start = FastBoard::new(&geometry, board, safe);
        let points: Vec<usize> = board.points.iter().collect();
        let mut rng = Rng::with_seed(1);
        let mut shares = vec![0.0; Points::CAPACITY];
        for first in Player::BOTH.into_iter().cycle().take(PLAYOUTS) {
            let mut game = start.clone();
            play_out(
                worker,
                &mut game,
                &mut rng,
                first,
                MOVES_FOR_A_POINT * points.len(),
            )?;
            for &point in &points {
                for player in Player::BOTH {
                    // Only eyes and the liberties of sekis are left empty, and the latter cancel.
                    let is_own = match game.owners[point] {
                        Some(owner) => owner == player,
                        None => game.stones_beside(point, player).next().is_some(),
                    };
                    if is_own {
                        shares[point] += player.signed(1.0 / PLAYOUTS as f64);
                    }
                }
            }
        }
        Ok(Ownership(shares))
    }

    /// How surely a player is expected to own some points, from −1 to 1.
    pub(crate) fn share(&self, player: Player, points: Points) -> f64 {
        let total: f64 = points.iter().map(|point| self.0[point]).sum();
        player.signed(total) / f64::from(points.count())
    }

    /// Those of some points of which a player's share is more than `least`.
    pub(crate) fn owned(&self, player: Player, points: Points, least: f64) -> Points {
        let is_owned = |&point: &usize| player.signed(self.0[point]) > least;
        points.iter().filter(is_owned).collect()
    }
}

/// The points that each player's stones reach before the other's do.
fn nearer_points(board: &Goban) -> ByPlayer<Points> {
    let mut nearer = board.stones;
    for _ in 0..board.rows + board.columns {
        let free = board.points - of_either(nearer);
        let reached = ByPlayer::from_fn(|player| board.neighbours(nearer[player]) & free);
        for player in Player::BOTH {
            nearer[player] |= reached[player] - reached[player.opponent()];
        }
    }
    nearer
}
