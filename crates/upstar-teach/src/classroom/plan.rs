//! Reading a strategy in the words that an explanation uses.

use std::collections::BTreeSet;

use upstar_game::{Error, Game, Result};

use super::aim::{Aim, Pattern, Quantity};
use super::setup::{LastMove, Layout, Setup, Takes};
use super::tokens::{listed_numbers, words_of};
use crate::rule::{Periodicity, Rule};
use crate::view;
use crate::words::read_number;

/// The largest number in a list of numbers to leave.
const LARGEST_LISTED: u64 = 10_000;
/// Words that make no difference to a plan.
const FILLERS: [&str; 21] = [
    "i",
    "always",
    "a",
    "an",
    "the",
    "of",
    "than",
    "that",
    "is",
    "it",
    "with",
    "when",
    "these",
    "number",
    "numbers",
    "counter",
    "counters",
    "whole",
    "total",
    "just",
    "altogether",
];
/// Phrases with which an explanation may end a plan, and which add nothing to it.
const AFTERTHOUGHTS: [&str; 5] = [
    "whoever has to move from there loses",
    "in all",
    "on every turn",
    "at every turn",
    "every time",
];

fn read_remainders(words: &[&str], quantity: Quantity) -> Option<Aim> {
    let (remainders, modulus) = match *words {
        ["even"] => (&["0"][..], "2"),
        ["odd"] => (&["1"][..], "2"),
        ["multiple" | "multiples" | "groups", modulus] | [modulus, "times", "table"] => {
            (&["0"][..], modulus)
        }
        [.., "more", "multiple", modulus] => (&words[..words.len() - 3], modulus),
        ["remainder", .., "divided", "by", modulus] => (&words[1..words.len() - 3], modulus),
        ["groups", modulus, "none", "left", "over"] => (&["0"][..], modulus),
        ["groups", modulus, .., "left", "over"] => (&words[2..words.len() - 2], modulus),
        _ => return None,
    };
    let modulus = read_number(modulus).filter(|&modulus| modulus > 0)?;
    let remainders = listed_numbers(remainders, LARGEST_LISTED).ok()?;
    let remainders = BTreeSet::from_iter(remainders.iter().map(|number| number % modulus));
    (!remainders.is_empty()).then_some(Aim {
        quantity,
        pattern: Pattern::Remainders {
            remainders,
            modulus,
        },
    })
}

/// What follows "leave" or "land on".
fn read_destination(words: &[&str], setup: &Setup) -> Option<Aim> {
    match (words, setup.layout) {
        (["trap" | "traps" | "landmark" | "landmarks"], _) => Some(Aim::traps(setup)),
        (["none" | "nothing"], Layout::Piles) => Aim::listed(Quantity::Count, vec![0]),
        (["none", "left", "over"] | ["no", "left-overs" | "leftovers"], Layout::Piles)
            if setup.is_one_number() =>
        {
            let group = setup.takes.unbroken_to()? + 1;
            read_remainders(&["groups", &group.to_string()], Quantity::Count)
        }
        (["distance", "to", goal, rest @ ..], Layout::Target(target))
            if *goal == "target" || read_number(goal) == Some(target) =>
        {
            read_remainders(rest, Quantity::DistanceToTarget)
        }
        _ => read_remainders(words, Quantity::Count)
            .or_else(|| Aim::listed(Quantity::Count, listed_numbers(words, LARGEST_LISTED).ok()?)),
    }
}

/// A plan for several piles, with or without its exception.
fn read_balance(words: &[&str], setup: &Setup) -> Result<Option<Aim>> {
    const EXCEPTION: [&str; 9] = [
        "would", "be", "0", "or", "1", "leave", "odd", "1s", "instead",
    ];
    let (aim, last_move) = match words.strip_suffix(&EXCEPTION) {
        Some([aim @ .., "but", "if", "all", _]) => (aim, LastMove::Loses),
        _ => (words, LastMove::Wins),
    };
    let what = match *aim {
        ["balance", "bundles"] | ["keep" | "leave" | "make", "bundles", "balanced"] => "bundles",
        ["keep" | "make", "two", "sides", "mirror", "match"] if setup.start.len() == 2 => "piles",
        [
            "keep" | "leave" | "make",
            "two" | "both",
            what,
            "equal" | "same",
        ]
        | ["keep" | "leave" | "make", what, "equal" | "same"]
            if setup.start.len() == 2 =>
        {
            what
        }
        _ => return Ok(None),
    };
    let quantity = match what {
        "piles" | "heaps" => Quantity::Count,
        "left-overs" | "leftovers" if setup.takes.unbroken_to().is_none() => {
            let error = Error::input("with these moves there are no groups, and so no left-overs");
            return Err(error.with_hint(examples_of_strategies(setup)));
        }
        "left-overs" | "leftovers" | "labels" | "bundles" => Quantity::Label,
        _ => return Ok(None),
    };
    let pattern = Pattern::Balanced(last_move);
    Ok(Some(Aim { quantity, pattern }))
}

