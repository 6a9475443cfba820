//! The plain positions that a proof has met, numbered, with their moves and values.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use upstar_check::Side;
use upstar_check::rules::{Move, Position, Rules};
use upstar_rules::heap::HeapRules;
use upstar_solve::Solver;
use upstar_solve::heap::{Pattern, Theorem};
use upstar_value::{ByPlayer, Lease, PlayConvention, Player, Value, Working};

use crate::metering::plainly;
use crate::{Failure, Result};

/// The longest table of heaps in a certificate.
const MOST_HEAPS: u64 = 1 << 22;
/// A name may spell out a large graph or set, which the plain rules hold too.
const BYTES_PER_BYTE_OF_NAME: usize = 8;
/// What the text of a position takes in a list of moves, besides its letters.
const BYTES_PER_TEXT: usize = 128;

/// A numbered position, perhaps with the players' roles swapped.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Term {
    pub(crate) position: u32,
    pub(crate) negated: bool,
}

impl Term {
    pub(crate) fn role(self, player: Player) -> Player {
        if self.negated {
            player.opponent()
        } else {
            player
        }
    }
}

/// The parts that a move leaves.
pub(crate) type Parts = SmallVec<[u32; 4]>;

pub(crate) struct Table {
    pub(crate) values: Vec<u64>,
    pub(crate) pattern: Option<Pattern>,
}

pub(crate) struct Ruleset {
    pub(crate) name: String,
    pub(crate) lines: Vec<String>,
    pub(crate) rules: Rules,
    pub(crate) table: Option<Table>,
    numbers: FxHashMap<Position, u32>,
}

pub(crate) struct Place {
    pub(crate) ruleset: usize,
    pub(crate) position: Position,
    /// Its value, once the values of all that it can lead to are known too.
    pub(crate) value: Option<Value>,
    moves: ByPlayer<Option<Rc<[Parts]>>>,
    move_counts: ByPlayer<Option<u32>>,
}

pub(crate) struct PositionInterner {
    pub(crate) ending: PlayConvention,
    pub(crate) rulesets: Vec<Ruleset>,
    pub(crate) places: Vec<Place>,
    pub(crate) lease: Lease,
}

fn side(player: Player) -> Side {
    player.pick(Side::Left, Side::Right)
}

impl PositionInterner {
    pub(crate) fn new(solver: &Solver, ending: PlayConvention) -> PositionInterner {
        PositionInterner {
            ending,
            rulesets: Vec::new(),
            places: Vec::new(),
            lease: solver.store().meter().lease(),
        }
    }

    pub(crate) fn ruleset(
        &mut self,
        solver: &Solver,
        name: String,
        lines: &[String],
    ) -> Result<usize> {
        if let Some(index) = self
            .rulesets
            .iter()
            .position(|known| known.name == name && known.lines == lines)
        {
            return Ok(index);
        }
        let rules = plainly(solver, |meter| Rules::read(&name, lines, meter))?;
        self.lease
            .grow(BYTES_PER_BYTE_OF_NAME * name.len(), solver.budget())?;
        self.rulesets.push(Ruleset {
            name,
            lines: lines.into(),
            rules,
            table: None,
            numbers: FxHashMap::default(),
        });
        Ok(self.rulesets.len() - 1)
    }

    /// A heap game, with a table that reaches `heap` or proves a period, if its heaps have values.
    pub(crate) fn heap_ruleset(
        &mut self,
        solver: &mut Solver,
        rules: &Arc<HeapRules>,
        heap: u64,
    ) -> Result<usize> {
        let index = self.ruleset(solver, rules.to_string(), &[])?;
        let is_reached = self.rulesets[index]
            .table
            .as_ref()
            .is_some_and(|table| table.pattern.is_some() || table.values.len() as u64 > heap);
        if is_reached || (self.ending == PlayConvention::Misere && rules.most_heaps() > 1) {
            return Ok(index);
        }
        let ending = if self.ending == PlayConvention::Misere {
            PlayConvention::Misere
        } else {
            PlayConvention::Normal
        };
        let table = solver.with_sequence(rules, ending, |solver, sequence| {
            sequence.reach(solver, heap)?;
            // The checker's theorems need the length at which the engine's held, or two periods and a little.
            let length = |proof: upstar_solve::heap::Proof| {
                (proof.checked_to() + 1)
                    .max(proof.pattern().preperiod + 2 * proof.pattern().period + 1)
            };
            let proof = sequence
                .proof()
                .filter(|&proof| proof.theorem() != Theorem::Hexadecimal && length(proof) <= heap);
            let count = proof.map_or(heap.saturating_add(1), length);
            if count > MOST_HEAPS {
                return Err(Failure::Unsupported(format!(
                    "a certificate lists at most {MOST_HEAPS} heaps, and this needs more"
                )));
            }
            self.lease
                .grow(count as usize * size_of::<u64>(), solver.budget())?;
            let values = (0..count)
                .map(|heap| sequence.value(heap))
                .collect::<upstar_value::Result<_>>()?;
            Ok(Table {
                values,
                pattern: proof.map(|proof| proof.pattern()),
            })
        })?;
        self.rulesets[index].table = Some(table);
        Ok(index)
    }

    /// The position with this text, as it stands.
    pub(crate) fn read(&mut self, solver: &mut Solver, ruleset: usize, text: &str) -> Result<Term> {
        solver.spend(16 + text.len() as u64)?;
        let position = plainly(solver, |meter| {
            self.rulesets[ruleset].rules.position(text, meter)
        })?;
        Ok(Term {
            position: self.number(ruleset, position),
            negated: false,
        })
    }

