//! Rectangular boards of any size, and their text.

use std::fmt;

use upstar_value::{ByPlayer, Player};

use crate::{Arguments, Refusal};

/// A square, counted from 0 at the top left. It is named like `a1`: a column letter, then a row number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// The row.
    pub row: usize,
    /// The column.
    pub column: usize,
}

impl Cell {
    /// `a` to `z`, then `aa` and so on.
    pub fn column_name(column: usize) -> String {
        let prefix = if column < 26 {
            String::new()
        } else {
            Cell::column_name(column / 26 - 1)
        };
        format!("{prefix}{}", char::from(b'a' + (column % 26) as u8))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Cell::column_name(self.column), self.row + 1)
    }
}

/// What a square holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Content {
    /// Nothing.
    Empty,
    /// It is out of play.
    Blocked,
    /// A player's piece.
    Piece(Player),
    /// A piece that is either player's.
    Neutral,
    /// A player's piece of a lesser kind.
    Demoted(Player),
}

/// How a ruleset's squares are written. `x` or `l`, and `o` or `r`, are always read as the players' pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Letters {
    pub(crate) empty: char,
    pub(crate) pieces: Option<ByPlayer<char>>,
    pub(crate) neutral: Option<char>,
    pub(crate) demoted: Option<ByPlayer<char>>,
}

impl Letters {
    /// No pieces.
    pub const NONE: Letters = Letters {
        empty: '.',
        pieces: None,
        neutral: None,
        demoted: None,
    };
    /// `x` and `o`.
    pub const STONES: Letters = Letters::of('x', 'o');
    /// Left's, Right's and either's, which are also blue, red and green.
    pub(crate) const COLOURS: Letters = Letters {
        neutral: Some('e'),
        ..Letters::of('l', 'r')
    };

    pub(crate) const fn of(left: char, right: char) -> Letters {
        Letters {
            pieces: Some(ByPlayer([left, right])),
            ..Letters::NONE
        }
    }

    /// The character that stands for a square.
    pub fn symbol(self, content: Content) -> char {
        match content {
            Content::Empty => self.empty,
            Content::Blocked => '#',
            Content::Piece(player) => self
                .pieces
                .map_or(player.pick('x', 'o'), |letters| letters[player]),
            Content::Neutral => self.neutral.unwrap_or('x'),
            Content::Demoted(player) => self.demoted.map_or('?', |letters| letters[player]),
        }
    }

    /// What a character stands for, if anything.
    pub fn read(self, character: char) -> Option<Content> {
        self.content_of(character).ok()
    }

    /// The characters for each player's piece, or else for a neutral one.
    pub fn piece_symbols(self) -> Vec<char> {
        self.pieces
            .map_or(Vec::from_iter(self.neutral), |pieces| pieces.0.into())
    }

    pub(crate) fn content_of(self, character: char) -> Result<Content, Refusal> {
        let lower = character.to_ascii_lowercase();
        let owner = |letters: Option<ByPlayer<char>>| {
            Player::BOTH
                .into_iter()
                .find(|&p| letters.is_some_and(|of| of[p] == lower))
        };
        let pieces = |player| self.pieces.map(|_| Content::Piece(player));
        let content = owner(self.pieces)
            .map(Content::Piece)
            .or(owner(self.demoted).map(Content::Demoted))
            .or(match lower {
                _ if lower == self.empty => Some(Content::Empty),
                _ if Some(lower) == self.neutral => Some(Content::Neutral),
                '.' | '_' | '·' | '□' => Some(Content::Empty),
                '#' | '■' => Some(Content::Blocked),
                'x' | 'l' | '×' | '●' => pieces(Player::Left),
                'o' | 'r' | '○' => pieces(Player::Right),
                'b' if self == Letters::COLOURS => pieces(Player::Left),
                'g' if self == Letters::COLOURS => Some(Content::Neutral),
                _ => None,
            });
        content.ok_or_else(|| {
            let kinds = [
                self.pieces
                    .map(|ByPlayer([left, right])| format!(", {left} for Left, {right} for Right")),
                self.demoted.map(|ByPlayer([left, right])| {
                    format!(", {left} and {right} for their lesser pieces")
                }),
                self.neutral
                    .map(|letter| format!(", {letter} for a piece of either player")),
            ];
            let kinds: String = kinds.into_iter().flatten().collect();
            Refusal::new(format!("{character:?} is not a square of this game")).hint(format!(
                "write {} for an empty square{kinds} and # for a blocked one",
                self.empty
            ))
        })
    }
}

/// A board of at most 64 squares as three sets, with a bit for each square in reading order.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bitboard {
    /// The empty squares.
    pub empty: u64,
    /// Each player's pieces. A neutral one counts as Left's.
    pub pieces: ByPlayer<u64>,
}

impl Bitboard {
    /// From what each square holds.
    pub fn of(squares: impl Iterator<Item = Content>) -> Bitboard {
        let mut board = Bitboard::default();
        for (place, content) in squares.enumerate() {
            match content {
                Content::Empty => board.empty |= 1 << place,
                Content::Piece(player) | Content::Demoted(player) => {
                    board.pieces[player] |= 1 << place
                }
                Content::Neutral => board.pieces[Player::Left] |= 1 << place,
                Content::Blocked => {}
            }
        }
        board
    }
}

