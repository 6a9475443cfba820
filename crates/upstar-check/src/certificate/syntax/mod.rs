//! The lines of a certificate as types. Nothing here knows what an earlier line said.

mod claims;
mod links;
mod names;

pub(crate) use claims::{Assertion, Comparison, Finish, Measure, Measurement};
pub(crate) use links::{End, LinkLine, Way};
pub(crate) use names::{
    Aim, Cut, Evidence, Label, NamedMove, Reason, Summand, TermName, ValueName,
};

use super::Version;
use super::clock::{Clock, Count};
use super::families::Repetition;
use crate::Side;
use crate::fault::{Result, expected, invalid, number, signed};

/// How the game is won.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    Normal,
    Misere,
    Goal,
    Score,
}

impl Ending {
    pub(crate) fn read(words: &[&str]) -> Result<Ending> {
        match words {
            ["ending", "normal"] => Ok(Ending::Normal),
            ["ending", "misere"] => Ok(Ending::Misere),
            ["ending", "goal"] => Ok(Ending::Goal),
            ["ending", "score"] => Ok(Ending::Score),
            _ => Err(invalid(
                "expected `ending` and then `normal`, `misere`, `goal` or `score`",
            )),
        }
    }

    /// The first version of the format that has it.
    pub(crate) fn version(self) -> Version {
        match self {
            Ending::Score => Version::Measures,
            _ => Version::First,
        }
    }

    /// Whether the last move decides who wins.
    pub(crate) fn is_by_last_move(self) -> bool {
        matches!(self, Ending::Normal | Ending::Misere)
    }
}

/// From `start` on, `period` more counters add `saltus` to the value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Pattern {
    pub(crate) start: u64,
    pub(crate) period: u64,
    pub(crate) saltus: u64,
}

/// What a lemma says.
pub(crate) struct Statement {
    pub(crate) aim: Aim,
    pub(crate) terms: Vec<TermName>,
    pub(crate) value: ValueName,
}

pub(crate) struct LemmaLine {
    pub(crate) statement: Statement,
    pub(crate) replies: Vec<Evidence>,
}

pub(crate) struct BoundLine {
    pub(crate) holder: Side,
    pub(crate) margin: i64,
    pub(crate) terms: Vec<TermName>,
    pub(crate) replies: Vec<Evidence>,
}

/// A line after the first two. `docs/certificates.md` gives the meaning of each.
pub(crate) enum Line {
    Text(String),
    Rules {
        label: Label,
        name: String,
    },
    Position {
        label: Label,
        ruleset: Label,
        text: String,
    },
    Game {
        label: Label,
        options: [Vec<ValueName>; 2],
    },
    Value {
        position: Label,
        value: ValueName,
        /// Left's and Right's, unless the value follows from those of the options.
        reasons: Option<[Reason; 2]>,
    },
    Heaps {
        ruleset: Label,
        values: Vec<u64>,
    },
    Period {
        ruleset: Label,
        pattern: Pattern,
    },
    Lemma {
        label: Label,
        lemma: LemmaLine,
    },
    Promise {
        label: Label,
        statement: Statement,
    },
    Links {
        holder: Side,
        position: TermName,
    },
    Link {
        label: Label,
        link: LinkLine,
    },
    Clock(Clock),
    Bound {
        label: Label,
        bound: BoundLine,
    },
    Family {
        ruleset: Label,
        text: String,
    },
    Piece {
        text: String,
        value: u64,
    },
    Kind {
        name: String,
        values: Vec<u64>,
    },
    ClaimPeriod {
        ruleset: Label,
    },
    ClaimFamily(Repetition),
    ClaimOutcomePeriod {
        ruleset: Label,
        least: Repetition,
    },
    ClaimMeasurement {
        measurement: Measurement,
        evidence: Vec<Evidence>,
    },
    ClaimChromaticNumber {
        first: Side,
        games: Vec<TermName>,
        evidence: Vec<Evidence>,
    },
    ClaimComparison(Comparison),
    Claim {
        assertion: Assertion,
        summands: Vec<Summand>,
        evidence: Vec<Evidence>,
    },
}

