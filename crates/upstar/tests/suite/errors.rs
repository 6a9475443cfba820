//! Whole error messages, as the command prints them.

use crate::support::upstar;

/// What a terminal would show of some runs of the command, each with its exit status.
pub fn transcript(runs: &[&[&str]]) -> String {
    let entries: Vec<String> = runs.iter().map(|arguments| entry(arguments)).collect();
    entries.join("\n")
}

/// The same for `upstar eval` on each expression.
pub fn transcript_of_eval(expressions: &[&str]) -> String {
    let evaluated = |expression: &&str| entry(&["eval", expression]);
    let entries: Vec<String> = expressions.iter().map(evaluated).collect();
    entries.join("\n")
}

fn entry(arguments: &[&str]) -> String {
    let (status, output, errors) = upstar(arguments);
    let line = arguments.join(" ");
    format!("$ upstar {line}\n{output}{errors}[exit {status}]\n")
}

#[test]
fn errors_give_the_place_the_cause_and_the_mend() {
    let printed = transcript_of_eval(&[
        "{1|0|-1}",
        "{1|0",
        "{1,0}",
        "↑ + ½ + 1x",
        "{1/3|0}",
        "2 *3",
        "1 < 2 < 3",
        "x := 3",
        "v = 3",
        "\\{0 \\mod 1\\}",
        "dominering(2, 2)",
        "CanonicalForm(1)",
        "domineering(2*3, 2)",
        "nim(10^18)",
        "let n = 2 in n^2",
        "domineering(..|..)",
        "domineering(\"..|.\")",
        "clobber(\"xo|oq\")",
        "domineering(2, 3, 4)",
        "winning_moves(nim(3))",
        "wins(nim(3), L)",
        "outcome(nim)",
        "form(\"{0|1 + 1}\")",
        "1/2 * ^",
        "domineering(17, 17)",
        "pow(2, pow(2, 40))",
        "1..1e12",
    ]);
    insta::assert_snapshot!(printed);
}
