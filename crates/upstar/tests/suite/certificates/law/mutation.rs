//! Small changes to texts, and to the lines of a finished certificate.

use std::collections::BTreeSet;

use super::choices::Choices;
use super::shortcuts::any_winner;

/// Words and signs that mean something somewhere, or that a careless reader would pass over.
const SPLINTERS: &str = "\
    0 1 2 3 00 -1 +1 18446744073709551615 4294967296 . # x o e s z X | { } , / * *1 g1 - + : :B \
    :R ! [ ] ( ) \" \") ? .. = == é \u{1b} \u{202e} without not left right move compulsory going \
    then called if for in n k t mirrored halves overshoots part:2 1:[3] 0:4 / takes impartial \
    all_small file opening & passed split by pass near far ~1 +2 /1.1";

/// Pairs of words, either of which may stand where the other does.
const OPPOSITES: [[&str; 2]; 15] = [
    ["left", "right"],
    ["left", "draw"],
    ["right", "?"],
    ["wins", "survives"],
    ["normal", "misere"],
    ["normal", "goal"],
    ["value", "nim_value"],
    ["near", "far"],
    ["domineering", "cram"],
    ["goal", "score"],
    ["score", "length"],
    ["remoteness", "suspense"],
    ["dicot", "dead-ending"],
    ["conjunctive", "selective"],
    ["maker_breaker", "maker_maker"],
];

fn splinter(choices: &mut Choices) -> String {
    if choices.one_in(8) {
        return char::from(choices.byte()).into();
    }
    choices.pick(&Vec::from_iter(SPLINTERS.split(' '))).into()
}

/// Inserts, removes or replaces a character or a word.
pub fn damage(text: &mut String, choices: &mut Choices) {
    let separator = choices.pick(&["", " "]);
    let mut pieces: Vec<String> = text.split(separator).map(String::from).collect();
    let place = choices.below(pieces.len());
    match choices.below(5) {
        0 => pieces.insert(place, splinter(choices)),
        1 => pieces.push(splinter(choices)),
        2 => pieces[place] = splinter(choices),
        3 => pieces.insert(place, choices.pick(&pieces)),
        _ => drop(pieces.remove(place)),
    }
    *text = pieces.join(separator);
}

fn kind(line: &str) -> &str {
    line.split(' ').next().unwrap_or_default()
}

/// Changes one line. Every kind of line is as likely, however many there are of it.
pub fn mutate(lines: &mut Vec<String>, choices: &mut Choices) {
    let kinds = Vec::from_iter(BTreeSet::from_iter(lines.iter().map(|line| kind(line))));
    if kinds.is_empty() {
        return;
    }
    let chosen = choices.pick(&kinds);
    let rows = Vec::from_iter((0..lines.len()).filter(|&row| kind(&lines[row]) == chosen));
    let row = choices.pick(&rows);
    match choices.below(12) {
        0 => drop(lines.remove(row)),
        1 => lines.insert(row, lines[row].clone()),
        2 => lines.swap(row, row.saturating_sub(1)),
        3 | 4 => damage(&mut lines[row], choices),
        5 => {
            let other = lines[choices.pick(&rows)].clone();
            change_word(&mut lines[row], choices, |_, choices| {
                choices.pick(&Vec::from_iter(other.split(' '))).into()
            });
        }
        _ => change_word(&mut lines[row], choices, near_miss),
    }
}

/// Puts a claim of any one winner in place of the true claim, with some of the evidence for that.
pub fn overclaim(lines: &mut [String], choices: &mut Choices) {
    let Some(line) = lines.iter_mut().rfind(|line| kind(line) == "claim") else {
        return;
    };
    let Some((terms, evidence)) = line
        .split_once(" of ")
        .and_then(|(_, rest)| rest.split_once(" by "))
    else {
        return;
    };
    let winners = any_winner(choices);
    let evidence = choices.pick(&Vec::from_iter(evidence.split(' ')));
    *line = format!("claim winners {winners} of {terms} by {evidence}");
}

/// The first word stays, so that the line keeps its kind.
fn change_word(
    line: &mut String,
    choices: &mut Choices,
    change: impl FnOnce(&str, &mut Choices) -> String,
) {
    let mut words: Vec<String> = line.split(' ').map(String::from).collect();
    let place = (1 + choices.below(words.len())).min(words.len() - 1);
    words[place] = change(&words[place], choices);
    *line = words.join(" ");
}

/// A word that is as well formed, but says something else.
fn near_miss(word: &str, choices: &mut Choices) -> String {
    let others = |&[one, other]: &[&'static str; 2]| {
        (word == one)
            .then_some(other)
            .or((word == other).then_some(one))
    };
    let opposites = Vec::from_iter(OPPOSITES.iter().filter_map(others));
    let digits = Vec::from_iter(
        word.match_indices(|letter: char| letter.is_ascii_digit())
            .map(|(at, _)| at),
    );
    if !opposites.is_empty() {
        choices.pick(&opposites).into()
    } else if digits.is_empty() {
        word.replacen(
            choices.letter(".xo"),
            &choices.letter(".xo#").to_string(),
            1,
        )
    } else if choices.one_in(4) {
        word.strip_prefix('-')
            .map_or(format!("-{word}"), String::from)
    } else {
        let at = choices.pick(&digits);
        format!("{}{}{}", &word[..at], choices.below(5), &word[at + 1..])
    }
}
