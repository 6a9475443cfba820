//! Shapes on a page, and ways to put pictures together.

use crate::label::Label;
use crate::point::{Point, point};
use crate::style::{Anchor, Colour, HEADING_SIZE, LABEL_SIZE, Paint, Pen, TextStyle};

/// The width of the text on a sheet of paper, roughly.
const PAGE_WIDTH: f64 = 460.0;
/// The height of a line of text, for each point of its size.
pub(crate) const LINE_HEIGHT: f64 = 1.5;

/// A shape, relative to its own origin.
#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Line {
        points: Vec<Point>,
        pen: Pen,
    },
    /// The origin is its top left corner.
    Rectangle {
        size: Point,
        corner_radius: f64,
        paint: Paint,
    },
    Disc {
        radius: f64,
        paint: Paint,
    },
    /// Square cells of a grid whose top left corner is the origin, in runs of each colour.
    Cells {
        side: f64,
        layers: Vec<(Colour, Vec<CellRun>)>,
    },
    /// The origin is at half the text's height.
    Text {
        label: Label,
        style: TextStyle,
    },
}

/// Cells side by side in one row of a grid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CellRun {
    pub(crate) row: u32,
    pub(crate) column: u32,
    pub(crate) length: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct PlacedShape {
    pub(crate) origin: Point,
    pub(crate) shape: Shape,
}

/// A drawing with a size.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    pub(crate) width: f64,
    pub(crate) height: f64,
    /// From the back to the front.
    pub(crate) shapes: Vec<PlacedShape>,
}

/// Drawing on a picture. Only [`Picture::place`] changes its size.
impl Picture {
    pub(crate) fn blank(width: f64, height: f64) -> Picture {
        Picture {
            width,
            height,
            shapes: Vec::new(),
        }
    }

    fn add(&mut self, origin: Point, shape: Shape) {
        self.shapes.push(PlacedShape { origin, shape });
    }

    pub(crate) fn line(&mut self, points: &[Point], pen: Pen) {
        let points = points.to_vec();
        self.add(Point::ORIGIN, Shape::Line { points, pen });
    }

    pub(crate) fn disc(&mut self, centre: Point, radius: f64, paint: Paint) {
        self.add(centre, Shape::Disc { radius, paint });
    }

    pub(crate) fn rectangle(&mut self, top_left: Point, size: Point, paint: Paint) {
        self.rounded_rectangle(top_left, size, 0.0, paint);
    }

    pub(crate) fn rounded_rectangle(
        &mut self,
        top_left: Point,
        size: Point,
        corner_radius: f64,
        paint: Paint,
    ) {
        let shape = Shape::Rectangle {
            size,
            corner_radius,
            paint,
        };
        self.add(top_left, shape);
    }

    pub(crate) fn square(&mut self, centre: Point, side: f64, paint: Paint) {
        let size = point(side, side);
        self.rectangle(centre - size * 0.5, size, paint);
    }

    /// A grid of cells from the top left corner.
    pub(crate) fn cells(&mut self, side: f64, layers: Vec<(Colour, Vec<CellRun>)>) {
        self.add(Point::ORIGIN, Shape::Cells { side, layers });
    }

    /// Covers the whole picture.
    pub(crate) fn background(&mut self, corner_radius: f64, paint: Paint) {
        let size = point(self.width, self.height);
        self.rounded_rectangle(Point::ORIGIN, size, corner_radius, paint);
    }

    pub(crate) fn text(&mut self, at: Point, label: &Label, style: TextStyle) {
        let label = label.clone();
        self.add(at, Shape::Text { label, style });
    }

    pub(crate) fn words(&mut self, at: Point, words: &str, style: TextStyle) {
        self.text(at, &Label::words(words), style);
    }

