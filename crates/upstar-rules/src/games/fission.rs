//! Fission.

use super::prelude::*;

pub(super) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "fission",
        genre: Genre::Grid,
        signatures: &[&["board"]],
        rules: "Replace a stone (x) by two, on the empty squares next to it: above and below for \
                Left, and to both sides for Right.",
        source: "Albert, Nowakowski and Wolfe, Lessons in Play",
        example: ["fission(\".....|....x|.x...|.....\")", "2"],
        sample: &[Sample::Board {
            most_rows: 5,
            squares: 20,
            mix: "......xx#",
        }],
        editor: EDITOR,
        build: |arguments| grid::setup(Fission, Board::from_arguments(arguments, LETTERS)?),
    }
}

const EDITOR: Editor = Editor {
    start: "\"....|.x..|....\"",
    controls: &[Control::Board(BoardControl::new(
        BoardShape::Grid,
        LETTERS,
        &[
            Filling::EMPTY,
            Filling::new(Content::Neutral, "stone"),
            Filling::BLOCKED,
        ],
    ))],
};

const LETTERS: Letters = Letters {
    neutral: Some('x'),
    ..Letters::NONE
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Fission;

impl GridRules for Fission {
    /// The stones are neutral, and so are held as Left's.
    type Stones<S: Bits> = Pair<S>;
    /// The stone, and the two that replace it.
    type Move<S: Bits> = [S; 3];

    const TUNING: GridTuning = GridTuning::one_word(Tuning::Values);

    fn identity(&self) -> RulesId {
        RulesId::new("fission")
    }

    #[inline]
    fn adjacency(&self) -> Adjacency {
        Adjacency::Orthogonal
    }

    #[inline]
    fn moves<G: Grid, B>(
        &self,
        grid: &G,
        stones: Pair<G::Set>,
        player: Player,
        mut visit: impl FnMut([G::Set; 3], Pair<G::Set>) -> Flow<B>,
    ) -> Flow<B> {
        let on = player.pick(Direction::South, Direction::East);
        let back = on.opposite();
        let atoms = stones.pieces(Player::Left);
        let empty = stones.empty();
        for from in (atoms & grid.step(empty, on) & grid.step(empty, back)).singles() {
            let [first, second] = [back, on].map(|direction| grid.step(from, direction));
            let changed = from | first | second;
            let next = Pair::new(
                Player::Left,
                atoms ^ changed,
                G::Set::EMPTY,
                empty ^ changed,
            );
            visit([from, first, second], next)?;
        }
        Flow::Continue(())
    }

    fn describe<S: Bits>(&self, [from, first, second]: [S; 3], _: Player, at: &Locator) -> Move {
        let text = format!(
            "split {} into {} and {}",
            at.cell(from),
            at.cell(first),
            at.cell(second)
        );
        let landing = Mark::To(Content::Neutral);
        at.marking(text, &[(from, Mark::From), (first | second, landing)])
    }

    #[inline]
    fn symmetry(&self, transform: Transform) -> Option<Sign> {
        (!transform.swapped).then_some(Sign::negates_if(transform.transposed))
    }
}

impl GridMoveOrder for Fission {}
impl<G: Grid> Bounds for OnGrid<Fission, G> {}
impl<G: Grid> Theorems for OnGrid<Fission, G> {}
impl<G: Grid> Vetting for OnGrid<Fission, G> {}
