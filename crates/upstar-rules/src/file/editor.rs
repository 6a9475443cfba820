//! How the positions of a rule file are edited, which follows from its kind of game.

use super::rule::joined;
use super::rule_file::{Program, RuleFile};
use crate::editor::{BoardControl, BoardShape, Control, Filling, GraphControl, HeapsControl};
use crate::graph::{AbstractGraph, Marks};

/// Each number of the heap to start from.
const STARTING_HEAP: u64 = 7;
const STARTING_GRID: &str = "\"...|...|...\"";
const STARTING_STRIP: &str = "\"xx..oo\"";
/// The graph to start from is a path with so many vertices.
const STARTING_PATH: u64 = 4;

impl RuleFile {
    /// What edits the arguments of its positions.
    pub fn control(&self) -> Control {
        match &self.program {
            Program::Heaps(program) => Control::Heaps(HeapsControl {
                width: program.layout.width,
                ..HeapsControl::PLAIN
            }),
            Program::Grid(program) => Control::Board(BoardControl::new(
                self.board_shape(),
                program.letters,
                Filling::PIECES,
            )),
            Program::Graph(program) => Control::Graph(GraphControl {
                style: program.kind.style(),
                vertex_colours: program.kind.colours,
                has_tokens: program.kind.has_tokens,
                ..GraphControl::PLAIN
            }),
        }
    }

    /// The arguments of a small position to start from, as they are typed.
    pub fn start(&self) -> String {
        match &self.program {
            Program::Heaps(program) => joined(vec![STARTING_HEAP; program.layout.width], ", "),
            Program::Grid(_) if self.board_shape() == BoardShape::Grid => STARTING_GRID.into(),
            Program::Grid(_) => STARTING_STRIP.into(),
            Program::Graph(program) => {
                let path = marked_path(program.kind.is_directed, &program.starting_marks());
                format!("\"{path}\"")
            }
        }
    }

    /// Only a grid has rows and columns for its dimensions.
    fn board_shape(&self) -> BoardShape {
        if self.dimensions.is_empty() {
            BoardShape::Strips
        } else {
            BoardShape::Grid
        }
    }
}

/// A path whose vertices take the marks in turn, from the last, which has a token if any has.
fn marked_path(is_directed: bool, marks: &[Marks]) -> String {
    let edges = (1..STARTING_PATH).map(|vertex| [vertex - 1, vertex]);
    let marks_in_turn = marks.iter().rev().copied().cycle();
    let vertices = (0..STARTING_PATH).zip(marks_in_turn).collect();
    AbstractGraph::spell(is_directed, edges, &vertices)
}
