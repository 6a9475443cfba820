//! Rectangular boards of any size, and their text.

use std::fmt;

use upstar_value::{ByPlayer, Player};

use crate::Refusal;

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
        let prefix = if column < 26 { String::new() } else { Cell::column_name(column / 26 - 1) };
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
}

/// The letters of a ruleset's two kinds of piece, if it has pieces. `x` or `l`, and `o` or `r`, are
/// read as well.
pub type Letters = Option<ByPlayer<char>>;

/// A rectangle of squares. Whether the position is legal is for a ruleset to say.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rows: usize,
    columns: usize,
    contents: Vec<Content>,
    letters: Letters,
}

impl Board {
    /// The most squares on a board, blocked ones included.
    pub const MAX_SQUARES: usize = 1 << 22;

    pub(crate) fn empty(rows: u64, columns: u64, letters: Letters) -> Result<Board, Refusal> {
        let squares =
            rows.checked_mul(columns).filter(|&n| n <= Board::MAX_SQUARES as u64).ok_or_else(too_large)?;
        let (rows, columns) = if squares == 0 { (0, 0) } else { (rows as usize, columns as usize) };
        Ok(Board { rows, columns, contents: vec![Content::Empty; squares as usize], letters })
    }

    /// Reads rows split by `|`, `/` or new lines. Case, spaces and blank rows at a line break do not matter.
    pub(crate) fn read(text: &str, letters: Letters) -> Result<Board, Refusal> {
        let mut board = Board { rows: 0, columns: 0, contents: Vec::new(), letters };
        let (mut row_start, mut after_bar) = (0, false);
        for (index, character) in text.chars().chain(['\n']).enumerate() {
            let is_bar = matches!(character, '|' | '/' | '｜' | '│' | '∣');
            if is_bar || matches!(character, '\n' | '\r') {
                let length = board.contents.len() - board.rows * board.columns;
                if length > 0 || (is_bar && after_bar) {
                    board.end_row(length).map_err(|refusal| refusal.at_character(row_start))?;
                }
                (row_start, after_bar) = (index + 1, is_bar);
            } else if !character.is_whitespace() && !matches!(character, '\u{feff}' | '\u{200b}') {
                // Word processors turn three dots into one character.
                let (character, count) = if character == '…' { ('.', 3) } else { (character, 1) };
                let content = board.content_of(character).map_err(|refusal| refusal.at_character(index))?;
                board.contents.extend(std::iter::repeat_n(content, count));
                if board.contents.len() > Board::MAX_SQUARES {
                    return Err(too_large());
                }
            }
        }
        Ok(board)
    }

    fn end_row(&mut self, length: usize) -> Result<(), Refusal> {
        if length == 0 {
            return Err(
                Refusal::new(format!("row {} is empty", self.rows + 1)).hint("put one | between rows")
            );
        }
        if self.rows > 0 && length != self.columns {
            let plural = if length == 1 { "" } else { "s" };
            let message =
                format!("row {} has {length} square{plural}, but row 1 has {}", self.rows + 1, self.columns);
            return Err(Refusal::new(message).hint("fill a short row with # for blocked squares"));
        }
        (self.rows, self.columns) = (self.rows + 1, length);
        Ok(())
    }

    fn content_of(&self, character: char) -> Result<Content, Refusal> {
        let lower = character.to_ascii_lowercase();
        let owner = |letters: ByPlayer<char>| {
            Player::BOTH.into_iter().find(|&p| letters[p] == lower || p.pick("xl×●", "or○").contains(lower))
        };
        match (lower, self.letters.and_then(owner)) {
            ('.' | '_' | '·' | '□', _) => Ok(Content::Empty),
            ('#' | '■', _) => Ok(Content::Blocked),
            (_, Some(player)) => Ok(Content::Piece(player)),
            _ => {
                let pieces = self
                    .letters
                    .map(|ByPlayer([left, right])| format!(", {left} for Left, {right} for Right"));
                Err(Refusal::new(format!("{character:?} is not a square of this game")).hint(format!(
                    "write . for an empty square{} and # for a blocked one",
                    pieces.unwrap_or_default()
                )))
            }
        }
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
        match self.at(cell) {
            Content::Empty => '.',
            Content::Blocked => '#',
            Content::Piece(player) => self.letter(player),
        }
    }

    /// The letter of a player's piece.
    pub fn letter(&self, player: Player) -> char {
        self.letters.map_or(player.pick('x', 'o'), |letters| letters[player])
    }
}

fn too_large() -> Refusal {
    Refusal::limit(format!("a board has at most {} squares", Board::MAX_SQUARES))
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cells().try_for_each(|cell| {
            write!(f, "{}{}", if cell.column == 0 && cell.row > 0 { "|" } else { "" }, self.symbol(cell))
        })
    }
}
