//! Writing loopy values so that they read back, in an order that depends on the value alone.

use crate::{ByPlayer, Limit, Notation, Player, Result, Worker, Working};

use super::arena::components;
use super::{Loopy, NAMED, Node, Stopper};

const LONGEST: usize = 1 << 24;

struct Writer<'a> {
    nodes: &'a [Node],
    ranks: Vec<usize>,
    notation: Notation,
    /// The nodes on cycles longer than a pass, which need names; and those named so far.
    is_on_cycle: Vec<bool>,
    named: Vec<usize>,
}

fn options(node: &Node, player: Player) -> &[usize] {
    if let Node::Loopy(options) = node {
        &options[player]
    } else {
        &[]
    }
}

fn ranked<K: Ord>(keys: &[K]) -> Vec<usize> {
    let mut sorted: Vec<&K> = keys.iter().collect();
    sorted.sort();
    sorted.dedup();
    keys.iter()
        .map(|key| sorted.partition_point(|other| *other < key))
        .collect()
}

/// Short values come first, by their texts. The rest are told apart by the ranks of their options.
fn ranks(worker: &mut Worker, nodes: &[Node]) -> Result<Vec<usize>> {
    let text = |node: &Node| {
        if let Node::Short(g) = node {
            worker
                .text(*g, Notation::Ascii)
                .map(|text| (text.len(), text))
        } else {
            Ok((usize::MAX, String::new()))
        }
    };
    let mut ranks = ranked(&nodes.iter().map(text).collect::<Result<Vec<_>>>()?);
    loop {
        let side = |node, player| {
            options(node, player)
                .iter()
                .map(|&option| ranks[option])
                .collect::<std::collections::BTreeSet<_>>()
        };
        let finer = ranked(
            &nodes
                .iter()
                .zip(&ranks)
                .map(|(node, rank)| (*rank, Player::BOTH.map(|player| side(node, player))))
                .collect::<Vec<_>>(),
        );
        worker.spend(16 * nodes.len() as u64)?;
        if finer == ranks {
            return Ok(ranks);
        }
        ranks = finer;
    }
}

fn word(name: &str, notation: Notation) -> String {
    let (sign, name) = name.split_at(usize::from(name.starts_with('-')));
    if notation == Notation::Latex {
        format!("{sign}\\mathrm{{{name}}}")
    } else {
        format!("{sign}{name}")
    }
}

/// The length of the outer bar of a text in braces, if that can still grow.
fn outer_bar(text: &str) -> Option<usize> {
    let (mut depth, mut run, mut longest) = (0, 0, 0);
    for byte in text.strip_prefix('{')?.bytes() {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        run = if byte == b'|' && depth == 0 {
            run + 1
        } else {
            0
        };
        longest = longest.max(run);
    }
    // Beside an empty side, two bars would run together.
    Some(longest).filter(|&bars| bars < 4 && !text.starts_with("{|") && !text.ends_with("|}"))
}

impl Writer<'_> {
    fn known_name(&self, number: usize) -> Option<&'static str> {
        let node = &self.nodes[number];
        let is_it = |player: Player, other| {
            let exit = match options(node, player.opponent()) {
                [] => None,
                &[exit] => match self.nodes[exit] {
                    Node::Short(g) => Some(g),
                    Node::Loopy(_) => return false,
                },
                _ => return false,
            };
            options(node, player) == [number] && exit == other
        };
        NAMED
            .iter()
            .find(|&&(_, player, other)| is_it(player, other))
            .map(|named| named.0)
    }

    fn term(&mut self, worker: &mut Worker, number: usize) -> Result<String> {
        if let Node::Short(g) = self.nodes[number] {
            worker.text(g, self.notation)
        } else if let Some(name) = self.known_name(number) {
            Ok(word(name, self.notation))
        } else if self.is_on_cycle[number] {
            let place = self
                .named
                .iter()
                .position(|&other| other == number)
                .unwrap_or_else(|| (self.named.len(), self.named.push(number)).0);
            Ok(format!("g{}", place + 1))
        } else {
            worker.deeper(|worker| self.braces(worker, number))
        }
    }

    fn braces(&mut self, worker: &mut Worker, number: usize) -> Result<String> {
        let (mut sides, mut bars) = (ByPlayer::<String>::default(), 1);
        for player in Player::BOTH {
            let mut all = options(&self.nodes[number], player).to_vec();
            all.sort_by_key(|&option| (option == number, self.ranks[option]));
            let term = |&option: &usize| {
                if option == number {
                    Ok(word("pass", self.notation))
                } else {
                    self.term(worker, option)
                }
            };
            sides[player] = all.iter().map(term).collect::<Result<Vec<_>>>()?.join(",");
            if let Some(inner) = outer_bar(&sides[player])
                .filter(|_| all.len() == 1 && self.notation == Notation::Ascii)
            {
                (sides[player], bars) = (
                    sides[player][1..sides[player].len() - 1].into(),
                    bars.max(inner + 1),
                );
            }
        }
        let ([open, close], [left, right]) = (self.notation.braces(), sides.0);
        let text = format!(
            "{open}{left}{}{right}{close}",
            self.notation.bars(bars as u8)
        );
        worker.spend(text.len() as u64 / 8)?;
        if text.len() > LONGEST {
            Err(Limit::Text.into())
        } else {
            Ok(text)
        }
    }
}

impl Stopper {
    fn text(&self, worker: &mut Worker, notation: Notation) -> Result<String> {
        let (nodes, mut is_on_cycle) = (&self.0[..], vec![false; self.0.len()]);
        let next = |number: usize| {
            Player::BOTH
                .into_iter()
                .flat_map(move |player| options(&nodes[number], player))
                .copied()
        };
        components(nodes.len(), next)
            .into_iter()
            .filter(|component| component.len() > 1)
            .flatten()
            .for_each(|number| is_on_cycle[number] = true);
        let has_names = is_on_cycle.contains(&true);
        let inner = if has_names || notation == Notation::Compact {
            Notation::Ascii
        } else {
            notation
        };
        let mut writer = Writer {
            nodes,
            ranks: ranks(worker, nodes)?,
            notation: inner,
            is_on_cycle,
            named: vec![0],
        };
        if !has_names {
            return writer.term(worker, 0);
        }
        let mut definitions = Vec::new();
        while let Some(&number) = writer.named.get(definitions.len()) {
            definitions.push(format!(
                "g{} = {}",
                definitions.len() + 1,
                writer.braces(worker, number)?
            ));
        }
        Ok(format!(
            "{}(\"{}\")",
            word("loopy", notation),
            definitions.join(", ")
        ))
    }
}

impl Loopy {
    /// A stopper's canonical form, or the onside and the offside with `&` between.
    pub fn text(&self, worker: &mut Worker, notation: Notation) -> Result<String> {
        let [on, off] = ByPlayer::try_from_fn(|side| self.0[side].text(worker, notation))?.0;
        Ok(if on == off {
            on
        } else if [&on, &off] == [&word("on", notation), &word("off", notation)] {
            word("dud", notation)
        } else {
            format!(
                "{on} {} {off}",
                if notation == Notation::Latex {
                    "\\&"
                } else {
                    "&"
                }
            )
        })
    }
}
