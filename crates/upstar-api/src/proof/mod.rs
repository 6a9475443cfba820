//! The answer to a question, with its certificate.

mod question;

use std::io::{self, BufRead};

use upstar_game::{Error, Result, Style};
use upstar_prove::{Outline, Verdict};
use upstar_solve::Engine;
use upstar_value::{Budget, Halt, Player};

use crate::session::Session;
use question::Question;

/// An answer, and a proof that `upstar-check` can verify.
#[derive(Clone, Debug)]
pub struct Certificate {
    /// What the calculator prints for the question.
    pub answer: String,
    /// The text of the proof.
    pub text: String,
}

/// Where the text of a certificate goes as it is written.
pub trait CertificateOutput: Send {
    /// Drops all that has been written. A request that has run out of memory may begin again.
    fn begin(&mut self) -> Result<()>;

    /// Takes some more whole lines.
    fn append(&mut self, lines: &str) -> Result<()>;
}

/// A certificate that is kept in memory.
pub(crate) struct HeldText {
    pub(crate) text: String,
    most_bytes: usize,
}

impl HeldText {
    pub(crate) fn within(budget: &Budget) -> HeldText {
        HeldText {
            text: String::new(),
            // A string doubles as it grows.
            most_bytes: budget.memory() / 2,
        }
    }
}

impl CertificateOutput for HeldText {
    fn begin(&mut self) -> Result<()> {
        self.text = String::new();
        Ok(())
    }

    fn append(&mut self, lines: &str) -> Result<()> {
        if self.text.len() + lines.len() > self.most_bytes {
            return Err(Halt::Memory.into());
        }
        self.text += lines;
        Ok(())
    }
}

/// The search that a question of who wins asks for.
pub struct WinnerQuestion {
    /// The text of the game, as the question has it.
    pub game: String,
    /// Each player whose start is asked about.
    pub starters: Vec<Player>,
}

/// Verifies a certificate as it is read. The outer error is a limit, and the inner that of the input.
pub fn check_stream(input: &mut dyn BufRead, budget: &Budget) -> Result<io::Result<Verdict>> {
    let engine = Engine::default();
    Ok(upstar_prove::check_stream(&engine.solver(budget), input)?)
}

impl Session {
    /// Verifies a certificate. It is an error only if a limit is reached first.
    pub fn check(&mut self, certificate: &str, budget: &Budget) -> Result<Verdict> {
        self.with_solver(budget, |solver| {
            Ok(upstar_prove::check(solver, certificate)?)
        })
    }

    /// Answers a question such as `outcome(…)`, `value(…)` or `score(…)`, and proves the answer.
    pub fn prove(
        &mut self,
        expression: &str,
        style: Style,
        budget: &Budget,
    ) -> Result<Certificate> {
        let mut held = HeldText::within(budget);
        let answer = self.prove_to(expression, style, &mut held, budget)?;
        let text = held.text;
        Ok(Certificate { answer, text })
    }

    /// The same, with the certificate passed on as it is written. It returns the answer.
    pub fn prove_to(
        &mut self,
        expression: &str,
        style: Style,
        output: &mut dyn CertificateOutput,
        budget: &Budget,
    ) -> Result<String> {
        self.on_expression(expression, budget, |evaluator, tree, root| {
            let question = Question::read(evaluator, tree, root)?;
            output.begin()?;
            let answer = evaluator.evaluate(tree, root)?;
            question.prove(evaluator, &answer, &mut |lines| output.append(lines))?;
            answer.text(evaluator.solver, style)
        })
    }

    /// What a cluster must search for before a question can be proved. It takes only who wins.
    pub fn winner_question(&mut self, expression: &str, budget: &Budget) -> Result<WinnerQuestion> {
        self.on_expression(expression, budget, |evaluator, tree, root| {
            let question = Question::read(evaluator, tree, root)?;
            let Some(span) = question.span_of_contest() else {
                let cause = "a cluster proves only outcome(…) and wins(…)";
                return Err(Error::input(cause).with_hint("prove it without a client"));
            };
            Ok(WinnerQuestion {
                game: expression[span].into(),
                starters: question.starters(evaluator)?,
            })
        })
    }

    /// The top of the proof of who wins, with about so many parts left to be written. A game whose
    /// proof cannot be shared out has none, and the outline is the whole certificate.
    pub fn outline(&mut self, expression: &str, parts: usize, budget: &Budget) -> Result<Outline> {
        let outline = self.on_expression(expression, budget, |evaluator, tree, root| {
            Question::read(evaluator, tree, root)?.outline(evaluator, parts)
        })?;
        match outline {
            Some(outline) => Ok(outline),
            None => Ok(Outline {
                heading: self.prove(expression, Style::default(), budget)?.text,
                parts: Vec::new(),
                closing: String::new(),
            }),
        }
    }
}
