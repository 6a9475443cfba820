//! The sheet for a game of one heap.

use std::sync::Arc;

use fastrand::Rng;
use upstar_draw::Page;
use upstar_game::{Game, Referee, Result, Successor};
use upstar_rules::heap::HeapRules;
use upstar_solve::{Part, Position, Solver};
use upstar_value::{Halt, Player};

use super::Sheet;
use crate::family::ShownRules;
use crate::scope::Scope;
use crate::subtraction::Subtraction;
use crate::words::{list, row};
use crate::{Family, FixedRules, NamedRule, Rule, change_of_rules, test_up_to, view};

const ME: Player = Player::Left;
const LARGEST: u64 = 36;
/// The sizes in a table to fill in.
const TABLE: u64 = 15;
const STEPS_FOR_A_SIZE: u64 = 5_000_000;

/// Asks for a winning move, and answers with all of them.
pub(super) fn find_the_move(
    referee: &mut Referee,
    sheet: &mut Sheet,
    game: &Game,
    player: Player,
    question: String,
) -> Result<()> {
    sheet.ask("Find the move", question);
    sheet.questions.figures(view::pictures(game));
    sheet.room(1);
    let (moves, mut texts) = (referee.winning_moves(game, player)?, Vec::new());
    for made in moves.iter().take(12) {
        texts.push(match view::numbers(&made.next) {
            Some(_) if !made.text.contains("leav") => {
                format!(
                    "{}, leaving {}",
                    made.text,
                    made.next.state(referee.solver())?
                )
            }
            _ => made.text.clone(),
        });
    }
    let others = if moves.len() == texts.len() {
        " Every other move loses."
    } else {
        ""
    };
    sheet.answers.say(format!(
        "{} {}. The other player then has no winning reply.{others}",
        if moves.len() == 1 {
            "The winning move:"
        } else {
            "Any of these wins:"
        },
        texts.join("; ")
    ));
    if let (None, [Some(diagram)]) = (view::numbers(game), &game.diagrams()[..]) {
        sheet.answers.figures(
            moves
                .iter()
                .take(6)
                .map(|made| upstar_draw::diagram(diagram, 14.0, Some(&made.change))),
        );
    }
    Ok(())
}

/// Asks for an answer to each of the moves of `loser`.
pub(super) fn check_every_reply(
    referee: &mut Referee,
    sheet: &mut Sheet,
    game: &Game,
    loser: Player,
    question: String,
) -> Result<()> {
    sheet.ask("Check every reply", question);
    sheet.questions.figures(view::pictures(game));
    let (moves, mut rows) = (referee.moves(game, loser)?, Vec::new());
    for made in &moves {
        let replies = referee.winning_moves(&made.next, loser.opponent())?;
        rows.push(row![
            made.text,
            if replies.is_empty() {
                "none is needed: that was the last move".into()
            } else {
                list(replies.iter().take(4).map(|reply| &reply.text), "or")
            }
        ]);
    }
    sheet.questions.table(
        &["Their move", "Your winning reply"],
        moves.iter().map(|made| row![made.text, ""]).collect(),
    );
    sheet
        .answers
        .table(&["Their move", "Your winning reply"], rows);
    sheet
        .answers
        .say("One unanswered move would spoil the whole argument, so every row matters.");
    Ok(())
}

