//! Kōnane.

use upstar_value::Player;

use crate::grid::{self, Bits, Grid, GridRules, Image, Locator, Pair, Reach, Sign};
use crate::{Board, Content, Entry, Flow, Host, Letters, Mark, Move, Tuning};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "konane",
        signatures: &[&["board"], &["rows", "columns"]],
        rules: "Jump one of your stones over an enemy stone next to it, onto an empty square, and remove that stone. You \
                may jump on in the same straight line. Left has x, Right has o. With rows and columns the board starts full \
                and chequered, with x on a1: Left lifts any x, then Right lifts an o next to it, and then jumping begins.",
        source: "traditional in Hawaii; Ernst, Playing Konane mathematically, 1995",
        example: ["konane(\"xo.o.\")", "1"],
        build: |arguments| {
            let (mut board, has_opening) = (
                Board::from_arguments(arguments, Letters::STONES)?,
                arguments.count() == 2,
            );
            for cell in board.cells().filter(|_| has_opening) {
                board.set(
                    cell,
                    Content::Piece(Player::BOTH[(cell.row + cell.column) % 2]),
                );
            }
            grid::setup(Konane { has_opening }, board)
        },
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Konane {
    /// Every move adds an empty square and a board never splits, so their number tells the stage.
    has_opening: bool,
}

impl GridRules for Konane {
    type Stones<S: Bits> = Pair<S>;
    type Move<S: Bits> = [S; 3];

    const TUNING: [Tuning; 2] = [Tuning::Partizan, Tuning::Shared];

    #[inline(always)]
    fn reach(&self) -> Reach {
        Reach::Orthogonal
    }

    fn plays_in_one_cell(&self) -> bool {
        self.has_opening
    }

    #[inline(always)]
    fn moves<G: Grid, B>(
        &self,
        grid: &G,
        stones: Pair<G::Set>,
        player: Player,
        mut visit: impl FnMut([G::Set; 3], Pair<G::Set>) -> Flow<B>,
    ) -> Flow<B> {
        let (own, enemy, empty, none) = (
            stones.pieces(player),
            stones.pieces(player.opponent()),
            stones.empty(),
            G::Set::EMPTY,
        );
        if self.has_opening && empty.count() < 2 {
            let lifted = match (player, empty.is_empty()) {
                (Player::Left, true) => own,
                (Player::Right, false) => own & grid.around(empty, self.reach()),
                _ => none,
            };
            return lifted.singles().try_for_each(|stone| {
                visit([none, none, stone], stones.with(stone, Content::Empty))
            });
        }
        for &direction in self.reach().directions() {
            let back = |set| grid.step(set, direction.opposite());
            let springs = back(back(empty) & enemy);
            for from in (own & springs).singles() {
                let (mut to, mut taken) = (from, none);
                while to.meets(springs) {
                    let over = grid.step(to, direction);
                    (to, taken) = (grid.step(over, direction), taken | over);
                    visit(
                        [from, to, taken],
                        Pair::new(
                            player,
                            own ^ from ^ to,
                            enemy ^ taken,
                            empty ^ from ^ to ^ taken,
                        ),
                    )?;
                }
            }
        }
        Flow::Continue(())
    }

    fn describe<S: Bits>(&self, [from, to, taken]: [S; 3], player: Player, at: Locator) -> Move {
        let text = match from.is_empty() {
            true => format!("lift {}", at.cell(taken)),
            false => format!("{} jumps to {}", at.cell(from), at.cell(to)),
        };
        at.made(
            text,
            &[
                (from, Mark::From),
                (taken, Mark::Take),
                (to, Mark::To(Content::Piece(player))),
            ],
        )
    }

    #[inline(always)]
    fn split<G: Grid>(&self, _: &G, stones: Pair<G::Set>, mut visit: impl FnMut(Pair<G::Set>)) {
        if self.has_opening
            || Player::BOTH
                .iter()
                .all(|&player| !stones.pieces(player).is_empty())
        {
            visit(stones);
        }
    }

    #[inline(always)]
    fn symmetry(&self, image: Image) -> Option<Sign> {
        (!image.swapped || !self.has_opening).then(|| Sign::negates_if(image.swapped))
    }
}
