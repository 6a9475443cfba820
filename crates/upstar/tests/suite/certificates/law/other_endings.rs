//! Drafts of games with scores, games on hypergraphs, and compounds.

use upstar_check::Meter;
use upstar_check::rules::Rules;

use super::choices::Choices;
use super::draft::{Draft, Subject, built_in, graph};
use super::rule_text;

const CONNECTIVES: [&str; 6] = [
    "conjunctive",
    "continued_conjunctive",
    "selective",
    "sequential",
    "with_pass",
    "twisted",
];

/// Formulas about a whole position of one kind of rule file.
struct Formulas {
    numbers: &'static [&'static str],
    tests: &'static [&'static str],
}

fn formulas(file: &Subject) -> Formulas {
    let has_game = |kind| file.lines.iter().any(|line| line.starts_with(kind));
    if has_game("game heaps") {
        Formulas {
            numbers: &["1", "n", "n mod 2 - k"],
            tests: &["n == 1", "n in [ 0 , 4 ]"],
        }
    } else if has_game("game strip") || has_game("game grid") {
        Formulas {
            numbers: &["k", "count ( \"x\" )", "count ( \"[.o]\" ) mod 3"],
            tests: &["\"xx\"", "count ( \"o\" ) == 0", "\"o.\" going west"],
        }
    } else {
        Formulas {
            numbers: &["1", "count ( vertices )", "components ( vertices )"],
            tests: &["count ( vertices ) < 2", "components ( vertices ) == 2"],
        }
    }
}

fn file_with_a_score(choices: &mut Choices) -> Subject {
    let mut file = rule_text::file(choices);
    for line in file.lines.iter_mut().filter(|line| line.contains("move ")) {
        let end = line.find(" called").or(line.find(" # move"));
        let points = choices.pick(&[" scoring 1", " scoring k", " scoring - 1", ""]);
        line.insert_str(end.unwrap_or(line.len()), points);
    }
    for start in ["left bonus", "left penalty"] {
        if choices.one_in(2) {
            let number = choices.pick(formulas(&file).numbers);
            file.lines.push(format!("{start} {number}"));
        }
    }
    file.lines.push("ending score".into());
    file
}

fn file_with_a_goal(choices: &mut Choices) -> Subject {
    let mut file = rule_text::file(choices);
    let start = choices.pick(&["left goal", "left avoid", "goal", "avoid"]);
    let test = choices.pick(formulas(&file).tests);
    let result = choices.pick(&[
        "draw",
        "right wins",
        "last player wins",
        "last player loses",
    ]);
    file.lines.extend([
        "ending goal".into(),
        format!("{start} {test}"),
        format!("otherwise {result}"),
    ]);
    file
}

fn dots_and_boxes(choices: &mut Choices) -> Subject {
    let rows = 1 + choices.below(2);
    let columns = 1 + choices.below(2);
    let count = 2 * rows * columns + rows + columns;
    let lines = choices.joined(count, "", |choices| choices.letter("011").into());
    let pass = if choices.one_in(12) { " pass" } else { "" };
    built_in(format!("dots_and_boxes {rows} {columns}"), lines + pass)
}

/// A sum of games that are played for a score.
pub fn scoring(choices: &mut Choices) -> Draft {
    let count = choices.pick(&[1, 1, 2]);
    let subjects = (0..count).map(|_| match choices.below(7) {
        6 => dots_and_boxes(choices),
        4 | 5 => file_with_a_score(choices),
        0 => built_in("incidence".into(), graph(choices, &[""], &["", ":B", ":R"])),
        1 => built_in(
            "domination_game".into(),
            graph(choices, &[""], &["", "", ":B"]),
        ),
        2 => {
            let arcs = graph(choices, &[""], &[":B"]).replace('-', ">");
            built_in("influence".into(), arcs)
        }
        _ => {
            let takes = choices.some(1..4, " ", |choices| (1 + choices.below(6)).to_string());
            let name = format!("cumulative_subtraction {takes}");
            built_in(name, choices.below(14).to_string())
        }
    });
    Draft::of_sum("score", subjects.collect())
}

/// A game in which the players claim or colour vertices, or a rule file with a goal.
pub fn positional(choices: &mut Choices) -> Draft {
    let subject = match choices.below(7) {
        5 | 6 => file_with_a_goal(choices),
        0 => {
            let position = graph(choices, &[""], &["", ":B", ":R"]);
            built_in("maker_breaker_domination".into(), position)
        }
        1 => {
            let name = format!("colouring_game {}", 1 + choices.below(3));
            built_in(name, graph(choices, &[""], &["", ":1", ":2"]))
        }
        _ => on_sets(choices),
    };
    Draft::of_sum("goal", vec![subject])
}

fn on_sets(choices: &mut Choices) -> Subject {
    const VERTICES: usize = 5;
    let mut is_used = [false; VERTICES];
    let sets = choices.some(1..5, " ", |choices| {
        let first = choices.below(VERTICES);
        let step = 1 + choices.below(2);
        let members = (0..=choices.below(3)).map(|index| (first + index * step) % VERTICES);
        let words = members.map(|vertex| {
            is_used[vertex] = true;
            vertex.to_string()
        });
        Vec::from_iter(words).join(",")
    });
    let vertices = (0..VERTICES).filter(|&vertex| is_used[vertex]);
    let words = vertices.map(|vertex| {
        let colour = choices.pick(&["", "", "", "", "", ":B", ":R"]);
        format!("{vertex}{colour}")
    });
    let position = Vec::from_iter(words).join(" ");
    let contest = choices.pick(&["maker_breaker", "maker_maker", "avoider_enforcer"]);
    built_in(format!("{contest} {sets}"), position)
}

/// Makes the subjects so far the members of a new one, which is then the only term.
pub fn compound(draft: &mut Draft, choices: &mut Choices) {
    let connective = choices.pick(&CONNECTIVES);
    let count = draft.subjects.len();
    let terms = Vec::from_iter((1..).zip(&draft.subjects).skip(draft.first_term));
    let term = |choices: &mut Choices| {
        let (label, subject) = choices.pick(&terms);
        let sign = choices.pick(&["", "", "", "-"]);
        format!("( {sign}{label} {} )", as_printed(subject))
    };
    let members = if ["with_pass", "twisted"].contains(&connective) {
        1..2
    } else {
        1..4
    };
    let position = choices.some(members, " & ", |choices| {
        let term_count = choices.pick(&[1, 1, 1, 1, 2, 0]);
        choices.joined(term_count, " ", term)
    });
    let labels = Vec::from_iter((1..=count).map(|label| label.to_string()));
    let name = format!("{connective} {}", labels.join(" "));
    draft.subjects.push(built_in(name, position));
    draft.first_term = count;
}

/// A subject's position as the checker prints it, which is how a compound must have it.
fn as_printed(subject: &Subject) -> String {
    let budget = super::polls_up_to(10);
    let meter = Meter::new(&budget);
    Rules::read(&subject.name, &subject.lines, &meter)
        .and_then(|rules| rules.position(&subject.position, &meter))
        .map_or(subject.position.clone(), |position| position.text().into())
}
