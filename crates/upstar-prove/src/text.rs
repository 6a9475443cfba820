//! Writing lemmas and values out, with each line after those that it relies on, and nothing that it does not
//! need.

use std::fmt;

use rustc_hash::{FxHashMap, FxHashSet};
use upstar_check::certificate::Version;
use upstar_solve::Solver;
use upstar_value::{PlayConvention, Player, Value, Worker, Working};

use crate::claim::Claim;
use crate::failure::Result;
use crate::game_lines::GameLines;
use crate::interner::{PositionId, Term};
use crate::script::Script;
use crate::strategy::Prover;
use crate::strategy::proof::{Evidence, LemmaId, Move};

/// A term of a claim.
pub(crate) enum Claimed {
    Position(Term),
    Value(Value),
}

/// Each method writes whatever lines its item needs that are not there yet, and returns the word by
/// which later lines refer to it.
pub(crate) struct Writer<'a, 's> {
    solver: &'a mut Solver<'s>,
    prover: &'a mut Prover,
    script: Script,
    games: GameLines,
    /// The label of each that has its line, counted from 1.
    lemmas: FxHashMap<LemmaId, usize>,
    /// The positions that have a `value` line.
    valued: FxHashSet<PositionId>,
}

impl<'s> Working<'s> for Writer<'_, 's> {
    fn worker(&mut self) -> &mut Worker<'s> {
        self.solver
    }
}

impl<'a, 's> Writer<'a, 's> {
    pub(crate) fn new(
        solver: &'a mut Solver<'s>,
        prover: &'a mut Prover,
        version: Version,
    ) -> Result<Self> {
        Ok(Writer {
            script: Script::new(solver, &prover.interner, version)?,
            solver,
            prover,
            games: GameLines::default(),
            lemmas: FxHashMap::default(),
            valued: FxHashSet::default(),
        })
    }

    /// What a claim says of its sum.
    pub(crate) fn assertion(&mut self, claim: &Claim) -> Result<String> {
        claim.assertion(|value| self.value(value))
    }

    /// The terms of a claim, each after a space.
    pub(crate) fn names(&mut self, terms: &[Claimed]) -> Result<String> {
        let mut names = String::new();
        for term in terms {
            names += &match *term {
                Claimed::Position(term) => self.terms(&[term])?,
                Claimed::Value(value) => format!(" {}", self.value(value)?),
            };
        }
        Ok(names)
    }

    /// The whole certificate.
    pub(crate) fn claim(
        mut self,
        assertion: &str,
        names: &str,
        evidence: &[Evidence],
    ) -> Result<String> {
        let evidence = self.evidence_list(evidence)?;
        let interner = &self.prover.interner;
        if interner.convention == PlayConvention::Normal {
            self.games.require_small(interner.largest_heap_value())?;
        }
        Ok(self
            .script
            .claim(&format!("{assertion} of{names} by{evidence}")))
    }

    fn line(&mut self, line: fmt::Arguments) -> Result<()> {
        self.script.line(self.solver, &self.prover.interner, line)
    }

    /// `*n`, or `gG` for a line `game G`.
    fn value(&mut self, g: Value) -> Result<String> {
        let interner = &self.prover.interner;
        self.games.name(self.solver, g, &mut |worker, line| {
            self.script.line(worker, interner, format_args!("{line}"))
        })
    }

    /// Each term after a space.
    fn terms(&mut self, terms: &[Term]) -> Result<String> {
        self.script.terms(self.solver, &self.prover.interner, terms)
    }

    /// Writes the value of a position, after those of all that it can lead to. A heap of a table
    /// needs no such line.
    fn value_line(&mut self, id: PositionId) -> Result<()> {
        let Some(value) = self.prover.interner.known_value(id) else {
            return Ok(());
        };
        if !self.valued.insert(id) {
            return Ok(());
        }
        for player in Player::BOTH {
            let moves = self.prover.interner.moves(self.solver, id, player)?;
            for &part in moves.iter().flatten() {
                self.deeper(|writer| writer.value_line(part))?;
            }
        }
        let value = self.value(value)?;
        let label = self
            .script
            .position(self.solver, &self.prover.interner, id)?;
        self.line(format_args!("value {label} = {value}"))
    }

    /// `2.5:L`, `g7:L` or `L`, where L is a lemma or `.`.
    fn evidence(&mut self, evidence: &Evidence) -> Result<String> {
        for &position in &evidence.valued {
            self.value_line(position)?;
        }
        let lemma = match evidence.lemma {
            Some(lemma) => self.deeper(|writer| writer.lemma(lemma))?.to_string(),
            None => ".".into(),
        };
        Ok(match evidence.made {
            Some(Move::InTerm { term, choice }) => format!("{}.{}:{lemma}", term + 1, choice + 1),
            Some(Move::InValue(value)) => format!("{}:{lemma}", self.value(value)?),
            None => lemma,
        })
    }

    /// Each piece of evidence after a space.
    fn evidence_list(&mut self, all: &[Evidence]) -> Result<String> {
        let mut list = String::new();
        for evidence in all {
            list.push(' ');
            list += &self.evidence(evidence)?;
        }
        Ok(list)
    }

    /// Promises every lemma that a player survives, and then writes them. They may rely on each
    /// other.
    pub(crate) fn write_draws(&mut self) -> Result<()> {
        let is_draw = |&id: &LemmaId| !self.prover.lemmas[id as usize].aim.must_win;
        let draws = Vec::from_iter((0..self.prover.lemmas.len() as LemmaId).filter(is_draw));
        for &id in &draws {
            let statement = self.statement(id)?;
            let label = self.new_label(id);
            self.line(format_args!("promise {label} = {statement}"))?;
        }
        for id in draws {
            self.write_lemma(id)?;
        }
        Ok(())
    }

    fn lemma(&mut self, id: LemmaId) -> Result<usize> {
        match self.lemmas.get(&id) {
            Some(&label) => Ok(label),
            None => self.write_lemma(id),
        }
    }

    fn write_lemma(&mut self, id: LemmaId) -> Result<usize> {
        // A lemma is written once, so its replies are not needed again.
        let replies = std::mem::take(&mut self.prover.lemmas[id as usize].replies);
        let replies = self.evidence_list(&replies)?;
        let statement = self.statement(id)?;
        let label = self.new_label(id);
        self.line(format_args!("lemma {label} = {statement} :{replies}"))?;
        Ok(label)
    }

    /// A lemma that has been promised keeps the label that it has.
    fn new_label(&mut self, id: LemmaId) -> usize {
        let next = self.lemmas.len() + 1;
        *self.lemmas.entry(id).or_insert(next)
    }

    /// Like `left wins 3 -4 + g2`.
    fn statement(&mut self, id: LemmaId) -> Result<String> {
        let lemma = &self.prover.lemmas[id as usize];
        let aim = lemma.aim;
        let sum = lemma.sum.clone();
        let terms = self.terms(&sum.terms)?;
        let value = self.value(sum.value)?;
        let result = if aim.must_win { "wins" } else { "survives" };
        Ok(format!("{} {result}{terms} + {value}", aim.player))
    }
}
