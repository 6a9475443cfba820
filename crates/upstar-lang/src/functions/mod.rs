//! The one table of built-in names. Help, completion and the reference page all come from it.

mod arguments;
mod bidding;
mod games;
mod go;
mod heaps;
mod infinitesimals;
mod integers;
mod lists;
mod loony;
mod loopy;
mod misere;
mod primes;
pub mod rulesets;
mod surreal;
mod temperature;
mod texts;

use std::sync::LazyLock;

pub use arguments::{Call, Given};
pub use heaps::position as heap_position;
use upstar_game::Game;
use upstar_rules::goal::{GOAL_GAMES, PositionalGame};
use upstar_rules::heap::{NAMED_HEAP_GAMES, NamedHeapGame};
use upstar_rules::{Entry, Listing};
use upstar_solve::Components;
use upstar_value::loopy::Loopy;
use upstar_value::{Outcome, Player, Surreal, Value};

use crate::Result;
use crate::heap_game::HeapGame;
use crate::object::Object;

pub struct Function {
    pub name: &'static str,
    /// A name that ends in `?` is optional, and one that ends in `...` repeats.
    pub parameters: &'static [&'static str],
    pub help: &'static str,
    /// An expression, and what it prints.
    pub example: [&'static str; 2],
    run: fn(&mut Call) -> Result<Object>,
}

/// The functions, under the headings of the reference page.
pub const TOPICS: &[(&str, &[Function])] = &[
    ("Games", games::FUNCTIONS),
    ("Making and changing rulesets", rulesets::FUNCTIONS),
    ("Heap games", heaps::FUNCTIONS),
    ("Temperature", temperature::FUNCTIONS),
    ("Infinitesimals and products", infinitesimals::FUNCTIONS),
    ("Misère play", misere::FUNCTIONS),
    ("Loopy games", loopy::FUNCTIONS),
    ("Loony positions", loony::FUNCTIONS),
    ("Surreal numbers and nim arithmetic", surreal::FUNCTIONS),
    ("Go", go::FUNCTIONS),
    ("Bidding", bidding::FUNCTIONS),
    ("Kinds of value", infinitesimals::TESTS),
    ("Numbers", integers::FUNCTIONS),
    ("Lists", lists::FUNCTIONS),
    ("Texts and graphs", texts::FUNCTIONS),
];

/// The parameters of every heap ruleset.
pub const HEAPS: &[&str] = &["heap..."];

static RULESETS: LazyLock<Vec<Entry<Components>>> = LazyLock::new(upstar_library::rulesets);

/// Each name, what it stands for, and its meaning. A word holds the place of a game that no constant can.
pub const CONSTANTS: &[(&str, Object, &str)] = &[
    (
        "L",
        Object::Outcome(Outcome::Left),
        "The outcome in which Left wins, whoever starts.",
    ),
    (
        "R",
        Object::Outcome(Outcome::Right),
        "The outcome in which Right wins, whoever starts.",
    ),
    (
        "N",
        Object::Outcome(Outcome::Next),
        "The outcome in which the next player to move wins.",
    ),
    (
        "P",
        Object::Outcome(Outcome::Previous),
        "The outcome in which the next player to move loses.",
    ),
    (
        "D",
        Object::Outcome(Outcome::Draw),
        "The outcome that is a draw, whoever starts.",
    ),
    (
        "LD",
        Object::Outcome(Outcome::LeftDraw),
        "Left wins if Left starts, and it is a draw if Right starts.",
    ),
    (
        "RD",
        Object::Outcome(Outcome::RightDraw),
        "Right wins if Left starts, and it is a draw if Right starts.",
    ),
    (
        "DL",
        Object::Outcome(Outcome::DrawLeft),
        "It is a draw if Left starts, and Left wins if Right starts.",
    ),
    (
        "DR",
        Object::Outcome(Outcome::DrawRight),
        "It is a draw if Left starts, and Right wins if Right starts.",
    ),
    (
        "left",
        Object::Player(Player::Left),
        "The player whom positive values favour.",
    ),
    (
        "right",
        Object::Player(Player::Right),
        "The player whom negative values favour.",
    ),
    (
        "draw",
        Object::Word("draw"),
        "The result of an auction that neither player need lose.",
    ),
    (
        "undetermined",
        Object::Word("undetermined"),
        "The result of an auction in which it matters who shows a bid first.",
    ),
    (
        "true",
        Object::Truth(true),
        "What a test gives when it holds.",
    ),
    (
        "false",
        Object::Truth(false),
        "What a test gives when it fails.",
    ),
    ("star", Object::Value(Value::STAR), "The game `*`."),
    ("up", Object::Value(Value::UP), "The game `^`."),
    ("down", Object::Value(Value::DOWN), "The game `v`."),
    (
        "pass",
        Object::Word(crate::eval::PASS),
        "In braces, the move that changes nothing.",
    ),
    (
        "on",
        Object::Word("on"),
        "The game `{pass|}`, which is greater than every other.",
    ),
    ("off", Object::Word("off"), "The game `{|pass}`."),
    ("over", Object::Word("over"), "The game `{0|pass}`."),
    ("under", Object::Word("under"), "The game `{pass|0}`."),
    ("upon", Object::Word("upon"), "The game `{pass|*}`."),
    (
        "dud",
        Object::Word("dud"),
        "The game `{pass|pass}`, which makes every sum a draw.",
    ),
    (
        "loony",
        Object::Word("loony"),
        "The value of a position from which whoever starts wins, whatever is added.",
    ),
    (
        "omega",
        Object::Word("omega"),
        "The simplest infinite number, also written ω.",
    ),
];

