//! Proofs by brute force on the checker's own rules, of whatever those rules make true.
//!
//! It never asks the engine. So if the checker misreads a ruleset or a position, this proves the
//! misreading.

use std::collections::HashMap;
use std::rc::Rc;

use upstar_check::rules::{Position, Rules};
use upstar_check::{Forms, Game, Meter, Side};

use super::choices::Choices;
use super::draft::Draft;
use super::script::Script;
use super::{heap_tables, polls_up_to};

/// The most positions and sums that one proof looks at, and the longest line of play.
pub const MOST_VISITS: usize = 300;
pub const MOST_DEPTH: usize = 24;
const POLLS: u32 = 60;
/// The forger's arithmetic has no budget, so it adds no value that is taller than this.
const MOST_HEIGHT: usize = 9;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Term {
    pub ruleset: usize,
    pub position: Position,
    pub negated: bool,
}

impl Term {
    /// Whose moves in the position a player has.
    pub fn role(&self, side: Side) -> Side {
        if self.negated { side.opponent() } else { side }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Sum {
    pub terms: Vec<Term>,
    pub value: Game,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Aim {
    side: Side,
    must_win: bool,
}

impl Aim {
    pub fn win(side: Side) -> Aim {
        Aim {
            side,
            must_win: true,
        }
    }

    fn survive(side: Side) -> Aim {
        Aim {
            side,
            must_win: false,
        }
    }
}

/// The forger has given up, because the game is too large or the checker's rules refuse it.
pub struct Abandoned;

impl From<upstar_check::Fault> for Abandoned {
    fn from(_: upstar_check::Fault) -> Self {
        Abandoned
    }
}

pub type Result<T> = std::result::Result<T, Abandoned>;

/// The lines of a certificate about a draft. Where no proof is found, each position is said to be
/// worth 0.
pub fn complete(draft: &Draft, choices: &mut Choices) -> Vec<String> {
    let mut lines = vec![
        format!(
            "upstar certificate {}",
            choices.pick(&[4, 4, 4, 4, 4, 4, 4, 4, 3, 3, 3, 1])
        ),
        format!("ending {}", draft.ending),
    ];
    for (number, subject) in (1..).zip(&draft.subjects) {
        lines.extend(subject.lines.iter().map(|line| format!("text {line}")));
        lines.push(format!("rules {number} = {}", subject.name));
    }
    match proof(draft, choices) {
        Ok(proof) => lines.extend(proof),
        Err(Abandoned) => {
            lines.push(format!("position 1 = 1 {}", draft.subjects[0].position));
            if draft.ending == "normal" {
                lines.push("value 1 = *0".into());
                lines.push("claim winners right left of 1 by . .".into());
            } else {
                lines.push("claim winners left right of 1 by . .".into());
            }
        }
    }
    lines.push("end".into());
    lines
}

fn proof(draft: &Draft, choices: &mut Choices) -> Result<Vec<String>> {
    let budget = polls_up_to(POLLS);
    let meter = &Meter::new(&budget);
    let mut forger = Forger {
        ending: draft.ending,
        meter,
        rulesets: Vec::new(),
        script: Script::default(),
        forms: Forms::default(),
        values: HashMap::new(),
        lemmas: HashMap::new(),
        lemma_count: 0,
    };
    let mut terms = Vec::new();
    for (ruleset, subject) in draft.subjects.iter().enumerate() {
        let words = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
        let earlier = |label: usize| forger.rulesets.get(label.checked_sub(1)?).cloned();
        let rules = Rules::read_after(&words(&subject.name), &subject.lines, &earlier, meter)?;
        let rules = Rc::new(rules);
        forger.rulesets.push(rules.clone());
        if ruleset < draft.first_term {
            continue;
        }
        let position = rules.position(&words(&subject.position), meter)?;
        // The position is written as it was drafted, and not as the checker would print it.
        forger
            .script
            .add_position(ruleset, &position, &subject.position);
        terms.push(Term {
            ruleset,
            position,
            negated: draft.ending != "goal" && choices.one_in(4),
        });
    }
    if draft.first_term == 0 && draft.subjects[0].name.starts_with("takes") && !choices.one_in(3) {
        let table = if choices.one_in(4) {
            heap_tables::outcome_period
        } else {
            heap_tables::lines
        };
        let is_misere = draft.ending == "misere";
        return table(&forger.rulesets[0], is_misere, meter, choices).ok_or(Abandoned);
    }
    let claim = if draft.ending == "normal" && draft.invites_cuts && choices.one_in(2) {
        forger.by_cuts(&terms[0], choices)?
    } else if draft.ending == "normal" && choices.one_in(4) {
        forger.shortcut(&terms[0], choices)?
    } else {
        forger.claim(&terms, choices)?
    };
    forger.script.lines.push(claim);
    Ok(forger.script.lines)
}

/// A comparison of sums of these terms. It takes no evidence, and may be false.
fn comparison(names: &[String], choices: &mut Choices) -> String {
    let [larger, smaller] = [(); 2].map(|()| {
        choices.some(1..3, " ", |choices| {
            let name = choices.pick(names);
            format!(
                "{}{}",
                choices.pick(&["", "-"]),
                name.trim_start_matches('-')
            )
        })
    });
    let universe = choices.pick(&["dicot", "dead-ending", "full"]);
    let truth = choices.pick(&["true", "false"]);
    format!("claim misere_ge {universe} {truth} of {larger} over {smaller}")
}

pub struct Forger<'a> {
    pub ending: &'a str,
    pub meter: &'a Meter<'a>,
    pub rulesets: Vec<Rc<Rules>>,
    pub script: Script,
    pub forms: Forms,
    values: HashMap<Term, Game>,
    /// Each sum that has been tried for an aim, with its lemma if it has one yet.
    lemmas: HashMap<(Sum, Aim), Option<usize>>,
    lemma_count: usize,
}

impl Forger<'_> {
    fn claim(&mut self, terms: &[Term], choices: &mut Choices) -> Result<String> {
        let mut names: Vec<String> = terms.iter().map(|term| self.term_name(term)).collect();
        let mut sum = Sum {
            terms: Vec::new(),
            value: self.forms.zero(),
        };
        for term in terms {
            sum.terms
                .extend(self.parts(term, std::slice::from_ref(&term.position))?);
        }
        let of = format!("of {} by", names.join(" "));
        if self.ending == "score" {
            return self.claim_score(&sum.terms, &of, choices);
        } else if choices.one_in(if self.ending == "goal" { 2 } else { 8 }) {
            return self.claim_length(&sum.terms, &of, choices);
        } else if self.ending == "misere" && choices.one_in(4) {
            return Ok(comparison(&names, choices));
        }
        while self.ending == "normal" && choices.one_in(4) {
            let value = self.random_value(choices);
            names.push(self.value_name(value));
            sum.value = self.forms.add(sum.value, value);
        }
        let of = format!("of {} by", names.join(" "));
        let may_repeat = terms
            .iter()
            .any(|term| !self.rulesets[term.ruleset].is_loopfree());
        if may_repeat && choices.one_in(3) {
            return self.claim_draw(&sum, &of, choices);
        }
        match choices.below(4) {
            0 | 1 if self.ending == "normal" => {
                let value = self.total(sum.value, &sum.terms, 0)?;
                let name = self.value_name(value);
                let kind = if name.starts_with('*') && choices.one_in(2) {
                    "nim_value"
                } else {
                    "value"
                };
                sum.value = self.forms.sub(sum.value, value);
                let evidence = if choices.one_in(3) {
                    self.second_player_wins(&sum)?
                } else {
                    None
                };
                Ok(format!(
                    "claim {kind} {name} {of} {}",
                    evidence.unwrap_or(". .".into())
                ))
            }
            0 if self.ending == "misere" => {
                for size in 0..4 {
                    sum.value = self.forms.nimber(size);
                    if let Some(evidence) = self.second_player_wins(&sum)? {
                        return Ok(format!("claim nim_value *{size} {of} {evidence}"));
                    }
                }
                Err(Abandoned)
            }
            _ => {
                let unclaimed = choices.pick(&[None, None, Some(Side::Left), Some(Side::Right)]);
                let mut results = Vec::new();
                let mut evidence = Vec::new();
                for first in Side::BOTH {
                    let is_claimed = unclaimed != Some(first);
                    results.push(if is_claimed {
                        self.result(&sum, first, &mut evidence)?
                    } else {
                        "?"
                    });
                }
                Ok(format!(
                    "claim winners {} {of} {}",
                    results.join(" "),
                    evidence.join(" ")
                ))
            }
        }
    }

    pub fn random_value(&mut self, choices: &mut Choices) -> Game {
        let [left, right] = [(); 2].map(|()| {
            let number = self
                .forms
                .number(choices.below(7) as i64 - 3, choices.below(2) as u32);
            let star = self.forms.nimber(choices.pick(&[0, 0, 1, 2]));
            if choices.one_in(4) {
                Vec::new()
            } else {
                vec![self.forms.add(number, star)]
            }
        });
        let form = self.forms.form(left, right);
        self.forms.canonical(form)
    }

    fn second_player_wins(&mut self, sum: &Sum) -> Result<Option<String>> {
        let left = self.hold(sum, Aim::win(Side::Left), 0)?;
        let right = self.hold(sum, Aim::win(Side::Right), 0)?;
        Ok(left
            .zip(right)
            .map(|(left, right)| format!("{left} {right}")))
    }

    /// Who wins when `first` starts. The reasons are added to `evidence`.
    fn result(
        &mut self,
        sum: &Sum,
        first: Side,
        evidence: &mut Vec<String>,
    ) -> Result<&'static str> {
        let second = first.opponent();
        if let Some(reply) = self.reply(sum, Aim::win(first), 0)? {
            evidence.push(reply);
            return Ok(first.word());
        }
        if let Some(lemma) = self.hold(sum, Aim::win(second), 0)? {
            evidence.push(lemma.to_string());
            return Ok(second.word());
        }
        let reply = self.reply(sum, Aim::survive(first), 0)?.ok_or(Abandoned)?;
        let lemma = self.hold(sum, Aim::survive(second), 0)?.ok_or(Abandoned)?;
        evidence.extend([reply, lemma.to_string()]);
        Ok("draw")
    }

