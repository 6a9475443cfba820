//! The arguments that a ruleset is applied to.

/// One argument.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// A whole number from 0 up.
    Whole(u64),
    /// Text in quotes.
    Text(String),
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
    /// Whether the input is sound but past a limit.
    pub is_limit: bool,
}

impl Refusal {
    pub(crate) fn new(message: impl Into<String>) -> Refusal {
        Refusal { message: message.into(), hint: None, argument: None, character: None, is_limit: false }
    }

    pub(crate) fn limit(message: impl Into<String>) -> Refusal {
        Refusal { is_limit: true, ..Refusal::new(message) }
    }

    pub(crate) fn hint(self, hint: impl Into<String>) -> Refusal {
        Refusal { hint: Some(hint.into()), ..self }
    }

    pub(crate) fn in_argument(self, index: usize) -> Refusal {
        Refusal { argument: Some(index), ..self }
    }

    pub(crate) fn at_character(self, index: usize) -> Refusal {
        Refusal { character: Some(index), ..self }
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
            Argument::Other { hint, .. } => {
                Err(Refusal { hint: hint.clone(), ..self.mismatch(index, what, "a whole number from 0 up") })
            }
            _ => Err(self.mismatch(index, what, "a whole number from 0 up")),
        }
    }

    pub(crate) fn text(self, index: usize, what: &str) -> Result<&'a str, Refusal> {
        match &self.0[index] {
            Argument::Text(text) => Ok(text),
            _ => Err(self.mismatch(index, what, "text in quotes")),
        }
    }

    fn mismatch(self, index: usize, what: &str, wanted: &str) -> Refusal {
        let found = match &self.0[index] {
            Argument::Whole(n) => n.to_string(),
            Argument::Text(_) => "text".into(),
            Argument::Other { description, .. } => description.clone(),
        };
        Refusal::new(format!("{what} must be {wanted}, but this is {found}")).in_argument(index)
    }
}
