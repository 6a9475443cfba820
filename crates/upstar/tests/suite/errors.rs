//! Whole error messages, as the command prints them.

use crate::support::upstar;

pub fn transcript(lines: &[&[&str]]) -> String {
    let entry = |arguments: &&[&str]| {
        let (status, output, errors) = upstar(arguments);
        format!(
            "$ upstar {}\n{output}{errors}[exit {status}]\n",
            arguments.join(" ")
        )
    };
    lines.iter().map(entry).collect::<Vec<_>>().join("\n")
}

pub fn transcript_of_eval(expressions: &[&str]) -> String {
    let lines: Vec<[&str; 2]> = expressions
        .iter()
        .map(|&expression| ["eval", expression])
        .collect();
    transcript(&lines.iter().map(|line| &line[..]).collect::<Vec<_>>())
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
