//! A combinatorial game theory engine: who wins, by how much, and with which move.
//!
//! A [`Game`] is an exact value, read from and written in the usual notation:
//!
//! ```
//! use upstar::{Game, Outcome};
//!
//! let board: Game = "domineering(2, 3)".parse()?;
//! assert_eq!(board.to_string(), "{2|-1/2}");
//! assert_eq!(board.outcome(), Outcome::Next);
//! assert!(board + Game::from(1) > Game::from(0));
//! # Ok::<(), upstar::Error>(())
//! ```
//!
//! A [`Calculator`] runs anything that the `upstar` command does, under [`Limits`]:
//!
//! ```
//! use upstar::{Calculator, Player};
//!
//! let solution = Calculator::new().solve("nim(5) + nim(3)")?;
//! assert_eq!(solution.value(), Some("*6"));
//! assert_eq!(solution.winning_moves(Player::Left), Some(vec!["part 1: take 2"]));
//! # Ok::<(), upstar::Error>(())
//! ```
//!
//! A game of your own implements [`Ruleset`]. Its [`Position`]s add to those of the built-in games.

mod allocator;
mod calculator;
mod cgroup;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod game;
mod limits;
mod machine;
mod position;
mod ruleset;
mod text_file;

pub use allocator::CountingAllocator;
pub use calculator::Calculator;
pub use game::Game;
pub use limits::Limits;
pub use position::Position;
pub use ruleset::Ruleset;
pub use upstar_api::Solution;
pub use upstar_api::{Error, ErrorKind};
pub use upstar_value::{Notation, Outcome, Player};
