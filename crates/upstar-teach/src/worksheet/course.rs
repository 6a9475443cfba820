//! Sheets for a first course: Hackenbush strings, simplifying forms, and thermographs.

use fastrand::Rng;
use upstar_draw::{Page, Picture};
use upstar_game::wording::parts::brief_value;
use upstar_game::{Game, Referee, Result};
use upstar_solve::Solver;
use upstar_value::{ByPlayer, Dyadic, Player, Value};

use super::Sheet;
use super::heaps::find_the_move;
use crate::view;
use crate::words::row;

/// Makes something of an expression of the calculator.
pub type Evaluate<'a, T> = &'a mut dyn FnMut(&mut Solver, &str) -> Result<T>;

fn value_of(solver: &mut Solver, game: &Game) -> Result<Value> {
    game.position()
        .map_or(Ok(Value::ZERO), |position| Ok(position.value(solver)?))
}

fn stalk(rng: &mut Rng, length: usize) -> String {
    let mut edges: Vec<char> = (0..length)
        .map(|_| if rng.bool() { 'B' } else { 'R' })
        .collect();
    if !edges.contains(&'B') || !edges.contains(&'R') {
        edges[length - 1] = if edges[0] == 'B' { 'R' } else { 'B' };
    }
    edges.into_iter().collect()
}

/// What each edge of a stalk counts: 1 until the colour first changes, and then half the one below.
fn working(stalk: &str) -> String {
    let whole = stalk
        .chars()
        .take_while(|&edge| stalk.starts_with(edge))
        .count();
    let term = |(index, edge): (usize, char)| {
        format!(
            "{} {}",
            if edge == 'B' { '+' } else { '-' },
            Dyadic::new(1, (index + 1).saturating_sub(whole))
        )
    };
    stalk
        .chars()
        .enumerate()
        .map(term)
        .collect::<Vec<_>>()
        .join(" ")
        .trim_start_matches("+ ")
        .into()
}

/// The sheet on Hackenbush strings.
pub fn hackenbush(referee: &mut Referee, game: Evaluate<Game>, seed: u64) -> Result<Page> {
    let (mut sheet, mut rng) = (
        Sheet::new("Worksheet: Hackenbush strings", seed),
        Rng::with_seed(seed),
    );
    let mut stalks = |referee: &mut Referee, stalks: &[String]| {
        game(
            referee.solver(),
            &stalks
                .iter()
                .map(|stalk| format!("hackenbush(\"{stalk}\")"))
                .collect::<Vec<_>>()
                .join(" + "),
        )
    };
    sheet.questions.heading("The rules");
    sheet.questions.say("Left cuts a blue edge (solid), and Right a red one (hollow). Whatever is no longer joined to the ground falls away. Whoever makes the last move wins. From the ground up, each edge counts 1 until the colour first changes, and after that half as much as the edge below it. Blue counts plus, and red minus.");
    for length in [2, 4, 6] {
        let edges = stalk(&mut rng, length);
        let string = stalks(referee, std::slice::from_ref(&edges))?;
        sheet.ask(
            "Find the value",
            format!("From the ground up, this string is {edges}. What is it worth?"),
        );
        sheet.questions.figures(view::pictures(&string));
        sheet.room(1);
        let value = value_of(referee.solver(), &string)?;
        sheet.answers.say(format!(
            "{} = {}.",
            working(&edges),
            brief_value(referee.solver(), value)?
        ));
    }
    let edges = stalk(&mut rng, 5);
    let value = stalks(referee, std::slice::from_ref(&edges))
        .and_then(|string| Ok(value_of(referee.solver(), &string)?))?;
    let value = brief_value(referee.solver(), value)?;
    sheet.ask(
        "Draw a string",
        format!("Draw one string that is worth {value}."),
    );
    sheet.room(3);
    sheet.answers.say(format!(
        "From the ground up, {edges}: {} = {value}. No other string has this value.",
        working(&edges)
    ));
    for player in Player::BOTH {
        for _ in 0..1000 {
            let strings = [2, 3, 4].map(|length| stalk(&mut rng, length));
            let sum = stalks(referee, &strings)?;
            if (1..=2).contains(&referee.winning_moves(&sum, player)?.len()) {
                find_the_move(
                    referee,
                    &mut sheet,
                    &sum,
                    player,
                    format!(
                        "The strings are {}. {} goes first. Find the total, and a move that wins.",
                        strings.join(", "),
                        player.name()
                    ),
                )?;
                let total = value_of(referee.solver(), &sum)?;
                let terms = strings
                    .map(|stalk| format!("({})", working(&stalk)))
                    .join(" + ");
                sheet.answers.say(format!("The total is {terms} = {}. A move wins if it leaves a total of 0 or {}. Edges are named by their ends, counted from 0 at the ground.", brief_value(referee.solver(), total)?, player.pick("more", "less")));
                break;
            }
        }
    }
    Ok(sheet.finish())
}

