//! Rule files with every kind of line, word and sign.

use super::choices::Choices;
use super::draft::{Subject, board, graph, numbers};

/// The names that a formula may use.
#[derive(Clone)]
struct Names {
    numbers: Vec<&'static str>,
    tests: Vec<&'static str>,
}

const PARAMETERS: [&str; 2] = ["parameter k = 1 + 1", "parameter steps = [ 1 , k + 1 ]"];

pub fn file(choices: &mut Choices) -> Subject {
    let mut subject = match choices.below(3) {
        0 => heap_file(choices),
        1 => board_file(choices),
        _ => graph_file(choices),
    };
    subject.lines.splice(..0, PARAMETERS.map(String::from));
    if choices.one_in(8) {
        let line = choices.below(subject.lines.len());
        subject.lines[line] += " # move take 2";
    }
    subject
}

/// The line `game`, any lines of memory, some moves, and perhaps a mirror with some of these words.
fn lines(
    choices: &mut Choices,
    mut lines: Vec<String>,
    mirrors: &[&str],
    mut action: impl FnMut(&mut Choices) -> String,
) -> Vec<String> {
    let has_mirror = !mirrors.is_empty() && choices.one_in(2);
    let owners: &[&str] = if has_mirror {
        &["left ", "left ", ""]
    } else {
        &["", "", "left ", "right "]
    };
    for _ in 0..=choices.below(2) {
        let duty = if choices.one_in(6) { "compulsory " } else { "" };
        lines.push(format!(
            "{duty}{}move {}",
            choices.pick(owners),
            action(choices)
        ));
    }
    if has_mirror {
        let separator = choices.pick(&[" ", " , ", " and "]);
        lines.push(format!(
            "right is left {}",
            choices.some(1..4, separator, |choices| choices.pick(mirrors).into())
        ));
    }
    lines
}

fn number(choices: &mut Choices, names: &Names, depth: usize) -> String {
    let kind = if depth == 0 {
        choices.below(6)
    } else {
        choices.below(11)
    };
    let inner = |choices: &mut Choices| number(choices, names, depth - 1);
    match kind {
        0 | 1 => choices.pick(&["1", "2", "3", "0"]).into(),
        2..6 => choices.pick(&names.numbers).into(),
        6 | 7 => {
            let operator = choices.pick(&["+", "-", "*", "div", "mod", "%", "xor"]);
            format!("{} {operator} {}", inner(choices), inner(choices))
        }
        8 => format!(
            "{} ( {} )",
            choices.pick(&["", "abs", "isqrt", "-"]),
            inner(choices)
        ),
        9 => format!("- {}", inner(choices)),
        _ => format!(
            "{} ( {} , {} )",
            choices.pick(&["min", "max", "gcd", "pow"]),
            inner(choices),
            inner(choices)
        ),
    }
}

fn list(choices: &mut Choices, names: &Names) -> String {
    if choices.one_in(3) {
        return "steps".into();
    }
    format!(
        "[ {} ]",
        choices.some(0..3, " , ", |choices| number(choices, names, 1))
    )
}

fn test(choices: &mut Choices, names: &Names, depth: usize) -> String {
    let kind = if depth == 0 {
        choices.below(6)
    } else {
        choices.below(9)
    };
    let operand = |choices: &mut Choices| number(choices, names, 2);
    let inner = |choices: &mut Choices| test(choices, names, depth - 1);
    match kind {
        3 => format!(
            "{} ( {} )",
            choices.pick(&["is_even", "is_odd", "is_prime", "is_square"]),
            operand(choices)
        ),
        4 => format!(
            "{} {} {}",
            operand(choices),
            choices.pick(&["in", "not in"]),
            list(choices, names)
        ),
        5 if !names.tests.is_empty() => choices.pick(&names.tests).into(),
        6 => format!(
            "{} {} {}",
            inner(choices),
            choices.pick(&["and", "or"]),
            inner(choices)
        ),
        7 => format!("not {}", inner(choices)),
        8 => format!("( {} )", inner(choices)),
        _ => {
            let sign = choices.pick(&[">", ">=", "!=", "==", "<", "<="]);
            format!("{} {sign} {}", operand(choices), operand(choices))
        }
    }
}

fn guard(choices: &mut Choices, names: &Names) -> String {
    if choices.one_in(2) {
        format!(" if {}", test(choices, names, 2))
    } else {
        String::new()
    }
}

