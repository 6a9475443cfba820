//! The table of who wins from each position, for a pupil to fill in.

use serde::Serialize;
use upstar_draw::Page;

use super::setup::{Counts, LastMove, Layout};
use super::solution::Solution;
use crate::words::{list, row};

/// With more than two piles, every position is in the table only if there are no more than this.
const MOST_CELLS: u64 = 400;
/// On paper, a row has so many cells at most.
const CELLS_IN_A_PRINTED_ROW: usize = 13;

/// Positions to mark. The start is always among them.
#[derive(Clone, Debug, Serialize)]
pub struct Table {
    instruction: String,
    grids: Vec<Grid>,
}

#[derive(Clone, Debug, Serialize)]
struct Grid {
    /// What its cells have in common. It may be empty.
    caption: String,
    /// One row, unless the first pile goes down and the second across.
    rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug, Serialize)]
struct Cell {
    counts: Counts,
    /// For the player whose turn it is.
    wins: bool,
    is_start: bool,
}

/// Every list with a number up to each of these.
fn all_up_to(limits: &[u64]) -> Vec<Counts> {
    let mut lists = vec![Vec::new()];
    for &limit in limits {
        let longer =
            |list: &Counts| Vec::from_iter((0..=limit).map(|count| [&list[..], &[count]].concat()));
        lists = lists.iter().flat_map(longer).collect();
    }
    lists
}

impl Solution {
    fn cell(&self, counts: Counts) -> Cell {
        Cell {
            wins: !self.is_trap(&counts),
            is_start: counts == self.setup.start,
            counts,
        }
    }

    /// The first two piles at every size up to their start, beside the others as given.
    fn grid(&self, others: &[u64]) -> Grid {
        let start = &self.setup.start;
        let row = |first| {
            let cell = |second| self.cell([&[first, second], others].concat());
            (0..=start[1]).map(cell).collect()
        };
        let held = (3..)
            .zip(others)
            .map(|(pile, count)| format!("{count} in pile {pile}"));
        Grid {
            caption: match others {
                [] => String::new(),
                _ => format!("With {}", list(held, "and")),
            },
            rows: (0..=start[0]).map(row).collect(),
        }
    }

    /// Who wins from the start, and from the positions that are nearer to the end.
    pub fn table(&self) -> Table {
        let setup = &self.setup;
        let trap = setup.vocabulary().trap;
        let (thing, beginning) = match setup.layout {
            Layout::Target(goal) => ("total", format!("at {goal}, and work back")),
            Layout::Piles if setup.is_one_number() => {
                ("number of counters", "at 0, and work up".into())
            }
            Layout::Piles => ("box", "with the smallest piles".into()),
        };
        let mut instruction = format!(
            "For each {thing}, imagine that it is your turn. Mark it W if you can win, and L if \
             you will lose against someone who makes no mistake. Each L is called a {trap}. Begin \
             {beginning}. Where there is no move, the other player has just made the last one, so \
             you have {}.",
            match setup.last_move {
                LastMove::Wins => "lost",
                LastMove::Loses => "won",
            }
        );
        if setup.is_one_number() {
            let cells = (0..=setup.size()).map(|count| self.cell(vec![count]));
            let grid = Grid {
                caption: String::new(),
                rows: vec![cells.collect()],
            };
            return Table {
                instruction,
                grids: vec![grid],
            };
        }

        instruction += " Pile 1 goes down the side, and pile 2 along the top.";
        let others = &setup.start[2..];
        let position_count: u64 = setup.start.iter().map(|count| count + 1).product();
        let grids = if others.is_empty() || position_count <= MOST_CELLS {
            all_up_to(others)
                .iter()
                .map(|others| self.grid(others))
                .collect()
        } else {
            instruction += " There are too many boxes to show them all, so only the first two \
                            piles change here.";
            vec![self.grid(others)]
        };
        Table { instruction, grids }
    }
}

/// What is written in the cells of a table on paper.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Filling {
    Blank,
    Answers,
}

impl Cell {
    fn letter(&self, filling: Filling) -> String {
        match filling {
            Filling::Blank => String::new(),
            Filling::Answers if self.wins => "W".into(),
            Filling::Answers => "L".into(),
        }
    }
}

impl Table {
    pub(super) fn instruction(&self) -> &str {
        &self.instruction
    }

    /// The table on paper. `name` says what the numbers of a single row are.
    pub(super) fn write(&self, name: &str, filling: Filling, page: &mut Page) {
        for Grid { caption, rows } in &self.grids {
            if !caption.is_empty() {
                page.say(format!("{caption}:"));
            }
            if rows[0][0].counts.len() == 1 {
                for cells in rows[0].chunks(CELLS_IN_A_PRINTED_ROW) {
                    let mut headings = row![name];
                    headings.extend(cells.iter().map(|cell| cell.counts[0].to_string()));
                    let mut letters = row!["W or L"];
                    letters.extend(cells.iter().map(|cell| cell.letter(filling)));
                    page.table(&headings, vec![letters]);
                }
                continue;
            }
            let mut headings = row![""];
            headings.extend(rows[0].iter().map(|cell| cell.counts[1].to_string()));
            let row = |cells: &Vec<Cell>| {
                let mut row = row![cells[0].counts[0]];
                row.extend(cells.iter().map(|cell| cell.letter(filling)));
                row
            };
            page.table(&headings, rows.iter().map(row).collect());
        }
    }
}