    fn number(&mut self, ruleset: usize, position: Position) -> u32 {
        if let Some(&number) = self.rulesets[ruleset].numbers.get(&position) {
            return number;
        }
        let number = self.places.len() as u32;
        self.lease
            .force(2 * size_of::<Place>() + 80 + position.text().len());
        self.rulesets[ruleset]
            .numbers
            .insert(position.clone(), number);
        self.places.push(Place {
            ruleset,
            position,
            value: None,
            moves: ByPlayer::default(),
            move_counts: ByPlayer::default(),
        });
        number
    }

    pub(crate) fn place(&self, position: u32) -> &Place {
        &self.places[position as usize]
    }

    fn split(
        &mut self,
        solver: &mut Solver,
        ruleset: usize,
        positions: &[Position],
    ) -> Result<Parts> {
        solver.spend(
            16 + positions
                .iter()
                .map(|position| position.text().len() as u64)
                .sum::<u64>(),
        )?;
        let parts = plainly(solver, |meter| {
            self.rulesets[ruleset].rules.parts(positions, meter)
        })?;
        Ok(parts
            .into_iter()
            .map(|part| self.number(ruleset, part))
            .collect())
    }

    /// Whether a player has reached the goal, in a game that has one.
    pub(crate) fn has_won(&self, solver: &Solver, position: u32, player: Player) -> Result<bool> {
        let Place {
            ruleset, position, ..
        } = self.place(position);
        plainly(solver, |meter| {
            self.rulesets[*ruleset]
                .rules
                .has_won(position, side(player), meter)
        })
    }

    /// The independent parts of a term.
    pub(crate) fn parts(&mut self, solver: &mut Solver, term: Term) -> Result<Vec<Term>> {
        let place = self.place(term.position);
        let whole = place.position.clone();
        let parts = self.split(solver, place.ruleset, &[whole])?;
        Ok(parts
            .into_iter()
            .map(|position| Term { position, ..term })
            .collect())
    }

    fn plain_moves(
        &mut self,
        solver: &mut Solver,
        position: u32,
        player: Player,
    ) -> Result<Vec<Move>> {
        let place = &mut self.places[position as usize];
        let rules = &self.rulesets[place.ruleset].rules;
        let moves = plainly(solver, |meter| {
            rules.moves(&place.position, side(player), meter)
        })?;
        place.move_counts[player] = Some(moves.len() as u32);
        solver.spend(16 + 8 * moves.len() as u64)?;
        Ok(moves)
    }

    /// A player's moves, in the checker's order.
    pub(crate) fn moves(
        &mut self,
        solver: &mut Solver,
        position: u32,
        player: Player,
    ) -> Result<Rc<[Parts]>> {
        if let Some(known) = &self.place(position).moves[player] {
            return Ok(known.clone());
        }
        let ruleset = self.place(position).ruleset;
        let plain = self.plain_moves(solver, position, player)?;
        // The texts stay in memory until the last of them has been split.
        let texts = solver.store().meter().lease();
        texts.force(
            plain
                .iter()
                .flatten()
                .map(|left| BYTES_PER_TEXT + left.text().len())
                .sum(),
        );
        let moves: Rc<[Parts]> = plain
            .iter()
            .map(|left| self.split(solver, ruleset, left))
            .collect::<Result<_>>()?;
        let spilled: usize = moves
            .iter()
            .filter(|parts| parts.spilled())
            .map(|parts| size_of_val(&parts[..]))
            .sum();
        self.lease.force(32 + size_of_val(&*moves) + spilled);
        self.places[position as usize].moves[player] = Some(moves.clone());
        Ok(moves)
    }

    pub(crate) fn move_count(
        &mut self,
        solver: &mut Solver,
        position: u32,
        player: Player,
    ) -> Result<u32> {
        match self.place(position).move_counts[player] {
            Some(count) => Ok(count),
            None => Ok(self.plain_moves(solver, position, player)?.len() as u32),
        }
    }

    /// The nim value of a heap, if its ruleset has a table.
    pub(crate) fn heap_value(&self, position: u32) -> Option<u64> {
        let place = self.place(position);
        let table = self.rulesets[place.ruleset].table.as_ref()?;
        let heap: u64 = place.position.text().parse().ok()?;
        table
            .values
            .get(usize::try_from(heap).unwrap_or(usize::MAX))
            .copied()
            .or_else(|| {
                let Pattern {
                    preperiod,
                    period,
                    saltus,
                } = table.pattern?;
                table.values[(preperiod + (heap - preperiod) % period) as usize]
                    .checked_add(((heap - preperiod) / period).checked_mul(saltus)?)
            })
    }

    /// The value under normal play, from the values of all options.
    pub(crate) fn value(&mut self, solver: &mut Solver, position: u32) -> Result<Value> {
        if let Some(known) = self.place(position).value {
            return Ok(known);
        } else if let Some(size) = self.heap_value(position) {
            return Ok(solver.nimber(size)?);
        }
        let mut options = solver.deeper(|solver| {
            ByPlayer::try_from_fn(|player| {
                let moves = self.moves(solver, position, player)?;
                let sum = |parts: &Parts| {
                    parts.iter().try_fold(Value::ZERO, |sum, &part| {
                        self.value(solver, part)
                            .and_then(|value| Ok(solver.add(sum, value)?))
                    })
                };
                moves.iter().map(sum).collect::<Result<_>>()
            })
        })?;
        let value = solver.simplify(&mut options)?;
        self.places[position as usize].value = Some(value);
        Ok(value)
    }
}
