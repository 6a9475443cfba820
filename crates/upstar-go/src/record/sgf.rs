//! What the properties of an SGF game mean.

use upstar_rules::Cell;
use upstar_value::Player;

use super::komi::{Komi, Writer};
use super::main_line::{GameInfo, Record, board_too_large};
use super::sgf_syntax::{Node, Property, located, main_line};
use super::step::{Move, Step};
use crate::board::{FULL_SIZE, Goban, Naming, OpenSides};
use crate::failure::Failure;
use crate::points::{PointSet, Points};
use crate::rules::Rules;

/// The name of the rules and the result are cut short after so many characters.
const LONGEST_WORDS: usize = 60;
/// Without `HA`, up to so many black stones before White's first move are taken for a handicap.
const LARGEST_USUAL_HANDICAP: u32 = 9;

/// The row and the column of a point like `dc`.
fn coordinates(text: &str) -> Option<Cell> {
    let &[column @ b'a'..=b'z', row @ b'a'..=b'z'] = text.trim().as_bytes() else {
        return None;
    };
    Some(Cell {
        row: usize::from(row - b'a'),
        column: usize::from(column - b'a'),
    })
}

/// Some rows and columns, in SGF's coordinates. The last of each is included.
#[derive(Clone, Copy)]
struct Rectangle {
    top: usize,
    left: usize,
    bottom: usize,
    right: usize,
}

impl Rectangle {
    /// One point, or two opposite corners like `dd:ef`.
    fn read(text: &str) -> Option<Rectangle> {
        let (first, last) = text.split_once(':').unwrap_or((text, text));
        let first = coordinates(first)?;
        let last = coordinates(last)?;
        Some(Rectangle {
            top: first.row.min(last.row),
            left: first.column.min(last.column),
            bottom: first.row.max(last.row),
            right: first.column.max(last.column),
        })
    }
}

/// The part of a board that a record is about.
struct Frame {
    board: Goban,
    view: Rectangle,
}

impl Frame {
    fn point(&self, Cell { row, column }: Cell) -> Option<usize> {
        let view = self.view;
        let is_in_view =
            (view.top..=view.bottom).contains(&row) && (view.left..=view.right).contains(&column);
        is_in_view.then(|| self.board.point(row - view.top, column - view.left))
    }

    /// The points of a value, which is one point, a rectangle or empty, if they are all in view.
    fn points(&self, value: &str) -> Option<Points> {
        let mut points = Points::NONE;
        if value.is_empty() {
            return Some(points);
        }
        let rectangle = Rectangle::read(value)?;
        for row in rectangle.top..=rectangle.bottom {
            for column in rectangle.left..=rectangle.right {
                points.insert(self.point(Cell { row, column })?);
            }
        }
        Some(points)
    }
}

/// A game's main line, and the text that it was read from.
struct Game<'a> {
    text: &'a str,
    nodes: Vec<Node>,
}

