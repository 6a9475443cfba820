//! A list as its file's layout gives it, before any ruleset has seen it.

/// Some positions, as texts.
#[derive(Clone, Debug, Default)]
pub struct List {
    pub(crate) entries: Vec<Entry>,
    pub(super) left_out: Vec<LeftOut>,
    pub(super) source: Source,
}

/// A text, and the line that it came from.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) line: usize,
    pub(crate) text: String,
}

/// A text that was not taken as a position.
#[derive(Clone, Debug)]
pub(super) struct LeftOut {
    pub(super) entry: Entry,
    pub(super) role: Role,
}

/// What a text was taken for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Role {
    Comment,
    /// A line above the headings.
    Title,
    /// A cell of a row whose first cell was taken.
    Remark,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Source {
    /// A program gave each position, so there is no doubt.
    #[default]
    Program,
    Lines,
    ColumnsWithHeadings,
    BareColumns,
}

impl List {
    /// Just these positions.
    pub fn new(texts: Vec<String>) -> List {
        let entries = (1..).zip(texts).map(|(line, text)| Entry { line, text });
        List {
            entries: entries.collect(),
            ..List::default()
        }
    }

    pub(super) fn empty(source: Source) -> List {
        List {
            source,
            ..List::default()
        }
    }

    pub(super) fn leave_out(&mut self, line: usize, text: &str, role: Role) {
        let text = text.into();
        let entry = Entry { line, text };
        self.left_out.push(LeftOut { entry, role });
    }
}

pub(super) fn is_comment(line: &str) -> bool {
    line.strip_prefix('#')
        .is_some_and(|rest| rest.starts_with(char::is_whitespace))
}
