//! The claim, and how it follows from the lines above it.

use super::strategy::{Aim, Sum};
use super::values::Value;
use super::wording::Wording;
use super::{Checker, Claim, Ending, Result, earlier, require, side};
use crate::Side;

impl Checker {
    pub(super) fn read_claim(&mut self, words: &[&str]) -> Result<Claim> {
        if let ["period", ruleset] = words {
            let ruleset = earlier(ruleset, self.rulesets.len(), "ruleset")?;
            let pattern = self.rulesets[ruleset]
                .table
                .as_ref()
                .and_then(|table| table.pattern)
                .ok_or("no period has been proved")?;
            return Ok(Wording::new(self).period(ruleset, pattern));
        }
        let place = |wanted: &str| words.iter().position(|&word| word == wanted);
        let (of, by) = place("of")
            .zip(place("by"))
            .filter(|(of, by)| of + 1 < *by)
            .ok_or("a claim is what is claimed, `of`, the terms, `by` and the evidence")?;
        let (terms, mut evidence) = (&words[of + 1..by], words[by + 1..].iter());
        let (mut sum, mut next) = (self.sum_of(terms)?, || evidence.next().ok_or("some evidence is missing"));
        let claim = match words[..of] {
            ["winners", left_first, right_first] => {
                let results = [(Side::Left, left_first), (Side::Right, right_first)];
                for (first, result) in results.into_iter().filter(|&(_, result)| result != "?") {
                    let aims = match result {
                        "draw" if self.ending == Ending::Goal => {
                            [first, first.opponent()].map(|side| Aim { side, must_win: false }).to_vec()
                        }
                        winner => vec![Aim { side: side(winner)?, must_win: true }],
                    };
                    for aim in aims {
                        let check =
                            if aim.side == first { Checker::check_reply } else { Checker::check_held };
                        check(self, sum.clone(), aim, next()?)?;
                    }
                }
                Wording::new(self).winners(terms, left_first, right_first)?
            }
            [kind @ ("value" | "nim_value"), value] => {
                // The game less its value is lost for whoever starts. Under misère play, that defines a nim value.
                let claimed = self.values.read(value)?;
                require(
                    kind == "value" && self.ending == Ending::Normal
                        || matches!(claimed, Value::Nimber(_))
                            && kind == "nim_value"
                            && self.ending != Ending::Goal,
                    "this game has no such value",
                )?;
                let negative = self.values.negative(claimed);
                sum.value = self.values.add(sum.value, negative)?;
                for side in [Side::Left, Side::Right] {
                    self.check_held(sum.clone(), Aim { side, must_win: true }, next()?)?;
                }
                Wording::new(self).value(terms, kind, value)?
            }
            _ => return Err("a claim is of `winners`, a `value`, a `nim_value` or a `period`".into()),
        };
        require(next().is_err(), "there is more evidence than the claim needs").map(|()| claim)
    }

    /// The parts of the claim's positions, in order, and the sum of its values.
    fn sum_of(&mut self, words: &[&str]) -> Result<Sum> {
        let mut sum = Sum { terms: Vec::new(), value: Value::ZERO };
        for word in words {
            if word.starts_with(['*', 'g']) {
                require(self.ending == Ending::Normal, "values add only under normal play")?;
                sum.value = self.values.read(word).and_then(|value| self.values.add(sum.value, value))?;
            } else {
                let term = self.term(word)?;
                sum.terms.extend(self.parts(&term, std::slice::from_ref(&term.text))?);
            }
        }
        self.require_sound(&sum).map(|()| sum)
    }
}
