//! Wythoff's game.

use dashu_int::UBig;
use dashu_int::ops::SquareRoot;
use upstar_value::Limit;

use super::prelude::*;
use crate::lattice::{Cone, LatticePosition};

pub(super) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "wythoff",
        genre: Genre::Heaps,
        signatures: &[&["first", "second"]],
        rules: "Take any number of counters from one of two heaps, or the same number from both.",
        source: "Wythoff, A modification of the game of Nim, 1907",
        example: [
            "winning_moves(wythoff(10, 15), left)",
            "[take 2 from both, take 1 from the first, take 9 from the second]",
        ],
        sample: &[Sample::Below(14), Sample::Below(14)],
        editor: EDITOR,
        build,
    }
}

const EDITOR: Editor = Editor {
    start: "10, 15",
    controls: &[
        Control::number("First heap"),
        Control::number("Second heap"),
    ],
};

/// Nim values have no formula, and a table costs the cube of this.
const LARGEST_TABULATED: u64 = 20_000;

type Heaps = [u64; 2];

fn build<H: Host>(arguments: Arguments) -> Result<Setup<H>, Refusal> {
    let heaps = [arguments.whole(0, "a heap")?, arguments.whole(1, "a heap")?];
    let diagram = Diagram::Heaps(heaps.into());
    Ok(Setup::whole(diagram, Wythoff, heaps, describe))
}

fn describe(turn: Turn<Wythoff>) -> Move {
    let text = match [0, 1].map(|heap| turn.before[heap] - turn.after[heap]) {
        [take, 0] => format!("take {take} from the first"),
        [0, take] => format!("take {take} from the second"),
        [take, _] => format!("take {take} from both"),
    };
    Move::new(text, Change::Whole(Diagram::Heaps(turn.after.into())))
}

/// `n` times the golden ratio φ, rounded down.
fn golden(n: u64) -> u128 {
    let root = (UBig::from(n).sqr() * 5u8).sqrt();
    (u128::try_from(root).expect("at most 66 bits") + u128::from(n)) / 2
}

/// Wythoff's theorem: the lost position whose heaps differ by d is (⌊dφ⌋, ⌊dφ⌋ + d).
fn lost_pair(difference: u64) -> Option<Heaps> {
    let smaller = u64::try_from(golden(difference)).ok()?;
    Some([smaller, smaller.checked_add(difference)?])
}

/// The one heap that makes a lost position with `heap`, unless it is too large for a word.
fn partner(heap: u64) -> Option<u64> {
    // The heap is about φ or φ² times the difference, and 1/φ = φ − 1.
    let over_golden = (golden(heap) - u128::from(heap)) as u64;
    let differences = [over_golden, over_golden + 1, heap - over_golden];
    for [smaller, larger] in differences.into_iter().filter_map(lost_pair) {
        if smaller == heap {
            return Some(larger);
        }
        if larger == heap {
            return Some(smaller);
        }
    }
    None
}

/// The nim value of two heaps, the smaller first, from a table of all positions below them.
///
/// The values met so far in each row, column and diagonal are sets of bits, so a mex takes a few
/// words. The values of the position's options are noted, since they are asked for next.
fn tabulate([rows, columns]: Heaps, theory: &mut Theory) -> Result<u64, Halt> {
    // A nim value is at most the sum of the heaps.
    let words = (rows + columns) as usize / 64 + 1;
    let column_count = columns as usize + 1;
    let diagonal_count = (rows + columns) as usize + 1;
    let lease = theory.worker.store().meter().lease();
    lease.grow(
        8 * words * (column_count + diagonal_count),
        theory.worker.budget(),
    )?;
    let mut in_columns = vec![0; words * column_count];
    let mut in_diagonals = vec![0; words * diagonal_count];
    let mut nim_value = 0;
    for row in 0..=rows {
        theory.worker.spend(columns * (1 + words as u64 / 64))?;
        let mut in_row = vec![0; words];
        for column in 0..=columns {
            let in_column = &mut in_columns[column as usize * words..][..words];
            let in_diagonal = &mut in_diagonals[(column + rows - row) as usize * words..][..words];
            nim_value = insert_mex(&mut in_row, in_column, in_diagonal);
            if row == rows || column == columns || rows - row == columns - column {
                let key = [row.min(column), row.max(column)];
                theory
                    .notes
                    .insert(&key, nim_value, theory.worker.budget())?;
            }
        }
    }
    Ok(nim_value)
}

