//! NoGo.

use upstar_value::Player;

use crate::grid::{
    self, Bits, Direction, Grid, GridRules, Image, Locator, Pair, Reach, Sign, Stones,
};
use crate::{Board, Cell, Content, Entry, Flow, Host, Letters, Mark, Move, Refusal, Tuning};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "nogo",
        signatures: &[&["rows", "columns"], &["board"]],
        rules: "Place one of your stones, as in Go, so that every group of either colour still has a liberty. Left has x, \
                Right has o.",
        source: "John Moore, 2005, as Anti-Atari Go; Chou, Teytaud and Yen, 2011",
        example: ["nogo(1, 3)", "+-1"],
        build: |arguments| {
            let board = Board::from_arguments(arguments, Letters::STONES)?;
            match smothered(&board) {
                Some(cell) => Err(Refusal::forbidden(format!(
                    "the group at {cell} has no liberty"
                ))
                .in_argument(0)),
                None => grid::setup(NoGo, board),
            }
        },
    }
}

/// A stone whose group has no liberty.
fn smothered(board: &Board) -> Option<Cell> {
    let mut left = board.clone();
    let mut breathing: Vec<Cell> = board
        .cells()
        .filter(|&cell| board.at(cell) == Content::Empty)
        .collect();
    while let Some(cell) = breathing.pop() {
        for next in Reach::Orthogonal
            .directions()
            .iter()
            .filter_map(|&direction| cell.step(direction))
        {
            let is_stone = next.row < board.rows()
                && next.column < board.columns()
                && matches!(left.at(next), Content::Piece(_));
            if is_stone && [Content::Empty, board.at(next)].contains(&board.at(cell)) {
                left.set(next, Content::Blocked);
                breathing.push(next);
            }
        }
    }
    board
        .cells()
        .find(|&cell| matches!(left.at(cell), Content::Piece(_)))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct NoGo;

/// The points where each player may place a stone.
#[inline(always)]
fn legal<G: Grid>(grid: &G, stones: Pair<G::Set>) -> [G::Set; 2] {
    let (empty, reach) = (stones.empty(), Reach::Orthogonal);
    let [north, west, east, south] = [0, 1, 2, 3].map(|way| grid.step(empty, Direction::ALL[way]));
    let (open, has_two) = (
        empty & (north | west | east | south),
        (north & south) | (west & east) | ((north | south) & (west | east)),
    );
    let [left, right] = Player::BOTH.map(
        #[inline(always)]
        |player| {
            // Only a group in which no stone has two liberties of its own needs to have them counted.
            let own = stones.pieces(player);
            let (joined, safe) = (
                own & grid.around(own, reach),
                grid.spread(own & has_two, reach) & own,
            );
            let mut short = own & !joined & !has_two;
            grid.pieces(
                own,
                joined & !safe,
                reach,
                #[inline(always)]
                |group| {
                    let liberties = grid.around(group, reach) & empty;
                    short = if liberties == liberties.lowest() {
                        short | group
                    } else {
                        short
                    };
                },
            );
            (
                grid.around(own & !short, reach) & empty,
                grid.around(short, reach) & empty,
            )
        },
    );
    [(open | left.0) & !right.1, (open | right.0) & !left.1]
}

/// In a single line a run of like stones plays as one stone, so the runs are shortened.
#[inline(always)]
fn shortened<G: Grid>(grid: &G, mut stones: Pair<G::Set>) -> Pair<G::Set> {
    for (on, across) in [
        (Direction::East, Direction::South),
        (Direction::South, Direction::East),
    ] {
        while !grid.step(stones.live(), across).meets(stones.live()) {
            let [left, right] = Player::BOTH.map(|player| stones.pieces(player));
            let doubled = (left & grid.step(left, on)) | (right & grid.step(right, on));
            if doubled.is_empty() {
                break;
            }
            let tail = grid.ray(doubled.lowest(), on, stones.live());
            stones = stones.map(|set| {
                (set & !tail & !doubled.lowest()) | grid.step(set & tail, on.opposite())
            });
        }
    }
    stones
}

impl GridRules for NoGo {
    type Stones<S: Bits> = Pair<S>;
    type Move<S: Bits> = S;

    const TUNING: [Tuning; 2] = [Tuning::Partizan, Tuning::Shared];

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
        mut visit: impl FnMut(G::Set, Pair<G::Set>) -> Flow<B>,
    ) -> Flow<B> {
        legal(grid, stones)[player as usize]
            .singles()
            .try_for_each(|point| visit(point, stones.with(point, Content::Piece(player))))
    }

    fn accepts_any_board(&self) -> bool {
        false
    }

    fn describe<S: Bits>(&self, point: S, player: Player, at: Locator) -> Move {
        at.made(
            format!("place {} on {}", player.pick('x', 'o'), at.cell(point)),
            &[(point, Mark::Put(Content::Piece(player)))],
        )
    }

    /// Stones of opposite colours are walls to each other, since neither ever leaves the board.
    #[inline(always)]
    fn split<G: Grid>(&self, grid: &G, stones: Pair<G::Set>, mut visit: impl FnMut(Pair<G::Set>)) {
        let [left, right] = Player::BOTH.map(|player| stones.pieces(player) | stones.empty());
        let mut seeds = stones.empty();
        while !seeds.is_empty() {
            let (mut piece, mut grown) = (G::Set::EMPTY, seeds.lowest());
            while grown != piece {
                piece = grown;
                grown = (grid.spread(piece & left, self.reach()) & left)
                    | (grid.spread(piece & right, self.reach()) & right);
            }
            seeds = seeds & !piece;
            // The last point of a region is the last liberty of whatever is played there.
            if (piece & stones.empty()).count() > 1 {
                visit(shortened(grid, stones.map(|set| set & piece)));
            }
        }
    }

    #[inline(always)]
    fn small_weight(&self) -> u32 {
        4
    }

    #[inline(always)]
    fn weight<S: Bits>(&self, stones: Pair<S>) -> u32 {
        stones.empty().count()
    }

    #[inline(always)]
    fn static_eval<G: Grid>(&self, grid: &G, stones: Pair<G::Set>) -> i32 {
        let [left, right] = legal(grid, stones);
        16 * (left.count() as i32 - right.count() as i32)
    }

    #[inline(always)]
    fn symmetry(&self, image: Image) -> Option<Sign> {
        Some(Sign::negates_if(image.swapped))
    }
}
