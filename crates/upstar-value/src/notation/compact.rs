//! The subterms that the compact notation writes once and names.
//!
//! Translates of a subterm share its name (`g1+2`), so the text grows with the number of shapes.

use rustc_hash::FxHashSet;

use super::spelling::Speller;
use crate::store::Shape;
use crate::{Result, Value, Worker, Working};

/// Shallower subterms are about as short as a name.
const LEAST_NAMED_DEPTH: u32 = 2;

/// The first occurrence of each shape that the text of `g` would hold more than once. Each comes
/// after all that is written inside it.
pub(super) fn repeated_subterms(
    worker: &mut Worker,
    speller: &mut Speller,
    g: Value,
) -> Result<Vec<Value>> {
    let mut walk = Walk::default();
    walk.visit(worker, speller, g)?;
    walk.inner_first
        .retain(|term| walk.repeated.contains(&term.shape));
    Ok(walk.inner_first)
}

#[derive(Default)]
struct Walk {
    seen: FxHashSet<Shape>,
    repeated: FxHashSet<Shape>,
    inner_first: Vec<Value>,
}

impl Walk {
    fn visit(&mut self, worker: &mut Worker, speller: &mut Speller, g: Value) -> Result<()> {
        if worker.store.depth(g) < LEAST_NAMED_DEPTH {
            return Ok(());
        }
        if !self.seen.insert(g.shape) {
            self.repeated.insert(g.shape);
            return Ok(());
        }
        for part in speller.spell(worker, g)?.into_parts() {
            worker.deeper(|worker| self.visit(worker, speller, part))?;
        }
        self.inner_first.push(g);
        Ok(())
    }
}
