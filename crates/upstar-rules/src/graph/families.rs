//! Graphs that have names.

use super::Graph;
use crate::Refusal;

/// A number of vertices, and edges between them.
pub(super) type Outline = (u64, Vec<[u64; 2]>);

const KNOWN: &str =
    "path 5, cycle 5, complete 5, complete 2 3, star 5, wheel 5, grid 3 4, cube 3 and petersen";

/// The member of a family, if the text is a word and numbers, like `path 5`, `K3,3` or `grid(3x4)`.
pub(super) fn named(text: &str) -> Option<Result<Outline, Refusal>> {
    let text = text.trim().to_lowercase();
    let (word, rest) = text.split_at(
        text.find(|c: char| !c.is_ascii_alphabetic())
            .unwrap_or(text.len()),
    );
    if word.is_empty() || (word != "petersen" && !rest.contains(|c: char| c.is_ascii_digit())) {
        return None;
    }
    let numbers = rest
        .split(|c: char| c.is_whitespace() || "(){},_x×".contains(c))
        .filter(|number| !number.is_empty());
    let numbers: Option<Vec<u64>> = numbers.map(|number| number.parse().ok()).collect();
    let unknown = || {
        Refusal::new(format!(
            "{text:.40} is neither a list of edges nor a known graph"
        ))
        .hint(format!(
            "write edges like \"0-1 1-2\"; the known graphs are like {KNOWN}"
        ))
    };
    Some(
        numbers
            .ok_or_else(unknown)
            .and_then(|numbers| member(word, &numbers).ok_or_else(unknown)?),
    )
}

fn member(word: &str, numbers: &[u64]) -> Option<Result<Outline, Refusal>> {
    // Anything larger is past the limit anyway.
    let numbers: Vec<u64> = numbers.iter().map(|&n| n.min(1 << 20)).collect();
    let ring = |first: u64, n: u64| (0..n).map(move |i| [first + i, first + (i + 1) % n]);
    let (count, edges): (u64, Box<dyn Iterator<Item = [u64; 2]>>) = match (word, &numbers[..]) {
        ("path" | "p", &[n]) => (n, Box::new((1..n).map(|i| [i - 1, i]))),
        ("cycle" | "c" | "wheel" | "w", &[..3]) => {
            return Some(Err(Refusal::forbidden("a cycle has at least 3 vertices")));
        }
        ("cycle" | "c", &[n]) => (n, Box::new(ring(0, n))),
        ("complete" | "k", &[n]) => (
            n,
            Box::new((0..n).flat_map(move |a| (a + 1..n).map(move |b| [a, b]))),
        ),
        ("complete" | "k", &[m, n]) => (
            m + n,
            Box::new((0..m).flat_map(move |a| (m..m + n).map(move |b| [a, b]))),
        ),
        ("star", &[n]) => (n + 1, Box::new((1..=n).map(|leaf| [0, leaf]))),
        ("wheel" | "w", &[n]) => (
            n + 1,
            Box::new((1..=n).map(|rim| [0, rim]).chain(ring(1, n))),
        ),
        ("grid", &[rows, columns]) => {
            let steps = move |v: u64| {
                [
                    (v % columns + 1 < columns).then_some([v, v + 1]),
                    (v / columns + 1 < rows).then_some([v, v + columns]),
                ]
            };
            (
                rows * columns,
                Box::new((0..rows * columns).flat_map(steps).flatten()),
            )
        }
        ("cube" | "q", &[d]) => {
            let d = d.min(20);
            (
                1 << d,
                Box::new(
                    (0..1 << d)
                        .flat_map(move |v: u64| (0..d).map(move |bit| [v, v ^ 1 << bit]))
                        .filter(|[a, b]| a < b),
                ),
            )
        }
        ("petersen", []) => (
            10,
            Box::new(ring(0, 5).chain((0..5).flat_map(|i| [[i, i + 5], [i + 5, (i + 2) % 5 + 5]]))),
        ),
        _ => return None,
    };
    let edges: Vec<_> = edges.take(Graph::MAX_SIZE + 1).collect();
    Some(if edges.len().max(count as usize) > Graph::MAX_SIZE {
        Err(super::text::too_large())
    } else {
        Ok((count, edges))
    })
}
