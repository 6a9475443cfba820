//! Reading a list of edges and lone vertices, like `0-1-2:B 5`.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use upstar_value::Player;

use super::structure::{loop_refusal, too_large};
use super::{Edge, Graph, Style, Vertex};
use crate::letters::is_blank;
use crate::{Content, Letters, Refusal};

const COLOUR_WORDS: [&str; 6] = ["blue", "red", "green", "left", "right", "either"];

pub(super) fn read(text: &str, style: Style) -> Result<Graph, Refusal> {
    let mut reader = Reader {
        characters: text.chars().collect(),
        at: 0,
        style,
        vertices: BTreeMap::new(),
        edges: Vec::new(),
    };
    if style == Style::Grounded {
        reader.vertices.insert(0, None);
    }
    loop {
        reader.skip(|character| is_blank(character) || ",;".contains(character));
        if reader.at == reader.characters.len() {
            return Ok(reader.finish());
        }
        reader.item()?;
    }
}

/// An edge between vertices that are known by their names.
struct WrittenEdge {
    ends: [u64; 2],
    owner: Option<Player>,
}

/// What a colour is written after.
#[derive(Clone, Copy)]
enum Coloured {
    Vertex,
    Edges,
}

struct Reader {
    characters: Vec<char>,
    /// The next character.
    at: usize,
    style: Style,
    /// The colour of each vertex, by its name.
    vertices: BTreeMap<u64, Option<Player>>,
    edges: Vec<WrittenEdge>,
}

impl Reader {
    fn refuse(&self, message: &str) -> Refusal {
        Refusal::new(message).at_character(self.at)
    }

    /// Passes over such characters, and says whether there were any.
    fn skip(&mut self, is_wanted: impl Fn(char) -> bool) -> bool {
        let start = self.at;
        while self
            .characters
            .get(self.at)
            .copied()
            .is_some_and(&is_wanted)
        {
            self.at += 1;
        }
        self.at > start
    }

    fn text_from(&self, start: usize) -> String {
        self.characters[start..self.at].iter().collect()
    }

    /// A lone vertex or a chain of edges, and perhaps its colour.
    fn item(&mut self) -> Result<(), Refusal> {
        let start = self.at;
        let mut chain = vec![self.vertex()?];
        while self.link()? {
            chain.push(self.vertex()?);
        }
        let added = if let [name] = chain[..] {
            let colour = self.colour(Coloured::Vertex)?;
            self.add_vertex(name, colour)
        } else {
            let owner = self.colour(Coloured::Edges)?;
            self.add_chain(&chain, owner)
        };
        added.map_err(|refusal| refusal.at_character(start))?;
        if self.edges.len().max(self.vertices.len()) > Graph::MAX_SIZE {
            return Err(too_large());
        }
        Ok(())
    }

    fn vertex(&mut self) -> Result<u64, Refusal> {
        self.skip(is_blank);
        let start = self.at;
        if !self.skip(|character| character.is_ascii_digit()) {
            return Err(self
                .refuse("expected the number of a vertex")
                .hint("write edges like \"0-1 1-2\", and a lone vertex like \"5\""));
        }
        let Ok(name) = self.text_from(start).parse() else {
            return Err(Refusal::limit("a vertex's number is less than 2^64").at_character(start));
        };
        self.skip(is_blank);
        Ok(name)
    }

    /// Passes over a dash or an arrow, and says whether there was one.
    fn link(&mut self) -> Result<bool, Refusal> {
        let has_dash = self.skip(|character| "-‐‑–—−".contains(character));
        let has_head = self.skip(|character| ">→".contains(character));
        if has_head && self.style != Style::Directed {
            self.at -= 1;
            return Err(self.refuse("the edges of this game have no direction"));
        }
        Ok(has_dash || has_head)
    }

    /// The player whose colour follows a colon, if there is one and it is not green.
    fn colour(&mut self, coloured: Coloured) -> Result<Option<Player>, Refusal> {
        if !self.skip(|character| character == ':') {
            return Ok(None);
        }
        self.skip(is_blank);
        match (coloured, self.style) {
            (Coloured::Edges, Style::Plain) => {
                return Err(self.refuse("the edges of this game have no colour"));
            }
            (Coloured::Vertex, Style::Directed | Style::Grounded) => {
                return Err(self.refuse("the vertices of this game have no colour"));
            }
            _ => {}
        }
        let start = self.at;
        self.skip(char::is_alphabetic);
        let word = self.text_from(start).to_lowercase();
        let is_known = word.len() == 1 || COLOUR_WORDS.contains(&word.as_str());
        let initial = word.chars().next().filter(|_| is_known);
        match initial.and_then(|letter| Letters::COLOURS.read(letter)) {
            Some(Content::Piece(player)) => Ok(Some(player)),
            Some(Content::Neutral) => Ok(None),
            _ => Err(Refusal::new("expected a colour")
                .hint("write B or L for Left, R for Right, and G or E for either")
                .at_character(start)),
        }
    }

    fn add_vertex(&mut self, name: u64, colour: Option<Player>) -> Result<(), Refusal> {
        let known = self.vertices.entry(name).or_default();
        if let Some(colour) = colour
            && *known.get_or_insert(colour) != colour
        {
            return Err(Refusal::new(format!("vertex {name} is given two colours")));
        }
        Ok(())
    }

    fn add_chain(&mut self, chain: &[u64], owner: Option<Player>) -> Result<(), Refusal> {
        for &name in chain {
            self.vertices.entry(name).or_default();
        }
        for pair in chain.windows(2) {
            let ends = [pair[0], pair[1]];
            if self.style == Style::Plain && ends[0] == ends[1] {
                return Err(loop_refusal());
            }
            self.edges.push(WrittenEdge { ends, owner });
        }
        Ok(())
    }

    fn finish(mut self) -> Graph {
        // Only in Hackenbush does an edge that is written twice count twice.
        let mut seen = FxHashSet::default();
        self.edges.retain(
            |&WrittenEdge {
                 ends: [a, b],
                 owner,
             }| match self.style {
                Style::Plain => seen.insert(([a.min(b), a.max(b)], owner)),
                Style::Directed => seen.insert(([a, b], owner)),
                Style::Grounded => true,
            },
        );
        let vertex = |(name, colour): (u64, Option<Player>)| Vertex {
            name,
            content: colour.map_or(Content::Empty, Content::Piece),
        };
        let vertices: Vec<Vertex> = self.vertices.into_iter().map(vertex).collect();
        let index = |name| vertices.partition_point(|vertex| vertex.name < name);
        let edge = |written: &WrittenEdge| Edge::new(written.ends.map(index), written.owner);
        Graph {
            edges: self.edges.iter().map(edge).collect(),
            vertices,
            style: self.style,
        }
    }
}
