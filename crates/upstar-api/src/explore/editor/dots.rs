//! The field for a board of dots.

use serde::Serialize;
use upstar_rules::Argument;
use upstar_solve::loony::{Boxes, Line};

use super::field::Proposals;
use crate::explore::dots::{DotsPicture, all_lines};
use crate::request::{Axis, Edit};

#[derive(Clone, Debug, Serialize)]
pub(super) struct DotsField {
    #[serde(flatten)]
    picture: DotsPicture,
    #[serde(skip)]
    boxes: Boxes,
}

impl DotsField {
    pub(super) fn new(boxes: &Boxes) -> DotsField {
        DotsField {
            picture: DotsPicture::new(boxes, &[]),
            boxes: boxes.clone(),
        }
    }

    pub(super) fn proposals(&self, edit: &Edit) -> Proposals {
        let mut boxes = self.boxes.clone();
        match edit {
            Edit::ToggleLine { line: name } => {
                let Some(line) = all_lines(&boxes).find(|&line| Boxes::line_name(line) == *name)
                else {
                    return Ok(Vec::new());
                };
                if !boxes.drawn.remove(&line) {
                    boxes.drawn.insert(line);
                }
            }
            Edit::Grow { axis } => *side(&mut boxes, *axis) += 1,
            Edit::Shrink { axis } => *side(&mut boxes, *axis) -= 1,
            _ => return Ok(Vec::new()),
        }
        Ok(vec![arguments(&boxes)])
    }
}

/// The number of boxes along an axis, which is at least 1 on a legal board.
fn side(boxes: &mut Boxes, axis: Axis) -> &mut usize {
    match axis {
        Axis::Rows => &mut boxes.rows,
        Axis::Columns => &mut boxes.columns,
    }
}

/// The rows, the columns, and those of the drawn lines that are still on the board.
fn arguments(boxes: &Boxes) -> Vec<Argument> {
    let is_on_board = |[_, end]: &Line| end.row <= boxes.rows && end.column <= boxes.columns;
    let drawn = boxes.drawn.iter().copied().filter(is_on_board);
    let names = Vec::from_iter(drawn.map(Boxes::line_name));
    let mut arguments = vec![
        Argument::Whole(boxes.rows as u64),
        Argument::Whole(boxes.columns as u64),
    ];
    if !names.is_empty() {
        arguments.push(Argument::Text(names.join(" ")));
    }
    arguments
}
