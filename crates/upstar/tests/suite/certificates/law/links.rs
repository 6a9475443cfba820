//! Chains of links across a small board of Hex, made with no care for what they share.
//!
//! The claim is of the worst position that the chain seems to allow: the opponent has every cell that
//! no link names. So a link that is wrongly accepted soon makes a false claim.

use std::collections::BTreeSet;

use super::choices::Choices;

/// A cell, by its line from the holder's near side and its place in that line.
type Cell = (i32, i32);

const STEPS: [Cell; 6] = [(0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)];

struct Builder<'a, 'b> {
    choices: &'a mut Choices<'b>,
    is_left: bool,
    line_count: i32,
    width: i32,
    stones: BTreeSet<Cell>,
    keys: BTreeSet<Cell>,
    links: Vec<String>,
}

impl Builder<'_, '_> {
    fn number(&self, (line, place): Cell) -> i32 {
        if self.is_left {
            1 + line * self.width + place
        } else {
            1 + place * self.line_count + line
        }
    }

    fn neighbours(&self, (line, place): Cell) -> Vec<Cell> {
        let cells = STEPS.map(|(down, across)| (line + down, place + across));
        let is_inside = |cell: &Cell| {
            (0..self.line_count).contains(&cell.0) && (0..self.width).contains(&cell.1)
        };
        cells.into_iter().filter(is_inside).collect()
    }

    fn link(&mut self, ends: String, ways: &[String]) -> String {
        let label = self.links.len() + 1;
        self.links
            .push(format!("link {label} = {ends} : {}", ways.join(" | ")));
        format!("~{label}")
    }

    fn key(&mut self, cell: Cell) -> String {
        self.keys.insert(cell);
        format!("+{}", self.number(cell))
    }

    /// The words that lead from a cell to the near side, or with `step` 1 to the far side.
    fn way_to_side(&mut self, from: Cell, step: i32) -> String {
        let mut next = self.neighbours(from);
        next.retain(|cell| cell.0 == from.0 + step);
        if next.is_empty() {
            return String::new();
        }
        if self.choices.one_in(3) || (next.len() == 1 && !self.choices.one_in(8)) {
            let stone = self.choices.pick(&next);
            self.stones.insert(stone);
            return format!("{} {}", self.number(stone), self.way_to_side(stone, step));
        }
        let mut ways = Vec::new();
        for cell in next {
            ways.push(format!(
                "{} {}",
                self.key(cell),
                self.way_to_side(cell, step)
            ));
        }
        let side = if step == 1 { "far" } else { "near" };
        self.link(format!("{} {side}", self.number(from)), &ways)
    }

    /// A stone two steps from a cell, and the link to it through the cells between.
    fn bridge(&mut self, from: Cell) -> Option<(Cell, String)> {
        let middle = self.any_neighbour(from)?;
        let to = self.any_neighbour(middle).filter(|&to| to != from)?;
        let mut between = self.neighbours(from);
        between.retain(|cell| self.neighbours(to).contains(cell));
        let ways = Vec::from_iter(between.into_iter().map(|cell| self.key(cell)));
        self.stones.insert(to);
        let ends = format!("{} {}", self.number(from), self.number(to));
        let link = self.link(ends, &ways);
        Some((to, format!("{} {link}", self.number(to))))
    }

    fn any_neighbour(&mut self, cell: Cell) -> Option<Cell> {
        let all = self.neighbours(cell);
        (!all.is_empty()).then(|| self.choices.pick(&all))
    }

    fn board(&self) -> String {
        let (own, enemy) = if self.is_left { ('x', 'o') } else { ('o', 'x') };
        let letter = |row, column| {
            let cell = if self.is_left {
                (row, column)
            } else {
                (column, row)
            };
            match (self.stones.contains(&cell), self.keys.contains(&cell)) {
                (true, _) => own,
                (_, true) => '.',
                _ => enemy,
            }
        };
        let (rows, columns) = if self.is_left {
            (self.line_count, self.width)
        } else {
            (self.width, self.line_count)
        };
        let row = |row| String::from_iter((0..columns).map(|column| letter(row, column)));
        Vec::from_iter((0..rows).map(row)).join("|")
    }
}

/// The lines of a whole certificate.
pub fn lines(choices: &mut Choices) -> Vec<String> {
    let mut builder = Builder {
        is_left: choices.one_in(2),
        line_count: 1 + choices.below(4) as i32,
        width: 1 + choices.below(4) as i32,
        choices,
        stones: BTreeSet::new(),
        keys: BTreeSet::new(),
        links: Vec::new(),
    };
    let line = builder.choices.below(builder.line_count as usize) as i32;
    let mut last = (line, builder.choices.below(builder.width as usize) as i32);
    builder.stones.insert(last);
    let mut way = format!("{} {}", builder.number(last), builder.way_to_side(last, -1));
    if builder.choices.one_in(2)
        && let Some((to, words)) = builder.bridge(last)
    {
        last = to;
        way += &format!(" {words}");
    }
    way += &format!(" {}", builder.way_to_side(last, 1));
    let win = builder.link("near far".into(), &[way]);

    let (holder, winners) = if builder.is_left {
        ("left", "? left")
    } else {
        ("right", "right ?")
    };
    let mut lines = vec![
        "upstar certificate 4".into(),
        "ending goal".into(),
        "rules 1 = hex".into(),
        format!("position 1 = 1 {}", builder.board()),
        format!("links {holder} in 1"),
    ];
    lines.append(&mut builder.links);
    lines.extend([
        format!("claim winners {winners} of 1 by {win}"),
        "end".into(),
    ]);
    lines
}
