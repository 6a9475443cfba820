//! The `$$` diagrams of Go forums and of Sensei's Library, whole or partial.

use dashu_ratio::RBig;
use upstar_value::Player;

use super::{GameInfo, Komi, Move, Record, Step, decimal};
use crate::Failure;
use crate::board::{Goban, Naming};
use crate::points::{Points, Set};

const LARGEST: usize = 19;

struct Row {
    line: usize,
    symbols: Vec<char>,
    /// Whether it shows the board's left edge, and its right one.
    edges: [bool; 2],
}

fn is_edge(symbol: char) -> bool {
    "|+-–—│─".contains(symbol)
}

/// The text of each line of the first diagram, with its number. The first may be a heading.
fn lines(text: &str) -> Vec<(usize, &str)> {
    let all = (1..)
        .zip(text.lines().flat_map(|line| line.split('\r')))
        .map(|(number, line)| {
            let line =
                line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || c == '>');
            (
                number,
                ["[go]", "[GO]"]
                    .iter()
                    .fold(line, |line, tag| line.trim_start_matches(tag))
                    .trim_end_matches("[/go]")
                    .trim_end_matches("[/GO]"),
            )
        });
    let all = all.filter(|(_, line)| !line.is_empty());
    match text.contains("$$") {
        true => all
            .skip_while(|(_, line)| !line.starts_with("$$"))
            .map_while(|(number, line)| Some((number, line.strip_prefix("$$")?)))
            .collect(),
        false => all.collect(),
    }
}

/// Whether a first line holds options and a title, and not stones.
fn is_heading(line: &str) -> bool {
    let is_row = line
        .split_whitespace()
        .all(|word| word.chars().count() == 1)
        || line
            .chars()
            .all(|symbol| " XOxo.,#@".contains(symbol) || is_edge(symbol));
    let has_options = line.starts_with(['B', 'W', 'c', 'm'])
        || line.chars().take(2).all(|digit| digit.is_ascii_digit());
    line.trim().is_empty() || has_options || !is_row
}

/// The komi that a title names, as in "komi 6.5" or "6.5 komi".
fn komi(heading: &str) -> Option<RBig> {
    let heading = heading.to_lowercase();
    let (before, after) = heading.split_once("komi")?;
    let number = |word: &str| decimal(word.trim_matches(|c: char| !c.is_ascii_digit() && c != '-'));
    let after = after
        .split([' ', ':', '='])
        .find(|word| !["", "is", "of"].contains(word));
    after
        .and_then(number)
        .or_else(|| number(before.trim_end().rsplit_once(' ')?.1).filter(|komi| !komi.is_int()))
}

