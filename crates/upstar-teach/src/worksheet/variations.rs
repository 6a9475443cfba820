//! The last questions on a game of one heap, which try a wrong strategy and then other rules.

use std::cmp::Reverse;
use std::ops::Range;

use fastrand::Rng;
use upstar_draw::Page;
use upstar_game::{Game, Referee, Result};
use upstar_value::{PlayConvention, Player};

use super::sheet::Sheet;
use crate::change::compare_sizes;
use crate::family::{Family, FixedRules};
use crate::rule::{NamedRule, Rule};
use crate::strategy::test_sizes;
use crate::words::row;

/// The player whom a sheet calls "you".
pub(super) const PUPIL: Player = Player::Left;
pub(super) const STEPS_FOR_A_SIZE: u64 = 5_000_000;
const STEPS_FOR_A_CHANGE: u64 = 4 * STEPS_FOR_A_SIZE;
/// The multiples that a friend might think it right to leave.
const TEMPTING_MODULI: Range<u64> = 2..7;
/// The rule to refute is one of so many that last longest.
const MOST_TEMPTING: usize = 2;

/// A table with a mark for each size from 0.
pub(super) fn write_size_table(page: &mut Page, marks: impl Iterator<Item = &'static str>) {
    let mut headings = row!["Size"];
    let mut row = row!["W or L"];
    for (size, mark) in marks.enumerate() {
        headings.push(size.to_string());
        row.push(mark.into());
    }
    page.table(&headings, vec![row]);
}

struct RefutedRule {
    rule: NamedRule,
    /// The first size at which it fails.
    size: u64,
    findings: Page,
}

/// A rule is tempting if it works for the first few sizes.
pub(super) fn refute_a_rule(
    referee: &mut Referee,
    sheet: &mut Sheet,
    family: &mut Family,
    last: u64,
    rng: &mut Rng,
) -> Result<()> {
    let mut candidates = vec![NamedRule::Most, NamedRule::Least];
    candidates.extend(TEMPTING_MODULI.map(|modulus| NamedRule::Remainder {
        remainder: 0,
        modulus,
    }));

    let sample = family.at(referee.solver(), last)?;
    let mut refuted = Vec::new();
    for rule in candidates {
        // A proof for all sizes would go past those of the sheet.
        let unproved = Rule {
            periodicity: None,
            ..rule.rule(&sample)
        };
        let tested = referee.attempt(STEPS_FOR_A_SIZE, |referee| {
            test_sizes(referee, family, unproved, PUPIL, Some(last))
        })?;
        if let Some(draft) = tested
            && let Some(size) = draft.facts.counterexample.and_then(|found| found.size)
        {
            refuted.push(RefutedRule {
                rule,
                size,
                findings: draft.findings,
            });
        }
    }
    refuted.sort_by_key(|refuted| Reverse(refuted.size));
    refuted.truncate(MOST_TEMPTING);

    if let Some(RefutedRule { rule, findings, .. }) = rng.choice(refuted) {
        let question = format!(
            "A friend says that the way to win is to {}. Find the smallest start that can be won, \
             but not by that rule. Show a game in which the rule fails.",
            rule.name(&sample)
        );
        sheet.ask("Refute a tempting rule", question);
        sheet.room(3);
        sheet.answer_with(findings);
    }
    Ok(())
}

fn other_convention(convention: PlayConvention) -> PlayConvention {
    match convention {
        PlayConvention::Misere => PlayConvention::Normal,
        _ => PlayConvention::Misere,
    }
}

fn under_other_convention(game: &Game) -> Game {
    match game.position() {
        Some(position) => Game::under(other_convention(game.convention()), position.clone()),
        None => game.clone(),
    }
}

/// Asks for the table up to `last` again, with normal play and misère play changing places.
pub(super) fn change_one_rule(
    referee: &mut Referee,
    sheet: &mut Sheet,
    family: &mut Family,
    last: u64,
) -> Result<()> {
    let mut old_games = Vec::new();
    for size in 0..=last {
        old_games.push(family.at(referee.solver(), size)?);
    }
    let mut varied = Family {
        make: &mut |_, size| Ok(under_other_convention(&old_games[size as usize])),
        fixed_rules: family.fixed_rules.clone().map(|old| FixedRules {
            convention: other_convention(old.convention),
            ..old
        }),
    };
    let compared = referee.attempt(STEPS_FOR_A_CHANGE, |referee| {
        compare_sizes(referee, family, &mut varied, PUPIL, Some(last))
    })?;
    let Some(draft) = compared else {
        return Ok(());
    };

    let result = if old_games[0].is_misere() {
        "wins"
    } else {
        "loses"
    };
    let question = format!(
        "Now whoever makes the last move {result}, and all else is as before. Fill in the table \
         again. Where does it first differ? Why does the old way to win not work there?"
    );
    sheet.ask("Change one rule", question);
    write_size_table(&mut sheet.questions, old_games.iter().map(|_| ""));
    sheet.room(3);
    sheet.answer_with(draft.findings);
    Ok(())
}
