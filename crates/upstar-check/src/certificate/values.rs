//! The table of values.

use std::collections::BTreeSet;

use super::Version;
use super::syntax::{Label, ValueName};
use crate::budget::{ALLOCATION, LOOKUP, entry_bytes};
use crate::fault::{Result, within_limit};
use crate::{Forms, Game, Meter, Side};

/// The largest nimber that is written out as a form, and the largest whose options are listed.
const MOST_STARS: u64 = 1 << 10;
const MOST_LISTED_STARS: u64 = 1 << 20;
/// The tallest game in the table.
const MOST_HEIGHT: usize = 1 << 14;

/// A nimber, which may be too large to write out, or any form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value {
    Nimber(u64),
    Form(Game),
}

impl Value {
    pub(super) const ZERO: Value = Value::Nimber(0);

    fn as_nimber(&self) -> Option<u64> {
        match *self {
            Value::Nimber(size) => Some(size),
            Value::Form(_) => None,
        }
    }
}

/// The least number that is not in a set.
pub(super) fn mex(set: &BTreeSet<u64>) -> u64 {
    (0..)
        .zip(set)
        .take_while(|&(place, &number)| place == number)
        .count() as u64
}

/// A game of the table.
struct Entry {
    /// Left's and Right's, as they were listed.
    options: [Vec<Value>; 2],
    form: Game,
    height: usize,
}

impl Entry {
    fn bytes(&self) -> usize {
        let of_side = |side: &Vec<Value>| ALLOCATION + side.len() * entry_bytes::<Value>();
        entry_bytes::<Entry>() + self.options.iter().map(of_side).sum::<usize>()
    }
}

pub(super) struct Values<'a> {
    meter: &'a Meter<'a>,
    pub(super) forms: Forms,
    /// The forms of ∗0, ∗1 and so on, as far as they have been needed.
    nimbers: Vec<Game>,
    table: Vec<Entry>,
}

impl<'a> Values<'a> {
    pub(super) fn new(meter: &'a Meter<'a>) -> Self {
        Values {
            meter,
            forms: Forms::default(),
            nimbers: Vec::new(),
            table: Vec::new(),
        }
    }

    fn entry(&self, label: Label) -> Result<&Entry> {
        Ok(&self.table[label.earlier(&self.table, "game")?])
    }

    pub(super) fn named(&self, name: ValueName) -> Result<Value> {
        Ok(match name {
            ValueName::Nimber(size) => Value::Nimber(size),
            ValueName::Game(label) => Value::Form(self.entry(label)?.form),
        })
    }

    /// A player's options in the value with this name, in the order of the table.
    pub(super) fn listed_options(&self, name: ValueName, side: Side) -> Result<Vec<Value>> {
        match name {
            ValueName::Nimber(size) => {
                within_limit(
                    size <= MOST_LISTED_STARS,
                    "this nimber has too many options to list",
                )?;
                self.meter.borrow(size as usize * size_of::<Value>())?;
                Ok((0..size).map(Value::Nimber).collect())
            }
            ValueName::Game(label) => Ok(self.entry(label)?.options[side as usize].clone()),
        }
    }

    /// Whether a player can move from `g` to `option`.
    pub(super) fn is_option(&mut self, g: Value, side: Side, option: Value) -> Result<bool> {
        if let (Value::Nimber(size), Value::Nimber(smaller)) = (g, option) {
            return Ok(smaller < size);
        }
        let g = self.form(g)?;
        let option = self.form(option)?;
        Ok(self.forms.side(g, side).binary_search(&option).is_ok())
    }

