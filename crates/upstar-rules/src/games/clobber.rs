//! Clobber.

use upstar_value::Player;

use crate::grid::{self, Bits, Grid, GridRules, Image, Locator, Pair, Reach, Sign, Stones};
use crate::{Content, Entry, Flow, Host, Letters, Mark, Move, Tuning};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "clobber",
        signatures: &[&["board"]],
        rules: "Move one of your stones onto an enemy stone next to it in a row or column, and remove that stone. \
                Left has x, Right has o.",
        source: "Albert, Grossman, Nowakowski and Wolfe, An introduction to Clobber, 2005",
        example: ["clobber(\"xxo\")", "^"],
        build: |arguments| grid::from_arguments(Clobber, Letters::STONES, arguments),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Clobber;

impl GridRules for Clobber {
    type Stones<S: Bits> = Pair<S>;
    type Move<S: Bits> = [S; 2];

    const TUNING: [Tuning; 2] = [Tuning::Partizan, Tuning::Values];

    #[inline(always)]
    fn reach(&self) -> Reach {
        Reach::Orthogonal
    }

    fn uses(&self, content: Content) -> bool {
        content != Content::Empty
    }

    #[inline(always)]
    fn moves<G: Grid, B>(
        &self,
        grid: &G,
        stones: Pair<G::Set>,
        player: Player,
        mut visit: impl FnMut([G::Set; 2], Pair<G::Set>) -> Flow<B>,
    ) -> Flow<B> {
        let (own, enemy, none) = (
            stones.pieces(player),
            stones.pieces(player.opponent()),
            G::Set::EMPTY,
        );
        for &direction in self.reach().directions() {
            for to in (grid.step(own, direction) & enemy).singles() {
                let from = grid.step(to, direction.opposite());
                visit(
                    [from, to],
                    Pair::new(player, own ^ from ^ to, enemy ^ to, none),
                )?;
            }
        }
        Flow::Continue(())
    }

    fn describe<S: Bits>(&self, [from, to]: [S; 2], player: Player, at: Locator) -> Move {
        at.made(
            format!("{} takes {}", at.cell(from), at.cell(to)),
            &[(from, Mark::From), (to, Mark::To(Content::Piece(player)))],
        )
    }

    #[inline(always)]
    fn split<G: Grid>(&self, grid: &G, stones: Pair<G::Set>, mut visit: impl FnMut(Pair<G::Set>)) {
        let contacts =
            stones.pieces(Player::Left) & grid.around(stones.pieces(Player::Right), self.reach());
        grid.pieces(stones.live(), contacts, self.reach(), |piece| {
            visit(stones.map(|set| set & piece))
        });
    }

    #[inline(always)]
    fn small_weight(&self) -> u32 {
        6
    }

    /// Stones that touch an enemy soon vanish, and those that are backed by friends last.
    #[inline(always)]
    fn static_eval<G: Grid>(&self, grid: &G, stones: Pair<G::Set>) -> i32 {
        let [left, right] = Player::BOTH.map(|player| {
            let own = stones.pieces(player);
            let (backed, sheltered) = (
                grid.around(own, self.reach()),
                !grid.around(stones.pieces(player.opponent()), self.reach()),
            );
            4 * (own.count() + (own & backed).count() + (own & sheltered).count()) as i32
        });
        left - right
    }

    #[inline(always)]
    fn mobility<G: Grid>(&self, grid: &G, stones: Pair<G::Set>) -> u32 {
        let [left, right] = Player::BOTH.map(|player| stones.pieces(player));
        self.reach()
            .directions()
            .iter()
            .map(|&direction| (grid.step(left, direction) & right).count())
            .sum()
    }

    #[inline(always)]
    fn symmetry(&self, image: Image) -> Option<Sign> {
        Some(Sign::negates_if(image.swapped))
    }
}
