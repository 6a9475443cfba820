//! Toads and Frogs.

use super::prelude::*;
use super::shared::herds::{self, forward};

pub(super) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "toads_frogs",
        genre: Genre::Strip,
        signatures: &[&["strip"]],
        rules: "Left's toads (t) go right and Right's frogs (f) go left. A piece steps onto the \
                next square, or jumps over one enemy piece, if the square it lands on is empty. \
                Each row is its own strip.",
        source: "Winning Ways, chapter 1; Erickson, New Toads and Frogs results, 1996",
        example: ["toads_frogs(\"ttt..fff\")", "+-1/8"],
        sample: &[Sample::Board {
            most_rows: 2,
            squares: 11,
            mix: "xxoo....#",
        }],
        editor: EDITOR,
        build: |arguments| {
            grid::setup(
                ToadsFrogs,
                Board::from_arguments(arguments, herds::LETTERS)?,
            )
        },
    }
}

const EDITOR: Editor = Editor {
    start: "\"ttt..fff\"",
    controls: &[Control::Board(BoardControl::new(
        BoardShape::Strips,
        herds::LETTERS,
        &[
            Filling::EMPTY,
            Filling::left("toad"),
            Filling::right("frog"),
            Filling::BLOCKED,
        ],
    ))],
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ToadsFrogs;

/// The pieces of `player`'s that could step or jump onto one of `landings`.
#[inline(always)]
fn movers<G: Grid>(grid: &G, stones: Pair<G::Set>, player: Player, landings: G::Set) -> G::Set {
    let back = forward(player).opposite();
    let by_step = grid.step(landings, back);
    let by_jump = grid.step(by_step & stones.pieces(player.opponent()), back);
    stones.pieces(player) & (by_step | by_jump)
}

impl GridRules for ToadsFrogs {
    type Stones<S: Bits> = Pair<S>;
    /// From and to.
    type Move<S: Bits> = [S; 2];

    const TUNING: GridTuning = GridTuning::one_word(Tuning::Values);

    fn identity(&self) -> RulesId {
        RulesId::new("toads_frogs")
    }

    #[inline]
    fn adjacency(&self) -> Adjacency {
        Adjacency::Row
    }

    #[inline]
    fn moves<G: Grid, B>(
        &self,
        grid: &G,
        stones: Pair<G::Set>,
        player: Player,
        mut visit: impl FnMut([G::Set; 2], Pair<G::Set>) -> Flow<B>,
    ) -> Flow<B> {
        let own = stones.pieces(player);
        let enemy = stones.pieces(player.opponent());
        let empty = stones.empty();
        for from in movers(grid, stones, player, empty).singles() {
            let mut to = grid.step(from, forward(player));
            if !to.meets(empty) {
                to = grid.step(to, forward(player));
            }
            let next = Pair::new(player, own ^ from ^ to, enemy, empty ^ from ^ to);
            visit([from, to], next)?;
        }
        Flow::Continue(())
    }

    fn describe<S: Bits>(&self, [from, to]: [S; 2], player: Player, at: &Locator) -> Move {
        let distance = at.cell(from).column.abs_diff(at.cell(to).column);
        let verb = if distance == 1 {
            "steps to"
        } else {
            "jumps to"
        };
        at.piece_move(player, verb, [from, to])
    }

    #[inline]
    fn symmetry(&self, transform: Transform) -> Option<Sign> {
        herds::symmetry(transform)
    }

    /// A piece is stuck for good if every square that it could land on holds a stuck piece. Nothing
    /// can jump it either, since the jumper would stand on such a square. So it is like a wall.
    #[inline]
    fn split<G: Grid>(&self, grid: &G, stones: Pair<G::Set>, mut visit: impl FnMut(Pair<G::Set>)) {
        let mut open = stones.empty();
        loop {
            let before = open;
            for player in Player::BOTH {
                open = open | movers(grid, stones, player, open);
            }
            if open == before {
                break;
            }
        }
        let unstuck_pieces = open ^ stones.empty();
        grid.components(open, unstuck_pieces, self.adjacency(), |cells| {
            visit(stones.within(cells));
        });
    }
}

impl GridMoveOrder for ToadsFrogs {
    #[inline]
    fn small_weight(&self) -> u32 {
        herds::SMALL_WEIGHT
    }
}

impl<G: Grid> Theorems for OnGrid<ToadsFrogs, G> {
    fn theorem(&self, stones: &Pair<G::Set>, theory: &mut Theory) -> Result<Option<Value>, Halt> {
        Ok(herds::free_moves(&self.grid, *stones).map(|lead| theory.integer(lead)))
    }
}

impl<G: Grid> Bounds for OnGrid<ToadsFrogs, G> {}
impl<G: Grid> Vetting for OnGrid<ToadsFrogs, G> {}
