//! A claim that has been proved, in the calculator's words. They come from types, never from the
//! text.

use super::checker::Checker;
use super::clock::{Clock, Count};
use super::families::{FamilyProof, Repetition};
use super::spelling::value_text;
use super::syntax::{Assertion, Comparison, Ending, Finish, Pattern, Summand, ValueName};
use super::vetting::Vetting;
use crate::Side;
use crate::fault::Result;
use crate::rules::{Code, CumulativeSubtraction, Definition, Naming};

const UNVETTED: &str = "Play reaches too many positions to try the rules in all, \
                        so the calculator may refuse this game.";

/// What a certificate proves. Only [`check`](super::check) can make one.
///
/// ```compile_fail,E0451
/// use upstar_check::certificate::Claim;
/// let forge = |proved: Claim| Claim { answer: "P".into(), ..proved };
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    question: String,
    answer: String,
    meaning: Option<String>,
    definitions: Vec<Definition>,
    vetting: Vetting,
}

impl Claim {
    /// An expression for the calculator, like `outcome(domineering(6, 6))`.
    pub fn question(&self) -> &str {
        &self.question
    }

    /// What it equals, like `N`.
    pub fn answer(&self) -> &str {
        &self.answer
    }

    /// The rule files that the question names.
    pub fn definitions(&self) -> &[Definition] {
        &self.definitions
    }

    /// The question, ` = ` and the answer.
    pub fn statement(&self) -> String {
        format!("{} = {}", self.question, self.answer)
    }

    /// Lines that say the same in words, and show the rule files.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::from_iter(self.meaning.clone());
        if self.vetting == Vetting::CutShort {
            notes.push(UNVETTED.into());
        }
        for definition in &self.definitions {
            notes.push(format!(
                "{} is `file`, with these lines:",
                definition.name()
            ));
            notes.extend(definition.lines().iter().map(|line| format!("  {line}")));
        }
        notes
    }
}

fn player(side: Side) -> &'static str {
    side.pick("Left", "Right")
}

fn letter(finish: Finish) -> &'static str {
    match finish {
        Finish::Win(Side::Left) => "L",
        Finish::Win(Side::Right) => "R",
        Finish::Draw => "D",
    }
}

fn outcome(finishes: [Finish; 2]) -> String {
    match finishes {
        [Finish::Win(Side::Left), Finish::Win(Side::Right)] => "N".into(),
        [Finish::Win(Side::Right), Finish::Win(Side::Left)] => "P".into(),
        [left_first, right_first] if left_first == right_first => letter(left_first).into(),
        _ => finishes.map(letter).concat(),
    }
}

fn sentence(first: Side, finish: Finish) -> String {
    match finish {
        Finish::Win(winner) => format!("If {} starts, {} wins.", player(first), player(winner)),
        Finish::Draw => format!("If {} starts, it is a draw.", player(first)),
    }
}

pub(super) struct Wording<'a> {
    checker: &'a Checker<'a>,
    naming: Naming<'a>,
    /// Whether every position that has been spelled is known to be impartial.
    is_impartial: bool,
    vetting: Vetting,
}

impl<'a> Wording<'a> {
    pub(super) fn new(checker: &'a Checker<'a>, vetting: Vetting) -> Self {
        Wording {
            checker,
            naming: Naming::new(checker.meter),
            is_impartial: true,
            vetting,
        }
    }

    pub(super) fn period(self, code: &Code, pattern: Pattern) -> Result<Claim> {
        let Pattern {
            start,
            period,
            saltus,
        } = pattern;
        let question = format!(
            "period({})",
            self.under_ending(&code.name(self.checker.meter)?)
        );
        let rise = match saltus {
            0 => "the same nim value as".into(),
            _ => format!("a nim value {saltus} more than"),
        };
        let meaning = format!(
            "For every n from {start} on, heap n + {period} has {rise} heap n. \
             No shorter period and no earlier start will do."
        );
        Ok(self.claim(question, period.to_string(), Some(meaning)))
    }

    pub(super) fn outcome_period(self, ruleset: &str, least: Repetition) -> Claim {
        let Repetition { start, period } = least;
        let meaning = format!(
            "For every n from {start} on, heap n + {period} has the same outcome as heap n. \
             No shorter period and no earlier start will do."
        );
        let question = format!("outcome_period({})", self.under_ending(ruleset));
        self.claim(question, period.to_string(), Some(meaning))
    }

    pub(super) fn period_of_scores(self, game: &CumulativeSubtraction, pattern: Pattern) -> Claim {
        let Pattern { start, period, .. } = pattern;
        let meaning = format!(
            "For every n from {start} on, heap n + {period} has the same score as heap n. \
             No shorter period and no earlier start will do."
        );
        let question = format!("period({})", game.name());
        self.claim(question, period.to_string(), Some(meaning))
    }

    pub(super) fn family(mut self, proof: &FamilyProof, least: Repetition) -> Result<Claim> {
        let Repetition { start, period } = least;
        self.naming.ruleset = proof.ruleset + 1;
        let rules = &self.checker.rulesets[proof.ruleset].rules;
        let family = proof.family.expression(rules, &mut self.naming)?;
        let question = format!("period({})", self.under_ending(&family));
        let earlier = match proof.family.first() {
            0 => String::new(),
            first => format!(" from {first} on"),
        };
        let meaning = format!(
            "For every n from {start} on, size n + {period} has the same nim value as size n. \
             No shorter period and no earlier start{earlier} will do."
        );
        Ok(self.claim(question, period.to_string(), Some(meaning)))
    }

