//! What one change of rules does.

use serde_json::json;
use upstar_draw::Page;
use upstar_game::{Game, Referee, Result, Successor};
use upstar_value::Player;

use crate::family::ShownRules;
use crate::scope::Scope;
use crate::words::{list, row};
use crate::{Family, Report};

/// The sizes in the tables unless the user says, and how far a difference is then looked for.
const USUAL_SIZES: u64 = 20;
const FURTHEST: u64 = 200;
const STEPS: u64 = 30_000_000;

fn begin(rules: &[ShownRules; 2]) -> Page {
    let mut page = Page::new("What the change does");
    for (heading, rules) in ["The old rules", "The new rules"].into_iter().zip(rules) {
        page.heading(heading);
        rules.write(&mut page);
    }
    page
}

/// The result for a player who starts, and a move that gets it.
fn verdict(
    referee: &mut Referee,
    game: &Game,
    first: Player,
) -> Result<(&'static str, Vec<Successor>)> {
    Ok(match referee.winner(game, first)? {
        Some(winner) if winner == first => ("wins", referee.winning_moves(game, first)?),
        Some(_) => ("loses", Vec::new()),
        None => ("draws", Vec::new()),
    })
}

fn first_move(moves: &[Successor]) -> &str {
    moves.first().map_or("", |made| &made.text)
}

/// Which step of the old argument fails at a position whose result has changed, and how.
fn broken_step(
    referee: &mut Referee,
    old: &Game,
    new: &Game,
    first: Player,
) -> Result<(&'static str, String)> {
    let (at, (_, old_wins), (_, new_wins)) = (
        old.state(referee.solver())?,
        verdict(referee, old, first)?,
        verdict(referee, new, first)?,
    );
    let (old_moves, new_moves) = (referee.moves(old, first)?, referee.moves(new, first)?);
    let is_among =
        |made: &Successor, moves: &[Successor]| moves.iter().any(|other| other.text == made.text);
    Ok(match (old_wins.first(), new_wins.first()) {
        _ if old_moves.is_empty() && new_moves.is_empty() => {
            let result = if new.final_winner(first) == Some(first) {
                "lost, and now that player has won"
            } else {
                "won, and now that player has lost"
            };
            (
                "ending",
                format!(
                    "The step that fails is that the game ends as wanted. At {at} there is no move. The player whose turn it is had {result}."
                ),
            )
        }
        (Some(_), _) if !old_wins.iter().any(|made| is_among(made, &new_moves)) => {
            let moves = list(old_wins.iter().map(|made| &made.text), "or");
            (
                "legal",
                format!(
                    "The step that fails is that the reply is legal. At {at} the old strategy says: {moves}. That is no longer allowed, and no other move wins."
                ),
            )
        }
        (_, Some(made)) if !is_among(made, &old_moves) => {
            let left = made.next.state(referee.solver())?;
            (
                "restores",
                format!(
                    "The step that fails is that every move has a reply which restores the pattern. It was safe to leave {at}. Now your opponent can answer: {}. That leaves {left}, from which you lose.",
                    made.text
                ),
            )
        }
        (Some(made), _) | (_, Some(made)) => {
            let (left, now) = (
                made.next.state(referee.solver())?,
                if old_wins.is_empty() {
                    "lost before, and wins now"
                } else {
                    "won before, and does not now"
                },
            );
            (
                "restores",
                format!(
                    "The step that fails is that the reply restores a winning pattern. At {at} this move is allowed under both rules: {}. But leaving {left} {now}.",
                    made.text
                ),
            )
        }
        (None, None) if old_moves.is_empty() != new_moves.is_empty() => {
            let change = if old_moves.is_empty() {
                "the game was over, and now it goes on"
            } else {
                "the game went on, and now it is over"
            };
            (
                "ending",
                format!("The step that fails is that the game ends as wanted. At {at} {change}."),
            )
        }
        (None, None) => (
            "ending",
            format!(
                "The step that fails is that the game ends as wanted: from {at}, best play now ends otherwise."
            ),
        ),
    })
}

