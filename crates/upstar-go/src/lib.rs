//! Go endgames: the count, the size of each move, and the best order. Black is Left.
//!
//! Internal to [upstar](https://docs.rs/upstar), with no stability promise. `docs/go.md` gives the
//! method. A file becomes a report in these steps:
//!
//! | Module | Job |
//! |---|---|
//! | `record` | Reads SGF or a forum's diagram, and plays it up to the position |
//! | `options`, `marks`, `outline` | Apply what the user says of it |
//! | `partition` | Cuts the board into safe stones, territory and independent regions |
//! | `reading` | Guesses, reads or proves for it which stones are safe |
//! | `region` | Finds the value of one region |
//! | `ko` | Finds a region's thermograph, even if it has kos |
//! | `whole` | Adds the regions up, fights the kos, and checks the best line |
//! | `analysis`, `review` | Gather the figures for one position, or for the last moves of a game |
//! | `report` | Writes them as a page, JSON, a picture or SGF |
//!
//! The work is limited by counts of steps and never by the clock, so a file always gets the same
//! answer.

mod advice;
mod analysis;
mod board;
mod failure;
mod interval;
mod ko;
mod marks;
mod open_region;
mod options;
mod outline;
mod partition;
mod points;
mod position;
mod reading;
mod record;
mod region;
mod report;
mod review;
mod rules;
#[cfg(test)]
mod samples;
mod whole;

pub use advice::Face;
pub use analysis::Analysis;
pub use failure::Failure;
pub use marks::MoveMarks;
pub use options::Options;
pub use position::{Ko, Shape, shape};
pub use record::{Collection, Record};
pub use report::{BoardView, LineViews, Summary};
pub use review::Review;