/// A sheet for the sizes of one ruleset.
pub fn heaps(referee: &mut Referee, title: &str, family: &mut Family, seed: u64) -> Result<Page> {
    let (mut rng, mut games) = (Rng::with_seed(seed), Vec::new());
    for size in 0..=LARGEST {
        let game = family.at(referee.solver(), size)?;
        let Some((wins, moves)) = referee.attempt(STEPS_FOR_A_SIZE, |referee| {
            Ok((referee.wins(&game, ME)?, referee.moves(&game, ME)?.len()))
        })?
        else {
            break;
        };
        games.push((game, wins, moves));
    }
    let Some((sample, ..)) = games.last() else {
        return Err(Halt::Allowance.into());
    };
    let subtraction = family.subtraction(referee.solver())?;
    let title = match subtraction.as_ref().filter(|game| game.takes.len() <= 6) {
        Some(game) => format!("{} {}", game.verb(), list(&game.takes, "or")),
        None => title.into(),
    };
    let mut rules = ShownRules::new(sample, games.len() as u64 - 1);
    let has_own_rules: Vec<bool> = games.iter().map(|(game, ..)| rules.compare(game)).collect();
    let mut sheet = Sheet::new(&format!("Worksheet: {title}"), seed);
    sheet.questions.heading("The rules");
    rules.write(&mut sheet.questions);
    if !sample.is_impartial() {
        sheet.questions.say("You are Left.");
    }
    let start = |size: usize| {
        if view::goal(sample).is_some() {
            format!("The target is {size}.")
        } else if has_own_rules[size] {
            format!(
                "The heap has {size}, and the rules are these. {}",
                games[size].0.rules().join(" ")
            )
        } else {
            format!("The heap has {size}.")
        }
    };
    for sizes in [2..9, 9..19, 19..games.len()] {
        if let Some(size) = rng.choice(
            sizes
                .filter(|&size| {
                    games
                        .get(size)
                        .is_some_and(|&(_, wins, moves)| wins && moves > 0)
                })
                .collect::<Vec<_>>(),
        ) {
            find_the_move(
                referee,
                &mut sheet,
                &games[size].0,
                ME,
                format!("{} You go first. Find a move that wins.", start(size)),
            )?;
        }
    }
    let mut lost = Vec::new();
    for (size, (game, ..)) in games.iter().enumerate().take(21) {
        lost.extend(
            (!referee.wins(game, ME.opponent())?
                && (1..=8).contains(&referee.moves(game, ME.opponent())?.len()))
            .then_some(size),
        );
    }
    if let Some(&size) = rng.choice(&lost[lost.len() / 2..]) {
        check_every_reply(
            referee,
            &mut sheet,
            &games[size].0,
            ME.opponent(),
            format!(
                "{} Your opponent goes first. Show that you win, whatever the first move is.",
                start(size)
            ),
        )?;
    }
    find_the_pattern(&mut sheet, &games, subtraction);
    let mut known =
        |_: &mut Solver, size: u64| Ok(games[(size as usize).min(games.len() - 1)].0.clone());
    let known = &mut Family {
        make: &mut known,
        fixed_rules: family.fixed_rules.clone(),
    };
    let last = games.len() as u64 - 1;
    refute_a_rule(referee, &mut sheet, known, last, &mut rng)?;
    change_one_rule(referee, &mut sheet, known, last.min(TABLE), &mut rng)?;
    Ok(sheet.finish())
}

/// A table with a mark for each size from 0.
fn size_table(page: &mut Page, marks: impl Iterator<Item = &'static str>) {
    let row: Vec<String> = ["W or L"]
        .into_iter()
        .chain(marks)
        .map(String::from)
        .collect();
    let headings: Vec<String> = ["Size".into()]
        .into_iter()
        .chain((0..row.len() - 1).map(|size| size.to_string()))
        .collect();
    page.table(&headings, vec![row]);
}

fn find_the_pattern(
    sheet: &mut Sheet,
    games: &[(Game, bool, usize)],
    subtraction: Option<Subtraction>,
) {
    sheet.ask("Find the pattern", "For each size, write W if you win by going first, and L if you lose. Start from 0 and work up. Which sizes lose? Does your table prove that for a size of 1000?");
    let shown = &games[..games.len().min(TABLE as usize + 1)];
    size_table(&mut sheet.questions, shown.iter().map(|_| ""));
    sheet.room(2);
    size_table(
        &mut sheet.answers,
        shown
            .iter()
            .map(|&(_, wins, _)| if wins { "W" } else { "L" }),
    );
    match subtraction {
        Some(game) => {
            sheet
                .answers
                .claim(format!("To win: {}", game.pattern()), game.scope);
            sheet.answers.say(format!("A table proves only the sizes in it. What carries it further is that each size depends only on the {} below it. Once so many in a row have repeated, all later ones must.", game.most()));
        }
        None => {
            let losing = (0..games.len()).filter(|&size| !games[size].1);
            sheet.answers.claim(
                format!("The losing sizes: {}.", list(losing, "and")),
                Scope::UpTo(games.len() as u64 - 1),
            );
            sheet
                .answers
                .say("A table proves only the sizes in it, so this one says nothing of 1000.");
        }
    }
}

