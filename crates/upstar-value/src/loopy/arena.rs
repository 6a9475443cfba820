//! Canonical forms of stoppers, in a table that lasts for one operation.

use std::rc::Rc;

use crate::{ByPlayer, Lease, Options, Player, Result, Value, Worker};
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;

use super::order::Verdicts;
use super::{Node, Stopper};

/// A position in a [`StopperArena`]. Its options may be simplified, but its value never changes.
pub(super) type Id = u32;

/// An option of a draft: another draft, or a canonical form.
#[derive(Clone, Copy)]
pub(super) enum Link {
    Own(usize),
    Done(Id),
}

/// A position that has yet to be simplified.
pub(super) type Draft = ByPlayer<Vec<Link>>;

struct Entry {
    short: Option<Value>,
    /// For a short value they are listed on first use.
    options: Option<Rc<ByPlayer<Vec<Id>>>>,
}

pub(super) struct StopperArena {
    entries: Vec<Entry>,
    shorts: FxHashMap<Value, Id>,
    /// The canonical forms that are not short, by their sorted options.
    canonical: FxHashMap<ByPlayer<Vec<Id>>, Id>,
    /// Those that lie on a cycle, by how many options each player has.
    cyclic: FxHashMap<[usize; 2], Vec<Id>>,
    pub(super) verdicts: Verdicts,
    pub(super) lease: Lease,
}

/// The strongly connected components of a graph, each after all that it leads to.
pub(super) fn components<I: Iterator<Item = usize>>(
    count: usize,
    next: impl Fn(usize) -> I,
) -> Vec<Vec<usize>> {
    let mut graph = DiGraph::<(), ()>::new();
    let nodes: Vec<NodeIndex> = (0..count).map(|_| graph.add_node(())).collect();
    graph.extend_with_edges(
        (0..count)
            .flat_map(|from| next(from).map(move |to| (from, to)))
            .map(|(from, to)| (nodes[from], nodes[to])),
    );
    petgraph::algo::kosaraju_scc(&graph)
        .into_iter()
        .map(|some| some.into_iter().map(NodeIndex::index).collect())
        .collect()
}

pub(super) fn own(links: &[Link]) -> impl Iterator<Item = usize> {
    links.iter().filter_map(|link| {
        if let Link::Own(number) = link {
            Some(*number)
        } else {
            None
        }
    })
}

impl StopperArena {
    pub(super) fn new(worker: &Worker) -> StopperArena {
        StopperArena {
            entries: Vec::new(),
            shorts: FxHashMap::default(),
            canonical: FxHashMap::default(),
            cyclic: FxHashMap::default(),
            verdicts: Verdicts::default(),
            lease: worker.store().meter().lease(),
        }
    }

    pub(super) fn short(&mut self, g: Value) -> Id {
        *self.shorts.entry(g).or_insert_with(|| {
            self.lease.force(64);
            self.entries.push(Entry {
                short: Some(g),
                options: None,
            });
            self.entries.len() as Id - 1
        })
    }

    pub(super) fn as_short(&self, id: Id) -> Option<Value> {
        self.entries[id as usize].short
    }

    pub(super) fn options(&mut self, worker: &mut Worker, id: Id) -> Result<Rc<ByPlayer<Vec<Id>>>> {
        if let Entry {
            short: Some(g),
            options: None,
        } = self.entries[id as usize]
        {
            let options = ByPlayer::try_from_fn(|player| {
                worker.options(g, player).map(|options| {
                    options
                        .into_iter()
                        .map(|option| self.short(option))
                        .collect()
                })
            })?;
            self.set_options(id, options);
        }
        Ok(self.listed(id))
    }

    fn listed(&self, id: Id) -> Rc<ByPlayer<Vec<Id>>> {
        self.entries[id as usize]
            .options
            .clone()
            .unwrap_or_default()
    }

    fn set_options(&mut self, id: Id, options: ByPlayer<Vec<Id>>) {
        if self.entries[id as usize]
            .options
            .replace(Rc::new(options))
            .is_none()
        {
            self.lease
                .force(256 + 8 * self.listed(id).0.iter().map(Vec::len).sum::<usize>());
        }
    }

    /// The canonical form of a stopper from elsewhere.
    pub(super) fn enter(&mut self, worker: &mut Worker, stopper: &Stopper) -> Result<Id> {
        let links: Vec<Link> = stopper
            .0
            .iter()
            .enumerate()
            .map(|(number, node)| {
                if let Node::Short(g) = node {
                    Link::Done(self.short(*g))
                } else {
                    Link::Own(number)
                }
            })
            .collect();
        let draft = |node: &Node| match node {
            Node::Short(_) => Draft::default(),
            Node::Loopy(options) => ByPlayer::from_fn(|player| {
                options[player]
                    .iter()
                    .map(|&option| links[option])
                    .collect()
            }),
        };
        if let Link::Done(id) = links[0] {
            return Ok(id);
        }
        let ids = self.append(&stopper.0.iter().map(draft).collect::<Vec<_>>());
        Ok(self.fuse(worker, ids)?[0])
    }

    /// A canonical form, to keep.
    pub(super) fn stopper(&self, start: Id) -> Stopper {
        let (mut ids, mut numbers, mut nodes) =
            (vec![start], FxHashMap::from_iter([(start, 0)]), Vec::new());
        while let Some(&id) = ids.get(nodes.len()) {
            let mut number = |&option: &Id| {
                *numbers
                    .entry(option)
                    .or_insert_with(|| (ids.len(), ids.push(option)).0)
            };
            nodes.push(self.as_short(id).map_or_else(
                || {
                    Node::Loopy(ByPlayer::from_fn(|player| {
                        self.listed(id)[player].iter().map(&mut number).collect()
                    }))
                },
                Node::Short,
            ));
        }
        Stopper(nodes)
    }

