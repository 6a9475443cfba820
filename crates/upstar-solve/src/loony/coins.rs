//! Coins on strings. A move cuts a string; whoever frees a coin takes it, and must move again.

use upstar_value::{Result, Worker};

use super::search::{Cut, GROUND, MOST_STRINGS, StringsSearch};

/// A position.
#[derive(Clone, Debug)]
pub struct Coins {
    /// The two ends of each string. The ground is 0, and every other number is a coin.
    pub strings: Vec<[usize; 2]>,
}

/// Runs a search with as few words in a set of strings as will do.
macro_rules! with_search {
    ($coins:expr, $worker:expr, |$search:ident| $work:block) => {
        if $coins.strings.len() <= 64 {
            let $search = &mut StringsSearch::<1>::new($worker, &$coins.strings);
            $work
        } else {
            let $search =
                &mut StringsSearch::<{ MOST_STRINGS / 64 }>::new($worker, &$coins.strings);
            $work
        }
    };
}

impl Coins {
    /// The most strings in a position.
    pub const MOST_STRINGS: usize = MOST_STRINGS;

    /// How many coins are freed by cutting one string.
    pub fn freed_by(&self, string: usize) -> u32 {
        let [a, b] = self.strings[string];
        let ends = if a == b { [a, GROUND] } else { [a, b] };
        let string_count = |coin| self.strings.iter().filter(|s| s.contains(&coin)).count();
        let is_freed = |&coin: &usize| coin != GROUND && string_count(coin) == 1;
        ends.into_iter().filter(is_freed).count() as u32
    }

    /// The value at Nimstring, in which whoever cannot finish a turn loses.
    pub fn nim_value(&self, worker: &mut Worker) -> Result<Option<u64>> {
        with_search!(self, worker, |search| {
            search.nim_value(worker, search.all(), None)
        })
    }

    /// What cutting each string does at Nimstring.
    pub fn nim_cuts(&self, worker: &mut Worker) -> Result<Vec<Cut<Option<u64>>>> {
        with_search!(self, worker, |search| {
            search.cuts(|search, rest| search.nim_value(worker, rest, None))
        })
    }

    /// Which cuts are loony, and so lose whatever is added. This takes no search.
    pub fn loony_cuts(&self, worker: &mut Worker) -> Result<Vec<bool>> {
        let cuts = with_search!(self, worker, |search| {
            search.cuts(|search, rest| Ok(search.is_loony(rest)))
        })?;
        let is_loony = |cut: Cut<bool>| cut.freed == 0 && cut.leaves;
        Ok(cuts.into_iter().map(is_loony).collect())
    }

    /// How many more coins the player to move gets than the other, with best play.
    pub fn margin(&self, worker: &mut Worker) -> Result<i32> {
        with_search!(self, worker, |search| {
            search.margin(worker, search.all(), None)
        })
    }

    /// What cutting each string does to the margin.
    pub fn margin_cuts(&self, worker: &mut Worker) -> Result<Vec<Cut<i32>>> {
        with_search!(self, worker, |search| {
            search.cuts(|search, rest| search.margin(worker, rest, None))
        })
    }
}
