//! Parsed statements. Nodes refer to each other by number, so a deep tree is dropped without recursion.

use std::sync::Arc;

use dashu_ratio::RBig;
use upstar_value::{ByPlayer, Player, Power, UpStar};

use upstar_game::Span;

pub type NodeId = usize;
pub type Name = Arc<str>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Confused,
    Range,
    Xor,
    /// An onside and an offside.
    Sides,
    Times,
    Over,
    Mod,
    Div,
}

#[derive(Debug)]
pub struct Argument {
    pub name: Option<(Name, Span)>,
    pub value: NodeId,
}

#[derive(Debug)]
pub enum Clause {
    For(Name, NodeId),
    If(NodeId),
}

#[derive(Debug)]
pub enum Node {
    Number(Box<RBig>),
    UpStar(UpStar),
    Nimber(NodeId),
    Power(Player, Power, NodeId),
    Tiny(Player, NodeId),
    /// The pieces of one literal, such as `1/2^*`.
    Joined(Vec<NodeId>),
    /// The text, and where in the source each of its characters stands.
    Text(Arc<str>, Box<[u32]>),
    Name(Name),
    Braces(ByPlayer<Vec<NodeId>>),
    /// `+-{…}`, by its Left options.
    Switch(Vec<NodeId>),
    /// Terms, each with the player whom it counts for: Right's are subtracted.
    Sum(Vec<(Player, NodeId)>),
    Negative(NodeId),
    Not(NodeId),
    Binary(Operator, NodeId, NodeId),
    Call(NodeId, Vec<Argument>),
    Index(NodeId, NodeId),
    List(Vec<NodeId>),
    Comprehension(NodeId, Vec<Clause>),
    Let(Vec<(Name, NodeId)>, NodeId),
    If(NodeId, NodeId, NodeId),
}

#[derive(Debug)]
pub enum Statement {
    Blank,
    Expression(NodeId),
    Assignment(Name, NodeId),
    Definition(Name, Vec<Name>, NodeId),
}

#[derive(Debug)]
pub struct Tree {
    pub(super) nodes: Vec<(Node, Span)>,
}

impl Tree {
    /// Whether the name occurs anywhere.
    pub fn mentions(&self, name: &str) -> bool {
        self.nodes
            .iter()
            .any(|(node, _)| matches!(node, Node::Name(other) if **other == *name))
    }

    /// Whether a `for` or a `let` anywhere gives the name a meaning.
    pub fn binds(&self, name: &str) -> bool {
        self.nodes().any(|node| match node {
            Node::Comprehension(_, clauses) => clauses
                .iter()
                .any(|clause| matches!(clause, Clause::For(bound, _) if **bound == *name)),
            Node::Let(bindings, _) => bindings.iter().any(|(bound, _)| **bound == *name),
            _ => false,
        })
    }

    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().map(|(node, _)| node)
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id].0
    }

    pub fn span(&self, id: NodeId) -> &Span {
        &self.nodes[id].1
    }
}
