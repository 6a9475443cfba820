//! Fission.

use upstar_value::Player;

use crate::grid::{self, Bits, Direction, Grid, GridRules, Image, Locator, Pair, Reach, Sign};
use crate::{Content, Entry, Flow, Host, Letters, Mark, Move};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "fission",
        signatures: &[&["board"]],
        rules: "Replace a stone (x) by two, on the empty squares next to it: above and below for Left, and to both \
                sides for Right.",
        source: "Albert, Nowakowski and Wolfe, Lessons in Play",
        example: ["fission(\".....|....x|.x...|.....\")", "2"],
        build: |arguments| {
            grid::from_arguments(
                Fission,
                Letters {
                    neutral: Some('x'),
                    ..Letters::NONE
                },
                arguments,
            )
        },
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Fission;

impl GridRules for Fission {
    type Stones<S: Bits> = Pair<S>;
    type Move<S: Bits> = [S; 3];

    #[inline(always)]
    fn reach(&self) -> Reach {
        Reach::Orthogonal
    }

    #[inline(always)]
    fn moves<G: Grid, B>(
        &self,
        grid: &G,
        stones: Pair<G::Set>,
        player: Player,
        mut visit: impl FnMut([G::Set; 3], Pair<G::Set>) -> Flow<B>,
    ) -> Flow<B> {
        let on = player.pick(Direction::South, Direction::East);
        let (atoms, empty) = (stones.pieces(Player::Left), stones.empty());
        (atoms & grid.step(empty, on) & grid.step(empty, on.opposite()))
            .singles()
            .try_for_each(|from| {
                let (first, second) = (grid.step(from, on.opposite()), grid.step(from, on));
                let changed = from | first | second;
                visit(
                    [from, first, second],
                    Pair::new(
                        Player::Left,
                        atoms ^ changed,
                        G::Set::EMPTY,
                        empty ^ changed,
                    ),
                )
            })
    }

    fn describe<S: Bits>(&self, [from, first, second]: [S; 3], _: Player, at: Locator) -> Move {
        let text = format!(
            "split {} into {} and {}",
            at.cell(from),
            at.cell(first),
            at.cell(second)
        );
        at.made(
            text,
            &[
                (from, Mark::From),
                (first | second, Mark::To(Content::Neutral)),
            ],
        )
    }

    #[inline(always)]
    fn symmetry(&self, image: Image) -> Option<Sign> {
        (!image.swapped).then(|| Sign::negates_if(image.transposed))
    }
}
