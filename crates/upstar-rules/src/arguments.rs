//! The arguments that a ruleset is applied to.

use crate::Refusal;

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

/// The arguments of one call, in the order of the ruleset's signature.
///
/// Each way to read one takes `what` it is, to begin a message such as "the heap must be …".
#[derive(Clone, Copy, Debug)]
pub struct Arguments<'a>(pub &'a [Argument]);

impl<'a> Arguments<'a> {
    pub(crate) fn count(self) -> usize {
        self.0.len()
    }

    pub(crate) fn whole(self, index: usize, what: &str) -> Result<u64, Refusal> {
        let hint = match &self.0[index] {
            Argument::Whole(n) => return Ok(*n),
            Argument::Other { hint, .. } => hint.clone(),
            _ => None,
        };
        Err(Refusal {
            hint,
            ..self.mismatch(index, what, "a whole number from 0 up")
        })
    }

    pub(crate) fn text(self, index: usize, what: &str) -> Result<&'a str, Refusal> {
        match &self.0[index] {
            Argument::Text(text) => Ok(text),
            _ => Err(self.mismatch(index, what, "text in quotes")),
        }
    }

    /// An optional whole number.
    pub(crate) fn maybe_whole(self, index: usize, what: &str) -> Result<Option<u64>, Refusal> {
        match self.0[index] {
            Argument::Absent => Ok(None),
            _ => self.whole(index, what).map(Some),
        }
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
