//! What an expression can stand for.

use std::sync::Arc;

use dashu_base::BitTest;
use dashu_int::IBig;
use dashu_ratio::RBig;
use upstar_rules::goal::PositionalGame;
use upstar_solve::{Game, Misere, Part, Position, Referee, Solver, Successor};
use upstar_value::{ByPlayer, Dyadic, Lease, Limit, Num, Outcome, Player, Store, Value, Worker};

use crate::beyond::Beyond;
use crate::derived::Derived;
use crate::functions::Builtin;
use crate::heap_game::HeapGame;
use crate::syntax::{Name, NodeId, Tree};
use crate::walls::Walls;
use crate::{Error, Result};

/// The most items in a list.
pub const MAX_ITEMS: usize = 1 << 24;
pub const MISERE_HINT: &str =
    "it has no value under normal play: ask for its outcome, winning_moves, nim_value or genus";
const MAX_LIST_NESTING: u8 = 100;

#[derive(Clone)]
pub enum Object {
    /// Any rational. A game that is a number is always held like this.
    Number(RBig),
    /// A canonical value that is not a number.
    Value(Value),
    Position(Arc<Position>),
    /// A position under misère play.
    Misere(Arc<Position>),
    /// A position of a game that is won by reaching a goal, and the expression that made it.
    PositionalGame(Arc<(String, PositionalGame)>),
    Beyond(Arc<Beyond>),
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
        Object::Position(Arc::new(position))
    }
}