pub(super) fn read(text: &str) -> Result<Record, Failure> {
    let mut lines = lines(text);
    let heading = if text.contains("$$") && lines.first().is_some_and(|(_, line)| is_heading(line))
    {
        lines.remove(0).1
    } else {
        ""
    };
    let (mut rows, mut edges) = (Vec::<Row>::new(), [false; 2]);
    // Lines in brackets and braces are links and arrows.
    for (line, text) in lines
        .into_iter()
        .filter(|(_, line)| !line.trim().is_empty() && !line.trim().starts_with(['[', '{']))
    {
        let all: Vec<char> = text
            .replace('…', "...")
            .chars()
            .filter(|symbol| !symbol.is_whitespace() && *symbol != '_')
            .collect();
        let symbols: Vec<char> = all
            .iter()
            .copied()
            .filter(|&symbol| !is_edge(symbol))
            .collect();
        match (all.first().zip(all.last()), symbols.is_empty()) {
            (None, _) => {}
            (_, true) => edges[usize::from(!rows.is_empty())] = true,
            _ if edges[1] => {
                return Err(Failure::Input(format!(
                    "line {line}: this row comes after the board's lower edge"
                )));
            }
            (Some((&first, &last)), false) => rows.push(Row {
                line,
                symbols,
                edges: [first, last].map(is_edge),
            }),
        }
    }
    let first = rows.first().ok_or_else(|| {
        Failure::Input(
            "it is neither SGF, which begins with (; nor a diagram, whose lines begin with $$"
                .into(),
        )
    })?;
    let (height, width, sides) = (
        rows.len(),
        first.symbols.len(),
        [0, 1].map(|side| rows.iter().any(|row| row.edges[side])),
    );
    let options = heading.split(' ').next().unwrap_or_default();
    let size = options
        .split('m')
        .next()
        .and_then(|size| size.trim_start_matches(['B', 'W', 'c']).parse().ok())
        .unwrap_or(LARGEST);
    let whole = [
        (edges == [true; 2]).then_some(height),
        (sides == [true; 2]).then_some(width),
    ];
    let size = whole[0]
        .or(whole[1])
        .unwrap_or(size)
        .clamp(height.max(width).min(LARGEST), LARGEST);
    let naming = Naming::Players(
        if sides == [false, true] {
            size.saturating_sub(width)
        } else {
            0
        },
        if edges == [true, false] { size } else { height },
    );
    let mut steps = vec![Step {
        turn: Some(if options.starts_with('W') {
            Player::Right
        } else {
            Player::Left
        }),
        ..Step::default()
    }];
    let (mut numbered, board) = (
        Vec::new(),
        (height.max(width) <= LARGEST)
            .then(|| {
                Goban::new(
                    height,
                    width,
                    [edges, sides]
                        .concat()
                        .try_into()
                        .map(|shown: [bool; 4]| shown.map(|is_shown| !is_shown))
                        .ok()?,
                    naming,
                )
            })
            .flatten(),
    );
    if let Some((row, symbol)) = rows.iter().find_map(|row| {
        Some((
            row,
            row.symbols.iter().find(|symbol| {
                !symbol.is_ascii_lowercase()
                    && !symbol.is_ascii_digit()
                    && !"XOBW#@YQZP.,CSTM*?·".contains(**symbol)
            })?,
        ))
    }) {
        return Err(Failure::Input(format!(
            "line {}: {symbol:?} is not a point of a diagram; write X for Black, O for White and . for an empty point",
            row.line
        )));
    }
    let mut board = board
        .ok_or_else(|| Failure::TooLarge(format!("a board is at most {LARGEST}x{LARGEST}")))?;
    // Small letters label empty points, but a diagram without capitals has surely been typed with x and o.
    let has_capitals = rows
        .iter()
        .any(|row| row.symbols.iter().any(|symbol| "XO".contains(*symbol)));
    for (index, row) in rows.iter().enumerate() {
        if row.symbols.len() != width {
            return Err(Failure::Input(format!(
                "line {}: this row has {} points, but the first has {width}",
                row.line,
                row.symbols.len()
            )));
        }
        for (point, &symbol) in (board.index(index, 0)..).zip(&row.symbols) {
            let (single, step) = (Points::single(point), &mut steps[0]);
            match if has_capitals || !"xo".contains(symbol) {
                symbol
            } else {
                symbol.to_ascii_uppercase()
            } {
                'X' | 'B' | '#' | 'Y' | 'Z' => step.setup.push((single, Some(Player::Left))),
                'O' | 'W' | '@' | 'Q' | 'P' => step.setup.push((single, Some(Player::Right))),
                '?' => board.border = board.border | single,
                digit @ '0'..='9' => numbered.push(((digit as u8 - b'0' + 9) % 10, point)),
                _ => {}
            }
            match symbol {
                '#' | '@' => step.safe = step.safe | single,
                'Z' | 'P' => step.dead = step.dead | single,
                _ => {}
            }
        }
    }
    numbered.sort_unstable();
    let (first, safe, dead) = (
        steps[0].turn.unwrap_or(Player::Left),
        steps[0].safe,
        steps[0].dead,
    );
    steps.extend(numbered.into_iter().map(|(number, point)| Step {
        made: Some(Move {
            player: if number % 2 == 0 {
                first
            } else {
                first.opponent()
            },
            point: Some(point),
        }),
        safe,
        dead,
        ..Step::default()
    }));
    let komi = komi(heading).map_or(Komi::Missing, Komi::Points);
    Ok(Record {
        board,
        steps,
        info: GameInfo {
            komi,
            rules: None,
            handicap: 0,
            result: None,
            number: 1,
            games: 1,
        },
    })
}
