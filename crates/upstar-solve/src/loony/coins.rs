//! Coins on strings. A move cuts a string; whoever frees a coin takes it, and must move again.

use upstar_value::{Result, Worker};

use super::search::Search;

/// A position.
#[derive(Clone, Debug)]
pub struct Coins {
    /// The two ends of each string. The ground is 0, and every other number is a coin.
    pub strings: Vec<[usize; 2]>,
}

/// A move, and what it leaves.
#[derive(Clone, Copy, Debug)]
pub struct Cut<T> {
    /// How many coins it frees.
    pub freed: u32,
    /// The value of what is left, for whoever moves next.
    pub leaves: T,
}

impl Cut<i32> {
    /// The coins by which the player who makes it ends ahead.
    pub fn margin(self) -> i32 {
        if self.freed > 0 {
            self.freed as i32 + self.leaves
        } else {
            -self.leaves
        }
    }
}

impl Cut<Option<u64>> {
    /// Whether it wins at Nimstring, when the rest of the sum has this value.
    pub fn wins(self, rest: Option<u64>) -> bool {
        (self.leaves.is_some() && self.leaves == rest) != (self.freed > 0)
    }

    /// Whether it loses whatever is added.
    pub fn is_loony(self) -> bool {
        self.freed == 0 && self.leaves.is_none()
    }
}

/// Runs a search with as few words in a set of strings as will do.
macro_rules! search {
    ($coins:expr, $worker:expr, |$search:ident| $work:expr) => {
        if $coins.strings.len() <= 64 {
            let mut $search = Search::<1>::new($worker, &$coins.strings);
            $work
        } else {
            let mut $search = Search::<{ Coins::MOST_STRINGS / 64 }>::new($worker, &$coins.strings);
            $work
        }
    };
}

impl Coins {
    /// The most strings in a position.
    pub const MOST_STRINGS: usize = 256;

    /// The value at Nimstring, in which whoever cannot finish a turn loses.
    pub fn nim_value(&self, worker: &mut Worker) -> Result<Option<u64>> {
        search!(self, worker, |search| search.nim_value(
            worker,
            search.all(),
            None
        ))
    }

    /// What cutting each string does at Nimstring.
    pub fn nim_cuts(&self, worker: &mut Worker) -> Result<Vec<Cut<Option<u64>>>> {
        search!(self, worker, |search| search
            .cuts(|search, rest| search.nim_value(worker, rest, None)))
    }

    /// Which cuts are loony. This takes no search.
    pub fn loony_cuts(&self, worker: &mut Worker) -> Result<Vec<bool>> {
        let cuts = search!(self, worker, |search| search
            .cuts(|search, rest| Ok((!search.is_loony(rest)).then_some(0))))?;
        Ok(cuts.into_iter().map(Cut::is_loony).collect())
    }

    /// How many more coins the player to move gets than the other, with best play.
    pub fn margin(&self, worker: &mut Worker) -> Result<i32> {
        search!(self, worker, |search| search.margin(
            worker,
            search.all(),
            None
        ))
    }

    /// What cutting each string does to the margin.
    pub fn margin_cuts(&self, worker: &mut Worker) -> Result<Vec<Cut<i32>>> {
        search!(self, worker, |search| search
            .cuts(|search, rest| search.margin(worker, rest, None)))
    }
}
