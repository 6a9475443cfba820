//! The claims of safety that have been tried.

use rustc_hash::FxHashMap;
use upstar_value::{ByPlayer, Result, Worker, Working};

use super::safety::Claim;
use crate::board::Goban;
use crate::points::Points;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Safety {
    Proved,
    /// The attacker gets something, if only a seki or a ko.
    Refuted,
    Unknown,
}

/// A claim, and the stones inside it, which are all that its truth depends on.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    claim: Claim,
    stones: ByPlayer<Points>,
}

struct Attempt {
    safety: Safety,
    steps: u64,
}

#[derive(Default)]
pub(crate) struct Proofs(FxHashMap<Key, Attempt>);

impl Proofs {
    /// Tries to prove a claim within so many steps.
    pub(crate) fn test(
        &mut self,
        worker: &mut Worker,
        board: &Goban,
        claim: Claim,
        steps: u64,
    ) -> Result<Safety> {
        let stones = board.stones_among(claim.space);
        let key = Key { claim, stones };
        if let Some(earlier) = self.0.get(&key)
            && (earlier.safety != Safety::Unknown || earlier.steps >= steps)
        {
            return Ok(earlier.safety);
        }
        let safety = match claim.on_its_own(board) {
            Some((local, state)) => {
                match worker.attempt(steps, |worker| claim.holds(worker, &local, &state))? {
                    Some(true) => Safety::Proved,
                    Some(false) => Safety::Refuted,
                    None => Safety::Unknown,
                }
            }
            None => Safety::Unknown,
        };
        self.0.insert(key, Attempt { safety, steps });
        Ok(safety)
    }
}

#[cfg(test)]
mod tests {
    use upstar_value::{Budget, Player, Store};

    use super::*;
    use crate::points::{Adjacency, PointSet};
    use crate::region::{ValueTable, integer};
    use crate::rules::Scoring;
    use crate::samples::board;

    /// Black's claim to the corner of a board whose first row and last column are White's.
    fn claim(board: &Goban) -> Claim {
        let is_inside = |&point: &usize| {
            let cell = board.cell(point);
            cell.row > 0 && cell.column + 1 < board.columns
        };
        let inside: Points = board.points.iter().filter(is_inside).collect();
        let wall = board.neighbours(board.points - inside) & board.stones[Player::Left];
        let chains = board.chains_at(wall);
        Claim {
            owner: Player::Left,
            chains,
            space: inside - chains,
            anchors: Points::NONE,
            keeps_space: true,
        }
    }

    fn is_proved(board: &Goban) -> bool {
        let store = Store::default();
        let budget = Budget::unlimited();
        let worker = &mut Worker::new(&store, &budget);
        let safety = Proofs::default().test(worker, board, claim(board), u64::MAX);
        safety.unwrap() == Safety::Proved
    }

    #[test]
    fn the_known_shapes() {
        for (rows, lives) in [
            ("oooooo|xxxxxo|....xo", true),
            ("ooooo|xxxxo|...xo", false),
            ("oooo|xxxo|..xo|..xo", false),
            // Six in the corner die without outside liberties, and eight live.
            ("ooooo|xxxxo|...xo|...xo", false),
            ("ooooooo|xxxxxxo|.....xo|.....xo", true),
            // A seki is no territory.
            ("ooooooo|xxxxxxo|.ooo.xo", false),
        ] {
            assert_eq!(is_proved(&board(rows)), lives, "{rows}");
        }
    }

    #[test]
    fn what_is_proved_is_worth_all_its_points_however_the_kos_go() {
        let store = Store::default();
        let budget = Budget::unlimited();
        let worker = &mut Worker::new(&store, &budget);
        let mut rng = fastrand::Rng::with_seed(1);
        let mut proved = 0;
        let mut refuted = 0;
        while proved < 60 || refuted < 60 {
            let mut row = |symbols: &str| -> String {
                let symbol = |_| char::from(rng.choice(symbols.bytes()).unwrap());
                (0..4).map(symbol).collect()
            };
            let rows = format!("oooooo|xxxxxo|{}xo|{}xo", row("xx..o"), row("x....o"));
            let board = board(&rows);
            let claim = claim(&board);
            let space = claim.space;
            let is_legal = board
                .chains_among(claim.chains | space)
                .all(|chain| !board.liberties(chain).is_empty());
            if space.count() > 6 || !is_legal {
                continue;
            }
            if !is_proved(&board) {
                refuted += 1;
                continue;
            }
            proved += 1;

            let (local, state) = claim.on_its_own(&board).unwrap();
            let mut values = ValueTable::new(worker, Scoring::Territory);
            let bounds = values.settle(worker, &local, &state).unwrap();
            let territory = (space - board.stones[Player::Left]).count();
            let prisoners = (space & board.stones[Player::Right]).count();
            let all = integer(worker, (territory + prisoners).into());
            assert_eq!(
                bounds.sure_stop(&store, Player::Left),
                store.stop(all, Player::Right),
                "{rows}"
            );
        }
    }
}
