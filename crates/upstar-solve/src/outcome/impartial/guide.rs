//! The impartial search as a [`Guide`].

use smallvec::SmallVec;
use upstar_rules::{Key, Searchable, Signed};
use upstar_value::{Result, Value, Worker};

use super::ImpartialSearch;
use super::order::WORK_FOR_OTHERS;
use super::record::NimRecord;
use crate::guide::{Effort, Guide, GuidedPosition, Prospect};
use crate::scheduler::Stop;

impl<R: Searchable> ImpartialSearch<'_, R> {
    /// What the table knows of some positions beside a Nim heap.
    fn look_at(&mut self, positions: &[R::Position], mut heap: u64) -> Prospect {
        let components = self.components(positions);
        let Some((largest, others)) = components.split_last() else {
            return Prospect::decided(heap == 0);
        };
        let record = self.known(largest);
        for other in others {
            let NimRecord::Exact(value) = self.known(other) else {
                let score = self.score(&largest.position, record, heap);
                return Prospect::Open(score + WORK_FOR_OTHERS);
            };
            heap ^= value;
        }
        match record.equals(heap) {
            Some(is_zero) => Prospect::decided(is_zero),
            None => Prospect::Open(self.score(&largest.position, record, heap)),
        }
    }
}

impl<R: Searchable> Guide for ImpartialSearch<'_, R> {
    fn prospect(
        &mut self,
        worker: &mut Worker,
        terms: &[Signed<&GuidedPosition>],
        value: Value,
        effort: Effort,
    ) -> Result<Prospect> {
        let unpack = |term: &Signed<&GuidedPosition>| Key::unpack(&term.game.0);
        let positions: SmallVec<[R::Position; 2]> = terms.iter().map(unpack).collect();
        let heap = worker.store().as_nimber(value);
        let heap = heap.expect("an impartial guide is given only nimbers");
        if effort != Effort::Search {
            return Ok(self.look_at(&positions, heap));
        }
        let first_player_wins = self.wins_sum(worker, &positions, heap);
        Ok(Prospect::decided(
            !first_player_wins.map_err(Stop::into_halt)?,
        ))
    }

    fn value(&mut self, worker: &mut Worker, position: &GuidedPosition) -> Result<Value> {
        let mut nim_sum = 0;
        for component in self.components(&[Key::unpack(&position.0)]) {
            let nim_value = self.nim_value(worker, &component);
            nim_sum ^= nim_value.map_err(Stop::into_halt)?;
        }
        worker.nimber(nim_sum)
    }

    fn weight(&self, position: &GuidedPosition) -> u32 {
        self.rules.weight(&Key::unpack(&position.0))
    }

    fn is_small(&self, position: &GuidedPosition) -> bool {
        self.rules.is_small(&Key::unpack(&position.0))
    }
}
