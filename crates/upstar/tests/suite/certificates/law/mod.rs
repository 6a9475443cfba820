//! The law of the checker: whatever it accepts, the printed claim parses, and the engine agrees
//! with it.
//!
//! The seeded tests and the fuzzer both use this module, so it relies on nothing else in the suite.

mod bounds;
pub mod choices;
mod draft;
mod draws;
pub mod families;
mod forger;
mod heap_tables;
mod links;
mod mutation;
mod other_endings;
mod rule_text;
mod script;
mod shortcuts;

use std::cell::Cell;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use upstar_api::{Error, ErrorKind, Session, Style};
use upstar_check::Stopped;
use upstar_check::certificate::{Claim, check};
use upstar_value::{Budget, Counters, Halt, Platform};

use choices::Choices;
use draft::Draft;

/// The work that the checker and the engine may each do, in polls, so that a run is the same
/// everywhere.
const CHECKER_POLLS: u32 = 1000;
const ENGINE_POLLS: u32 = 2000;
const MEMORY: usize = 256 << 20;
/// How many sizes of a family are searched past two periods.
const MORE_SIZES: u64 = 20;

/// The two kinds of position that play can reach, but that the calculator cannot be given directly.
const NO_SPELLING: [&str; 2] = [
    "all_small takes one position",
    "expected a fixed whole number from 0 up",
];

const FAULTS_OF_RULES: [&str; 3] = ["divides by zero", "can repeat", "a loopy game"];

/// How a certificate fared. There is no variant for a false claim, since that is a panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finding {
    Rejected,
    CheckerStopped,
    /// The claim parsed, but the engine met one of its limits.
    EngineStopped,
    /// The claim parsed, but has one of the positions of [`NO_SPELLING`].
    NoSpelling,
    /// The engine found a fault in the user's rules, further off than the claim says that it has
    /// looked.
    Unvetted,
    Confirmed,
}

/// A certificate that these bytes describe. It is built to be accepted if the checker can read its
/// rules and positions at all, and those, or the finished lines, may then be damaged.
pub fn certificate(bytes: &[u8]) -> String {
    let choices = &mut Choices::new(bytes);
    let mut lines = if choices.one_in(20) {
        families::lines(choices)
    } else if choices.one_in(30) {
        links::lines(choices)
    } else {
        let mut draft = Draft::random(choices);
        if choices.one_in(3) {
            draft.damage(choices);
        }
        forger::complete(&draft, choices)
    };
    if choices.one_in(6) {
        mutation::overclaim(&mut lines, choices);
    }
    while choices.one_in(3) {
        mutation::mutate(&mut lines, choices);
    }
    lines.join("\n")
}

/// Holds the checker to the law on one text.
#[track_caller]
pub fn examine(text: &str) -> Finding {
    examine_within(text, CHECKER_POLLS)
}

/// The same, with so many polls for the checker.
#[track_caller]
pub fn examine_within(text: &str, polls: u32) -> Finding {
    match check(text, &polls_up_to(polls)) {
        Err(Stopped) => Finding::CheckerStopped,
        Ok(Err(_)) => Finding::Rejected,
        Ok(Ok(claim)) => match engine_agrees(&claim) {
            Ok(true) => Finding::Confirmed,
            Ok(false) => panic!("the engine denies {}\n{text}", claim.statement()),
            Err(error) if error.kind() != ErrorKind::Input => Finding::EngineStopped,
            Err(error) if has_no_spelling(&claim, &error) => Finding::NoSpelling,
            Err(error) if is_unvetted(&claim, &error) => Finding::Unvetted,
            Err(error) => panic!("the engine refuses {claim:?}: {error}\n{text}"),
        },
    }
}

fn has_no_spelling(claim: &Claim, error: &Error) -> bool {
    let [sum_under_all_small, negative_memory] = NO_SPELLING;
    let mut lines = claim
        .definitions()
        .iter()
        .flat_map(|definition| definition.lines());
    error.message().contains(sum_under_all_small)
        || (error.message().contains(negative_memory)
            && lines.any(|line| line.starts_with("memory") && line.contains("= -")))
}

fn is_unvetted(claim: &Claim, error: &Error) -> bool {
    claim
        .notes()
        .iter()
        .any(|note| note.contains("the calculator may refuse this game"))
        && FAULTS_OF_RULES
            .iter()
            .any(|fault| error.message().contains(fault))
}

