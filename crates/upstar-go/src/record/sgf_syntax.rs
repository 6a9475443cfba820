//! The syntax of SGF, FF[1] to FF[4]: its encoding, its games, and the nodes of a game's main line.
//!
//! The main line is the first variation at every branch, and so all that comes before the first `)`.
//! Reading only that needs no recursion, however deeply a server has nested its moves.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::Failure;

const MOST_NODES: usize = 100_000;

pub(super) struct Property {
    pub(super) name: String,
    pub(super) value: String,
    /// Where its value begins.
    pub(super) offset: usize,
}

pub(super) type Node = Vec<Property>;

/// The encoding of a file. It matters even though names are not read, since in the older Asian ones a
/// character's second byte can be `]` or `\`.
pub(super) fn encoding(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let detected = detector.guess(None, Utf8Detection::Allow);
    // A file that was converted to UTF-8 usually keeps its old CA.
    declared_encoding(bytes)
        .filter(|_| detected != UTF_8)
        .unwrap_or(detected)
}

/// The encoding that the property `CA` names.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let property = bytes.windows(3).position(|window| window == b"CA[")?;
    Encoding::for_label(bytes[property + 3..].split(|&byte| byte == b']').next()?)
}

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

/// Where each game begins, if this is SGF. Mail headers and the like may come before and between them.
pub(super) fn games(text: &str) -> Vec<usize> {
    let mut starts = Vec::new();
    let mut depth = 0usize;
    let mut is_in_value = false;
    let mut bytes = text.bytes().enumerate();
    while let Some((offset, byte)) = bytes.next() {
        match byte {
            b'\\' if is_in_value => drop(bytes.next()),
            b']' => is_in_value = false,
            _ if is_in_value => {}
            b'(' if depth == 0 && is_game(&text[offset + 1..]) => {
                starts.push(offset);
                depth = 1;
            }
            _ if depth == 0 => {}
            b'[' => is_in_value = true,
            b'(' => depth += 1,
            b')' => depth -= 1,
            _ => {}
        }
    }
    let is_in_diagram = |&start: &usize| {
        text[..start]
            .lines()
            .any(|line| line.trim_start().starts_with("$$"))
    };
    if starts.first().is_some_and(is_in_diagram) {
        Vec::new()
    } else {
        starts
    }
}

/// A cause, with the line that it is on.
pub(super) fn located(text: &str, offset: usize, cause: &str) -> String {
    format!("line {}: {cause}", text[..offset].matches('\n').count() + 1)
}

/// The rest of a property's value, unless it is never closed.
fn value(characters: &mut impl Iterator<Item = (usize, char)>) -> Option<String> {
    let mut value = String::new();
    loop {
        match characters.next()?.1 {
            ']' => return Some(value.trim().into()),
            '\\' => value.push(characters.next()?.1),
            other => value.push(other),
        }
    }
}

/// The main line of the game that begins at `start`.
pub(super) fn main_line(text: &str, start: usize) -> Result<Vec<Node>, Failure> {
    let refuse = |offset: usize, cause: String| Failure::Input(located(text, offset, &cause));
    let mut nodes = Vec::<Node>::new();
    let mut name = String::new();
    let mut has_value = true;
    let mut characters = text[start..]
        .char_indices()
        .map(|(offset, character)| (start + offset, character));
    while let Some((offset, character)) = characters.next() {
        match character {
            '(' | ')' | ';' if !has_value => {
                return Err(refuse(
                    offset,
                    format!("the property {name:.20} has no value"),
                ));
            }
            ')' => return Ok(nodes),
            ';' if nodes.len() == MOST_NODES => {
                return Err(Failure::TooLarge(format!(
                    "a main line has at most {MOST_NODES} nodes"
                )));
            }
            '(' => name.clear(),
            ';' => {
                name.clear();
                nodes.push(Node::new());
            }
            // Before FF[4], a name could have small letters, which do not count.
            _ if character.is_ascii_alphabetic() => {
                if std::mem::take(&mut has_value) {
                    name.clear();
                }
                name.extend(character.is_ascii_uppercase().then_some(character));
            }
            '[' if !name.is_empty() => {
                let unclosed = || {
                    refuse(
                        offset,
                        format!("the value of {name:.20} is never closed with ]"),
                    )
                };
                let property = Property {
                    value: value(&mut characters).ok_or_else(unclosed)?,
                    name: name.clone(),
                    offset,
                };
                has_value = true;
                match nodes.last_mut() {
                    Some(node) => node.push(property),
                    None => nodes.push(vec![property]),
                }
            }
            _ if character.is_whitespace() => {}
            _ => {
                return Err(refuse(
                    offset,
                    format!("{character:?} does not belong here in SGF"),
                ));
            }
        }
    }
    Err(refuse(
        text.len(),
        "the file is cut off: the game is never closed with )".into(),
    ))
}