impl Game<'_> {
    /// Every value of a property, in any node.
    fn all(&self, name: &'static str) -> impl Iterator<Item = &Property> {
        let properties = self.nodes.iter().flatten();
        properties.filter(move |property| property.name == name)
    }

    /// The first value of a property that is not empty.
    fn find(&self, name: &'static str) -> Option<&Property> {
        self.all(name).find(|property| !property.value.is_empty())
    }

    fn refusal(&self, property: &Property, cause: &str) -> Failure {
        Failure::Input(located(self.text, property.offset, cause))
    }

    /// Says that a property's value is not `what` it should be.
    fn malformed(&self, property: &Property, what: &str) -> String {
        let cause = format!("{}[{:.20}] is not {what}", property.name, property.value);
        located(self.text, property.offset, &cause)
    }

    /// A property's value as one short line.
    fn words(&self, name: &'static str) -> Option<String> {
        let start: String = self.find(name)?.value.chars().take(LONGEST_WORDS).collect();
        Some(start.replace(char::is_control, " "))
    }

    /// The whole board, whose size is like `19` or, with the columns first, like `9:13`.
    fn whole_board(&self) -> Result<Rectangle, Failure> {
        let mut rows = FULL_SIZE;
        let mut columns = FULL_SIZE;
        if let Some(size) = self.find("SZ") {
            let count = |text: &str| match text.trim().parse() {
                Ok(lines @ 1..) => Ok(lines),
                _ => Err(Failure::Input(self.malformed(size, "the size of a board"))),
            };
            let value = size.value.as_str();
            let (across, down) = value.split_once(':').unwrap_or((value, value));
            columns = count(across)?;
            rows = count(down)?;
        }
        if rows.max(columns) > FULL_SIZE {
            return Err(board_too_large());
        }
        Ok(Rectangle {
            top: 0,
            left: 0,
            bottom: rows - 1,
            right: columns - 1,
        })
    }

    /// Where upstar has written a partial diagram, the part in view. In others' files `VW` only
    /// crops the picture of a whole game.
    fn partial_view(&self, whole: Rectangle) -> Option<Rectangle> {
        if !self.find("AP")?.value.starts_with("upstar:") {
            return None;
        }
        let view = Rectangle::read(&self.find("VW")?.value)?;
        (view.bottom <= whole.bottom && view.right <= whole.right).then_some(view)
    }

    fn frame(&self) -> Result<Frame, Failure> {
        let whole = self.whole_board()?;
        let partial_view = self.partial_view(whole);
        let view = partial_view.unwrap_or(whole);
        let naming = Naming::Players {
            first_column: view.left,
            top_row: whole.bottom + 1 - view.top,
        };
        let rows = view.bottom + 1 - view.top;
        let columns = view.right + 1 - view.left;
        let board =
            Goban::new(rows, columns, OpenSides::NONE, naming).ok_or_else(board_too_large)?;
        let mut frame = Frame { board, view };
        if partial_view.is_some() {
            // The border of the diagram is written as dimmed points.
            let dimmed = self
                .all("DD")
                .filter_map(|dimmed| frame.points(&dimmed.value));
            frame.board.border = dimmed.collect();
        }
        Ok(frame)
    }

    fn step(&self, frame: &Frame, node: &Node) -> Result<Step, Failure> {
        let board = &frame.board;
        let mut step = Step::default();
        for property @ Property { name, value, .. } in node {
            let off_board = || {
                let what = format!("a point of this {}x{} board", board.columns, board.rows);
                Failure::Input(self.malformed(property, &what))
            };
            let points = || frame.points(value).ok_or_else(off_board);
            // B, AB and TB are Black's, and W, AW and TW are White's.
            let player = if name.ends_with('B') {
                Player::Left
            } else {
                Player::Right
            };
            match name.as_str() {
                "B" | "W" => {
                    let is_pass = matches!(&*value.to_lowercase(), "" | "tt" | "pass");
                    let point = if is_pass {
                        None
                    } else {
                        let point = coordinates(value).and_then(|cell| frame.point(cell));
                        Some(point.ok_or_else(off_board)?)
                    };
                    let made = Move { player, point };
                    if step.made.is_some_and(|other| other != made) {
                        return Err(self.refusal(property, "one node has two different moves"));
                    }
                    step.made = Some(made);
                }
                "AE" => step.setup.get_or_insert_default().cleared |= points()?,
                "AB" | "AW" => {
                    let points = points()?;
                    let added = &mut step.setup.get_or_insert_default().added;
                    if let Some(point) = (points & added[player.opponent()]).first() {
                        let name = board.name(point);
                        let cause = format!("{name} is given both a black stone and a white one");
                        return Err(self.refusal(property, &cause));
                    }
                    added[player] |= points;
                }
                "TB" | "TW" => step.territory[player] |= points()?,
                "SQ" => step.safe |= points()?,
                "MA" => step.dead |= points()?,
                "PL" if value.starts_with(['W', 'w', '2']) => step.turn = Some(Player::Right),
                "PL" => step.turn = Some(Player::Left),
                _ => {}
            }
        }
        Ok(step)
    }

    /// The number of handicap stones, which is 0 in an even game.
    fn handicap(&self, steps: &[Step], rules: Option<Rules>) -> Result<u32, Failure> {
        let setups = || steps.iter().filter_map(|step| step.setup);
        let first_move = steps.iter().find_map(|step| step.made);
        let does_white_start = first_move.is_some_and(|made| made.player == Player::Right);

        if let Some(property) = self.find("HA") {
            let Ok(stones @ 2..) = property.value.parse::<u8>() else {
                return Ok(0);
            };
            if does_white_start && setups().next().is_none() {
                let cause = "there is a handicap, but its stones are never placed with AB";
                return Err(self.refusal(property, cause));
            }
            return Ok(stones.into());
        }

        // A handicap that is not declared is inferred only where it changes the score.
        let black: Points = setups().map(|setup| setup.added[Player::Left]).collect();
        let stones = black.count();
        let adds_only_black = self.all("AW").chain(self.all("AE")).next().is_none();
        let is_handicap = does_white_start
            && adds_only_black
            && (2..=LARGEST_USUAL_HANDICAP).contains(&stones)
            && rules.is_some_and(|rules| rules.compensation(stones) > 0);
        Ok(if is_handicap { stones } else { 0 })
    }

    fn komi(&self, rules: Option<Rules>) -> Komi {
        let Some(komi) = self.find("KM") else {
            return Komi::Missing;
        };
        let writer = if self.all("AP").any(|program| program.value == "foxwq") {
            Writer::FoxServer
        } else {
            Writer::Other
        };
        Komi::read(&komi.value, rules, writer)
            .unwrap_or_else(|| Komi::Unreadable(self.malformed(komi, "a komi in points")))
    }
}

/// The game with this number, from 1, of those that begin at `starts`.
pub(super) fn read(text: &str, starts: &[usize], number: usize) -> Result<Record, Failure> {
    let nodes = main_line(text, starts[number - 1])?;
    let game = Game { text, nodes };
    if let Some(kind) = game.find("GM")
        && kind.value != "1"
    {
        return Err(Failure::Input(game.malformed(kind, "Go, which is GM[1]")));
    }
    let frame = game.frame()?;
    let mut steps = Vec::new();
    for node in &game.nodes {
        steps.push(game.step(&frame, node)?);
    }

    let rules = game.words("RU");
    let known_rules = rules.as_deref().and_then(Rules::named);
    let info = GameInfo {
        komi: game.komi(known_rules),
        rules,
        handicap: game.handicap(&steps, known_rules)?,
        result: game.words("RE"),
        number,
        games: starts.len(),
    };
    Ok(Record {
        board: frame.board,
        steps,
        info,
        illegal_move: None,
    })
}
