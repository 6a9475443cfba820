//! Making and examining the text of boards and graphs.

use super::{Call, Function};
use crate::object::Object;
use crate::{Error, Result, Style};

/// As many characters as the largest board can need.
const LONGEST: usize = 1 << 24;

/// Declares a function that gives the name of a graph, which every game on graphs reads.
macro_rules! family {
    ($name:literal as $word:literal, $parameters:expr, $help:literal, $example:expr) => {
        Function {
            name: $name,
            parameters: $parameters,
            help: $help,
            example: $example,
            run: |call| named_graph(call, $word),
        }
    };
}

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "repeat",
        parameters: &["text", "times"],
        help: "A text, so many times over.",
        example: ["clobber(repeat(\"xo\", 3))", "0"],
        run: |call| {
            let (text, times) = (
                call.text(0)?,
                usize::try_from(call.whole(1)?).unwrap_or(usize::MAX),
            );
            made(call, text.len().saturating_mul(times), || {
                text.repeat(times)
            })
        },
    },
    Function {
        name: "join",
        parameters: &["texts..."],
        help: "Some texts and numbers, or a list of them, as one text.",
        example: [
            "join([join(n, \"-\", n + 1, \" \") for n in 0..2])",
            "\"0-1 1-2 2-3 \"",
        ],
        run: |call| {
            let texts = call.each(|item, solver| match item {
                Object::Text(text) | Object::Words(text) => Ok(text.clone()),
                Object::Number(_) => Ok(item.text(solver, Style::default())?.into()),
                _ => Err(item.mismatch("a text or a number")),
            })?;
            made(call, texts.iter().map(|text| text.len()).sum(), || {
                texts.concat()
            })
        },
    },
    Function {
        name: "letters",
        parameters: &["text"],
        help: "The list of a text's characters.",
        example: ["letters(\"xo.\")[2] == \"o\"", "true"],
        run: |call| {
            let text = call.text(0)?;
            let letters = text
                .chars()
                .map(|letter| Object::Text(letter.to_string().into()));
            Object::list(call.solver(), letters)
        },
    },
    Function {
        name: "occurrences",
        parameters: &["text", "part"],
        help: "How often a part comes in a text, without overlapping.",
        example: ["occurrences(\"xo.xox\", \"xo\")", "2"],
        run: |call| {
            let (text, part) = (call.text(0)?, call.text(1)?);
            call.solver().spend(text.len() as u64 / 32)?;
            Ok(Object::integer(text.matches(&*part).count()))
        },
    },
    family!("path" as "path", &["n"], "The path with n vertices.", ["[node_kayles(path(n)) for n in 1..5]", "[*, *, *2, 0, *3]"]),
    family!("cycle" as "cycle", &["n"], "The cycle with n vertices.", ["arc_kayles(cycle(6))", "0"]),
    family!("complete" as "complete", &["m", "n?"], "The complete graph, or with two numbers the complete bipartite graph.", ["snort(complete(4))", "+-3"]),
    family!("star_graph" as "star", &["n"], "A vertex with n leaves.", ["snort(star_graph(4))", "+-4"]),
    family!("wheel" as "wheel", &["n"], "A vertex joined to all of a cycle of n.", ["node_kayles(wheel(5))", "*2"]),
    family!("grid" as "grid", &["rows", "columns"], "The grid graph, numbered row by row.", ["col(grid(3, 3))", "0"]),
    family!("cube" as "cube", &["n"], "The cube of n dimensions.", ["node_kayles(cube(3))", "0"]),
];

fn made(call: &mut Call, length: usize, make: impl FnOnce() -> String) -> Result<Object> {
    if length > LONGEST {
        return Err(Error::too_large(format!(
            "a text that is made has at most {LONGEST} bytes"
        )));
    }
    // The text is made, and then copied to where it is shared.
    call.solver().afford(2 * length)?;
    call.solver().spend(length as u64 / 32)?;
    Ok(Object::Text(make().into()))
}

fn named_graph(call: &mut Call, word: &str) -> Result<Object> {
    let mut name = word.to_owned();
    for index in 0..call.arguments.len() {
        name.extend(
            call.has(index)
                .then(|| call.whole(index))
                .transpose()?
                .map(|n| format!(" {n}")),
        );
    }
    Ok(Object::Text(name.into()))
}
