//! Nimstring, as one part of a loony sum.

use std::sync::{Arc, OnceLock};

use upstar_rules::graph::{Graph, Style};
use upstar_rules::{Diagram, Move};
use upstar_solve::Solver;
use upstar_solve::loony::{Boxes, Coins};

use super::boxes::{cut_change, line_name};
use crate::error::Result;
use crate::scene::Scene;
use crate::wording::diagrams;

/// Coins on strings. A move cuts a string, and whoever frees a coin must move again.
#[derive(Clone)]
pub struct Nimstring {
    pub(super) label: Arc<str>,
    layout: Layout,
    /// The search keeps no table from one call to the next, so its result is kept here.
    value: OnceLock<LoonyValue>,
}

/// A nim value, or `None` for loony.
pub(super) type LoonyValue = Option<u64>;

#[derive(Clone)]
enum Layout {
    /// Each box is a coin, and each free line a string.
    Board(Arc<Boxes>),
    /// Each edge that is not cut is a string, and the first vertex is the ground.
    Graph(Graph),
}

/// A move, and what it leaves.
pub(super) struct Snip {
    pub(super) made: Move,
    pub(super) frees_a_coin: bool,
    pub(super) rest: Nimstring,
}

impl Nimstring {
    /// The game on a board of Dots-and-Boxes.
    pub fn on_board(label: &str, board: Boxes) -> Nimstring {
        Nimstring::new(label.into(), Layout::Board(Arc::new(board)))
    }

    /// The game on a grounded graph.
    pub fn on_graph(label: &str, graph: Graph) -> Nimstring {
        Nimstring::new(label.into(), Layout::Graph(graph))
    }

    fn new(label: Arc<str>, layout: Layout) -> Nimstring {
        Nimstring {
            label,
            layout,
            value: OnceLock::new(),
        }
    }

    pub(super) fn coins(&self) -> Coins {
        match &self.layout {
            Layout::Board(board) => board.coins(),
            Layout::Graph(graph) => Coins {
                strings: uncut(graph).map(|edge| graph.edges[edge].ends).collect(),
            },
        }
    }

    pub(super) fn scene(&self) -> Scene {
        match &self.layout {
            Layout::Board(board) => Scene::Dots(board.clone()),
            Layout::Graph(graph) => Scene::Diagram(Arc::new(as_diagram(graph))),
        }
    }

    pub(super) fn state(&self) -> String {
        match &self.layout {
            Layout::Board(board) => board.one_line(),
            Layout::Graph(graph) => diagrams::one_line(&as_diagram(graph)),
        }
    }

    /// Tells the positions of one game apart, even where parallel strings look alike.
    pub(super) fn key(&self) -> String {
        match &self.layout {
            Layout::Board(board) => board.one_line(),
            Layout::Graph(graph) => format!("{:?}", Vec::from_iter(uncut(graph))),
        }
    }

    pub(super) fn rules(&self) -> &'static str {
        match self.layout {
            Layout::Board(_) => {
                "Draw a line between two neighbouring dots. Whoever draws the last side of a box \
                 must move again."
            }
            Layout::Graph(_) => {
                "Cut a string. Each vertex but 0, the ground, is a coin, and whoever cuts the last \
                 string of a coin must move again."
            }
        }
    }

    pub(super) fn value(&self, solver: &mut Solver) -> Result<LoonyValue> {
        if let Some(&known) = self.value.get() {
            return Ok(known);
        }
        let value = self.coins().nim_value(solver)?;
        Ok(*self.value.get_or_init(|| value))
    }

    /// Every move, in the order of the strings of [`Nimstring::coins`].
    pub(super) fn snips(&self) -> Vec<Snip> {
        let coins = self.coins();
        let moves: Vec<(Move, Layout)> = match &self.layout {
            Layout::Board(board) => {
                let lines = board.free_lines().into_iter().enumerate();
                lines
                    .map(|(index, line)| {
                        let made = Move::new(line_name(line), cut_change(index));
                        (made, Layout::Board(Arc::new(board.with_line(line))))
                    })
                    .collect()
            }
            Layout::Graph(graph) => uncut(graph).map(|edge| cut(graph, edge)).collect(),
        };
        let snip = |(index, (made, layout))| Snip {
            made,
            frees_a_coin: coins.freed_by(index) > 0,
            rest: Nimstring::new(self.label.clone(), layout),
        };
        moves.into_iter().enumerate().map(snip).collect()
    }

    /// The moves that lose whatever is added, since the opponent may take or decline the coins.
    pub fn loony_moves(&self, solver: &mut Solver) -> Result<Vec<String>> {
        let are_loony = self.coins().loony_cuts(solver)?;
        let snips = self.snips().into_iter().zip(are_loony);
        let loony = snips.filter(|(_, is_loony)| *is_loony);
        Ok(loony.map(|(snip, _)| snip.made.text).collect())
    }
}

fn uncut(graph: &Graph) -> impl Iterator<Item = usize> {
    (0..graph.edges.len()).filter(|&edge| !graph.edges[edge].is_cut)
}

/// What is cut loose from the ground stays in play, so the graph is not drawn as Hackenbush is.
fn as_diagram(graph: &Graph) -> Diagram {
    let mut plain = graph.clone();
    plain.style = Style::Plain;
    Diagram::Graph(plain)
}

fn cut(graph: &Graph, edge: usize) -> (Move, Layout) {
    let [a, b] = graph.edges[edge].ends;
    let parallel = graph
        .edges
        .iter()
        .filter(|other| other.ends == [a, b] || other.ends == [b, a]);
    let made = Move::new(
        format!("cut {}", graph.edge_name(edge, parallel.count() > 1)),
        cut_change(edge),
    );
    let mut rest = graph.clone();
    rest.edges[edge].is_cut = true;
    (made, Layout::Graph(rest))
}
