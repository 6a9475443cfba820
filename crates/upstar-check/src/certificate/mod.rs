//! The checker of certificates. `docs/certificates.md` specifies the format and lists what is trusted.
//!
//! It reads one line at a time, and each line may rely only on those above it. So no argument can
//! be circular, and every strategy that it accepts comes to an end.

mod claim;
mod heaps;
mod strategy;
mod values;
mod wording;

use std::collections::HashMap;

use crate::Side;
use crate::rules::Rules;
use heaps::Table;
use strategy::Lemma;
use values::{Value, Values};

/// The first line of a certificate, before its version.
pub const HEADING: &str = "upstar certificate";
/// The version of the format.
pub const VERSION: &str = "1";

/// Why a certificate proves nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection {
    /// The line at fault, counted from 1.
    pub line: usize,
    /// The cause.
    pub cause: String,
}

/// What a certificate proves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    /// As an equation, like `outcome(domineering(6, 6)) = N`.
    pub statement: String,
    /// The same in words, and the meaning of any names in the equation.
    pub notes: Vec<String>,
}

type Result<T> = std::result::Result<T, String>;

fn require(holds: bool, cause: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(cause.into()) }
}

fn number<T: std::str::FromStr>(word: &str) -> Result<T> {
    word.parse().map_err(|_| format!("expected a number, but found `{word:.40}`"))
}

/// The index of the item with this number, which must have been given above.
fn earlier(word: &str, count: usize, what: &str) -> Result<usize> {
    number::<usize>(word)?
        .checked_sub(1)
        .filter(|&index| index < count)
        .ok_or_else(|| format!("there is no {what} {word} above this line"))
}

fn require_next(word: &str, count: usize) -> Result<()> {
    require(number::<usize>(word)? == count + 1, "the lines of each kind are numbered 1, 2, 3 and so on")
}

fn side(word: &str) -> Result<Side> {
    match word {
        "left" => Ok(Side::Left),
        "right" => Ok(Side::Right),
        _ => Err(format!("expected left or right, but found `{word:.40}`")),
    }
}

/// How the game is won.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Normal,
    Misere,
    Goal,
}

struct Ruleset {
    name: String,
    lines: Vec<String>,
    rules: Rules,
    /// The values that have been proved, by position.
    values: HashMap<String, Value>,
    table: Option<Table>,
}

/// A position of a ruleset, perhaps with the players' roles swapped.
#[derive(Clone, PartialEq, Eq)]
struct Term {
    ruleset: usize,
    text: String,
    negated: bool,
}

/// All that has been established so far.
struct Checker {
    ending: Ending,
    /// The lines of a rule file that wait for their `rules` line.
    lines: Vec<String>,
    rulesets: Vec<Ruleset>,
    positions: Vec<Term>,
    values: Values,
    lemmas: Vec<Lemma>,
}

