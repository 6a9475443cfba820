//! The table of an impartial game of two or three numbers.

mod export;
mod filling;
mod overview;
mod picture;
mod report;
mod subject;
mod text;

pub(crate) use picture::scatter_of_list;
pub use report::LatticeReport;
pub(crate) use subject::LatticeSubject;
