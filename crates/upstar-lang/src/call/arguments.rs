//! A built-in function's view of its arguments. Each conversion blames its argument for a failure.

use std::ops::Range;
use std::sync::Arc;

use dashu_int::IBig;
use dashu_ratio::RBig;
use upstar_game::{Game, Referee, Span};
use upstar_rules::Refusal;
use upstar_solve::{Position, Solver};
use upstar_value::{Player, Value};

use crate::object::{Call, Given, Interpreter, List, Object};
use crate::{Error, Result};

impl Given<'_> {
    /// The place of these characters of a string, or failing that, of the whole argument.
    fn span_of(&self, characters: Range<usize>) -> Span {
        let Some(end) = self.places.last() else {
            return self.span.clone();
        };
        let place = |index| *self.places.get(index).unwrap_or(end) as usize;
        place(characters.start)..place(characters.end)
    }
}

impl<'c, 's> Call<'c, 's> {
    /// The call of a ruleset that takes one or more arguments, none by name.
    pub(crate) fn positional(
        interpreter: &'c mut dyn Interpreter<'s>,
        given: Vec<Given<'c>>,
    ) -> Result<Self> {
        if let Some((name, span)) = given.iter().find_map(|argument| argument.name.as_ref()) {
            let message = format!("this ruleset has no parameter named {name}");
            return Err(Error::input(message).at(span));
        }
        if given.is_empty() {
            return Err(Error::input("this ruleset is missing its position"));
        }
        Ok(Call {
            interpreter,
            arguments: given.into_iter().map(Some).collect(),
        })
    }

