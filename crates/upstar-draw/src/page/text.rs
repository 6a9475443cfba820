//! A page as plain text.

use std::fmt::{self, Formatter};

use super::{Block, Page, is_numeric};
use crate::counters::Illustration;
use crate::table;

impl fmt::Display for Page {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        // A blank line parts each block from what came before, unless that was its heading.
        let mut needs_blank_line = false;
        if !self.title.is_empty() {
            write_line(f, &self.title)?;
            needs_blank_line = true;
        }
        for block in &self.blocks {
            if matches!(block, Block::Figures(_) | Block::Room(_)) {
                continue;
            }
            if needs_blank_line {
                writeln!(f)?;
            }
            write_block(f, block)?;
            needs_blank_line = !matches!(block, Block::Heading(_));
        }
        Ok(())
    }
}

fn write_block(f: &mut Formatter<'_>, block: &Block) -> fmt::Result {
    match block {
        Block::Heading(text) | Block::NewSheet(text) => {
            write_line(f, text)?;
            write_line(f, &"-".repeat(text.chars().count()))
        }
        Block::Paragraph(text) => write_line(f, text),
        Block::Claim(text, scope) => write_line(f, &format!("{text} [{scope}]")),
        Block::Lines(lines) | Block::Illustration(Illustration { lines, .. }) => {
            for line in lines {
                write_line(f, format!("  {line}").trim_end())?;
            }
            Ok(())
        }
        Block::Table(headings, rows) => write_table(f, headings, rows),
        Block::Figures(_) | Block::Room(_) => Ok(()),
    }
}

struct Column {
    width: usize,
    is_numeric: bool,
}

fn write_table(f: &mut Formatter<'_>, headings: &[String], rows: &[Vec<String>]) -> fmt::Result {
    let columns: Vec<Column> = table::widths(headings, rows)
        .enumerate()
        .map(|(column, width)| Column {
            width,
            is_numeric: is_numeric(rows, column),
        })
        .collect();
    for row in std::iter::once(headings).chain(rows.iter().map(Vec::as_slice)) {
        let mut line = String::new();
        for (cell, column) in row.iter().zip(&columns) {
            let padding = " ".repeat(column.width - cell.chars().count());
            if column.is_numeric {
                line += &format!("  {padding}{cell}");
            } else {
                line += &format!("  {cell}{padding}");
            }
        }
        write_line(f, line.trim_end())?;
    }
    Ok(())
}

/// Users' text may hold control characters, which a terminal would obey.
fn write_line(f: &mut Formatter<'_>, line: &str) -> fmt::Result {
    writeln!(f, "{}", line.replace(char::is_control, " "))
}
