//! Why input does not make a position or rules.

/// Why arguments do not make a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// The cause.
    pub message: String,
    /// How to mend it.
    pub hint: Option<String>,
    /// The argument at fault, if it is one.
    pub argument: Option<usize>,
    /// The character at fault in a text argument, counted from 0.
    pub character: Option<usize>,
    /// The place at fault in a rule file.
    pub place: Option<Box<Place>>,
    /// The line of a rule file that reads well, but fails in play. Counted from 1.
    pub failing_line: Option<usize>,
    /// Whether the input is sound but past a limit.
    pub is_limit: bool,
    /// Whether all that is wrong is that play need not end.
    pub is_cycle: bool,
    /// Whether the arguments are well formed, but the game has no such position.
    pub is_forbidden: bool,
}

/// A place in a rule file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 0.
    pub column: usize,
    /// The whole line.
    pub text: String,
}

impl Refusal {
    /// A refusal with no place and no hint.
    pub fn new(message: impl Into<String>) -> Refusal {
        Refusal {
            message: message.into(),
            hint: None,
            argument: None,
            character: None,
            place: None,
            failing_line: None,
            is_limit: false,
            is_cycle: false,
            is_forbidden: false,
        }
    }

    /// The input is sound, but too large.
    pub(crate) fn limit(message: impl Into<String>) -> Refusal {
        Refusal::new(message).into_limit()
    }

    /// The rules of the game allow no such position.
    pub(crate) fn forbidden(message: impl Into<String>) -> Refusal {
        Refusal {
            is_forbidden: true,
            ..Refusal::new(message)
        }
    }

    /// The same refusal, of input that is sound but too large.
    pub(crate) fn into_limit(self) -> Refusal {
        Refusal {
            is_limit: true,
            ..self
        }
    }

    pub(crate) fn hint(self, hint: impl Into<String>) -> Refusal {
        Refusal {
            hint: Some(hint.into()),
            ..self
        }
    }

    pub(crate) fn in_argument(self, index: usize) -> Refusal {
        Refusal {
            argument: Some(index),
            ..self
        }
    }

    pub(crate) fn at_character(self, index: usize) -> Refusal {
        Refusal {
            character: Some(index),
            ..self
        }
    }
}
