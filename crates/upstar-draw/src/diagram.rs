//! Boards and heaps, with one move marked.

use upstar_rules::{Board, Cell, Change, Content, Diagram, Mark};
use upstar_value::Player;

use crate::picture::{Anchor, Colour, Label, Pen, Picture, Point, Shape};

const BLOCKED: Colour = Colour(0x8c8c8c);
const GRID: Pen = Pen::solid(Colour::SOFT, 0.4);
/// Squares smaller than this have no coordinates and no letters.
const LEAST_LABELLED_SQUARE: f64 = 10.0;
const MOST_COUNTERS: u64 = 60;

/// A position, with `square` points to a square or a counter, and with a player's move shown on it.
pub fn diagram(diagram: &Diagram, square: f64, shown: Option<(&Change, Player)>) -> Picture {
    match diagram {
        Diagram::Board(board) => {
            let mut sheet = Sheet::new(board, square);
            if let Some((Change::Squares(marks), player)) = shown {
                sheet.mark(marks, player);
            }
            sheet.picture
        }
        Diagram::Heaps(heaps) => {
            let changed = match shown {
                Some((Change::Heap { from, to }, _)) => {
                    heaps.iter().position(|heap| heap == from).map(|index| (index, to))
                }
                _ => None,
            };
            let heaps = heaps.iter().enumerate().flat_map(|(index, &size)| match changed {
                Some((at, left)) if at == index => {
                    let taken = size.saturating_sub(left.iter().sum());
                    let last = left.last().copied().unwrap_or(0);
                    left.iter().rev().skip(1).rev().map(|&size| (size, 0)).chain([(last, taken)]).collect()
                }
                _ => vec![(size, 0)],
            });
            Picture::flow(heaps.map(|(kept, taken)| heap(kept, taken, 0.6 * square)), 0.7 * square)
        }
    }
}

/// Left's pieces are solid, and Right's hollow.
fn paint(player: Player, square: f64) -> (Colour, Option<Pen>) {
    (
        player.pick(Colour::of(player), Colour::PAPER),
        Some(Pen::solid(Colour::of(player), (square / 14.0).clamp(0.6, 1.3))),
    )
}

struct Sheet<'b> {
    board: &'b Board,
    square: f64,
    margin: Point,
    picture: Picture,
}