    /// The positions of a sum of two canonical forms, which are not both short.
    pub(super) fn sum(&mut self, worker: &mut Worker, terms: [Id; 2]) -> Result<Vec<Draft>> {
        let (mut pairs, mut numbers, mut drafts) =
            (vec![terms], FxHashMap::from_iter([(terms, 0)]), Vec::new());
        while let Some(&[g, h]) = pairs.get(drafts.len()) {
            let (of_g, of_h, mut draft) = (
                self.options(worker, g)?,
                self.options(worker, h)?,
                Draft::default(),
            );
            for player in Player::BOTH {
                for pair in of_g[player]
                    .iter()
                    .map(|&option| [option, h])
                    .chain(of_h[player].iter().map(|&option| [g, option]))
                {
                    self.lease.force(32);
                    worker.spend(2)?;
                    draft[player].push(match pair.map(|term| self.as_short(term)) {
                        [Some(a), Some(b)] => {
                            Link::Done(worker.add(a, b).map(|sum| self.short(sum))?)
                        }
                        _ => Link::Own(
                            *numbers
                                .entry(pair)
                                .or_insert_with(|| (pairs.len(), pairs.push(pair)).0),
                        ),
                    });
                }
            }
            self.lease.force(128);
            drafts.push(draft);
        }
        Ok(drafts)
    }

    /// Adds positions as they are. They must be stoppers.
    pub(super) fn append(&mut self, drafts: &[Draft]) -> std::ops::Range<Id> {
        let first = self.entries.len() as Id;
        let id = |link: &Link| match *link {
            Link::Own(number) => first + number as Id,
            Link::Done(id) => id,
        };
        for draft in drafts {
            self.entries.push(Entry {
                short: None,
                options: None,
            });
            self.set_options(
                self.entries.len() as Id - 1,
                ByPlayer::from_fn(|player| draft[player].iter().map(id).collect()),
            );
        }
        first..self.entries.len() as Id
    }

    /// The canonical forms of drafts that are stoppers.
    pub(super) fn settle(&mut self, worker: &mut Worker, drafts: &[Draft]) -> Result<Vec<Id>> {
        let ids = self.append(drafts);
        ids.clone().try_for_each(|id| self.simplify(worker, id))?;
        self.fuse(worker, ids)
    }

    /// Drops dominated options and bypasses reversible ones. That is sound in a stopper, and it ends,
    /// since a bypass goes further along a line of alternating moves.
    fn simplify(&mut self, worker: &mut Worker, id: Id) -> Result<()> {
        for player in Player::BOTH {
            loop {
                let (mut options, mut best) = (ByPlayer::clone(&self.listed(id)), Vec::new());
                'options: for option in std::mem::take(&mut options[player]) {
                    for index in (0..best.len()).rev() {
                        if self.is_as_good(worker, player, best[index], option)? {
                            continue 'options;
                        } else if self.is_as_good(worker, player, option, best[index])? {
                            best.remove(index);
                        }
                    }
                    best.push(option);
                }
                let mut is_changed = false;
                'best: for option in best {
                    for &reply in &self.options(worker, option)?[player.opponent()] {
                        if !is_changed && self.is_as_good(worker, player, id, reply)? {
                            options[player].extend(&self.options(worker, reply)?[player]);
                            is_changed = true;
                            continue 'best;
                        }
                    }
                    options[player].push(option);
                }
                self.set_options(id, options);
                if !is_changed {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Finds the one canonical form for each of some simplified positions. Equal ones have equal options.
    fn fuse(&mut self, worker: &mut Worker, ids: std::ops::Range<Id>) -> Result<Vec<Id>> {
        let mut forms: Vec<Id> = ids.clone().collect();
        let place = |option: Id| ids.contains(&option).then(|| (option - ids.start) as usize);
        let lists: Vec<_> = ids.clone().map(|id| self.listed(id)).collect();
        let next = |number: usize| {
            lists[number]
                .0
                .iter()
                .flatten()
                .filter_map(|&option| place(option))
        };
        for component in components(lists.len(), next) {
            let is_cycle =
                component.len() > 1 || next(component[0]).any(|number| number == component[0]);
            for &number in component.iter().filter(|_| is_cycle) {
                forms[number] = self.cyclic_form(worker, forms[number])?;
            }
            for number in component {
                let mut options = ByPlayer::from_fn(|player| {
                    lists[number][player]
                        .iter()
                        .map(|&option| place(option).map_or(option, |other| forms[other]))
                        .collect::<Vec<_>>()
                });
                options.0.iter_mut().for_each(|side| side.sort_unstable());
                let values = options.0.each_ref().map(|side| {
                    side.iter()
                        .map(|&option| self.as_short(option))
                        .collect::<Option<Options>>()
                });
                worker.spend(8)?;
                self.set_options(ids.start + number as Id, options.clone());
                forms[number] = match values {
                    [Some(left), Some(right)] => {
                        worker.game(&left, &right).map(|g| self.short(g))?
                    }
                    _ => *self.canonical.entry(options).or_insert(forms[number]),
                };
            }
        }
        Ok(forms)
    }

    /// The form on a cycle that equals this one, which may be itself.
    fn cyclic_form(&mut self, worker: &mut Worker, id: Id) -> Result<Id> {
        let widths = self.listed(id).0.each_ref().map(Vec::len);
        for other in self.cyclic.get(&widths).cloned().unwrap_or_default() {
            if self.is_as_good(worker, Player::Left, id, other)?
                && self.is_as_good(worker, Player::Right, id, other)?
            {
                return Ok(other);
            }
        }
        self.cyclic.entry(widths).or_default().push(id);
        Ok(id)
    }
}
