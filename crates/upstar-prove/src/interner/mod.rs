//! The plain positions that a proof has met, numbered, with their moves and values.

mod heap_table;
mod scores;

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use upstar_check::Side;
use upstar_check::rules::{Move, Position, Rules, SPLIT};
use upstar_rules::heap::HeapRules;
use upstar_solve::Solver;
use upstar_value::{ByPlayer, Lease, Options, PlayConvention, Player, Value, Working};

use crate::failure::{Failure, Result};
use crate::metering::run_plain_rules;
use crate::strategy::Sum;
use crate::text::Claimed;
pub(crate) use heap_table::HeapTable;
pub(crate) use scores::ScoredParts;

/// A name may spell out a large graph or set, which the plain rules hold too.
const BYTES_PER_BYTE_OF_NAME: usize = 8;
/// What the text of a position takes in a list of moves, besides its letters.
const BYTES_PER_TEXT: usize = 128;
/// An allowance for an entry in a list that may just have doubled, its text, and its slot in a map.
const BYTES_PER_POSITION: usize = 2 * size_of::<Entry>() + 80;
/// An allowance for the allocation of a list of moves.
const BYTES_PER_LIST: usize = 32;
/// The steps that are counted for a call of the plain rules, and for each move that it lists.
const STEPS_PER_CALL: u64 = 16;
const STEPS_PER_MOVE: u64 = 8;

/// The number of a position in a [`PositionInterner`].
pub(crate) type PositionId = u32;

/// A numbered position, perhaps with the players' roles swapped.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Term {
    pub(crate) position: PositionId,
    pub(crate) negated: bool,
}

impl Term {
    /// Whose moves in the position `player` has in this term.
    pub(crate) fn role(self, player: Player) -> Player {
        if self.negated {
            player.opponent()
        } else {
            player
        }
    }
}

/// The components that a move leaves.
pub(crate) type Parts = SmallVec<[PositionId; 4]>;

/// A ruleset as the certificate will name it.
pub(crate) struct Ruleset {
    pub(crate) name: String,
    /// Those of a rule file.
    pub(crate) lines: Vec<String>,
    pub(crate) table: Option<HeapTable>,
    pub(crate) rules: Rc<Rules>,
    ids: FxHashMap<Position, PositionId>,
}

impl Ruleset {
    /// Its name, whichever parts it has.
    pub(crate) fn unsplit_name(&self) -> &str {
        self.name.strip_prefix(SPLIT).unwrap_or(&self.name)
    }
}

/// A position, and what has been worked out about it.
struct Entry {
    ruleset: usize,
    position: Position,
    /// Its value, once the values of all that it can lead to are known too.
    value: Option<Value>,
    moves: ByPlayer<Option<Rc<[Parts]>>>,
    /// Many positions have their moves counted and never played, which saves splitting them.
    move_counts: ByPlayer<Option<u32>>,
}

pub(crate) struct PositionInterner {
    pub(crate) convention: PlayConvention,
    /// Whether a ruleset that has finer parts is given those.
    pub(crate) splits_finely: bool,
    pub(crate) rulesets: Vec<Ruleset>,
    entries: Vec<Entry>,
    /// For all that lasts as long as the proof.
    pub(crate) lease: Lease,
}

/// The checker's name for a player.
pub fn side(player: Player) -> Side {
    player.pick(Side::Left, Side::Right)
}

impl PositionInterner {
    pub(crate) fn new(solver: &Solver, convention: PlayConvention) -> PositionInterner {
        PositionInterner {
            convention,
            splits_finely: false,
            rulesets: Vec::new(),
            entries: Vec::new(),
            lease: solver.store().meter().lease(),
        }
    }

