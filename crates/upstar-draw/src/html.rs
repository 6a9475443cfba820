//! A page as one HTML file that needs no other, and prints well.

use crate::page::{Block, Page, is_numeric};

const STYLE: &str = "\
body { font: 11pt/1.45 system-ui, sans-serif; color: #1a1a1a; background: #fff; max-width: 46em; margin: 2em auto; padding: 0 1em }
h1 { font-size: 1.6em; line-height: 1.2; border-bottom: 2px solid #17457f; padding-bottom: .25em; overflow-wrap: anywhere }
h2 { font-size: 1.12em; margin: 1.4em 0 .3em; break-after: avoid }
p { margin: .45em 0; overflow-wrap: anywhere }
pre { font: .92em/1.35 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere; margin: .5em 0 .5em 1em }
.scroll { overflow-x: auto; width: max-content; max-width: calc(50% + 50vw - 1.5em) }
table { border-collapse: collapse; margin: .6em 0 }
th, td { border: 1px solid #9a9a9a; padding: .15em .6em; text-align: left; height: 1.5em; min-width: 1.2em }
th { background: #eef2f7; font-weight: 600 }
.number { text-align: right; font-variant-numeric: tabular-nums }
.scope { font-size: .85em; color: #444; border: 1px solid #9a9a9a; border-radius: .7em; padding: 0 .5em; display: inline-block }
.figures { display: flex; flex-wrap: wrap; gap: .8em 2em; align-items: end; margin: .6em 0; break-inside: avoid }
.figures svg { max-width: 100%; height: auto }
.room { border-bottom: 1px dotted #888; height: 1.9em }
.sheet { break-before: page; margin-top: 2.5em }
section { break-inside: avoid }
@media print { body { margin: 0; max-width: none } .sheet { margin-top: 0 } .scroll { overflow: visible } }
";

/// Text as text, in HTML or SVG.
pub(crate) fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

fn table(headings: &[String], rows: &[Vec<String>]) -> String {
    let classes: Vec<&str> = (0..headings.len())
        .map(|column| {
            if is_numeric(rows, column) {
                " class=\"number\""
            } else {
                ""
            }
        })
        .collect();
    let row = |tag: &str, cells: &[String]| {
        let cells: String = cells
            .iter()
            .zip(&classes)
            .map(|(cell, class)| format!("<{tag}{class}>{}</{tag}>", escape(cell)))
            .collect();
        format!("<tr>{cells}</tr>\n")
    };
    let body: String = rows.iter().map(|cells| row("td", cells)).collect();
    format!(
        "<div class=\"scroll\"><table>\n<thead>{}</thead>\n{body}</table></div>",
        row("th", headings)
    )
}

fn element(block: &Block) -> String {
    match block {
        Block::Heading(text) => format!("</section>\n<section>\n<h2>{}</h2>", escape(text)),
        Block::NewSheet(text) => format!(
            "</section>\n<h1 class=\"sheet\">{}</h1>\n<section>",
            escape(text)
        ),
        Block::Paragraph(text) => format!("<p>{}</p>", escape(text)),
        Block::Claim(text, scope) => {
            format!(
                "<p>{} <span class=\"scope\">{}</span></p>",
                escape(text),
                escape(scope)
            )
        }
        Block::Lines(lines) => format!("<pre>{}</pre>", escape(&lines.join("\n"))),
        Block::Table(headings, rows) => table(headings, rows),
        Block::Figures(pictures) => format!(
            "<div class=\"figures\">\n{}</div>",
            pictures
                .iter()
                .map(|picture| picture.clone().framed(2.0).svg())
                .collect::<String>()
        ),
        Block::Room(lines) => "<div class=\"room\"></div>".repeat(*lines),
    }
}

impl Page {
    /// A whole HTML document.
    pub fn html(&self) -> String {
        let (title, body) = (
            escape(&self.title),
            self.blocks
                .iter()
                .map(|block| element(block) + "\n")
                .collect::<String>(),
        );
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>\n<section>\n{body}</section>\n</body>\n</html>\n"
        )
    }
}
