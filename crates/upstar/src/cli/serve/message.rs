//! What a worker says to the server.
//!
//! A request is a line of JSON on the worker's standard input. The reply is any number of
//! [`Message`]s on its standard output, each a line. The last is followed by the bytes of the
//! answer.

use std::fmt;

/// No line of a message has more bytes.
pub(super) const LONGEST_MESSAGE: u64 = 64;

pub(super) enum Message {
    Progress { positions: u64 },
    Answer(AnswerHeader),
}

#[derive(Clone, Copy)]
pub(super) struct AnswerHeader {
    pub(super) bytes: u64,
    /// Whether the worker ends after this answer, which gives all its memory back to the system.
    pub(super) is_last: bool,
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Message::Progress { positions } => write!(f, "progress {positions}"),
            Message::Answer(header) if header.is_last => write!(f, "last {}", header.bytes),
            Message::Answer(header) => write!(f, "answer {}", header.bytes),
        }
    }
}

impl Message {
    pub(super) fn parse(line: &str) -> Option<Message> {
        let (word, number) = line.trim_end().split_once(' ')?;
        let number = number.parse().ok()?;
        match word {
            "progress" => Some(Message::Progress { positions: number }),
            "answer" | "last" => Some(Message::Answer(AnswerHeader {
                bytes: number,
                is_last: word == "last",
            })),
            _ => None,
        }
    }
}
