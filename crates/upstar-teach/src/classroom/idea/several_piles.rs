//! The idea of a game with several piles, in words and pictures.

use std::collections::BTreeMap;

use upstar_draw::{Page, SortedPile, mirrored_piles, sorted_piles};

use super::{Focus, Measure};
use crate::classroom::setup::LastMove;
use crate::classroom::solution::Solution;
use crate::words::{list, row, runs};

impl Measure {
    /// What the numbers that stand for the piles are called.
    fn plural(self) -> &'static str {
        match self {
            Measure::Size => "piles",
            Measure::LeftOver(_) => "left-overs",
            Measure::Label => "labels",
        }
    }
}

fn has_two_piles(solution: &Solution) -> bool {
    solution.setup.start.len() == 2
}

pub(super) fn plan(solution: &Solution, measure: Measure) -> String {
    let numbers = measure.plural();
    let aim = match measure {
        _ if !has_two_piles(solution) => "Balance the bundles".into(),
        Measure::Size => "Keep the two piles equal".into(),
        _ => format!("Keep the {numbers} equal"),
    };
    match solution.setup.last_move {
        LastMove::Wins => aim + ".",
        LastMove::Loses => format!(
            "{aim}. But if all the {numbers} would be 0 or 1, leave an odd number of 1s instead."
        ),
    }
}

/// The piles of the trap as loose counters, with those that the winning move takes.
fn loose_piles(solution: &Solution, focus: &Focus) -> Vec<SortedPile> {
    let pile = |(pile, &count): (usize, &u64)| SortedPile {
        name: solution.setup.pile_name(pile),
        groups: Vec::new(),
        loose: count,
        taken: focus.taken_from(pile),
    };
    focus.trap().iter().enumerate().map(pile).collect()
}

/// How a sentence about the picture of the trap begins.
fn lead(solution: &Solution, focus: &Focus) -> String {
    let trap = solution.setup.position(focus.trap());
    match &focus.winning_move {
        Some(made) => format!("Taking {} leaves {trap}. Then", solution.setup.amount(made)),
        None => format!("With piles of {trap},"),
    }
}

/// Whether the trap is one in which the plan for the losing last move has changed.
fn is_exception(solution: &Solution, focus: &Focus) -> bool {
    let is_small = |&count: &u64| solution.label(count) <= 1;
    solution.setup.last_move == LastMove::Loses && focus.trap().iter().all(is_small)
}

fn write_exception(solution: &Solution, measure: Measure, page: &mut Page) {
    if solution.setup.last_move == LastMove::Loses {
        page.say(format!(
            "Because the last move loses, there is one exception. When all the {} are 0 or 1, the \
             traps are those with an odd number of 1s.",
            measure.plural()
        ));
    }
}

/// What makes the pictured position a trap.
fn caption(solution: &Solution, measure: Measure, focus: &Focus) -> String {
    let numbers = measure.plural();
    let labels = focus.trap().iter().map(|&count| solution.label(count));
    let labels = list(labels, "and");
    let finding = match measure {
        _ if is_exception(solution, focus) => {
            let ones = focus
                .trap()
                .iter()
                .filter(|&&count| solution.label(count) == 1);
            let ones = ones.count();
            format!("the {numbers} are {labels}. The number of 1s is {ones}, and {ones} is odd")
        }
        Measure::Size if has_two_piles(solution) => "the two sides of the mirror match".into(),
        _ if has_two_piles(solution) => format!("the {numbers} are {labels}, which are equal"),
        Measure::Size => "the bundles are balanced".into(),
        _ => format!("the {numbers} are {labels}, and their bundles are balanced"),
    };
    format!("{} {finding}.", lead(solution, focus))
}

/// The powers of two that make a number, from the largest.
fn bundles(number: u64) -> Vec<u64> {
    let powers = (0..u64::BITS).rev().map(|bit| 1 << bit);
    powers.filter(|power| number & power != 0).collect()
}

