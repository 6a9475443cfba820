//! Tables of nim values or of outcomes, with whatever pattern they seem to have. A short table often misleads.

use upstar_check::rules::Rules;
use upstar_check::{Meter, Side};

use super::choices::Choices;

fn nim_values(rules: &Rules, is_misere: bool, count: usize, meter: &Meter) -> Option<Vec<usize>> {
    let mut values: Vec<usize> = Vec::new();
    for heap in 0..count {
        let position = rules.position(&heap.to_string(), meter).ok()?;
        let mut options = Vec::new();
        for left in rules.moves(&position, Side::Left, meter).ok()? {
            let parts = left
                .iter()
                .map(|part| values.get(part.text().parse::<usize>().ok()?).copied());
            let parts: Vec<usize> = parts.collect::<Option<_>>()?;
            options.push(
                parts
                    .into_iter()
                    .reduce(|a, b| a ^ b)
                    .unwrap_or(usize::from(is_misere)),
            );
        }
        let least = usize::from(is_misere && options.is_empty());
        values.push((least..).find(|value| !options.contains(value))?);
    }
    Some(values)
}

struct Pattern {
    start: usize,
    period: usize,
    saltus: usize,
}

/// The pattern that holds from the earliest heap, among those that show two periods.
fn apparent_pattern(values: &[usize]) -> Option<Pattern> {
    let with_period = |period: usize| {
        let last = values.len() - 1;
        let saltus = values[last].checked_sub(values[last - period])?;
        let breaks = |&heap: &usize| values[heap + period] != values[heap] + saltus;
        let start = (0..=last - period).rfind(breaks).map_or(0, |heap| heap + 1);
        (start + 2 * period <= values.len()).then_some(Pattern {
            start,
            period,
            saltus,
        })
    };
    (1..=values.len() / 2)
        .filter_map(with_period)
        .min_by_key(|pattern| pattern.start)
}

/// The lines that follow those of the rules, for a claim about the period or about one heap.
pub fn lines(
    rules: &Rules,
    is_misere: bool,
    meter: &Meter,
    choices: &mut Choices,
) -> Option<Vec<String>> {
    let values = nim_values(rules, is_misere, 1 + choices.below(40), meter)?;
    let mut lines = vec![
        values
            .iter()
            .fold("heaps 1 =".into(), |line, value| format!("{line} {value}")),
    ];
    let mut heap = choices.below(values.len());
    let mut value = values[heap];
    if let Some(Pattern {
        start,
        period,
        saltus,
    }) = apparent_pattern(&values)
    {
        lines.push(format!("period 1 = {period} from {start} saltus {saltus}"));
        if !choices.one_in(3) {
            lines.push("claim period 1".into());
            return Some(lines);
        }
        let periods = choices.below(30);
        heap = start + heap % period;
        value = values[heap] + periods * saltus;
        heap += periods * period;
    }
    lines.push(format!("position 1 = 1 {heap}"));
    lines.push(format!("claim nim_value *{value} of 1 by . ."));
    Some(lines)
}

/// The claim of the period that the outcomes of the first heaps seem to have.
pub fn outcome_period(
    rules: &Rules,
    is_misere: bool,
    meter: &Meter,
    choices: &mut Choices,
) -> Option<Vec<String>> {
    // An outcome has a bit for each player who wins by starting.
    let mut outcomes: Vec<usize> = Vec::new();
    for heap in 0..=choices.below(40) {
        let position = rules.position(&heap.to_string(), meter).ok()?;
        let mut outcome = 0;
        for side in Side::BOTH {
            let moves = rules.moves(&position, side, meter).ok()?;
            let mut wins = is_misere && moves.is_empty();
            for left in moves {
                let rest = left.first().map_or(Ok(0), |heap| heap.text().parse());
                wins |= outcomes.get(rest.ok()?)? >> side.opponent() as usize & 1 == 0;
            }
            outcome |= usize::from(wins) << side as usize;
        }
        outcomes.push(outcome);
    }
    let Pattern { start, period, .. } = apparent_pattern(&outcomes)?;
    Some(vec![format!(
        "claim outcome_period 1 by period {period} from {start}"
    )])
}
