//! Searches over any ruleset, and questions about sums of positions.
//!
//! Internal to [upstar](https://docs.rs/upstar), with no stability promise.
//!
//! A [`Position`] is a sum of [`Part`]s, and each part is some independent [`Component`]s.
//! Questions about it are put to a [`Solver`], whose [`Engine`] keeps the tables from one to the
//! next.
//!
//! # The way of one question
//!
//! 1. [`Position::wins`], in `question.rs`, tries theorems and cheap values, and then chooses
//!    between finding the values of the components and searching for the winner of their sum.
//! 2. `searched/` recovers the type of a component's ruleset, and calls the search that was
//!    compiled for it: `value_search::value`, or one of those in `outcome/mod.rs`.
//! 3. That takes the ruleset's table from the engine, and hands the recursion to `scheduler/`,
//!    which runs it alone at first and then on every thread.
//! 4. Each node of the recursion is a method called `search`, in numbered steps. `ValueSearch`
//!    looks a component up in a `ValueTable`. `PartizanSearch` and the other searches for the
//!    winner look theirs up in a `TranspositionTable`.
//!
//! Two kinds of game go another way. Impartial heap games have sequences, in [`heap`]. Questions
//! that canonical values cannot answer, as under [`misere`] play, are searched on `graph.rs`.
//!
//! A long search leaves its costly results in a [`journal`], from which it can be resumed, or
//! shared out over a cluster. A [`guide`] reads a proof back out of a search's table.

mod advice;
mod amended;
mod answers;
mod component;
pub mod compound;
mod engine;
mod footprint;
mod form;
mod graph;
mod graph_notes;
pub mod guide;
pub mod heap;
pub mod journal;
pub mod lattice;
mod learning;
mod listing;
pub mod loony;
mod loops;
pub mod misere;
mod mixed;
mod outcome;
mod part;
mod play;
pub mod plumbing;
mod position;
mod question;
mod recent;
mod scheduler;
mod searched;
mod shape;
mod share;
mod steps;
mod thermography;
mod transposition;
mod value_search;
mod vetting;
mod winning;

pub use advice::{Estimate, Timing, weight};
pub use amended::{AmendedSearch, Amendments};
pub use component::{Component, Presolved, PresolvedMove};
pub use engine::{Engine, Solver};
pub use form::{Form, FormNode};
pub use graph::{Graph, Sum, Term};
pub use loops::{Loops, MoveGraph};
pub use misere::Misere;
pub use mixed::Variant;
pub use part::{Origin, Part};
pub use play::Play;
pub use position::Position;
pub use searched::Components;
pub use shape::Shape;
pub use steps::{Simplification, Step};
