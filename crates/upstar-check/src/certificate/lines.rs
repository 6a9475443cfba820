//! What each kind of line needs from those above it, and what it adds.

use std::rc::Rc;

use super::checker::{Checker, Ruleset, Sum, Term};
use super::families::FamilyProof;
use super::heaps::Table;
use super::syntax::{Aim, Ending, Label, Line, Pattern, Reason, TermName, ValueName};
use super::values::Value;
use super::wording::Claim;
use crate::budget::{ALLOCATION, entry_bytes};
use crate::fault::{Quoted, Result, invalid, require};
use crate::hashing::Map;
use crate::rules::Rules;
use crate::{Fault, Side, family};

pub(super) fn no_family() -> Fault {
    invalid("there is no family above this line")
}

impl Checker<'_> {
    /// Verifies a line and remembers what it shows. The claim is the last.
    pub(super) fn accept(&mut self, line: Line) -> Result<Option<Claim>> {
        match line {
            Line::Text(text) => {
                self.meter
                    .keep(entry_bytes::<String>() + ALLOCATION + text.len())?;
                self.text.push(text);
            }
            Line::Rules { label, name } => self.accept_rules(label, &name)?,
            Line::Position {
                label,
                ruleset,
                text,
            } => self.accept_position(label, ruleset, &text)?,
            Line::Game { label, options } => self.values.define(label, options, self.version)?,
            Line::Value {
                position,
                value,
                reasons,
            } => self.accept_value(position, value, reasons)?,
            Line::Heaps { ruleset, values } => self.accept_heaps(ruleset, values)?,
            Line::Period { ruleset, pattern } => self.accept_period(ruleset, pattern)?,
            Line::Lemma { label, lemma } => self.accept_lemma(label, lemma)?,
            Line::Promise { label, statement } => self.accept_promise(label, &statement)?,
            Line::Links { holder, position } => self.accept_frame(holder, position)?,
            Line::Link { label, link } => self.accept_link(label, link)?,
            Line::Clock(clock) => self.accept_clock(clock)?,
            Line::Bound { label, bound } => self.accept_bound(label, bound)?,
            Line::Family { ruleset, text } => self.accept_family(ruleset, &text)?,
            Line::Piece { text, value } => {
                let proof = self.family.as_mut().ok_or_else(no_family)?;
                let rules = &self.rulesets[proof.ruleset].rules;
                proof.accept_piece(rules, text, value, self.meter)?;
            }
            Line::Kind { name, values } => {
                let proof = self.family.as_mut().ok_or_else(no_family)?;
                let rules = &self.rulesets[proof.ruleset].rules;
                proof.accept_kind(rules, name, values, self.meter)?;
            }
            Line::ClaimFamily(repetition) => return self.claim_family(repetition).map(Some),
            Line::ClaimOutcomePeriod { ruleset, least } => {
                return self.claim_outcome_period(ruleset, least).map(Some);
            }
            Line::ClaimPeriod { ruleset } => return self.claim_period(ruleset).map(Some),
            Line::ClaimMeasurement {
                measurement,
                evidence,
            } => return self.claim_measurement(&measurement, &evidence).map(Some),
            Line::ClaimChromaticNumber {
                first,
                games,
                evidence,
            } => {
                return self
                    .claim_chromatic_number(first, &games, &evidence)
                    .map(Some);
            }
            Line::ClaimComparison(comparison) => {
                return self.claim_comparison(&comparison).map(Some);
            }
            Line::Claim {
                assertion,
                summands,
                evidence,
            } => {
                return self.claim_sum(assertion, &summands, &evidence).map(Some);
            }
        }
        Ok(None)
    }

    fn accept_rules(&mut self, label: Label, name: &str) -> Result<()> {
        label.require_next(&self.rulesets)?;
        let lines = std::mem::take(&mut self.text);
        let earlier = |label: usize| Some(self.rulesets.get(label.checked_sub(1)?)?.rules.clone());
        let rules = Rc::new(Rules::read_after(name, &lines, &earlier, self.meter)?);
        require(
            rules.features().has_goal == (self.ending == Ending::Goal)
                && rules.features().has_score == (self.ending == Ending::Score),
            "these rules do not go with this ending",
        )?;
        self.version.require(rules.version())?;
        self.meter.keep(entry_bytes::<Ruleset>())?;
        self.rulesets.push(Ruleset {
            rules,
            values: Map::default(),
            table: None,
        });
        Ok(())
    }

    fn accept_position(&mut self, label: Label, ruleset: Label, text: &str) -> Result<()> {
        label.require_usable(&self.positions, self.version)?;
        let ruleset = ruleset.earlier(&self.rulesets, "ruleset")?;
        let position = self.rulesets[ruleset]
            .rules
            .position(text, self.meter)
            .map_err(|fault| {
                fault.at(format_args!(
                    "{} is not a position of ruleset {}",
                    Quoted(text),
                    ruleset + 1
                ))
            })?;
        let term = Term {
            ruleset,
            position,
            negated: false,
        };
        self.meter.keep(entry_bytes::<Term>() + term.bytes())?;
        if let Some(old) = label.assign(&mut self.positions, term) {
            self.meter.release(entry_bytes::<Term>() + old.bytes());
        }
        Ok(())
    }

    fn accept_heaps(&mut self, ruleset: Label, values: Vec<u64>) -> Result<()> {
        let index = ruleset.earlier(&self.rulesets, "ruleset")?;
        let Ruleset { rules, table, .. } = &mut self.rulesets[index];
        *table = Some(match (rules.code(), rules.cumulative_subtraction()) {
            (Some(code), _) => Table::verify(code, self.ending, values, self.meter)?,
            (_, Some(game)) => Table::verify_margins(game, values, self.meter)?,
            _ => {
                return Err(invalid(
                    "only an impartial game with a code, or cumulative subtraction, has a line of heaps",
                ));
            }
        });
        Ok(())
    }

    fn accept_period(&mut self, ruleset: Label, pattern: Pattern) -> Result<()> {
        let index = ruleset.earlier(&self.rulesets, "ruleset")?;
        let Ruleset { rules, table, .. } = &mut self.rulesets[index];
        let Some(table) = table else {
            return Err(invalid("a period needs a line of heaps above it"));
        };
        table.prove(rules, pattern, self.meter)
    }

    fn accept_family(&mut self, ruleset: Label, text: &str) -> Result<()> {
        require(self.family.is_none(), "a certificate has one family")?;
        require(
            self.ending.is_by_last_move(),
            "a game with a goal or a score has no nim value",
        )?;
        let index = ruleset.earlier(&self.rulesets, "ruleset")?;
        let family = family::read(&self.rulesets[index].rules, text, self.meter)?;
        self.family = Some(FamilyProof::new(index, family, self.ending));
        Ok(())
    }

    fn accept_value(
        &mut self,
        position: Label,
        value: ValueName,
        reasons: Option<[Reason; 2]>,
    ) -> Result<()> {
        require(
            self.ending == Ending::Normal,
            "values add only under normal play",
        )?;
        let term = self.term(TermName {
            position,
            negated: false,
        })?;
        let claimed = self.values.named(value)?;
        if self.takes_next_proof() {
            match reasons {
                None => self.verify_value_by_options(&term, claimed)?,
                Some(reasons) => self.verify_value_by_play(&term, claimed, &reasons)?,
            }
        }
        self.remember_value(&term, claimed)
    }

    /// A position equals the game whose options are the values of what its moves leave.
    fn verify_value_by_options(&mut self, term: &Term, claimed: Value) -> Result<()> {
        let mut options = [Vec::new(), Vec::new()];
        for side in Side::BOTH {
            for left in self.moves(term, side)? {
                let _scratch = self.meter.scratch();
                let parts = self.parts(term, &left)?;
                options[side as usize].push(self.total(Value::ZERO, &parts)?);
            }
        }
        let found = self.values.with_options(&options)?;
        for side in Side::BOTH {
            require(
                self.values.at_least(side, found, claimed)?,
                "the position does not have this value",
            )?;
        }
        Ok(())
    }

    /// A position less its value is won by each player if the other starts.
    fn verify_value_by_play(
        &mut self,
        term: &Term,
        claimed: Value,
        reasons: &[Reason; 2],
    ) -> Result<()> {
        let difference = Sum {
            terms: vec![term.clone()],
            value: self.values.negative(claimed)?,
        };
        for (side, reason) in Side::BOTH.into_iter().zip(reasons) {
            self.check_reason(difference.clone(), side.opponent(), Aim::win(side), reason)?;
        }
        Ok(())
    }
}
