//! Hunting for positions: the smallest that refutes a conjecture, and those that make an expression large.

use rustc_hash::FxHashMap;
use serde_json::json;
use upstar_solve::{Position, Solver};
use upstar_value::{Halt, Working};

use crate::family::{self, Family, Member, scrambled};
use crate::table::cells;
use crate::{Error, Failure, Ruleset, Table, legal, value_text};

/// The steps for the value of a counterexample, which is only shown.
const STEPS_FOR_A_VALUE: u64 = 20_000_000;
/// A position whose score takes more steps than this is passed over.
const STEPS_FOR_A_SCORE: u64 = 5_000_000;
/// A climb starts afresh after so many tries, for each square, without a gain.
const PATIENCE: u64 = 12;

/// Works something out from a position, its text and its size.
pub type Measure<'a, T, E> = &'a mut dyn FnMut(&mut Solver, &Position, &str, u64) -> Result<T, E>;

fn no_positions(illegal: u64) -> Failure {
    Failure::input(match illegal {
        0 => "the family has no positions, so nothing was tried".into(),
        _ => format!("the ruleset forbids all {illegal} positions, so nothing was tried"),
    })
}

impl Table {
    /// Tells how many positions the ruleset forbade.
    pub(crate) fn with_illegal(mut self, illegal: u64) -> Table {
        self.facts["illegal"] = illegal.into();
        match illegal {
            0 => self,
            1 => self.noting("1 position was passed over, since it is not legal."),
            _ => self.noting(format!(
                "{illegal} positions were passed over, since they are not legal."
            )),
        }
    }
}

/// The position of least size, and then of least text, for which `holds` is false.
pub fn counterexample<E: Error>(
    solver: &mut Solver,
    ruleset: Ruleset<E>,
    family: &Family,
    holds: Measure<bool, E>,
) -> Result<Table, E> {
    let (mut least, mut checked, mut largest) = (None::<Member>, 0u64, 0);
    let illegal = family.each(solver, ruleset, &mut |solver, member| {
        if least
            .as_ref()
            .is_none_or(|least| (member.size, &member.text) < (least.size, &least.text))
        {
            (checked, largest) = (checked + 1, member.size.max(largest));
            if !holds(solver, &member.position, &member.text, member.size)? {
                least = Some(member);
            }
        }
        Ok(least.is_none())
    })?;
    if checked == 0 {
        return Err(no_positions(illegal).into());
    }
    let mut table = Table::new("The conjecture", &["position", "size", "value"], Vec::new());
    table.facts = json!({"holds": least.is_none(), "checked": checked});
    let Some(Member {
        text,
        size,
        position,
    }) = least
    else {
        let verdict =
            format!("It holds for all {checked} positions that were tried, up to size {largest}.");
        return Ok(table
            .noting(format!("{verdict} That is no proof for others."))
            .with_illegal(illegal));
    };
    table.rows.push(cells![
        text,
        size,
        solver.attempt(STEPS_FOR_A_VALUE, |solver| position
            .value(solver)
            .and_then(|g| value_text(solver, g)))?
    ]);
    Ok(table
        .noting("It is false. This is the smallest counterexample in the family.")
        .with_illegal(illegal))
}

/// The best `most` of the positions that a seeded climb meets in so many tries. Each try changes one or
/// two squares, and is kept if it is no worse. A score is a rough number and its exact text.
pub fn maximise<E: Error>(
    solver: &mut Solver,
    ruleset: Ruleset<E>,
    family: &Family,
    score: Measure<Result<(f64, String), Halt>, E>,
    (tries, most): (u64, usize),
) -> Result<Table, E> {
    let (stratum, (_, seed)) = (*family.strata().end(), family.sample.unwrap_or_default());
    let (length, base, mut state) = (
        family.length(stratum) as u64,
        family.letters.len() as u64,
        scrambled(!seed),
    );
    if length == 0 {
        return Err(Failure::input("there are no squares to change").into());
    }
    let mut below = |bound: u64| {
        state = scrambled(state);
        state % bound
    };
    let (mut seen, mut costly, lease) = (
        FxHashMap::<String, Option<(f64, String, u64)>>::default(),
        0,
        solver.store().meter().lease(),
    );
    let (mut current, mut last_gain) = (None::<(Vec<u8>, f64)>, 0);
    let mut illegal = 0;
    for count in 0..tries {
        solver.spend(32)?;
        current = current.filter(|_| count - last_gain < PATIENCE * length);
        let mut digits = current.as_ref().map_or_else(
            || family.digits(stratum, count),
            |(digits, _)| digits.clone(),
        );
        (0..=below(2)).for_each(|_| digits[below(length) as usize] = below(base) as u8);
        let text = family.spelled(&digits);
        if !seen.contains_key(&text) {
            let mut found = None;
            let position = legal(family.position(solver, ruleset, &text), &text)?;
            illegal += u64::from(position.is_none());
            if let Some(position) = position {
                let size = family::size(&position)?;
                let result = solver.attempt(STEPS_FOR_A_SCORE, |solver| {
                    score(solver, &position, &text, size)
                        .map_or_else(|error| Ok(Err(error)), |score| score.map(Ok))
                })?;
                costly += u64::from(result.is_none());
                found = result
                    .transpose()?
                    .map(|(rough, exact)| (rough, exact, size));
            }
            lease.grow(200 + text.len(), solver.budget())?;
            seen.insert(text.clone(), found);
        }
        if let Some(&(rough, ..)) = seen[&text]
            .as_ref()
            .filter(|(rough, ..)| current.as_ref().is_none_or(|(_, best)| rough >= best))
        {
            last_gain = if current.as_ref().is_some_and(|(_, best)| rough == *best) {
                last_gain
            } else {
                count
            };
            current = Some((digits, rough));
        }
    }
    if illegal == seen.len() as u64 {
        return Err(no_positions(illegal).into());
    }
    let mut best: Vec<_> = seen
        .iter()
        .filter_map(|(text, found)| Some((text, found.as_ref()?)))
        .collect();
    best.sort_by(|a, b| {
        b.1.0
            .total_cmp(&a.1.0)
            .then((a.1.2, a.0).cmp(&(b.1.2, b.0)))
    });
    let table = Table::new(
        "The best positions found",
        &["score", "size", "position"],
        best.iter()
            .take(most)
            .map(|(text, (_, exact, size))| cells![exact, size, text])
            .collect(),
    );
    Ok(table.noting(format!(
        "{} positions were scored, and {costly} passed over as too costly. A local search proves no maximum.",
        best.len()
    )).with_illegal(illegal))
}