/// The sheet on simplifying forms. `steps` gives the working for a form, and its value.
pub fn forms(
    solver: &mut Solver,
    steps: Evaluate<(Vec<String>, String)>,
    seed: u64,
) -> Result<Page> {
    const NUMBERS: [&str; 10] = ["-2", "-1", "-1/2", "0", "1/4", "1/2", "3/4", "1", "2", "3"];
    const OTHERS: [&str; 9] = ["0", "*", "^", "v", "*2", "^*", "1", "-1", "{1|0}"];
    let (mut sheet, mut rng) = (
        Sheet::new("Worksheet: simplifying forms", seed),
        Rng::with_seed(seed),
    );
    sheet.questions.heading("The rules");
    sheet.questions.say("Drop an option that another of the same player's dominates. Bypass an option that has a reply which is at least as good for the opponent as the whole game. If some number fits between the options, the game is the simplest such number. Here ^ is up, {0|*}, and v is down, {*|0}.");
    let levels = [
        (&NUMBERS[..], 1, "simplicity"),
        (&NUMBERS, 2, "simplicity"),
        (&NUMBERS, 3, "canonical"),
        (&OTHERS, 2, "dominated"),
        (&OTHERS, 2, "reverses"),
        (&OTHERS, 3, "reverses"),
    ];
    for (pool, width, wanted) in levels {
        for _ in 0..1000 {
            let [left, right] =
                [0, 1].map(|_| rng.choose_multiple(pool.iter().copied(), width).join(", "));
            let form = format!("{{{left} | {right}}}");
            let (working, value) = steps(solver, &form)?;
            if working.iter().any(|line| line.contains(wanted)) && working.len() <= 8 {
                sheet.ask(
                    "Simplify",
                    format!("Find the canonical form of {form}. Give the reason for each step."),
                );
                sheet.room(width + 1);
                sheet.answers.say(working.join(" "));
                sheet.answers.say(format!("The value is {value}."));
                break;
            }
        }
    }
    Ok(sheet.finish())
}

/// A game in braces whose leaves fall from left to right. Each letter of `shape` that is `n` is a number.
fn hot_game(rng: &mut Rng, shape: &str) -> String {
    let mut next = rng.i64(7..13);
    let mut leaf = || {
        next -= rng.i64(1..6);
        next.to_string()
    };
    shape
        .chars()
        .map(|letter| {
            if letter == 'n' {
                leaf()
            } else {
                letter.to_string()
            }
        })
        .collect()
}

/// The sheet on thermographs. `draw` gives a game's value and its thermograph.
pub fn thermographs(
    solver: &mut Solver,
    draw: Evaluate<(Value, Picture)>,
    seed: u64,
) -> Result<Page> {
    let (mut sheet, mut rng, store) = (
        Sheet::new("Worksheet: thermographs", seed),
        Rng::with_seed(seed),
        solver.store(),
    );
    sheet.questions.heading("The rules");
    sheet.questions.say("To cool a game by t, tax every move t points. Left's wall is the best of the Right walls of Left's options, less t. Right's wall is the best of the Left walls of Right's options, plus t. Where they meet, the mast begins: its height is the temperature, and its place is the mean.");
    for shape in ["{n|n}", "{{n|n}|n}", "{n|{n|n}}", "{{n|n}|{n|n}}"] {
        let text = hot_game(&mut rng, shape);
        let (g, picture) = draw(solver, &text)?;
        sheet.ask(
            "Draw the thermograph",
            format!(
                "Draw the thermograph of {text}. What are its stops, its mean and its temperature?"
            ),
        );
        sheet.room(5);
        let (graph, mut rows) = (solver.warm_thermograph(g)?, Vec::new());
        let stops = ByPlayer::from_fn(|player| store.dyadic(store.stop(g, player)));
        for player in Player::BOTH {
            for option in solver.options(g, player)? {
                let heat = solver.warm_thermograph(option)?;
                rows.push(row![
                    player.name(),
                    brief_value(solver, option)?,
                    store.dyadic(heat.mean()),
                    if option.is_number() {
                        "a number".into()
                    } else {
                        store.dyadic(heat.temperature()).to_string()
                    }
                ]);
            }
        }
        sheet
            .answers
            .table(&["Player", "Option", "Its mean", "Its temperature"], rows);
        let (mean, temperature) = (
            store.dyadic(graph.mean()),
            store.dyadic(graph.temperature()),
        );
        sheet.answers.say(format!("The stops are {} if Left starts and {} if Right starts. The walls meet at temperature {temperature}, and the mean is {mean}.", stops.0[0], stops.0[1]));
        sheet.answers.figures([picture]);
    }
    Ok(sheet.finish())
}
