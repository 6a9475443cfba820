//! Sweeps and hunts, for rulesets and conjectures that are given as expressions.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use upstar_census::{
    Cut, Family, Mutability, Progress, Request, Ruleset, Setting, Summary, Sweep, Table,
};
use upstar_solve::{Part, Position, Solver};
use upstar_value::{Budget, Halt};

use crate::teaching::{blame, parse};
use crate::{Error, ErrorKind, Result, Session, Style};
use upstar_game::Topic;
use upstar_lang::eval::{Evaluator, Names};
use upstar_lang::functions::Given;
use upstar_lang::object::Object;
use upstar_lang::syntax::{NodeId, Tree};

/// Where and how a sweep is stored.
#[derive(Clone, Copy)]
pub struct CensusRequest<'a> {
    /// The census.
    pub file: &'a Path,
    /// What the ruleset is called there, if not by its expression.
    pub name: Option<&'a str>,
    /// Which of how many shards to do, counted from 1.
    pub shard: (u64, u64),
    /// Whether to store each position too.
    pub keeps_positions: bool,
    /// For rules that another program supplies, whether it promises that they never change.
    pub never_changes: bool,
    /// Called again and again while another program keeps the file locked.
    pub on_wait: &'a (dyn Fn() + Sync),
}

/// A ruleset, and the family of its positions that is wanted.
struct Field<'a> {
    ruleset: Ruleset<'a, Error>,
    family: Family,
    /// The ruleset's standard spelling, and a text that tells its rules from all others.
    label: String,
    rules: String,
}

/// Applies a ruleset, or failing that evaluates an expression in `p`.
fn position(
    solver: &mut Solver,
    names: &Names,
    ruleset: Option<&Object>,
    (tree, root): (&Tree, NodeId),
    setting: Setting,
) -> Result<Position> {
    let objects = match setting {
        Setting::Text(text) => vec![Object::Text(text.into())],
        Setting::Numbers(numbers) => numbers
            .iter()
            .map(|&number| Object::integer(number))
            .collect(),
    };
    let made = match (ruleset, &objects[..]) {
        (Some(ruleset), _) => Evaluator::new(solver, names).apply(
            ruleset,
            objects
                .into_iter()
                .map(|object| Given {
                    name: None,
                    object,
                    span: 0..0,
                    places: &[],
                })
                .collect(),
        ),
        (None, [only]) => {
            Evaluator::new(solver, names).evaluate_with("p", only.clone(), tree, root)
        }
        (None, _) => Object::list(solver, objects)
            .and_then(|list| Evaluator::new(solver, names).evaluate_with("p", list, tree, root)),
    };
    let position = match made.map_err(Error::unplaced)? {
        Object::Game(game) if game.is_misere() => {
            Err(game.mismatch("a position under normal play").with_hint(
                "give the plain ruleset; a conjecture can then speak of outcome(misere(G))",
            ))
        }
        object => object.to_position(solver),
    };
    Ok(Position::clone(&*position.map_err(|error| {
        error.unplaced().about(Topic::KindOfGame)
    })?))
}

/// An expression in the position `G`, its text `p` and its size `n`.
fn measure(
    solver: &mut Solver,
    names: &Names,
    (tree, root): &(Tree, NodeId),
    position: &Position,
    text: &str,
    size: u64,
) -> Result<Object> {
    let locals = [
        ("G", position.clone().into()),
        ("p", Object::Text(text.into())),
        ("n", Object::integer(size)),
    ];
    Evaluator::new(solver, names)
        .with_locals(
            locals
                .into_iter()
                .map(|(name, object)| (name.into(), object))
                .collect(),
        )
        .evaluate(tree, *root)
}

impl Session {
    fn on_field<T>(
        &mut self,
        expression: &str,
        request: &Request,
        budget: &Budget,
        mut work: impl FnMut(&mut Solver, &Names, Field) -> Result<T>,
    ) -> Result<T> {
        self.on_expression(expression, budget, |evaluator, tree, root| {
            let ruleset = match evaluator.evaluate(tree, root) {
                Err(error) if error.unknown_name() == Some("p") => None,
                Ok(object) if !object.is_callable() => {
                    return Err(object.mismatch("a ruleset").with_hint(
                        "leave out the position, like domineering, or write p in its place",
                    ));
                }
                other => Some(other?),
            };
            let label = ruleset.as_ref().map_or(Ok(expression.into()), |ruleset| {
                ruleset.text(evaluator.solver, Style::default())
            })?;
            let is_plain = ruleset
                .iter()
                .flat_map(Object::lineage)
                .all(|object| !matches!(object, Object::Function(_)))
                && ruleset.is_some();
            let (names, solver) = (evaluator.names(), &mut *evaluator.solver);
            let ruleset: Ruleset<Error> =
                &|solver, setting| position(solver, names, ruleset.as_ref(), (tree, root), setting);
            let family = Family::new(solver, ruleset, is_plain, request)?;
            let rules = rules_text(&label, &family.probe);
            work(
                solver,
                names,
                Field {
                    ruleset,
                    family,
                    label: label.clone(),
                    rules,
                },
            )
        })
    }

