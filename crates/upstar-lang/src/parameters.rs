//! How the parameters of a built-in function are declared.
//!
//! A parameter is spelled as help shows it. One that ends in `?` may be left out, and a last one
//! that ends in `...` takes any number of arguments.

use upstar_rules::editor::Editor;

/// The parameters of every heap ruleset.
pub(crate) const HEAPS: &[&str] = &["heap..."];

/// What a built-in function takes.
pub(crate) struct Parameters {
    pub(crate) names: &'static [&'static str],
    /// Whether it takes arguments by any other name too. They come after the declared ones.
    pub(crate) takes_settings: bool,
    /// Whether the first is a ruleset, which may be written as an expression in n.
    pub(crate) takes_family: bool,
    /// How they are changed by hand, if they make a position of a game.
    pub(crate) editor: Option<&'static Editor>,
}

impl Parameters {
    pub(crate) const fn new(names: &'static [&'static str]) -> Parameters {
        Parameters {
            names,
            takes_settings: false,
            takes_family: false,
            editor: None,
        }
    }

    pub(crate) const fn with_editor(
        names: &'static [&'static str],
        editor: &'static Editor,
    ) -> Parameters {
        Parameters {
            editor: Some(editor),
            ..Parameters::new(names)
        }
    }

    pub(crate) const fn with_settings(names: &'static [&'static str]) -> Parameters {
        Parameters {
            takes_settings: true,
            ..Parameters::new(names)
        }
    }

    pub(crate) const fn with_family(names: &'static [&'static str]) -> Parameters {
        Parameters {
            takes_family: true,
            ..Parameters::new(names)
        }
    }
}

/// The name of a parameter without its mark.
pub(crate) fn bare_name(parameter: &str) -> &str {
    parameter.trim_end_matches(['?', '.'])
}

pub(crate) fn is_optional(parameter: &str) -> bool {
    parameter.ends_with('?')
}

pub(crate) fn repeats(parameter: &str) -> bool {
    parameter.ends_with("...")
}
