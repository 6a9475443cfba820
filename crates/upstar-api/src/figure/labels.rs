//! Values and names as they are written in a figure.

use upstar_draw::Label;
use upstar_game::{Game, Result};
use upstar_solve::Solver;
use upstar_value::{Notation, Value};

/// The most bytes of a value's text in a heading, and at a node of a tree.
pub(super) const LONG_LABEL: usize = 72;
pub(super) const SHORT_LABEL: usize = 24;

/// Words, cut short if they are long.
pub(crate) fn abridged(text: &str) -> Label {
    match text.char_indices().nth(LONG_LABEL) {
        Some((end, _)) => Label::words(&format!("{}…", &text[..end])),
        None => Label::words(text),
    }
}

/// A short value, if its text has at most `limit` bytes.
pub(super) fn value(solver: &mut Solver, g: Value, limit: usize) -> Result<Option<Label>> {
    if solver.text_within(g, Notation::Ascii, limit)?.is_none() {
        return Ok(None);
    }
    let unicode = solver.text(g, Notation::Unicode)?;
    let latex = solver.text(g, Notation::Latex)?;
    Ok(Some(Label::mathematics(&unicode, &latex)))
}

/// The value of a game, or of one of its parts, if it has one whose text has at most `limit` bytes.
/// The caller must know that the value is within reach.
pub(super) fn game_value(
    solver: &mut Solver,
    game: &Game,
    part: Option<usize>,
    limit: usize,
) -> Result<Option<Label>> {
    if let Some(position) = game.as_normal() {
        let g = match part {
            Some(part) => position.parts[part].value(solver)?,
            None => position.value(solver)?,
        };
        return value(solver, g, limit);
    }
    let text = match part {
        Some(part) => game.part_value_text(solver, part, Notation::Ascii)?,
        None => game.value_text(solver, Notation::Ascii)?,
    };
    Ok(text
        .filter(|text| text.len() <= limit)
        .as_deref()
        .map(Label::words))
}
