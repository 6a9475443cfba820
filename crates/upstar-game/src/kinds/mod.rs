//! The kinds of game, one to a file. Each adds its constructors to [`Game`](crate::Game).

mod amended;
mod boxes;
pub mod compound;
mod goal;
mod loony;
mod loopy;
mod loopy_state;
mod misere;
mod nimstring;
mod normal;
pub mod own;
pub mod positional;
mod progress;
pub mod scoring;
mod short_sums;
mod smith;
mod surreal;
pub(crate) mod transfinite_nimber;
pub mod universe;

pub(crate) use amended::AmendedSum;
pub use boxes::DotsAndBoxes;
pub(crate) use loony::LoonySum;
pub(crate) use loopy::LoopySum;
pub use loopy::LoopyTerms;
pub use misere::misere_form_text;
pub use nimstring::Nimstring;
pub(crate) use smith::InfiniteNimValue;
