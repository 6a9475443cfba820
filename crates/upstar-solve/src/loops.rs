//! Listing every position of a game in which play need not end.

use rustc_hash::FxHashMap;
use upstar_value::{ByPlayer, Result, Value};

use crate::graph::{Graph, Sum};
use crate::{Position, Solver};

/// For each position, the numbers of each player's options, in order. Play starts at the first.
pub type MoveGraph = Vec<ByPlayer<Vec<usize>>>;

fn explore(solver: &mut Solver, graph: &mut Graph, mut start: Sum) -> Result<MoveGraph> {
    start.sort_unstable();
    let (mut sums, mut numbers, mut moves) =
        (vec![start.clone()], FxHashMap::from_iter([(start, 0)]), MoveGraph::new());
    while let Some(sum) = sums.get(moves.len()).cloned() {
        moves.push(ByPlayer::try_from_fn(|player| {
            let number = |next: Sum| {
                *numbers.entry(next).or_insert_with_key(|next| (sums.len(), sums.push(next.clone())).0)
            };
            let options: std::collections::BTreeSet<usize> =
                graph.moves(solver, &sum, player)?.0.into_iter().map(number).collect();
            graph
                .lease
                .grow(128 + size_of_val(&sum[..]) + 48 * options.len(), solver.budget())
                .map(|()| Vec::from_iter(options))
        })?);
    }
    Ok(moves)
}

impl Position {
    /// The sum of the pieces in which play must end, and the moves of each other piece.
    pub fn loops(&self, solver: &mut Solver) -> Result<(Value, Vec<MoveGraph>)> {
        let (mut values, mut graphs) = (Vec::new(), Vec::new());
        for (part, piece) in
            self.parts.iter().flat_map(|part| part.pieces.iter().map(move |piece| (part, piece)))
        {
            if piece.as_searched().map(|searched| searched.vet(solver)).transpose()?.flatten().is_some() {
                let mut graph = Graph::new(solver);
                let mut start = piece.enter(&mut graph, part.negated);
                start
                    .iter_mut()
                    .filter(|_| piece.is_impartial())
                    .for_each(|term| *term = term.with_sign(false));
                graphs.push(explore(solver, &mut graph, start)?);
            } else {
                values.push(part.piece_value(solver, piece)?);
            }
        }
        Ok((solver.sum(&values)?, graphs))
    }
}
