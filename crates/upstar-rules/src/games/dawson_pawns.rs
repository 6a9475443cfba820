//! Dawson's pawns.

use upstar_value::ByPlayer;

use super::prelude::*;

pub(super) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "dawson_pawns",
        genre: Genre::Grid,
        signatures: &[&["rows", "compulsory?"]],
        rules: "Chess pawns on three ranks, in rows of the given numbers of files with an empty \
                file between, or on a board. Left's (x) start on rank 1 and Right's (o) on rank 3. \
                A pawn steps forward or captures diagonally, and stays on the far rank. With \
                compulsory=true a player who can capture anywhere must, and the rows do not add.",
        source: "Dawson, Caissa's Wild Roses, 1935",
        example: ["dawson_pawns([3, 1], compulsory=true)", "*"],
        sample: &[
            Sample::Rectangle {
                rows: 3,
                columns: 4,
                mix: "xxoo...#",
            },
            Sample::Truth,
        ],
        editor: EDITOR,
        build,
    }
}

const EDITOR: Editor = Editor {
    start: "4",
    controls: &[
        Control::Board(BoardControl::new(
            BoardShape::FixedRows,
            Letters::STONES,
            Filling::PIECES,
        )),
        Control::Switch {
            label: "Capturing is compulsory",
        },
    ],
};

fn build<H: Host>(arguments: Arguments) -> Result<Setup<H>, Refusal> {
    let is_compulsory = arguments.flag(1, "compulsory")?;
    let board = match arguments.0[0] {
        Argument::Text(_) => Board::from_arguments(Arguments(&arguments.0[..1]), Letters::STONES)?,
        _ => starting_board(&arguments.list(0, "the rows")?)?,
    };
    let setup = grid::setup(Pawns { is_compulsory }, board)?;
    Ok(if is_compulsory {
        setup.under(
            "dawson_pawns compulsory",
            Some("Here capturing is compulsory."),
        )
    } else {
        setup
    })
}

/// Rows of so many files each, side by side.
fn starting_board(rows: &[u64]) -> Result<Board, Refusal> {
    const FILE: [Content; 3] = [
        Content::Piece(Player::Left),
        Content::Empty,
        Content::Piece(Player::Right),
    ];
    // No pawn can enter a file that has none, so a gap is as good as blocked.
    const GAP: [Content; 3] = [Content::Blocked; 3];

    let with_gaps = |files: u64, row: &u64| files.saturating_add(*row).saturating_add(1);
    let columns = rows.iter().fold(0, with_gaps).saturating_sub(1);
    let mut board = Board::empty(3, columns, Letters::STONES)?;
    let files = rows
        .iter()
        .flat_map(|&length| std::iter::repeat_n(FILE, length as usize).chain([GAP]));
    for (column, file) in files.take(board.columns()).enumerate() {
        for (row, content) in file.into_iter().enumerate() {
            board.set(Cell { row, column }, content);
        }
    }
    Ok(board)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pawns {
    is_compulsory: bool,
}

/// A step, then the two captures.
#[inline]
fn directions(player: Player) -> [Direction; 3] {
    use Direction::{North, NorthEast, NorthWest, South, SouthEast, SouthWest};
    player.pick([South, SouthWest, SouthEast], [North, NorthWest, NorthEast])
}

impl GridRules for Pawns {
    type Stones<S: Bits> = Pair<S>;
    /// From and to.
    type Move<S: Bits> = [S; 2];

    const TUNING: GridTuning = GridTuning::one_word(Tuning::Values);

    fn identity(&self) -> RulesId {
        RulesId::new("dawson_pawns").flag(self.is_compulsory)
    }

    #[inline]
    fn adjacency(&self) -> Adjacency {
        Adjacency::King
    }

    #[inline]
    fn moves<G: Grid, B>(
        &self,
        grid: &G,
        stones: Pair<G::Set>,
        player: Player,
        mut visit: impl FnMut([G::Set; 2], Pair<G::Set>) -> Flow<B>,
    ) -> Flow<B> {
        let own = stones.pieces(player);
        let enemy = stones.pieces(player.opponent());
        let [ahead, west, east] = directions(player);
        let west_captures = grid.step(own, west) & enemy;
        let east_captures = grid.step(own, east) & enemy;
        let must_capture = self.is_compulsory && !(west_captures | east_captures).is_empty();
        let steps = if must_capture {
            G::Set::EMPTY
        } else {
            grid.step(own, ahead) & stones.empty()
        };
        for (direction, landings) in [(ahead, steps), (west, west_captures), (east, east_captures)]
        {
            for to in landings.singles() {
                let from = grid.step(to, direction.opposite());
                visit([from, to], stones.moved(player, from, to))?;
            }
        }
        Flow::Continue(())
    }

    fn describe<S: Bits>(&self, [from, to]: [S; 2], player: Player, at: &Locator) -> Move {
        let is_step = at.cell(from).column == at.cell(to).column;
        let verb = if is_step { "steps to" } else { "takes" };
        at.piece_move(player, verb, [from, to])
    }

    /// Turning the board upside down turns the pawns round, so it must exchange the colours too.
    #[inline]
    fn symmetry(&self, transform: Transform) -> Option<Sign> {
        let is_symmetry = !transform.transposed && transform.upside_down == transform.swapped;
        is_symmetry.then_some(Sign::negates_if(transform.swapped))
    }

    fn is_indivisible(&self) -> bool {
        self.is_compulsory
    }

    /// A square that neither player's pawns can ever reach or leave is out of play.
    fn split<G: Grid>(&self, grid: &G, stones: Pair<G::Set>, mut visit: impl FnMut(Pair<G::Set>)) {
        let mut reach = ByPlayer::from_fn(|player| stones.pieces(player));
        loop {
            let further = ByPlayer::from_fn(|player| {
                let [ahead, west, east] =
                    directions(player).map(|way| grid.step(reach[player], way));
                let captures = (west | east) & reach[player.opponent()];
                reach[player] | (ahead & stones.live()) | captures
            });
            if further == reach {
                break;
            }
            reach = further;
        }
        let live = reach[Player::Left] | reach[Player::Right];
        if self.is_compulsory {
            return visit(stones.within(live));
        }
        grid.components(live, live, self.adjacency(), |cells| {
            visit(stones.within(cells));
        });
    }
}

impl GridMoveOrder for Pawns {}
impl<G: Grid> Bounds for OnGrid<Pawns, G> {}
impl<G: Grid> Theorems for OnGrid<Pawns, G> {}
impl<G: Grid> Vetting for OnGrid<Pawns, G> {}
