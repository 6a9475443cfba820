//! Games that are played for a score.

use upstar_game::scoring::{BuiltIn, ScoringPart};
use upstar_game::{DotsAndBoxes, Game};
use upstar_rules::Content;
use upstar_solve::Solver;
use upstar_solve::loony::Boxes;
use upstar_value::{ByPlayer, Player};

use super::spelling::graph;
use super::{own_term, unknown_rules};
use crate::failure::{Failure, Result};
use crate::interner::{PositionInterner, Term};

pub(super) fn terms(
    solver: &mut Solver,
    interner: &mut PositionInterner,
    game: &Game,
    parts: &[ScoringPart],
) -> Result<Vec<Term>> {
    require_level(game)?;
    parts
        .iter()
        .map(|part| term(solver, interner, part))
        .collect()
}

fn require_level(game: &Game) -> Result<()> {
    let points: ByPlayer<i64> = game.points().unwrap_or_default();
    if points[Player::Left] != points[Player::Right] {
        let cause = "a player is ahead already, and a claim starts from a level score";
        return Err(Failure::Unsupported(cause.into()));
    }
    Ok(())
}

/// The checker has a digit for each line across, and then for each line down.
pub(super) fn dots_and_boxes(
    solver: &mut Solver,
    interner: &mut PositionInterner,
    game: &Game,
    DotsAndBoxes { board, .. }: &DotsAndBoxes,
) -> Result<Term> {
    require_level(game)?;
    let blank = Boxes {
        drawn: Default::default(),
        ..Boxes::clone(board)
    };
    let mut lines = blank.free_lines();
    lines.sort_by_key(|[from, to]| from.row != to.row);
    let digit = |line| if board.drawn.contains(line) { '1' } else { '0' };
    let name = format!("dots_and_boxes {} {}", board.rows, board.columns);
    let ruleset = interner.ruleset(solver, name, &[])?;
    interner.read(solver, ruleset, &String::from_iter(lines.iter().map(digit)))
}

fn term(solver: &mut Solver, interner: &mut PositionInterner, part: &ScoringPart) -> Result<Term> {
    if let Some(own) = part.as_own() {
        return own_term(solver, interner, own);
    }
    let mut named = |name: &str| interner.ruleset(solver, name.into(), &[]);
    let (ruleset, text) = match part.built_in().ok_or_else(unknown_rules)? {
        BuiltIn::Incidence(network) => (named("incidence")?, graph(&network)),
        BuiltIn::Domination(network) => (named("domination_game")?, graph(&network)),
        BuiltIn::Influence(mut network) => {
            // The checker leaves Right's vertices plain.
            for vertex in &mut network.vertices {
                if vertex.content == Content::Piece(Player::Right) {
                    vertex.content = Content::Empty;
                }
            }
            (named("influence")?, graph(&network))
        }
        BuiltIn::CumulativeSubtraction { takes, heap } => (
            interner.cumulative_ruleset(solver, takes, heap)?,
            heap.to_string(),
        ),
    };
    Ok(Term {
        negated: part.is_negated(),
        ..interner.read(solver, ruleset, &text)?
    })
}