/// Verifies a certificate. Deep values need a deep stack: some hundreds of megabytes serve for any.
pub fn check(text: &str) -> std::result::Result<Claim, Rejection> {
    let all = || (1..).zip(text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r')));
    let mut lines = all()
        .map(|(number, line)| (number, line.split_whitespace().collect::<Vec<_>>()))
        .filter(|(_, words)| words.first().is_some_and(|word| !word.starts_with('#')));
    let mut next = || {
        lines.next().ok_or_else(|| Rejection {
            line: all().count().max(1),
            cause: "the certificate is cut off here".into(),
        })
    };
    let reject = |line, cause: &str| Err(Rejection { line, cause: cause.into() });
    let (line, heading) = next()?;
    match heading.join(" ").strip_prefix(HEADING).map(str::trim) {
        Some(VERSION) => {}
        Some(_) => {
            return reject(line, "this version of the format is not known here; it may need a newer upstar");
        }
        None => return reject(line, "this is not a certificate, which begins `upstar certificate 1`"),
    }
    let (line, words) = next()?;
    let ending = match words[..] {
        ["ending", "normal"] => Ending::Normal,
        ["ending", "misere"] => Ending::Misere,
        ["ending", "goal"] => Ending::Goal,
        _ => return reject(line, "expected `ending normal`, `ending misere` or `ending goal`"),
    };
    let mut checker = Checker {
        ending,
        lines: Vec::new(),
        rulesets: Vec::new(),
        positions: Vec::new(),
        values: Values::default(),
        lemmas: Vec::new(),
    };
    loop {
        let (line, words) = next()?;
        if let Some(claim) = checker.read(&words).map_err(|cause| Rejection { line, cause })? {
            let last = next()?;
            return match (last.1 == ["end"], next()) {
                (true, Err(_)) => Ok(claim),
                _ => reject(last.0, "the claim must be followed by `end`, and that by nothing"),
            };
        }
    }
}

impl Checker {
    fn read(&mut self, words: &[&str]) -> Result<Option<Claim>> {
        match words {
            ["text", line @ ..] => self.lines.push(line.join(" ")),
            ["rules", label, "=", name @ ..] => {
                require_next(label, self.rulesets.len())?;
                let (name, lines) = (name.join(" "), std::mem::take(&mut self.lines));
                let rules =
                    Rules::named(&name, &lines).ok_or("these rules are not known, or are malformed")?;
                require(
                    rules.goal.is_some() == (self.ending == Ending::Goal),
                    "these rules do not go with this ending",
                )?;
                self.rulesets.push(Ruleset { name, lines, rules, values: HashMap::new(), table: None });
            }
            ["game", label, "=", options @ ..] => self.values.define(label, options)?,
            ["position", label, "=", ruleset, text @ ..] => {
                require_next(label, self.positions.len())?;
                let ruleset = earlier(ruleset, self.rulesets.len(), "ruleset")?;
                self.positions.push(Term { ruleset, text: text.join(" "), negated: false });
            }
            ["value", position, "=", value] => self.read_value(position, value)?,
            ["heaps", ruleset, "=", values @ ..] => {
                let ruleset = earlier(ruleset, self.rulesets.len(), "ruleset")?;
                self.rulesets[ruleset].table =
                    Some(Table::read(&self.rulesets[ruleset].name, self.ending == Ending::Misere, values)?);
            }
            ["period", ruleset, "=", period, "from", start, "saltus", saltus] => {
                let ruleset = earlier(ruleset, self.rulesets.len(), "ruleset")?;
                let table =
                    self.rulesets[ruleset].table.as_mut().ok_or("a period needs a line of heaps above it")?;
                table.prove(number(start)?, number(period)?, number(saltus)?)?;
            }
            ["lemma", label, "=", rest @ ..] => {
                require_next(label, self.lemmas.len())?;
                let lemma = self.read_lemma(rest)?;
                self.lemmas.push(lemma);
            }
            ["claim", rest @ ..] => return self.read_claim(rest).map(Some),
            _ => return Err("this is not a line of a certificate".into()),
        }
        Ok(None)
    }

    /// A position by its number, which is negative if the players' roles are swapped.
    fn term(&self, word: &str) -> Result<Term> {
        let position = &self.positions
            [earlier(word.strip_prefix('-').unwrap_or(word), self.positions.len(), "position")?];
        require(self.ending != Ending::Goal || !word.starts_with('-'), "a game with a goal has no negative")?;
        Ok(Term { negated: word.starts_with('-'), ..position.clone() })
    }

    /// What each of a player's moves leaves of a term, before it is split.
    fn moves(&self, term: &Term, side: Side) -> Result<Vec<Vec<String>>> {
        let role = if term.negated { side.opponent() } else { side };
        self.rulesets[term.ruleset].rules.sorted_moves(&term.text, role).ok_or_else(|| no_position(term))
    }

    /// The independent parts of some positions that came from a term.
    fn parts(&self, term: &Term, positions: &[String]) -> Result<Vec<Term>> {
        let parts =
            self.rulesets[term.ruleset].rules.sorted_parts(positions).ok_or_else(|| no_position(term))?;
        Ok(parts.into_iter().map(|text| Term { text, ..*term }).collect())
    }

    /// The nim value of a heap, if a line of heaps gives it.
    fn heap_value(&self, term: &Term) -> Option<u64> {
        self.rulesets[term.ruleset].table.as_ref()?.value(term.text.parse().ok()?)
    }

    /// The sum of a value and some terms whose values have been proved.
    fn total<'t>(&mut self, start: Value, terms: impl IntoIterator<Item = &'t Term>) -> Result<Value> {
        terms.into_iter().try_fold(start, |total, term| {
            let known = self.rulesets[term.ruleset]
                .values
                .get(&term.text)
                .copied()
                .or_else(|| self.heap_value(term).map(Value::Nimber));
            let value = known.ok_or_else(|| format!("no value has been proved for `{:.80}`", term.text))?;
            let value = if term.negated { self.values.negative(value) } else { value };
            self.values.add(total, value)
        })
    }

    /// A position equals the game whose options are the values of what its moves leave.
    fn read_value(&mut self, position: &str, value: &str) -> Result<()> {
        require(self.ending == Ending::Normal, "values add only under normal play")?;
        let (term, claimed) = (
            self.positions[earlier(position, self.positions.len(), "position")?].clone(),
            self.values.read(value)?,
        );
        let mut options = [Vec::new(), Vec::new()];
        for (side, options) in [Side::Left, Side::Right].into_iter().zip(&mut options) {
            for left in self.moves(&term, side)? {
                let parts = self.parts(&term, &left)?;
                options.push(self.total(Value::ZERO, &parts)?);
            }
        }
        let found = self.values.with_options(options)?;
        require(
            self.values.at_least(Side::Left, found, claimed)?
                && self.values.at_least(Side::Right, found, claimed)?,
            "the position does not have this value",
        )?;
        self.rulesets[term.ruleset].values.insert(term.text, claimed);
        Ok(())
    }
}

fn no_position(term: &Term) -> String {
    format!("`{:.80}` is not a position of ruleset {}", term.text, term.ruleset + 1)
}
