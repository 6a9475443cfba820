//! Sums in which play need not end, and loopy values.

use upstar_rules::{Change, Move};
use upstar_solve::compound::Measure;
use upstar_solve::{MoveGraph, Part, Position, Solver};
use upstar_value::loopy::{self, Loopy, Smith};
use upstar_value::{Notation, Outcome, PlayConvention, Player, Store, Value, Worker};

use super::loopy_state::{LoopyState, LoopyTerm};
use super::{progress, short_sums};
use crate::error::{Error, Result, Topic};
use crate::kind::{Canonical, Description, Game, Kind, Successor, WinningMove};
use crate::length::Length;
use crate::referee::Referee;
use crate::scene::{Identity, PartView};
use crate::wording::parts;

/// The bytes of a new position that count as one step of work.
const BYTES_PER_STEP: u64 = 8;

pub(super) const DESCRIPTION: Description = Description {
    noun: "a loopy game, in which play need not end",
    hint: Some(
        "it can be added, compared and solved, and has an outcome, an onside and an offside",
    ),
};

#[derive(Clone, Default)]
pub(crate) struct LoopySum(LoopyState);

/// The terms of a sum in which play need not end.
pub struct LoopyTerms {
    /// All but the bare loopy values.
    pub position: Position,
    /// Those values.
    pub values: Vec<Loopy>,
}

impl Game {
    /// A sum of positions, from some of which play can repeat.
    pub fn loopy(position: Position) -> Game {
        Game::new(LoopySum(LoopyState {
            position,
            values: Vec::new(),
        }))
    }

    /// A position of rules that may not have been known to be sound, unless they have a fault.
    ///
    /// If play can repeat a position it is loopy, which misère play may not be.
    pub fn vetted(
        solver: &mut Solver,
        position: Position,
        convention: PlayConvention,
    ) -> Result<Game> {
        solver.spend(position.footprint() as u64 / BYTES_PER_STEP)?;
        match position.vet(solver)? {
            None => Ok(Game::under(convention, position)),
            Some(refusal) if refusal.is_cycle && convention == PlayConvention::Normal => {
                Ok(Game::loopy(position))
            }
            Some(refusal) if refusal.is_forbidden => Err(refusal.into()),
            Some(refusal) => Err(Error::from(refusal).about(Topic::FaultyRules)),
        }
    }

    /// Its terms, if it is a sum in which play need not end.
    pub fn as_loopy(&self) -> Option<LoopyTerms> {
        let LoopySum(state) = self.downcast()?;
        let is_position = |&part: &usize| state.value_at(part).is_none();
        let parts = (0..state.position.parts.len()).filter(is_position);
        Some(LoopyTerms {
            position: Position {
                parts: parts
                    .map(|part| state.position.parts[part].clone())
                    .collect(),
            },
            values: state.values.iter().map(|term| term.value.clone()).collect(),
        })
    }

    /// A bare loopy value.
    pub fn from_loopy_value(value: Loopy) -> Game {
        Game::new(LoopySum::from(value))
    }
}

impl From<Loopy> for LoopySum {
    fn from(value: Loopy) -> LoopySum {
        LoopySum(LoopyState {
            position: Part::from_value(Value::ZERO).into(),
            values: vec![LoopyTerm { part: 0, value }],
        })
    }
}

impl From<Position> for LoopySum {
    fn from(position: Position) -> LoopySum {
        LoopySum(LoopyState {
            position,
            values: Vec::new(),
        })
    }
}

/// Smith's value of a sum, if all its terms are impartial.
fn smith_sum(solver: &mut Solver, short: Value, graphs: &[MoveGraph]) -> Result<Option<Smith>> {
    let Some(heap) = solver.store().as_nimber(short) else {
        return Ok(None);
    };
    let mut total = Smith::Finite(heap);
    for graph in graphs {
        match Smith::new(solver, graph)? {
            Some(value) => total = total.plus(&value),
            None => return Ok(None),
        }
    }
    Ok(Some(total))
}

fn has_two_sides() -> Error {
    Error::input("a value with two sides has no moves of its own")
        .with_hint("ask for those of its onside or its offside")
}

impl LoopySum {
    pub(crate) fn add(&mut self, other: LoopySum) {
        let offset = self.part_count();
        let shifted = other.0.values.into_iter().map(|term| LoopyTerm {
            part: offset + term.part,
            ..term
        });
        self.0.values.extend(shifted);
        self.0.position.parts.extend(other.0.position.parts);
    }

