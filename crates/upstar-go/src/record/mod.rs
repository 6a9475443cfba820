//! A game record or a diagram, and the position at each of its moves.

mod collection;
mod encoding;
mod forum;
mod komi;
mod main_line;
mod other_formats;
mod sgf;
mod sgf_syntax;
mod situation;
mod step;

use crate::failure::Failure;
pub use collection::Collection;
pub(crate) use komi::{Komi, decimal};
pub use main_line::Record;
pub(crate) use situation::Situation;
pub(crate) use step::{Move, Setup};

impl Record {
    /// Reads a forum's diagram, or a game of an SGF file. Games are numbered from 1.
    pub fn read(bytes: &[u8], game: Option<usize>) -> Result<Record, Failure> {
        let decoded = encoding::decode(bytes)?;
        let text = &decoded.text;
        other_formats::refuse(text)?;

        let starts = sgf_syntax::game_starts(text);
        // A file with no game of SGF is taken for one diagram.
        let games = starts.len().max(1);
        let number = game.unwrap_or(1);
        if !(1..=games).contains(&number) {
            return Err(Failure::Input(format!(
                "there is no game {number}: the file has {games}"
            )));
        }
        let record = if starts.is_empty() {
            forum::read(text)
        } else {
            sgf::read(text, &starts, number)
        };
        record.map_err(|failure| decoded.qualify(failure))
    }
}
