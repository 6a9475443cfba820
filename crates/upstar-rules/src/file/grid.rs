//! Rule files for strips and grids.
//!
//! A pattern of fixed length is matched everywhere at once, by shifting bitboards. Others are followed
//! square by square.

use std::sync::Arc;

use upstar_value::{ByPlayer, Halt, Player, Poller};

use super::pattern::{Item, KINDS, Phase, Phases, Square};
use super::walk::Walk;
use super::{Rules, cycle_refusal, has_compulsion, soundness};
use crate::grid::{Bits, Direction, Grid, GridRules, Image, Locator, Pair, Reach, Sign, Stones};
use crate::{Content, Flow, Letters, Mark, Move, Refusal, Tuning};

/// One way to make a rule's move.
#[derive(PartialEq, Eq, Hash)]
struct Way {
    rule: usize,
    is_compulsory: bool,
    /// Its squares, direction and walls, if it is a single pattern of fixed length.
    fixed: Option<(Vec<Square>, Direction, [bool; 2])>,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Program {
    pub(super) letters: Letters,
    rules: Rules<Phases>,
    /// The compulsory ones come first.
    ways: ByPlayer<Vec<Way>>,
    reach: Reach,
    /// The kinds of square that some pattern can tell from a blocked one.
    heeded: u8,
    plays_in_one_cell: bool,
    is_indivisible: bool,
    is_impartial: bool,
    must_end: bool,
    crossings: Option<ByPlayer<Direction>>,
    symmetries: [Option<Sign>; 16],
}

impl Program {
    pub(super) fn new(letters: Letters, rules: Rules<Phases>) -> Program {
        let phases = || rules.0.iter().flatten().flat_map(|rule| &rule.body);
        let is_lone = |phase: &Phase| phase.items.len() == 1 && phase.walls == [false; 2];
        let ways = || {
            phases()
                .filter(|phase| !is_lone(phase))
                .flat_map(|phase| &phase.directions)
        };
        let reach = [Reach::Row, Reach::Orthogonal]
            .into_iter()
            .find(|reach| ways().all(|way| reach.directions().contains(way)));
        let has_walls = phases().any(|phase| phase.walls != [false; 2]);
        Program {
            letters,
            ways: ByPlayer::from_fn(|player| compile(&rules, player)),
            reach: reach.unwrap_or(Reach::King),
            heeded: phases()
                .flat_map(Phase::squares)
                .fold(if has_walls { 7 } else { 0 }, |kinds, square| {
                    kinds | square.accepts
                }),
            plays_in_one_cell: phases().any(|phase| {
                phase
                    .items
                    .iter()
                    .filter(|item| matches!(item, Item::One(_)))
                    .count()
                    == 1
            }),
            is_indivisible: has_compulsion(&rules),
            is_impartial: soundness::is_impartial(&rules),
            must_end: soundness::must_end(&rules),
            crossings: soundness::crossings(&rules),
            symmetries: soundness::images().map(|image| soundness::symmetry(&rules, image)),
            rules,
        }
    }
}

fn compile(rules: &Rules<Phases>, player: Player) -> Vec<Way> {
    let mut ways: Vec<Way> = Vec::new();
    for (index, rule) in rules[player].iter().enumerate() {
        let way = |fixed| Way {
            rule: index,
            is_compulsory: rule.is_compulsory,
            fixed,
        };
        match &rule.body[..] {
            // One square beside a wall is the same move in several directions, which a walk lists once.
            [phase]
                if !phase.repeats
                    && (phase.items.len() > 1 || phase.walls == [false; 2])
                    && phase.items.iter().all(|item| matches!(item, Item::One(_))) =>
            {
                for &direction in &phase.directions[..if phase.items.len() == 1 {
                    1
                } else {
                    phase.directions.len()
                }] {
                    let fixed = |phase: &Phase, direction| {
                        Some((phase.squares().copied().collect(), direction, phase.walls))
                    };
                    let both = [
                        fixed(phase, direction),
                        fixed(&phase.reversed(), direction.opposite()),
                    ];
                    if !ways.iter().any(|known| {
                        known.is_compulsory == rule.is_compulsory && both.contains(&known.fixed)
                    }) {
                        ways.push(way(fixed(phase, direction)));
                    }
                }
            }
            _ => ways.push(way(None)),
        }
    }
    ways.sort_by_key(|way| !way.is_compulsory);
    ways
}

/// The cells that hold one of these kinds.
#[inline(always)]
pub(super) fn holding<S: Bits>(stones: Pair<S>, kinds: u8) -> S {
    let sets = [
        stones.empty(),
        stones.pieces(Player::Left),
        stones.pieces(Player::Right),
    ];
    (0..3).fold(S::EMPTY, |all, kind| {
        if kinds >> kind & 1 == 1 {
            all | sets[kind]
        } else {
            all
        }
    })
}

pub(crate) struct Made<S> {
    player: Player,
    rule: usize,
    /// The first square, the last of the first pattern, and the last of all.
    stops: [S; 3],
    before: Pair<S>,
    after: Pair<S>,
}

impl GridRules for Arc<Program> {
    type Stones<S: Bits> = Pair<S>;
    type Move<S: Bits> = Made<S>;

