//! Nim.

use std::ops::ControlFlow;
use std::sync::Arc;

use upstar_value::Player;

use crate::{Change, Diagram, Entry, Host, Known, Move, Ruleset, Setup};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "nim",
        signatures: &[&["heap"]],
        rules: "Take any number of counters from one heap.",
        source: "Bouton, Nim, a game with a complete mathematical theory, 1901",
        example: ["nim(3) + nim(5)", "*6"],
        build: |arguments| {
            let heap = arguments.whole(0, "the size of the heap")?;
            let namer = |(from, to), _| Move {
                text: format!("take {}", from - to),
                change: Change::Heap { from, to: vec![to] },
            };
            Ok(Setup {
                diagram: Diagram::Heaps(vec![heap]),
                components: vec![H::adopt(Nim, heap, Arc::new(namer))],
            })
        },
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Nim;

impl Ruleset for Nim {
    type Position = u64;
    type Move = (u64, u64);

    fn moves<B>(
        &self,
        &heap: &u64,
        _: Player,
        mut visit: impl FnMut((u64, u64), u64) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        (0..heap).rev().try_for_each(|left| visit((heap, left), left))
    }

    fn closed_form(&self, &heap: &u64) -> Option<Known> {
        Some(Known::Nimber(heap))
    }
}
