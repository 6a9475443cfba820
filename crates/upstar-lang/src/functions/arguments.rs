//! A built-in function's view of its arguments.

use std::sync::Arc;

use dashu_int::IBig;
use dashu_ratio::RBig;
use upstar_solve::{Position, Solver};
use upstar_value::{Player, Value};

use crate::eval::Evaluator;
use crate::object::{List, Object};
use crate::syntax::Name;
use crate::{Error, Result};
use upstar_game::{Game, Referee, Span};

/// One argument.
pub struct Given<'t> {
    pub name: Option<(Name, Span)>,
    pub object: Object,
    pub span: Span,
    /// For a string written in the call, the place of each character and of its end.
    pub places: &'t [u32],
}

impl Given<'_> {
    /// The place of these characters of a string, or failing that, of the whole argument.
    pub fn span_of(&self, characters: std::ops::Range<usize>) -> Span {
        let place = |index: usize| {
            self.places
                .get(index)
                .or(self.places.last())
                .map(|&place| place as usize)
        };
        place(characters.start)
            .zip(place(characters.end))
            .map_or(self.span.clone(), |(start, end)| start..end)
    }
}

/// A call, with its arguments in the order of the parameters. Each conversion blames its argument.
pub struct Call<'c, 'a, 's> {
    pub evaluator: &'c mut Evaluator<'a, 's>,
    pub arguments: Vec<Option<Given<'c>>>,
}

impl<'c, 'a, 's> Call<'c, 'a, 's> {
    /// The call of a ruleset that takes one or more arguments, none by name.
    pub fn positional(evaluator: &'c mut Evaluator<'a, 's>, given: Vec<Given<'c>>) -> Result<Self> {
        match given.iter().find_map(|argument| argument.name.as_ref()) {
            Some((name, span)) => {
                Err(Error::input(format!("this ruleset has no parameter named {name}")).at(span))
            }
            None if given.is_empty() => Err(Error::input("this ruleset is missing its position")),
            None => Ok(Call {
                evaluator,
                arguments: given.into_iter().map(Some).collect(),
            }),
        }
    }

    pub fn solver(&mut self) -> &mut Solver<'s> {
        self.evaluator.solver
    }

    pub fn has(&self, index: usize) -> bool {
        self.arguments[index].is_some()
    }

    /// An optional argument that is true or false, and false if it is left out.
    pub fn flag(&mut self, index: usize) -> Result<bool> {
        if self.has(index) {
            self.convert(index, |object, _| object.to_truth())
        } else {
            Ok(false)
        }
    }

    pub fn given(&self, index: usize) -> &Given<'c> {
        self.arguments[index]
            .as_ref()
            .expect("a required argument, or one that `has` found")
    }

    pub fn object(&self, index: usize) -> &Object {
        &self.given(index).object
    }

    pub fn convert<T>(
        &mut self,
        index: usize,
        convert: impl FnOnce(&Object, &mut Solver) -> Result<T>,
    ) -> Result<T> {
        let object = self.object(index).clone();
        convert(&object, self.solver()).map_err(|error| error.at(&self.given(index).span))
    }

    /// Moves an error from its place in a text to that place in the argument that is the text.
    pub fn blame_in_text(&self, index: usize, text: &str, error: Error) -> Error {
        let characters = |offset: usize| text[..offset].chars().count();
        let span = error.span().unwrap_or(0..text.len());
        error.unplaced().at(&self
            .given(index)
            .span_of(characters(span.start)..characters(span.end)))
    }

    /// An error in one argument.
    pub fn refuse(&self, index: usize, message: impl Into<String>) -> Error {
        Error::input(message).at(&self.given(index).span)
    }

    pub fn value(&mut self, index: usize) -> Result<Value> {
        self.convert(index, Object::to_value)
    }

    pub fn game(&mut self, index: usize) -> Result<Game> {
        self.convert(index, Object::to_game)
    }

    /// Asks a referee about the game that is the first argument, which is blamed for any failure.
    pub fn ask<T>(&mut self, question: impl FnOnce(&Game, &mut Referee) -> Result<T>) -> Result<T> {
        self.convert(0, |object, solver| {
            let game = object.to_game(solver)?;
            question(&game, &mut Referee::new(solver))
        })
    }

    pub fn position(&mut self, index: usize) -> Result<Arc<Position>> {
        self.convert(index, Object::to_position)
    }

    pub fn number(&mut self, index: usize) -> Result<RBig> {
        self.convert(index, Object::to_number)
    }

    pub fn integer(&mut self, index: usize) -> Result<IBig> {
        self.convert(index, Object::to_integer)
    }

    pub fn whole(&mut self, index: usize) -> Result<u64> {
        self.convert(index, |object, solver| object.to_whole(solver, 0))
    }

    pub fn list(&mut self, index: usize) -> Result<Arc<List>> {
        self.convert(index, |object, _| object.to_list())
    }

    pub fn player(&mut self, index: usize) -> Result<Player> {
        self.convert(index, |object, _| match object {
            Object::Player(player) => Ok(*player),
            _ => Err(object
                .mismatch("a player")
                .with_hint("the players are left and right")),
        })
    }

    pub fn text(&mut self, index: usize) -> Result<Arc<str>> {
        self.convert(index, |object, _| match object {
            Object::Text(text) | Object::Words(text) => Ok(text.clone()),
            _ => Err(object.mismatch("text in quotes")),
        })
    }

    /// All the arguments, or the items of the only one if it is a list.
    pub fn each<T>(
        &mut self,
        convert: impl Fn(&Object, &mut Solver) -> Result<T>,
    ) -> Result<Vec<T>> {
        if let ([_], Object::List(list)) = (&self.arguments[..], self.object(0).clone()) {
            return self.convert(0, |_, solver| {
                solver.afford(list.items().len() * size_of::<T>())?;
                let mut converted = Vec::with_capacity(list.items().len());
                for item in list.items() {
                    solver.handle(item.bulk())?;
                    converted.push(convert(item, solver)?);
                }
                Ok(converted)
            });
        }
        (0..self.arguments.len())
            .map(|index| self.convert(index, &convert))
            .collect()
    }

    /// Applies an operation of the engine to the value of the first argument.
    pub fn map_value(
        &mut self,
        operation: impl FnOnce(&mut Solver, Value) -> upstar_value::Result<Value>,
    ) -> Result<Object> {
        let g = self.value(0)?;
        let result = operation(self.solver(), g)?;
        Ok(Object::from_value(self.solver().store(), result))
    }
}
