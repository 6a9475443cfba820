//! What the user asks for, and the position that it chooses.

use dashu_ratio::RBig;
use upstar_value::Player;

use crate::board::Goban;
use crate::failure::Failure;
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
    /// Whether to pass over the marks in the file.
    pub ignores_marks: bool,
    /// Whether to assume nothing that is not proved or marked.
    pub is_strict: bool,
    /// A point of the one region to study.
    pub region: Option<String>,
    /// The komi, in place of the file's.
    pub komi: Option<String>,
    /// The name of the rules, in place of the file's.
    pub rules: Option<String>,
    /// Who wins every ko, for the counts. By default nobody has threats.
    pub komaster: Option<Player>,
    /// The most moves to review.
    pub last: Option<usize>,
}

impl Options {
    /// The position that is asked for, with the user's marks.
    pub(crate) fn situation(&self, record: &Record) -> Result<Situation, Failure> {
        let mut situation = self.unmarked_situation(record, self.moves)?;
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
            if !dead.intersects(cannot_die) {
                cause += "; --ignore-marks passes over the marks in a file";
            }
            return Err(Failure::Input(cause));
        }
        Ok(situation)
    }

    /// The position after so many moves, with only the marks that the file has there.
    pub(crate) fn unmarked_situation(
        &self,
        record: &Record,
        moves: Option<usize>,
    ) -> Result<Situation, Failure> {
        let komi = self.komi(record)?;
        let mut situation = record.situation(moves)?;
        situation.komi = komi;
        if let Some(name) = &self.rules {
            situation.rules = Rules::named(name).ok_or_else(|| {
                let known = Rules::all_names();
                Failure::Input(format!("{name:.20} is none of the rules {known}"))
            })?;
        }
        if self.ignores_marks {
            situation.clear_marks();
        }
        Ok(situation)
    }

    /// The user's komi, or else the file's, or else 0.
    fn komi(&self, record: &Record) -> Result<RBig, Failure> {
        if let Some(komi) = &self.komi {
            return decimal(komi)
                .ok_or_else(|| Failure::Input(format!("{komi:.20} is not a komi, like 6.5")));
        }
        match &record.info.komi {
            Komi::Missing => Ok(RBig::ZERO),
            Komi::Points(points) | Komi::Converted { points, .. } => Ok(points.clone()),
            Komi::Unreadable(cause) => Err(Failure::Input(cause.clone())),
        }
    }

    /// The point of the one region to study, if there is one.
    pub(crate) fn focus(&self, board: &Goban) -> Result<Option<usize>, Failure> {
        let name = self.region.as_ref();
        name.map(|name| point_named(board, name)).transpose()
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
