//! Making and examining the text of boards and graphs.

use crate::object::{Call, Function, Object};
use crate::parameters::Parameters;
use crate::{Error, Result, Style};

/// As many characters as the largest board can need.
const MAX_BYTES: usize = 1 << 24;
/// The bytes that are copied or searched in one step of work.
const BYTES_PER_STEP: u64 = 32;

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "repeat",
        parameters: Parameters::new(&["text", "times"]),
        help: "A text, so many times over.",
        example: ["clobber(repeat(\"xo\", 3))", "0"],
        run: repeat,
    },
    Function {
        name: "join",
        parameters: Parameters::new(&["texts..."]),
        help: "Some texts and numbers, or a list of them, as one text.",
        example: [
            "join([join(n, \"-\", n + 1, \" \") for n in 0..2])",
            "\"0-1 1-2 2-3 \"",
        ],
        run: join,
    },
    Function {
        name: "letters",
        parameters: Parameters::new(&["text"]),
        help: "The list of a text's characters.",
        example: ["letters(\"xo.\")[2] == \"o\"", "true"],
        run: letters,
    },
    Function {
        name: "occurrences",
        parameters: Parameters::new(&["text", "part"]),
        help: "How often a part comes in a text, without overlapping.",
        example: ["occurrences(\"xo.xox\", \"xo\")", "2"],
        run: occurrences,
    },
    Function {
        name: "path",
        parameters: Parameters::new(&["n"]),
        help: "The path with n vertices.",
        example: ["[node_kayles(path(n)) for n in 1..5]", "[*, *, *2, 0, *3]"],
        run: |call| graph_name(call, "path"),
    },
    Function {
        name: "cycle",
        parameters: Parameters::new(&["n"]),
        help: "The cycle with n vertices.",
        example: ["arc_kayles(cycle(6))", "0"],
        run: |call| graph_name(call, "cycle"),
    },
    Function {
        name: "complete",
        parameters: Parameters::new(&["m", "n?"]),
        help: "The complete graph, or with two numbers the complete bipartite graph.",
        example: ["snort(complete(4))", "+-3"],
        run: |call| graph_name(call, "complete"),
    },
    Function {
        name: "star_graph",
        parameters: Parameters::new(&["n"]),
        help: "A vertex with n leaves.",
        example: ["snort(star_graph(4))", "+-4"],
        run: |call| graph_name(call, "star"),
    },
    Function {
        name: "wheel",
        parameters: Parameters::new(&["n"]),
        help: "A vertex joined to all of a cycle of n.",
        example: ["node_kayles(wheel(5))", "*2"],
        run: |call| graph_name(call, "wheel"),
    },
    Function {
        name: "grid",
        parameters: Parameters::new(&["rows", "columns"]),
        help: "The grid graph, numbered row by row.",
        example: ["col(grid(3, 3))", "0"],
        run: |call| graph_name(call, "grid"),
    },
    Function {
        name: "cube",
        parameters: Parameters::new(&["n"]),
        help: "The cube of n dimensions.",
        example: ["node_kayles(cube(3))", "0"],
        run: |call| graph_name(call, "cube"),
    },
];

/// Refuses to make a text that is too long, and pays for any other.
fn afford_text(call: &mut Call, length: usize) -> Result<()> {
    if length > MAX_BYTES {
        let message = format!("a text that is made has at most {MAX_BYTES} bytes");
        return Err(Error::too_large(message));
    }
    // The text is made, and then copied to where it is shared.
    call.solver().afford(2 * length)?;
    Ok(call.solver().spend(length as u64 / BYTES_PER_STEP)?)
}

fn repeat(call: &mut Call) -> Result<Object> {
    let text = call.text(0)?;
    let times = usize::try_from(call.whole(1)?).unwrap_or(usize::MAX);
    afford_text(call, text.len().saturating_mul(times))?;
    Ok(Object::Text(text.repeat(times).into()))
}

fn join(call: &mut Call) -> Result<Object> {
    let texts = call.each(|item, solver| match item {
        Object::Text(text) | Object::Words(text) => Ok(text.clone()),
        Object::Number(_) => Ok(item.text(solver, Style::default())?.into()),
        _ => Err(item.mismatch("a text or a number")),
    })?;
    afford_text(call, texts.iter().map(|text| text.len()).sum())?;
    Ok(Object::Text(texts.concat().into()))
}

fn letters(call: &mut Call) -> Result<Object> {
    let text = call.text(0)?;
    let letters = text.chars().map(|c| Object::Text(c.to_string().into()));
    Object::list(call.solver(), letters)
}

fn occurrences(call: &mut Call) -> Result<Object> {
    let text = call.text(0)?;
    let part = call.text(1)?;
    call.solver().spend(text.len() as u64 / BYTES_PER_STEP)?;
    Ok(Object::integer(text.matches(&*part).count()))
}

/// The name of a graph of some family, like `grid 3 4`, which every game on graphs reads.
fn graph_name(call: &mut Call, family: &str) -> Result<Object> {
    let mut name = family.to_owned();
    for index in 0..call.arguments.len() {
        if let Some(size) = call.optional(index, Call::whole)? {
            name += &format!(" {size}");
        }
    }
    Ok(Object::Text(name.into()))
}
