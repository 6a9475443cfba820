//! A heap game's values beside another ruleset's, or beside a formula.

use std::fmt::{self, Formatter};

use dashu_base::Gcd;
use serde_json::{Value as Json, json};
use upstar_solve::heap::Pattern;

use super::{HeapReport, heap_expression};
use crate::{Error, Result};
use upstar_lang::eval::Evaluator;
use upstar_lang::heap_game::HeapGame;
use upstar_lang::object::Object;
use upstar_lang::syntax::{self, NodeId, Statement, Tree};

const DEFAULT_LAST: u64 = 1000;
const MOST_LAST: u64 = 1 << 22;
const LARGEST_SHIFT: i64 = 64;

pub(super) struct Rival<'t> {
    text: &'t str,
    kind: Kind,
}

enum Kind {
    Game(HeapGame),
    Function(Object),
    Formula(Tree, NodeId),
}

#[derive(Clone, Debug)]
pub(super) struct Comparison {
    rival: String,
    last: u64,
    /// The first heap at which they differ, and the two values there.
    difference: Option<(u64, u64, String)>,
    /// The `d` for which heap `n + d` here has the rival's value at `n`. It is 0 if they agree.
    shift: Option<i64>,
    /// The heap from which they agree without a shift, if that covers most of the range.
    agree_from: Option<u64>,
    /// Whether two proved periods carry the agreement to every heap.
    is_proved: bool,
}

/// An error in the rival's text has no place in the ruleset's.
fn blame(error: Error) -> Error {
    error
        .unplaced()
        .reworded(|cause| format!("in the comparison: {cause}"))
}

