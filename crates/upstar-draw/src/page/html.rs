//! A page as one HTML file that needs no other, and prints well.
//!
//! The templates are `maud`'s, which escape all that is put into them. Only the style sheet and
//! the pictures are exempt, and a picture escapes its own labels.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Block, Page, framed_svg, is_numeric};

const STYLE: &str = include_str!("page.css");

impl Page {
    /// A whole HTML document.
    pub fn html(&self) -> String {
        let starts_section =
            |block: &Block| matches!(block, Block::Heading(_) | Block::NewSheet(_));
        let sections = self.blocks.chunk_by(|_, next| !starts_section(next));
        let document = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.title) }
                    style { (PreEscaped(STYLE)) }
                }
                body {
                    h1 { (self.title) }
                    @for blocks in sections { (section(blocks)) }
                }
            }
        };
        document.into_string() + "\n"
    }
}

/// Blocks that are kept together on paper. The title of a new sheet stands before them.
fn section(blocks: &[Block]) -> Markup {
    match blocks {
        [title @ Block::NewSheet(_), rest @ ..] => html! { (element(title)) (section(rest)) },
        _ => html! {
            section {
                @for block in blocks { (element(block)) "\n" }
            }
        },
    }
}

fn element(block: &Block) -> Markup {
    match block {
        Block::Heading(text) => html! { h2 { (text) } },
        Block::NewSheet(text) => html! { h1.sheet { (text) } },
        Block::Paragraph(text) => html! { p { (text) } },
        Block::Claim(text, scope) => html! { p { (text) " " span.scope { (scope) } } },
        Block::Lines(lines) => html! { pre { (lines.join("\n")) } },
        Block::Table(headings, rows) => table(headings, rows),
        Block::Figures(pictures) => html! {
            div.figures {
                @for picture in pictures {
                    (PreEscaped(framed_svg(picture)))
                }
            }
        },
        Block::Illustration(illustration) => html! {
            div.figures role="img" aria-label=(illustration.description) {
                (PreEscaped(framed_svg(&illustration.picture)))
            }
        },
        Block::Room(lines) => html! { @for _ in 0..*lines { div.room {} } },
    }
}

fn table(headings: &[String], rows: &[Vec<String>]) -> Markup {
    let classes: Vec<Option<&str>> = (0..headings.len())
        .map(|column| is_numeric(rows, column).then_some("number"))
        .collect();
    html! {
        div.scroll {
            table {
                thead {
                    tr {
                        @for (heading, class) in headings.iter().zip(&classes) {
                            th class=[class] { (heading) }
                        }
                    }
                }
                @for row in rows {
                    tr {
                        @for (cell, class) in row.iter().zip(&classes) {
                            td class=[class] { (cell) }
                        }
                    }
                }
            }
        }
    }
}
