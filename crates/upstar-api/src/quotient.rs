//! The misère quotient of a heap game.

use serde::Serialize;
use upstar_draw::Page;
use upstar_lang::help::wrap;
use upstar_lang::quotient::{QuotientRules, rules, shortfall, work_out};
use upstar_solve::misere::{Presentation, Quotient};
use upstar_value::{Budget, Halt};

use crate::{Result, Session};

const HEAPS_IN_A_ROW: usize = 12;
const LINE_WIDTH: usize = 100;

/// A misère quotient: its presentation, P-portion and pretending function.
#[derive(Clone, Debug, Serialize)]
pub struct QuotientReport {
    ruleset: String,
    order: usize,
    /// Whether it is proved for all heaps, and not only up to `last_heap`.
    complete: bool,
    last_heap: u64,
    preperiod: Option<usize>,
    period: Option<usize>,
    generators: Vec<String>,
    relations: Vec<String>,
    p_portion: Vec<String>,
    /// The element of each heap, up to the end of the first period.
    pretending_function: Vec<String>,
    #[serde(flatten)]
    pub(crate) page: Page,
}

impl Session {
    /// The quotient of a heap ruleset; or the partial one, up to the heap `last` or as far as it
    /// can be had.
    pub(crate) fn quotient(
        &mut self,
        ruleset: &str,
        last: Option<u64>,
        budget: &Budget,
    ) -> Result<QuotientReport> {
        self.on_expression(ruleset, budget, |evaluator, tree, root| {
            let object = evaluator.evaluate(tree, root)?;
            let QuotientRules { label, moves } =
                rules(evaluator, &object, last).map_err(|error| error.at(tree.span(root)))?;
            let (quotient, completion) = work_out(evaluator.solver, moves, last);
            match completion {
                Ok(()) => {}
                // No heap was asked for, so whatever was reached in time is an answer.
                Err(Halt::Time) if last.is_none() => {}
                Err(halt) => return Err(halt.into()),
            }
            Ok(QuotientReport::new(&label, &quotient))
        })
    }
}

impl QuotientReport {
    fn new(ruleset: &str, quotient: &Quotient) -> QuotientReport {
        let presentation = Presentation::new(quotient);
        let (preperiod, period) = quotient.period().unzip();
        let last_shown = match quotient.period() {
            Some((preperiod, period)) => (preperiod + period) as u64 - 1,
            None => quotient.last_heap(),
        };
        let pretending_function: Vec<String> = (0..=last_shown)
            .filter_map(|heap| quotient.element(heap))
            .map(|element| presentation.name(element).into())
            .collect();
        let p_portion = presentation.lost(quotient);
        let p_portion: Vec<String> = p_portion.into_iter().map(String::from).collect();

        let mut page = Page::new(format!("The misère quotient of {ruleset}"));
        write_claim(&mut page, quotient);
        write_presentation(&mut page, &presentation);
        write_list(&mut page, "P-portion", &p_portion);
        write_pretending_function(&mut page, &pretending_function);

        let generators = presentation.generators.iter();
        QuotientReport {
            ruleset: ruleset.into(),
            order: quotient.order(),
            complete: period.is_some(),
            last_heap: quotient.last_heap(),
            preperiod,
            period,
            generators: generators.map(|(name, _)| name.to_string()).collect(),
            relations: presentation.relations.clone(),
            p_portion,
            pretending_function,
            page,
        }
    }
}

fn write_claim(page: &mut Page, quotient: &Quotient) {
    match quotient.period() {
        Some((preperiod, period)) => page.claim(
            format!(
                "It has order {}. From heap {preperiod} on, the pretending function has period \
                 {period}.",
                quotient.order()
            ),
            "proved for all heaps",
        ),
        None => page.claim(
            format!("This is partial: {}.", shortfall(quotient)),
            format!(
                "proved for all sums of heaps up to {}",
                quotient.last_heap()
            ),
        ),
    }
}

fn write_presentation(page: &mut Page, presentation: &Presentation) {
    let generators = presentation.generators.iter();
    let generators: Vec<String> = generators
        .map(|(name, heap)| format!("{name} (heap {heap})"))
        .collect();
    write_list(page, "Generators", &generators);

    // Without spaces, a relation is never broken between lines.
    let relations = presentation.relations.iter();
    let relations: Vec<String> = relations
        .map(|relation| relation.replace(" = ", "="))
        .collect();
    write_list(page, "Relations", &relations);
}

fn write_list(page: &mut Page, heading: &str, items: &[String]) {
    let text = if items.is_empty() {
        "none".into()
    } else {
        wrap(&items.join(", "), "", LINE_WIDTH)
    };
    page.heading(heading);
    page.lines(text.lines().map(String::from).collect());
}

fn write_pretending_function(page: &mut Page, elements: &[String]) {
    let mut headings = vec!["Heap".to_owned()];
    headings.extend((0..HEAPS_IN_A_ROW.min(elements.len())).map(|offset| format!("+{offset}")));
    let mut rows = Vec::new();
    for (index, elements) in elements.chunks(HEAPS_IN_A_ROW).enumerate() {
        let mut row = vec![(index * HEAPS_IN_A_ROW).to_string()];
        row.extend_from_slice(elements);
        row.resize(headings.len(), String::new());
        rows.push(row);
    }
    page.heading("Pretending function");
    page.table(&headings, rows);
    page.say(
        "Multiply the words of the heaps; b2 means b squared. \
         Whoever starts loses if the product is in the P-portion.",
    );
}
