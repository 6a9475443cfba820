//! A board, or a part of one, and the rules of play.

use upstar_value::{ByPlayer, Player};

use crate::colour;
use crate::points::{Layout, Points, Set};

const COLUMN_NAMES: &str = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

/// How points are named.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Naming {
    /// As players do: the numbers of the first column, from 0, and of the top row, from 1 at the bottom.
    Players(usize, usize),
    /// As the calculator does for every board, from `a1` at the top left.
    Calculator,
}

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

impl Layout for Goban {
    type Set = Points;

    fn around(&self, set: Points) -> Points {
        (set.shifted(1) | set.shifted(self.columns + 1)) & self.points
    }
}

impl Goban {
    /// An empty rectangle, if it fits. `open` says whether the board goes on above, below, to the left and to the right.
    pub(crate) fn new(
        rows: usize,
        columns: usize,
        open: [bool; 4],
        naming: Naming,
    ) -> Option<Goban> {
        (columns <= 62 && rows * (columns + 1) <= Points::CAPACITY).then_some(())?;
        let mut board = Goban {
            rows,
            columns,
            points: Points::default(),
            border: Points::default(),
            stones: ByPlayer::default(),
            ko: None,
            naming,
        };
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)))
        {
            let (point, sides) = (
                Points::single(board.index(row, column)),
                [
                    row == 0,
                    row + 1 == rows,
                    column == 0,
                    column + 1 == columns,
                ],
            );
            board.points = board.points | point;
            if sides
                .into_iter()
                .zip(open)
                .any(|(is_on, is_open)| is_on && is_open)
            {
                board.border = board.border | point;
            }
        }
        Some(board)
    }

    pub(crate) fn index(&self, row: usize, column: usize) -> usize {
        row * (self.columns + 1) + column
    }

    pub(crate) fn place(&self, point: usize) -> (usize, usize) {
        (point / (self.columns + 1), point % (self.columns + 1))
    }

    pub(crate) fn column_name(&self, column: usize) -> String {
        match self.naming {
            Naming::Players(first, _) => COLUMN_NAMES[first + column..][..1].into(),
            Naming::Calculator => upstar_rules::Cell::column_name(column),
        }
    }

    pub(crate) fn row_name(&self, row: usize) -> usize {
        if let Naming::Players(_, top) = self.naming {
            top - row
        } else {
            row + 1
        }
    }

    pub(crate) fn name(&self, point: usize) -> String {
        let (row, column) = self.place(point);
        format!("{}{}", self.column_name(column), self.row_name(row))
    }

    pub(crate) fn names(&self, points: Points) -> Vec<String> {
        points.each().map(|point| self.name(point)).collect()
    }

    pub(crate) fn named(&self, name: &str) -> Option<usize> {
        self.points
            .each()
            .find(|&point| self.name(point).eq_ignore_ascii_case(name.trim()))
    }

    pub(crate) fn all_stones(&self) -> Points {
        self.stones.0[0] | self.stones.0[1]
    }

    pub(crate) fn empty(&self) -> Points {
        self.points - self.all_stones()
    }

    pub(crate) fn owner(&self, point: usize) -> Option<Player> {
        Player::BOTH
            .into_iter()
            .find(|&player| self.stones[player].has(point))
    }

    /// The whole chains of those stones that are among `seeds`.
    pub(crate) fn chains_at(&self, seeds: Points) -> Points {
        self.stones
            .0
            .iter()
            .map(|&stones| self.flood(seeds & stones, stones))
            .collect()
    }

    pub(crate) fn chains(&self) -> impl Iterator<Item = (Player, Points)> {
        Player::BOTH.into_iter().flat_map(|player| {
            self.pieces(self.stones[player])
                .map(move |chain| (player, chain))
        })
    }

    /// The chains that some stones make by themselves.
    pub(crate) fn chains_among(&self, stones: Points) -> impl Iterator<Item = Points> {
        self.stones
            .0
            .into_iter()
            .flat_map(move |own| self.pieces(own & stones))
    }

    pub(crate) fn liberties(&self, chain: Points) -> Points {
        self.around(chain) & self.empty()
    }

    /// A player's stones that have no liberty, on the board or beyond its border.
    fn breathless(&self, player: Player) -> Points {
        self.stones[player]
            - self.flood(
                (self.around(self.empty()) | self.border) & self.stones[player],
                self.stones[player],
            )
    }

    pub(crate) fn set(&mut self, points: Points, owner: Option<Player>) {
        self.stones = ByPlayer::from_fn(|player| {
            if owner == Some(player) {
                self.stones[player] | points
            } else {
                self.stones[player] - points
            }
        });
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        match Player::BOTH
            .into_iter()
            .find_map(|player| Some((player, self.breathless(player).first()?)))
        {
            Some((player, point)) => Err(format!(
                "{}'s chain at {} has no liberty",
                colour(player),
                self.name(point)
            )),
            None => Ok(()),
        }
    }

    /// The board after a move at an empty point, unless it is suicide. Chains that meet `immortal` are not captured.
    pub(crate) fn with_move(
        &self,
        player: Player,
        point: usize,
        immortal: Points,
    ) -> Option<Goban> {
        let stone = Points::single(point);
        let near = self.around(stone);
        let mut next = self.clone();
        next.set(stone, Some(player));
        let breathing = self.around(next.empty()) | immortal | self.border;
        let enemies = self.stones[player.opponent()];
        let pressed = self.flood(near & (enemies - breathing), enemies);
        let captured = pressed - self.flood(pressed & breathing, pressed);
        next.set(captured, None);
        if captured.is_empty() && !self.flood(stone, next.stones[player]).meets(breathing) {
            return None;
        }
        let is_ko = captured.count() == 1
            && near - enemies == Points::default()
            && !stone.meets(self.border);
        next.ko = captured.first().filter(|_| is_ko);
        Some(next)
    }

    /// Makes a move, and returns the stones that it captures. A ko may be taken back at once, since records show that it was.
    pub(crate) fn play(&mut self, player: Player, point: usize) -> Result<Points, String> {
        let (mover, name) = (colour(player), self.name(point));
        if self.owner(point).is_some() {
            return Err(format!(
                "{mover} plays at {name}, where there is a stone already"
            ));
        }
        let next = self.with_move(player, point, Points::default());
        let next = next.ok_or_else(|| format!("{mover}'s move at {name} is suicide"))?;
        let captured = self.all_stones() - next.all_stones();
        *self = next;
        Ok(captured)
    }

    /// A point's name, or "pass".
    pub(crate) fn move_name(&self, point: Option<usize>) -> String {
        point.map_or("pass".into(), |point| self.name(point))
    }
}
