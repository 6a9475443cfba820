//! Chomp.

use upstar_value::{Outcome, Player};

use crate::grid::{self, Bits, Cells, Direction, Grid, GridRules, Image, Locator, Reach, Sign};
use crate::{
    Argument, Arguments, Board, Cell, Content, Diagram, Entry, Flow, Host, Letters, Mark, Move,
    Refusal, Tuning,
};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "chomp",
        signatures: &[&["rows", "columns"], &["board"]],
        rules: "Eat a square, and all that are neither above it nor to its left. The top left square is poison and stays. \
                A board may also be a list of the rows' lengths.",
        source: "Schuh, 1952; Gale, A curious Nim-type game, 1974",
        example: ["winning_moves(chomp(3, 4), left)", "[eat c2]"],
        build: |arguments| {
            let mut setup = grid::setup(Chomp, bar(arguments)?)?;
            if let Diagram::Board(board) = &mut setup.diagram
                && let Some(poison) = board
                    .cells()
                    .next()
                    .filter(|&cell| board.at(cell) == Content::Empty)
            {
                board.set(poison, Content::Neutral);
            }
            Ok(setup)
        },
    }
}

fn bar(arguments: Arguments) -> Result<Board, Refusal> {
    let board = if let [Argument::List(lengths)] = arguments.0 {
        let mut board = Board::empty(
            lengths.len() as u64,
            lengths.iter().copied().max().unwrap_or(0),
            Letters::NONE,
        )?;
        board
            .cells()
            .filter(|cell| cell.column as u64 >= lengths[cell.row])
            .for_each(|cell| board.set(cell, Content::Blocked));
        board
    } else {
        Board::from_arguments(arguments, Letters::NONE)?
    };
    let is_eaten = |cell: Option<Cell>| cell.is_some_and(|cell| board.at(cell) == Content::Blocked);
    match board.cells().find(|&cell| {
        !is_eaten(Some(cell))
            && (is_eaten(cell.step(Direction::North)) || is_eaten(cell.step(Direction::West)))
    }) {
        Some(cell) => Err(Refusal::forbidden(format!(
            "{cell} is left, but a square above it or to its left is eaten"
        ))
        .hint("rows start at the left, and the longest is at the top")
        .in_argument(0)),
        None => Ok(board),
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Chomp;

impl GridRules for Chomp {
    type Stones<S: Bits> = Cells<S>;
    type Move<S: Bits> = [S; 2];

    const TUNING: [Tuning; 2] = [Tuning::Impartial, Tuning::Shared];

    #[inline(always)]
    fn reach(&self) -> Reach {
        Reach::Orthogonal
    }

    #[inline(always)]
    fn moves<G: Grid, B>(
        &self,
        grid: &G,
        Cells(bar): Cells<G::Set>,
        _: Player,
        mut visit: impl FnMut([G::Set; 2], Cells<G::Set>) -> Flow<B>,
    ) -> Flow<B> {
        // On every kind of grid the top left square comes first.
        bar.singles().skip(1).try_for_each(|bite| {
            let row = bite | grid.ray(bite, Direction::East, bar);
            let eaten = row | grid.ray(row, Direction::South, bar);
            visit([bite, eaten], Cells(bar ^ eaten))
        })
    }

    fn accepts_any_board(&self) -> bool {
        false
    }

    fn describe<S: Bits>(&self, [bite, eaten]: [S; 2], _: Player, at: Locator) -> Move {
        at.made(format!("eat {}", at.cell(bite)), &[(eaten, Mark::Block)])
    }

    #[inline(always)]
    fn is_indivisible(&self) -> bool {
        true
    }

    #[inline(always)]
    fn symmetry(&self, image: Image) -> Option<Sign> {
        (!image.upside_down && !image.mirrored).then_some(Sign::Keeps)
    }

    #[inline(always)]
    fn is_impartial(&self) -> bool {
        true
    }

    /// Strategy stealing: in a rectangle, any reply to eating the far corner could have been played at once.
    fn known_outcome<G: Grid>(&self, grid: &G, Cells(bar): Cells<G::Set>) -> Option<Outcome> {
        let corners = bar & !grid.step(bar, Direction::North) & !grid.step(bar, Direction::West);
        (bar.count() > 1 && corners.count() == 1).then_some(Outcome::Next)
    }
}
