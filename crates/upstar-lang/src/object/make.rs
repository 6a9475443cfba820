//! Making objects. A game that is a rational always becomes [`Object::Number`].

use dashu_int::IBig;
use dashu_ratio::RBig;
use upstar_game::Game;
use upstar_solve::Position;
use upstar_value::loopy::{Loopy, Smith};
use upstar_value::{Limit, Num, Store, Surreal, Value, Worker};

use super::size::bits;
use super::types::{List, Object};
use crate::Result;

/// The bits of a result of arithmetic that count as one step of work.
const BITS_PER_STEP: u64 = 16;

impl From<Position> for Object {
    fn from(position: Position) -> Object {
        Object::Game(Game::normal(position))
    }
}

impl From<Game> for Object {
    fn from(game: Game) -> Object {
        match game.as_surreal().and_then(Surreal::as_rational) {
            Some(x) => Object::Number(x),
            None => Object::Game(game),
        }
    }
}

impl From<Surreal> for Object {
    fn from(x: Surreal) -> Object {
        Game::surreal(x).into()
    }
}

impl From<Smith> for Object {
    fn from(value: Smith) -> Object {
        match value {
            Smith::Finite(n) => Object::integer(n),
            Smith::Infinite(exits) => Game::infinite_nim_value(exits).into(),
        }
    }
}

impl From<bool> for Object {
    fn from(truth: bool) -> Object {
        Object::Truth(truth)
    }
}

impl Object {
    /// An integer that is known to be within the limit of size.
    pub fn integer(n: impl Into<IBig>) -> Object {
        Object::Number(RBig::from(n.into()))
    }

    /// The result of arithmetic, if it is within the limit of size.
    pub fn number(worker: &mut Worker, x: RBig) -> Result<Object> {
        let bits = bits(&x);
        worker.spend(bits as u64 / BITS_PER_STEP)?;
        if bits > Limit::MAX_BITS {
            return Err(Limit::Bits.into());
        }
        Ok(Object::Number(x))
    }

    pub(crate) fn from_num(store: &Store, x: Num) -> Object {
        Object::Number(store.dyadic(x).to_rational())
    }

    /// A short game.
    pub fn from_value(store: &Store, g: Value) -> Object {
        match g.as_number() {
            Some(x) => Object::from_num(store, x),
            None => Object::Value(g),
        }
    }

    pub(crate) fn from_loopy(store: &Store, value: Loopy) -> Object {
        match value.as_short() {
            Some(g) => Object::from_value(store, g),
            None => Game::from_loopy_value(value).into(),
        }
    }

    /// The same object in the store of `worker`.
    pub fn import(&self, worker: &mut Worker, source: &Store) -> Result<Object> {
        Ok(match self {
            Object::Value(g) => Object::Value(worker.import(source, *g)?),
            Object::Game(game) => match game.import(worker, source)? {
                Some(copy) => Object::Game(copy),
                None => self.clone(),
            },
            Object::List(list) => {
                let mut copy = List::new(worker);
                for item in list.items() {
                    let item = item.import(worker, source)?;
                    copy.push(worker, item)?;
                }
                copy.into()
            }
            _ => self.clone(),
        })
    }
}
