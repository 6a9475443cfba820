//! The rewriter's place in the source, and what it has written.

use crate::Error;

/// A statement in the ASCII grammar, without its comment. Strings keep their contents.
#[derive(Default)]
pub(in crate::syntax) struct Plain {
    pub(in crate::syntax) text: String,
    /// For each byte, and for the end, its offset in the source.
    pub(in crate::syntax) origins: Vec<u32>,
}

pub(super) struct Rewriter<'a> {
    source: &'a str,
    /// The next byte of the source.
    pub(super) position: usize,
    /// Where the piece being rewritten began.
    pub(super) start: usize,
    plain: Plain,
    /// What to write for the `}` of each `{` that is open.
    closers: Vec<&'static str>,
}

impl<'a> Rewriter<'a> {
    pub(super) fn new(source: &'a str) -> Self {
        Rewriter {
            source,
            position: 0,
            start: 0,
            plain: Plain::default(),
            closers: Vec::new(),
        }
    }

    pub(super) fn finish(mut self) -> Plain {
        self.plain.origins.push(self.source.len() as u32);
        self.plain
    }

    /// The source that has not been passed.
    pub(super) fn rest(&self) -> &'a str {
        &self.source[self.position..]
    }

    /// The source from the start of this piece on.
    pub(super) fn piece_and_rest(&self) -> &'a str {
        &self.source[self.start..]
    }

    pub(super) fn next(&mut self) -> Option<char> {
        let character = self.rest().chars().next()?;
        self.position += character.len_utf8();
        Some(character)
    }

    /// Passes `text` if it stands right here.
    pub(super) fn eat(&mut self, text: &str) -> bool {
        let is_here = self.rest().starts_with(text);
        if is_here {
            self.position += text.len();
        }
        is_here
    }

    pub(super) fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.len() - rest.trim_start_matches(wanted).len();
        self.position += length;
        &rest[..length]
    }

    pub(super) fn skip_spaces(&mut self) {
        self.take_while(|c| c == ' ');
    }

    /// The plain text so far.
    pub(super) fn written(&self) -> &str {
        &self.plain.text
    }

    pub(super) fn is_after_space(&self) -> bool {
        self.written().is_empty() || self.written().ends_with(char::is_whitespace)
    }

    pub(super) fn emit(&mut self, text: &str) {
        let plain = &mut self.plain;
        plain.text += text;
        plain.origins.resize(plain.text.len(), self.start as u32);
    }

    pub(super) fn emit_character(&mut self, character: char) {
        self.emit(character.encode_utf8(&mut [0; 4]));
    }

    /// Writes `opener` for a `{` of the source, and later `closer` for its `}`.
    pub(super) fn open_group(&mut self, opener: &str, closer: &'static str) {
        self.emit(opener);
        self.closers.push(closer);
    }

    pub(super) fn close_group(&mut self) {
        let closer = self.closers.pop().unwrap_or("}");
        self.emit(closer);
    }

    /// Takes back the `unwanted` characters at the end of the text. They join this piece.
    pub(super) fn retract(&mut self, unwanted: impl Fn(char) -> bool) -> String {
        let kept = self.plain.text.trim_end_matches(unwanted).len();
        if let Some(&origin) = self.plain.origins.get(kept) {
            self.start = origin as usize;
        }
        self.plain.origins.truncate(kept);
        self.plain.text.split_off(kept)
    }

    /// An error in this piece.
    pub(super) fn error(&self, message: impl Into<String>) -> Error {
        Error::input(message).at(&(self.start..self.position))
    }
}
