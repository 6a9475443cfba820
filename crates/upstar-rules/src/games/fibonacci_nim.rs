//! Fibonacci Nim.

use super::prelude::*;

pub(super) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "fibonacci_nim",
        genre: Genre::Heaps,
        signatures: &[&["heap", "last?"]],
        rules: "Take at most twice as many counters as were taken last. The first move may take \
                any number but all.",
        source: "Whinihan, Fibonacci Nim, 1963",
        example: [
            "winning_moves(fibonacci_nim(31, last=9), left)",
            "[take 2, take 10]",
        ],
        sample: &[Sample::Below(25), Sample::Below(4)],
        editor: EDITOR,
        build,
    }
}

const EDITOR: Editor = Editor {
    start: "11",
    controls: &[
        Control::number("Heap"),
        Control::OptionalNumber { label: "Last take" },
    ],
};

fn build<H: Host>(arguments: Arguments) -> Result<Setup<H>, Refusal> {
    let heap = arguments.whole(0, "the heap")?;
    let start = match arguments.maybe_whole(1, "the last take")? {
        Some(last) => after_take(heap, last),
        None => [heap, heap.saturating_sub(1)],
    };
    let diagram = Diagram::Heaps(vec![heap]);
    Ok(Setup::whole(diagram, FibonacciNim, start, describe))
}

fn describe(turn: Turn<FibonacciNim>) -> Move {
    let [from, _] = *turn.before;
    let [to, _] = *turn.after;
    let change = Change::Heap { from, to: vec![to] };
    Move::new(format!("take {}", from - to), change)
}

/// The heap, and the most that may be taken from it.
type Position = [u64; 2];

/// The position in which a take has just left this heap.
fn after_take(heap: u64, take: u64) -> Position {
    [heap, take.saturating_mul(2).min(heap)]
}

/// Zeckendorf's representation: Fibonacci numbers, no two of them neighbours, that add up to `n`.
/// They are chosen greedily, and returned smallest first.
fn zeckendorf(mut n: u64) -> Vec<u64> {
    let pairs = std::iter::successors(Some((1u64, 1u64)), |&(a, b)| Some((b, a.checked_add(b)?)));
    let fibonacci: Vec<u64> = pairs.map(|(_, number)| number).collect();
    let mut terms = Vec::new();
    for &term in fibonacci.iter().rev() {
        if term <= n {
            n -= term;
            terms.push(term);
        }
    }
    terms.reverse();
    terms
}

/// Whinihan's theorem: the player to move wins exactly when the least term may be taken.
fn is_won([heap, most]: Position) -> bool {
    zeckendorf(heap).first().is_some_and(|&least| least <= most)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct FibonacciNim;

impl Ruleset for FibonacciNim {
    type Position = Position;
    type Move = ();

    const TUNING: Tuning = Tuning::Values;

    fn identity(&self) -> Option<RulesId> {
        Some(RulesId::new("fibonacci_nim"))
    }

    fn moves<B>(
        &self,
        &[heap, most]: &Position,
        _: Player,
        mut visit: impl FnMut((), Position) -> Flow<B>,
    ) -> Flow<B> {
        for take in 1..=most {
            visit((), after_take(heap - take, take))?;
        }
        Flow::Continue(())
    }

    fn is_impartial(&self) -> bool {
        true
    }
}

impl Theorems for FibonacciNim {
    fn known_outcome(&self, position: &Position, _: &mut Worker) -> Result<Option<Outcome>, Halt> {
        let outcome = if is_won(*position) {
            Outcome::Next
        } else {
            Outcome::Previous
        };
        Ok(Some(outcome))
    }

    /// A winning take is less than half of every term that it leaves, so it is the sum of the
    /// heap's least terms.
    fn moves_to_nimber<B>(
        &self,
        _: &Poller,
        &[heap, most]: &Position,
        nim_value: u64,
        mut visit: impl FnMut((), Position) -> Flow<B>,
    ) -> Result<Option<Flow<B>>, Halt> {
        if nim_value != 0 {
            return Ok(None);
        }
        let takes = zeckendorf(heap).into_iter().scan(0, |take, term| {
            *take += term;
            (*take <= most).then_some(*take)
        });
        let options = takes.map(|take| after_take(heap - take, take));
        let mut lost = options.filter(|&next| !is_won(next));
        Ok(Some(lost.try_for_each(|next| visit((), next))))
    }
}

impl Decomposition for FibonacciNim {}
impl MoveOrder for FibonacciNim {}
impl Bounds for FibonacciNim {}
impl Vetting for FibonacciNim {}
