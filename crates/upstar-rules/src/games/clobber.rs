//! Clobber.

use std::ops::ControlFlow;

use upstar_value::{ByPlayer, Player};

use crate::grid::{self, Bits, Grid, GridRules, Image, Pair, Reach, Sign, Stones, Touched};
use crate::{Cell, Entry, Host, Letters, Mark};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "clobber",
        signatures: &[&["board"]],
        rules: "Move one of your stones onto an enemy stone next to it in a row or column, and remove that stone. \
                Left has x, Right has o.",
        source: "Albert, Grossman, Nowakowski and Wolfe, An introduction to Clobber, 2005",
        example: ["clobber(\"xxo\")", "^"],
        build: |arguments| grid::setup(Clobber, grid::board_argument::<Clobber>(arguments)?),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Clobber;

impl GridRules for Clobber {
    type Stones<S: Bits> = Pair<S>;

    const LETTERS: Letters = Some(ByPlayer(['x', 'o']));
    const REACH: Reach = Reach::Orthogonal;
    const USES_EMPTY_CELLS: bool = false;
    const MARKS: &'static [Mark] = &[Mark::From, Mark::To];

    fn stones<S: Bits>(_: S, ByPlayer([left, right]): ByPlayer<S>) -> Pair<S> {
        Pair::new(Player::Left, left, right, S::EMPTY)
    }

    #[inline(always)]
    fn moves<G: Grid, B>(
        self,
        grid: &G,
        stones: Pair<G::Set>,
        player: Player,
        mut visit: impl FnMut(Touched<G::Set>, Pair<G::Set>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (own, enemy, none) = (stones.pieces(player), stones.pieces(player.opponent()), G::Set::EMPTY);
        for &direction in Self::REACH.directions() {
            for to in (grid.step(own, direction) & enemy).singles() {
                let from = grid.step(to, direction.opposite());
                visit([from, to, none], Pair::new(player, own ^ from ^ to, enemy ^ to, none))?;
            }
        }
        ControlFlow::Continue(())
    }

    fn name_move(cells: &[Cell]) -> String {
        format!("{} takes {}", cells[0], cells[1])
    }

    #[inline(always)]
    fn split<G: Grid>(self, grid: &G, stones: Pair<G::Set>, mut visit: impl FnMut(Pair<G::Set>)) {
        let contacts = stones.pieces(Player::Left) & grid.around(stones.pieces(Player::Right), Self::REACH);
        grid.pieces(stones.live(), contacts, Self::REACH, |piece| visit(stones.map(|set| set & piece)));
    }

    #[inline(always)]
    fn symmetry(image: Image) -> Option<Sign> {
        Some(Sign::negates_if(image.swapped))
    }
}
