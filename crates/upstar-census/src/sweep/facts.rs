//! The rows of the table `games`.

use rusqlite::{OptionalExtension, Transaction, params};
use upstar_game::Result;
use upstar_solve::Solver;
use upstar_value::{Num, Outcome, Player, Store, Value};

use crate::database::{allow_any_results, storable};
use crate::finding::{Class, short_text};

/// What is stored of a short value.
pub(super) struct Facts {
    pub(super) text: String,
    birthday: u64,
    width: u64,
    outcome: Outcome,
    is_number: bool,
    mean: StoredNumber,
    temperature: StoredNumber,
}

/// A number as exact text, and as a float by which SQL can sort.
struct StoredNumber {
    exact: String,
    rough: f64,
}

impl StoredNumber {
    fn new(store: &Store, x: Num) -> StoredNumber {
        let x = store.dyadic(x);
        StoredNumber {
            exact: x.to_string(),
            rough: x.to_rational().to_f64().value(),
        }
    }
}

/// The number of options in the canonical form.
fn width(solver: &mut Solver, g: Value) -> Result<u64> {
    // x + *n has n options for each player, which may be too many to list.
    if let Some((_, rest)) = solver.store().as_up_star(g)
        && rest.ups == 0
        && rest.star > 0
    {
        return storable(2 * u128::from(rest.star), "width");
    }
    let left = solver.options(g, Player::Left)?.len();
    let right = solver.options(g, Player::Right)?.len();
    Ok((left + right) as u64)
}

impl Facts {
    pub(super) fn new(solver: &mut Solver, g: Value) -> Result<Facts> {
        let store = solver.store();
        Ok(Facts {
            width: width(solver, g)?,
            mean: StoredNumber::new(store, solver.mean(g)?),
            temperature: StoredNumber::new(store, solver.temperature(g)?),
            text: short_text(solver, g)?,
            birthday: storable(solver.birthday(g)?, "birthday")?,
            outcome: store.outcome(g),
            is_number: g.is_number(),
        })
    }

    /// The id of its row, which is added if it is new.
    pub(super) fn register(&self, transaction: &Transaction) -> rusqlite::Result<i64> {
        let mut find = transaction.prepare_cached("SELECT id FROM games WHERE value = ?")?;
        if let Some(id) = find.query_row([&self.text], |row| row.get(0)).optional()? {
            return Ok(id);
        }
        let add = "INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        transaction.prepare_cached(add)?.insert(params![
            self.text,
            self.birthday,
            self.width,
            self.outcome.to_string(),
            self.is_number,
            self.mean.exact,
            self.temperature.exact,
            self.mean.rough,
            self.temperature.rough
        ])
    }
}

/// The id of the row for a result that is no short value, which is added if it is new.
pub(super) fn register_class(transaction: &Transaction, class: &Class) -> rusqlite::Result<i64> {
    let key = params![class.value, class.outcome];
    let known = transaction
        .prepare_cached("SELECT id FROM games WHERE value IS ? AND outcome = ?")?
        .query_row(key, |row| row.get(0));
    if let Some(id) = known.optional()? {
        return Ok(id);
    }
    allow_any_results(transaction)?;
    let add = "INSERT INTO games (value, outcome) VALUES (?, ?)";
    transaction.prepare_cached(add)?.insert(key)
}
