//! An analysis as JSON. Figures are exact fractions in strings, and points have their names.

use dashu_ratio::RBig;
use serde::{Serialize, Serializer};
use serde_json::Value as Json;
use upstar_value::Player;

use super::Difference;
use super::keys::{ByColour, ByFirst};
use crate::analysis::{Analysis, Basis, Open};
use crate::colour;
use crate::partition::Trouble;
use crate::points::{Points, Set};
use crate::rules::Scoring;
use crate::whole::{Doubt, Ending};

#[derive(Serialize)]
struct AnalysisJson<'a> {
    count: Option<String>,
    score: ByFirst<Option<String>>,
    regions: Vec<RegionJson<'a>>,
    area_score: ByFirst<Option<String>>,
    basis: Basis,
    unvalued: Vec<UnvaluedJson>,
    unsettled_points: UnsettledPointsJson,
    analysed: AnalysedJson,
    stones: StonesJson,
    territory: TerritoryJson,
    #[serde(rename = "move")]
    move_number: usize,
    to_play: Option<String>,
    ko_ban: Option<String>,
    prisoners: ByColour<i64>,
    komi: String,
    has_komi: bool,
    rules: &'static str,
    scoring: &'static str,
    handicap: u32,
    compensation: u32,
    recorded_result: Option<&'a str>,
    game: usize,
    games: usize,
}

#[derive(Serialize)]
struct RegionJson<'a> {
    count: String,
    miai: String,
    swing: String,
    kind: &'static str,
    label: &'a str,
    points: Vec<String>,
    best_moves: ByColour<Vec<String>>,
    value: Option<&'a str>,
    chilled: Option<&'a str>,
    has_ko: bool,
    proved: bool,
    count_if_komaster: ByColour<Option<String>>,
    /// The corners of each wall, as a temperature and a count.
    thermograph: ByFirst<Vec<[String; 2]>>,
}

#[derive(Serialize)]
struct UnvaluedJson {
    label: String,
    points: Vec<String>,
    reason: &'static str,
}

#[derive(Serialize)]
struct UnsettledPointsJson {
    valued: u32,
    unvalued: u32,
}

/// The figures of the part of the board that has a value.
#[derive(Serialize)]
struct AnalysedJson {
    count: Option<String>,
    territory: ByFirst<EndingJson>,
    area: ByFirst<EndingJson>,
    line: ByFirst<Vec<String>>,
    scorings_differ_in: ByFirst<Vec<Difference>>,
}

#[derive(Serialize)]
struct EndingJson {
    score: Option<String>,
    withheld: Option<&'static str>,
    correction: String,
    at_least: Option<String>,
    at_most: Option<String>,
    best_moves: Option<Vec<String>>,
    ko_threats: Option<ByColour<usize>>,
}

#[derive(Serialize)]
struct StonesJson {
    proved: Vec<String>,
    given: Vec<String>,
    assumed: Vec<String>,
    dead: Vec<String>,
}

#[derive(Serialize)]
struct TerritoryJson {
    black: Vec<String>,
    white: Vec<String>,
    assumed: Vec<String>,
}

impl<'a> AnalysisJson<'a> {
    fn new(analysis: &'a Analysis) -> Self {
        let Analysis {
            cut, scene, open, ..
        } = analysis;
        let info = &analysis.record.info;
        let names = |points: Points| scene.board.names(points);
        let whole_board_scores = |scoring: Scoring| {
            ByFirst::from_fn(|first| {
                let score = analysis.ending(scoring, first).score();
                score
                    .filter(|_| analysis.is_complete())
                    .map(RBig::to_string)
            })
        };
        let analysed = AnalysedJson::new(analysis);
        let valued: Points = open.iter().map(|region| region.points).collect();
        AnalysisJson {
            count: analysed.count.clone().filter(|_| analysis.is_complete()),
            score: whole_board_scores(Scoring::Territory),
            regions: open
                .iter()
                .map(|region| RegionJson::new(analysis, region))
                .collect(),
            area_score: whole_board_scores(Scoring::Area),
            basis: analysis.basis(),
            unvalued: (0..cut.unvalued.len())
                .map(|index| UnvaluedJson::new(analysis, index))
                .collect(),
            unsettled_points: UnsettledPointsJson {
                valued: valued.count(),
                unvalued: cut.unvalued_points().count(),
            },
            analysed,
            stones: StonesJson {
                proved: names(cut.proved),
                given: names(cut.given),
                assumed: names(cut.assumed),
                dead: names(analysis.dead() | analysis.doomed),
            },
            territory: TerritoryJson {
                black: names(cut.territory[Player::Left]),
                white: names(cut.territory[Player::Right]),
                assumed: names(cut.assumed_territory),
            },
            move_number: scene.moves,
            to_play: scene.turn.map(|player| colour(player).to_lowercase()),
            ko_ban: scene.board.ko.map(|point| scene.board.name(point)),
            prisoners: ByColour::from_fn(|player| scene.prisoners[player]),
            komi: scene.komi.to_string(),
            has_komi: analysis.has_komi(),
            rules: scene.rules.name,
            scoring: scene.rules.scoring.name(),
            handicap: scene.handicap,
            compensation: scene.rules.compensation(scene.handicap),
            recorded_result: info.result.as_deref(),
            game: info.number,
            games: info.games,
        }
    }
}

