//! SVG output.

use crate::picture::{Anchor, Colour, Pen, Picture, Point, Shape, length};

impl Picture {
    /// A whole SVG document.
    pub fn svg(&self) -> String {
        let (width, height) = (length(self.width), length(self.height));
        let shapes: String = self
            .shapes
            .iter()
            .map(|(at, shape)| element(*at, shape) + "\n")
            .collect();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}pt\" height=\"{height}pt\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"DejaVu Sans, Verdana, sans-serif\" \
             stroke-linejoin=\"round\">\n<rect width=\"{width}\" height=\"{height}\" fill=\"#ffffff\"/>\n{shapes}</svg>\n"
        )
    }
}

fn element(at: Point, shape: &Shape) -> String {
    let (x, y) = (length(at.0), length(at.1));
    match shape {
        Shape::Line(points, pen) => {
            let points = points
                .iter()
                .map(|point| format!("{},{}", length(at.0 + point.0), length(at.1 + point.1)));
            format!(
                "<polyline points=\"{}\" fill=\"none\"{}/>",
                points.collect::<Vec<_>>().join(" "),
                stroke(Some(*pen))
            )
        }
        Shape::Tile {
            corner,
            radius,
            fill: colour,
            pen,
        } => {
            let [width, height, radius] = [corner.0, corner.1, *radius].map(length);
            let paint = fill(*colour) + &stroke(*pen);
            format!(
                "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"{radius}\"{paint}/>"
            )
        }
        Shape::Disc {
            radius,
            fill: colour,
            pen,
        } => {
            format!(
                "<circle cx=\"{x}\" cy=\"{y}\" r=\"{}\"{}{}/>",
                length(*radius),
                fill(*colour),
                stroke(*pen)
            )
        }
        Shape::Text {
            label,
            size,
            anchor,
            colour,
        } => {
            let anchor = match anchor {
                Anchor::Start => "start",
                Anchor::Middle => "middle",
                Anchor::End => "end",
            };
            let text = crate::html::escape(&label.plain);
            let (baseline, size) = (length(at.1 + 0.35 * size), length(*size));
            format!(
                "<text x=\"{x}\" y=\"{baseline}\" font-size=\"{size}\" text-anchor=\"{anchor}\"{}>{text}</text>",
                fill(*colour)
            )
        }
    }
}

fn fill(colour: Colour) -> String {
    format!(" fill=\"#{:06x}\"", colour.0)
}

fn stroke(pen: Option<Pen>) -> String {
    let Some(Pen {
        colour,
        width,
        dashes,
    }) = pen
    else {
        return String::new();
    };
    let dashes = dashes
        .iter()
        .map(f64::to_string)
        .collect::<Vec<_>>()
        .join(" ");
    let pattern = if dashes.is_empty() {
        dashes
    } else {
        format!(" stroke-dasharray=\"{dashes}\"")
    };
    format!(
        " stroke=\"#{:06x}\" stroke-width=\"{}\"{pattern}",
        colour.0,
        length(width)
    )
}
