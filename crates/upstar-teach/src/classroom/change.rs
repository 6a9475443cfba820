//! What a change to a classroom game does to its traps, and to the way to win.

use upstar_draw::Page;

use super::idea::track;
use super::setup::{Counts, Layout, Setup};
use super::solution::Solution;
use crate::scope::Scope;

/// A sentence for each thing that differs.
fn differences(old: &Setup, new: &Setup) -> Vec<String> {
    let mut sentences = Vec::new();
    let take = new.vocabulary().take;
    if old.takes != new.takes {
        sentences.push(format!(
            "Before, you could {} {}. Now you can {take} {}.",
            old.vocabulary().take,
            old.takes.words(),
            new.takes.words()
        ));
    }
    if old.last_move != new.last_move {
        sentences.push(format!("Now the last move {}.", new.last_move.verb()));
    }
    match (old.layout, new.layout) {
        (Layout::Target(before), Layout::Target(now)) if before != now => {
            sentences.push(format!("The target was {before}, and now it is {now}."));
        }
        _ if old.start != new.start || old.layout != new.layout => sentences.push(format!(
            "The game began from {}, and now {} at the start.",
            old.position(&old.start),
            new.situation(&new.start)
        )),
        _ => {}
    }
    sentences
}

/// Who can win from the start, as a clause in the present tense.
fn outlook(solution: &Solution) -> String {
    let setup = &solution.setup;
    match solution.answer(&setup.start, None) {
        Some(made) => format!(
            "whoever goes first can win. A good first move is to {}",
            setup.move_and_result(&made)
        ),
        None if solution.is_trap(&setup.start) => "whoever goes second can win".into(),
        None => "whoever goes first wins at once, having no move".into(),
    }
}

/// The plan that wins, with the traps on a track if they are single numbers.
fn write_plan(solution: &Solution, page: &mut Page) {
    let setup = &solution.setup;
    if setup.is_over(&setup.start) {
        page.say("No move is possible, so there is nothing to plan.");
        return;
    }
    let idea = solution.idea(&setup.start);
    if setup.is_one_number() {
        page.illustrate(track(solution, None));
    } else {
        idea.write(solution, &solution.focus(&setup.start, None), page);
    }
    idea.write_plan(solution, page);
}

/// Positions of both games, from the end: those in which at most two piles have counters, and the
/// largest.
fn shared_positions(old: &Setup, new: &Setup) -> Vec<Counts> {
    if let Layout::Target(goal) = old.layout {
        return (0..=goal).rev().map(|total| vec![total]).collect();
    }
    let limits = Vec::from_iter(old.start.iter().zip(&new.start).map(|(a, b)| *a.min(b)));
    let mut piles = Vec::from_iter(0..limits.len());
    piles.sort_by_key(|&pile| std::cmp::Reverse(limits[pile]));
    let mut positions = vec![vec![0; limits.len()]];
    for &pile in piles.iter().take(2) {
        let with_pile = |counts: &Counts| {
            let with_count = |count| {
                let mut counts = counts.clone();
                counts[pile] = count;
                counts
            };
            Vec::from_iter((0..=limits[pile]).map(with_count))
        };
        positions = positions.iter().flat_map(with_pile).collect();
    }
    positions.sort_by_key(|counts| counts.iter().sum::<u64>());
    positions.push(limits);
    positions
}

/// Why the player to move wins from a position, in the present tense.
fn why_it_wins(solution: &Solution, counts: &[u64]) -> String {
    let setup = &solution.setup;
    let Some(made) = solution.answer(counts, None) else {
        return "the game is over, and the other player has made the last move and lost".into();
    };
    let words = setup.move_and_result(&made);
    if setup.is_over(&made.after) {
        format!("you can {words}, and win with the last move")
    } else {
        format!("you can {words}, which is a {}", setup.vocabulary().trap)
    }
}

