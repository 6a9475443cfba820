//! A page of words, tables and pictures. It is put together once, and then written as text, HTML or JSON.

use std::fmt::{self, Formatter};

use crate::Picture;

/// One piece of a page. All its words are plain text.
#[derive(Clone, Debug)]
pub enum Block {
    /// The title of a section.
    Heading(String),
    /// Some sentences.
    Paragraph(String),
    /// A statement, and how far it is established.
    Claim(String, String),
    /// Lines whose spaces matter.
    Lines(Vec<String>),
    /// Headings, and rows with a cell for each.
    Table(Vec<String>, Vec<Vec<String>>),
    /// Pictures side by side. Text and JSON leave them out.
    Figures(Vec<Picture>),
    /// On paper, room to write so many lines.
    Room(usize),
    /// On paper, a new sheet with this title.
    NewSheet(String),
}

/// A document.
#[derive(Clone, Debug, Default)]
pub struct Page {
    /// Its title.
    pub title: String,
    /// Its content.
    pub blocks: Vec<Block>,
}

impl Page {
    /// A page with nothing on it.
    pub fn new(title: impl Into<String>) -> Page {
        Page {
            title: title.into(),
            blocks: Vec::new(),
        }
    }

    /// Adds a heading.
    pub fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    /// Adds a paragraph.
    pub fn say(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Paragraph(text.into()));
    }

    /// Adds a statement, with how far it is established.
    pub fn claim(&mut self, text: impl Into<String>, scope: impl ToString) {
        self.blocks
            .push(Block::Claim(text.into(), scope.to_string()));
    }

    /// Adds lines whose spaces matter, if there are any.
    pub fn lines(&mut self, lines: Vec<String>) {
        self.blocks
            .extend((!lines.is_empty()).then_some(Block::Lines(lines)));
    }

    /// Adds a table, if it has rows.
    pub fn table(&mut self, headings: &[impl ToString], rows: Vec<Vec<String>>) {
        self.blocks.extend(
            (!rows.is_empty())
                .then(|| Block::Table(headings.iter().map(ToString::to_string).collect(), rows)),
        );
    }

    /// Adds pictures.
    pub fn figures(&mut self, pictures: impl IntoIterator<Item = Picture>) {
        self.blocks
            .push(Block::Figures(pictures.into_iter().collect()));
    }
}

/// Whether a column holds only numbers, and so is aligned on the right.
pub(crate) fn is_numeric(rows: &[Vec<String>], column: usize) -> bool {
    rows.iter().all(|row| {
        row[column]
            .chars()
            .all(|character| character.is_ascii_digit() || "+-./%".contains(character))
    })
}

fn write_table(f: &mut Formatter<'_>, headings: &[String], rows: &[Vec<String>]) -> fmt::Result {
    let all = || [headings].into_iter().chain(rows.iter().map(Vec::as_slice));
    let layout = |column: usize| {
        (
            all()
                .map(|row| row[column].chars().count())
                .max()
                .unwrap_or(0),
            is_numeric(rows, column),
        )
    };
    let layout: Vec<(usize, bool)> = (0..headings.len()).map(layout).collect();
    for row in all() {
        let cell = |(cell, &(width, is_numeric)): (&String, &(usize, bool))| {
            let padding = " ".repeat(width - cell.chars().count());
            if is_numeric {
                format!("  {padding}{cell}")
            } else {
                format!("  {cell}{padding}")
            }
        };
        write_line(
            f,
            row.iter()
                .zip(&layout)
                .map(cell)
                .collect::<String>()
                .trim_end(),
        )?;
    }
    Ok(())
}

/// Users' text may hold control characters, which a terminal would obey.
fn write_line(f: &mut Formatter<'_>, line: &str) -> fmt::Result {
    writeln!(f, "{}", line.replace(char::is_control, " "))
}

impl fmt::Display for Page {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut is_close = self.title.is_empty();
        if !is_close {
            write_line(f, &self.title)?;
        }
        for block in self
            .blocks
            .iter()
            .filter(|block| !matches!(block, Block::Figures(_) | Block::Room(_)))
        {
            if !std::mem::replace(&mut is_close, matches!(block, Block::Heading(_))) {
                writeln!(f)?;
            }
            match block {
                Block::Heading(text) | Block::NewSheet(text) => write_line(f, text)
                    .and_then(|()| write_line(f, &"-".repeat(text.chars().count())))?,
                Block::Paragraph(text) => write_line(f, text)?,
                Block::Claim(text, scope) => write_line(f, &format!("{text} [{scope}]"))?,
                Block::Lines(lines) => lines
                    .iter()
                    .try_for_each(|line| write_line(f, format!("  {line}").trim_end()))?,
                Block::Table(headings, rows) => write_table(f, headings, rows)?,
                Block::Figures(_) | Block::Room(_) => {}
            }
        }
        Ok(())
    }
}