impl<'t> Rival<'t> {
    pub(super) fn read(evaluator: &mut Evaluator, text: &'t str) -> Result<Rival<'t>> {
        let (tree, Statement::Expression(root)) =
            syntax::parse(evaluator.solver, &heap_expression(text)).map_err(blame)?
        else {
            return Err(Error::input(
                "the comparison must be a ruleset, or a formula in n such as n mod 4",
            ));
        };
        let kind = match tree.mentions("n") {
            true => Kind::Formula(tree, root),
            false => match evaluator.evaluate(&tree, root).map_err(blame)? {
                function @ Object::Function(_) => Kind::Function(function),
                Object::Number(_) => Kind::Formula(tree, root),
                other => Kind::Game(HeapGame::of(evaluator, &other).map_err(blame)?),
            },
        };
        Ok(Rival { text, kind })
    }

    /// The rival's values as text, and its proved pattern.
    fn values(
        &self,
        evaluator: &mut Evaluator,
        last: u64,
    ) -> Result<(Vec<String>, Option<Pattern>)> {
        if let Kind::Game(game) = &self.kind {
            return Ok((
                game.values(evaluator, last)?
                    .iter()
                    .map(u64::to_string)
                    .collect(),
                proved(evaluator, game, last)?,
            ));
        }
        let mut at = |n: u64| {
            let object = match &self.kind {
                Kind::Formula(tree, root) => {
                    evaluator.evaluate_with("n", Object::integer(n), tree, *root)?
                }
                Kind::Function(function) => evaluator.apply_to_numbers(function, &[n])?,
                Kind::Game(_) => unreachable!("handled above"),
            };
            let nimber = match object.evaluated(evaluator.solver)? {
                Object::Value(g) => evaluator.solver.store().as_nimber(g),
                _ => None,
            };
            nimber.map_or_else(
                || Ok(object.to_number(evaluator.solver)?.to_string()),
                |n| Ok(n.to_string()),
            )
        };
        let values = (0..=last).map(|n| {
            at(n).map_err(|error: Error| {
                blame(error.reworded(|cause| format!("at n = {n}: {cause}")))
            })
        });
        Ok((values.collect::<Result<_>>()?, None))
    }

    pub(super) fn compare(
        &self,
        evaluator: &mut Evaluator,
        game: &HeapGame,
        report: &HeapReport,
        up_to: Option<u64>,
    ) -> Result<Comparison> {
        let own_pattern = report.proof.map(|proof| proof.pattern());
        let mut default = own_pattern.map_or(DEFAULT_LAST.min(report.last), |own| {
            DEFAULT_LAST.max(2 * (own.preperiod + own.period))
        });
        if let Kind::Game(rival) = &self.kind {
            let rules = rival.rules(evaluator, 0)?;
            default = default.min(super::values::default_reach(rival, &rules));
        }
        let last = up_to.unwrap_or(default).min(MOST_LAST);
        evaluator
            .solver
            .store()
            .meter()
            .lease()
            .grow(128 * last as usize, evaluator.solver.budget())?;
        let (own, (theirs, their_pattern)) =
            (game.values(evaluator, last)?, self.values(evaluator, last)?);
        let differs = |heap: u64, n: u64| theirs[n as usize].parse() != Ok(own[heap as usize]);
        let agrees = |&shift: &i64| {
            (0..=last).all(|n| {
                n.checked_add_signed(shift)
                    .is_none_or(|heap| heap > last || !differs(heap, n))
            })
        };
        let shift = (0..=LARGEST_SHIFT.min(last as i64 / 4))
            .flat_map(|size| [size, -size])
            .find(agrees);
        let is_proved = own_pattern
            .zip(their_pattern)
            .zip(shift)
            .is_some_and(|((a, b), shift)| {
                let common = u128::from(a.period / a.period.gcd(b.period)) * u128::from(b.period);
                let needed =
                    common + u128::from(a.preperiod.max(b.preperiod) + 2 * shift.unsigned_abs());
                u128::from(a.saltus) * u128::from(b.period)
                    == u128::from(b.saltus) * u128::from(a.period)
                    && needed <= last.into()
            });
        let difference = (0..=last)
            .find(|&n| differs(n, n))
            .map(|n| (n, own[n as usize], theirs[n as usize].clone()));
        let agree_from = (0..=last)
            .rfind(|&n| differs(n, n))
            .map(|n| n + 1)
            .filter(|&from| from < last / 2);
        Ok(Comparison {
            rival: self.text.into(),
            last,
            difference,
            shift,
            agree_from,
            is_proved,
        })
    }
}

fn proved(evaluator: &mut Evaluator, game: &HeapGame, last: u64) -> Result<Option<Pattern>> {
    let rules = game.rules(evaluator, last)?;
    if !game.has_sequence(&rules) {
        return Ok(None);
    }
    let proof = evaluator
        .solver
        .with_sequence(&rules, game.ending, |solver, sequence| {
            sequence.prove(solver, Some(last))
        })?;
    Ok(proof.map(|proof| proof.pattern()))
}

impl Comparison {
    pub(super) fn json(&self) -> Json {
        let difference = self.difference.as_ref().map(
            |(heap, own, theirs)| json!({"heap": heap, "value": own.to_string(), "other": theirs}),
        );
        json!({
            "with": self.rival,
            "checked_to": self.last,
            "first_difference": difference,
            "shift": self.shift,
            "agree_from": self.agree_from,
            "proved": self.is_proved,
        })
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Comparison { rival, last, .. } = self;
        let range = if self.is_proved {
            "proved for every heap".into()
        } else {
            format!("observed up to {last}")
        };
        let Some((heap, own, theirs)) = &self.difference else {
            return writeln!(f, "It agrees with {rival}: {range}.");
        };
        writeln!(
            f,
            "It first differs from {rival} at heap {heap}: {own} here, and {theirs} there."
        )?;
        match (self.shift, self.agree_from) {
            (Some(shift), _) => {
                let sign = if shift > 0 { '+' } else { '-' };
                writeln!(
                    f,
                    "Heap n {sign} {} here has the value that n has there: {range}.",
                    shift.abs()
                )
            }
            (None, Some(from)) => writeln!(f, "From heap {from} on they agree: {range}."),
            (None, None) => writeln!(
                f,
                "No shift of up to {} heaps makes them agree.",
                LARGEST_SHIFT.min(*last as i64 / 4)
            ),
        }
    }
}
