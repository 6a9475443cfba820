//! What is known of the parts of a sum without a look at their moves.

use super::Version;
use super::checker::{Checker, Sum, Term};
use super::syntax::{Cut, Ending};
use super::values::Value;
use crate::Side;
use crate::budget::{LOOKUP, entry_bytes};
use crate::fault::{Quoted, Result, invalid};
use crate::rules::{Image, Position};

impl Checker<'_> {
    /// The sum of a value and some terms whose values have been proved.
    pub(super) fn total(&mut self, start: Value, terms: &[Term]) -> Result<Value> {
        let mut total = start;
        for value in self.values_of(terms)? {
            total = self.values.add(total, value)?;
        }
        Ok(total)
    }

    /// The values of some terms. A term and its negative need none, since whoever moves second in
    /// their sum wins by copying each move in the other, provided that play must end.
    pub(super) fn values_of(&mut self, terms: &[Term]) -> Result<Vec<Value>> {
        let mut values = Vec::new();
        let mut unpaired = Vec::new();
        for term in terms {
            if let Some(value) = self.value_of(term)? {
                values.push(value);
                continue;
            }
            let may_pair = self.version >= Version::Searches && self.rules(term).is_loopfree();
            if !(may_pair && self.take_out_one(&mut unpaired, &term.negative())?) {
                unpaired.push(term.clone());
            }
        }
        match unpaired.first() {
            None => Ok(values),
            Some(term) => Err(invalid(format_args!(
                "no value has been proved for {}",
                Quoted(term.position.text())
            ))),
        }
    }

    fn value_of(&mut self, term: &Term) -> Result<Option<Value>> {
        self.meter.spend(LOOKUP + term.position.text().len())?;
        let proved = self.rulesets[term.ruleset].values.get(&term.position);
        let value = match proved.copied() {
            Some(value) => Some(value),
            None => self.implied_value(term)?,
        };
        match value {
            Some(value) if term.negated => self.values.negative(value).map(Some),
            _ => Ok(value),
        }
    }

    /// The value of a term's position, if it follows from a table of heaps, from a mirror strategy,
    /// or from the value of an image.
    fn implied_value(&mut self, term: &Term) -> Result<Option<Value>> {
        if let Some(size) = self.heap_value(term) {
            return Ok(Some(Value::Nimber(size)));
        } else if self.version < Version::Searches {
            return Ok(None);
        }
        let ruleset = &self.rulesets[term.ruleset];
        let mut found = None;
        if ruleset
            .rules
            .has_mirror_strategy(&term.position, self.meter)?
        {
            found = Some(Value::ZERO);
        }
        for Image { position, negates } in ruleset.rules.images(&term.position, self.meter)? {
            match ruleset.values.get(&position) {
                Some(&value) if negates => found = Some(self.values.negative(value)?),
                Some(&value) => found = Some(value),
                None => {}
            }
        }
        if let Some(value) = found {
            self.remember_value(term, value)?;
        }
        Ok(found)
    }

    /// `value` is that of the term's position, whatever the term's sign.
    pub(super) fn remember_value(&mut self, term: &Term, value: Value) -> Result<()> {
        let values = &mut self.rulesets[term.ruleset].values;
        if values.insert(term.position.clone(), value).is_none() {
            let bytes = entry_bytes::<(Position, Value)>() + term.position.bytes();
            self.meter.keep(bytes)?;
        }
        Ok(())
    }

    /// Removes some terms from a sum. It is false if one is not there.
    pub(super) fn take_out(&self, sum: &mut Sum, terms: &[Term]) -> Result<bool> {
        for term in terms {
            if !self.take_out_one(&mut sum.terms, term)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Removes a term from a list, or else one that has the same game tree.
    fn take_out_one(&self, terms: &mut Vec<Term>, wanted: &Term) -> Result<bool> {
        let mut place = self.place_among(terms, std::slice::from_ref(wanted))?;
        let has_twins = self.version >= Version::Searches && self.ending == Ending::Normal;
        if place.is_none() && has_twins && !terms.is_empty() {
            place = self.place_among(terms, &self.twins(wanted)?)?;
        }
        Ok(place.map(|place| terms.swap_remove(place)).is_some())
    }

    fn place_among(&self, terms: &[Term], wanted: &[Term]) -> Result<Option<usize>> {
        let steps_to_compare = |term: &Term| 1 + term.position.text().len() / 16;
        let steps_each = wanted.iter().map(steps_to_compare).sum();
        self.meter.spend(terms.len().saturating_mul(steps_each))?;
        Ok(terms.iter().position(|term| wanted.contains(term)))
    }

    /// Terms that have the same game tree as this one.
    fn twins(&self, term: &Term) -> Result<Vec<Term>> {
        let rules = self.rules(term);
        let mut twins = vec![term.clone()];
        for Image { position, negates } in rules.images(&term.position, self.meter)? {
            twins.push(Term {
                ruleset: term.ruleset,
                position,
                negated: term.negated != negates,
            });
        }
        if rules.is_impartial(&term.position, self.meter)? {
            twins.extend(Vec::from_iter(twins.iter().map(Term::negative)));
        }
        Ok(twins)
    }

    /// The terms of a sum that is no better for `holder`: some are cut into bands, which forbids
    /// moves of that player and of no other.
    pub(super) fn cut(&self, terms: &[Term], cuts: &[Cut], holder: Side) -> Result<Vec<Term>> {
        let mut cuts = cuts.iter().peekable();
        let mut pieces = Vec::new();
        for (index, term) in terms.iter().enumerate() {
            match cuts.next_if(|cut| cut.term.index(terms.len()) == Some(index)) {
                Some(Cut { lines, .. }) => {
                    let rules = self.rules(term);
                    let bands =
                        rules.bands(&term.position, term.role(holder), lines, self.meter)?;
                    pieces.extend(self.parts(term, &bands)?);
                }
                None => pieces.push(term.clone()),
            }
        }
        match cuts.next() {
            None => Ok(pieces),
            Some(_) => Err(invalid("the cuts name terms of the sum, in rising order")),
        }
    }
}