    pub fn term_name(&mut self, term: &Term) -> String {
        let label = self.script.label(term.ruleset, &term.position);
        format!("{}{label}", if term.negated { "-" } else { "" })
    }

    pub fn value_name(&mut self, g: Game) -> String {
        self.script.value_name(&mut self.forms, g)
    }

    pub fn parts(&self, term: &Term, positions: &[Position]) -> Result<Vec<Term>> {
        let parts = self.rulesets[term.ruleset].parts(positions, self.meter)?;
        Ok(parts
            .into_iter()
            .map(|position| Term { position, ..*term })
            .collect())
    }

    /// The parts that each of a player's moves leaves.
    fn moves(&self, term: &Term, side: Side) -> Result<Vec<Vec<Term>>> {
        let moves =
            self.rulesets[term.ruleset].moves(&term.position, term.role(side), self.meter)?;
        moves.iter().map(|left| self.parts(term, left)).collect()
    }

    fn visit(&self, depth: usize) -> Result<()> {
        let is_lost = depth > MOST_DEPTH || self.values.len() + self.lemmas.len() > MOST_VISITS;
        if is_lost { Err(Abandoned) } else { Ok(()) }
    }

    /// The value of a sum, with a `value` line for each term and for all that it leads to.
    pub fn total(&mut self, mut total: Game, terms: &[Term], depth: usize) -> Result<Game> {
        for term in terms {
            let value = self.value(
                &Term {
                    negated: false,
                    ..term.clone()
                },
                depth,
            )?;
            if self.forms.height(total).max(self.forms.height(value)) > MOST_HEIGHT {
                return Err(Abandoned);
            }
            total = if term.negated {
                self.forms.sub(total, value)
            } else {
                self.forms.add(total, value)
            };
        }
        Ok(total)
    }

