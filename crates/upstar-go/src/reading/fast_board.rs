//! A board that keeps its chains and their liberties up to date, for playing many games quickly.

use smallvec::SmallVec;
use upstar_value::Player;

use crate::board::Goban;
use crate::points::{PointSet, Points};

/// Up to four points.
type Few = SmallVec<[usize; 4]>;

/// Each point's neighbours along the lines, and across the diagonals.
pub(super) struct Geometry {
    pub(super) neighbours: Vec<Few>,
    pub(super) diagonals: Vec<Few>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Chain {
    pub(super) liberties: Points,
    liberty_count: u32,
    pub(super) size: u32,
    /// Whether it is never captured.
    is_safe: bool,
}

#[derive(Clone)]
pub(super) struct FastBoard<'g> {
    pub(super) geometry: &'g Geometry,
    pub(super) owners: Vec<Option<Player>>,
    /// For each stone, the one under which its chain is kept in `chains`.
    heads: Vec<usize>,
    /// For each stone, the next in a ring of its chain's stones.
    next: Vec<usize>,
    chains: Vec<Chain>,
    /// The empty points, in any order.
    pub(super) empty: Vec<usize>,
    pub(super) ko: Option<usize>,
}

impl Geometry {
    pub(super) fn new(board: &Goban) -> Geometry {
        let stride = board.stride() as isize;
        let count = board.point(board.rows, 0);
        let table = |steps: [isize; 4]| {
            let reached_from = |point: usize| {
                steps
                    .into_iter()
                    .filter_map(|step| point.checked_add_signed(step))
                    .filter(|&near| near < count && board.points.contains(near))
                    .collect()
            };
            (0..count).map(reached_from).collect()
        };
        Geometry {
            neighbours: table([-stride, -1, 1, stride]),
            diagonals: table([-stride - 1, -stride + 1, stride - 1, stride + 1]),
        }
    }
}

impl Chain {
    /// How many liberties it has. A safe chain has plenty.
    pub(super) fn liberty_count(&self) -> u32 {
        if self.is_safe {
            u32::MAX
        } else {
            self.liberty_count
        }
    }

    /// The point at which it can be captured, if it is in atari.
    pub(super) fn last_liberty(&self) -> Option<usize> {
        if self.liberty_count() != 1 {
            return None;
        }
        self.liberties.first()
    }

    fn add_liberty(&mut self, point: usize) {
        self.liberty_count += u32::from(!self.liberties.contains(point));
        self.liberties.insert(point);
    }

    fn remove_liberty(&mut self, point: usize) {
        self.liberty_count -= u32::from(self.liberties.contains(point));
        self.liberties.remove(point);
    }
}

impl<'g> FastBoard<'g> {
    pub(super) fn new(geometry: &'g Geometry, board: &Goban, safe: Points) -> FastBoard<'g> {
        let count = geometry.neighbours.len();
        let mut fast = FastBoard {
            geometry,
            owners: (0..count).map(|point| board.owner(point)).collect(),
            heads: vec![0; count],
            next: vec![0; count],
            chains: vec![Chain::default(); count],
            empty: board.empty().iter().collect(),
            ko: None,
        };
        for (_, chain) in board.chains() {
            let stones: Vec<usize> = chain.iter().collect();
            let liberties = board.liberties(chain);
            fast.chains[stones[0]] = Chain {
                liberties,
                liberty_count: liberties.count(),
                size: chain.count(),
                is_safe: chain.intersects(safe),
            };
            for (index, &stone) in stones.iter().enumerate() {
                fast.heads[stone] = stones[0];
                fast.next[stone] = stones[(index + 1) % stones.len()];
            }
        }
        fast
    }

    pub(super) fn chain(&self, stone: usize) -> &Chain {
        &self.chains[self.heads[stone]]
    }

    pub(super) fn are_joined(&self, stone: usize, other: usize) -> bool {
        self.heads[stone] == self.heads[other]
    }

    /// The stones of a stone's chain.
    pub(super) fn stones(&self, stone: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(stone), |&last| Some(self.next[last]))
            .take(self.chain(stone).size as usize)
    }

