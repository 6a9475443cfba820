//! The `$$` diagrams of Go forums and of Sensei's Library, whole or partial.
//!
//! ```text
//! $$Wc9 The top right, komi 6.5
//! $$ ----------+
//! $$ X O . 1 X |
//! $$ X X X X X |
//! ```
//!
//! The heading says that White plays first, and that the board has 9 lines. A side without its
//! edge goes on unseen. Digits are moves. The same rows are also read with no `$$` and no heading.

use dashu_ratio::RBig;
use upstar_value::Player;

use super::komi::{Komi, decimal};
use super::main_line::{GameInfo, Record, board_too_large};
use super::step::{Move, Step};
use crate::board::{FULL_SIZE, Goban, Naming, OpenSides};
use crate::failure::Failure;

const PREFIX: &str = "$$";

/// A line of a diagram, without its prefix.
#[derive(Clone, Copy)]
struct Line<'a> {
    /// Its number in the file, from 1.
    number: usize,
    text: &'a str,
}

/// A row of points.
struct Row {
    line_number: usize,
    symbols: Vec<char>,
}

/// The rows of a diagram, of which there is at least one, and its sides that show no edge.
struct Grid {
    rows: Vec<Row>,
    open: OpenSides,
}

/// What a symbol stands for.
enum Symbol {
    Empty,
    Stone(Player),
    SafeStone(Player),
    DeadStone(Player),
    /// A point that could hold anything, like those beyond the border.
    Unknown,
    /// The move with this index, from 0 to 9.
    Move(u8),
}

/// What the first line says.
struct Heading {
    first: Player,
    board_size: Option<usize>,
    komi: Option<RBig>,
}

impl Symbol {
    fn read(symbol: char) -> Option<Symbol> {
        Some(match symbol {
            'X' | 'B' | 'Y' => Symbol::Stone(Player::Left),
            'O' | 'W' | 'Q' => Symbol::Stone(Player::Right),
            '#' => Symbol::SafeStone(Player::Left),
            '@' => Symbol::SafeStone(Player::Right),
            'Z' => Symbol::DeadStone(Player::Left),
            'P' => Symbol::DeadStone(Player::Right),
            '?' => Symbol::Unknown,
            '1'..='9' => Symbol::Move(symbol as u8 - b'1'),
            '0' => Symbol::Move(9),
            // Star points, marks and labels.
            '.' | ',' | '*' | '·' | 'C' | 'S' | 'T' | 'M' | 'a'..='z' => Symbol::Empty,
            _ => return None,
        })
    }
}

fn is_edge(symbol: char) -> bool {
    "|+-–—│─".contains(symbol)
}

/// A line without the quoting of a mail and the tags of a forum.
fn unquoted(line: &str) -> &str {
    line.trim_matches(|symbol: char| symbol.is_whitespace() || matches!(symbol, '\u{feff}' | '>'))
        .trim_start_matches("[go]")
        .trim_start_matches("[GO]")
        .trim_end_matches("[/go]")
        .trim_end_matches("[/GO]")
}

/// The lines of the first diagram, or every line if none has the prefix.
fn diagram_lines(file: &str) -> Vec<Line<'_>> {
    let texts = file.lines().flat_map(|line| line.split('\r')).map(unquoted);
    let lines = (1..)
        .zip(texts)
        .map(|(number, text)| Line { number, text })
        .filter(|line| !line.text.is_empty());
    if !file.contains(PREFIX) {
        return lines.collect();
    }
    lines
        .skip_while(|line| !line.text.starts_with(PREFIX))
        .map_while(|line| {
            let text = line.text.strip_prefix(PREFIX)?;
            Some(Line { text, ..line })
        })
        .collect()
}

