//! The faces that speak JSON: the server, the page and Python. `docs/workbench.md` specifies it.

use std::collections::BTreeMap;
use std::sync::Mutex;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use upstar_value::{Budget, Notation};

use crate::answer::Hooks;
use crate::embedding::Files;
use crate::request::{Request, fields};
use crate::{Error, Excerpt, Result, Session, Style};

/// The fields that any request may have.
#[derive(Deserialize)]
struct CommonFields {
    #[serde(default)]
    notation: NotationName,
    #[serde(default)]
    files: Json,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum NotationName {
    #[default]
    Ascii,
    Unicode,
    Latex,
    Compact,
}

impl CommonFields {
    fn style(&self) -> Style {
        let notation = match self.notation {
            NotationName::Ascii => Notation::Ascii,
            NotationName::Unicode => Notation::Unicode,
            NotationName::Latex => Notation::Latex,
            NotationName::Compact => Notation::Compact,
        };
        Style {
            notation,
            ..Style::default()
        }
    }

    /// The texts of rule files, by their paths. Whatever is not text is passed over.
    fn into_rule_files(self) -> BTreeMap<String, String> {
        let Json::Object(files) = self.files else {
            return BTreeMap::new();
        };
        let as_text = |(path, content)| match content {
            Json::String(text) => Some((path, text)),
            _ => None,
        };
        files.into_iter().filter_map(as_text).collect()
    }
}

impl Session {
    /// Answers a request in JSON. Its `files` are rule files, which come before any that the
    /// platform can read.
    pub fn respond(&mut self, json: &Json, budget: &Budget) -> Result<Json> {
        let request = Request::from_json(json)?;
        let common: CommonFields = fields::read(json)?;
        let style = common.style();
        let platform = Files {
            platform: budget.platform(),
            texts: Mutex::new(common.into_rule_files()),
        };
        let budget = Budget::new(&platform, budget.memory());
        let report = self.answer(&request, style, Hooks::default(), &budget)?;
        Ok(report.reply())
    }

    /// The expression in which the error of a request in JSON has its place.
    pub fn source(json: &Json) -> Option<String> {
        let request = Request::from_json(json).ok()?;
        Some(request.source()?.into_owned())
    }
}

#[derive(Serialize)]
struct ErrorJson<'a> {
    error: &'a str,
    kind: &'static str,
    hint: Option<&'a str>,
    source: Option<&'a str>,
    span: Option<[usize; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<PlaceJson<'a>>,
}

/// Where a fault lies in a rule file. Lines and columns are counted from 1. A fault that shows only
/// in play has just its line.
#[derive(Serialize)]
struct PlaceJson<'a> {
    file: Option<&'a str>,
    line: usize,
    column: Option<usize>,
}

impl PlaceJson<'_> {
    fn of(error: &Error) -> Option<PlaceJson<'_>> {
        Some(match error.excerpt() {
            Some(Excerpt { file, place }) => PlaceJson {
                file: Some(file),
                line: place.line,
                column: Some(place.column + 1),
            },
            None => PlaceJson {
                file: None,
                line: error.failing_line()?,
                column: None,
            },
        })
    }
}

/// A failure as JSON. Its `span` counts the characters of `source`, if that is known.
pub fn error_json(error: &Error, source: Option<&str>) -> Json {
    let characters_before = |offset: usize| Some(source?.get(..offset)?.chars().count());
    let span = error
        .span()
        .and_then(|span| Some([characters_before(span.start)?, characters_before(span.end)?]));
    let json = ErrorJson {
        error: error.message(),
        kind: error.kind().name(),
        hint: error.hint(),
        source: span.and(source),
        span,
        place: PlaceJson::of(error),
    };
    serde_json::to_value(json).expect("every key is text")
}
