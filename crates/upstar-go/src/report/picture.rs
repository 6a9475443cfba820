//! An analysis on the board itself.

use dashu_ratio::RBig;
use upstar_draw::{Intersection, Label, Picture, Sign, Tick};
use upstar_value::{ByPlayer, Player};

use crate::analysis::{Analysis, Basis, Open};
use crate::points::Set;

impl Analysis {
    /// The miai value of each region, on its best moves. One that is only an estimate has a tilde.
    pub(super) fn labels(&self) -> Vec<(usize, String)> {
        let mut labels = Vec::new();
        for region in self.open.iter().filter(|region| region.miai() > RBig::ZERO) {
            let is_estimate = self.basis() == Basis::Unconfirmed && !region.is_proved;
            let text = format!("{}{}", if is_estimate { "~" } else { "" }, region.miai());
            let points = region.best[Player::Left] | region.best[Player::Right];
            labels.extend(points.each().map(|point| (point, text.clone())));
        }
        labels
    }

    fn sign(&self, point: usize, labels: &[(usize, String)]) -> Sign {
        let is_empty = self.scene.board.owner(point).is_none();
        let owner = Player::BOTH
            .into_iter()
            .find(|&player| self.cut.territory[player].has(point));
        match labels.iter().find(|(at, _)| *at == point) {
            Some((_, text)) => Sign::Words(text.clone()),
            None if (self.dead() | self.doomed).has(point) => Sign::Cross,
            None if self.cut.assumed.has(point) => Sign::Triangle,
            None if is_empty && self.cut.unvalued_points().has(point) => Sign::Words("?".into()),
            None => owner
                .filter(|_| is_empty)
                .map_or(Sign::None, Sign::Territory),
        }
    }

    /// The board, with the values on the points.
    pub fn picture(&self) -> Picture {
        let board = &self.scene.board;
        let labels = self.labels();
        let searched = self.cut.searched();
        let intersection = |point: usize| Intersection {
            stone: board.owner(point),
            is_pale: searched.has(point),
            sign: self.sign(point, &labels),
        };
        let row = |row: usize| {
            let points = (0..board.columns).map(|column| intersection(board.index(row, column)));
            upstar_draw::GobanRow {
                name: board.row_name(row).to_string(),
                points: points.collect(),
            }
        };
        let rows: Vec<_> = (0..board.rows).map(row).collect();
        let columns: Vec<String> = (0..board.columns)
            .map(|column| board.column_name(column))
            .collect();
        let key = [
            "Numbers: the miai value of the best move. Pale points: searched.",
            "Squares: territory. Crosses: dead. Triangles: assumed safe.  ?: no value.",
            self.basis_words(),
        ];
        let captions = key.map(|line| Picture::caption(&Label::words(line)));
        Picture::centred(
            [upstar_draw::goban(&columns, &rows)]
                .into_iter()
                .chain(captions),
            2.0,
        )
    }

    pub(super) fn thermograph(&self, region: &Open) -> Picture {
        let tick = |x: &RBig| Tick {
            place: x.to_f64().value(),
            label: Label::words(&x.to_string()),
        };
        let corners = region.heat.corners();
        let walls = upstar_draw::Walls {
            name: Label::words(&format!("count {}, miai {}", region.count(), region.miai())),
            corners: ByPlayer::from_fn(|player| {
                corners[player]
                    .iter()
                    .map(|corner| corner.each_ref().map(tick))
                    .collect()
            }),
        };
        upstar_draw::thermographs(&[walls], &tick(&RBig::ZERO))
    }

    /// The picture, with the thermograph if one region was studied.
    pub fn figure(&self) -> Picture {
        let studied = self.open.first().filter(|_| self.focus.is_some());
        let thermograph = studied.map(|region| self.thermograph(region));
        Picture::centred([self.picture()].into_iter().chain(thermograph), 12.0).framed(10.0)
    }
}
