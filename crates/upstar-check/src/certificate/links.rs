//! Virtual connections in Hex.
//!
//! A *link* between two ends says: if the holder has some stones, and the opponent has no cell of a
//! *carrier*, then the holder can see to it that the ends are joined once the board is full, even
//! if the opponent starts. They are joined by a chain of the holder's stones and sides, whoever has
//! the ends themselves. A stone to spare never does harm.

use super::checker::{Checker, Sum};
use super::syntax::{Aim, End, Label, LinkLine, TermName, Way};
use crate::Side;
use crate::budget::{LOOKUP, entry_bytes};
use crate::fault::{Result, invalid, require, within_limit};
use crate::rules::{Board, RHOMBUS};

/// A bit for each cell, in reading order.
type Cells = u128;

/// The size of a board, and the player whose links are meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Frame {
    rows: i32,
    columns: i32,
    holder: Side,
}

/// What a strategy needs of a position.
#[derive(Clone, Copy, Default)]
struct Needs {
    stones: Cells,
    carrier: Cells,
}

pub(super) struct Link {
    frame: Frame,
    ends: [End; 2],
    needs: Needs,
}

fn members(cells: Cells) -> impl Iterator<Item = i32> {
    (0..Cells::BITS as i32).filter(move |cell| cells >> cell & 1 == 1)
}

impl Frame {
    fn of(board: &Board, holder: Side) -> Result<Frame> {
        within_limit(
            board.area() <= Cells::BITS as usize,
            "links are for a board of at most 128 cells",
        )?;
        Ok(Frame {
            rows: board.rows(),
            columns: board.columns(),
            holder,
        })
    }

    fn cell(self, number: Label) -> Result<i32> {
        let index = number.index((self.rows * self.columns) as usize);
        Ok(index.ok_or_else(|| invalid("there is no such cell"))? as i32)
    }

    fn square(self, cell: i32) -> (i32, i32) {
        (cell / self.columns, cell % self.columns)
    }

    /// Whether two ends touch. Left's sides are the top and the bottom.
    fn touch(self, a: End, b: End) -> bool {
        let place = |cell: Label| self.cell(cell).map(|cell| self.square(cell)).ok();
        let line = |(row, column)| self.holder.pick(row, column);
        let last_line = line((self.rows, self.columns)) - 1;
        match (a, b) {
            (End::Cell(a), End::Cell(b)) => place(a)
                .zip(place(b))
                .is_some_and(|(a, b)| RHOMBUS.contains(&(a.0 - b.0, a.1 - b.1))),
            (End::Near, End::Cell(cell)) => place(cell).map(line) == Some(0),
            (End::Far, End::Cell(cell)) => place(cell).map(line) == Some(last_line),
            (End::Cell(_), side) => self.touch(side, a),
            _ => false,
        }
    }
}

impl Checker<'_> {
    /// The board of a term, if it is one of Hex.
    fn hex_board(&self, sum: &Sum) -> Result<Board> {
        match &sum.terms[..] {
            [term] if self.rules(term).features().is_hex => Ok(Board::read(term.position.text())),
            _ => Err(invalid("only Hex has links")),
        }
    }

    pub(super) fn accept_frame(&mut self, holder: Side, position: TermName) -> Result<()> {
        let sum = self.sum_as_named(&[position])?;
        self.frame = Some(Frame::of(&self.hex_board(&sum)?, holder)?);
        Ok(())
    }

    pub(super) fn accept_link(&mut self, label: Label, line: LinkLine) -> Result<()> {
        label.require_next(&self.links)?;
        let frame = self
            .frame
            .ok_or_else(|| invalid("a link needs a line `links` above it"))?;
        for end in line.ends {
            if let End::Cell(cell) = end {
                frame.cell(cell)?;
            }
        }
        let needs = match &line.ways[..] {
            [only] if only.key.is_none() => self.needs_of_way(frame, line.ends, only)?,
            ways => self.needs_of_choice(frame, line.ends, ways)?,
        };
        self.meter.keep(entry_bytes::<Link>())?;
        self.links.push(Link {
            frame,
            ends: line.ends,
            needs,
        });
        Ok(())
    }

    /// The OR rule. No move of the opponent's spoils every way, so the holder can take the key of
    /// one that is left.
    fn needs_of_choice(&self, frame: Frame, ends: [End; 2], ways: &[Way]) -> Result<Needs> {
        let mut all = Needs::default();
        let mut common = Cells::MAX;
        for (number, way) in (1..).zip(ways) {
            let at_way = |fault: crate::Fault| fault.at(format_args!("way {number}"));
            let key = way.key.ok_or_else(|| at_way(invalid("it has no key")))?;
            let key = 1 << frame.cell(key).map_err(at_way)?;
            let needs = self.needs_of_way(frame, ends, way).map_err(at_way)?;
            all.stones |= needs.stones & !key;
            all.carrier |= needs.carrier | key;
            common &= needs.carrier | key;
        }
        require(common & !all.stones == 0, "one move spoils every way")?;
        all.carrier &= !all.stones;
        Ok(all)
    }

    /// The AND rule, with the key as a stone. The holder answers a move in any link's carrier within
    /// that carrier, and so keeps them all.
    fn needs_of_way(&self, frame: Frame, ends: [End; 2], way: &Way) -> Result<Needs> {
        let mut links = Vec::new();
        let mut needs = Needs::default();
        for &label in &way.links {
            let link = &self.links[label.earlier(&self.links, "link")?];
            require(
                link.frame == frame,
                "that link is of another board or player",
            )?;
            needs.stones |= link.needs.stones;
            links.push(link);
        }
        for &stone in way.stones.iter().chain(&way.key) {
            needs.stones |= 1 << frame.cell(stone)?;
        }
        for link in &links {
            let carrier = link.needs.carrier & !needs.stones;
            require(needs.carrier & carrier == 0, "two links need the same cell")?;
            needs.carrier |= carrier;
        }

        let [start, goal] = ends;
        let stones = members(needs.stones).map(|cell| End::Cell(Label::of_index(cell as usize)));
        let mut unreached = Vec::from_iter(stones.chain([End::Near, End::Far, goal]));
        let mut waiting = vec![start];
        while let Some(from) = waiting.pop() {
            if from == goal {
                return Ok(needs);
            }
            self.meter
                .spend(LOOKUP * unreached.len() * (1 + links.len()))?;
            let is_linked = |to: End| {
                let joins = |link: &&Link| link.ends == [from, to] || link.ends == [to, from];
                links.iter().any(joins)
            };
            waiting
                .extend(unreached.extract_if(.., |&mut to| frame.touch(from, to) || is_linked(to)));
        }
        Err(invalid("its stones and links do not join the ends"))
    }

    /// A player who joins both sides on the full board has won, since the other then cannot have.
    pub(super) fn check_link(&self, sum: &Sum, mover: Side, aim: Aim, label: Label) -> Result<()> {
        let link = &self.links[label.earlier(&self.links, "link")?];
        let board = self.hex_board(sum)?;
        require(
            mover != aim.side,
            "a link is for a player who does not start",
        )?;
        require(
            link.frame == Frame::of(&board, aim.side)?,
            "that link is of another board or player",
        )?;
        require(
            link.ends == [End::Near, End::Far],
            "that link is not from `near` to `far`",
        )?;
        let (own, enemy) = Board::pieces(aim.side);
        let content = |cell| board.at(link.frame.square(cell));
        require(
            members(link.needs.stones).all(|cell| content(cell) == own)
                && members(link.needs.carrier).all(|cell| content(cell) != enemy),
            "this position lacks a stone or a cell that the link needs",
        )
    }
}
