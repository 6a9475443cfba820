//! Edges that are written as bare pairs, like `0 1, 1 2` or `[(0, 1), (1, 2)]`, and how they are
//! told from lone vertices, like `0 1 2`.

use rustc_hash::FxHashSet;

use super::Graph;
use super::structure::too_large;
use crate::Refusal;

const BRACKETS: [char; 6] = ['(', ')', '[', ']', '{', '}'];

/// What stands between two numbers, by its strongest mark.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    Space,
    Comma,
    Semicolon,
    Line,
    Bracket,
}

impl Gap {
    fn of(character: char) -> Option<Gap> {
        match character {
            ',' => Some(Gap::Comma),
            ';' => Some(Gap::Semicolon),
            '\n' | '\r' => Some(Gap::Line),
            _ if BRACKETS.contains(&character) => Some(Gap::Bracket),
            _ => character.is_whitespace().then_some(Gap::Space),
        }
    }
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_ascii_digit())
        .filter(|number| !number.is_empty())
}

fn ambiguous() -> Refusal {
    Refusal::new("these numbers could be lone vertices or the ends of edges").hint(
        "write edges like \"0-1 1-2\", and lone vertices after them, each once, like \"0-1 2 3\"",
    )
}

impl Graph {
    /// The usual spelling of edges that are written as pairs. It is `None` for a text that has more
    /// than numbers, or that plainly lists lone vertices.
    pub fn spell_pairs(text: &str) -> Result<Option<String>, Refusal> {
        // NetworkX writes an edge's attributes after it, even if there are none.
        let text = text.replace("{}", "");
        let is_plain = |character: char| character.is_ascii_digit() || Gap::of(character).is_some();
        if !text.chars().all(is_plain) {
            refuse_stray_pair(&text)?;
            return Ok(None);
        }
        let names: Vec<&str> = numbers(&text).take(2 * Graph::MAX_SIZE + 1).collect();
        if names.len() > 2 * Graph::MAX_SIZE {
            return Err(too_large());
        }
        let gaps = gaps(&text);
        if !text.contains(BRACKETS) && gaps.iter().all(|gap| *gap == gaps[0]) {
            return if are_lone_vertices(&names) {
                Ok(None)
            } else {
                Err(ambiguous())
            };
        }
        if !names.len().is_multiple_of(2) || !are_gaps_of_pairs(&gaps) {
            return Err(ambiguous());
        }
        if gaps.get(1) == Some(&Gap::Line) && begins_with_counts(&names) {
            let message = "the first line could be an edge, or the numbers of vertices and edges";
            let hint = "take it out, or if it is an edge, move it further down";
            return Err(Refusal::new(message).hint(hint));
        }
        let edges: Vec<String> = names.chunks(2).map(|ends| ends.join("-")).collect();
        Ok(Some(edges.join(" ")))
    }
}

/// What stands between each number and the next.
fn gaps(text: &str) -> Vec<Gap> {
    text.trim_matches(|character: char| !character.is_ascii_digit())
        .split(|character: char| character.is_ascii_digit())
        .filter_map(|gap| gap.chars().filter_map(Gap::of).max())
        .collect()
}

/// Whether numbers with equal gaps between them can only be a list of vertices.
fn are_lone_vertices(names: &[&str]) -> bool {
    let is_each_once = FxHashSet::from_iter(names).len() == names.len();
    // `01 12` are edges, and `011 101` rows of a matrix.
    let is_padded = |name: &&str| name.len() > 1 && name.starts_with('0');
    is_each_once && !names.iter().any(is_padded)
}

/// Whether the gaps within pairs are slight and all alike, and unlike those between pairs.
fn are_gaps_of_pairs(gaps: &[Gap]) -> bool {
    gaps.chunks(2).all(|two| {
        let within = two[0];
        let between = two.get(1).copied();
        within <= Gap::Comma && within == gaps[0] && between != Some(within)
    })
}

/// Whether the first pair fits the habit of giving the numbers of vertices and of edges first.
fn begins_with_counts(names: &[&str]) -> bool {
    let numbers: Vec<usize> = names
        .iter()
        .map(|name| name.parse().unwrap_or(usize::MAX))
        .collect();
    let [vertices, edges, ends @ ..] = &numbers[..] else {
        return false;
    };
    *edges == ends.len() / 2 && ends.iter().all(|end| end <= vertices)
}

/// Fails for an edge that lacks its dash among others that have theirs, as in `0-1, 1 2`.
fn refuse_stray_pair(text: &str) -> Result<(), Refusal> {
    let is_bare_pair = |group: &&str| {
        numbers(group).count() == 2
            && group
                .chars()
                .all(|c| c.is_ascii_digit() || c.is_whitespace())
    };
    let mut pairs = text.split([',', ';', '\n']).filter(is_bare_pair);
    let Some(pair) = pairs.next() else {
        return Ok(());
    };
    let ends: Vec<&str> = numbers(pair).collect();
    let is_named_again = numbers(text).filter(|name| ends.contains(name)).count() > 2;
    // A program may list the vertices of a graph before its edges.
    let is_joined = ["-", ">"]
        .iter()
        .any(|link| text.contains(&ends.join(link)));
    if pairs.next().is_some() || (is_named_again && !is_joined) {
        Err(ambiguous())
    } else {
        Ok(())
    }
}
