//! NoGo.

use super::prelude::*;

pub(super) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "nogo",
        genre: Genre::Grid,
        signatures: &[&["rows", "columns"], &["board"]],
        rules: "Place one of your stones, as in Go, so that every group of either colour still has \
                a liberty. Left has x, Right has o.",
        source: "John Moore, 2005, as Anti-Atari Go; Chou, Teytaud and Yen, 2011",
        example: ["nogo(1, 3)", "+-1"],
        sample: &[Sample::Board {
            most_rows: 9,
            squares: 10,
            mix: "......xxoo#",
        }],
        editor: EDITOR,
        build,
    }
}

const EDITOR: Editor = Editor {
    start: "2, 3",
    controls: &[Control::Board(BoardControl::STONES)],
};

fn build<H: Host>(arguments: Arguments) -> Result<Setup<H>, Refusal> {
    let board = Board::from_arguments(arguments, Letters::STONES)?;
    if let Some(cell) = stone_without_liberty(&board) {
        let message = format!("the group at {cell} has no liberty");
        return Err(Refusal::forbidden(message).in_argument(0));
    }
    grid::setup(NoGo, board)
}

/// The first stone that a flood fill from the empty points, through groups, does not reach.
fn stone_without_liberty(board: &Board) -> Option<Cell> {
    let is_stone = |content| matches!(content, Content::Piece(_));
    let mut unreached = board.clone();
    let mut waiting: Vec<Cell> = board
        .cells()
        .filter(|&cell| board.at(cell) == Content::Empty)
        .collect();
    while let Some(cell) = waiting.pop() {
        let here = board.at(cell);
        for next in Direction::ORTHOGONAL
            .into_iter()
            .filter_map(|way| cell.step(way))
        {
            let there = unreached.at_or_blocked(next);
            if is_stone(there) && (here == Content::Empty || here == there) {
                unreached.set(next, Content::Blocked);
                waiting.push(next);
            }
        }
    }
    board.cells().find(|&cell| is_stone(unreached.at(cell)))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct NoGo;

/// The liberties of one player's groups.
struct Liberties<S> {
    /// Of those that have several.
    spare: S,
    /// Of those that are in atari.
    last: S,
}

/// `by_two_empty` are the points with at least two empty neighbours.
#[inline(always)]
fn liberties<G: Grid>(
    grid: &G,
    own: G::Set,
    empty: G::Set,
    by_two_empty: G::Set,
) -> Liberties<G::Set> {
    let adjacency = Adjacency::Orthogonal;
    let joined = own & grid.around(own, adjacency);
    let mut in_atari = own & !joined & !by_two_empty;
    // Only a group in which no stone has two liberties of its own needs to have them counted.
    let safe = own & grid.spread(own & by_two_empty, adjacency);
    grid.components(
        own,
        joined & !safe,
        adjacency,
        #[inline(always)]
        |group| {
            let liberties = grid.around(group, adjacency) & empty;
            if liberties == liberties.lowest() {
                in_atari = in_atari | group;
            }
        },
    );
    Liberties {
        spare: grid.around(own & !in_atari, adjacency) & empty,
        last: grid.around(in_atari, adjacency) & empty,
    }
}

/// The points where each player may place a stone: it must have a liberty, and must not capture.
#[inline(always)]
fn legal_points<G: Grid>(grid: &G, stones: Pair<G::Set>) -> [G::Set; 2] {
    let empty = stones.empty();
    let open = empty & grid.around(empty, Adjacency::Orthogonal);
    let by_two_empty = grid.beside_two(empty);
    let [left, right] = Player::each(
        #[inline(always)]
        |player| liberties(grid, stones.pieces(player), empty, by_two_empty),
    );
    [
        (open | left.spare) & !right.last,
        (open | right.spare) & !left.last,
    ]
}

/// Without the stones at the tips of groups that give them no liberty. Those join nothing, and the
/// fewer there are, the more positions are alike.
#[inline(always)]
fn trimmed<G: Grid>(grid: &G, mut stones: Pair<G::Set>) -> Pair<G::Set> {
    let inland = !grid.spread(stones.empty(), Adjacency::Orthogonal);
    while stones.live().meets(inland) {
        let [left, right] = Player::each(
            #[inline(always)]
            |player| {
                let own = stones.pieces(player);
                own & inland & !grid.beside_two(own)
            },
        );
        if (left | right).is_empty() {
            break;
        }
        stones = stones.within(!(left | right));
    }
    stones
}

/// In a single line a run of like stones plays as one stone, so the runs are shortened.
#[inline(always)]
fn with_short_runs<G: Grid>(grid: &G, mut stones: Pair<G::Set>) -> Pair<G::Set> {
    for (on, across) in [
        (Direction::East, Direction::South),
        (Direction::South, Direction::East),
    ] {
        while !grid.step(stones.live(), across).meets(stones.live()) {
            let [left, right] = Player::each(|player| stones.pieces(player));
            let repeated = (left & grid.step(left, on)) | (right & grid.step(right, on));
            if repeated.is_empty() {
                break;
            }
            // The first repeated stone goes, and all that follow it move up.
            let removed = repeated.lowest();
            let tail = grid.ray(removed, on, stones.live());
            stones =
                stones.map(|set| (set & !tail & !removed) | grid.step(set & tail, on.opposite()));
        }
    }
    stones
}

impl GridRules for NoGo {
    type Stones<S: Bits> = Pair<S>;
    /// The point.
    type Move<S: Bits> = S;

    const TUNING: GridTuning = GridTuning::one_word(Tuning::Partizan);

    fn identity(&self) -> RulesId {
        RulesId::new("nogo")
    }

    #[inline(always)]
    fn adjacency(&self) -> Adjacency {
        Adjacency::Orthogonal
    }

    #[inline(always)]
    fn moves<G: Grid, B>(
        &self,
        grid: &G,
        stones: Pair<G::Set>,
        player: Player,
        mut visit: impl FnMut(G::Set, Pair<G::Set>) -> Flow<B>,
    ) -> Flow<B> {
        legal_points(grid, stones)[player as usize]
            .singles()
            .try_for_each(|point| visit(point, stones.with(point, Content::Piece(player))))
    }

    fn describe<S: Bits>(&self, point: S, player: Player, at: &Locator) -> Move {
        let text = format!("place {} on {}", player.pick('x', 'o'), at.cell(point));
        at.marking(text, &[(point, Mark::Put(Content::Piece(player)))])
    }

    #[inline(always)]
    fn symmetry(&self, transform: Transform) -> Option<Sign> {
        Some(Sign::negates_if(transform.swapped))
    }

    fn accepts_any_board(&self) -> bool {
        false
    }

    /// Stones of opposite colours are walls to each other, since neither ever leaves the board.
    #[inline(always)]
    fn split<G: Grid>(&self, grid: &G, stones: Pair<G::Set>, mut visit: impl FnMut(Pair<G::Set>)) {
        let [left, right] = Player::each(|player| stones.pieces(player) | stones.empty());
        let mut seeds = stones.empty();
        while !seeds.is_empty() {
            let mut region = G::Set::EMPTY;
            let mut grown = seeds.lowest();
            while grown != region {
                region = grown;
                grown = grid.grow(region & left, left, self.adjacency())
                    | grid.grow(region & right, right, self.adjacency());
            }
            seeds = seeds & !region;
            // The last point of a region is the last liberty of whatever is played there.
            if (region & stones.empty()).count() > 1 {
                visit(with_short_runs(grid, trimmed(grid, stones.within(region))));
            }
        }
    }
}

impl GridMoveOrder for NoGo {
    #[inline(always)]
    fn small_weight(&self) -> u32 {
        3
    }

    #[inline(always)]
    fn weight<S: Bits>(&self, stones: Pair<S>) -> u32 {
        stones.empty().count()
    }

    /// A move for each legal point that Left has more than Right.
    #[inline(always)]
    fn static_eval<G: Grid>(&self, grid: &G, stones: Pair<G::Set>) -> i32 {
        let [left, right] = legal_points(grid, stones);
        16 * (left.count() as i32 - right.count() as i32)
    }
}

impl<G: Grid> Bounds for OnGrid<NoGo, G> {}
impl<G: Grid> Theorems for OnGrid<NoGo, G> {}
impl<G: Grid> Vetting for OnGrid<NoGo, G> {}
