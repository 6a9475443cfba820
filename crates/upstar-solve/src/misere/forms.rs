//! Canonical forms of impartial games under misère play, after Conway, and their genera.

use std::fmt;

use rustc_hash::FxHashMap;
use upstar_value::{Lease, Limit, Player, Result, Worker, Working};

use crate::graph::{Graph, Term};
use crate::{Position, Solver};

/// A canonical form in some [`Forms`]. Equal games have equal handles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Form(u32);

/// The normal nim value, and the misère nim values of the game with 0, 1, 2, … Nim heaps of two added.
/// The last two of those repeat for ever.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Genus(u64, Vec<u64>);

struct Node {
    /// In order of their handles.
    options: Vec<Form>,
    genus: Genus,
    /// Its size, if it is a Nim heap.
    heap: Option<u64>,
    is_tame: bool,
    height: u32,
}

/// A table of canonical forms.
pub struct Forms {
    nodes: Vec<Node>,
    handles: FxHashMap<Vec<Form>, Form>,
    sums: FxHashMap<(Form, Form), Form>,
    graph: Graph,
    terms: FxHashMap<Term, Option<Form>>,
    lease: Lease,
}

fn mex(values: impl Iterator<Item = u64>) -> u64 {
    let values: std::collections::BTreeSet<u64> = values.collect();
    (0..)
        .zip(&values)
        .take_while(|(place, value)| place == *value)
        .count() as u64
}

impl Genus {
    fn at(&self, index: usize) -> u64 {
        let last = self.1.len() - 1;
        self.1[if index <= last {
            index
        } else {
            last - (index - last) % 2
        }]
    }

    /// A move in a heap of two leaves one or none, and the single counter flips the last bit.
    fn of<'g>(options: impl Iterator<Item = &'g Genus> + Clone) -> Genus {
        let (longest, at) = (options.clone().map(|genus| genus.1.len()).max(), |index| {
            options.clone().map(move |genus| genus.at(index))
        });
        let mut values = vec![longest.map_or(1, |_| mex(at(0)))];
        while values.len() < longest.unwrap_or(0) + 3
            || values[values.len() - 1] != values[values.len() - 3]
        {
            let last = values[values.len() - 1];
            values.push(mex(at(values.len()).chain([last, last ^ 1])));
        }
        while values.len() > 2 && values[values.len() - 1] == values[values.len() - 3] {
            values.pop();
        }
        Genus(mex(options.map(|genus| genus.0)), values)
    }

    /// Whether some position of Nim has it.
    fn is_tame(&self) -> bool {
        matches!((self.0, &self.1[..]), (0, [1, 2, 0]) | (1, [0, 3, 1]))
            || self.1 == [self.0, self.0 ^ 2]
    }
}

impl fmt::Display for Genus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}^", self.0)?;
        self.1.iter().try_for_each(|value| {
            if *value < 10 {
                write!(f, "{value}")
            } else {
                write!(f, "({value})")
            }
        })
    }
}

impl Forms {
    /// The game with no moves.
    const ZERO: Form = Form(0);

    /// A table with only the game that has no moves.
    pub fn new(solver: &Solver) -> Forms {
        let zero = Node {
            options: Vec::new(),
            genus: Genus::of([].iter()),
            heap: Some(0),
            is_tame: true,
            height: 0,
        };
        let (graph, lease) = (Graph::new(solver), solver.store().meter().lease());
        Forms {
            nodes: vec![zero],
            handles: FxHashMap::from_iter([(Vec::new(), Forms::ZERO)]),
            sums: FxHashMap::default(),
            graph,
            terms: FxHashMap::default(),
            lease,
        }
    }

    fn node(&self, g: Form) -> &Node {
        &self.nodes[g.0 as usize]
    }

    /// The genus.
    pub fn genus(&self, g: Form) -> &Genus {
        &self.node(g).genus
    }

    /// Whether it, and every position of its canonical form, has the genus of a position of Nim.
    pub fn is_tame(&self, g: Form) -> bool {
        self.node(g).is_tame
    }

    /// The height of its canonical form.
    pub fn birthday(&self, g: Form) -> u32 {
        self.node(g).height
    }

