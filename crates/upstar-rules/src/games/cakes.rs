//! What Cutcake and Maundy Cake share. Left cuts between columns, and Right between rows.

use std::hash::Hash;

use upstar_value::{Dyadic, Player, Result, Value};

use crate::{
    Arguments, Change, Diagram, Flow, Host, Move, Refusal, Ruleset, Setup, Theory, Tuning, Turn,
    Words,
};

/// A length, and how many pieces have it.
pub(super) type Slices = [u64; 2];

pub(super) trait Cutting: Copy + Eq + Hash + Send + Sync + 'static {
    const LONGEST_SIDE: u64;

    /// Visits each way to cut a side.
    fn cuts<B>(side: u64, visit: impl FnMut(&[Slices]) -> Flow<B>) -> Flow<B>;

    /// How many moves ahead is the player who cuts the side `own`, or 0 if that player is not ahead.
    fn lead(own: u64, other: u64) -> u64;
}

pub(super) fn setup<H: Host, C: Cutting>(
    cutting: C,
    arguments: Arguments,
) -> std::result::Result<Setup<H>, Refusal> {
    let (rows, columns) = (
        arguments.whole(0, "the number of rows")?,
        arguments.whole(1, "the number of columns")?,
    );
    if rows.max(columns) > C::LONGEST_SIDE {
        return Err(Refusal::limit(format!(
            "a side of this cake is at most {}",
            C::LONGEST_SIDE
        )));
    }
    let start: Words = if rows == 0 || columns == 0 {
        Words::new()
    } else {
        [rows, columns, 1][..].into()
    };
    Ok(Setup::whole(
        Diagram::Cakes(cakes(&start).into()),
        Cakes(cutting),
        start,
        |turn: Turn<Cakes<C>>| {
            let ((index, kinds), after) = (turn.made, cakes(turn.after));
            let name = |&[rows, columns, count]: &[u64; 3]| {
                format!(
                    "{}{rows}x{columns}",
                    if count > 1 {
                        format!("{count} of ")
                    } else {
                        String::new()
                    }
                )
            };
            let ([rows, columns, _], pieces) = (
                cakes(turn.before)[index],
                after[after.len() - kinds..].iter().map(name),
            );
            Move {
                text: format!(
                    "cut {rows}x{columns} into {}",
                    pieces.collect::<Vec<_>>().join(" and ")
                ),
                change: Change::Whole(Diagram::Cakes(after.into())),
            }
        },
    ))
}

/// Rows, columns and a count.
fn cakes(words: &Words) -> &[[u64; 3]] {
    words.as_chunks().0
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cakes<C>(C);

impl<C: Cutting> Ruleset for Cakes<C> {
    type Position = Words;
    /// Which cake, and how many sizes of piece are added at the end.
    type Move = (usize, usize);

    const TUNING: Tuning = Tuning::Shared;

    fn moves<B>(
        &self,
        position: &Words,
        player: Player,
        mut visit: impl FnMut(Self::Move, Words) -> Flow<B>,
    ) -> Flow<B> {
        let (all, side) = (cakes(position), player.pick(1, 0));
        (0..all.len())
            .filter(|&index| all[..index].iter().all(|cake| cake[..2] != all[index][..2]))
            .try_for_each(|index| {
                C::cuts(all[index][side], |slices| {
                    let mut next = position.clone();
                    next[3 * index + 2] -= 1;
                    if next[3 * index + 2] == 0 {
                        next.drain(3 * index..3 * index + 3);
                    }
                    for &[length, count] in slices {
                        next.extend(player.pick(
                            [all[index][0], length, count],
                            [length, all[index][1], count],
                        ));
                    }
                    visit((index, slices.len()), next)
                })
            })
    }

    fn split(&self, position: &Words, mut visit: impl FnMut(Words)) {
        for &[rows, columns, count] in cakes(position).iter().filter(|cake| cake[..2] != [1, 1]) {
            (0..count).for_each(|_| visit([rows, columns, 1][..].into()));
        }
    }

    fn theorem(&self, position: &Words, theory: &mut Theory) -> Result<Option<Value>> {
        let lead = |&[rows, columns, count]: &[u64; 3]| {
            (i128::from(C::lead(columns, rows)) - i128::from(C::lead(rows, columns)))
                * i128::from(count)
        };
        theory.worker.spend(16 * position.len() as u64)?;
        Ok(Some(Value::number(theory.worker.store().num(
            &Dyadic::integer(cakes(position).iter().map(lead).sum::<i128>()),
        ))))
    }
}
