//! The field for a graph, a digraph or a Hackenbush picture, as the page draws it.

use serde::Serialize;
use upstar_rules::Diagram;
use upstar_rules::editor::GraphControl;
use upstar_rules::graph::{Graph, Style, Token};

use super::field::Proposals;
use super::sketch::Sketch;
use crate::request::{EdgeKey, Edit, Ownership};

/// A graph with more vertices and edges is not edited by hand.
const LARGEST: usize = 400;
/// The page's numbers hold no greater name exactly, with room for new ones.
const GREATEST_NAME: u64 = 1 << 52;

#[derive(Clone, Debug, Serialize)]
pub(super) struct GraphField {
    vertices: Vec<PlacedVertex>,
    edges: Vec<EdgeKey>,
    is_directed: bool,
    /// Whether vertex 0 is the ground.
    is_grounded: bool,
    has_loops: bool,
    has_edge_owners: bool,
    has_colours: bool,
    has_tokens: bool,
    #[serde(skip)]
    sketch: Sketch,
}

#[derive(Clone, Debug, Serialize)]
struct PlacedVertex {
    name: u64,
    /// 0 for none, 1 for blue and 2 for red.
    colour: u8,
    token: Option<Ownership>,
    /// Where the engine's pictures have it, with edges about one unit long.
    x: f64,
    y: f64,
}

impl GraphField {
    /// `lone_token` is the vertex of the game's one token, if an argument names one.
    pub(super) fn read(
        control: GraphControl,
        diagram: &Diagram,
        lone_token: Option<u64>,
    ) -> Option<GraphField> {
        let Diagram::Graph(graph) = diagram else {
            return None;
        };
        let last_name = graph.vertices.last().map_or(0, |vertex| vertex.name);
        if graph.vertices.len() + graph.edges.len() > LARGEST || last_name > GREATEST_NAME {
            return None;
        }
        let sketch = Sketch::new(control, graph, lone_token);
        let mut vertices = Vec::new();
        for ((&name, marks), [x, y]) in sketch.vertices.iter().zip(places(control, graph)) {
            let token = marks
                .token()
                .or((lone_token == Some(name)).then_some(Token::Plain));
            vertices.push(PlacedVertex {
                name,
                colour: marks.colour().0,
                token: token.map(|token| token.owner().into()),
                x,
                y,
            });
        }
        Some(GraphField {
            vertices,
            edges: sketch.edges.clone(),
            is_directed: control.style.has_arcs(),
            is_grounded: control.style == Style::Grounded,
            has_loops: !control.style.is_simple(),
            has_edge_owners: control.has_edge_owners,
            has_colours: control.vertex_colours > 0,
            has_tokens: control.has_tokens || lone_token.is_some(),
            sketch,
        })
    }

    pub(super) fn proposals(&self, edit: &Edit) -> Proposals {
        let sketches = self.sketch.after(edit)?;
        Ok(sketches.iter().map(Sketch::arguments).collect())
    }
}

/// A graph that is all joined to its ground grows up from there, even if its own picture does not.
fn places(control: GraphControl, graph: &Graph) -> Vec<[f64; 2]> {
    let mut graph = graph.clone();
    if control.style == Style::Grounded && graph.components().len() == 1 {
        graph.style = Style::Grounded;
    }
    upstar_draw::vertex_places(&graph)
}
