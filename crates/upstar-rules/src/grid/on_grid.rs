//! Grid rules on one grid, as a ruleset.

use std::ops::Range;

use upstar_value::{ByPlayer, Player};

use super::{
    Bits, Direction, Grid, GridMoveOrder, GridRules, Pair, Sign, Stones, Symmetries, Transform,
};
use crate::{
    Bitboard, Chain, Content, Decomposition, Flow, Link, Locality, MoveOrder, RulesId, Ruleset,
    Signed, Tuning,
};

/// Rules with a longer reach lay out no chain, so that all that a move reads fits on any ribbon.
const LONGEST_REACH: usize = 24;

/// Grid rules on one grid.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct OnGrid<R, G> {
    pub(crate) rules: R,
    pub(crate) grid: G,
}

impl<R: GridRules, G: Grid> Ruleset for OnGrid<R, G> {
    type Position = R::Stones<G::Set>;
    type Move = R::Move<G::Set>;

    const TUNING: Tuning = match G::Set::WORDS {
        1 => R::TUNING.one_word,
        2 => R::TUNING.two_words,
        _ => Tuning::Shared,
    };

    fn identity(&self) -> Option<RulesId> {
        Some(self.rules.identity().on_board(&self.grid.identity()))
    }

    #[inline(always)]
    fn moves<B>(
        &self,
        position: &Self::Position,
        player: Player,
        visit: impl FnMut(Self::Move, Self::Position) -> Flow<B>,
    ) -> Flow<B> {
        self.rules.moves(&self.grid, *position, player, visit)
    }

    #[inline(always)]
    fn is_impartial(&self) -> bool {
        self.rules.is_impartial()
    }
}

impl<R: GridRules, G: Grid> Decomposition for OnGrid<R, G> {
    #[inline(always)]
    fn split(&self, position: &Self::Position, visit: impl FnMut(Self::Position)) {
        self.rules.split(&self.grid, *position, visit);
    }

    #[inline(always)]
    fn normalize(&self, position: Self::Position) -> Signed<Self::Position> {
        self.least_image(
            position,
            #[inline(always)]
            |transform| self.rules.symmetry(transform),
        )
    }

    /// It is, if exchanging the colours negates the game and a reflection then undoes the exchange.
    #[inline(always)]
    fn is_own_negative(&self, position: &Self::Position) -> bool {
        if self.rules.is_impartial() {
            return true;
        }
        if const { !Self::Position::HAS_PIECES } {
            return false;
        }
        let keeping = |transform| {
            let sign = self.rules.symmetry(transform);
            sign.filter(|&sign| sign == Sign::Keeps)
        };
        position.is_balanced()
            && self.rules.symmetry(Transform::SWAP_COLOURS) == Some(Sign::Negates)
            && self.least_image(position.swapped(), keeping).game == *position
    }

    #[inline]
    fn lay_out(&self, position: &Self::Position) -> Option<Chain> {
        let reach = self.rules.reach().filter(|&reach| reach <= LONGEST_REACH)?;
        let links = self.grid.links(self.heeded(*position).sets())?;
        // A move changes the joins of one link more.
        let locality = Locality {
            span: 1,
            reach: reach + 1,
        };
        (links.len() >= Chain::SHORTEST).then_some(Chain { links, locality })
    }

    fn position_of_links(&self, links: &[Link]) -> Self::Position {
        Stones::from_sets(self.grid.sets_of_links(links))
    }

    fn links_in_place(&self, position: &Self::Position) -> Vec<Link> {
        let links = self.grid.links(self.heeded(*position).sets());
        links.unwrap_or_default()
    }

    fn read_board(&self, text: &str) -> Option<Self::Position> {
        let (empty, pieces) = read_sets(&self.grid, text)?;
        Some(self.heeded(Stones::of(empty, pieces)))
    }

    #[inline(always)]
    fn on_same_board(&self, columns: u32, board: Bitboard) -> Option<Self::Position> {
        let set = |squares| self.grid.read_rows(columns, squares);
        let uses_empty = self.rules.uses(Content::Empty);
        let empty = set(if uses_empty { board.empty } else { 0 })?;
        let left = set(board.pieces[Player::Left])?;
        let right = set(board.pieces[Player::Right])?;
        self.rules
            .accepts_any_board()
            .then(|| Stones::of(empty, ByPlayer::new(left, right)))
    }
}

impl<R: GridMoveOrder, G: Grid> MoveOrder for OnGrid<R, G> {
    #[inline(always)]
    fn is_small(&self, position: &Self::Position) -> bool {
        self.weight(position) <= self.rules.small_weight()
    }

    #[inline(always)]
    fn weight(&self, position: &Self::Position) -> u32 {
        self.rules.weight(*position)
    }

    #[inline(always)]
    fn mobility(&self, position: &Self::Position) -> u32 {
        self.rules.mobility(&self.grid, *position)
    }

