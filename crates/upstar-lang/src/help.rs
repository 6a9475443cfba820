//! Help texts and the reference page, made from the table of functions.

use std::fmt;

use serde::Serialize;

use crate::functions::{self, Builtin, CONSTANTS, TOPICS};
use crate::{Error, Result};

/// The width of help on a terminal.
const WIDTH: usize = 79;
const INDENT: &str = "  ";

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

/// The functions that make or change a ruleset, which are listed after the rulesets themselves.
const RULESET_MAKERS: [&str; 12] = [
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

const REFERENCE_OPENING: &str = "\
# Functions and rulesets

This page is generated from the calculator's table of functions, as is `help NAME`. \
Names ignore letter
case. An argument marked `?` is optional, one marked `...` repeats, and any can be given by name.
";

/// The built-in names of one topic.
struct Section {
    heading: &'static str,
    builtins: Vec<Builtin>,
}

fn sections() -> Vec<Section> {
    let mut sections = vec![Section {
        heading: "Rulesets",
        builtins: Builtin::rulesets().collect(),
    }];
    for (heading, functions) in TOPICS {
        sections.push(Section {
            heading,
            builtins: functions.iter().map(Builtin::Function).collect(),
        });
    }
    sections
}

/// Breaks text into lines of at most `width` characters, where its words allow.
pub fn wrap(text: &str, indent: &str, width: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + 1 + word.chars().count() <= width => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(format!("{indent}{word}")),
        }
    }
    lines.join("\n")
}

/// A short guide to the calculator, and every built-in name.
pub fn overview() -> String {
    let mut text = INTRODUCTION.to_owned();
    for Section { heading, builtins } in sections() {
        let names: Vec<&str> = builtins.iter().map(|builtin| builtin.name()).collect();
        let names = wrap(&names.join(", "), INDENT, WIDTH);
        text += &format!("\n{heading}:\n{names}");
    }
    text
}

/// The help for one built-in name.
pub fn topic(name: &str) -> Result<String> {
    let is_meant = |known: &str| functions::is_spelling(known, name);
    if let Some((known, _, meaning)) = CONSTANTS.iter().find(|(known, ..)| is_meant(known)) {
        return Ok(format!("{known}\n  {meaning}"));
    }
    let Some(builtin) = Builtin::all().find(|builtin| is_meant(builtin.name())) else {
        let suggestion = functions::suggestion(name, std::iter::empty());
        let hint = suggestion.map(|known| format!("did you mean {known}?"));
        return Err(Error::input(format!("there is no help on {name}")).with_some_hint(hint));
    };
    let usage = builtin.usage().join("\n");
    let help = wrap(&builtin.help(), INDENT, WIDTH);
    let [example, result] = builtin.example();
    Ok(format!("{usage}\n{help}\n\n  > {example}\n  {result}"))
}

/// A ruleset, or a function that makes one. Its `Display` is its entry in the list of rulesets.
#[derive(Clone, Debug, Serialize)]
pub struct RulesetHelp {
    name: &'static str,
    usage: Vec<String>,
    rules: String,
    example: &'static str,
    result: &'static str,
}

impl RulesetHelp {
    fn new(builtin: Builtin) -> RulesetHelp {
        let [example, result] = builtin.example();
        RulesetHelp {
            name: builtin.name(),
            usage: builtin.usage(),
            rules: builtin.help(),
            example,
            result,
        }
    }
}

impl fmt::Display for RulesetHelp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.usage.join(", "))?;
        writeln!(f, "{}", wrap(&self.rules, INDENT, WIDTH))?;
        write!(f, "  > {}\n  {}", self.example, self.result)
    }
}

/// Every built-in ruleset in alphabetical order, and then the functions that make others.
pub fn rulesets() -> Vec<RulesetHelp> {
    let mut builtins: Vec<Builtin> = Builtin::rulesets().collect();
    builtins.sort_by_key(|builtin| builtin.name());
    let named = |name: &str| Builtin::all().find(|builtin| builtin.name() == name);
    builtins.extend(RULESET_MAKERS.into_iter().filter_map(named));
    builtins.into_iter().map(RulesetHelp::new).collect()
}

#[derive(Serialize)]
#[serde(untagged)]
enum CatalogueEntry {
    Builtin {
        name: &'static str,
        signatures: &'static [&'static [&'static str]],
        help: String,
        example: [&'static str; 2],
    },
    Constant {
        name: &'static str,
        help: &'static str,
    },
}

/// Every function and ruleset, with its `name`, `signatures`, `help` and `example`; and every
/// constant, with its `name` and `help`.
pub fn catalogue() -> serde_json::Value {
    let builtins = Builtin::all().map(|builtin| CatalogueEntry::Builtin {
        name: builtin.name(),
        signatures: builtin.signatures(),
        help: builtin.help(),
        example: builtin.example(),
    });
    let constants = CONSTANTS
        .iter()
        .map(|(name, _, help)| CatalogueEntry::Constant { name, help });
    let entries: Vec<CatalogueEntry> = builtins.chain(constants).collect();
    serde_json::to_value(entries).expect("every key is text")
}

/// The example of every function and ruleset, with what it prints.
pub fn examples() -> impl Iterator<Item = [&'static str; 2]> {
    Builtin::all().map(Builtin::example)
}

/// The reference page, in Markdown.
pub fn reference() -> String {
    let mut page = REFERENCE_OPENING.to_owned();
    for Section { heading, builtins } in sections() {
        page += &format!("\n## {heading}\n\n");
        page += "| Call | Meaning | Example | Result |\n|---|---|---|---|\n";
        for builtin in builtins {
            let usage = builtin.usage().join("`, `");
            let help = prose_cell(&builtin.help());
            let [example, result] = builtin.example().map(code_cell);
            page += &format!("| `{usage}` | {help} | `{example}` | `{result}` |\n");
        }
    }
    page += "\n## Constants\n\n| Name | Meaning |\n|---|---|\n";
    for (name, _, meaning) in CONSTANTS {
        page += &format!("| `{name}` | {} |\n", code_cell(meaning));
    }
    page
}

/// In a table, a bar would end the cell even between backquotes.
fn code_cell(text: &str) -> String {
    text.replace('|', "\\|")
}

fn prose_cell(text: &str) -> String {
    code_cell(text).replace('*', "\\*").replace('<', "\\<")
}
