//! The names that the calculator keeps from one line to the next.

use crate::support::{calculator, eval_in};

#[test]
fn names_functions_and_lists() {
    let mut calculator = calculator();
    for (statement, printed) in [
        ("up = 5  # shadows the built-in", ""),
        ("[up, UP]", "[5, ^]"),
        ("fib(n) = if n < 2 then n else fib(n - 1) + fib(n - 2)", ""),
        ("fib(n = 15)", "610"),
        ("twice(f, x) = f(f(x))", ""),
        ("twice(fib, 6)", "21"),
        (
            "[[a, b] for a in 1..3 if a != 2 for b in a..3]",
            "[[1, 1], [1, 2], [1, 3], [3, 3]]",
        ),
        ("[3..1, [10, 20][2], [1, 2] == 1..2]", "[[], 20, true]"),
        (
            "let x = 1, y = x + 1 in [let x = 7 in x, x, y]",
            "[7, 1, 2]",
        ),
        ("not 1 > 2 and (false or true)", "true"),
        ("\"a \\\"b\\\" # c\"", "\"a \\\"b\\\" # c\""),
        ("value2 = 3", ""),
        ("   # nothing", ""),
    ] {
        assert_eq!(eval_in(&mut calculator, statement), printed, "{statement}");
    }
}

#[test]
fn a_failed_line_leaves_the_calculator_as_it_was() {
    let mut calculator = calculator();
    eval_in(&mut calculator, "x = 1");
    for statement in [
        "x = 1/0",
        "z = [x for x in 1..3 if x]",
        "x(n, n) = 2",
        "v2 = 1",
        "x = 2 3",
    ] {
        assert!(calculator.eval(statement).is_err(), "{statement}");
    }
    assert_eq!(eval_in(&mut calculator, "x"), "1");
    assert!(calculator.eval("z").is_err());
}

/// Whatever is typed gives a result or an error whose place lies in the text.
#[test]
fn no_jumble_of_tokens_panics() {
    let tokens: Vec<&str> = "{ } | || ( ) [ ] , + - +- * *2 ^ v ^< > < = == . .. / 0 1 2 1/2 3. e \" ' \\ \\frac \\mid \\uparrow ½ ↑ ² é \
         # x let in for if then else not nim tiny( form(\" clobber( xo len f( $ \u{2} \n mod"
        .split(' ')
        .chain([" ", " "])
        .collect();
    let (mut rng, mut calculator, mut results) = (fastrand::Rng::with_seed(4), calculator(), 0);
    for _ in 0..150_000 {
        let text: String = (0..rng.usize(1..9))
            .map(|_| tokens[rng.usize(..tokens.len())])
            .collect();
        match calculator.eval(&text) {
            Ok(_) => results += 1,
            Err(error) => assert!(
                error.span().is_none_or(|span| text.get(span).is_some()),
                "{text:?}"
            ),
        }
    }
    assert!(results > 5000);
}
