//! What the properties of an SGF game mean.

use upstar_value::Player;

use super::sgf_syntax::{Node, Property, located, main_line};
use super::{GameInfo, Komi, Move, Record, Step};
use crate::Failure;
use crate::board::{Goban, Naming};
use crate::points::{Points, Set};
use crate::rules::Rules;

const LARGEST: usize = 19;
/// The name of the rules and the result are cut short after so many characters.
const LONGEST_WORDS: usize = 60;
/// Without `HA`, up to so many black stones before White's first move are taken for a handicap.
const LARGEST_USUAL_HANDICAP: u32 = 9;

/// A game's main line, and the text that it was read from.
struct Game<'a> {
    text: &'a str,
    nodes: Vec<Node>,
}

/// The part of a board that a record is about.
struct Frame {
    board: Goban,
    /// SGF's row and column of its top left point.
    origin: [usize; 2],
}

/// The row and the column of a point like `dc`.
fn coordinates(text: &str) -> Option<[usize; 2]> {
    let &[column @ b'a'..=b'z', row @ b'a'..=b'z'] = text.trim().as_bytes() else {
        return None;
    };
    Some([row, column].map(|letter| usize::from(letter - b'a')))
}

/// The top left and the bottom right of one point, or of a rectangle like `dd:ef`.
fn corners(text: &str) -> Option<[[usize; 2]; 2]> {
    let (first, last) = text.split_once(':').unwrap_or((text, text));
    let [first, last] = [coordinates(first)?, coordinates(last)?];
    Some([
        [0, 1].map(|axis| first[axis].min(last[axis])),
        [0, 1].map(|axis| first[axis].max(last[axis])),
    ])
}

impl Frame {
    fn point(&self, [row, column]: [usize; 2]) -> Option<usize> {
        let row = row
            .checked_sub(self.origin[0])
            .filter(|&row| row < self.board.rows)?;
        let column = column
            .checked_sub(self.origin[1])
            .filter(|&column| column < self.board.columns)?;
        Some(self.board.index(row, column))
    }

    /// One point, a rectangle, or nothing.
    fn rectangle(&self, text: &str) -> Option<Points> {
        if text.is_empty() {
            return Some(Points::default());
        }
        let [[top, left], [bottom, right]] = corners(text)?;
        let places = (top..=bottom).flat_map(|row| (left..=right).map(move |column| [row, column]));
        places
            .map(|place| self.point(place).map(Points::single))
            .collect()
    }
}

