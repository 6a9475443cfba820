//! The table of values.

use std::collections::BTreeSet;

use super::{Result, earlier, number, require, require_next};
use crate::{Forms, Game, Side};

/// The largest nimber that is written out as a form, and the tallest game in the table.
const MOST_STARS: u64 = 1 << 10;
const MOST_HEIGHT: usize = 1 << 14;

/// A nimber, which may be too large to write out, or any form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value {
    Nimber(u64),
    Form(Game),
}

impl Value {
    pub(super) const ZERO: Value = Value::Nimber(0);
}

/// A game of the table: its options as listed, its form and its height.
struct Entry {
    options: [Vec<Value>; 2],
    form: Game,
    height: usize,
}

#[derive(Default)]
pub(super) struct Values {
    pub(super) forms: Forms,
    nimbers: Vec<Game>,
    table: Vec<Entry>,
}

impl Values {
    fn entry(&self, word: &str) -> Result<&Entry> {
        let label = word
            .strip_prefix('g')
            .ok_or_else(|| format!("expected a value like *2 or g7, but found `{word:.40}`"))?;
        Ok(&self.table[earlier(label, self.table.len(), "game")?])
    }

    /// Reads `*n`, or `gn` for a game of the table.
    pub(super) fn read(&self, word: &str) -> Result<Value> {
        match word.strip_prefix('*') {
            Some(size) => Ok(Value::Nimber(number(size)?)),
            None => Ok(Value::Form(self.entry(word)?.form)),
        }
    }

    /// A player's options in the value with this name, in the order of the table.
    pub(super) fn listed_options(&self, word: &str, side: Side) -> Result<Vec<Value>> {
        match self.read(word)? {
            Value::Nimber(size) => require(size <= 1 << 20, "this nimber has too many options to list")
                .map(|()| (0..size).map(Value::Nimber).collect()),
            Value::Form(_) => Ok(self.entry(word)?.options[side as usize].clone()),
        }
    }

    /// Whether a player can move from `g` to `option`.
    pub(super) fn is_option(&mut self, g: Value, side: Side, option: Value) -> Result<bool> {
        if let (Value::Nimber(size), Value::Nimber(smaller)) = (g, option) {
            return Ok(smaller < size);
        }
        let (g, option) = (self.form(g)?, self.form(option)?);
        Ok(self.forms.options(g, side).contains(&option))
    }

    /// Adds a game to the table, from Left's options, `|` and Right's.
    pub(super) fn define(&mut self, label: &str, words: &[&str]) -> Result<()> {
        require_next(label, self.table.len())?;
        let bar = words
            .iter()
            .position(|&word| word == "|")
            .ok_or("a game has | between Left's and Right's options")?;
        let read = |words: &[&str]| words.iter().map(|word| self.read(word)).collect::<Result<Vec<_>>>();
        let options = [read(&words[..bar])?, read(&words[bar + 1..])?];
        let height = words
            .iter()
            .filter_map(|word| self.entry(word).ok())
            .map(|entry| entry.height + 1)
            .max()
            .unwrap_or(0);
        require(height <= MOST_HEIGHT, "this game is nested more than 16,384 deep, which is the limit")?;
        let form = self.form_of(&options)?;
        self.table.push(Entry { options, form, height });
        Ok(())
    }

    pub(super) fn form(&mut self, value: Value) -> Result<Game> {
        let size = match value {
            Value::Form(form) => return Ok(form),
            Value::Nimber(size) => size,
        };
        require(size <= MOST_STARS, "a nimber past *1024 can be combined only with other nimbers")?;
        while self.nimbers.len() <= size as usize {
            self.nimbers.push(self.forms.form(self.nimbers.clone(), self.nimbers.clone()));
        }
        Ok(self.nimbers[size as usize])
    }

    fn form_of(&mut self, [left, right]: &[Vec<Value>; 2]) -> Result<Game> {
        let mut forms =
            |side: &[Value]| side.iter().map(|&option| self.form(option)).collect::<Result<Vec<_>>>();
        let (left, right) = (forms(left)?, forms(right)?);
        Ok(self.forms.form(left, right))
    }

    /// The game with these options. If both players have the same nimbers, it is the least that they lack.
    pub(super) fn with_options(&mut self, options: [Vec<Value>; 2]) -> Result<Value> {
        let sizes = |side: &Vec<Value>| {
            side.iter()
                .map(|&option| if let Value::Nimber(size) = option { Some(size) } else { None })
                .collect::<Option<BTreeSet<u64>>>()
        };
        match options.each_ref().map(sizes) {
            [Some(left), Some(right)] if left == right => {
                Ok(Value::Nimber((0..).zip(&left).take_while(|(place, size)| place == *size).count() as u64))
            }
            _ => self.form_of(&options).map(Value::Form),
        }
    }

    pub(super) fn add(&mut self, g: Value, h: Value) -> Result<Value> {
        Ok(match (g, h) {
            (Value::Nimber(a), Value::Nimber(b)) => Value::Nimber(a ^ b),
            (Value::ZERO, other) | (other, Value::ZERO) => other,
            _ => {
                let (g, h) = (self.form(g)?, self.form(h)?);
                Value::Form(self.forms.add(g, h))
            }
        })
    }

    pub(super) fn negative(&mut self, g: Value) -> Value {
        if let Value::Form(form) = g { Value::Form(self.forms.neg(form)) } else { g }
    }

    /// Whether `g` is at least as good as `h` for a player.
    pub(super) fn at_least(&mut self, side: Side, g: Value, h: Value) -> Result<bool> {
        if let (Value::Nimber(a), Value::Nimber(b)) = (g, h) {
            return Ok(a == b);
        }
        let (g, h) = (self.form(g)?, self.form(h)?);
        Ok(if side == Side::Left { self.forms.le(h, g) } else { self.forms.le(g, h) })
    }
}
