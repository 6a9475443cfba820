//! What is wanted of a heap game's table.

use crate::Style;

/// What to find out.
#[derive(Clone, Copy, Debug, Default)]
pub struct TableSettings<'a> {
    /// The last heap to compute, unless a period is proved sooner. The default suits the rules.
    pub up_to: Option<u64>,
    /// Whether to go on, past any default, until a period is proved.
    pub until_proved: bool,
    /// The last heap in the printed table.
    pub show: Option<u64>,
    /// Another ruleset, or a formula in `n`.
    pub compare: Option<&'a str>,
    /// How partizan values are written.
    pub style: Style,
}
