//! Writing a proof out, with each line after those that it relies on, and nothing that it does not need.

use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};
use upstar_check::certificate::{HEADING, VERSION};
use upstar_solve::Solver;
use upstar_value::{PlayConvention, Player, Value, Working};

use crate::interner::{PositionInterner, Term};
use crate::strategy::{Evidence, Made, Prover};
use crate::{Claim, Failure, Result};

/// The checker's limits on the height of a game, and on a nimber among other values.
const MOST_HEIGHT: usize = 1 << 14;
const MOST_STARS: u64 = 1 << 10;

/// A term of a claim.
pub(crate) enum Claimed {
    Position(Term),
    Value(Value),
}

/// The heading, the rules and the tables of heaps.
pub(crate) fn preamble(solver: &mut Solver, interner: &PositionInterner) -> Result<String> {
    let mut text = format!(
        "{HEADING} {VERSION}\nending {}\n",
        ["normal", "misere", "goal"][interner.ending as usize]
    );
    for (number, ruleset) in (1..).zip(&interner.rulesets) {
        text.extend(ruleset.lines.iter().map(|line| format!("text {line}\n")));
        text += &format!("rules {number} = {}\n", ruleset.name);
        if let Some(table) = &ruleset.table {
            text += &format!("heaps {number} =");
            for value in &table.values {
                let word = format!(" {value}");
                interner.lease.force(2 * word.len());
                solver.spend(2)?;
                text += &word;
            }
            text.push('\n');
            text.extend(table.pattern.map(|pattern| {
                format!(
                    "period {number} = {} from {} saltus {}\n",
                    pattern.period, pattern.preperiod, pattern.saltus
                )
            }));
        }
    }
    Ok(text)
}

pub(crate) struct Writer<'a, 's> {
    solver: &'a mut Solver<'s>,
    prover: &'a mut Prover,
    text: String,
    games: FxHashMap<Value, usize>,
    positions: FxHashMap<u32, usize>,
    valued: FxHashSet<u32>,
    lemmas: FxHashMap<u32, usize>,
    /// How many games are being written, each inside the last.
    height: usize,
}

impl<'s> Working<'s> for Writer<'_, 's> {
    fn worker(&mut self) -> &mut upstar_value::Worker<'s> {
        self.solver
    }
}

impl<'a, 's> Writer<'a, 's> {
    pub(crate) fn new(solver: &'a mut Solver<'s>, prover: &'a mut Prover) -> Result<Self> {
        Ok(Writer {
            text: preamble(solver, &prover.interner)?,
            solver,
            prover,
            games: FxHashMap::default(),
            positions: FxHashMap::default(),
            valued: FxHashSet::default(),
            lemmas: FxHashMap::default(),
            height: 0,
        })
    }

    fn line(&mut self, line: std::fmt::Arguments) -> Result<()> {
        let before = self.text.len();
        let _ = writeln!(self.text, "{line}");
        self.prover
            .interner
            .lease
            .grow(2 * (self.text.len() - before) + 32, self.solver.budget())?;
        Ok(self.solver.spend(16)?)
    }

    fn value(&mut self, g: Value) -> Result<String> {
        let store = self.solver.store();
        if let Some(size) = store.as_nimber(g) {
            return Ok(format!("*{size}"));
        } else if let Some(number) = self.games.get(&g) {
            return Ok(format!("g{number}"));
        } else if self.height + self.games.len().min(MOST_HEIGHT / 2) >= MOST_HEIGHT
            || store
                .as_up_star(g)
                .is_some_and(|(_, rest)| rest.star > MOST_STARS)
        {
            return Err(Failure::Unsupported(
                "a value is too large to write as a table of options".into(),
            ));
        }
        self.height += 1;
        let mut sides = Vec::new();
        for player in Player::BOTH {
            let options = self.prover.options(self.solver, g, player)?;
            sides.push(
                options
                    .into_iter()
                    .map(|option| Ok(" ".to_owned() + &self.deeper(|writer| writer.value(option))?))
                    .collect::<Result<String>>()?,
            );
        }
        self.height -= 1;
        let number = self.games.len() + 1;
        self.games.insert(g, number);
        self.line(format_args!("game {number} ={}", sides.join(" |")))?;
        Ok(format!("g{number}"))
    }

