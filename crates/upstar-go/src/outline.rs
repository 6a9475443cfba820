//! A rectangle of the board that is counted by itself.

use dashu_ratio::RBig;
use upstar_value::{ByPlayer, Result, Worker};

use crate::board::Goban;
use crate::partition::{Partition, Policy, RegionCache, SureStones};
use crate::points::{Adjacency, PointSet, Points};
use crate::reading::Ownership;
use crate::record::Situation;

pub(crate) struct Outline {
    /// Two opposite corners.
    pub(crate) corners: [usize; 2],
    pub(crate) points: Points,
    /// The chains that are taken as safe, untested, because they reach outside.
    pub(crate) walls: Points,
}

impl Outline {
    pub(crate) fn new(
        worker: &mut Worker,
        situation: &Situation,
        corners: [usize; 2],
        is_strict: bool,
    ) -> Result<Outline> {
        let points = rectangle(&situation.board, corners);
        Ok(Outline {
            corners,
            points,
            walls: walls(worker, situation, points, is_strict)?,
        })
    }

    /// The position as a local problem: its walls are safe, and only the board counts.
    pub(crate) fn local_problem(&self, situation: &Situation) -> Situation {
        Situation {
            safe: situation.safe | self.walls,
            prisoners: ByPlayer::default(),
            komi: RBig::ZERO,
            handicap: 0,
            ..situation.clone()
        }
    }
}

fn rectangle(board: &Goban, corners: [usize; 2]) -> Points {
    let [one, other] = corners.map(|corner| board.cell(corner));
    let rows = one.row.min(other.row)..=one.row.max(other.row);
    let columns = one.column.min(other.column)..=one.column.max(other.column);
    let is_inside = |&point: &usize| {
        let cell = board.cell(point);
        rows.contains(&cell.row) && columns.contains(&cell.column)
    };
    board.points.iter().filter(is_inside).collect()
}

/// The chains that reach outside some points and cut those off from the rest of the board. One that
/// is marked, is in atari, seems dead or has its fate decided in a region is no wall, and is judged
/// like the stones inside.
fn walls(
    worker: &mut Worker,
    situation: &Situation,
    inside: Points,
    is_strict: bool,
) -> Result<Points> {
    let board = &situation.board;
    let sure = SureStones::new(board, situation.safe, situation.dead).all();
    let reaching_outside = board.chains_at(board.points - inside) - sure - situation.dead;
    if reaching_outside.is_empty() {
        return Ok(Points::NONE);
    }

    // A first cut, with no walls, shows the fights that cross the outline.
    let policy = Policy {
        is_strict,
        focus: None,
        outline: Some(inside),
    };
    let first_cut = Partition::new(worker, situation, &mut RegionCache::default(), policy)?;
    let candidates = reaching_outside - first_cut.searched() - first_cut.seem_dead;

    let ownership = Ownership::guess(worker, board, sure, situation.dead)?;
    let mut living = Points::NONE;
    for (owner, chain) in board.chains() {
        let is_in_atari = board.liberties(chain).count() == 1;
        let seems_alive = chain.intersects(first_cut.safe()) || ownership.share(owner, chain) > 0.0;
        if chain.intersects(candidates) && seems_alive && !is_in_atari {
            living |= chain;
        }
    }

    let in_play = board.points - sure - living;
    let enclosed = board.flood(inside & in_play, in_play);
    Ok(board.chains_at((inside | board.neighbours(enclosed)) & living))
}
