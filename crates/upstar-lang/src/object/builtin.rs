//! What a built-in function or ruleset says of itself.

use upstar_rules::Listing;
use upstar_rules::editor::Editor;

use super::types::Builtin;
use crate::parameters::HEAPS;

impl Builtin {
    /// Its name in the calculator.
    pub fn name(self) -> &'static str {
        match self {
            Builtin::Function(function) => function.name,
            Builtin::Ruleset(Listing { name, .. })
            | Builtin::PositionalGame(Listing { name, .. }) => name,
            Builtin::HeapGame(named) => named.name,
        }
    }

    /// What a message calls it.
    pub(crate) fn kind(self) -> &'static str {
        match self {
            Builtin::Function(_) => "function",
            Builtin::Ruleset(_) | Builtin::PositionalGame(_) | Builtin::HeapGame(_) => "ruleset",
        }
    }

    /// The parameters of each way to call it. One that ends in `?` is optional, and one that ends
    /// in `...` repeats.
    pub fn signatures(self) -> &'static [&'static [&'static str]] {
        match self {
            Builtin::Function(function) => std::slice::from_ref(&function.parameters.names),
            Builtin::Ruleset(Listing { signatures, .. })
            | Builtin::PositionalGame(Listing { signatures, .. }) => signatures,
            Builtin::HeapGame(_) => &[HEAPS],
        }
    }

    /// Whether it takes arguments by names that are not those of its parameters.
    pub(crate) fn takes_settings(self) -> bool {
        matches!(self, Builtin::Function(function) if function.parameters.takes_settings)
    }

    /// Whether its first argument is a ruleset, and so may be an expression in n.
    pub(crate) fn takes_family(self) -> bool {
        matches!(self, Builtin::Function(function) if function.parameters.takes_family)
    }

    /// Each way to call it, as help shows it.
    pub fn usage(self) -> Vec<String> {
        self.signatures()
            .iter()
            .map(|parameters| format!("{}({})", self.name(), parameters.join(", ")))
            .collect()
    }

    /// What it does, in a sentence or two.
    pub fn help(self) -> String {
        match self {
            Builtin::Function(function) => function.help.into(),
            Builtin::Ruleset(Listing { rules, source, .. })
            | Builtin::PositionalGame(Listing { rules, source, .. }) => {
                format!("{rules} ({source}.)")
            }
            Builtin::HeapGame(named) => {
                format!("{} Its code is {}.", named.description, named.code)
            }
        }
    }

    /// How its positions are changed by hand, if it makes positions of one game.
    pub fn editor(self) -> Option<Editor> {
        match self {
            Builtin::Function(function) => function.parameters.editor.copied(),
            Builtin::Ruleset(Listing { editor, .. })
            | Builtin::PositionalGame(Listing { editor, .. }) => Some(*editor),
            Builtin::HeapGame(_) => Some(Editor::HEAPS),
        }
    }

    /// An expression that uses it, and what that prints.
    pub fn example(self) -> [&'static str; 2] {
        match self {
            Builtin::Function(function) => function.example,
            Builtin::Ruleset(Listing { example, .. })
            | Builtin::PositionalGame(Listing { example, .. }) => *example,
            Builtin::HeapGame(named) => named.example,
        }
    }
}