impl<'b> Sheet<'b> {
    fn new(board: &'b Board, square: f64) -> Sheet<'b> {
        let size = (0.45 * square).clamp(6.0, 8.0).round();
        let is_labelled = square >= LEAST_LABELLED_SQUARE;
        let margin = if is_labelled {
            (Label::words(&board.rows().to_string()).width(size) + 3.0, size + 3.0)
        } else {
            (0.0, 0.0)
        };
        let extent = (board.columns() as f64 * square, board.rows() as f64 * square);
        // An equal margin on the right keeps a caption centred under the squares.
        let picture = Picture::blank(extent.0 + 2.0 * margin.0, extent.1 + margin.1);
        let mut sheet = Sheet { board, square, margin, picture };
        for cell in board.cells() {
            let (x, y) = sheet.centre(cell);
            let fill = if board.at(cell) == Content::Blocked { BLOCKED } else { Colour::PAPER };
            let tile = Shape::Tile { corner: (square, square), radius: 0.0, fill, pen: Some(GRID) };
            sheet.picture.add((x - square / 2.0, y - square / 2.0), tile);
            if let Content::Piece(player) = board.at(cell) {
                sheet.piece(cell, player);
            }
            if is_labelled && cell.row == 0 {
                let name = Label::words(&Cell::column_name(cell.column));
                sheet.picture.text((x, size / 2.0), &name, size, Anchor::Middle, Colour::SOFT);
            }
            if is_labelled && cell.column == 0 {
                let name = Label::words(&(cell.row + 1).to_string());
                sheet.picture.text((margin.0 - 3.0, y), &name, size, Anchor::End, Colour::SOFT);
            }
        }
        sheet
    }

    fn centre(&self, cell: Cell) -> Point {
        (
            self.margin.0 + (cell.column as f64 + 0.5) * self.square,
            self.margin.1 + (cell.row as f64 + 0.5) * self.square,
        )
    }

    fn piece(&mut self, cell: Cell, player: Player) {
        let (fill, pen) = paint(player, self.square);
        self.picture.add(self.centre(cell), Shape::Disc { radius: 0.36 * self.square, fill, pen });
        let letter = self.board.letter(player);
        if letter != player.pick('x', 'o') && self.square >= LEAST_LABELLED_SQUARE {
            let (label, ink) = (
                Label::words(&letter.to_uppercase().to_string()),
                player.pick(Colour::PAPER, Colour::of(player)),
            );
            self.picture.text(self.centre(cell), &label, (0.45 * self.square).round(), Anchor::Middle, ink);
        }
    }

    /// The board stays as it was before the move, which is drawn over it.
    fn mark(&mut self, marks: &[(Cell, Mark)], player: Player) {
        let centres = |wanted| {
            marks
                .iter()
                .filter(|(_, mark)| *mark == wanted)
                .map(|(cell, _)| self.centre(*cell))
                .collect::<Vec<_>>()
        };
        let [covered, from, to, arrows] = [Mark::Cover, Mark::From, Mark::To, Mark::Arrow].map(centres);
        let (fill, pen) = paint(player, self.square);
        let half = 0.38 * self.square;
        if let (Some(first), Some(last)) = (covered.first(), covered.last()) {
            let corner = (last.0 - first.0 + 2.0 * half, last.1 - first.1 + 2.0 * half);
            self.picture
                .add((first.0 - half, first.1 - half), Shape::Tile { corner, radius: half / 2.0, fill, pen });
        }
        for &(x, y) in &arrows {
            for pen in [Pen::solid(Colour::PAPER, 3.0), Pen::solid(Colour::INK, 1.2)] {
                for slant in [-0.65 * half, 0.65 * half] {
                    self.picture.line(&[(x - slant, y - slant.abs()), (x + slant, y + slant.abs())], pen);
                }
            }
        }
        for (&start, &end) in from.iter().zip(&to) {
            let distance = (end.0 - start.0).hypot(end.1 - start.1);
            let start = (
                start.0 + (end.0 - start.0) * half / distance,
                start.1 + (end.1 - start.1) * half / distance,
            );
            self.picture.arrow(start, end, Pen::solid(Colour::PAPER, 3.0));
            self.picture.arrow(start, end, Pen::solid(Colour::INK, 1.2));
        }
    }
}

/// Counters in rows of five, with those that are taken in outline; or a number, if there are many.
fn heap(kept: u64, taken: u64, pitch: f64) -> Picture {
    let size = kept + taken;
    if size > MOST_COUNTERS || size == 0 {
        let less = if taken > 0 { format!(" − {taken}") } else { String::new() };
        let text = Picture::caption(&Label::words(&format!("{size}{less}"))).framed(3.0);
        let mut tray = Picture::default();
        tray.add(
            (0.0, 0.0),
            Shape::Tile { corner: text.size(), radius: 4.0, fill: Colour::PAPER, pen: Some(GRID) },
        );
        tray.place((0.0, 0.0), text);
        return tray;
    }
    let mut picture = Picture::blank(size.min(5) as f64 * pitch, size.div_ceil(5) as f64 * pitch);
    for counter in 0..size {
        let at = (((counter % 5) as f64 + 0.5) * pitch, ((counter / 5) as f64 + 0.5) * pitch);
        let outline = Pen { dashes: &[1.0, 1.0], ..Pen::solid(Colour::INK, 0.6) };
        let (fill, pen) = if counter < kept { (Colour::SOFT, None) } else { (Colour::PAPER, Some(outline)) };
        picture.add(at, Shape::Disc { radius: 0.4 * pitch, fill, pen });
    }
    picture
}
