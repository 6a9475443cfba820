//! Solutions of the games that are not short games under normal play.

use upstar_rules::{Change, Move};
use upstar_solve::loony::Boxes;
use upstar_solve::{Position, Solver};
use upstar_value::{ByPlayer, Limit, Player};

use crate::solution::{Ending, MoveReport, PartReport, Solution};
use crate::{Error, Result, Style};
use upstar_lang::beyond::{
    Beyond, Endless, Forcing, Progress, WinningMove, line_name, outcome_by_margin,
};

/// What a solution says of a board of Dots-and-Boxes.
#[derive(Clone, Debug)]
pub(crate) struct Score {
    pub(crate) board: Boxes,
    pub(crate) margin: i32,
    pub(crate) best_moves: Vec<String>,
}

fn unseen(text: String) -> MoveReport {
    MoveReport {
        part: 0,
        text,
        change: Change::Unseen,
        progress: Progress::Nearer,
    }
}

fn part(label: Option<String>, value: Option<String>) -> PartReport {
    PartReport {
        label,
        value,
        diagram: None,
        negated: false,
    }
}

/// The text of a value, unless it has no canonical form within the limits of size.
fn value_text(solver: &mut Solver, game: &Beyond, style: Style) -> Result<Option<String>> {
    game.text(solver, style.notation).or_else(|error: Error| {
        if error == Limit::Sides.into() {
            Ok(None)
        } else {
            Err(error)
        }
    })
}

fn solve_loopy(solver: &mut Solver, game: &Endless, mut solution: Solution) -> Result<Solution> {
    for (place, own) in game.position.parts.iter().enumerate() {
        let alone = match game.values.iter().find(|(other, _)| *other == place) {
            Some((_, value)) => value.clone().into(),
            None => Endless {
                position: Position::from(own.clone()),
                values: Vec::new(),
            },
        };
        let value = if game.position.parts.len() == 1 {
            solution.value.clone()
        } else {
            value_text(solver, &Beyond::Loopy(alone), solution.style)?
        };
        solution.parts.push(PartReport::new(own, value));
    }
    if let Some(outcome) = solution.outcome
        && game.has_moves(solver)?
    {
        let report = |part, Move { text, change }, progress| MoveReport {
            part,
            text,
            change,
            progress,
        };
        let mut winning = ByPlayer::<Vec<MoveReport>>::default();
        for player in Player::BOTH {
            if outcome.winner(player) == Some(player) {
                let moves = game.winning_moves(solver, player)?.into_iter();
                winning[player] = moves
                    .map(
                        |WinningMove {
                             part,
                             made,
                             progress,
                         }| report(part, made, progress),
                    )
                    .collect();
            } else if outcome.winner(player).is_none() {
                let moves = game.drawing_moves(solver, player)?.into_iter();
                solution.drawing[player] = moves
                    .map(|(part, made)| report(part, made, Progress::Nearer))
                    .collect();
            }
        }
        solution.winning = Some(winning);
    }
    Ok(solution)
}

fn solve_boxes(solver: &mut Solver, label: &str, board: &Boxes, style: Style) -> Result<Solution> {
    let margins: Vec<i32> = board
        .coins()
        .margin_cuts(solver)?
        .into_iter()
        .map(|cut| cut.margin())
        .collect();
    let margin = margins.iter().copied().max().unwrap_or(0);
    let moves = |is_wanted: &dyn Fn(i32) -> bool| {
        board
            .free_lines()
            .into_iter()
            .zip(&margins)
            .filter(|(_, margin)| is_wanted(**margin))
            .map(|(line, _)| line_name(line))
            .collect::<Vec<_>>()
    };
    let for_both =
        |moves: Vec<String>| ByPlayer::from_fn(|_| moves.iter().cloned().map(unseen).collect());
    Ok(Solution {
        outcome: Some(outcome_by_margin(margin)),
        winning: Some(for_both(moves(&|own| own > 0))),
        drawing: for_both(moves(&|own| own == 0 && margin == 0)),
        score: Some(Score {
            board: board.clone(),
            margin,
            best_moves: moves(&|own| own == margin),
        }),
        ..Solution::new(Ending::Score, vec![part(Some(label.into()), None)], style)
    })
}

pub(crate) fn solve(solver: &mut Solver, game: &Beyond, style: Style) -> Result<Solution> {
    let ending = match game {
        Beyond::Boxes(label, board) => return solve_boxes(solver, label, board, style),
        Beyond::Loopy(_) | Beyond::Smith(_) => Ending::Loopy,
        Beyond::Loony(_) | Beyond::Surreal(_) => Ending::Unusual,
    };
    let mut solution = Solution {
        outcome: Some(game.outcome(solver)?),
        value: value_text(solver, game, style)?,
        ..Solution::new(ending, Vec::new(), style)
    };
    match game {
        Beyond::Loopy(game) => return solve_loopy(solver, game, solution),
        Beyond::Loony(parts) => {
            let report = |own: &Forcing| {
                Ok(part(
                    own.label(),
                    if parts.len() == 1 {
                        solution.value.clone()
                    } else {
                        value_text(solver, &Beyond::Loony(vec![own.clone()]), style)?
                    },
                ))
            };
            solution.parts = parts.iter().map(report).collect::<Result<_>>()?;
            solution.winning = game
                .moves(solver, Player::Left, true)?
                .map(|moves| ByPlayer::from_fn(|_| moves.iter().cloned().map(unseen).collect()));
        }
        _ => solution.parts.push(part(None, solution.value.clone())),
    }
    Ok(solution)
}
