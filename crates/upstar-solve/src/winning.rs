//! The moves of a sum, and which of them win.

use std::sync::Arc;

use upstar_rules::{Change, Diagram, Move};
use upstar_value::{Notation, Player, Result, Value};

use crate::heap::Heaps;
use crate::{Piece, Position, Solver};

/// A move in a sum.
#[derive(Clone)]
pub struct Play {
    /// The part that it is made in, counted from 0.
    pub part: usize,
    player: Player,
    piece: usize,
    made: Option<Move>,
    next: Piece,
}

/// Roughly what a listed move takes, with its texts.
pub(crate) const PLAY_BYTES: usize = 512;

impl Play {
    pub(crate) fn in_heaps(
        (part, piece): (usize, usize),
        player: Player,
        (made, next): (Move, Heaps),
    ) -> Play {
        Play { part, player, piece, made: Some(made), next: Piece::from_heaps(next) }
    }

    /// The move in its ruleset's words. In a sum of several parts it reads `part 2: take 2`.
    pub fn text(&self, solver: &mut Solver, position: &Position, notation: Notation) -> Result<String> {
        let words = match &self.made {
            Some(made) => made.text.clone(),
            None if position.parts[self.part].negated => {
                format!("move to -({})", self.next.text(solver, notation)?)
            }
            None => format!("move to {}", self.next.text(solver, notation)?),
        };
        Ok(if position.parts.len() > 1 { format!("part {}: {words}", self.part + 1) } else { words })
    }

    /// The value of what the move leaves of its piece.
    pub(crate) fn piece_value(&self, solver: &mut Solver, position: &Position) -> Result<Value> {
        position.parts[self.part].piece_value(solver, &self.next)
    }

    /// What the move does to its part's picture.
    pub fn change(&self) -> &Change {
        self.made.as_ref().map_or(&Change::Unseen, |made| &made.change)
    }

    /// The picture of the part after the move.
    pub fn diagram(&self, position: &Position) -> Option<Diagram> {
        let part = &position.parts[self.part];
        Some(part.diagram.as_ref()?.after(self.change(), part.role(self.player)))
    }

    /// The whole position after the move.
    pub fn result(&self, position: &Position) -> Position {
        let mut next = position.clone();
        let part = &mut next.parts[self.part];
        let mut pieces = part.pieces.to_vec();
        pieces[self.piece] = self.next.clone();
        (part.pieces, part.diagram) = (pieces.into(), self.diagram(position).map(Arc::new));
        next
    }
}

impl Position {
    /// The number of the part and of the piece in it, for every piece.
    pub(crate) fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        self.parts
            .iter()
            .enumerate()
            .flat_map(|(number, part)| (0..part.pieces.len()).map(move |piece| (number, piece)))
    }

    pub(crate) fn moves_at(
        &self,
        solver: &mut Solver,
        (part, piece): (usize, usize),
        player: Player,
    ) -> Result<Vec<Play>> {
        let steps = self.parts[part].pieces[piece].moves(solver, self.parts[part].role(player))?;
        Ok(steps.into_iter().map(|(made, next)| Play { part, player, piece, made, next }).collect())
    }

    /// Every move of `player`.
    pub fn moves(&self, solver: &mut Solver, player: Player) -> Result<Vec<Play>> {
        let by_piece = self.places().map(|place| self.moves_at(solver, place, player));
        Ok(by_piece.collect::<Result<Vec<_>>>()?.concat())
    }

    /// Every move after which `player` wins, part by part.
    pub fn winning_moves(&self, solver: &mut Solver, player: Player) -> Result<Vec<Play>> {
        self.find_winning(solver, player, false)
    }

    /// One winning move, if a short search finds one. It serves where there are too many moves to try all.
    pub fn some_winning_move(&self, solver: &mut Solver, player: Player) -> Result<Option<Play>> {
        Ok(self.find_winning(solver, player, true)?.into_iter().next())
    }

    fn find_winning(&self, solver: &mut Solver, player: Player, any_will_do: bool) -> Result<Vec<Play>> {
        let values = self.piece_values(solver)?;
        let mut winning = Vec::new();
        for (place, rest) in self.places().zip(sums_of_the_others(solver, &values)?) {
            // The move wins when next + rest favours the player, which takes no further addition.
            let needed = solver.neg(rest)?;
            if let Some(heaps) = self.parts[place.0].pieces[place.1].as_heaps() {
                let found = heaps.moves_reaching(solver, player, needed, any_will_do)?;
                winning.extend(found.into_iter().map(|made| Play::in_heaps(place, player, made)));
            } else {
                for play in self.moves_at(solver, place, player)? {
                    let value = play.piece_value(solver, self)?;
                    winning.extend(solver.at_least(player, value, needed)?.then_some(play));
                }
            }
            solver.store().meter().lease().grow(winning.len() * PLAY_BYTES, solver.budget())?;
            if any_will_do && !winning.is_empty() {
                break;
            }
        }
        Ok(winning)
    }
}

/// For each value, the sum of all the others.
fn sums_of_the_others(solver: &mut Solver, values: &[Value]) -> Result<Vec<Value>> {
    let mut sums = vec![Value::ZERO; values.len()];
    for index in (1..values.len()).rev() {
        sums[index - 1] = solver.add(sums[index], values[index])?;
    }
    let mut before = Value::ZERO;
    for index in 1..values.len() {
        before = solver.add(before, values[index - 1])?;
        sums[index] = solver.add(before, sums[index])?;
    }
    Ok(sums)
}