impl<'a> RegionJson<'a> {
    fn new(analysis: &Analysis, region: &'a Open) -> Self {
        let board = &analysis.scene.board;
        let corners = region.heat.corners();
        let corner_text = |corner: &[RBig; 2]| corner.each_ref().map(RBig::to_string);
        RegionJson {
            count: region.count().to_string(),
            miai: region.miai().to_string(),
            swing: region.swing.to_string(),
            kind: region.kind(),
            label: &region.label,
            points: board.names(region.points),
            best_moves: ByColour::from_fn(|player| board.names(region.best[player])),
            value: region.value.as_deref(),
            chilled: region.chilled.as_deref(),
            has_ko: region.has_ko,
            proved: region.is_proved,
            count_if_komaster: ByColour::from_fn(|player| {
                region.mastered[player].as_ref().map(RBig::to_string)
            }),
            thermograph: ByFirst::from_fn(|first| corners[first].iter().map(corner_text).collect()),
        }
    }
}

impl UnvaluedJson {
    fn new(analysis: &Analysis, index: usize) -> Self {
        let (points, trouble) = analysis.cut.unvalued[index];
        UnvaluedJson {
            label: analysis.unvalued_label(index),
            points: analysis.scene.board.names(points),
            reason: match trouble {
                Trouble::TooLarge => "too large",
                Trouble::Unsettled => "unsettled",
                Trouble::Cycle => "cycle",
                Trouble::Open => "open",
            },
        }
    }
}

impl AnalysedJson {
    fn new(analysis: &Analysis) -> Self {
        let endings = |scoring: Scoring| {
            ByFirst::from_fn(|first| EndingJson::new(analysis, analysis.ending(scoring, first)))
        };
        let has_count = analysis.basis() != Basis::Unconfirmed;
        AnalysedJson {
            count: has_count.then(|| analysis.count().to_string()),
            territory: endings(Scoring::Territory),
            area: endings(Scoring::Area),
            line: ByFirst::from_fn(|first| analysis.line_names(analysis.own_ending(first))),
            scorings_differ_in: ByFirst::from_fn(|first| analysis.differences(first)),
        }
    }
}

impl EndingJson {
    fn new(analysis: &Analysis, ending: &Ending) -> Self {
        let bounds = analysis.bounds(ending);
        EndingJson {
            score: ending.score().map(RBig::to_string),
            withheld: ending.doubt.map(|doubt| match doubt {
                Doubt::TooComplex => "too complex",
                Doubt::Threats => "ko threats",
                Doubt::ProtectiveMove => "protective move",
                Doubt::Unconfirmed(_) => "unconfirmed",
            }),
            correction: ending.correction.to_string(),
            at_least: bounds.map(|bounds| bounds[0].to_string()),
            at_most: bounds.map(|bounds| bounds[1].to_string()),
            best_moves: analysis.best_names(ending),
            ko_threats: ending
                .threats
                .map(|threats| ByColour::from_fn(|player| threats[player])),
        }
    }
}

/// The figures of the whole board are null unless every region has a value.
impl Serialize for Analysis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        AnalysisJson::new(self).serialize(serializer)
    }
}

impl Analysis {
    /// The analysis as JSON.
    pub fn to_json(&self) -> Json {
        serde_json::to_value(self).expect("every key is a string")
    }
}
