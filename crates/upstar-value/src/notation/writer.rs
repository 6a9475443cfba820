//! The text of a value.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::compact::repeated_subterms;
use super::layout::{Name, Planner};
use super::spelling::Spelling;
use super::symbols::Notation;
use crate::worker::working::on_ample_stack;
use crate::{ByPlayer, Halt, Lease, Limit, Num, Player, Result, Value, Worker};

/// Shorter subterms are written again, which costs less than remembering them.
const LEAST_COPIED: usize = 64;
/// An allowance for remembering where a subterm stands.
const BYTES_PER_COPY: usize = 64;
/// No brackets round a list.
const BARE: [&str; 2] = ["", ""];

impl Worker<'_> {
    /// The one text of `g` in this notation.
    ///
    /// Only [`Notation::Compact`] writes a shared subposition once. Any other text can be
    /// exponentially longer than the form, and is refused with [`Limit::Text`] past
    /// [`Limit::MAX_TEXT`].
    pub fn text(&mut self, g: Value, notation: Notation) -> Result<String> {
        let text = self.text_within(g, notation, Limit::MAX_TEXT as usize)?;
        text.ok_or(Limit::Text.into())
    }

    /// The text of `g`, if it has at most `limit` bytes.
    pub fn text_within(
        &mut self,
        g: Value,
        notation: Notation,
        limit: usize,
    ) -> Result<Option<String>> {
        let mut writer = Writer::new(self, notation, limit);
        if notation != Notation::Compact && writer.planner.layout(writer.worker, g)?.bytes > limit {
            return Ok(None);
        }
        let (text, is_whole) = writer.finish(g)?;
        Ok(is_whole.then_some(text))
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

    /// The length of the outer bar of `g`, if it drops its braces as a player's only option.
    pub(crate) fn open_bar(&mut self, g: Value) -> Result<Option<u8>> {
        let layout = Planner::new(self.store, Limit::MAX_TEXT as usize).layout(self, g)?;
        Ok(layout.drops_braces().then_some(layout.bars))
    }
}

/// Whether a form is written with its outer braces.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Braces {
    Kept,
    Dropped,
}

/// Each method fails with [`Limit::Text`] once the text has reached its limit.
struct Writer<'w, 's> {
    worker: &'w mut Worker<'s>,
    planner: Planner,
    notation: Notation,
    text: String,
    limit: usize,
    /// Where a long subterm already stands in `text`, to be copied from there.
    written: FxHashMap<(Value, Braces), Range<usize>>,
    lease: Lease,
}

impl<'w, 's> Writer<'w, 's> {
    fn new(worker: &'w mut Worker<'s>, notation: Notation, limit: usize) -> Self {
        Writer {
            lease: worker.store.meter().lease(),
            planner: Planner::new(worker.store, limit),
            worker,
            notation,
            text: String::new(),
            limit,
            written: FxHashMap::default(),
        }
    }

    /// The text, and whether it is whole.
    fn finish(mut self, g: Value) -> Result<(String, bool)> {
        let result = match self.notation {
            Notation::Compact => self.compact(g),
            _ => self.value(g),
        };
        match result {
            Ok(()) => Ok((self.text, true)),
            Err(Halt::Limit(Limit::Text)) => Ok((self.text, false)),
            Err(halt) => Err(halt),
        }
    }

    /// Writes `let g1 = …, g2 = … in …`, or just the value if nothing in it is repeated.
    fn compact(&mut self, g: Value) -> Result<()> {
        let subterms = repeated_subterms(self.worker, &mut self.planner.speller, g)?;
        for (number, &term) in (1..).zip(&subterms) {
            let opening = if number == 1 { "let" } else { "," };
            self.push(&format!("{opening} g{number} = "))?;
            self.value(term)?;
            let name = Name {
                number,
                offset: term.offset,
            };
            self.planner.names.insert(term.shape, name);
        }
        if !subterms.is_empty() {
            self.push(" in ")?;
        }
        self.value(g)
    }

    fn value(&mut self, g: Value) -> Result<()> {
        self.write(g, Braces::Kept)
    }