/// The words of a plan that matter.
fn telling_words(text: &str) -> Vec<String> {
    let mut sentence = words_of(text).join(" ");
    for afterthought in AFTERTHOUGHTS {
        if let Some(plan) = sentence.strip_suffix(afterthought) {
            sentence = plan.trim_end().into();
        }
    }
    let sentence = sentence.replace("one of these", "");
    let words = sentence
        .split_whitespace()
        .filter(|word| !FILLERS.contains(word));
    words.map(String::from).collect()
}

fn read_aim(words: &[&str], setup: &Setup) -> Result<Option<Aim>> {
    if let Some(aim) = read_balance(words, setup)? {
        return Ok(Some(aim));
    }
    let counts_up = setup.layout != Layout::Piles;
    Ok(match *words {
        ["go", "first" | "second"] | ["start"] => {
            let error = Error::input("that says who starts, but not how you will play");
            return Err(error.with_hint(examples_of_strategies(setup)));
        }
        ["take", "all" | "everything" | "pile"] | ["take", "them", "all"]
            if setup.is_one_number() =>
        {
            read_destination(&["none"], setup)
        }
        ["take", "left-overs" | "leftovers"] => read_destination(&["no", "left-overs"], setup),
        ["take" | "add", ref amounts @ ..] => listed_numbers(amounts, LARGEST_LISTED)
            .ok()
            .and_then(|amounts| Aim::listed(Quantity::Amount, amounts)),
        ["leave" | "reach" | "say", ref rest @ ..]
        | ["land" | "get" | "keep", "on" | "to", ref rest @ ..] => read_destination(rest, setup),
        ["make", ref rest @ ..] if counts_up => read_destination(rest, setup),
        ["make", ref rest @ ..] | ["put", "in", ref rest @ ..] => {
            read_remainders(rest, Quantity::Count)
        }
        _ => None,
    })
}

/// The game as a classroom has it. One whose moves are not a classroom's can still be spoken of by
/// its numbers, so it passes for a game in which any move is allowed.
fn appearance(game: &Game) -> Option<Setup> {
    Setup::of(game).or_else(|| {
        Some(Setup {
            layout: view::goal(game).map_or(Layout::Piles, Layout::Target),
            takes: Takes::Any,
            last_move: if game.is_misere() {
                LastMove::Loses
            } else {
                LastMove::Wins
            },
            start: view::numbers(game)?,
        })
    })
}

/// The strategy that a text stands for, if it is in the words of the classroom. `sample` is a
/// position of the game.
pub fn read_plan(text: &str, sample: &Game) -> Result<Option<Rule<'static>>> {
    let Some(setup) = appearance(sample) else {
        return Ok(None);
    };
    let typed = telling_words(text);
    let words = Vec::from_iter(typed.iter().map(String::as_str));
    let conditional = words
        .strip_suffix(&["if", "you", "can"])
        .or(words.strip_suffix(&["if", "can"]));
    let Some(aim) = read_aim(conditional.unwrap_or(&words), &setup)? else {
        return Ok(None);
    };
    let periodicity = match (&aim.pattern, aim.quantity) {
        (Pattern::Remainders { modulus, .. }, Quantity::Count) => Some(Periodicity(*modulus)),
        _ => None,
    };
    let is_optional = conditional.is_some();
    Ok(Some(Rule {
        name: text.trim().trim_end_matches('.').into(),
        periodicity,
        answers: false,
        leaves_traps: aim == Aim::traps(&setup),
        choose: Box::new(move |_, game, _, moves| {
            let allowed = aim.choose(game, moves)?;
            let is_free = is_optional && !allowed.contains(&true);
            Ok(if is_free {
                vec![true; moves.len()]
            } else {
                allowed
            })
        }),
    }))
}

/// Some strategies that can be tested in a game, as advice.
pub fn examples_of_strategies(setup: &Setup) -> &'static str {
    match (setup.layout, setup.start.len()) {
        (Layout::Target(_), _) => {
            "try \"always add the most\", \"land on a multiple of 5\", \"land on 5, 10 or 15\" or \
             \"make each round add up to 4\""
        }
        (Layout::Piles, 1) => {
            "try \"always take the most\", \"leave a multiple of 5\", \"leave an even number\", \
             \"copy my opponent\" or \"make each round add up to 5\""
        }
        (Layout::Piles, 2) => {
            "try \"always take the most\", \"leave an even number\" or \"keep the two piles equal\""
        }
        (Layout::Piles, _) => {
            "try \"always take the most\", \"leave an even number\" or \"balance the bundles\""
        }
    }
}
