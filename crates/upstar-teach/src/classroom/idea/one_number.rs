//! The idea of a game with one pile or one target, in words and pictures.

use std::collections::BTreeSet;

use upstar_draw::{Illustration, NumberTrack, Page, SortedPile, sorted_piles};

use super::Focus;
use crate::classroom::setup::{LastMove, Layout, Takes};
use crate::classroom::solution::{Repetition, Solution};
use crate::classroom::vocabulary::Vocabulary;
use crate::words::{capitalised, count, list, remainders, runs};

/// More landmarks than this are given by their pattern, if it is a plain one.
const MOST_LISTED_LANDMARKS: usize = 12;
/// So many traps are worked out as examples, and so many pairs of moves are named.
const WORKED_TRAPS: usize = 3;
const MOST_NAMED_PAIRS: usize = 5;
/// A row of a number track has this many places, or as near as lines the traps up.
const USUAL_ROW: u64 = 10;
const LONGEST_ROW: u64 = 12;

/// How many are left over in the traps, after whole periods.
fn left_overs(solution: &Solution, repetition: Repetition) -> Vec<u64> {
    let rooms = 0..repetition.period();
    rooms
        .filter(|&room| solution.is_trap_with_room(room))
        .collect()
}

pub(super) fn plan_for_groups(solution: &Solution, repetition: Repetition) -> String {
    let period = repetition.period();
    match &left_overs(solution, repetition)[..] {
        only @ [_] => format!("Leave {}.", remainders(only, period)),
        several => format!(
            "Leave {} more than a multiple of {period}.",
            runs(several, "or")
        ),
    }
}

pub(super) fn plan_for_list(solution: &Solution) -> String {
    let setup = &solution.setup;
    match (&setup.takes, setup.last_move) {
        (Takes::Any, LastMove::Wins) => "Take all the counters.".into(),
        (Takes::Any, LastMove::Loses) => "Leave 1 counter.".into(),
        _ => format!("Leave {}.", runs(&solution.traps(), "or")),
    }
}

/// The totals that some moves from the start make.
fn reachable_totals(solution: &Solution) -> BTreeSet<u64> {
    let setup = &solution.setup;
    let mut totals = BTreeSet::new();
    for total in setup.start[0]..=setup.size() {
        if total == setup.start[0] || totals.contains(&total) {
            totals.extend(setup.moves(&[total]).iter().map(|made| made.after[0]));
        }
    }
    totals
}

pub(super) fn plan_for_landmarks(solution: &Solution, repetition: Option<Repetition>) -> String {
    let mut landmarks = solution.traps();
    let reachable = reachable_totals(solution);
    landmarks.retain(|total| reachable.contains(total));
    let even_steps = repetition.filter(|&repetition| left_overs(solution, repetition).len() == 1);
    match (&landmarks[..], even_steps) {
        ([], _) => "Land on a landmark.".into(),
        ([first, ..], Some(repetition)) if landmarks.len() > MOST_LISTED_LANDMARKS => {
            let period = repetition.period();
            format!("Land on {}.", remainders(&[first % period], period))
        }
        _ => format!("Land on {}.", runs(&landmarks, "or")),
    }
}

pub(super) fn pattern_of_groups(solution: &Solution, repetition: Repetition) -> String {
    let period = repetition.period();
    let pattern = match &left_overs(solution, repetition)[..] {
        [0] => "none".into(),
        counts => runs(counts, "or"),
    };
    format!(
        "Put the counters in groups of {period}. The traps are the numbers with {pattern} left \
         over."
    )
}

pub(super) fn draw_groups(repetition: Repetition, focus: &Focus, page: &mut Page) {
    let period = repetition.period();
    let trap = focus.trap()[0];
    let pile = SortedPile {
        name: String::new(),
        groups: vec![period; (trap / period) as usize],
        loose: trap % period,
        taken: focus.taken_from(0),
    };
    let groups = count(trap / period, "group");
    let sorted = match (trap / period, pile.loose) {
        (0, _) => format!("{trap} is too few for a group, so it is all left over."),
        (_, 0) => format!("{trap} is {groups} of {period}, with none left over."),
        (_, loose) => format!("{trap} is {groups} of {period}, with {loose} left over."),
    };
    let caption = match pile.taken {
        0 => sorted,
        taken if trap == 0 => format!("Taking the {taken} crossed out leaves none at all."),
        taken => format!("Taking the {taken} crossed out leaves a trap: {sorted}"),
    };
    page.illustrate(sorted_piles(&[pile], caption.clone()));
    page.say(caption);
}

/// The traps up to the size of the game on a number track, with one number picked out.
pub(crate) fn track(solution: &Solution, present: Option<u64>) -> Illustration {
    let counts = 0..=solution.setup.size();
    let row_length = match solution.repetition().map(Repetition::period) {
        Some(period) if period <= LONGEST_ROW => period * (LONGEST_ROW / period),
        _ => USUAL_ROW,
    };
    let track = NumberTrack {
        is_marked: counts.map(|count| solution.is_trap(&[count])).collect(),
        present: present.map(|count| count as usize),
        row_length: row_length as usize,
    };
    track.illustration(format!(
        "A number track. The {}s are {}.",
        solution.setup.vocabulary().trap,
        runs(&solution.traps(), "and")
    ))
}

