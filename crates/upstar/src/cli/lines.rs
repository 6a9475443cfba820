//! Text that is read a line at a time, as it arrives.

use std::io::{self, BufRead};

use encoding_rs::{Decoder, DecoderResult, UTF_8};
use upstar_value::Limit;

use crate::text_file::wrong_encoding;

/// Room for the text of one read.
const CHUNK_BYTES: usize = 1 << 16;

/// The lines of a text, with any kind of line end. See [`crate::text_file`] for the encoding.
pub(super) struct Lines<R> {
    input: R,
    /// The most bytes in a line.
    longest: usize,
    decoder: Decoder,
    /// Text that has arrived.
    chunk: String,
    /// How much of it has been given out.
    used: usize,
    /// What comes after that text.
    state: InputState,
    /// The number of the next line.
    number: usize,
    /// Whether the last line ended in a carriage return, to which a line feed may belong.
    after_return: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum InputState {
    Open,
    Ended,
    Malformed,
}

impl<R: BufRead> Lines<R> {
    /// A line may be no longer than a statement, and must fit in `memory`.
    pub(super) fn new(input: R, memory: usize) -> Lines<R> {
        Lines {
            input,
            longest: memory.min(Limit::MAX_TEXT as usize),
            // It changes to UTF-16 if it meets that byte-order mark.
            decoder: UTF_8.new_decoder(),
            chunk: String::with_capacity(CHUNK_BYTES),
            used: 0,
            state: InputState::Open,
            number: 1,
            after_return: false,
        }
    }

    fn read_chunk(&mut self) -> io::Result<()> {
        let bytes = self.input.fill_buf()?;
        let is_last = bytes.is_empty();
        self.chunk.clear();
        self.used = 0;
        let (result, count) =
            self.decoder
                .decode_to_string_without_replacement(bytes, &mut self.chunk, is_last);
        self.input.consume(count);
        self.state = match result {
            DecoderResult::Malformed(..) => InputState::Malformed,
            _ if is_last => InputState::Ended,
            _ => InputState::Open,
        };
        Ok(())
    }

    fn read_line(&mut self) -> io::Result<Option<String>> {
        let mut line = String::new();
        loop {
            let rest = &self.chunk[self.used..];
            if rest.is_empty() {
                match self.state {
                    InputState::Open => self.read_chunk()?,
                    InputState::Ended if line.is_empty() => return Ok(None),
                    InputState::Ended => return Ok(Some(line)),
                    InputState::Malformed => return Err(wrong_encoding(self.number)),
                }
                continue;
            }
            if std::mem::take(&mut self.after_return) && rest.starts_with('\n') {
                self.used += 1;
                continue;
            }
            let length = rest.find(['\n', '\r', '\0']).unwrap_or(rest.len());
            line += &rest[..length];
            self.used += length;
            if line.len() > self.longest {
                return Err(too_long(self.longest));
            }
            match rest[length..].chars().next() {
                // The line goes on in the next chunk.
                None => {}
                Some('\0') => return Err(wrong_encoding(self.number)),
                Some(end) => {
                    self.used += 1;
                    self.number += 1;
                    self.after_return = end == '\r';
                    return Ok(Some(line));
                }
            }
        }
    }
}

fn too_long(longest: usize) -> io::Error {
    let megabytes = longest >> 20;
    let cause = format!("a line has more than {megabytes} MB, which is the limit");
    io::Error::new(io::ErrorKind::FileTooLarge, cause)
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<io::Result<String>> {
        self.read_line().transpose()
    }
}