    fn value(&mut self, term: &Term, depth: usize) -> Result<Game> {
        if let Some(&known) = self.values.get(term) {
            return Ok(known);
        }
        self.visit(depth)?;
        let zero = self.forms.zero();
        let mut options = |side| -> Result<Vec<Game>> {
            self.moves(term, side)?
                .iter()
                .map(|parts| self.total(zero, parts, depth + 1))
                .collect()
        };
        let left = options(Side::Left)?;
        let right = options(Side::Right)?;
        let form = self.forms.form(left, right);
        let value = self.forms.canonical(form);
        let line = format!(
            "value {} = {}",
            self.term_name(term),
            self.value_name(value)
        );
        self.script.lines.push(line);
        self.values.insert(term.clone(), value);
        Ok(value)
    }

    /// Each of a player's moves in a sum, by its name.
    pub fn options(&mut self, sum: &Sum, side: Side) -> Result<Vec<(String, Sum)>> {
        let mut options = Vec::new();
        for (index, term) in sum.terms.iter().enumerate() {
            for (choice, parts) in (1..).zip(self.moves(term, side)?) {
                let terms = [&sum.terms[..index], &parts, &sum.terms[index + 1..]].concat();
                options.push((
                    format!("{}.{choice}", index + 1),
                    Sum {
                        terms,
                        value: sum.value,
                    },
                ));
            }
        }
        for value in self.forms.options(sum.value, side) {
            options.push((
                self.value_name(value),
                Sum {
                    terms: sum.terms.clone(),
                    value,
                },
            ));
        }
        Ok(options)
    }

