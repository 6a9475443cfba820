//! The games of a file, for the user to choose from.

use serde::Serialize;

use super::sgf_syntax::{Node, game_starts, main_line};
use super::{encoding, other_formats};
use crate::failure::Failure;

/// Later games are only counted.
const MOST_TITLES: usize = 5000;
/// A player's name or a date is cut short after so many characters.
const LONGEST_WORDS: usize = 40;

/// The games of a file, to be serialised.
#[derive(Serialize)]
pub struct Collection {
    games: usize,
    /// The players and the date of each game, as far as it gives them and can be read.
    titles: Vec<String>,
}

impl Collection {
    /// Lists the games of a file, sound or not. A forum's diagram is one game.
    pub fn read(bytes: &[u8]) -> Result<Collection, Failure> {
        let text = encoding::decode(bytes)?.text;
        other_formats::refuse(&text)?;
        let starts = game_starts(&text);
        let ends = starts.iter().copied().skip(1).chain([text.len()]);
        let games = starts.iter().zip(ends).take(MOST_TITLES);
        let titles = games.map(|(&start, end)| match main_line(&text[start..end], 0) {
            Ok(nodes) => title(&nodes),
            Err(_) => String::new(),
        });
        Ok(Collection {
            games: starts.len().max(1),
            titles: titles.collect(),
        })
    }
}

/// Like "Shusaku – Gennan Inseki, 1846-09-11".
fn title(nodes: &[Node]) -> String {
    let words = |name: &str| {
        let mut properties = nodes.iter().flatten();
        let found = properties.find(|found| found.name == name && !found.value.is_empty())?;
        let start: String = found.value.chars().take(LONGEST_WORDS).collect();
        Some(start.replace(char::is_control, " "))
    };
    let players = match (words("PB"), words("PW")) {
        (Some(black), Some(white)) => Some(format!("{black} – {white}")),
        _ => words("GN"),
    };
    let known: Vec<String> = [players, words("DT")].into_iter().flatten().collect();
    known.join(", ")
}
