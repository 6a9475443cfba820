//! The Tweedledum and Tweedledee argument: G and −G cancel, by copying each move.

use upstar_draw::Page;
use upstar_game::{Game, Referee, Result};

use super::argument::Argument;
use super::case::{Case, Invariant};
use super::values::STEPS_FOR_VALUES;
use crate::facts::Method;
use crate::scope::{Scope, is_nim};
use crate::view;

/// The number of pairs, if all the components that have a move pair off.
fn pair_count(referee: &mut Referee, game: &Game) -> Option<usize> {
    referee.pairs(game.position()?)
}

pub(super) fn argument(referee: &mut Referee, case: Case) -> Result<Option<Argument>> {
    let Some(position) = case.game.as_normal() else {
        return Ok(None);
    };
    let invariant: Invariant = Box::new(|referee, game| pair_count(referee, game).is_some());
    let opening = referee.attempt(STEPS_FOR_VALUES, |referee| {
        case.opening(referee, &invariant)
    })?;
    let Some(opening) = opening.flatten() else {
        return Ok(None);
    };
    let Some(pairs @ 1..) = pair_count(referee, opening.leaves(case.game)) else {
        return Ok(None);
    };

    let is_heaps = view::numbers(case.game).is_some() && case.game.is_impartial();
    let noun = if is_heaps { "heap" } else { "piece" };
    let alike = if is_heaps { "equal" } else { "twins" };
    let meaning = if is_heaps {
        ""
    } else {
        " Twins play alike, except that each player has in one the moves that the other has in \
         the other."
    };
    let goal = if pairs == 1 {
        format!("Keep the two {noun}s {alike}")
    } else {
        format!("Keep the {noun}s in pairs that are {alike}")
    };

    let scope = Scope::of_sum(case.game);
    let mut pattern = Page::default();
    pattern.claim(
        format!(
            "{goal}, leaving aside any that cannot be played in.{meaning} Then mirror: whatever \
             your opponent does in one, do the same in the one that matches it."
        ),
        scope,
    );
    if is_nim(position) && position.parts.len() == 2 {
        pattern.say(
            "This is an argument for two heaps. A third heap has none to match it, and needs \
             another argument.",
        );
    }
    let why_legal = format!(
        "Before your opponent moved, the two {noun}s were {alike}. Your opponent touched only \
         one, so the same move is still there for you in the other, and it makes them {alike} \
         again."
    );
    Ok(Some(Argument {
        invariant,
        why_legal: Some(why_legal),
        ..Argument::new(Method::Mirroring, scope, opening, pattern)
    }))
}
