//! When there is no pattern: a tree of all replies, or as much of it as can be read.

use upstar_draw::Page;
use upstar_game::{Game, Referee, Result, Successor};

use super::{Argument, Case, STEPS_FOR_MOVES, no_remark};
use crate::scope::Scope;

const MOST_LINES: usize = 60;

fn argument(
    case: Case,
    method: &'static str,
    opening: Option<Successor>,
    pattern: Page,
    legal: &str,
) -> Argument {
    Argument {
        method,
        opening,
        keeps: Box::new(|_, _| Ok(true)),
        pattern,
        remark: no_remark,
        legal: legal.into(),
        stop: case.usual_stop(),
        scope: Scope::ThisGame,
    }
}

/// The good move that leaves the opponent the fewest moves.
fn briefest(referee: &mut Referee, case: Case, game: &Game) -> Result<Option<(usize, Successor)>> {
    let mut best: Option<(usize, Successor)> = None;
    for made in case.good_moves(referee, game)? {
        let replies = referee
            .attempt(STEPS_FOR_MOVES, |referee| {
                referee.moves(&made.next, case.hero.opponent())
            })?
            .map_or(usize::MAX, |replies| replies.len());
        if best.as_ref().is_none_or(|(fewest, _)| replies < *fewest) {
            best = Some((replies, made));
        }
    }
    Ok(best)
}

/// A game that is over at once, or after one move.
pub(super) fn at_once(referee: &mut Referee, case: Case) -> Result<Option<Argument>> {
    let opening = if case.first == case.hero {
        referee
            .attempt(10 * STEPS_FOR_MOVES, |referee| {
                briefest(referee, case, case.game)
            })?
            .flatten()
            .map(|(_, made)| made)
    } else {
        None
    };
    let (game, mover) = opening.as_ref().map_or((case.game, case.first), |made| {
        (&made.next, case.hero.opponent())
    });
    if !referee
        .attempt(STEPS_FOR_MOVES, |referee| referee.moves(game, mover))?
        .is_some_and(|moves| moves.is_empty())
    {
        return Ok(None);
    }
    let mut pattern = Page::default();
    if mover != case.hero {
        pattern.say("None is needed: your opponent has no move, and the game is over.");
    }
    Ok(Some(argument(case, "tree", opening, pattern, "")))
}

/// Adds a line for each of the opponent's moves, and says whether they all fitted.
fn grow(
    referee: &mut Referee,
    case: Case,
    game: &Game,
    depth: usize,
    lines: &mut Vec<String>,
) -> Result<bool> {
    let Some(moves) = referee.attempt(STEPS_FOR_MOVES, |referee| {
        referee.turns(game, case.hero.opponent())
    })?
    else {
        return Ok(false);
    };
    if lines.len() + moves.len() + depth > MOST_LINES {
        return Ok(false);
    }
    for made in moves {
        let start = format!("{}If they play {}", "    ".repeat(depth), made.text);
        match briefest(referee, case, &made.next)? {
            None => lines.push(format!("{start}, the game is over.")),
            Some((replies, reply)) => {
                lines.push(format!(
                    "{start}, you play {}.{}",
                    reply.text,
                    if replies == 0 {
                        " The game is over."
                    } else {
                        " Then:"
                    }
                ));
                if !grow(referee, case, &reply.next, depth + 1, lines)? {
                    return Ok(false);
                }
            }
        }
    }
    Ok(lines.len() <= MOST_LINES)
}

fn opening(referee: &mut Referee, case: Case) -> Result<Option<Successor>> {
    Ok(if case.first == case.hero {
        briefest(referee, case, case.game)?.map(|(_, made)| made)
    } else {
        None
    })
}

pub(super) fn small(referee: &mut Referee, case: Case) -> Result<Option<Argument>> {
    let (opening, mut lines, mut pattern) = (opening(referee, case)?, Vec::new(), Page::default());
    if !grow(
        referee,
        case,
        opening.as_ref().map_or(case.game, |made| &made.next),
        0,
        &mut lines,
    )? {
        return Ok(None);
    }
    pattern.claim(
        "No simple pattern was found, but the game is small enough to list every line of play.",
        Scope::ThisGame,
    );
    pattern.lines(lines);
    Ok(Some(argument(
        case,
        "tree",
        opening,
        pattern,
        "Each reply in the list was chosen from the legal moves at that point.",
    )))
}

pub(super) fn by_search(referee: &mut Referee, case: Case) -> Result<Argument> {
    let mut pattern = Page::default();
    let text = format!(
        "No simple pattern was found, and the tree of all replies has more than {MOST_LINES} lines. Its first round is below. A search found an answer to every later move too; explain the position that is left to see the next round."
    );
    pattern.claim(text, Scope::ThisGame);
    Ok(argument(
        case,
        "search",
        opening(referee, case)?,
        pattern,
        "Each reply was chosen from the legal moves at that point.",
    ))
}
