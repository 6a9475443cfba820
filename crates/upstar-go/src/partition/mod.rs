//! Cutting the board into safe stones, settled territory and independent regions.
//!
//! As little as possible is assumed. Each area is first tried between the stones that are proved
//! safe. One that is too large is surveyed by reading, and then again with more taken for granted.
//! `cutting.rs` has those steps, and `result.rs` what they come to.

mod cache;
mod cells;
mod claims;
mod cutting;
mod effort;
mod result;
mod sure_stones;
mod survey;

pub(crate) use cache::RegionCache;
pub(crate) use effort::Policy;
pub(crate) use result::{Obstacle, Partition, Unvalued, Valued};
pub(crate) use sure_stones::SureStones;
