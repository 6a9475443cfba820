//! The parser's place in the text, and its errors.

use upstar_value::{Limit, Worker, Working};

use super::plain::{OPEN_QUOTE, Plain};
use super::{Node, NodeId};
use crate::{Error, Result};
use upstar_game::Span;

/// Brackets may nest a little deeper than values, so that the deepest value can be an argument.
const MAX_NESTING: usize = Limit::MAX_DEPTH + 100;

pub(super) struct Parser<'a, 's> {
    pub(super) worker: &'a mut Worker<'s>,
    pub(super) source: &'a str,
    pub(super) plain: &'a Plain,
    /// The next byte of the plain text. Spaces before a token are skipped only when it is looked for.
    pub(super) position: usize,
    pub(super) nodes: Vec<(Node, Span)>,
}

pub(super) fn is_name_start(c: char) -> bool {
    c.is_alphabetic() || c == '_'
}

/// Refuses deep nesting before any work is done on it.
pub(super) fn check_nesting(plain: &Plain) -> Result<()> {
    let mut depth = 0usize;
    for (byte, &origin) in plain.text.bytes().zip(&plain.origins) {
        match byte {
            b'{' | b'(' | b'[' => depth += 1,
            b'}' | b')' | b']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_NESTING {
            let message = format!(
                "brackets are nested more than {} deep, which is the limit",
                Limit::MAX_DEPTH
            );
            return Err(Error::too_large(message).at(&(origin as usize..origin as usize)));
        }
    }
    Ok(())
}

impl<'a> Parser<'a, '_> {
    /// The text from here on, with any spaces.
    pub(super) fn rest(&self) -> &'a str {
        &self.plain.text[self.position..]
    }

    /// The text from the next token on.
    pub(super) fn ahead(&self) -> &'a str {
        self.rest().trim_start_matches(' ')
    }

    /// Moves to the next token, and says where that is.
    pub(super) fn skip_spaces(&mut self) -> usize {
        self.position = self.plain.text.len() - self.ahead().len();
        self.position
    }

    /// Passes `text` if it stands right here.
    pub(super) fn eat_joined(&mut self, text: &str) -> bool {
        self.rest()
            .starts_with(text)
            .then(|| self.position += text.len())
            .is_some()
    }

    /// Passes `text` if it is the next token.
    pub(super) fn eat(&mut self, text: &str) -> bool {
        self.ahead()
            .starts_with(text)
            .then(|| self.position = self.skip_spaces() + text.len())
            .is_some()
    }

    pub(super) fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        self.position += rest.len() - rest.trim_start_matches(wanted).len();
        &rest[..rest.len() - self.rest().len()]
    }

    /// The name or keyword that is the next token, or nothing.
    pub(super) fn word(&self) -> &'a str {
        let ahead = self.ahead();
        let length = ahead.len()
            - ahead
                .trim_start_matches(|c: char| is_name_start(c) || c.is_ascii_digit())
                .len();
        if ahead.starts_with(is_name_start) {
            &ahead[..length]
        } else {
            ""
        }
    }

    pub(super) fn eat_keyword(&mut self, keyword: &str) -> bool {
        let word = self.word();
        word.eq_ignore_ascii_case(keyword) && self.eat(word)
    }

    pub(super) fn expect_keyword(&mut self, keyword: &str) -> Result<()> {
        if self.eat_keyword(keyword) {
            Ok(())
        } else {
            Err(self.unexpected(&format!("`{keyword}`")))
        }
    }

    /// Passes the bracket that closes the one at `opening`.
    pub(super) fn close(&mut self, bracket: &str, opening: usize) -> Result<()> {
        if self.eat(bracket) {
            Ok(())
        } else if self.ahead().is_empty() {
            let error = Error::input(format!(
                "this {} is never closed",
                &self.plain.text[opening..=opening]
            ));
            Err(error
                .at(&self.span(opening, opening + 1))
                .with_hint(format!("add {bracket} at the end")))
        } else {
            Err(self.unexpected(&format!("`{bracket}`")))
        }
    }

    /// The source of the plain text from `start` to `end`.
    pub(super) fn span(&self, start: usize, end: usize) -> Span {
        let origins = &self.plain.origins;
        let last = origins[end.saturating_sub(1).max(start)];
        let end = origins[end..]
            .iter()
            .find(|&&origin| origin > last || end == start)
            .unwrap_or(&last);
        origins[start] as usize..*end as usize
    }

    pub(super) fn span_from(&self, start: usize) -> Span {
        self.span(start, self.position)
    }

    pub(super) fn push(&mut self, node: Node, start: usize) -> NodeId {
        self.nodes.push((node, self.span_from(start)));
        self.nodes.len() - 1
    }

    /// An error in the text from `start` to here.
    pub(super) fn error_from(&self, start: usize, message: impl Into<String>) -> Error {
        Error::input(message).at(&self.span_from(start))
    }

    /// An error at the next token, which is not what was `wanted`.
    pub(super) fn unexpected(&mut self, wanted: &str) -> Error {
        let start = self.skip_spaces();
        let (before, ahead) = (&self.plain.text[..start], self.rest());
        let Some(next) = ahead.chars().next() else {
            return self.error_from(start, format!("expected {wanted}, but the input ends here"));
        };
        let span = self.span(start, start + self.word().len().max(next.len_utf8()));
        let found = match &self.source[span.clone()] {
            text if next.is_control() && next != OPEN_QUOTE => text.escape_default().to_string(),
            text => text.trim().to_owned(),
        };
        let starts_operand = next.is_alphanumeric() || "({^".contains(next);
        let hint = match next {
            '^' if before.ends_with('}') => "to add up to a game, write G + ^",
            '|' if ahead.starts_with("||") => "|| always nests; for \"is confused with\", write <>",
            '^' if !before.ends_with(' ') => "^ is always up; for a power, write pow(2, 30)",
            ':' if ahead.starts_with(":=") => "assign with a plain =",
            '=' => {
                "compare with ==; only a name or a function, at the start of a line, can be assigned"
            }
            '|' => "bars belong inside braces, like {1|0}; a board goes in quotes, like \"..|..\"",
            '.' | '#' if before.trim_end().ends_with('(') => {
                "a board goes in quotes, like \"..|..\""
            }
            '.' => "functions come before their arguments: outcome(G), not G.outcome",
            '#' => "a comment needs a space before its #",
            ';' => "write one statement on each line, with no semicolon",
            '!' => "logic is written with the words and, or, not",
            _ if starts_operand && before.trim_end().ends_with('*') => {
                "a * joined to a numeral or an arrow is star; to multiply, put a space on both sides"
            }
            _ if starts_operand && !wanted.starts_with('a') => {
                "an operator or a comma may be missing"
            }
            _ => "",
        };
        let error = Error::input(format!("expected {wanted}, but found `{found}`")).at(&span);
        error.with_some_hint((!hint.is_empty()).then(|| hint.into()))
    }
}

impl<'s> Working<'s> for Parser<'_, 's> {
    fn worker(&mut self) -> &mut Worker<'s> {
        self.worker
    }
}
