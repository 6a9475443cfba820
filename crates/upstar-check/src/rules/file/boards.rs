//! Rule files for strips and grids: matching the patterns, square by square.

use std::collections::{BTreeSet, HashSet};

use super::board_regions::{Geometry, directions};
use super::ending::{Standing, checked_points};
use super::pattern::{BoardMove, BoardQuery, Change, Count, Pattern};
use super::program::{Program, Reflection};
use crate::budget::{ALLOCATION, LOOKUP, entry_bytes};
use crate::fault::Result;
use crate::hashing::Seed;
use crate::rules::board::{Board, Shape, Square, step};
use crate::rules::locality::{Ground, Locality, RulesName};
use crate::rules::naming::Naming;
use crate::rules::regions::{Image, bands, images};
use crate::rules::ruleset::{Features, Moves, Ruleset};
use crate::{Meter, Side};

/// A board part way through a move, and the square from which the next pattern starts.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Stop {
    board: Board,
    square: Square,
}

type Stops = HashSet<Stop, Seed>;

/// A pattern that has been matched as far as one of its groups.
struct Partial {
    group: usize,
    /// Whether that group has been matched already, and may now be left.
    has_matched: bool,
    /// How many squares have been matched, each of which is on the trail.
    length: usize,
}

/// One pattern, as one player sees it.
struct Matcher<'a> {
    pattern: &'a Pattern,
    directions: BTreeSet<Square>,
    swaps_colours: bool,
    meter: &'a Meter<'a>,
}

impl<'a> Matcher<'a> {
    fn new(pattern: &'a Pattern, reflections: &[Reflection], meter: &'a Meter<'a>) -> Self {
        Matcher {
            pattern,
            directions: directions(pattern, reflections),
            swaps_colours: reflections.contains(&Reflection::Colours),
            meter,
        }
    }

    /// Between the letters of the board and those of the pattern, in either direction.
    fn seen(&self, content: char) -> char {
        match content {
            'x' if self.swaps_colours => 'o',
            'o' if self.swaps_colours => 'x',
            _ => content,
        }
    }

    /// Visits each way to match the pattern once from a square, in one direction.
    fn along(
        &self,
        board: &Board,
        start: Square,
        by: Square,
        visit: &mut dyn FnMut(Stop) -> Result<()>,
    ) -> Result<()> {
        let square = |distance: i32| step(start, (distance * by.0, distance * by.1));
        let content = |index: usize| board.at(square(index as i32));
        if self.pattern.starts_at_wall && board.at(square(-1)) != '#' {
            return Ok(());
        }
        // A depth-first search. The trail holds the change that each matched square takes.
        let mut trail: Vec<&Change> = Vec::new();
        let mut waiting = vec![Partial {
            group: 0,
            has_matched: false,
            length: 0,
        }];
        while let Some(partial) = waiting.pop() {
            let Partial {
                group: index,
                has_matched,
                length,
            } = partial;
            trail.truncate(length);
            let Some(group) = self.pattern.groups.get(index) else {
                if !self.pattern.ends_at_wall || content(length) == '#' {
                    let mut board = board.clone();
                    for (distance, change) in (0..).zip(&trail) {
                        if let Some(content) = change.becomes {
                            board.set(square(distance), self.seen(content));
                        }
                    }
                    visit(Stop {
                        board,
                        square: square(length as i32 - 1),
                    })?;
                }
                continue;
            };
            self.meter.spend(LOOKUP + group.squares.len())?;
            if has_matched || group.count == Count::AnyNumber {
                waiting.push(Partial {
                    group: index + 1,
                    has_matched: false,
                    length,
                });
            }
            let fits =
                |(at, change): (usize, &Change)| change.accepts.contains(&self.seen(content(at)));
            if (!has_matched || group.count != Count::Once)
                && (length..).zip(&group.squares).all(fits)
            {
                trail.extend(&group.squares);
                waiting.push(Partial {
                    group: index,
                    has_matched: true,
                    length: trail.len(),
                });
            }
        }
        Ok(())
    }

    /// Adds where the pattern can stop when it starts from a square, after any repeats.
    fn extend(&self, board: &Board, start: Square, reached: &mut Stops) -> Result<()> {
        let mut waiting = Vec::new();
        self.extend_once(board, start, reached, &mut waiting)?;
        while let Some(Stop { board, square }) = waiting.pop() {
            self.extend_once(&board, square, reached, &mut waiting)?;
        }
        Ok(())
    }

    fn extend_once(
        &self,
        board: &Board,
        start: Square,
        reached: &mut Stops,
        waiting: &mut Vec<Stop>,
    ) -> Result<()> {
        let mut note = |stop: Stop| {
            self.meter.spend(LOOKUP + board.area())?;
            if !reached.contains(&stop) {
                // It may be both among those reached and among those waiting.
                self.meter
                    .borrow(2 * (entry_bytes::<Stop>() + ALLOCATION + board.area()))?;
                if self.pattern.repeats {
                    waiting.push(stop.clone());
                }
                reached.insert(stop);
            }
            Ok(())
        };
        self.meter.spend(LOOKUP)?;
        // Most patterns fail at their first square.
        let first = &self.pattern.groups[0];
        let content = self.seen(board.at(start));
        if first.count != Count::AnyNumber && !first.squares[0].accepts.contains(&content) {
            return Ok(());
        }
        for &by in &self.directions {
            self.along(board, start, by, &mut note)?;
        }
        Ok(())
    }
}

