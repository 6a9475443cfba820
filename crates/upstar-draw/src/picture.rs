//! Shapes on a page, and ways to put pictures together.

use upstar_value::Player;

/// Points to the right and down.
pub(crate) type Point = (f64, f64);

/// Text, in the two spellings that the formats need.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label {
    pub(crate) plain: String,
    pub(crate) latex: String,
}

impl Label {
    /// Words, which may be a user's. They stay text in every format.
    pub fn words(text: &str) -> Label {
        let plain: String = text
            .chars()
            .filter(|&c| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}'))
            .collect();
        Label {
            latex: plain.chars().map(crate::tikz::escape).collect(),
            plain,
        }
    }

    /// A value, in Unicode and for LaTeX's mathematics mode.
    pub fn mathematics(unicode: &str, latex: &str) -> Label {
        // Few fonts have the signs for tiny and miny.
        Label {
            plain: unicode.replace('⧾', "Tiny").replace('⧿', "Miny"),
            latex: format!("${latex}$"),
        }
    }

    /// This, followed by `more`.
    #[must_use]
    pub fn then(self, more: &Label) -> Label {
        Label {
            plain: self.plain + &more.plain,
            latex: self.latex + &more.latex,
        }
    }

    /// A generous guess, since the reader's fonts are not known.
    pub(crate) fn width(&self, size: f64) -> f64 {
        let ems = |c: char| match c {
            'i' | 'j' | 'l' | 't' | 'f' | 'r' | ' ' | '.' | ',' | ':' | '/' | '(' | ')' => 0.4,
            'm' | 'w' | 'M' | 'W' | '+' | '=' | '#' | '\u{80}'.. => 0.88,
            _ => 0.65,
        };
        size * self.plain.chars().map(ems).sum::<f64>()
    }
}

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Colour(pub(crate) u32);

impl Colour {
    pub(crate) const INK: Colour = Colour(0x1a1a1a);
    pub(crate) const SOFT: Colour = Colour(0x666666);
    pub(crate) const FAINT: Colour = Colour(0xc4c4c4);
    pub(crate) const PAPER: Colour = Colour(0xffffff);

    /// Green, for what is either player's.
    pub(crate) const EITHER: Colour = Colour(0x2b7a33);
    pub(crate) const HIGHLIGHT: Colour = Colour(0xfbe9a0);

