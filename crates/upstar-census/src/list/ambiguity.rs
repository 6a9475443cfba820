//! The ways in which a file could mean two things. They depend on what its ruleset reads.

use upstar_rules::graph::Graph;

use super::{Entry, LeftOut, List, Role, Source};
use crate::family::Medium;
use crate::{Error, Failure};

const THOUSANDS: [char; 2] = [',', ' '];

impl List {
    /// The list as a ruleset of this medium takes it, unless it could mean two things.
    pub(crate) fn resolved<E: Error>(
        &self,
        medium: Medium,
        is_position: &mut dyn FnMut(&str) -> Result<bool, E>,
    ) -> Result<List, E> {
        for left_out in &self.left_out {
            if !left_out.entry.text.is_empty() && is_position(&left_out.entry.text)? {
                return Err(left_out.refusal().into());
            }
        }
        let mut entries = self.entries.clone();
        match (self.source, medium) {
            (Source::Program, _) => {}
            _ if entries.is_empty() => {
                return Err(Failure::input("the list has no positions").into());
            }
            (
                Source::Columns {
                    has_headings: false,
                },
                _,
            ) if is_word(&entries[0].text) && !is_position(&entries[0].text)? => {
                let Entry { line, text } = &entries[0];
                let cause = format!("line {line} of the list: {text:.40} is not a position");
                return Err(
                    Failure::hinted(cause, "if that is a heading, name it with --column").into(),
                );
            }
            (_, Medium::Numbers(_)) => {
                entries.iter_mut().try_for_each(Entry::read_as_heaps)?;
                refuse_thousands(&entries)?;
            }
            (_, Medium::Graph | Medium::Stalk) => entries = join_edge_list(entries)?,
            (Source::Lines, Medium::Board(_)) => {
                refuse_tabs(&entries)?;
                refuse_pictures(&entries)?;
            }
            (Source::Columns { .. }, Medium::Board(_)) => {}
        }
        Ok(List {
            entries,
            ..List::default()
        })
    }
}

impl LeftOut {
    fn refusal(&self) -> Failure {
        let Entry { line, text } = &self.entry;
        let (role, hint) = match self.role {
            Role::Comment => (
                "a comment",
                "delete the line, or if it is a board, take out the space after #",
            ),
            Role::Title => ("a title", "delete the line, or put the headings above it"),
            Role::Remark => (
                "a remark",
                "say which column has the positions with --column NUMBER, \
                 or if each line is one position, end the file's name in .txt",
            ),
        };
        Failure::hinted(
            format!("line {line} of the list: {text:.40} could be a position or {role}"),
            hint,
        )
    }
}

impl Entry {
    /// Fails unless this is whole numbers. A data frame writes 12 as `12.0`, which is put right.
    fn read_as_heaps(&mut self) -> Result<(), Failure> {
        let mut heaps = String::new();
        for piece in self.text.split_inclusive(THOUSANDS) {
            let word = piece.trim_end_matches(THOUSANDS);
            let digits = word.strip_suffix(".0").unwrap_or(word);
            if !word.is_empty() && digits.parse::<u64>().is_err() {
                return Err(Failure::hinted(
                    format!(
                        "line {} of the list: {word:.40} is not the size of a heap",
                        self.line
                    ),
                    "write whole numbers below 2^64 in plain digits, with commas or spaces between heaps",
                ));
            }
            heaps += digits;
            heaps += &piece[word.len()..];
        }
        self.text = heaps;
        Ok(())
    }
}

fn is_word(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
        && text
            .chars()
            .all(|c| c.is_alphanumeric() || " _,".contains(c))
}

/// A board's reader passes over a tab, which would join two columns into one strip.
fn refuse_tabs(entries: &[Entry]) -> Result<(), Failure> {
    match entries.iter().find(|entry| entry.text.contains('\t')) {
        None => Ok(()),
        Some(Entry { line, .. }) => Err(Failure::hinted(
            format!(
                "line {line} of the list has a tab, so it could be one position or several columns"
            ),
            "take out the tab, or say which column has the positions with --column NUMBER",
        )),
    }
}

/// Whether a text is like `1,200`.
fn is_in_thousands(text: &str) -> bool {
    let mut groups = text.split(THOUSANDS);
    let is_number = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    groups
        .next()
        .is_some_and(|first| (1..=3).contains(&first.len()) && is_number(first))
        && groups.all(|group| group.len() == 3 && is_number(group))
}

