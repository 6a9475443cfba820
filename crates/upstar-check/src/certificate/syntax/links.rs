//! The lines for virtual connections.

use super::names::Label;
use super::split;
use crate::fault::{Result, invalid, require};

/// What a link joins: one of the holder's two sides, or a cell by its number in reading order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    Near,
    Far,
    Cell(Label),
}

/// Stones and earlier links that join two ends.
#[derive(Default)]
pub(crate) struct Way {
    /// `+7`: a cell that the holder has yet to take.
    pub(crate) key: Option<Label>,
    /// `7`
    pub(crate) stones: Vec<Label>,
    /// `~7`
    pub(crate) links: Vec<Label>,
}

pub(crate) struct LinkLine {
    pub(crate) ends: [End; 2],
    /// There is at least one.
    pub(crate) ways: Vec<Way>,
}

fn end(word: &str) -> Result<End> {
    match word {
        "near" => Ok(End::Near),
        "far" => Ok(End::Far),
        _ => Label::read(word).map(End::Cell),
    }
}

fn way(words: &[&str]) -> Result<Way> {
    let mut way = Way::default();
    for word in words {
        if let Some(cell) = word.strip_prefix('+') {
            require(way.key.is_none(), "a way has one key at most")?;
            way.key = Some(Label::read(cell)?);
        } else if let Some(link) = word.strip_prefix('~') {
            way.links.push(Label::read(link)?);
        } else {
            way.stones.push(Label::read(word)?);
        }
    }
    Ok(way)
}

/// Reads `near 8 : +2 | +3 ~1`.
pub(super) fn link(words: &[&str]) -> Result<LinkLine> {
    let Some([&[from, to], ways]) = split(words, ":") else {
        return Err(invalid("a link is two ends, : and its ways"));
    };
    let ways = ways.split(|&word| word == "|").map(way);
    Ok(LinkLine {
        ends: [end(from)?, end(to)?],
        ways: ways.collect::<Result<_>>()?,
    })
}
