//! Arguments about sums, which rest on theorems: mirroring, the nim-sum, and values.

use std::collections::BTreeSet;

use upstar_draw::Page;
use upstar_game::wording::parts::brief_value;
use upstar_game::{Game, Referee, Result};
use upstar_solve::{Part, Position};
use upstar_value::{Player, Working};

use super::{Argument, Case, Keeps, no_remark};
use crate::scope::{Scope, is_nim};
use crate::view;
use crate::words::{row, runs};

/// The steps for the values of the parts. With more, a search explains the game sooner.
const STEPS_FOR_VALUES: u64 = 30_000_000;
const STEPS_FOR_A_MEX: u64 = 300_000;
/// The mex working is shown for the heaps up to this.
const WORKED_HEAPS: u64 = 20;

fn always() -> Keeps {
    Box::new(|_, _| Ok(true))
}

pub(super) fn mirror(referee: &mut Referee, case: Case) -> Result<Option<Argument>> {
    let Some(position) = case.game.as_normal() else {
        return Ok(None);
    };
    let pairs = |referee: &mut Referee, game: &Game| {
        game.position().and_then(|position| referee.pairs(position))
    };
    let keeps: Keeps = Box::new(move |referee, game| Ok(pairs(referee, game).is_some()));
    let Some(Some(opening)) =
        referee.attempt(STEPS_FOR_VALUES, |referee| case.opening(referee, &keeps))?
    else {
        return Ok(None);
    };
    let count = pairs(
        referee,
        opening.as_ref().map_or(case.game, |made| &made.next),
    )
    .unwrap_or(0);
    if count == 0 {
        return Ok(None);
    }
    let (mut pattern, is_heaps) = (
        Page::default(),
        view::numbers(case.game).is_some() && case.game.is_impartial(),
    );
    let (noun, twins) = if is_heaps {
        ("heap", "equal")
    } else {
        ("piece", "twins")
    };
    let goal = if count == 1 {
        format!("Keep the two {noun}s {twins}")
    } else {
        format!("Keep the {noun}s in pairs that are {twins}")
    };
    let meaning = if is_heaps {
        ""
    } else {
        " Twins play alike, except that each player has in one the moves that the other has in the other."
    };
    pattern.claim(format!("{goal}, leaving aside any that cannot be played in.{meaning} Then mirror: whatever your opponent does in one, do the same in its partner."), Scope::of_sum(case.game));
    if is_nim(position) && position.parts.len() == 2 {
        pattern.say(
            "This is an argument for two heaps. A third heap has no partner, and then the nim-sum is needed.",
        );
    }
    let legal = format!(
        "Before your opponent moved, the two {noun}s were {twins}. Your opponent touched only one, so the same move is still there for you in the other, and it makes them {twins} again."
    );
    Ok(Some(Argument {
        method: "mirroring",
        opening,
        keeps,
        pattern,
        remark: no_remark,
        legal,
        stop: case.usual_stop(),
        scope: Scope::of_sum(case.game),
    }))
}

/// Each heap or part by name, with its nim value under normal play.
fn nim_values(referee: &mut Referee, position: &Position) -> Result<Vec<(String, u64)>> {
    let mut found = Vec::new();
    for (number, part) in (1..).zip(&position.parts) {
        let singles = match part.heap_rules().zip(part.heap_sizes()) {
            Some((rules, sizes)) => sizes
                .iter()
                .map(|&size| {
                    (
                        format!("heap of {size}"),
                        Part::from_heap("", rules.clone(), size),
                    )
                })
                .collect(),
            None => vec![(format!("part {number}"), part.clone())],
        };
        for (name, single) in singles {
            found.push((
                name,
                referee
                    .nim_value(&Game::normal(Position::from(single)))?
                    .unwrap_or(0),
            ));
        }
    }
    Ok(found)
}

fn write_binary(page: &mut Page, values: &[(String, u64)]) {
    let sum = values.iter().fold(0, |sum, (_, value)| sum ^ value);
    let digits = values
        .iter()
        .map(|(_, value)| value.checked_ilog2().unwrap_or(0) + 1)
        .max()
        .unwrap_or(1);
    let row = |name: &str, value: u64| {
        row![name, value]
            .into_iter()
            .chain(
                (0..digits)
                    .rev()
                    .map(move |digit| (value >> digit & 1).to_string()),
            )
            .collect()
    };
    let headings: Vec<String> = row!["", "Value"]
        .into_iter()
        .chain((0..digits).rev().map(|digit| format!("{}s", 1u64 << digit)))
        .collect();
    page.table(
        &headings,
        values
            .iter()
            .map(|(name, value)| row(name, *value))
            .chain([row("nim-sum", sum)])
            .collect(),
    );
}

