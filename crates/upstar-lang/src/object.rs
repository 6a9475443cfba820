//! What an expression can stand for.

use std::sync::Arc;

use dashu_base::BitTest;
use dashu_int::IBig;
use dashu_ratio::RBig;
use upstar_game::wording::{NOT_A_NUMBER, number_description};
use upstar_game::{Canonical, Game, Referee, Walls};
use upstar_solve::{Position, Solver};
use upstar_value::loopy::{Loopy, Smith};
use upstar_value::{Dyadic, Lease, Limit, Num, Outcome, Player, Store, Surreal, Value, Worker};

use crate::derived::Derived;
use crate::functions::Builtin;
use crate::heap_game::HeapGame;
use crate::syntax::{Name, NodeId, Tree};
use crate::{Error, Result};

/// The most items in a list.
pub const MAX_ITEMS: usize = 1 << 24;
const MAX_LIST_NESTING: u8 = 100;

#[derive(Clone)]
pub enum Object {
    /// Any rational. A game that is a number is always held like this.
    Number(RBig),
    /// A canonical value that is not a number.
    Value(Value),
    /// A position of any kind, or a value that is not that of a short game.
    Game(Game),
    HeapGame(Arc<HeapGame>),
    Ruleset(Arc<Derived>),
    Truth(bool),
    Outcome(Outcome),
    Player(Player),
    /// A constant that stands for nothing but itself.
    Word(&'static str),
    /// Text that the user wrote in quotes.
    Text(Arc<str>),
    /// Words for the user, such as a move, which need not read back.
    Words(Arc<str>),
    List(Arc<List>),
    Thermograph(Arc<Walls>),
    /// A region of a Go board that has only a thermograph.
    Ko(Arc<Walls>),
    Builtin(Builtin),
    Function(Arc<Definition>),
}

/// A function that the user defined.
pub struct Definition {
    pub name: Name,
    pub parameters: Vec<Name>,
    pub tree: Arc<Tree>,
    pub body: NodeId,
}

pub struct List {
    items: Vec<Object>,
    nesting: u8,
    lease: Lease,
}

impl List {
    pub fn new(worker: &Worker) -> List {
        List {
            items: Vec::new(),
            nesting: 1,
            lease: worker.store().meter().lease(),
        }
    }

    pub fn items(&self) -> &[Object] {
        &self.items
    }

    pub fn check_length(length: usize) -> Result<()> {
        match length {
            0..=MAX_ITEMS => Ok(()),
            _ => Err(Error::too_large(format!(
                "a list has at most {MAX_ITEMS} items"
            ))),
        }
    }

    pub fn push(&mut self, worker: &mut Worker, item: Object) -> Result<()> {
        List::check_length(self.items.len() + 1)?;
        let held = item.footprint();
        if let Object::List(inner) = &item {
            self.nesting = self.nesting.max(inner.nesting + 1);
        }
        if self.nesting > MAX_LIST_NESTING {
            return Err(Error::too_large(format!(
                "lists are nested at most {MAX_LIST_NESTING} deep"
            )));
        }
        self.lease
            .grow(2 * size_of::<Object>() + held, worker.budget())?;
        self.items.push(item);
        Ok(worker.spend(1 + held as u64 / 256)?)
    }
}

impl From<List> for Object {
    fn from(list: List) -> Object {
        Object::List(Arc::new(list))
    }
}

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

pub fn bits(x: &RBig) -> usize {
    x.numerator().bit_len().max(x.denominator().bit_len() - 1)
}

impl Object {
    pub fn integer(n: impl Into<IBig>) -> Object {
        Object::Number(RBig::from(n.into()))
    }

    /// The result of arithmetic, which must be within the limit of size.
    pub fn number(worker: &mut Worker, x: RBig) -> Result<Object> {
        worker.spend(bits(&x) as u64 / 16)?;
        if bits(&x) > Limit::MAX_BITS {
            Err(Limit::Bits.into())
        } else {
            Ok(Object::Number(x))
        }
    }

    pub fn from_num(store: &Store, x: Num) -> Object {
        Object::Number(store.dyadic(x).to_rational())
    }

    pub fn from_value(store: &Store, g: Value) -> Object {
        g.as_number()
            .map_or(Object::Value(g), |x| Object::from_num(store, x))
    }

    pub fn from_loopy(store: &Store, value: Loopy) -> Object {
        match value.as_short() {
            Some(g) => Object::from_value(store, g),
            None => Game::from_loopy_value(value).into(),
        }
    }

    pub fn list(worker: &mut Worker, items: impl IntoIterator<Item = Object>) -> Result<Object> {
        let mut list = List::new(worker);
        items
            .into_iter()
            .try_for_each(|item| list.push(worker, item))?;
        Ok(list.into())
    }

