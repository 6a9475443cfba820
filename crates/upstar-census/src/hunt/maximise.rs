//! Positions that make an expression large, by hill climbing with random restarts.

use rustc_hash::FxHashMap;
use upstar_game::{Error, ErrorKind, Result};
use upstar_solve::Solver;
use upstar_value::{Halt, Working};

use super::measure::{Measure, no_positions};
use crate::family::{self, Family, Member, STEPS_PER_POSITION, split_mix};
use crate::ruleset::legal;
use crate::table::{Table, row};

/// A position whose score takes more steps than this is passed over.
const STEPS_FOR_A_SCORE: u64 = 5_000_000;
/// A climb starts afresh after so many tries, for each square, without a gain.
const PATIENCE: u64 = 12;
/// A try changes at most so many squares.
const MOST_CHANGES: u64 = 2;
/// Roughly what is remembered of a position, besides its text.
const BYTES_PER_POSITION: usize = 200;

/// A number to be made large.
pub struct Score {
    /// What is compared.
    pub rough: f64,
    /// What is shown.
    pub exact: String,
}

/// How much searching is wanted.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// How many changes to try.
    pub tries: u64,
    /// How many positions to list.
    pub most: usize,
}

/// What became of a text.
enum Trial {
    Illegal,
    TooCostly,
    Scored { score: Score, size: u64 },
}

/// The position that a climb has reached.
struct Climb {
    digits: Vec<u8>,
    height: f64,
    /// The try on which it last rose.
    last_gain: u64,
}

/// SplitMix64, fed its own output, so that a seed gives the same search everywhere.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: u64) -> u64 {
        self.0 = split_mix(self.0);
        self.0 % bound
    }

    fn mutate(&mut self, digits: &mut [u8], base: u64) {
        for _ in 0..=self.below(MOST_CHANGES) {
            let digit = self.below(base);
            let place = self.below(digits.len() as u64);
            digits[place as usize] = digit as u8;
        }
    }
}

/// The best of the positions that a seeded climb meets. Each try changes one or two squares, and is
/// kept if it is no worse. The family must be a sample, from which each climb takes its start.
pub fn maximise(
    solver: &mut Solver,
    family: &Family,
    score: Measure<Score>,
    effort: Effort,
) -> Result<Table> {
    let numbering = &family.numbering;
    let stratum = *numbering.strata().end();
    let length = numbering.length(stratum) as u64;
    if length == 0 {
        return Err(Error::input("there are no squares to change"));
    }
    let seed = numbering.sample.map_or(0, |sample| sample.seed);
    let mut random = Random(split_mix(!seed));
    let lease = solver.store().meter().lease();
    let mut trials = FxHashMap::<String, Trial>::default();
    let mut climb: Option<Climb> = None;
    for count in 0..effort.tries {
        solver.spend(STEPS_PER_POSITION)?;
        climb = climb.filter(|climb| count - climb.last_gain < PATIENCE * length);
        let mut digits = match &climb {
            Some(climb) => climb.digits.clone(),
            None => numbering.digits(stratum, count),
        };
        random.mutate(&mut digits, numbering.letters.len() as u64);

        let text = numbering.spelled(stratum, &digits);
        if !trials.contains_key(&text) {
            let trial = try_text(solver, family, score, &text)?;
            lease.grow(BYTES_PER_POSITION + text.len(), solver.budget())?;
            trials.insert(text.clone(), trial);
        }
        let Trial::Scored { score, .. } = &trials[&text] else {
            continue;
        };
        let last_gain = match &climb {
            Some(climb) if score.rough < climb.height => continue,
            Some(climb) if score.rough == climb.height => climb.last_gain,
            _ => count,
        };
        climb = Some(Climb {
            digits,
            height: score.rough,
            last_gain,
        });
    }
    best_of(&trials, effort.most)
}

fn try_text(
    solver: &mut Solver,
    family: &Family,
    score: Measure<Score>,
    text: &str,
) -> Result<Trial> {
    let Some(game) = legal(family.game(solver, text), text)? else {
        return Ok(Trial::Illegal);
    };
    let size = family::size(&game)?;
    let text = text.into();
    let member = Member { text, size, game };
    let finished = solver.attempt(STEPS_FOR_A_SCORE, |solver| match score(solver, &member) {
        Err(error) if error.kind() == ErrorKind::SizeLimit => Err(Halt::Allowance),
        result => Ok(result),
    })?;
    Ok(match finished.transpose()? {
        Some(score) => Trial::Scored { score, size },
        None => Trial::TooCostly,
    })
}

/// The highest scores, and among equals the smallest positions.
fn best_of(trials: &FxHashMap<String, Trial>, most: usize) -> Result<Table> {
    let mut illegal = 0;
    let mut costly = 0;
    let mut scored = Vec::new();
    for (text, trial) in trials {
        match trial {
            Trial::Illegal => illegal += 1,
            Trial::TooCostly => costly += 1,
            Trial::Scored { score, size } => scored.push((score, (*size, text.as_str()))),
        }
    }
    if illegal == trials.len() as u64 {
        return Err(no_positions(illegal));
    }
    scored.sort_by(|(a, position_a), (b, position_b)| {
        b.rough.total_cmp(&a.rough).then(position_a.cmp(position_b))
    });
    let best = scored.iter().take(most);
    let rows = best.map(|&(score, (size, text))| row![score.exact.as_str(), size, text]);
    let columns = ["score", "size", "position"];
    let mut table = Table::new("The best positions found", &columns, rows.collect());
    table.note(format!(
        "{} positions were scored, and {costly} passed over as too costly. A local search proves \
         no maximum.",
        scored.len()
    ));
    table.note_illegal(illegal);
    Ok(table)
}
