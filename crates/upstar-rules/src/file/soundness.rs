//! What can be proved of a set of patterns: its symmetries, and that play ends.

use rustc_hash::FxHashSet;
use upstar_value::{ByPlayer, Player};

use super::Rules;
use super::pattern::{Item, KINDS, Phase, Phases, Square, turned};
use crate::Content;
use crate::grid::{Direction, Image, Sign};

/// The images, in the order of [`index`].
pub(super) fn images() -> [Image; 16] {
    std::array::from_fn(|bits| Image {
        upside_down: bits & 1 != 0,
        mirrored: bits & 2 != 0,
        transposed: bits & 4 != 0,
        swapped: bits & 8 != 0,
    })
}

#[inline(always)]
pub(super) fn index(image: Image) -> usize {
    usize::from(image.upside_down)
        | usize::from(image.mirrored) << 1
        | usize::from(image.transposed) << 2
        | usize::from(image.swapped) << 3
}

/// A player's moves on a turned board, in a form that does not depend on how they were grouped into
/// lines, or on which end of a lone pattern was written first.
fn moves(rules: &Rules<Phases>, player: Player, image: Image) -> FxHashSet<(bool, Phases)> {
    let mut all = FxHashSet::default();
    for rule in &rules[player] {
        let phases = turned(&rule.body, image);
        match &phases[..] {
            [lone] if !lone.repeats => {
                for phase in [lone.clone(), lone.reversed()] {
                    all.extend(phase.directions.iter().map(|&way| {
                        (
                            rule.is_compulsory,
                            vec![Phase {
                                directions: vec![way],
                                ..phase.clone()
                            }],
                        )
                    }));
                }
            }
            _ => all.extend([(rule.is_compulsory, phases)]),
        }
    }
    all
}

/// What an image does to the game, if it carries each player's moves to one player's moves.
pub(super) fn symmetry(rules: &Rules<Phases>, image: Image) -> Option<Sign> {
    let [left, right] = Player::BOTH.map(|player| moves(rules, player, images()[0]));
    match Player::BOTH.map(|player| moves(rules, player, image)) {
        [a, b] if a == left && b == right => Some(Sign::Keeps),
        [a, b] if a == right && b == left => Some(Sign::Negates),
        _ => None,
    }
}

pub(super) fn is_impartial(rules: &Rules<Phases>) -> bool {
    moves(rules, Player::Left, images()[0]) == moves(rules, Player::Right, images()[0])
}

/// In a game of covering empty squares in which one player goes only along rows and the other only along
/// columns, each one's direction. Forbidding some of those moves then changes nothing for the opponent.
pub(super) fn crossings(rules: &Rules<Phases>) -> Option<ByPlayer<Direction>> {
    let is_tile = |square: &Square| square.accepts == 1 && square.becomes == Some(Content::Blocked);
    let lies = |player: Player, along: Direction| {
        let is_plain = |phase: &Phase| {
            phase.walls == [false; 2]
                && phase.squares().all(is_tile)
                && phase
                    .directions
                    .iter()
                    .all(|&way| way == along || way == along.opposite())
        };
        rules[player]
            .iter()
            .all(|rule| !rule.is_compulsory && rule.body.iter().all(is_plain))
    };
    let ways = [
        [Direction::South, Direction::East],
        [Direction::East, Direction::South],
    ]
    .map(ByPlayer);
    ways.into_iter().find(|ways| {
        Player::BOTH
            .into_iter()
            .all(|player| lies(player, ways[player]))
    })
}

/// The most that a square's change can add to the total of `weights`, which are by kind.
fn gain(square: &Square, weights: [i64; 3]) -> i64 {
    let Some(content) = square.becomes else {
        return 0;
    };
    let after = KINDS
        .iter()
        .position(|&kind| kind == content)
        .map_or(0, |kind| weights[kind]);
    (0..3)
        .filter(|kind| square.accepts >> kind & 1 == 1)
        .map(|kind| after - weights[kind])
        .max()
        .unwrap_or(0)
}

/// The most that a move can add to the total of `weights`, unless a repeated part adds to it.
fn total_gain(phases: &Phases, weights: [i64; 3]) -> Option<i64> {
    let of_item = |item: &Item| {
        let sum: i64 = item
            .squares()
            .iter()
            .map(|square| gain(square, weights))
            .sum();
        if let Item::One(_) = item {
            Some(sum)
        } else {
            (sum <= 0).then_some(0)
        }
    };
    phases
        .iter()
        .map(|phase| {
            phase
                .items
                .iter()
                .map(of_item)
                .sum::<Option<i64>>()
                .filter(|&sum| sum <= 0 || !phase.repeats)
        })
        .sum()
}

/// The most that a plain pattern can add to the total of each square's weight times its row, or its
/// column. That needs the total of the weights themselves to stay the same.
fn drift(phases: &Phases, weights: [i64; 3], is_by_row: bool) -> Option<i64> {
    let [phase] = &phases[..] else { return None };
    let is_exact = total_gain(phases, weights) == Some(0)
        && total_gain(phases, weights.map(|weight| -weight)) == Some(0);
    let moment: i64 = (0..)
        .zip(phase.squares())
        .map(|(place, square)| place * gain(square, weights))
        .sum();
    let along = phase
        .directions
        .iter()
        .map(|way| if is_by_row { way.offset().0 } else { way.offset().1 } as i64 * moment);
    along
        .max()
        .filter(|_| is_exact && phase.items.iter().all(|item| matches!(item, Item::One(_))))
}

/// Whether play must end. A quantity that no move raises can be lowered only so often, so the moves
/// that lower it are set aside, and another is sought for the rest.
pub(super) fn must_end(rules: &Rules<Phases>) -> bool {
    let mut moves: Vec<&Phases> = rules.0.iter().flatten().map(|rule| &rule.body).collect();
    let mut count = usize::MAX;
    while moves.len() < std::mem::replace(&mut count, moves.len()) {
        for weights in (0..27).map(|digits| [digits % 3 - 1, digits / 3 % 3 - 1, digits / 9 - 1]) {
            for axis in [None, Some(true), Some(false)] {
                let change = |phases: &Phases| {
                    axis.map_or_else(
                        || total_gain(phases, weights),
                        |is_by_row| drift(phases, weights, is_by_row),
                    )
                };
                if moves
                    .iter()
                    .all(|phases| change(phases).is_some_and(|change| change <= 0))
                {
                    moves.retain(|phases| change(phases) == Some(0));
                }
            }
        }
    }
    moves.is_empty()
}