    pub fn values(worker: &mut Worker, values: &[Value]) -> Result<Object> {
        let store = worker.store();
        Object::list(worker, values.iter().map(|&g| Object::from_value(store, g)))
    }

    /// Roughly the bytes that it keeps outside itself. The items of a list are on that list's own lease.
    pub fn footprint(&self) -> usize {
        match self {
            Object::Number(x) => bits(x) / 8,
            Object::Text(text) | Object::Words(text) => text.len(),
            Object::Game(game) => game.footprint(),
            Object::HeapGame(game) => game.footprint(),
            Object::Ruleset(rules) => rules.label.len(),
            Object::Thermograph(walls) | Object::Ko(walls) => {
                walls.0.0.iter().map(|wall| size_of_val(&wall[..])).sum()
            }
            Object::List(_) => size_of::<List>(),
            _ => 0,
        }
    }

    /// Roughly the bytes that one pass over it reads.
    #[inline]
    pub fn bulk(&self) -> usize {
        match self {
            Object::Number(x) => upstar_value::rational_bytes(x),
            Object::Truth(_) | Object::Value(_) => size_of::<Value>(),
            Object::List(list) => size_of_val(list.items()),
            other => size_of::<Object>() + other.footprint(),
        }
    }

    pub fn is_callable(&self) -> bool {
        matches!(
            self,
            Object::Builtin(_) | Object::Function(_) | Object::HeapGame(_) | Object::Ruleset(_)
        )
    }

    /// Whether it is a number, a value or a position of any kind.
    pub fn is_game(&self) -> bool {
        matches!(self, Object::Number(_) | Object::Value(_) | Object::Game(_))
    }

    /// Whether it is a rational, a short value, or a sum of short games under normal play.
    pub fn is_ordinary(&self) -> bool {
        match self {
            Object::Number(_) | Object::Value(_) => true,
            Object::Game(game) => game.as_normal().is_some(),
            _ => false,
        }
    }

    /// The game, unless it is held as a number or a short value.
    pub fn as_game(&self) -> Option<&Game> {
        match self {
            Object::Game(game) => Some(game),
            _ => None,
        }
    }

    /// The number, if it is a surreal number that is not rational.
    pub fn as_surreal(&self) -> Option<&Surreal> {
        self.as_game()?.as_surreal()
    }

    /// Whether this is a number such as 1/3, which no short game equals.
    pub fn is_endless_fraction(&self) -> bool {
        matches!(self, Object::Number(x) if Dyadic::from_rational(x).is_none())
    }

    /// What this is, to follow "but this is".
    pub fn description(&self) -> String {
        match self {
            Object::Number(x) => number_description(x),
            Object::Value(_) => NOT_A_NUMBER.into(),
            Object::Game(game) => game.description().noun.into(),
            Object::HeapGame(_) => "a heap ruleset".into(),
            Object::Ruleset(_) => "a ruleset that is given by its moves".into(),
            Object::Truth(truth) => truth.to_string(),
            Object::Word(word) => word.to_string(),
            Object::Outcome(outcome) => format!("the outcome {outcome}"),
            Object::Player(player) => format!("the player {player}"),
            Object::Text(_) | Object::Words(_) => "text".into(),
            Object::List(_) => "a list".into(),
            Object::Thermograph(_) => "a thermograph".into(),
            Object::Ko(_) => "a ko, which has no canonical form".into(),
            Object::Builtin(builtin) => format!("the {} {}", builtin.kind(), builtin.name()),
            Object::Function(definition) => format!("the function {}", definition.name),
        }
    }

    /// The error for finding this where `wanted` is needed.
    pub fn mismatch(&self, wanted: &str) -> Error {
        let error = Error::expected(wanted, &self.description());
        match self {
            Object::Game(game) => game.mismatch(wanted),
            Object::Word(crate::eval::PASS) => {
                error.with_hint("a pass is an option in braces, like {0|pass}")
            }
            Object::Ko(_) => error.with_hint(
                "ask for its mean, temperature or thermograph; to add it to others, draw them in \
                 one diagram",
            ),
            Object::HeapGame(_) => {
                error.with_hint("apply it to the size of a heap, like octal(\"0.77\")(10)")
            }
            Object::Ruleset(_) => error.with_hint(
                "apply it to a position, like load(\"my.rules\")(11) for a heap or \
                 load(\"my.rules\")(\"xoxo\") for a board",
            ),
            Object::Builtin(builtin) => {
                let [example, _] = builtin.example();
                error.with_hint(format!("apply it to arguments, like {example}"))
            }
            _ => error,
        }
    }

