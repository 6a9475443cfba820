//! What the file of a ruleset imports.

pub(super) use upstar_value::{Halt, Outcome, Player, Poller, Value, Worker};

pub(super) use crate::editor::{
    BoardControl, BoardShape, Control, Editor, Filling, GraphControl, HeapsControl,
};
pub(super) use crate::grid::{
    self, Adjacency, Bits, Cells, Direction, Grid, GridMoveOrder, GridRules, GridTuning, Locator,
    OnGrid, Pair, Sign, Stones, Transform,
};
pub(super) use crate::{
    Argument, Arguments, Board, Bounds, Cell, Change, Content, Decomposition, Diagram, Entry, Flow,
    Genre, Host, Letters, Mark, Move, MoveOrder, Refusal, RulesId, Ruleset, Sample, Setup, Signed,
    Theorems, Theory, Tuning, Turn, Vetting, Words,
};
