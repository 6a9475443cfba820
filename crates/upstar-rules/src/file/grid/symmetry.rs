//! The symmetries of a set of patterns, and whether it has bands as Domineering does.

use rustc_hash::FxHashSet;
use upstar_value::{ByPlayer, Player};

use super::pattern::{Kinds, Phase, Phases, Square, transformed};
use crate::Content;
use crate::file::rule::{Rule, Rules};
use crate::grid::{Direction, Sign, Symmetries, Transform};

/// A rule in a form that does not depend on how its directions were grouped into lines, or on which
/// end of a lone pattern was written first.
#[derive(PartialEq, Eq, Hash)]
struct StandardRule {
    is_compulsory: bool,
    phases: Phases,
}

/// One player's rules on a board that has been turned over.
fn standard_rules(rules: &[Rule<Phases>], transform: Transform) -> FxHashSet<StandardRule> {
    let mut all = FxHashSet::default();
    for rule in rules {
        let mut add = |phases| {
            all.insert(StandardRule {
                is_compulsory: rule.is_compulsory,
                phases,
            })
        };
        let phases = transformed(&rule.body, transform);
        match &phases[..] {
            [lone] if !lone.repeats => {
                for phase in [lone.clone(), lone.reversed()] {
                    for &direction in &phase.directions {
                        add(vec![Phase {
                            directions: vec![direction],
                            ..phase.clone()
                        }]);
                    }
                }
            }
            _ => {
                add(phases);
            }
        }
    }
    all
}

fn both_players(rules: &Rules<Phases>, transform: Transform) -> [FxHashSet<StandardRule>; 2] {
    Player::each(|player| standard_rules(&rules[player], transform))
}

/// The transforms that carry each player's moves to one player's moves.
pub(super) fn symmetries(rules: &Rules<Phases>) -> Symmetries {
    let [left, right] = both_players(rules, Transform::IDENTITY);
    Symmetries::tabulate(|transform| match both_players(rules, transform) {
        [a, b] if a == left && b == right => Some(Sign::Keeps),
        [a, b] if a == right && b == left => Some(Sign::Negates),
        _ => None,
    })
}

pub(super) fn is_impartial(rules: &Rules<Phases>) -> bool {
    let [left, right] = both_players(rules, Transform::IDENTITY);
    left == right
}

/// Each player's direction, in a game of covering empty squares in which one goes only along rows
/// and the other only along columns. Forbidding some of one player's moves then changes nothing for
/// the opponent.
pub(super) fn crossings(rules: &Rules<Phases>) -> Option<ByPlayer<Direction>> {
    let candidates = [
        ByPlayer::new(Direction::South, Direction::East),
        ByPlayer::new(Direction::East, Direction::South),
    ];
    candidates.into_iter().find(|directions| {
        Player::BOTH.into_iter().all(|player| {
            rules[player]
                .iter()
                .all(|rule| only_covers(rule, directions[player]))
        })
    })
}

/// Whether a rule does nothing but cover empty squares, along one axis and wherever they lie.
fn only_covers(rule: &Rule<Phases>, axis: Direction) -> bool {
    const COVER: Square = Square {
        accepts: Kinds::EMPTY,
        becomes: Some(Content::Blocked),
    };
    let is_along = |&direction: &Direction| direction == axis || direction == axis.opposite();
    let covers = |phase: &Phase| {
        !phase.walls.any()
            && phase.squares().all(|&square| square == COVER)
            && phase.directions.iter().all(is_along)
    };
    !rule.is_compulsory && rule.body.iter().all(covers)
}
