//! Plain rules. Each ruleset reads a position whole into a type of its own, or refuses it with the
//! cause. Its moves, its parts and its name in the calculator all come from that type.
//!
//! # Adding a ruleset
//!
//! Its twin goes in the file for its kind of position, and no other file here changes.
//!
//! | Position | File | What to write there |
//! |---|---|---|
//! | A board | `grids.rs` or `strips.rs` | A function for its moves, and its row in `GAMES` |
//! | A few numbers | `tuples.rs` | A `Ruleset`, and its arm in `named` |
//! | A graph | `graph_games.rs` | The same |
//! | A board with a goal | `goals.rs` | The same |
//! | Vertices to claim | `claiming.rs` | The same |
//! | Anything with a score | `scoring.rs` | The same |
//! | Other games, joined in some way | `compound.rs` | A `Connective` |
//!
//! Write it from the rules of the game, and not from the engine's code. Once a certificate names
//! it, its moves and the texts of its positions are part of the format.

mod battle_sheep;
mod board;
mod board_game;
mod braces;
mod catalogue;
mod claiming;
mod code;
mod colouring_game;
mod compound;
mod digit;
mod dots_and_boxes;
mod file;
mod goals;
mod graph;
mod graph_games;
pub mod grids;
mod heap_game;
pub mod heaps;
mod locality;
mod naming;
mod nogo;
mod regions;
mod ruleset;
mod scoring;
mod strips;
mod tuples;
mod variants;

pub use board::Board;
pub use board_game::listed;
pub use catalogue::board_alphabets;
pub(crate) use code::{Code, Extra};
pub(crate) use compound::Inner;
pub(crate) use digit::Digit;
pub(crate) use file::{HeapFile, LargeMove, Linear};
pub(crate) use goals::RHOMBUS;
pub(crate) use locality::{Coloured, Ground, Locality};
pub use naming::{Definition, Naming};
pub use regions::Image;
pub(crate) use ruleset::GraphNumber;
pub use ruleset::{Move, Moves, Position, ScoredMove};
pub(crate) use scoring::CumulativeSubtraction;
pub use variants::{Earlier, Rules, SPLIT};
