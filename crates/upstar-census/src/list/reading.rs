//! Reading a list from the text of a file.

use upstar_game::Result;
use upstar_rules::graph::Graph;

use super::entries::{Entry, List, Role, Source, is_comment};
use super::{columns, headings};

/// What is known of a file besides its text.
#[derive(Clone, Copy, Debug, Default)]
pub struct ListOptions<'a> {
    /// Whether its name says that it is CSV.
    pub is_csv: bool,
    /// The columns that the user chose, by name or by number. Several make one position of several
    /// heaps.
    pub columns: &'a [String],
}

impl List {
    /// The positions in a file's text.
    pub fn read(text: &str, options: ListOptions) -> Result<List> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        if options.is_csv || !options.columns.is_empty() || headings::begin(&text) {
            columns::read(&text, options.columns)
        } else {
            Ok(whole_lines(&text))
        }
    }
}

fn whole_lines(text: &str) -> List {
    let mut list = List::empty(Source::Lines);
    for (line, written) in (1..).zip(text.lines()) {
        let written = Graph::without_header(written.trim());
        let text = written.trim_matches(['"', '“', '”']);
        let is_heading = list.entries.is_empty() && headings::is_usual_or_plural(text);
        if is_comment(written) {
            list.leave_out(line, text, Role::Comment);
        } else if !text.is_empty() && !is_heading {
            let text = text.into();
            list.entries.push(Entry { line, text });
        }
    }
    list
}
