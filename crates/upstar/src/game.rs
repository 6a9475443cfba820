//! Values that own their memory.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::{Arc, Mutex, Weak};

use upstar_api::embedding::StoredGame;
use upstar_value::{Budget, Store, StructuralOrder, Value, Worker, lock};

use crate::{Error, Limits, Notation, Outcome, Player, Position};

/// Once the shared store is this large, new games go to a fresh one, so that the old can be freed.
const STORE_BYTES: usize = 256 << 20;

/// The exact value of a short game under normal play. It is cheap to clone.
///
/// Games are equal when their values are, and are partially ordered: `partial_cmp` gives `None` for
/// games that are confused. Memory is given back as games are dropped.
///
/// ```
/// use upstar::Game;
///
/// let (zero, star) = (Game::from(0), "*".parse::<Game>()?);
/// let up = Game::from_options(&[zero.clone()], &[star.clone()])?;
/// assert!(up > zero);
/// assert_eq!(up.partial_cmp(&star), None);
/// assert_eq!((&up * 2 + star).to_string(), "^^*");
/// # Ok::<(), upstar::Error>(())
/// ```
///
/// # Panics
///
/// Operators and the methods that return no `Result` panic if the work passes the default memory
/// limit or a fixed limit of size. [`Game::checked_add`] and [`Calculator`](crate::Calculator) return errors instead.
#[derive(Clone)]
pub struct Game {
    store: Arc<Store>,
    value: Value,
}

fn shared_store() -> Arc<Store> {
    static CURRENT: Mutex<Weak<Store>> = Mutex::new(Weak::new());
    let mut current = lock(&CURRENT);
    current
        .upgrade()
        .filter(|store| store.meter().used() < STORE_BYTES)
        .unwrap_or_else(|| {
            let store = Arc::default();
            *current = Arc::downgrade(&store);
            store
        })
}

/// Works on the values of `games`, brought into `store`.
fn work<T>(
    store: &Arc<Store>,
    games: &[&Game],
    job: impl FnOnce(&mut Worker, &[Value]) -> upstar_value::Result<T>,
) -> Result<T, Error> {
    Limits::default().run(&|_, _| {}, |budget| {
        let mut worker = Worker::new(store, budget);
        let here = |g: &&Game| {
            if Arc::ptr_eq(&g.store, store) {
                Ok(g.value)
            } else {
                worker.import(&g.store, g.value)
            }
        };
        let values = games.iter().map(here).collect::<Result<Vec<_>, _>>()?;
        Ok(job(&mut worker, &values)?)
    })
}

fn make(
    games: &[&Game],
    job: impl FnOnce(&mut Worker, &[Value]) -> upstar_value::Result<Value>,
) -> Result<Game, Error> {
    let store = shared_store();
    Ok(Game {
        value: work(&store, games, job)?,
        store,
    })
}

#[track_caller]
fn or_panic<T>(result: Result<T, Error>) -> T {
    result.unwrap_or_else(|error| panic!("{error}"))
}

impl Game {
    pub(crate) fn import(source: &Store, g: Value, budget: &Budget) -> Result<Game, Error> {
        let store = shared_store();
        let value = Worker::new(&store, budget).import(source, g)?;
        Ok(Game { store, value })
    }

    fn beside(&self, value: Value) -> Game {
        Game {
            store: self.store.clone(),
            value,
        }
    }

    fn ask<T>(
        &self,
        question: impl FnOnce(&mut Worker, Value) -> upstar_value::Result<T>,
    ) -> Result<T, Error> {
        work(&self.store, &[], |worker, _| question(worker, self.value))
    }

    /// The value of `{left | right}`.
    pub fn from_options(left: &[Game], right: &[Game]) -> Result<Game, Error> {
        let all: Vec<&Game> = left.iter().chain(right).collect();
        make(&all, |worker, values| {
            worker.game(&values[..left.len()], &values[left.len()..])
        })
    }

    /// The sum, or the limit that it passes. It can cost the product of the two forms' sizes.
    pub fn checked_add(&self, other: &Game) -> Result<Game, Error> {
        make(&[self, other], |worker, values| {
            worker.add(values[0], values[1])
        })
    }

    /// Who wins. This takes constant time.
    pub fn outcome(&self) -> Outcome {
        self.store.outcome(self.value)
    }

    /// Whether this is a number.
    pub fn is_number(&self) -> bool {
        self.value.is_number()
    }

