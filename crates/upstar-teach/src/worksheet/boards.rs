//! The sheet for a game on small boards.

use fastrand::Rng;
use upstar_draw::Page;
use upstar_game::wording::parts::brief_value;
use upstar_game::{Game, Referee, Result};
use upstar_solve::Solver;
use upstar_value::Player;

use super::Sheet;
use super::heaps::{check_every_reply, find_the_move};
use crate::view;
use crate::words::row;

const TRIES: usize = 400;
const STEPS_FOR_A_BOARD: u64 = 300_000;
/// The letters to draw squares from. The first that the ruleset reads are used.
const MIXES: [&str; 4] = ["xxoo...", "xxxooo.", "x....", "......#"];

/// Makes the position with this text, if the ruleset has one.
pub type Reader<'a> = &'a mut dyn FnMut(&mut Solver, &str) -> Result<Option<Game>>;

/// A random board, of about so many squares, that passes a test.
fn find(
    referee: &mut Referee,
    read: Reader,
    rng: &mut Rng,
    rows: usize,
    squares: usize,
    test: &dyn Fn(&mut Referee, &Game) -> Result<bool>,
) -> Result<Option<Game>> {
    for mix in MIXES.iter().cycle().take(TRIES) {
        let mut row = || {
            (0..squares.div_ceil(rows))
                .map(|_| char::from(mix.as_bytes()[rng.usize(..mix.len())]))
                .collect::<String>()
        };
        if let Some(game) = read(
            referee.solver(),
            &(0..rows).map(|_| row()).collect::<Vec<_>>().join("|"),
        )? && referee.attempt(STEPS_FOR_A_BOARD, |referee| test(referee, &game))? == Some(true)
        {
            return Ok(Some(game));
        }
    }
    Ok(None)
}

/// A sheet for a ruleset that reads boards. Nothing, if it reads none. A strip has one row.
pub fn boards(
    referee: &mut Referee,
    title: &str,
    read: Reader,
    is_strip: bool,
    seed: u64,
) -> Result<Option<Page>> {
    let (mut sheet, mut rng) = (
        Sheet::new(&format!("Worksheet: {title}"), seed),
        Rng::with_seed(seed),
    );
    let size = |rows: usize, squares: usize| {
        if is_strip {
            (1, squares.div_ceil(2) + 2)
        } else {
            (rows, squares)
        }
    };
    let Some(sample) = find(referee, read, &mut rng, 1, 4, &|_, _| Ok(true))? else {
        return Ok(None);
    };
    sheet.questions.heading("The rules");
    view::write_rules(&mut sheet.questions, &sample.rules());
    for ((rows, squares), player) in [size(2, 6), size(3, 9), size(3, 12)]
        .into_iter()
        .zip(Player::BOTH.into_iter().cycle())
    {
        let has_choice = |referee: &mut Referee, game: &Game| {
            Ok((1..=referee.moves(game, player)?.len() / 2)
                .contains(&referee.winning_moves(game, player)?.len()))
        };
        if let Some(game) = find(referee, read, &mut rng, rows, squares, &has_choice)? {
            find_the_move(
                referee,
                &mut sheet,
                &game,
                player,
                format!("{} goes first. Find a move that wins.", player.name()),
            )?;
        }
    }
    let is_lost = |referee: &mut Referee, game: &Game| {
        Ok(!referee.wins(game, Player::Right)?
            && (3..=6).contains(&referee.moves(game, Player::Right)?.len()))
    };
    let (rows, squares) = size(3, 12);
    if let Some(game) = find(referee, read, &mut rng, rows, squares, &is_lost)? {
        check_every_reply(
            referee,
            &mut sheet,
            &game,
            Player::Right,
            "You are Left, and Right goes first. Show that you win, whatever the first move is."
                .into(),
        )?;
    }
    for (rows, squares) in [size(2, 4), size(2, 6)]
        .into_iter()
        .filter(|_| !sample.is_misere())
    {
        let is_small = |referee: &mut Referee, game: &Game| {
            Ok((2..=7).contains(
                &(referee.moves(game, Player::Left)?.len()
                    + referee.moves(game, Player::Right)?.len()),
            ))
        };
        if let Some(game) = find(referee, read, &mut rng, rows, squares, &is_small)? {
            find_the_value(referee, &mut sheet, &game)?;
        }
    }
    Ok(Some(sheet.finish()))
}

fn find_the_value(referee: &mut Referee, sheet: &mut Sheet, game: &Game) -> Result<()> {
    let value = |referee: &mut Referee, game: &Game| {
        let value = game
            .position()
            .map(|position| position.value(referee.solver()))
            .transpose()?;
        value.map_or(Ok(String::new()), |value| {
            brief_value(referee.solver(), value)
        })
    };
    sheet.ask(
        "Find the value",
        "List the value that each move leaves, for Left and for Right. What is the value of the board?",
    );
    sheet.questions.figures(view::pictures(game));
    sheet.room(2);
    let mut rows = Vec::new();
    for player in Player::BOTH {
        for made in referee.moves(game, player)? {
            rows.push(row![player.name(), made.text, value(referee, &made.next)?]);
        }
    }
    sheet.answers.table(&["Player", "Move", "Value left"], rows);
    sheet.answers.say(format!(
        "Put Left's before the bar and Right's after it, and simplify. The value is {}.",
        value(referee, game)?
    ));
    Ok(())
}