pub(super) fn pattern_on_track(solution: &Solution) -> String {
    let setup = &solution.setup;
    let traps = solution.traps();
    let steps = solution
        .repetition()
        .filter(|&repetition| left_overs(solution, repetition).len() == 1);
    match (setup.layout, &traps[..], steps) {
        (Layout::Piles, [only], _) => format!("In this game the only trap is {only}."),
        (Layout::Piles, ..) => format!("The traps in this game are {}.", runs(&traps, "and")),
        (Layout::Target(_), [only], _) => format!("In this game the only landmark is {only}."),
        (Layout::Target(_), [.., last], Some(repetition)) => format!(
            "The last landmark is {last}. Count back from there in steps of {} to find the others.",
            repetition.period()
        ),
        (Layout::Target(_), ..) => {
            format!("The landmarks in this game are {}.", runs(&traps, "and"))
        }
    }
}

pub(super) fn draw_track(solution: &Solution, focus: &Focus, page: &mut Page) {
    let present = focus.counts[0];
    page.illustrate(track(solution, Some(present)));
    page.say(format!(
        "The framed numbers are the {}s. The marker is on {present}.",
        solution.setup.vocabulary().trap
    ));
}

/// For rules in which each round can be made to add up to one period.
fn reason_by_pairs(solution: &Solution, period: u64) -> String {
    let setup = &solution.setup;
    let Vocabulary { take, trap, .. } = setup.vocabulary();
    let takes = setup.takes.up_to(period);
    let pairs = takes
        .iter()
        .map(|take| format!("{take} + {}", period - take));
    let mut pairs = Vec::from_iter(pairs.take(MOST_NAMED_PAIRS)).join(", ");
    if takes.len() > MOST_NAMED_PAIRS {
        pairs += " and so on";
    }
    format!(
        "A round is one turn for each player. Whatever the first one {take}s, the second can make \
         the round add up to {period}: {pairs}. That leads from one {trap} to the next, for as \
         long as there is room for a whole round."
    )
}

/// Why one number is a trap, given those that are nearer to the end.
fn why_trap(solution: &Solution, count: u64) -> String {
    let setup = &solution.setup;
    let Vocabulary { leave, trap, .. } = setup.vocabulary();
    let counts = [count];
    let mut options = Vec::from_iter(setup.moves(&counts).iter().map(|made| made.after[0]));
    options.sort_unstable();
    let reason = match options[..] {
        [] => "whoever has to move from there cannot, and so has lost".into(),
        _ if setup.must_end(&counts) => {
            format!(
                "whoever moves from there has to {}, and loses",
                setup.last_move_words(&counts)
            )
        }
        [only] => format!("the only move {leave}s {only}, which is not a {trap}"),
        _ => format!(
            "a move can only {leave} {}, and none of those is a {trap}",
            runs(&options, "or")
        ),
    };
    format!("{count} is a {trap}, because {reason}.")
}

fn write_working(solution: &Solution, page: &mut Page) {
    let setup = &solution.setup;
    let Vocabulary { reach, trap, .. } = setup.vocabulary();
    let mut traps = solution.traps();
    traps.sort_by_key(|&count| setup.room(count));
    // Of the traps at which the game is over, one example is enough.
    traps.dedup_by(|later, earlier| setup.is_over(&[*later]) && setup.is_over(&[*earlier]));
    let examples = traps.iter().take(WORKED_TRAPS);
    let examples = Vec::from_iter(examples.map(|&count| why_trap(solution, count)));
    page.say(format!(
        "The {trap}s are found by working back from the end of the game. {}",
        examples.join(" ")
    ));
    page.say(format!(
        "So no move goes from one {trap} straight to another. But after any move from a {trap}, \
         the other player can {reach} a {trap} again, or else has won already."
    ));
}

fn how_it_ends(solution: &Solution) -> String {
    let setup = &solution.setup;
    let Vocabulary { reach, trap, .. } = setup.vocabulary();
    let mut finals = solution.traps();
    let then = match setup.last_move {
        LastMove::Wins => {
            finals.retain(|&count| setup.is_over(&[count]));
            "That is the last move, so that player wins.".into()
        }
        LastMove::Loses => {
            finals.retain(|&count| setup.must_end(&[count]));
            let last_move = match finals[..] {
                [only] => setup.last_move_words(&[only]),
                _ => "make the last move".into(),
            };
            format!("The other player then has to {last_move}, and loses.")
        }
    };
    let finals = if finals.len() > 3 {
        runs(&finals, "or")
    } else {
        list(&finals, "or")
    };
    capitalised(&format!(
        "the game cannot go on for ever. The player who keeps to the {trap}s will {reach} \
         {finals} in the end. {then}"
    ))
}

pub(super) fn write_reasons(solution: &Solution, repetition: Option<Repetition>, page: &mut Page) {
    match repetition {
        Some(repetition) if repetition.is_paired() => {
            page.say(reason_by_pairs(solution, repetition.period()));
        }
        _ => write_working(solution, page),
    }
    page.say(how_it_ends(solution));
}
