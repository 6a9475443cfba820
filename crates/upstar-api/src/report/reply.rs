//! A report for a program that gets only one reply: its JSON, with its other formats inside.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::Value as Json;
use upstar_draw::Page;
use upstar_go::{LineViews, Summary};

use super::{Report, parts};

#[derive(Serialize)]
struct Reply<'a> {
    #[serde(flatten)]
    facts: &'a Report,
    #[serde(flatten)]
    formats: Formats<'a>,
}

/// The keys that follow those of `--json`.
#[derive(Serialize)]
#[serde(untagged)]
enum Formats<'a> {
    None {},
    Items {
        items: Option<&'a [String]>,
    },
    Words {
        text: Option<Cow<'a, str>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        html: Option<String>,
    },
    Go {
        svg: String,
        sgf: String,
        #[serde(serialize_with = "parts::blocks")]
        blocks: Page,
        #[serde(serialize_with = "parts::blocks")]
        blocks_without_stones: Page,
        line_boards: LineViews,
        summary: Box<Summary>,
        text: String,
        html: String,
    },
    GoReview {
        text: String,
        html: String,
        #[serde(serialize_with = "parts::blocks")]
        blocks: Page,
    },
}

impl Report {
    /// The report as the server, the page and Python get it.
    pub fn reply(&self) -> Json {
        let reply = Reply {
            facts: self,
            formats: self.formats(),
        };
        serde_json::to_value(reply).expect("a report is an object with text for keys")
    }

    fn formats(&self) -> Formats<'_> {
        match self {
            Report::Evaluation(evaluation) => Formats::Items {
                items: evaluation.items.as_deref(),
            },
            Report::GoAnalysis(analysis) => {
                let page = analysis.page();
                Formats::Go {
                    svg: analysis.figure().svg(),
                    sgf: analysis.sgf(),
                    line_boards: analysis.line_views(),
                    summary: analysis.summary().into(),
                    text: page.to_string(),
                    html: page.html(),
                    blocks: page,
                    blocks_without_stones: analysis.page_without_stones(),
                }
            }
            Report::GoReview(review) => {
                let page = review.page();
                Formats::GoReview {
                    text: page.to_string(),
                    html: page.html(),
                    blocks: page,
                }
            }
            // Their own keys hold all that there is.
            Report::Nothing
            | Report::Overview(_)
            | Report::Picture(_)
            | Report::Proof(_)
            | Report::Turn(_)
            | Report::Classroom(_)
            | Report::GoBoard(_)
            | Report::GoGames(_)
            | Report::Rulesets(_)
            | Report::Editor(_)
            | Report::Exploration(_) => Formats::None {},
            _ => Formats::Words {
                text: self.text(),
                html: self.page().map(|page| page.html()),
            },
        }
    }
}
