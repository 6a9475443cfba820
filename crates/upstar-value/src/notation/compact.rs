//! The compact form, in which a repeated subterm is written once and named.
//!
//! Translates of a subterm share its name (`g1+2`), so the text grows with the number of shapes.

use rustc_hash::FxHashMap;

use super::spelling::Speller;
use super::writer::Writer;
use crate::value::Shape;
use crate::{Result, Value, Worker, Working};

/// Shallower subterms are about as short as a name.
const LEAST_NAMED_DEPTH: u16 = 2;

#[derive(Default)]
struct Subterms {
    repeated: FxHashMap<Shape, bool>,
    /// The first occurrence of each shape, after all that is written inside it.
    inner_first: Vec<Value>,
}

impl Subterms {
    fn visit(&mut self, worker: &mut Worker, speller: &mut Speller, g: Value) -> Result<()> {
        if worker.store.summary(g.shape).depth < LEAST_NAMED_DEPTH
            || *self
                .repeated
                .entry(g.shape)
                .and_modify(|again| *again = true)
                .or_default()
        {
            return Ok(());
        }
        for part in speller.spell(worker, g)?.into_parts() {
            worker.deeper(|worker| self.visit(worker, speller, part))?;
        }
        self.inner_first.push(g);
        Ok(())
    }
}

impl Writer<'_, '_> {
    pub(super) fn compact(&mut self, g: Value) -> Result<()> {
        let mut subterms = Subterms::default();
        subterms.visit(self.worker, &mut self.speller, g)?;
        let shared = subterms
            .inner_first
            .iter()
            .filter(|term| subterms.repeated[&term.shape]);
        for (name, &term) in (1..).zip(shared) {
            self.push(&format!(
                "{} g{name} = ",
                if name == 1 { "let" } else { "," }
            ))?;
            self.value(term)?;
            self.names.insert(term.shape, (name, term.offset));
        }
        if !self.names.is_empty() {
            self.push(" in ")?;
        }
        self.value(g)
    }
}
