//! The whole board: the final score with each player starting, and a line that gets it.
//!
//! | File | Job |
//! |---|---|
//! | `komaster.rs` | Bounds that hold however the kos go |
//! | `sum.rs`, `ko_search.rs` | The score of a sum of regions in which kos are fought |
//! | `variation.rs` | The moves on the board that get that score |
//! | `endgame.rs` | Those together, with the ko threats counted, as a [`BestPlay`] |
//! | `check.rs` | Plays the line out, to test a score that rests on assumptions |
//! | `verdict.rs` | All that, for both ways of scoring and both first players |

mod best_play;
mod check;
mod endgame;
mod ko_search;
mod komaster;
mod score;
mod sum;
mod turn;
mod variation;
mod verdict;

pub(crate) use best_play::{BestPlay, Withheld};
pub(crate) use endgame::{Detail, Endgame, Question};
pub(crate) use verdict::Verdict;