impl Heading {
    /// Whether a first line holds options and a title, and not stones.
    fn is_heading(line: &str) -> bool {
        let is_spaced_row = line
            .split_whitespace()
            .all(|word| word.chars().count() == 1);
        let is_packed_row = line
            .chars()
            .all(|symbol| " XOxo.,#@".contains(symbol) || is_edge(symbol));
        let has_options = line.starts_with(['B', 'W', 'c', 'm'])
            || line.chars().take(2).all(|digit| digit.is_ascii_digit());
        line.trim().is_empty() || has_options || !(is_spaced_row || is_packed_row)
    }

    /// The options are the first word, like `Wc13m41`: who plays first, `c` for coordinates, the
    /// size of the board, and after `m` the number of the first move.
    fn read(line: &str) -> Heading {
        let options = line.split(' ').next().unwrap_or_default();
        let before_move_number = options.split('m').next().unwrap_or_default();
        let size = before_move_number.trim_start_matches(['B', 'W', 'c']);
        Heading {
            first: if options.starts_with('W') {
                Player::Right
            } else {
                Player::Left
            },
            board_size: size.parse().ok(),
            komi: komi_in_title(line),
        }
    }
}

/// The komi that a title names, as in "komi 6.5" or "6.5 komi".
fn komi_in_title(title: &str) -> Option<RBig> {
    let number = |word: &str| {
        decimal(word.trim_matches(|symbol: char| !symbol.is_ascii_digit() && symbol != '-'))
    };
    let title = title.to_lowercase();
    let (before, after) = title.split_once("komi")?;
    let mut words_after = after.split([' ', ':', '=']);
    let next_word = words_after.find(|word| !matches!(*word, "" | "is" | "of"));
    if let Some(komi) = next_word.and_then(number) {
        return Some(komi);
    }
    // A whole number before the word could be anything, as in "problem 3 komi unknown".
    let (_, last_word) = before.trim_end().rsplit_once(' ')?;
    number(last_word).filter(|komi| !komi.is_int())
}

impl Grid {
    fn read(lines: &[Line]) -> Result<Grid, Failure> {
        let mut rows = Vec::new();
        let mut open = OpenSides::ALL;
        for line in lines {
            // Lines in brackets and braces are links and arrows.
            if line.text.trim().starts_with(['[', '{']) {
                continue;
            }
            let mut text = line.text.replace('…', "...");
            text.retain(|symbol| !symbol.is_whitespace() && symbol != '_');
            if text.is_empty() {
                continue;
            }

            let symbols: Vec<char> = text.chars().filter(|&symbol| !is_edge(symbol)).collect();
            if symbols.is_empty() && rows.is_empty() {
                open.top = false;
            } else if symbols.is_empty() {
                open.bottom = false;
            } else if open.bottom {
                open.left &= !text.starts_with(is_edge);
                open.right &= !text.ends_with(is_edge);
                rows.push(Row {
                    line_number: line.number,
                    symbols,
                });
            } else {
                return Err(Failure::Input(format!(
                    "line {}: this row comes after the board's lower edge",
                    line.number
                )));
            }
        }
        if rows.is_empty() {
            return Err(Failure::Input(
                "it is neither SGF, which begins with (; nor a diagram, whose lines begin with $$"
                    .into(),
            ));
        }
        Ok(Grid { rows, open })
    }

    fn height(&self) -> usize {
        self.rows.len()
    }

    fn width(&self) -> usize {
        self.rows[0].symbols.len()
    }

    /// What each point of each row stands for.
    fn symbols(&self) -> Result<Vec<Vec<Symbol>>, Failure> {
        // Small letters label empty points, but a diagram without capitals has surely been typed
        // with x and o.
        let mut all = self.rows.iter().flat_map(|row| &row.symbols);
        let has_capitals = all.any(|symbol| matches!(symbol, 'X' | 'O'));
        let read = |row: &Row, symbol: char| match symbol {
            'x' if !has_capitals => Ok(Symbol::Stone(Player::Left)),
            'o' if !has_capitals => Ok(Symbol::Stone(Player::Right)),
            _ => Symbol::read(symbol).ok_or_else(|| {
                Failure::Input(format!(
                    "line {}: {symbol:?} is not a point of a diagram; write X for Black, O for \
                     White and . for an empty point",
                    row.line_number
                ))
            }),
        };
        let read_row = |row: &Row| {
            row.symbols
                .iter()
                .map(|&symbol| read(row, symbol))
                .collect()
        };
        self.rows.iter().map(read_row).collect()
    }