impl Game<'_> {
    fn find(&self, name: &str) -> Option<&Property> {
        self.nodes
            .iter()
            .flatten()
            .find(|property| property.name == name && !property.value.is_empty())
    }

    fn refuse(&self, property: &Property, cause: &str) -> Failure {
        Failure::Input(located(self.text, property.offset, cause))
    }

    fn malformed(&self, property: &Property, what: &str) -> String {
        located(
            self.text,
            property.offset,
            &format!("{}[{:.20}] is not {what}", property.name, property.value),
        )
    }

    /// A property's value as one short line.
    fn words(&self, name: &str) -> Option<String> {
        let characters = self.find(name)?.value.chars().take(LONGEST_WORDS);
        Some(
            characters
                .map(|character| {
                    if character.is_control() {
                        ' '
                    } else {
                        character
                    }
                })
                .collect(),
        )
    }

    /// The rows and the columns.
    fn size(&self) -> Result<[usize; 2], Failure> {
        let Some(size) = self.find("SZ") else {
            return Ok([LARGEST; 2]);
        };
        let (columns, rows) = size
            .value
            .split_once(':')
            .unwrap_or((&size.value, &size.value));
        match [rows, columns].map(|lines| lines.trim().parse::<usize>()) {
            [Ok(rows @ 1..), Ok(columns @ 1..)] => Ok([rows, columns]),
            _ => Err(Failure::Input(self.malformed(size, "the size of a board"))),
        }
    }

    /// The whole board or, where upstar has written a partial diagram, the part in view.
    fn frame(&self) -> Result<Frame, Failure> {
        let [rows, columns] = self.size()?;
        let too_large = || Failure::TooLarge(format!("a board is at most {LARGEST}x{LARGEST}"));
        if rows.max(columns) > LARGEST {
            return Err(too_large());
        }
        let is_own = self
            .find("AP")
            .is_some_and(|program| program.value.starts_with("upstar:"));
        let view = self
            .find("VW")
            .filter(|_| is_own)
            .and_then(|view| corners(&view.value));
        let view = view.filter(|&[_, [bottom, right]]| bottom < rows && right < columns);
        let [[top, left], [bottom, right]] = view.unwrap_or([[0, 0], [rows - 1, columns - 1]]);
        let naming = Naming::Players(left, rows - top);
        let board = Goban::new(bottom + 1 - top, right + 1 - left, [false; 4], naming)
            .ok_or_else(too_large)?;
        let mut frame = Frame {
            board,
            origin: [top, left],
        };
        if view.is_some() {
            // The border of the diagram is dimmed.
            let dimmed = self
                .nodes
                .iter()
                .flatten()
                .filter(|property| property.name == "DD");
            frame.board.border = dimmed
                .filter_map(|property| frame.rectangle(&property.value))
                .collect();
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
            let points = || frame.rectangle(value).ok_or_else(off_board);
            let player = if name.ends_with('B') {
                Player::Left
            } else {
                Player::Right
            };
            match name.as_str() {
                "B" | "W" => {
                    let point = match &*value.to_lowercase() {
                        "" | "tt" | "pass" => None,
                        _ => Some(
                            coordinates(value)
                                .and_then(|place| frame.point(place))
                                .ok_or_else(off_board)?,
                        ),
                    };
                    let made = Move { player, point };
                    if step.made.replace(made).is_some_and(|other| other != made) {
                        return Err(self.refuse(property, "one node has two different moves"));
                    }
                }
                "AE" => step.setup.insert(0, (points()?, None)),
                "AB" | "AW" => {
                    let points = points()?;
                    let mut enemies = step
                        .setup
                        .iter()
                        .filter(|(_, owner)| *owner == Some(player.opponent()));
                    if let Some(point) = enemies.find_map(|&(other, _)| (other & points).first()) {
                        let cause = format!(
                            "{} is given both a black stone and a white one",
                            board.name(point)
                        );
                        return Err(self.refuse(property, &cause));
                    }
                    step.setup.push((points, Some(player)));
                }
                "TB" | "TW" => step.territory[player] = step.territory[player] | points()?,
                "SQ" => step.safe = step.safe | points()?,
                "MA" => step.dead = step.dead | points()?,
                "PL" if value.starts_with(['W', 'w', '2']) => step.turn = Some(Player::Right),
                "PL" => step.turn = Some(Player::Left),
                _ => {}
            }
        }
        Ok(step)
    }

    /// The number of handicap stones, which is 0 in an even game.
    fn handicap(&self, steps: &[Step], rules: Option<Rules>) -> Result<u32, Failure> {
        let setup = || steps.iter().flat_map(|step| &step.setup);
        let does_white_start = steps
            .iter()
            .find_map(|step| step.made)
            .is_some_and(|made| made.player == Player::Right);
        let Some(property) = self.find("HA") else {
            let stones = setup()
                .map(|&(points, _)| points)
                .collect::<Points>()
                .count();
            let is_all_black = setup().all(|&(_, owner)| owner == Some(Player::Left));
            let is_handicap =
                does_white_start && is_all_black && (2..=LARGEST_USUAL_HANDICAP).contains(&stones);
            let does_matter = rules.is_some_and(|rules| rules.compensation(stones) > 0);
            return Ok(if is_handicap && does_matter {
                stones
            } else {
                0
            });
        };
        let stones = property
            .value
            .parse::<u8>()
            .ok()
            .filter(|&stones| stones > 1)
            .map_or(0, u32::from);
        if stones > 0 && does_white_start && setup().next().is_none() {
            return Err(self.refuse(
                property,
                "there is a handicap, but its stones are never placed with AB",
            ));
        }
        Ok(stones)
    }

    fn komi(&self, rules: Option<Rules>) -> Komi {
        let Some(komi) = self.find("KM") else {
            return Komi::Missing;
        };
        let is_from_fox = self
            .nodes
            .iter()
            .flatten()
            .any(|property| property.name == "AP" && property.value == "foxwq");
        Komi::read(&komi.value, rules, is_from_fox).unwrap_or_else(|| {
            Komi::Unreadable(
                self.malformed(komi, "a komi in points; give the right one with --komi"),
            )
        })
    }
}

/// The game with this number, from 1, of those that begin at `starts`.
pub(super) fn read(text: &str, starts: &[usize], number: usize) -> Result<Record, Failure> {
    let game = Game {
        text,
        nodes: main_line(text, starts[number - 1])?,
    };
    if let Some(kind) = game.find("GM").filter(|kind| kind.value != "1") {
        return Err(Failure::Input(game.malformed(kind, "Go, which is GM[1]")));
    }
    let frame = game.frame()?;
    let steps = game
        .nodes
        .iter()
        .map(|node| game.step(&frame, node))
        .collect::<Result<Vec<_>, _>>()?;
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
    })
}
