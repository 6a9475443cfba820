//! Lists of positions. `docs/census.md` states how a file is read.
//!
//! Nothing is dropped or cut on a guess. What a file's layout leaves out is remembered, and if the ruleset
//! could read it as a position, the file is refused.

mod ambiguity;
mod columns;

use upstar_rules::graph::Graph;

use crate::Failure;

/// The names of a column that holds positions.
const HEADINGS: [&str; 7] = [
    "position", "board", "strip", "graph", "graph6", "example", "heap",
];

/// What is known of a file besides its text.
#[derive(Clone, Copy, Debug, Default)]
pub struct ListOptions<'a> {
    /// Whether its name says that it is CSV.
    pub is_csv: bool,
    /// The columns that the user chose, by name or by number. Several make one position of several heaps.
    pub columns: &'a [String],
}

/// Some positions, as texts.
#[derive(Clone, Debug, Default)]
pub struct List {
    pub(crate) entries: Vec<Entry>,
    left_out: Vec<LeftOut>,
    source: Source,
}

/// A text, and the line that it came from.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) line: usize,
    pub(crate) text: String,
}

/// A text that was not taken as a position.
#[derive(Clone, Debug)]
struct LeftOut {
    entry: Entry,
    role: Role,
}

/// What a text was taken for.
#[derive(Clone, Copy, Debug)]
enum Role {
    Comment,
    /// A line above the headings.
    Title,
    /// A cell of a row whose first cell was taken.
    Remark,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Source {
    /// A program gave each position, so there is no doubt.
    #[default]
    Program,
    Lines,
    Columns {
        has_headings: bool,
    },
}

/// Whether a word is one of the usual headings, or its plural.
fn is_heading(word: &str) -> bool {
    let word = word.trim().to_lowercase();
    HEADINGS.contains(&word.strip_suffix('s').unwrap_or(&word))
}

fn is_comment(line: &str) -> bool {
    line.strip_prefix('#')
        .is_some_and(|rest| rest.starts_with(char::is_whitespace))
}

impl List {
    /// Just these positions.
    pub fn new(texts: Vec<String>) -> List {
        let entries = (1..)
            .zip(texts)
            .map(|(line, text)| Entry { line, text })
            .collect();
        List {
            entries,
            ..List::default()
        }
    }

    /// The positions in a file's text.
    pub fn read(text: &str, options: ListOptions) -> Result<List, Failure> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        match options.is_csv || !options.columns.is_empty() || columns::begins_with_headings(&text)
        {
            true => columns::read(&text, options.columns),
            false => Ok(List::from_lines(&text)),
        }
    }

    /// Each line whole.
    fn from_lines(text: &str) -> List {
        let mut list = List {
            source: Source::Lines,
            ..List::default()
        };
        for (line, text) in (1..).zip(text.lines().map(str::trim)) {
            let text = Graph::without_header(text);
            let entry = Entry {
                line,
                text: text.trim_matches(['"', '“', '”']).into(),
            };
            let is_title = list.entries.is_empty() && is_heading(&entry.text);
            if is_comment(text) {
                list.left_out.push(LeftOut {
                    entry,
                    role: Role::Comment,
                });
            } else if !entry.text.is_empty() && !is_title {
                list.entries.push(entry);
            }
        }
        list
    }
}
