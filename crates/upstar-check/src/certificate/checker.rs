//! All that the lines so far have established.

use std::collections::HashMap;

use super::Claim;
use super::heaps::Table;
use super::strategy::Lemma;
use super::syntax::{Ending, Label, Line, TermName, ValueName};
use super::values::{Value, Values};
use crate::budget::{ALLOCATION, LOOKUP, entry_bytes};
use crate::fault::{Quoted, Result, invalid, require};
use crate::rules::{Move, Position, Rules};
use crate::{Meter, Side};

/// A ruleset, and what has been proved of its positions.
pub(super) struct Ruleset {
    pub(super) rules: Rules,
    values: HashMap<Position, Value>,
    pub(super) table: Option<Table>,
}

/// A position of a ruleset, perhaps with the players' roles swapped.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Term {
    /// Its index.
    pub(super) ruleset: usize,
    pub(super) position: Position,
    pub(super) negated: bool,
}

pub(super) struct Checker<'a> {
    pub(super) meter: &'a Meter<'a>,
    pub(super) ending: Ending,
    /// The lines of a rule file that wait for their `rules` line.
    text: Vec<String>,
    pub(super) rulesets: Vec<Ruleset>,
    positions: Vec<Term>,
    pub(super) values: Values<'a>,
    pub(super) lemmas: Vec<Lemma>,
}

impl<'a> Checker<'a> {
    pub(super) fn new(ending: Ending, meter: &'a Meter<'a>) -> Self {
        Checker {
            meter,
            ending,
            text: Vec::new(),
            rulesets: Vec::new(),
            positions: Vec::new(),
            values: Values::new(meter),
            lemmas: Vec::new(),
        }
    }

    /// Verifies a line and remembers what it shows. The claim is the last.
    pub(super) fn accept(&mut self, line: Line) -> Result<Option<Claim>> {
        if matches!(line, Line::Claim { .. } | Line::ClaimPeriod { .. }) {
            require(
                self.text.is_empty(),
                "some lines of text belong to no rules",
            )?;
        }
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
            Line::Game { label, options } => self.values.define(label, options)?,
            Line::Value { position, value } => self.accept_value(position, value)?,
            Line::Heaps { ruleset, values } => {
                let index = ruleset.earlier(&self.rulesets, "ruleset")?;
                let ruleset = &mut self.rulesets[index];
                let code = ruleset.rules.code();
                let code = code.ok_or_else(|| {
                    invalid("only an impartial game with a code has a line of heaps")
                })?;
                ruleset.table = Some(Table::verify(code, self.ending, values, self.meter)?);
            }
            Line::Period { ruleset, pattern } => {
                let index = ruleset.earlier(&self.rulesets, "ruleset")?;
                let Ruleset { rules, table, .. } = &mut self.rulesets[index];
                let (Some(code), Some(table)) = (rules.code(), table) else {
                    return Err(invalid("a period needs a line of heaps above it"));
                };
                table.prove(code, pattern, self.meter)?;
            }
            Line::Lemma { label, lemma } => {
                label.require_next(&self.lemmas)?;
                let lemma = self.verify_lemma(lemma)?;
                self.lemmas.push(lemma);
            }
            Line::ClaimPeriod { ruleset } => return self.claim_period(ruleset).map(Some),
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
        let rules = Rules::read(name, &std::mem::take(&mut self.text), self.meter)?;
        require(
            rules.features().has_goal == (self.ending == Ending::Goal),
            "these rules do not go with this ending",
        )?;
        self.meter.keep(entry_bytes::<Ruleset>())?;
        self.rulesets.push(Ruleset {
            rules,
            values: HashMap::new(),
            table: None,
        });
        Ok(())
    }

    fn accept_position(&mut self, label: Label, ruleset: Label, text: &str) -> Result<()> {
        label.require_next(&self.positions)?;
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
        self.meter.keep(entry_bytes::<Term>() + position.bytes())?;
        self.positions.push(Term {
            ruleset,
            position,
            negated: false,
        });
        Ok(())
    }

    /// A position equals the game whose options are the values of what its moves leave.
    fn accept_value(&mut self, position: Label, value: ValueName) -> Result<()> {
        require(
            self.ending == Ending::Normal,
            "values add only under normal play",
        )?;
        let term = self.term(TermName {
            position,
            negated: false,
        })?;
        let claimed = self.values.named(value)?;
        let mut options = [Vec::new(), Vec::new()];
        for side in Side::BOTH {
            for left in self.moves(&term, side)? {
                let _scratch = self.meter.scratch();
                let parts = self.parts(&term, &left)?;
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
        self.meter.keep(entry_bytes::<(Position, Value)>())?;
        self.rulesets[term.ruleset]
            .values
            .insert(term.position, claimed);
        Ok(())
    }

    pub(super) fn term(&self, name: TermName) -> Result<Term> {
        let term = &self.positions[name.position.earlier(&self.positions, "position")?];
        require(
            self.ending != Ending::Goal || !name.negated,
            "a game with a goal has no negative",
        )?;
        Ok(Term {
            negated: name.negated,
            ..term.clone()
        })
    }

    pub(super) fn rules(&self, term: &Term) -> &Rules {
        &self.rulesets[term.ruleset].rules
    }

    /// What each of a player's moves leaves of a term, before it is split.
    pub(super) fn moves(&self, term: &Term, side: Side) -> Result<Vec<Move>> {
        let role = if term.negated { side.opponent() } else { side };
        let moves = self.rules(term).moves(&term.position, role, self.meter);
        moves.map_err(|fault| fault.at(format_args!("at {}", Quoted(term.position.text()))))
    }

    pub(super) fn can_move(&self, term: &Term, side: Side) -> Result<bool> {
        let _scratch = self.meter.scratch();
        Ok(!self.moves(term, side)?.is_empty())
    }

    /// The independent parts of some positions that came from a term.
    pub(super) fn parts(&self, term: &Term, positions: &[Position]) -> Result<Vec<Term>> {
        let parts = self.rules(term).parts(positions, self.meter)?;
        Ok(parts
            .into_iter()
            .map(|position| Term { position, ..*term })
            .collect())
    }

    /// The nim value of a heap, if a line of heaps gives it.
    pub(super) fn heap_value(&self, term: &Term) -> Option<u64> {
        self.rulesets[term.ruleset]
            .table
            .as_ref()?
            .value(term.position.text().parse().ok()?)
    }

    /// The sum of a value and some terms whose values have been proved.
    pub(super) fn total(&mut self, start: Value, terms: &[Term]) -> Result<Value> {
        let mut total = start;
        for term in terms {
            let text = term.position.text();
            self.meter.spend(LOOKUP + text.len())?;
            let proved = self.rulesets[term.ruleset]
                .values
                .get(&term.position)
                .copied();
            let value = proved
                .or_else(|| self.heap_value(term).map(Value::Nimber))
                .ok_or_else(|| {
                    invalid(format_args!(
                        "no value has been proved for {}",
                        Quoted(text)
                    ))
                })?;
            let value = if term.negated {
                self.values.negative(value)?
            } else {
                value
            };
            total = self.values.add(total, value)?;
        }
        Ok(total)
    }
}