/// Why a position that won under the old rules loses under the new.
fn why_it_now_loses(old: &Solution, new: &Solution, counts: &[u64]) -> String {
    let setup = &new.setup;
    match old.answer(counts, None) {
        _ if setup.is_over(counts) => "there is no move, so you have lost".into(),
        _ if setup.must_end(counts) => {
            format!("you have to {}, and lose", setup.last_move_words(counts))
        }
        Some(made) if !setup.takes.allows(made.amount) => {
            "that move is not allowed, and no other move wins".into()
        }
        Some(made) if setup.is_over(&made.after) => {
            "that last move loses, and no other move wins".into()
        }
        Some(_) => format!(
            "what that move {}s is no longer a {}, and no other move wins",
            setup.vocabulary().leave,
            setup.vocabulary().trap
        ),
        None => "the game goes on, and no move wins".into(),
    }
}

/// Why a position that was a trap is none now, or the other way round.
fn reason(old: &Solution, new: &Solution, counts: &[u64]) -> String {
    let trap = new.setup.vocabulary().trap;
    let lead = format!(
        "Suppose that it is your turn, and {}.",
        new.setup.situation(counts)
    );
    if old.is_trap(counts) {
        let cause = why_it_wins(new, counts);
        format!(
            "{lead} In the old game, that is a {trap}. In the new game it is not, because {cause}."
        )
    } else {
        format!(
            "{lead} In the old game, that is not a {trap}, because {}. In the new game it is one, \
             because {}.",
            why_it_wins(old, counts),
            why_it_now_loses(old, new, counts)
        )
    }
}

/// Where the old plan first goes wrong, counting from the end of the game.
pub(super) fn write_first_difference(old: &Solution, new: &Solution, page: &mut Page) {
    let trap = new.setup.vocabulary().trap;
    let has_same_rules =
        old.setup.takes == new.setup.takes && old.setup.last_move == new.setup.last_move;
    match (old.setup.layout, new.setup.layout) {
        (Layout::Target(before), Layout::Target(now)) if before != now && has_same_rules => {
            let way = if now > before { "up" } else { "down" };
            page.say(format!(
                "The landmarks are counted back from the target. So they all move {way} by {}, \
                 just as the target does.",
                before.abs_diff(now)
            ));
        }
        (Layout::Piles, Layout::Piles) if old.setup.start.len() != new.setup.start.len() => {
            page.say("With another number of piles, the traps are found in another way.");
        }
        (Layout::Piles, Layout::Piles) if has_same_rules => {
            page.say("The moves are the same, so the traps are too. Only the start is different.");
        }
        (before, now) if before != now => {
            page.say(format!(
                "The two games are too different for their {trap}s to be compared."
            ));
        }
        _ => {
            let mut positions = shared_positions(&old.setup, &new.setup);
            positions.retain(|counts| old.is_trap(counts) != new.is_trap(counts));
            // A position with a move makes the better example.
            let has_move =
                |counts: &&Counts| !new.setup.is_over(counts) || !old.setup.is_over(counts);
            match positions.iter().find(has_move).or(positions.first()) {
                Some(counts) => page.say(reason(old, new, counts)),
                None if old.setup.start.len() <= 2 => page.claim(
                    format!("The {trap}s are the same as before, so the old plan still wins."),
                    Scope::UpTo(old.setup.size().min(new.setup.size())),
                ),
                None => page
                    .say("With only one or two of these piles, the traps are the same as before."),
            }
        }
    }
}

/// The two games side by side.
pub fn comparison(old: &Solution, new: &Solution) -> Page {
    let mut page = Page::new("What the change does");
    let differences = differences(&old.setup, &new.setup);
    if differences.is_empty() {
        page.say("Nothing has changed yet: these are the rules of the game as it is.");
        return page;
    }
    page.say(differences.join(" "));

    page.heading("Who can win");
    page.say(format!("In the old game, {}.", outlook(old)));
    page.say(format!("In the new game, {}.", outlook(new)));

    let trap = new.setup.vocabulary().trap;
    page.heading(format!("What happens to the {trap}s"));
    page.say(new.setup.definition_of_a_trap());
    write_first_difference(old, new, &mut page);
    for (age, solution) in [("old", old), ("new", new)] {
        let trap = solution.setup.vocabulary().trap;
        page.heading(format!("The {age} {trap}s and plan"));
        write_plan(solution, &mut page);
    }
    page
}
