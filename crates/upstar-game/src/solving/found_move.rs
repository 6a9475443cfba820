//! A move as a solution lists it.

use upstar_rules::Change;
use upstar_solve::loony::{Boxes, Line};
use upstar_solve::{Play, Position, Solver};
use upstar_value::Notation;

use crate::error::Result;
use crate::kind::{MoveId, Progress, Successor, WinningMove};
use crate::scene::line_drawn_by;
use crate::style::Style;

/// A move, without the game that it leaves.
#[derive(Clone, Debug)]
pub struct FoundMove {
    /// The same as that of its [`Successor`].
    pub id: MoveId,
    /// The part that it is made in, counted from 0.
    pub part: usize,
    /// Such as `take 2` or, in a sum, `part 2: take 2`.
    pub text: String,
    /// What it does to that part's scene.
    pub change: Change,
    /// Whether the text gives the heaps that are left.
    pub names_result: bool,
    /// It says something only of a winning move.
    pub progress: Progress,
}

impl FoundMove {
    pub(super) fn of_play(
        solver: &mut Solver,
        position: &Position,
        play: &Play,
        style: Style,
    ) -> Result<FoundMove> {
        let text = play.text(solver, position, style.notation)?;
        let plain_text = match style.notation {
            Notation::Ascii => text.clone(),
            _ => play.text(solver, position, Notation::Ascii)?,
        };
        Ok(FoundMove {
            id: MoveId(plain_text),
            part: play.part,
            text,
            change: play.change().clone(),
            names_result: play.names_result(),
            progress: Progress::Nearer,
        })
    }

    pub(super) fn of_plays(
        solver: &mut Solver,
        position: &Position,
        plays: &[Play],
        style: Style,
    ) -> Result<Vec<FoundMove>> {
        let found = |play| FoundMove::of_play(solver, position, play, style);
        plays.iter().map(found).collect()
    }
}

impl From<WinningMove> for FoundMove {
    fn from(WinningMove { made, progress }: WinningMove) -> FoundMove {
        FoundMove {
            id: made.id(),
            part: made.part,
            text: made.text,
            change: made.change,
            names_result: made.names_result,
            progress,
        }
    }
}

impl From<Successor> for FoundMove {
    fn from(made: Successor) -> FoundMove {
        WinningMove::from(made).into()
    }
}

/// The lines that some moves draw on a board of dots.
pub fn lines_drawn_by(board: &Boxes, moves: &[FoundMove]) -> Vec<Line> {
    let lines = moves.iter().map(|made| line_drawn_by(board, &made.change));
    lines.flatten().collect()
}