    const TUNING: [Tuning; 2] = [Tuning::Partizan, Tuning::Shared];
    const NEEDS_VETTING: bool = true;

    #[inline(always)]
    fn reach(&self) -> Reach {
        self.reach
    }

    fn uses(&self, content: Content) -> bool {
        (0..3).any(|kind| KINDS[kind] == content && self.heeded >> kind & 1 == 1)
    }

    fn plays_in_one_cell(&self) -> bool {
        self.plays_in_one_cell
    }

    fn is_indivisible(&self) -> bool {
        self.is_indivisible
    }

    fn moves<G: Grid, B>(
        &self,
        grid: &G,
        before: Pair<G::Set>,
        player: Player,
        visit: impl FnMut(Made<G::Set>, Pair<G::Set>) -> Flow<B>,
    ) -> Flow<B> {
        Poller::without_limits(|poller| {
            self.polled_moves::<false, G, B>(poller, grid, before, player, visit)
        })
    }

    #[inline(always)]
    fn polled_moves<const SENSIBLE: bool, G: Grid, B>(
        &self,
        poller: &Poller,
        grid: &G,
        before: Pair<G::Set>,
        player: Player,
        mut visit: impl FnMut(Made<G::Set>, Pair<G::Set>) -> Flow<B>,
    ) -> Result<Flow<B>, Halt> {
        let mut is_compelled = false;
        for &Way {
            rule,
            is_compulsory,
            ref fixed,
        } in &self.ways[player]
        {
            if is_compelled && !is_compulsory {
                break;
            }
            let mut found = |stops, after| {
                is_compelled = is_compulsory;
                visit(
                    Made {
                        player,
                        rule,
                        stops,
                        before,
                        after,
                    },
                    after,
                )
            };
            let Some((squares, way, walls)) = fixed else {
                let mut reason = None;
                let visit =
                    &mut |stops, after| found(stops, after).map_break(|stop| reason = Some(stop));
                Walk::new(poller, grid, &self.rules[player][rule].body)
                    .visit_moves(before, visit)?;
                match reason {
                    Some(reason) => return Ok(Flow::Break(reason)),
                    None => continue,
                }
            };
            poller.tick(squares.len() as u64)?;
            let (back, open) = (way.opposite(), |wall: bool, way| {
                if wall {
                    !grid.step(before.live(), way)
                } else {
                    !G::Set::EMPTY
                }
            });
            let mut starts =
                holding(before, squares[squares.len() - 1].accepts) & open(walls[1], back);
            for square in squares.iter().rev().skip(1) {
                starts = holding(before, square.accepts) & grid.step(starts, back);
            }
            for start in (starts & open(walls[0], *way)).singles() {
                let (mut after, mut last, mut next) = (before, start, start);
                for square in squares {
                    after = square
                        .becomes
                        .map_or(after, |content| after.with(next, content));
                    (last, next) = (next, grid.step(next, *way));
                }
                if let Flow::Break(reason) = found([start, last, last], after) {
                    return Ok(Flow::Break(reason));
                }
            }
        }
        Ok(Flow::Continue(()))
    }

