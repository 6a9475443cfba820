//! Strategies that answer the opponent's last move, in words.

use upstar_game::Game;

use crate::classroom::{Layout, Setup, Takes};
use crate::words::read_number;

/// Words that make no difference to such a strategy.
const FILLERS: [&str; 9] = ["i", "always", "a", "the", "of", "it", "up", "to", "just"];
/// Words with which people say whom to copy, and what. Any other word might be a condition.
const ABOUT_THE_OPPONENT: [&str; 27] = [
    "my", "your", "their", "other", "player", "opponent", "friend", "partner", "computer", "s",
    "them", "they", "him", "her", "that", "what", "whatever", "move", "moves", "do", "does",
    "take", "takes", "as", "number", "in", "pile",
];

/// A strategy for the player who moves second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// Take as many as the opponent did. With more than one heap, or on a board, that is to mirror.
    Same,
    /// Make the two moves total so many.
    RoundOf(u64),
}

/// Whether a number can only be a total to land on, since no round is so long.
fn is_total_to_make(number: u64, sample: &Game) -> bool {
    match Setup::of(sample) {
        Some(Setup {
            layout: Layout::Target(_),
            takes: Takes::Listed(takes),
            ..
        }) => takes.iter().all(|take| take.saturating_mul(2) < number),
        _ => false,
    }
}

impl Reply {
    /// The reply that these words stand for, in games like `sample`.
    pub fn read(text: &str, sample: &Game) -> Option<Reply> {
        let text = text.to_lowercase();
        let words: Vec<&str> = text
            .split(|c: char| c.is_whitespace() || ",!'’\"“”".contains(c))
            .map(|word| word.trim_end_matches('.'))
            .filter(|word| !word.is_empty() && !FILLERS.contains(word))
            .collect();
        let is_about_opponent = |word: &&str| ABOUT_THE_OPPONENT.contains(word);
        match words[..] {
            ["copy", ref rest @ ..] | ["take" | "add" | "do", "same", ref rest @ ..] => {
                rest.iter().all(is_about_opponent).then_some(Reply::Same)
            }
            ["make" | "total", total] | ["make", "total", total] => {
                let total = read_number(total)?;
                (!is_total_to_make(total, sample)).then_some(Reply::RoundOf(total))
            }
            ["make", "each" | "every", "round", "add" | "total", total]
            | ["make", "round", "add" | "total", total]
            | ["make", "two", "moves", "add" | "total", total] => {
                read_number(total).map(Reply::RoundOf)
            }
            _ => None,
        }
    }

    /// The number to take, as an expression in the opponent's take `k`.
    pub fn expression(self) -> String {
        match self {
            Reply::Same => "k".into(),
            Reply::RoundOf(total) => format!("{total} - k"),
        }
    }

    /// Words that show how it was understood.
    pub fn name(self) -> String {
        match self {
            Reply::Same => "copy the other player's number".into(),
            Reply::RoundOf(total) => format!("make each round add up to {total}"),
        }
    }
}
