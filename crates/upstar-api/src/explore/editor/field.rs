//! The fields of an editor: its ruleset's controls, filled in from the arguments of a position.

use std::ops::Range;

use serde::Serialize;
use upstar_game::Scene;
use upstar_lang::eval::EditableCall;
use upstar_rules::editor::Control;
use upstar_rules::{Argument, Diagram};

use super::board::BoardField;
use super::dots::DotsField;
use super::graph::GraphField;
use super::numbers::{HeapsField, NumberField, SwitchField};
use crate::request::Edit;

/// What might replace some arguments, the most wanted first; or why nothing can. An edit of
/// something that is no longer there has no proposals.
pub(super) type Proposals = Result<Vec<Vec<Argument>>, &'static str>;

/// A field, and the arguments that it stands for.
#[derive(Clone, Debug, Serialize)]
pub(super) struct PlacedField {
    #[serde(flatten)]
    field: Field,
    #[serde(skip)]
    arguments: Range<usize>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Field {
    Number(NumberField),
    Switch(SwitchField),
    Heaps(HeapsField),
    Board(BoardField),
    Graph(GraphField),
    Dots(DotsField),
}

impl PlacedField {
    /// Whole lists of arguments that might follow from an edit of this field.
    pub(super) fn proposals(&self, all: &[Argument], edit: &Edit) -> Proposals {
        let replacements = match &self.field {
            Field::Number(number) => number.proposals(edit),
            Field::Switch(switch) => switch.proposals(edit),
            Field::Heaps(heaps) => heaps.proposals(edit),
            Field::Board(board) => board.proposals(edit),
            Field::Graph(graph) => graph.proposals(edit),
            Field::Dots(dots) => dots.proposals(edit),
        }?;
        let in_place = |replacement: Vec<Argument>| {
            let mut arguments = all.to_vec();
            arguments.splice(self.arguments.clone(), replacement);
            arguments
        };
        Ok(replacements.into_iter().map(in_place).collect())
    }
}

/// The fields of a legal position, unless one of them cannot be edited.
pub(super) fn read_all(call: &EditableCall, scene: Option<&Scene>) -> Option<Vec<PlacedField>> {
    let cannot_be_written = |argument| matches!(argument, &Argument::Other { .. });
    if call.arguments.iter().any(cannot_be_written) {
        return None;
    }
    let mut reader = Reader {
        call,
        scene,
        fields: Vec::new(),
    };
    for &control in &call.description.controls {
        reader.read(control)?;
    }
    Some(reader.fields)
}

/// What a game with these controls is played on.
pub(super) fn sort(controls: &[Control]) -> &'static str {
    let sort_of = |control: &Control| match control {
        Control::Board(_) => Some("board"),
        Control::Graph(_) | Control::GraphAndToken(_) => Some("graph"),
        Control::Dots | Control::DotsOrGraph(_) => Some("dots"),
        _ => None,
    };
    controls.iter().find_map(sort_of).unwrap_or("numbers")
}

/// Hands out the arguments of a call to one control after another.
struct Reader<'a> {
    call: &'a EditableCall,
    scene: Option<&'a Scene>,
    fields: Vec<PlacedField>,
}

impl<'a> Reader<'a> {
    fn next_index(&self) -> usize {
        self.fields.last().map_or(0, |last| last.arguments.end)
    }

    /// Adds a field that stands for the next `count` arguments.
    fn push(&mut self, field: Field, count: usize) {
        let start = self.next_index();
        self.fields.push(PlacedField {
            field,
            arguments: start..start + count,
        });
    }

    fn diagram(&self) -> Option<&'a Diagram> {
        match self.scene? {
            Scene::Diagram(diagram) => Some(diagram),
            Scene::Dots(_) => None,
        }
    }

    fn read(&mut self, control: Control) -> Option<()> {
        let description = &self.call.description;
        let rest = &self.call.arguments[self.next_index()..];
        match control {
            Control::Number { label, least } => {
                let number = NumberField::required(label, least, rest.first()?)?;
                self.push(Field::Number(number), 1);
            }
            Control::OptionalNumber { label } => {
                let number = NumberField::optional(label, rest.first()?);
                self.push(Field::Number(number), 1);
            }
            Control::Switch { label } => {
                self.push(Field::Switch(SwitchField::new(label, rest.first()?)), 1);
            }
            Control::Heaps(control) => {
                let count = if control.is_list { 1 } else { rest.len() };
                let heaps = HeapsField::read(control, &description.dimensions, rest.get(..count)?)?;
                self.push(Field::Heaps(heaps), count);
            }
            Control::Board(control) => {
                let count = match rest {
                    [] => 0,
                    [Argument::Whole(_), Argument::Whole(_), ..] => 2,
                    _ => 1,
                };
                if count == 2 && control.keeps_size {
                    self.read(Control::positive("Rows"))?;
                    return self.read(Control::positive("Columns"));
                }
                let is_from_file = description.is_from_file;
                let board = BoardField::read(control, rest.first(), self.diagram(), is_from_file)?;
                self.push(Field::Board(board), count);
            }
            Control::Graph(control) => {
                let graph = GraphField::read(control, self.diagram()?, None)?;
                self.push(Field::Graph(graph), 1);
            }
            Control::GraphAndToken(control) => {
                let [_, Argument::Whole(token), ..] = rest else {
                    return None;
                };
                let graph = GraphField::read(control, self.diagram()?, Some(*token))?;
                self.push(Field::Graph(graph), 2);
            }
            Control::DotsOrGraph(control) if self.diagram().is_some() => {
                self.read(Control::Graph(control))?;
            }
            Control::Dots | Control::DotsOrGraph(_) => {
                let Scene::Dots(boxes) = self.scene? else {
                    return None;
                };
                self.push(Field::Dots(DotsField::new(boxes)), rest.len());
            }
        }
        Some(())
    }
}
