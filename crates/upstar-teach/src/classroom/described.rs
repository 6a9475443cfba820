//! Sets of numbers that are described in words, like `odd numbers up to 9, except 5`.

use std::collections::BTreeSet;

use super::solution::MOST_COUNTERS;
use super::tokens::{Misread, Reading, listed_numbers, number};
use crate::words::read_number;

/// After "and", one of these narrows the set down. Anything else begins another set.
const BOUND_WORDS: [&str; 10] = [
    "less", "fewer", "more", "under", "below", "over", "above", "at", "up", "no",
];

fn is_prime(number: u64) -> bool {
    number > 1 && (2..number).all(|divisor| !number.is_multiple_of(divisor))
}

/// A phrase at the start of some words that narrows a set down.
struct Condition {
    word_count: usize,
    holds: Box<dyn Fn(u64) -> bool>,
}

impl Condition {
    fn new(word_count: usize, holds: impl Fn(u64) -> bool + 'static) -> Condition {
        Condition {
            word_count,
            holds: Box::new(holds),
        }
    }

    fn bound<'a>(words: &[&'a str]) -> Reading<'a, Option<Condition>> {
        let small = |word| number(word, MOST_COUNTERS);
        let at_most = |length, most: u64| Condition::new(length, move |take| take <= most);
        let below = |length, limit: u64| Condition::new(length, move |take| take < limit);
        let at_least = |length, least: u64| Condition::new(length, move |take| take >= least);
        Ok(Some(match *words {
            ["up", "to", "and", "including", most, ..] => at_most(5, small(most)?),
            ["no" | "not", "more", "than", most, ..] => at_most(4, small(most)?),
            ["up", "to", most, ..] | ["at", "most", most, ..] => at_most(3, small(most)?),
            [most, "or", "fewer" | "less", ..] => at_most(3, small(most)?),
            ["max" | "maximum" | "upto", most, ..] => at_most(2, small(most)?),
            ["fewer" | "less", "than", limit, ..] => below(3, small(limit)?),
            ["under" | "below", limit, ..] => below(2, small(limit)?),
            ["at", "least", least, ..] | [least, "or", "more", ..] => at_least(3, small(least)?),
            ["more", "than", limit, ..] => at_least(3, small(limit)? + 1),
            ["over" | "above", limit, ..] => at_least(2, small(limit)? + 1),
            ["between", from, "and", to, ..] | [from, "up", "to", to, ..]
                if read_number(from).is_some() =>
            {
                let run = small(from)?..=small(to)?;
                Condition::new(4, move |take| run.contains(&take))
            }
            [from, "to", to, ..] => {
                let run = listed_numbers(&[from, "to", to], MOST_COUNTERS)?;
                Condition::new(3, move |take| run.contains(&take))
            }
            _ => return Ok(None),
        }))
    }

    fn kind<'a>(words: &[&'a str]) -> Reading<'a, Condition> {
        let multiples = |length, factor| {
            let factor = number(factor, MOST_COUNTERS)?;
            Ok(Condition::new(length, move |take| {
                take.is_multiple_of(factor)
            }))
        };
        match *words {
            ["odd" | "odds", ..] => Ok(Condition::new(1, |take| take % 2 == 1)),
            ["even" | "evens", ..] => multiples(1, "2"),
            ["square" | "squares", ..] => Ok(Condition::new(1, |take| take.isqrt().pow(2) == take)),
            ["prime" | "primes", ..] => Ok(Condition::new(1, is_prime)),
            ["power" | "powers", "2" | "two", ..] => Ok(Condition::new(2, u64::is_power_of_two)),
            ["multiple" | "multiples", factor, ..] => multiples(2, factor),
            [factor, "times", "table", ..] => multiples(3, factor),
            _ => Err(Misread::Word(words.first().unwrap_or(&""))),
        }
    }

    fn read<'a>(words: &[&'a str]) -> Reading<'a, Condition> {
        Condition::bound(words)?.map_or_else(|| Condition::kind(words), Ok)
    }
}

/// One of the sets that "and" or "or" joins.
struct Term {
    numbers: Vec<u64>,
    /// It is 0 for numbers that are listed.
    condition_count: usize,
}

/// Reads a term, and moves past it.
fn term<'a>(words: &mut &[&'a str]) -> Reading<'a, Term> {
    let listed = words
        .iter()
        .take_while(|word| read_number(word).is_some())
        .count();
    if listed > 0 && matches!(Condition::read(words), Err(Misread::Word(_))) {
        let numbers = listed_numbers(&words[..listed], MOST_COUNTERS)?;
        *words = &words[listed..];
        return Ok(Term {
            numbers,
            condition_count: 0,
        });
    }
    let mut term = Term {
        numbers: (1..=MOST_COUNTERS).collect(),
        condition_count: 0,
    };
    loop {
        let Condition { word_count, holds } = Condition::read(words)?;
        term.numbers.retain(|&number| holds(number));
        term.condition_count += 1;
        *words = &words[word_count..];
        match **words {
            ["and", next, ..] if BOUND_WORDS.contains(&next) => *words = &words[1..],
            [] | ["and" | "or", ..] => return Ok(term),
            _ => {}
        }
    }
}

fn union<'a>(mut words: &[&'a str]) -> Reading<'a, BTreeSet<u64>> {
    if words
        .iter()
        .all(|&word| read_number(word).is_some() || ["to", "and", "or"].contains(&word))
    {
        return Ok(listed_numbers(words, MOST_COUNTERS)?.into_iter().collect());
    }
    let mut numbers = BTreeSet::new();
    let mut has_open_kind = false;
    loop {
        let term = term(&mut words)?;
        if has_open_kind && term.condition_count > 1 {
            return Err(Misread::UnclearBound);
        }
        has_open_kind |= term.condition_count == 1;
        numbers.extend(term.numbers);
        words = match *words {
            [] => return Ok(numbers),
            ["and" | "or", _, ..] => &words[1..],
            [word, ..] => return Err(Misread::Word(word)),
        };
    }
}

/// The numbers up to the classroom's limit that some words describe.
pub(super) fn described_numbers<'a>(words: &[&'a str]) -> Reading<'a, BTreeSet<u64>> {
    let begins_exception = |place: usize| match words[place..] {
        ["not" | "but", "more", ..] | ["but", "no" | "not", "more", ..] => false,
        ["except" | "but" | "not", ..] => true,
        _ => false,
    };
    let Some(place) = (0..words.len()).find(|&place| begins_exception(place)) else {
        return union(words);
    };
    let forbidden = match words[place..] {
        ["but", "not", ref rest @ ..] | ["except", "for", ref rest @ ..] | [_, ref rest @ ..]
            if !rest.is_empty() =>
        {
            union(rest)?
        }
        _ => return Err(Misread::Word(words[place])),
    };
    let allowed = match place {
        0 => (1..=MOST_COUNTERS).collect(),
        _ => union(&words[..place])?,
    };
    Ok(&allowed - &forbidden)
}
