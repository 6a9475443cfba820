//! The fields for a number, a switch and a row of heaps.
//!
//! Numbers reach the page as text, since they may be too large for JavaScript's.

use serde::Serialize;
use upstar_rules::Argument;
use upstar_rules::editor::HeapsControl;

use super::field::Proposals;
use crate::request::Edit;

/// A position with more numbers is not edited by hand.
const MOST_NUMBERS: usize = 60;
/// Each number of a heap that is added where there are none.
const FIRST_HEAP: u64 = 1;

const TOO_SMALL: &str = "this number can be no less";
const TOO_LARGE: &str = "this number can be no greater";

#[derive(Clone, Debug, Serialize)]
pub(super) struct NumberField {
    label: String,
    /// The value, as it is shown.
    text: String,
    /// An optional number that is left out counts as 0.
    #[serde(skip)]
    value: u64,
    #[serde(skip)]
    least: u64,
    #[serde(skip)]
    is_optional: bool,
}

impl NumberField {
    fn new(label: String, value: u64) -> NumberField {
        NumberField {
            label,
            text: value.to_string(),
            value,
            least: 0,
            is_optional: false,
        }
    }

    pub(super) fn required(label: &str, least: u64, argument: &Argument) -> Option<NumberField> {
        let &Argument::Whole(value) = argument else {
            return None;
        };
        Some(NumberField {
            least,
            ..NumberField::new(label.into(), value)
        })
    }

    pub(super) fn optional(label: &str, argument: &Argument) -> NumberField {
        let mut field = NumberField::required(label, 0, argument).unwrap_or_else(|| NumberField {
            text: "none".into(),
            ..NumberField::new(label.into(), 0)
        });
        field.is_optional = true;
        field
    }

    fn increased(&self) -> Result<u64, &'static str> {
        self.value.checked_add(1).ok_or(TOO_LARGE)
    }

    fn decreased(&self) -> Result<u64, &'static str> {
        let value = self.value.checked_sub(1);
        value.filter(|&value| value >= self.least).ok_or(TOO_SMALL)
    }

    pub(super) fn proposals(&self, edit: &Edit) -> Proposals {
        let value = match edit {
            Edit::Increase { .. } => self.increased()?,
            Edit::Decrease { .. } => self.decreased()?,
            _ => return Ok(Vec::new()),
        };
        let argument = if value == 0 && self.is_optional {
            Argument::Absent
        } else {
            Argument::Whole(value)
        };
        Ok(vec![vec![argument]])
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct SwitchField {
    label: &'static str,
    is_on: bool,
}

impl SwitchField {
    pub(super) fn new(label: &'static str, argument: &Argument) -> SwitchField {
        let is_on = *argument == Argument::Truth(true);
        SwitchField { label, is_on }
    }

    pub(super) fn proposals(&self, edit: &Edit) -> Proposals {
        Ok(match edit {
            Edit::Toggle if self.is_on => vec![vec![Argument::Absent]],
            Edit::Toggle => vec![vec![Argument::Truth(true)]],
            _ => Vec::new(),
        })
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct HeapsField {
    noun: &'static str,
    /// Those of the first heap, then those of the second, and so on.
    numbers: Vec<NumberField>,
    #[serde(skip)]
    control: HeapsControl,
}

impl HeapsField {
    /// `dimensions` are the names of the numbers of one heap, if it has several.
    pub(super) fn read(
        control: HeapsControl,
        dimensions: &[String],
        arguments: &[Argument],
    ) -> Option<HeapsField> {
        let mut values = Vec::new();
        for argument in arguments {
            match argument {
                Argument::Whole(value) => values.push(*value),
                Argument::List(list) => values.extend(list),
                _ => return None,
            }
        }
        if values.len() > MOST_NUMBERS {
            return None;
        }
        let (initial, rest) = control.noun.split_at(1);
        let noun = initial.to_uppercase() + rest;
        let number = |(index, value): (usize, u64)| {
            let mut label = format!("{noun} {}", index / control.width + 1);
            if control.width > 1 {
                label += &format!(", {}", dimensions[index % control.width]);
            }
            NumberField::new(label, value)
        };
        Some(HeapsField {
            noun: control.noun,
            numbers: values.into_iter().enumerate().map(number).collect(),
            control,
        })
    }

    pub(super) fn proposals(&self, edit: &Edit) -> Proposals {
        let mut values = Vec::from_iter(self.numbers.iter().map(|number| number.value));
        let count = values.len();
        let width = self.control.width;
        match *edit {
            Edit::Increase { index } if index < count => {
                values[index] = self.numbers[index].increased()?;
            }
            Edit::Decrease { index } if index < count => {
                values[index] = self.numbers[index].decreased()?;
            }
            Edit::AddHeap if count < width => values.resize(width, FIRST_HEAP),
            Edit::AddHeap => values.extend_from_within(count - width..),
            Edit::RemoveHeap if count <= width => return Err("at least one must stay"),
            Edit::RemoveHeap => values.truncate(count - width),
            _ => return Ok(Vec::new()),
        }
        let arguments = if self.control.is_list {
            vec![Argument::List(values)]
        } else {
            values.into_iter().map(Argument::Whole).collect()
        };
        Ok(vec![arguments])
    }
}
