//! An analysis as JSON. Figures are exact fractions in strings, and points have their names.

use dashu_ratio::RBig;
use serde::{Serialize, Serializer};
use upstar_value::Player;

use super::comparison::Difference;
use super::keys::{ByColour, ByFirst};
use crate::analysis::{Analysis, Basis};
use crate::board::colour_name;
use crate::open_region::OpenRegion;
use crate::outline::Outline;
use crate::partition::{Obstacle, Unvalued};
use crate::points::{PointSet, Points};
use crate::rules::Scoring;
use crate::whole::{BestPlay, Withheld};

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
    #[serde(skip_serializing_if = "Option::is_none")]
    outline: Option<OutlineJson>,
}

#[derive(Serialize)]
struct OutlineJson {
    corners: [String; 2],
    walls: Vec<String>,
    /// The points outside it that are counted, since their region reaches into it.
    overhang: Vec<String>,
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
    territory: ByFirst<BestPlayJson>,
    area: ByFirst<BestPlayJson>,
    line: ByFirst<Vec<String>>,
    scorings_differ_in: ByFirst<Vec<Difference>>,
}

#[derive(Serialize)]
struct BestPlayJson {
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
            partition,
            situation,
            open,
            outline,
            ..
        } = analysis;
        let info = &analysis.record.info;
        let names = |points: Points| situation.board.names(points);
        let whole_board_scores = |scoring: Scoring| {
            ByFirst::from_fn(|first| {
                let score = analysis.best_play_by(scoring, first).score();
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
            unvalued: (0..partition.unvalued.len())
                .map(|index| UnvaluedJson::new(analysis, index))
                .collect(),
            unsettled_points: UnsettledPointsJson {
                valued: valued.count(),
                unvalued: partition.unvalued_points().count(),
            },
            analysed,
            stones: StonesJson {
                proved: names(partition.proved),
                given: names(partition.given),
                assumed: names(partition.assumed),
                dead: names(analysis.dead() | analysis.doomed),
            },
            territory: TerritoryJson {
                black: names(partition.territory[Player::Left]),
                white: names(partition.territory[Player::Right]),
                assumed: names(partition.assumed_territory),
            },
            move_number: situation.moves,
            to_play: situation
                .turn
                .map(|player| colour_name(player).to_lowercase()),
            ko_ban: situation.board.ko.map(|point| situation.board.name(point)),
            prisoners: ByColour::from_fn(|player| situation.prisoners[player]),
            komi: situation.komi.to_string(),
            has_komi: analysis.has_komi(),
            rules: situation.rules.name,
            scoring: situation.rules.scoring.name(),
            handicap: situation.handicap,
            compensation: situation.rules.compensation(situation.handicap),
            recorded_result: info.result.as_deref(),
            game: info.number,
            games: info.games,
            outline: outline
                .as_ref()
                .map(|outline| OutlineJson::new(analysis, outline)),
        }
    }
}

impl OutlineJson {
    fn new(analysis: &Analysis, outline: &Outline) -> Self {
        let board = &analysis.situation.board;
        OutlineJson {
            corners: outline.corners.map(|corner| board.name(corner)),
            walls: board.names(outline.walls),
            overhang: board.names(analysis.partition.extent - outline.points),
        }
    }
}

impl<'a> RegionJson<'a> {
    fn new(analysis: &Analysis, region: &'a OpenRegion) -> Self {
        let board = &analysis.situation.board;
        let corners = region.thermograph.corners();
        let corner_text = |corner: &[RBig; 2]| corner.each_ref().map(RBig::to_string);
        RegionJson {
            count: region.count().to_string(),
            miai: region.miai().to_string(),
            swing: region.swing.to_string(),
            kind: region.kind(),
            label: &region.label,
            points: board.names(region.points),
            best_moves: ByColour::from_fn(|player| board.names(region.best_moves[player])),
            value: region.value.as_deref(),
            chilled: region.chilled.as_deref(),
            has_ko: region.has_ko,
            proved: region.is_proved,
            count_if_komaster: ByColour::from_fn(|player| {
                region.count_if_komaster[player]
                    .as_ref()
                    .map(RBig::to_string)
            }),
            thermograph: ByFirst::from_fn(|first| corners[first].iter().map(corner_text).collect()),
        }
    }
}

impl UnvaluedJson {
    fn new(analysis: &Analysis, index: usize) -> Self {
        let Unvalued { points, obstacle } = analysis.partition.unvalued[index];
        UnvaluedJson {
            label: analysis.unvalued_label(index),
            points: analysis.situation.board.names(points),
            reason: match obstacle {
                Obstacle::TooLarge => "too large",
                Obstacle::Unsettled => "unsettled",
                Obstacle::Cycle => "cycle",
                Obstacle::Open => "open",
            },
        }
    }
}

impl AnalysedJson {
    fn new(analysis: &Analysis) -> Self {
        let results = |scoring: Scoring| {
            ByFirst::from_fn(|first| {
                BestPlayJson::new(analysis, analysis.best_play_by(scoring, first))
            })
        };
        let has_count = analysis.basis() != Basis::Unconfirmed;
        AnalysedJson {
            count: has_count.then(|| analysis.count().to_string()),
            territory: results(Scoring::Territory),
            area: results(Scoring::Area),
            line: ByFirst::from_fn(|first| analysis.line_names(analysis.best_play(first))),
            scorings_differ_in: ByFirst::from_fn(|first| analysis.differences(first)),
        }
    }
}

impl BestPlayJson {
    fn new(analysis: &Analysis, play: &BestPlay) -> Self {
        let bounds = analysis.bounds(play);
        BestPlayJson {
            score: play.score().map(RBig::to_string),
            withheld: play.withheld.map(|reason| match reason {
                Withheld::TooComplex => "too complex",
                Withheld::Threats => "ko threats",
                Withheld::ProtectiveMove => "protective move",
                Withheld::Unconfirmed(_) => "unconfirmed",
            }),
            correction: play.correction.to_string(),
            at_least: bounds.map(|bounds| bounds.least.to_string()),
            at_most: bounds.map(|bounds| bounds.most.to_string()),
            best_moves: analysis.best_move_names(play),
            ko_threats: play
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
