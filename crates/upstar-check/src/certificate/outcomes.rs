//! The period of the outcomes in a heap game whose moves never split a heap, partizan or not.
//!
//! Let t be the largest take. The outcome of each heap past t follows from those of the t heaps
//! before it, by one rule. So once t outcomes in a row recur, all later ones do. There is no strategy
//! to give, and the checker works the outcomes out itself.

use super::checker::Checker;
use super::families::Repetition;
use super::syntax::{Ending, Label};
use super::vetting::Vetting;
use super::wording::{Claim, Wording};
use crate::fault::{Result, invalid, require};
use crate::rules::{Code, Extra};
use crate::{Meter, Side};

/// Whether Left wins by starting, and whether Right does.
type Outcome = [bool; 2];

/// Those of the heaps from 0, where each player has a code.
fn outcomes(codes: [&Code; 2], count: u64, ending: Ending, meter: &Meter) -> Result<Vec<Outcome>> {
    let mut outcomes: Vec<Outcome> = Vec::new();
    for heap in 0..count {
        let mut outcome = Outcome::default();
        for (side, code) in Side::BOTH.into_iter().zip(codes) {
            let mut has_move = false;
            code.each_move(heap, meter, |left| {
                has_move = true;
                let rest = left.first().map_or(0, |&rest| rest as usize);
                outcome[side as usize] |= !outcomes[rest][side.opponent() as usize];
                Ok(meter.spend(1)?)
            })?;
            outcome[side as usize] |= !has_move && ending == Ending::Misere;
        }
        meter.keep(4 * size_of::<Outcome>())?;
        outcomes.push(outcome);
    }
    Ok(outcomes)
}

impl Checker<'_> {
    pub(super) fn claim_outcome_period(&self, ruleset: Label, least: Repetition) -> Result<Claim> {
        let rules = &self.rulesets[ruleset.earlier(&self.rulesets, "ruleset")?].rules;
        let game = rules.heap_game();
        let game = game.ok_or_else(|| invalid("this claim is about a heap game with a code"))?;
        let codes = Side::BOTH.map(|side| game.code_of(side));
        let has_window = |code: &Code| {
            code.most_heaps() == 1 && code.cycle.is_none() && code.extra == Extra::None
        };
        require(
            codes.into_iter().all(has_window),
            "this claim needs finitely many takes, none of which splits a heap",
        )?;
        let Repetition { start, period } = least;
        require(period > 0, "a period is at least 1")?;

        // A move to 0 has rules of its own, so the window lies past that heap.
        let window = codes[0].last_take().max(codes[1].last_take());
        let end = start.max(1) + window.max(period);
        let table = outcomes(codes, end + period, self.ending, self.meter)?;
        let repeats = |from: u64, step: u64| -> Result<bool> {
            self.meter.spend(table.len())?;
            let is_alike = |heap: u64| table[heap as usize] == table[(heap + step) as usize];
            Ok((from..end).all(is_alike))
        };
        require(repeats(start, period)?, "the outcomes do not repeat so")?;
        require(
            start == 0 || !repeats(start - 1, period)?,
            "the pattern begins earlier",
        )?;
        for divisor in (1..period).filter(|&divisor| period.is_multiple_of(divisor)) {
            require(!repeats(start, divisor)?, "there is a shorter period")?;
        }
        let name = game.name(self.meter)?;
        Ok(Wording::new(self, Vetting::Complete).outcome_period(&name, least))
    }
}
