//! The sheet for a game on small boards.

use fastrand::Rng;
use upstar_draw::Page;
use upstar_game::{Game, Referee, Result};
use upstar_value::Player;

use super::sheet::{Evaluate, Sheet};
use crate::view;

/// The random boards that are tried for one question, and the steps for judging each.
const TRIES: usize = 400;
const STEPS_FOR_A_BOARD: u64 = 300_000;
/// The letters to draw squares from. They are tried in turn, since a ruleset reads only some.
const MIXES: [&[u8]; 4] = [b"xxoo...", b"xxxooo.", b"x....", b"......#"];

/// The boards that a ruleset reads.
#[derive(Clone, Copy)]
pub enum Layout {
    /// Rectangles.
    Grid,
    /// One row.
    Strip,
}

#[derive(Clone, Copy)]
struct Size {
    rows: usize,
    columns: usize,
}

impl Layout {
    /// The size to use in place of a rectangle. A strip is about half as long as its area.
    fn size(self, rows: usize, columns: usize) -> Size {
        match self {
            Layout::Grid => Size { rows, columns },
            Layout::Strip => Size {
                rows: 1,
                columns: (rows * columns).div_ceil(2) + 2,
            },
        }
    }
}

/// A source of random positions.
struct Sampler<'a> {
    /// Makes the position with this text, if the ruleset has one.
    read: Evaluate<'a, Option<Game>>,
    rng: Rng,
}

impl Sampler<'_> {
    fn board_text(&mut self, size: Size, mix: &[u8]) -> String {
        let mut rows = Vec::new();
        for _ in 0..size.rows {
            let square = |_| char::from(mix[self.rng.usize(..mix.len())]);
            rows.push(String::from_iter((0..size.columns).map(square)));
        }
        rows.join("|")
    }

    /// A random board that passes a test, if one turns up.
    fn find(
        &mut self,
        referee: &mut Referee,
        size: Size,
        test: impl Fn(&mut Referee, &Game) -> Result<bool>,
    ) -> Result<Option<Game>> {
        for mix in MIXES.iter().cycle().take(TRIES) {
            let text = self.board_text(size, mix);
            let Some(game) = (self.read)(referee.solver(), &text)? else {
                continue;
            };
            if referee.attempt(STEPS_FOR_A_BOARD, |referee| test(referee, &game))? == Some(true) {
                return Ok(Some(game));
            }
        }
        Ok(None)
    }
}

/// Whether some moves win, but no more than half, so that a guess is unlikely to.
fn needs_thought(referee: &mut Referee, game: &Game, player: Player) -> Result<bool> {
    let all = referee.moves(game, player)?.len();
    let winning = referee.winning_moves(game, player)?.len();
    Ok((1..=all / 2).contains(&winning))
}

/// Whether Right loses by starting, with enough moves for a small table.
fn is_lost_for_right(referee: &mut Referee, game: &Game) -> Result<bool> {
    if referee.wins(game, Player::Right)? {
        return Ok(false);
    }
    Ok((3..=6).contains(&referee.moves(game, Player::Right)?.len()))
}

fn has_few_options(referee: &mut Referee, game: &Game) -> Result<bool> {
    let left = referee.moves(game, Player::Left)?.len();
    let right = referee.moves(game, Player::Right)?.len();
    Ok((2..=7).contains(&(left + right)))
}

/// A sheet for a ruleset that reads boards. Nothing, if it reads none.
pub fn boards(
    referee: &mut Referee,
    title: &str,
    read: Evaluate<Option<Game>>,
    layout: Layout,
    seed: u64,
) -> Result<Option<Page>> {
    let rng = Rng::with_seed(seed);
    let mut sampler = Sampler { read, rng };
    let one_row = Layout::Grid.size(1, 4);
    let Some(sample) = sampler.find(referee, one_row, |_, _| Ok(true))? else {
        return Ok(None);
    };
    let mut sheet = Sheet::new(title, seed);
    view::write_rules(&mut sheet.questions, &sample.rules());

    for (size, player) in [
        (layout.size(2, 3), Player::Left),
        (layout.size(3, 3), Player::Right),
        (layout.size(3, 4), Player::Left),
    ] {
        let test = |referee: &mut Referee, game: &Game| needs_thought(referee, game, player);
        if let Some(game) = sampler.find(referee, size, test)? {
            let question = format!("{} goes first. Find a move that wins.", player.name());
            sheet.find_the_move(referee, &game, player, &question)?;
        }
    }

    if let Some(game) = sampler.find(referee, layout.size(3, 4), is_lost_for_right)? {
        let question =
            "You are Left, and Right goes first. Show that you win, whatever the first move is.";
        sheet.check_every_reply(referee, &game, Player::Right, question)?;
    }

    if !sample.is_misere() {
        for size in [layout.size(2, 2), layout.size(2, 3)] {
            if let Some(game) = sampler.find(referee, size, has_few_options)? {
                sheet.find_the_value(referee, &game)?;
            }
        }
    }
    Ok(sheet.has_questions().then(|| sheet.finish()))
}
