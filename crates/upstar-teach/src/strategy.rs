//! Testing a user's strategy: for which sizes it wins, or the smallest line of play that beats it.

use serde_json::{Value as Json, json};
use upstar_draw::Page;
use upstar_solve::{Game, Referee};
use upstar_value::{Halt, Player};

use crate::subtraction::Subtraction;
use crate::trial::Trial;
use crate::words::{Scope, row};
use crate::{Family, Report, Rule, view};

/// The sizes that are tried unless the user says, and the steps that they may take.
const USUAL_SIZES: u64 = 200;
const USUAL_STEPS: u64 = 30_000_000;
/// A proof for all sizes is not attempted if it needs more heaps than this.
const MOST_HEAPS: u64 = 100_000;

/// Sets the trial's aim, and says who should start so that the follower can achieve it, if anyone.
fn starters<E: From<Halt>>(
    referee: &mut Referee,
    trial: &mut Trial<E>,
    game: &Game,
    first: Option<Player>,
) -> Result<Vec<(Player, bool)>, E> {
    let mut found = Vec::new();
    for starter in [trial.player, trial.player.opponent()]
        .into_iter()
        .filter(|&starter| first.is_none_or(|first| first == starter))
        .filter(|&starter| !trial.answers || starter != trial.player)
    {
        let winner = referee.winner(game, starter)?;
        found.extend((winner != Some(trial.player.opponent())).then_some((starter, winner.is_none())));
    }
    Ok(found)
}

/// Writes the counterexample from this start, if there is one, and returns its facts.
fn refute<E: From<Halt>>(
    referee: &mut Referee,
    trial: &mut Trial<E>,
    game: &Game,
    starters: &[(Player, bool)],
    headline: &str,
    page: &mut Page,
) -> Result<Option<Json>, E> {
    for &(first, accepts_draw) in starters {
        trial.accepts_draw = accepts_draw;
        if trial.succeeds(referee, game, first)? {
            continue;
        }
        let (line, player) = (trial.refutation(referee, game, first)?, trial.player);
        let mut states = vec![view::state(referee.solver(), game)?];
        for (_, made) in &line.moves {
            states.push(view::state(referee.solver(), &made.next)?);
        }
        let (order, aim) = (
            if first == player { "first" } else { "second" },
            if accepts_draw { "hold the draw" } else { "win" },
        );
        page.say(format!("{headline} You go {order} from {}, and you could {aim}.", states[0]));
        let who = |mover: Player| if mover == player { "You" } else { "Opponent" };
        page.table(
            &["Who", "Move", "Leaving"],
            line.moves
                .iter()
                .zip(&states[1..])
                .map(|((mover, made), state)| row![who(*mover), made.text, state])
                .collect(),
        );
        let end = line.moves.last().map_or(game, |(_, made)| &made.next);
        let stuck = line.moves.last().map_or(first, |(mover, _)| mover.opponent());
        page.say(match end.final_winner(stuck) {
            _ if line.is_silent => format!(
                "Now it is your turn at {}, and no legal move fits the rule.",
                states[states.len() - 1]
            ),
            Some(_) => "The game is over, and you have lost.".into(),
            None => "The game is over, and it is only a draw.".into(),
        });
        let slip = line.slip.unwrap_or(line.moves.len());
        let before = slip.checked_sub(1).map_or(game, |index| &line.moves[index].1.next);
        let better =
            referee.moves_with_result(before, player, (!accepts_draw).then_some(player))?.into_iter().next();
        let advice = better.map_or(String::new(), |made| format!(" The right move there is: {}.", made.text));
        page.say(match (line.moves.get(slip), line.moves.get(slip + 1)) {
            (Some((_, made)), Some((_, reply))) => format!("The slip is at {}, where the rule says: {}. That leaves {}, and lets your opponent answer: {}, leaving {}.{advice}", states[slip], made.text, states[slip + 1], reply.text, states[slip + 2]),
            (Some((_, made)), None) => format!("The slip is at {}, where the rule says: {}.{advice}", states[slip], made.text),
            _ => format!("The rule has nothing to say at {}.{advice}", states[slip]),
        });
        let moves: Vec<Json> = line.moves.iter().zip(&states[1..]).map(|((mover, made), state)| json!({"player": mover.to_string(), "move": made.text, "leaves": state})).collect();
        return Ok(Some(json!({"start": states[0], "first": first.to_string(), "line": moves})));
    }
    Ok(None)
}

fn page(name: &str, game: &Game, player: Player) -> Page {
    let mut page = Page::new(format!("The strategy: {name}"));
    page.heading("The rules");
    view::write_rules(&mut page, &view::rules(game));
    if !game.is_impartial() {
        page.say(format!("You are {}.", player.name()));
    }
    page.heading("The verdict");
    page
}