    /// Blue for Left and red for Right.
    pub(crate) fn of(player: Player) -> Colour {
        Colour(player.pick(0x17457f, 0xb3261e))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pen {
    pub(crate) colour: Colour,
    pub(crate) width: f64,
    /// Lengths on and off in turn, or none for a solid line.
    pub(crate) dashes: &'static [f64],
}

impl Pen {
    pub(crate) const fn solid(colour: Colour, width: f64) -> Pen {
        Pen {
            colour,
            width,
            dashes: &[],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

/// A shape, relative to its own origin.
#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Line(Vec<Point>, Pen),
    /// A rectangle from the origin to a corner, with rounded corners.
    Tile {
        corner: Point,
        radius: f64,
        fill: Colour,
        pen: Option<Pen>,
    },
    Disc {
        radius: f64,
        fill: Colour,
        pen: Option<Pen>,
    },
    /// The origin is at half the text's height.
    Text {
        label: Label,
        size: f64,
        anchor: Anchor,
        colour: Colour,
    },
}

/// A drawing with a size.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    pub(crate) width: f64,
    pub(crate) height: f64,
    pub(crate) shapes: Vec<(Point, Shape)>,
}

pub(crate) const TEXT_SIZE: f64 = 9.0;

impl Picture {
    /// The width and the height in points.
    pub fn size(&self) -> (f64, f64) {
        (self.width, self.height)
    }

    pub(crate) fn blank(width: f64, height: f64) -> Picture {
        Picture {
            width,
            height,
            shapes: Vec::new(),
        }
    }

    pub(crate) fn add(&mut self, at: Point, shape: Shape) {
        self.shapes.push((at, shape));
    }

    pub(crate) fn line(&mut self, points: &[Point], pen: Pen) {
        self.add((0.0, 0.0), Shape::Line(points.into(), pen));
    }

    pub(crate) fn arrow(&mut self, from: Point, to: Point, pen: Pen) {
        let angle = (from.1 - to.1).atan2(from.0 - to.0);
        let barb = |turn: f64| {
            (
                to.0 + 4.5 * (angle + turn).cos(),
                to.1 + 4.5 * (angle + turn).sin(),
            )
        };
        self.line(&[from, to], pen);
        self.line(&[barb(-0.45), to, barb(0.45)], Pen { dashes: &[], ..pen });
    }

    /// Strikes something out.
    pub(crate) fn cross(&mut self, (x, y): Point, half: f64) {
        for pen in [Pen::solid(Colour::PAPER, 3.0), Pen::solid(Colour::INK, 1.2)] {
            [-half, half]
                .into_iter()
                .for_each(|slant| self.line(&[(x - slant, y - half), (x + slant, y + half)], pen));
        }
    }

    pub(crate) fn text(
        &mut self,
        at: Point,
        label: &Label,
        size: f64,
        anchor: Anchor,
        colour: Colour,
    ) {
        self.add(
            at,
            Shape::Text {
                label: label.clone(),
                size,
                anchor,
                colour,
            },
        );
    }

    /// Draws another picture at an offset, and grows to hold it.
    pub(crate) fn place(&mut self, (x, y): Point, other: Picture) {
        (self.width, self.height) = (
            self.width.max(x + other.width),
            self.height.max(y + other.height),
        );
        self.shapes.extend(
            other
                .shapes
                .into_iter()
                .map(|(at, shape)| ((at.0 + x, at.1 + y), shape)),
        );
    }

    fn line_of_text(label: &Label, size: f64, anchor: Anchor) -> Picture {
        let mut picture = Picture::blank(label.width(size), 1.5 * size);
        let x = if anchor == Anchor::Middle {
            picture.width / 2.0
        } else {
            0.0
        };
        picture.text((x, 0.75 * size), label, size, anchor, Colour::INK);
        picture
    }

    /// One line of text, to stand at the left of a page.
    pub fn heading(label: &Label) -> Picture {
        Picture::line_of_text(label, TEXT_SIZE + 1.0, Anchor::Start)
    }

    /// One line of smaller text, centred.
    pub fn caption(label: &Label) -> Picture {
        Picture::line_of_text(label, TEXT_SIZE - 1.0, Anchor::Middle)
    }

    /// Pictures one above another, at the left.
    pub fn column(pictures: impl IntoIterator<Item = Picture>, gap: f64) -> Picture {
        Picture::stack(pictures.into_iter().collect(), gap, 0.0)
    }

    /// Pictures one above another, centred.
    pub fn centred(pictures: impl IntoIterator<Item = Picture>, gap: f64) -> Picture {
        Picture::stack(pictures.into_iter().collect(), gap, 0.5)
    }

    fn stack(pictures: Vec<Picture>, gap: f64, indent: f64) -> Picture {
        let mut all = Picture::blank(
            pictures
                .iter()
                .map(|picture| picture.width)
                .fold(0.0, f64::max),
            0.0,
        );
        for picture in pictures {
            let y = if all.height == 0.0 {
                0.0
            } else {
                all.height + gap
            };
            all.place(((all.width - picture.width) * indent, y), picture);
        }
        all
    }

    /// Pictures side by side, in as many rows of about a page's width as they need.
    pub fn flow(pictures: impl IntoIterator<Item = Picture>, gap: f64) -> Picture {
        const PAGE_WIDTH: f64 = 460.0;
        let mut rows: Vec<Picture> = Vec::new();
        for picture in pictures {
            match rows
                .last_mut()
                .filter(|row| row.width + gap + picture.width <= PAGE_WIDTH)
            {
                Some(row) => row.place((row.width + gap, 0.0), picture),
                None => rows.push(picture),
            }
        }
        Picture::column(rows, gap)
    }

    /// With a margin all round.
    #[must_use]
    pub fn framed(self, margin: f64) -> Picture {
        let mut page = Picture::blank(self.width + 2.0 * margin, self.height + 2.0 * margin);
        page.place((margin, margin), self);
        page
    }
}

/// A length with no more digits than it needs.
pub(crate) fn length(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}
