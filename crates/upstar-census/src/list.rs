//! Lists of positions: one to a line, in a column of CSV, or in graph6.

use crate::Failure;

/// The names of a column that holds positions.
const HEADINGS: [&str; 7] = ["position", "board", "strip", "graph", "graph6", "example", "heap"];

/// Each position of a file's text, with its line. A file is CSV if its name says so, or if a line near its
/// top has a column with one of the usual names. Without such a name, the first column is taken.
pub fn read_list(text: &str, is_csv: bool) -> Result<Vec<(usize, String)>, Failure> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let is_heading =
        |cell: &str| HEADINGS.contains(&cell.trim().trim_matches('"').to_lowercase().trim_end_matches('s'));
    let heading =
        text.lines().take(10).enumerate().find(|(_, line)| line.split([',', ';', '\t']).any(is_heading));
    let mut found = Vec::new();
    if heading.is_some() || is_csv {
        let (skipped, first) = heading.unwrap_or((0, text.lines().next().unwrap_or_default()));
        let delimiter =
            [b'\t', b';'].into_iter().find(|delimiter| first.as_bytes().contains(delimiter)).unwrap_or(b',');
        let rest = text.splitn(skipped + 1, '\n').last().unwrap_or_default();
        let (mut reader, mut column) = (
            csv::ReaderBuilder::new()
                .delimiter(delimiter)
                .has_headers(false)
                .flexible(true)
                .from_reader(rest.as_bytes()),
            heading.is_none().then_some(0),
        );
        for record in reader.records() {
            let record =
                record.map_err(|error| Failure::input(format!("the list is not sound CSV: {error}")))?;
            let line = skipped + record.position().map_or(1, |position| position.line() as usize);
            match column.map(|column| record.get(column).unwrap_or_default()) {
                None => column = record.iter().position(is_heading).or(Some(0)),
                Some(cell) if cell.trim().is_empty() && record.iter().any(|cell| !cell.trim().is_empty()) => {
                    return Err(Failure::input(format!("line {line} of the list has no position")));
                }
                Some(cell) => found.push((line, cell.trim().replace('\n', "|"))),
            }
        }
    } else {
        // A board may begin with a blocked square, so a comment needs a word after its sign.
        let is_comment = |line: &str| {
            line.starts_with("# ")
                && line.split_whitespace().any(|word| {
                    word.chars()
                        .filter(|letter| letter.is_alphabetic() && !"xolrtfXOLRTF".contains(*letter))
                        .count()
                        > 1
                })
        };
        found.extend((1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !is_comment(line)).map(
            |(number, line)| {
                (number, line.trim_start_matches(">>graph6<<").trim_matches(['"', '“', '”']).to_owned())
            },
        ));
    }
    found.retain(|(_, position)| !position.is_empty());
    if found.is_empty() { Err(Failure::input("the list has no positions")) } else { Ok(found) }
}
