//! The answer to a question, with its certificate.

use upstar_game::{Game, Referee};
use upstar_prove::{Claim, Failure, Verdict};
use upstar_value::{Budget, Player};

use crate::{Error, Result, Session, Style};
use upstar_lang::eval::Evaluator;
use upstar_lang::heap_game::HeapGame;
use upstar_lang::object::Object;
use upstar_lang::syntax::{Node, NodeId, Tree};

const QUESTIONS: [&str; 7] = [
    "outcome",
    "wins",
    "value",
    "nim_value",
    "period",
    "preperiod",
    "saltus",
];

/// An answer, and a proof that `upstar-check` can verify.
#[derive(Clone, Debug)]
pub struct Certificate {
    /// What the calculator prints for the question.
    pub answer: String,
    /// The text of the proof.
    pub text: String,
}

impl Session {
    /// Verifies a certificate. It is an error only if a limit is reached first.
    pub fn check(&mut self, certificate: &str, budget: &Budget) -> Result<Verdict> {
        self.request(budget, |evaluator| {
            Ok(upstar_prove::check(evaluator.solver, certificate)?)
        })
    }

    /// Answers `outcome(…)`, `wins(…)`, `value(…)`, `nim_value(…)` or `period(…)`, and proves the answer.
    pub fn prove(
        &mut self,
        expression: &str,
        style: Style,
        budget: &Budget,
    ) -> Result<Certificate> {
        self.on_expression(expression, budget, |evaluator, tree, root| {
            let refusal = || {
                Error::input(
                    "expected a question: outcome(…), wins(…), value(…), nim_value(…) or period(…)",
                )
                .at(tree.span(root))
                .with_hint("write it like outcome(domineering(4, 4))")
            };
            let Node::Call(callee, arguments) = tree.node(root) else {
                return Err(refusal());
            };
            let question = match evaluator.evaluate(tree, *callee)? {
                Object::Builtin(builtin) if QUESTIONS.contains(&builtin.name()) => builtin.name(),
                _ => return Err(refusal()),
            };
            let answer = evaluator.evaluate(tree, root)?;
            let is_setting =
                |name: &str| ["first", "player", "up_to"].contains(&&*name.to_lowercase());
            let subject = arguments
                .iter()
                .find(|argument| {
                    argument
                        .name
                        .as_ref()
                        .is_none_or(|(name, _)| !is_setting(name))
                })
                .ok_or_else(refusal)?
                .value;
            let other = arguments
                .iter()
                .find(|argument| argument.value != subject)
                .map(|argument| evaluator.evaluate(tree, argument.value))
                .transpose()?;
            let text = match question {
                "period" | "preperiod" | "saltus" => period(evaluator, tree, subject)?,
                _ => {
                    let game = evaluator.position(tree, subject)?;
                    let claim = claim(evaluator, question, &game, &answer, other)?;
                    upstar_prove::prove(evaluator.solver, &game, &claim)?
                }
            };
            Ok(Certificate {
                answer: answer.text(evaluator.solver, style)?,
                text,
            })
        })
    }
}

fn claim(
    evaluator: &mut Evaluator,
    question: &str,
    game: &Game,
    answer: &Object,
    first: Option<Object>,
) -> Result<Claim> {
    let starters = if let Some(Object::Player(first)) = first {
        vec![first]
    } else {
        Player::BOTH.to_vec()
    };
    Ok(match question {
        "value" => Claim::Value(answer.to_value(evaluator.solver)?),
        "nim_value" => Claim::NimValue(answer.to_whole(evaluator.solver, 0)?),
        _ => {
            let mut referee = Referee::new(evaluator.solver);
            Claim::Winners(
                starters
                    .into_iter()
                    .map(|first| Ok((first, referee.winner(game, first)?)))
                    .collect::<Result<_>>()?,
            )
        }
    })
}

/// The period has been found already, so this only looks it up.
fn period(evaluator: &mut Evaluator, tree: &Tree, ruleset: NodeId) -> Result<String> {
    let game = evaluator
        .evaluate(tree, ruleset)
        .and_then(|object| HeapGame::of(evaluator, &object))?;
    let rules = game.rules(evaluator, 0)?;
    let proof = evaluator
        .solver
        .with_sequence(&rules, game.ending, |_, sequence| sequence.proof())
        .ok_or(Failure::Refuted)?;
    Ok(upstar_prove::prove_period(
        evaluator.solver,
        &rules,
        game.ending,
        proof,
    )?)
}
