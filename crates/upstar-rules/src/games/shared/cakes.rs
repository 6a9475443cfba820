//! What Cutcake and Maundy Cake share. Left cuts between columns, and Right between rows.

use std::hash::Hash;

use upstar_value::Dyadic;

use crate::games::prelude::*;

/// Equal pieces of the side that is cut.
#[derive(Clone, Copy)]
pub(crate) struct Slices {
    pub(crate) length: u64,
    pub(crate) count: u64,
}

/// The ways in which a cake may be cut.
pub(crate) trait Cutting: Copy + Eq + Hash + Send + Sync + 'static {
    /// For [`Ruleset::identity`].
    const NAME: &'static str;
    const LONGEST_SIDE: u64;

    /// Visits each way to cut a side.
    fn cuts<B>(side: u64, visit: impl FnMut(&[Slices]) -> Flow<B>) -> Flow<B>;

    /// How many moves ahead is the player who cuts the side `own`; 0 if that player is not ahead.
    fn lead(own: u64, other: u64) -> u64;
}

/// Rows, columns, and how many cakes there are of that size.
type Batch = [u64; 3];

fn batches(position: &Words) -> &[Batch] {
    position.as_chunks().0
}

/// Which batch is cut, and how many batches of pieces are added at the end.
struct Cut {
    batch: usize,
    added: usize,
}

pub(crate) fn setup<H: Host, C: Cutting>(
    cutting: C,
    arguments: Arguments,
) -> Result<Setup<H>, Refusal> {
    let rows = arguments.whole(0, "the number of rows")?;
    let columns = arguments.whole(1, "the number of columns")?;
    if rows.max(columns) > C::LONGEST_SIDE {
        let message = format!("a side of this cake is at most {}", C::LONGEST_SIDE);
        return Err(Refusal::limit(message));
    }
    let mut start = Words::new();
    if rows > 0 && columns > 0 {
        start.extend([rows, columns, 1]);
    }
    let diagram = Diagram::Cakes(batches(&start).into());
    Ok(Setup::whole(diagram, Cakes(cutting), start, |turn| {
        describe(&turn.made, batches(turn.before), batches(turn.after))
    }))
}

fn describe(cut: &Cut, before: &[Batch], after: &[Batch]) -> Move {
    let name = |&[rows, columns, count]: &Batch| match count {
        1 => format!("{rows}x{columns}"),
        _ => format!("{count} of {rows}x{columns}"),
    };
    let [rows, columns, _] = before[cut.batch];
    let pieces: Vec<String> = after[after.len() - cut.added..].iter().map(name).collect();
    let text = format!("cut {rows}x{columns} into {}", pieces.join(" and "));
    Move::new(text, Change::Whole(Diagram::Cakes(after.into())))
}

/// The position without one cake of a batch.
fn without_one(position: &Words, batch: usize) -> Words {
    let mut rest = position.clone();
    let start = 3 * batch;
    rest[start + 2] -= 1;
    if rest[start + 2] == 0 {
        rest.drain(start..start + 3);
    }
    rest
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cakes<C>(C);

impl<C: Cutting> Ruleset for Cakes<C> {
    /// One [`Batch`] after another.
    type Position = Words;
    type Move = Cut;

    fn identity(&self) -> Option<RulesId> {
        Some(RulesId::new(C::NAME))
    }

    fn moves<B>(
        &self,
        position: &Words,
        player: Player,
        mut visit: impl FnMut(Cut, Words) -> Flow<B>,
    ) -> Flow<B> {
        let all = batches(position);
        for (batch, &[rows, columns, _]) in all.iter().enumerate() {
            let is_repeated = all[..batch]
                .iter()
                .any(|earlier| earlier[..2] == [rows, columns]);
            if is_repeated {
                continue;
            }
            C::cuts(player.pick(columns, rows), |slices| {
                let mut next = without_one(position, batch);
                for &Slices { length, count } in slices {
                    next.extend(player.pick([rows, length, count], [length, columns, count]));
                }
                let added = slices.len();
                visit(Cut { batch, added }, next)
            })?;
        }
        Flow::Continue(())
    }
}

impl<C: Cutting> Decomposition for Cakes<C> {
    fn split(&self, position: &Words, mut visit: impl FnMut(Words)) {
        for &[rows, columns, count] in batches(position) {
            if rows > 1 || columns > 1 {
                for _ in 0..count {
                    visit(Words::from_slice(&[rows, columns, 1]));
                }
            }
        }
    }
}

impl<C: Cutting> Theorems for Cakes<C> {
    /// Every cake is an integer.
    fn theorem(&self, position: &Words, theory: &mut Theory) -> Result<Option<Value>, Halt> {
        theory.worker.spend(16 * position.len() as u64)?;
        let mut total = 0;
        for &[rows, columns, count] in batches(position) {
            let lead = i128::from(C::lead(columns, rows)) - i128::from(C::lead(rows, columns));
            total += lead * i128::from(count);
        }
        let number = theory.worker.store().num(&Dyadic::integer(total));
        Ok(Some(Value::number(number)))
    }
}

impl<C: Cutting> MoveOrder for Cakes<C> {}
impl<C: Cutting> Bounds for Cakes<C> {}
impl<C: Cutting> Vetting for Cakes<C> {}
