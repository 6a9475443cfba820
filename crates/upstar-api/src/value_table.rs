//! The values and outcomes of a partizan heap game, or of a game of two numbers.

use std::fmt::{self, Formatter};

use serde_json::{Value as Json, json};
use upstar_draw::{Label, Picture, Tile, spreadsheet};
use upstar_rules::OutcomeCycle;
use upstar_solve::Solver;
use upstar_value::{Outcome, Player, Working};

use crate::HeapRequest;
use crate::{Error, ErrorKind, Result, Style};
use upstar_draw::table;
use upstar_lang::eval::Evaluator;
use upstar_lang::object::Object;

/// For one number and for two: the last by default, and the last that may be asked for.
const DEFAULT_LAST: [u64; 2] = [30, 15];
const MOST_LAST: [u64; 2] = [100_000, 300];
/// A table with no stated end stops after about a second, or before a value with a longer text.
const DEFAULT_STEPS: u64 = 20_000_000;
const LONGEST_DEFAULT: [usize; 2] = [100, 24];
/// The heaps in one row of the picture of a game of one number.
const ROW: usize = 20;

#[derive(Clone, Debug)]
struct Entry {
    outcome: Outcome,
    /// The value, or in an impartial game the nim value. A partizan game under misère play has none.
    value: Option<String>,
    /// The nim value, or the average of the stops.
    size: f64,
}

/// A table of small positions. Its `Display` is the report in words.
#[derive(Clone, Debug)]
pub struct ValueTable {
    ruleset: String,
    /// The names of the one or two numbers.
    axes: Vec<String>,
    is_impartial: bool,
    /// One row, for a game of one number.
    rows: Vec<Vec<Entry>>,
    cycle: Option<OutcomeCycle>,
}

fn entry(solver: &mut Solver, game: &Object, is_impartial: bool, style: Style) -> Result<Entry> {
    if is_impartial && let Some(n) = game.nim_value(solver)? {
        return Ok(Entry {
            outcome: if n == 0 {
                Outcome::Previous
            } else {
                Outcome::Next
            },
            value: Some(n.to_string()),
            size: n as f64,
        });
    } else if !game.is_ordinary() {
        return Ok(Entry {
            outcome: game
                .to_game(solver)?
                .outcome(&mut upstar_game::Referee::new(solver))?,
            value: None,
            size: 0.0,
        });
    }
    let (g, store) = (game.to_value(solver)?, solver.store());
    let stops = Player::BOTH.map(|player| {
        store
            .dyadic(store.stop(g, player))
            .to_rational()
            .to_f64()
            .value()
    });
    Ok(Entry {
        outcome: store.outcome(g),
        value: Some(
            Style {
                shorten_at: None,
                ..style
            }
            .value_text(solver, g)?,
        ),
        size: (stops[0] + stops[1]).abs() / 2.0,
    })
}

impl ValueTable {
    /// The table of a ruleset, unless it is no game of one or two numbers.
    pub(crate) fn new(
        evaluator: &mut Evaluator,
        ruleset: &Object,
        request: HeapRequest,
    ) -> Result<ValueTable> {
        let mut table = ValueTable::empty(evaluator, ruleset, request)?;
        table.fill(evaluator, ruleset, request)?;
        Ok(table)
    }

