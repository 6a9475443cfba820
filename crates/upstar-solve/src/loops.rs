//! Listing every position of a game in which play need not end.

use upstar_value::{ByPlayer, GameGraph, Result, Value};

use crate::graph::{Graph, Sum};
use crate::{Position, Solver};

/// For each position, the numbers of each player's options, in order. Play starts at the first.
pub type MoveGraph = Vec<ByPlayer<Vec<usize>>>;

fn explore(solver: &mut Solver, graph: &mut Graph, starts: Vec<Sum>) -> Result<GameGraph> {
    GameGraph::explore(starts, |sum, player| {
        let (options, _) = graph.moves(solver, sum, player)?;
        graph.lease.grow(
            128 + size_of_val(&sum[..]) + 48 * options.len(),
            solver.budget(),
        )?;
        Ok(options)
    })
}

impl Position {
    /// All that play can reach from some whole sums.
    pub fn game_graph(solver: &mut Solver, positions: &[&Position]) -> Result<GameGraph> {
        let mut graph = Graph::new(solver);
        let starts = positions
            .iter()
            .map(|position| graph.sum(&solver.poller(), position))
            .collect::<Result<_>>()?;
        explore(solver, &mut graph, starts)
    }

    /// The sum of the components in which play must end, and the moves of each other component.
    pub fn loops(&self, solver: &mut Solver) -> Result<(Value, Vec<MoveGraph>)> {
        let (mut values, mut graphs) = (Vec::new(), Vec::new());
        for (part, component) in self.parts.iter().flat_map(|part| {
            part.components
                .iter()
                .map(move |component| (part, component))
        }) {
            if component
                .as_searched()
                .map(|searched| searched.vet(solver))
                .transpose()?
                .flatten()
                .is_some()
            {
                let mut graph = Graph::new(solver);
                let mut start = component.enter(&mut graph, part.negated);
                start
                    .iter_mut()
                    .filter(|_| component.is_impartial())
                    .for_each(|term| *term = term.with_sign(false));
                start.sort_unstable();
                graphs.push(explore(solver, &mut graph, vec![start])?.moves);
            } else {
                values.push(part.component_value(solver, component)?);
            }
        }
        Ok((solver.sum(&values)?, graphs))
    }
}
