//! One game, held both as the engine's value and as the checker's plain form.

use std::collections::HashMap;

use fastrand::Rng;
use upstar_check::{Forms, Game, Side};
use upstar_value::{Budget, Notation, Player, Store, Value, Worker};

use crate::random::{Kind, random_form};
use crate::spelling::spelled_out;

/// The engine and the plain definitions, side by side.
pub struct Twins<'s> {
    /// The engine, on one thread and with no limits.
    pub worker: Worker<'s>,
    /// The plain definitions.
    pub forms: Forms,
    values: HashMap<Game, Value>,
    plain: HashMap<Value, Game>,
}

/// Runs a test with an empty store, and a generator whose seed is always the same.
pub fn with_twins(test: impl FnOnce(&mut Twins, &mut Rng)) {
    let store = Store::default();
    let budget = Budget::unlimited();
    let mut twins = Twins {
        worker: Worker::new(&store, &budget),
        forms: Forms::default(),
        values: HashMap::new(),
        plain: HashMap::new(),
    };
    test(&mut twins, &mut Rng::with_seed(7));
}

impl Twins<'_> {
    /// The engine's value of a form.
    pub fn value(&mut self, g: Game) -> Value {
        if let Some(&value) = self.values.get(&g) {
            return value;
        }
        let [left, right]: [Vec<Value>; 2] = Side::BOTH.map(|side| {
            let options = self.forms.options(g, side).into_iter();
            options.map(|option| self.value(option)).collect()
        });
        let value = self.worker.game(&left, &right).unwrap();
        self.values.insert(g, value);
        value
    }

    /// The form that the engine holds for a value, option for option.
    pub fn form(&mut self, value: Value) -> Game {
        if let Some(&form) = self.plain.get(&value) {
            return form;
        }
        let [left, right] = Player::each(|player| {
            let options = self.worker.options(value, player).unwrap();
            options.into_iter().map(|g| self.form(g)).collect()
        });
        let form = self.forms.form(left, right);
        self.plain.insert(value, form);
        form
    }

    /// Checks that the engine holds exactly the canonical form of `expected`.
    #[track_caller]
    pub fn assert_same(&mut self, value: Value, expected: Game) {
        let held = self.form(value);
        let canonical = self.forms.canonical(expected);
        assert!(
            held == canonical,
            "{} should be {}",
            self.text(value),
            spelled_out(&self.forms, canonical)
        );
    }

    /// The value in ASCII.
    pub fn text(&mut self, value: Value) -> String {
        self.worker.text(value, Notation::Ascii).unwrap()
    }

    /// A random canonical form, and its value.
    pub fn random(&mut self, rng: &mut Rng, kind: Kind) -> (Game, Value) {
        let form = random_form(&mut self.forms, rng, kind, 3);
        let form = self.forms.canonical(form);
        (form, self.value(form))
    }
}
