//! Reading a game as a teacher types it. Every word counts: what is not understood is refused.

use std::collections::BTreeSet;

use upstar_game::{Error, Result};

use super::setup::Takes;
use super::solution::{MOST_COUNTERS, MOST_PILES};
use crate::words::read_number;

/// A longer word is cut short in a message.
const LONGEST_QUOTED: usize = 30;
/// Words that may stand in a description of the moves without changing it.
const FILLERS: [&str; 16] = [
    "take", "add", "a", "an", "the", "of", "all", "any", "every", "only", "number", "numbers",
    "amount", "counter", "counters", "from",
];
const WAYS_TO_SAY_ANY: [&str; 6] = [
    "any",
    "any number",
    "any amount",
    "any number of counters",
    "as many as you like",
    "as many as you want",
];
const TAKES_HINT: &str = "write them like 1, 2, 3, or up to 3, or odd numbers, or any number";

/// The words and numbers of a text, in small letters. A dash or dots between numbers become "to".
/// Any sign that might change the meaning of a number, as in 1.5 or -2, stays in its word.
pub(super) fn words_of(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace(['–', '—', '−'], "-");
    let text = text.replace("...", "…").replace("..", "-");
    let pieces = text.split(|c: char| c.is_whitespace() || ",;:!\"“”[]{}".contains(c));
    let mut words = Vec::new();
    for piece in pieces.map(|piece| piece.trim_end_matches('.')) {
        let follows_number = words
            .last()
            .is_some_and(|last: &String| read_number(last).is_some());
        match piece.split_once('-') {
            Some(("", "")) if follows_number => words.push("to".into()),
            Some((from, to)) if read_number(from).is_some() && read_number(to).is_some() => {
                words.extend([from, "to", to].map(String::from));
            }
            _ if piece.is_empty() => {}
            _ => words.push(piece.into()),
        }
    }
    words
}

type Reading<'a, T> = std::result::Result<T, Misread<'a>>;

/// Why some words are not a list of numbers.
pub(super) enum Misread<'a> {
    Word(&'a str),
    /// It is past the limit.
    Large(u64),
    /// A run that goes down.
    Backward(u64, u64),
}

impl Misread<'_> {
    fn cause(&self) -> String {
        match self {
            Misread::Word(word) => {
                let word = String::from_iter(word.chars().take(LONGEST_QUOTED));
                format!("\"{word}\" is not understood")
            }
            Misread::Large(number) => {
                format!("{number} is too large, since the most is {MOST_COUNTERS}")
            }
            Misread::Backward(from, to) => format!("\"{from} to {to}\" counts backward"),
        }
    }
}

fn number(word: &str, most: u64) -> Reading<'_, u64> {
    match read_number(word) {
        Some(number) if number > most => Err(Misread::Large(number)),
        Some(number) => Ok(number),
        None => Err(Misread::Word(word)),
    }
}

/// Numbers up to `most`, with runs like `1 to 4`, and perhaps "and" or "or" between them.
pub(super) fn listed_numbers<'a>(mut words: &[&'a str], most: u64) -> Reading<'a, Vec<u64>> {
    let mut numbers = Vec::new();
    loop {
        words = match *words {
            [] => return Ok(numbers),
            ["and" | "or", _, ..] if !numbers.is_empty() => &words[1..],
            [from, "to", to, ..] => {
                let from = number(from, most)?;
                let to = number(to, most)?;
                if from > to {
                    return Err(Misread::Backward(from, to));
                }
                numbers.extend(from..=to);
                &words[3..]
            }
            [word, ..] => {
                numbers.push(number(word, most)?);
                &words[1..]
            }
        };
    }
}

fn is_prime(number: u64) -> bool {
    number > 1 && (2..number).all(|divisor| !number.is_multiple_of(divisor))
}

/// A phrase at the start of some words that narrows the takes down.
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

    fn read<'a>(words: &[&'a str]) -> Reading<'a, Condition> {
        let small = |word| number(word, MOST_COUNTERS);
        let at_most = |length, most: u64| Condition::new(length, move |take| take <= most);
        let at_least = |length, least: u64| Condition::new(length, move |take| take >= least);
        Ok(match *words {
            ["up", "to", most, ..] | ["at", "most", most, ..] => at_most(3, small(most)?),
            [most, "or", "fewer" | "less", ..] => at_most(3, small(most)?),
            ["no" | "not", "more", "than", most, ..] => at_most(4, small(most)?),
            ["max" | "maximum" | "upto", most, ..] => at_most(2, small(most)?),
            ["fewer" | "less", "than", limit, ..] => at_most(3, small(limit)?.saturating_sub(1)),
            ["at", "least", least, ..] | [least, "or", "more", ..] => at_least(3, small(least)?),
            ["more", "than", limit, ..] => at_least(3, small(limit)? + 1),
            ["between", from, "and", to, ..] | [from, "up", "to", to, ..]
                if read_number(from).is_some() =>
            {
                let run = small(from)?..=small(to)?;
                Condition::new(4, move |take| run.contains(&take))
            }
            ["odd" | "odds", ..] => Condition::new(1, |take| take % 2 == 1),
            ["even" | "evens", ..] => Condition::new(1, |take| take % 2 == 0),
            ["square" | "squares", ..] => Condition::new(1, |take| take.isqrt().pow(2) == take),
            ["prime" | "primes", ..] => Condition::new(1, is_prime),
            ["power" | "powers", "2" | "two", ..] => Condition::new(2, u64::is_power_of_two),
            ["multiple" | "multiples", factor, ..] => {
                let factor = small(factor)?;
                Condition::new(2, move |take| take.is_multiple_of(factor))
            }
            ["but", "not", ref rest @ ..] | ["except" | "but" | "not", ref rest @ ..]
                if !rest.is_empty() =>
            {
                let forbidden = listed_numbers(rest, MOST_COUNTERS)?;
                Condition::new(words.len(), move |take| !forbidden.contains(&take))
            }
            [from, "to", to, ..] => {
                let run = listed_numbers(&[from, "to", to], MOST_COUNTERS)?;
                Condition::new(3, move |take| run.contains(&take))
            }
            _ => return Err(Misread::Word(words.first().unwrap_or(&""))),
        })
    }
}

