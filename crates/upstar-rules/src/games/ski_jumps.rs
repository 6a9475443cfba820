//! Ski Jumps.

use upstar_value::{ByPlayer, Player};

use crate::grid::MAX_REGION;
use crate::key::Bytes;
use crate::strip::{self, EMPTY};
use crate::{
    Arguments, Board, Cell, Change, Content, Diagram, Entry, Flow, Host, Letters, Mark, Move,
    Refusal, Ruleset, Setup, Tuning, Turn,
};

pub(crate) fn entry<H: Host>() -> Entry<H> {
    Entry {
        name: "ski_jumps",
        signatures: &[&["board"]],
        rules: "Left's skiers go right and Right's go left, any number of empty squares, and may leave the slope. Instead a \
                jumper (L or R) may jump over an enemy just below it, onto an empty square. That enemy becomes a slipper (S for \
                Left, Z for Right), and never jumps.",
        source: "Winning Ways, chapter 1",
        example: ["ski_jumps(\"...L....|..R.....|........\")", "2"],
        build,
    }
}

const SLIPPER: u8 = 4;
const BLOCKED: u8 = 8;

fn build<H: Host>(arguments: Arguments) -> Result<Setup<H>, Refusal> {
    let text = arguments.text(0, "the board")?;
    // Books write slippers in lower case, which must not pass silently as jumpers.
    if text.contains(['L', 'R']) && text.contains(['l', 'r']) {
        return Err(
            Refusal::new("letter case does not tell a slipper from a jumper")
                .hint("write S for Left's slippers and Z for Right's")
                .in_argument(0),
        );
    }
    let board = Board::from_arguments(
        arguments,
        Letters {
            demoted: Some(ByPlayer(['s', 'z'])),
            ..Letters::of('l', 'r')
        },
    )?;
    if board.rows() * board.columns() > MAX_REGION {
        return Err(Refusal::limit(format!(
            "a slope has at most {MAX_REGION} squares"
        )));
    }
    let squares = board.cells().map(|cell| match board.at(cell) {
        Content::Blocked => BLOCKED,
        content => {
            strip::square(content)
                | if matches!(content, Content::Demoted(_)) {
                    SLIPPER
                } else {
                    0
                }
        }
    });
    let (slope, width) = (squares.collect(), board.columns());
    Ok(Setup::whole(
        Diagram::Board(board),
        Slope { width },
        slope,
        move |turn: Turn<Slope>| {
            let ((from, to), cell) = (turn.made, |at: usize| Cell {
                row: at / width,
                column: at % width,
            });
            let skier = if turn.before[from] & SLIPPER == 0 {
                Content::Piece(turn.player)
            } else {
                Content::Demoted(turn.player)
            };
            let Some(to) = to else {
                return Move {
                    text: format!("{} leaves the slope", cell(from)),
                    change: Change::Squares(vec![(cell(from), Mark::Take)]),
                };
            };
            let is_jump = cell(to).row != cell(from).row;
            let mut marks = vec![(cell(from), Mark::From), (cell(to), Mark::To(skier))];
            marks.extend(is_jump.then(|| {
                (
                    cell(from + width),
                    Mark::Shift(Content::Demoted(turn.player.opponent())),
                )
            }));
            Move {
                text: format!(
                    "{} {} to {}",
                    cell(from),
                    if is_jump { "jumps" } else { "slides" },
                    cell(to)
                ),
                change: Change::Squares(marks),
            }
        },
    ))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Slope {
    width: usize,
}

impl Ruleset for Slope {
    type Position = Bytes;
    /// From a square to another, or off the slope.
    type Move = (usize, Option<usize>);

    const TUNING: Tuning = Tuning::Shared;

    fn moves<B>(
        &self,
        slope: &Bytes,
        player: Player,
        mut visit: impl FnMut(Self::Move, Bytes) -> Flow<B>,
    ) -> Flow<B> {
        let (own, enemy, width) = (
            strip::bit(player),
            strip::bit(player.opponent()),
            self.width,
        );
        for from in (0..slope.len()).filter(|&from| slope[from] & own != 0) {
            let moved = |to: Option<usize>| {
                let mut next = slope.clone();
                next[from] = EMPTY;
                to.into_iter().for_each(|to| next[to] = slope[from]);
                next
            };
            let room = player.pick(width - 1 - from % width, from % width);
            let ahead = (1..=room)
                .map(|distance| from.checked_add_signed(player.signed(distance as isize)));
            for to in ahead
                .chain([None])
                .take_while(|to| to.is_none_or(|to| slope[to] == EMPTY))
            {
                visit((from, to), moved(to))?;
            }
            let (over, to) = (from + width, from + 2 * width);
            if slope[from] == own && slope.get(to) == Some(&EMPTY) && slope[over] & enemy != 0 {
                let mut next = moved(Some(to));
                next[over] |= SLIPPER;
                visit((from, Some(to)), next)?;
            }
        }
        Flow::Continue(())
    }
}
