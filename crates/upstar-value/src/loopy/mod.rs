//! Loopy games, in which play need not end. Endless play is a draw.
//!
//! A stopper is a game in which the players cannot go on moving in turn for ever. It has a canonical form.
//! The onside of a game is the stopper that it equals if Left is given the draws, and the offside
//! is Right's. A value is such a pair. See *Winning Ways*, chapter 11, and Siegel's *Combinatorial Game
//! Theory*, chapter VI.

mod arena;
mod moves;
mod order;
mod remoteness;
mod sides;
mod smith;
mod text;

use std::cmp::Ordering;

use crate::{ByPlayer, Outcome, Player, Result, Store, Value, Worker};

use arena::{Draft, Link, StopperArena};
pub use moves::{Moves, outcome};
pub use remoteness::{graph_of_stoppers, graph_of_sum, remoteness};
pub use smith::Smith;

/// A position of a stopper.
#[derive(Clone, Debug)]
enum Node {
    Short(Value),
    Loopy(ByPlayer<Vec<usize>>),
}

/// A canonical form. Its first node is the start.
#[derive(Clone, Debug)]
struct Stopper(Vec<Node>);

/// The value of a loopy game. Left's side is the onside.
#[derive(Clone, Debug)]
pub struct Loopy(ByPlayer<Stopper>);

/// An option in a game that is being put together.
#[derive(Clone)]
pub enum Choice {
    /// One of its own positions, by number.
    Position(usize),
    /// Any value.
    Value(Loopy),
}

impl From<Value> for Loopy {
    fn from(g: Value) -> Loopy {
        Loopy(ByPlayer::from_fn(|_| Stopper(vec![Node::Short(g)])))
    }
}

impl Stopper {
    /// The game in which `player` may pass, and the opponent may move to `other`.
    fn passing(player: Player, other: Option<Value>) -> Stopper {
        let start = Node::Loopy(ByPlayer::seen_by(
            player,
            vec![0],
            Vec::from_iter(other.map(|_| 1)),
        ));
        Stopper([start].into_iter().chain(other.map(Node::Short)).collect())
    }

    fn mapped(
        &self,
        sign: Player,
        mut short: impl FnMut(Value) -> Result<Value>,
    ) -> Result<Stopper> {
        let node = |node: &Node| match node {
            Node::Short(g) => short(*g).map(Node::Short),
            Node::Loopy(ByPlayer([left, right])) => Ok(Node::Loopy(ByPlayer::seen_by(
                sign,
                left.clone(),
                right.clone(),
            ))),
        };
        self.0.iter().map(node).collect::<Result<_>>().map(Stopper)
    }
}

/// The stoppers that have names: who may pass, and the other's option.
const NAMED: [(&str, Player, Option<Value>); 6] = [
    ("on", Player::Left, None),
    ("off", Player::Right, None),
    ("over", Player::Right, Some(Value::ZERO)),
    ("under", Player::Left, Some(Value::ZERO)),
    ("upon", Player::Left, Some(Value::STAR)),
    ("-upon", Player::Right, Some(Value::STAR)),
];

impl Loopy {
    /// The value with a name such as `over` or `dud`.
    pub fn named(name: &str) -> Option<Loopy> {
        match NAMED.iter().find(|named| named.0 == name) {
            Some(&(_, player, other)) => Some(Loopy(ByPlayer::from_fn(|_| {
                Stopper::passing(player, other)
            }))),
            None => (name == "dud")
                .then(|| Loopy(ByPlayer::from_fn(|player| Stopper::passing(player, None)))),
        }
    }

    /// The value of the first of some positions, which may be options of each other.
    pub fn new(worker: &mut Worker, positions: &[ByPlayer<Vec<Choice>>]) -> Result<Loopy> {
        Loopy::by_sides(worker, |arena, worker, side| {
            let mut link = |choice: &Choice| match choice {
                Choice::Position(number) => Ok(Link::Own(*number)),
                Choice::Value(value) => arena.enter(worker, &value.0[side]).map(Link::Done),
            };
            positions
                .iter()
                .map(|options| {
                    ByPlayer::try_from_fn(|player| options[player].iter().map(&mut link).collect())
                })
                .collect()
        })
    }

    /// The value of the first position of a graph of moves.
    pub fn from_moves(worker: &mut Worker, moves: &Moves) -> Result<Loopy> {
        let draft = |options: &ByPlayer<Vec<usize>>| {
            ByPlayer::from_fn(|player| {
                options[player]
                    .iter()
                    .map(|&next| Link::Own(next))
                    .collect()
            })
        };
        Loopy::by_sides(worker, |_, _, _| Ok(moves.iter().map(draft).collect()))
    }

    fn by_sides(
        worker: &mut Worker,
        mut drafts: impl FnMut(&mut StopperArena, &mut Worker, Player) -> Result<Vec<Draft>>,
    ) -> Result<Loopy> {
        let mut arena = StopperArena::new(worker);
        let side = |side| {
            let drafts = drafts(&mut arena, worker, side)?;
            let start = arena.side(worker, &drafts, side)?[0];
            Ok(arena.stopper(start))
        };
        ByPlayer::try_from_fn(side).map(Loopy)
    }