/// Something built in that takes arguments.
#[derive(Clone, Copy)]
pub enum Builtin {
    Function(&'static Function),
    Ruleset(&'static Entry<Components>),
    HeapGame(&'static NamedHeapGame),
    PositionalGame(&'static Listing<PositionalGame>),
}

impl Builtin {
    pub fn all() -> impl Iterator<Item = Builtin> {
        let functions = TOPICS
            .iter()
            .flat_map(|(_, functions)| functions.iter().map(Builtin::Function));
        functions.chain(Builtin::rulesets())
    }

    pub fn rulesets() -> impl Iterator<Item = Builtin> {
        RULESETS
            .iter()
            .map(Builtin::Ruleset)
            .chain(NAMED_HEAP_GAMES.iter().map(Builtin::HeapGame))
            .chain(GOAL_GAMES.iter().map(Builtin::PositionalGame))
    }

    pub fn name(self) -> &'static str {
        match self {
            Builtin::Function(function) => function.name,
            Builtin::Ruleset(Listing { name, .. })
            | Builtin::PositionalGame(Listing { name, .. }) => name,
            Builtin::HeapGame(named) => named.name,
        }
    }

    pub fn kind(self) -> &'static str {
        if matches!(self, Builtin::Function(_)) {
            "function"
        } else {
            "ruleset"
        }
    }

    pub fn signatures(self) -> &'static [&'static [&'static str]] {
        match self {
            Builtin::Function(function) => std::slice::from_ref(&function.parameters),
            Builtin::Ruleset(Listing { signatures, .. })
            | Builtin::PositionalGame(Listing { signatures, .. }) => signatures,
            Builtin::HeapGame(_) => &[HEAPS],
        }
    }

    /// Each way to call it.
    pub fn usage(self) -> Vec<String> {
        self.signatures()
            .iter()
            .map(|parameters| format!("{}({})", self.name(), parameters.join(", ")))
            .collect()
    }

    pub fn help(self) -> String {
        match self {
            Builtin::Function(function) => function.help.into(),
            Builtin::Ruleset(Listing { rules, source, .. })
            | Builtin::PositionalGame(Listing { rules, source, .. }) => {
                format!("{rules} ({source}.)")
            }
            Builtin::HeapGame(named) => {
                format!("{} Its code is {}.", named.description, named.code)
            }
        }
    }

    pub fn example(self) -> [&'static str; 2] {
        match self {
            Builtin::Function(function) => function.example,
            Builtin::Ruleset(Listing { example, .. })
            | Builtin::PositionalGame(Listing { example, .. }) => *example,
            Builtin::HeapGame(named) => named.example,
        }
    }

    pub fn run(self, call: &mut Call) -> Result<Object> {
        match self {
            Builtin::Function(function) => (function.run)(call),
            Builtin::Ruleset(entry) => {
                rulesets::position(entry.name, entry.signatures[0], call, |arguments| {
                    Ok((
                        (entry.build)(arguments)?,
                        rulesets::origin(entry, arguments),
                    ))
                })
                .and_then(|position| rulesets::vetted(call.solver(), position, false))
            }
            Builtin::PositionalGame(entry) => {
                let (label, position) = rulesets::build(entry.name, &[], call, entry.build)?;
                Ok(Game::positional(&label, position).into())
            }
            Builtin::HeapGame(named) => {
                heaps::position(&HeapGame::new(named.name.into(), named.rules()), call)
            }
        }
    }
}

/// Letter case matters only for the outcomes, so that `n` and `p` are free.
pub fn is_spelling(known: &str, name: &str) -> bool {
    known == name || (known.starts_with(char::is_lowercase) && known.eq_ignore_ascii_case(name))
}

/// The constant with this name, if it is a game that no `const` can hold.
fn game_constant(name: &str) -> Option<Object> {
    match name {
        "omega" => Some(Surreal::omega().into()),
        "loony" => Some(Game::loony().into()),
        _ => Some(Game::from_loopy_value(Loopy::named(name)?).into()),
    }
}

pub fn look_up(name: &str) -> Option<Object> {
    let constant = CONSTANTS
        .iter()
        .find(|(known, ..)| is_spelling(known, name))
        .map(|(known, object, _)| game_constant(known).unwrap_or_else(|| object.clone()));
    constant.or_else(|| {
        Builtin::all()
            .find(|builtin| is_spelling(builtin.name(), name))
            .map(Object::Builtin)
    })
}

pub fn names() -> impl Iterator<Item = &'static str> {
    Builtin::all()
        .map(Builtin::name)
        .chain(CONSTANTS.iter().map(|(name, ..)| *name))
}

/// The known name that `unknown` is most likely a slip for.
pub fn suggestion<'a>(unknown: &str, own_names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let plain = |name: &str| {
        name.chars()
            .filter(|&c| c != '_')
            .take(40)
            .collect::<String>()
            .to_lowercase()
    };
    let unknown = plain(unknown);
    let distance = |name: &str| match plain(name) {
        name if unknown.len() >= 4 && name.len() > unknown.len() && name.contains(&unknown) => 1,
        name => strsim::osa_distance(&name, &unknown),
    };
    let nearest = own_names
        .chain(names().map(|name| -> &'a str { name }))
        .min_by_key(|name| (distance(name), name.len(), *name))?;
    (distance(nearest) <= unknown.len().div_ceil(3).min(unknown.len() / 2)).then_some(nearest)
}
