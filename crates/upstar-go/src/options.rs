//! What the user asks for, and the position that it chooses.

use dashu_ratio::RBig;
use upstar_value::Player;

use crate::advice::{Advice, Face};
use crate::board::Goban;
use crate::failure::Failure;
use crate::marks::{self, MoveMarks};
use crate::partition::SureStones;
use crate::points::{PointSet, Points};
use crate::record::{Komi, Record, Situation, decimal};
use crate::rules::Rules;

/// What the user asks for, and what the user says of the position. Points are named like `D4`.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Which game of a file of several, from 1.
    pub game: Option<usize>,
    /// The position after so many moves, and not at the end.
    pub moves: Option<usize>,
    /// Stones whose chains are safe.
    pub safe: Vec<String>,
    /// Stones whose chains are dead.
    pub dead: Vec<String>,
    /// Marks that were made at this move or at others. `safe` and `dead` overrule them.
    pub marks: Vec<MoveMarks>,
    /// Whether to pass over the marks in the file.
    pub ignores_marks: bool,
    /// Whether to assume nothing that is not proved or marked.
    pub is_strict: bool,
    /// A point of the one region to study.
    pub region: Option<String>,
    /// Two opposite corners of a rectangle that is counted by itself, or nothing.
    pub outline: Vec<String>,
    /// Whose turn it is, in place of the file's word.
    pub to_play: Option<Player>,
    /// The komi, in place of the file's.
    pub komi: Option<String>,
    /// The name of the rules, in place of the file's.
    pub rules: Option<String>,
    /// Who wins every ko, for the counts. By default nobody has threats.
    pub komaster: Option<Player>,
    /// The most moves to review.
    pub last: Option<usize>,
    /// Where the messages will be read.
    pub face: Face,
}

impl Options {
    /// The position that is asked for, with the user's marks.
    pub(crate) fn situation(&self, record: &Record) -> Result<Situation, Failure> {
        let mut situation = self.situation_at(record, self.moves)?;
        if self.to_play.is_some() && self.to_play != situation.turn {
            situation.turn = self.to_play;
            // The ban binds only the player whose stone was taken.
            situation.board.ko = None;
        }

        // The user's marks overrule the file's.
        let safe = chains_named(&situation.board, &self.safe)?;
        let dead = chains_named(&situation.board, &self.dead)?;
        situation.safe = safe | (situation.safe - dead);
        situation.dead = dead | (situation.dead - safe);

        let proved = SureStones::new(&situation.board, Points::NONE, situation.dead).proved;
        let cannot_die = situation.safe | proved;
        if let Some(point) = (situation.dead & cannot_die).first() {
            let name = situation.board.name(point);
            let mut cause = format!("the chain at {name} is marked dead, but is safe");
            let marked_by_file = record.situation(self.moves)?.dead - dead;
            if !self.ignores_marks && marked_by_file.contains(point) {
                cause += &format!("; {}", Advice::IgnoreMarks.words(self.face));
            }
            return Err(Failure::Input(cause));
        }
        Ok(situation)
    }

    /// The position after so many moves, under the user's terms, but without `safe` and `dead`.
    pub(crate) fn situation_at(
        &self,
        record: &Record,
        moves: Option<usize>,
    ) -> Result<Situation, Failure> {
        let komi = self.komi(record)?;
        let mut situation = self.marked_position(record, moves)?;
        situation.komi = komi;
        if let Some(name) = &self.rules {
            situation.rules = Rules::named(name).ok_or_else(|| {
                let known = Rules::names().join(", ");
                Failure::Input(format!("{name:.20} is none of the rules {known}"))
            })?;
        }
        Ok(situation)
    }

    /// The position after so many moves, with the marks of the file and of `marks` that hold there.
    pub(crate) fn marked_position(
        &self,
        record: &Record,
        moves: Option<usize>,
    ) -> Result<Situation, Failure> {
        let mut situation = record.situation(moves)?;
        if self.ignores_marks {
            situation.clear_marks();
        }
        marks::apply(&self.marks, record, &mut situation);
        Ok(situation)
    }

    /// The user's komi, or else the file's, or else 0.
    fn komi(&self, record: &Record) -> Result<RBig, Failure> {
        if let Some(komi) = &self.komi {
            return decimal(komi).ok_or_else(|| {
                Failure::Input(format!(
                    "the komi must be a number like 6.5, and not {komi:.20}"
                ))
            });
        }
        match &record.info.komi {
            Komi::Missing => Ok(RBig::ZERO),
            Komi::Points(points) | Komi::Converted { points, .. } => Ok(points.clone()),
            Komi::Unreadable(cause) => {
                let advice = Advice::GiveKomi.words(self.face);
                Err(Failure::Input(format!("{cause}; {advice}")))
            }
        }
    }

    /// The point of the one region to study, if there is one.
    pub(crate) fn focus(&self, board: &Goban) -> Result<Option<usize>, Failure> {
        let name = self.region.as_ref();
        name.map(|name| point_named(board, name)).transpose()
    }

    /// The corners of the outline, if there is one.
    pub(crate) fn corners(&self, board: &Goban) -> Result<Option<[usize; 2]>, Failure> {
        let refusal = |cause: &str| Err(Failure::Input(cause.into()));
        match &self.outline[..] {
            [] => Ok(None),
            [_, _] if self.region.is_some() => refusal("give an outline or a region, not both"),
            [one, other] => Ok(Some([point_named(board, one)?, point_named(board, other)?])),
            _ => refusal("an outline is two opposite corners, like A9 and D6"),
        }
    }
}

fn point_named(board: &Goban, name: &str) -> Result<usize, Failure> {
    board.point_named(name).ok_or_else(|| {
        let first = board.name(board.point(board.rows - 1, 0));
        let last = board.name(board.point(0, board.columns - 1));
        Failure::Input(format!(
            "{name:.20} is not a point of this board, which goes from {first} to {last}, with no \
             column I"
        ))
    })
}

/// The chains of some named stones.
fn chains_named(board: &Goban, names: &[String]) -> Result<Points, Failure> {
    let mut stones = Points::NONE;
    for name in names {
        let point = point_named(board, name)?;
        if board.owner(point).is_none() {
            let name = board.name(point);
            return Err(Failure::Input(format!("there is no stone at {name}")));
        }
        stones.insert(point);
    }
    Ok(board.chains_at(stones))
}
