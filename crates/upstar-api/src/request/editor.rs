//! The request by which the page shows a position in its editor, and changes it.

use serde::{Deserialize, Serialize};
use upstar_value::Player;

/// Asks for the editor of a position, perhaps after one edit.
#[derive(Clone, Debug, Deserialize)]
pub struct Editor {
    /// One call of a ruleset. Anything else has no editor.
    pub position: String,
    /// The field of the editor in which the edit is made, counted from 0.
    #[serde(default)]
    pub field: usize,
    /// What the user has done.
    pub edit: Option<Edit>,
}

/// One click in an editor. It tells what was clicked, and not what is to stand there, so it makes
/// sense even if earlier clicks have not been answered yet.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Edit {
    /// Adds 1 to a number.
    Increase {
        /// Which of the field's numbers, counted from 0.
        #[serde(default)]
        index: usize,
    },
    /// Takes 1 from a number.
    Decrease {
        /// Which of the field's numbers, counted from 0.
        #[serde(default)]
        index: usize,
    },
    /// Turns a switch on or off.
    Toggle,
    /// Puts a heap after the others.
    AddHeap,
    /// Removes the last heap.
    RemoveHeap,
    /// Changes what a cell holds.
    Fill {
        /// Counted from 0.
        row: usize,
        /// Counted from 0.
        column: usize,
        /// A place in the palette. A cell that holds this already is emptied. Without one, the
        /// cell gets the next filling that the rules allow.
        filling: Option<usize>,
    },
    /// Adds a last row or column.
    Grow {
        /// Which of the two.
        axis: Axis,
    },
    /// Removes the last row or column.
    Shrink {
        /// Which of the two.
        axis: Axis,
    },
    /// Draws a line between two dots, or rubs it out.
    ToggleLine {
        /// Its name, like `a1-b1`.
        line: String,
    },
    /// Adds a vertex.
    AddVertex {
        /// Its name.
        vertex: u64,
        /// The vertex from which an edge is to lead to it.
        from: Option<u64>,
        /// Whose that edge is.
        #[serde(default)]
        owner: Ownership,
    },
    /// Removes a vertex with its edges.
    RemoveVertex {
        /// Its name.
        vertex: u64,
    },
    /// Gives a vertex the next colour that the rules allow.
    NextColour {
        /// Its name.
        vertex: u64,
    },
    /// Gives a vertex the next kind of token, or moves the game's one token there.
    NextToken {
        /// Its name.
        vertex: u64,
    },
    /// Adds an edge. Where edges cannot be parallel, one that is there already is removed.
    Join(EdgeKey),
    /// Removes an edge.
    RemoveEdge(EdgeKey),
    /// Gives an edge its next owner.
    NextOwner(EdgeKey),
}

/// The way in which a board changes its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Axis {
    /// Its height.
    Rows,
    /// Its width.
    Columns,
}

/// An edge. Its ends and its owner tell it from all others but those that are just like it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct EdgeKey {
    /// The names of its vertices. An arc leads from the first to the second.
    pub ends: [u64; 2],
    /// Who may use it.
    #[serde(default)]
    pub owner: Ownership,
    /// Its place in the list of edges, which tells it from those too, if that is known.
    #[serde(default, skip_serializing)]
    pub place: Option<usize>,
}

/// Who may use an edge or a token.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ownership {
    /// Left alone.
    Left,
    /// Right alone.
    Right,
    /// Either player.
    #[default]
    Either,
}

impl From<Option<Player>> for Ownership {
    fn from(owner: Option<Player>) -> Ownership {
        owner.map_or(Ownership::Either, |player| {
            player.pick(Ownership::Left, Ownership::Right)
        })
    }
}
