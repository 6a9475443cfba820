//! A strategy that is written as an expression.

use std::collections::BTreeSet;

use upstar_game::{Game, Referee, Successor};
use upstar_lang::eval::{Evaluator, Names};
use upstar_lang::object::Object;
use upstar_lang::syntax::{Node, NodeId, Operator, Tree};
use upstar_solve::Solver;
use upstar_teach::{NamedRule, Periodicity, Turn};

use super::subject::{SIZE, is_size};
use crate::Result;

/// The name of the opponent's last take.
const TAKE: &str = "k";
/// The names of the first heaps.
const HEAP_NAMES: [&str; 3] = ["a", "b", "c"];
/// Besides the size, these show how large a single heap is.
const WINDOWS_ON_A_HEAP: [&str; 3] = ["G", "a", "heaps"];

/// An expression that picks a move, or that is true of the positions to leave.
pub(super) struct Formula<'a> {
    pub(super) tree: Tree,
    pub(super) root: NodeId,
    pub(super) names: &'a Names,
    /// Whether it is known to be a test of the positions to leave. That shows when it first comes
    /// to true or false.
    pub(super) is_test: bool,
}

/// The names by which a formula sees a position.
fn locals(solver: &mut Solver, game: &Game, turn: Turn) -> Result<Names> {
    let mut locals = Names::default();
    locals.insert("G".into(), game.clone().into());
    locals.insert("me".into(), Object::Player(turn.player));
    if let Some(taken) = turn.taken {
        locals.insert(TAKE.into(), Object::integer(taken));
    }
    if let Some(heaps) = upstar_teach::numbers(game) {
        let total: u128 = heaps.iter().copied().map(u128::from).sum();
        locals.insert(SIZE.into(), Object::integer(total));
        for (index, name) in HEAP_NAMES.into_iter().enumerate() {
            let heap = heaps.get(index).copied().unwrap_or(0);
            locals.insert(name.into(), Object::integer(heap));
        }
        let heaps = Object::list(solver, heaps.into_iter().map(Object::integer))?;
        locals.insert("heaps".into(), heaps);
    } else if let Some(board) = upstar_teach::only_board(game) {
        locals.insert("board".into(), Object::Text(board.to_string().into()));
    }
    Ok(locals)
}

/// The words of a move, without the capitals and spaces that people vary.
fn plain(text: &str) -> String {
    text.to_lowercase().split_whitespace().collect()
}

impl Formula<'_> {
    fn at(&self, solver: &mut Solver, game: &Game, turn: Turn) -> Result<Object> {
        let locals = locals(solver, game, turn)?;
        let mut evaluator = Evaluator::new(solver, self.names).with_locals(locals);
        evaluator.evaluate(&self.tree, self.root)
    }

    /// For each of the moves from `game`, whether the formula allows it.
    pub(super) fn choose(
        &mut self,
        referee: &mut Referee,
        game: &Game,
        turn: Turn,
        moves: &[Successor],
    ) -> Result<Vec<bool>> {
        if !self.is_test {
            match self.at(referee.solver(), game, turn)? {
                Object::Truth(_) => self.is_test = true,
                pick => return picked_moves(referee, game, &pick, moves),
            }
        }
        let passes = |made: &Successor| self.at(referee.solver(), &made.next, turn)?.to_truth();
        moves.iter().map(passes).collect()
    }

    /// Whether it uses the name of the opponent's take, with no meaning of its own for that.
    pub(super) fn sees_take(&self) -> bool {
        self.tree.mentions(TAKE) && !self.tree.binds(TAKE) && !self.names.contains_key(TAKE)
    }

    /// It is known if the position is seen only through `n mod` some numbers.
    pub(super) fn periodicity(&self) -> Option<Periodicity> {
        let moduli = Vec::from_iter(self.tree.nodes().filter_map(|node| self.modulus(node)));
        let size_count = self.tree.nodes().filter(|node| is_size(node)).count();
        let sees_more = size_count != moduli.len()
            || WINDOWS_ON_A_HEAP
                .iter()
                .any(|name| self.tree.mentions(name));
        if sees_more {
            return None;
        }
        let mut distinct = BTreeSet::from_iter(moduli).into_iter();
        distinct.try_fold(1, u64::checked_mul).map(Periodicity)
    }

    /// The number, if this node is `n mod` a whole number.
    fn modulus(&self, node: &Node) -> Option<u64> {
        if let Node::Binary(Operator::Mod, left, right) = node
            && is_size(self.tree.node(*left))
            && let Node::Number(modulus) = self.tree.node(*right)
            && modulus.is_int()
        {
            u64::try_from(modulus.numerator()).ok()
        } else {
            None
        }
    }
}

/// For each move, whether it is one that these words or this number of counters stand for.
fn picked_moves(
    referee: &mut Referee,
    game: &Game,
    pick: &Object,
    moves: &[Successor],
) -> Result<Vec<bool>> {
    match pick {
        Object::Text(text) | Object::Words(text) => {
            let wanted = plain(text);
            Ok(moves
                .iter()
                .map(|made| plain(&made.text) == wanted)
                .collect())
        }
        Object::Number(_) if upstar_teach::numbers(game).is_some() => {
            Ok(match u64::try_from(pick.to_integer(referee.solver())?) {
                Ok(amount) => NamedRule::Exactly(amount).choose(referee, game, moves),
                Err(_) => vec![false; moves.len()],
            })
        }
        other => {
            Err(other.mismatch("true or false, a number of counters to take, or a move in quotes"))
        }
    }
}