/// The first pattern starts anywhere, and each of the others where the one before has stopped.
fn stops(
    patterns: &[Pattern],
    reflections: &[Reflection],
    board: &Board,
    meter: &Meter,
) -> Result<Stops> {
    let mut stops = Stops::default();
    for (index, pattern) in patterns.iter().enumerate() {
        let matcher = Matcher::new(pattern, reflections, meter);
        let mut reached = Stops::default();
        if index == 0 {
            for start in board.all() {
                matcher.extend(board, start, &mut reached)?;
            }
        }
        for Stop { board, square } in &stops {
            matcher.extend(board, *square, &mut reached)?;
        }
        stops = reached;
    }
    Ok(stops)
}

fn play(
    rule: &BoardMove,
    reflections: &[Reflection],
    board: &Board,
    moves: &mut Moves<Board>,
) -> Result<()> {
    let meter = moves.meter;
    for Stop { board: after, .. } in stops(&rule.patterns, reflections, board, meter)? {
        let points = match &rule.points {
            Some(points) => checked_points(points.value([board, &after], reflections, meter)?)?,
            None => 0,
        };
        moves.push_scored(points, [after])?;
    }
    Ok(())
}

pub(super) struct BoardFile {
    program: Program<BoardMove>,
    geometry: Geometry,
}

impl BoardFile {
    pub(super) fn new(program: Program<BoardMove>) -> BoardFile {
        BoardFile {
            geometry: Geometry::of(&program),
            program,
        }
    }

    fn standing(&self, board: &Board, meter: &Meter) -> Result<Standing> {
        self.program.standing(|aim, reflections| match &aim.query {
            BoardQuery::Match(patterns) => {
                let _scratch = meter.scratch();
                let is_found = !stops(patterns, reflections, board, meter)?.is_empty();
                Ok(Some(is_found.into()))
            }
            BoardQuery::Formula(tally) => tally.value([board; 2], reflections, meter),
        })
    }
}

/// The number of squares that a move can pass over, if it has no stars and no repeats.
fn length(BoardMove { patterns, .. }: &BoardMove) -> Option<usize> {
    let of_pattern = |pattern: &Pattern| {
        let is_fixed = pattern
            .groups
            .iter()
            .all(|group| group.count == Count::Once);
        let squares = pattern.groups.iter().map(|group| group.squares.len());
        (is_fixed && !pattern.repeats).then(|| squares.sum::<usize>())
    };
    patterns.iter().map(of_pattern).sum()
}

impl Ruleset for BoardFile {
    type Position = Board;

    fn read(&self, text: &str) -> Result<Board> {
        Board::parse(text, ".#xo", Shape::Rectangle)
    }

    fn moves(&self, board: &Board, side: Side, moves: &mut Moves<Board>) -> Result<()> {
        if self.standing(board, moves.meter)?.is_over() {
            return Ok(());
        }
        self.program.moves(side, moves, |rule, reflections, moves| {
            play(rule, reflections, board, moves)
        })
    }

    fn final_winner(&self, board: &Board, stuck: Side, meter: &Meter) -> Result<Option<Side>> {
        Ok(self.standing(board, meter)?.winner(stuck))
    }

    fn final_points(&self, board: &Board, stuck: Side, meter: &Meter) -> Result<i64> {
        Ok(self.standing(board, meter)?.final_points(stuck))
    }

    /// The regions are independent, unless a move in one can forbid a move in another, or end play.
    fn has_finer_parts(&self) -> bool {
        !self.program.has_compulsion() && self.program.ending.is_none()
    }

    fn finer_parts(&self, board: Board) -> Vec<Board> {
        self.geometry.regions().of(&board)
    }

    fn images(&self, board: &Board) -> Vec<Image<Board>> {
        images(board, &self.geometry.symmetries)
    }

    fn cutter_of_rows(&self) -> Option<Side> {
        self.geometry
            .cutter_of_rows
            .filter(|_| Ruleset::has_finer_parts(self))
    }

    fn bands(&self, board: &Board, between_rows: bool, cuts: &[usize]) -> Result<Vec<Board>> {
        bands(board, between_rows, cuts)
    }

    fn is_impartial(&self, _: &Board) -> bool {
        self.program.is_impartial()
    }

    fn expression(&self, board: &Board, naming: &mut Naming) -> Result<String> {
        Ok(format!(
            "{}(\"{board}\")",
            naming.define(self.program.plain_lines(&[]))?
        ))
    }

    fn locality(&self) -> Option<Locality> {
        if self.program.ending.is_some() {
            return None;
        }
        let mut reach = 1;
        for rule in self.program.rules() {
            reach = reach.max(length(&rule.action).filter(|_| !rule.is_compulsory)?);
        }
        Some(Locality {
            reach,
            ground: Ground::Board {
                dead: self.geometry.dead.clone(),
            },
            name: RulesName::File(self.program.plain_lines(&[])),
        })
    }

    fn features(&self) -> Features {
        Features {
            may_repeat: true,
            ..self.program.features()
        }
    }
}
