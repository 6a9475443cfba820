//! An analysis as SGF for an editor.
//!
//! The file keeps the game's moves, and so its prisoners and its ko ban. Its main line ends at the analysed
//! position, and only the user's marks are written as marks, so that it gives the same score when it is read.

use upstar_value::Player;

use crate::analysis::Analysis;
use crate::board::{Goban, Naming};
use crate::points::{Points, Set};
use crate::record::{Move, Step};

const USUAL_SIZE: usize = 19;

/// Where a board or a partial diagram lies in SGF's coordinates.
struct Placement<'a> {
    board: &'a Goban,
    columns: usize,
    rows: usize,
    left: usize,
    top: usize,
}

fn property(name: &str, values: impl IntoIterator<Item = String>) -> String {
    let escaped = values
        .into_iter()
        .map(|value| value.replace('\\', "\\\\").replace(']', "\\]"));
    let values: String = escaped.map(|value| format!("[{value}]")).collect();
    if values.is_empty() {
        values
    } else {
        format!("{name}{values}")
    }
}

fn letter(player: Player) -> &'static str {
    player.pick("B", "W")
}

impl Placement<'_> {
    fn new(board: &Goban) -> Placement<'_> {
        let (left, top_row) = match board.naming {
            Naming::Players(left, top_row) => (left, top_row),
            Naming::Calculator => (0, board.rows),
        };
        let [columns, rows] = if board.border.is_empty() {
            [board.columns, board.rows]
        } else {
            [USUAL_SIZE; 2]
        };
        Placement {
            board,
            columns,
            rows,
            left,
            top: rows - top_row,
        }
    }

    fn point(&self, point: usize) -> String {
        let (row, column) = self.board.place(point);
        [self.left + column, self.top + row]
            .map(|line| char::from(b'a' + line as u8))
            .iter()
            .collect()
    }

    fn list(&self, name: &str, points: Points) -> String {
        property(name, points.each().map(|point| self.point(point)))
    }

    fn node(&self, Move { player, point }: Move) -> String {
        format!(
            ";{}[{}]",
            letter(player),
            point.map(|point| self.point(point)).unwrap_or_default()
        )
    }

    /// The size, and for a partial diagram the part in view with its border dimmed.
    fn extent(&self) -> String {
        let board = self.board;
        let size = if self.columns == self.rows {
            self.rows.to_string()
        } else {
            format!("{}:{}", self.columns, self.rows)
        };
        let corners =
            [0, board.index(board.rows - 1, board.columns - 1)].map(|point| self.point(point));
        let view = (!board.border.is_empty()).then(|| corners.join(":"));
        [
            property("SZ", [size]),
            property("VW", view),
            self.list("DD", board.border),
        ]
        .concat()
    }

    /// The stones that a node sets and clears.
    fn setup(&self, step: &Step) -> String {
        let set = |owner: Option<Player>| -> Points {
            step.setup
                .iter()
                .filter(|(_, other)| *other == owner)
                .map(|&(points, _)| points)
                .collect()
        };
        let [black, white] = Player::BOTH.map(|player| set(Some(player)));
        [
            self.list("AE", set(None) - black - white),
            self.list("AB", black),
            self.list("AW", white),
        ]
        .concat()
    }
}

impl Analysis {
    fn root_properties(&self) -> String {
        let info = &self.record.info;
        let rules = self
            .options
            .rules
            .as_ref()
            .map(|_| self.scene.rules.name.to_owned())
            .or(info.rules.clone());
        [
            format!(
                "FF[4]GM[1]CA[UTF-8]AP[upstar:{}]",
                env!("CARGO_PKG_VERSION")
            ),
            property(
                "KM",
                self.has_komi()
                    .then(|| self.scene.komi.to_f64().value().to_string()),
            ),
            property("RU", rules),
            property("HA", [self.scene.handicap.to_string()]),
            property("RE", info.result.clone()),
        ]
        .concat()
    }

    /// The nodes that lead to the position. The first has no semicolon, since it goes into the root.
    fn history(&self, placement: &Placement) -> String {
        let mut text = String::new();
        let mut moves = 0;
        for step in &self.record.steps {
            let setup = placement.setup(step);
            if !setup.is_empty() && !text.is_empty() {
                text.push(';');
            }
            text += &setup;
            match step.made {
                Some(_) if moves == self.scene.moves => break,
                Some(made) => text += &placement.node(made),
                None => continue,
            }
            moves += 1;
        }
        text
    }

    /// The game up to the position, the report as a comment, and a variation for each player's best line.
    pub fn sgf(&self) -> String {
        let placement = Placement::new(&self.scene.board);
        let labels = self
            .labels()
            .into_iter()
            .map(|(point, text)| format!("{}:{text}", placement.point(point)));
        let marks = [
            placement.list("SQ", self.scene.safe),
            placement.list("MA", self.scene.dead),
            placement.list("TR", self.cut.assumed),
            placement.list("CR", (self.dead() | self.doomed) - self.scene.dead),
            property("LB", labels),
        ];
        let mut lines = vec![
            format!("(;{}{}", self.root_properties(), placement.extent()),
            self.history(&placement),
            marks.concat(),
            property("C", [self.page().to_string()]),
            format!(
                "(;{}N[The position])",
                property("PL", self.scene.turn.map(|player| letter(player).into()))
            ),
        ];
        for first in Player::BOTH {
            let players = [first, first.opponent()].into_iter().cycle();
            let moves = players.zip(self.own_ending(first).confirmed_line());
            let nodes: String = moves
                .map(|(player, &point)| placement.node(Move { player, point }))
                .collect();
            lines.extend((!nodes.is_empty()).then(|| format!("({nodes})")));
        }
        lines.retain(|line| !line.is_empty());
        lines.join("\n") + "\n)\n"
    }
}