    /// The canonical form with these options. G equals H if it has all H's options, and H is an option of
    /// each of its others; but it equals 0 only if whoever starts in it wins.
    pub fn game(&mut self, worker: &mut Worker, mut options: Vec<Form>) -> Result<Form> {
        options.sort_unstable();
        options.dedup();
        if let Some(&known) = self.handles.get(&options) {
            return Ok(known);
        }
        let (genus, has) = (
            Genus::of(options.iter().map(|&option| self.genus(option))),
            |g: Form, option: &Form| self.node(g).options.binary_search(option).is_ok(),
        );
        let reduces_to = |&h: &Form| {
            options
                .iter()
                .all(|option| has(h, option) || has(*option, &h))
                && self
                    .node(h)
                    .options
                    .iter()
                    .all(|option| options.binary_search(option).is_ok())
                && (h != Forms::ZERO || genus.at(0) != 0)
        };
        // H is newer than its own options, and older than those that reverse. So the newest option is one of those.
        let newest = options
            .last()
            .map_or(&[][..], |&newest| &self.node(newest).options);
        worker.spend((8 * options.len() + newest.len()) as u64)?;
        let simpler = newest.iter().copied().find(reduces_to);
        let form = simpler.unwrap_or(Form(self.nodes.len() as u32));
        if simpler.is_none() {
            let nodes = || options.iter().map(|&option| self.node(option));
            let heap = Some(options.len() as u64)
                .filter(|&size| nodes().all(|node| node.heap.is_some_and(|heap| heap < size)));
            let (is_tame, height) = (
                genus.is_tame() && nodes().all(|node| node.is_tame),
                1 + nodes().map(|node| node.height).max().unwrap_or(0),
            );
            self.nodes.push(Node {
                options: options.clone(),
                genus,
                heap,
                is_tame,
                height,
            });
        }
        self.lease.grow(256 + 8 * options.len(), worker.budget())?;
        self.handles.insert(options, form);
        Ok(form)
    }

    fn add(&mut self, worker: &mut Worker, g: Form, h: Form) -> Result<Form> {
        let (g, h) = (g.min(h), g.max(h));
        if let Some(&known) = self.sums.get(&(g, h)).or((g == Forms::ZERO).then_some(&h)) {
            return Ok(known);
        }
        let pairs: Vec<_> = [(g, h), (h, g)]
            .into_iter()
            .flat_map(|(moved, other)| {
                self.node(moved)
                    .options
                    .iter()
                    .map(move |&option| (option, other))
            })
            .collect();
        let options = pairs
            .into_iter()
            .map(|(a, b)| worker.deeper(|worker| self.add(worker, a, b)))
            .collect::<Result<_>>()?;
        let sum = self.game(worker, options)?;
        self.lease.force(32);
        self.sums.insert((g, h), sum);
        Ok(sum)
    }

    /// The canonical form of a position, unless the players' moves differ somewhere.
    pub fn of(&mut self, worker: &mut Worker, position: &Position) -> Result<Option<Form>> {
        let sum = self.graph.sum(&worker.poller(), position)?;
        self.of_sum(worker, &sum)
    }

    fn of_sum(&mut self, worker: &mut Worker, terms: &[Term]) -> Result<Option<Form>> {
        let mut total = Forms::ZERO;
        for &term in terms {
            let Some(form) = worker.deeper(|worker| self.of_term(worker, term))? else {
                return Ok(None);
            };
            total = self.add(worker, total, form)?;
        }
        Ok(Some(total))
    }

    fn of_term(&mut self, worker: &mut Worker, term: Term) -> Result<Option<Form>> {
        if let Some(&known) = self.terms.get(&term) {
            return Ok(known);
        }
        let moves = self.graph.term_moves(worker, term)?;
        let mut side = |player: Player| {
            moves[player]
                .iter()
                .map(|sum| self.of_sum(worker, sum))
                .collect::<Result<Option<std::collections::BTreeSet<Form>>>>()
        };
        let options = side(Player::Left)?
            .zip(side(Player::Right)?)
            .filter(|(left, right)| left == right);
        let form = options
            .map(|(options, _)| self.game(worker, Vec::from_iter(options)))
            .transpose()?;
        self.terms.insert(term, form);
        Ok(form)
    }

    /// All forms that are born by a day, which is at most 4.
    pub fn born_by(&mut self, worker: &mut Worker, day: u32) -> Result<Vec<Form>> {
        let mut forms = vec![Forms::ZERO];
        for _ in 0..day {
            let subsets = (0..1u32 << forms.len()).map(|bits| {
                (0..)
                    .zip(&forms)
                    .filter(|(index, _)| bits >> index & 1 == 1)
                    .map(|(_, &form)| form)
                    .collect()
            });
            forms = Vec::from_iter(
                subsets
                    .map(|options| self.game(worker, options))
                    .collect::<Result<std::collections::BTreeSet<_>>>()?,
            );
        }
        Ok(forms)
    }

    /// A Nim heap as its size, and any other form as the list of its options, longest text first.
    pub fn text(&self, worker: &mut Worker, g: Form) -> Result<String> {
        if let Some(size) = self.node(g).heap {
            return Ok(size.to_string());
        }
        let mut options = self
            .node(g)
            .options
            .iter()
            .map(|&option| worker.deeper(|worker| self.text(worker, option)))
            .collect::<Result<Vec<_>>>()?;
        options.sort_by(|a, b| (b.len(), b).cmp(&(a.len(), a)));
        let text = format!("[{}]", options.join(", "));
        worker.spend(text.len() as u64 / 16)?;
        if text.len() > 1 << 24 {
            Err(Limit::Text.into())
        } else {
            Ok(text)
        }
    }
}
