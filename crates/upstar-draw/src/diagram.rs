//! Boards and heaps, with one move marked.

use upstar_rules::{Board, Cell, Change, Content, Diagram, Mark, Tiling};
use upstar_value::Player;

use crate::picture::{Anchor, Colour, Label, Pen, Picture, Point, Shape};

const BLOCKED: Colour = Colour(0x8c8c8c);
const GRID: Pen = Pen::solid(Colour::SOFT, 0.4);
/// Squares smaller than this have no coordinates and no letters.
const LEAST_LABELLED_SQUARE: f64 = 10.0;
const MOST_COUNTERS: u64 = 60;

/// A position, with `square` points to a square or a counter, and with a move shown on it.
pub fn diagram(diagram: &Diagram, square: f64, shown: Option<&Change>) -> Picture {
    let row = |heaps: &mut dyn Iterator<Item = (u64, u64)>| {
        Picture::flow(
            heaps.map(|(kept, taken)| heap(kept, taken, 0.6 * square)),
            0.7 * square,
        )
    };
    match (diagram, shown) {
        (Diagram::Board(board), _) if board.tiling != Tiling::Squares => crate::hexagons::hexagons(
            board,
            square,
            if let Some(Change::Squares(marks)) = shown {
                marks
            } else {
                &[]
            },
        ),
        (Diagram::Board(board), _) => {
            let mut sheet = Sheet::new(board, square);
            if let Some(Change::Squares(marks)) = shown {
                sheet.mark(marks);
            }
            sheet.picture
        }
        (Diagram::Graph(graph), _) => crate::graph::graph(graph, square, shown),
        (Diagram::Heaps(heaps), Some(Change::Whole(Diagram::Heaps(after))))
            if after.len() == heaps.len() =>
        {
            row(&mut heaps
                .iter()
                .zip(after)
                .map(|(before, &after)| (after, before.saturating_sub(after))))
        }
        (_, Some(Change::Whole(after))) => self::diagram(after, square, None),
        (Diagram::Heaps(heaps), _) => {
            let changed = if let Some(Change::Heap { from, to }) = shown {
                heaps.iter().position(|heap| heap == from).zip(Some(to))
            } else {
                None
            };
            row(&mut heaps
                .iter()
                .enumerate()
                .flat_map(|(index, &size)| match changed {
                    Some((at, left)) if at == index => {
                        let taken = size.saturating_sub(left.iter().sum());
                        let last = left.last().copied().unwrap_or(0);
                        left.iter()
                            .rev()
                            .skip(1)
                            .rev()
                            .map(|&size| (size, 0))
                            .chain([(last, taken)])
                            .collect()
                    }
                    _ => vec![(size, 0)],
                }))
        }
        (Diagram::Cakes(cakes), _) => Picture::flow(
            cakes.iter().flat_map(|&size| cake(size, 0.6 * square)),
            0.4 * square,
        ),
    }
}

/// Cakes of one size, ruled into squares; or words, if there are many.
fn cake([rows, columns, count]: [u64; 3], pitch: f64) -> Vec<Picture> {
    if rows.max(columns).max(count) > 20 || rows * columns * count > 400 {
        return vec![tray(&format!(
            "{}{rows} × {columns}",
            if count > 1 {
                format!("{count} of ")
            } else {
                String::new()
            }
        ))];
    }
    let mut picture = Picture::blank(columns as f64 * pitch, rows as f64 * pitch);
    picture.add(
        (0.0, 0.0),
        Shape::Tile {
            corner: picture.size(),
            radius: 0.0,
            fill: Colour(0xf3e6cf),
            pen: Some(Pen::solid(Colour::INK, 0.8)),
        },
    );
    (1..rows).for_each(|row| {
        picture.line(
            &[
                (0.0, row as f64 * pitch),
                (picture.width, row as f64 * pitch),
            ],
            GRID,
        )
    });
    (1..columns).for_each(|column| {
        picture.line(
            &[
                (column as f64 * pitch, 0.0),
                (column as f64 * pitch, picture.height),
            ],
            GRID,
        )
    });
    vec![picture; count as usize]
}

fn tray(words: &str) -> Picture {
    let (text, mut tray) = (
        Picture::caption(&Label::words(words)).framed(3.0),
        Picture::default(),
    );
    tray.add(
        (0.0, 0.0),
        Shape::Tile {
            corner: text.size(),
            radius: 4.0,
            fill: Colour::PAPER,
            pen: Some(GRID),
        },
    );
    tray.place((0.0, 0.0), text);
    tray
}

