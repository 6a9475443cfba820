//! Reading a graph: a list of edges, one of nauty's formats, or the name of a family.

use std::collections::BTreeMap;

use upstar_value::Player;

use super::families::{self, Outline};
use super::{Edge, Graph, Style, Vertex, nauty};
use crate::{Content, Letters, Refusal};

pub(super) fn too_large() -> Refusal {
    Refusal::limit(format!(
        "a graph has at most {0} vertices and {0} edges",
        Graph::MAX_SIZE
    ))
}

impl Graph {
    /// Reads a graph. In a plain one, vertices may have colours, and an edge written twice counts once.
    /// In the others, edges may have colours.
    pub fn read(text: &str, style: Style) -> Result<Graph, Refusal> {
        let bare = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        if let Some(outline) = families::named(bare).or_else(|| nauty::read(bare, style)) {
            return Graph::from_outline(outline?, style);
        }
        let read = |text: &str| {
            List {
                characters: text.chars().collect(),
                at: 0,
                style,
            }
            .read()
        };
        match Graph::spell_pairs(bare)? {
            // A place in this text is not the user's.
            Some(edges) => read(&edges).map_err(|refusal| Refusal {
                character: None,
                ..refusal
            }),
            None => read(text),
        }
    }

    fn from_outline((count, pairs): Outline, style: Style) -> Result<Graph, Refusal> {
        let vertex = |name| Vertex {
            name,
            content: Content::Empty,
        };
        let edge = |ends: [u64; 2]| Edge {
            ends: ends.map(|end| end as usize),
            owner: None,
            is_cut: false,
        };
        if style == Style::Plain && pairs.iter().any(|[from, to]| from == to) {
            return Err(loop_refusal());
        }
        let mut seen = rustc_hash::FxHashSet::default();
        let distinct = pairs
            .into_iter()
            .filter(|&ends| style == Style::Grounded || seen.insert(ends));
        Ok(Graph {
            vertices: (0..count.max((style == Style::Grounded).into()))
                .map(vertex)
                .collect(),
            edges: distinct.map(edge).collect(),
            style,
        })
    }
}

fn loop_refusal() -> Refusal {
    Refusal::new("in this game an edge cannot join a vertex to itself")
}

struct List {
    characters: Vec<char>,
    at: usize,
    style: Style,
}

impl List {
    fn refuse(&self, message: &str) -> Refusal {
        Refusal::new(message).at_character(self.at)
    }

    /// Passes over such characters, and says whether there were any.
    fn skip(&mut self, is_wanted: impl Fn(char) -> bool) -> bool {
        let start = self.at;
        self.at += self.characters[start..]
            .iter()
            .take_while(|&&c| is_wanted(c))
            .count();
        self.at > start
    }

    fn spaces(&mut self) {
        self.skip(|c| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'));
    }

    fn vertex(&mut self) -> Result<u64, Refusal> {
        self.spaces();
        let start = self.at;
        if !self.skip(|c| c.is_ascii_digit()) {
            return Err(self
                .refuse("expected the number of a vertex")
                .hint("write edges like \"0-1 1-2\", and a lone vertex like \"5\""));
        }
        let name = String::from_iter(&self.characters[start..self.at]).parse();
        self.spaces();
        name.map_err(|_| Refusal::limit("a vertex's number is less than 2^64").at_character(start))
    }

    fn link(&mut self) -> Result<bool, Refusal> {
        let (dash, head) = (
            self.skip(|c| "-‐‑–—−".contains(c)),
            self.skip(|c| ">→".contains(c)),
        );
        if head && self.style != Style::Directed {
            self.at -= 1;
            return Err(self.refuse("the edges of this game have no direction"));
        }
        Ok(dash || head)
    }

    fn colour(&mut self, is_of_edge: bool) -> Result<Option<Player>, Refusal> {
        if !self.skip(|c| c == ':') {
            return Ok(None);
        }
        self.spaces();
        if is_of_edge == (self.style == Style::Plain) {
            return Err(self.refuse(if is_of_edge {
                "the edges of this game have no colour"
            } else {
                "the vertices of this game have no colour"
            }));
        }
        let start = self.at;
        self.skip(char::is_alphabetic);
        let word = String::from_iter(&self.characters[start..self.at]).to_lowercase();
        let is_known = word.len() == 1
            || ["blue", "red", "green", "left", "right", "either"].contains(&&*word);
        match word
            .chars()
            .next()
            .filter(|_| is_known)
            .map(|letter| Letters::COLOURS.content_of(letter))
        {
            Some(Ok(Content::Piece(player))) => Ok(Some(player)),
            Some(Ok(Content::Neutral)) => Ok(None),
            _ => Err(Refusal::new("expected a colour")
                .hint("write B or L for Left, R for Right, and G or E for either")
                .at_character(start)),
        }
    }

    fn read(mut self) -> Result<Graph, Refusal> {
        let mut colours = BTreeMap::from_iter((self.style == Style::Grounded).then_some((0, None)));
        let mut edges = Vec::new();
        while {
            self.skip(|c| c.is_whitespace() || ",;\u{feff}\u{200b}".contains(c));
            self.at < self.characters.len()
        } {
            let (start, mut chain) = (self.at, vec![self.vertex()?]);
            while self.link()? {
                chain.push(self.vertex()?);
            }
            let colour = self.colour(chain.len() > 1)?;
            for &name in &chain {
                let known: &mut Option<Player> = colours.entry(name).or_default();
                if chain.len() == 1
                    && colour.is_some()
                    && known
                        .replace(colour.expect("just tested"))
                        .is_some_and(|old| Some(old) != colour)
                {
                    return Err(Refusal::new(format!("vertex {name} is given two colours"))
                        .at_character(start));
                }
            }
            if self.style == Style::Plain && chain.windows(2).any(|ends| ends[0] == ends[1]) {
                return Err(loop_refusal().at_character(start));
            }
            edges.extend(chain.windows(2).map(|ends| ([ends[0], ends[1]], colour)));
            if edges.len().max(colours.len()) > Graph::MAX_SIZE {
                return Err(too_large());
            }
        }
        let mut seen = rustc_hash::FxHashSet::default();
        edges.retain(|&([a, b], colour)| match self.style {
            Style::Plain => seen.insert(([a.min(b), a.max(b)], colour)),
            Style::Directed => seen.insert(([a, b], colour)),
            Style::Grounded => true,
        });
        let vertex = |(name, colour): (u64, Option<Player>)| Vertex {
            name,
            content: colour.map_or(Content::Empty, Content::Piece),
        };
        let vertices: Vec<Vertex> = colours.into_iter().map(vertex).collect();
        let index = |name| vertices.partition_point(|vertex| vertex.name < name);
        let edges = edges
            .into_iter()
            .map(|(ends, owner)| Edge {
                ends: ends.map(index),
                owner,
                is_cut: false,
            })
            .collect();
        Ok(Graph {
            vertices,
            edges,
            style: self.style,
        })
    }
}
