//! Canonical forms of stoppers. Dominated and reversible options go as in a short game, and then
//! equal positions are *fused*, which leaves one graph for each value.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::arena::Positions;
use super::draft::{Draft, Id, Link, linked, strong_components};
use super::order::Order;
use super::stopper::{Node, Stopper};
use crate::{ByPlayer, Options, Player, Result, Worker};

/// The stoppers of one operation, among which equal canonical forms have equal numbers.
pub(super) struct StopperArena {
    pub(super) positions: Positions,
    order: Order,
    /// The canonical forms that are not short, by their sorted options.
    by_options: FxHashMap<ByPlayer<Vec<Id>>, Id>,
    /// Those that lie on a cycle, by how many options each player has.
    cyclic: FxHashMap<ByPlayer<usize>, Vec<Id>>,
}

impl StopperArena {
    pub(super) fn new(worker: &Worker) -> StopperArena {
        StopperArena {
            positions: Positions::new(worker),
            order: Order::default(),
            by_options: FxHashMap::default(),
            cyclic: FxHashMap::default(),
        }
    }

    /// Whether `g` is at least as good as `h` for `player`.
    pub(super) fn at_least(
        &mut self,
        worker: &mut Worker,
        player: Player,
        g: Id,
        h: Id,
    ) -> Result<bool> {
        self.order
            .at_least(worker, &mut self.positions, player, g, h)
    }

    /// The number of a canonical form from elsewhere. It needs fusing, but no simplifying.
    pub(super) fn enter(&mut self, worker: &mut Worker, stopper: &Stopper) -> Result<Id> {
        if let Some(g) = stopper.0[0].as_short() {
            return Ok(self.positions.short(g));
        }
        let drafts = self.drafts_of(&stopper.0);
        let ids = self.positions.append(&drafts);
        Ok(self.fuse(worker, ids)?[0])
    }

    /// A draft for each node. That of a short value is blank, and only keeps the indices in step,
    /// since links go to the value itself.
    pub(super) fn drafts_of(&mut self, nodes: &[Node]) -> Vec<Draft> {
        let mut links = Vec::new();
        for (index, node) in nodes.iter().enumerate() {
            links.push(match node {
                Node::Short(g) => Link::Canonical(self.positions.short(*g)),
                Node::Loopy(_) => Link::Draft(index),
            });
        }
        let draft = |node: &Node| match node {
            Node::Short(_) => Draft::default(),
            Node::Loopy(options) => linked(options, |option| links[option]),
        };
        nodes.iter().map(draft).collect()
    }

    /// The canonical forms of drafts that are stoppers.
    pub(super) fn canonical_forms(
        &mut self,
        worker: &mut Worker,
        drafts: &[Draft],
    ) -> Result<Vec<Id>> {
        let ids = self.positions.append(drafts);
        for id in ids.clone() {
            for player in Player::BOTH {
                self.simplify(worker, id, player)?;
            }
        }
        self.fuse(worker, ids)
    }

    /// Drops a player's dominated options and bypasses reversible ones. That is sound in a stopper,
    /// and it ends, since a bypass goes further along a line of alternating moves.
    fn simplify(&mut self, worker: &mut Worker, id: Id, player: Player) -> Result<()> {
        loop {
            let mut options = ByPlayer::clone(&self.positions.loopy_options(id));
            options[player] = self.undominated(worker, player, &options[player])?;
            let has_changed = self.bypass_one(worker, id, player, &mut options[player])?;
            self.positions.set_options(id, options);
            if !has_changed {
                return Ok(());
            }
        }
    }

    fn undominated(
        &mut self,
        worker: &mut Worker,
        player: Player,
        options: &[Id],
    ) -> Result<Vec<Id>> {
        let mut kept = Vec::new();
        'options: for &option in options {
            for index in (0..kept.len()).rev() {
                if self.at_least(worker, player, kept[index], option)? {
                    continue 'options;
                }
                if self.at_least(worker, player, option, kept[index])? {
                    kept.remove(index);
                }
            }
            kept.push(option);
        }
        Ok(kept)
    }

    /// Bypasses the first reversible one of `player`'s options in `id`, and says if there was one.
    fn bypass_one(
        &mut self,
        worker: &mut Worker,
        id: Id,
        player: Player,
        options: &mut Vec<Id>,
    ) -> Result<bool> {
        for index in 0..options.len() {
            for &reply in &self.positions.options(worker, options[index])?[player.opponent()] {
                if self.at_least(worker, player, id, reply)? {
                    let further = self.positions.options(worker, reply)?;
                    options.splice(index..=index, further[player].iter().copied());
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Finds the one canonical form for each of some simplified positions.
    ///
    /// Equal ones have equal options. So once its options are fused, a position is found by looking
    /// them up. Only on a cycle, where no position comes first, does it take comparisons.
    fn fuse(&mut self, worker: &mut Worker, ids: Range<Id>) -> Result<Vec<Id>> {
        let index_of = |id: Id| ids.contains(&id).then(|| (id - ids.start) as usize);
        let lists: Vec<_> = ids
            .clone()
            .map(|id| self.positions.loopy_options(id))
            .collect();
        let successors = |index: usize| {
            let options = lists[index].0.iter().flatten();
            options.filter_map(|&option| index_of(option))
        };
        let mut forms: Vec<Id> = ids.clone().collect();
        for component in strong_components(lists.len(), successors) {
            let first = component[0];
            let is_cycle = component.len() > 1 || successors(first).any(|next| next == first);
            if is_cycle {
                for &index in &component {
                    forms[index] = self.cyclic_form(worker, forms[index])?;
                }
            }
            for index in component {
                let fused = |&option: &Id| index_of(option).map_or(option, |other| forms[other]);
                let options = ByPlayer::from_fn(|player| {
                    let mut options: Vec<Id> = lists[index][player].iter().map(fused).collect();
                    options.sort_unstable();
                    options
                });
                worker.spend(8)?;
                self.positions
                    .set_options(ids.start + index as Id, options.clone());
                forms[index] = self.form_with_options(worker, options, forms[index])?;
            }
        }
        Ok(forms)
    }

    /// The canonical form with these fused options. If it is new, `candidate` becomes it.
    fn form_with_options(
        &mut self,
        worker: &mut Worker,
        options: ByPlayer<Vec<Id>>,
        candidate: Id,
    ) -> Result<Id> {
        let short_values = |side: &Vec<Id>| -> Option<Options> {
            side.iter()
                .map(|&option| self.positions.as_short(option))
                .collect()
        };
        Ok(match options.0.each_ref().map(short_values) {
            [Some(left), Some(right)] => self.positions.short(worker.game(&left, &right)?),
            _ => *self.by_options.entry(options).or_insert(candidate),
        })
    }

    /// The form on a cycle that equals this one, which may be itself.
    fn cyclic_form(&mut self, worker: &mut Worker, id: Id) -> Result<Id> {
        let options = self.positions.loopy_options(id);
        let widths = ByPlayer::from_fn(|player| options[player].len());
        for other in self.cyclic.get(&widths).cloned().unwrap_or_default() {
            if self.at_least(worker, Player::Left, id, other)?
                && self.at_least(worker, Player::Right, id, other)?
            {
                return Ok(other);
            }
        }
        self.cyclic.entry(widths).or_default().push(id);
        Ok(id)
    }
}