/// Left's pieces are solid, Right's hollow, and those of either player pale.
pub(crate) fn paint(owner: Option<Player>, square: f64) -> (Colour, Option<Pen>) {
    let ink = owner.map_or(Colour::EITHER, Colour::of);
    (
        owner.map_or(Colour(0xa9d3a9), |player| player.pick(ink, Colour::PAPER)),
        Some(Pen::solid(ink, (square / 14.0).clamp(0.6, 1.3))),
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
            (
                Label::words(&board.rows().to_string()).width(size) + 3.0,
                size + 3.0,
            )
        } else {
            (0.0, 0.0)
        };
        let extent = (
            board.columns() as f64 * square,
            board.rows() as f64 * square,
        );
        // An equal margin on the right keeps a caption centred under the squares.
        let picture = Picture::blank(extent.0 + 2.0 * margin.0, extent.1 + margin.1);
        let mut sheet = Sheet {
            board,
            square,
            margin,
            picture,
        };
        for cell in board.cells() {
            let (x, y) = sheet.centre(cell);
            let fill = if board.at(cell) == Content::Blocked {
                BLOCKED
            } else {
                Colour::PAPER
            };
            let tile = Shape::Tile {
                corner: (square, square),
                radius: 0.0,
                fill,
                pen: Some(GRID),
            };
            sheet
                .picture
                .add((x - square / 2.0, y - square / 2.0), tile);
            sheet.piece(cell, board.at(cell));
            if is_labelled && cell.row == 0 {
                let name = Label::words(&Cell::column_name(cell.column));
                sheet
                    .picture
                    .text((x, size / 2.0), &name, size, Anchor::Middle, Colour::SOFT);
            }
            if is_labelled && cell.column == 0 {
                let name = Label::words(&(cell.row + 1).to_string());
                sheet
                    .picture
                    .text((margin.0 - 3.0, y), &name, size, Anchor::End, Colour::SOFT);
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

    fn piece(&mut self, cell: Cell, content: Content) {
        let owner = match content {
            Content::Piece(player) | Content::Demoted(player) => Some(player),
            Content::Neutral => None,
            Content::Empty | Content::Blocked => return,
        };
        let (fill, pen) = paint(owner, self.square);
        self.picture.add(
            self.centre(cell),
            Shape::Disc {
                radius: 0.36 * self.square,
                fill,
                pen,
            },
        );
        let letter = self.board.letters().symbol(content);
        if !"xo".contains(letter) && self.square >= LEAST_LABELLED_SQUARE {
            let ink = owner.map_or(Colour::INK, |player| {
                player.pick(Colour::PAPER, Colour::of(player))
            });
            self.picture.text(
                self.centre(cell),
                &Label::words(&letter.to_uppercase().to_string()),
                (0.45 * self.square).round(),
                Anchor::Middle,
                ink,
            );
        }
    }

    /// The board stays as it was before the move, which is drawn over it.
    fn mark(&mut self, marks: &[(Cell, Mark)]) {
        let half = 0.38 * self.square;
        let mut covered = marks.iter().filter_map(|&(cell, mark)| {
            if let Mark::Cover(owner) = mark {
                Some((self.centre(cell), owner))
            } else {
                None
            }
        });
        if let (Some((first, owner)), Some((last, _))) = (covered.next(), covered.next_back()) {
            let (corner, (fill, pen)) = (
                (last.0 - first.0 + 2.0 * half, last.1 - first.1 + 2.0 * half),
                paint(owner, self.square),
            );
            self.picture.add(
                (first.0 - half, first.1 - half),
                Shape::Tile {
                    corner,
                    radius: half / 2.0,
                    fill,
                    pen,
                },
            );
        }
        for &(cell, mark) in marks {
            let (x, y) = self.centre(cell);
            if let Mark::Put(content) = mark {
                let (corner, pen) = (
                    (self.square, self.square),
                    Some(Pen::solid(Colour::INK, 1.2)),
                );
                self.picture.add(
                    (x - self.square / 2.0, y - self.square / 2.0),
                    Shape::Tile {
                        corner,
                        radius: 0.0,
                        fill: Colour::HIGHLIGHT,
                        pen,
                    },
                );
                self.piece(cell, content);
            } else if matches!(mark, Mark::Take | Mark::Block) {
                self.picture.cross((x, y), 0.65 * half);
            }
        }
        let Some(&(from, _)) = marks.iter().find(|(_, mark)| *mark == Mark::From) else {
            return;
        };
        for &(to, _) in marks.iter().filter(|(_, mark)| matches!(mark, Mark::To(_))) {
            let (start, end) = (self.centre(from), self.centre(to));
            let distance = (end.0 - start.0).hypot(end.1 - start.1);
            let start = (
                start.0 + (end.0 - start.0) * half / distance,
                start.1 + (end.1 - start.1) * half / distance,
            );
            self.picture
                .arrow(start, end, Pen::solid(Colour::PAPER, 3.0));
            self.picture.arrow(start, end, Pen::solid(Colour::INK, 1.2));
        }
    }
}

/// Counters in rows of five, with those that are taken in outline; or a number, if there are many.
fn heap(kept: u64, taken: u64, pitch: f64) -> Picture {
    let size = kept + taken;
    if size > MOST_COUNTERS || size == 0 {
        let less = if taken > 0 {
            format!(" − {taken}")
        } else {
            String::new()
        };
        return tray(&format!("{size}{less}"));
    }
    let mut picture = Picture::blank(size.min(5) as f64 * pitch, size.div_ceil(5) as f64 * pitch);
    for counter in 0..size {
        let at = (
            ((counter % 5) as f64 + 0.5) * pitch,
            ((counter / 5) as f64 + 0.5) * pitch,
        );
        let outline = Pen {
            dashes: &[1.0, 1.0],
            ..Pen::solid(Colour::INK, 0.6)
        };
        let (fill, pen) = if counter < kept {
            (Colour::SOFT, None)
        } else {
            (Colour::PAPER, Some(outline))
        };
        picture.add(
            at,
            Shape::Disc {
                radius: 0.4 * pitch,
                fill,
                pen,
            },
        );
    }
    picture
}
