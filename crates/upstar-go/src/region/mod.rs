//! All that is worked out about one region by itself.
//!
//! A region's points are numbered from 0, so that a set of them is a `u64`. A [`LocalBoard`] says
//! which are next to which, and a [`State`] what stands on them. [`ValueTable`] finds canonical
//! values by following moves. In a large region it follows only those that an alpha-beta search,
//! [`StopSearch`], finds to gain.

mod agreement;
mod assumptions;
mod bounds;
mod guide;
mod local;
mod move_order;
mod selection;
mod state;
mod status;
mod stops;
mod study;
#[cfg(test)]
mod tests;
mod turn;
mod values;

pub(crate) use assumptions::Assumptions;
pub(crate) use bounds::{ValueBounds, integer, is_hot};
pub(crate) use local::{LARGE_CAPTURE, LocalBoard};
pub(crate) use state::{LocalMove, State};
pub(crate) use stops::StopSearch;
pub(crate) use study::{Region, SharedRegion};
pub(crate) use values::ValueTable;
