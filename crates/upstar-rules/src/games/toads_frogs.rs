//! Toads and Frogs.

use upstar_value::Player;

use crate::grid::{
    self, Bits, Direction, Grid, GridRules, Image, Locator, Pair, Reach, Sign, Stones,
};
use crate::{Content, Entry, Flow, Host, Letters, Mark, Move};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "toads_frogs",
        signatures: &[&["strip"]],
        rules: "Left's toads (t) go right and Right's frogs (f) go left. A piece steps onto the next square, \
                or jumps over one enemy piece, if the square it lands on is empty. Each row is its own strip.",
        source: "Winning Ways, chapter 1; Erickson, New Toads and Frogs results, 1996",
        example: ["toads_frogs(\"ttt..fff\")", "+-1/8"],
        build: |arguments| grid::from_arguments(ToadsFrogs, Letters::of('t', 'f'), arguments),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ToadsFrogs;

#[inline(always)]
pub(super) fn forward(player: Player) -> Direction {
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
    type Move<S: Bits> = [S; 2];

    #[inline(always)]
    fn reach(&self) -> Reach {
        Reach::Row
    }

    #[inline(always)]
    fn moves<G: Grid, B>(
        &self,
        grid: &G,
        stones: Pair<G::Set>,
        player: Player,
        mut visit: impl FnMut([G::Set; 2], Pair<G::Set>) -> Flow<B>,
    ) -> Flow<B> {
        let (own, enemy, empty) = (
            stones.pieces(player),
            stones.pieces(player.opponent()),
            stones.empty(),
        );
        able(grid, stones, player, empty)
            .singles()
            .try_for_each(|from| {
                let next = grid.step(from, forward(player));
                let to = if next.meets(empty) {
                    next
                } else {
                    grid.step(next, forward(player))
                };
                visit(
                    [from, to],
                    Pair::new(player, own ^ from ^ to, enemy, empty ^ from ^ to),
                )
            })
    }

    fn describe<S: Bits>(&self, [from, to]: [S; 2], player: Player, at: Locator) -> Move {
        let verb = if at.cell(from).column.abs_diff(at.cell(to).column) == 1 {
            "steps"
        } else {
            "jumps"
        };
        at.made(
            format!("{} {verb} to {}", at.cell(from), at.cell(to)),
            &[(from, Mark::From), (to, Mark::To(Content::Piece(player)))],
        )
    }

    /// A piece is stuck for good if every square that it could land on holds a stuck piece. Nothing
    /// can jump it either, since the jumper would stand on such a square. So it is as good as a wall.
    #[inline]
    fn split<G: Grid>(&self, grid: &G, stones: Pair<G::Set>, mut visit: impl FnMut(Pair<G::Set>)) {
        let mut open = stones.empty();
        loop {
            let more = Player::BOTH.iter().fold(open, |open, &player| {
                open | able(grid, stones, player, open)
            });
            if more == open {
                break;
            }
            open = more;
        }
        grid.pieces(open, open ^ stones.empty(), self.reach(), |piece| {
            visit(stones.map(|set| set & piece))
        });
    }

    #[inline(always)]
    fn small_weight(&self) -> u32 {
        16
    }

    #[inline(always)]
    fn symmetry(&self, image: Image) -> Option<Sign> {
        (!image.transposed && image.mirrored == image.swapped)
            .then(|| Sign::negates_if(image.swapped))
    }

    fn closed_form<G: Grid>(&self, grid: &G, stones: Pair<G::Set>) -> Option<i64> {
        free_moves(grid, stones)
    }
}

/// Left's lead in moves, if no piece has an enemy ahead: each has one move for each empty square ahead.
pub(super) fn free_moves<G: Grid>(grid: &G, stones: Pair<G::Set>) -> Option<i64> {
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