    fn position(&mut self, position: u32) -> Result<usize> {
        if let Some(&number) = self.positions.get(&position) {
            return Ok(number);
        }
        let number = self.positions.len() + 1;
        let place = self.prover.interner.place(position);
        let ruleset = place.ruleset + 1;
        let text = place.position.clone();
        self.positions.insert(position, number);
        self.line(format_args!("position {number} = {ruleset} {text}"))
            .map(|()| number)
    }

    fn term(&mut self, term: Term) -> Result<String> {
        Ok(format!(
            "{}{}",
            if term.negated { "-" } else { "" },
            self.position(term.position)?
        ))
    }

    /// Writes the value of a position, after those of all that it can lead to.
    fn valued(&mut self, position: u32) -> Result<()> {
        let Some(value) = self
            .prover
            .interner
            .place(position)
            .value
            .filter(|_| self.valued.insert(position))
        else {
            return Ok(());
        };
        for player in Player::BOTH {
            for &part in self
                .prover
                .interner
                .moves(self.solver, position, player)?
                .iter()
                .flatten()
            {
                self.deeper(|writer| writer.valued(part))?;
            }
        }
        let (value, number) = (self.value(value)?, self.position(position)?);
        self.line(format_args!("value {number} = {value}"))
    }

    fn evidence(&mut self, evidence: &Evidence) -> Result<String> {
        evidence
            .valued
            .iter()
            .try_for_each(|&position| self.valued(position))?;
        let lemma = evidence.lemma.map_or(Ok(".".into()), |lemma| {
            self.deeper(|writer| writer.lemma(lemma))
                .map(|number| number.to_string())
        })?;
        Ok(match evidence.made {
            Some(Made::InTerm(term, choice)) => format!("{}.{}:{lemma}", term + 1, choice + 1),
            Some(Made::InValue(value)) => format!("{}:{lemma}", self.value(value)?),
            None => lemma,
        })
    }

    fn list(&mut self, evidence: &[Evidence]) -> Result<String> {
        evidence
            .iter()
            .map(|evidence| Ok(" ".to_owned() + &self.evidence(evidence)?))
            .collect()
    }

    fn lemma(&mut self, index: u32) -> Result<usize> {
        if let Some(&number) = self.lemmas.get(&index) {
            return Ok(number);
        }
        let lemma = &mut self.prover.lemmas[index as usize];
        let (aim, sum, replies) = (
            lemma.aim,
            lemma.sum.clone(),
            std::mem::take(&mut lemma.replies),
        );
        let replies = self.list(&replies)?;
        let terms = sum
            .terms
            .iter()
            .map(|&term| Ok(self.term(term)? + " "))
            .collect::<Result<String>>()?;
        let (value, number) = (self.value(sum.value)?, self.lemmas.len() + 1);
        self.lemmas.insert(index, number);
        let result = if aim.must_win { "wins" } else { "survives" };
        self.line(format_args!(
            "lemma {number} = {} {result} {terms}+ {value} :{replies}",
            aim.player
        ))
        .map(|()| number)
    }

    /// The whole certificate.
    pub(crate) fn claim(
        mut self,
        claim: &Claim,
        terms: &[Claimed],
        evidence: &[Evidence],
    ) -> Result<String> {
        let mut names = Vec::new();
        for term in terms {
            names.push(match *term {
                Claimed::Position(term) => self.term(term)?,
                Claimed::Value(value) => self.value(value)?,
            });
        }
        let claimed = match claim {
            Claim::Value(value) => format!("value {}", self.value(*value)?),
            Claim::NimValue(size) => format!("nim_value *{size}"),
            Claim::Winners(winners) => {
                let result = |first| {
                    winners
                        .iter()
                        .find(|(starter, _)| *starter == first)
                        .map_or("?".into(), |(_, winner)| {
                            winner.map_or("draw".into(), |winner| winner.to_string())
                        })
                };
                format!("winners {} {}", result(Player::Left), result(Player::Right))
            }
        };
        let evidence = self.list(evidence)?;
        let has_large_nimber = self.prover.interner.ending == PlayConvention::Normal
            && !self.games.is_empty()
            && (0..self.prover.interner.places.len() as u32).any(|position| {
                self.prover
                    .interner
                    .heap_value(position)
                    .is_some_and(|size| size >= MOST_STARS)
            });
        if has_large_nimber {
            return Err(Failure::Unsupported(
                "the checker adds a nimber of *1024 or more only to other nimbers".into(),
            ));
        }
        self.line(format_args!(
            "claim {claimed} of {} by{evidence}\nend",
            names.join(" ")
        ))?;
        Ok(self.text)
    }
}
