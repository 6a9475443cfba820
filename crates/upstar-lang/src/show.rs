//! Writing objects as text.

use upstar_solve::Solver;
use upstar_value::{Limit, Notation, Player, Value, rational_bytes};

use crate::Result;
use crate::beyond::misere;
use crate::object::Object;
use crate::walls::Corner;

/// How results are written.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    /// The notation of values.
    pub notation: Notation,
    /// If set, longer text is cut off at this many bytes, with a note. This is for terminals only.
    pub shorten_at: Option<usize>,
}

pub const CUT_NOTE: &str =
    "… (shortened here; a file or a pipe gets it all, and compact(…) writes a game briefly)";

impl Style {
    /// An object's text.
    pub fn show(self, solver: &mut Solver, object: &Object) -> Result<String> {
        let mut text = String::new();
        let limit = self.shorten_at.unwrap_or(Limit::MAX_TEXT as usize);
        match (
            self.write(solver, object, limit, &mut text)?,
            self.shorten_at,
        ) {
            (true, _) => Ok(text),
            (false, Some(_)) => Ok(text + CUT_NOTE),
            (false, None) => Err(Limit::Text.into()),
        }
    }

    fn wall(self, solver: &mut Solver, corners: &[Corner]) -> Result<String> {
        let mut texts = Vec::new();
        for [temperature, value] in corners {
            solver.handle(rational_bytes(temperature) + rational_bytes(value))?;
            texts.push(format!(
                "[{}, {}]",
                self.notation.rational(temperature),
                self.notation.rational(value)
            ));
        }
        Ok(texts.join(", "))
    }

    /// Appends to `text`, and says whether it all fitted in `limit` bytes.
    fn write(
        self,
        solver: &mut Solver,
        object: &Object,
        limit: usize,
        text: &mut String,
    ) -> Result<bool> {
        let room = limit.saturating_sub(text.len());
        let piece = match object {
            Object::Value(_) | Object::Position(_) => {
                let g = object.to_value(solver)?;
                let (piece, whole) = match self.shorten_at {
                    Some(_) => solver.text_up_to(g, self.notation, room)?,
                    None => (
                        solver
                            .text_within(g, self.notation, room)?
                            .ok_or(Limit::Text)?,
                        true,
                    ),
                };
                *text = if text.is_empty() {
                    piece
                } else {
                    std::mem::take(text) + &piece
                };
                return Ok(whole);
            }
            Object::List(list) => {
                text.push('[');
                for (index, item) in list.items().iter().enumerate() {
                    *text += if index == 0 { "" } else { ", " };
                    solver.spend(4)?;
                    if !self.write(solver, item, limit, text)? {
                        return Ok(false);
                    }
                }
                "]".into()
            }
            Object::Thermograph(walls) => {
                let left = self.wall(solver, &walls.0[Player::Left])?;
                let right = self.wall(solver, &walls.0[Player::Right])?;
                format!("walls([{left}], [{right}])")
            }
            Object::Beyond(beyond) => beyond
                .text(solver, self.notation)?
                .ok_or_else(|| object.mismatch("something with a value"))?,
            Object::Misere(_) => misere::ask(object, solver, misere::text)?,
            Object::PositionalGame(_) | Object::Ko(_) => {
                return Err(object.mismatch("something with a value"));
            }
            Object::HeapGame(game) => game.label(),
            Object::Ruleset(rules) => rules.label.clone(),
            Object::Number(x) => self.notation.rational(x),
            Object::Truth(truth) => truth.to_string(),
            Object::Word(word) => word.to_string(),
            Object::Outcome(outcome) => outcome.to_string(),
            Object::Player(player) => player.to_string(),
            Object::Text(text) => quoted(text),
            Object::Words(words) => words.to_string(),
            Object::Builtin(builtin) => builtin.name().into(),
            Object::Function(definition) => definition.name.to_string(),
        };
        solver.spend(piece.len() as u64 / 16)?;
        text.extend(
            piece
                .char_indices()
                .take_while(|(offset, _)| *offset < room)
                .map(|(_, character)| character),
        );
        Ok(piece.len() <= room)
    }
}

/// Text as a string that reads back.
pub fn quoted(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len() + 2);
    quoted.push('"');
    for character in text.chars() {
        match character {
            '\n' | '\r' | '\t' => quoted.extend(character.escape_default()),
            '\\' | '"' | '“' | '”' | '＂' => quoted.extend(['\\', character]),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

/// A value with a longer text is written in the compact form.
const LONGEST_PLAIN_TEXT: usize = 1 << 20;

pub fn value_text(solver: &mut Solver, g: Value, style: Style) -> upstar_value::Result<String> {
    if let Some(limit) = style.shorten_at {
        let (text, is_whole) = solver.text_up_to(g, style.notation, limit)?;
        return Ok(if is_whole { text } else { text + CUT_NOTE });
    }
    match solver.text_within(g, style.notation, LONGEST_PLAIN_TEXT)? {
        Some(text) => Ok(text),
        None => solver.text(g, Notation::Compact),
    }
}
