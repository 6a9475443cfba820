//! How the parameters of a built-in function are declared.
//!
//! A parameter is spelled as help shows it. One that ends in `?` may be left out, and a last one
//! that ends in `...` takes any number of arguments.

/// The parameters of every heap ruleset.
pub(crate) const HEAPS: &[&str] = &["heap..."];

/// What a built-in function takes.
pub(crate) struct Parameters {
    pub(crate) names: &'static [&'static str],
    /// Whether it takes arguments by any other name too. They come after the declared ones.
    pub(crate) takes_settings: bool,
}

impl Parameters {
    pub(crate) const fn new(names: &'static [&'static str]) -> Parameters {
        Parameters {
            names,
            takes_settings: false,
        }
    }

    pub(crate) const fn with_settings(names: &'static [&'static str]) -> Parameters {
        Parameters {
            names,
            takes_settings: true,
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
