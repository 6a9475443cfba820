//! Small pieces of English.

use std::fmt::Display;

/// `1, 3 or 4`, with this last word.
pub(crate) fn list<T: Display>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        [] => "none".into(),
        [only] => only.clone(),
        [most @ .., end] => format!("{} {last} {end}", most.join(", ")),
    }
}

/// Numbers in order, with a long unbroken run as `1 to 9`.
pub(crate) fn runs(numbers: &[u64], last: &str) -> String {
    let items = numbers
        .chunk_by(|a, b| a + 1 == *b)
        .flat_map(|run| match run {
            [first, _, _, .., end] => vec![format!("{first} to {end}")],
            _ => run.iter().map(u64::to_string).collect(),
        });
    list(items, last)
}

/// `1 counter`, `2 counters`.
pub(crate) fn count(number: u64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The numbers that leave these remainders, to follow "leave".
pub(crate) fn remainders(remainders: &[u64], modulus: u64) -> String {
    match (remainders, modulus) {
        (_, 1) => "any number".into(),
        ([0], 2) => "an even number".into(),
        ([1], 2) => "an odd number".into(),
        ([0], _) => format!("a multiple of {modulus}"),
        ([more], _) => format!("{more} more than a multiple of {modulus}"),
        _ => format!(
            "a number with remainder {} when divided by {modulus}",
            runs(remainders, "or")
        ),
    }
}

/// A row of a table.
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}
pub(crate) use row;

/// A whole number in figures, or a small one in small letters.
pub(crate) fn number(word: &str) -> Option<u64> {
    const NUMBERS: [&str; 13] = [
        "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
        "eleven", "twelve",
    ];
    word.parse().ok().or_else(|| {
        (0..)
            .zip(NUMBERS)
            .find_map(|(number, known)| (known == word).then_some(number))
    })
}
