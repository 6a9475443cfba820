//! The built-in names that take no arguments.

use upstar_game::Game;
use upstar_value::loopy::Loopy;
use upstar_value::{Outcome, Player, Surreal, Value};

use crate::object::{Object, PASS};

/// A name, what makes the object that it stands for, and its meaning.
type Constant = (&'static str, fn() -> Object, &'static str);

pub(crate) const CONSTANTS: &[Constant] = &[
    (
        "L",
        || Object::Outcome(Outcome::Left),
        "The outcome in which Left wins, whoever starts.",
    ),
    (
        "R",
        || Object::Outcome(Outcome::Right),
        "The outcome in which Right wins, whoever starts.",
    ),
    (
        "N",
        || Object::Outcome(Outcome::Next),
        "The outcome in which the next player to move wins.",
    ),
    (
        "P",
        || Object::Outcome(Outcome::Previous),
        "The outcome in which the next player to move loses.",
    ),
    (
        "D",
        || Object::Outcome(Outcome::Draw),
        "The outcome that is a draw, whoever starts.",
    ),
    (
        "LD",
        || Object::Outcome(Outcome::LeftDraw),
        "Left wins if Left starts, and it is a draw if Right starts.",
    ),
    (
        "RD",
        || Object::Outcome(Outcome::RightDraw),
        "Right wins if Left starts, and it is a draw if Right starts.",
    ),
    (
        "DL",
        || Object::Outcome(Outcome::DrawLeft),
        "It is a draw if Left starts, and Left wins if Right starts.",
    ),
    (
        "DR",
        || Object::Outcome(Outcome::DrawRight),
        "It is a draw if Left starts, and Right wins if Right starts.",
    ),
    (
        "left",
        || Object::Player(Player::Left),
        "The player whom positive values favour.",
    ),
    (
        "right",
        || Object::Player(Player::Right),
        "The player whom negative values favour.",
    ),
    (
        "draw",
        || Object::Word("draw"),
        "The result of an auction that neither player need lose.",
    ),
    (
        "undetermined",
        || Object::Word("undetermined"),
        "The result of an auction in which it matters who shows a bid first.",
    ),
    (
        "true",
        || Object::Truth(true),
        "What a test gives when it holds.",
    ),
    (
        "false",
        || Object::Truth(false),
        "What a test gives when it fails.",
    ),
    ("star", || Object::Value(Value::STAR), "The game `*`."),
    ("up", || Object::Value(Value::UP), "The game `^`."),
    ("down", || Object::Value(Value::DOWN), "The game `v`."),
    (
        "pass",
        || Object::Word(PASS),
        "In braces, the move that changes nothing.",
    ),
    (
        "on",
        || loopy("on"),
        "The game `{pass|}`, which is greater than every other.",
    ),
    ("off", || loopy("off"), "The game `{|pass}`."),
    ("over", || loopy("over"), "The game `{0|pass}`."),
    ("under", || loopy("under"), "The game `{pass|0}`."),
    ("upon", || loopy("upon"), "The game `{pass|*}`."),
    (
        "dud",
        || loopy("dud"),
        "The game `{pass|pass}`, which makes every sum a draw.",
    ),
    (
        "loony",
        || Game::loony().into(),
        "The value of a position from which whoever starts wins, whatever is added.",
    ),
    (
        "omega",
        || Surreal::omega().into(),
        "The simplest infinite number, also written ω.",
    ),
];

fn loopy(name: &str) -> Object {
    let value = Loopy::named(name).expect("the engine knows each loopy constant by its name");
    Game::from_loopy_value(value).into()
}
