//! Help texts and the reference page, made from the table of functions.

use std::fmt::Write;

use crate::functions::{self, Builtin, CONSTANTS, TOPICS};
use crate::{Error, Result};

const INTRODUCTION: &str = "\
Type an expression to see its value.

  {2|1||0} + ^*              a sum of values; || is the outer bar
  domineering(3, 4)          a position; a board goes in quotes: clobber(\"xo.|oxx\")
  2*3   2 * 3                2 plus the nimber *3; and six
  G >= H   G <> H            at least; confused with
  g = +-1   f(n) = n * g     a name and a function
  [f(n) for n in 1..4]       a list

  solve nim(3) + nim(5)      who wins, and with which moves
  heap kayles                the table of a heap game, and its period
  steps {0,*|1,2}            how a form or a position is simplified
  rulesets                   every built-in game, with an example
  help NAME                  what a function or a ruleset does
  quit                       or Ctrl-D; Ctrl-C cancels one line, and Tab completes a name
";

fn sections() -> impl Iterator<Item = (&'static str, Vec<Builtin>)> {
    let topics = TOPICS
        .iter()
        .map(|(topic, functions)| (*topic, functions.iter().map(Builtin::Function).collect()));
    [("Rulesets", Builtin::rulesets().collect())]
        .into_iter()
        .chain(topics)
}

/// Breaks text into lines of at most `width` characters, where its words allow.
pub fn wrap(text: &str, indent: &str, width: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + 1 + word.chars().count() <= width => {
                *line += &format!(" {word}")
            }
            _ => lines.push(format!("{indent}{word}")),
        }
    }
    lines.join("\n")
}

/// A short guide to the calculator, and every built-in name.
pub fn overview() -> String {
    sections().fold(INTRODUCTION.into(), |text, (heading, builtins)| {
        let names: Vec<&str> = builtins.iter().map(|builtin| builtin.name()).collect();
        format!("{text}\n{heading}:\n{}", wrap(&names.join(", "), "  ", 79))
    })
}

/// The help for one built-in name.
pub fn topic(name: &str) -> Result<String> {
    if let Some((known, _, meaning)) = CONSTANTS
        .iter()
        .find(|(known, ..)| functions::is_spelling(known, name))
    {
        return Ok(format!("{known}\n  {meaning}"));
    }
    let Some(builtin) = Builtin::all().find(|builtin| functions::is_spelling(builtin.name(), name))
    else {
        let hint = functions::suggestion(name, std::iter::empty())
            .map(|known| format!("did you mean {known}?"));
        return Err(Error::input(format!("there is no help on {name}")).with_some_hint(hint));
    };
    let [example, result] = builtin.example();
    Ok(format!(
        "{}\n{}\n\n  > {example}\n  {result}",
        builtin.usage().join("\n"),
        wrap(&builtin.help(), "  ", 79)
    ))
}

/// Every built-in ruleset, with its rules and an example; or the same as one line of JSON for each.
pub fn rulesets(as_json: bool) -> String {
    let makers = [
        "subtraction",
        "all_but",
        "octal",
        "lasker_variant",
        "target",
        "partizan_subtraction",
        "partizan_octal",
        "load",
        "impartial",
        "all_small",
        "swap_colours",
        "misere",
    ];
    let mut all: Vec<Builtin> = Builtin::rulesets().collect();
    all.sort_by_key(|builtin| builtin.name());
    all.extend(
        makers
            .iter()
            .filter_map(|name| Builtin::all().find(|builtin| builtin.name() == *name)),
    );
    let entry = |builtin: Builtin| {
        match (as_json, builtin.example()) {
        (true, [example, result]) => serde_json::json!({"name": builtin.name(), "usage": builtin.usage(), "rules": builtin.help(), "example": example, "result": result}).to_string(),
        (false, [example, result]) => format!("{}\n{}\n  > {example}\n  {result}\n", builtin.usage().join(", "), wrap(&builtin.help(), "  ", 79)),
    }
    };
    all.into_iter()
        .map(entry)
        .collect::<Vec<_>>()
        .join("\n")
        .trim_end()
        .into()
}

/// Every function and ruleset, with its `name`, `signatures`, `help` and `example`; and every constant, with no signatures.
pub fn catalogue() -> serde_json::Value {
    let builtin = |builtin: Builtin| serde_json::json!({"name": builtin.name(), "signatures": builtin.signatures(), "help": builtin.help(), "example": builtin.example()});
    Builtin::all()
        .map(builtin)
        .chain(
            CONSTANTS
                .iter()
                .map(|(name, _, help)| serde_json::json!({"name": name, "help": help})),
        )
        .collect()
}

/// The example of every function and ruleset, with what it prints.
pub fn examples() -> impl Iterator<Item = [&'static str; 2]> {
    Builtin::all().map(Builtin::example)
}

/// The reference page, in Markdown.
pub fn reference() -> String {
    let cell = |text: &str| text.replace('|', "\\|");
    let prose = |text: &str| cell(text).replace('*', "\\*").replace('<', "\\<");
    let mut page = String::from(
        "# Functions and rulesets\n\n\
         This page is generated from the calculator's table of functions, as is `help NAME`. Names ignore letter\n\
         case. An argument marked `?` is optional, one marked `...` repeats, and any can be given by name.\n",
    );
    for (heading, builtins) in sections() {
        let _ = writeln!(
            page,
            "\n## {heading}\n\n| Call | Meaning | Example | Result |\n|---|---|---|---|"
        );
        for builtin in builtins {
            let [example, result] = builtin.example().map(cell);
            let (usage, help) = (builtin.usage().join("`, `"), prose(&builtin.help()));
            let _ = writeln!(page, "| `{usage}` | {help} | `{example}` | `{result}` |");
        }
    }
    page += "\n## Constants\n\n| Name | Meaning |\n|---|---|\n";
    CONSTANTS.iter().fold(page, |page, (name, _, meaning)| {
        format!("{page}| `{name}` | {} |\n", cell(meaning))
    })
}
