//! Hash-consing: each canonical form gets one node, so that equal values have equal handles.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Worker, working::Working};
use crate::store::{Cut, Shape, Summary};
use crate::table::hash;
use crate::{ByPlayer, Limit, Num, Options, Player, Result, Store, UpStar, Value};

/// What a new node records besides its body. It is worked out only if the node is new.
struct Header {
    right_stop: Num,
    cuts_above: ByPlayer<bool>,
    summary: Summary,
}

/// The summary of the shape with these options.
#[inline]
fn summarise(store: &Store, body: &[u64]) -> Result<Summary> {
    let mut all = Summary::default();
    for &bits in body {
        let option = Value::from_bits(bits);
        let one = store.summary(option.shape);
        all.depth = all.depth.max(one.depth + 1);
        all.star_width = all.star_width.max(one.star_width);
        all.has_other_stop |= one.has_other_stop || option.offset != Num::ZERO;
    }
    if usize::from(all.depth) > Limit::MAX_DEPTH {
        return Err(Limit::Depth.into());
    }
    Ok(all)
}

impl Worker<'_> {
    /// The value `x + ups·↑ + ∗star`.
    #[inline]
    pub fn up_star(&mut self, x: Num, rest: UpStar) -> Result<Value> {
        let shape = match Shape::inline(rest) {
            Some(shape) => shape,
            None => self.intern_up_star(rest)?,
        };
        Ok(Value { shape, offset: x })
    }

    /// ∗`n`.
    #[inline]
    pub fn nimber(&mut self, n: u64) -> Result<Value> {
        self.up_star(Num::ZERO, UpStar::nimber(n))
    }

    #[cold]
    fn intern_up_star(&mut self, x: UpStar) -> Result<Shape> {
        if x.ups.unsigned_abs() >= UpStar::UPS_BOUND {
            return Err(Limit::Ups.into());
        }
        self.intern(ByPlayer::new(0, 0), &[x.ups as u64, x.star], || {
            Ok(Header {
                right_stop: Num::ZERO,
                cuts_above: x.cuts_above(),
                summary: Summary::leaf(x),
            })
        })
    }

    /// The value with these options, which must be its canonical form and not number + ups + star.
    pub(crate) fn intern_canonical(&mut self, options: &ByPlayer<Options>) -> Result<Value> {
        let cuts = ByPlayer::from_fn(|player| {
            let cut = self.store.best_cut(&options[player], player);
            cut.expect("only a number lacks a move")
        });
        self.intern_form(options, cuts)
    }

    /// The same, given the form's cuts.
    pub(crate) fn intern_form(
        &mut self,
        options: &ByPlayer<Options>,
        cuts: ByPlayer<Cut>,
    ) -> Result<Value> {
        let store = self.store;
        let widths = ByPlayer::try_from_fn(|player| u16::try_from(options[player].len()))
            .or(Err(Limit::Width))?;
        // Number translation: G − x has the options of G, each less x.
        let offset = cuts[Player::Left].at;
        let in_shape = |option: &Value| option.at(store.num_sub(option.offset, offset)).to_bits();
        let mut body: SmallVec<[u64; 32]> = SmallVec::new();
        for side in &options.0 {
            let start = body.len();
            body.extend(side.iter().map(in_shape));
            body[start..].sort_unstable();
        }
        let shape = self.intern(widths, &body, || {
            Ok(Header {
                summary: summarise(store, &body)?,
                right_stop: store.num_sub(cuts[Player::Right].at, offset),
                cuts_above: ByPlayer::from_fn(|player| cuts[player].above),
            })
        })?;
        Ok(Value { shape, offset })
    }

    /// The one shape with this body.
    #[inline]
    fn intern(
        &mut self,
        widths: ByPlayer<u16>,
        body: &[u64],
        header: impl FnOnce() -> Result<Header>,
    ) -> Result<Shape> {
        let arena = &self.store.arena;
        let budget = self.budget;
        let key = [hash(body)];
        let has_body = |entry: u64| arena.node(Shape(entry as u32)).matches(widths, body);
        if let Some(entry) = self.shapes.find(&key, has_body) {
            return Ok(Shape(entry as u32));
        }
        let header = header()?;
        let entry = self.shapes.update(&key, has_body, budget, |old| {
            // Another thread may have made it since this one's snapshot was taken.
            if let Some(entry) = old {
                return Ok(entry);
            }
            let address = arena.push(header.right_stop, widths, header.summary, body, budget)?;
            Ok(Shape::stored(address, header.cuts_above).0.into())
        })?;
        Ok(Shape(entry as u32))
    }

    /// Copies a value of another store into this one. It visits each shape once, and compares
    /// nothing.
    pub fn import(&mut self, source: &Store, g: Value) -> Result<Value> {
        self.import_with(source, g, &mut FxHashMap::default())
    }

    fn import_with(
        &mut self,
        source: &Store,
        g: Value,
        copies: &mut FxHashMap<Shape, Value>,
    ) -> Result<Value> {
        let offset = if g.offset.is_inline() {
            g.offset
        } else {
            self.store.num(&source.dyadic(g.offset))
        };
        if let Some(rest) = source.shape_as_up_star(g.shape) {
            return self.up_star(offset, rest);
        }
        if let Some(copy) = copies.get(&g.shape) {
            return Ok(copy.at(offset));
        }
        let options = self.deeper(|worker| {
            ByPlayer::try_from_fn(|player| {
                let options = source.arena.node(g.shape).options(player);
                options
                    .map(|option| worker.import_with(source, option, copies))
                    .collect::<Result<Options>>()
            })
        })?;
        let copy = self.intern_canonical(&options)?;
        copies.insert(g.shape, copy);
        Ok(copy.at(offset))
    }
}
