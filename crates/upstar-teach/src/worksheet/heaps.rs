//! The sheet for a game of one heap that is not a classroom's.

use std::ops::Range;

use fastrand::Rng;
use upstar_draw::Page;
use upstar_game::{Game, Referee, Result};
use upstar_solve::Solver;
use upstar_value::Halt;

use super::sheet::Sheet;
use super::variations::{
    PUPIL, STEPS_FOR_A_SIZE, change_one_rule, refute_a_rule, write_size_table,
};
use crate::classroom::{self, Setup, Solution};
use crate::family::{Family, ShownRules};
use crate::scope::Scope;
use crate::subtraction::Subtraction;
use crate::view;
use crate::words::list;

const LARGEST_SIZE: usize = 36;
/// The last size in a table to fill in.
const LAST_IN_TABLE: usize = 15;
/// A move is asked for from one size in each of these ranges.
const LEVELS: [Range<usize>; 3] = [2..9, 9..19, 19..LARGEST_SIZE + 1];
/// The largest start, and the most moves, for which every reply is asked.
const LARGEST_FOR_REPLIES: usize = 20;
const MOST_REPLIES: usize = 8;

/// The position of one size, solved for the pupil moving first.
struct Start {
    game: Game,
    is_won: bool,
    has_move: bool,
}

/// The sizes from 0 that can be solved in a moment.
fn solve_sizes(referee: &mut Referee, family: &mut Family) -> Result<Vec<Start>> {
    let mut starts = Vec::new();
    for size in 0..=LARGEST_SIZE {
        let game = family.at(referee.solver(), size as u64)?;
        let solved = referee.attempt(STEPS_FOR_A_SIZE, |referee| {
            Ok(Start {
                is_won: referee.wins(&game, PUPIL)?,
                has_move: !referee.moves(&game, PUPIL)?.is_empty(),
                game: game.clone(),
            })
        })?;
        match solved {
            Some(start) => starts.push(start),
            None => break,
        }
    }
    Ok(starts)
}

/// The sentence that sets out a start. `sample` is the position whose rules head the sheet.
fn introduction(size: usize, game: &Game, sample: &Game) -> String {
    let rules = game.rules();
    if view::goal(sample).is_some() {
        format!("The target is {size}.")
    } else if rules == sample.rules() {
        format!("The heap has {size}.")
    } else {
        format!(
            "The heap has {size}, and the rules are these. {}",
            rules.join(" ")
        )
    }
}

/// A size from which the opponent loses by starting, with a few moves. The larger half of those
/// make the better questions.
fn size_for_replies(
    referee: &mut Referee,
    starts: &[Start],
    rng: &mut Rng,
) -> Result<Option<usize>> {
    let opponent = PUPIL.opponent();
    let mut sizes = Vec::new();
    for (size, Start { game, .. }) in starts.iter().enumerate().take(LARGEST_FOR_REPLIES + 1) {
        if !referee.wins(game, opponent)?
            && (1..=MOST_REPLIES).contains(&referee.moves(game, opponent)?.len())
        {
            sizes.push(size);
        }
    }
    Ok(rng.choice(&sizes[sizes.len() / 2..]).copied())
}

/// The game of one size that stands for a family, if its rules are a classroom's at every size.
fn in_classroom(referee: &mut Referee, family: &mut Family) -> Result<Option<Solution>> {
    if family.fixed_rules.is_none() {
        return Ok(None);
    }
    let setup = Setup::of(&family.at(referee.solver(), 0)?);
    Ok(setup.and_then(|setup| Solution::new(setup.with_usual_size())))
}

/// A sheet for the sizes of one ruleset.
pub fn heaps(referee: &mut Referee, title: &str, family: &mut Family, seed: u64) -> Result<Page> {
    if let Some(solution) = in_classroom(referee, family)? {
        return Ok(classroom::worksheet(&solution, seed));
    }
    let starts = solve_sizes(referee, family)?;
    let Some(Start { game: sample, .. }) = starts.last() else {
        return Err(Halt::Allowance.into());
    };
    let last = starts.len() - 1;
    let subtraction = family.subtraction(referee.solver())?;

    let mut sheet = Sheet::new(title, seed);
    let mut rules = ShownRules::new(sample, last as u64);
    for start in &starts {
        rules.compare(&start.game);
    }
    sheet.questions.blocks.extend(rules.page().blocks);
    if !sample.is_impartial() {
        sheet.questions.say(format!("You are {}.", PUPIL.name()));
    }

    let mut rng = Rng::with_seed(seed);
    let has_winning_move = |&size: &usize| {
        starts
            .get(size)
            .is_some_and(|start| start.is_won && start.has_move)
    };
    for level in LEVELS {
        if let Some(size) = rng.choice(Vec::from_iter(level.filter(has_winning_move))) {
            let game = &starts[size].game;
            let question =
                introduction(size, game, sample) + " You go first. Find a move that wins.";
            sheet.find_the_move(referee, game, PUPIL, &question)?;
        }
    }
    if let Some(size) = size_for_replies(referee, &starts, &mut rng)? {
        let game = &starts[size].game;
        let question = introduction(size, game, sample)
            + " Your opponent goes first. Show that you win, whatever the first move is.";
        sheet.check_every_reply(referee, game, PUPIL.opponent(), &question)?;
    }
    find_the_pattern(&mut sheet, &starts, subtraction);

    let mut solved = Family {
        make: &mut |_: &mut Solver, size| Ok(starts[last.min(size as usize)].game.clone()),
        fixed_rules: family.fixed_rules.clone(),
    };
    refute_a_rule(referee, &mut sheet, &mut solved, last as u64, &mut rng)?;
    let last_in_table = last.min(LAST_IN_TABLE) as u64;
    change_one_rule(referee, &mut sheet, &mut solved, last_in_table)?;
    Ok(sheet.finish())
}

fn find_the_pattern(sheet: &mut Sheet, starts: &[Start], subtraction: Option<Subtraction>) {
    sheet.ask(
        "Find the pattern",
        "For each size, write W if you win by going first, and L if you lose. Start from 0 and \
         work up. Which sizes lose? Does your table prove that for a size of 1000?",
    );
    let shown = starts.iter().take(LAST_IN_TABLE + 1);
    write_size_table(&mut sheet.questions, shown.clone().map(|_| ""));
    sheet.room(2);

    let answers = &mut sheet.answers;
    write_size_table(
        answers,
        shown.map(|start| if start.is_won { "W" } else { "L" }),
    );
    if let Some(game) = subtraction {
        answers.claim(format!("To win: {}", game.pattern()), game.scope);
        answers.say(format!(
            "A table proves only the sizes in it. What carries it further is that each size \
             depends only on the {} below it. Once so many in a row have repeated, all later ones \
             must.",
            game.largest_take()
        ));
    } else {
        let losing = (0..starts.len()).filter(|&size| !starts[size].is_won);
        answers.claim(
            format!("The losing sizes: {}.", list(losing, "and")),
            Scope::UpTo(starts.len() as u64 - 1),
        );
        answers.say("A table proves only the sizes in it, so this one says nothing of 1000.");
    }
}
