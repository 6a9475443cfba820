//! TikZ output.

use crate::picture::{Anchor, Colour, Pen, Picture, Point, Shape, length};

/// TeX's lengths end at 16384 points.
const LONGEST_SIDE: f64 = 16_000.0;

impl Picture {
    /// A `tikzpicture` that needs no package but `tikz`, unless it is too large for TeX.
    pub fn tikz(&self) -> Option<String> {
        let shapes: String = self
            .shapes
            .iter()
            .map(|(at, shape)| format!("  {};\n", command(*at, shape)))
            .collect();
        let frame = format!(
            "  \\useasboundingbox (0,0) rectangle {};\n",
            point((self.width, self.height))
        );
        (self.width.max(self.height) <= LONGEST_SIDE)
            .then(|| format!("\\begin{{tikzpicture}}[x=1pt, y=-1pt, line join=round]\n{frame}{shapes}\\end{{tikzpicture}}\n"))
    }
}

/// One character of text, safe under pdfLaTeX's default font encoding.
pub(crate) fn escape(character: char) -> String {
    match character {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{character}"),
        '\\' | '^' | '~' | '"' | '`' => format!("\\texttt{{\\char{}}}", u32::from(character)),
        '|' | '<' | '>' => format!("${character}$"),
        '-' => "-{}".into(),
        '×' => "$\\times$".into(),
        '−' => "$-$".into(),
        '…' => "\\ldots{}".into(),
        ' '..='~' => character.into(),
        _ => "?".into(),
    }
}

fn point((x, y): Point) -> String {
    format!("({},{})", length(x), length(y))
}

fn colour(Colour(rgb): Colour) -> String {
    format!(
        "{{rgb,255:red,{};green,{};blue,{}}}",
        rgb >> 16,
        rgb >> 8 & 255,
        rgb & 255
    )
}

fn outline(pen: Option<Pen>) -> String {
    let Some(pen) = pen else {
        return "draw=none".into();
    };
    let dashes = pen
        .dashes
        .iter()
        .zip(["on", "off"].iter().cycle())
        .map(|(dash, state)| format!("{state} {dash}pt"));
    let dashes = dashes.collect::<Vec<_>>().join(" ");
    let pattern = if dashes.is_empty() {
        dashes
    } else {
        format!(", dash pattern={dashes}")
    };
    format!(
        "draw={}, line width={}pt{pattern}",
        colour(pen.colour),
        length(pen.width)
    )
}

fn command(at: Point, shape: &Shape) -> String {
    let from_origin = |offset: &Point| point((at.0 + offset.0, at.1 + offset.1));
    match shape {
        Shape::Line(points, pen) => {
            format!(
                "\\path[{}] {}",
                outline(Some(*pen)),
                points
                    .iter()
                    .map(from_origin)
                    .collect::<Vec<_>>()
                    .join(" -- ")
            )
        }
        Shape::Tile {
            corner,
            radius,
            fill,
            pen,
        } => {
            let style = format!(
                "{}, fill={}, rounded corners={}pt",
                outline(*pen),
                colour(*fill),
                length(*radius)
            );
            format!(
                "\\path[{style}] {} rectangle {}",
                point(at),
                from_origin(corner)
            )
        }
        Shape::Disc { radius, fill, pen } => {
            format!(
                "\\path[{}, fill={}] {} circle[radius={}pt]",
                outline(*pen),
                colour(*fill),
                point(at),
                length(*radius)
            )
        }
        Shape::Text {
            label,
            size,
            anchor,
            colour: ink,
        } => {
            let anchor = match anchor {
                Anchor::Start => "base west",
                Anchor::Middle => "base",
                Anchor::End => "base east",
            };
            let font = format!("\\fontsize{{{0}}}{{{0}}}\\selectfont", size.round());
            let style = format!(
                "anchor={anchor}, inner sep=0pt, text={}, font={font}",
                colour(*ink)
            );
            format!(
                "\\node[{style}] at {} {{{}}}",
                from_origin(&(0.0, 0.3 * size)),
                label.latex
            )
        }
    }
}
