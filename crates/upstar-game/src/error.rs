//! Errors, with their place, cause and mend.
//!
//! [`Error`] is part of upstar's public API. The methods that only the engine uses are hidden from
//! its documentation.

use std::fmt;
use std::ops::Range;

use upstar_rules::Refusal;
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
    failing_line: Option<usize>,
    topic: Topic,
}

/// What an error is about, for a caller that must act on that. No caller reads the message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Topic {
    /// The text that the user gave.
    Text,
    /// A name in that text that has no meaning.
    UnknownName(String),
    /// Rules that cannot work out the moves of some position.
    FaultyRules,
    /// Only that a ruleset has no such position.
    ForbiddenPosition,
    /// A sound position, which is of a kind that does not suit the question.
    KindOfGame,
    /// A search that stopped.
    Halt(Halt),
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

#[doc(hidden)]
impl Error {
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Error {
        Error(Box::new(Details {
            kind,
            message: message.into(),
            span: None,
            hint: None,
            excerpt: None,
            failing_line: None,
            topic: Topic::Text,
        }))
    }

    pub fn input(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::Input, message)
    }

    pub fn too_large(message: impl Into<String>) -> Error {
        Error::new(ErrorKind::SizeLimit, message)
    }

    /// A position that its ruleset forbids.
    pub fn forbidden(message: impl Into<String>) -> Error {
        Error::input(message).about(Topic::ForbiddenPosition)
    }

    /// Finding one thing where another is needed.
    pub fn expected(wanted: &str, found: &str) -> Error {
        Error::input(format!("expected {wanted}, but this is {found}"))
    }

    pub fn division_by_zero() -> Error {
        Error::input("division by zero")
    }

    #[must_use]
    pub fn about(mut self, topic: Topic) -> Error {
        self.0.topic = topic;
        self
    }

    pub fn topic(&self) -> &Topic {
        &self.0.topic
    }

    /// Why the search stopped, if that is the cause.
    pub fn halt(&self) -> Option<Halt> {
        match self.0.topic {
            Topic::Halt(halt) => Some(halt),
            _ => None,
        }
    }

    /// The name that has no meaning, if that is the cause.
    pub fn unknown_name(&self) -> Option<&str> {
        match &self.0.topic {
            Topic::UnknownName(name) => Some(name),
            _ => None,
        }
    }

    /// Gives the error a place, unless it has a narrower one already.
    #[must_use]
    pub fn at(mut self, span: &Span) -> Error {
        self.0.span.get_or_insert_with(|| span.clone());
        self
    }

    /// Forgets the place, which lies in some other text.
    #[must_use]
    pub fn unplaced(mut self) -> Error {
        self.0.span = None;
        self
    }

    #[must_use]
    pub fn with_hint(self, hint: impl Into<String>) -> Error {
        self.with_some_hint(Some(hint.into()))
    }

    #[must_use]
    pub fn with_some_hint(mut self, hint: Option<String>) -> Error {
        self.0.hint = hint;
        self
    }

    #[must_use]
    pub fn in_file(self, excerpt: Excerpt) -> Error {
        let place = format!("{}, line {}", excerpt.file, excerpt.place.line);
        let mut error = self.reworded(|cause| format!("{place}: {cause}"));
        error.0.excerpt = Some(excerpt);
        error.about(Topic::FaultyRules)
    }

    pub fn excerpt(&self) -> Option<&Excerpt> {
        self.0.excerpt.as_ref()
    }

    /// The line of a rule file that reads well, but fails in play.
    pub fn failing_line(&self) -> Option<usize> {
        self.0.failing_line
    }

    /// Tells of an error in some other text, such as a function's definition. A name that is unknown
    /// there is not one of the text at hand.
    #[must_use]
    pub fn reworded(mut self, reword: impl FnOnce(&str) -> String) -> Error {
        self.0.message = reword(&self.0.message);
        if self.unknown_name().is_some() {
            self.0.topic = Topic::Text;
        }
        self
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
        Error::new(kind, halt.to_string()).about(Topic::Halt(halt))
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Error {
        Halt::from(limit).into()
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Error {
        let mut error = if refusal.is_limit {
            Error::too_large(refusal.message)
        } else if refusal.is_forbidden {
            Error::forbidden(refusal.message)
        } else {
            Error::input(refusal.message)
        };
        error.0.failing_line = refusal.failing_line;
        error.with_some_hint(refusal.hint)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())?;
        match self.hint() {
            Some(hint) => write!(f, "; {hint}"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Error {}
