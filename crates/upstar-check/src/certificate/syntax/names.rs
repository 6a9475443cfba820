//! The single words of a certificate that name an item, a move or a reason.

use crate::Side;
use crate::certificate::Version;
use crate::fault::{Result, expected, invalid, number, require};

/// The number of an item, counted from 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Label(usize);

impl Label {
    pub(super) fn read(word: &str) -> Result<Label> {
        number(word).map(Label)
    }

    pub(crate) fn of_index(index: usize) -> Label {
        Label(index + 1)
    }

    /// Its index among so many items, if it is one of them.
    pub(crate) fn index(self, count: usize) -> Option<usize> {
        self.0.checked_sub(1).filter(|&index| index < count)
    }

    /// Its index among the lines of its kind, which must have given it above.
    pub(crate) fn earlier<T>(self, items: &[T], what: &str) -> Result<usize> {
        self.index(items.len()).ok_or_else(|| {
            invalid(format_args!(
                "there is no {what} {} above this line",
                self.0
            ))
        })
    }

    pub(crate) fn require_next<T>(self, items: &[T]) -> Result<()> {
        require(
            self.0 == items.len() + 1,
            "the lines of each kind are numbered 1, 2, 3 and so on",
        )
    }

    /// The same, for the kinds of line whose labels may be given again in later versions.
    pub(crate) fn require_usable<T>(self, items: &[T], version: Version) -> Result<()> {
        match self.index(items.len()) {
            Some(_) if version >= Version::Searches => Ok(()),
            _ => self.require_next(items),
        }
    }

    /// Gives a usable label to an item, and returns the one that had it.
    pub(crate) fn assign<T>(self, items: &mut Vec<T>, item: T) -> Option<T> {
        let Some(index) = self.index(items.len()) else {
            items.push(item);
            return None;
        };
        Some(std::mem::replace(&mut items[index], item))
    }
}

/// `*n`, or `gG` for a game of the table.
#[derive(Clone, Copy)]
pub(crate) enum ValueName {
    Nimber(u64),
    Game(Label),
}

impl ValueName {
    pub(super) fn read(word: &str) -> Result<ValueName> {
        if let Some(size) = word.strip_prefix('*') {
            number(size).map(ValueName::Nimber)
        } else if let Some(label) = word.strip_prefix('g') {
            Label::read(label).map(ValueName::Game)
        } else {
            Err(expected("a value like *2 or g7", word))
        }
    }
}

/// `P`, or `-P` if the players' roles are swapped.
#[derive(Clone, Copy)]
pub(crate) struct TermName {
    pub(crate) position: Label,
    pub(crate) negated: bool,
}

impl TermName {
    pub(super) fn read(word: &str) -> Result<TermName> {
        let position = Label::read(word.strip_prefix('-').unwrap_or(word))?;
        Ok(TermName {
            position,
            negated: word.starts_with('-'),
        })
    }
}

/// A term of a claim.
#[derive(Clone, Copy)]
pub(crate) enum Summand {
    Position(TermName),
    Value(ValueName),
}

impl Summand {
    pub(super) fn read(word: &str) -> Result<Summand> {
        if word.starts_with(['*', 'g']) {
            ValueName::read(word).map(Summand::Value)
        } else {
            TermName::read(word).map(Summand::Position)
        }
    }
}

/// What a player is shown to achieve: a win, or at least a draw.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Aim {
    pub(crate) side: Side,
    pub(crate) must_win: bool,
}

impl Aim {
    pub(crate) fn win(side: Side) -> Aim {
        Aim {
            side,
            must_win: true,
        }
    }

    pub(crate) fn survive(side: Side) -> Aim {
        Aim {
            side,
            must_win: false,
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum NamedMove {
    /// `2.5`
    InTerm { term: Label, choice: Label },
    /// `g7` or `*3`
    InValue(ValueName),
}

/// `2.3.5`: the second term is cut after its third line, and after its fifth.
pub(crate) struct Cut {
    pub(crate) term: Label,
    pub(crate) lines: Vec<usize>,
}

impl Cut {
    fn read(word: &str) -> Result<Cut> {
        let mut numbers = word.split('.');
        Ok(Cut {
            term: Label::read(numbers.next().unwrap_or_default())?,
            lines: numbers.map(number).collect::<Result<_>>()?,
        })
    }
}

/// Why an aim is achieved in a sum as it stands.
pub(crate) enum Reason {
    /// `.`
    Plain,
    /// `7`. With a score or a clock, it names a bound.
    Lemma(Label),
    /// `-7`: the lemma with the players' roles swapped.
    SwappedLemma(Label),
    /// `/1.2.4/2.3`
    Cuts(Vec<Cut>),
    /// `~7`
    Link(Label),
}

impl Reason {
    pub(super) fn read(word: &str) -> Result<Reason> {
        Ok(if word == "." {
            Reason::Plain
        } else if let Some(label) = word.strip_prefix('-') {
            Reason::SwappedLemma(Label::read(label)?)
        } else if let Some(label) = word.strip_prefix('~') {
            Reason::Link(Label::read(label)?)
        } else if let Some(cuts) = word.strip_prefix('/') {
            Reason::Cuts(cuts.split('/').map(Cut::read).collect::<Result<_>>()?)
        } else {
            Reason::Lemma(Label::read(word)?)
        })
    }

    /// The bound that it names, if any.
    pub(crate) fn bound(&self) -> Result<Option<Label>> {
        match *self {
            Reason::Plain => Ok(None),
            Reason::Lemma(label) => Ok(Some(label)),
            _ => Err(invalid("a reason for a margin is a bound or a dot")),
        }
    }
}

/// Why an aim is achieved: `MOVE:REASON` or `REASON`.
pub(crate) struct Evidence {
    pub(crate) made: Option<NamedMove>,
    pub(crate) reason: Reason,
}

impl Evidence {
    /// Its reason, where it is the evidence for a player who does not start.
    pub(crate) fn without_move(&self) -> Result<&Reason> {
        require(
            self.made.is_none(),
            "the evidence for a player who does not start names no move",
        )?;
        Ok(&self.reason)
    }

    pub(super) fn read(word: &str) -> Result<Evidence> {
        let Some((made, reason)) = word.split_once(':') else {
            return Ok(Evidence {
                made: None,
                reason: Reason::read(word)?,
            });
        };
        let made = match made.split_once('.') {
            Some((term, choice)) => NamedMove::InTerm {
                term: Label::read(term)?,
                choice: Label::read(choice)?,
            },
            None => NamedMove::InValue(ValueName::read(made)?),
        };
        Ok(Evidence {
            made: Some(made),
            reason: Reason::read(reason)?,
        })
    }
}
