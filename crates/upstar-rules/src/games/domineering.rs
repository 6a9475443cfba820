//! Domineering.

use std::ops::Range;

use super::prelude::*;
use super::shared::dominoes::{self, along, cover, places};

pub(super) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "domineering",
        genre: Genre::Grid,
        signatures: &[&["rows", "columns"], &["board"]],
        rules: "Left covers two empty squares with a vertical domino, Right with a horizontal one.",
        source: "Göran Andersson, 1973; Winning Ways, chapter 5",
        example: ["domineering(2, 3)", "{2|-1/2}"],
        sample: &[Sample::Board {
            most_rows: 7,
            squares: 15,
            mix: "....#",
        }],
        editor: EDITOR,
        build: |arguments| {
            grid::setup(
                Domineering,
                Board::from_arguments(arguments, Letters::NONE)?,
            )
        },
    }
}

const EDITOR: Editor = Editor {
    start: "3, 3",
    controls: &[Control::Board(BoardControl::OPEN_SQUARES)],
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Domineering;

impl GridRules for Domineering {
    type Stones<S: Bits> = Cells<S>;
    /// The domino's two squares.
    type Move<S: Bits> = [S; 2];

    const TUNING: GridTuning = GridTuning {
        one_word: Tuning::Partizan,
        two_words: Tuning::Partizan,
    };

    fn identity(&self) -> RulesId {
        RulesId::new("domineering")
    }

    #[inline(always)]
    fn adjacency(&self) -> Adjacency {
        Adjacency::Orthogonal
    }

    #[inline(always)]
    fn moves<G: Grid, B>(
        &self,
        grid: &G,
        Cells(free): Cells<G::Set>,
        player: Player,
        visit: impl FnMut([G::Set; 2], Cells<G::Set>) -> Flow<B>,
    ) -> Flow<B> {
        cover(grid, free, player, places(grid, free, player), visit)
    }

    fn describe<S: Bits>(&self, made: [S; 2], player: Player, at: &Locator) -> Move {
        dominoes::describe(made, Some(player), at)
    }

    #[inline(always)]
    fn symmetry(&self, transform: Transform) -> Option<Sign> {
        Some(Sign::negates_if(transform.transposed))
    }

    fn reach(&self) -> Option<usize> {
        Some(1)
    }

    #[inline(always)]
    fn split<G: Grid>(
        &self,
        grid: &G,
        Cells(free): Cells<G::Set>,
        visit: impl FnMut(Cells<G::Set>),
    ) {
        dominoes::split(grid, free, visit);
    }
}

impl GridMoveOrder for Domineering {
    #[inline(always)]
    fn small_weight(&self) -> u32 {
        12
    }

    /// Half a move for each option that Left has more than Right.
    #[inline(always)]
    fn static_eval<G: Grid>(&self, grid: &G, Cells(free): Cells<G::Set>) -> i32 {
        let [left, right] = Player::each(|player| places(grid, free, player).count() as i32);
        8 * (left - right)
    }
}

impl<G: Grid> Bounds for OnGrid<Domineering, G> {
    const CAN_HAVE_BANDS: bool = G::IS_RECTANGLE;

    /// A bridge is a square that only one player can use, and whose two neighbours are not joined
    /// otherwise. To cut it from one bank costs that player a move. To give each bank a copy of it
    /// can only help that player. See Conway, On Numbers and Games, chapter 10.
    #[inline(always)]
    fn bridges<B>(
        &self,
        &Cells(free): &Cells<G::Set>,
        mut visit: impl FnMut([Cells<G::Set>; 3]) -> Flow<B>,
    ) -> Flow<B> {
        let grid = &self.grid;
        let [north, west, east, south] = Direction::ORTHOGONAL.map(|way| grid.step(free, way));
        let in_column = north & south & !(west | east);
        let in_row = west & east & !(north | south);
        (free & (in_column | in_row))
            .singles()
            .try_for_each(|bridge| {
                let land = free ^ bridge;
                let end = (grid.around(bridge, Adjacency::Orthogonal) & land).lowest();
                let mut near = G::Set::EMPTY;
                grid.components(land, end, Adjacency::Orthogonal, |cells| near = cells);
                let bank = std::cmp::min_by_key(near, land ^ near, |bank| bank.count());
                if bank.is_empty() {
                    // The two ends are joined by another way.
                    return Flow::Continue(());
                }
                visit([bank, bank | bridge, free ^ bank].map(Cells))
            })
    }

    #[inline(always)]
    fn lines(
        &self,
        position: &Cells<G::Set>,
        next: Option<&Cells<G::Set>>,
        player: Player,
    ) -> Range<usize> {
        self.lines_across(along(player), position, next)
    }

    #[inline(always)]
    fn band(
        &self,
        position: &Cells<G::Set>,
        lines: Range<usize>,
        player: Player,
    ) -> Option<Cells<G::Set>> {
        self.band_across(along(player), position, lines)
    }

    #[inline(always)]
    fn has_bands(&self) -> bool {
        G::IS_RECTANGLE
    }
}

impl<G: Grid> Theorems for OnGrid<Domineering, G> {
    const HAS_SENSIBLE_MOVES: bool = true;

    /// Where only one player can move, each line of n squares holds n/2 dominoes.
    #[inline]
    fn theorem(
        &self,
        &Cells(free): &Cells<G::Set>,
        theory: &mut Theory,
    ) -> Result<Option<Value>, Halt> {
        let is_alone = |player: &Player| places(&self.grid, free, player.opponent()).is_empty();
        let Some(owner) = Player::BOTH.into_iter().find(is_alone) else {
            return Ok(None);
        };
        let mut dominoes = 0;
        self.grid
            .components(free, free, Adjacency::Orthogonal, |line| {
                dominoes += i64::from(line.count() / 2);
            });
        Ok(Some(theory.integer(owner.signed(dominoes))))
    }

    /// Suppose that a line of free squares begins a, b, c, and that the opponent cannot use c.
    /// Covering b and c leaves a, which only the opponent can use. Covering a and b leaves c
    /// instead, which only the player can use, and so is at least as good. The same holds at the
    /// line's other end.
    #[inline(always)]
    fn sensible_moves<B>(
        &self,
        _: &Poller,
        &Cells(free): &Cells<G::Set>,
        player: Player,
        visit: impl FnMut([G::Set; 2], Cells<G::Set>) -> Flow<B>,
    ) -> Result<Flow<B>, Halt> {
        let grid = &self.grid;
        let on = |set| grid.step(set, along(player));
        let back = |set| grid.step(set, along(player).opposite());
        let all = places(grid, free, player);
        let enemy = places(grid, free, player.opponent());
        let safe = free & !(enemy | grid.step(enemy, along(player.opponent())));

        let first_in_line = all & !on(free);
        let kept = all & !(on(first_in_line) & back(safe));
        // Only a move that is kept may stand in for another, or a line of three would lose both.
        let last_in_line = kept & !back(all);
        let kept = kept & !(back(last_in_line) & safe);
        Ok(cover(grid, free, player, kept, visit))
    }
}

impl<G: Grid> Vetting for OnGrid<Domineering, G> {}
