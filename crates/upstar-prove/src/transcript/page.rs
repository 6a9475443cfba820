//! The text of a transcript, which one thread at a time adds to.

use std::fmt::Write;
use std::sync::{Mutex, MutexGuard};

use rustc_hash::FxHashMap;
use upstar_check::rules::Position;
use upstar_value::{Lease, Value, Worker, lock};

use super::lemmas::{Lemma, Plan};
use super::sums::Standard;
use crate::Sink;
use crate::failure::Result;
use crate::game_lines::GameLines;

/// Lines are passed on once there are so many bytes of them.
const BLOCK_BYTES: usize = 1 << 16;
/// An allowance for a value's place in a table that may just have doubled, besides its text.
const BYTES_PER_VALUE: usize = 4 * size_of::<(Standard, Value)>();

pub(super) struct Page<'w>(Mutex<Text<'w>>);

pub(super) struct Text<'w> {
    sink: &'w mut Sink<'w>,
    /// The lines that have not been passed on.
    lines: String,
    pub(super) games: GameLines,
    /// The value of each part that has a line `value`, or whose image has.
    values: FxHashMap<Standard, Value>,
    lease: Lease,
    label_count: u32,
    /// Those of lemmas that have been forgotten.
    pub(super) free_labels: Vec<u32>,
}

impl<'w> Page<'w> {
    pub(super) fn new(worker: &Worker, sink: &'w mut Sink<'w>) -> Page<'w> {
        Page(Mutex::new(Text {
            sink,
            lines: String::new(),
            games: GameLines::default(),
            values: FxHashMap::default(),
            lease: worker.store().meter().lease(),
            label_count: 0,
            free_labels: Vec::new(),
        }))
    }

    pub(super) fn text(&self) -> MutexGuard<'_, Text<'w>> {
        lock(&self.0)
    }
}

impl Text<'_> {
    fn end_line(&mut self) -> Result<()> {
        self.lines.push('\n');
        if self.lines.len() >= BLOCK_BYTES {
            self.flush()?;
        }
        Ok(())
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        (self.sink)(&self.lines)?;
        self.lines.clear();
        Ok(())
    }

    /// No lemma gets one of the first so many labels, unless that was kept for it.
    pub(super) fn keep_labels(&mut self, count: u32) {
        self.label_count = count;
    }

    /// Writes the claim, and passes on all that is left.
    pub(super) fn finish(&mut self, claim: &str) -> Result<()> {
        let _ = writeln!(self.lines, "{claim}\nend");
        self.flush()
    }

    /// The word for a value, after any lines that it needs.
    pub(super) fn name(&mut self, worker: &mut Worker, value: Value) -> Result<String> {
        self.games.name(worker, value, &mut |_, line| {
            let _ = writeln!(self.lines, "{line}");
            Ok(())
        })
    }

    /// A position is needed only by the next line, so the same few labels serve for all.
    pub(super) fn write_position(
        &mut self,
        label: usize,
        ruleset: usize,
        position: &Position,
    ) -> Result<()> {
        let _ = write!(self.lines, "position {label} = {} {position}", ruleset + 1);
        self.end_line()
    }

    /// The value of a part, if a line gives it.
    pub(super) fn value(&self, part: &Standard) -> Option<Value> {
        self.values.get(part).copied()
    }

    /// Writes the value of a part, which must have no sign, unless another thread has. `proof` ends
    /// the line.
    pub(super) fn write_value(
        &mut self,
        worker: &mut Worker,
        part: &Standard,
        value: Value,
        proof: &str,
    ) -> Result<()> {
        if self.values.contains_key(part) {
            return Ok(());
        }
        let bytes = BYTES_PER_VALUE + part.position.text().len();
        self.lease.grow(bytes, worker.budget())?;
        self.values.insert(part.clone(), value);
        let name = self.name(worker, value)?;
        self.write_position(1, part.ruleset, &part.position)?;
        let _ = write!(self.lines, "value 1 = {name}{proof}");
        self.end_line()
    }

    /// Writes the values that a plan needs. Their lemmas must be written.
    pub(super) fn write_values(&mut self, worker: &mut Worker, plan: &Plan) -> Result<()> {
        for proved in &plan.values {
            let for_left = proved.at_least.written_label();
            let for_right = proved.at_most.written_label();
            let proof = format!(" by {for_left} -{for_right}");
            self.write_value(worker, &proved.part, proved.value, &proof)?;
        }
        Ok(())
    }

    /// Writes a lemma, unless another thread has. All that its plan needs must be written.
    pub(super) fn write_lemma(
        &mut self,
        worker: &mut Worker,
        lemma: &Lemma,
        plan: &Plan,
    ) -> Result<()> {
        if lemma.is_written() {
            return Ok(());
        }
        self.write_values(worker, plan)?;
        let value = self.name(worker, lemma.sum.value)?;
        for (label, term) in (1..).zip(&lemma.sum.terms) {
            self.write_position(label, term.ruleset, &term.position)?;
        }
        let ready = lemma.kept_label.or_else(|| self.free_labels.pop());
        let label = ready.unwrap_or_else(|| {
            self.label_count += 1;
            self.label_count
        });
        let _ = write!(self.lines, "lemma {label} = left wins");
        for (label, term) in (1..).zip(&lemma.sum.terms) {
            let sign = if term.negated { "-" } else { "" };
            let _ = write!(self.lines, " {sign}{label}");
        }
        let _ = write!(self.lines, " + {value} :");
        for reply in &plan.replies {
            reply.spell(&mut self.lines, false);
        }
        lemma.label.get_or_init(|| label);
        self.end_line()
    }
}
