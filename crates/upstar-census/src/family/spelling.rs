//! The texts of positions, as their rulesets read them. Each takes its letters in reading order.

use super::shapes::{Shape, Tree};
use crate::medium::DRAWN;

/// Rows of these lengths, with bars between them.
fn rows(lengths: impl Iterator<Item = usize>, mut letters: impl Iterator<Item = char>) -> String {
    let mut text = String::with_capacity(2 * letters.size_hint().0);
    for (row, length) in lengths.enumerate() {
        if row > 0 {
            text.push('|');
        }
        for _ in 0..length {
            text.extend(letters.next());
        }
    }
    text
}

pub(super) fn rectangle(height: u64, width: u64, letters: impl Iterator<Item = char>) -> String {
    rows((0..height).map(|_| width as usize), letters)
}

pub(super) fn triangle(side: u64, letters: impl Iterator<Item = char>) -> String {
    rows(1..=side as usize, letters)
}

/// A shape in its bounding box, whose other cells are blocked.
pub(super) fn shape(shape: Shape, mut letters: impl Iterator<Item = char>) -> String {
    let cells = (0..shape.rows * shape.columns).map(|cell| {
        if shape.cells >> cell & 1 == 1 {
            letters.next().unwrap_or('.')
        } else {
            '#'
        }
    });
    rectangle(shape.rows.into(), shape.columns.into(), cells)
}

/// A picture of so many rows and columns of boxes, with a letter for each line.
pub(super) fn dots(height: u64, width: u64, mut letters: impl Iterator<Item = char>) -> String {
    let mut picture = String::new();
    for row in 0..=2 * height {
        if row > 0 {
            picture.push('/');
        }
        for column in 0..=2 * width {
            let mut line = |mark| match letters.next() {
                Some(DRAWN) => mark,
                _ => ' ',
            };
            // Dots stand in the even rows and columns, and boxes in the odd.
            picture.push(match (row % 2, column % 2) {
                (0, 0) => '+',
                (0, _) => line('-'),
                (_, 0) => line('|'),
                _ => ' ',
            });
        }
    }
    picture
}

/// A path, with a letter for each vertex.
pub(super) fn path(vertices: u64, colours: impl Iterator<Item = char>) -> String {
    let edges = (1..vertices).map(|vertex| format!("{}-{vertex}", vertex - 1));
    graph(edges.collect(), colours)
}

/// A tree, with a letter for each vertex.
pub(super) fn tree(tree: &Tree, colours: impl Iterator<Item = char>) -> String {
    graph(tree_edges(tree).collect(), colours)
}

/// A Hackenbush tree, with a letter for each edge.
pub(super) fn grounded_tree(tree: &Tree, colours: impl Iterator<Item = char>) -> String {
    let edges = tree_edges(tree).zip(colours);
    let words = edges.map(|(edge, colour)| format!("{edge}:{colour}"));
    Vec::from_iter(words).join(" ")
}

fn tree_edges(tree: &Tree) -> impl Iterator<Item = String> {
    (1..=tree.edges()).map(|vertex| format!("{}-{vertex}", tree.parent(vertex)))
}

fn graph(edges: Vec<String>, colours: impl Iterator<Item = char>) -> String {
    let has_edges = !edges.is_empty();
    let mut words = edges;
    for (vertex, colour) in colours.enumerate() {
        if colour != '.' {
            words.push(format!("{vertex}:{colour}"));
        } else if !has_edges {
            words.push(vertex.to_string());
        }
    }
    words.join(" ")
}
