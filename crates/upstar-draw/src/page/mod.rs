//! A page of words, tables and pictures. It is put together once, and then written as text, HTML
//! or JSON.

mod html;
mod json;
mod text;

use crate::counters::Illustration;
use crate::picture::Picture;
pub use json::IllustratedPage;

/// Keeps the outlines at a picture's edge from being clipped.
const PICTURE_MARGIN: f64 = 2.0;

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
    /// A picture that text and JSON give as lines.
    Illustration(Illustration),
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
        if !lines.is_empty() {
            self.blocks.push(Block::Lines(lines));
        }
    }

    /// Adds a table, if it has rows.
    pub fn table(&mut self, headings: &[impl ToString], rows: Vec<Vec<String>>) {
        if !rows.is_empty() {
            let headings = headings.iter().map(ToString::to_string).collect();
            self.blocks.push(Block::Table(headings, rows));
        }
    }

    /// Adds a picture that can also be given in characters.
    pub fn illustrate(&mut self, illustration: Illustration) {
        self.blocks.push(Block::Illustration(illustration));
    }

    /// Adds pictures.
    pub fn figures(&mut self, pictures: impl IntoIterator<Item = Picture>) {
        self.blocks
            .push(Block::Figures(pictures.into_iter().collect()));
    }
}

fn framed_svg(picture: &Picture) -> String {
    picture.clone().framed(PICTURE_MARGIN).svg()
}

/// Whether a column holds only numbers, and so is aligned on the right.
fn is_numeric(rows: &[Vec<String>], column: usize) -> bool {
    let is_in_number = |character: char| character.is_ascii_digit() || "+-./%".contains(character);
    rows.iter().all(|row| row[column].chars().all(is_in_number))
}
