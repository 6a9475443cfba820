//! The text of a value.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Notation;
use super::layout::Layouts;
use super::spelling::{Speller, Spelling};
use crate::value::Shape;
use crate::worker::on_ample_stack;
use crate::{ByPlayer, Halt, Lease, Limit, Num, Player, Result, Value, Worker};

/// Shorter subterms are written again, which costs less than remembering them.
const LEAST_COPIED: usize = 64;

pub(super) struct Writer<'w, 's> {
    pub(super) worker: &'w mut Worker<'s>,
    pub(super) speller: Speller,
    /// Subterms that are written by name: the name's number, and the Left stop it was defined with.
    pub(super) names: FxHashMap<Shape, (usize, Num)>,
    notation: Notation,
    text: String,
    pub(super) limit: usize,
    /// Where a value already stands in `text`, with its braces or without, to be copied from there.
    written: FxHashMap<(Value, bool), Range<usize>>,
    pub(super) layouts: Layouts,
    pub(super) lease: Lease,
}

impl Worker<'_> {
    /// The one text of `g` in this notation.
    pub fn text(&mut self, g: Value, notation: Notation) -> Result<String> {
        Ok(self
            .text_within(g, notation, Limit::MAX_TEXT as usize)?
            .ok_or(Limit::Text)?)
    }

    /// The text of `g`, if it has at most `limit` bytes.
    pub fn text_within(
        &mut self,
        g: Value,
        notation: Notation,
        limit: usize,
    ) -> Result<Option<String>> {
        let mut writer = Writer::new(self, notation, limit);
        if notation != Notation::Compact && writer.layout(g)?.bytes > limit {
            return Ok(None);
        }
        writer
            .finish(g)
            .map(|(text, is_whole)| is_whole.then_some(text))
    }

    /// At most `limit` bytes of the text of `g`, and whether that is all of it.
    pub fn text_up_to(
        &mut self,
        g: Value,
        notation: Notation,
        limit: usize,
    ) -> Result<(String, bool)> {
        Writer::new(self, notation, limit).finish(g)
    }
}

impl<'w, 's> Writer<'w, 's> {
    fn new(worker: &'w mut Worker<'s>, notation: Notation, limit: usize) -> Self {
        Writer {
            lease: worker.store.meter().lease(),
            worker,
            speller: Speller::default(),
            layouts: Layouts::default(),
            names: FxHashMap::default(),
            notation,
            text: String::new(),
            limit,
            written: FxHashMap::default(),
        }
    }

    fn finish(mut self, g: Value) -> Result<(String, bool)> {
        match if self.notation == Notation::Compact {
            self.compact(g)
        } else {
            self.value(g)
        } {
            Ok(()) => Ok((self.text, true)),
            Err(Halt::Limit(Limit::Text)) => Ok((self.text, false)),
            Err(halt) => Err(halt),
        }
    }

    /// Makes room for `wanted` more bytes, and says how many of them fit under the limit.
    fn reserve(&mut self, wanted: usize) -> Result<usize> {
        let (room, held) = (
            wanted.min(self.limit - self.text.len()),
            self.text.capacity(),
        );
        if self.text.len() + room > held {
            let capacity = (self.text.len() + room).max(2 * held).min(self.limit);
            self.lease.grow(capacity - held, self.worker.budget)?;
            self.text.reserve_exact(capacity - self.text.len());
        }
        Ok(room)
    }

    pub(super) fn push(&mut self, piece: &str) -> Result<()> {
        let room = self.reserve(piece.len())?;
        self.text.push_str(whole_characters(piece, room));
        if room < piece.len() {
            Err(Limit::Text.into())
        } else {
            Ok(())
        }
    }

    fn repeat(&mut self, range: Range<usize>) -> Result<()> {
        self.worker.spend(1 + range.len() as u64 / 256)?;
        let room = self.reserve(range.len())?;
        let length = whole_characters(&self.text[range.clone()], room).len();
        self.text
            .extend_from_within(range.start..range.start + length);
        if room < range.len() {
            Err(Limit::Text.into())
        } else {
            Ok(())
        }
    }

    pub(super) fn value(&mut self, g: Value) -> Result<()> {
        self.write(g, true)
    }

    fn write(&mut self, g: Value, braced: bool) -> Result<()> {
        if let Some(&(name, offset)) = self.names.get(&g.shape) {
            let shift = self.worker.store.num_sub(g.offset, offset);
            let plus = if self.worker.store.num_cmp(shift, Num::ZERO).is_gt() {
                "+"
            } else {
                ""
            };
            self.push(&format!("g{name}{plus}"))?;
            return self.number_unless_zero(shift);
        }
        if let Some(range) = self.written.get(&(g, braced)) {
            return self.repeat(range.clone());
        }
        let start = self.text.len();
        self.worker.spend(8)?;
        on_ample_stack(|| self.spell_out(g, braced))?;
        if self.text.len() - start >= LEAST_COPIED {
            self.lease.force(64);
            self.written.insert((g, braced), start..self.text.len());
        }
        Ok(())
    }

    fn spell_out(&mut self, g: Value, braced: bool) -> Result<()> {
        let notation = self.notation;
        match self.speller.spell(self.worker, g)? {
            Spelling::UpStar(x, rest) => {
                if g == Value::ZERO {
                    return self.push("0");
                }
                self.number_unless_zero(x)?;
                self.push(&(notation.arrows(rest.ups) + &notation.star(rest.star)))
            }
            Spelling::Power(x, name) => {
                self.number_unless_zero(x)?;
                self.push(
                    &(notation.power(name.player, name.family, name.index)
                        + &notation.star(name.star.into())),
                )
            }
            Spelling::Tiny(x, player, size) => {
                self.number_unless_zero(x)?;
                self.list(notation.tiny(player), &[size])
            }
            Spelling::Switch(options) => {
                self.push(notation.plus_minus())?;
                let around = match options[..] {
                    [only] if only.is_number() || self.layout(only)?.bars > 0 => ["", ""],
                    [_] => ["(", ")"],
                    _ => notation.braces(),
                };
                self.list(around, &options)
            }
            Spelling::Braces(sides) => {
                self.sides(g, &sides, if braced { notation.braces() } else { ["", ""] })
            }
        }
    }

    fn sides(
        &mut self,
        g: Value,
        sides: &ByPlayer<Vec<Value>>,
        [open, close]: [&str; 2],
    ) -> Result<()> {
        let bars = self.notation.bars(self.layout(g)?.bars);
        for player in Player::BOTH {
            self.push(player.pick(open, bars))?;
            match self.is_unbraced(&sides[player])? {
                true => self.write(sides[player][0], false)?,
                false => self.list(["", ""], &sides[player])?,
            }
        }
        self.push(close)
    }

    fn list(&mut self, [open, close]: [&str; 2], values: &[Value]) -> Result<()> {
        for (index, &g) in values.iter().enumerate() {
            self.push(if index == 0 { open } else { "," })?;
            self.value(g)?;
        }
        self.push(close)
    }

    fn number_unless_zero(&mut self, x: Num) -> Result<()> {
        if x == Num::ZERO {
            return Ok(());
        }
        let x = self.worker.store.dyadic(x);
        self.worker.spend(x.bits() as u64)?;
        self.push(&self.notation.fraction(x.numerator(), &x.denominator()))
    }
}

fn whole_characters(text: &str, limit: usize) -> &str {
    &text[..(0..=limit.min(text.len()))
        .rfind(|&end| text.is_char_boundary(end))
        .unwrap_or(0)]
}