    fn describe<S: Bits>(
        &self,
        Made {
            rule,
            stops: [start, turn, last],
            before,
            after,
            ..
        }: Made<S>,
        player: Player,
        at: Locator,
    ) -> Move {
        let rules = &self.rules[player];
        let name = rules[rule].label.clone().unwrap_or_else(|| {
            if rules.len() > 1 {
                format!("rule {} on", rule + 1)
            } else {
                "move".into()
            }
        });
        let span = if turn == start {
            String::new()
        } else {
            format!("-{}", at.cell(turn))
        };
        let (changed, mover) = (before.differences(after), before.at(start));
        // Patterns that turn or repeat can reach one square in several ways.
        let body = &rules[rule].body;
        let detail = match body.iter().any(|phase| {
            phase.repeats
                || phase
                    .items
                    .iter()
                    .filter(|item| matches!(item, Item::Many(_)))
                    .count()
                    > 1
        }) || body.len() > 2
        {
            true => format!(
                " leaving {}",
                changed
                    .singles()
                    .map(|cell| format!(
                        "{}={}",
                        at.cell(cell),
                        self.letters.symbol(after.at(cell))
                    ))
                    .collect::<Vec<_>>()
                    .join(" ")
            ),
            false if last == turn => String::new(),
            false => format!(", then {}", at.cell(last)),
        };
        let is_carried = matches!(mover, Content::Piece(_))
            && after.at(turn) == mover
            && changed.meets(start)
            && changed.meets(turn);
        let mut marks = if is_carried {
            vec![(start, Mark::From), (turn, Mark::To(mover))]
        } else {
            Vec::new()
        };
        let rest = changed.singles().filter(|&cell| {
            !is_carried || (cell != turn && (cell != start || after.at(cell) != Content::Empty))
        });
        marks.extend(rest.map(|cell| match after.at(cell) {
            Content::Empty => (cell, Mark::Take),
            Content::Blocked => (cell, Mark::Block),
            content => (cell, Mark::Put(content)),
        }));
        at.made(format!("{name} {}{span}{detail}", at.cell(start)), &marks)
    }

    /// A pattern matches only a line of heeded squares, and no other square ever changes.
    #[inline(always)]
    fn split<G: Grid>(&self, grid: &G, stones: Pair<G::Set>, mut visit: impl FnMut(Pair<G::Set>)) {
        let live = holding(stones, self.heeded);
        let mut pieces = |reach| {
            let seeds = if self.plays_in_one_cell {
                live
            } else {
                live & grid.around(live, reach)
            };
            grid.pieces(live, seeds, reach, |piece| {
                visit(stones.map(|set| set & piece))
            });
        };
        // Each arm is compiled for its own neighbours.
        match self.reach {
            _ if self.is_indivisible => visit(stones.map(|set| set & live)),
            Reach::Row => pieces(Reach::Row),
            Reach::Orthogonal => pieces(Reach::Orthogonal),
            Reach::King => pieces(Reach::King),
        }
    }

    #[inline(always)]
    fn symmetry(&self, image: Image) -> Option<Sign> {
        self.symmetries[soundness::index(image)]
    }

    fn is_impartial(&self) -> bool {
        self.is_impartial
    }

    #[inline(always)]
    fn small_weight(&self) -> u32 {
        if self.crossings.is_some() { 12 } else { 8 }
    }

    #[inline(always)]
    fn crossing(&self, player: Player) -> Option<Direction> {
        self.crossings.map(|ways| ways[player])
    }

    fn is_known_loopfree(&self) -> bool {
        self.must_end
    }

    fn describe_cycle<S: Bits>(&self, moves: &[Made<S>]) -> Refusal {
        cycle_refusal(
            moves
                .iter()
                .map(|made| self.rules[made.player][made.rule].line)
                .collect(),
            "back to an earlier board",
        )
    }
}
