//! One interface to every kind of game.
//!
//! Internal to [upstar](https://docs.rs/upstar), with no stability promise.
//!
//! A [`Game`] is a position of some [`Kind`]: a sum under normal or misère play, a game that is won
//! by a goal or on points, a loopy sum, and so on. A [`Referee`] answers questions about it: its
//! moves, its winner, its winning moves. [`solve`] gathers all that can be found at a fair cost.
//! Each kind chooses its own search, so the crates above need not know which they have. They ask,
//! by methods like [`Game::as_normal`], only to offer what one kind's theory adds: a strategy in
//! its own words, a thermograph, a certificate.

mod alteration;
mod arithmetic;
mod best_play;
pub mod bidding;
mod error;
mod kind;
mod kinds;
mod length;
mod pace;
mod questions;
mod referee;
mod scene;
mod solving;
mod style;
pub mod theory;
mod tree;
mod walls;
pub mod wording;

pub use alteration::{Alteration, WON_BY_MOVING_LAST};
pub use arithmetic::{
    check_part_count, compare, copies, equal, join, product, sum, surreal_quotient,
};
pub use best_play::Scores;
pub use error::{Error, ErrorKind, Excerpt, Result, Span, Topic};
pub use kind::{Canonical, Description, Game, Kind, MoveId, Progress, Successor, WinningMove};
pub use kinds::{
    DotsAndBoxes, LoopyTerms, Nimstring, compound, misere_form_text, own, positional, scoring,
    universe,
};
pub use length::Length;
pub use questions::MovesToWin;
pub use referee::Referee;
pub use scene::{Identity, PartView, Scene, line_drawn_by};
pub use solving::{
    Advice, Effort, Findings, FoundMove, FoundPart, FoundValue, PartAdvice, ScoreBounds, Scoring,
    lines_drawn_by, solve, unsolved,
};
pub use style::{CUT_NOTE, Style};
pub use tree::{GameTree, TreeNode};
pub use walls::{Corner, Walls};