fn each<T>(words: &[&str], read: fn(&str) -> Result<T>) -> Result<Vec<T>> {
    words.iter().map(|word| read(word)).collect()
}

/// The words before the first that is `separator`, and those after it.
fn split<'w>(words: &'w [&'w str], separator: &str) -> Option<[&'w [&'w str]; 2]> {
    let place = words.iter().position(|&word| word == separator)?;
    Some([&words[..place], &words[place + 1..]])
}

fn side(word: &str) -> Result<Side> {
    Side::BOTH
        .into_iter()
        .find(|side| side.word() == word)
        .ok_or_else(|| expected("left or right", word))
}

/// A number of a table of heaps. It fits 32 bits, so sums and products of two cannot overflow.
fn table_number(word: &str) -> Result<u64> {
    number::<u32>(word).map(u64::from)
}

/// A nim value in a family. It fits 16 bits, so a set of them is small.
fn family_value(word: &str) -> Result<u64> {
    number::<u16>(word).map(u64::from)
}

impl Line {
    /// The first version of the format that has it.
    pub(crate) fn version(&self) -> Version {
        match self {
            Line::Family { .. } | Line::Piece { .. } | Line::Kind { .. } | Line::ClaimFamily(_) => {
                Version::Families
            }
            Line::Clock(_)
            | Line::Bound { .. }
            | Line::ClaimMeasurement { .. }
            | Line::ClaimChromaticNumber { .. }
            | Line::ClaimComparison(_) => Version::Measures,
            Line::Value {
                reasons: Some(_), ..
            }
            | Line::Promise { .. }
            | Line::ClaimOutcomePeriod { .. }
            | Line::Links { .. }
            | Line::Link { .. } => Version::Searches,
            _ => Version::First,
        }
    }

    pub(crate) fn read(words: &[&str]) -> Result<Line> {
        Ok(match words {
            ["text", line @ ..] => Line::Text(line.join(" ")),
            ["rules", label, "=", name @ ..] => Line::Rules {
                label: Label::read(label)?,
                name: name.join(" "),
            },
            ["position", label, "=", ruleset, text @ ..] => Line::Position {
                label: Label::read(label)?,
                ruleset: Label::read(ruleset)?,
                text: text.join(" "),
            },
            ["game", label, "=", options @ ..] => {
                let [left, right] = split(options, "|")
                    .ok_or_else(|| invalid("a game has | between Left's and Right's options"))?;
                let options = [each(left, ValueName::read)?, each(right, ValueName::read)?];
                Line::Game {
                    label: Label::read(label)?,
                    options,
                }
            }
            ["value", position, "=", value, rest @ ..] => Line::Value {
                position: Label::read(position)?,
                value: ValueName::read(value)?,
                reasons: reasons(rest)?,
            },
            ["heaps", ruleset, "=", values @ ..] => Line::Heaps {
                ruleset: Label::read(ruleset)?,
                values: each(values, table_number)?,
            },
            ["period", ruleset, "=", p, "from", e, "saltus", s] => {
                let pattern = Pattern {
                    start: table_number(e)?,
                    period: table_number(p)?,
                    saltus: table_number(s)?,
                };
                Line::Period {
                    ruleset: Label::read(ruleset)?,
                    pattern,
                }
            }
            ["lemma", label, "=", rest @ ..] => Line::Lemma {
                label: Label::read(label)?,
                lemma: lemma(rest)?,
            },
            ["promise", label, "=", rest @ ..] => Line::Promise {
                label: Label::read(label)?,
                statement: statement(rest)?,
            },
            ["links", holder, "in", position] => Line::Links {
                holder: side(holder)?,
                position: TermName::read(position)?,
            },
            ["link", label, "=", rest @ ..] => Line::Link {
                label: Label::read(label)?,
                link: links::link(rest)?,
            },
            ["clock", count, winner] => Line::Clock(clock(count, winner)?),
            ["bound", label, "=", rest @ ..] => Line::Bound {
                label: Label::read(label)?,
                bound: bound(rest)?,
            },
            ["family", "=", ruleset, text @ ..] => Line::Family {
                ruleset: Label::read(ruleset)?,
                text: text.join(" "),
            },
            ["piece", text @ .., "=", value] => Line::Piece {
                text: text.join(" "),
                value: family_value(value)?,
            },
            ["kind", rest @ ..] => {
                let [name, values] =
                    split(rest, "=").ok_or_else(|| invalid("a kind has = before its values"))?;
                Line::Kind {
                    name: name.join(" "),
                    values: each(values, family_value)?,
                }
            }
            ["claim", rest @ ..] => claim(rest)?,
            _ => return Err(invalid("this is not a line of a certificate")),
        })
    }
}

/// Reads what follows a value: nothing, or `by 7 -7`.
fn reasons(words: &[&str]) -> Result<Option<[Reason; 2]>> {
    match words {
        [] => Ok(None),
        ["by", left, right] => Ok(Some([Reason::read(left)?, Reason::read(right)?])),
        _ => Err(invalid(
            "a value is followed by nothing, or by `by` and two reasons",
        )),
    }
}

/// Reads what follows `claim`.
fn claim(words: &[&str]) -> Result<Line> {
    Ok(match words {
        ["family", "by", "period", p, "from", e] => Line::ClaimFamily(Repetition {
            start: table_number(e)?,
            period: table_number(p)?,
        }),
        ["outcome_period", ruleset, "by", "period", p, "from", e] => Line::ClaimOutcomePeriod {
            ruleset: Label::read(ruleset)?,
            least: Repetition {
                start: table_number(e)?,
                period: table_number(p)?,
            },
        },
        ["period", ruleset] => Line::ClaimPeriod {
            ruleset: Label::read(ruleset)?,
        },
        ["misere_ge", rest @ ..] => Line::ClaimComparison(claims::comparison(rest)?),
        _ => claims::claim(words)?,
    })
}

/// Reads `left wins 3 -4 + g2 : reply …`.
fn lemma(words: &[&str]) -> Result<LemmaLine> {
    let [head, replies] =
        split(words, ":").ok_or_else(|| invalid("a lemma has : before its replies"))?;
    Ok(LemmaLine {
        statement: statement(head)?,
        replies: each(replies, Evidence::read)?,
    })
}

/// Reads `left wins 3 -4 + g2`.
fn statement(words: &[&str]) -> Result<Statement> {
    let [
        holder,
        result @ ("wins" | "survives"),
        terms @ ..,
        "+",
        value,
    ] = words
    else {
        return Err(invalid(
            "a lemma is a player, `wins` or `survives`, positions, + and a value",
        ));
    };
    Ok(Statement {
        aim: Aim {
            side: side(holder)?,
            must_win: *result == "wins",
        },
        terms: each(terms, TermName::read)?,
        value: ValueName::read(value)?,
    })
}

/// Reads `left gets -2 in 3 -4 : reply …`.
fn bound(words: &[&str]) -> Result<BoundLine> {
    let [head, replies] =
        split(words, ":").ok_or_else(|| invalid("a bound has : before its replies"))?;
    let [holder, "gets", margin, "in", terms @ ..] = head else {
        return Err(invalid(
            "a bound is a player, `gets`, a number, `in` and positions",
        ));
    };
    Ok(BoundLine {
        holder: side(holder)?,
        margin: signed(margin)?,
        terms: each(terms, TermName::read)?,
        replies: each(replies, Evidence::read)?,
    })
}

fn clock(name: &str, winner: &str) -> Result<Clock> {
    let mut counts = Count::ALL.into_iter();
    Ok(Clock {
        count: counts
            .find(|count| count.name() == name)
            .ok_or_else(|| expected("remoteness, suspense or moves_to_win", name))?,
        winner: side(winner)?,
    })
}
