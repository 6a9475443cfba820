//! Game forms that keep every move as written.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use upstar_value::{ByPlayer, Notation, Player, Result, Store, Value, Worker, Working};

use crate::Variant;
use crate::graph::Family;

/// One position of a [`Form`].
#[derive(Clone, Debug)]
pub enum FormNode {
    /// A value written by name, such as `1/2` or `^`. Its moves are those of its canonical form.
    Named(Value),
    /// Options in braces, as the numbers of earlier nodes.
    Braces(ByPlayer<Vec<usize>>),
}

/// A game tree, not simplified.
#[derive(Clone, Debug, Default)]
pub struct Form {
    nodes: Vec<(FormNode, Value)>,
}

impl Form {
    /// Adds a node and returns its number. The last node added is the root.
    pub fn push(&mut self, worker: &mut Worker, node: FormNode) -> Result<usize> {
        let value = match &node {
            FormNode::Named(value) => *value,
            FormNode::Braces(options) => worker.simplify(&mut ByPlayer::from_fn(|p| {
                options[p]
                    .iter()
                    .map(|&option| self.value(option))
                    .collect()
            }))?,
        };
        self.nodes.push((node, value));
        Ok(self.root())
    }

    /// The number of the last node.
    pub fn root(&self) -> usize {
        self.nodes.len() - 1
    }

    /// How many nodes it has.
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    /// A node.
    pub fn node(&self, node: usize) -> &FormNode {
        &self.nodes[node].0
    }

    /// The value of a node.
    pub fn value(&self, node: usize) -> Value {
        self.nodes[node].1
    }

    /// A node as written, with every brace.
    pub fn text(&self, worker: &mut Worker, node: usize, notation: Notation) -> Result<String> {
        let mut text = String::new();
        self.write(worker, node, notation, &mut text)?;
        Ok(text)
    }

    fn write(
        &self,
        worker: &mut Worker,
        node: usize,
        notation: Notation,
        text: &mut String,
    ) -> Result<()> {
        match self.node(node) {
            FormNode::Named(value) => *text += &worker.text(*value, notation)?,
            FormNode::Braces(options) => {
                for player in Player::BOTH {
                    *text += player.pick(notation.braces()[0], notation.bars(1));
                    for (index, &option) in options[player].iter().enumerate() {
                        *text += if index == 0 { "" } else { "," };
                        worker.deeper(|worker| self.write(worker, option, notation, text))?;
                    }
                }
                *text += notation.braces()[1];
            }
        }
        Ok(())
    }

    /// Heats the form as written by `t`. A node that is `at_rest`, or that is written by name, is
    /// not opened: `named` heats its value.
    pub fn heated(
        &self,
        worker: &mut Worker,
        t: Value,
        at_rest: impl Fn(&Store, Value) -> bool,
        named: impl Fn(&mut Worker, Value) -> Result<Value>,
    ) -> Result<Value> {
        let mut heated: Vec<Value> = Vec::new();
        for (node, value) in &self.nodes {
            heated.push(match node {
                FormNode::Braces(options) if !at_rest(worker.store(), *value) => {
                    let side = |player| {
                        options[player]
                            .iter()
                            .map(|&option| worker.reward(player, heated[option], t))
                            .collect()
                    };
                    let mut options = ByPlayer::try_from_fn(side)?;
                    worker.simplify(&mut options)?
                }
                _ => named(worker, *value)?,
            });
        }
        Ok(heated[self.root()])
    }

    /// The variant of the form below a node.
    pub(crate) fn varied(
        self: &Arc<Form>,
        worker: &mut Worker,
        node: usize,
        variant: Variant,
    ) -> Result<Form> {
        let mut varied = Form::default();
        varied.push_varied(
            worker,
            &Nodes(self.clone()),
            self.place(node),
            variant,
            &mut FxHashMap::default(),
        )?;
        Ok(varied)
    }

    fn push_varied(
        &mut self,
        worker: &mut Worker,
        source: &Nodes,
        place: Place,
        variant: Variant,
        done: &mut FxHashMap<Place, usize>,
    ) -> Result<usize> {
        match place {
            _ if done.contains_key(&place) => return Ok(done[&place]),
            Place::Named(g) if worker.store().as_nimber(g).is_some() => {
                return self.push(worker, FormNode::Named(g));
            }
            _ => {}
        }
        let mut places = ByPlayer::<Vec<Place>>::default();
        Player::BOTH.into_iter().try_for_each(|player| {
            source.moves(worker, &place, player, |next| {
                places[player].push(next[0].0.clone())
            })
        })?;
        let places = match variant {
            Variant::Impartial => ByPlayer::from_fn(|_| places.0.concat()),
            Variant::AllSmall if places.0.iter().any(Vec::is_empty) => ByPlayer::default(),
            Variant::AllSmall => places,
        };
        let options = ByPlayer::try_from_fn(|player| {
            let nodes = places[player].iter().map(|next| {
                worker
                    .deeper(|worker| self.push_varied(worker, source, next.clone(), variant, done))
            });
            nodes
                .collect::<Result<std::collections::BTreeSet<_>>>()
                .map(Vec::from_iter)
        })?;
        let node = self.push(worker, FormNode::Braces(options))?;
        done.insert(place, node);
        Ok(node)
    }

    pub(crate) fn place(&self, node: usize) -> Place {
        match self.node(node) {
            FormNode::Named(value) => Place::Named(*value),
            FormNode::Braces(_) => Place::Node(node),
        }
    }

    pub(crate) fn import(&self, worker: &mut Worker, source: &Store) -> Result<Form> {
        let mut copy = Form::default();
        for (node, _) in &self.nodes {
            let node = match node {
                FormNode::Named(value) => FormNode::Named(worker.import(source, *value)?),
                FormNode::Braces(_) => node.clone(),
            };
            copy.push(worker, node)?;
        }
        Ok(copy)
    }
}

/// A position that play in a form can reach.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    Node(usize),
    Named(Value),
}

/// The positions of one form.
pub(crate) struct Nodes(pub(crate) Arc<Form>);

impl PartialEq for Nodes {
    fn eq(&self, other: &Nodes) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::hash::Hash for Nodes {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

impl Family for Nodes {
    type Member = Place;

    fn moves(
        &self,
        worker: &mut Worker,
        place: &Place,
        player: Player,
        mut visit: impl FnMut(&[(Place, bool)]),
    ) -> Result<()> {
        match place {
            Place::Named(g) => worker
                .options(*g, player)?
                .into_iter()
                .for_each(|next| visit(&[(Place::Named(next), false)])),
            Place::Node(node) => {
                if let FormNode::Braces(options) = self.0.node(*node) {
                    options[player]
                        .iter()
                        .for_each(|&next| visit(&[(self.0.place(next), false)]));
                }
            }
        }
        Ok(())
    }
}
