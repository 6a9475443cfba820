//! Bridges between the engine and the plain definitions, and seeded inputs.

use std::collections::HashMap;
use std::io::Write;
use std::process::{Command, Output, Stdio};

use fastrand::Rng;
use upstar::{Calculator, Error, Limits, Player};
use upstar_check::rules::{Board, Position, Rules};
use upstar_check::{Forms, Game, Meter, Side};
use upstar_value::{Budget, Store, Value, Worker};

/// One thread, no limits, and rule files.
pub fn budget() -> Budget<'static> {
    struct Files;
    impl upstar_value::Platform for Files {
        fn read(&self, path: &str) -> Result<String, String> {
            std::fs::read_to_string(path).map_err(|error| error.to_string())
        }
    }
    Budget::new(&Files, usize::MAX)
}

pub fn calculator() -> Calculator {
    Calculator::with_limits(Limits::default().threads(1))
}

#[track_caller]
pub fn eval_in(calculator: &mut Calculator, statement: &str) -> String {
    calculator
        .eval(statement)
        .unwrap_or_else(|error| panic!("{statement:.300}: {error}"))
        .unwrap_or_default()
}

#[track_caller]
pub fn eval(expression: &str) -> String {
    eval_in(&mut calculator(), expression)
}

/// Checks what each expression prints.
#[track_caller]
pub fn assert_prints(cases: &[(&str, &str)]) {
    for (expression, text) in cases {
        assert_eq!(eval(expression), *text, "{expression}");
    }
}

#[track_caller]
pub fn refusal(expression: &str) -> Error {
    calculator()
        .eval(expression)
        .expect_err(&expression.chars().take(200).collect::<String>())
}

pub fn binary(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_upstar"));
    command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

/// The exit status, standard output and standard error of the binary.
pub fn upstar_with(arguments: &[&str], input: &[u8]) -> (i32, String, String) {
    let mut child = binary(arguments).spawn().unwrap();
    // The program may end without reading.
    let _ = child.stdin.take().unwrap().write_all(input);
    let Output {
        status,
        stdout,
        stderr,
    } = child.wait_with_output().unwrap();
    (
        status.code().unwrap(),
        String::from_utf8(stdout).unwrap(),
        String::from_utf8(stderr).unwrap(),
    )
}

pub fn upstar(arguments: &[&str]) -> (i32, String, String) {
    upstar_with(arguments, b"")
}

pub fn side(player: Player) -> Side {
    player.pick(Side::Left, Side::Right)
}

/// The checker's plain rules, with no limits and with positions as text.
pub struct PlainRules(Rules);

impl PlainRules {
    #[track_caller]
    pub fn named(name: &str, lines: &[String]) -> PlainRules {
        PlainRules(Rules::read(name, lines, &Meter::unlimited()).unwrap())
    }

    pub fn is_legal(&self, text: &str) -> bool {
        self.0.position(text, &Meter::unlimited()).is_ok()
    }

    fn position(&self, text: &str) -> Position {
        self.0
            .position(text, &Meter::unlimited())
            .unwrap_or_else(|fault| panic!("{text}: {fault:?}"))
    }

    /// What each move leaves, sorted as text.
    pub fn moves(&self, text: &str, side: Side) -> Vec<Vec<String>> {
        let moves = self
            .0
            .moves(&self.position(text), side, &Meter::unlimited())
            .unwrap();
        moves
            .iter()
            .map(|left| left.iter().map(Position::to_string).collect())
            .collect()
    }

    pub fn parts(&self, text: &str) -> Vec<String> {
        let parts = self
            .0
            .parts(&[self.position(text)], &Meter::unlimited())
            .unwrap();
        parts.iter().map(Position::to_string).collect()
    }

    pub fn has_won(&self, text: &str, side: Side) -> bool {
        self.0
            .has_won(&self.position(text), side, &Meter::unlimited())
            .unwrap()
    }
}

/// The engine and the plain definitions, side by side.
pub struct Twins<'s> {
    pub worker: Worker<'s>,
    pub forms: Forms,
    values: HashMap<Game, Value>,
    plain: HashMap<Value, Game>,
}

pub fn with_twins(test: impl FnOnce(&mut Twins, &mut Rng)) {
    let (store, budget) = (Store::default(), Budget::unlimited());
    let worker = Worker::new(&store, &budget);
    test(
        &mut Twins {
            worker,
            forms: Forms::default(),
            values: HashMap::new(),
            plain: HashMap::new(),
        },
        &mut Rng::with_seed(7),
    );
}

