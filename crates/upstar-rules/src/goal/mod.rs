//! Games in which players place stones in turn, and one wins by reaching a goal. They have winners
//! and perhaps draws, but no values.

mod connection;
mod hex;
mod in_a_row;
mod links;
mod y;

use std::sync::Arc;

use upstar_value::{ByPlayer, Player};

use crate::grid::Bits;
use crate::{Board, Cell, Change, Content, Listing, Mark, Move, Refusal};

/// A set of cells, which are numbered in reading order.
pub type Set = u128;
/// Each player's stones.
pub type Stones = ByPlayer<Set>;

/// What the rules can tell of a position without search.
///
/// A *carrier* is a set of empty cells within which the winner can win: the loser might as well be
/// given all the others. In a game where that does not hold, it is every cell.
pub enum Study {
    /// Whether the player to move gets what that player wants, and the winner's carrier.
    Decided(bool, Set),
    /// It takes a search.
    Open {
        /// A position with the same result, in which cells that are as good as taken are filled.
        stones: Stones,
        /// The filled cells that each player would have to defend.
        reserved: Stones,
        /// The moves worth trying, best first.
        moves: Vec<u32>,
        /// The opponent's carrier against all other moves.
        threats: Set,
    },
}

/// The rules of such a game on one board.
pub trait Goal: Send + Sync {
    /// Whether these stones of `player`'s have reached the goal.
    fn is_reached(&self, player: Player, stones: Set) -> bool;

    /// Whether a full board can have no winner.
    fn has_draws(&self) -> bool;

    /// Studies a position that nobody has won yet. `hero` wants to win, and the other player to prevent it.
    fn study(&self, stones: Stones, mover: Player, hero: Player) -> Study;

    /// Rearrangements of the cells that keep each player's goal, each as the image of every cell.
    fn symmetries(&self) -> Vec<Vec<u32>>;
}

/// A position of such a game.
#[derive(Clone)]
pub struct PositionalGame {
    /// The rules.
    pub goal: Arc<dyn Goal>,
    /// What tells these rules and this board from all others.
    pub identity: String,
    /// The name of the rules, and in k in a row, k.
    pub name: String,
    /// The board with its stones.
    pub board: Board,
    /// The same stones.
    pub stones: Stones,
    cells: Arc<[Cell]>,
}

fn cells_of(board: &Board) -> Result<Vec<Cell>, Refusal> {
    let cells: Vec<Cell> = board
        .cells()
        .filter(|&cell| board.at(cell) != Content::Blocked)
        .collect();
    match cells.len() {
        0 => Err(Refusal::forbidden("this board has no cells")),
        1..=128 => Ok(cells),
        _ => Err(Refusal::limit("a board of this game has at most 128 cells")),
    }
}

/// The set of those cells that pass a test.
fn set_of(cells: &[Cell], test: impl Fn(Cell) -> bool) -> Set {
    cells
        .iter()
        .rev()
        .fold(0, |set, &cell| set << 1 | Set::from(test(cell)))
}

/// Those maps that carry the cells onto themselves, as rearrangements.
fn rearrangements(cells: &[Cell], maps: &[&dyn Fn(Cell) -> Cell]) -> Vec<Vec<u32>> {
    maps.iter()
        .filter_map(|map| {
            cells
                .iter()
                .map(|&cell| Some(cells.binary_search(&map(cell)).ok()? as u32))
                .collect()
        })
        .collect()
}

impl PositionalGame {
    fn new(
        name: &str,
        goal: impl Goal + 'static,
        board: Board,
        cells: Vec<Cell>,
    ) -> Result<PositionalGame, Refusal> {
        let stones = ByPlayer::from_fn(|player| {
            set_of(&cells, |cell| board.at(cell) == Content::Piece(player))
        });
        if Player::BOTH
            .iter()
            .all(|&player| goal.is_reached(player, stones[player]))
        {
            return Err(Refusal::forbidden(
                "both players have won already, which cannot happen",
            ));
        }
        Ok(PositionalGame {
            goal: Arc::new(goal),
            identity: format!("{name} {cells:?}"),
            name: name.into(),
            board,
            stones,
            cells: cells.into(),
        })
    }

    /// The player who has reached the goal.
    pub fn winner(&self) -> Option<Player> {
        Player::BOTH
            .into_iter()
            .find(|&player| self.goal.is_reached(player, self.stones[player]))
    }

    /// The empty cells, unless the game is over.
    pub fn moves(&self) -> Vec<u32> {
        let taken = if self.winner().is_some() {
            Set::MAX
        } else {
            self.stones[Player::Left] | self.stones[Player::Right]
        };
        (0..self.cells.len() as u32)
            .filter(|&cell| !taken.meets(1 << cell))
            .collect()
    }

    /// A move in words, and the position that it leaves.
    pub fn play(&self, player: Player, cell: u32) -> (Move, PositionalGame) {
        let (mut next, square) = (self.clone(), self.cells[cell as usize]);
        next.stones[player] |= 1 << cell;
        next.board.set(square, Content::Piece(player));
        (
            Move {
                text: format!("play {square}"),
                change: Change::Squares(vec![(square, Mark::Put(Content::Piece(player)))]),
            },
            next,
        )
    }
}

/// The built-in games of this kind.
pub const GOAL_GAMES: &[Listing<PositionalGame>] =
    &[hex::ENTRY, in_a_row::ENTRY, in_a_row::TIC_TAC_TOE, y::ENTRY];
