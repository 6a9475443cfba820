//! The small reports, which need no module of their own.

use std::fmt;

use serde::ser::Error as _;
use serde::{Serialize, Serializer};
use upstar_draw::{IllustratedPage, Page, Picture};
use upstar_prove::Verdict;
use upstar_teach::classroom::{Board, Table, Why};
use upstar_teach::{Lesson, LessonState};

/// The result of an expression.
#[derive(Clone, Debug, Serialize)]
pub struct Evaluation {
    pub(crate) input: String,
    pub(crate) result: String,
    pub(crate) kind: &'static str,
    /// The text of each item, if it is a list and a program has asked.
    #[serde(skip)]
    pub(crate) items: Option<Vec<String>>,
}

/// An answer with its certificate.
#[derive(Clone, Debug, Serialize)]
pub struct ProofReport {
    /// What the calculator prints for the question.
    pub(crate) result: String,
    /// The text of the proof.
    pub(crate) certificate: String,
}

/// What the checker says of a certificate. Every word of it comes from the checker.
#[derive(Clone, Debug)]
pub enum CheckReport {
    /// It proves its claim.
    Proved {
        /// The claim.
        claim: String,
        /// What a reader must know of the rules that the claim is about.
        notes: Vec<String>,
    },
    /// It proves nothing.
    Rejected {
        /// The line at fault, counted from 1.
        line: usize,
        /// Why.
        cause: String,
    },
}

impl From<Verdict> for CheckReport {
    fn from(verdict: Verdict) -> CheckReport {
        match verdict {
            Ok(claim) => CheckReport::Proved {
                claim: claim.statement(),
                notes: claim.notes(),
            },
            Err(rejection) => CheckReport::Rejected {
                line: rejection.line,
                cause: rejection.cause,
            },
        }
    }
}

impl Serialize for CheckReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum CheckJson<'a> {
            Proved {
                valid: bool,
                claim: &'a str,
                notes: &'a [String],
            },
            Rejected {
                valid: bool,
                line: usize,
                error: &'a str,
            },
        }
        let json = match self {
            CheckReport::Proved { claim, notes } => CheckJson::Proved {
                valid: true,
                claim,
                notes,
            },
            CheckReport::Rejected { line, cause } => CheckJson::Rejected {
                valid: false,
                line: *line,
                error: cause,
            },
        };
        json.serialize(serializer)
    }
}

impl fmt::Display for CheckReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            CheckReport::Proved { claim, notes } => {
                writeln!(f, "Proved: {claim}")?;
                for note in notes {
                    writeln!(f, "{note}")?;
                }
                Ok(())
            }
            CheckReport::Rejected { line, cause } => writeln!(f, "Rejected: line {line}: {cause}"),
        }
    }
}

/// Where a whole sitting stands.
#[derive(Serialize)]
pub struct PlayReport {
    #[serde(flatten)]
    pub(crate) state: LessonState,
    /// The reply to the last line.
    #[serde(rename = "blocks", serialize_with = "blocks")]
    pub(crate) page: Page,
    /// The lesson record, if it was asked for.
    pub(crate) record: Option<String>,
}

/// One step of a sitting.
#[derive(Serialize)]
pub struct TurnReport {
    pub(crate) over: bool,
    /// The reply to the line.
    #[serde(rename = "blocks", serialize_with = "blocks")]
    pub(crate) page: Page,
    /// All that has happened, this step included.
    #[serde(skip)]
    pub lesson: Lesson,
}

/// What the page's Classroom shows.
#[derive(Serialize)]
#[serde(untagged)]
pub enum ClassroomReport {
    /// The game as it stands.
    Board(Board),
    /// The explanation.
    Why(Why),
    /// The table to fill in.
    Table(Table),
    /// The test of a strategy, or a change of rules.
    Page {
        /// Its heading.
        title: String,
        /// Its words and pictures.
        blocks: IllustratedPage,
    },
    /// The lesson record.
    Record {
        /// As it is stored.
        record: String,
        /// As a page to read.
        html: String,
    },
}

/// A page without its title.
pub(super) fn blocks<S: Serializer>(page: &Page, serializer: S) -> Result<S::Ok, S::Error> {
    let page = serde_json::to_value(page).map_err(S::Error::custom)?;
    page["blocks"].serialize(serializer)
}

pub(super) fn picture<S: Serializer>(picture: &Picture, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct PictureJson {
        svg: String,
        /// Null if the picture is too large for TeX.
        tikz: Option<String>,
    }
    let json = PictureJson {
        svg: picture.svg(),
        tikz: picture.tikz(),
    };
    json.serialize(serializer)
}
