//! Reading a strategy in the words that an explanation uses.

use std::collections::BTreeSet;

use upstar_game::{Error, Game, Result, Successor};

use super::setup::{LastMove, Layout, Setup, Takes};
use super::solution::{MOST_COUNTERS, Solution, is_balanced};
use super::typed::{listed_numbers, words_of};
use crate::rule::{Periodicity, Rule};
use crate::view;
use crate::words::read_number;

/// The largest number in a list of numbers to leave.
const LARGEST_LISTED: u64 = 10_000;
/// Words that make no difference to a plan.
const FILLERS: [&str; 17] = [
    "always", "a", "an", "the", "of", "than", "that", "is", "with", "when", "these", "number",
    "numbers", "counter", "counters", "whole", "total",
];
/// Phrases with which an explanation may end a plan, and which add nothing to it.
const AFTERTHOUGHTS: [&str; 4] = [
    "whoever has to move from there loses",
    "on every turn",
    "at every turn",
    "every time",
];

/// A kind of position to leave.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Aim {
    quantity: Quantity,
    pattern: Pattern,
}

/// What is asked of the numbers that stand for the piles.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Pattern {
    /// Their total is one of these.
    Listed(BTreeSet<u64>),
    /// Their total leaves one of these remainders.
    Remainders {
        remainders: BTreeSet<u64>,
        modulus: u64,
    },
    /// Their nim-sum is 0, with the exception that a losing last move needs.
    Balanced(LastMove),
}

/// What is looked at in a pile or a total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Quantity {
    Count,
    DistanceToTarget,
    Label,
}

impl Aim {
    /// Whatever loses for the other player.
    fn traps(setup: &Setup) -> Aim {
        Aim {
            quantity: Quantity::Label,
            pattern: Pattern::Balanced(setup.last_move),
        }
    }

    fn listed(numbers: Vec<u64>) -> Option<Aim> {
        (!numbers.is_empty()).then(|| Aim {
            quantity: Quantity::Count,
            pattern: Pattern::Listed(numbers.into_iter().collect()),
        })
    }
}

fn read_remainders(words: &[&str], quantity: Quantity) -> Option<Aim> {
    let (remainders, modulus) = match *words {
        ["even"] => (&["0"][..], "2"),
        ["odd"] => (&["1"][..], "2"),
        ["multiple" | "multiples" | "groups", modulus] => (&["0"][..], modulus),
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
        (["none" | "nothing"], Layout::Piles) => Aim::listed(vec![0]),
        (["distance", "to", goal, rest @ ..], Layout::Target(target))
            if *goal == "target" || read_number(goal) == Some(target) =>
        {
            read_remainders(rest, Quantity::DistanceToTarget)
        }
        _ => read_remainders(words, Quantity::Count)
            .or_else(|| Aim::listed(listed_numbers(words, LARGEST_LISTED).ok()?)),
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

fn read_aim(text: &str, setup: &Setup) -> Result<Option<Aim>> {
    let mut sentence = words_of(text).join(" ");
    for afterthought in AFTERTHOUGHTS {
        sentence.truncate(
            sentence
                .strip_suffix(afterthought)
                .unwrap_or(&sentence)
                .len(),
        );
    }
    let sentence = sentence.replace("one of these", "");
    let mut words = Vec::from_iter(sentence.split_whitespace());
    words.retain(|word| !FILLERS.contains(word));
    if words.ends_with(&["in", "all"]) {
        words.truncate(words.len() - 2);
    }
    if let Some(aim) = read_balance(&words, setup)? {
        return Ok(Some(aim));
    }
    Ok(match words[..] {
        ["take", "all" | "everything"] | ["take", "them", "all"] if setup.is_one_number() => {
            read_destination(&["none"], setup)
        }
        ["leave" | "reach", ref rest @ ..] | ["land" | "get", "on" | "to", ref rest @ ..] => {
            read_destination(rest, setup)
        }
        ["make", ref rest @ ..] | ["put", "in", ref rest @ ..] => {
            read_remainders(rest, Quantity::Count)
        }
        _ => None,
    })
}

impl Quantity {
    /// Its number for each pile of a position that is left by a move from `game`.
    fn numbers(
        self,
        game: &Game,
        solution: Option<&Solution>,
        counts: Vec<u64>,
    ) -> Result<Vec<u64>> {
        let measure = |count: u64| match (self, view::goal(game), solution) {
            (Quantity::DistanceToTarget, Some(goal), _) => Ok(goal.saturating_sub(count)),
            (Quantity::Label, _, Some(solution)) => Ok(solution.label(count)),
            (Quantity::Label, _, None) => {
                let error = Error::input("this strategy is only for the games of a classroom");
                Err(error.with_hint(format!("those have at most {MOST_COUNTERS} in a pile")))
            }
            _ => Ok(count),
        };
        counts.into_iter().map(measure).collect()
    }
}

impl Aim {
    /// For each of the moves from `game`, whether it leaves a position of this kind.
    fn choose(&self, game: &Game, moves: &[Successor]) -> Result<Vec<bool>> {
        let solution = match self.quantity {
            Quantity::Label => Solution::of(game),
            Quantity::Count | Quantity::DistanceToTarget => None,
        };
        let allows = |made: &Successor| {
            let counts = view::numbers(&made.next).unwrap_or_default();
            let numbers = self.quantity.numbers(game, solution.as_ref(), counts)?;
            Ok(self.pattern.is_met_by(&numbers))
        };
        moves.iter().map(allows).collect()
    }
}

impl Pattern {
    fn is_met_by(&self, numbers: &[u64]) -> bool {
        let total = numbers
            .iter()
            .fold(0u64, |total, &number| total.saturating_add(number));
        match self {
            Pattern::Listed(listed) => listed.contains(&total),
            Pattern::Remainders {
                remainders,
                modulus,
            } => remainders.contains(&(total % modulus)),
            Pattern::Balanced(last_move) => is_balanced(numbers, *last_move),
        }
    }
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
    let Some(aim) = read_aim(text, &setup)? else {
        return Ok(None);
    };
    let periodicity = match (&aim.pattern, aim.quantity) {
        (Pattern::Remainders { modulus, .. }, Quantity::Count) => Some(Periodicity(*modulus)),
        _ => None,
    };
    Ok(Some(Rule {
        name: text.trim().trim_end_matches('.').into(),
        periodicity,
        answers: false,
        leaves_traps: aim == Aim::traps(&setup),
        choose: Box::new(move |_, game, _, moves| aim.choose(game, moves)),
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
