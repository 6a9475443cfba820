//! Reading a game as a teacher types it. Every word counts: what is not understood is refused.

use upstar_game::{Error, Result};

use super::described::described_numbers;
use super::setup::Takes;
use super::solution::{MOST_COUNTERS, MOST_PILES};
use super::tokens::{Misread, number, words_of};

/// Words that may stand in a description of the moves without changing it.
const FILLERS: [&str; 17] = [
    "anything", "take", "add", "a", "an", "the", "of", "all", "any", "every", "only", "number",
    "numbers", "amount", "counter", "counters", "from",
];
const WAYS_TO_SAY_ANY: [&str; 7] = [
    "any",
    "anything",
    "any number",
    "any amount",
    "any number of counters",
    "as many as you like",
    "as many as you want",
];
const TAKES_HINT: &str = "write them like 1, 2, 3, or up to 3, or odd numbers, or any number";

/// The allowed moves: a list like `1, 2 or 4`, a description like `odd numbers up to 7`, or `any`.
pub fn read_takes(text: &str) -> Result<Takes> {
    let refusal =
        |cause: &str| Error::input(format!("in the allowed moves, {cause}")).with_hint(TAKES_HINT);
    // One slash may make a fraction, but more make a list.
    let typed = match text.matches('/').count() {
        0 | 1 => words_of(text),
        _ => words_of(&text.replace('/', " ")),
    };
    let mut words = Vec::from_iter(typed.iter().map(String::as_str));
    if let ["take" | "add", ..] = words[..] {
        words.remove(0);
    }
    if words.ends_with(&["at", "a", "time"]) {
        words.truncate(words.len() - 3);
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

    let takes = described_numbers(&words).map_err(|misread| refusal(&misread.cause()))?;
    match takes.first() {
        None => Err(refusal("no number fits all that is asked")),
        Some(0) => Err(refusal(
            "0 is not allowed, since a move must change something",
        )),
        Some(_) => Ok(Takes::Listed(takes.into_iter().collect())),
    }
}

/// Single numbers from 1 to the limit. A run is not among them: `3-5` might be two piles or three.
fn read_sizes(text: &str, what: &str, hint: &str) -> Result<Vec<u64>> {
    let refusal = |cause: &str| Error::input(format!("in {what}, {cause}")).with_hint(hint);
    let mut sizes = Vec::new();
    for word in words_of(&text.replace('+', " ")) {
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
    let read = |text: &str| {
        read_sizes(
            text,
            "the piles",
            "write a number for each pile, like 3, 4, 5",
        )
    };
    let piles = match &words_of(text)[..] {
        [count, piles, of, size] if ["pile", "piles"].contains(&piles.as_str()) && of == "of" => {
            read(size)?.repeat(read(count)?[0] as usize)
        }
        _ => read(text)?,
    };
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
