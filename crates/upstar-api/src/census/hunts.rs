//! The hunts through a family, which need no file.

use upstar_census::{Cut, Effort, FamilySpec, Member, Score, Table};
use upstar_lang::eval::{Evaluator, Names};
use upstar_lang::object::Object;
use upstar_lang::syntax::{NodeId, Tree, parse_expression};
use upstar_solve::Solver;
use upstar_value::Budget;

use super::rulesets::POSITION;
use crate::teaching::blame;
use crate::{Result, Session};

/// An expression in a position `G`, its text `p` and its size `n`.
struct Formula<'a> {
    /// What it is, for messages.
    role: &'static str,
    names: &'a Names,
    tree: Tree,
    root: NodeId,
}

impl<'a> Formula<'a> {
    fn new(
        solver: &mut Solver,
        names: &'a Names,
        role: &'static str,
        text: &str,
    ) -> Result<Formula<'a>> {
        let (tree, root) = parse_expression(solver, text).map_err(blame(role))?;
        Ok(Formula {
            role,
            names,
            tree,
            root,
        })
    }

    /// Its result at a position, converted to what is wanted.
    fn at<T>(
        &self,
        solver: &mut Solver,
        member: &Member,
        convert: impl FnOnce(&Object, &mut Solver) -> Result<T>,
    ) -> Result<T> {
        let locals = Names::from_iter([
            ("G".into(), member.game.clone().into()),
            (POSITION.into(), Object::Text(member.text.as_str().into())),
            ("n".into(), Object::integer(member.size)),
        ]);
        let result = Evaluator::new(solver, self.names)
            .with_locals(locals)
            .evaluate(&self.tree, self.root);
        result
            .and_then(|object| convert(&object, solver))
            .map_err(|error| blame(&format!("{}, at \"{}\"", self.role, member.text))(error))
    }
}

impl Session {
    /// Compares each board of a family with the sum of its parts.
    pub fn cuts(
        &mut self,
        ruleset: &str,
        family: &FamilySpec,
        cut: Cut,
        most: usize,
        budget: &Budget,
    ) -> Result<Table> {
        self.on_family(ruleset, family, budget, |solver, study| {
            upstar_census::cuts(solver, study.family, cut, most)
        })
    }

    /// The smallest position of a family for which a conjecture is false.
    pub fn conjecture(
        &mut self,
        ruleset: &str,
        family: &FamilySpec,
        conjecture: &str,
        budget: &Budget,
    ) -> Result<Table> {
        self.on_family(ruleset, family, budget, |solver, study| {
            let formula = Formula::new(solver, study.names, "the conjecture", conjecture)?;
            upstar_census::counterexample(solver, study.family, &mut |solver, member| {
                formula.at(solver, member, |verdict, _| verdict.to_truth())
            })
        })
    }

    /// The best positions for an expression that a seeded search finds.
    pub fn maximise(
        &mut self,
        ruleset: &str,
        family: &FamilySpec,
        score: &str,
        effort: Effort,
        budget: &Budget,
    ) -> Result<Table> {
        self.on_family(ruleset, family, budget, |solver, study| {
            let formula = Formula::new(solver, study.names, "the score", score)?;
            let mut measure = |solver: &mut Solver, member: &Member| {
                let number = formula.at(solver, member, Object::to_number)?;
                Ok(Score {
                    rough: number.to_f64().value(),
                    exact: number.to_string(),
                })
            };
            upstar_census::maximise(solver, study.family, &mut measure, effort)
        })
    }
}
