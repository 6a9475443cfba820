//! Values of games: numbers, canonical forms, loopy and surreal values, and their notation.
//!
//! Internal to [upstar](https://docs.rs/upstar), with no stability promise.
//!
//! A [`Store`] owns the values and is shared between threads. Each thread computes through a
//! [`Worker`], under a [`Budget`]. A [`Value`] is a handle that means something only to its store.

mod arena;
mod atomic;
mod birthday;
mod budget;
mod cache;
mod canonical;
mod compare;
mod convention;
mod cooling;
mod derived;
mod dyadic;
mod game_graph;
mod infinitesimal;
mod keyed;
pub mod loopy;
mod memory;
pub mod nim_field;
mod notation;
mod number;
mod options;
mod outcome;
mod player;
mod poller;
mod products;
mod rational;
mod serialize;
pub mod signs;
mod stops;
mod store;
mod sum;
mod surreal;
pub mod table;
mod thermograph;
mod value;
mod wall;
mod worker;

pub use atomic::Uptimal;
pub use budget::{Budget, Counters, Halt, Limit, Platform, Result, Unattended};
pub use convention::PlayConvention;
pub use dyadic::Dyadic;
pub use game_graph::GameGraph;
pub use infinitesimal::Power;
pub use keyed::KeyedTable;
pub use memory::{Lease, Meter, lock, prefer_huge_pages, prefetch};
pub use notation::{Notation, StructuralOrder};
pub use number::Num;
pub use outcome::Outcome;
pub use player::{ByPlayer, Player};
pub use poller::Poller;
pub use rational::rational_bytes;
pub use stops::Stops;
pub use store::Store;
pub use surreal::Surreal;
pub use thermograph::Thermograph;
pub use value::{Options, UpStar, Value};
pub use worker::{Worker, Working};
