//! What an explanation or a test comes to.

use serde::Serialize;
use upstar_draw::Page;

use crate::facts::Facts;

/// A page for people, and its chief facts for programs. In JSON they share one object.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// What a program would ask of the page.
    #[serde(flatten)]
    pub facts: Facts,
    /// The words.
    #[serde(flatten)]
    pub page: Page,
}

/// A report whose findings are still apart from its rules. A worksheet has given the rules
/// already, and quotes the findings alone.
pub(crate) struct Draft<F> {
    /// The title and the rules.
    pub(crate) preamble: Page,
    pub(crate) findings: Page,
    pub(crate) facts: F,
}

impl<F> Draft<F> {
    pub(crate) fn into_report(self, wrap: fn(F) -> Facts) -> Report {
        let mut page = self.preamble;
        page.blocks.extend(self.findings.blocks);
        Report {
            facts: wrap(self.facts),
            page,
        }
    }
}