/// The two tables of a family, up to `last`, and the step of the old argument that fails first.
pub fn change_of_rules(
    referee: &mut Referee,
    old: &mut Family,
    new: &mut Family,
    first: Player,
    last: Option<u64>,
) -> Result<Report> {
    let shown_size = USUAL_SIZES.min(last.unwrap_or(USUAL_SIZES));
    let samples = [
        old.at(referee.solver(), shown_size)?,
        new.at(referee.solver(), shown_size)?,
    ];
    let mut rules = samples
        .each_ref()
        .map(|sample| ShownRules::new(sample, shown_size));
    let (mut rows, mut difference, end) = (Vec::new(), None, referee.solver().steps() + STEPS);
    for size in 0..=last.unwrap_or(FURTHEST) {
        let games = [
            old.at(referee.solver(), size)?,
            new.at(referee.solver(), size)?,
        ];
        for (rules, game) in rules.iter_mut().zip(&games) {
            rules.compare(game);
        }
        let [(before, old_moves), (after, new_moves)] = [
            verdict(referee, &games[0], first)?,
            verdict(referee, &games[1], first)?,
        ];
        rows.push(row![
            size,
            before,
            first_move(&old_moves),
            after,
            first_move(&new_moves),
            if before == after { "" } else { "changed" }
        ]);
        if before != after && difference.is_none() {
            difference = Some((size, broken_step(referee, &games[0], &games[1], first)?));
            rules
                .iter_mut()
                .zip(&games)
                .for_each(|(rules, game)| rules.move_to(game, size));
        }
        if last.is_none()
            && ((size >= USUAL_SIZES && difference.is_some()) || referee.solver().steps() > end)
        {
            break;
        }
    }
    let checked = rows.len() as u64 - 1;
    rows.truncate(if last.is_none() && difference.is_none() {
        USUAL_SIZES as usize + 1
    } else {
        usize::MAX
    });
    let mut page = begin(&rules);
    page.heading("The two tables");
    let starter = if samples.iter().all(|game| game.is_impartial()) {
        "the player who starts"
    } else {
        first.pick("Left, starting", "Right, starting")
    };
    page.claim(
        format!("This is the result for {starter}."),
        Scope::UpTo(rows.len() as u64 - 1),
    );
    page.table(&["Size", "Old", "Old move", "New", "New move", ""], rows);
    let patterns = [
        old.subtraction(referee.solver())?,
        new.subtraction(referee.solver())?,
    ];
    for (name, pattern) in ["Old", "New"].into_iter().zip(patterns) {
        if let Some(game) = pattern {
            page.claim(format!("{name} pattern: {}", game.pattern()), game.scope);
        }
    }
    page.heading("Which step of the old argument fails");
    match &difference {
        Some((size, (_, words))) => page.say(format!("An argument has three steps: the reply is legal, it restores the pattern, and the game ends as wanted. The tables first differ at {size}. {words}")),
        None => page.claim("None: the same sizes win and lose as before.", Scope::UpTo(checked)),
    }
    let (size, step) = difference.map(|(size, (step, _))| (size, step)).unzip();
    Ok(Report {
        page,
        facts: json!({"first_difference": size, "failing_step": step}),
    })
}

/// The result of each first move under the old rules and the new.
pub fn change_of_positions(
    referee: &mut Referee,
    old: &Game,
    new: &Game,
    first: Player,
) -> Result<Report> {
    let mut page = begin(&[old, new].map(|game| ShownRules::new(game, 0)));
    let mut rows = Vec::<Vec<String>>::new();
    let mut places = rustc_hash::FxHashMap::default();
    for (column, game) in [(1, old), (2, new)] {
        for made in referee.moves(game, first)? {
            let result = referee
                .winner(&made.next, made.to_move)?
                .map_or(
                    "draws",
                    |winner| if winner == first { "wins" } else { "loses" },
                );
            let place = *places.entry(made.text.clone()).or_insert(rows.len());
            rows.extend(
                (place == rows.len()).then(|| row![made.text, "not allowed", "not allowed"]),
            );
            rows[place][column] = result.into();
        }
    }
    let [before, after] = [
        verdict(referee, old, first)?.0,
        verdict(referee, new, first)?.0,
    ];
    page.heading("The two tables");
    page.claim(
        format!(
            "If {0} starts, {0} {before} under the old rules, and {after} under the new.",
            first.name()
        ),
        Scope::ThisGame,
    );
    page.table(&["First move", "Old", "New"], rows);
    let step = (before != after)
        .then(|| broken_step(referee, old, new, first))
        .transpose()?;
    if let Some((_, words)) = &step {
        page.heading("Which step of the old argument fails");
        page.say(words);
    }
    Ok(Report {
        page,
        facts: json!({"first_difference": null, "failing_step": step.map(|(step, _)| step)}),
    })
}
