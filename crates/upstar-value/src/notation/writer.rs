//! The text of a value.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Notation;
use super::spelling::{Speller, Spelling};
use crate::value::Shape;
use crate::worker::on_ample_stack;
use crate::{ByPlayer, Halt, Lease, Limit, Num, Player, Result, Value, Worker};

const MAX_BARS: u8 = 4;

pub(super) struct Writer<'w, 's> {
    pub(super) worker: &'w mut Worker<'s>,
    pub(super) speller: Speller,
    /// Subterms that are written by name: the name's number, and the Left stop it was defined with.
    pub(super) names: FxHashMap<Shape, (usize, Num)>,
    notation: Notation,
    text: String,
    limit: usize,
    /// Where a value already stands in `text`, with its braces or without, to be copied from there.
    written: FxHashMap<(Value, bool), Range<usize>>,
    bars: FxHashMap<Value, u8>,
    lease: Lease,
}

impl Worker<'_> {
    /// The one text of `g` in this notation.
    pub fn text(&mut self, g: Value, notation: Notation) -> Result<String> {
        match self.text_up_to(g, notation, Limit::MAX_TEXT as usize)? {
            (text, true) => Ok(text),
            (_, false) => Err(Limit::Text.into()),
        }
    }

    /// At most `limit` bytes of the text of `g`, and whether that is all of it.
    pub fn text_up_to(&mut self, g: Value, notation: Notation, limit: usize) -> Result<(String, bool)> {
        let mut writer = Writer {
            lease: self.store.meter().lease(),
            worker: self,
            speller: Speller::default(),
            names: FxHashMap::default(),
            notation,
            text: String::new(),
            limit,
            written: FxHashMap::default(),
            bars: FxHashMap::default(),
        };
        match if notation == Notation::Compact { writer.compact(g) } else { writer.value(g) } {
            Ok(()) => Ok((writer.text, true)),
            Err(Halt::Limit(Limit::Text)) => Ok((writer.text, false)),
            Err(halt) => Err(halt),
        }
    }
}

impl Writer<'_, '_> {
    /// Makes room for `wanted` more bytes, and says how many of them fit under the limit.
    fn reserve(&mut self, wanted: usize) -> Result<usize> {
        let (room, held) = (wanted.min(self.limit - self.text.len()), self.text.capacity());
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
        if room < piece.len() { Err(Limit::Text.into()) } else { Ok(()) }
    }

    fn repeat(&mut self, range: Range<usize>) -> Result<()> {
        self.worker.spend(1 + range.len() as u64 / 256)?;
        let room = self.reserve(range.len())?;
        let length = whole_characters(&self.text[range.clone()], room).len();
        self.text.extend_from_within(range.start..range.start + length);
        if room < range.len() { Err(Limit::Text.into()) } else { Ok(()) }
    }

    pub(super) fn value(&mut self, g: Value) -> Result<()> {
        self.write(g, true)
    }

    fn write(&mut self, g: Value, braced: bool) -> Result<()> {
        if let Some(&(name, offset)) = self.names.get(&g.shape) {
            let shift = self.worker.store.num_sub(g.offset, offset);
            let plus = if self.worker.store.num_cmp(shift, Num::ZERO).is_gt() { "+" } else { "" };
            self.push(&format!("g{name}{plus}"))?;
            return self.number_unless_zero(shift);
        }
        if let Some(range) = self.written.get(&(g, braced)) {
            return self.repeat(range.clone());
        }
        let start = self.text.len();
        self.worker.spend(8)?;
        self.lease.force(64);
        on_ample_stack(|| self.spell_out(g, braced))?;
        self.written.insert((g, braced), start..self.text.len());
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
                    [only] if only.is_number() || self.bar_count(only)? > 0 => ["", ""],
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

    fn sides(&mut self, g: Value, sides: &ByPlayer<Vec<Value>>, [open, close]: [&str; 2]) -> Result<()> {
        let bars = self.notation.bars(self.bar_count(g)?);
        for player in Player::BOTH {
            self.push(player.pick(open, bars))?;
            match self.inner_bars(&sides[player])? {
                0 => self.list(["", ""], &sides[player])?,
                _ => self.write(sides[player][0], false)?,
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

    /// The bars of a side that is one option written without its braces, and otherwise 0.
    fn inner_bars(&mut self, side: &[Value]) -> Result<u8> {
        match side {
            &[only] => Ok(self.bar_count(only)? % MAX_BARS),
            _ => Ok(0),
        }
    }

    /// The length of the outer bar of `g`, or 0 if it is not written in braces.
    fn bar_count(&mut self, g: Value) -> Result<u8> {
        if self.names.contains_key(&g.shape) {
            return Ok(0);
        }
        if let Some(&count) = self.bars.get(&g) {
            return Ok(count);
        }
        let Spelling::Braces(sides) = self.speller.spell(self.worker, g)? else { return Ok(0) };
        self.worker.spend(8)?;
        self.lease.force(32);
        let inner = on_ample_stack(|| ByPlayer::try_from_fn(|p| self.inner_bars(&sides[p])))?;
        let count = 1 + inner.0[0].max(inner.0[1]);
        self.bars.insert(g, count);
        Ok(count)
    }
}

fn whole_characters(text: &str, limit: usize) -> &str {
    &text[..(0..=limit.min(text.len())).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0)]
}
