//! The analysis of one position, as plain figures.

use dashu_ratio::RBig;
use upstar_solve::Solver;
use upstar_value::{ByPlayer, Notation, Num, Player, Result, Value};

use crate::ko::{Heat, rational};
use crate::partition::{Cutter, Library, Partition, Shared};
use crate::points::{Layout, Points, Set};
use crate::record::{Record, Scene};
use crate::region::Region;
use crate::whole::{Scoring, Span, Table};
use crate::{Failure, sgf};

/// A value with a longer text is left out.
const LONGEST_VALUE: usize = 2000;
/// An emptier board is no endgame, and nothing is assumed about it.
const MOST_POINTS_FOR_A_STONE: u32 = 6;

/// What the user asks for, and what the user says of the position. Points are named like `D4`.
#[derive(Clone, Debug, Default)]
pub struct Options {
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
    /// Who wins every ko, for the counts. By default nobody has threats.
    pub komaster: Option<Player>,
}

/// One region in which there is something to play for.
pub(crate) struct Open {
    pub(crate) label: String,
    pub(crate) points: Points,
    pub(crate) heat: Heat,
    /// The count with each player as komaster, if there is a ko.
    pub(crate) mastered: ByPlayer<Option<RBig>>,
    pub(crate) has_ko: bool,
    pub(crate) best: ByPlayer<Points>,
    /// The canonical value and the chilled one, unless there is a ko.
    pub(crate) texts: [Option<String>; 2],
}

/// The result under one way of scoring, with one player starting.
#[derive(Clone)]
pub(crate) struct Ending {
    pub(crate) score: [RBig; 2],
    pub(crate) best: Option<Vec<usize>>,
}

/// An analysed position.
pub struct Analysis {
    pub(crate) scene: Scene,
    pub(crate) cut: Partition,
    pub(crate) focus: Option<usize>,
    /// Largest first.
    pub(crate) open: Vec<Open>,
    /// Black's lead in territory and dead stones, outside the open regions.
    pub(crate) settled: RBig,
    pub(crate) count: RBig,
    /// By territory, and by area.
    pub(crate) endings: [ByPlayer<Ending>; 2],
    pub(crate) lines: ByPlayer<Vec<Option<usize>>>,
    pub(crate) is_added: bool,
}

impl Options {
    /// The position that these options choose, with its marks.
    pub(crate) fn scene(&self, record: &Record, moves: Option<usize>) -> std::result::Result<Scene, Failure> {
        let komi = self
            .komi
            .as_ref()
            .map(|komi| {
                sgf::decimal(komi)
                    .ok_or_else(|| Failure::Input(format!("{komi:.20} is not a komi, like 6.5")))
            })
            .transpose()?;
        let mut scene = record.scene(moves, komi.as_ref())?;
        let (board, is_asked) = (&scene.board, moves == self.moves);
        let chains = |names: &[String]| {
            let stone = |name: &String| match self.point(&scene, name)? {
                point if board.owner(point).is_none() && is_asked => {
                    Err(Failure::Input(format!("there is no stone at {}", board.name(point))))
                }
                point => Ok(Points::single(point)),
            };
            names
                .iter()
                .map(stone)
                .collect::<std::result::Result<Points, _>>()
                .map(|stones| board.chains_at(stones))
        };
        let (safe, dead, marked) = (
            chains(&self.safe)?,
            chains(&self.dead)?,
            if self.ignores_marks { Default::default() } else { (scene.safe, scene.dead) },
        );
        let (safe, dead) = (safe | (marked.0 - dead), dead | (marked.1 - safe));
        if let Some(point) =
            (dead & (safe | crate::partition::sure_stones(board, Points::default(), dead).0)).first()
        {
            return Err(Failure::Input(format!(
                "the chain at {} is marked dead, but is safe; --ignore-marks passes over the marks in a file",
                board.name(point)
            )));
        }
        (scene.safe, scene.dead) = (safe, dead);
        Ok(scene)
    }

    fn point(&self, scene: &Scene, name: &str) -> std::result::Result<usize, Failure> {
        let corners =
            [scene.board.index(scene.board.rows - 1, 0), scene.board.index(0, scene.board.columns - 1)]
                .map(|point| scene.board.name(point));
        scene.board.named(name).ok_or_else(|| {
            Failure::Input(format!(
                "{name:.20} is not a point of this board, which goes from {} to {}, with no column I",
                corners[0], corners[1]
            ))
        })
    }

    pub(crate) fn cut(
        &self,
        solver: &mut Solver,
        scene: &Scene,
        library: &mut Library,
        focus: Option<usize>,
    ) -> Result<Partition> {
        Cutter {
            scene,
            library,
            may_assume: !self.is_strict
                && scene.board.all_stones().count() * MOST_POINTS_FOR_A_STONE >= scene.board.points.count(),
            focus,
            ownership: Vec::new(),
            cut: Partition::default(),
        }
        .run(solver)
    }
}

impl Partition {
    pub(crate) fn shared(&self) -> Vec<Shared> {
        self.regions.iter().map(|(_, region)| region.clone()).collect()
    }

    /// The points of the regions that are not settled: those that have a value, and those that have none.
    pub(crate) fn unsettled(&self) -> [u32; 2] {
        [
            self.regions
                .iter()
                .filter(|(_, region)| !region.borrow().is_settled())
                .map(|(points, _)| points.count())
                .sum(),
            self.unvalued.iter().map(|(points, _)| points.count()).sum(),
        ]
    }
}

fn label(index: usize) -> String {
    upstar_rules::Cell::column_name(index)
}

