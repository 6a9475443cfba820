//! Do the parts add? Each board of a family is compared with the sum of the parts that a cut leaves.

use std::ops::Range;

use rustc_hash::FxHashSet;
use upstar_game::{Game, Referee};
use upstar_rules::{Board, Cell, Change, Content, Diagram};
use upstar_solve::{Position, Solver};
use upstar_value::{Player, Value};

use crate::family::{Family, Medium};
use crate::table::cells;
use crate::{Error, Failure, Ruleset, Setting, Table, legal, value_text};

/// The steps spent on one board, looking through play for a move that crosses.
const STEPS_FOR_CROSSINGS: u64 = 20_000_000;

/// A way to cut boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// At all columns without a piece, or in a game without pieces, without a square. They are dropped.
    Gaps,
    /// After this column, counted from 1; or after each in turn.
    Columns(Option<usize>),
    /// The same for rows.
    Rows(Option<usize>),
}

impl Cut {
    /// Each way to cut a board, as the lines of each part.
    fn ways(self, board: &Board) -> Vec<Vec<Range<usize>>> {
        let (Cut::Columns(after) | Cut::Rows(after)) = self else {
            let is_blank = |cell| {
                board.at(cell) == Content::Blocked
                    || (board.at(cell) == Content::Empty
                        && !board.letters().piece_symbols().is_empty())
            };
            let kept: Vec<usize> = (0..board.columns())
                .filter(|&column| !(0..board.rows()).all(|row| is_blank(Cell { row, column })))
                .collect();
            let parts: Vec<_> = kept
                .chunk_by(|a, b| a + 1 == *b)
                .map(|run| run[0]..run[run.len() - 1] + 1)
                .collect();
            return Vec::from_iter((parts.len() > 1).then_some(parts));
        };
        let count = self.line(Cell {
            row: board.rows(),
            column: board.columns(),
        });
        (1..count)
            .filter(|&line| after.is_none_or(|after| after == line))
            .map(|line| vec![0..line, line..count])
            .collect()
    }

    fn line(self, cell: Cell) -> usize {
        if matches!(self, Cut::Rows(_)) {
            cell.row
        } else {
            cell.column
        }
    }

    fn part(self, board: &Board, lines: &Range<usize>) -> String {
        let cells: Vec<Cell> = board
            .cells()
            .filter(|&cell| lines.contains(&self.line(cell)))
            .collect();
        cells
            .chunk_by(|a, b| a.row == b.row)
            .map(|row| {
                row.iter()
                    .map(|&cell| board.symbol(cell))
                    .collect::<String>()
            })
            .collect::<Vec<_>>()
            .join("|")
    }

    /// A move, at any stage of play, that changes squares which are not all in one part.
    fn crossing(
        self,
        referee: &mut Referee,
        position: &Position,
        parts: &[Range<usize>],
    ) -> upstar_game::Result<Option<String>> {
        let start = Game::normal(position.clone());
        let (mut seen, mut waiting) = (
            FxHashSet::from_iter([start.identity(referee)?]),
            std::collections::VecDeque::from([(start, true)]),
        );
        while let Some((game, is_start)) = waiting.pop_front() {
            for made in [
                referee.moves(&game, Player::Left)?,
                referee.moves(&game, Player::Right)?,
            ]
            .concat()
            {
                if matches!(&made.change, Change::Squares(marks) if !parts.iter().any(|lines| marks.iter().all(|&(cell, _)| lines.contains(&self.line(cell)))))
                {
                    return Ok(Some(format!(
                        "{}{}",
                        made.text,
                        if is_start { "" } else { ", later" }
                    )));
                }
                waiting.extend(
                    seen.insert(made.next.identity(referee)?)
                        .then_some((made.next, false)),
                );
            }
        }
        Ok(None)
    }
}