    /// The same with no entries yet.
    pub(crate) fn empty(
        evaluator: &mut Evaluator,
        ruleset: &Object,
        request: HeapRequest,
    ) -> Result<ValueTable> {
        let original = ruleset.lineage().last().unwrap_or(ruleset);
        let dimensions = if let Object::Ruleset(rules) = original {
            rules.dimensions()
        } else {
            None
        };
        if let Some(names) = dimensions.filter(|names| !(1..=2).contains(&names.len())) {
            let what = if names.is_empty() {
                "a strip or a graph".into()
            } else {
                format!("{} numbers", names.len())
            };
            return Err(Error::input(format!(
                "a table is for positions of one or two numbers, but these rules take {what}"
            )));
        }
        let mut sample = |numbers: &[u64]| match evaluator.apply_to_numbers(ruleset, numbers) {
            Ok(Object::Game(game)) if game.may_be_endless() => Err(game
                .mismatch("a position whose play must end")
                .with_hint("a table has no repeated positions, such as a move that takes 0 makes")),
            Ok(Object::Game(game)) => Ok(Ok(game.position().is_some() && game.is_impartial())),
            Ok(number) if number.is_game() => Ok(Ok(false)),
            Ok(other) => Ok(Err(other.mismatch("a position"))),
            Err(error) if error.kind() == ErrorKind::Input => Ok(Err(error)),
            Err(error) => Err(error),
        };
        let (count, is_impartial) = match sample(&[1])? {
            Ok(is_impartial) => (1, is_impartial),
            // A rule file's own fault says more than that the ruleset is of the wrong kind.
            Err(first) => (
                2,
                sample(&[2, 2])?.map_err(|second| {
                    [first, second].into_iter().find(|error| *error.topic() == upstar_game::Topic::FaultyRules).unwrap_or_else(
                        || {
                            ruleset.mismatch("a ruleset of one or two numbers").with_hint(
                                "give one like kayles, subtraction([1, 3, 4]), partizan_kayles or wythoff",
                            )
                        },
                    )
                })?,
            ),
        };
        if request.until_proved || request.compare.is_some() {
            return Err(Error::input(
                "--prove and --compare are for impartial games of one heap",
            ));
        }
        let stated = request.show.max(request.up_to);
        if stated > Some(MOST_LAST[count - 1]) {
            return Err(Error::too_large(format!(
                "a table of these values goes up to at most {}",
                MOST_LAST[count - 1]
            )));
        }
        let named = if let Object::Builtin(builtin) = original {
            builtin
                .signatures()
                .iter()
                .find(|names| names.len() == count)
        } else {
            None
        };
        let axes = named
            .copied()
            .unwrap_or([&["heap"][..], &["first", "second"]][count - 1])
            .iter()
            .map(|name| name.to_string())
            .collect();
        let axes = dimensions
            .filter(|names| names.len() == count)
            .map_or(axes, <[String]>::to_vec);
        Ok(ValueTable {
            ruleset: ruleset.text(evaluator.solver, Style::default())?,
            axes,
            is_impartial,
            rows: Vec::new(),
            cycle: None,
        })
    }

    /// Works out the entries, from the smallest up. If it is stopped, the table has those that were done.
    pub(crate) fn fill(
        &mut self,
        evaluator: &mut Evaluator,
        ruleset: &Object,
        request: HeapRequest,
    ) -> Result<()> {
        let count = self.axes.len();
        let stated = request.show.max(request.up_to);
        let (end, lease) = (
            evaluator.solver.steps() + DEFAULT_STEPS,
            evaluator.solver.store().meter().lease(),
        );
        for size in 0..=stated.unwrap_or(DEFAULT_LAST[count - 1]) {
            // The corner comes first, since the work for it serves the rest.
            let others = (0..size)
                .flat_map(|other| [vec![size, other], vec![other, size]])
                .filter(|_| count == 2);
            let mut shell = Vec::new();
            for numbers in [vec![size; count]].into_iter().chain(others) {
                let game = evaluator.apply_to_numbers(ruleset, &numbers)?;
                let find =
                    |solver: &mut Solver| entry(solver, &game, self.is_impartial, request.style);
                let found = match stated {
                    Some(_) => Some(find(evaluator.solver)?),
                    None => {
                        let steps = end.saturating_sub(evaluator.solver.steps());
                        let found = evaluator.solver.within(steps, |solver| {
                            find(solver).map_or_else(
                                |error| solver.poll().map(|()| Err(error)),
                                |entry| Ok(Ok(entry)),
                            )
                        })?;
                        found.transpose()?.filter(|entry| {
                            entry
                                .value
                                .as_ref()
                                .is_none_or(|text| text.len() <= LONGEST_DEFAULT[count - 1])
                        })
                    }
                };
                let Some(found) = found else {
                    return self.prove_cycle(evaluator.solver, ruleset);
                };
                lease.grow(
                    128 + found.value.as_ref().map_or(0, |text| 3 * text.len()),
                    evaluator.solver.budget(),
                )?;
                shell.push(found);
            }
            self.extend(shell);
        }
        self.prove_cycle(evaluator.solver, ruleset)
    }

