//! Toads and Frogs.

use std::ops::ControlFlow;

use upstar_value::{ByPlayer, Player};

use crate::grid::{self, Bits, Direction, Grid, GridRules, Image, Pair, Reach, Sign, Stones, Touched};
use crate::{Cell, Entry, Host, Letters, Mark};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "toads_frogs",
        signatures: &[&["strip"]],
        rules: "Left's toads (t) go right and Right's frogs (f) go left. A piece steps onto the next square, \
                or jumps over one enemy piece, if the square it lands on is empty. Each row is its own strip.",
        source: "Winning Ways, chapter 1; Erickson, New Toads and Frogs results, 1996",
        example: ["toads_frogs(\"ttt..fff\")", "+-1/8"],
        build: |arguments| grid::setup(ToadsFrogs, grid::board_argument::<ToadsFrogs>(arguments)?),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ToadsFrogs;

#[inline(always)]
fn forward(player: Player) -> Direction {
    player.pick(Direction::East, Direction::West)
}

/// The cells from which some piece of `player` could land on one of `landings`.
#[inline(always)]
fn able<G: Grid>(grid: &G, stones: Pair<G::Set>, player: Player, landings: G::Set) -> G::Set {
    let back = forward(player).opposite();
    let before = grid.step(landings, back);
    stones.pieces(player) & (before | grid.step(before & stones.pieces(player.opponent()), back))
}

impl GridRules for ToadsFrogs {
    type Stones<S: Bits> = Pair<S>;

    const LETTERS: Letters = Some(ByPlayer(['t', 'f']));
    const REACH: Reach = Reach::Row;
    const MARKS: &'static [Mark] = &[Mark::From, Mark::To];

    fn stones<S: Bits>(empty: S, ByPlayer([toads, frogs]): ByPlayer<S>) -> Pair<S> {
        Pair::new(Player::Left, toads, frogs, empty)
    }

    #[inline(always)]
    fn moves<G: Grid, B>(
        self,
        grid: &G,
        stones: Pair<G::Set>,
        player: Player,
        mut visit: impl FnMut(Touched<G::Set>, Pair<G::Set>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (own, enemy, empty) = (stones.pieces(player), stones.pieces(player.opponent()), stones.empty());
        able(grid, stones, player, empty).singles().try_for_each(|from| {
            let next = grid.step(from, forward(player));
            let to = if next.meets(empty) { next } else { grid.step(next, forward(player)) };
            visit([from, to, G::Set::EMPTY], Pair::new(player, own ^ from ^ to, enemy, empty ^ from ^ to))
        })
    }

    fn name_move(cells: &[Cell]) -> String {
        let verb = if cells[0].column.abs_diff(cells[1].column) == 1 { "steps" } else { "jumps" };
        format!("{} {verb} to {}", cells[0], cells[1])
    }

    /// A piece is stuck for good if every square that it could land on holds a stuck piece. Nothing
    /// can jump it either, since the jumper would stand on such a square. So it is as good as a wall.
    #[inline]
    fn split<G: Grid>(self, grid: &G, stones: Pair<G::Set>, mut visit: impl FnMut(Pair<G::Set>)) {
        let mut open = stones.empty();
        loop {
            let more =
                Player::BOTH.iter().fold(open, |open, &player| open | able(grid, stones, player, open));
            if more == open {
                break;
            }
            open = more;
        }
        grid.pieces(open, open ^ stones.empty(), Self::REACH, |piece| visit(stones.map(|set| set & piece)));
    }

    #[inline(always)]
    fn symmetry(image: Image) -> Option<Sign> {
        (!image.transposed && image.mirrored == image.swapped).then(|| Sign::negates_if(image.swapped))
    }

    /// Once no piece has an enemy ahead of it, each has one move for each empty square ahead.
    fn closed_form<G: Grid>(self, grid: &G, stones: Pair<G::Set>) -> Option<i64> {
        let mut lead = 0;
        for player in Player::BOTH {
            let mut ahead = stones.pieces(player);
            while !ahead.is_empty() {
                ahead = grid.step(ahead, forward(player)) & stones.live();
                if ahead.meets(stones.pieces(player.opponent())) {
                    return None;
                }
                lead += player.signed(i64::from((ahead & stones.empty()).count()));
            }
        }
        Some(lead)
    }
}
