//! Games on the vertices and edges of a small graph.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use upstar_value::{Halt, Player, Poller};

use super::{Graph, labelling};
use crate::grid::MAX_REGION;
use crate::key::Bytes;
use crate::{
    Change, Content, Diagram, Flow, Host, Key, Move, Refusal, Ruleset, Setup, Turn, strip,
};

/// The mark of a vertex that is out of play.
pub(crate) const GONE: u8 = strip::EMPTY;
/// The mark of a vertex that belongs to neither player more than the other.
pub(crate) const PLAIN: u8 = strip::EITHER;

/// The mark of a vertex of one player's.
pub(crate) fn colour_mark(player: Player) -> u8 {
    strip::bit(player)
}

/// A graph of at most 256 marked vertices. No edge touches one that is gone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Net {
    pub(crate) marks: Bytes,
    pub(crate) edges: SmallVec<[[u8; 2]; 32]>,
}

impl Net {
    /// The vertices that are in play.
    pub(crate) fn vertices(&self) -> impl Iterator<Item = u8> {
        (0..self.marks.len())
            .filter(|&vertex| self.marks[vertex] != GONE)
            .map(|vertex| vertex as u8)
    }

    pub(crate) fn mark(&self, vertex: u8) -> u8 {
        self.marks[usize::from(vertex)]
    }

    pub(crate) fn around(&self, vertex: u8) -> impl Iterator<Item = u8> {
        self.edges
            .iter()
            .filter(move |ends| ends.contains(&vertex))
            .map(move |[a, b]| a ^ b ^ vertex)
    }

    /// With these vertices marked anew.
    pub(crate) fn with(&self, changes: impl IntoIterator<Item = (u8, u8)>) -> Net {
        let mut marks = self.marks.clone();
        changes
            .into_iter()
            .for_each(|(vertex, mark)| marks[usize::from(vertex)] = mark);
        let edges = self
            .edges
            .iter()
            .filter(|ends| ends.iter().all(|&end| marks[usize::from(end)] != GONE));
        Net {
            edges: edges.copied().collect(),
            marks,
        }
    }

    fn swapped(&self) -> Net {
        Net {
            marks: self
                .marks
                .iter()
                .map(|&mark| strip::swapped(mark))
                .collect(),
            edges: self.edges.clone(),
        }
    }
}

/// Two counts, then the marks and the edges' ends.
impl Key for Net {
    const WORDS: usize = 0;

    fn length(&self) -> usize {
        (4 + self.marks.len() + 2 * self.edges.len()).div_ceil(8)
    }

    fn pack(&self, words: &mut [u64]) {
        let counts = [self.marks.len(), self.edges.len()].map(|count| (count as u16).to_le_bytes());
        for (index, &byte) in counts
            .as_flattened()
            .iter()
            .chain(&self.marks)
            .chain(self.edges.as_flattened())
            .enumerate()
        {
            words[index / 8] |= u64::from(byte) << (8 * (index % 8));
        }
    }

    fn unpack(words: &[u64]) -> Net {
        let bytes: SmallVec<[u8; 128]> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        let (marks, rest) = bytes[4..].split_at(usize::from(words[0] as u16));
        Net {
            marks: marks.into(),
            edges: rest.as_chunks().0[..usize::from((words[0] >> 16) as u16)].into(),
        }
    }
}

/// Where a move is made, and what it does there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Played {
    /// The vertex gets a player's colour.
    Colour(u8, Player),
    /// The vertex is deleted, and with `true` its neighbours too.
    Vertex(u8, bool),
    /// The edge is deleted, and with `true` its ends too.
    Edge([u8; 2], bool),
}

impl Played {
    /// The graph after the move, where marks are colours.
    pub(crate) fn apply(self, net: &Net) -> Net {
        match self {
            Played::Colour(vertex, player) => net.with([(vertex, colour_mark(player))]),
            Played::Vertex(vertex, is_wide) => net.with(
                net.around(vertex)
                    .filter(|_| is_wide)
                    .chain([vertex])
                    .map(|vertex| (vertex, GONE)),
            ),
            Played::Edge(ends, true) => net.with(ends.map(|end| (end, GONE))),
            Played::Edge(ends, false) => Net {
                edges: net
                    .edges
                    .iter()
                    .copied()
                    .filter(|&edge| edge != ends)
                    .collect(),
                marks: net.marks.clone(),
            },
        }
    }
}