fn polls_up_to(most: u32) -> impl Fn(usize) -> Result<(), Stopped> {
    let polls = Cell::new(0);
    move |bytes| {
        polls.set(polls.get() + 1);
        if polls.get() > most || bytes > MEMORY {
            Err(Stopped)
        } else {
            Ok(())
        }
    }
}

/// Its only files are those that a claim defines.
struct Examiner<'a> {
    claim: &'a Claim,
    polls: AtomicU32,
}

impl Platform for Examiner<'_> {
    fn poll(&self, _: &Counters) -> Result<(), Halt> {
        if self.polls.fetch_add(1, Relaxed) < ENGINE_POLLS {
            Ok(())
        } else {
            Err(Halt::Time)
        }
    }

    fn read(&self, path: &str) -> Result<String, String> {
        let definition = self
            .claim
            .definitions()
            .iter()
            .find(|definition| definition.name() == path);
        Ok(format!(
            "upstar rules 1\n{}",
            definition.ok_or("it is not defined")?.lines().join("\n")
        ))
    }
}

/// The size from which a note on a family says that its period holds.
fn family_start(note: &str) -> Option<u64> {
    let (start, rest) = note
        .strip_prefix("For every n from ")?
        .split_once(" on, ")?;
    start.parse().ok().filter(|_| rest.starts_with("size"))
}

/// The engine proves the period of a family with the checker's help, so that is no second opinion.
/// Its search is, as far as that reaches.
fn search_agrees(
    claim: &Claim,
    start: u64,
    run: &mut dyn FnMut(String) -> Result<String, Error>,
) -> Result<bool, Error> {
    let family = &claim.question()["period".len()..];
    let is_heap = family.trim_end_matches(')').ends_with("rules1");
    let position = if is_heap {
        format!("{family}(n)")
    } else {
        family.into()
    };
    run(format!("member(n) = nim_value({position})"))?;
    let period: u64 = claim.answer().parse().expect("a period is a number");
    // With no squares at all, a board of several rows cannot be typed.
    for n in start.max(2)..start + 2 * period + MORE_SIZES {
        match run(format!("member({n}) == member({n} + {period})")) {
            Ok(truth) if truth == "true" => {}
            Ok(_) => return Ok(false),
            Err(error) if error.kind() != ErrorKind::Input && n > start.max(2) => break,
            Err(error) => return Err(error),
        }
    }
    Ok(true)
}

/// Whether the engine gives the claim's answer to its question. It sees only what `check` prints.
fn engine_agrees(claim: &Claim) -> Result<bool, Error> {
    let examiner = Examiner {
        claim,
        polls: AtomicU32::new(0),
    };
    let budget = Budget::new(&examiner, MEMORY);
    let mut session = Session::default();
    let mut run = |statement: String| {
        let answer = session.execute(&statement, Style::default(), &budget)?;
        Ok::<_, Error>(answer.map(|answer| answer.text).unwrap_or_default())
    };
    for definition in claim.definitions() {
        run(format!("{0} = load(\"{0}\")", definition.name()))?;
    }
    let question = claim.question();
    if question.starts_with("outcome(") {
        Ok(run(question.into())? == claim.answer())
    } else if let Some(start) = claim.notes().first().and_then(|note| family_start(note)) {
        search_agrees(claim, start, &mut run)
    } else if let Some(game) = question.strip_prefix("period(cumulative_subtraction") {
        let start = run(format!("preperiod(cumulative_subtraction{game}"))?;
        let meaning = format!("For every n from {start} on,");
        Ok(run(question.into())? == claim.answer() && claim.notes()[0].starts_with(&meaning))
    } else if let Some(game) = question.strip_prefix("outcome_period") {
        let start = run(format!("outcome_preperiod{game}"))?;
        let meaning = format!("For every n from {start} on,");
        Ok(run(question.into())? == claim.answer() && claim.notes()[0].starts_with(&meaning))
    } else if let Some(game) = question.strip_prefix("period") {
        let start = run(format!("preperiod{game}"))?;
        let rise = match run(format!("saltus{game}"))?.as_str() {
            "0" => "the same nim value".into(),
            saltus => format!("a nim value {saltus} more"),
        };
        let period = run(question.into())?;
        let meaning = format!("For every n from {start} on, heap n + {period} has {rise}");
        Ok(period == claim.answer() && claim.notes()[0].starts_with(&meaning))
    } else {
        Ok(run(format!("{question} == {}", claim.answer()))? == "true")
    }
}
