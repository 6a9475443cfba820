//! The syntax of SGF, from its first version to its fourth: the games of a file, and the nodes of
//! a game's main line.
//!
//! The main line is the first variation at every branch, and so all that comes before the first
//! `)`. Reading only that needs no recursion, however deeply a server has nested its moves.
//!
//! The crate `sgf-parse` (4.2) reads clean records alike, but is not used, for three reasons. Its
//! errors have no place in the file. It refuses a mail header, words between games and a missing
//! first semicolon, unless it is told to be lenient, and then it takes a file that is cut off for a
//! whole game. And either way it drops a move in silence after a stray character or a property
//! with no value, which would give a wrong score where this reader gives the line at fault.

use crate::failure::Failure;

const MOST_NODES: usize = 100_000;

/// One value of a property. A list of values is read as the property repeated.
pub(super) struct Property {
    pub(super) name: String,
    pub(super) value: String,
    /// Where its value begins.
    pub(super) offset: usize,
}

pub(super) type Node = Vec<Property>;

/// Whether a game begins after an opening bracket. Some publishers leave out the first semicolon.
fn is_game(after_bracket: &str) -> bool {
    let rest = after_bracket.trim_start();
    match rest.strip_prefix(';') {
        Some(node) => node
            .trim_start()
            .starts_with(|next: char| next.is_ascii_alphabetic() || "();".contains(next)),
        None => matches!(rest.as_bytes(), [b'A'..=b'Z', b'A'..=b'Z', b'[', ..]),
    }
}

/// Where each game begins, if this is SGF. Mail headers and the like may come before and between
/// them.
pub(super) fn game_starts(text: &str) -> Vec<usize> {
    let mut starts = Vec::new();
    let mut depth = 0usize;
    let mut is_in_value = false;
    let mut bytes = text.bytes().enumerate();
    while let Some((offset, byte)) = bytes.next() {
        if is_in_value {
            match byte {
                b'\\' => _ = bytes.next(),
                b']' => is_in_value = false,
                _ => {}
            }
        } else if depth > 0 {
            match byte {
                b'[' => is_in_value = true,
                b'(' => depth += 1,
                b')' => depth -= 1,
                _ => {}
            }
        } else if byte == b'(' && is_game(&text[offset + 1..]) {
            starts.push(offset);
            depth = 1;
        }
    }

    // What looks like a game may be only a remark in or after a forum's diagram.
    if let Some(&first) = starts.first() {
        let mut lines_before = text[..first].lines();
        if lines_before.any(|line| line.trim_start().starts_with("$$")) {
            return Vec::new();
        }
    }
    starts
}

/// A cause, with the line that it is on.
pub(super) fn located(text: &str, offset: usize, cause: &str) -> String {
    let line = text[..offset].matches('\n').count() + 1;
    format!("line {line}: {cause}")
}

/// The rest of a property's value, unless it is never closed.
fn read_value(characters: &mut impl Iterator<Item = (usize, char)>) -> Option<String> {
    let mut characters = characters.map(|(_, character)| character);
    let mut value = String::new();
    loop {
        match characters.next()? {
            ']' => return Some(value.trim().into()),
            '\\' => value.push(characters.next()?),
            other => value.push(other),
        }
    }
}

/// The main line of the game that begins at `start`.
pub(super) fn main_line(text: &str, start: usize) -> Result<Vec<Node>, Failure> {
    let refusal = |offset: usize, cause: &str| Failure::Input(located(text, offset, cause));
    let mut nodes = Vec::<Node>::new();
    // The name of the last property, which further values also belong to.
    let mut name = String::new();
    let mut awaits_value = false;
    let mut characters = text[start..]
        .char_indices()
        .map(|(offset, character)| (start + offset, character));
    while let Some((offset, character)) = characters.next() {
        match character {
            '(' | ')' | ';' if awaits_value => {
                let cause = format!("the property {name:.20} has no value");
                return Err(refusal(offset, &cause));
            }
            ')' => return Ok(nodes),
            '(' => name.clear(),
            ';' if nodes.len() == MOST_NODES => {
                let cause = format!("a main line has at most {MOST_NODES} nodes");
                return Err(Failure::TooLarge(cause));
            }
            ';' => {
                name.clear();
                nodes.push(Node::new());
            }
            'A'..='Z' | 'a'..='z' => {
                if !awaits_value {
                    name.clear();
                    awaits_value = true;
                }
                // Before the fourth version a name could have small letters, which do not count.
                if character.is_ascii_uppercase() {
                    name.push(character);
                }
            }
            '[' if !name.is_empty() => {
                let Some(value) = read_value(&mut characters) else {
                    let cause = format!("the value of {name:.20} is never closed with ]");
                    return Err(refusal(offset, &cause));
                };
                awaits_value = false;
                let property = Property {
                    name: name.clone(),
                    value,
                    offset,
                };
                match nodes.last_mut() {
                    Some(node) => node.push(property),
                    // The first semicolon is missing.
                    None => nodes.push(vec![property]),
                }
            }
            _ if character.is_whitespace() => {}
            _ => {
                let cause = format!("{character:?} does not belong here in SGF");
                return Err(refusal(offset, &cause));
            }
        }
    }
    let cause = "the file is cut off: the game is never closed with )";
    Err(refusal(text.len(), cause))
}
