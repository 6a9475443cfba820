//! The lines that give the checker the value of each part that is taken as one.

use std::sync::Arc;

use upstar_value::{ByPlayer, Options, Player, Value, Working};

use super::lemmas::{Lemma, Plan, ProvedValue};
use super::scribe::Scribe;
use super::sums::{KnownPart, Lesser, Reduced, Standard, Sum, Term};
use crate::failure::Result;

impl Scribe<'_, '_, '_> {
    /// Sees to it that the checker will have every value that went into a reduced sum.
    pub(super) fn prove_values(&mut self, reduced: &Reduced, plan: &mut Plan) -> Result<()> {
        for &index in &reduced.unproved {
            self.prove_value(&reduced.sum.terms[index])?;
        }
        for &Lesser { index, value } in &reduced.lesser {
            self.prove_lesser(&reduced.sum.terms[index], value, plan)?;
        }
        Ok(())
    }

    /// Plans the line that gives a large term its value.
    fn prove_lesser(&mut self, term: &Term, value: Value, plan: &mut Plan) -> Result<()> {
        let standard = self.standard(term)?;
        let is_negative = standard.negated;
        let part = Standard {
            negated: false,
            ..standard
        };
        if self.transcript.page.text().value(&part).is_some() {
            return Ok(());
        }
        let mut difference = Sum {
            terms: smallvec::smallvec![term.clone()],
            value: self.worker.neg(value)?,
        };
        if is_negative {
            difference = difference.negative(self.worker)?;
        }
        let value = self.worker.neg(difference.value)?;
        // An impartial game is its own negative, so there the two lemmas are one.
        let negative = difference.negative(self.worker)?;
        plan.values.push(ProvedValue {
            part,
            value,
            at_least: self.lemma_of_one_term(difference)?,
            at_most: self.lemma_of_one_term(negative)?,
        });
        Ok(())
    }

    fn lemma_of_one_term(&mut self, sum: Sum) -> Result<Arc<Lemma>> {
        let key = smallvec::smallvec![self.standard(&sum.terms[0])?];
        self.transcript.lemmas.state(self.worker, key, sum)
    }

    /// The value of a term's position. It writes the lines for that, and for all that it leads to.
    pub(super) fn prove_value(&mut self, term: &Term) -> Result<Value> {
        let known = self.known_parts.get(&term.key()).copied();
        if let Some(known) = known.filter(|known| known.is_proved) {
            return Ok(known.value);
        }
        let value = if let Some(size) = self.transcript.translation.heap_value(term) {
            self.worker.nimber(size)?
        } else if self.has_mirror_strategy(term)? {
            Value::ZERO
        } else {
            self.deeper(|scribe| scribe.write_value(term))?
        };
        let known = KnownPart {
            value,
            is_small: known.is_some_and(|known| known.is_small),
            is_proved: true,
        };
        self.remember(term, known);
        Ok(value)
    }

    /// One line serves for a position and all its images.
    fn write_value(&mut self, term: &Term) -> Result<Value> {
        let unsigned = Term {
            negated: false,
            ..term.clone()
        };
        let standard = self.standard(&unsigned)?;
        let owner = if standard.negated {
            Player::Right
        } else {
            Player::Left
        };
        let part = Standard {
            negated: false,
            ..standard
        };
        let written = self.transcript.page.text().value(&part);
        let value = match written {
            Some(value) => value,
            None => {
                let image = Term {
                    position: part.position.clone(),
                    ..unsigned
                };
                let mut options =
                    ByPlayer::try_from_fn(|player| self.option_values(&image, player))?;
                let value = self.worker.simplify(&mut options)?;
                let mut text = self.transcript.page.text();
                text.write_value(self.worker, &part, value, "")?;
                value
            }
        };
        Ok(self.worker.signed(owner, value)?)
    }

    fn option_values(&mut self, term: &Term, player: Player) -> Result<Options> {
        let mut options = Options::new();
        for left in self.moves(term, player)? {
            let mut total = Value::ZERO;
            for part in self.parts(term, &left)? {
                let value = self.prove_value(&part)?;
                total = self.worker.add(total, value)?;
            }
            options.push(total);
        }
        Ok(options)
    }
}