/// The takes that meet every condition in some words.
fn described_takes<'a>(mut words: &[&'a str]) -> Reading<'a, Vec<u64>> {
    let mut takes = Vec::from_iter(1..=MOST_COUNTERS);
    while !words.is_empty() {
        let Condition { word_count, holds } = Condition::read(words)?;
        takes.retain(|&take| holds(take));
        words = &words[word_count..];
    }
    Ok(takes)
}

/// The allowed moves: a list like `1, 2 or 4`, a description like `odd numbers up to 7`, or `any`.
pub fn read_takes(text: &str) -> Result<Takes> {
    let refusal =
        |cause: &str| Error::input(format!("in the allowed moves, {cause}")).with_hint(TAKES_HINT);
    let typed = words_of(text);
    let mut words = Vec::from_iter(typed.iter().map(String::as_str));
    if let ["take" | "add", ..] = words[..] {
        words.remove(0);
    }
    if WAYS_TO_SAY_ANY.contains(&words.join(" ").as_str()) {
        return Ok(Takes::Any);
    }
    // After "or", as in "1, 2 or all", such a word would be a move of its own.
    if let [.., "or" | "and", last @ ("all" | "any")] = words[..] {
        return Err(refusal(&Misread::Word(last).cause()));
    }
    words.retain(|word| !FILLERS.contains(word));
    if words.is_empty() {
        return Err(refusal("no number is given"));
    }

    let takes = match (
        listed_numbers(&words, MOST_COUNTERS),
        described_takes(&words),
    ) {
        (Ok(takes), _) | (_, Ok(takes)) => BTreeSet::from_iter(takes),
        // What begins with a number was meant as a list.
        (Err(misread), _) if read_number(words[0]).is_some() => {
            return Err(refusal(&misread.cause()));
        }
        (_, Err(misread)) => return Err(refusal(&misread.cause())),
    };
    match takes.first() {
        None => Err(refusal("no number fits all that is asked")),
        Some(0) => Err(refusal(
            "0 cannot be one, since a move must change something",
        )),
        Some(_) => Ok(Takes::Listed(takes.into_iter().collect())),
    }
}

/// Single numbers from 1 to the limit. A run is not among them: `3-5` might be two piles or three.
fn read_sizes(text: &str, what: &str, hint: &str) -> Result<Vec<u64>> {
    let refusal = |cause: &str| Error::input(format!("in {what}, {cause}")).with_hint(hint);
    let mut sizes = Vec::new();
    for word in words_of(&text.replace(['+', '&'], " ")) {
        match word.as_str() {
            "and" | "counter" | "counters" => {}
            "to" => return Err(refusal("a range of numbers has no clear meaning")),
            word => {
                sizes.push(number(word, MOST_COUNTERS).map_err(|fault| refusal(&fault.cause()))?)
            }
        }
    }
    if sizes.is_empty() {
        return Err(refusal("no number is given"));
    }
    if sizes.contains(&0) {
        return Err(refusal("0 is too small, since the least is 1"));
    }
    Ok(sizes)
}

/// The counters in each pile, like `3, 4, 5`.
pub fn read_piles(text: &str) -> Result<Vec<u64>> {
    let piles = read_sizes(
        text,
        "the piles",
        "write a number for each pile, like 3, 4, 5",
    )?;
    if piles.len() > MOST_PILES {
        let cause = format!(
            "there are {} piles, and the most is {MOST_PILES}",
            piles.len()
        );
        return Err(Error::input(cause));
    }
    Ok(piles)
}

/// The total to reach.
pub fn read_target(text: &str) -> Result<u64> {
    const HINT: &str = "write one number, like 21";
    match read_sizes(text, "the target", HINT)?[..] {
        [target] => Ok(target),
        _ => Err(Error::input("there can be only one target").with_hint(HINT)),
    }
}
