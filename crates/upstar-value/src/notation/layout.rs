//! Looking ahead before writing: how long a text is at least, and how long its outer bar is.

use rustc_hash::FxHashMap;

use super::spelling::Spelling;
use super::writer::Writer;
use crate::value::Shape;
use crate::worker::on_ample_stack;
use crate::{Num, Player, Result, Store, Value};

const MAX_BARS: u8 = 4;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// The length of the outer bar, or 0 if the value is not written in braces.
    pub(super) bars: u8,
    /// A lower bound on the bytes of the text.
    pub(super) bytes: usize,
}

const LEAF: Layout = Layout { bars: 0, bytes: 1 };

/// Translates of a shape are laid out alike, except that a subterm centred on 0 can be a switch. So
/// all the translates that keep clear of 0 share one entry, and an enormous text is measured quickly.
#[derive(Default)]
pub(super) struct Layouts {
    known: FxHashMap<(Shape, Option<Num>), Layout>,
    /// The least and the greatest number in each shape.
    extents: FxHashMap<Shape, [Num; 2]>,
}

impl Layouts {
    fn extent(&mut self, store: &Store, g: Value) -> [Num; 2] {
        let of_shape = self.extents.get(&g.shape).copied().unwrap_or_else(|| {
            let mut all = [Num::ZERO; 2];
            for option in Player::BOTH
                .into_iter()
                .flat_map(|player| store.arena.node(g.shape).options(player))
            {
                let [least, greatest] = on_ample_stack(|| self.extent(store, option));
                let order = |a: &Num, b: &Num| store.num_cmp(*a, *b);
                all = [
                    std::cmp::min_by(all[0], least, order),
                    std::cmp::max_by(all[1], greatest, order),
                ];
            }
            self.extents.insert(g.shape, all);
            all
        });
        of_shape.map(|end| store.num_add(end, g.offset))
    }
}

impl Writer<'_, '_> {
    pub(super) fn layout(&mut self, g: Value) -> Result<Layout> {
        let store = self.worker.store;
        if store.as_up_star(g).is_some() || self.names.contains_key(&g.shape) {
            return Ok(LEAF);
        }
        let [least, greatest] = self
            .layouts
            .extent(store, g)
            .map(|end| store.num_cmp(end, Num::ZERO));
        let key = (
            g.shape,
            (least.is_le() && greatest.is_ge()).then_some(g.offset),
        );
        if let Some(&layout) = self.layouts.known.get(&key) {
            return Ok(layout);
        }
        self.worker.spend(16)?;
        self.lease.force(256);
        let layout = on_ample_stack(|| self.measure(g))?;
        self.layouts.known.insert(key, layout);
        Ok(layout)
    }

    /// It stops at the limit of the text, since what lies beyond is never written.
    fn measure(&mut self, g: Value) -> Result<Layout> {
        let spelling = self.speller.spell(self.worker, g)?;
        let lone_options: Option<Vec<Value>> = match &spelling {
            Spelling::Braces(sides) => Some(
                sides
                    .0
                    .iter()
                    .filter(|side| side.len() == 1)
                    .map(|side| side[0])
                    .collect(),
            ),
            _ => None,
        };
        let mut layout = Layout {
            bars: lone_options.is_some().into(),
            bytes: 0,
        };
        for part in spelling.into_parts() {
            let inner = self.layout(part)?;
            layout.bytes = layout.bytes.saturating_add(inner.bytes).saturating_add(1);
            if lone_options
                .as_ref()
                .is_some_and(|lone| lone.contains(&part))
            {
                layout.bars = layout.bars.max(1 + inner.bars % MAX_BARS);
            }
            if layout.bytes > self.limit {
                break;
            }
        }
        Ok(layout)
    }

    /// Whether a side is one option that is written without its braces.
    pub(super) fn is_unbraced(&mut self, side: &[Value]) -> Result<bool> {
        Ok(side.len() == 1 && self.layout(side[0])?.bars % MAX_BARS > 0)
    }
}