    pub(crate) fn part_count(&self) -> usize {
        self.0.position.parts.len()
    }

    pub(crate) fn value(&self, solver: &mut Solver) -> Result<Loopy> {
        let loops = self.0.position.loops(solver)?;
        self.total(solver, loops.short, &loops.graphs)
    }

    fn total(&self, solver: &mut Solver, short: Value, graphs: &[MoveGraph]) -> Result<Loopy> {
        let mut total = Loopy::from(Value::ZERO);
        for graph in graphs {
            let value = Loopy::from_moves(solver, graph)?;
            total = total.plus(solver, &value)?;
        }
        for term in &self.0.values {
            total = total.plus(solver, &term.value)?;
        }
        Ok(total.plus(solver, &short.into())?)
    }

    /// The same sum with another value for each bare loopy value, and another position.
    fn map(
        &self,
        position: Position,
        mut change: impl FnMut(&Loopy) -> upstar_value::Result<Loopy>,
    ) -> Result<Game> {
        let mut values = self.0.values.clone();
        for term in &mut values {
            term.value = change(&term.value)?;
        }
        Ok(Game::new(LoopySum(LoopyState { position, values })))
    }

    /// The moves in the bare loopy values.
    fn value_moves(&self, solver: &mut Solver, player: Player) -> Result<Vec<Successor>> {
        let lease = solver.store().meter().lease();
        let mut moves = Vec::new();
        for (index, term) in self.0.values.iter().enumerate() {
            for option in term.value.options(solver, player)? {
                lease.grow(self.footprint(), solver.budget())?;
                let made = Move::new(
                    format!("move to {}", option.text(solver, Notation::Ascii)?),
                    Change::Unseen,
                );
                let mut next = self.clone();
                next.0.values[index].value = option;
                let successor = Successor::new(player, made, Game::new(next));
                moves.push(successor.in_part(term.part, self.part_count()));
            }
        }
        Ok(moves)
    }
}

impl Kind for LoopySum {
    fn convention(&self) -> PlayConvention {
        PlayConvention::Normal
    }

    fn description(&self) -> Description {
        DESCRIPTION
    }

    fn parts(&self) -> Vec<PartView> {
        short_sums::parts(&self.0.position)
    }

    fn part_state(&self, solver: &mut Solver, part: usize) -> Result<String> {
        match self.0.value_at(part) {
            Some(value) => Ok(value.text(solver, Notation::Ascii)?),
            None => parts::state(solver, &self.0.position.parts[part]),
        }
    }

    fn part_rules(&self, part: usize) -> Vec<String> {
        let of_part = &self.0.position.parts[part];
        let mut rules = parts::rules(of_part);
        // Every bare value gets the same words, so that they are said once.
        if !self.0.values.is_empty() && of_part.label.is_none() {
            rules.push("A pass is a move that changes nothing.".into());
        }
        rules
    }

    fn ruleset_parts(&self) -> &[Part] {
        &self.0.position.parts
    }

    fn is_impartial(&self) -> bool {
        self.0.values.is_empty() && self.0.position.is_impartial()
    }

    fn may_be_endless(&self) -> bool {
        true
    }

