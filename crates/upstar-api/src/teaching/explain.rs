//! The way to win, and what a change of rules does to it.

use upstar_game::Referee;
use upstar_lang::heap_game::HeapGame;
use upstar_lang::syntax::parse_expression;
use upstar_teach::{Family, Report};
use upstar_value::{Budget, Player};

use super::fixed_rules::rules_of;
use super::subject::{Subject, blame, check_sizes};
use crate::{Error, Result, Session};

impl Session {
    /// The winning strategy in words, for a position or for every heap of a subtraction game.
    pub fn explain(
        &mut self,
        expression: &str,
        first: Option<Player>,
        budget: &Budget,
    ) -> Result<Report> {
        self.on_expression(expression, budget, |evaluator, tree, root| {
            let object = evaluator.evaluate(tree, root)?;
            if object.is_callable()
                && let Some(ruleset) = HeapGame::with_sequence(&object)
            {
                let rules = rules_of(evaluator, &ruleset)?;
                let label = ruleset.label();
                let report = upstar_teach::explain_rules(evaluator.solver, &label, &rules)?;
                if let Some(report) = report {
                    return Ok(report);
                }
            }
            let game = evaluator.position(tree, root)?;
            upstar_teach::explain(&mut Referee::new(evaluator.solver), &game, first)
        })
    }

    /// What changes from the game `old` to the game `new`: two rulesets, or two positions.
    pub fn change(
        &mut self,
        old: &str,
        new: &str,
        first: Player,
        last: Option<u64>,
        budget: &Budget,
    ) -> Result<Report> {
        check_sizes(last)?;
        let blame = blame("the new rules");
        self.on_expression(old, budget, |evaluator, tree, root| {
            let (new_tree, new_root) = parse_expression(evaluator.solver, new).map_err(&blame)?;
            let old = Subject::new(evaluator, tree, root)?;
            let new = Subject::new(evaluator, &new_tree, new_root).map_err(&blame)?;
            let names = evaluator.names();
            let referee = &mut Referee::new(evaluator.solver);
            match (&old, &new) {
                (Subject::Position(old), Subject::Position(new)) => {
                    upstar_teach::change_of_positions(referee, old, new, first)
                }
                (Subject::Position(_), _) | (_, Subject::Position(_)) => {
                    let error = Error::input("one of these is a position, and the other is not");
                    Err(error.with_hint("compare two rulesets, or two positions"))
                }
                _ => {
                    let mut old = Family {
                        fixed_rules: old.fixed_rules(referee.solver(), names)?,
                        make: &mut |solver, size| old.at(solver, names, size),
                    };
                    let mut new = Family {
                        fixed_rules: new.fixed_rules(referee.solver(), names).map_err(&blame)?,
                        make: &mut |solver, size| new.at(solver, names, size).map_err(&blame),
                    };
                    upstar_teach::change_of_rules(referee, &mut old, &mut new, first, last)
                }
            }
        })
    }
}