    fn check_rectangular(&self) -> Result<(), Failure> {
        let width = self.width();
        match self.rows.iter().find(|row| row.symbols.len() != width) {
            Some(row) => Err(Failure::Input(format!(
                "line {}: this row has {} points, but the first has {width}",
                row.line_number,
                row.symbols.len()
            ))),
            None => Ok(()),
        }
    }

    /// The empty board. Its points are named as if it lay against the edges that it shows, or else
    /// at the bottom left.
    fn board(&self, stated_size: Option<usize>) -> Option<Goban> {
        let open = self.open;
        let longest_side = self.height().max(self.width());
        if longest_side > FULL_SIZE {
            return None;
        }
        let size = if !open.top && !open.bottom {
            self.height()
        } else if !open.left && !open.right {
            self.width()
        } else {
            stated_size.unwrap_or(FULL_SIZE)
        };
        let size = size.clamp(longest_side, FULL_SIZE);

        let is_at_right = open.left && !open.right;
        let is_at_top = open.bottom && !open.top;
        let naming = Naming::Players {
            first_column: if is_at_right { size - self.width() } else { 0 },
            top_row: if is_at_top { size } else { self.height() },
        };
        Goban::new(self.height(), self.width(), open, naming)
    }
}

/// The node that sets the stones up, and one for each numbered move. Unknown points join the
/// board's border.
fn steps(board: &mut Goban, symbols: Vec<Vec<Symbol>>, first: Player) -> Vec<Step> {
    let mut start = Step {
        turn: Some(first),
        ..Step::default()
    };
    let mut numbered = Vec::new();
    for (row, symbols) in symbols.into_iter().enumerate() {
        for (column, symbol) in symbols.into_iter().enumerate() {
            let point = board.point(row, column);
            if let Symbol::Stone(owner) | Symbol::SafeStone(owner) | Symbol::DeadStone(owner) =
                symbol
            {
                start.setup.get_or_insert_default().added[owner].insert(point);
            }
            match symbol {
                Symbol::SafeStone(_) => start.safe.insert(point),
                Symbol::DeadStone(_) => start.dead.insert(point),
                Symbol::Unknown => board.border.insert(point),
                Symbol::Move(index) => numbered.push((index, point)),
                Symbol::Empty | Symbol::Stone(_) => {}
            }
        }
    }

    numbered.sort_unstable();
    let mut steps = vec![start.clone()];
    for (index, point) in numbered {
        let made = Move {
            player: if index % 2 == 0 {
                first
            } else {
                first.opponent()
            },
            point: Some(point),
        };
        // The marks are on the diagram as a whole, so they hold after each move.
        steps.push(Step {
            made: Some(made),
            safe: start.safe,
            dead: start.dead,
            ..Step::default()
        });
    }
    steps
}

pub(super) fn read(file: &str) -> Result<Record, Failure> {
    let lines = diagram_lines(file);
    let (heading, lines) = match lines.split_first() {
        Some((first, rest)) if file.contains(PREFIX) && Heading::is_heading(first.text) => {
            (Heading::read(first.text), rest)
        }
        _ => (Heading::read(""), &lines[..]),
    };
    let grid = Grid::read(lines)?;
    let symbols = grid.symbols()?;
    let mut board = grid.board(heading.board_size).ok_or_else(board_too_large)?;
    grid.check_rectangular()?;

    let steps = steps(&mut board, symbols, heading.first);
    let info = GameInfo {
        komi: heading.komi.map_or(Komi::Missing, Komi::Points),
        rules: None,
        handicap: 0,
        result: None,
        number: 1,
        games: 1,
    };
    Ok(Record {
        board,
        steps,
        info,
        illegal_move: None,
    })
}