    fn beside(&self, point: usize, owner: Option<Player>) -> impl Iterator<Item = usize> {
        let neighbours = self.geometry.neighbours[point].iter().copied();
        neighbours.filter(move |&near| self.owners[near] == owner)
    }

    pub(super) fn stones_beside(&self, point: usize, owner: Player) -> impl Iterator<Item = usize> {
        self.beside(point, Some(owner))
    }

    pub(super) fn empty_beside(&self, point: usize) -> impl Iterator<Item = usize> {
        self.beside(point, None)
    }

    /// Puts a stone on the empty point with this index in [`Self::empty`]. The move must not be
    /// suicide.
    pub(super) fn play(&mut self, player: Player, index: usize) {
        let point = self.empty.swap_remove(index);
        self.owners[point] = Some(player);
        self.heads[point] = point;
        self.next[point] = point;
        self.chains[point] = Chain {
            size: 1,
            ..Chain::default()
        };
        let empty_before_captures = self.empty.len();
        for &near in &self.geometry.neighbours[point] {
            match self.owners[near] {
                None => self.chains[self.heads[point]].add_liberty(near),
                Some(owner) => {
                    self.chains[self.heads[near]].remove_liberty(point);
                    if owner == player {
                        self.join(point, near);
                    } else if self.chain(near).liberty_count() == 0 {
                        self.capture(near, player);
                    }
                }
            }
        }
        let own = self.chain(point);
        let captured = self.empty.len() - empty_before_captures;
        let is_ko = captured == 1 && own.size == 1 && own.liberty_count == 1;
        self.ko = self.empty.last().copied().filter(|_| is_ko);
    }

    /// Union by size: the stones of the smaller chain take the head of the larger.
    fn join(&mut self, stone: usize, other: usize) {
        let mut small = self.heads[stone];
        let mut large = self.heads[other];
        if small == large {
            return;
        }
        if self.chains[small].size > self.chains[large].size {
            std::mem::swap(&mut small, &mut large);
        }
        let absorbed = self.chains[small];
        let mut member = small;
        for _ in 0..absorbed.size {
            self.heads[member] = large;
            member = self.next[member];
        }
        // Swapping two links splices the rings into one.
        self.next.swap(small, large);
        let chain = &mut self.chains[large];
        chain.liberties |= absorbed.liberties;
        chain.liberty_count = chain.liberties.count();
        chain.size += absorbed.size;
        chain.is_safe |= absorbed.is_safe;
    }

    fn capture(&mut self, mut stone: usize, captor: Player) {
        for _ in 0..self.chain(stone).size {
            self.owners[stone] = None;
            self.empty.push(stone);
            for &near in &self.geometry.neighbours[stone] {
                if self.owners[near] == Some(captor) {
                    self.chains[self.heads[near]].add_liberty(stone);
                }
            }
            stone = self.next[stone];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Naming, OpenSides};

    #[test]
    fn random_games_go_as_on_the_plain_board() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..50 {
            let mut plain = Goban::new(5, 6, OpenSides::NONE, Naming::Calculator).unwrap();
            let geometry = Geometry::new(&plain);
            let mut fast = FastBoard::new(&geometry, &plain, Points::NONE);
            for _ in 0..200 {
                let player = Player::BOTH[rng.usize(..2)];
                let index = rng.usize(..fast.empty.len());
                let Some(next) = plain.with_move(player, fast.empty[index], Points::NONE) else {
                    continue;
                };
                plain = next;
                fast.play(player, index);
                assert_eq!(fast.ko, plain.ko);
                for point in plain.points.iter() {
                    assert_eq!(fast.owners[point], plain.owner(point));
                }
                for (_, chain) in plain.chains() {
                    let stone = chain.first().unwrap();
                    assert_eq!(fast.stones(stone).collect::<Points>(), chain);
                    assert_eq!(fast.chain(stone).liberties, plain.liberties(chain));
                    assert_eq!(
                        fast.chain(stone).liberty_count(),
                        plain.liberties(chain).count()
                    );
                }
            }
        }
    }
}