    /// The error for finding this, which is no game, where one is needed.
    pub fn not_a_game(&self) -> Error {
        let error = self.mismatch("a game");
        match self {
            Object::Truth(_) => error.with_hint("logic is written with the words and, or, not"),
            Object::Text(_) => error.with_hint("give a board to a ruleset, like clobber(\"xo\")"),
            Object::List(_) => error.with_hint("to add up a list, write sum(…)"),
            _ => error,
        }
    }

    /// How to mend `2*3` or `10^18`, where arithmetic was meant.
    pub fn arithmetic_hint(&self, store: &Store) -> Option<String> {
        let Object::Value(g) = self else { return None };
        let (x, rest) = store.as_up_star(*g).filter(|(x, _)| *x != Num::ZERO)?;
        match (store.dyadic(x), rest.ups, rest.star) {
            (x, 0, n) => Some(format!(
                "{x}*{n} means {x} plus the nimber *{n}; to multiply, write {x} * {n}"
            )),
            (x, n @ 2.., 0) => Some(format!(
                "{x}^{n} means {x} plus {n} ups; for a power, write pow({x}, {n})"
            )),
            _ => None,
        }
    }

    /// The game that it is. A number or a value is a position of one bare part.
    pub fn to_game(&self, solver: &mut Solver) -> Result<Game> {
        match self {
            Object::Number(x) => Game::from_rational(solver, x),
            Object::Value(g) => Ok(Game::from_value(*g)),
            Object::Game(game) => Ok(game.clone()),
            _ => Err(self.not_a_game()),
        }
    }

    /// The canonical value of a short game.
    pub fn to_value(&self, solver: &mut Solver) -> Result<Value> {
        if let Object::Value(g) = self {
            return Ok(*g);
        }
        if let Object::Number(x) = self
            && let Some(x) = Dyadic::from_rational(x)
        {
            let number = solver.store().num(&x);
            solver.handle(self.bulk())?;
            return Ok(Value::number(number));
        }
        self.to_game(solver)?.to_value(solver)
    }

    /// The sum of short games under normal play that it is.
    pub fn to_position(&self, solver: &mut Solver) -> Result<Arc<Position>> {
        self.to_game(solver)?.to_normal().cloned()
    }

    pub fn to_loopy(&self, solver: &mut Solver) -> Result<Loopy> {
        self.to_game(solver)?.to_loopy_value(solver)
    }

    pub fn to_surreal(&self, solver: &mut Solver) -> Result<Surreal> {
        match self.as_surreal() {
            Some(x) => Ok(x.clone()),
            None => self.to_number(solver).map(Surreal::from),
        }
    }

    /// A position becomes its value, and anything else stays as it is.
    pub fn evaluated(&self, solver: &mut Solver) -> Result<Object> {
        let Object::Game(game) = self else {
            return Ok(self.clone());
        };
        Ok(match game.canonical(solver)? {
            Canonical::Short(g) => Object::from_value(solver.store(), g),
            Canonical::Other(value) => value.into(),
            Canonical::Itself => self.clone(),
        })
    }

    fn to_number_as(&self, solver: &mut Solver, wanted: &str) -> Result<RBig> {
        solver.handle(self.bulk())?;
        match self.evaluated(solver)? {
            Object::Number(x) => Ok(x),
            game @ Object::Value(_) => Err(game
                .mismatch(wanted)
                .with_some_hint(game.arithmetic_hint(solver.store()))),
            other => Err(other.mismatch(wanted)),
        }
    }

    pub fn to_number(&self, solver: &mut Solver) -> Result<RBig> {
        self.to_number_as(solver, "a number")
    }

    pub fn to_integer(&self, solver: &mut Solver) -> Result<IBig> {
        match self.to_number_as(solver, "an integer")? {
            x if x.is_int() => Ok(x.into_parts().0),
            x => Err(Object::Number(x).mismatch("an integer")),
        }
    }

    /// An integer from `least` up that fits a word.
    pub fn to_whole(&self, solver: &mut Solver, least: u64) -> Result<u64> {
        match self.to_integer(solver)? {
            n if n < IBig::from(least) => {
                Err(Object::integer(n).mismatch(&format!("a whole number from {least} up")))
            }
            n => {
                u64::try_from(n).map_err(|_| Error::too_large("this number must be less than 2^64"))
            }
        }
    }

    /// The nim value under this game's own convention, if it plays like a Nim heap.
    pub fn nim_value(&self, solver: &mut Solver) -> Result<Option<u64>> {
        let game = self.to_game(solver)?;
        Referee::new(solver).nim_value(&game)
    }

    pub fn to_truth(&self) -> Result<bool> {
        if let Object::Truth(truth) = self {
            Ok(*truth)
        } else {
            Err(self.mismatch("true or false"))
        }
    }

    pub fn to_list(&self) -> Result<Arc<List>> {
        if let Object::List(list) = self {
            Ok(list.clone())
        } else {
            Err(self.mismatch("a list"))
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
