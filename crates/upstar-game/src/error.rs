//! Errors, with their place, cause and mend.

use std::fmt;
use std::ops::Range;

use upstar_value::{Halt, Limit};

/// The result of a request.
pub type Result<T> = std::result::Result<T, Error>;

/// Bytes of the text that the user gave.
pub type Span = Range<usize>;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is malformed, or asks something that has no answer.
    Input,
    /// The time limit passed.
    TimeLimit,
    /// The memory limit would have been passed.
    MemoryLimit,
    /// The input or the answer is past a fixed limit of size.
    SizeLimit,
    /// The work was cancelled.
    Interrupted,
}

impl ErrorKind {
    /// Its name in JSON.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            ErrorKind::Input => "input",
            ErrorKind::TimeLimit => "time limit",
            ErrorKind::MemoryLimit => "memory limit",
            ErrorKind::SizeLimit => "size limit",
            ErrorKind::Interrupted => "interrupted",
        }
    }
}

/// Why there is no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    span: Option<Span>,
    hint: Option<String>,
    excerpt: Option<Excerpt>,
    topic: Topic,
}

/// What an error in the input is about, for a caller that tries many positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// The text, or the rules.
    Text,
    /// Only that a ruleset has no such position.
    ForbiddenPosition,
    /// A sound position, which is of a kind that has no value.
    KindOfGame,
}

/// The line of a rule file at which an error lies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    /// The file.
    pub file: String,
    /// The place in it.
    pub place: upstar_rules::Place,
}

impl Error {
    #[doc(hidden)]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Error {
        Error(Box::new(Details {
            kind,
            message: message.into(),
            span: None,
            hint: None,
            excerpt: None,
            topic: Topic::Text,
        }))
    }

    #[doc(hidden)]
    pub fn input(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Input, message)
    }

    #[doc(hidden)]
    pub fn too_large(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::SizeLimit, message)
    }

    /// A position that its ruleset forbids.
    #[doc(hidden)]
    pub fn forbidden(message: impl Into<String>) -> Error {
        Error::input(message).about(Topic::ForbiddenPosition)
    }

    #[doc(hidden)]
    pub fn about(mut self, topic: Topic) -> Error {
        self.0.topic = topic;
        self
    }

    #[doc(hidden)]
    pub fn topic(&self) -> Topic {
        self.0.topic
    }

    /// Gives the error a place, unless it has a narrower one already.
    #[doc(hidden)]
    pub fn at(mut self, span: &Span) -> Error {
        self.0.span.get_or_insert_with(|| span.clone());
        self
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_hint(mut self, hint: impl Into<String>) -> Error {
        self.0.hint = Some(hint.into());
        self
    }

    #[doc(hidden)]
    pub fn in_file(mut self, excerpt: Excerpt) -> Error {
        self.0.message = format!(
            "{}, line {}: {}",
            excerpt.file, excerpt.place.line, self.0.message
        );
        self.0.excerpt = Some(excerpt);
        self
    }

    #[doc(hidden)]
    pub fn excerpt(&self) -> Option<&Excerpt> {
        self.0.excerpt.as_ref()
    }

    #[doc(hidden)]
    pub fn with_some_hint(mut self, hint: Option<String>) -> Error {
        self.0.hint = hint;
        self
    }

    #[doc(hidden)]
    #[must_use]
    pub fn reworded(mut self, reword: impl FnOnce(&str) -> String) -> Error {
        self.0.message = reword(&self.0.message);
        self
    }

    /// Forgets the place, which lies in some other text.
    #[doc(hidden)]
    #[must_use]
    pub fn unplaced(mut self) -> Error {
        self.0.span = None;
        self
    }

    /// The kind.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cause, as a sentence without a capital or a full stop. The wording may change.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The bytes of the input that are at fault. The range is empty where something is missing.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.span.clone()
    }

    /// A way to mend it.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Error {
        let kind = match halt {
            Halt::Time => ErrorKind::TimeLimit,
            Halt::Memory => ErrorKind::MemoryLimit,
            Halt::Interrupted => ErrorKind::Interrupted,
            Halt::Allowance | Halt::Limit(_) => ErrorKind::SizeLimit,
        };
        Error::new(kind, halt.to_string())
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Error {
        Halt::from(limit).into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())?;
        self.hint().map_or(Ok(()), |hint| write!(f, "; {hint}"))
    }
}

impl std::error::Error for Error {}
