//! Strings in quotes, read and written.

use super::rewriter::Rewriter;
use crate::{Error, Result};

/// What stands for the opening quote of a string in the plain text, so that it needs no escapes.
pub(in crate::syntax) const OPEN_QUOTE: char = '\x02';
/// The same for the closing quote.
pub(in crate::syntax) const CLOSE_QUOTE: char = '\x03';

/// Text as a string that reads back.
pub fn quoted(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len() + 2);
    quoted.push('"');
    for character in text.chars() {
        match character {
            '\n' | '\r' | '\t' => quoted.extend(character.escape_default()),
            '\\' | '"' | '“' | '”' | '＂' => quoted.extend(['\\', character]),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

impl Rewriter<'_> {
    /// Copies a string between [`OPEN_QUOTE`] and [`CLOSE_QUOTE`], with its escapes resolved.
    pub(super) fn string(&mut self, closing_quotes: &str) -> Result<()> {
        let opening = self.start..self.position;
        self.emit_character(OPEN_QUOTE);
        loop {
            self.start = self.position;
            let character = match self.next() {
                None => return Err(Error::input("this quote is never closed").at(&opening)),
                Some(quote) if closing_quotes.contains(quote) => break,
                Some(OPEN_QUOTE | CLOSE_QUOTE) => return Err(self.control_character()),
                Some('\\') => self.escape(),
                Some(other) => other,
            };
            self.emit_character(character);
        }
        self.emit_character(CLOSE_QUOTE);
        Ok(())
    }

    /// What a backslash in a string stands for. Before other characters it is itself, as in graph6.
    fn escape(&mut self) -> char {
        let meaning = match self.rest().chars().next() {
            Some('n') => '\n',
            Some('r') => '\r',
            Some('t') => '\t',
            Some(quoted) if "\\\"“”＂'".contains(quoted) => quoted,
            _ => return '\\',
        };
        self.next();
        meaning
    }

    /// The error for finding one of the stand-ins for a quote in the source.
    pub(super) fn control_character(&self) -> Error {
        self.error("this is a control character")
            .with_hint("remove it")
    }
}
