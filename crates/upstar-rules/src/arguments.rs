//! The arguments that a ruleset is applied to.

/// One argument.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// A whole number from 0 up.
    Whole(u64),
    /// Text in quotes.
    Text(String),
    /// A list of whole numbers.
    List(Vec<u64>),
    /// `true` or `false`.
    Truth(bool),
    /// An optional argument that was left out.
    Absent,
    /// Anything else, which no ruleset takes.
    Other {
        /// What it is, to follow "but this is".
        description: String,
        /// How to mend it, if a whole number was meant.
        hint: Option<String>,
    },
}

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
    /// Whether the input is sound but past a limit.
    pub is_limit: bool,
    /// Whether all that is wrong is that play need not end.
    pub is_cycle: bool,
    /// Whether the arguments are well formed, and the rules of the game say that there is no such position.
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
    pub(crate) fn new(message: impl Into<String>) -> Refusal {
        Refusal {
            message: message.into(),
            hint: None,
            argument: None,
            character: None,
            place: None,
            is_limit: false,
            is_cycle: false,
            is_forbidden: false,
        }
    }

    pub(crate) fn limit(message: impl Into<String>) -> Refusal {
        Refusal {
            is_limit: true,
            ..Refusal::new(message)
        }
    }

    pub(crate) fn forbidden(message: impl Into<String>) -> Refusal {
        Refusal {
            is_forbidden: true,
            ..Refusal::new(message)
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

/// The arguments of one call, in the order of the ruleset's signature.
#[derive(Clone, Copy, Debug)]
pub struct Arguments<'a>(pub &'a [Argument]);

impl<'a> Arguments<'a> {
    pub(crate) fn count(self) -> usize {
        self.0.len()
    }

    pub(crate) fn whole(self, index: usize, what: &str) -> Result<u64, Refusal> {
        match &self.0[index] {
            Argument::Whole(n) => Ok(*n),
            Argument::Other { hint, .. } => Err(Refusal {
                hint: hint.clone(),
                ..self.mismatch(index, what, "a whole number from 0 up")
            }),
            _ => Err(self.mismatch(index, what, "a whole number from 0 up")),
        }
    }

    pub(crate) fn text(self, index: usize, what: &str) -> Result<&'a str, Refusal> {
        match &self.0[index] {
            Argument::Text(text) => Ok(text),
            _ => Err(self.mismatch(index, what, "text in quotes")),
        }
    }

    /// An optional whole number.
    pub(crate) fn maybe_whole(self, index: usize, what: &str) -> Result<Option<u64>, Refusal> {
        (self.0[index] != Argument::Absent)
            .then(|| self.whole(index, what))
            .transpose()
    }

    /// An optional argument that is true or false.
    pub(crate) fn flag(self, index: usize, what: &str) -> Result<bool, Refusal> {
        match self.0[index] {
            Argument::Truth(truth) => Ok(truth),
            Argument::Absent => Ok(false),
            _ => Err(self.mismatch(index, what, "true or false")),
        }
    }

    /// A list of whole numbers, or one number.
    pub(crate) fn list(self, index: usize, what: &str) -> Result<Vec<u64>, Refusal> {
        match &self.0[index] {
            Argument::List(list) => Ok(list.clone()),
            Argument::Whole(n) => Ok(vec![*n]),
            _ => Err(self.mismatch(index, what, "a list of whole numbers")),
        }
    }

    /// The whole numbers from this argument on, or a list of them.
    pub(crate) fn wholes(self, from: usize, what: &str) -> Result<Vec<u64>, Refusal> {
        match &self.0[from..] {
            [Argument::List(list)] => Ok(list.clone()),
            _ => (from..self.count())
                .map(|index| self.whole(index, what))
                .collect(),
        }
    }

    fn mismatch(self, index: usize, what: &str, wanted: &str) -> Refusal {
        let found = match &self.0[index] {
            Argument::Whole(n) => n.to_string(),
            Argument::Text(_) => "text".into(),
            Argument::List(_) => "a list".into(),
            Argument::Truth(truth) => truth.to_string(),
            Argument::Absent => "missing".into(),
            Argument::Other { description, .. } => description.clone(),
        };
        Refusal::new(format!("{what} must be {wanted}, but this is {found}")).in_argument(index)
    }
}
