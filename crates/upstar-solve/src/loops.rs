//! Listing every position of a game in which play need not end.

use upstar_value::{ByPlayer, GameGraph, Result, Value};

use crate::graph::{Graph, Sum};
use crate::{Component, Position, Solver};

/// Roughly what a listed position takes besides its terms, and what each of its options takes.
const BYTES_PER_POSITION: usize = 128;
const BYTES_PER_OPTION: usize = 48;

/// For each position, the numbers of each player's options, in order. Play starts at the first.
pub type MoveGraph = Vec<ByPlayer<Vec<usize>>>;

/// A sum, parted by whether play must end.
pub struct Loops {
    /// The sum of the components in which it must.
    pub short: Value,
    /// The moves of each other component.
    pub graphs: Vec<MoveGraph>,
}

fn explore(solver: &mut Solver, graph: &mut Graph, starts: Vec<Sum>) -> Result<GameGraph> {
    GameGraph::explore(starts, |sum, player| {
        let (options, _) = graph.moves(solver, sum, player)?;
        let bytes = BYTES_PER_POSITION + size_of_val(&sum[..]) + BYTES_PER_OPTION * options.len();
        graph.lease.grow(bytes, solver.budget())?;
        Ok(options)
    })
}

fn can_repeat(solver: &mut Solver, component: &Component) -> Result<bool> {
    match component.as_searched() {
        Some(searched) => Ok(searched.vet(solver)?.is_some()),
        None => Ok(false),
    }
}

impl Position {
    /// All that play can reach from some whole sums.
    pub fn game_graph(solver: &mut Solver, positions: &[&Position]) -> Result<GameGraph> {
        let mut graph = Graph::new(solver);
        let mut starts = Vec::new();
        for position in positions {
            starts.push(graph.sum(&solver.poller(), position)?);
        }
        explore(solver, &mut graph, starts)
    }

    /// Values the components in which play must end, and lists the moves of the others.
    pub fn loops(&self, solver: &mut Solver) -> Result<Loops> {
        let mut values = Vec::new();
        let mut graphs = Vec::new();
        for part in &self.parts {
            for component in part.components.iter() {
                if !can_repeat(solver, component)? {
                    values.push(part.component_value(solver, component)?);
                    continue;
                }
                let mut graph = Graph::new(solver);
                let mut start = component.enter(&mut graph, part.negated);
                if component.is_impartial() {
                    // It is its own negative, and both players' options must get the same numbers.
                    for term in &mut start {
                        *term = term.with_sign(false);
                    }
                }
                start.sort_unstable();
                graphs.push(explore(solver, &mut graph, vec![start])?.moves);
            }
        }
        let short = solver.sum(&values)?;
        Ok(Loops { short, graphs })
    }
}
