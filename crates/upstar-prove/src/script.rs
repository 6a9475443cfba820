//! The text of a certificate as it grows, with a line for each position that it names.

use std::fmt::{self, Write};

use rustc_hash::FxHashMap;
use upstar_check::certificate::{HEADING, Version};
use upstar_solve::Solver;
use upstar_solve::heap::Pattern;
use upstar_value::{PlayConvention, Worker};

use crate::failure::Result;
use crate::interner::{HeapTable, PositionId, PositionInterner, Term};

/// An allowance for remembering the label of a line.
const BYTES_PER_LABEL: usize = 32;

pub(crate) struct Script {
    text: String,
    /// The label of each position that has its line, counted from 1.
    positions: FxHashMap<PositionId, usize>,
}

impl Script {
    /// The heading, the rules and the tables of heaps. The version is later if the rules need that.
    pub(crate) fn new(
        solver: &mut Solver,
        interner: &PositionInterner,
        version: Version,
    ) -> Result<Script> {
        let ending = match interner.convention {
            PlayConvention::Normal => "normal",
            PlayConvention::Misere => "misere",
            PlayConvention::Goal => "goal",
            PlayConvention::Score => "score",
        };
        let needed = interner
            .rulesets
            .iter()
            .map(|ruleset| ruleset.rules.version());
        let version = needed.fold(version, Version::max);
        let mut text = format!("{HEADING} {}\nending {ending}\n", version as u8);
        for (label, ruleset) in (1..).zip(&interner.rulesets) {
            for line in &ruleset.lines {
                text += &format!("text {line}\n");
            }
            text += &format!("rules {label} = {}\n", ruleset.name);
            let Some(HeapTable { values, pattern }) = &ruleset.table else {
                continue;
            };
            text += &format!("heaps {label} =");
            for value in values {
                let word = format!(" {value}");
                interner.lease.force(2 * word.len());
                solver.spend(2)?;
                text += &word;
            }
            text.push('\n');
            if let Some(Pattern {
                preperiod,
                period,
                saltus,
            }) = pattern
            {
                text += &format!("period {label} = {period} from {preperiod} saltus {saltus}\n");
            }
        }
        Ok(Script {
            text,
            positions: FxHashMap::default(),
        })
    }

    pub(crate) fn line(
        &mut self,
        worker: &mut Worker,
        interner: &PositionInterner,
        line: fmt::Arguments,
    ) -> Result<()> {
        let before = self.text.len();
        writeln!(self.text, "{line}").expect("a string takes any text");
        // The text may just have doubled its room.
        let bytes = 2 * (self.text.len() - before) + BYTES_PER_LABEL;
        interner.lease.grow(bytes, worker.budget())?;
        Ok(worker.spend(16)?)
    }

    /// The label of a position, which gets its line now if it has none.
    pub(crate) fn position(
        &mut self,
        solver: &mut Solver,
        interner: &PositionInterner,
        id: PositionId,
    ) -> Result<usize> {
        if let Some(&label) = self.positions.get(&id) {
            return Ok(label);
        }
        let label = self.positions.len() + 1;
        self.positions.insert(id, label);
        let ruleset = interner.ruleset_index(id) + 1;
        let position = interner.position(id);
        let line = format_args!("position {label} = {ruleset} {position}");
        self.line(solver, interner, line)?;
        Ok(label)
    }

    /// The names of some terms, each after a space.
    pub(crate) fn terms(
        &mut self,
        solver: &mut Solver,
        interner: &PositionInterner,
        terms: &[Term],
    ) -> Result<String> {
        let mut names = String::new();
        for term in terms {
            let sign = if term.negated { "-" } else { "" };
            let label = self.position(solver, interner, term.position)?;
            names += &format!(" {sign}{label}");
        }
        Ok(names)
    }

    /// The whole certificate, with these words after `claim`.
    pub(crate) fn claim(self, words: &str) -> String {
        self.text + "claim " + words + "\nend\n"
    }

    /// The lines so far, for a proof that names no positions.
    pub(crate) fn into_text(self) -> String {
        self.text
    }
}
