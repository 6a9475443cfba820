//! A board, or a part of one, and the rules of play.

use serde::Serialize;
use upstar_rules::Cell;
use upstar_value::{ByPlayer, Player};

use crate::points::{Adjacency, PointSet, Points, of_either};

/// The side of a full board, which is the largest that a file may have.
pub(crate) const FULL_SIZE: usize = 19;
/// The step from a row to the next must be a shift within one word.
const MOST_COLUMNS: usize = 62;
/// Players leave out I.
const COLUMN_NAMES: &str = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

pub(crate) fn colour_name(player: Player) -> &'static str {
    player.pick("Black", "White")
}

/// How points are named.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Naming {
    /// As players do, from `A1` at the bottom left of a whole board, of which this may be a part.
    Players {
        /// How many columns lie to the left of this part.
        first_column: usize,
        /// The number that its top row is called by.
        top_row: usize,
    },
    /// As the calculator does for every board, from `a1` at the top left.
    Calculator,
}

/// The sides of a diagram beyond which the board goes on, unseen.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct OpenSides {
    pub(crate) top: bool,
    pub(crate) bottom: bool,
    pub(crate) left: bool,
    pub(crate) right: bool,
}

impl OpenSides {
    pub(crate) const NONE: OpenSides = OpenSides {
        top: false,
        bottom: false,
        left: false,
        right: false,
    };
    pub(crate) const ALL: OpenSides = OpenSides {
        top: true,
        bottom: true,
        left: true,
        right: true,
    };
}

/// A board with its stones. A point is an index into [`Points`].
#[derive(Clone, Debug)]
pub(crate) struct Goban {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) points: Points,
    /// The points beyond which the board goes on, unseen.
    pub(crate) border: Points,
    pub(crate) stones: ByPlayer<Points>,
    /// Where the stone that has just taken a ko could be taken back.
    pub(crate) ko: Option<usize>,
    pub(crate) naming: Naming,
}

impl Adjacency for Goban {
    type Set = Points;

    fn neighbours(&self, set: Points) -> Points {
        (set.shifted_both_ways(1) | set.shifted_both_ways(self.stride())) & self.points
    }
}

/// The points and their names.
impl Goban {
    /// An empty rectangle, if it fits.
    pub(crate) fn new(
        rows: usize,
        columns: usize,
        open: OpenSides,
        naming: Naming,
    ) -> Option<Goban> {
        if columns > MOST_COLUMNS || rows * (columns + 1) > Points::CAPACITY {
            return None;
        }
        let mut board = Goban {
            rows,
            columns,
            points: Points::NONE,
            border: Points::NONE,
            stones: ByPlayer::default(),
            ko: None,
            naming,
        };
        for row in 0..rows {
            for column in 0..columns {
                let point = board.point(row, column);
                board.points.insert(point);
                if board.is_on_side(point, open) {
                    board.border.insert(point);
                }
            }
        }
        Some(board)
    }

    pub(crate) fn is_on_side(&self, point: usize, sides: OpenSides) -> bool {
        let Cell { row, column } = self.cell(point);
        (sides.top && row == 0)
            || (sides.bottom && row + 1 == self.rows)
            || (sides.left && column == 0)
            || (sides.right && column + 1 == self.columns)
    }

    /// The sides that belong to the border all along.
    pub(crate) fn open_sides(&self) -> OpenSides {
        let is_border = |row, column| self.border.contains(self.point(row, column));
        let is_open_row = |row| (0..self.columns).all(|column| is_border(row, column));
        let is_open_column = |column| (0..self.rows).all(|row| is_border(row, column));
        OpenSides {
            top: is_open_row(0),
            bottom: is_open_row(self.rows - 1),
            left: is_open_column(0),
            right: is_open_column(self.columns - 1),
        }
    }

    /// The step from a point to the one below it.
    pub(crate) fn stride(&self) -> usize {
        self.columns + 1
    }

    /// The point in a row and a column, which count from 0 at the top left.
    pub(crate) fn point(&self, row: usize, column: usize) -> usize {
        row * self.stride() + column
    }

    pub(crate) fn cell(&self, point: usize) -> Cell {
        Cell {
            row: point / self.stride(),
            column: point % self.stride(),
        }
    }

    pub(crate) fn column_name(&self, column: usize) -> String {
        match self.naming {
            Naming::Players { first_column, .. } => {
                char::from(COLUMN_NAMES.as_bytes()[first_column + column]).into()
            }
            Naming::Calculator => Cell::column_name(column),
        }
    }

    pub(crate) fn column_names(&self) -> Vec<String> {
        let columns = 0..self.columns;
        columns.map(|column| self.column_name(column)).collect()
    }

    pub(crate) fn row_name(&self, row: usize) -> String {
        match self.naming {
            Naming::Players { top_row, .. } => (top_row - row).to_string(),
            Naming::Calculator => (row + 1).to_string(),
        }
    }

    pub(crate) fn name(&self, point: usize) -> String {
        let Cell { row, column } = self.cell(point);
        self.column_name(column) + &self.row_name(row)
    }

