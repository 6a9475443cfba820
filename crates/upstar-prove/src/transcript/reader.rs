//! How the engine reads a position of one of the checker's rulesets.

use upstar_check::rules::Position;
use upstar_rules::file::RuleFile;
use upstar_rules::{Argument, Arguments, Diagram, Entry};
use upstar_solve::{Component, Components, Part};

use crate::interner::Ruleset;
use crate::plain::varied_name;

pub(super) enum Reader {
    /// A ruleset that takes the checker's text as its only argument.
    BuiltIn(Entry<Components>),
    File(Box<RuleFile>),
    /// Any other, such as a variant, reads the boards that fit on the grids of these parts of the game.
    Grids(Vec<Part>),
}

/// A board or a graph, as the engine holds it.
pub(super) struct Reading {
    pub(super) is_board: bool,
    pub(super) components: Vec<Component>,
}

impl Reader {
    /// For one of the rulesets of a game.
    pub(super) fn of(ruleset: &Ruleset, game: &upstar_solve::Position) -> Option<Reader> {
        let name = ruleset.unsplit_name();
        if name == "file" {
            let text = format!("upstar rules 1\n{}", ruleset.lines.join("\n"));
            let file = RuleFile::read(&text, &[]).ok()?;
            return Some(Reader::File(Box::new(file)));
        }
        let takes_one = |entry: &Entry<_>| entry.signatures.iter().any(|names| names.len() == 1);
        let mut entries = upstar_library::rulesets().into_iter();
        if let Some(entry) = entries.find(|entry| entry.name == name && takes_one(entry)) {
            return Some(Reader::BuiltIn(entry));
        }
        let is_of_ruleset = |part: &&Part| {
            part.origin.as_ref().is_some_and(|origin| {
                varied_name(origin.name.clone(), &origin.variants) == name
                    && origin.lines[..] == ruleset.lines[..]
            })
        };
        let parts = game.parts.iter().filter(is_of_ruleset);
        Some(Reader::Grids(parts.cloned().collect()))
    }

    pub(super) fn read(&self, position: &Position) -> Option<Reading> {
        let arguments = Arguments(&[Argument::Text(position.to_string())]);
        let setup = match self {
            Reader::BuiltIn(entry) => (entry.build)(arguments).ok()?,
            Reader::File(file) => upstar_library::file_position(file, arguments).ok()?,
            Reader::Grids(parts) => {
                let lay = |part: &Part| part.on_own_grid(position.text());
                return Some(Reading {
                    is_board: true,
                    components: vec![parts.iter().find_map(lay)?],
                });
            }
        };
        let is_board = match setup.diagram {
            Diagram::Board(_) => true,
            Diagram::Graph(_) => false,
            _ => return None,
        };
        Some(Reading {
            is_board,
            components: setup.components.collect(),
        })
    }
}