impl From<Game> for Object {
    fn from(game: Game) -> Object {
        match game {
            Game::Normal(position) => Object::Position(position),
            Game::Misere(position) => Object::Misere(position),
            Game::Goal(contest) => Object::PositionalGame(contest),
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
            Object::Position(position) | Object::Misere(position) => position.footprint(),
            Object::PositionalGame(_) => 2048,
            Object::Beyond(beyond) => beyond.footprint(),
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

    pub fn is_game(&self) -> bool {
        matches!(
            self,
            Object::Number(_) | Object::Value(_) | Object::Position(_)
        )
    }

    /// Whether this is a number such as 1/3, which no short game equals.
    pub fn is_endless_fraction(&self) -> bool {
        matches!(self, Object::Number(x) if Dyadic::from_rational(x).is_none())
    }

    /// What this is, to follow "but this is".
    pub fn description(&self) -> String {
        match self {
            Object::Number(x) if bits(x) < 128 => x.to_string(),
            Object::Number(_) => "a very long number".into(),
            Object::Value(_) => "a game that is not a number".into(),
            Object::Position(_) => "a position".into(),
            Object::Misere(_) => "a position under misère play".into(),
            Object::PositionalGame(_) => "a game that is won by reaching a goal".into(),
            Object::Beyond(beyond) => beyond.description()[0].into(),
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
        if matches!(self, Object::PositionalGame(_))
            && ["a game", "something with a value"].contains(&wanted)
        {
            return Error::input("this game is won by reaching a goal, so it has no value under normal play and is no part of any sum").with_hint("ask for its outcome or winning_moves, or solve it");
        }
        let wanted = if wanted == "a game" && self.as_beyond().is_some() {
            "a short game"
        } else {
            wanted
        };
        let hint = match self {
            Object::Beyond(beyond) => Some(beyond.description()[1].into()),
            Object::Word(crate::eval::PASS) => Some("a pass is an option in braces, like {0|pass}".into()),
            Object::Truth(_) if wanted == "a game" => {
                Some("logic is written with the words and, or, not".into())
            }
            Object::Misere(_) => Some(MISERE_HINT.into()),
            Object::Ko(_) => Some(
                "ask for its mean, temperature or thermograph; to add it to others, draw them in one diagram"
                    .into(),
            ),
            Object::HeapGame(_) => Some("apply it to the size of a heap, like octal(\"0.77\")(10)".into()),

            Object::Ruleset(_) => {
                Some("apply it to a position, like load(\"my.rules\")(11) for a heap or load(\"my.rules\")(\"xoxo\") for a board".into())
            }
            Object::Builtin(builtin) => Some(format!("apply it to arguments, like {}", builtin.example()[0])),
            Object::Text(_) if wanted == "a game" => {
                Some("give a board to a ruleset, like clobber(\"xo\")".into())
            }
            Object::List(_) if wanted == "a game" => Some("to add up a list, write sum(…)".into()),
            _ => None,
        };
        Error::input(format!(
            "expected {wanted}, but this is {}",
            self.description()
        ))
        .with_some_hint(hint)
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

    /// The canonical value.
    pub fn to_value(&self, solver: &mut Solver) -> Result<Value> {
        match self {
            Object::Number(x) => match Dyadic::from_rational(x) {
                Some(x) => {
                    let number = solver.store().num(&x);
                    solver.handle(self.bulk())?;
                    Ok(Value::number(number))
                }
                None => Err(Error::input(format!(
                    "{} is not the value of any short game",
                    self.description()
                ))
                .with_hint("in a game, a number's denominator is a power of two")),
            },
            Object::Value(g) => Ok(*g),
            Object::Position(position) => Ok(position.value(solver)?),
            Object::Beyond(_) => match self.evaluated(solver)? {
                short if short.is_game() => short.to_value(solver),
                other => Err(other.mismatch("a game")),
            },
            _ => Err(self.mismatch("a game")),
        }
    }

    pub fn to_position(&self, solver: &mut Solver) -> Result<Arc<Position>> {
        match self {
            Object::Position(position) => Ok(position.clone()),
            Object::Beyond(_) => Err(self.mismatch("a game")),
            _ => Ok(Arc::new(Part::from_value(self.to_value(solver)?).into())),
        }
    }

    /// The position with its ending.
    pub fn to_game(&self, solver: &mut Solver) -> Result<Game> {
        match self {
            Object::Misere(position) => Ok(Game::Misere(position.clone())),
            Object::PositionalGame(contest) => Ok(Game::Goal(contest.clone())),
            _ => self.to_position(solver).map(Game::Normal),
        }
    }

    /// A position becomes its value, and anything else stays as it is.
    pub fn evaluated(&self, solver: &mut Solver) -> Result<Object> {
        match self {
            Object::Position(_) => Ok(Object::from_value(solver.store(), self.to_value(solver)?)),
            Object::Beyond(beyond) => Ok(beyond.evaluated(solver)?.unwrap_or_else(|| self.clone())),
            _ => Ok(self.clone()),
        }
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

    /// The nim value under this game's own ending, if it has one.
    pub fn nim_value(&self, solver: &mut Solver) -> Result<Option<u64>> {
        match self {
            Object::Misere(position) => Ok(Misere::new(solver).nim_value(position)?),
            _ => Ok(solver.store().as_nimber(self.to_value(solver)?)),
        }
    }

    /// Who wins when `first` starts, unless it is a draw.
    pub fn winner(&self, solver: &mut Solver, first: Player) -> Result<Option<Player>> {
        match self {
            Object::Number(x) => Ok(Some(if first.signed(x.clone()) > RBig::ZERO {
                first
            } else {
                first.opponent()
            })),
            Object::Beyond(beyond) => Ok(beyond.outcome(solver)?.winner(first)),
            _ => self
                .to_game(solver)
                .and_then(|game| Ok(Referee::new(solver).winner(&game, first)?)),
        }
    }

    pub fn outcome(&self, solver: &mut Solver) -> Result<Outcome> {
        match self {
            Object::Misere(position) => Ok(Misere::new(solver).outcome(position)?),
            Object::Position(position) => Ok(position.outcome(solver)?),
            Object::Beyond(beyond) => beyond.outcome(solver),
            _ => {
                ByPlayer::try_from_fn(|first| self.winner(solver, first)).map(Outcome::from_winners)
            }
        }
    }

    /// `player`'s moves, each in words and with the game that it leaves.
    pub fn options(&self, solver: &mut Solver, player: Player) -> Result<Vec<(String, Object)>> {
        if let Some(game) = self.as_endless() {
            return Ok(game
                .moves(solver, player)?
                .into_iter()
                .map(|(_, made, next)| (made.text, Beyond::Loopy(next).into()))
                .collect());
        }
        let game = self.to_game(solver)?;
        let option = |Successor {
                          text,
                          part,
                          mut next,
                          ..
                      }| {
            if let Game::Normal(position) | Game::Misere(position) = &mut next {
                let words = text
                    .split_once(": ")
                    .filter(|_| position.parts.len() > 1)
                    .map_or(&*text, |(_, words)| words);
                let label = &mut Arc::make_mut(position).parts[part].label;
                *label = label
                    .as_ref()
                    .map(|label| format!("{label} after {words}").into());
            }
            (text, next.into())
        };
        Ok(Referee::new(solver)
            .moves(&game, player)?
            .into_iter()
            .map(option)
            .collect())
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
            Object::Position(position) => position.import(worker, source)?.into(),
            Object::Misere(position) => Object::Misere(Arc::new(position.import(worker, source)?)),
            Object::Beyond(beyond) => match &**beyond {
                Beyond::Loopy(game) => Beyond::Loopy(game.import(worker, source)?).into(),
                _ => self.clone(),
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