/// Tests a rule from one position, whoever starts unless `first` says.
pub fn test_from<E: From<Halt>>(
    referee: &mut Referee,
    game: &Game,
    rule: Rule<E>,
    player: Player,
    first: Option<Player>,
) -> Result<Report, E> {
    let (mut page, mut trial) = (page(&rule.name, game, player), Trial::new(referee, rule.choose, player));
    trial.answers = rule.answers;
    let starters = starters(referee, &mut trial, game, first)?;
    if starters.is_empty() {
        page.claim(
            match rule.answers {
                true => "This rule answers a move, so it can be tested only where you go second and can win. That is not so here.",
                false => "No strategy wins here against best play, so this position cannot test yours.",
            },
            Scope::ThisGame,
        );
        return Ok(Report {
            page,
            facts: json!({"verdict": "unwinnable", "scope": Scope::ThisGame.to_string(), "counterexample": null}),
        });
    }
    let found = refute(referee, &mut trial, game, &starters, "It fails.", &mut page)?;
    for &(first, accepts_draw) in starters.iter().filter(|_| found.is_none()) {
        let (order, result) = (
            if first == player { "first" } else { "second" },
            if accepts_draw { "never loses" } else { "wins" },
        );
        page.claim(
            format!(
                "It {result} from {} if you go {order}, whatever your opponent does.",
                view::state(referee.solver(), game)?
            ),
            Scope::ThisGame,
        );
    }
    Ok(Report { page, facts: facts(found, Scope::ThisGame) })
}

fn facts(counterexample: Option<Json>, scope: Scope) -> Json {
    json!({"verdict": if counterexample.is_some() { "fails" } else { "works" }, "scope": counterexample.is_none().then(|| scope.to_string()), "counterexample": counterexample})
}

/// Tests a rule from every size up to `last`, or as many as take a moment.
pub fn test_up_to<E: From<Halt>>(
    referee: &mut Referee,
    family: Family<E>,
    rule: Rule<E>,
    player: Player,
    last: Option<u64>,
) -> Result<Report, E> {
    let sample = family(referee.solver(), 20)?;
    let (mut page, mut trial) = (page(&rule.name, &sample, player), Trial::new(referee, rule.choose, player));
    trial.answers = rule.answers;
    // A rule wins from every winning heap exactly when it always leaves a losing one. If both the rule and
    // the losing heaps repeat, so does that test.
    let subtraction = Subtraction::of(referee.solver(), &sample)?.filter(|_| view::goal(&sample).is_none());
    let enough = subtraction.as_ref().zip(rule.rhythm).and_then(|((game, _), (start, rhythm))| {
        (game.preperiod.max(start) + 2 * game.most()).checked_add(game.period.checked_mul(rhythm)?)
    });
    let enough = enough.filter(|&enough| enough <= MOST_HEAPS);
    let (end, mut checked, mut is_proved) = (referee.solver().steps() + USUAL_STEPS, 0, enough.is_some());
    for size in 0..=enough.or(last).unwrap_or(USUAL_SIZES) {
        let game = family(referee.solver(), size)?;
        if view::goal(&game).is_some() {
            trial.forget();
        }
        // A function of the user's may make other rules for each size.
        is_proved &= view::number(&game) == Some(size) && view::rules(&game) == view::rules(&sample);
        let starters = starters(referee, &mut trial, &game, None)?;
        if let Some(mut found) = refute(
            referee,
            &mut trial,
            &game,
            &starters,
            &format!("It fails, first at size {size}."),
            &mut page,
        )? {
            found["size"] = size.into();
            return Ok(Report { page, facts: facts(Some(found), Scope::ThisGame) });
        }
        checked = size;
        if enough.or(last).is_none() && referee.solver().steps() > end {
            break;
        }
    }
    let scope = if is_proved { Scope::AllSizes } else { Scope::UpTo(checked) };
    let order = if rule.answers { "going second" } else { "going first or second" };
    page.claim(
        format!("It works. From every start that can be won, {order}, it wins whatever your opponent does."),
        scope,
    );
    page.say(match subtraction.filter(|_| is_proved) {
        Some((game, _)) => format!("Every reply was tried for the heaps up to {checked}. The losing heaps repeat every {}, and the rule repeats too, so each larger heap behaves like one of those.", game.period),
        None => format!("Every reply was tried for the sizes up to {checked}. That says nothing of larger ones."),
    });
    Ok(Report { page, facts: facts(None, scope) })
}
