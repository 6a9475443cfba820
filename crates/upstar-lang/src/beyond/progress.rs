//! The winning moves of a loopy game, and which of them bring the win nearer.

use upstar_rules::Move;
use upstar_solve::{Part, Position, Solver};
use upstar_value::loopy::{graph_of_stoppers, graph_of_sum, remoteness};
use upstar_value::{Halt, Player, Value, Working};

use super::Endless;
use crate::Result;

/// The steps for the distances in a sum, besides twice what its winning moves took.
const STEPS_FOR_DISTANCES: u64 = 4_000_000;

/// What a winning move does besides keeping the win. A player who always makes progress wins in the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Progress {
    /// It brings the win nearer, as any winning move does where play must end.
    Nearer,
    /// The sum is too large to tell.
    Unknown,
    /// The win is as far off as before, or further.
    NoNearer,
}

pub struct WinningMove {
    pub part: usize,
    pub made: Move,
    pub progress: Progress,
}

impl Endless {
    /// The moves with which `player` keeps the win. Those that make progress come first.
    pub fn winning_moves(&self, solver: &mut Solver, player: Player) -> Result<Vec<WinningMove>> {
        let start = solver.steps();
        let mut moves = Vec::new();
        let mut games = vec![self.clone()];
        for (part, made, next) in self.moves(solver, player)? {
            if next.outcome(solver)?.winner(player.opponent()) == Some(player) {
                moves.push(WinningMove {
                    part,
                    made,
                    progress: Progress::Unknown,
                });
                games.push(next);
            }
        }
        let steps = STEPS_FOR_DISTANCES + 2 * (solver.steps() - start);
        if let [only] = &mut moves[..] {
            only.progress = Progress::Nearer;
        } else if !moves.is_empty() {
            match solver.attempt(steps, |solver| progress(solver, &games, player))? {
                Some(found) => moves
                    .iter_mut()
                    .zip(found)
                    .for_each(|(made, found)| made.progress = found),
                None => self.judge_by_values(solver, &mut moves, games, player, steps)?,
            }
        }
        moves.sort_by_key(|made| made.progress);
        Ok(moves)
    }

    /// For a sum with too many positions. A move in a part whose play must end is progress, since there are
    /// only so many. The others are judged beside the value of those parts.
    fn judge_by_values(
        &self,
        solver: &mut Solver,
        moves: &mut [WinningMove],
        games: Vec<Endless>,
        player: Player,
        steps: u64,
    ) -> Result<()> {
        let mut short = Vec::new();
        for (place, part) in self.position.parts.iter().enumerate() {
            let is_loopy_value = self.values.iter().any(|(other, _)| *other == place);
            if !is_loopy_value && Position::from(part.clone()).vet(solver)?.is_none() {
                short.push(place);
            }
        }
        let values = short
            .iter()
            .map(|&place| self.position.parts[place].value(solver));
        let values = values.collect::<upstar_value::Result<Vec<_>>>()?;
        let total = solver.sum(&values)?;
        let mut games = games.into_iter().map(|mut game| {
            short
                .iter()
                .for_each(|&place| game.position.parts[place] = Part::from_value(Value::ZERO));
            game.position.parts.push(Part::from_value(total));
            game
        });
        let mut judged_games = Vec::from_iter(games.next());
        let mut judged_moves = Vec::new();
        for (made, game) in moves.iter_mut().zip(games) {
            if short.contains(&made.part) {
                made.progress = Progress::Nearer;
            } else {
                judged_moves.push(made);
                judged_games.push(game);
            }
        }
        let found = solver.attempt(steps, |solver| progress(solver, &judged_games, player))?;
        judged_moves
            .into_iter()
            .zip(found.into_iter().flatten())
            .for_each(|(made, found)| made.progress = found);
        Ok(())
    }
}

/// Compares the first game, with `player` to move, with each of the others, which that player's moves leave.
fn progress(
    solver: &mut Solver,
    games: &[Endless],
    player: Player,
) -> std::result::Result<Vec<Progress>, Halt> {
    let mut graph = Position::game_graph(
        solver,
        &Vec::from_iter(games.iter().map(|game| &game.position)),
    )?;
    for index in 0..games[0].values.len() {
        let term = graph_of_stoppers(
            solver,
            &Vec::from_iter(games.iter().map(|game| &game.values[index].1)),
        )?;
        graph = graph_of_sum(solver, [&graph, &term])?;
    }
    let distances = remoteness(solver, &graph.moves, player)?;
    let now = distances[graph.starts[0]][player];
    let judge = |&next: &usize| match distances[next][player.opponent()].zip(now) {
        Some((after, now)) if after < now => Progress::Nearer,
        Some(_) => Progress::NoNearer,
        None => Progress::Unknown,
    };
    Ok(graph.starts[1..].iter().map(judge).collect())
}
