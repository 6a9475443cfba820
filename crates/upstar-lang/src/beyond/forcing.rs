//! Sums of Top Entails, Nimstring and ordinary impartial games.

use std::sync::Arc;

use upstar_solve::Solver;
use upstar_solve::loony::{Boxes, Coins, Dot, TopEntails};
use upstar_value::Limit;

use super::Beyond;
use crate::Result;
use crate::object::Object;

/// One part of such a sum.
#[derive(Clone)]
pub enum Forcing {
    /// A stack of Top Entails.
    Stack(u64),
    Strings(Arc<Strings>),
    /// Any ordinary game, by its nim value.
    Heap(u64),
    Loony,
}

/// A position of Nimstring.
pub struct Strings {
    pub label: String,
    pub coins: Coins,
    /// The words for cutting each string.
    pub moves: Vec<String>,
    pub board: Option<Boxes>,
}

pub fn line_name(line: [Dot; 2]) -> String {
    format!("draw {}", line.map(Boxes::dot_name).join("-"))
}

impl Forcing {
    pub(super) fn parts(solver: &mut Solver, term: &Object) -> Result<Vec<Forcing>> {
        match term.as_beyond() {
            Some(Beyond::Loony(parts)) => Ok(parts.clone()),
            _ => Ok(vec![Forcing::Heap(
                solver
                    .store()
                    .as_nimber(term.to_value(solver)?)
                    .ok_or_else(|| term.mismatch("an impartial game"))?,
            )]),
        }
    }

    pub fn label(&self) -> Option<String> {
        match self {
            Forcing::Stack(height) => Some(format!("top_entails({height})")),
            Forcing::Strings(strings) => Some(strings.label.clone()),
            Forcing::Heap(_) | Forcing::Loony => None,
        }
    }

    fn value(&self, solver: &mut Solver) -> Result<Option<u64>> {
        Ok(match self {
            Forcing::Stack(height) => solver
                .with_table(|solver, stacks: &mut TopEntails| stacks.value(solver, *height))?,
            Forcing::Strings(strings) => strings.coins.nim_value(solver)?,
            Forcing::Heap(n) => Some(*n),
            Forcing::Loony => None,
        })
    }

    /// Its moves; or if the value of the rest is given, those that win.
    fn moves(&self, solver: &mut Solver, rest: Option<Option<u64>>) -> Result<Option<Vec<String>>> {
        let move_to = |n| {
            format!(
                "move to {}",
                match n {
                    0 => "0".into(),
                    1 => "*".into(),
                    _ => format!("*{n}"),
                }
            )
        };
        Ok(Some(match (self, rest) {
            (&Forcing::Stack(height), _) => {
                let moves = match rest {
                    Some(rest) => solver.with_table(|solver, stacks: &mut TopEntails| {
                        stacks.winning_moves(solver, height, rest)
                    })?,
                    None => (height > 0)
                        .then_some(None)
                        .into_iter()
                        .chain((1..=height / 2).map(Some))
                        .collect(),
                };
                moves
                    .into_iter()
                    .map(|low| {
                        low.map_or("take the top coin".into(), |low| {
                            format!("split into {low} and {}", height - low)
                        })
                    })
                    .collect()
            }
            (Forcing::Strings(strings), Some(rest)) => strings
                .coins
                .nim_cuts(solver)?
                .iter()
                .zip(&strings.moves)
                .filter(|(cut, _)| cut.wins(rest))
                .map(|(_, text)| text.clone())
                .collect(),
            (Forcing::Strings(strings), None) => strings.moves.clone(),
            (&Forcing::Heap(n), Some(rest)) => {
                Vec::from_iter(rest.filter(|&rest| rest < n).map(move_to))
            }
            (&Forcing::Heap(n @ ..Limit::MAX_MOVES), None) => (0..n).map(move_to).collect(),
            (Forcing::Heap(_), None) => return Err(Limit::Moves.into()),
            (Forcing::Loony, _) => return Ok(None),
        }))
    }
}

/// The nim value of a sum, unless it is loony.
pub(super) fn value(solver: &mut Solver, parts: &[Forcing]) -> Result<Option<u64>> {
    parts.iter().try_fold(Some(0), |total, part| {
        Ok(total
            .zip(part.value(solver)?)
            .map(|(total, value)| total ^ value))
    })
}

/// The moves in a sum, or those that win; unless a part is the bare value `loony`.
pub(super) fn moves(
    solver: &mut Solver,
    parts: &[Forcing],
    must_win: bool,
) -> Result<Option<Vec<String>>> {
    let values = parts
        .iter()
        .filter(|_| must_win)
        .map(|part| part.value(solver))
        .collect::<Result<Vec<_>>>()?;
    let (total, loony) = (
        values
            .iter()
            .flatten()
            .fold(0, |total, value| total ^ value),
        values.iter().filter(|value| value.is_none()).count(),
    );
    let mut all = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        let rest = values
            .get(index)
            .map(|own| (loony == usize::from(own.is_none())).then_some(total ^ own.unwrap_or(0)));
        let Some(moves) = part.moves(solver, rest)? else {
            return Ok(None);
        };
        solver.spend(16 * moves.len() as u64)?;
        all.extend(moves.into_iter().map(|text| {
            if parts.len() > 1 {
                format!("part {}: {text}", index + 1)
            } else {
                text
            }
        }));
        if all.len() as u64 > Limit::MAX_MOVES {
            return Err(Limit::Moves.into());
        }
    }
    Ok(Some(all))
}
