//! An analysis as SGF for an editor.
//!
//! The file keeps the game's moves, and so its prisoners and its ko ban. Its main line ends at the
//! analysed position, and only the user's marks are written as marks, so that it gives the same
//! score when it is read.

use upstar_value::Player;

use crate::analysis::Analysis;
use crate::board::{FULL_SIZE, Goban, Naming};
use crate::points::{PointSet, Points, of_either};
use crate::record::{Move, Setup};

/// Where a board or a partial diagram lies in SGF's coordinates.
struct Placement<'a> {
    board: &'a Goban,
    /// The size of the whole board.
    columns: usize,
    rows: usize,
    /// How many of its lines lie to the left of the diagram, and above it.
    left: usize,
    top: usize,
}

/// A property with its values, or nothing if it has none.
fn property(name: &str, values: impl IntoIterator<Item = String>) -> String {
    let mut text = String::new();
    for value in values {
        text += &format!("[{}]", value.replace('\\', "\\\\").replace(']', "\\]"));
    }
    if !text.is_empty() {
        text.insert_str(0, name);
    }
    text
}

fn letter(player: Player) -> &'static str {
    player.pick("B", "W")
}

impl Placement<'_> {
    fn new(board: &Goban) -> Placement<'_> {
        let (left, top_row) = match board.naming {
            Naming::Players {
                first_column,
                top_row,
            } => (first_column, top_row),
            Naming::Calculator => (0, board.rows),
        };
        let is_whole = board.border.is_empty();
        let rows = if is_whole { board.rows } else { FULL_SIZE };
        let columns = if is_whole { board.columns } else { FULL_SIZE };
        Placement {
            board,
            columns,
            rows,
            left,
            top: rows - top_row,
        }
    }

    /// A point's column and row, as letters.
    fn point(&self, point: usize) -> String {
        let cell = self.board.cell(point);
        let letter = |line: usize| char::from(b'a' + line as u8);
        format!(
            "{}{}",
            letter(self.left + cell.column),
            letter(self.top + cell.row)
        )
    }

    fn list(&self, name: &str, points: Points) -> String {
        property(name, points.iter().map(|point| self.point(point)))
    }

    fn move_node(&self, Move { player, point }: Move) -> String {
        let point = point.map(|point| self.point(point)).unwrap_or_default();
        format!(";{}[{point}]", letter(player))
    }

    /// The size, and for a partial diagram the part in view with its border dimmed.
    fn extent(&self) -> String {
        let board = self.board;
        let mut text = if self.columns == self.rows {
            format!("SZ[{}]", self.rows)
        } else {
            format!("SZ[{}:{}]", self.columns, self.rows)
        };
        if !board.border.is_empty() {
            let top_left = self.point(board.point(0, 0));
            let bottom_right = self.point(board.point(board.rows - 1, board.columns - 1));
            text += &format!("VW[{top_left}:{bottom_right}]");
            text += &self.list("DD", board.border);
        }
        text
    }

    fn setup(&self, Setup { cleared, added }: Setup) -> String {
        [
            self.list("AE", cleared - of_either(added)),
            self.list("AB", added[Player::Left]),
            self.list("AW", added[Player::Right]),
        ]
        .concat()
    }
}

impl Analysis {
    /// The game up to the position, the report as a comment, and a variation for each player's
    /// best line.
    pub fn sgf(&self) -> String {
        let placement = Placement::new(&self.situation.board);
        let turn = property(
            "PL",
            self.situation.turn.map(|player| letter(player).into()),
        );
        let mut lines = vec![
            format!("(;{}{}", self.root_properties(), placement.extent()),
            self.history(&placement),
            self.markup(&placement),
            property("C", [self.page().to_string()]),
            // The first variation has no move, so the main line ends at the position.
            format!("(;{turn}N[The position])"),
        ];
        for first in Player::BOTH {
            let moves = Move::alternating(first, self.best_play(first).confirmed_line());
            let nodes: String = moves.map(|made| placement.move_node(made)).collect();
            if !nodes.is_empty() {
                lines.push(format!("({nodes})"));
            }
        }
        lines.retain(|line| !line.is_empty());
        lines.join("\n") + "\n)\n"
    }

    fn root_properties(&self) -> String {
        let situation = &self.situation;
        let info = &self.record.info;
        let komi = self
            .has_komi()
            .then(|| situation.komi.to_f64().value().to_string());
        let rules = match self.options.rules {
            Some(_) => Some(situation.rules.name.to_owned()),
            None => info.rules.clone(),
        };
        [
            format!(
                "FF[4]GM[1]CA[UTF-8]AP[upstar:{}]",
                env!("CARGO_PKG_VERSION")
            ),
            property("KM", komi),
            property("RU", rules),
            property("HA", [situation.handicap.to_string()]),
            property("RE", info.result.clone()),
        ]
        .concat()
    }

    /// The nodes that lead to the position. The first has no semicolon, since it goes into the
    /// root.
    fn history(&self, placement: &Placement) -> String {
        let mut text = String::new();
        let mut moves = 0;
        for step in &self.record.steps {
            let setup = placement.setup(step.setup.unwrap_or_default());
            if !setup.is_empty() && !text.is_empty() {
                text.push(';');
            }
            text += &setup;
            if let Some(made) = step.made {
                if moves == self.situation.moves {
                    break;
                }
                text += &placement.move_node(made);
                moves += 1;
            }
        }
        text
    }

    /// Squares and crosses for the user's marks, triangles for the stones that are assumed safe,
    /// circles for other dead ones, and the miai values.
    fn markup(&self, placement: &Placement) -> String {
        let situation = &self.situation;
        let labels = self.labels().into_iter();
        let labels = labels.map(|label| format!("{}:{}", placement.point(label.point), label.text));
        [
            placement.list("SQ", situation.safe),
            placement.list("MA", situation.dead),
            placement.list("TR", self.partition.assumed),
            placement.list("CR", (self.dead() | self.doomed) - situation.dead),
            property("LB", labels),
        ]
        .concat()
    }
}