/// The bundles of each pile's number, with how many there are of each size.
fn write_bundle_table(solution: &Solution, measure: Measure, counts: &[u64], page: &mut Page) {
    let labels = Vec::from_iter(counts.iter().map(|&count| solution.label(count)));
    let largest = labels.iter().copied().max().unwrap_or(0).max(1);
    let sizes = Vec::from_iter((0..=largest.ilog2()).rev().map(|bit| 1u64 << bit));

    let number = match measure {
        Measure::Size => "Counters",
        Measure::LeftOver(_) => "Left over",
        Measure::Label => "Label",
    };
    let mut headings = row!["", number];
    headings.extend(sizes.iter().map(|size| format!("{size}s")));
    let mut rows = Vec::new();
    for (pile, label) in labels.iter().enumerate() {
        let mut row = row![solution.setup.pile_name(pile), label];
        row.extend(
            sizes
                .iter()
                .map(|size| u8::from(label & size != 0).to_string()),
        );
        rows.push(row);
    }
    let mut totals = row!["In all", ""];
    for size in &sizes {
        let holders = labels.iter().filter(|&label| label & size != 0);
        totals.push(holders.count().to_string());
    }
    rows.push(totals);
    page.table(&headings, rows);
}

/// The working for the smallest pile with the label 2, or else with the label 1.
fn example_of_a_label(solution: &Solution) -> Option<String> {
    let setup = &solution.setup;
    let mut sizes = 1..=setup.size();
    let size = sizes.clone().find(|&size| solution.label(size) > 1);
    let size = size.or_else(|| sizes.find(|&size| solution.label(size) > 0))?;
    let options = setup.takes.up_to(size).into_iter().map(|take| size - take);
    let labelled = options.map(|left| format!("{left} (label {})", solution.label(left)));
    Some(format!(
        "For example, a move from {size} can leave {}. The smallest label that is missing there is \
         {1}, so a pile of {size} has the label {1}.",
        list(labelled, "or"),
        solution.label(size)
    ))
}

fn write_labels(solution: &Solution, page: &mut Page) {
    page.say(
        "Give each size of pile a label. An empty pile has the label 0. For each larger size, look \
         at the labels of the piles that one move can leave. Its label is the smallest of 0, 1, 2, \
         3 and so on that is not among those.",
    );
    if let Some(example) = example_of_a_label(solution) {
        page.say(example);
    }
    let mut sizes = BTreeMap::<u64, Vec<u64>>::new();
    for size in 0..=solution.setup.size() {
        sizes.entry(solution.label(size)).or_default().push(size);
    }
    let rows = sizes
        .iter()
        .map(|(label, sizes)| row![label, runs(sizes, "and")]);
    page.table(&["Label", "Piles with this label"], rows.collect());
}

fn what_balance_is(solution: &Solution, measure: Measure) -> String {
    let each = match measure {
        Measure::Size if has_two_piles(solution) => {
            return "Imagine a mirror between the two piles. Two equal piles are a trap.".into();
        }
        _ if has_two_piles(solution) => {
            return format!(
                "Two piles are a trap when their {} are equal.",
                measure.plural()
            );
        }
        Measure::Size => "each pile",
        Measure::LeftOver(_) => "the left-overs of each pile",
        Measure::Label => "each pile's label",
    };
    let labels = (0..=solution.setup.size()).map(|count| solution.label(count));
    let largest = labels.max().unwrap_or(0).max(1);
    let sizes = (0..=largest.ilog2()).map(|bit| 1u64 << bit);
    let example = match largest {
        7.. => " So 7 is 4 + 2 + 1.",
        3.. => " So 3 is 2 + 1.",
        _ => "",
    };
    format!(
        "Split {each} into bundles of {}, always making the biggest bundle that fits.{example} Now \
         count the bundles of each size, in all the piles together. If each count is even, the \
         bundles are balanced, and the piles are a trap.",
        list(sizes, "or")
    )
}

