//! Everything that a face can ask. `docs/workbench.md` specifies the requests as JSON.

#[cfg(feature = "census")]
mod census;
pub mod classroom;
mod editor;
mod family;
pub(crate) mod fields;
mod games;
mod go;
mod teaching;

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::Value as Json;

use crate::Result;
use crate::shorthand::ruleset_expression;
#[cfg(feature = "census")]
pub use census::{Census, Merge, Query, Question, Shard};
pub use classroom::Classroom;
pub use editor::{Axis, EdgeKey, Edit, Editor, Ownership};
pub use family::{Conjecture, Cuts, Family, Maximise, parse_cut};
pub use games::{
    Check, Draw, DrawView, Eval, Explore, Heap, Overview, Prove, Quotient, Solve, Steps,
};
pub use go::{Go, GoTask};
pub use teaching::{Explain, Lesson, Play, Strategy, Turn, Worksheet};

/// One question for [`Session::answer`](crate::Session::answer).
///
/// JSON may come from a stranger, so it cannot spell the variants that are marked `skip`: those
/// that touch files on disk, or that leave names behind in the session.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Request {
    /// The result of an expression.
    Eval(Eval),
    /// Who wins a position, by how much, and with which moves.
    Solve(Solve),
    /// How a form or a position is simplified.
    Steps(Steps),
    /// The table of a heap game.
    Heap(Heap),
    /// All that the page shows of a ruleset or a family: its verdict, table and plot.
    Overview(Overview),
    /// The misère quotient of a heap game.
    Quotient(Quotient),
    /// A picture.
    Draw(Draw),
    /// An answer with its certificate.
    Prove(Prove),
    /// What a certificate proves, by the checker alone.
    Check(Check),
    /// The winning strategy in words.
    Explain(Explain),
    /// A test of the user's strategy.
    Strategy(Strategy),
    /// Practice questions.
    Worksheet(Worksheet),
    /// A whole sitting against perfect replies.
    Play(Play),
    /// The page of a lesson record.
    Lesson(Lesson),
    /// One thing about a game of counters, for the page.
    Classroom(Classroom),
    /// A Go endgame.
    Go(Go),
    /// Every ruleset, with a position to start from.
    Rulesets,
    /// A position as its editor shows it, perhaps after one edit.
    Editor(Editor),
    /// A position after a line of moves, with pictures and the result of every move.
    Explore(Explore),
    /// Each board of a family, beside the sum of its parts.
    Cuts(Cuts),
    /// The smallest counterexample in a family.
    Conjecture(Conjecture),
    /// The positions of a family that score best.
    Maximise(Maximise),

    /// A line of the calculator, which may define a name.
    #[serde(skip)]
    Statement(String),
    /// One line of a sitting that the face keeps.
    #[serde(skip)]
    Turn(Turn),
    /// A sweep into a census file.
    #[cfg(feature = "census")]
    #[serde(skip)]
    Census(Census),
    /// A merge of census files.
    #[cfg(feature = "census")]
    #[serde(skip)]
    Merge(Merge),
    /// A question about a census file.
    #[cfg(feature = "census")]
    #[serde(skip)]
    Query(Query),
}

impl Request {
    /// Reads an object whose `command` names the request. Unknown keys are passed over.
    pub fn from_json(json: &Json) -> Result<Request> {
        fields::read_command(json)
    }

    /// The expression that the request is about. The span of its error lies in this text.
    pub fn source(&self) -> Option<Cow<'_, str>> {
        let text = match self {
            Request::Statement(text)
            | Request::Eval(Eval { expression: text })
            | Request::Prove(Prove { expression: text })
            | Request::Solve(Solve { position: text, .. })
            | Request::Steps(Steps { position: text })
            | Request::Explain(Explain { position: text, .. })
            | Request::Strategy(Strategy { position: text, .. })
            | Request::Play(Play { position: text, .. })
            | Request::Turn(Turn { position: text, .. })
            | Request::Editor(Editor { position: text, .. })
            | Request::Explore(Explore { position: text, .. }) => text.into(),
            Request::Heap(Heap { ruleset, .. })
            | Request::Overview(Overview { ruleset, .. })
            | Request::Quotient(Quotient { ruleset, .. })
            | Request::Worksheet(Worksheet { ruleset, .. }) => ruleset_expression(ruleset).into(),
            Request::Draw(draw) => draw.subject()?,
            Request::Check(_)
            | Request::Classroom(_)
            | Request::Lesson(_)
            | Request::Go(_)
            | Request::Rulesets => {
                return None;
            }
            Request::Cuts(Cuts { ruleset, .. })
            | Request::Conjecture(Conjecture { ruleset, .. })
            | Request::Maximise(Maximise { ruleset, .. }) => ruleset_expression(ruleset).into(),
            #[cfg(feature = "census")]
            Request::Census(Census { ruleset, .. }) => ruleset_expression(ruleset).into(),
            #[cfg(feature = "census")]
            Request::Query(query) => match &query.question {
                Question::Cheapest { value } => value.into(),
                _ => return None,
            },
            #[cfg(feature = "census")]
            Request::Merge(_) => return None,
        };
        Some(text)
    }
}
