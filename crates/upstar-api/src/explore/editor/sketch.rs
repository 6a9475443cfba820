//! A graph while it is edited: what each edit does to it, and its text.

use std::collections::{BTreeMap, BTreeSet};

use upstar_rules::Argument;
use upstar_rules::editor::GraphControl;
use upstar_rules::graph::{AbstractGraph, Graph, Marks, Style, Token, VertexColour};

use crate::request::{EdgeKey, Edit, Ownership};

/// The name of the ground, in a graph that has one.
const GROUND: u64 = 0;

/// A graph by the names of its vertices. Whether it is legal is for its ruleset to say.
#[derive(Clone, Debug)]
pub(super) struct Sketch {
    pub(super) vertices: BTreeMap<u64, Marks>,
    pub(super) edges: Vec<EdgeKey>,
    /// The vertex of the game's one token, which is an argument of its own.
    lone_token: Option<u64>,
    control: GraphControl,
}

/// The items after `held`, once round.
fn others_in_turn<T: PartialEq>(mut all: Vec<T>, held: &T) -> Vec<T> {
    let place = all.iter().position(|item| item == held);
    all.rotate_left(place.unwrap_or(0));
    all.retain(|item| item != held);
    all
}

impl Sketch {
    pub(super) fn new(control: GraphControl, graph: &Graph, lone_token: Option<u64>) -> Sketch {
        let vertices = graph.vertices.iter();
        let edges = graph.edges.iter().map(|edge| EdgeKey {
            ends: edge.ends.map(|end| graph.vertices[end].name),
            owner: edge.owner.into(),
            place: None,
        });
        Sketch {
            vertices: vertices
                .map(|vertex| (vertex.name, Marks::of(vertex.content)))
                .collect(),
            edges: edges.collect(),
            lone_token,
            control,
        }
    }