/// A rule is tempting if it works for the first few sizes.
fn refute_a_rule(
    referee: &mut Referee,
    sheet: &mut Sheet,
    family: &mut Family,
    last: u64,
    rng: &mut Rng,
) -> Result<()> {
    let mut refuted = Vec::new();
    for named in [NamedRule::Most, NamedRule::Least]
        .into_iter()
        .chain((2..7).map(|modulus| NamedRule::Remainder(0, modulus)))
    {
        let choose = &mut |referee: &mut Referee, game: &Game, _, moves: &[Successor]| {
            named.choose(referee, game, moves)
        };
        let report = referee.attempt(STEPS_FOR_A_SIZE, |referee| {
            test_up_to(
                referee,
                family,
                Rule {
                    name: named.name(),
                    choose,
                    rhythm: None,
                    answers: false,
                },
                ME,
                Some(last),
            )
        })?;
        refuted.extend(report.and_then(|report| {
            Some((
                report.facts["counterexample"]["size"].as_u64()?,
                named,
                report.page,
            ))
        }));
    }
    refuted.sort_by_key(|(size, ..)| std::cmp::Reverse(*size));
    refuted.truncate(2);
    if let Some((_, named, page)) = rng.choice(refuted) {
        sheet.ask("Refute a tempting rule", format!("A friend says that the way to win is to {}. Find the smallest start that can be won, but not by that rule. Show a game in which the rule fails.", named.name()));
        sheet.room(3);
        sheet.answer_from(page, "The verdict");
    }
    Ok(())
}

fn change_one_rule(
    referee: &mut Referee,
    sheet: &mut Sheet,
    family: &mut Family,
    last: u64,
    rng: &mut Rng,
) -> Result<()> {
    let sample = family.at(referee.solver(), last)?;
    let takes = family
        .subtraction(referee.solver())?
        .filter(|game| !game.counts_up && rng.u8(..3) > 0)
        .map(|game| game.takes);
    let change = takes.and_then(|mut takes| {
        let take = rng.u64(1..=(takes[takes.len() - 1] + 1).min(last / 2).max(1));
        let was_allowed = takes.contains(&take);
        if was_allowed {
            takes.retain(|&other| other != take)
        } else {
            takes.push(take)
        }
        let words = format!(
            "taking {take} is {}",
            if was_allowed {
                "no longer allowed"
            } else {
                "allowed too"
            }
        );
        Some((
            words,
            Arc::new(
                HeapRules::subtraction(takes)
                    .ok()
                    .filter(|rules| !rules.digits.is_empty())?,
            ),
        ))
    });
    let olds = (0..=last)
        .map(|size| family.at(referee.solver(), size))
        .collect::<Result<Vec<_>>>()?;
    let mut changed = |_: &mut Solver, size: u64| {
        let old = &olds[size as usize];
        Ok(match (&change, old.position()) {
            (Some((_, rules)), _) => {
                let heap = Part::from_heap("", rules.clone(), size);
                Game::under(old.convention(), Position::from(heap))
            }
            (None, Some(position)) if old.is_misere() => Game::normal(position.clone()),
            (None, Some(position)) => Game::misere(position.clone()),
            (None, None) => old.clone(),
        })
    };
    let fixed_rules = family.fixed_rules.clone().map(|old| match &change {
        Some((_, rules)) => FixedRules {
            rules: rules.clone(),
            ..old
        },
        None => FixedRules {
            is_misere: !old.is_misere,
            ..old
        },
    });
    let mut changed = Family {
        make: &mut changed,
        fixed_rules,
    };
    if let Some(report) = referee.attempt(4 * STEPS_FOR_A_SIZE, |referee| {
        change_of_rules(referee, family, &mut changed, ME, Some(last))
    })? {
        let words = change.as_ref().map_or(
            format!(
                "whoever makes the last move {}",
                if sample.is_misere() { "wins" } else { "loses" }
            ),
            |(words, _)| words.clone(),
        );
        sheet.ask("Change one rule", format!("Now {words}, and all else is as before. Fill in the table again. Where does it first differ? Why does the old way to win not work there?"));
        size_table(&mut sheet.questions, (0..=last).map(|_| ""));
        sheet.room(3);
        sheet.answer_from(report.page, "The two tables");
    }
    Ok(())
}