    /// Every operation on a ribbon goes over all its words.
    #[inline(always)]
    fn steps_per_move(&self) -> u64 {
        match G::Set::WORDS as u64 {
            ..=4 => 0,
            words => 3 * words,
        }
    }

    #[inline(always)]
    fn static_eval(&self, position: &Self::Position) -> i32 {
        self.rules.static_eval(&self.grid, *position)
    }

    /// If the colours can be exchanged, both players learn from each position.
    #[inline(always)]
    fn patterns(&self, position: &Self::Position, mover: Player, mut visit: impl FnMut(u64)) {
        /// Any number with many bits would do.
        const RIGHT_TO_MOVE: u64 = 0x5bd1_e995_1b87_3593;
        let can_swap = Self::Position::HAS_PIECES
            && self.rules.symmetry(Transform::SWAP_COLOURS) == Some(Sign::Negates);
        let (stones, salt) = match mover {
            Player::Left => (*position, 0),
            Player::Right if can_swap => (position.swapped(), 0),
            Player::Right => (*position, RIGHT_TO_MOVE),
        };
        self.grid
            .neighbourhoods(stones, |pattern| visit(pattern ^ salt));
    }
}

impl<R: GridRules, G: Grid> OnGrid<R, G> {
    /// Without the cells that the rules do not use.
    #[inline]
    fn heeded(&self, stones: R::Stones<G::Set>) -> R::Stones<G::Set> {
        if const { !R::Stones::<G::Set>::HAS_PIECES } {
            return stones;
        }
        let pair = Pair::from_sets(stones.sets());
        let mut cells = G::Set::EMPTY;
        if self.rules.uses(Content::Empty) {
            cells = pair.empty();
        }
        for player in Player::BOTH {
            if self.rules.uses(Content::Piece(player)) {
                cells = cells | pair.pieces(player);
            }
        }
        stones.within(cells)
    }

    /// [`Grid::normalize`], which is long. Only a game with searches of its own gets its own copy.
    #[inline(always)]
    fn least_image(
        &self,
        stones: R::Stones<G::Set>,
        symmetry: impl Fn(Transform) -> Option<Sign> + Copy,
    ) -> Signed<R::Stones<G::Set>> {
        if const { !G::IS_RECTANGLE || !matches!(Self::TUNING, Tuning::Shared) } {
            self.grid.normalize(stones, symmetry)
        } else {
            normalize_by_table(&self.grid, stones, &Symmetries::tabulate(symmetry))
        }
    }

    /// [`Bounds::lines`](crate::Bounds::lines), for a player whose moves alone join cells in the
    /// direction `crossing`, and may be forbidden anywhere.
    #[inline(always)]
    pub(crate) fn lines_across(
        &self,
        crossing: Direction,
        position: &R::Stones<G::Set>,
        next: Option<&R::Stones<G::Set>>,
    ) -> Range<usize> {
        let cells = position.live() ^ next.map_or(G::Set::EMPTY, |next| next.live());
        self.grid.lines(cells, crossing)
    }

    /// [`Bounds::band`](crate::Bounds::band), for the same player.
    #[inline(always)]
    pub(crate) fn band_across(
        &self,
        crossing: Direction,
        position: &R::Stones<G::Set>,
        lines: Range<usize>,
    ) -> Option<R::Stones<G::Set>> {
        if !G::IS_RECTANGLE {
            return None;
        }
        Some(position.map(
            #[inline(always)]
            |set| self.grid.band(set, lines.clone(), crossing),
        ))
    }
}

/// The empty cells of a board that is spelled, and each player's pieces.
#[inline(never)]
fn read_sets<G: Grid>(grid: &G, text: &str) -> Option<(G::Set, ByPlayer<G::Set>)> {
    let mut empty = G::Set::EMPTY;
    let mut pieces = ByPlayer([G::Set::EMPTY; 2]);
    for (row, letters) in text.as_bytes().split(|&letter| letter == b'|').enumerate() {
        for (column, letter) in letters.iter().enumerate() {
            let cell = G::Set::single(grid.cell_at(row, column)?);
            let where_it_is = |wanted| {
                if *letter == wanted {
                    cell
                } else {
                    G::Set::EMPTY
                }
            };
            empty = empty | where_it_is(b'.');
            pieces[Player::Left] = pieces[Player::Left] | where_it_is(b'x');
            pieces[Player::Right] = pieces[Player::Right] | where_it_is(b'o');
        }
    }
    Some((empty, pieces))
}

#[inline(never)]
fn normalize_by_table<G: Grid, T: Stones<G::Set>>(
    grid: &G,
    stones: T,
    symmetries: &Symmetries,
) -> Signed<T> {
    grid.normalize(stones, |transform| symmetries.sign(transform))
}