fn heap_file(choices: &mut Choices) -> Subject {
    let is_pair = choices.one_in(4);
    let has_memory = choices.one_in(3);
    let mut head = vec![
        if is_pair {
            "game heaps n , b"
        } else {
            "game heaps"
        }
        .to_owned(),
    ];
    head.extend(has_memory.then(|| "memory m = 0".into()));
    let mut names = Names {
        numbers: vec!["n", "k"],
        tests: Vec::new(),
    };
    names.numbers.extend(is_pair.then_some("b"));
    names.numbers.extend(has_memory.then_some("m"));
    let action = |choices: &mut Choices| {
        let source = match choices.below(4) {
            0 => "1 .. n".into(),
            1 => "1 .. k".into(),
            2 => list(choices, &names),
            _ => format!("1 .. {}", number(choices, &names, 1)),
        };
        let mut names = names.clone();
        names.numbers.push("t");
        let other = number(choices, &names, 2);
        let effect = match (choices.below(6), is_pair) {
            (0, _) => "leave nothing".into(),
            (1, false) => "leave t - 1 , n - t".into(),
            (2, false) => format!("leave min ( n - 1 , {other} )"),
            (3, false) => format!("take {other} from n"),
            (_, false) => "take t".into(),
            (1, true) => "leave ( t - 1 , 0 ) , ( n - t , b )".into(),
            (2, true) => format!("take t from n , abs ( {other} ) from b"),
            (_, true) => "take t from b".into(),
        };
        let mut action = format!("{effect} for t in {source}{}", guard(choices, &names));
        if has_memory && !choices.one_in(4) {
            action += &format!(" remember m = ( {} ) mod 3", number(choices, &names, 1));
        }
        action
            + if choices.one_in(8) {
                " called \"move\""
            } else {
                ""
            }
    };
    let lines = lines(choices, head, &[], action);
    let heaps = choices.pick(&[1, 1, 1, 1, 2, 2, 0]) * if is_pair { 2 } else { 1 };
    let memory = if has_memory {
        choices.pick(&["0 ", "0 ", "0 ", "1 ", "2 ", "-1 "])
    } else {
        ""
    };
    let position = memory.to_owned() + &numbers(choices, heaps, if heaps == 1 { 8 } else { 4 });
    Subject {
        name: "file".into(),
        lines,
        position,
    }
}

fn pattern(choices: &mut Choices, ways: &[&str]) -> String {
    let mut before = String::new();
    let mut after = String::new();
    let groups = 1 + choices.below(3);
    for _ in 0..groups {
        let squares = choices.pick(&[1, 1, 1, 1, 2]);
        let mark = choices.pick(&["", "", "", "", "", "*", "+"]);
        let mut group = |letters: &[&str]| {
            let inside = choices.joined(squares, "", |choices| choices.pick(letters).into());
            if squares > 1 {
                format!("({inside}){mark}")
            } else {
                inside + mark
            }
        };
        before += &group(&["x", "x", "o", ".", ".", "?", "[xo]", "[o.]"]);
        after += &group(&["#", "#", ".", ".", "x", "o", "?"]);
    }
    let [start, end] = [(); 2].map(|()| if choices.one_in(8) { "#" } else { "" });
    let going = choices.some(1..3, " or ", |choices| choices.pick(ways).into());
    let going = if choices.one_in(10) {
        String::new()
    } else {
        format!(" going {going}")
    };
    let repeats = if groups > 1 && choices.one_in(6) {
        " repeatedly"
    } else {
        ""
    };
    format!("\"{start}{before}{end}\" -> \"{start}{after}{end}\"{going}{repeats}")
}

fn board_file(choices: &mut Choices) -> Subject {
    const WAYS: [&str; 13] = [
        "east",
        "west",
        "horizontally",
        "north",
        "south",
        "vertically",
        "northeast",
        "northwest",
        "southeast",
        "southwest",
        "diagonally",
        "orthogonally",
        "anywhere",
    ];
    const MIRRORS: [&str; 4] = [
        "with colours swapped",
        "mirrored",
        "upside down",
        "transposed",
    ];
    let is_strip = choices.one_in(3);
    let head = vec![if is_strip { "game strip" } else { "game grid" }.to_owned()];
    let ways = if is_strip { &WAYS[..3] } else { &WAYS };
    let mirrors = if is_strip { &MIRRORS[..2] } else { &MIRRORS };
    let action = |choices: &mut Choices| {
        let count = choices.pick(&[1, 1, 1, 2]);
        choices.joined(count, " then ", |choices| pattern(choices, ways))
    };
    Subject {
        name: "file".into(),
        lines: lines(choices, head, mirrors, action),
        position: board(choices, "xxoo...#"),
    }
}

fn graph_file(choices: &mut Choices) -> Subject {
    const DEEDS: [&str; 6] = [
        "colour blue",
        "colour red",
        "delete vertex",
        "delete vertex and neighbours",
        "delete edge",
        "delete edge and ends",
    ];
    let action = |choices: &mut Choices| {
        let deed = choices.pick(&DEEDS);
        let mut names = Names {
            numbers: vec![
                "k",
                "neighbours",
                "blue_neighbours",
                "red_neighbours",
                "plain_neighbours",
            ],
            tests: vec!["is_blue", "is_red", "is_plain"],
        };
        if deed.contains("edge") {
            names.numbers.extend([
                "other_neighbours",
                "other_blue_neighbours",
                "other_red_neighbours",
            ]);
            names.numbers.push("other_plain_neighbours");
            names
                .tests
                .extend(["other_is_blue", "other_is_red", "other_is_plain"]);
        }
        format!("{deed}{}", guard(choices, &names))
    };
    let lines = lines(
        choices,
        vec!["game graph".into()],
        &["with colours swapped"],
        action,
    );
    Subject {
        name: "file".into(),
        lines,
        position: graph(choices, &[""], &["", ":B", ":R"]),
    }
}
