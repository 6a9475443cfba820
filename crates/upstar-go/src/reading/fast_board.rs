//! A board that keeps its chains and their liberties up to date, for playing many games quickly.

use smallvec::SmallVec;
use upstar_value::Player;

use crate::board::Goban;
use crate::points::{Points, Set};

pub(super) type Few = SmallVec<[usize; 4]>;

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
    /// For each stone, the one that its chain is kept under, and the next in a ring of the chain's stones.
    heads: Vec<usize>,
    next: Vec<usize>,
    chains: Vec<Chain>,
    pub(super) empty: Vec<usize>,
    pub(super) ko: Option<usize>,
}

impl Geometry {
    pub(super) fn new(board: &Goban) -> Geometry {
        let width = board.columns as isize + 1;
        let count = board.index(board.rows, 0);
        let around = |steps: [isize; 4]| {
            let near = |point: usize| {
                let places = steps
                    .into_iter()
                    .filter_map(|step| point.checked_add_signed(step));
                places
                    .filter(|&near| near < count && board.points.has(near))
                    .collect()
            };
            (0..count).map(near).collect()
        };
        Geometry {
            neighbours: around([-width, -1, 1, width]),
            diagonals: around([-width - 1, -width + 1, width - 1, width + 1]),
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

    fn add_liberty(&mut self, point: usize) {
        self.liberty_count += u32::from(!self.liberties.has(point));
        self.liberties.insert(point);
    }

    fn remove_liberty(&mut self, point: usize) {
        self.liberty_count -= u32::from(self.liberties.has(point));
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
            empty: board.empty().each().collect(),
            ko: None,
        };
        for (_, chain) in board.chains() {
            let stones: Vec<usize> = chain.each().collect();
            let liberties = board.liberties(chain);
            fast.chains[stones[0]] = Chain {
                liberties,
                liberty_count: liberties.count(),
                size: chain.count(),
                is_safe: chain.meets(safe),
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

    /// The neighbours of a point that are a player's stones, or are empty.
    pub(super) fn beside(
        &self,
        point: usize,
        owner: Option<Player>,
    ) -> impl Iterator<Item = usize> {
        self.geometry.neighbours[point]
            .iter()
            .copied()
            .filter(move |&near| self.owners[near] == owner)
    }

    /// Puts a stone on the empty point with this index in [`Self::empty`]. The move must not be suicide.
    pub(super) fn play(&mut self, player: Player, index: usize) {
        let point = self.empty.swap_remove(index);
        self.owners[point] = Some(player);
        self.heads[point] = point;
        self.next[point] = point;
        self.chains[point] = Chain {
            size: 1,
            ..Chain::default()
        };
        let before = self.empty.len();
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
        let is_ko = self.empty.len() == before + 1 && own.size == 1 && own.liberty_count == 1;
        self.ko = self.empty.last().copied().filter(|_| is_ko);
    }

    fn join(&mut self, stone: usize, other: usize) {
        let [mut small, mut large] = [self.heads[stone], self.heads[other]];
        if small == large {
            return;
        } else if self.chains[small].size > self.chains[large].size {
            std::mem::swap(&mut small, &mut large);
        }
        let absorbed = self.chains[small];
        let mut member = small;
        for _ in 0..absorbed.size {
            self.heads[member] = large;
            member = self.next[member];
        }
        self.next.swap(small, large);
        let chain = &mut self.chains[large];
        chain.liberties = chain.liberties | absorbed.liberties;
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
    use crate::board::Naming;

    #[test]
    fn random_games_go_as_on_the_plain_board() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..50 {
            let mut plain = Goban::new(5, 6, [false; 4], Naming::Calculator).unwrap();
            let geometry = Geometry::new(&plain);
            let mut fast = FastBoard::new(&geometry, &plain, Points::default());
            for _ in 0..200 {
                let player = Player::BOTH[rng.usize(..2)];
                let index = rng.usize(..fast.empty.len());
                let Some(next) = plain.with_move(player, fast.empty[index], Points::default())
                else {
                    continue;
                };
                plain = next;
                fast.play(player, index);
                assert_eq!(fast.ko, plain.ko);
                assert!(
                    plain
                        .points
                        .each()
                        .all(|point| fast.owners[point] == plain.owner(point))
                );
                for (_, chain) in plain.chains() {
                    let stone = chain.first().unwrap();
                    assert_eq!(
                        fast.stones(stone).map(Points::single).collect::<Points>(),
                        chain
                    );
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
