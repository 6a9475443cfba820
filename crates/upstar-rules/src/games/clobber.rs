//! Clobber.

use super::prelude::*;

pub(super) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "clobber",
        genre: Genre::Grid,
        signatures: &[&["board"]],
        rules: "Move one of your stones onto an enemy stone next to it in a row or column, and \
                remove that stone. Left has x, Right has o.",
        source: "Albert, Grossman, Nowakowski and Wolfe, An introduction to Clobber, 2005",
        example: ["clobber(\"xxo\")", "^"],
        sample: &[Sample::Board {
            most_rows: 4,
            squares: 10,
            mix: "xxxooo.#",
        }],
        editor: EDITOR,
        build: |arguments| grid::setup(Clobber, Board::from_arguments(arguments, Letters::STONES)?),
    }
}

const EDITOR: Editor = Editor {
    start: "\"xox|oxo\"",
    controls: &[Control::Board(BoardControl::STONES)],
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Clobber;

impl GridRules for Clobber {
    type Stones<S: Bits> = Pair<S>;
    /// From and to.
    type Move<S: Bits> = [S; 2];

    const TUNING: GridTuning = GridTuning::one_word(Tuning::Partizan);

    fn identity(&self) -> RulesId {
        RulesId::new("clobber")
    }

    #[inline(always)]
    fn adjacency(&self) -> Adjacency {
        Adjacency::Orthogonal
    }

    #[inline(always)]
    fn moves<G: Grid, B>(
        &self,
        grid: &G,
        stones: Pair<G::Set>,
        player: Player,
        mut visit: impl FnMut([G::Set; 2], Pair<G::Set>) -> Flow<B>,
    ) -> Flow<B> {
        let own = stones.pieces(player);
        let enemy = stones.pieces(player.opponent());
        for &direction in self.adjacency().directions() {
            for to in (grid.step(own, direction) & enemy).singles() {
                let from = grid.step(to, direction.opposite());
                let next = Pair::new(player, own ^ from ^ to, enemy ^ to, G::Set::EMPTY);
                visit([from, to], next)?;
            }
        }
        Flow::Continue(())
    }

    fn describe<S: Bits>(&self, made: [S; 2], player: Player, at: &Locator) -> Move {
        at.piece_move(player, "takes", made)
    }

    #[inline(always)]
    fn symmetry(&self, transform: Transform) -> Option<Sign> {
        Some(Sign::negates_if(transform.swapped))
    }

    /// No stone can ever move onto an empty square.
    fn uses(&self, content: Content) -> bool {
        content != Content::Empty
    }

    fn reach(&self) -> Option<usize> {
        Some(1)
    }

    /// A component has a move only if it has stones of both colours side by side.
    #[inline(always)]
    fn split<G: Grid>(&self, grid: &G, stones: Pair<G::Set>, mut visit: impl FnMut(Pair<G::Set>)) {
        let beside_right = grid.around(stones.pieces(Player::Right), self.adjacency());
        let contacts = stones.pieces(Player::Left) & beside_right;
        grid.components(stones.live(), contacts, self.adjacency(), |cells| {
            visit(stones.within(cells));
        });
    }
}

impl GridMoveOrder for Clobber {
    #[inline(always)]
    fn small_weight(&self) -> u32 {
        6
    }

    #[inline(always)]
    fn mobility<G: Grid>(&self, grid: &G, stones: Pair<G::Set>) -> u32 {
        let [left, right] = Player::each(|player| stones.pieces(player));
        let directions = self.adjacency().directions().iter();
        directions
            .map(|&direction| (grid.step(left, direction) & right).count())
            .sum()
    }

    /// Stones that touch an enemy soon vanish, and those that are backed by friends last. So a
    /// stone counts a quarter of a move, another if it is backed, and a third if it is sheltered.
    #[inline(always)]
    fn static_eval<G: Grid>(&self, grid: &G, stones: Pair<G::Set>) -> i32 {
        let [left, right] = Player::each(|player| {
            let own = stones.pieces(player);
            let enemy = stones.pieces(player.opponent());
            let backed = own & grid.around(own, self.adjacency());
            let sheltered = own & !grid.around(enemy, self.adjacency());
            4 * (own.count() + backed.count() + sheltered.count()) as i32
        });
        left - right
    }
}

impl<G: Grid> Bounds for OnGrid<Clobber, G> {}
impl<G: Grid> Theorems for OnGrid<Clobber, G> {}
impl<G: Grid> Vetting for OnGrid<Clobber, G> {}
