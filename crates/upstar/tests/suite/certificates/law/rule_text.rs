//! Rule files with every kind of line, word and sign.

use super::choices::Choices;
use super::draft::{Subject, board, graph, numbers};

/// The names that a formula may use.
#[derive(Clone)]
struct Names<'a> {
    numbers: Vec<&'a str>,
    tests: Vec<&'a str>,
}

const PARAMETERS: [&str; 2] = ["parameter k = 1 + 1", "parameter steps = [ 1 , k + 1 ]"];

pub fn file(choices: &mut Choices) -> Subject {
    let mut subject = match choices.below(4) {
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

/// The lines of a game like Domineering, which may have a twist that takes its bands away.
pub fn covering(choices: &mut Choices) -> Vec<String> {
    let mut owners = ["left", "right"];
    if choices.one_in(2) {
        owners.reverse();
    }
    let mut lines = vec!["game grid".to_owned()];
    for (owner, axis) in owners.into_iter().zip(["south", "east"]) {
        let before = choices.pick(&["..", "..", ".", "...", "#.", ".#"]);
        let after = before.replace('.', "#");
        let way = choices.pick(&[axis, axis, axis, axis, "orthogonally", "southeast"]);
        let force = if choices.one_in(10) {
            "compulsory "
        } else {
            ""
        };
        lines.push(format!(
            "{force}{owner} move \"{before}\" -> \"{after}\" going {way}"
        ));
    }
    lines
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

/// What the line `game` allows in a file for graphs.
#[derive(Clone, Copy)]
struct GraphWords {
    neighbours: &'static [&'static str],
    colours: &'static [&'static str],
    has_tokens: bool,
}

impl GraphWords {
    fn set(self, choices: &mut Choices, depth: usize) -> String {
        let neighbours = choices.pick(self.neighbours);
        let extent = match choices.below(6) {
            0 => choices.pick(&["component", "vertices"]).into(),
            1 | 2 => {
                let word = choices.pick(&["within", "at"]);
                let distance = choices.pick(&["k", "2", "k - 1", "0", "c", "1 - k"]);
                format!("{neighbours} {word} {distance}")
            }
            _ => neighbours.into(),
        };
        if choices.one_in(2) {
            return extent;
        }
        format!("{extent} where {}", self.test(choices, &[""], depth))
    }

    /// A test of facts whose names have one of these prefixes.
    fn test(self, choices: &mut Choices, prefixes: &[&str], depth: usize) -> String {
        let colour = choices.pick(self.colours);
        let neighbours = choices.pick(self.neighbours);
        let number = match choices.below(if depth == 0 { 4 } else { 8 }) {
            0 => "colour".into(),
            1 | 2 => neighbours.into(),
            3 | 4 => format!("{colour}_{neighbours}"),
            5 | 6 => format!("count ( {} )", self.set(choices, depth - 1)),
            _ => format!("components ( {} )", self.set(choices, depth - 1)),
        };
        let fact = if self.has_tokens && choices.one_in(2) {
            choices
                .pick(&["has_token", "has_blue_token", "has_red_token"])
                .into()
        } else {
            format!("is_{colour}")
        };
        let [number, fact] = [number, fact].map(|name| format!("{}{name}", choices.pick(prefixes)));
        match choices.below(4) {
            0 => fact,
            1 => format!("{number} > 0"),
            _ => {
                let names = Names {
                    numbers: vec!["k", &number],
                    tests: vec![&fact],
                };
                test(choices, &names, depth)
            }
        }
    }

    fn target(self, choices: &mut Choices) -> String {
        match choices.below(5) {
            0 => "vertex".into(),
            1 => choices.pick(&["other", "ends", "vertex and other"]).into(),
            2 => self.set(choices, 1),
            _ => format!("vertex and {}", self.set(choices, 0)),
        }
    }

    fn step(self, choices: &mut Choices) -> String {
        let token = |choices: &mut Choices| choices.pick(&["token", "blue token", "red token"]);
        let target_after = |choices: &mut Choices, word: &str| {
            if choices.one_in(2) {
                format!("{word} {}", self.target(choices))
            } else {
                String::new()
            }
        };
        let first = if self.colours.len() > 1 { 0 } else { 3 };
        let end = if self.has_tokens { 12 } else { 6 };
        match first + choices.below(end - first) {
            kind @ 0..3 => {
                let verb = if kind == 0 { "recolour" } else { "colour" };
                let target = target_after(choices, "");
                let colours = ["blue", "blue", "red", "plain", "c", "k", "colour + 1", "3"];
                format!("{verb}{target} {}", choices.pick(&colours))
            }
            3 => choices
                .pick(&["delete edge", "delete edge and ends"])
                .into(),
            4 | 5 => format!("delete {}", self.target(choices)),
            6 => format!("place {}{}", token(choices), target_after(choices, " on")),
            7 => format!(
                "remove {}{}",
                token(choices),
                target_after(choices, " from")
            ),
            8 | 9 => format!("slide {}", token(choices)),
            _ => format!("capture {} with {}", token(choices), token(choices)),
        }
    }

    fn action(self, choices: &mut Choices) -> String {
        let count = choices.pick(&[1, 1, 1, 2]);
        let mut action = choices.joined(count, " then ", |choices| self.step(choices));
        let words_of_edges = ["edge", "other", "ends", "slide", "capture"];
        let is_on_edge = words_of_edges.iter().any(|word| action.contains(word));
        let prefixes = &["", "other_"][..if is_on_edge { 2 } else { 1 }];
        let test = match choices.below(6) {
            0 | 1 => String::new(),
            2 => choices
                .pick(&[" if not disconnects", " if fragments != k"])
                .into(),
            _ => format!(" if {}", self.test(choices, prefixes, 2)),
        };
        if format!("{action}{test}").split(' ').any(|word| word == "c") {
            let values = choices.pick(&["1 .. k", "1 .. k", "steps", "[ 1 ]", "0 .. 1", "2 .. 1"]);
            action += &format!(" for c in {values}");
        }
        action + &test
    }
}

fn graph_file(choices: &mut Choices) -> Subject {
    let is_directed = choices.one_in(3);
    let (with, marks): (&str, &[&str]) = match choices.below(7) {
        0 => (" with 1 colour", &["", ":B"]),
        1 => (" with k + 1 colours", &["", ":B", ":2", ":3"]),
        2 | 3 => (" with tokens", &[":T", ":TB", ":TR"]),
        4 => (
            " with k colours and tokens",
            &[":B", ":R", ":T", ":TB", ":TR"],
        ),
        _ => ("", &["", ":B", ":R"]),
    };
    let words = GraphWords {
        neighbours: &["neighbours", "out_neighbours", "in_neighbours"]
            [..if is_directed { 3 } else { 1 }],
        colours: &["plain", "blue", "red"][..if with == " with tokens" { 1 } else { 3 }],
        has_tokens: with.contains("tokens"),
    };
    let game = if is_directed { "digraph" } else { "graph" };
    let head = vec![format!("game {game}{with}")];
    let lines = lines(choices, head, &["with colours swapped"], |choices| {
        words.action(choices)
    });
    let mut position = graph(choices, &[""], marks);
    position += &format!(" {}{}", choices.below(3), choices.pick(marks));
    if is_directed {
        position = position.replace('-', ">");
    }
    Subject {
        name: "file".into(),
        lines,
        position,
    }
}
