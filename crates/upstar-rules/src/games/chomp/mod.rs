//! Chomp.

mod sieve;

use super::prelude::*;

pub(super) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "chomp",
        genre: Genre::Grid,
        signatures: &[&["rows", "columns"], &["board"]],
        rules: "Eat a square, and all that are neither above it nor to its left. The top left \
                square is poison and stays. A board may also be a list of the rows' lengths.",
        source: "Schuh, 1952; Gale, A curious Nim-type game, 1974",
        example: ["winning_moves(chomp(3, 4), left)", "[eat c2]"],
        sample: &[Sample::Below(5), Sample::Below(6)],
        editor: EDITOR,
        build,
    }
}

const EDITOR: Editor = Editor {
    start: "3, 4",
    controls: &[Control::Board(BoardControl::new(
        BoardShape::Staircase,
        Letters::NONE,
        &[
            Filling::new(Content::Empty, "chocolate"),
            Filling::new(Content::Blocked, "eaten"),
        ],
    ))],
};

fn build<H: Host>(arguments: Arguments) -> Result<Setup<H>, Refusal> {
    let bar = match arguments.0 {
        [Argument::List(lengths)] => bar_of_rows(lengths)?,
        _ => Board::from_arguments(arguments, Letters::NONE)?,
    };
    require_staircase(&bar)?;
    let mut setup = grid::setup(Chomp, bar)?;
    // The poison is drawn as a piece, but played as a square that has no move.
    let poison = Cell { row: 0, column: 0 };
    if let Diagram::Board(board) = &mut setup.diagram
        && board.at_or_blocked(poison) == Content::Empty
    {
        board.set(poison, Content::Neutral);
    }
    Ok(setup)
}

fn bar_of_rows(lengths: &[u64]) -> Result<Board, Refusal> {
    let longest = lengths.iter().copied().max().unwrap_or(0);
    let mut bar = Board::empty(lengths.len() as u64, longest, Letters::NONE)?;
    for cell in bar.cells() {
        if cell.column as u64 >= lengths[cell.row] {
            bar.set(cell, Content::Blocked);
        }
    }
    Ok(bar)
}

fn require_staircase(bar: &Board) -> Result<(), Refusal> {
    let is_eaten = |cell: Cell| bar.at(cell) == Content::Blocked;
    for cell in bar.cells().filter(|&cell| !is_eaten(cell)) {
        if cell.step(Direction::North).is_some_and(is_eaten)
            || cell.step(Direction::West).is_some_and(is_eaten)
        {
            let message = format!("{cell} is left, but a square above it or to its left is eaten");
            return Err(Refusal::forbidden(message)
                .hint("rows start at the left, and the longest is at the top")
                .in_argument(0));
        }
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Chomp;

/// A square, and all that lie beyond it in a direction.
#[inline(always)]
fn line<G: Grid>(grid: &G, bar: G::Set, start: G::Set, direction: Direction) -> G::Set {
    start | grid.ray(start, direction, bar)
}

#[inline(always)]
fn eaten_by<G: Grid>(grid: &G, bar: G::Set, bite: G::Set) -> G::Set {
    let row = line(grid, bar, bite, Direction::East);
    line(grid, bar, row, Direction::South)
}

/// The squares of the winning moves, if the sieve can tell. It is given the bar with the longer
/// side as its top.
fn winning_squares<G: Grid>(
    grid: &G,
    poller: &Poller,
    bar: G::Set,
) -> Result<Option<G::Set>, Halt> {
    if bar.is_empty() {
        return Ok(Some(bar));
    }
    let edge = |direction| line(grid, bar, bar.lowest(), direction);
    let mut directions = [Direction::South, Direction::East];
    directions.sort_by_key(|&direction| edge(direction).count());
    let [across, along] = directions;
    let starts = edge(across).singles();
    let rows: Vec<G::Set> = starts.map(|start| line(grid, bar, start, along)).collect();
    let lengths: Vec<usize> = rows.iter().map(|row| row.count() as usize).collect();
    let Some(bites) = sieve::winning_bites(poller, &lengths)? else {
        return Ok(None);
    };
    let squares = bites
        .into_iter()
        .filter_map(|bite| rows[bite.row].singles().nth(bite.length));
    Ok(Some(
        squares.fold(G::Set::EMPTY, |all, square| all | square),
    ))
}

impl GridRules for Chomp {
    type Stones<S: Bits> = Cells<S>;
    /// The square that is chosen, and all that are eaten.
    type Move<S: Bits> = [S; 2];

    const TUNING: GridTuning = GridTuning::one_word(Tuning::Impartial);

    fn identity(&self) -> RulesId {
        RulesId::new("chomp")
    }

    fn adjacency(&self) -> Adjacency {
        Adjacency::Orthogonal
    }

    #[inline]
    fn moves<G: Grid, B>(
        &self,
        grid: &G,
        Cells(bar): Cells<G::Set>,
        _: Player,
        mut visit: impl FnMut([G::Set; 2], Cells<G::Set>) -> Flow<B>,
    ) -> Flow<B> {
        // On every kind of grid the poison comes first.
        for bite in bar.singles().skip(1) {
            let eaten = eaten_by(grid, bar, bite);
            visit([bite, eaten], Cells(bar ^ eaten))?;
        }
        Flow::Continue(())
    }

    fn describe<S: Bits>(&self, [bite, eaten]: [S; 2], _: Player, at: &Locator) -> Move {
        at.marking(format!("eat {}", at.cell(bite)), &[(eaten, Mark::Block)])
    }

    #[inline]
    fn symmetry(&self, transform: Transform) -> Option<Sign> {
        (!transform.upside_down && !transform.mirrored).then_some(Sign::Keeps)
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn accepts_any_board(&self) -> bool {
        false
    }

    fn is_indivisible(&self) -> bool {
        true
    }
}

impl<G: Grid> Theorems for OnGrid<Chomp, G> {
    /// Strategy stealing: in a rectangle, any reply to eating the far corner could have been played
    /// at once. Any other bar is left to the sieve.
    fn known_outcome(
        &self,
        &Cells(bar): &Cells<G::Set>,
        worker: &mut Worker,
    ) -> Result<Option<Outcome>, Halt> {
        let has_one_below = self.grid.step(bar, Direction::North);
        let has_one_to_the_right = self.grid.step(bar, Direction::West);
        let corners = bar & !has_one_below & !has_one_to_the_right;
        if bar.count() > 1 && corners.count() == 1 {
            return Ok(Some(Outcome::Next));
        }
        let outcome = |winning: G::Set| {
            if winning.is_empty() {
                Outcome::Previous
            } else {
                Outcome::Next
            }
        };
        Ok(winning_squares(&self.grid, &worker.poller(), bar)?.map(outcome))
    }

    fn moves_to_nimber<B>(
        &self,
        poller: &Poller,
        &Cells(bar): &Cells<G::Set>,
        nim_value: u64,
        mut visit: impl FnMut([G::Set; 2], Cells<G::Set>) -> Flow<B>,
    ) -> Result<Option<Flow<B>>, Halt> {
        if nim_value != 0 {
            return Ok(None);
        }
        let visit_all = |winning: G::Set| {
            winning.singles().try_for_each(|bite| {
                let eaten = eaten_by(&self.grid, bar, bite);
                visit([bite, eaten], Cells(bar ^ eaten))
            })
        };
        Ok(winning_squares(&self.grid, poller, bar)?.map(visit_all))
    }
}

impl GridMoveOrder for Chomp {}
impl<G: Grid> Bounds for OnGrid<Chomp, G> {}
impl<G: Grid> Vetting for OnGrid<Chomp, G> {}
