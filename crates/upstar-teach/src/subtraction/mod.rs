//! One heap and a finite set of takes: the pattern of losing heaps, and a reply for every case.

mod argument;
mod solution;

pub(crate) use solution::{Subtraction, SubtractionStart};
