//! Fibonacci Nim.

use upstar_value::{Outcome, Player, Result, Worker};

use crate::{Change, Diagram, Entry, Flow, Host, Move, Ruleset, Setup, Turn};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "fibonacci_nim",
        signatures: &[&["heap", "last?"]],
        rules: "Take at most twice as many counters as were taken last. The first move may take any number but all.",
        source: "Whinihan, Fibonacci Nim, 1963",
        example: [
            "winning_moves(fibonacci_nim(31, last=9), left)",
            "[take 2, take 10]",
        ],
        build: |arguments| {
            let heap = arguments.whole(0, "the heap")?;
            let start = arguments
                .maybe_whole(1, "the last take")?
                .map_or([heap, heap.saturating_sub(1)], |last| after(heap, last));
            Ok(Setup::whole(
                Diagram::Heaps(vec![heap]),
                FibonacciNim,
                start,
                |turn: Turn<FibonacciNim>| {
                    let (from, to) = (turn.before[0], turn.after[0]);
                    Move {
                        text: format!("take {}", from - to),
                        change: Change::Heap { from, to: vec![to] },
                    }
                },
            ))
        },
    }
}

/// The heap, and the most that may be taken from it.
fn after(heap: u64, take: u64) -> [u64; 2] {
    [heap, take.saturating_mul(2).min(heap)]
}

/// Zeckendorf's sum of Fibonacci numbers, no two of them neighbours, smallest first.
fn zeckendorf(mut n: u64) -> Vec<u64> {
    let pairs = std::iter::successors(Some((1u64, 1u64)), |&(a, b)| Some((b, a.checked_add(b)?)));
    let mut terms: Vec<u64> = pairs.map(|(_, number)| number).collect();
    terms.reverse();
    terms.retain(|&term| n.checked_sub(term).map(|rest| n = rest).is_some());
    terms.reverse();
    terms
}

/// The player to move wins exactly when the least term may be taken.
fn is_won([heap, most]: [u64; 2]) -> bool {
    zeckendorf(heap).first().is_some_and(|&least| least <= most)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct FibonacciNim;

impl Ruleset for FibonacciNim {
    type Position = [u64; 2];
    type Move = ();

    fn moves<B>(
        &self,
        &[heap, most]: &[u64; 2],
        _: Player,
        mut visit: impl FnMut((), [u64; 2]) -> Flow<B>,
    ) -> Flow<B> {
        (1..=most).try_for_each(|take| visit((), after(heap - take, take)))
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn known_outcome(&self, position: &[u64; 2], _: &mut Worker) -> Result<Option<Outcome>> {
        Ok(Some(if is_won(*position) {
            Outcome::Next
        } else {
            Outcome::Previous
        }))
    }

    /// A winning take is less than half of every term that it leaves, so it is the sum of the heap's least terms.
    fn moves_to_nimber<B>(
        &self,
        &[heap, most]: &[u64; 2],
        nim_value: u64,
        mut visit: impl FnMut((), [u64; 2]) -> Flow<B>,
    ) -> Option<Flow<B>> {
        let takes = zeckendorf(heap).into_iter().scan(0, |take, term| {
            *take += term;
            (*take <= most).then_some(*take)
        });
        let mut lost = takes
            .map(|take| after(heap - take, take))
            .filter(|&next| !is_won(next));
        (nim_value == 0).then(|| lost.try_for_each(|next| visit((), next)))
    }
}
