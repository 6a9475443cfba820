//! How a board falls into independent regions or into bands, and which boards are the same game.

use super::board::{Board, Square};
use crate::fault::{Result, require};

/// For rules in which a move stays within one connected region.
#[derive(Clone, Copy)]
pub(super) struct Regions<'a> {
    /// From a square to those that it is joined to.
    pub(super) steps: &'static [Square],
    /// The letters of squares that take no further part.
    pub(super) dead: &'a str,
    /// Whether a region plays as its reflections do.
    pub(super) is_symmetric: bool,
}

impl Regions<'_> {
    /// The regions of a board, each in its standard form.
    pub(super) fn of(self, board: &Board) -> Vec<Board> {
        let is_live = |content| !self.dead.bytes().any(|dead| char::from(dead) == content);
        let standard = |squares: &Vec<Square>| {
            let region = board.cut_out(squares);
            if self.is_symmetric {
                region.least_reflection()
            } else {
                region
            }
        };
        board
            .groups(self.steps, is_live)
            .iter()
            .map(standard)
            .collect()
    }
}

/// A position with the same game tree as another, or as its negative.
pub struct Image<P> {
    /// In the standard form of its ruleset's parts.
    pub position: P,
    /// Whether it is the negative.
    pub negates: bool,
}

/// A change of a board that keeps or negates its game, under rules for which reflections keep it.
#[derive(Clone, Copy)]
pub(super) struct Symmetry {
    pub(super) transposes: bool,
    pub(super) swaps_colours: bool,
    pub(super) negates: bool,
}

impl Symmetry {
    pub(super) const TRANSPOSING: Symmetry = Symmetry {
        transposes: true,
        swaps_colours: false,
        negates: false,
    };
    pub(super) const TRANSPOSING_NEGATES: Symmetry = Symmetry {
        negates: true,
        ..Symmetry::TRANSPOSING
    };
    pub(super) const SWAPPING_NEGATES: Symmetry = Symmetry {
        transposes: false,
        swaps_colours: true,
        negates: true,
    };
}

/// The images of a board under each of some symmetries, and under every combination of them.
pub(super) fn images(board: &Board, symmetries: &[Symmetry]) -> Vec<Image<Board>> {
    if board.area() == 0 {
        return Vec::new();
    }
    let mut images = vec![Image {
        position: board.clone(),
        negates: false,
    }];
    for symmetry in symmetries {
        for index in 0..images.len() {
            let mut position = images[index].position.clone();
            if symmetry.transposes {
                position = position.transposed();
            }
            if symmetry.swaps_colours {
                position.swap_colours();
            }
            images.push(Image {
                position: position.least_reflection(),
                negates: images[index].negates != symmetry.negates,
            });
        }
    }
    images.split_off(1)
}

/// What is left of a board that is cut after each of these rows, or else columns.
pub(super) fn bands(board: &Board, between_rows: bool, cuts: &[usize]) -> Result<Vec<Board>> {
    let rows = board.rows();
    let columns = board.columns();
    let line_count = if between_rows { rows } else { columns } as usize;
    let mut bands = Vec::new();
    let mut start = 0;
    for &end in cuts.iter().chain([&line_count]) {
        require(
            start < end && end <= line_count && board.area() > 0,
            "cuts lie between the lines of a board, in rising order",
        )?;
        let lines = start as i32..end as i32;
        bands.push(if between_rows {
            board.section(lines, 0..columns)
        } else {
            board.section(0..rows, lines)
        });
        start = end;
    }
    Ok(bands)
}