    pub(crate) fn solver(&mut self) -> &mut Solver<'s> {
        self.interpreter.solver()
    }

    /// Whether an optional argument is given.
    pub(crate) fn has(&self, index: usize) -> bool {
        self.arguments[index].is_some()
    }

    pub(crate) fn given(&self, index: usize) -> &Given<'c> {
        self.arguments[index]
            .as_ref()
            .expect("a required argument, or one that `has` found")
    }

    pub(crate) fn object(&self, index: usize) -> &Object {
        &self.given(index).object
    }

    // Errors.

    /// Places an error at one argument.
    pub(crate) fn blame(&self, index: usize, error: impl Into<Error>) -> Error {
        error.into().at(&self.given(index).span)
    }

    /// An error in one argument.
    pub(crate) fn refuse(&self, index: usize, message: impl Into<String>) -> Error {
        self.blame(index, Error::input(message))
    }

    /// Places an error at one character of an argument that is a string.
    pub(crate) fn blame_character(&self, index: usize, character: usize, error: Error) -> Error {
        error.at(&self.given(index).span_of(character..character + 1))
    }

    /// Places a ruleset's refusal at one argument, and at the character that it names.
    pub(crate) fn blame_refusal(&self, index: usize, refusal: Refusal) -> Error {
        match refusal.character {
            Some(character) => self.blame_character(index, character, refusal.into()),
            None => self.blame(index, refusal),
        }
    }

    /// Moves an error from its place in a text to that place in the argument that is the text.
    pub(crate) fn blame_in_text(&self, index: usize, text: &str, error: Error) -> Error {
        let characters_before = |offset: usize| text[..offset].chars().count();
        let bytes = error.span().unwrap_or(0..text.len());
        let characters = characters_before(bytes.start)..characters_before(bytes.end);
        error.unplaced().at(&self.given(index).span_of(characters))
    }

    // Conversions.

    pub(crate) fn convert<T>(
        &mut self,
        index: usize,
        convert: impl FnOnce(&Object, &mut Solver) -> Result<T>,
    ) -> Result<T> {
        let object = self.object(index).clone();
        convert(&object, self.solver()).map_err(|error| self.blame(index, error))
    }

    /// Reads an optional argument, if it is given, with one of the other methods.
    pub(crate) fn optional<T>(
        &mut self,
        index: usize,
        read: fn(&mut Self, usize) -> Result<T>,
    ) -> Result<Option<T>> {
        if self.has(index) {
            read(self, index).map(Some)
        } else {
            Ok(None)
        }
    }

    /// An optional argument that is true or false, and false if it is left out.
    pub(crate) fn flag(&mut self, index: usize) -> Result<bool> {
        Ok(self.has(index) && self.convert(index, |object, _| object.to_truth())?)
    }

    pub(crate) fn value(&mut self, index: usize) -> Result<Value> {
        self.convert(index, Object::to_value)
    }

    pub(crate) fn game(&mut self, index: usize) -> Result<Game> {
        self.convert(index, Object::to_game)
    }

    pub(crate) fn position(&mut self, index: usize) -> Result<Arc<Position>> {
        self.convert(index, Object::to_position)
    }

    pub(crate) fn number(&mut self, index: usize) -> Result<RBig> {
        self.convert(index, Object::to_number)
    }

    pub(crate) fn integer(&mut self, index: usize) -> Result<IBig> {
        self.convert(index, Object::to_integer)
    }

    pub(crate) fn whole(&mut self, index: usize) -> Result<u64> {
        self.convert(index, |object, solver| object.to_whole(solver, 0))
    }

    /// A list of whole numbers from 1 up.
    pub(crate) fn counts(&mut self, index: usize) -> Result<Vec<u64>> {
        self.convert(index, |object, solver| object.to_wholes(solver, 1))
    }

    pub(crate) fn list(&mut self, index: usize) -> Result<Arc<List>> {
        self.convert(index, |object, _| object.to_list())
    }

    pub(crate) fn player(&mut self, index: usize) -> Result<Player> {
        self.convert(index, |object, _| match object {
            Object::Player(player) => Ok(*player),
            _ => Err(object
                .mismatch("a player")
                .with_hint("the players are left and right")),
        })
    }

    pub(crate) fn text(&mut self, index: usize) -> Result<Arc<str>> {
        self.convert(index, |object, _| match object {
            Object::Text(text) | Object::Words(text) => Ok(text.clone()),
            _ => Err(object.mismatch("text in quotes")),
        })
    }

    /// All the arguments, or the items of the only one if it is a list.
    pub(crate) fn each<T>(
        &mut self,
        convert: impl Fn(&Object, &mut Solver) -> Result<T>,
    ) -> Result<Vec<T>> {
        let count = self.arguments.len();
        if count > 1 || !matches!(self.object(0), Object::List(_)) {
            return (0..count)
                .map(|index| self.convert(index, &convert))
                .collect();
        }
        self.convert(0, |list, solver| {
            let list = list.to_list()?;
            solver.afford(list.items().len() * size_of::<T>())?;
            let mut converted = Vec::with_capacity(list.items().len());
            for item in list.items() {
                solver.handle(item.bulk())?;
                converted.push(convert(item, solver)?);
            }
            Ok(converted)
        })
    }

    /// The same, as the sizes of heaps.
    pub(crate) fn heaps(&mut self) -> Result<Vec<u64>> {
        self.each(|heap, solver| heap.to_whole(solver, 0))
    }

    // Questions about the first argument.

    /// Asks a referee about the game that is the first argument, which is blamed for any failure.
    pub(crate) fn ask<T>(
        &mut self,
        question: impl FnOnce(&Game, &mut Referee) -> Result<T>,
    ) -> Result<T> {
        self.convert(0, |object, solver| {
            let game = object.to_game(solver)?;
            question(&game, &mut Referee::new(solver))
        })
    }

    /// Applies an operation of the engine to the value of the first argument.
    pub(crate) fn map_value(
        &mut self,
        operation: impl FnOnce(&mut Solver, Value) -> upstar_value::Result<Value>,
    ) -> Result<Object> {
        let g = self.value(0)?;
        let result = operation(self.solver(), g)?;
        Ok(Object::from_value(self.solver().store(), result))
    }
}
