//! Looking ahead before writing: how long a text is at least, and how long its outer bar is.
//!
//! A side with one option drops that option's braces, so the outer bar must be longer than the
//! bar inside: `{{2|1}|0}` is written `{2|1||0}`. At four bars the braces come back.

use rustc_hash::FxHashMap;

use super::spelling::{Speller, Spelling};
use super::symbols::MAX_BARS;
use crate::store::Shape;
use crate::worker::working::on_ample_stack;
use crate::{Lease, Num, Result, Store, Value, Worker};

/// An allowance for a layout, with what the speller remembers of the same shape.
const BYTES_PER_LAYOUT: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// The length of the outer bar, or 0 if the value is not written in braces.
    pub(super) bars: u8,
    /// A lower bound on the bytes of the text.
    pub(super) bytes: usize,
}

impl Layout {
    const LEAF: Layout = Layout { bars: 0, bytes: 1 };

    /// Whether it is written without its braces when it is a player's only option.
    pub(super) fn drops_braces(self) -> bool {
        (1..MAX_BARS).contains(&self.bars)
    }
}

/// The name of a subterm in the compact notation.
#[derive(Clone, Copy)]
pub(super) struct Name {
    pub(super) number: usize,
    /// The Left stop of the translate that it was defined as.
    pub(super) offset: Num,
}

/// The least and the greatest number in a form.
#[derive(Clone, Copy, Default)]
struct Extent {
    least: Num,
    greatest: Num,
}

/// Translates of a shape are laid out alike, except that a subterm centred on 0 can be a switch. So
/// all the translates that keep clear of 0 share one key, and an enormous text is measured quickly.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    ClearOfZero(Shape),
    AroundZero(Value),
}

/// How each subterm of one text is spelled and laid out.
pub(super) struct Planner {
    pub(super) speller: Speller,
    /// The subterms that are written by name, which count as leaves.
    pub(super) names: FxHashMap<Shape, Name>,
    layouts: FxHashMap<Key, Layout>,
    extents: FxHashMap<Shape, Extent>,
    /// The most bytes that will be written.
    limit: usize,
    lease: Lease,
}

impl Planner {
    pub(super) fn new(store: &Store, limit: usize) -> Planner {
        Planner {
            speller: Speller::default(),
            names: FxHashMap::default(),
            layouts: FxHashMap::default(),
            extents: FxHashMap::default(),
            limit,
            lease: store.meter().lease(),
        }
    }

    pub(super) fn layout(&mut self, worker: &mut Worker, g: Value) -> Result<Layout> {
        let store = worker.store;
        if store.as_up_star(g).is_some() || self.names.contains_key(&g.shape) {
            return Ok(Layout::LEAF);
        }
        let Extent { least, greatest } = self.extent(store, g);
        let spans_zero =
            store.num_cmp(least, Num::ZERO).is_le() && store.num_cmp(greatest, Num::ZERO).is_ge();
        let key = if spans_zero {
            Key::AroundZero(g)
        } else {
            Key::ClearOfZero(g.shape)
        };
        if let Some(&layout) = self.layouts.get(&key) {
            return Ok(layout);
        }
        worker.spend(16)?;
        self.lease.force(BYTES_PER_LAYOUT);
        let layout = on_ample_stack(|| self.measure(worker, g))?;
        self.layouts.insert(key, layout);
        Ok(layout)
    }

    /// It stops at the limit of the text, since what lies beyond is never written.
    fn measure(&mut self, worker: &mut Worker, g: Value) -> Result<Layout> {
        let spelling = self.speller.spell(worker, g)?;
        let mut layout = Layout { bars: 0, bytes: 0 };
        let mut lone_options = Vec::new();
        if let Spelling::Braces(sides) = &spelling {
            layout.bars = 1;
            for side in &sides.0 {
                if let [only] = side[..] {
                    lone_options.push(only);
                }
            }
        }
        for part in spelling.into_parts() {
            let inner = self.layout(worker, part)?;
            layout.bytes = layout.bytes.saturating_add(inner.bytes).saturating_add(1);
            if inner.drops_braces() && lone_options.contains(&part) {
                layout.bars = layout.bars.max(inner.bars + 1);
            }
            if layout.bytes > self.limit {
                break;
            }
        }
        Ok(layout)
    }

    fn extent(&mut self, store: &Store, g: Value) -> Extent {
        let of_shape = self.extent_of_shape(store, g.shape);
        Extent {
            least: store.num_add(of_shape.least, g.offset),
            greatest: store.num_add(of_shape.greatest, g.offset),
        }
    }

    fn extent_of_shape(&mut self, store: &Store, shape: Shape) -> Extent {
        if let Some(&known) = self.extents.get(&shape) {
            return known;
        }
        let order = |a: &Num, b: &Num| store.num_cmp(*a, *b);
        let mut all = Extent::default();
        for option in store.arena.node(shape).all_options() {
            let one = on_ample_stack(|| self.extent(store, option));
            all.least = std::cmp::min_by(all.least, one.least, order);
            all.greatest = std::cmp::max_by(all.greatest, one.greatest, order);
        }
        self.extents.insert(shape, all);
        all
    }
}
