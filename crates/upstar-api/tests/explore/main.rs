//! The requests of the page's Explore view: editing a position, and playing from it.

mod edits;
mod play;
mod random_edits;
mod support;
