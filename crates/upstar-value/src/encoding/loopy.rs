//! The two sides of a loopy value, as one graph.

use std::collections::{BTreeMap, BTreeSet};

use super::short::{ReadTable, WrittenTable};
use super::wire::{DecodeError, Decoded, Reader, Writer};
use crate::loopy::{Loopy, Node, is_stopper_graph, refined_ranks};
use crate::{ByPlayer, Player, Result, Value, Worker};

const SHORT_NODE: u64 = 0;
const LOOPY_NODE: u64 = 1;

// Allowances for the copies of the graph that are made while it is examined.
const BYTES_PER_NODE: usize = 512;
const BYTES_PER_OPTION: usize = 96;

/// The order that the nodes start in.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Colour {
    /// With its term.
    Short(Writer),
    Loopy,
}

fn footprint(node: &Node) -> usize {
    let width = node.options(Player::Left).len() + node.options(Player::Right).len();
    BYTES_PER_NODE.saturating_add(BYTES_PER_OPTION.saturating_mul(width))
}

/// The nodes of the onside and then those of the offside.
fn both_sides(value: &Loopy) -> Vec<Node> {
    let mut nodes = value.nodes(Player::Left).to_vec();
    let shift = nodes.len();
    for mut node in value.nodes(Player::Right).iter().cloned() {
        if let Node::Loopy(options) = &mut node {
            for option in options.0.iter_mut().flatten() {
                *option += shift;
            }
        }
        nodes.push(node);
    }
    nodes
}

pub(super) fn write(worker: &mut Worker, value: &Loopy, out: &mut Writer) -> Result<()> {
    let nodes = both_sides(value);
    let starts = [0, value.nodes(Player::Left).len()];
    worker.afford(nodes.iter().map(footprint).sum())?;
    let shorts: Vec<Value> = nodes.iter().filter_map(Node::as_short).collect();
    let table = WrittenTable::write(worker, &shorts, out)?;
    let mut colours = Vec::new();
    for node in &nodes {
        colours.push(match *node {
            Node::Short(g) => Colour::Short(table.term(worker, g)?),
            Node::Loopy(_) => Colour::Loopy,
        });
    }

    // Equal stoppers have the same canonical form. So a position of both sides gets one rank, and
    // is written once.
    let ranks = refined_ranks(worker, &nodes, &colours)?;
    let by_rank: BTreeMap<usize, usize> = ranks.iter().copied().zip(0..).collect();
    out.size(by_rank.len());
    for &index in by_rank.values() {
        if let Colour::Short(term) = &colours[index] {
            out.uint(SHORT_NODE);
            out.append(term);
            continue;
        }
        out.uint(LOOPY_NODE);
        for player in Player::BOTH {
            let options = nodes[index].options(player).iter();
            let options: BTreeSet<usize> = options.map(|&option| ranks[option]).collect();
            out.size(options.len());
            for option in options {
                out.size(option);
            }
        }
    }
    for start in starts {
        out.size(ranks[start]);
    }
    Ok(())
}

pub(super) fn read(worker: &mut Worker, input: &mut Reader) -> Decoded<Loopy> {
    let table = ReadTable::read(worker, input)?;
    let lease = worker.store.meter().lease();
    let count = input.count()?;
    let mut nodes = Vec::new();
    for _ in 0..count {
        lease.grow(BYTES_PER_NODE, worker.budget)?;
        worker.spend(4)?;
        nodes.push(match input.uint()? {
            SHORT_NODE => Node::Short(table.term(worker, input)?),
            LOOPY_NODE => Node::Loopy(ByPlayer::try_from_fn(|_| -> Decoded<Vec<usize>> {
                let width = input.count()?;
                lease.grow(BYTES_PER_OPTION.saturating_mul(width), worker.budget)?;
                worker.spend(width as u64)?;
                (0..width).map(|_| input.index(count)).collect()
            })?),
            _ => return Err(DecodeError::Malformed),
        });
    }
    let starts = ByPlayer::try_from_fn(|_| input.index(count))?;
    if !is_stopper_graph(&nodes) {
        return Err(DecodeError::NotCanonical);
    }
    Loopy::from_stoppers(worker, &nodes, starts)?.ok_or(DecodeError::NotCanonical)
}