fn write_nim_sums(
    referee: &mut Referee,
    case: Case,
    after: Option<&Game>,
    page: &mut Page,
) -> Result<()> {
    page.say("Write the values in binary, as 1s, 2s, 4s and so on. The nim-sum has a 1 in each column that holds an odd number of 1s.");
    for (index, position) in [Some(case.game), after]
        .into_iter()
        .flatten()
        .filter_map(|game| game.position())
        .enumerate()
    {
        let values = nim_values(referee, position)?;
        if index > 0 {
            page.say(if values.is_empty() {
                "After your move nothing is left, so the nim-sum is 0."
            } else {
                "After your move:"
            });
        }
        if !values.is_empty() {
            write_binary(page, &values);
        }
    }
    Ok(())
}

/// A row of the mex working, unless there are too many moves.
fn mex_row(referee: &mut Referee, name: String, part: Part) -> Result<Vec<String>> {
    let game = Game::normal(Position::from(part));
    let options = referee.attempt(STEPS_FOR_A_MEX, |referee| {
        let moves = referee.moves(&game, Player::Left)?;
        moves
            .iter()
            .map(|made| Ok(referee.nim_value(&made.next)?.unwrap_or(0)))
            .collect::<Result<BTreeSet<u64>>>()
    })?;
    let options = options.map_or("too many moves to list".into(), |options| {
        runs(&Vec::from_iter(options), "and")
    });
    Ok(row![name, options, referee.nim_value(&game)?.unwrap_or(0)])
}

fn write_mex(referee: &mut Referee, position: &Position, page: &mut Page) -> Result<()> {
    if is_nim(position) {
        page.say("In Nim, the value of a heap is its size.");
        return Ok(());
    }
    page.say("Each heap or part plays like a Nim heap of some size, its value. To find it, list the values that its moves leave, and take the smallest of 0, 1, 2, … that is missing: the mex. What is left in several pieces has the nim-sum of their values.");
    let mut done = Vec::new();
    for (number, part) in (1..).zip(&position.parts) {
        match part.heap_rules() {
            Some(rules) if !done.contains(&rules) => {
                done.push(rules);
                let alike = position
                    .parts
                    .iter()
                    .filter(|other| other.heap_rules() == Some(rules));
                let mut sizes: BTreeSet<u64> = alike
                    .flat_map(|other| other.heap_sizes().unwrap_or_default())
                    .copied()
                    .collect();
                sizes.extend(0..=sizes.last().map_or(0, |&largest| largest.min(WORKED_HEAPS)));
                let rows = sizes
                    .into_iter()
                    .map(|size| {
                        mex_row(
                            referee,
                            size.to_string(),
                            Part::from_heap("", rules.clone(), size),
                        )
                    })
                    .collect::<Result<_>>()?;
                let name = if position
                    .parts
                    .iter()
                    .all(|other| other.heap_rules() == Some(rules))
                {
                    "Heap".into()
                } else {
                    format!("Heap, as in part {number}")
                };
                page.table(&[&name, "Values that its moves leave", "Mex"], rows);
            }
            _ => {}
        }
    }
    let others = (1..)
        .zip(&position.parts)
        .filter(|(_, part)| part.heap_rules().is_none());
    let rows = others
        .map(|(number, part)| mex_row(referee, number.to_string(), part.clone()))
        .collect::<Result<_>>()?;
    page.table(&["Part", "Values that its moves leave", "Mex"], rows);
    Ok(())
}

fn nim_sum_remark(referee: &mut Referee, game: &Game) -> Result<String> {
    let values = game
        .position()
        .map(|position| nim_values(referee, position))
        .transpose()?
        .unwrap_or_default();
    Ok(format!(
        " (nim-sum {})",
        values.iter().fold(0, |sum, (_, value)| sum ^ value)
    ))
}

const WHY_NIM_SUM: &str = "A move changes one value, and so spoils a nim-sum of 0. To mend it, find the leftmost odd column, and a heap or part with a 1 there. The value that it needs is smaller than the one it has";

/// Whether the position is a sum in earnest, and its values come soon enough.
fn has_values(referee: &mut Referee, position: &Position) -> Result<bool> {
    let is_sum = position
        .parts
        .iter()
        .map(Part::component_count)
        .sum::<usize>()
        > 1
        || position
            .parts
            .iter()
            .any(|part| part.heap_rules().is_some());
    Ok(is_sum
        && referee
            .solver()
            .attempt(STEPS_FOR_VALUES, |solver| position.value(solver))?
            .is_some()
        || position
            .parts
            .iter()
            .all(|part| part.heap_rules().is_some()))
}

