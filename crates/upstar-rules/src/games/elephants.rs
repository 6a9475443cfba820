//! Elephants and Rhinos.

use super::prelude::*;
use super::shared::herds::{self, forward};

pub(super) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "elephants",
        genre: Genre::Strip,
        signatures: &[&["strip"]],
        rules: "Elephants and Rhinos, which is Toads and Frogs without jumps: Left's t steps right \
                onto an empty square, and Right's f steps left.",
        source: "Albert, Nowakowski and Wolfe, Lessons in Play",
        example: ["elephants(\"..fft..t.ftf\")", "{-1|-2}"],
        sample: &[Sample::Board {
            most_rows: 2,
            squares: 11,
            mix: "xxoo....#",
        }],
        editor: EDITOR,
        build: |arguments| {
            grid::setup(Elephants, Board::from_arguments(arguments, herds::LETTERS)?)
        },
    }
}

const EDITOR: Editor = Editor {
    start: "\"tt...f.f\"",
    controls: &[Control::Board(BoardControl::new(
        BoardShape::Strips,
        herds::LETTERS,
        &[
            Filling::EMPTY,
            Filling::left("elephant"),
            Filling::right("rhino"),
            Filling::BLOCKED,
        ],
    ))],
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Elephants;

impl GridRules for Elephants {
    type Stones<S: Bits> = Pair<S>;
    /// From and to.
    type Move<S: Bits> = [S; 2];

    const TUNING: GridTuning = GridTuning::one_word(Tuning::Values);

    fn identity(&self) -> RulesId {
        RulesId::new("elephants")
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
        let landings = grid.step(stones.pieces(player), forward(player)) & stones.empty();
        for to in landings.singles() {
            let from = grid.step(to, forward(player).opposite());
            visit([from, to], stones.moved(player, from, to))?;
        }
        Flow::Continue(())
    }

    fn describe<S: Bits>(&self, made: [S; 2], player: Player, at: &Locator) -> Move {
        at.piece_move(player, "steps to", made)
    }

    #[inline]
    fn symmetry(&self, transform: Transform) -> Option<Sign> {
        herds::symmetry(transform)
    }

    /// Nothing passes anything, so a herd that faces right meets only the next that faces left.
    fn split<G: Grid>(&self, grid: &G, stones: Pair<G::Set>, mut visit: impl FnMut(Pair<G::Set>)) {
        let [left_range, right_range] = Player::each(|player| {
            let own = stones.pieces(player);
            own | grid.ray(own, forward(player), stones.empty())
        });
        let mut rest = left_range | right_range;
        while !rest.is_empty() {
            let first = rest.lowest();
            let herd = first | grid.ray(first & left_range, Direction::East, left_range & rest);
            let facing = grid.ray(herd, Direction::East, right_range & rest & !herd);
            rest = rest & !(herd | facing);
            visit(stones.within(herd | facing));
        }
    }
}

impl GridMoveOrder for Elephants {
    #[inline]
    fn small_weight(&self) -> u32 {
        herds::SMALL_WEIGHT
    }
}

impl<G: Grid> Theorems for OnGrid<Elephants, G> {
    fn theorem(&self, stones: &Pair<G::Set>, theory: &mut Theory) -> Result<Option<Value>, Halt> {
        Ok(herds::free_moves(&self.grid, *stones).map(|lead| theory.integer(lead)))
    }
}

impl<G: Grid> Bounds for OnGrid<Elephants, G> {}
impl<G: Grid> Vetting for OnGrid<Elephants, G> {}