    /// Adds a game to the table.
    pub(super) fn define(
        &mut self,
        label: Label,
        names: [Vec<ValueName>; 2],
        version: Version,
    ) -> Result<()> {
        label.require_usable(&self.table, version)?;
        let mut options = [Vec::new(), Vec::new()];
        let mut height = 0;
        for (names, options) in names.into_iter().zip(&mut options) {
            for name in names {
                options.push(self.named(name)?);
                if let ValueName::Game(label) = name {
                    height = height.max(self.entry(label)?.height + 1);
                }
            }
        }
        within_limit(
            height <= MOST_HEIGHT,
            "this game is nested more than 16,384 deep, which is the limit",
        )?;
        let form = self.form_of(&options)?;
        let entry = Entry {
            options,
            form,
            height,
        };
        self.meter.keep(entry.bytes())?;
        if let Some(old) = label.assign(&mut self.table, entry) {
            self.meter.release(old.bytes());
        }
        Ok(())
    }

    fn form(&mut self, value: Value) -> Result<Game> {
        let size = match value {
            Value::Form(form) => return Ok(form),
            Value::Nimber(size) => size,
        };
        within_limit(
            size <= MOST_STARS,
            "a nimber past *1024 can be combined only with other nimbers",
        )?;
        while self.nimbers.len() <= size as usize {
            let next =
                self.forms
                    .metered_form(self.nimbers.clone(), self.nimbers.clone(), self.meter)?;
            self.nimbers.push(next);
        }
        Ok(self.nimbers[size as usize])
    }

    fn form_of(&mut self, options: &[Vec<Value>; 2]) -> Result<Game> {
        let mut forms_of = |side: Side| -> Result<Vec<Game>> {
            options[side as usize]
                .iter()
                .map(|&option| self.form(option))
                .collect()
        };
        let left = forms_of(Side::Left)?;
        let right = forms_of(Side::Right)?;
        Ok(self.forms.metered_form(left, right, self.meter)?)
    }

    /// The game with these options. If both players have the same nimbers, it is the least that
    /// they lack.
    pub(super) fn with_options(&mut self, options: &[Vec<Value>; 2]) -> Result<Value> {
        let sizes = |side: &Vec<Value>| {
            side.iter()
                .map(Value::as_nimber)
                .collect::<Option<BTreeSet<u64>>>()
        };
        match options.each_ref().map(sizes) {
            [Some(left), Some(right)] if left == right => Ok(Value::Nimber(mex(&left))),
            _ => self.form_of(options).map(Value::Form),
        }
    }

    pub(super) fn add(&mut self, g: Value, h: Value) -> Result<Value> {
        self.meter.spend(LOOKUP)?;
        Ok(match (g, h) {
            (Value::Nimber(a), Value::Nimber(b)) => Value::Nimber(a ^ b),
            (Value::ZERO, other) | (other, Value::ZERO) => other,
            _ => {
                let g = self.form(g)?;
                let h = self.form(h)?;
                Value::Form(self.forms.metered_add(g, h, self.meter)?)
            }
        })
    }

    pub(super) fn negative(&mut self, g: Value) -> Result<Value> {
        Ok(match g {
            Value::Nimber(_) => g,
            Value::Form(form) => Value::Form(self.forms.metered_neg(form, self.meter)?),
        })
    }

    /// Whether `mover` wins the sum of some values by starting.
    pub(super) fn wins_sum(&mut self, values: &[Value], mover: Side) -> Result<bool> {
        let forms = values.iter().map(|&value| self.form(value));
        let forms = forms.collect::<Result<Vec<Game>>>()?;
        if let Some(wins) = self.forms.wins_sum(&forms, mover, self.meter)? {
            return Ok(wins);
        }
        let mut total = Value::ZERO;
        for &value in values {
            total = self.add(total, value)?;
        }
        Ok(!self.at_least(mover.opponent(), total, Value::ZERO)?)
    }

    /// Whether `g` is at least as good as `h` for a player.
    pub(super) fn at_least(&mut self, side: Side, g: Value, h: Value) -> Result<bool> {
        // Two nimbers are equal or confused.
        if let (Value::Nimber(a), Value::Nimber(b)) = (g, h) {
            return Ok(a == b);
        }
        let g = self.form(g)?;
        let h = self.form(h)?;
        Ok(self.forms.at_least(side, g, h, self.meter)?)
    }
}
