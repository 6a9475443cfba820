//! The tests that need neither the calculator's language nor the command.

mod classroom;
mod forcing_moves;
mod lessons;
mod records;
mod subtraction_tables;
mod support;
