//! Reading a Hackenbush picture.

use crate::graph::{Edge, GROUND, Graph, Style, Vertex};
use crate::{Content, Letters, Refusal};

/// A graph or stalks, all joined to the ground.
pub(super) fn read(text: &str) -> Result<Graph, Refusal> {
    let is_graph = text.contains(|character: char| character.is_ascii_digit())
        || text.trim().starts_with(':')
        || text.trim().eq_ignore_ascii_case("petersen");
    let graph = if is_graph {
        Graph::read(text, Style::Grounded)?
    } else {
        stalks(text)?
    };
    if let Some(loose) = graph.components().get(1) {
        let name = graph.vertices[loose[0]].name;
        let message = format!("vertex {name} is not joined to the ground");
        return Err(Refusal::forbidden(message).hint("the ground is vertex 0"));
    }
    Ok(graph)
}

/// Stalks, with bars, commas or line breaks between them.
fn stalks(text: &str) -> Result<Graph, Refusal> {
    let mut graph = Graph {
        vertices: vec![Vertex::plain(0)],
        edges: Vec::new(),
        style: Style::Grounded,
    };
    let mut top = GROUND;
    for (index, character) in text.chars().enumerate() {
        if "|/,\r\n".contains(character) {
            top = GROUND;
            continue;
        }
        if character.is_whitespace() || character == '\u{feff}' {
            continue;
        }
        let owner = match Letters::COLOURS.read(character) {
            Some(Content::Piece(player)) => Some(player),
            Some(Content::Neutral) => None,
            _ => {
                let message = format!("{character:?} is not the colour of an edge");
                return Err(Refusal::new(message)
                    .hint("write B or L, R, and G or E")
                    .at_character(index));
            }
        };
        let new_top = graph.vertices.len();
        graph.vertices.push(Vertex::plain(new_top as u64));
        graph.edges.push(Edge::new([top, new_top], owner));
        top = new_top;
        if graph.edges.len() > Graph::MAX_SIZE {
            let message = format!("a picture has at most {} edges", Graph::MAX_SIZE);
            return Err(Refusal::limit(message));
        }
    }
    Ok(graph)
}
