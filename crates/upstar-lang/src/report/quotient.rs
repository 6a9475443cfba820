//! The misère quotient of a heap game.

use std::sync::Arc;

use serde_json::json;
use upstar_draw::Page;
use upstar_rules::heap::HeapRules;
use upstar_solve::Solver;
use upstar_solve::misere::{MOST_ELEMENTS, Presentation, Quotient};
use upstar_teach::Report;
use upstar_value::{Budget, Halt, Working};

use crate::eval::Evaluator;
use crate::heap_game::HeapGame;
use crate::help::wrap;
use crate::object::Object;
use crate::{Error, Result, Session};

/// With no last heap given, the search ends after some seconds, or at this heap.
const MODEST_STEPS: u64 = 400_000_000;
const MODEST_HEAP: u64 = 2000;
const HEAPS_IN_A_ROW: usize = 12;

/// The label and the rules of a heap game.
pub(crate) fn rules(
    evaluator: &mut Evaluator,
    object: &Object,
    last: Option<u64>,
) -> Result<(String, Arc<HeapRules>)> {
    let game = HeapGame::with_sequence(object).ok_or_else(|| {
        object
            .mismatch("an impartial heap ruleset with a code or a set")
            .with_hint("give one like kayles, octal(\"0.123\") or subtraction([1, 3, 4])")
    })?;
    let rules = game.rules(evaluator, last.unwrap_or(MODEST_HEAP))?;
    Ok((game.under(upstar_solve::heap::Ending::Normal).label(), rules))
}

/// The quotient as far as `last`, or as far as it got before a limit. It is made afresh, so that it does not
/// depend on earlier work.
pub(crate) fn work_out(
    solver: &mut Solver,
    rules: Arc<HeapRules>,
    last: Option<u64>,
) -> (Quotient, upstar_value::Result<()>) {
    let mut quotient = Quotient::new(rules, solver.store().meter().lease());
    let ending = solver.within(last.map_or(MODEST_STEPS, |_| u64::MAX / 2), |solver| {
        quotient.advance(solver, last.unwrap_or(MODEST_HEAP))
    });
    (quotient, ending.map(drop))
}

/// Why a quotient is only partial.
pub(crate) fn shortfall(quotient: &Quotient) -> String {
    let beyond = match quotient.is_too_large() {
        true => format!(
            "with the next heap it seems to need more than {MOST_ELEMENTS} elements, or infinitely many"
        ),
        false => "no period is proved".into(),
    };
    format!("the quotient has order {} up to heap {}, and {beyond}", quotient.order(), quotient.last_heap())
}

fn report(label: &str, quotient: &Quotient) -> Report {
    let (names, mut page) =
        (Presentation::new(quotient), Page::new(format!("The misère quotient of {label}")));
    let shown = quotient.period().map_or(quotient.last_heap(), |(start, period)| (start + period) as u64 - 1);
    let words: Vec<&str> = (0..=shown).filter_map(|heap| Some(names.name(quotient.element(heap)?))).collect();
    match quotient.period() {
        Some((start, period)) => page.claim(
            format!(
                "It has order {}. From heap {start} on, the pretending function has period {period}.",
                quotient.order()
            ),
            "proved for all heaps",
        ),
        None => page.claim(
            format!("This is partial: {}.", shortfall(quotient)),
            format!("proved for all sums of heaps up to {shown}"),
        ),
    }
    let generators: Vec<String> =
        names.generators.iter().map(|(name, heap)| format!("{name} (heap {heap})")).collect();
    for (heading, items) in [
        ("Generators", generators),
        ("Relations", names.relations.iter().map(|relation| relation.replace(" = ", "=")).collect()),
        ("P-portion", names.lost(quotient).into_iter().map(String::from).collect()),
    ] {
        page.heading(heading);
        page.lines(
            wrap(&if items.is_empty() { "none".into() } else { items.join(", ") }, "", 100)
                .lines()
                .map(String::from)
                .collect(),
        );
    }
    page.heading("Pretending function");
    let columns: Vec<String> = ["Heap".into()]
        .into_iter()
        .chain((0..HEAPS_IN_A_ROW.min(words.len())).map(|offset| format!("+{offset}")))
        .collect();
    let row = |(index, some): (usize, &[&str])| {
        [(index * HEAPS_IN_A_ROW).to_string()]
            .into_iter()
            .chain((0..columns.len() - 1).map(|place| some.get(place).copied().unwrap_or_default().into()))
            .collect()
    };
    page.table(&columns, words.chunks(HEAPS_IN_A_ROW).enumerate().map(row).collect());
    page.say("Multiply the words of the heaps; b2 means b squared. Whoever starts loses if the product is in the P-portion.");
    let facts = json!({
        "ruleset": label, "order": quotient.order(), "complete": quotient.period().is_some(), "last_heap": quotient.last_heap(),
        "preperiod": quotient.period().map(|(start, _)| start), "period": quotient.period().map(|(_, period)| period),
        "generators": names.generators.iter().map(|(name, _)| name).collect::<Vec<_>>(), "relations": names.relations,
        "p_portion": names.lost(quotient), "pretending_function": words,
    });
    Report { page, facts }
}

impl Session {
    /// The quotient of a heap ruleset, or the partial one up to the heap `last` or as far as it can be had.
    pub fn quotient(&mut self, ruleset: &str, last: Option<u64>, budget: &Budget) -> Result<Report> {
        self.on_expression(ruleset, budget, |evaluator, tree, root| {
            let object = evaluator.evaluate(tree, root)?;
            let (label, rules) =
                rules(evaluator, &object, last).map_err(|error: Error| error.at(tree.span(root)))?;
            match work_out(evaluator.solver, rules, last) {
                (quotient, Err(Halt::Time)) if last.is_none() => Ok(report(&label, &quotient)),
                (quotient, ending) => Ok(ending.map(|()| report(&label, &quotient))?),
            }
        })
    }
}
