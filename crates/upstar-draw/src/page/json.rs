//! A page as JSON: its title, and the blocks that are words.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Block, Page, framed_svg};
use crate::counters::Illustration;

#[derive(Serialize, Deserialize)]
struct PageJson {
    title: String,
    blocks: Vec<BlockJson>,
}

/// A block is known by its keys.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum BlockJson {
    Heading {
        heading: String,
    },
    Paragraph {
        paragraph: String,
    },
    Claim {
        claim: String,
        scope: String,
    },
    Lines {
        lines: Vec<String>,
    },
    Table {
        columns: Vec<String>,
        rows: Vec<Vec<String>>,
    },
}

impl BlockJson {
    /// `None` for a block that has no words.
    fn new(block: &Block) -> Option<BlockJson> {
        Some(match block {
            Block::Heading(text) | Block::NewSheet(text) => BlockJson::Heading {
                heading: text.clone(),
            },
            Block::Paragraph(text) => BlockJson::Paragraph {
                paragraph: text.clone(),
            },
            Block::Claim(text, scope) => BlockJson::Claim {
                claim: text.clone(),
                scope: scope.clone(),
            },
            Block::Lines(lines) | Block::Illustration(Illustration { lines, .. }) => {
                BlockJson::Lines {
                    lines: lines.clone(),
                }
            }
            Block::Table(headings, rows) => BlockJson::Table {
                columns: headings.clone(),
                rows: rows.clone(),
            },
            Block::Figures(_) | Block::Room(_) => return None,
        })
    }

    fn into_block(self) -> Result<Block, &'static str> {
        Ok(match self {
            BlockJson::Heading { heading } => Block::Heading(heading),
            BlockJson::Paragraph { paragraph } => Block::Paragraph(paragraph),
            BlockJson::Claim { claim, scope } => Block::Claim(claim, scope),
            BlockJson::Lines { lines } => Block::Lines(lines),
            BlockJson::Table { columns, rows } => {
                if rows.iter().any(|row| row.len() != columns.len()) {
                    return Err("a row of a table must have a cell for each column");
                }
                Block::Table(columns, rows)
            }
        })
    }
}

/// `{"title": …, "blocks": […]}`, without pictures and room to write.
impl Serialize for Page {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let page = PageJson {
            title: self.title.clone(),
            blocks: self.blocks.iter().filter_map(BlockJson::new).collect(),
        };
        page.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Page {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Page, D::Error> {
        let PageJson { title, blocks } = PageJson::deserialize(deserializer)?;
        let blocks: Result<_, _> = blocks.into_iter().map(BlockJson::into_block).collect();
        let blocks = blocks.map_err(D::Error::custom)?;
        Ok(Page { title, blocks })
    }
}

/// A page for a face that can show pictures. It serialises as the list of its blocks, with each
/// illustration as `{"svg": …, "description": …}`.
#[derive(Clone, Debug)]
pub struct IllustratedPage(pub Page);

#[derive(Serialize)]
#[serde(untagged)]
enum IllustratedBlock<'a> {
    Picture { svg: String, description: &'a str },
    Words(BlockJson),
}

impl Serialize for IllustratedPage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let blocks = self.0.blocks.iter().filter_map(|block| match block {
            Block::Illustration(illustration) => Some(IllustratedBlock::Picture {
                svg: framed_svg(&illustration.picture),
                description: &illustration.description,
            }),
            words => BlockJson::new(words).map(IllustratedBlock::Words),
        });
        serializer.collect_seq(blocks)
    }
}
