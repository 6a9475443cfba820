//! Claims that a game is drawn, by lemmas that rely on each other.
//!
//! Each player promises to survive every sum that play reaches, but for those that are plainly lost.
//! Now and then a promise is made of a lost sum too, or is kept with no move.

use std::collections::HashMap;

use upstar_check::Side;

use super::choices::Choices;
use super::forger::{Abandoned, Forger, Result, Sum};

const MOST_SUMS: usize = 40;

/// A move by its name, and the index of the sum that it leaves.
type Edge = (String, usize);

/// The sums that any moves reach from the first, with each player's moves in each.
struct Graph {
    sums: Vec<Sum>,
    moves: Vec<[Vec<Edge>; 2]>,
}

impl Graph {
    fn moves(&self, sum: usize, side: Side) -> &[Edge] {
        &self.moves[sum][side as usize]
    }

    /// The sums that `holder` survives when the other starts: the most that answer each other.
    fn safe(&self, holder: Side) -> Vec<bool> {
        let mut safe = vec![true; self.sums.len()];
        loop {
            let has_answer = |(_, next): &Edge| {
                let mut answers = self.moves(*next, holder).iter();
                answers.any(|&(_, answer)| safe[answer])
            };
            let is_safe = |sum| self.moves(sum, holder.opponent()).iter().all(has_answer);
            let still = Vec::from_iter((0..self.sums.len()).map(|sum| safe[sum] && is_safe(sum)));
            if still == safe {
                return safe;
            }
            safe = still;
        }
    }
}

impl Forger<'_> {
    fn graph(&mut self, start: &Sum) -> Result<Graph> {
        let mut graph = Graph {
            sums: vec![start.clone()],
            moves: Vec::new(),
        };
        while let Some(sum) = graph.sums.get(graph.moves.len()).cloned() {
            let mut moves = [Vec::new(), Vec::new()];
            for side in Side::BOTH {
                for (name, next) in self.options(&sum, side)? {
                    if !graph.sums.contains(&next) {
                        graph.sums.push(next.clone());
                    }
                    let index = graph.sums.iter().position(|known| *known == next);
                    moves[side as usize].push((name, index.ok_or(Abandoned)?));
                }
            }
            if graph.sums.len() > MOST_SUMS {
                return Err(Abandoned);
            }
            graph.moves.push(moves);
        }
        Ok(graph)
    }

    /// `of` names the terms of the sum.
    pub fn claim_draw(&mut self, start: &Sum, of: &str, choices: &mut Choices) -> Result<String> {
        let graph = self.graph(start)?;
        let is_careless = choices.one_in(3);
        let mut labels = HashMap::new();
        let mut promised = Vec::new();
        for holder in Side::BOTH {
            for (sum, is_safe) in graph.safe(holder).into_iter().enumerate() {
                if is_safe || is_careless {
                    let statement = self.statement(&graph.sums[sum], holder, "survives");
                    let label = labels.len() + 1;
                    labels.insert((sum, holder), label);
                    self.script
                        .lines
                        .push(format!("promise {label} = {statement}"));
                    promised.push((sum, holder, format!("lemma {label} = {statement} :")));
                }
            }
        }

        // With no move to a promised sum, the reply is a lemma about the sum that it came from.
        let reply = |sum: usize, holder: Side, came_from: usize| {
            let mut answers = graph.moves(sum, holder).iter();
            let named = answers.find_map(|(name, next)| {
                let label = labels.get(&(*next, holder))?;
                Some(format!("{name}:{label}"))
            });
            named.or_else(|| Some(labels.get(&(came_from, holder))?.to_string()))
        };
        for (sum, holder, mut line) in promised {
            for &(_, next) in graph.moves(sum, holder.opponent()) {
                line += &format!(" {}", reply(next, holder, sum).ok_or(Abandoned)?);
            }
            self.script.lines.push(line);
        }
        let first = choices.pick(&Side::BOTH);
        let starter = reply(0, first, 0).ok_or(Abandoned)?;
        let other = labels.get(&(0, first.opponent())).ok_or(Abandoned)?;
        let winners = if first == Side::Left {
            "draw ?"
        } else {
            "? draw"
        };
        Ok(format!("claim winners {winners} {of} {starter} {other}"))
    }
}
