//! Wythoff's game.

use dashu_int::UBig;
use dashu_int::ops::SquareRoot;
use upstar_value::{Limit, Outcome, Player, Result, Value, Worker};

use crate::{Change, Diagram, Entry, Flow, Host, Move, Ruleset, Setup, Theory, Tuning, Turn};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "wythoff",
        signatures: &[&["first", "second"]],
        rules: "Take any number of counters from one of two heaps, or the same number from both.",
        source: "Wythoff, A modification of the game of Nim, 1907",
        example: [
            "winning_moves(wythoff(10, 15), left)",
            "[take 2 from both, take 1 from the first, take 9 from the second]",
        ],
        build: |arguments| {
            let heaps = [arguments.whole(0, "a heap")?, arguments.whole(1, "a heap")?];
            Ok(Setup::whole(
                Diagram::Heaps(heaps.into()),
                Wythoff,
                heaps,
                |turn: Turn<Wythoff>| {
                    let text = match [0, 1].map(|heap| turn.before[heap] - turn.after[heap]) {
                        [take, 0] => format!("take {take} from the first"),
                        [0, take] => format!("take {take} from the second"),
                        [take, _] => format!("take {take} from both"),
                    };
                    Move {
                        text,
                        change: Change::Whole(Diagram::Heaps(turn.after.into())),
                    }
                },
            ))
        },
    }
}

/// Nim values have no formula, and a table costs the cube of this.
const LARGEST_TABULATED: u64 = 20_000;

/// `n` times the golden ratio, rounded down.
fn golden(n: u64) -> u128 {
    let root = (UBig::from(n).sqr() * 5u8).sqrt();
    (u128::try_from(root).expect("at most 66 bits") + u128::from(n)) / 2
}

/// The lost position whose heaps differ by `difference`, smaller heap first.
fn lost_pair(difference: u64) -> Option<[u64; 2]> {
    let smaller = u64::try_from(golden(difference)).ok()?;
    Some([smaller, smaller.checked_add(difference)?])
}

/// The one heap that makes a lost position with `heap`, unless it is too large for a word.
fn partner(heap: u64) -> Option<u64> {
    // The heap is about φ or φ² times the difference, and 1/φ = φ − 1.
    let over_golden = (golden(heap) - u128::from(heap)) as u64;
    let differences = [over_golden, over_golden + 1, heap - over_golden];
    differences
        .into_iter()
        .filter_map(lost_pair)
        .find_map(|[a, b]| (a == heap).then_some(b).or((b == heap).then_some(a)))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Wythoff;

impl Ruleset for Wythoff {
    type Position = [u64; 2];
    type Move = ();

    const TUNING: Tuning = Tuning::Shared;

    fn moves<B>(
        &self,
        &[a, b]: &[u64; 2],
        _: Player,
        mut visit: impl FnMut((), [u64; 2]) -> Flow<B>,
    ) -> Flow<B> {
        (1..=a.min(b)).try_for_each(|take| visit((), [a - take, b - take]))?;
        (1..=a).try_for_each(|take| visit((), [a - take, b]))?;
        (1..=b).try_for_each(|take| visit((), [a, b - take]))
    }

    fn normalize(&self, [a, b]: [u64; 2]) -> ([u64; 2], bool) {
        ([a.min(b), a.max(b)], false)
    }

    fn is_impartial(&self) -> bool {
        true
    }

    /// A table, with the values met so far in each column and diagonal as sets of bits. The values of
    /// the position's options are noted, since they are asked for next.
    fn theorem(&self, &[a, b]: &[u64; 2], theory: &mut Theory) -> Result<Option<Value>> {
        let [rows, columns] = [a.min(b), a.max(b)];
        match theory.notes.get(&[rows, columns]) {
            Some(known) => return theory.worker.nimber(known).map(Some),
            None if rows == 0 => return theory.worker.nimber(columns).map(Some),
            None if partner(rows) == Some(columns) => return Ok(Some(Value::ZERO)),
            None if columns > LARGEST_TABULATED => return Err(Limit::Table.into()),
            None => {}
        }
        let (words, lease) = (
            (rows + columns) as usize / 64 + 1,
            theory.worker.store().meter().lease(),
        );
        lease.grow(
            8 * words * (2 * columns + rows + 2) as usize,
            theory.worker.budget(),
        )?;
        let mut in_column = vec![0u64; words * (columns as usize + 1)];
        let (mut in_diagonal, mut value) = (vec![0u64; words * (rows + columns + 1) as usize], 0);
        for row in 0..=rows {
            let mut in_row = vec![0u64; words];
            theory.worker.spend(columns * (1 + words as u64 / 64))?;
            for column in 0..=columns {
                let up = &mut in_column[column as usize * words..][..words];
                let slant = &mut in_diagonal[(column + rows - row) as usize * words..][..words];
                let seen = (0..words).map(|word| (word, in_row[word] | up[word] | slant[word]));
                let (word, bits) = seen
                    .into_iter()
                    .find(|&(_, bits)| bits != u64::MAX)
                    .expect("a value is at most the sum of the heaps");
                [&mut in_row[word], &mut up[word], &mut slant[word]]
                    .into_iter()
                    .for_each(|set| *set |= 1 << bits.trailing_ones());
                value = 64 * word as u64 + u64::from(bits.trailing_ones());
                if row == rows || column == columns || rows - row == columns - column {
                    theory.notes.insert(
                        &[row.min(column), row.max(column)],
                        value,
                        theory.worker.budget(),
                    )?;
                }
            }
        }
        theory.worker.nimber(value).map(Some)
    }

    fn known_outcome(&self, &[a, b]: &[u64; 2], _: &mut Worker) -> Result<Option<Outcome>> {
        Ok(Some(if partner(a) == Some(b) {
            Outcome::Previous
        } else {
            Outcome::Next
        }))
    }

    fn moves_to_nimber<B>(
        &self,
        &[a, b]: &[u64; 2],
        nim_value: u64,
        mut visit: impl FnMut((), [u64; 2]) -> Flow<B>,
    ) -> Option<Flow<B>> {
        let slanted = lost_pair(a.abs_diff(b)).map(|[small, large]| {
            if a < b {
                [small, large]
            } else {
                [large, small]
            }
        });
        let lost = [
            slanted,
            partner(b).map(|a| [a, b]),
            partner(a).map(|b| [a, b]),
        ];
        let mut reached = lost
            .into_iter()
            .flatten()
            .filter(|&next| next[0] <= a && next[1] <= b && next != [a, b]);
        (nim_value == 0).then(|| reached.try_for_each(|next| visit((), next)))
    }
}
