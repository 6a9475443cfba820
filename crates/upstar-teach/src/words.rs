//! Small pieces of English.

pub(crate) use upstar_game::wording::english::{count, list, runs};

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
