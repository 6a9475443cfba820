//! Patterns that are guessed from the look of a position, and then checked against every reply.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use upstar_draw::Page;
use upstar_game::{Game, Referee, Result, Successor};
use upstar_rules::heap::HeapRules;
use upstar_rules::{Board, Cell, Content, Diagram, Tiling};
use upstar_value::Player;

use super::{Argument, Case, Keeps, no_remark};
use crate::scope::Scope;
use crate::subtraction::Subtraction;
use crate::trial::Trial;
use crate::view;
use crate::words::{list, remainders};

const STEPS_FOR_A_GUESS: u64 = 8_000_000;
const LARGEST_MODULUS: u64 = 16;

type Test = Rc<dyn Fn(&Game) -> bool>;

/// A kind of position to leave.
struct Guess {
    method: &'static str,
    words: String,
    test: Test,
    /// How far it is established, if it wins.
    scope: Scope,
}

/// The position of each number that play can reach, and the numbers that Left's moves lead to. Nothing,
/// unless every position is one number and the number tells all.
type Line = BTreeMap<u64, (Game, BTreeSet<u64>)>;

fn line(referee: &mut Referee, game: &Game) -> Result<Option<Line>> {
    let explore = |referee: &mut Referee| {
        let (mut found, mut seen, mut waiting) = (
            Line::new(),
            FxHashSet::from_iter([game.identity(referee)?]),
            vec![game.clone()],
        );
        while let Some(game) = waiting.pop() {
            let moves = referee.moves(&game, Player::Left)?;
            let targets = moves
                .iter()
                .map(|made| view::number(&made.next))
                .collect::<Option<BTreeSet<u64>>>();
            let others = if game.is_impartial() {
                Vec::new()
            } else {
                referee.moves(&game, Player::Right)?
            };
            for made in moves.into_iter().chain(others) {
                if seen.insert(made.next.identity(referee)?) {
                    waiting.push(made.next);
                }
            }
            let Some((number, targets)) = view::number(&game).zip(targets) else {
                return Ok(None);
            };
            if found
                .get(&number)
                .is_some_and(|(_, known)| *known != targets || !game.is_impartial())
            {
                return Ok(None);
            }
            found.insert(number, (game, targets));
        }
        Ok(Some(found))
    };
    if view::number(game).is_none() {
        Ok(None)
    } else {
        Ok(referee.attempt(STEPS_FOR_A_GUESS, explore)?.flatten())
    }
}

/// How far a statement about the numbers of a line is checked. Play may pass some numbers by.
fn scope_of(line: &Line) -> Scope {
    match line.keys().next_back() {
        Some(&top) if line.range(1..).count() as u64 == top => Scope::UpTo(top),
        _ => Scope::ThisGame,
    }
}

/// The subtraction game that these rules amount to, counting down or up, as far as play can reach.
pub(super) fn as_subtraction(
    referee: &mut Referee,
    game: &Game,
) -> Result<Option<(Subtraction, u64)>> {
    let is_coded = game.position().is_some_and(|position| {
        position
            .parts
            .iter()
            .any(|part| part.heap_rules().is_some())
    });
    let line = if game.is_impartial() && !is_coded {
        line(referee, game)?
    } else {
        None
    };
    let Some((line, start)) = line.zip(view::number(game)) else {
        return Ok(None);
    };
    let top = line.keys().copied().max().unwrap_or(start);
    let (goal, takes) = (
        (top > start).then_some(top),
        line[&start]
            .1
            .iter()
            .map(|&next| next.abs_diff(start))
            .collect::<Vec<_>>(),
    );
    let heap = |number: u64| goal.map_or(number, |goal| goal - number);
    let is_plain = |(&number, (_, targets)): (&u64, &(Game, BTreeSet<u64>))| {
        takes
            .iter()
            .filter_map(|&take| heap(number).checked_sub(take))
            .collect::<BTreeSet<_>>()
            == targets.iter().map(|&next| heap(next)).collect()
    };
    // With takes as large as the heap, a finite set would describe any rules, and explain nothing.
    match HeapRules::subtraction(takes.clone()) {
        Ok(rules)
            if takes.iter().all(|&take| 2 * take <= heap(start)) && line.iter().all(is_plain) =>
        {
            let mut found =
                Subtraction::new(referee.solver(), &Arc::new(rules), game.is_misere(), goal)?;
            // The period is proved for that set of takes, but these rules have only been seen to follow it.
            if let Some(found) = &mut found {
                found.scope = scope_of(&line);
            }
            Ok(found.map(|found| (found, heap(start))))
        }
        _ => Ok(None),
    }
}

fn only_board(game: &Game) -> Option<Board> {
    if let [Some(diagram)] = &game.diagrams()[..]
        && let Diagram::Board(board) = &**diagram
    {
        Some(board.clone())
    } else {
        None
    }
}

/// Whether a board looks the same after a map of its squares, with the colours swapped.
fn is_symmetric(game: &Game, map: Reflection) -> bool {
    let swapped = |content| match content {
        Content::Piece(player) if !game.is_impartial() => Content::Piece(player.opponent()),
        Content::Demoted(player) if !game.is_impartial() => Content::Demoted(player.opponent()),
        other => other,
    };
    only_board(game)
        .filter(|board| board.tiling != Tiling::Triangle)
        .is_some_and(|board| {
            let last = Cell {
                row: board.rows().saturating_sub(1),
                column: board.columns().saturating_sub(1),
            };
            board
                .cells()
                .map(|cell| (cell, map(cell, last)))
                .all(|(cell, image)| {
                    image.row <= last.row
                        && image.column <= last.column
                        && board.at(image) == swapped(board.at(cell))
                })
        })
}

