//! How the claim follows from the lines above it.

use super::Version;
use super::bounds::Target;
use super::checker::{Checker, Ruleset, Sum};
use super::families::Repetition;
use super::lines::no_family;
use super::syntax::{Aim, Assertion, Ending, Evidence, Finish, Label, Summand, ValueName};
use super::values::Value;
use super::vetting::{self, Vetting};
use super::wording::{Claim, Wording};
use crate::Side;
use crate::fault::{Result, invalid, require};

/// One thing that the evidence must show.
struct Obligation {
    first: Side,
    aim: Aim,
}

pub(super) fn require_evidence(evidence: &[Evidence], count: usize) -> Result<()> {
    require(evidence.len() >= count, "some evidence is missing")?;
    require(
        evidence.len() == count,
        "there is more evidence than the claim needs",
    )
}

impl Checker<'_> {
    pub(super) fn claim_period(&self, ruleset: Label) -> Result<Claim> {
        let Ruleset { rules, table, .. } =
            &self.rulesets[ruleset.earlier(&self.rulesets, "ruleset")?];
        let pattern = table.as_ref().and_then(|table| table.pattern());
        let wording = Wording::new(self, Vetting::Complete);
        match (pattern, rules.code(), rules.cumulative_subtraction()) {
            (Some(pattern), Some(code), _) => wording.period(code, pattern),
            (Some(pattern), _, Some(game)) => Ok(wording.period_of_scores(game, pattern)),
            _ => Err(invalid("no period has been proved")),
        }
    }

    pub(super) fn claim_family(&self, of_indices: Repetition) -> Result<Claim> {
        let proof = self.family.as_ref().ok_or_else(no_family)?;
        let least = proof.prove(of_indices, self.meter)?;
        Wording::new(self, Vetting::Complete).family(proof, least)
    }

    pub(super) fn claim_sum(
        &mut self,
        assertion: Assertion,
        summands: &[Summand],
        evidence: &[Evidence],
    ) -> Result<Claim> {
        let mut sum = self.sum_of(summands)?;
        let obligations = match assertion {
            Assertion::Starting { first, finish } => self.obligations(first, finish)?,
            Assertion::Outcome([left_first, right_first]) => {
                let mut both = self.obligations(Side::Left, left_first)?;
                both.extend(self.obligations(Side::Right, right_first)?);
                both
            }
            Assertion::Value(value) => {
                require(
                    self.ending == Ending::Normal,
                    "a game has a value only under normal play",
                )?;
                self.subtract(&mut sum, value)?
            }
            // Under misère play, this is the definition of a nim value.
            Assertion::NimValue(size) => {
                require(
                    self.ending.is_by_last_move(),
                    "a game with a goal or a score has no nim value",
                )?;
                self.subtract(&mut sum, ValueName::Nimber(size))?
            }
        };
        require_evidence(evidence, obligations.len())?;
        for (Obligation { first, aim }, evidence) in obligations.into_iter().zip(evidence) {
            let _scratch = self.meter.scratch();
            self.meter.borrow(size_of_val(&sum.terms[..]))?;
            self.check_aim(sum.clone(), first, aim, evidence)?;
        }
        let vetting = vetting::vet(self, &sum.terms)?;
        Wording::new(self, vetting).sum(assertion, summands)
    }

    /// The aim is achieved if `first` starts. With a score, to win is to get more points.
    pub(super) fn check_aim(
        &mut self,
        sum: Sum,
        first: Side,
        aim: Aim,
        evidence: &Evidence,
    ) -> Result<()> {
        if self.ending == Ending::Score {
            let target = Target {
                holder: aim.side,
                margin: aim.must_win.into(),
            };
            self.check_target(sum, first, target, evidence)
        } else if first == aim.side {
            self.check_reply(sum, aim, evidence)
        } else {
            self.check_reason(sum, first, aim, evidence.without_move()?)
        }
    }

    /// A win is shown for the winner. A draw is shown by the survival of both players.
    fn obligations(&self, first: Side, finish: Finish) -> Result<Vec<Obligation>> {
        let obligation = |aim| Obligation { first, aim };
        match finish {
            Finish::Win(winner) => Ok(vec![obligation(Aim::win(winner))]),
            Finish::Draw => {
                let may_be_endless =
                    self.ending == Ending::Normal && self.version >= Version::Searches;
                require(
                    may_be_endless || !self.ending.is_by_last_move(),
                    "only a loopy game, or one with a goal or a score, can be drawn",
                )?;
                Ok(vec![
                    obligation(Aim::survive(first)),
                    obligation(Aim::survive(first.opponent())),
                ])
            }
        }
    }

    /// A game less its value is lost for whoever starts.
    fn subtract(&mut self, sum: &mut Sum, value: ValueName) -> Result<Vec<Obligation>> {
        let negative = self.values.negative(self.values.named(value)?)?;
        sum.value = self.values.add(sum.value, negative)?;
        let second_wins = |side: Side| Obligation {
            first: side.opponent(),
            aim: Aim::win(side),
        };
        Ok(Side::BOTH.map(second_wins).into())
    }

    /// The parts of the claim's positions, in order, and the sum of its values.
    pub(super) fn sum_of(&mut self, summands: &[Summand]) -> Result<Sum> {
        let mut sum = Sum {
            terms: Vec::new(),
            value: Value::ZERO,
        };
        for &summand in summands {
            match summand {
                Summand::Value(name) => {
                    require(
                        self.ending == Ending::Normal,
                        "values add only under normal play",
                    )?;
                    sum.value = self.values.add(sum.value, self.values.named(name)?)?;
                }
                Summand::Position(name) => {
                    let term = self.term(name)?;
                    // The other summands may have no parts, and so leave no trace in the sum.
                    require(
                        summands.len() == 1 || !self.rules(&term).features().stands_alone,
                        "this game is no part of a sum",
                    )?;
                    sum.terms
                        .extend(self.parts(&term, std::slice::from_ref(&term.position))?);
                }
            }
        }
        self.require_sound(&sum)?;
        Ok(sum)
    }
}
