//! The answer to a request. It is built once, and then rendered in whichever format a face wants.

#[cfg(feature = "census")]
mod census;
mod format;
mod parts;
mod render;
mod reply;

use serde::Serialize;
use upstar_draw::{Page, Picture};
use upstar_go::{Analysis, BoardView, Collection, Review};
use upstar_lang::steps::Steps;

use crate::overview::Overview;
use crate::quotient::QuotientReport;
use crate::{EditorReport, Exploration, RulesetList, Solution, Tabulation};
#[cfg(feature = "census")]
pub use census::{MergeReport, SweepReport};
pub use format::{Format, json_line, picture_too_large};
pub use parts::{CheckReport, ClassroomReport, Evaluation, PlayReport, ProofReport, TurnReport};

/// What [`Session::answer`](crate::Session::answer) gives. It serialises as the command's `--json`.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Report {
    /// A definition, a comment or a blank line has no result.
    Nothing,
    /// The result of an expression.
    Evaluation(Evaluation),
    /// Who wins, by how much, and with which moves.
    Solution(Box<Solution>),
    /// How a game is simplified.
    Steps(Steps),
    /// The table of a heap game.
    Heap(Tabulation),
    /// All that the page shows of such a table.
    Overview(Box<Overview>),
    /// A misère quotient.
    Quotient(Box<QuotientReport>),
    /// A drawing.
    #[serde(serialize_with = "parts::picture")]
    Picture(Picture),
    /// An answer with its certificate.
    Proof(ProofReport),
    /// What the checker says of a certificate.
    Check(CheckReport),
    /// An explanation, a test of a strategy or a lesson record: a page with its chief facts.
    Teaching(Box<upstar_teach::Report>),
    /// A page that is made to be printed: a worksheet, or the report on a census.
    Document(Page),
    /// Where a whole sitting stands.
    Play(Box<PlayReport>),
    /// One step of a sitting.
    Turn(Box<TurnReport>),
    /// One thing about a game of counters.
    Classroom(Box<ClassroomReport>),
    /// A Go endgame.
    GoAnalysis(Box<Analysis>),
    /// What the last moves of a game of Go lost.
    GoReview(Box<Review>),
    /// The stones on a Go board.
    GoBoard(Box<BoardView>),
    /// The games of a Go file.
    GoGames(Collection),
    /// Every ruleset, with a position to start from.
    Rulesets(RulesetList),
    /// A position as its editor shows it.
    Editor(EditorReport),
    /// All that the page shows of a position.
    Exploration(Box<Exploration>),
    /// The answer to a question about a family or a census.
    Table(Box<upstar_census::Table>),
    /// What a sweep has stored.
    #[cfg(feature = "census")]
    Sweep(SweepReport),
    /// What a merge has added.
    #[cfg(feature = "census")]
    Merge(MergeReport),
}
