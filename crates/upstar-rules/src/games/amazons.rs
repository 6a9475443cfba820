//! Amazons.

use super::prelude::*;

pub(super) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "amazons",
        genre: Genre::Grid,
        signatures: &[&["board"]],
        rules: "Move one of your amazons like a chess queen, then shoot an arrow from there in the \
                same way. The arrow blocks its square for good. Left has x, Right has o.",
        source: "Walter Zamkauskas, 1988; Berlekamp, Sums of N × 2 Amazons, 2000",
        example: ["amazons(\"x#..|...o\")", "{3|1||-4}"],
        sample: &[Sample::Board {
            most_rows: 3,
            squares: 7,
            mix: ".....xo#",
        }],
        editor: EDITOR,
        build: |arguments| grid::setup(Amazons, Board::from_arguments(arguments, Letters::STONES)?),
    }
}

const EDITOR: Editor = Editor {
    start: "\"x#..|...o\"",
    controls: &[Control::Board(BoardControl::STONES)],
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Amazons;

/// The empty cells that a queen on any cell of `from` can move to.
#[inline(always)]
fn queen_moves<G: Grid>(grid: &G, from: G::Set, empty: G::Set) -> G::Set {
    let directions = Direction::ALL.into_iter();
    directions.fold(G::Set::EMPTY, |reached, direction| {
        reached | grid.ray(from, direction, empty)
    })
}

impl GridRules for Amazons {
    type Stones<S: Bits> = Pair<S>;
    /// From, to, and the arrow.
    type Move<S: Bits> = [S; 3];

    const TUNING: GridTuning = GridTuning::one_word(Tuning::Partizan);

    fn identity(&self) -> RulesId {
        RulesId::new("amazons")
    }

    #[inline(always)]
    fn adjacency(&self) -> Adjacency {
        Adjacency::King
    }

    #[inline(always)]
    fn moves<G: Grid, B>(
        &self,
        grid: &G,
        stones: Pair<G::Set>,
        player: Player,
        mut visit: impl FnMut([G::Set; 3], Pair<G::Set>) -> Flow<B>,
    ) -> Flow<B> {
        let own = stones.pieces(player);
        let enemy = stones.pieces(player.opponent());
        for from in own.singles() {
            for to in queen_moves(grid, from, stones.empty()).singles() {
                let empty = stones.empty() ^ from ^ to;
                for arrow in queen_moves(grid, to, empty).singles() {
                    let next = Pair::new(player, own ^ from ^ to, enemy, empty ^ arrow);
                    visit([from, to, arrow], next)?;
                }
            }
        }
        Flow::Continue(())
    }

    fn describe<S: Bits>(&self, made: [S; 3], player: Player, at: &Locator) -> Move {
        let [from, to, arrow] = made;
        let text = format!(
            "{} to {} shooting {}",
            at.cell(from),
            at.cell(to),
            at.cell(arrow)
        );
        let marks = [
            (from, Mark::From),
            (to, Mark::To(Content::Piece(player))),
            (arrow, Mark::Block),
        ];
        at.marking(text, &marks)
    }

    #[inline(always)]
    fn symmetry(&self, transform: Transform) -> Option<Sign> {
        Some(Sign::negates_if(transform.swapped))
    }

    /// A component has a move only if some amazon in it is next to an empty square.
    #[inline(always)]
    fn split<G: Grid>(&self, grid: &G, stones: Pair<G::Set>, mut visit: impl FnMut(Pair<G::Set>)) {
        let amazons = stones.live() ^ stones.empty();
        let mobile = amazons & grid.spread(stones.empty(), self.adjacency());
        grid.components(stones.live(), mobile, self.adjacency(), |cells| {
            visit(stones.within(cells));
        });
    }
}

impl GridMoveOrder for Amazons {
    #[inline(always)]
    fn small_weight(&self) -> u32 {
        6
    }

    #[inline(always)]
    fn weight<S: Bits>(&self, stones: Pair<S>) -> u32 {
        stones.empty().count()
    }

    /// Territory by queen distance: a square is likely to go to the player who can reach it in
    /// fewer moves, and is then worth one move.
    #[inline]
    fn static_eval<G: Grid>(&self, grid: &G, stones: Pair<G::Set>) -> i32 {
        let mut unreached = stones.empty();
        let mut fronts = Player::each(|player| stones.pieces(player));
        let mut lead = 0;
        while !(fronts[0] | fronts[1]).is_empty() {
            fronts = fronts.map(|front| queen_moves(grid, front, stones.empty()) & unreached);
            let [left, right] = fronts;
            unreached = unreached & !(left | right);
            lead += left.count() as i32 - right.count() as i32;
        }
        16 * lead
    }
}

impl<G: Grid> Bounds for OnGrid<Amazons, G> {
    /// Every move uses up one empty square.
    #[inline]
    fn solitaire(&self, stones: &Pair<G::Set>) -> Option<(Player, u32)> {
        let owner = Player::BOTH
            .into_iter()
            .find(|player| stones.pieces(player.opponent()).is_empty())?;
        Some((owner, stones.empty().count()))
    }
}

impl<G: Grid> Theorems for OnGrid<Amazons, G> {}
impl<G: Grid> Vetting for OnGrid<Amazons, G> {}