/// The first `most` cuts at which the parts do not add, with counts of all.
pub fn cuts<E: Error>(
    solver: &mut Solver,
    ruleset: Ruleset<E>,
    family: &Family,
    cut: Cut,
    most: usize,
) -> Result<Table, E> {
    if !matches!(family.medium, Medium::Board(_)) {
        return Err(Failure::input("only strips and boards can be cut").into());
    }
    let (
        mut rows,
        [
            mut tried,
            mut failed,
            mut crossed,
            mut unknown,
            mut illegal,
            mut upset,
        ],
    ) = (Vec::new(), [0u64; 6]);
    let illegal_boards = family.each(solver, ruleset, &mut |solver, member| {
        let Some(Diagram::Board(board)) = member
            .position
            .parts
            .first()
            .and_then(|part| part.diagram.as_deref())
        else {
            return Ok(true);
        };
        for parts in cut.ways(board) {
            let texts: Vec<String> = parts.iter().map(|lines| cut.part(board, lines)).collect();
            let Some(positions) = texts
                .iter()
                .map(|text| legal(ruleset(solver, Setting::Text(text)), text))
                .collect::<Result<Option<Vec<_>>, E>>()?
            else {
                illegal += 1;
                continue;
            };
            let values = positions
                .iter()
                .map(|part| part.value(solver))
                .collect::<Result<Vec<_>, _>>()?;
            let (whole, sum) = (member.position.value(solver)?, solver.sum(&values)?);
            let crossing = Referee::new(solver).attempt(STEPS_FOR_CROSSINGS, |referee| {
                cut.crossing(referee, &member.position, &parts)
            })?;
            (tried, crossed, unknown) = (
                tried + 1,
                crossed + u64::from(matches!(crossing, Some(Some(_)))),
                unknown + u64::from(crossing.is_none()),
            );
            let correction = solver.sub(whole, sum)?;
            (failed, upset) = (
                failed + u64::from(correction != Value::ZERO),
                upset + u64::from(solver.store().outcome(whole) != solver.store().outcome(sum)),
            );
            if correction != Value::ZERO && rows.len() < most {
                let crossing = crossing.map_or("not known".into(), |crossing| {
                    crossing.unwrap_or("none".into())
                });
                rows.push(cells![
                    member.text,
                    texts.join(" + "),
                    value_text(solver, whole)?,
                    value_text(solver, sum)?,
                    value_text(solver, correction)?,
                    crossing
                ]);
            }
        }
        Ok(true)
    })?;
    let verdict = match (tried, failed) {
        (0, _) => "No board of this family can be cut in that way.".into(),
        (_, 0) => {
            format!(
                "The parts add in all {tried} cuts that were tried. That says nothing of other boards."
            )
        }
        _ => format!(
            "The parts do not add in {failed} of {tried} cuts, and in {upset} the winner differs. The correction is the whole less the sum of the parts."
        ),
    };
    let mut table = Table::new(
        "Do the parts add?",
        &[
            "position",
            "parts",
            "whole",
            "sum",
            "correction",
            "crossing_move",
        ],
        rows,
    )
    .noting(verdict);
    table.notes.extend((tried > 0).then(|| match (crossed, unknown) {
        (0, 0) => "No move crosses a cut, at any stage of play.".into(),
        (_, 0) => format!("In {crossed} of them some move crosses the cut, at once or later in play."),
        _ => format!(
            "In {crossed} of them some move crosses the cut; {unknown} more have too many positions to tell."
        ),
    }));
    table.notes.extend((illegal > 0).then(|| {
        format!(
            "{illegal} cuts were passed over, since they leave a part that is no legal position."
        )
    }));
    table.notes.extend(
        (failed > table.rows.len() as u64)
            .then(|| format!("The first {} are listed.", table.rows.len())),
    );
    table.facts = serde_json::json!({"cuts": tried, "failures": failed, "crossed": crossed, "winner_differs": upset});
    Ok(table.with_illegal(illegal_boards))
}