    /// What an edit might make of it, the most wanted first.
    pub(super) fn after(&self, edit: &Edit) -> Result<Vec<Sketch>, &'static str> {
        let mut next = self.clone();
        match *edit {
            Edit::AddVertex {
                vertex,
                from,
                owner,
            } if !self.has(vertex) => next.add_vertex(vertex, from, owner),
            Edit::RemoveVertex { vertex } if self.has(vertex) => next.remove_vertex(vertex)?,
            Edit::NextColour { vertex } if self.has(vertex) => return Ok(self.recoloured(vertex)),
            Edit::NextToken { vertex } if self.has(vertex) => match self.lone_token {
                Some(_) => next.lone_token = Some(vertex),
                None => return Ok(self.with_other_tokens(vertex)),
            },
            Edit::Join(edge) if edge.ends.iter().all(|&end| self.has(end)) => next.join(edge),
            Edit::RemoveEdge(edge) => next.remove_edge(edge),
            Edit::NextOwner(edge) => next.pass_on(edge),
            _ => return Ok(Vec::new()),
        }
        if self.control.has_gravity {
            next.drop_what_is_loose();
        }
        Ok(vec![next])
    }

    fn has(&self, vertex: u64) -> bool {
        self.vertices.contains_key(&vertex)
    }

    fn is_grounded(&self) -> bool {
        self.control.style == Style::Grounded
    }

    fn allowed(&self, owner: Ownership) -> Ownership {
        if self.control.has_edge_owners {
            owner
        } else {
            Ownership::Either
        }
    }

    /// The index of the edge in this one's place if it has these ends, and else of the last that is
    /// like it.
    fn find(&self, wanted: EdgeKey) -> Option<usize> {
        let [from, to] = wanted.ends;
        let is_undirected = !self.control.style.has_arcs();
        let has_ends =
            |edge: &EdgeKey| edge.ends == [from, to] || (is_undirected && edge.ends == [to, from]);
        let in_place = wanted
            .place
            .filter(|&place| self.edges.get(place).is_some_and(has_ends));
        let is_alike = |edge: &EdgeKey| has_ends(edge) && edge.owner == wanted.owner;
        in_place.or_else(|| self.edges.iter().rposition(is_alike))
    }

    fn add_vertex(&mut self, vertex: u64, from: Option<u64>, owner: Ownership) {
        let support = self.is_grounded().then_some(GROUND);
        let from = from.filter(|&from| self.has(from)).or(support);
        self.vertices.insert(vertex, Marks::NONE);
        if let Some(from) = from {
            let ends = [from, vertex];
            self.join(EdgeKey {
                ends,
                owner,
                place: None,
            });
        }
    }

    fn remove_vertex(&mut self, vertex: u64) -> Result<(), &'static str> {
        if self.is_grounded() && vertex == GROUND {
            return Err("the ground stays");
        }
        self.vertices.remove(&vertex);
        self.edges.retain(|edge| !edge.ends.contains(&vertex));
        if self.lone_token == Some(vertex) {
            let refuge = self.vertices.keys().next();
            self.lone_token = Some(*refuge.ok_or("the token needs a vertex")?);
        }
        Ok(())
    }

    /// Only a grounded graph has edges that are just alike.
    fn join(&mut self, mut edge: EdgeKey) {
        edge.owner = self.allowed(edge.owner);
        if self.is_grounded() || self.find(edge).is_none() {
            self.edges.push(edge);
        } else {
            self.remove_edge(edge);
        }
    }

    fn remove_edge(&mut self, edge: EdgeKey) {
        if let Some(index) = self.find(edge) {
            self.edges.remove(index);
        }
    }

    /// Gives an edge its next owner.
    fn pass_on(&mut self, edge: EdgeKey) {
        if let Some(index) = self.find(edge) {
            self.edges[index].owner = self.allowed(match self.edges[index].owner {
                Ownership::Left => Ownership::Right,
                Ownership::Right => Ownership::Either,
                Ownership::Either => Ownership::Left,
            });
        }
    }

    fn with_marks(&self, vertex: u64, marks: Marks) -> Sketch {
        let mut next = self.clone();
        next.vertices.insert(vertex, marks);
        next
    }

    fn recoloured(&self, vertex: u64) -> Vec<Sketch> {
        let marks = self.vertices[&vertex];
        let colours = (0..=self.control.vertex_colours).map(VertexColour);
        others_in_turn(colours.collect(), &marks.colour())
            .into_iter()
            .map(|colour| self.with_marks(vertex, Marks::new(colour, marks.token())))
            .collect()
    }

    fn with_other_tokens(&self, vertex: u64) -> Vec<Sketch> {
        let marks = self.vertices[&vertex];
        let [blue, red, plain] = Token::ALL.map(Some);
        others_in_turn(vec![None, plain, blue, red], &marks.token())
            .into_iter()
            .map(|token| self.with_marks(vertex, Marks::new(marks.colour(), token)))
            .collect()
    }

    fn drop_what_is_loose(&mut self) {
        let mut standing = BTreeSet::from([GROUND]);
        let mut unexplored = vec![GROUND];
        while let Some(vertex) = unexplored.pop() {
            let edges = self.edges.iter().filter(|edge| edge.ends.contains(&vertex));
            for end in edges.flat_map(|edge| edge.ends) {
                if standing.insert(end) {
                    unexplored.push(end);
                }
            }
        }
        self.vertices.retain(|vertex, _| standing.contains(vertex));
        self.edges.retain(|edge| standing.contains(&edge.ends[0]));
    }

    pub(super) fn arguments(&self) -> Vec<Argument> {
        let mut arguments = vec![Argument::Text(self.text())];
        arguments.extend(self.lone_token.map(Argument::Whole));
        arguments
    }

    fn text(&self) -> String {
        let is_directed = self.control.style.has_arcs();
        if !self.control.has_edge_owners {
            let edges = self.edges.iter().map(|edge| edge.ends);
            return AbstractGraph::spell(is_directed, edges, &self.vertices);
        }
        let link = if is_directed { '>' } else { '-' };
        let mut words = Vec::new();
        for edge in &self.edges {
            let [from, to] = edge.ends;
            let colour = match edge.owner {
                Ownership::Left if self.is_grounded() => ":B",
                Ownership::Left => ":L",
                Ownership::Right => ":R",
                Ownership::Either if self.is_grounded() => ":G",
                Ownership::Either => "",
            };
            words.push(format!("{from}{link}{to}{colour}"));
        }
        for vertex in self.vertices.keys() {
            if !self.edges.iter().any(|edge| edge.ends.contains(vertex)) {
                words.push(vertex.to_string());
            }
        }
        words.join(" ")
    }
}
