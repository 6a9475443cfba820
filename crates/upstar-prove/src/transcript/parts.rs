//! A transcript whose larger lemmas are written by other processes.
//!
//! Each part ends with its lemma, under a label that is kept for it. All its other labels may be
//! given again by the next part. So the parts are joined as they are, in any order, and the top of
//! the proof comes last.

use std::fmt::Write;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use upstar_game::Game;
use upstar_solve::Solver;
use upstar_value::DecodeError;

use super::lemmas::{Lemma, Plan, PlanSlot, Reason, Reply};
use super::sums::{Sum, Term};
use super::translation::Source;
use super::{Prepared, Transcript};
use crate::Sink;
use crate::claim::Claim;
use crate::failure::{Failure, Result};
use crate::metering::run_plain_rules;

/// A certificate that lacks some parts. It is the heading, their texts, and the closing.
#[derive(Clone, Debug, Serialize)]
pub struct Outline {
    /// The lines before the parts.
    pub heading: String,
    /// What each part must prove.
    pub parts: Vec<PartOrder>,
    /// The lines after them.
    pub closing: String,
}

/// A lemma about what play has made of a game, in a form that any process can read.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PartOrder {
    label: u32,
    /// The labels up to this are kept for the parts' own lemmas.
    part_count: u32,
    /// The indices of the game's parts that are searched.
    large: Vec<usize>,
    terms: Vec<OrderedTerm>,
    /// Encoded.
    value: Vec<u8>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct OrderedTerm {
    /// The index of a part of the game that has the same rules and the same grid.
    kin: usize,
    position: String,
    negated: bool,
}

/// The top of a proof, with about so many parts. There is none if the game has no transcript.
pub fn outline(
    solver: &mut Solver,
    game: &Game,
    claim: &Claim,
    wanted: usize,
) -> Result<Option<Outline>> {
    let Some(prepared) = Prepared::new(solver, game, claim)? else {
        return Ok(None);
    };
    let mut heading = prepared.heading(solver)?;
    let mut closing = String::new();
    let mut sink = |lines: &str| {
        closing += lines;
        Ok(())
    };
    let transcript = prepared.transcript(solver, claim, &mut sink)?;
    let open = transcript.with_scribe(solver, |scribe| scribe.plan_the_top(wanted))?;

    let part_count = open.len() as u32;
    let mut parts = Vec::new();
    for (label, lemma) in (1..).zip(&open) {
        // Labels are first given in order, so each is held by a lemma that says nothing.
        let _ = writeln!(heading, "lemma {label} = left wins + *0 :");
        lemma.label.get_or_init(|| label);
        parts.push(PartOrder {
            label,
            part_count,
            large: prepared.large.clone(),
            terms: lemma
                .sum
                .terms
                .iter()
                .map(|term| ordered(&prepared, term))
                .collect(),
            value: solver.encode(lemma.sum.value)?,
        });
    }
    transcript.page.text().keep_labels(part_count);
    transcript.write_lemmas(solver)?;
    transcript.write_claim(solver, &prepared.source, claim)?;
    Ok(Some(Outline {
        heading,
        parts,
        closing,
    }))
}

fn ordered(prepared: &Prepared, term: &Term) -> OrderedTerm {
    let is_kin = |part: &Term| part.ruleset == term.ruleset && part.route == term.route;
    let kin = prepared.sum.terms.iter().position(is_kin);
    OrderedTerm {
        kin: kin.expect("every term has come from a part of the game"),
        position: term.position.to_string(),
        negated: term.negated,
    }
}

fn misfit() -> Failure {
    Failure::Unsupported("a part was ordered of another game, or by another version".into())
}

/// Writes one part of an [`outline`] of this game.
pub fn write_part(
    solver: &mut Solver,
    game: &Game,
    order: &PartOrder,
    sink: &mut Sink,
) -> Result<()> {
    let value = solver.decode(&order.value).map_err(|error| match error {
        DecodeError::Halt(halt) => halt.into(),
        _ => misfit(),
    })?;
    let source = Source::of(solver, game)?.ok_or_else(misfit)?;
    let translated = source.translate(solver, &order.large, value)?;
    let (translation, game_parts) = translated.ok_or_else(misfit)?;

    let mut terms = Vec::new();
    for term in &order.terms {
        let kin = game_parts.get(term.kin).ok_or_else(misfit)?;
        let rules = &source.interner.rulesets[kin.ruleset].rules;
        terms.push(Term {
            position: run_plain_rules(solver, |meter| rules.position(&term.position, meter))?,
            negated: term.negated,
            ..kin.clone()
        });
    }
    let terms = terms.into();
    let mut lemma = Lemma::new(Sum { terms, value });
    lemma.kept_label = Some(order.label);
    let plan = Plan {
        replies: vec![Reply {
            made: None,
            reason: Reason::Lemma(Arc::new(lemma)),
        }],
        values: Vec::new(),
    };

    let mut transcript = Transcript::new(solver, &translation, Vec::new(), sink);
    transcript.plan = PlanSlot::with(plan);
    transcript.page.text().keep_labels(order.part_count);
    transcript.write_lemmas(solver)?;
    transcript.page.text().flush()
}
