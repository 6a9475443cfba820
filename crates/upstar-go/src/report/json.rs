//! An analysis as JSON.

use dashu_ratio::RBig;
use serde_json::{Value as Json, json};
use upstar_value::Player;

use super::Difference;
use crate::analysis::{Analysis, Basis, Open};
use crate::colour;
use crate::partition::Trouble;
use crate::points::{Points, Set};
use crate::rules::Scoring;
use crate::whole::{Doubt, Ending};

pub(super) fn by_first(mut entry: impl FnMut(Player) -> Json) -> Json {
    json!({"black_first": entry(Player::Left), "white_first": entry(Player::Right)})
}

fn by_colour(mut entry: impl FnMut(Player) -> Json) -> Json {
    json!({"black": entry(Player::Left), "white": entry(Player::Right)})
}

impl Analysis {
    fn names(&self, points: Points) -> Json {
        json!(self.scene.board.names(points))
    }

    fn region_json(&self, region: &Open) -> Json {
        let corners = region.heat.corners();
        let corner = |corner: &[RBig; 2]| json!(corner.each_ref().map(RBig::to_string));
        json!({
            "count": region.count().to_string(),
            "miai": region.miai().to_string(),
            "swing": region.swing.to_string(),
            "kind": region.kind(),
            "label": region.label,
            "points": self.names(region.points),
            "best_moves": by_colour(|player| self.names(region.best[player])),
            "value": region.value,
            "chilled": region.chilled,
            "has_ko": region.has_ko,
            "proved": region.is_proved,
            "count_if_komaster": by_colour(|player| json!(region.mastered[player].as_ref().map(RBig::to_string))),
            "thermograph": by_first(|player| corners[player].iter().map(corner).collect()),
        })
    }

    fn unvalued_json(&self, index: usize) -> Json {
        let (points, trouble) = self.cut.unvalued[index];
        let reason = match trouble {
            Trouble::TooLarge => "too large",
            Trouble::Unsettled => "unsettled",
            Trouble::Cycle => "cycle",
            Trouble::Open => "open",
        };
        json!({"label": self.unvalued_label(index), "points": self.names(points), "reason": reason})
    }

    fn ending_json(&self, ending: &Ending) -> Json {
        let bound = |side: usize| self.bounds(ending).map(|bounds| bounds[side].to_string());
        let withheld = ending.doubt.map(|doubt| match doubt {
            Doubt::TooComplex => "too complex",
            Doubt::Threats => "ko threats",
            Doubt::ProtectiveMove => "protective move",
            Doubt::Unconfirmed(_) => "unconfirmed",
        });
        json!({
            "score": ending.score().map(RBig::to_string),
            "withheld": withheld,
            "correction": ending.correction.to_string(),
            "at_least": bound(0),
            "at_most": bound(1),
            "best_moves": self.best_names(ending),
            "ko_threats": ending.threats.map(|threats| by_colour(|player| json!(threats[player]))),
        })
    }

    fn differences_json(&self, first: Player) -> Json {
        let name = |difference| match difference {
            Difference::Score => "score",
            Difference::Winner => "winner",
            Difference::Moves => "moves",
        };
        self.differences(first).into_iter().map(name).collect()
    }

    /// The same as JSON. The figures of the whole board are null unless every region has a value.
    pub fn to_json(&self) -> Json {
        let (cut, scene, info) = (&self.cut, &self.scene, &self.record.info);
        let scores = |scoring: Scoring| {
            by_first(|first| {
                json!(
                    self.ending(scoring, first)
                        .score()
                        .filter(|_| self.is_complete())
                        .map(RBig::to_string)
                )
            })
        };
        let endings =
            |scoring: Scoring| by_first(|first| self.ending_json(self.ending(scoring, first)));
        let count = (self.basis() != Basis::Unconfirmed).then(|| self.count().to_string());
        let basis = match self.basis() {
            Basis::Proved => "proved",
            Basis::Checked => "checked",
            Basis::Unconfirmed => "unconfirmed",
        };
        let valued: Points = self.open.iter().map(|region| region.points).collect();
        json!({
            "count": count.as_ref().filter(|_| self.is_complete()),
            "score": scores(Scoring::Territory),
            "regions": self.open.iter().map(|region| self.region_json(region)).collect::<Json>(),
            "area_score": scores(Scoring::Area),
            "basis": basis,
            "unvalued": (0..cut.unvalued.len()).map(|index| self.unvalued_json(index)).collect::<Json>(),
            "unsettled_points": {"valued": valued.count(), "unvalued": cut.unvalued_points().count()},
            "analysed": {
                "count": count,
                "territory": endings(Scoring::Territory),
                "area": endings(Scoring::Area),
                "line": by_first(|first| json!(self.line_names(self.own_ending(first)))),
                "scorings_differ_in": by_first(|first| self.differences_json(first)),
            },
            "stones": {
                "proved": self.names(cut.proved),
                "given": self.names(cut.given),
                "assumed": self.names(cut.assumed),
                "dead": self.names(self.dead() | self.doomed),
            },
            "territory": {
                "black": self.names(cut.territory[Player::Left]),
                "white": self.names(cut.territory[Player::Right]),
                "assumed": self.names(cut.assumed_territory),
            },
            "move": scene.moves,
            "to_play": scene.turn.map(|player| colour(player).to_lowercase()),
            "ko_ban": scene.board.ko.map(|point| scene.board.name(point)),
            "prisoners": by_colour(|player| json!(scene.prisoners[player])),
            "komi": scene.komi.to_string(),
            "has_komi": self.has_komi(),
            "rules": scene.rules.name,
            "scoring": scene.rules.scoring.name(),
            "handicap": scene.handicap,
            "compensation": scene.rules.compensation(scene.handicap),
            "recorded_result": info.result,
            "game": info.number,
            "games": info.games,
        })
    }
}
