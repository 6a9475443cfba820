//! Operators that are defined by recursion on canonical forms, and the named infinitesimals.

mod atomic_weight;
mod cooling;
mod infinitesimal;
mod memo;
mod products;
mod uptimal;

pub use infinitesimal::Power;
pub use uptimal::Uptimal;