    /// The index of the ruleset with this name and these lines.
    pub(crate) fn ruleset(
        &mut self,
        solver: &Solver,
        mut name: String,
        lines: &[String],
    ) -> Result<usize> {
        let is_same = |known: &Ruleset| known.unsplit_name() == name && known.lines == lines;
        if let Some(index) = self.rulesets.iter().position(is_same) {
            return Ok(index);
        }
        let earlier = |label: usize| Some(self.rulesets.get(label.checked_sub(1)?)?.rules.clone());
        let read = |name: &str| {
            run_plain_rules(solver, |meter| {
                Rules::read_after(name, lines, &earlier, meter)
            })
        };
        let mut rules = read(&name)?;
        if self.splits_finely && rules.can_be_split() {
            name.insert_str(0, SPLIT);
            rules = read(&name)?;
        }
        self.lease
            .grow(BYTES_PER_BYTE_OF_NAME * name.len(), solver.budget())?;
        self.rulesets.push(Ruleset {
            name,
            lines: lines.into(),
            table: None,
            rules: Rc::new(rules),
            ids: FxHashMap::default(),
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
        let convention = match self.convention {
            // Misère nim values do not add, so heaps that split have no table.
            PlayConvention::Misere if rules.most_heaps() > 1 => return Ok(index),
            PlayConvention::Misere => PlayConvention::Misere,
            _ => PlayConvention::Normal,
        };
        let table = &mut self.rulesets[index].table;
        if !table.as_ref().is_some_and(|table| table.reaches(heap)) {
            *table = Some(HeapTable::reaching(
                solver,
                rules,
                convention,
                heap,
                &self.lease,
            )?);
        }
        Ok(index)
    }

    /// The position with this text, as it stands.
    pub(crate) fn read(&mut self, solver: &mut Solver, ruleset: usize, text: &str) -> Result<Term> {
        solver.spend(STEPS_PER_CALL + text.len() as u64)?;
        let rules = &self.rulesets[ruleset].rules;
        let position = run_plain_rules(solver, |meter| rules.position(text, meter))?;
        Ok(Term {
            position: self.intern(ruleset, position),
            negated: false,
        })
    }

    fn intern(&mut self, ruleset: usize, position: Position) -> PositionId {
        let ids = &mut self.rulesets[ruleset].ids;
        if let Some(&id) = ids.get(&position) {
            return id;
        }
        let id = self.entries.len() as PositionId;
        self.lease.force(BYTES_PER_POSITION + position.text().len());
        ids.insert(position.clone(), id);
        self.entries.push(Entry {
            ruleset,
            position,
            value: None,
            moves: ByPlayer::default(),
            move_counts: ByPlayer::default(),
        });
        id
    }

    fn entry(&self, id: PositionId) -> &Entry {
        &self.entries[id as usize]
    }

    pub(crate) fn position(&self, id: PositionId) -> &Position {
        &self.entry(id).position
    }

    pub(crate) fn ruleset_index(&self, id: PositionId) -> usize {
        self.entry(id).ruleset
    }

    pub(crate) fn ruleset_of(&self, id: PositionId) -> &Ruleset {
        &self.rulesets[self.ruleset_index(id)]
    }

    /// A term as it is typed in the calculator, unless that takes a rule file.
    pub(crate) fn spelling(&self, solver: &mut Solver, term: Term) -> Result<Option<String>> {
        let rules = &self.ruleset_of(term.position).rules;
        let position = self.position(term.position);
        let text = run_plain_rules(solver, |meter| rules.spelling(position, meter))?;
        let sign = if term.negated { "-" } else { "" };
        Ok(text.map(|text| format!("({sign}{text})")))
    }

    /// The components of some positions of one ruleset.
    fn split(
        &mut self,
        solver: &mut Solver,
        ruleset: usize,
        positions: &[Position],
    ) -> Result<Parts> {
        let length: usize = positions.iter().map(|position| position.text().len()).sum();
        solver.spend(STEPS_PER_CALL + length as u64)?;
        let rules = &self.rulesets[ruleset].rules;
        let parts = run_plain_rules(solver, |meter| rules.parts(positions, meter))?;
        Ok(parts
            .into_iter()
            .map(|part| self.intern(ruleset, part))
            .collect())
    }

    /// The components of a term.
    pub(crate) fn parts(&mut self, solver: &mut Solver, term: Term) -> Result<Vec<Term>> {
        let whole = self.position(term.position).clone();
        let parts = self.split(solver, self.ruleset_index(term.position), &[whole])?;
        Ok(parts
            .into_iter()
            .map(|position| Term { position, ..term })
            .collect())
    }

    /// The parts of the positions of a claim, in the checker's order, and the total of its values.
    pub(crate) fn sum_of(&mut self, solver: &mut Solver, claimed: &[Claimed]) -> Result<Sum> {
        let mut sum = Sum::default();
        for summand in claimed {
            match *summand {
                Claimed::Position(term) => sum.terms.extend(self.parts(solver, term)?),
                Claimed::Value(value) => sum.value = solver.add(sum.value, value)?,
            }
        }
        Ok(sum)
    }

    /// In a game without a score, who has won a sum if it is `stuck`'s turn and there is no move.
    pub(crate) fn winner_at_the_end(
        &self,
        solver: &Solver,
        terms: &[Term],
        stuck: Player,
    ) -> Result<Option<Player>> {
        let id = match self.convention {
            PlayConvention::Normal => return Ok(Some(stuck.opponent())),
            PlayConvention::Misere => return Ok(Some(stuck)),
            PlayConvention::Goal | PlayConvention::Score => terms[0].position,
        };
        let rules = &self.ruleset_of(id).rules;
        let winner = run_plain_rules(solver, |meter| {
            rules.final_winner(self.position(id), side(stuck), meter)
        })?;
        Ok(Player::BOTH
            .into_iter()
            .find(|&player| Some(side(player)) == winner))
    }

    /// A player's moves as the plain rules list them. Only their number is remembered.
    fn plain_moves(
        &mut self,
        solver: &mut Solver,
        id: PositionId,
        player: Player,
    ) -> Result<Vec<Move>> {
        let rules = &self.ruleset_of(id).rules;
        let position = self.position(id);
        let moves = run_plain_rules(solver, |meter| rules.moves(position, side(player), meter))?;
        self.entries[id as usize].move_counts[player] = Some(moves.len() as u32);
        solver.spend(STEPS_PER_CALL + STEPS_PER_MOVE * moves.len() as u64)?;
        Ok(moves)
    }

    /// A player's moves, in the checker's order.
    pub(crate) fn moves(
        &mut self,
        solver: &mut Solver,
        id: PositionId,
        player: Player,
    ) -> Result<Rc<[Parts]>> {
        if let Some(known) = &self.entry(id).moves[player] {
            return Ok(known.clone());
        }
        let ruleset = self.ruleset_index(id);
        let plain = self.plain_moves(solver, id, player)?;
        // The texts stay in memory until the last of them has been split.
        let text_bytes = |position: &Position| BYTES_PER_TEXT + position.text().len();
        let texts = solver.store().meter().lease();
        texts.force(plain.iter().flatten().map(text_bytes).sum());
        let moves: Rc<[Parts]> = plain
            .iter()
            .map(|left| self.split(solver, ruleset, left))
            .collect::<Result<_>>()?;
        let long_lists = moves.iter().filter(|parts| parts.spilled());
        let spilled: usize = long_lists.map(|parts| size_of_val(&parts[..])).sum();
        self.lease
            .force(BYTES_PER_LIST + size_of_val(&*moves) + spilled);
        self.entries[id as usize].moves[player] = Some(moves.clone());
        Ok(moves)
    }

    /// How many moves a player has in a term.
    pub(crate) fn move_count(
        &mut self,
        solver: &mut Solver,
        term: Term,
        player: Player,
    ) -> Result<u32> {
        let role = term.role(player);
        match self.entry(term.position).move_counts[role] {
            Some(count) => Ok(count),
            None => Ok(self.plain_moves(solver, term.position, role)?.len() as u32),
        }
    }

    /// Whether the two players have at most so many moves between them.
    pub(crate) fn has_at_most(
        &mut self,
        solver: &mut Solver,
        id: PositionId,
        most: u32,
    ) -> Result<bool> {
        let term = Term {
            position: id,
            negated: false,
        };
        let left = self.move_count(solver, term, Player::Left)?;
        Ok(left <= most && left + self.move_count(solver, term, Player::Right)? <= most)
    }

    /// The size of a heap, if its ruleset has a table.
    pub(crate) fn tabled_heap(&self, id: PositionId) -> Option<u64> {
        self.ruleset_of(id).table.as_ref()?;
        self.position(id).text().parse().ok()
    }

    /// The nim value of a heap, if its ruleset has a table.
    pub(crate) fn heap_value(&self, id: PositionId) -> Option<u64> {
        self.ruleset_of(id)
            .table
            .as_ref()?
            .value(self.tabled_heap(id)?)
    }

    /// The largest nim value that a table gives to any position that has been met.
    pub(crate) fn largest_heap_value(&self) -> Option<u64> {
        let ids = 0..self.entries.len() as PositionId;
        ids.filter_map(|id| self.heap_value(id)).max()
    }

    /// Its value, if that has been found from its moves.
    pub(crate) fn known_value(&self, id: PositionId) -> Option<Value> {
        self.entry(id).value
    }

    /// The same, or else its value in a table of heaps.
    pub(crate) fn ready_value(&self, solver: &mut Solver, id: PositionId) -> Result<Option<Value>> {
        match (self.known_value(id), self.heap_value(id)) {
            (None, Some(size)) => Ok(Some(solver.nimber(size)?)),
            (known, _) => Ok(known),
        }
    }

    /// Finds the value of a position and keeps it, if that takes at most so many steps.
    pub(crate) fn try_for_value(
        &mut self,
        solver: &mut Solver,
        id: PositionId,
        steps: u64,
    ) -> Result<()> {
        // `within` must see a halt, and every other failure passes through it.
        let result = solver.within(steps, |solver| match self.value(solver, id) {
            Err(Failure::Halt(halt)) => Err(halt),
            other => Ok(other),
        })?;
        result.transpose().map(drop)
    }

    /// The value under normal play, from a table or from the values of all options.
    pub(crate) fn value(&mut self, solver: &mut Solver, id: PositionId) -> Result<Value> {
        if let Some(known) = self.ready_value(solver, id)? {
            return Ok(known);
        }
        let mut options = solver.deeper(|solver| {
            ByPlayer::try_from_fn(|player| self.option_values(solver, id, player))
        })?;
        let value = solver.simplify(&mut options)?;
        self.entries[id as usize].value = Some(value);
        Ok(value)
    }

    fn option_values(
        &mut self,
        solver: &mut Solver,
        id: PositionId,
        player: Player,
    ) -> Result<Options> {
        let mut options = Options::new();
        for parts in self.moves(solver, id, player)?.iter() {
            let mut sum = Value::ZERO;
            for &part in parts {
                let value = self.value(solver, part)?;
                sum = solver.add(sum, value)?;
            }
            options.push(sum);
        }
        Ok(options)
    }
}