/// Finds the least number that is in none of three sets, and puts it in all of them.
fn insert_mex(a: &mut [u64], b: &mut [u64], c: &mut [u64]) -> u64 {
    for (index, ((a, b), c)) in a.iter_mut().zip(b).zip(c).enumerate() {
        let seen = *a | *b | *c;
        if seen != u64::MAX {
            let place = seen.trailing_ones();
            for word in [a, b, c] {
                *word |= 1 << place;
            }
            return 64 * index as u64 + u64::from(place);
        }
    }
    unreachable!("the sets have room for every nim value")
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Wythoff;

impl Ruleset for Wythoff {
    type Position = Heaps;
    type Move = ();

    fn identity(&self) -> Option<RulesId> {
        Some(RulesId::new("wythoff"))
    }

    fn moves<B>(
        &self,
        &[a, b]: &Heaps,
        _: Player,
        mut visit: impl FnMut((), Heaps) -> Flow<B>,
    ) -> Flow<B> {
        for take in 1..=a.min(b) {
            visit((), [a - take, b - take])?;
        }
        for take in 1..=a {
            visit((), [a - take, b])?;
        }
        for take in 1..=b {
            visit((), [a, b - take])?;
        }
        Flow::Continue(())
    }

    fn is_impartial(&self) -> bool {
        true
    }
}

impl Decomposition for Wythoff {
    fn normalize(&self, [a, b]: Heaps) -> Signed<Heaps> {
        Signed::plus([a.min(b), a.max(b)])
    }

    fn on_lattice(&self, heaps: &Heaps) -> Option<LatticePosition> {
        let rays = [[1, 0, 0], [0, 1, 0], [1, 1, 0]].map(Cone::ray);
        LatticePosition::new(&self.identity()?, heaps, rays.into(), None)
    }
}

impl Theorems for Wythoff {
    fn theorem(&self, &[a, b]: &Heaps, theory: &mut Theory) -> Result<Option<Value>, Halt> {
        let [smaller, larger] = [a.min(b), a.max(b)];
        let nim_value = match theory.notes.get(&[smaller, larger]) {
            Some(known) => known,
            None if smaller == 0 => larger,
            None if partner(smaller) == Some(larger) => 0,
            None if larger > LARGEST_TABULATED => return Err(Limit::Table.into()),
            None => tabulate([smaller, larger], theory)?,
        };
        theory.worker.nimber(nim_value).map(Some)
    }

    fn known_outcome(&self, &[a, b]: &Heaps, _: &mut Worker) -> Result<Option<Outcome>, Halt> {
        let outcome = if partner(a) == Some(b) {
            Outcome::Previous
        } else {
            Outcome::Next
        };
        Ok(Some(outcome))
    }

    /// Each diagonal, column and row has one lost position.
    fn moves_to_nimber<B>(
        &self,
        _: &Poller,
        &[a, b]: &Heaps,
        nim_value: u64,
        mut visit: impl FnMut((), Heaps) -> Flow<B>,
    ) -> Result<Option<Flow<B>>, Halt> {
        if nim_value != 0 {
            return Ok(None);
        }
        let mut on_diagonal = lost_pair(a.abs_diff(b));
        if a >= b {
            on_diagonal = on_diagonal.map(|[smaller, larger]| [larger, smaller]);
        }
        let in_column = partner(b).map(|first| [first, b]);
        let in_row = partner(a).map(|second| [a, second]);
        let is_option = |next: &Heaps| next[0] <= a && next[1] <= b && *next != [a, b];
        let lost = [on_diagonal, in_column, in_row].into_iter().flatten();
        Ok(Some(
            lost.filter(is_option).try_for_each(|next| visit((), next)),
        ))
    }
}

impl MoveOrder for Wythoff {}
impl Bounds for Wythoff {}
impl Vetting for Wythoff {}