/// The image of a square, given the last square of the board.
type Reflection = fn(Cell, Cell) -> Cell;

fn half_turn(cell: Cell, last: Cell) -> Cell {
    Cell {
        row: last.row - cell.row,
        column: last.column - cell.column,
    }
}

pub(crate) fn is_half_turn_symmetric(game: &Game) -> bool {
    is_symmetric(game, half_turn)
}

fn guesses(referee: &mut Referee, case: Case) -> Result<Vec<Guess>> {
    let mut guesses = Vec::new();
    let mut add = |method, words: String, test: Test| {
        guesses.push(Guess {
            method,
            words,
            test,
            scope: Scope::ThisGame,
        });
    };
    match view::numbers(case.game).as_deref() {
        Some(&[start]) => {
            let mut marks = Vec::new();
            let line = line(referee, case.game)?.unwrap_or_default();
            for (&number, (game, _)) in &line {
                marks.push((number, !referee.wins(game, case.hero.opponent())?));
            }
            // Where the safe numbers are known, a remainder that wins from this start by luck would mislead.
            for (remainder, modulus) in (2..=LARGEST_MODULUS.min(start / 2))
                .flat_map(|modulus| (0..modulus).map(move |remainder| (remainder, modulus)))
            {
                if marks
                    .iter()
                    .all(|&(number, is_safe)| is_safe == (number % modulus == remainder))
                {
                    add(
                        "remainders",
                        format!("Leave {}.", remainders(&[remainder], modulus)),
                        Rc::new(move |game| {
                            view::number(game).is_some_and(|number| number % modulus == remainder)
                        }),
                    );
                }
            }
            let safe: Vec<u64> = marks
                .into_iter()
                .filter_map(|(number, is_safe)| is_safe.then_some(number))
                .collect();
            let words = format!(
                "Leave one of these numbers: {}. They are found from the end of the game backward: a number is safe to leave when no move of your opponent's from it reaches a number that would be safe for your opponent.",
                list(&safe, "or")
            );
            let test = Rc::new(move |game: &Game| {
                view::number(game).is_some_and(|number| safe.binary_search(&number).is_ok())
            });
            guesses.push(Guess {
                method: "table",
                words,
                test,
                scope: scope_of(&line),
            });
        }
        Some(_)
            if case
                .game
                .position()
                .is_some_and(|position| position.parts.len() == 1) =>
        {
            add(
                "mirroring",
                "Leave the two heaps equal, by mirroring your opponent's move.".into(),
                Rc::new(|game| matches!(view::numbers(game).as_deref(), Some([a, b]) if a == b)),
            );
            let words = "Leave a nim-sum of 0: with the heaps written in binary, each column has an even number of 1s.".into();
            add(
                "nim-sum",
                words,
                Rc::new(|game| {
                    view::numbers(game)
                        .is_some_and(|heaps| heaps.iter().fold(0, |sum, heap| sum ^ heap) == 0)
                }),
            );
        }
        _ => {
            let maps: [(&str, Reflection); 4] = [
                ("a half turn", half_turn),
                ("left and right change places", |cell, last| Cell {
                    column: last.column - cell.column,
                    ..cell
                }),
                ("top and bottom change places", |cell, last| Cell {
                    row: last.row - cell.row,
                    ..cell
                }),
                ("rows and columns change places", |cell, _| Cell {
                    row: cell.column,
                    column: cell.row,
                }),
            ];
            for (name, map) in maps.into_iter().filter(|_| only_board(case.game).is_some()) {
                let words = format!(
                    "Mirror your opponent's move, so that the board looks the same after {name}{}.",
                    if case.game.is_impartial() {
                        ""
                    } else {
                        ", with any pieces changing colour"
                    }
                );
                add(
                    "mirroring",
                    words,
                    Rc::new(move |game| is_symmetric(game, map)),
                );
            }
        }
    }
    Ok(guesses)
}

/// The first guess that wins against every reply.
pub(super) fn simple(referee: &mut Referee, case: Case) -> Result<Option<Argument>> {
    // A trial follows every line of play to its end.
    if case.game.may_be_endless() {
        return Ok(None);
    }
    for Guess {
        method,
        words,
        test,
        scope,
    } in guesses(referee, case)?
    {
        let mut choose = |_: &mut Referee, _: &Game, _, moves: &[Successor]| {
            Ok(moves.iter().map(|made| test(&made.next)).collect())
        };
        let mut trial = Trial::new(referee, &mut choose, case.hero);
        trial.accepts_draw = case.is_draw;
        if (case.first == case.hero || test(case.game))
            && referee.attempt(STEPS_FOR_A_GUESS, |referee| {
                trial.succeeds(referee, case.game, case.first)
            })? == Some(true)
        {
            let keeps: Keeps = Box::new(move |_, game| Ok(test(game)));
            let (mut pattern, opening) =
                (Page::default(), case.opening(referee, &keeps)?.flatten());
            pattern.claim(words, scope);
            let legal = "Every position that can arise was tried. In each one, a legal move brings the pattern back, or you have won already.".into();
            return Ok(Some(Argument {
                method,
                opening,
                keeps,
                pattern,
                remark: no_remark,
                legal,
                stop: case.usual_stop(),
                scope,
            }));
        }
    }
    Ok(None)
}