    pub fn final_winner(&self, terms: &[Term], stuck: Side) -> Result<Option<Side>> {
        Ok(match self.ending {
            "normal" => Some(stuck.opponent()),
            "misere" => Some(stuck),
            _ => {
                let position = &terms.first().ok_or(Abandoned)?.position;
                self.rulesets[0].final_winner(position, stuck, self.meter)?
            }
        })
    }

    fn ends_well(&self, sum: &Sum, stuck: Side, aim: Aim) -> Result<bool> {
        let winner = self.final_winner(&sum.terms, stuck)?;
        Ok(winner.map_or(!aim.must_win, |winner| winner == aim.side))
    }

    /// The lemma by which the aim is achieved if the opponent starts. A sum that comes back has
    /// none.
    pub fn hold(&mut self, sum: &Sum, aim: Aim, depth: usize) -> Result<Option<usize>> {
        if let Some(&known) = self.lemmas.get(&(sum.clone(), aim)) {
            return Ok(known);
        }
        self.visit(depth)?;
        self.lemmas.insert((sum.clone(), aim), None);
        let options = self.options(sum, aim.side.opponent())?;
        if options.is_empty() && !self.ends_well(sum, aim.side.opponent(), aim)? {
            return Ok(None);
        }
        let mut replies = Vec::new();
        for (_, next) in &options {
            let Some(reply) = self.reply(next, aim, depth + 1)? else {
                return Ok(None);
            };
            replies.push(reply);
        }
        let result = if aim.must_win { "wins" } else { "survives" };
        let statement = self.statement(sum, aim.side, result);
        self.lemma_count += 1;
        self.script.lines.push(format!(
            "lemma {} = {statement} : {}",
            self.lemma_count,
            replies.join(" ")
        ));
        self.lemmas
            .insert((sum.clone(), aim), Some(self.lemma_count));
        Ok(Some(self.lemma_count))
    }

    /// Like `left wins 1 -2 + *0`.
    pub fn statement(&mut self, sum: &Sum, holder: Side, result: &str) -> String {
        let terms = Vec::from_iter(sum.terms.iter().map(|term| self.term_name(term))).join(" ");
        let value = self.value_name(sum.value);
        format!("{} {result} {terms} + {value}", holder.word())
    }

    fn reply(&mut self, sum: &Sum, aim: Aim, depth: usize) -> Result<Option<String>> {
        let options = self.options(sum, aim.side)?;
        if options.is_empty() {
            return Ok(self.ends_well(sum, aim.side, aim)?.then(|| ".".into()));
        }
        for (name, next) in options {
            if let Some(lemma) = self.hold(&next, aim, depth + 1)? {
                return Ok(Some(format!("{name}:{lemma}")));
            }
        }
        Ok(None)
    }
}