impl Twins<'_> {
    /// The engine's value of a form.
    pub fn value(&mut self, g: Game) -> Value {
        if let Some(&value) = self.values.get(&g) {
            return value;
        }
        let [left, right] = [self.forms.left(g), self.forms.right(g)].map(|side| {
            side.into_iter()
                .map(|option| self.value(option))
                .collect::<Vec<_>>()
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
        let [left, right] = Player::BOTH.map(|player| {
            self.worker
                .options(value, player)
                .unwrap()
                .into_iter()
                .map(|g| self.form(g))
                .collect()
        });
        let form = self.forms.form(left, right);
        self.plain.insert(value, form);
        form
    }

    /// Checks that the engine holds exactly the canonical form of `expected`.
    #[track_caller]
    pub fn assert_same(&mut self, value: Value, expected: Game) {
        let (held, canonical) = (self.form(value), self.forms.canonical(expected));
        if held != canonical {
            panic!(
                "{} should be {}",
                self.text(value),
                spelled_out(&self.forms, canonical)
            );
        }
    }

    pub fn text(&mut self, value: Value) -> String {
        self.worker.text(value, upstar::Notation::Ascii).unwrap()
    }

    pub fn random(&mut self, rng: &mut Rng, kind: Kind) -> (Game, Value) {
        let form = random_form(&mut self.forms, rng, kind, 3);
        let form = self.forms.canonical(form);
        (form, self.value(form))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Mixed,
    /// Left's options tend to be larger than Right's.
    Hot,
    AllSmall,
}

pub fn any_kind(rng: &mut Rng) -> Kind {
    [Kind::Mixed, Kind::Hot, Kind::AllSmall][rng.usize(..3)]
}

pub fn random_form(forms: &mut Forms, rng: &mut Rng, kind: Kind, depth: u32) -> Game {
    random_form_near(forms, rng, kind, depth, 0)
}

/// `centre` is in quarters.
fn random_form_near(forms: &mut Forms, rng: &mut Rng, kind: Kind, depth: u32, centre: i64) -> Game {
    if depth == 0 || rng.u8(..6) == 0 {
        let quarters = if kind == Kind::AllSmall || rng.bool() {
            0
        } else {
            rng.i64(-6..=6)
        };
        let (number, star) = (
            forms.number(centre + quarters, 2),
            forms.nimber([0, 0, 0, 1, 1, 2, 3][rng.usize(..7)]),
        );
        return forms.add(number, star);
    }
    let [left, right] = [1, -1].map(|sign| {
        let count = rng.usize(usize::from(kind != Kind::Mixed)..=3);
        let mut option = || {
            let gain = if kind == Kind::Hot {
                sign * rng.i64(0..5) * 2
            } else {
                0
            };
            random_form_near(forms, rng, kind, depth - 1, centre + gain)
        };
        (0..count).map(|_| option()).collect()
    });
    forms.form(left, right)
}

/// A form in nothing but braces, with each node named once.
pub fn spelled_out(forms: &Forms, g: Game) -> String {
    fn name(
        forms: &Forms,
        g: Game,
        names: &mut HashMap<Game, String>,
        definitions: &mut Vec<String>,
    ) -> String {
        if !names.contains_key(&g) {
            let [left, right] = [forms.left(g), forms.right(g)].map(|side| {
                side.iter()
                    .map(|&option| name(forms, option, names, definitions))
                    .collect::<Vec<_>>()
                    .join(",")
            });
            names.insert(g, format!("h{}", definitions.len()));
            definitions.push(format!("{} = {{{left}|{right}}}", names[&g]));
        }
        names[&g].clone()
    }
    let mut definitions = Vec::new();
    let root = name(forms, g, &mut HashMap::new(), &mut definitions);
    format!("(let {} in {root})", definitions.join(", "))
}

/// A board whose squares are drawn from the characters of `mix`.
pub fn random_board(rng: &mut Rng, rows: usize, columns: usize, mix: &str) -> Board {
    let mut row = || {
        (0..columns)
            .map(|_| char::from(mix.as_bytes()[rng.usize(..mix.len())]))
            .collect::<String>()
    };
    Board::read(&(0..rows).map(|_| row()).collect::<Vec<_>>().join("|"))
}
