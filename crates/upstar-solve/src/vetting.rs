//! Examining every position that play can reach, for rules that are not known to be sound.

use rustc_hash::FxHashMap;
use upstar_rules::{Flow, Key, Refusal, Searchable};
use upstar_value::{KeyedTable, Player, Result, Worker, Working};

use crate::Solver;

/// The components that have been found sound.
struct Sound(KeyedTable);

/// Why play from a position cannot be searched, if it cannot: it has a fault or need not end.
pub(crate) fn vet<R: Searchable>(
    solver: &mut Solver,
    rules: &R,
    position: &R::Position,
) -> Result<Option<Refusal>> {
    if rules.is_known_loopfree() {
        return Ok(None);
    }
    let memo = solver
        .engine
        .memo(rules, || Sound(KeyedTable::new(solver.store().meter())));
    // The moves of the position as written are listed too, and it may not be its own one component.
    match rules.fault(&solver.poller(), position)? {
        None => {
            let mut vetting = Vetting {
                rules,
                sound: &memo.1.0,
                open: FxHashMap::default(),
                line: Vec::new(),
                cycle: None,
            };
            Ok(vetting.position(solver, position)?.or(vetting.cycle))
        }
        fault => Ok(fault),
    }
}

struct Vetting<'a, R: Searchable> {
    rules: &'a R,
    sound: &'a KeyedTable,
    /// The components on the way here, each with the length of `line` when it was entered.
    open: FxHashMap<R::Position, usize>,
    line: Vec<R::Move>,
    /// The first cycle. After it, components stay open, and the rest are examined only for faults.
    cycle: Option<Refusal>,
}

impl<R: Searchable> Vetting<'_, R> {
    fn position(&mut self, worker: &mut Worker, position: &R::Position) -> Result<Option<Refusal>> {
        let mut components = smallvec::SmallVec::<[_; 2]>::new();
        self.rules.split(position, |part| {
            components.push(self.rules.normalize(part).0)
        });
        worker.spend(4 + position.length() as u64)?;
        for component in components
            .into_iter()
            .filter(|component| component.with_words(|key| self.sound.get(key)).is_none())
        {
            if let Some(&start) = self.open.get(&component) {
                self.cycle.get_or_insert_with(|| Refusal {
                    is_cycle: true,
                    ..self.rules.describe_cycle(&component, &self.line[start..])
                });
            } else if let Some(refusal) =
                worker.deeper(|worker| self.component(worker, component))?
            {
                return Ok(Some(refusal));
            }
        }
        Ok(None)
    }

    fn component(
        &mut self,
        worker: &mut Worker,
        component: R::Position,
    ) -> Result<Option<Refusal>> {
        worker.poll()?;
        if let Some(fault) = self.rules.fault(&worker.poller(), &component)? {
            return Ok(Some(fault));
        }
        self.open.insert(component.clone(), self.line.len());
        let (rules, lease) = (self.rules, worker.store().meter().lease());
        for &player in &Player::BOTH[..if rules.is_impartial() { 1 } else { 2 }] {
            let mut found = Ok(None);
            let poller = worker.poller();
            let stopped = crate::mixed::each_move(
                &poller,
                rules,
                &component,
                player,
                false,
                &mut |made, next| {
                    lease.force(64 + 8 * next.length());
                    self.line.push(made);
                    found = self.position(worker, &next);
                    self.line.pop();
                    if found == Ok(None) {
                        Flow::Continue(())
                    } else {
                        Flow::Break(())
                    }
                },
            )?;
            if stopped.is_break() {
                return found;
            }
        }
        if self.cycle.is_some() {
            return lease
                .grow(self.open.len() * 128, worker.budget())
                .map(|()| None);
        }
        self.open.remove(&component);
        component
            .with_words(|key| self.sound.insert(key, 1, worker.budget()))
            .map(|()| None)
    }
}
