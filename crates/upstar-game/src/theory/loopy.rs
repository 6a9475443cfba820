//! Upsums, downsums and degrees of loopy games.

use upstar_value::loopy::Loopy;
use upstar_value::{Player, Value, Worker};

use crate::error::Result;

/// One side of a sum: the upsum for Left, and the downsum for Right.
pub fn side_of_sum(worker: &mut Worker, terms: &[Loopy], side: Player) -> Result<Loopy> {
    let mut total = Loopy::from(Value::ZERO);
    for term in terms {
        // A side of a sum depends only on that side of each term.
        total = term.side(side).plus(worker, &total)?.side(side);
    }
    Ok(total)
}

/// The degree of loopiness of a stopper G, which is the upsum of G and −G.
pub fn degree(worker: &mut Worker, stopper: &Loopy) -> Result<Loopy> {
    let negative = stopper.negative(worker)?;
    Ok(stopper.plus(worker, &negative)?.side(Player::Left))
}
