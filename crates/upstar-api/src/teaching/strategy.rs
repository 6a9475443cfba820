//! A user's strategy, as a short name or an expression.

use upstar_game::{Game, Referee};
use upstar_lang::eval::Names;
use upstar_lang::syntax::parse_expression;
use upstar_solve::Solver;
use upstar_teach::classroom::{self, Setup};
use upstar_teach::{Family, NamedRule, Reply, Report, Rule};
use upstar_value::{Budget, Player};

use super::formula::Formula;
use super::subject::{Subject, blame, check_sizes};
use crate::{Error, ErrorKind, Result, Session};

const SIGNS_OF_AN_EXPRESSION: [char; 8] = ['=', '<', '>', '(', '[', '+', '*', '%'];

/// The word that may stand before an expression.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verb {
    /// What follows is true of the positions to leave.
    Leave,
    /// What follows picks a move.
    Play,
}

/// Parts a strategy into its verb, if it begins with one, and the rest.
fn split_verb(strategy: &str) -> (Option<Verb>, &str) {
    let Some((word, rest)) = strategy.trim().split_once(' ') else {
        return (None, strategy);
    };
    match word.to_lowercase().as_str() {
        "leave" => (Some(Verb::Leave), rest),
        "take" | "add" | "play" => (Some(Verb::Play), rest),
        _ => (None, strategy),
    }
}

fn general_examples() -> String {
    let examples = NamedRule::EXAMPLES;
    format!("write an expression like n mod 4 == 0, or one of {examples}")
}

/// Words the errors in a strategy, with some strategies that suit the game.
struct Refusals {
    /// The game, if it is a classroom's and the strategy is in plain words. Whoever wrote that may
    /// never have heard of an expression.
    setup: Option<Setup>,
}

impl Refusals {
    fn not_understood(&self, error: Error) -> Error {
        match &self.setup {
            Some(setup) if error.kind() == ErrorKind::Input => {
                let cause = match error.unknown_name() {
                    Some(word) => format!("in the strategy, \"{word}\" is not understood"),
                    None => "the strategy is not understood".into(),
                };
                Error::input(cause).with_hint(classroom::examples_of_strategies(setup))
            }
            _ => blame("the strategy")(error).with_hint(general_examples()),
        }
    }

    /// For a formula that cannot be evaluated. An unknown name may be a mistyped short name.
    fn not_evaluated(&self, error: Error) -> Error {
        if error.unknown_name().is_some() || (self.setup.is_some() && error.hint().is_none()) {
            return self.not_understood(error);
        }
        let error = blame("the strategy")(error);
        match error.hint() {
            Some(_) => error,
            None => error.with_hint(general_examples()),
        }
    }
}

/// The rule that a strategy's text stands for, in games that look like `sample`.
fn read_rule<'a>(
    solver: &mut Solver,
    names: &'a Names,
    strategy: &str,
    sample: &Game,
) -> Result<Rule<'a>> {
    let heap_count = upstar_teach::numbers(sample).map(|heaps| heaps.len());
    let reply = Reply::read(strategy, sample);
    // With one heap, to copy is to take the same number. Anywhere else it is to mirror.
    let named = match reply {
        Some(Reply::Same) if heap_count != Some(1) => Some(NamedRule::Mirror),
        Some(_) => None,
        None => NamedRule::read(strategy),
    };
    if let Some(named) = named {
        named.check_suits(sample)?;
        return Ok(named.rule(sample));
    }
    if reply.is_none()
        && let Some(plan) = classroom::read_plan(strategy, sample)?
    {
        return Ok(plan);
    }

    let (verb, expression) = split_verb(strategy);
    let expression = &reply.map_or(expression.into(), Reply::expression);
    let refusals = Refusals {
        setup: Setup::of(sample).filter(|_| !strategy.contains(SIGNS_OF_AN_EXPRESSION)),
    };
    let (tree, root) =
        parse_expression(solver, expression).map_err(|error| refusals.not_understood(error))?;
    let mut formula = Formula {
        tree,
        root,
        names,
        is_test: verb == Some(Verb::Leave),
    };
    Ok(Rule {
        name: reply.map_or(strategy.trim().into(), Reply::name),
        periodicity: formula.periodicity(),
        answers: heap_count.is_some() && (reply.is_some() || formula.sees_take()),
        leaves_traps: false,
        choose: Box::new(move |referee, game, turn, moves| {
            formula
                .choose(referee, game, turn, moves)
                .map_err(|error| refusals.not_evaluated(error))
        }),
    })
}

impl Session {
    /// Tests `player`'s strategy against every reply: from one position, or from every size up to
    /// `last`.
    pub fn test_strategy(
        &mut self,
        game: &str,
        strategy: &str,
        player: Player,
        first: Option<Player>,
        last: Option<u64>,
        budget: &Budget,
    ) -> Result<Report> {
        check_sizes(last)?;
        self.on_expression(game, budget, |evaluator, tree, root| {
            let subject = Subject::new(evaluator, tree, root)?;
            let names = evaluator.names();
            let referee = &mut Referee::new(evaluator.solver);
            let sample = subject.sample(referee.solver(), names)?;
            let rule = read_rule(referee.solver(), names, strategy, &sample)?;
            if let Subject::Position(game) = &subject {
                return upstar_teach::test_from(referee, game, rule, player, first);
            }
            let mut family = Family {
                fixed_rules: subject.fixed_rules(referee.solver(), names)?,
                make: &mut |solver, size| subject.at(solver, names, size),
            };
            upstar_teach::test_up_to(referee, &mut family, rule, player, last)
        })
    }
}