pub(super) fn write_pattern(solution: &Solution, measure: Measure, page: &mut Page) {
    match measure {
        Measure::Size => {}
        Measure::LeftOver(group) => page.say(format!(
            "Put each pile in groups of {group}, and look only at its left-overs: the counters \
             that are in no group."
        )),
        Measure::Label => write_labels(solution, page),
    }
    page.say(what_balance_is(solution, measure));
    write_exception(solution, measure, page);
}

/// The picture of a trap, with what makes it one.
pub(super) fn draw(solution: &Solution, measure: Measure, focus: &Focus, page: &mut Page) {
    let caption = caption(solution, measure, focus);
    let mut piles = loose_piles(solution, focus);
    match (measure, &mut piles[..]) {
        (Measure::Size, [first, second]) => {
            page.illustrate(mirrored_piles(
                &[first.clone(), second.clone()],
                caption.clone(),
            ));
        }
        (Measure::Size, _) => {
            for pile in &mut piles {
                pile.groups = bundles(pile.loose);
                pile.loose = 0;
            }
            page.illustrate(sorted_piles(&piles, caption.clone()));
        }
        (Measure::LeftOver(group), _) => {
            for pile in &mut piles {
                pile.groups = vec![group; (pile.loose / group) as usize];
                pile.loose %= group;
            }
            page.illustrate(sorted_piles(&piles, caption.clone()));
        }
        (Measure::Label, _) => {}
    }
    page.say(caption);
    if !has_two_piles(solution) && !is_exception(solution, focus) {
        write_bundle_table(solution, measure, focus.trap(), page);
    }
}

fn why_a_trap_is_spoilt(measure: Measure) -> String {
    match measure {
        Measure::Size => "Every move changes one pile, and only one".into(),
        Measure::LeftOver(group) => format!(
            "Nobody may take a whole group of {group}, so every move changes the left-overs of \
             one pile"
        ),
        Measure::Label => "Every move changes the label of one pile".into(),
    }
}

fn how_a_trap_is_restored(solution: &Solution, measure: Measure) -> String {
    let labels_go_down = "That is always possible, since a pile has a move to every smaller label.";
    if has_two_piles(solution) {
        return match measure {
            Measure::Size => "The other player copies that move in the other pile, and they are \
                              equal again."
                .into(),
            Measure::LeftOver(_) => "The other player takes from the pile that has more left \
                                     over, and makes them equal again."
                .into(),
            Measure::Label => format!(
                "The other player brings the larger label down to match the smaller. \
                 {labels_go_down}"
            ),
        };
    }
    let method = "The other player can always balance them again, in three steps. First, find the \
                  biggest size of bundle whose count is odd. Next, pick a pile that has a bundle \
                  of that size. Last, take enough from that pile to make every count even.";
    match measure {
        Measure::Label => format!("{method} {labels_go_down}"),
        _ => method.into(),
    }
}

pub(super) fn write_reasons(solution: &Solution, measure: Measure, page: &mut Page) {
    let numbers = measure.plural();
    let spoilt = if has_two_piles(solution) {
        format!("the {numbers} unequal")
    } else {
        "the bundles unbalanced".into()
    };
    let proviso = match solution.setup.last_move {
        LastMove::Wins => "",
        LastMove::Loses => "Leave the exception aside for a moment. ",
    };
    page.say(format!(
        "{proviso}{}. So a move from a trap leaves {spoilt}. {}",
        why_a_trap_is_spoilt(measure),
        how_a_trap_is_restored(solution, measure)
    ));
    page.say(match (solution.setup.last_move, measure) {
        (LastMove::Wins, _) => {
            "The game cannot go on for ever. The player who always has an \
                                answer makes the last move, and wins."
        }
        (LastMove::Loses, Measure::Size) => {
            "The exception is for the end. With an odd number of single counters, the players take \
             one each in turn, and whoever has to begin also gets the last one, and loses."
        }
        (LastMove::Loses, _) => {
            "The exception is for the end, when you must leave the other player a move to make. \
             After any move from an odd number of 1s, you can leave an odd number of 1s again, \
             until the other player has to make the last move."
        }
    });
}