    pub(super) fn sum(mut self, assertion: Assertion, summands: &[Summand]) -> Result<Claim> {
        let sum = self.sum_text(summands)?;
        let game = self.under_ending(&sum);
        Ok(match assertion {
            Assertion::Starting { first, finish } => {
                let question = format!("outcome({game}, {})", first.word());
                self.claim(
                    question,
                    letter(finish).into(),
                    Some(sentence(first, finish)),
                )
            }
            Assertion::Outcome(finishes) => {
                let meaning = Side::BOTH
                    .map(|first| sentence(first, finishes[first as usize]))
                    .join(" ");
                self.claim(format!("outcome({game})"), outcome(finishes), Some(meaning))
            }
            Assertion::Value(value) => {
                let answer = self.value_text(value)?;
                self.claim(format!("value({game})"), answer, None)
            }
            // The calculator gives a misère nim value only if every follower has one, which was not
            // shown.
            Assertion::NimValue(size)
                if self.checker.ending == Ending::Misere && !self.is_impartial =>
            {
                let meaning =
                    format!("So if the game without the Nim heap has a nim value, it is {size}.");
                self.claim(
                    format!("outcome(misere({sum} + nim({size})))"),
                    "P".into(),
                    Some(meaning),
                )
            }
            Assertion::NimValue(size) => {
                self.claim(format!("nim_value({game})"), size.to_string(), None)
            }
        })
    }

    pub(super) fn score(mut self, summands: &[Summand], first: Side, score: i64) -> Result<Claim> {
        let question = format!("score({}, {})", self.sum_text(summands)?, first.word());
        let meaning = format!(
            "If {} starts and both play best, Left's points less Right's come to {score}.",
            player(first)
        );
        Ok(self.claim(question, score.to_string(), Some(meaning)))
    }

    pub(super) fn length(
        mut self,
        clock: Clock,
        summands: &[Summand],
        first: Side,
        length: i64,
    ) -> Result<Claim> {
        let sum = self.sum_text(summands)?;
        let game = self.under_ending(&sum);
        let players = match clock.count {
            Count::MovesToWin if first != clock.winner => {
                format!("{}, first={}", clock.winner.word(), first.word())
            }
            _ => first.word().into(),
        };
        let manner = match clock.count {
            Count::Remoteness => "hurries and the loser delays, the number of moves",
            Count::Suspense => "delays and the loser hurries, the number of moves",
            Count::MovesToWin => "hurries and the loser delays, the number of the winner's moves",
        };
        let result = sentence(first, Finish::Win(clock.winner));
        let meaning = format!("{result} If the winner {manner} is {length}.");
        let question = format!("{}({game}, {players})", clock.count.name());
        Ok(self.claim(question, length.to_string(), Some(meaning)))
    }

    pub(super) fn domination_number(self, graph: &str, first: Side, length: i64) -> Claim {
        let setting = first.pick("", ", first=right");
        let meaning = format!(
            "If {} starts and both play best, the number of moves is {length}.",
            first.pick("Dominator", "Staller")
        );
        let question = format!("game_domination_number(\"{graph}\"{setting})");
        self.claim(question, length.to_string(), Some(meaning))
    }

    pub(super) fn chromatic_number(self, graph: &str, first: Side, colours: usize) -> Claim {
        let setting = first.pick("", ", first=right");
        let meaning = format!(
            "If {} starts, the least number of colours with which Left gets the whole graph \
             coloured is {colours}.",
            player(first)
        );
        let question = format!("game_chromatic_number(\"{graph}\"{setting})");
        self.claim(question, colours.to_string(), Some(meaning))
    }

    pub(super) fn comparison(
        mut self,
        comparison: &Comparison,
        [larger, smaller]: &[Vec<Summand>; 2],
    ) -> Result<Claim> {
        let universe = comparison.universe.name();
        let question = format!(
            "misere_ge({}, {}, universe=\"{universe}\")",
            self.sum_text(larger)?,
            self.sum_text(smaller)?
        );
        let meaning = if comparison.holds {
            "Beside any game of this universe, Left does as well with the first as with the second."
        } else {
            "Beside some game of this universe, Left does worse with the first than with the second."
        };
        Ok(self.claim(question, comparison.holds.to_string(), Some(meaning.into())))
    }

    fn claim(self, question: String, answer: String, meaning: Option<String>) -> Claim {
        Claim {
            question,
            answer,
            meaning,
            definitions: self.naming.definitions,
            vetting: self.vetting,
        }
    }

    fn under_ending(&self, game: &str) -> String {
        if self.checker.ending == Ending::Misere {
            format!("misere({game})")
        } else {
            game.into()
        }
    }

    fn value_text(&self, name: ValueName) -> Result<String> {
        let Checker { values, meter, .. } = self.checker;
        let text = value_text(&values.forms, values.named(name)?, meter)?;
        // It is copied into the sum, and that into the statement.
        meter.keep(4 * text.len())?;
        Ok(text)
    }

    fn sum_text(&mut self, summands: &[Summand]) -> Result<String> {
        let mut sum = String::new();
        for &summand in summands {
            let is_subtracted = matches!(summand, Summand::Position(name) if name.negated);
            sum += match (sum.is_empty(), is_subtracted) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            };
            sum += &self.summand_text(summand)?;
        }
        Ok(sum)
    }

    /// Without its sign.
    fn summand_text(&mut self, summand: Summand) -> Result<String> {
        let term = match summand {
            Summand::Value(name) => return self.value_text(name),
            Summand::Position(name) => self.checker.term(name)?,
        };
        let _scratch = self.checker.meter.scratch();
        let rules = self.checker.rules(&term);
        self.is_impartial &= rules.is_impartial(&term.position, self.checker.meter)?;
        self.naming.ruleset = term.ruleset + 1;
        rules.expression(&term.position, &mut self.naming)
    }
}