/// A game on a graph.
pub(crate) trait GraphRules: Clone + Eq + Hash + Send + Sync + 'static {
    /// The position on a graph whose marks are its vertices' colours, or why those are illegal.
    fn start(&self, net: Net) -> Result<Net, &'static str> {
        net.marks
            .iter()
            .all(|&mark| mark == PLAIN)
            .then_some(net)
            .ok_or("the vertices of this game have no colour")
    }

    /// See [`Ruleset::moves`].
    fn moves<B>(
        &self,
        net: &Net,
        player: Player,
        visit: impl FnMut(Played, Net) -> Flow<B>,
    ) -> Flow<B>;

    /// See [`Ruleset::polled_moves`].
    fn polled_moves<B>(
        &self,
        _poller: &Poller,
        net: &Net,
        player: Player,
        visit: impl FnMut(Played, Net) -> Flow<B>,
    ) -> Result<Flow<B>, Halt> {
        Ok(self.moves(net, player, visit))
    }

    /// Whether an edge between vertices with these marks can ever matter.
    fn heeds_edge(&self, _marks: [u8; 2]) -> bool {
        true
    }

    /// Whether a move in one component can depend on another.
    fn is_indivisible(&self) -> bool {
        false
    }

    /// Whether exchanging the players' marks exchanges their moves.
    fn is_fair(&self) -> bool {
        false
    }

    /// See [`Ruleset::is_impartial`].
    fn is_impartial(&self) -> bool {
        false
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct OnGraph<R>(R);

impl<R: GraphRules> Ruleset for OnGraph<R> {
    type Position = Net;
    type Move = Played;

    fn moves<B>(
        &self,
        net: &Net,
        player: Player,
        visit: impl FnMut(Played, Net) -> Flow<B>,
    ) -> Flow<B> {
        self.0.moves(net, player, visit)
    }

    fn polled_moves<const SENSIBLE: bool, B>(
        &self,
        poller: &Poller,
        net: &Net,
        player: Player,
        visit: impl FnMut(Played, Net) -> Flow<B>,
    ) -> Result<Flow<B>, Halt> {
        self.0.polled_moves(poller, net, player, visit)
    }

    fn split(&self, net: &Net, visit: impl FnMut(Net)) {
        let heeded = || {
            net.edges
                .iter()
                .filter(|ends| self.0.heeds_edge(ends.map(|end| net.mark(end))))
                .map(|ends| ends.map(usize::from))
        };
        // Union and find, with the least vertex of a component as its leader.
        let mut leaders: Bytes = (0..net.marks.len()).map(|vertex| vertex as u8).collect();
        for ends in heeded() {
            let [a, b] = ends.map(|mut vertex| {
                while usize::from(leaders[vertex]) != vertex {
                    leaders[vertex] = leaders[usize::from(leaders[vertex])];
                    vertex = leaders[vertex].into();
                }
                vertex
            });
            leaders[a.max(b)] = a.min(b) as u8;
        }
        let (mut parts, mut places) = (
            SmallVec::<[Net; 2]>::new(),
            SmallVec::<[[u8; 2]; 32]>::from_elem([0; 2], net.marks.len()),
        );
        for vertex in net.vertices().map(usize::from) {
            let part = match usize::from(leaders[vertex]) {
                _ if self.0.is_indivisible() => 0,
                leader if leader == vertex => parts.len(),
                leader => places[leader][0].into(),
            };
            parts.extend((part == parts.len()).then(Net::default));
            places[vertex] = [part as u8, parts[part].marks.len() as u8];
            parts[part].marks.push(net.marks[vertex]);
        }
        heeded().for_each(|ends| {
            parts[usize::from(places[ends[0]][0])]
                .edges
                .push(ends.map(|end| places[end][1]))
        });
        parts.into_iter().for_each(visit);
    }

    fn normalize(&self, net: Net) -> (Net, bool) {
        let [left, right] = Player::BOTH.map(|player| {
            net.marks
                .iter()
                .filter(|&&mark| mark == colour_mark(player))
                .count()
        });
        let [same, negative] = [
            |net: &Net| (labelling::standard(net), false),
            |net: &Net| (labelling::standard(&net.swapped()), true),
        ];
        match left.cmp(&right) {
            std::cmp::Ordering::Less if self.0.is_fair() => negative(&net),
            std::cmp::Ordering::Equal if self.0.is_fair() && left > 0 => {
                same(&net).min(negative(&net))
            }
            _ => same(&net),
        }
    }

    fn is_small(&self, net: &Net) -> bool {
        // Paths and cycles have few positions, however long they are.
        net.marks.len() <= 8 || (self.0.is_impartial() && net.edges.len() <= net.marks.len())
    }

    fn weight(&self, net: &Net) -> u32 {
        net.marks.len() as u32
    }

    fn static_eval(&self, net: &Net) -> i32 {
        net.marks
            .iter()
            .map(|&mark| [0, 8, -8, 0][usize::from(mark)])
            .sum()
    }

    fn is_impartial(&self) -> bool {
        self.0.is_impartial()
    }
}

/// The position on a graph, which is the first argument.
pub(crate) fn setup<H: Host, R: GraphRules>(rules: R, text: &str) -> Result<Setup<H>, Refusal> {
    let graph = Graph::read(text, super::Style::Plain).map_err(|refusal| refusal.in_argument(0))?;
    let around = graph.neighbours();
    let mut nets = Vec::new();
    for mut members in if rules.is_indivisible() {
        vec![graph.components().concat()]
    } else {
        graph.components()
    } {
        members.sort_unstable();
        if members.len() > MAX_REGION {
            let name = graph.vertices[members[0]].name;
            return Err(Refusal::limit(format!(
                "the component of vertex {name} has more than {MAX_REGION} vertices, which is the limit"
            ))
            .in_argument(0));
        }
        let local = |vertex: usize| members.partition_point(|&member| member < vertex) as u8;
        let links = members.iter().flat_map(|&a| {
            around[a]
                .iter()
                .filter(move |(b, _)| a < *b)
                .map(move |&(b, edge)| ([a, b].map(local), edge))
        });
        let mut links: Vec<([u8; 2], usize)> = links.collect();
        links.sort_unstable();
        let mark = |&member: &usize| {
            if let Content::Piece(player) = graph.vertices[member].content {
                colour_mark(player)
            } else {
                PLAIN
            }
        };
        let net = Net {
            marks: members.iter().map(mark).collect(),
            edges: links.iter().map(|(ends, _)| *ends).collect(),
        };
        let net = rules
            .start(net)
            .map_err(|cause| Refusal::forbidden(cause).in_argument(0))?;
        let names = Names {
            vertices: members
                .iter()
                .map(|&member| (member, graph.vertices[member].name))
                .collect(),
            edges: links.into_iter().collect(),
        };
        nets.push((net, names));
    }
    let components = nets.into_iter().map(move |(net, names)| {
        let namer = move |turn: Turn<OnGraph<R>>| names.describe(turn.made, turn.before);
        H::adopt(OnGraph(rules.clone()), net, Arc::new(namer))
    });
    Ok(Setup {
        diagram: Diagram::Graph(graph),
        components: Box::new(components),
    })
}

/// Where a component's vertices and edges are in the whole graph, and the vertices' names.
struct Names {
    vertices: Vec<(usize, u64)>,
    edges: FxHashMap<[u8; 2], usize>,
}

impl Names {
    fn describe(&self, made: Played, before: &Net) -> Move {
        let name = |vertex: u8| self.vertices[usize::from(vertex)].1;
        let (text, changed, content): (_, Vec<u8>, _) = match made {
            Played::Colour(vertex, player) => (
                format!("colour {} {}", name(vertex), player.pick("blue", "red")),
                vec![vertex],
                Content::Piece(player),
            ),
            Played::Vertex(vertex, is_wide) => {
                let changed: Vec<u8> = [vertex]
                    .into_iter()
                    .chain(before.around(vertex).filter(|_| is_wide))
                    .collect();
                (
                    format!(
                        "delete {}{}",
                        name(vertex),
                        if changed.len() > 1 {
                            " and its neighbours"
                        } else {
                            ""
                        }
                    ),
                    changed,
                    Content::Blocked,
                )
            }
            Played::Edge([a, b], is_wide) => {
                let text = format!(
                    "delete {}-{}{}",
                    name(a),
                    name(b),
                    if is_wide { " and its ends" } else { "" }
                );
                (
                    text,
                    if is_wide { vec![a, b] } else { Vec::new() },
                    Content::Blocked,
                )
            }
        };
        let vertices = changed
            .into_iter()
            .map(|vertex| (self.vertices[usize::from(vertex)].0, content))
            .collect();
        Move {
            text,
            change: Change::Graph {
                vertices,
                edge: if let Played::Edge(ends, _) = made {
                    self.edges.get(&ends).copied()
                } else {
                    None
                },
            },
        }
    }
}