pub(super) fn nim_sum(referee: &mut Referee, case: Case) -> Result<Option<Argument>> {
    let Some(position) = case.game.as_normal() else {
        return Ok(None);
    };
    let splits = view::numbers(case.game).is_some_and(|heaps| heaps.len() == 1)
        && referee
            .solver()
            .attempt(STEPS_FOR_VALUES, |solver| position.value(solver))?
            .is_some()
        && {
            let moves = referee.attempt(STEPS_FOR_A_MEX, |referee| {
                referee.moves(case.game, case.first)
            })?;
            moves.is_some_and(|moves| moves.iter().any(|made| view::number(&made.next).is_none()))
        };
    if !position.is_impartial() || !(splits || has_values(referee, position)?) {
        return Ok(None);
    }
    let (mut pattern, keeps) = (Page::default(), always());
    let Some(opening) = case.opening(referee, &keeps)? else {
        return Ok(None);
    };
    pattern.claim(
        "Leave a nim-sum of 0. Whoever has to move from there loses.",
        Scope::of_sum(case.game),
    );
    write_mex(referee, position, &mut pattern)?;
    write_nim_sums(
        referee,
        case,
        opening.as_ref().map(|made| &made.next),
        &mut pattern,
    )?;
    let legal = format!(
        "{WHY_NIM_SUM}, {}.",
        if is_nim(position) {
            "so you only have to take counters away"
        } else {
            "and by the mex rule every smaller value is left by some legal move"
        }
    );
    Ok(Some(Argument {
        method: "nim-sum",
        opening,
        keeps,
        pattern,
        remark: nim_sum_remark,
        legal,
        stop: case.usual_stop(),
        scope: Scope::of_sum(case.game),
    }))
}

pub(super) fn misere_nim(referee: &mut Referee, case: Case) -> Result<Option<Argument>> {
    let (mut pattern, keeps) = (Page::default(), always());
    if !case
        .game
        .as_misere()
        .is_some_and(|position| is_nim(position))
    {
        return Ok(None);
    }
    let Some(opening) = case.opening(referee, &keeps)? else {
        return Ok(None);
    };
    pattern.claim("Leave a nim-sum of 0, as in ordinary Nim, as long as some heap will still have more than one counter. Once none would, leave an odd number of single counters instead.", Scope::of_sum(case.game));
    write_nim_sums(
        referee,
        case,
        opening.as_ref().map(|made| &made.next),
        &mut pattern,
    )?;
    let legal = format!(
        "{WHY_NIM_SUM}, so you only have to take counters away. A nim-sum of 0 never has just one large heap, so it is you who meets the last large heap, and you may cut it to 1 or to 0."
    );
    let stop = "When an odd number of single counters is left, you each take one in turn, and your opponent takes the last.".into();
    Ok(Some(Argument {
        method: "nim-sum",
        opening,
        keeps,
        pattern,
        remark: nim_sum_remark,
        legal,
        stop,
        scope: Scope::of_sum(case.game),
    }))
}

fn value_remark(referee: &mut Referee, game: &Game) -> Result<String> {
    let total = game
        .position()
        .map(|position| position.value(referee.solver()))
        .transpose()?;
    total.map_or(Ok(String::new()), |total| {
        Ok(format!(
            " (worth {})",
            brief_value(referee.solver(), total)?
        ))
    })
}

pub(super) fn values(referee: &mut Referee, case: Case) -> Result<Option<Argument>> {
    let (mut pattern, keeps) = (Page::default(), always());
    let Some(position) = case.game.as_normal() else {
        return Ok(None);
    };
    if !has_values(referee, position)? {
        return Ok(None);
    }
    let Some(opening) = case.opening(referee, &keeps)? else {
        return Ok(None);
    };
    let side = case.hero.pick("more", "less");
    pattern.claim(format!("Leave a total value of 0 or {side}. That is just what it means for {} to win when the other player starts.", case.hero.name()), Scope::of_sum(case.game));
    pattern.say("Each independent piece has a value, and values add up. A number counts spare moves: 2 is two for Left, and -1/2 is half a move for Right. {a|b} is a place where Left could move to a and Right to b, * is one move for whoever takes it, and ^ is a very slight lead for Left.");
    let (solver, mut rows) = (referee.solver(), Vec::new());
    let names = case.game.part_names(solver)?;
    for ((number, part), name) in (1..).zip(&position.parts).zip(names) {
        let pieces = part
            .component_values(solver)?
            .into_iter()
            .map(|g| brief_value(solver, g))
            .collect::<Result<Vec<_>>>()?;
        rows.push(row![
            number,
            name,
            if pieces.is_empty() {
                "0".into()
            } else {
                pieces.join(" + ")
            }
        ]);
    }
    let total = position.value(solver)?;
    rows.push(row!["", "total", brief_value(solver, total)?]);
    pattern.table(&["Part", "Position", "Value"], rows);
    let relation = match solver.compare(total, upstar_value::Value::ZERO)? {
        Some(std::cmp::Ordering::Greater) => "more than 0, so Left wins whoever starts",
        Some(std::cmp::Ordering::Less) => "less than 0, so Right wins whoever starts",
        Some(std::cmp::Ordering::Equal) => "0, so whoever starts loses",
        None => "neither more than 0, nor less, nor equal to it, so whoever starts wins",
    };
    pattern.claim(format!("The total is {relation}."), Scope::ThisGame);
    let legal = format!(
        "A total is 0 or {side} exactly when each of your opponent's moves can be answered by a legal move of yours that makes it 0 or {side} again. The values were worked out from the legal moves in just that way."
    );
    Ok(Some(Argument {
        method: "values",
        opening,
        keeps,
        pattern,
        remark: value_remark,
        legal,
        stop: case.usual_stop(),
        scope: Scope::of_sum(case.game),
    }))
}
