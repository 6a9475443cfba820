//! All that the lines so far have established.

use std::collections::HashSet;
use std::rc::Rc;

use super::bounds::Target;
use super::clock::Clock;
use super::families::FamilyProof;
use super::heaps::Table;
use super::links::{Frame, Link};
use super::syntax::{Aim, Ending, Label, TermName};
use super::values::{Value, Values};
use super::{Share, Version};
use crate::budget::{ALLOCATION, entry_bytes};
use crate::fault::{Quoted, Result, require};
use crate::hashing::Map;
use crate::rules::{Move, Position, Rules};
use crate::{Meter, Side};

/// A ruleset, and what has been proved of its positions.
pub(super) struct Ruleset {
    pub(super) rules: Rc<Rules>,
    pub(super) values: Map<Position, Value>,
    pub(super) table: Option<Table>,
}

/// A position of a ruleset, perhaps with the players' roles swapped.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Term {
    /// Its index.
    pub(super) ruleset: usize,
    pub(super) position: Position,
    pub(super) negated: bool,
}

impl Term {
    /// Whose moves in the position a player has in this term.
    pub(super) fn role(&self, side: Side) -> Side {
        if self.negated { side.opponent() } else { side }
    }

    pub(super) fn negative(&self) -> Term {
        Term {
            negated: !self.negated,
            ..self.clone()
        }
    }

    /// What it takes in a list.
    pub(super) fn bytes(&self) -> usize {
        size_of::<Term>() + ALLOCATION + self.position.text().len()
    }

    /// Its size, if its position is one heap.
    pub(super) fn heap(&self) -> Option<u64> {
        self.position.text().parse().ok()
    }
}

/// Terms and a value. Under misère play the value is a real heap of Nim.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Sum {
    pub(super) terms: Vec<Term>,
    pub(super) value: Value,
}

/// The aim is achieved in this sum if the opponent starts.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Lemma {
    pub(super) aim: Aim,
    pub(super) sum: Sum,
}

impl Lemma {
    pub(super) fn bytes(&self) -> usize {
        let terms: usize = self.sum.terms.iter().map(Term::bytes).sum();
        entry_bytes::<Lemma>() + ALLOCATION + terms
    }
}

/// The target is reached in the sum of these terms if the opponent starts.
pub(super) struct Bound {
    pub(super) target: Target,
    pub(super) terms: Vec<Term>,
}

pub(super) struct Checker<'a> {
    pub(super) meter: &'a Meter<'a>,
    pub(super) version: Version,
    pub(super) ending: Ending,
    share: Share,
    /// How many lines have had proofs that can be shared out.
    proof_count: usize,
    /// The lines of a rule file that wait for their `rules` line.
    pub(super) text: Vec<String>,
    pub(super) rulesets: Vec<Ruleset>,
    pub(super) positions: Vec<Term>,
    pub(super) values: Values<'a>,
    pub(super) lemmas: Vec<Lemma>,
    /// The labels of the lemmas that are promised, and not yet proved.
    pub(super) promises: HashSet<Label>,
    /// That of the links to come.
    pub(super) frame: Option<Frame>,
    pub(super) links: Vec<Link>,
    pub(super) clock: Option<Clock>,
    pub(super) bounds: Vec<Bound>,
    pub(super) family: Option<FamilyProof>,
}

impl<'a> Checker<'a> {
    pub(super) fn new(
        version: Version,
        ending: Ending,
        share: Share,
        meter: &'a Meter<'a>,
    ) -> Self {
        Checker {
            meter,
            version,
            ending,
            share,
            proof_count: 0,
            text: Vec::new(),
            rulesets: Vec::new(),
            positions: Vec::new(),
            values: Values::new(meter),
            lemmas: Vec::new(),
            promises: HashSet::new(),
            frame: None,
            links: Vec::new(),
            clock: None,
            bounds: Vec::new(),
            family: None,
        }
    }

    /// Whether the proof on this line is for this thread to verify. Every thread asks it of the same
    /// lines.
    pub(super) fn takes_next_proof(&mut self) -> bool {
        self.proof_count += 1;
        self.proof_count % self.share.count == self.share.index
    }

    pub(super) fn term(&self, name: TermName) -> Result<Term> {
        let term = &self.positions[name.position.earlier(&self.positions, "position")?];
        require(
            self.ending != Ending::Goal || !name.negated,
            "a game with a goal has no negative",
        )?;
        Ok(Term {
            negated: name.negated,
            ..term.clone()
        })
    }

    pub(super) fn rules(&self, term: &Term) -> &Rules {
        &self.rulesets[term.ruleset].rules
    }

    /// What each of a player's moves leaves of a term, before it is split.
    pub(super) fn moves(&self, term: &Term, side: Side) -> Result<Vec<Move>> {
        let rules = self.rules(term);
        let moves = rules.moves(&term.position, term.role(side), self.meter);
        moves.map_err(|fault| fault.at(format_args!("at {}", Quoted(term.position.text()))))
    }

    pub(super) fn can_move(&self, term: &Term, side: Side) -> Result<bool> {
        let _scratch = self.meter.scratch();
        Ok(!self.moves(term, side)?.is_empty())
    }

    /// The independent parts of some positions that came from a term.
    pub(super) fn parts(&self, term: &Term, positions: &[Position]) -> Result<Vec<Term>> {
        let parts = self.rules(term).parts(positions, self.meter)?;
        Ok(parts
            .into_iter()
            .map(|position| Term { position, ..*term })
            .collect())
    }

    /// What a line of heaps gives for a heap: its nim value, or the margin of whoever starts.
    pub(super) fn heap_value(&self, term: &Term) -> Option<u64> {
        let table = self.rulesets[term.ruleset].table.as_ref()?;
        table.value(term.heap()?)
    }
}
