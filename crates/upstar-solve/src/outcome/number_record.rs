//! What the partizan search keeps in the transposition table.
//!
//! A larger number can only help Left. So states that differ only by a number share one entry,
//! which holds the least number with which Left is known to win by starting, and the greatest with
//! which Left is known to lose. The first is the high half of the record's data and the second the
//! low half. A flag for each says whether it is there.

use upstar_value::{Num, Store, Value};

use crate::transposition::{Record, TranspositionTable};

const HAS_WON: u8 = 1;
const HAS_LOST: u8 = 2;
const LOW_HALF: u64 = 0xffff_ffff;

/// A number in 32 bits: the high half of its bits as a value.
#[inline]
fn pack(number: Num) -> u64 {
    Value::number(number).to_bits() >> 32
}

#[inline]
fn unpack(half: u64) -> Num {
    let (_, number) = Value::from_bits(half << 32).less_stop();
    number
}

/// A state as the table sees it.
#[derive(Clone, Copy)]
pub(super) struct KeyedState<'a> {
    /// It is empty for a state that is not kept.
    pub(super) key: &'a [u64],
    pub(super) hash: u64,
    pub(super) number: Num,
}

impl KeyedState<'_> {
    /// Whether Left wins by starting, if the table tells.
    #[inline(always)]
    pub(super) fn look_up(self, table: &TranspositionTable, store: &Store) -> Option<bool> {
        if self.key.is_empty() {
            return None;
        }
        let Record { flags, data } = table.get(self.hash, self.key)?;
        let least_won = unpack(data >> 32);
        let greatest_lost = unpack(data & LOW_HALF);
        if flags & HAS_WON != 0 && store.num_cmp(self.number, least_won).is_ge() {
            Some(true)
        } else if flags & HAS_LOST != 0 && store.num_cmp(self.number, greatest_lost).is_le() {
            Some(false)
        } else {
            None
        }
    }

    /// Stores the result of a search that took `steps`.
    pub(super) fn store(self, table: &TranspositionTable, left_wins: bool, steps: u64) {
        let number = pack(self.number);
        table.update(self.hash, self.key, steps, |old| {
            let Record { flags, data } = old.unwrap_or_default();
            if left_wins {
                Record {
                    flags: flags | HAS_WON,
                    data: number << 32 | data & LOW_HALF,
                }
            } else {
                Record {
                    flags: flags | HAS_LOST,
                    data: data & !LOW_HALF | number,
                }
            }
        });
    }
}