    /// `player`'s options in the canonical form, in the order in which they are written.
    ///
    /// ```
    /// use upstar::{Game, Player};
    ///
    /// let options = "^*".parse::<Game>()?.options(Player::Left)?;
    /// assert_eq!(options, ["0".parse()?, "*".parse()?]);
    /// # Ok::<(), upstar::Error>(())
    /// ```
    pub fn options(&self, player: Player) -> Result<Vec<Game>, Error> {
        let options =
            self.ask(|worker, g| StructuralOrder::default().options(worker, g, player))?;
        Ok(options
            .into_iter()
            .map(|option| self.beside(option))
            .collect())
    }

    /// The number that is reached if `player` starts and both play until a number remains.
    pub fn stop(&self, player: Player) -> Game {
        self.beside(Value::number(self.store.stop(self.value, player)))
    }

    /// The height of the canonical form, as an integer of any size.
    pub fn birthday(&self) -> Result<Game, Error> {
        let day = self.ask(|worker, g| worker.birthday(g))?;
        Ok(self.beside(Value::number(
            self.store.num(&upstar_value::Dyadic::integer(day)),
        )))
    }

    /// A number as a numerator and a positive denominator, if this is one and both fit.
    ///
    /// ```
    /// assert_eq!("{0|1/2}".parse::<upstar::Game>()?.to_fraction(), Some((1, 4)));
    /// # Ok::<(), upstar::Error>(())
    /// ```
    pub fn to_fraction(&self) -> Option<(i128, i128)> {
        let x = self.store.dyadic(self.value.as_number()?);
        Some((
            x.numerator().try_into().ok()?,
            x.denominator().try_into().ok()?,
        ))
    }

    /// The text in a notation. It fails past 256 MB, which [`Notation::Compact`] rarely reaches.
    pub fn to_text(&self, notation: Notation) -> Result<String, Error> {
        self.ask(|worker, g| worker.text(g, notation))
    }
}

/// The ASCII notation, or the compact form if that would pass 256 MB.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&or_panic(
            self.to_text(Notation::Ascii)
                .or_else(|_| self.to_text(Notation::Compact)),
        ))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&or_panic(self.to_text(Notation::Compact)))
    }
}

/// The bare value, whose moves are those of its canonical form.
impl From<Game> for Position {
    fn from(game: Game) -> Position {
        Position::stored(StoredGame::new(
            upstar_game::Game::from_value(game.value),
            game.store,
        ))
    }
}

impl From<i64> for Game {
    fn from(n: i64) -> Game {
        let store = shared_store();
        Game {
            value: Value::number(store.integer(n)),
            store,
        }
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Game) -> bool {
        if Arc::ptr_eq(&self.store, &other.store) {
            self.value == other.value
        } else {
            self.partial_cmp(other) == Some(Ordering::Equal)
        }
    }
}

impl Eq for Game {}

impl Hash for Game {
    fn hash<H: Hasher>(&self, state: &mut H) {
        format!("{self:?}").hash(state);
    }
}

impl PartialOrd for Game {
    fn partial_cmp(&self, other: &Game) -> Option<Ordering> {
        or_panic(work(&self.store, &[other], |worker, values| {
            worker.compare(self.value, values[0])
        }))
    }
}

impl Neg for &Game {
    type Output = Game;
    fn neg(self) -> Game {
        or_panic(make(&[self], |worker, values| worker.neg(values[0])))
    }
}

impl Neg for Game {
    type Output = Game;
    fn neg(self) -> Game {
        -&self
    }
}

/// The sum of so many copies.
impl Mul<i64> for &Game {
    type Output = Game;
    fn mul(self, count: i64) -> Game {
        or_panic(make(&[self], |worker, values| {
            worker.multiple(&count.into(), values[0])
        }))
    }
}

impl Mul<i64> for Game {
    type Output = Game;
    fn mul(self, count: i64) -> Game {
        &self * count
    }
}

macro_rules! operator {
    ($name:ident, $method:ident: $($left:ty, $right:ty;)*) => {$(
        impl $name<$right> for $left {
            type Output = Game;
            fn $method(self, other: $right) -> Game {
                or_panic(make(&[&self, &other], |worker, values| worker.$method(values[0], values[1])))
            }
        }
    )*};
}

operator!(Add, add: Game, Game; Game, &Game; &Game, Game; &Game, &Game;);
operator!(Sub, sub: Game, Game; Game, &Game; &Game, Game; &Game, &Game;);
