//! The tests of the census that need neither the calculator's language nor the command.

mod families;
mod lists;
mod merges;
mod support;
mod versions;