impl std::ops::BitXor for Bitboard {
    type Output = Bitboard;

    #[inline]
    fn bitxor(self, other: Bitboard) -> Bitboard {
        let pieces = ByPlayer::from_fn(|player| self.pieces[player] ^ other.pieces[player]);
        Bitboard {
            empty: self.empty ^ other.empty,
            pieces,
        }
    }
}

/// How a board's cells fit together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tiling {
    /// Squares.
    #[default]
    Squares,
    /// Hexagons, with each row half a cell to the right of the one above. Left's edges are the top and the bottom.
    Rhombus,
    /// Hexagons, with each row starting half a cell further left. What is outside the triangle is blocked.
    Triangle,
}

/// A rectangle of squares. Whether the position is legal is for a ruleset to say.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rows: usize,
    columns: usize,
    contents: Vec<Content>,
    letters: Letters,
    /// How it is drawn.
    pub tiling: Tiling,
}

impl Board {
    /// The most squares on a board, blocked ones included.
    pub const MAX_SQUARES: usize = 1 << 22;

    pub(crate) fn empty(rows: u64, columns: u64, letters: Letters) -> Result<Board, Refusal> {
        let squares = rows
            .checked_mul(columns)
            .filter(|&n| n <= Board::MAX_SQUARES as u64)
            .ok_or_else(too_large)?;
        let (rows, columns) = if squares == 0 {
            (0, 0)
        } else {
            (rows as usize, columns as usize)
        };
        Ok(Board {
            rows,
            columns,
            contents: vec![Content::Empty; squares as usize],
            letters,
            tiling: Tiling::Squares,
        })
    }

    /// Reads rows split by `|`, `/` or new lines. Case, spaces and blank rows at a line break do not matter.
    pub fn read(text: &str, letters: Letters) -> Result<Board, Refusal> {
        let mut board = Board {
            rows: 0,
            columns: 0,
            contents: Vec::new(),
            letters,
            tiling: Tiling::Squares,
        };
        let (mut row_start, mut after_bar) = (0, false);
        for (index, character) in text.chars().chain(['\n']).enumerate() {
            let is_bar = matches!(character, '|' | '/' | '｜' | '│' | '∣');
            if is_bar || matches!(character, '\n' | '\r') {
                let length = board.contents.len() - board.rows * board.columns;
                if length > 0 || (is_bar && after_bar) {
                    board
                        .end_row(length)
                        .map_err(|refusal| refusal.at_character(row_start))?;
                }
                (row_start, after_bar) = (index + 1, is_bar);
            } else if !character.is_whitespace() && !matches!(character, '\u{feff}' | '\u{200b}') {
                // Word processors turn three dots into one character.
                let (character, count) = if character == '…' {
                    ('.', 3)
                } else {
                    (character, 1)
                };
                let content = letters
                    .content_of(character)
                    .map_err(|refusal| refusal.at_character(index))?;
                board.contents.extend(std::iter::repeat_n(content, count));
                if board.contents.len() > Board::MAX_SQUARES {
                    return Err(too_large());
                }
            }
        }
        Ok(board)
    }

    /// The board in a first argument, or an empty one if there are two: rows and columns.
    pub(crate) fn from_arguments(arguments: Arguments, letters: Letters) -> Result<Board, Refusal> {
        if arguments.count() == 2 {
            let rows = arguments.whole(0, "the number of rows")?;
            Board::empty(rows, arguments.whole(1, "the number of columns")?, letters)
        } else {
            Board::read(arguments.text(0, "the board")?, letters)
                .map_err(|refusal| refusal.in_argument(0))
        }
    }

    fn end_row(&mut self, length: usize) -> Result<(), Refusal> {
        if length == 0 {
            return Err(Refusal::new(format!("row {} is empty", self.rows + 1))
                .hint("put one | between rows"));
        }
        if self.rows > 0 && length != self.columns {
            let plural = if length == 1 { "" } else { "s" };
            let message = format!(
                "row {} has {length} square{plural}, but row 1 has {}",
                self.rows + 1,
                self.columns
            );
            return Err(Refusal::new(message).hint("fill a short row with # for blocked squares"));
        }
        (self.rows, self.columns) = (self.rows + 1, length);
        Ok(())
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Every square, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| Cell { row, column }))
    }

    /// What a square holds.
    pub fn at(&self, cell: Cell) -> Content {
        self.contents[cell.row * self.columns + cell.column]
    }

    pub(crate) fn set(&mut self, cell: Cell, content: Content) {
        self.contents[cell.row * self.columns + cell.column] = content;
    }

    /// The character that stands for a square.
    pub fn symbol(&self, cell: Cell) -> char {
        self.letters.symbol(self.at(cell))
    }

    /// How its squares are written.
    pub fn letters(&self) -> Letters {
        self.letters
    }
}

fn too_large() -> Refusal {
    Refusal::limit(format!(
        "a board has at most {} squares",
        Board::MAX_SQUARES
    ))
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cells().try_for_each(|cell| {
            write!(
                f,
                "{}{}",
                if cell.column == 0 && cell.row > 0 {
                    "|"
                } else {
                    ""
                },
                self.symbol(cell)
            )
        })
    }
}
