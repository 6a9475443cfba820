//! The words and the numbers of what is typed in a classroom.

use super::solution::MOST_COUNTERS;
use crate::words::read_number;

/// A longer word is cut short in a message.
const LONGEST_QUOTED: usize = 30;
const TENS: [&str; 8] = [
    "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety",
];
const UNITS: [&str; 9] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine",
];

/// With `twenty one` and `twenty-one` as 21, before they can be taken for a list or a run.
fn with_tens_in_figures(mut text: String) -> String {
    for (tens, tens_name) in (2..).zip(TENS) {
        for (unit, unit_name) in (1..).zip(UNITS) {
            for gap in [' ', '-'] {
                text = text.replace(
                    &format!("{tens_name}{gap}{unit_name}"),
                    &format!("{tens}{unit}"),
                );
            }
        }
        text = text.replace(tens_name, &format!("{tens}0"));
    }
    text
}

/// The words and numbers of a text, in small letters. A dash or dots between numbers become "to".
/// Any sign that might change the meaning of a number, as in 1.5 or -2, stays in its word.
pub(super) fn words_of(text: &str) -> Vec<String> {
    let text = with_tens_in_figures(text.to_lowercase().replace(['–', '—', '−'], "-"));
    let text = text.replace("...", "…").replace("..", "-");
    let pieces = text.split(|c: char| c.is_whitespace() || ",;:!\"“”[]{}&".contains(c));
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

pub(super) type Reading<'a, T> = std::result::Result<T, Misread<'a>>;

/// Why some words are not a list of numbers.
pub(super) enum Misread<'a> {
    Word(&'a str),
    /// It is past the limit.
    Large(u64),
    /// A run that goes down.
    Backward(u64, u64),
    /// As in "odd or even up to 6".
    UnclearBound,
}

impl Misread<'_> {
    pub(super) fn cause(&self) -> String {
        match self {
            Misread::Word(word) => {
                let word = String::from_iter(word.chars().take(LONGEST_QUOTED));
                format!("\"{word}\" is not understood")
            }
            Misread::Large(number) => {
                format!("{number} is too large, since the most is {MOST_COUNTERS}")
            }
            Misread::Backward(from, to) => format!("\"{from} to {to}\" counts backward"),
            Misread::UnclearBound => "it is not clear which numbers the limit is for".into(),
        }
    }
}

pub(super) fn number(word: &str, most: u64) -> Reading<'_, u64> {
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
