//! Evaluating one expression in an engine of its own.

use upstar_lang::eval::{Evaluator, Names};
use upstar_lang::{Error, Result, Style, syntax};
use upstar_solve::Engine;
use upstar_value::Budget;

fn eval(expression: &str) -> Result<String> {
    let engine = Engine::default();
    let budget = Budget::unlimited();
    let mut solver = engine.solver(&budget);
    let (tree, root) = syntax::parse_expression(&mut solver, expression)?;
    let object = Evaluator::new(&mut solver, &Names::default()).evaluate(&tree, root)?;
    object.text(&mut solver, Style::default())
}

/// Checks what each expression prints.
#[track_caller]
pub fn assert_prints(cases: &[(&str, &str)]) {
    for (expression, text) in cases {
        assert_eq!(eval(expression).as_deref(), Ok(*text), "{expression}");
    }
}

#[track_caller]
pub fn refusal(expression: &str) -> Error {
    eval(expression).expect_err(expression)
}