    pub(crate) fn arrow(&mut self, from: Point, to: Point, pen: Pen) {
        const BARB_LENGTH: f64 = 4.5;
        const BARB_RADIANS: f64 = 0.45;

        let backward = (from.y - to.y).atan2(from.x - to.x);
        let barb = |angle: f64| to + point(angle.cos(), angle.sin()) * BARB_LENGTH;
        let head = [
            barb(backward - BARB_RADIANS),
            to,
            barb(backward + BARB_RADIANS),
        ];
        self.line(&[from, to], pen);
        self.line(&head, Pen::solid(pen.colour, pen.width));
    }

    /// The two diagonals of a square that reaches `half` from its centre.
    pub(crate) fn cross(&mut self, centre: Point, half: f64, pen: Pen) {
        for diagonal in [point(-half, half), point(half, half)] {
            self.line(&[centre - diagonal, centre + diagonal], pen);
        }
    }

    /// Draws another picture at an offset, and grows to hold it.
    pub(crate) fn place(&mut self, offset: Point, other: Picture) {
        self.width = self.width.max(offset.x + other.width);
        self.height = self.height.max(offset.y + other.height);
        for PlacedShape { origin, shape } in other.shapes {
            self.add(origin + offset, shape);
        }
    }

    /// This picture, with room to its left and above it.
    pub(crate) fn indented(self, offset: Point) -> Picture {
        let mut page = Picture::default();
        page.place(offset, self);
        page
    }
}

/// Putting pictures together.
impl Picture {
    /// The width and the height in points.
    pub fn size(&self) -> (f64, f64) {
        (self.width, self.height)
    }

    fn line_of_text(label: &Label, style: TextStyle) -> Picture {
        let mut picture = Picture::blank(label.width(style.size), LINE_HEIGHT * style.size);
        let x = style.anchor.share_before() * picture.width;
        picture.text(point(x, picture.height / 2.0), label, style);
        picture
    }

    /// One line of text, to stand at the left of a page.
    pub fn heading(label: &Label) -> Picture {
        Picture::line_of_text(label, TextStyle::new(HEADING_SIZE, Anchor::Start))
    }

    /// One line of smaller text, centred.
    pub fn caption(label: &Label) -> Picture {
        Picture::line_of_text(label, TextStyle::new(LABEL_SIZE, Anchor::Middle))
    }

    /// Pictures one above another, at the left.
    pub fn column(pictures: impl IntoIterator<Item = Picture>, gap: f64) -> Picture {
        Picture::stack(pictures.into_iter().collect(), gap, Anchor::Start)
    }

    /// Pictures one above another, centred.
    pub fn centred(pictures: impl IntoIterator<Item = Picture>, gap: f64) -> Picture {
        Picture::stack(pictures.into_iter().collect(), gap, Anchor::Middle)
    }

    fn stack(pictures: Vec<Picture>, gap: f64, alignment: Anchor) -> Picture {
        let widths = pictures.iter().map(|picture| picture.width);
        let mut stack = Picture::blank(widths.fold(0.0, f64::max), 0.0);
        for picture in pictures {
            let x = (stack.width - picture.width) * alignment.share_before();
            let y = if stack.height == 0.0 {
                0.0
            } else {
                stack.height + gap
            };
            stack.place(point(x, y), picture);
        }
        stack
    }

    /// Pictures side by side, in as many rows of about a page's width as they need.
    pub fn flow(pictures: impl IntoIterator<Item = Picture>, gap: f64) -> Picture {
        Picture::flow_within(pictures, gap, PAGE_WIDTH)
    }

    pub(crate) fn flow_within(
        pictures: impl IntoIterator<Item = Picture>,
        gap: f64,
        width: f64,
    ) -> Picture {
        let mut rows: Vec<Picture> = Vec::new();
        for picture in pictures {
            match rows.last_mut() {
                Some(row) if row.width + gap + picture.width <= width => {
                    row.place(point(row.width + gap, 0.0), picture);
                }
                _ => rows.push(picture),
            }
        }
        Picture::column(rows, gap)
    }

    /// With a margin all round.
    #[must_use]
    pub fn framed(self, margin: f64) -> Picture {
        let mut page = Picture::blank(self.width + 2.0 * margin, self.height + 2.0 * margin);
        page.place(point(margin, margin), self);
        page
    }
}
