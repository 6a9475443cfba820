//! A user of the Explore view.

use serde_json::{Value as Json, json};
use upstar_api::Session;
use upstar_value::Budget;

const MEMORY: usize = 512 << 20;

/// Sends requests as the page does, with one rule file.
#[derive(Default)]
pub struct Page {
    session: Session,
    /// The text of `my.rules`.
    pub rules: String,
}

impl Page {
    #[track_caller]
    pub fn ask(&mut self, mut request: Json) -> Json {
        request["files"] = json!({"my.rules": self.rules});
        let unlimited = Budget::unlimited();
        let budget = Budget::new(unlimited.platform(), MEMORY);
        let report = self.session.respond(&request, &budget);
        report.unwrap_or_else(|error| panic!("{request}: {error}"))
    }

    #[track_caller]
    pub fn editor(&mut self, position: &str) -> Json {
        self.ask(json!({"command": "editor", "position": position}))
    }

    #[track_caller]
    pub fn edit(&mut self, position: &str, field: usize, edit: &Json) -> Json {
        self.ask(json!({"command": "editor", "position": position, "field": field, "edit": edit}))
    }

    #[track_caller]
    pub fn explore(&mut self, position: &str, line: &[Json]) -> Json {
        self.ask(json!({"command": "explore", "position": position, "line": line}))
    }
}

#[track_caller]
pub fn items(list: &Json) -> &[Json] {
    list.as_array().unwrap()
}

#[track_caller]
pub fn text(string: &Json) -> &str {
    string.as_str().unwrap()
}
