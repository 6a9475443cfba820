//! Game forms that keep every move as written.

use upstar_value::{ByPlayer, Notation, Player, Result, Store, Value, Worker, Working};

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
                options[p].iter().map(|&option| self.value(option)).collect()
            }))?,
        };
        self.nodes.push((node, value));
        Ok(self.root())
    }

    pub(crate) fn root(&self) -> usize {
        self.nodes.len() - 1
    }

    pub(crate) fn node(&self, node: usize) -> &FormNode {
        &self.nodes[node].0
    }

    pub(crate) fn value(&self, node: usize) -> Value {
        self.nodes[node].1
    }

    /// A node as written, with every brace.
    pub(crate) fn text(&self, worker: &mut Worker, node: usize, notation: Notation) -> Result<String> {
        let mut text = String::new();
        self.write(worker, node, notation, &mut text)?;
        Ok(text)
    }

    fn write(&self, worker: &mut Worker, node: usize, notation: Notation, text: &mut String) -> Result<()> {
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