    /// Sweeps a family into a census, or does what is left of that. Returns the ruleset's name there.
    pub fn census(
        &mut self,
        ruleset: &str,
        family: &Request,
        request: CensusRequest,
        progress: Progress,
        budget: &Budget,
    ) -> Result<(String, Summary)> {
        let done = AtomicU64::new(0);
        let progress: Progress = &|count, total| {
            done.store(count, Relaxed);
            progress(count, total);
        };
        let wait = &|| {
            (request.on_wait)();
            budget.poll()
        };
        loop {
            let before = done.load(Relaxed);
            let result = self.on_field(
                ruleset,
                family,
                budget,
                |solver,
                 _,
                 Field {
                     ruleset,
                     family,
                     label,
                     rules,
                 }| {
                    let CensusRequest {
                        file,
                        shard,
                        keeps_positions,
                        ..
                    } = request;
                    let name = request.name.unwrap_or(&label);
                    let mutability = match family.probe.parts.iter().any(is_foreign) {
                        false => Mutability::Fixed,
                        true if request.never_changes => Mutability::PromisedFixed,
                        true => Mutability::MayChange,
                    };
                    let sweep = Sweep {
                        file,
                        name,
                        expression: &label,
                        rules: &rules,
                        shard,
                        keeps_positions,
                        mutability,
                        wait,
                    };
                    Ok((name.into(), sweep.run(solver, ruleset, &family, progress)?))
                },
            );
            // The tables have been cleared, and what was finished is saved, so there is room to go on.
            if !result
                .as_ref()
                .is_err_and(|error| error.kind() == ErrorKind::MemoryLimit)
                || done.load(Relaxed) <= before
            {
                return result;
            }
        }
    }

    /// Compares each board of a family with the sum of its parts.
    pub fn cuts(
        &mut self,
        ruleset: &str,
        family: &Request,
        cut: Cut,
        most: usize,
        budget: &Budget,
    ) -> Result<Table> {
        self.on_field(ruleset, family, budget, |solver, _, field| {
            upstar_census::cuts(solver, field.ruleset, &field.family, cut, most)
        })
    }

    /// The smallest position of a family for which a conjecture is false.
    pub fn conjecture(
        &mut self,
        ruleset: &str,
        family: &Request,
        conjecture: &str,
        budget: &Budget,
    ) -> Result<Table> {
        self.on_field(ruleset, family, budget, |solver, names, field| {
            let formula = parse(solver, conjecture).map_err(blame("the conjecture"))?;
            upstar_census::counterexample(
                solver,
                field.ruleset,
                &field.family,
                &mut |solver, position, text, size| {
                    measure(solver, names, &formula, position, text, size)
                        .and_then(|verdict| verdict.to_truth())
                        .map_err(|error| blame(&format!("the conjecture, at \"{text}\""))(error))
                },
            )
        })
    }

    /// The best `most` positions for an expression that a seeded search finds in so many tries.
    pub fn maximise(
        &mut self,
        ruleset: &str,
        family: &Request,
        score: &str,
        (tries, most): (u64, usize),
        budget: &Budget,
    ) -> Result<Table> {
        self.on_field(ruleset, family, budget, |solver, names, field| {
            let formula = parse(solver, score).map_err(blame("the score"))?;
            let mut score =
                |solver: &mut Solver, position: &Position, text: &str, size| match measure(
                    solver, names, &formula, position, text, size,
                )
                .and_then(|score| score.to_number(solver))
                {
                    Ok(score) => Ok(Ok((score.to_f64().value(), score.to_string()))),
                    Err(error) if error.kind() == ErrorKind::SizeLimit => Ok(Err(Halt::Allowance)),
                    Err(error) => Err(blame(&format!("the score, at \"{text}\""))(error)),
                };
            upstar_census::maximise(
                solver,
                field.ruleset,
                &field.family,
                &mut score,
                (tries, most),
            )
        })
    }

    /// The text under which a census stores the value of an expression.
    pub fn census_text(&mut self, expression: &str, budget: &Budget) -> Result<String> {
        self.on_expression(expression, budget, |evaluator, tree, root| {
            evaluator
                .value(tree, root)
                .and_then(|g| Ok(upstar_census::value_text(evaluator.solver, g)?))
        })
    }
}

fn is_foreign(part: &Part) -> bool {
    part.origin
        .as_ref()
        .is_some_and(|origin| origin.name == upstar_lang::derived::FOREIGN)
}

/// The ruleset's expression and, since a rule file may change under its name, the rules that it was found to hold.
fn rules_text(label: &str, probe: &Position) -> String {
    let held = probe
        .parts
        .iter()
        .filter(|part| label.contains("load(") || is_foreign(part))
        .flat_map(|part| {
            let origin = part
                .origin
                .iter()
                .flat_map(|origin| [&origin.name].into_iter().chain(&origin.lines).cloned());
            origin.chain(part.heap_rules().map(ToString::to_string))
        });
    [label.into()]
        .into_iter()
        .chain(held)
        .collect::<Vec<_>>()
        .join("\n")
}
