//! The table as a heat map or a scatter plot.

use upstar_draw::{Extent, Picture};
use upstar_game::{Error, Result};
use upstar_lang::eval::Evaluator;
use upstar_lang::lattice_game::Numbers;
use upstar_lang::object::Object;
use upstar_solve::Solver;

use super::report::LatticeReport;
use super::subject::{LatticeSubject, VARIABLES};
use crate::figure::abridged;
use crate::heap::TableSettings;

fn under_heading(heading: &str, plot: Picture) -> Picture {
    Picture::column([Picture::heading(&abridged(heading)), plot], 4.0)
}

impl LatticeSubject {
    /// The picture of its table up to `last`, or else up to the default.
    pub(crate) fn picture(&self, evaluator: &mut Evaluator, last: Option<u64>) -> Result<Picture> {
        let request = TableSettings {
            up_to: last,
            ..TableSettings::default()
        };
        let table = self.tabulate(evaluator, request, &mut None)?;
        table.picture(evaluator.solver)
    }
}

impl LatticeReport {
    /// A map of the nim values if it has them, and else a plot of the losing positions.
    pub(crate) fn picture(&self, solver: &mut Solver) -> Result<Picture> {
        let extent = Extent {
            names: &self.names,
            last: self.last(),
        };
        let name = self.name();
        if self.has_values() {
            let largest = self.cube.largest();
            let map = upstar_draw::value_map(extent, largest, &|at| self.cube.value(at));
            return Ok(under_heading(&format!("Nim values of {name}"), map));
        }
        let count = self.cube.losing_positions().count();
        solver.afford(2 * count * size_of::<Numbers>())?;
        let plot = upstar_draw::scatter(extent, &Vec::from_iter(self.cube.losing_positions()));
        Ok(under_heading(&format!("P-positions of {name}"), plot))
    }
}

/// A plot of a list of positions, each of which is a list of two or three numbers.
pub(crate) fn scatter_of_list(
    solver: &mut Solver,
    heading: &str,
    items: &[Object],
) -> Result<Picture> {
    solver.afford(2 * items.len() * size_of::<Numbers>())?;
    let mut dimensions = None;
    let mut positions = Vec::with_capacity(items.len());
    for item in items {
        let Object::List(list) = item else {
            return Err(item.mismatch("a list of two or three numbers"));
        };
        let count = list.items().len();
        if !(2..=VARIABLES.len()).contains(&count) || *dimensions.get_or_insert(count) != count {
            return Err(Error::input(
                "the points of a plot all have two numbers, or all have three",
            ));
        }
        let mut numbers = Numbers::default();
        for (number, object) in numbers.iter_mut().zip(list.items()) {
            *number = object.to_whole(solver, 0)?;
        }
        positions.push(numbers);
    }
    let names = VARIABLES.map(String::from);
    let extent = Extent {
        names: &names[..dimensions.unwrap_or(2)],
        last: positions.iter().flatten().copied().max().unwrap_or(0),
    };
    Ok(under_heading(
        heading,
        upstar_draw::scatter(extent, &positions),
    ))
}
