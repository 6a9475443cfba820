//! Writing objects as text.

use upstar_game::{CUT_NOTE, Corner, Game, Result, Style};
use upstar_solve::Solver;
use upstar_value::{Limit, Player, Value, rational_bytes};

use crate::object::Object;
pub use crate::syntax::quoted;

/// The work of writing, in the steps that allowances are made of.
const BYTES_PER_STEP: u64 = 16;
const STEPS_PER_ITEM: u64 = 4;

impl Object {
    /// Its text, which reads back as an equal object.
    pub fn text(&self, solver: &mut Solver, style: Style) -> Result<String> {
        Writer::new(solver, style).finish(|writer| writer.object(self))
    }

    /// Its text as an item of a list. There a game that has no value goes by its label.
    pub fn item_text(&self, solver: &mut Solver, style: Style) -> Result<String> {
        Writer::new(solver, style).finish(|writer| writer.item(self))
    }
}

/// Whether a text has been written whole.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    Whole,
    CutOff,
}

struct Writer<'a, 's> {
    solver: &'a mut Solver<'s>,
    style: Style,
    text: String,
}

impl<'a, 's> Writer<'a, 's> {
    fn new(solver: &'a mut Solver<'s>, style: Style) -> Self {
        Writer {
            solver,
            style,
            text: String::new(),
        }
    }

    fn finish(mut self, write: impl FnOnce(&mut Self) -> Result<Fit>) -> Result<String> {
        match write(&mut self)? {
            Fit::Whole => Ok(self.text),
            Fit::CutOff if self.style.shorten_at.is_some() => Ok(self.text + CUT_NOTE),
            Fit::CutOff => Err(Limit::Text.into()),
        }
    }

    /// The bytes that may still be written.
    fn room(&self) -> usize {
        let limit = self.style.shorten_at.unwrap_or(Limit::MAX_TEXT as usize);
        limit.saturating_sub(self.text.len())
    }

    fn words(&mut self, words: &str) -> Result<Fit> {
        self.solver.spend(words.len() as u64 / BYTES_PER_STEP)?;
        let room = self.room();
        let kept = words.char_indices().take_while(|(start, _)| *start < room);
        self.text.extend(kept.map(|(_, character)| character));
        Ok(if words.len() <= room {
            Fit::Whole
        } else {
            Fit::CutOff
        })
    }

    fn object(&mut self, object: &Object) -> Result<Fit> {
        let words = match object {
            Object::Value(g) => return self.value(*g),
            Object::Game(game) => return self.game(game)?.ok_or_else(|| game.no_value()),
            Object::List(list) => return self.list(list.items()),
            Object::Thermograph(walls) => {
                let left = self.wall(&walls.0[Player::Left])?;
                let right = self.wall(&walls.0[Player::Right])?;
                format!("walls([{left}], [{right}])")
            }
            Object::HeapGame(game) => game.label(),
            Object::Ruleset(rules) => rules.label.clone(),
            Object::Number(x) => self.style.notation.rational(x),
            Object::Truth(truth) => truth.to_string(),
            Object::Word(word) => word.to_string(),
            Object::Outcome(outcome) => outcome.to_string(),
            Object::Player(player) => player.to_string(),
            Object::Text(text) => quoted(text),
            Object::Words(words) => words.to_string(),
            Object::Builtin(builtin) => builtin.name().into(),
            Object::Function(definition) => definition.name.to_string(),
            Object::Ko(_) => return Err(object.mismatch("something with a value")),
        };
        self.words(&words)
    }

    fn item(&mut self, item: &Object) -> Result<Fit> {
        let Object::Game(game) = item else {
            return self.object(item);
        };
        match self.game(game)? {
            Some(fit) => Ok(fit),
            None => self.words(&game.label().ok_or_else(|| game.no_value())?),
        }
    }

    fn list(&mut self, items: &[Object]) -> Result<Fit> {
        self.text.push('[');
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                self.text += ", ";
            }
            self.solver.spend(STEPS_PER_ITEM)?;
            if self.item(item)? == Fit::CutOff {
                return Ok(Fit::CutOff);
            }
        }
        self.words("]")
    }

    /// Writes a game's value, if it has one.
    fn game(&mut self, game: &Game) -> Result<Option<Fit>> {
        if let Some(position) = game.as_normal() {
            let g = position.value(self.solver)?;
            return self.value(g).map(Some);
        }
        let text = game.value_text(self.solver, self.style.notation)?;
        text.map(|text| self.words(&text)).transpose()
    }

    /// A value's text can be vast, so no more of it is made than there is room for.
    fn value(&mut self, g: Value) -> Result<Fit> {
        let notation = self.style.notation;
        let room = self.room();
        let (text, is_whole) = match self.style.shorten_at {
            Some(_) => self.solver.text_up_to(g, notation, room)?,
            None => {
                let text = self.solver.text_within(g, notation, room)?;
                (text.ok_or(Limit::Text)?, true)
            }
        };
        if self.text.is_empty() {
            self.text = text;
        } else {
            self.text += &text;
        }
        Ok(if is_whole { Fit::Whole } else { Fit::CutOff })
    }

    fn wall(&mut self, corners: &[Corner]) -> Result<String> {
        let mut texts = Vec::new();
        for Corner { temperature, value } in corners {
            let bytes = rational_bytes(temperature) + rational_bytes(value);
            self.solver.handle(bytes)?;
            let [temperature, value] =
                [temperature, value].map(|x| self.style.notation.rational(x));
            texts.push(format!("[{temperature}, {value}]"));
        }
        Ok(texts.join(", "))
    }
}