    fn write(&mut self, g: Value, braces: Braces) -> Result<()> {
        if let Some(&name) = self.planner.names.get(&g.shape) {
            return self.name(name, g);
        }
        if let Some(range) = self.written.get(&(g, braces)) {
            return self.repeat(range.clone());
        }
        let start = self.text.len();
        self.worker.spend(8)?;
        on_ample_stack(|| self.spell_out(g, braces))?;
        if self.text.len() - start >= LEAST_COPIED {
            self.lease.force(BYTES_PER_COPY);
            self.written.insert((g, braces), start..self.text.len());
        }
        Ok(())
    }

    /// Writes `g`, which is a translate of the subterm with this name.
    fn name(&mut self, name: Name, g: Value) -> Result<()> {
        let store = self.worker.store;
        let shift = store.num_sub(g.offset, name.offset);
        self.push(&format!("g{}", name.number))?;
        if store.num_cmp(shift, Num::ZERO).is_gt() {
            self.push("+")?;
        }
        self.number_unless_zero(shift)
    }

    fn spell_out(&mut self, g: Value, braces: Braces) -> Result<()> {
        let notation = self.notation;
        match self.planner.speller.spell(self.worker, g)? {
            Spelling::UpStar(..) if g == Value::ZERO => self.push("0"),
            Spelling::UpStar(x, rest) => {
                self.number_unless_zero(x)?;
                self.push(&notation.arrows(rest.ups))?;
                self.push(&notation.star(rest.star))
            }
            Spelling::Power(x, name) => {
                self.number_unless_zero(x)?;
                self.push(&notation.power(name.player, name.family, name.index))?;
                self.push(&notation.star(name.has_star.into()))
            }
            Spelling::Tiny(x, player, size) => {
                self.number_unless_zero(x)?;
                self.list(notation.tiny(player), &[size])
            }
            Spelling::Switch(options) => self.switch(&options),
            Spelling::Braces(sides) => self.sides(g, &sides, braces),
        }
    }

    fn switch(&mut self, options: &[Value]) -> Result<()> {
        self.push(self.notation.plus_minus())?;
        let brackets = match *options {
            [only] if only.is_number() => BARE,
            // It brings its own braces.
            [only] if self.planner.layout(self.worker, only)?.bars > 0 => BARE,
            [_] => ["(", ")"],
            _ => self.notation.braces(),
        };
        self.list(brackets, options)
    }

    fn sides(&mut self, g: Value, sides: &ByPlayer<Vec<Value>>, braces: Braces) -> Result<()> {
        let [open, close] = match braces {
            Braces::Kept => self.notation.braces(),
            Braces::Dropped => BARE,
        };
        let bar = self
            .notation
            .bars(self.planner.layout(self.worker, g)?.bars);
        self.push(open)?;
        self.side(&sides[Player::Left])?;
        self.push(bar)?;
        self.side(&sides[Player::Right])?;
        self.push(close)
    }

    fn side(&mut self, options: &[Value]) -> Result<()> {
        match *options {
            [only] if self.planner.layout(self.worker, only)?.drops_braces() => {
                self.write(only, Braces::Dropped)
            }
            _ => self.list(BARE, options),
        }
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

    fn push(&mut self, piece: &str) -> Result<()> {
        let room = self.reserve(piece.len())?;
        self.text.push_str(whole_characters(piece, room));
        if room < piece.len() {
            return Err(Limit::Text.into());
        }
        Ok(())
    }

    /// Copies an earlier part of the text to its end.
    fn repeat(&mut self, range: Range<usize>) -> Result<()> {
        self.worker.spend(1 + range.len() as u64 / 256)?;
        let room = self.reserve(range.len())?;
        let length = whole_characters(&self.text[range.clone()], room).len();
        self.text
            .extend_from_within(range.start..range.start + length);
        if room < range.len() {
            return Err(Limit::Text.into());
        }
        Ok(())
    }

    /// Makes room for `wanted` more bytes, and says how many of them fit under the limit.
    fn reserve(&mut self, wanted: usize) -> Result<usize> {
        let room = wanted.min(self.limit - self.text.len());
        let needed = self.text.len() + room;
        let held = self.text.capacity();
        if needed > held {
            let capacity = needed.max(2 * held).min(self.limit);
            self.lease.grow(capacity - held, self.worker.budget)?;
            self.text.reserve_exact(capacity - self.text.len());
        }
        Ok(room)
    }
}

/// The longest start of `text` that has at most `limit` bytes.
fn whole_characters(text: &str, limit: usize) -> &str {
    let end = (0..=limit.min(text.len())).rfind(|&end| text.is_char_boundary(end));
    &text[..end.unwrap_or(0)]
}