    /// A value with two sides stands for many games, which have different moves.
    fn has_moves(&self, solver: &mut Solver) -> Result<bool> {
        for term in &self.0.values {
            if term.value.check_settled().is_err() || !term.value.is_stopper(solver)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn why_no_moves(&self) -> Option<&'static str> {
        Some(
            "A loopy value with two sides stands for many games, which have different moves. Give \
             its onside, its offside or a position that has it.",
        )
    }

    fn moves(&self, referee: &mut Referee, player: Player) -> Result<Vec<Successor>> {
        let solver = referee.solver();
        if !self.has_moves(solver)? {
            return Err(has_two_sides());
        }
        let plays = self.0.position.moves(solver, player)?;
        solver.afford(self.footprint().saturating_mul(plays.len()))?;
        let wrap = |position| {
            let values = self.0.values.clone();
            Game::new(LoopySum(LoopyState { position, values }))
        };
        let mut moves = short_sums::successors(solver, &self.0.position, player, &plays, wrap)?;
        moves.extend(self.value_moves(solver, player)?);
        Ok(moves)
    }

    fn identity(&self, referee: &mut Referee) -> Result<Identity> {
        let mut identity = short_sums::identity(referee, &self.0.position)?;
        for term in &self.0.values {
            let text = term.value.text(referee.solver(), Notation::Ascii)?;
            identity.bytes.extend(text.bytes().chain([b'\n']));
        }
        Ok(identity)
    }

    fn winner(&self, referee: &mut Referee, first: Player) -> Result<Option<Player>> {
        Ok(self.outcome(referee)?.winner(first))
    }

    /// One position, or an impartial sum, needs no canonical form.
    fn outcome(&self, referee: &mut Referee) -> Result<Outcome> {
        let solver = referee.solver();
        let loops = self.0.position.loops(solver)?;
        if self.0.values.is_empty() {
            if let ([graph], Value::ZERO) = (&loops.graphs[..], loops.short) {
                return Ok(loopy::outcome(graph));
            }
            if let Some(value) = smith_sum(solver, loops.short, &loops.graphs)? {
                return Ok(value.outcome());
            }
        }
        let total = self.total(solver, loops.short, &loops.graphs)?;
        Ok(total.outcome(solver)?)
    }

    fn winning_moves(&self, referee: &mut Referee, player: Player) -> Result<Vec<WinningMove>> {
        let steps_before = referee.solver().steps();
        let moves = self.moves_with_result(referee, player, Some(player))?;
        let solver = referee.solver();
        let steps_taken = solver.steps() - steps_before;

        let options = moves.iter().filter_map(|made| {
            let LoopySum(next) = made.next.downcast()?;
            Some(progress::WinningOption {
                part: made.part,
                next,
            })
        });
        let verdicts = progress::judge(solver, &self.0, player, options.collect(), steps_taken)?;
        let judged = moves.into_iter().zip(verdicts);
        let mut winning: Vec<WinningMove> = judged
            .map(|(made, progress)| WinningMove { made, progress })
            .collect();
        winning.sort_by_key(|made| made.progress);
        Ok(winning)
    }

    fn length_of_play(
        &self,
        referee: &mut Referee,
        measure: Measure,
        first: Player,
    ) -> Result<Length> {
        if !self.has_moves(referee.solver())? {
            return match self.winner(referee, first)? {
                Some(_) => Err(has_two_sides()),
                None => Ok(Length::Drawn),
            };
        }
        Ok(progress::length(referee.solver(), &self.0, measure, first)?)
    }

    fn canonical(&self, solver: &mut Solver) -> Result<Canonical> {
        let value = self.value(solver)?;
        Ok(match value.as_short() {
            Some(g) => Canonical::Short(g),
            None => Canonical::Other(Game::from_loopy_value(value)),
        })
    }

    fn value_text(&self, solver: &mut Solver, notation: Notation) -> Result<Option<String>> {
        Ok(Some(self.value(solver)?.text(solver, notation)?))
    }

    fn part_value_text(
        &self,
        solver: &mut Solver,
        part: usize,
        notation: Notation,
    ) -> Result<Option<String>> {
        let alone = match self.0.value_at(part) {
            Some(value) => LoopySum::from(value.clone()),
            None => LoopySum::from(Position::from(self.0.position.parts[part].clone())),
        };
        alone.value_text(solver, notation)
    }

    fn nim_value(&self, referee: &mut Referee) -> Result<Option<Smith>> {
        if !self.0.values.is_empty() {
            return Ok(None);
        }
        let solver = referee.solver();
        let loops = self.0.position.loops(solver)?;
        smith_sum(solver, loops.short, &loops.graphs)
    }

    fn negative(&self, worker: &mut Worker) -> Result<Game> {
        let position = self.0.position.negative(worker)?;
        self.map(position, |value| value.negative(worker))
    }

    fn with_note(&self, part: usize, note: &str) -> Game {
        Game::new(LoopySum(LoopyState {
            position: short_sums::with_note(&self.0.position, part, note),
            values: self.0.values.clone(),
        }))
    }

    fn import(&self, worker: &mut Worker, source: &Store) -> Result<Option<Game>> {
        let position = self.0.position.import(worker, source)?;
        self.map(position, |value| value.import(worker, source))
            .map(Some)
    }

    fn footprint(&self) -> usize {
        let values = self.0.values.iter().map(|term| term.value.footprint());
        self.0.position.footprint() + values.sum::<usize>()
    }
}