    pub(crate) fn names(&self, points: Points) -> Vec<String> {
        points.iter().map(|point| self.name(point)).collect()
    }

    /// A point's name, or "pass".
    pub(crate) fn move_name(&self, point: Option<usize>) -> String {
        point.map_or("pass".into(), |point| self.name(point))
    }

    pub(crate) fn point_named(&self, name: &str) -> Option<usize> {
        let has_name = |&point: &usize| self.name(point).eq_ignore_ascii_case(name.trim());
        self.points.iter().find(has_name)
    }
}

/// The stones and the rules.
impl Goban {
    pub(crate) fn all_stones(&self) -> Points {
        of_either(self.stones)
    }

    pub(crate) fn empty(&self) -> Points {
        self.points - self.all_stones()
    }

    pub(crate) fn owner(&self, point: usize) -> Option<Player> {
        Player::BOTH
            .into_iter()
            .find(|&player| self.stones[player].contains(point))
    }

    /// Each player's stones among some points.
    pub(crate) fn stones_among(&self, points: Points) -> ByPlayer<Points> {
        ByPlayer::from_fn(|player| self.stones[player] & points)
    }

    /// The whole chains of those stones that are among `seeds`.
    pub(crate) fn chains_at(&self, seeds: Points) -> Points {
        let chains = |stones: &Points| self.flood(seeds & *stones, *stones);
        self.stones.0.iter().map(chains).collect()
    }

    /// Every chain with its owner, Black's first.
    pub(crate) fn chains(&self) -> impl Iterator<Item = (Player, Points)> {
        Player::BOTH.into_iter().flat_map(|owner| {
            let chains = self.components(self.stones[owner]);
            chains.map(move |chain| (owner, chain))
        })
    }

    /// The chains that the stones among some points make by themselves, Black's first.
    pub(crate) fn chains_among(&self, points: Points) -> impl Iterator<Item = Points> {
        let stones = self.stones_among(points).0;
        stones.into_iter().flat_map(|own| self.components(own))
    }

    /// The empty points next to some points.
    pub(crate) fn liberties(&self, chain: Points) -> Points {
        self.neighbours(chain) & self.empty()
    }

    /// A player's stones that have no liberty, and are joined to none of the `immortal` points and
    /// to nothing beyond the border.
    pub(crate) fn without_liberties(&self, player: Player, immortal: Points) -> Points {
        let stones = self.stones[player];
        let breathing = self.neighbours(self.empty()) | self.border | immortal;
        stones - self.flood(breathing & stones, stones)
    }

    /// Puts a player's stones on some points, or clears them. Nothing is captured.
    pub(crate) fn set(&mut self, points: Points, owner: Option<Player>) {
        for player in Player::BOTH {
            self.stones[player] -= points;
        }
        if let Some(owner) = owner {
            self.stones[owner] |= points;
        }
    }

    /// Refuses a position in which some chain has no liberty.
    pub(crate) fn check_legal(&self) -> Result<(), String> {
        for player in Player::BOTH {
            if let Some(point) = self.without_liberties(player, Points::NONE).first() {
                let owner = colour_name(player);
                let name = self.name(point);
                return Err(format!("{owner}'s chain at {name} has no liberty"));
            }
        }
        Ok(())
    }

    /// The board after a move at an empty point, unless it is suicide. Chains that meet `immortal`
    /// are not captured.
    pub(crate) fn with_move(
        &self,
        player: Player,
        point: usize,
        immortal: Points,
    ) -> Option<Goban> {
        let stone = Points::single(point);
        let near = self.neighbours(stone);
        let mut next = self.clone();
        next.stones[player] |= stone;

        // Only a chain that touches the move with a stone that has no liberty itself can die.
        let breathing = self.neighbours(next.empty()) | immortal | self.border;
        let enemies = self.stones[player.opponent()];
        let pressed = self.flood(near & (enemies - breathing), enemies);
        let captured = pressed - self.flood(pressed & breathing, pressed);
        next.stones[player.opponent()] -= captured;

        if captured.is_empty() && !self.flood(stone, next.stones[player]).intersects(breathing) {
            return None;
        }
        let is_surrounded = (near - enemies).is_empty() && !stone.intersects(self.border);
        let takes_ko = captured.count() == 1 && is_surrounded;
        next.ko = captured.first().filter(|_| takes_ko);
        Some(next)
    }

    /// Makes a move, and returns the stones that it captures. A ko may be taken back at once,
    /// since records show that it was.
    pub(crate) fn play(&mut self, player: Player, point: usize) -> Result<Points, String> {
        let mover = colour_name(player);
        let name = self.name(point);
        if self.owner(point).is_some() {
            return Err(format!(
                "{mover} plays at {name}, where there is a stone already"
            ));
        }
        let Some(next) = self.with_move(player, point, Points::NONE) else {
            return Err(format!("{mover}'s move at {name} is suicide"));
        };
        let captured = self.all_stones() - next.all_stones();
        *self = next;
        Ok(captured)
    }
}