    /// Adds a corner, followed by the entries of its row and its column in turn.
    fn extend(&mut self, shell: Vec<Entry>) {
        let mut last_row: Vec<Entry> = shell[1..]
            .iter()
            .step_by(2)
            .chain(&shell[..1])
            .cloned()
            .collect();
        match self.rows.first_mut() {
            Some(row) if self.axes.len() == 1 => row.append(&mut last_row),
            _ => {
                self.rows
                    .iter_mut()
                    .zip(shell.into_iter().skip(2).step_by(2))
                    .for_each(|(row, entry)| row.push(entry));
                self.rows.push(last_row);
            }
        }
    }

    fn prove_cycle(&mut self, solver: &mut Solver, ruleset: &Object) -> Result<()> {
        let partizan = if let Object::Ruleset(rules) = ruleset {
            rules.as_partizan()
        } else {
            None
        };
        if let Some((rules, is_misere)) = partizan {
            self.cycle = rules.outcome_cycle(solver, is_misere)?;
        }
        Ok(())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The last number in the table.
    pub fn last(&self) -> u64 {
        self.rows.first().map_or(0, |row| row.len() as u64 - 1)
    }

    fn kind(&self) -> &'static str {
        match self.rows.first().and_then(|row| row[0].value.as_ref()) {
            None => "Outcomes",
            Some(_) if self.is_impartial => "Nim values",
            Some(_) => "Values",
        }
    }

    /// The table as CSV, with a line for each position.
    pub fn to_csv(&self) -> String {
        let mut heading = self.axes.clone();
        heading.push(
            if self.is_impartial {
                "nim_value"
            } else {
                "value"
            }
            .into(),
        );
        heading.push("outcome".into());
        let mut lines = vec![heading];
        for (row, entries) in self.rows.iter().enumerate() {
            for (column, entry) in entries.iter().enumerate() {
                let mut line = if self.axes.len() == 2 {
                    vec![row.to_string()]
                } else {
                    Vec::new()
                };
                line.push(column.to_string());
                line.push(spreadsheet::text_cell(
                    entry.value.as_deref().unwrap_or_default(),
                ));
                line.push(entry.outcome.to_string());
                lines.push(line);
            }
        }
        spreadsheet::to_csv(lines)
    }

    /// The report as one line of JSON.
    pub fn to_json(&self) -> String {
        self.json().to_string()
    }

    fn json(&self) -> Json {
        let each = |field: fn(&Entry) -> Json| match &self.rows[..] {
            [row] if self.axes.len() == 1 => row.iter().map(field).collect::<Json>(),
            rows => rows
                .iter()
                .map(|row| row.iter().map(field).collect::<Json>())
                .collect(),
        };
        let cycle = self.cycle.as_ref().map(|cycle| {
            json!({
                "period": cycle.period(),
                "preperiod": cycle.preperiod(),
                "repeating": cycle.repeating().iter().map(Outcome::to_string).collect::<Json>(),
                "checked_to": cycle.checked_to(),
            })
        });
        json!({
            "ruleset": self.ruleset,
            "parameters": self.axes,
            "impartial": self.is_impartial,
            "table": each(|entry| json!({"value": entry.value, "outcome": entry.outcome.to_string()})),
            "outcomes": cycle,
        })
    }

