//! Sums of positions in which play need not end, and loopy values.

use upstar_rules::{Change, Move};
use upstar_solve::{Part, Position, Solver};
use upstar_value::loopy::{self, Loopy, Smith};
use upstar_value::{Notation, Outcome, Player, Store, Value, Worker};

use super::Beyond;
use crate::eval::operators;
use crate::object::Object;
use crate::{Error, Result};

#[derive(Clone, Default)]
pub struct Endless {
    pub position: Position,
    /// Loopy values, each with its place among the parts, where the position has 0.
    pub values: Vec<(usize, Loopy)>,
}

impl From<Loopy> for Endless {
    fn from(value: Loopy) -> Endless {
        Endless {
            position: Part::from_value(Value::ZERO).into(),
            values: vec![(0, value)],
        }
    }
}

impl Object {
    /// Smith's value, if it is an impartial position, a nimber or such a value.
    pub fn smith_value(&self, solver: &mut Solver) -> Result<Option<Smith>> {
        match self.as_beyond() {
            Some(Beyond::Smith(value)) => Ok(Some(value.clone())),
            Some(Beyond::Loopy(game)) => game.smith_value(solver),
            _ => Ok(self.nim_value(solver)?.map(Smith::Finite)),
        }
    }
}

fn smith_sum(
    solver: &mut Solver,
    short: Value,
    graphs: &[upstar_solve::MoveGraph],
) -> Result<Option<Smith>> {
    let mut total = solver.store().as_nimber(short).map(Smith::Finite);
    for graph in graphs {
        total = total
            .zip(Smith::new(solver, graph)?)
            .map(|(total, value)| total.plus(&value));
    }
    Ok(total)
}

impl Endless {
    pub fn sum(solver: &mut Solver, terms: &[Object]) -> Result<Endless> {
        let mut sum = Endless::default();
        for term in terms {
            let game = match term.as_endless() {
                Some(game) => game.clone(),
                None if term.as_beyond().is_some() => term.to_loopy(solver)?.into(),
                None => Endless {
                    position: Position::clone(&*term.to_position(solver)?),
                    values: Vec::new(),
                },
            };
            sum.values.extend(
                game.values
                    .into_iter()
                    .map(|(place, value)| (sum.position.parts.len() + place, value)),
            );
            sum.position.parts.extend(game.position.parts);
            operators::check_parts(sum.position.parts.len())?;
        }
        Ok(sum)
    }

    pub fn negative(&self, worker: &mut Worker) -> Result<Endless> {
        let values = self
            .values
            .iter()
            .map(|(place, value)| Ok((*place, value.negative(worker)?)))
            .collect::<upstar_value::Result<_>>()?;
        Ok(Endless {
            position: self.position.negative(worker)?,
            values,
        })
    }

    pub fn import(&self, worker: &mut Worker, source: &Store) -> Result<Endless> {
        let values = self
            .values
            .iter()
            .map(|(place, value)| Ok((*place, value.import(worker, source)?)))
            .collect::<upstar_value::Result<_>>()?;
        Ok(Endless {
            position: self.position.import(worker, source)?,
            values,
        })
    }

    pub fn footprint(&self) -> usize {
        self.position.footprint()
            + self
                .values
                .iter()
                .map(|(_, value)| value.footprint())
                .sum::<usize>()
    }

    pub fn value(&self, solver: &mut Solver) -> Result<Loopy> {
        let (short, graphs) = self.position.loops(solver)?;
        self.total(solver, short, &graphs)
    }

    fn total(
        &self,
        solver: &mut Solver,
        short: Value,
        graphs: &[upstar_solve::MoveGraph],
    ) -> Result<Loopy> {
        let values = graphs
            .iter()
            .map(|graph| Loopy::from_moves(solver, graph))
            .collect::<upstar_value::Result<Vec<_>>>()?;
        let total = values
            .iter()
            .chain(self.values.iter().map(|(_, value)| value))
            .try_fold(Loopy::from(Value::ZERO), |total, value| {
                total.plus(solver, value)
            })?;
        Ok(total.plus(solver, &short.into())?)
    }

    fn smith_value(&self, solver: &mut Solver) -> Result<Option<Smith>> {
        let (short, graphs) = self.position.loops(solver)?;
        if self.values.is_empty() {
            smith_sum(solver, short, &graphs)
        } else {
            Ok(None)
        }
    }

    /// One position, or an impartial sum, needs no canonical form.
    pub fn outcome(&self, solver: &mut Solver) -> Result<Outcome> {
        let (short, graphs) = self.position.loops(solver)?;
        if let ([graph], Value::ZERO, []) = (&graphs[..], short, &self.values[..]) {
            return Ok(loopy::outcome(graph));
        } else if self.values.is_empty()
            && let Some(value) = smith_sum(solver, short, &graphs)?
        {
            return Ok(value.outcome());
        }
        Ok(self.total(solver, short, &graphs)?.outcome(solver)?)
    }

    /// Whether its moves are known. A value with two sides stands for many games, which have different moves.
    pub fn has_moves(&self, solver: &mut Solver) -> Result<bool> {
        self.values.iter().try_fold(true, |has_moves, (_, value)| {
            Ok(has_moves && value.is_stopper(solver)?)
        })
    }

    /// Each of `player`'s moves, after its part and before what it leaves.
    pub fn moves(
        &self,
        solver: &mut Solver,
        player: Player,
    ) -> Result<Vec<(usize, Move, Endless)>> {
        if !self.has_moves(solver)? {
            return Err(
                Error::input("a value with two sides has no moves of its own")
                    .with_hint("ask for those of its onside or its offside"),
            );
        }
        let (mut moves, count, lease) = (
            Vec::new(),
            self.position.parts.len(),
            solver.store().meter().lease(),
        );
        for play in self.position.moves(solver, player)? {
            lease.grow(self.footprint(), solver.budget())?;
            let text = play.text(solver, &self.position, Notation::Ascii)?;
            moves.push((
                play.part,
                Move {
                    text,
                    change: play.change().clone(),
                },
                Endless {
                    position: play.result(&self.position),
                    values: self.values.clone(),
                },
            ));
        }
        for (index, (place, value)) in self.values.iter().enumerate() {
            let part = if count > 1 {
                format!("part {}: ", place + 1)
            } else {
                String::new()
            };
            for option in value.options(solver, player)? {
                lease.grow(self.footprint(), solver.budget())?;
                let (text, mut next) = (
                    format!("{part}move to {}", option.text(solver, Notation::Ascii)?),
                    self.clone(),
                );
                next.values[index].1 = option;
                moves.push((
                    *place,
                    Move {
                        text,
                        change: Change::Unseen,
                    },
                    next,
                ));
            }
        }
        Ok(moves)
    }

    /// The moves after which it is a draw, each after its part.
    pub fn drawing_moves(&self, solver: &mut Solver, player: Player) -> Result<Vec<(usize, Move)>> {
        let mut found = Vec::new();
        for (part, made, next) in self.moves(solver, player)? {
            if next.outcome(solver)?.winner(player.opponent()).is_none() {
                found.push((part, made));
            }
        }
        Ok(found)
    }
}
