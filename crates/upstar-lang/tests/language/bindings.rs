//! The list of bindings that `loopy` reads.

use crate::support::{assert_prints, refusal};

#[test]
fn named_games_are_options_of_each_other() {
    assert_prints(&[
        ("loopy('a = {0|b}, b = {a|1}')", "1 & *"),
        ("loopy('a = {a|}  # a comment')", "on"),
    ]);
}

#[test]
fn a_fault_is_placed_in_the_string() {
    let malformed = "expected names, each with a game in braces";
    for (bindings, message, from_fault) in [
        ("", malformed, ""),
        ("{0|1}", malformed, "{0|1}"),
        ("a {0|1}", malformed, "{0|1}"),
        ("a = {0|1},", malformed, ""),
        ("a = {0|1", malformed, ""),
        ("a = {|} b = {|}", "expected `,`, but found `b`", "b = {|}"),
        ("a = {|}, a = {0|}", "a is defined twice", "{0|}"),
    ] {
        let expression = format!("loopy('{bindings}')");
        let error = refusal(&expression);
        assert_eq!(error.message(), message, "{expression}");
        let rest = &expression[error.span().unwrap().start..];
        assert_eq!(rest, format!("{from_fault}')"), "{expression}");
    }
}
