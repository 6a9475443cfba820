//! What the user asks for, and the position that it chooses.

use upstar_value::Player;

use crate::Failure;
use crate::partition::sure_stones;
use crate::points::{Points, Set};
use crate::record::{Komi, Record, Scene, decimal};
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
    pub(crate) fn scene(&self, record: &Record) -> Result<Scene, Failure> {
        let mut scene = self.unmarked_scene(record, self.moves)?;
        let safe = chains(&scene, &self.safe)?;
        let dead = chains(&scene, &self.dead)?;
        scene.safe = safe | (scene.safe - dead);
        scene.dead = dead | (scene.dead - safe);
        let (proved, _) = sure_stones(&scene.board, Points::default(), scene.dead);
        let advice = if dead.meets(scene.safe | proved) {
            ""
        } else {
            "; --ignore-marks passes over the marks in a file"
        };
        match (scene.dead & (scene.safe | proved)).first() {
            Some(point) => Err(Failure::Input(format!(
                "the chain at {} is marked dead, but is safe{advice}",
                scene.board.name(point)
            ))),
            None => Ok(scene),
        }
    }

    /// The position after so many moves, with only the marks that the file has there.
    pub(crate) fn unmarked_scene(
        &self,
        record: &Record,
        moves: Option<usize>,
    ) -> Result<Scene, Failure> {
        let komi = match (&self.komi, &record.info.komi) {
            (Some(komi), _) => decimal(komi)
                .ok_or_else(|| Failure::Input(format!("{komi:.20} is not a komi, like 6.5")))?,
            (None, Komi::Missing) => Default::default(),
            (None, Komi::Points(points) | Komi::Converted { points, .. }) => points.clone(),
            (None, Komi::Unreadable(cause)) => return Err(Failure::Input(cause.clone())),
        };
        let mut scene = Scene {
            komi,
            ..record.scene(moves)?
        };
        if let Some(name) = &self.rules {
            let unknown = || {
                Failure::Input(format!(
                    "{name:.20} is none of the rules {}",
                    Rules::all_names()
                ))
            };
            scene.rules = Rules::named(name).ok_or_else(unknown)?;
        }
        if self.ignores_marks {
            scene.safe = Points::default();
            scene.dead = Points::default();
        }
        Ok(scene)
    }

    /// The point of the one region to study, if there is one.
    pub(crate) fn focus(&self, scene: &Scene) -> Result<Option<usize>, Failure> {
        self.region
            .as_ref()
            .map(|name| point(scene, name))
            .transpose()
    }
}

fn point(Scene { board, .. }: &Scene, name: &str) -> Result<usize, Failure> {
    board.named(name).ok_or_else(|| {
        let first = board.name(board.index(board.rows - 1, 0));
        let last = board.name(board.index(0, board.columns - 1));
        Failure::Input(format!(
            "{name:.20} is not a point of this board, which goes from {first} to {last}, with no column I"
        ))
    })
}

/// The chains of some named stones.
fn chains(scene: &Scene, names: &[String]) -> Result<Points, Failure> {
    let board = &scene.board;
    let stone = |name: &String| match point(scene, name)? {
        point if board.owner(point).is_none() => Err(Failure::Input(format!(
            "there is no stone at {}",
            board.name(point)
        ))),
        point => Ok(Points::single(point)),
    };
    Ok(board.chains_at(names.iter().map(stone).collect::<Result<_, _>>()?))
}