    pub(crate) fn picture(&self) -> Picture {
        let largest = self
            .rows
            .iter()
            .flatten()
            .map(|entry| entry.size)
            .fold(1.0, f64::max);
        let tile = |entry: &Entry| {
            let text = entry
                .value
                .clone()
                .filter(|text| text.len() <= 9)
                .unwrap_or(entry.outcome.to_string());
            Tile {
                outcome: entry.outcome,
                strength: entry.size / largest,
                label: Some(Label::words(&text)),
            }
        };
        let map = match &self.axes[..] {
            [down, across] => upstar_draw::heat_map(
                &self
                    .rows
                    .iter()
                    .map(|row| row.iter().map(tile).collect())
                    .collect::<Vec<_>>(),
                1,
                [down, across],
            ),
            _ => {
                let length = if self.last() <= 100 {
                    ROW / 2
                } else {
                    ROW * (self.last() as usize).isqrt().div_ceil(ROW)
                };
                upstar_draw::heat_map(
                    &self
                        .rows
                        .concat()
                        .chunks(length)
                        .map(|row| row.iter().map(tile).collect())
                        .collect::<Vec<_>>(),
                    length,
                    [&self.axes[0], "plus"],
                )
            }
        };
        Picture::column(
            [
                Picture::heading(&crate::figure::abridged(&format!(
                    "{} of {}",
                    self.kind(),
                    self.ruleset
                ))),
                map,
            ],
            4.0,
        )
    }
}

impl fmt::Display for ValueTable {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.ruleset)?;
        let text = |entry: &Entry| entry.value.clone().unwrap_or(entry.outcome.to_string());
        if let [down, across] = &self.axes[..] {
            writeln!(
                f,
                "\n{}, with {down} down and {across} across:",
                self.kind()
            )?;
            let headings: Vec<String> = ["|".into()]
                .into_iter()
                .chain((0..self.rows.len()).map(|column| column.to_string()))
                .collect();
            let row = |(number, row): (usize, &Vec<Entry>)| {
                [format!("{number} |")]
                    .into_iter()
                    .chain(row.iter().map(text))
                    .collect()
            };
            return table::write_closely(
                f,
                &headings,
                &self.rows.iter().enumerate().map(row).collect::<Vec<_>>(),
            );
        }
        match &self.cycle {
            Some(cycle) => {
                let period = cycle.period();
                let preperiod = cycle.preperiod();
                let checked_to = cycle.checked_to();
                let repeating: String = cycle.repeating().iter().map(Outcome::to_string).collect();
                writeln!(
                    f,
                    "Proved for every heap: the outcomes have period {period}, preperiod {preperiod}."
                )?;
                writeln!(
                    f,
                    "By the window argument for subtraction games, from the heaps up to {checked_to}."
                )?;
                writeln!(f, "From heap {preperiod} on they repeat: {repeating}")?;
            }
            None => writeln!(f, "Computed up to {}. No period is claimed.", self.last())?,
        }
        let width = self.axes[0].len().max(self.last().to_string().len());
        writeln!(
            f,
            "\n  {:>width$}  outcome{}",
            self.axes[0],
            if self.kind() == "Outcomes" {
                ""
            } else {
                "  value"
            }
        )?;
        self.rows
            .iter()
            .flatten()
            .enumerate()
            .try_for_each(|(heap, entry)| {
                writeln!(
                    f,
                    "{}",
                    format!(
                        "  {heap:>width$}  {:<7}  {}",
                        entry.outcome.to_string(),
                        entry.value.as_deref().unwrap_or_default()
                    )
                    .trim_end()
                )
            })
    }
}

impl serde::Serialize for ValueTable {
    fn serialize<S: serde::Serializer>(
        &self,
        serializer: S,
    ) -> std::result::Result<S::Ok, S::Error> {
        self.json().serialize(serializer)
    }
}
