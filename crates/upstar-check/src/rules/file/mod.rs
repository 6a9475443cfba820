//! Rule files, as `docs/rule-files.md` specifies them. Each line is read whole into a type, and
//! both the moves and the lines that a claim shows come from those types. Nothing is derived from
//! the rules, except for the theorem on families: how far a move reaches, and what large heaps have
//! in common.

mod board_regions;
mod boards;
mod ending;
mod formula;
mod graphs;
mod heap_move;
mod heaps;
mod large_heaps;
mod linear;
mod pattern;
mod program;
mod reader;
mod scope;
mod tally;
mod tokens;

use super::ruleset::AnyRuleset;
use crate::Meter;
use crate::fault::Result;
pub(crate) use heaps::HeapFile;
pub(crate) use large_heaps::LargeMove;
pub(crate) use linear::Linear;
use program::Kind;
use reader::Reader;

/// Reads the lines of a file that follow `upstar rules 1`.
pub(super) fn read(lines: &[String], meter: &Meter) -> Result<Box<dyn AnyRuleset>> {
    let reader = Reader::new(lines, meter)?;
    Ok(match reader.kind() {
        Kind::Heaps(_) => Box::new(HeapFile(reader.finish()?)),
        Kind::Strip | Kind::Grid => Box::new(boards::BoardFile::new(reader.finish()?)),
        Kind::Graph(_) => Box::new(graphs::GraphFile(reader.finish()?)),
    })
}