/// `1,200` is two heaps only in a file that also has a line like `3,5`, which can be nothing else.
fn refuse_thousands(entries: &[Entry]) -> Result<(), Failure> {
    let grouped = || {
        entries
            .iter()
            .filter(|entry| entry.text.contains(THOUSANDS))
    };
    let is_padded = |group: &str| group.len() > 1 && group.starts_with('0');
    let has_padding = |entry: &Entry| entry.text.split(THOUSANDS).skip(1).any(is_padded);
    let parts_heaps =
        grouped().any(|entry| !is_in_thousands(&entry.text) && !entry.text.contains(", "));
    match grouped()
        .find(|entry| has_padding(entry) || (is_in_thousands(&entry.text) && !parts_heaps))
    {
        None => Ok(()),
        Some(Entry { line, text }) => Err(Failure::hinted(
            format!("line {line} of the list: {text} could be one heap or several"),
            format!(
                "write {} for one, or {} for several",
                text.replace(THOUSANDS, ""),
                text.replace(THOUSANDS, ", ").replace(",  ", ", ")
            ),
        )),
    }
}

/// Blocks of equally long lines, with gaps between them, may be boards that are drawn row by row.
fn refuse_pictures(entries: &[Entry]) -> Result<(), Failure> {
    let blocks: Vec<&[Entry]> = entries
        .chunk_by(|above, below| above.line + 1 == below.line)
        .collect();
    let is_picture = |block: &&&[Entry]| {
        let width = |row: &Entry| row.text.chars().count();
        let is_row =
            |row: &Entry| width(row) == width(&block[0]) && !row.text.contains(['|', '/', ',']);
        block.len() > 1 && block.iter().all(is_row)
    };
    match blocks.iter().find(is_picture).filter(|_| blocks.len() > 1) {
        None => Ok(()),
        Some(block) => Err(Failure::hinted(
            format!(
                "lines {} to {} of the list could be strips, or the rows of one board",
                block[0].line,
                block[block.len() - 1].line
            ),
            "write a board on one line, with | between its rows; or for strips, take out the blank lines and comments",
        )),
    }
}

/// The numbers of a line that has nothing else but gaps and brackets.
fn bare_numbers(entry: &Entry) -> Option<Vec<&str>> {
    let words = entry
        .text
        .split(|c: char| c.is_whitespace() || ",;()[]{}".contains(c));
    let numbers = words.filter(|word| !word.is_empty());
    numbers
        .map(|word| word.parse::<u64>().is_ok().then_some(word))
        .collect()
}

/// A file with two numbers on each line is one graph, with an edge for each line.
fn join_edge_list(entries: Vec<Entry>) -> Result<Vec<Entry>, Failure> {
    let ends = |entry| bare_numbers(entry).filter(|numbers| numbers.len() == 2);
    let Some(pairs) = entries.iter().map(ends).collect::<Option<Vec<_>>>() else {
        refuse_lone_vertices(&entries)?;
        return Ok(entries);
    };
    if let Some([_, below]) = entries
        .windows(2)
        .find(|pair| pair[0].line + 1 != pair[1].line)
    {
        return Err(Failure::hinted(
            format!(
                "line {} of the list could go on with the edges above it, or begin another graph",
                below.line
            ),
            "for one graph, take out the lines between its edges; for several, write each on one line",
        ));
    }
    let lines: Vec<String> = pairs.iter().map(|ends| ends.join(" ")).collect();
    // The brackets make even one pair an edge.
    let edges = Graph::spell_pairs(&format!("({})", lines.join("\n"))).map_err(|refusal| {
        Failure::Input(
            format!("in the list of edges, {}", refusal.message),
            refusal.hint,
        )
    })?;
    Ok(vec![Entry {
        line: entries[0].line,
        text: edges.unwrap_or_default(),
    }])
}

/// Nobody lists a graph of lone vertices, so such a line is likelier an edge, perhaps with a weight.
fn refuse_lone_vertices(entries: &[Entry]) -> Result<(), Failure> {
    let is_lone = |entry: &&Entry| {
        bare_numbers(entry).is_some_and(|numbers| numbers.len() > 1)
            && Graph::spell_pairs(&entry.text) == Ok(None)
    };
    match entries.iter().find(is_lone) {
        None => Ok(()),
        Some(Entry { line, text }) => Err(Failure::hinted(
            format!("line {line} of the list: {text:.40} could be lone vertices, or an edge"),
            "write one edge and no more on every line, like 0 1; or one graph on every line, like 0-1 1-2",
        )),
    }
}
