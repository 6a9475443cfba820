//! The table of shapes, and the terms that refer to it.
//!
//! Shapes are numbered level by level from the leaves, and each level is sorted by what its shapes
//! are made of. That is the canonical labelling of Aho, Hopcroft and Ullman, which owes nothing to
//! handles.

use rustc_hash::{FxHashMap, FxHashSet};

use super::wire::{DecodeError, Decoded, Reader, Writer};
use crate::store::Shape;
use crate::{ByPlayer, Lease, Limit, Num, Options, Player, Result, UpStar, Value, Worker};

/// What a leaf has in place of its count of Left options.
const LEAF: usize = 0;
/// An allowance for a shape's slots in the lists and maps here, besides its bytes.
const BYTES_PER_SHAPE: usize = 128;
/// A term is held by itself, in its shape, and in the body, which may just have doubled.
const COPIES_OF_A_TERM: usize = 4;

/// Writes a table and one term.
pub(super) fn write(worker: &mut Worker, g: Value, out: &mut Writer) -> Result<()> {
    let table = WrittenTable::write(worker, &[g], out)?;
    out.append(&table.term(worker, g)?);
    Ok(())
}

/// Reads a table and one term.
pub(super) fn read(worker: &mut Worker, input: &mut Reader) -> Decoded<Value> {
    ReadTable::read(worker, input)?.term(worker, input)
}

/// The index that each shape has been given.
pub(super) struct WrittenTable {
    indices: FxHashMap<Shape, usize>,
    lease: Lease,
}

impl WrittenTable {
    /// Writes the shapes of some values and of all their subpositions.
    pub(super) fn write(worker: &mut Worker, values: &[Value], out: &mut Writer) -> Result<Self> {
        let store = worker.store;
        let mut table = WrittenTable {
            indices: FxHashMap::default(),
            lease: store.meter().lease(),
        };
        let mut shapes = table.shapes_below(worker, values)?;
        let depth = |shape: &Shape| store.summary(*shape).depth;
        shapes.sort_unstable_by_key(depth);
        out.size(shapes.len());
        for level in shapes.chunk_by(|a, b| depth(a) == depth(b)) {
            let mut records = Vec::with_capacity(level.len());
            for &shape in level {
                records.push((table.record(worker, shape)?, shape));
            }
            // Different shapes have different records, so no handle breaks a tie.
            records.sort_unstable();
            for (record, shape) in records {
                out.append(&record);
                table.indices.insert(shape, table.indices.len());
            }
        }
        Ok(table)
    }

    /// Each shape that can be reached from some values, once and in any order.
    fn shapes_below(&self, worker: &mut Worker, values: &[Value]) -> Result<Vec<Shape>> {
        let mut seen: FxHashSet<Shape> = values.iter().map(|g| g.shape).collect();
        let mut shapes: Vec<Shape> = seen.iter().copied().collect();
        let mut next = 0;
        while let Some(&shape) = shapes.get(next) {
            next += 1;
            self.lease.grow(BYTES_PER_SHAPE, worker.budget)?;
            for option in worker.store.arena.node(shape).all_options() {
                worker.spend(1)?;
                if seen.insert(option.shape) {
                    shapes.push(option.shape);
                }
            }
        }
        Ok(shapes)
    }

    /// The bytes of a shape whose options have their indices.
    fn record(&self, worker: &mut Worker, shape: Shape) -> Result<Writer> {
        let store = worker.store;
        let mut record = Writer::default();
        if let Some(UpStar { ups, star }) = store.shape_as_up_star(shape) {
            record.size(LEAF);
            record.integer(&ups.into());
            record.uint(star);
            return Ok(record);
        }
        let node = store.arena.node(shape);
        for player in Player::BOTH {
            record.size(node.width(player));
        }
        for player in Player::BOTH {
            let terms = node.options(player).map(|option| self.term(worker, option));
            let mut terms = terms.collect::<Result<Vec<Writer>>>()?;
            terms.sort_unstable();
            for term in &terms {
                record.append(term);
            }
        }
        Ok(record)
    }

    /// The bytes of a value whose shape is in the table.
    pub(super) fn term(&self, worker: &mut Worker, g: Value) -> Result<Writer> {
        let mut term = Writer::default();
        term.size(self.indices[&g.shape]);
        term.dyadic(&worker.store.dyadic(g.offset));
        self.lease
            .grow(COPIES_OF_A_TERM * term.len(), worker.budget)?;
        worker.handle(term.len())?;
        worker.spend(4)?;
        Ok(term)
    }
}

/// The value of each record that has been read.
pub(super) struct ReadTable {
    shapes: Vec<Value>,
    lease: Lease,
}

impl ReadTable {
    pub(super) fn read(worker: &mut Worker, input: &mut Reader) -> Decoded<ReadTable> {
        let mut table = ReadTable {
            shapes: Vec::new(),
            lease: worker.store.meter().lease(),
        };
        for _ in 0..input.count()? {
            table.lease.grow(2 * size_of::<Value>(), worker.budget)?;
            worker.spend(1)?;
            let shape = match input.count()? {
                LEAF => read_leaf(worker, input)?,
                left_count => table.read_form(worker, input, left_count)?,
            };
            table.shapes.push(shape);
        }
        Ok(table)
    }

    fn read_form(
        &self,
        worker: &mut Worker,
        input: &mut Reader,
        left_count: usize,
    ) -> Decoded<Value> {
        let counts = ByPlayer::new(left_count, input.count()?);
        if counts.0.iter().any(|&count| count > Limit::MAX_WIDTH) {
            return Err(Limit::Width.into());
        }
        let mut options = ByPlayer::try_from_fn(|player| -> Decoded<Options> {
            (0..counts[player])
                .map(|_| self.term(worker, input))
                .collect()
        })?;
        // A shape's Left stop is 0. With any other, `simplify` would translate all the options with
        // no poll between, and one long number could fill the memory.
        let cut = worker.store.best_cut(&options[Player::Left], Player::Left);
        if cut.is_none_or(|cut| cut.at != Num::ZERO) {
            return Err(DecodeError::NotCanonical);
        }
        Ok(worker.simplify(&mut options)?)
    }

    /// Reads a term that refers to the records so far.
    pub(super) fn term(&self, worker: &mut Worker, input: &mut Reader) -> Decoded<Value> {
        let store = worker.store;
        let shape = self.shapes[input.index(self.shapes.len())?];
        let g = shape.at(store.num(&input.dyadic()?));
        // A short term may name a shape with a long Right stop. That number is made and paid for
        // here, where the budget is polled after each.
        if !store.stop(g, Player::Right).is_inline() || !g.offset.is_inline() {
            worker.handle(store.big_numbers.longest() / 8)?;
        }
        worker.spend(4)?;
        Ok(g)
    }
}

fn read_leaf(worker: &mut Worker, input: &mut Reader) -> Decoded<Value> {
    let ups = i64::try_from(input.integer()?).or(Err(Limit::Ups))?;
    let star = input.uint()?;
    Ok(worker.up_star(Num::ZERO, UpStar { ups, star })?)
}