impl Open {
    fn new(solver: &mut Solver, points: Points, region: &Region, heat: &Heat) -> Result<Open> {
        let mut texts = [None, None];
        if let Some(g) = region.bounds.exact() {
            let chilled = solver.cool(g, Num::small(1))?;
            texts = [
                solver.text_within(g, Notation::Ascii, LONGEST_VALUE)?,
                solver.text_within(chilled, Notation::Ascii, LONGEST_VALUE)?,
            ];
        }
        let mastered =
            ByPlayer::from_fn(|player| region.mastered[player].as_ref().map(|heat| rational(heat.foot()[1])));
        let best = ByPlayer::from_fn(|player| {
            heat.best[player].each().map(|point| Points::single(region.local.places[point])).collect()
        });
        Ok(Open {
            label: String::new(),
            points,
            heat: heat.clone(),
            mastered,
            has_ko: region.bounds.exact().is_none(),
            best,
            texts,
        })
    }

    pub(crate) fn count(&self) -> RBig {
        rational(self.heat.foot()[1])
    }

    pub(crate) fn miai(&self) -> RBig {
        rational(self.heat.foot()[0])
    }

    /// The difference between Black's playing first and White's, each followed to the end of its local sequence.
    pub(crate) fn swing(&self) -> RBig {
        self.miai() * RBig::from(self.heat.tallies().0.iter().sum::<i64>())
    }

    pub(crate) fn kind(&self) -> &'static str {
        match self.heat.tallies().0 {
            _ if self.miai() < RBig::ZERO => "settled",
            _ if self.miai() == RBig::ZERO => "neutral",
            [1, 1] => "gote",
            [0, 1] => "Black's sente",
            [1, 0] => "White's sente",
            _ => "ko",
        }
    }
}

impl Analysis {
    /// Analyses a position of a record.
    pub fn new(
        solver: &mut Solver,
        record: &Record,
        options: &Options,
    ) -> std::result::Result<Analysis, Failure> {
        let (scene, store) = (options.scene(record, options.moves)?, solver.store());
        let focus = options.region.as_ref().map(|name| options.point(&scene, name)).transpose()?;
        let (cut, board) = (options.cut(solver, &scene, &mut Library::default(), focus)?, &scene.board);
        let points = |player: Player| {
            player.signed(i64::from(
                cut.territory[player].count()
                    + (cut.territory[player] & board.stones[player.opponent()]).count()
                    - (cut.territory[player] & board.stones[player]).count(),
            ))
        };
        let (territory, mut open) = (RBig::from(points(Player::Left) + points(Player::Right)), Vec::new());
        let mut settled = territory.clone();
        for (points, region) in &cut.regions {
            let region = &*region.borrow();
            match options
                .komaster
                .and_then(|player| region.mastered[player].as_ref())
                .or(region.heat.as_ref())
            {
                Some(heat) => open.push(Open::new(solver, *points, region, heat)?),
                None => {
                    settled += region
                        .bounds
                        .exact()
                        .and_then(Value::as_number)
                        .map_or(RBig::ZERO, |number| store.dyadic(number).to_rational())
                }
            }
        }
        open.sort_by_key(|region| std::cmp::Reverse(region.heat.foot()[0]));
        open.iter_mut().enumerate().for_each(|(index, region)| region.label = label(index));
        let (prisoners, counted) = (
            RBig::from(scene.prisoners.0[0] - scene.prisoners.0[1]),
            board.points - cut.unvalued.iter().map(|(points, _)| *points).collect(),
        );
        let stones = RBig::from(
            i64::from((board.stones.0[0] & counted).count())
                - i64::from((board.stones.0[1] & counted).count()),
        );
        let count =
            open.iter().fold(&settled + &prisoners - &scene.komi, |count, region| count + region.count());
        let (regions, mut is_added) = (cut.shared(), true);
        let mut endings = |scoring: Scoring, base: RBig| {
            let table = Table::new(&regions, scoring);
            let (spans, has_sum) = table.scores(solver)?;
            is_added &= has_sum;
            ByPlayer::try_from_fn(|first| {
                let span: Span = spans[first];
                let best = if has_sum { table.best_moves(solver, first, span)? } else { None };
                Ok::<_, Failure>(Ending { score: span.map(|score| RBig::from(score) + &base), best })
            })
        };
        let endings = [
            endings(Scoring::Territory, &territory + &prisoners - &scene.komi)?,
            endings(Scoring::Area, &territory + stones - &scene.komi)?,
        ];
        let lines = ByPlayer::try_from_fn(|first| {
            if is_added {
                Table::new(&regions, Scoring::Territory).line(solver, first)
            } else {
                Ok(Vec::new())
            }
        })?;
        Ok(Analysis { scene, cut, focus, open, settled, count, endings, lines, is_added })
    }

    /// The stones that are counted as dead without search.
    pub(crate) fn dead(&self) -> Points {
        Player::BOTH
            .into_iter()
            .map(|player| self.cut.territory[player] & self.scene.board.stones[player.opponent()])
            .collect()
    }

    /// One point of each chain among some stones.
    pub(crate) fn chain_names(&self, stones: Points) -> Vec<String> {
        let board = &self.scene.board;
        board.names(
            board
                .stones
                .0
                .iter()
                .flat_map(|&own| board.pieces(own & stones))
                .filter_map(Points::first)
                .map(Points::single)
                .collect(),
        )
    }

    /// The label of a region that has no value.
    pub(crate) fn unvalued_label(&self, index: usize) -> String {
        label(self.open.len() + index)
    }
}
