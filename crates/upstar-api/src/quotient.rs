//! The misère quotient of a heap game.

use serde_json::json;
use upstar_draw::Page;
use upstar_lang::help::wrap;
use upstar_lang::quotient::{rules, shortfall, work_out};
use upstar_solve::misere::{Presentation, Quotient};
use upstar_teach::Report;
use upstar_value::{Budget, Halt};

use crate::{Error, Result, Session};

const HEAPS_IN_A_ROW: usize = 12;

fn report(label: &str, quotient: &Quotient) -> Report {
    let (names, mut page) = (
        Presentation::new(quotient),
        Page::new(format!("The misère quotient of {label}")),
    );
    let shown = quotient
        .period()
        .map_or(quotient.last_heap(), |(start, period)| {
            (start + period) as u64 - 1
        });
    let words: Vec<&str> = (0..=shown)
        .filter_map(|heap| Some(names.name(quotient.element(heap)?)))
        .collect();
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
    let generators: Vec<String> = names
        .generators
        .iter()
        .map(|(name, heap)| format!("{name} (heap {heap})"))
        .collect();
    for (heading, items) in [
        ("Generators", generators),
        (
            "Relations",
            names
                .relations
                .iter()
                .map(|relation| relation.replace(" = ", "="))
                .collect(),
        ),
        (
            "P-portion",
            names.lost(quotient).into_iter().map(String::from).collect(),
        ),
    ] {
        page.heading(heading);
        page.lines(
            wrap(
                &if items.is_empty() {
                    "none".into()
                } else {
                    items.join(", ")
                },
                "",
                100,
            )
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
            .chain(
                (0..columns.len() - 1)
                    .map(|place| some.get(place).copied().unwrap_or_default().into()),
            )
            .collect()
    };
    page.table(
        &columns,
        words.chunks(HEAPS_IN_A_ROW).enumerate().map(row).collect(),
    );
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
    pub fn quotient(
        &mut self,
        ruleset: &str,
        last: Option<u64>,
        budget: &Budget,
    ) -> Result<Report> {
        self.on_expression(ruleset, budget, |evaluator, tree, root| {
            let object = evaluator.evaluate(tree, root)?;
            let (label, rules) = rules(evaluator, &object, last)
                .map_err(|error: Error| error.at(tree.span(root)))?;
            match work_out(evaluator.solver, rules, last) {
                (quotient, Err(Halt::Time)) if last.is_none() => Ok(report(&label, &quotient)),
                (quotient, ending) => Ok(ending.map(|()| report(&label, &quotient))?),
            }
        })
    }
}
