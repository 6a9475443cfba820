//! An analysis on the board itself.

use dashu_ratio::RBig;
use upstar_draw::{GobanRow, Intersection, Label, Picture, Sign, Tick, Walls};
use upstar_value::{ByPlayer, Player};

use crate::analysis::{Analysis, Basis};
use crate::open_region::OpenRegion;
use crate::points::{PointSet, of_either};

/// A text that is written on a point.
pub(super) struct PointLabel {
    pub(super) point: usize,
    pub(super) text: String,
}

impl Analysis {
    /// The miai value of each region, on its best moves. One that is only an estimate has a tilde.
    pub(super) fn labels(&self) -> Vec<PointLabel> {
        let mut labels = Vec::new();
        for region in self.open.iter().filter(|region| region.miai() > RBig::ZERO) {
            let is_estimate = self.basis() == Basis::Unconfirmed && !region.is_proved;
            let tilde = if is_estimate { "~" } else { "" };
            for point in of_either(region.best_moves).iter() {
                let text = format!("{tilde}{}", region.miai());
                labels.push(PointLabel { point, text });
            }
        }
        labels
    }

    fn sign(&self, point: usize, labels: &[PointLabel]) -> Sign {
        let partition = &self.partition;
        let is_empty = self.situation.board.owner(point).is_none();
        let owns = |&player: &Player| partition.territory[player].contains(point);
        if let Some(label) = labels.iter().find(|label| label.point == point) {
            Sign::Words(label.text.clone())
        } else if (self.dead() | self.doomed).contains(point) {
            Sign::Cross
        } else if partition.assumed.contains(point) {
            Sign::Triangle
        } else if is_empty && partition.unvalued_points().contains(point) {
            Sign::Words("?".into())
        } else if is_empty && let Some(owner) = Player::BOTH.into_iter().find(owns) {
            Sign::Territory(owner)
        } else {
            Sign::None
        }
    }

    /// The board, with the values on the points.
    pub fn picture(&self) -> Picture {
        let board = &self.situation.board;
        let labels = self.labels();
        let searched = self.partition.searched();
        let intersection = |point: usize| Intersection {
            stone: board.owner(point),
            is_pale: searched.contains(point),
            sign: self.sign(point, &labels),
        };
        let mut rows = Vec::new();
        for row in 0..board.rows {
            let points = (0..board.columns).map(|column| intersection(board.point(row, column)));
            rows.push(GobanRow {
                name: board.row_name(row),
                points: points.collect(),
            });
        }

        let mut pictures = vec![upstar_draw::goban(&board.column_names(), &rows)];
        for caption in [
            "Numbers: the miai value of the best move. Pale points: searched.",
            "Squares: territory. Crosses: dead. Triangles: assumed safe.  ?: no value.",
            self.basis_words(),
        ] {
            pictures.push(Picture::caption(&Label::words(caption)));
        }
        if let Some(outline) = &self.outline {
            let [one, other] = outline.corners.map(|corner| board.name(corner));
            let caption = format!("Only the outline from {one} to {other} is counted.");
            pictures.push(Picture::caption(&Label::words(&caption)));
        }
        Picture::centred(pictures, 2.0)
    }

    /// The picture, with the thermograph if one region was studied.
    pub fn figure(&self) -> Picture {
        let mut pictures = vec![self.picture()];
        if let Some(region) = self.studied_region() {
            pictures.push(thermograph_picture(region));
        }
        Picture::centred(pictures, 12.0).framed(10.0)
    }
}

pub(super) fn thermograph_picture(region: &OpenRegion) -> Picture {
    let tick = |number: &RBig| Tick {
        place: number.to_f64().value(),
        label: Label::words(&number.to_string()),
    };
    let ticks = |corner: &[RBig; 2]| corner.each_ref().map(tick);
    let corners = region.thermograph.corners();
    let walls = Walls {
        name: Label::words(&format!("count {}, miai {}", region.count(), region.miai())),
        corners: ByPlayer::from_fn(|player| corners[player].iter().map(ticks).collect()),
    };
    upstar_draw::thermographs(&[walls], &tick(&RBig::ZERO))
}
