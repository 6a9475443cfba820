//! What the patterns of a rule file show of its regions, its symmetries and its bands.

use std::collections::BTreeSet;

use super::pattern::{BoardMove, Pattern};
use super::program::{Program, Reflection, Rule};
use crate::Side;
use crate::rules::board::{KING, ROOK, ROW, Square};
use crate::rules::regions::{Regions, Symmetry};

/// Transposing comes first.
fn reflected((mut down, mut across): Square, reflections: &[Reflection]) -> Square {
    if reflections.contains(&Reflection::Transposed) {
        (down, across) = (across, down);
    }
    if reflections.contains(&Reflection::UpsideDown) {
        down = -down;
    }
    if reflections.contains(&Reflection::Mirrored) {
        across = -across;
    }
    (down, across)
}

/// The directions of a pattern, as they are seen through some reflections.
pub(super) fn directions(pattern: &Pattern, reflections: &[Reflection]) -> BTreeSet<Square> {
    let steps = pattern.ways().iter().flat_map(|way| way.steps);
    steps.map(|&by| reflected(by, reflections)).collect()
}

pub(super) struct Geometry {
    /// The letters of squares that take no further part.
    pub(super) dead: String,
    /// They take in every direction of either player's patterns, and its opposite.
    steps: &'static [Square],
    /// Whether a board plays as its reflections do.
    is_symmetric: bool,
    pub(super) symmetries: Vec<Symmetry>,
    pub(super) cutter_of_rows: Option<Side>,
}

impl Geometry {
    pub(super) fn of(program: &Program<BoardMove>) -> Geometry {
        let is_symmetric = is_unchanged_by(program, Reflection::Mirrored)
            && is_unchanged_by(program, Reflection::UpsideDown);
        // An image is in its least reflection, as only the parts of a file that splits are.
        let has_symmetries = is_symmetric && program.ending.is_none() && !program.has_compulsion();
        let dead = dead_squares(program);
        // A cut makes new walls, so the patterns must match empty squares alone, and no wall.
        let matches_empty_alone = dead == "xo#";
        Geometry {
            dead,
            steps: steps(program),
            is_symmetric,
            symmetries: if has_symmetries {
                symmetries(program)
            } else {
                Vec::new()
            },
            cutter_of_rows: cutter_of_rows(program).filter(|_| matches_empty_alone),
        }
    }

    /// A move passes from square to square, so it stays in one of these.
    pub(super) fn regions(&self) -> Regions<'_> {
        Regions {
            steps: self.steps,
            dead: &self.dead,
            is_symmetric: self.is_symmetric,
        }
    }
}

fn patterns(program: &Program<BoardMove>) -> impl Iterator<Item = &Pattern> {
    program.rules().flat_map(|rule| &rule.action.patterns)
}

fn is_unchanged_by(program: &Program<BoardMove>, reflection: Reflection) -> bool {
    patterns(program).all(|pattern| directions(pattern, &[reflection]) == directions(pattern, &[]))
}

fn steps(program: &Program<BoardMove>) -> &'static [Square] {
    let mut used = BTreeSet::new();
    for pattern in patterns(program) {
        used.extend(directions(pattern, &[]));
        used.extend(directions(pattern, &program.mirror));
    }
    let are_enough = |steps: &&[Square]| used.iter().all(|by| steps.contains(by));
    let fewer = [&ROW[..], &ROOK].into_iter().find(are_enough);
    fewer.unwrap_or(&KING)
}

/// A letter that no pattern matches is as good as blocked, unless a pattern looks for a wall.
fn dead_squares(program: &Program<BoardMove>) -> String {
    if patterns(program).any(|pattern| pattern.starts_at_wall || pattern.ends_at_wall) {
        return "#".into();
    }
    let groups = patterns(program).flat_map(|pattern| &pattern.groups);
    let changes = groups.flat_map(|group| &group.squares);
    let mut matched = BTreeSet::from_iter(changes.flat_map(|change| &change.accepts));
    let swaps_colours = program.mirror.contains(&Reflection::Colours);
    if swaps_colours && (matched.contains(&'x') || matched.contains(&'o')) {
        matched.extend(&['x', 'o']);
    }
    ".xo#".chars().filter(|c| !matched.contains(c)).collect()
}

/// Those of rules under which a board plays as its reflections do.
fn symmetries(program: &Program<BoardMove>) -> Vec<Symmetry> {
    let mut symmetries = Vec::new();
    if is_unchanged_by(program, Reflection::Transposed) {
        symmetries.push(Symmetry::TRANSPOSING);
    }
    // Right's moves are then the images of Left's, and nothing more.
    let is_lefts = |rule: &Rule<BoardMove>| rule.owner == Some(Side::Left);
    if !program.mirror.is_empty() && program.rules().all(is_lefts) {
        symmetries.push(Symmetry {
            transposes: program.mirror.contains(&Reflection::Transposed),
            swaps_colours: program.mirror.contains(&Reflection::Colours),
            negates: true,
        });
    }
    symmetries
}

/// The player whose patterns all go along columns, if the other's all go along rows.
fn cutter_of_rows(program: &Program<BoardMove>) -> Option<Side> {
    let goes_only = |side: Side, is_along: fn(Square) -> bool| {
        program.rules().all(|rule| {
            let Some(reflections) = program.reflections_for(side, rule.owner) else {
                return true;
            };
            let patterns = rule.action.patterns.iter();
            patterns
                .flat_map(|pattern| directions(pattern, reflections))
                .all(is_along)
        })
    };
    let cuts_rows = |&side: &Side| {
        goes_only(side, |(_, across)| across == 0)
            && goes_only(side.opponent(), |(down, _)| down == 0)
    };
    Side::BOTH.into_iter().find(cuts_rows)
}
