//! The questions with a table to fill in: under the game's own rules, and with one changed.

use super::Writer;
use crate::classroom::change::write_first_difference;
use crate::classroom::setup::{Layout, Takes};
use crate::classroom::solution::Solution;
use crate::classroom::table::Filling;
use crate::words::list;

/// The largest piles in a table on paper: with two piles, and with more, of which it has three.
const LARGEST_OF_TWO: u64 = 12;
const LARGEST_OF_MORE: [u64; 3] = [4, 4, 2];
/// The take that is added or dropped is at most this, so that it shows early in the table.
const LARGEST_CHANGED_TAKE: u64 = 6;

impl Writer {
    /// The game with piles that are small enough for a table on paper.
    fn tabled(&self) -> Solution {
        let limits = match self.solution.setup.start.len() {
            1 => return self.solution.clone(),
            2 => &[LARGEST_OF_TWO; 2][..],
            _ => &LARGEST_OF_MORE[..],
        };
        self.solution.changed(|setup| {
            let piles = setup.start.iter().zip(limits);
            setup.start = piles.map(|(&count, &most)| count.min(most)).collect();
        })
    }

    fn write_table(&mut self, solution: &Solution) {
        let name = match solution.setup.layout {
            Layout::Piles => "Counters",
            Layout::Target(_) => "Total",
        };
        let table = solution.table();
        table.write(name, Filling::Blank, &mut self.sheet.questions);
        table.write(name, Filling::Answers, &mut self.sheet.answers);
    }

    pub(super) fn find_the_pattern(&mut self) {
        let tabled = self.tabled();
        let mut question = tabled.table().instruction().to_owned();
        if tabled.setup.start != self.solution.setup.start {
            let piles = list(&tabled.setup.start, "and");
            question +=
                &format!(" To fit on the page, the table goes only up to piles of {piles}.");
        }
        if tabled.setup.start.len() < self.solution.setup.start.len() {
            question += " The other piles are empty.";
        }
        let trap = tabled.setup.vocabulary().trap;
        question += &format!(" What pattern do the {trap}s make?");
        self.sheet.ask("Find the pattern", question);
        self.write_table(&tabled);
        tabled
            .general_idea()
            .write_pattern(&tabled, &mut self.sheet.answers);
        self.sheet.room(2);
    }

    /// The takes with one more or one fewer, and the words for that, unless none would be left.
    fn toggled_takes(&mut self) -> Option<(Takes, String)> {
        let setup = &self.solution.setup;
        let Takes::Listed(takes) = &setup.takes else {
            return None;
        };
        let largest = takes.last().map_or(1, |last| last + 1);
        let amount = self
            .rng
            .u64(1..=largest.min(LARGEST_CHANGED_TAKE).min(setup.size().max(1)));
        let mut takes = takes.clone();
        let status = match takes.binary_search(&amount) {
            Ok(place) => {
                takes.remove(place);
                "no longer"
            }
            Err(place) => {
                takes.insert(place, amount);
                "also"
            }
        };
        let words = format!("you may {status} {} {amount}", setup.vocabulary().take);
        (!takes.is_empty()).then_some((Takes::Listed(takes), words))
    }

    /// Two times in three, a take is added or dropped. Otherwise the last move changes its meaning.
    pub(super) fn change_one_rule(&mut self) {
        let old = self.tabled();
        let toggled = self.toggled_takes().filter(|_| self.rng.u8(..3) > 0);
        let (new, words) = match toggled {
            Some((takes, words)) => (old.changed(|setup| setup.takes = takes), words),
            None => {
                let last_move = old.setup.last_move.opposite();
                let words = format!("the last move {}", last_move.verb());
                (old.changed(|setup| setup.last_move = last_move), words)
            }
        };
        let question = format!(
            "Now {words}, and everything else stays the same. Fill in the table again. If a box \
             has changed, choose one and say why."
        );
        self.sheet.ask("Change one rule", question);
        self.write_table(&new);
        self.sheet.room(2);
        write_first_difference(&old, &new, &mut self.sheet.answers);
    }
}
