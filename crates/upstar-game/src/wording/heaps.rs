//! The rules of a heap game in words, worked out from its code.

use upstar_rules::heap::{Digit, ExtraSplits, HeapRules};

use super::english::{list, runs};

/// Of takes that are given by a test, so many are shown.
const SHOWN_TAKES: usize = 8;

/// The moves of a heap game. With a `goal`, they are told as adding to a total.
pub fn heap_rules(rules: &HeapRules, goal: Option<u64>) -> Vec<String> {
    let mut sentences = listed_takes(rules, goal);
    if let Some(&(0, digit)) = rules.digits.first() {
        sentences.push(format!(
            "Split one heap into {}, taking nothing.",
            what_is_left(digit)
        ));
    }
    sentences.extend(repeating_takes(rules));
    match &rules.extra_splits {
        ExtraSplits::None => {}
        ExtraSplits::Halves => sentences.push("Split one heap into equal halves.".into()),
        ExtraSplits::WithPart(parts) => sentences.push(format!(
            "Split one heap in two, with {} in one of them.",
            runs(parts, "or")
        )),
    }
    match sentences.len() {
        0 => sentences.push("These rules allow no move.".into()),
        1 => {}
        _ => sentences.insert(0, "A move is any one of these.".into()),
    }
    sentences
}

/// What a digit of the code allows to be left, for 0 to 3 heaps.
fn leavings(digit: Digit) -> Vec<&'static str> {
    let two_heaps = if digit.unequal {
        "two heaps of different sizes"
    } else {
        "two heaps"
    };
    let all = (0..).zip(["nothing", "one heap", two_heaps, "three heaps"]);
    let allowed = all.filter(|&(heaps, _)| digit.leaves(heaps));
    allowed.map(|(_, words)| words).collect()
}

fn what_is_left(digit: Digit) -> String {
    list(leavings(digit), "or")
}

fn taking(amount: &str, digit: Digit) -> String {
    if digit == Digit::TAKE {
        return format!("Take {amount} from one heap.");
    }
    let left = what_is_left(digit);
    format!("Take {amount} from one heap, and leave {left} in its place.")
}

/// A sentence for each distinct digit before the repeating part of the code.
fn listed_takes(rules: &HeapRules, goal: Option<u64>) -> Vec<String> {
    let mut digits = Vec::from_iter(rules.digits.iter().map(|&(_, digit)| digit));
    digits.sort_unstable();
    digits.dedup();

    let mut sentences = Vec::new();
    for digit in digits {
        let alike = rules
            .digits
            .iter()
            .filter(|&&(take, other)| other == digit && take > 0);
        let takes: Vec<u64> = alike.map(|&(take, _)| take).collect();
        if takes.is_empty() {
            continue;
        }
        let amount = if rules.is_partial {
            let shown = takes
                .iter()
                .take(SHOWN_TAKES)
                .map(|take| format!("{take}, "));
            shown.collect::<String>() + "or any later number that passes the test,"
        } else {
            runs(&takes, "or")
        };
        let overshooting = if rules.overshoots {
            "it may be passed"
        } else {
            "overshooting it is illegal"
        };
        sentences.push(match goal {
            Some(goal) => {
                format!("Add {amount} to the total. The target is {goal}, and {overshooting}.")
            }
            None => taking(&amount, digit),
        });
    }
    sentences
}

/// A sentence for each digit of the repeating part of the code.
fn repeating_takes(rules: &HeapRules) -> Vec<String> {
    let step = rules.cycle.len() as u64;
    let mut sentences = Vec::new();
    for (first, &digit) in (rules.cycle_start..).zip(&rules.cycle) {
        if leavings(digit).is_empty() {
            continue;
        }
        let amount = match (first, step) {
            (1, 1) => "any number of counters".into(),
            (_, 1) => format!("{first} or more"),
            _ => format!("{first}, {}, {} and so on", first + step, first + 2 * step),
        };
        sentences.push(taking(&amount, digit));
    }
    sentences
}
