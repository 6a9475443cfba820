//! An analysis on the board itself: as a picture, and as SGF for an editor.

use dashu_ratio::RBig;
use upstar_draw::{Intersection, Label, Picture, Sign, Tick};
use upstar_value::{ByPlayer, Player};

use crate::analysis::{Analysis, Open};
use crate::board::Naming;
use crate::points::{Points, Set};

impl Analysis {
    /// The miai value of each region, on its best moves.
    fn labels(&self) -> impl Iterator<Item = (usize, &Open)> {
        self.open
            .iter()
            .filter(|region| region.miai() > RBig::ZERO)
            .flat_map(|region| (region.best.0[0] | region.best.0[1]).each().map(move |point| (point, region)))
    }

    /// The board, with the values on the points.
    pub fn picture(&self) -> Picture {
        let (board, cut, labels) = (&self.scene.board, &self.cut, self.labels().collect::<Vec<_>>());
        let (open, unvalued): (Points, Points) = (
            self.open.iter().map(|region| region.points).collect(),
            cut.unvalued.iter().map(|(points, _)| *points).collect(),
        );
        let intersection = |point: usize| Intersection {
            stone: board.owner(point),
            is_open: open.has(point),
            sign: match labels.iter().find(|(at, _)| *at == point) {
                Some((_, region)) => Sign::Words(region.miai().to_string()),
                None if self.dead().has(point) => Sign::Cross,
                None if cut.assumed.has(point) => Sign::Triangle,
                None if unvalued.has(point) && board.owner(point).is_none() => Sign::Words("?".into()),
                None => Player::BOTH
                    .into_iter()
                    .find(|&player| cut.territory[player].has(point) && board.owner(point).is_none())
                    .map_or(Sign::None, Sign::Territory),
            },
        };
        let rows: Vec<_> = (0..board.rows)
            .map(|row| {
                (
                    board.row_name(row).to_string(),
                    (0..board.columns).map(|column| intersection(board.index(row, column))).collect(),
                )
            })
            .collect();
        let names: Vec<String> = (0..board.columns).map(|column| board.column_name(column)).collect();
        let key = [
            "Numbers: the miai value of the best move. Pale points: still in play.",
            "Squares: territory. Crosses: dead. Triangles: assumed safe.  ?: no value.",
        ];
        Picture::centred(
            [upstar_draw::goban(&names, &rows)]
                .into_iter()
                .chain(key.map(|line| Picture::caption(&Label::words(line)))),
            2.0,
        )
    }

    pub(crate) fn thermograph(&self, region: &Open) -> Picture {
        let (tick, corners) = (
            |x: &RBig| Tick { place: x.to_f64().value(), label: Label::words(&x.to_string()) },
            region.heat.corners(),
        );
        let name = Label::words(&format!("count {}, miai {}", region.count(), region.miai()));
        upstar_draw::thermographs(
            &[upstar_draw::Walls {
                name,
                corners: ByPlayer::from_fn(|player| {
                    corners[player].iter().map(|corner| corner.each_ref().map(tick)).collect()
                }),
            }],
            &tick(&RBig::ZERO),
        )
    }

    /// The picture, with the thermograph if one region was studied.
    pub fn figure(&self) -> Picture {
        Picture::centred(
            [self.picture()].into_iter().chain(
                self.open.first().filter(|_| self.focus.is_some()).map(|region| self.thermograph(region)),
            ),
            12.0,
        )
        .framed(10.0)
    }

    /// The position with its marks and the report as a comment, and a variation for each player's best line.
    pub fn sgf(&self) -> String {
        let board = &self.scene.board;
        let (left, top) =
            if let Naming::Players(left, top) = board.naming { (left, top) } else { (0, board.rows) };
        let size = if board.border.is_empty() {
            [board.columns, board.rows]
        } else {
            [(left + board.columns).max(top).max(19); 2]
        };
        let place = |point: usize| {
            let (row, column) = board.place(point);
            [left + column, size[1] - top + row]
                .map(|line| char::from(b'a' + line as u8))
                .iter()
                .collect::<String>()
        };
        let property = |name: &str, values: Vec<String>| {
            if values.is_empty() { String::new() } else { format!("{name}[{}]\n", values.join("][")) }
        };
        let list = |name: &str, points: Points| property(name, points.each().map(place).collect());
        let comment = self.page().to_string().replace('\\', "\\\\").replace(']', "\\]");
        let variation = |first: Player| {
            let node = |(player, point): (Player, &Option<usize>)| {
                format!(";{}[{}]", player.pick('B', 'W'), point.map(place).unwrap_or_default())
            };
            let nodes: String =
                [first, first.opponent()].into_iter().cycle().zip(&self.lines[first]).map(node).collect();
            if nodes.is_empty() { nodes } else { format!("({nodes})\n") }
        };
        let (first, size) = (
            self.scene.turn.unwrap_or(Player::Left),
            if size[0] == size[1] { size[0].to_string() } else { format!("{}:{}", size[0], size[1]) },
        );
        [
            format!(
                "(;FF[4]GM[1]CA[UTF-8]AP[upstar:{}]SZ[{size}]KM[{}]PL[{}]\n",
                env!("CARGO_PKG_VERSION"),
                self.scene.komi.to_f64().value(),
                first.pick('B', 'W')
            ),
            list("AB", board.stones.0[0]),
            list("AW", board.stones.0[1]),
            list("TR", self.cut.assumed),
            list("SQ", self.scene.safe),
            list("MA", self.dead()),
            property(
                "LB",
                self.labels().map(|(point, region)| format!("{}:{}", place(point), region.miai())).collect(),
            ),
            property("C", vec![comment]),
            variation(first),
            variation(first.opponent()),
            ")\n".into(),
        ]
        .concat()
    }
}