    /// The same value, if it is that of a short game.
    pub fn as_short(&self) -> Option<Value> {
        match self.0.0.each_ref().map(|stopper| &stopper.0[0]) {
            [Node::Short(g), Node::Short(h)] if g == h => Some(*g),
            _ => None,
        }
    }

    /// The onside for Left, and the offside for Right.
    #[must_use]
    pub fn side(&self, player: Player) -> Loopy {
        Loopy(ByPlayer::from_fn(|_| self.0[player].clone()))
    }

    /// The game with this onside and the other's offside, unless the onside is not at least as large.
    pub fn with_offside(&self, worker: &mut Worker, other: &Loopy) -> Result<Option<Loopy>> {
        let order = self
            .side(Player::Left)
            .compare(worker, &other.side(Player::Right))?;
        Ok(order.is_some_and(Ordering::is_ge).then(|| {
            Loopy(ByPlayer::new(
                self.0[Player::Left].clone(),
                other.0[Player::Right].clone(),
            ))
        }))
    }

    /// Whether its two sides are equal.
    pub fn is_stopper(&self, worker: &mut Worker) -> Result<bool> {
        Ok(self
            .side(Player::Left)
            .compare(worker, &self.side(Player::Right))?
            == Some(Ordering::Equal))
    }

    /// The options of a stopper's canonical form.
    pub fn options(&self, worker: &mut Worker, player: Player) -> Result<Vec<Loopy>> {
        let mut arena = StopperArena::new(worker);
        let start = arena.enter(worker, &self.0[Player::Left])?;
        let mut options = Vec::new();
        for &option in &arena.options(worker, start)?[player] {
            let option = Loopy(ByPlayer::from_fn(|_| arena.stopper(option)));
            options.push((option.text(worker, crate::Notation::Ascii)?, option));
        }
        options.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(options.into_iter().map(|(_, option)| option).collect())
    }

    /// The negative.
    pub fn negative(&self, worker: &mut Worker) -> Result<Loopy> {
        ByPlayer::try_from_fn(|side| {
            self.0[side.opponent()].mapped(Player::Right, |g| worker.neg(g))
        })
        .map(Loopy)
    }

    /// The sum. Each side is that side of the sum of the sides.
    pub fn plus(&self, worker: &mut Worker, other: &Loopy) -> Result<Loopy> {
        match (self.as_short(), other.as_short()) {
            (Some(g), Some(h)) => return worker.add(g, h).map(Loopy::from),
            (Some(Value::ZERO), _) => return Ok(other.clone()),
            (_, Some(Value::ZERO)) => return Ok(self.clone()),
            _ => {}
        }
        Loopy::by_sides(worker, |arena, worker, side| {
            let terms = [
                arena.enter(worker, &self.0[side])?,
                arena.enter(worker, &other.0[side])?,
            ];
            arena.sum(worker, terms)
        })
    }

    /// The order, or `None` if they are confused. One game is at least another if both its sides are.
    pub fn compare(&self, worker: &mut Worker, other: &Loopy) -> Result<Option<Ordering>> {
        let (mut arena, mut holds) = (StopperArena::new(worker), [true; 2]);
        for side in Player::BOTH {
            let (g, h) = (
                arena.enter(worker, &self.0[side])?,
                arena.enter(worker, &other.0[side])?,
            );
            for player in Player::BOTH {
                holds[player as usize] &= arena.is_as_good(worker, player, g, h)?;
            }
        }
        Ok(match holds {
            [true, true] => Some(Ordering::Equal),
            [true, false] => Some(Ordering::Greater),
            [false, true] => Some(Ordering::Less),
            [false, false] => None,
        })
    }

    /// Who wins. It is a draw where the two sides have different winners.
    pub fn outcome(&self, worker: &mut Worker) -> Result<Outcome> {
        let mut arena = StopperArena::new(worker);
        let (zero, sides) = (
            arena.short(Value::ZERO),
            ByPlayer::try_from_fn(|side| arena.enter(worker, &self.0[side]))?,
        );
        let winner = |first: Player| {
            let loses =
                ByPlayer::try_from_fn(|side| arena.is_as_good(worker, first, zero, sides[side]))?;
            Ok((loses.0[0] == loses.0[1])
                .then(|| if loses.0[0] { first.opponent() } else { first }))
        };
        ByPlayer::try_from_fn(winner).map(Outcome::from_winners)
    }

    /// The same value in the store of `worker`.
    pub fn import(&self, worker: &mut Worker, source: &Store) -> Result<Loopy> {
        ByPlayer::try_from_fn(|side| {
            self.0[side].mapped(Player::Left, |g| worker.import(source, g))
        })
        .map(Loopy)
    }

    /// Roughly the bytes that it takes.
    pub fn footprint(&self) -> usize {
        self.0.0.iter().map(|stopper| 128 * stopper.0.len()).sum()
    }
}
