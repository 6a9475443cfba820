//! Testing a user's strategy: for which sizes it wins, or the smallest line of play that beats it.

use serde_json::{Value as Json, json};
use upstar_draw::Page;
use upstar_game::{Game, Referee, Result};
use upstar_solve::Solver;
use upstar_value::Player;

use crate::family::ShownRules;
use crate::scope::Scope;
use crate::trial::Trial;
use crate::words::row;
use crate::{Family, Report, Rule, view};

/// The sizes that are tried unless the user says, and the steps that they may take.
const USUAL_SIZES: u64 = 200;
const USUAL_STEPS: u64 = 30_000_000;
/// The size whose rules are shown, unless the strategy fails.
const SHOWN_SIZE: u64 = 20;
/// A proof for all sizes is not attempted if it needs more heaps than this.
const MOST_HEAPS: u64 = 100_000;

/// Sets the trial's aim, and says who should start so that the follower can achieve it, if anyone.
fn starters(
    referee: &mut Referee,
    trial: &mut Trial,
    game: &Game,
    first: Option<Player>,
) -> Result<Vec<(Player, bool)>> {
    let mut found = Vec::new();
    for starter in [trial.player, trial.player.opponent()]
        .into_iter()
        .filter(|&starter| first.is_none_or(|first| first == starter))
        .filter(|&starter| !trial.answers || starter != trial.player)
    {
        let winner = referee.winner(game, starter)?;
        found.extend(
            (winner != Some(trial.player.opponent())).then_some((starter, winner.is_none())),
        );
    }
    Ok(found)
}

/// Writes the counterexample from this start, if there is one, and returns its facts.
fn refute(
    referee: &mut Referee,
    trial: &mut Trial,
    game: &Game,
    starters: &[(Player, bool)],
    headline: &str,
    page: &mut Page,
) -> Result<Option<Json>> {
    for &(first, accepts_draw) in starters {
        trial.accepts_draw = accepts_draw;
        if trial.succeeds(referee, game, first)? {
            continue;
        }
        let (line, player) = (trial.refutation(referee, game, first)?, trial.player);
        let mut states = vec![game.state(referee.solver())?];
        for (_, made) in &line.moves {
            states.push(made.next.state(referee.solver())?);
        }
        let (order, aim) = (
            if first == player { "first" } else { "second" },
            if accepts_draw { "hold the draw" } else { "win" },
        );
        page.say(format!(
            "{headline} You go {order} from {}, and you could {aim}.",
            states[0]
        ));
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
        let stuck = line.moves.last().map_or(first, |(_, made)| made.to_move);
        page.say(match end.final_winner(stuck) {
            _ if line.is_silent => format!(
                "Now it is your turn at {}, and no legal move fits the rule.",
                states[states.len() - 1]
            ),
            Some(_) => "The game is over, and you have lost.".into(),
            None => "The game is over, and it is only a draw.".into(),
        });
        let slip = line.slip.unwrap_or(line.moves.len());
        let before = slip
            .checked_sub(1)
            .map_or(game, |index| &line.moves[index].1.next);
        let better = referee
            .moves_with_result(before, player, (!accepts_draw).then_some(player))?
            .into_iter()
            .next();
        let advice = better.map_or(String::new(), |made| {
            format!(" The right move there is: {}.", made.text)
        });
        page.say(match (line.moves.get(slip), line.moves.get(slip + 1)) {
            (Some((_, made)), Some((_, reply))) => format!("The slip is at {}, where the rule says: {}. That leaves {}, and lets your opponent answer: {}, leaving {}.{advice}", states[slip], made.text, states[slip + 1], reply.text, states[slip + 2]),
            (Some((_, made)), None) => format!("The slip is at {}, where the rule says: {}.{advice}", states[slip], made.text),
            _ => format!("The rule has nothing to say at {}.{advice}", states[slip]),
        });
        let moves: Vec<Json> = line.moves.iter().zip(&states[1..]).map(|((mover, made), state)| json!({"player": mover.to_string(), "move": made.text, "leaves": state})).collect();
        return Ok(Some(
            json!({"start": states[0], "first": first.to_string(), "line": moves}),
        ));
    }
    Ok(None)
}

/// The top of the report, down to the heading of the verdict.
fn page(name: &str, rules: &ShownRules, game: &Game, player: Player) -> Page {
    let mut page = Page::new(format!("The strategy: {name}"));
    page.heading("The rules");
    rules.write(&mut page);
    if !game.is_impartial() {
        page.say(format!("You are {}.", player.name()));
    }
    page.heading("The verdict");
    page
}

/// Tests a rule from one position, whoever starts unless `first` says.
pub fn test_from(
    referee: &mut Referee,
    game: &Game,
    rule: Rule,
    player: Player,
    first: Option<Player>,
) -> Result<Report> {
    let mut page = page(&rule.name, &ShownRules::new(game, 0), game, player);
    let mut trial = Trial::new(referee, rule.choose, player);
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
            facts: unwinnable(Scope::ThisGame),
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
                game.state(referee.solver())?
            ),
            Scope::ThisGame,
        );
    }
    Ok(Report {
        page,
        facts: facts(found, Scope::ThisGame),
    })
}

fn facts(counterexample: Option<Json>, scope: Scope) -> Json {
    json!({"verdict": if counterexample.is_some() { "fails" } else { "works" }, "scope": counterexample.is_none().then(|| scope.to_string()), "counterexample": counterexample})
}

fn unwinnable(scope: Scope) -> Json {
    json!({"verdict": "unwinnable", "scope": scope.to_string(), "counterexample": null})
}

/// A test of finitely many heaps that settles them all.
///
/// A rule wins from every winning heap exactly when it always leaves a losing one. If both the rule and the
/// losing heaps repeat, so does that test.
struct Induction {
    /// The last heap to test.
    enough: u64,
    /// Of the losing heaps.
    period: u64,
    scope: Scope,
}

impl Induction {
    fn new(solver: &mut Solver, family: &Family, rule: &Rule) -> Result<Option<Induction>> {
        let Some((start, rhythm)) = rule.rhythm else {
            return Ok(None);
        };
        // In a game that counts up, a rule sees the total and not the distance that is left.
        let Some(game) = family.subtraction(solver)?.filter(|game| !game.counts_up) else {
            return Ok(None);
        };
        let settled = game.preperiod.max(start) + 2 * game.most();
        let enough = settled.saturating_add(game.period.saturating_mul(rhythm));
        Ok((enough <= MOST_HEAPS).then_some(Induction {
            enough,
            period: game.period,
            scope: game.scope,
        }))
    }
}

/// Tests a rule from every size up to `last`, or as many as take a moment, or as many as prove it.
pub fn test_up_to(
    referee: &mut Referee,
    family: &mut Family,
    rule: Rule,
    player: Player,
    last: Option<u64>,
) -> Result<Report> {
    let shown_size = SHOWN_SIZE.min(last.unwrap_or(SHOWN_SIZE));
    let sample = family.at(referee.solver(), shown_size)?;
    let mut rules = ShownRules::new(&sample, shown_size);
    let induction = Induction::new(referee.solver(), family, &rule)?;
    let last = induction
        .as_ref()
        .map(|induction| induction.enough)
        .or(last);
    let mut trial = Trial::new(referee, rule.choose, player);
    trial.answers = rule.answers;
    let end = referee.solver().steps() + USUAL_STEPS;
    let mut checked = 0;
    let mut is_tested = false;
    for size in 0..=last.unwrap_or(USUAL_SIZES) {
        let game = family.at(referee.solver(), size)?;
        if view::goal(&game).is_some() {
            trial.forget();
        }
        rules.compare(&game);
        let starters = starters(referee, &mut trial, &game, None)?;
        is_tested |= !starters.is_empty();
        let headline = format!("It fails, first at size {size}.");
        let mut verdict = Page::default();
        if let Some(mut found) = refute(
            referee,
            &mut trial,
            &game,
            &starters,
            &headline,
            &mut verdict,
        )? {
            found["size"] = size.into();
            rules.move_to(&game, size);
            let mut page = page(&rule.name, &rules, &sample, player);
            page.blocks.append(&mut verdict.blocks);
            return Ok(Report {
                page,
                facts: facts(Some(found), Scope::ThisGame),
            });
        }
        checked = size;
        if last.is_none() && referee.solver().steps() > end {
            break;
        }
    }
    let mut page = page(&rule.name, &rules, &sample, player);
    let scope = induction
        .as_ref()
        .map_or(Scope::UpTo(checked), |induction| induction.scope);
    let order = if rule.answers {
        "going second"
    } else {
        "going first or second"
    };
    if !is_tested {
        page.claim(
            format!("No start can be won, {order}, so these sizes cannot test your strategy."),
            scope,
        );
        return Ok(Report {
            page,
            facts: unwinnable(scope),
        });
    }
    page.claim(
        format!("It works. From every start that can be won, {order}, it wins whatever your opponent does."),
        scope,
    );
    page.say(match induction {
        Some(Induction { period, .. }) => format!(
            "Every reply was tried for the heaps up to {checked}. The losing heaps repeat every {period}, \
             and the rule repeats too, so each larger heap behaves like one of those."
        ),
        None => {
            format!("Every reply was tried for the sizes up to {checked}. That says nothing of larger ones.")
        }
    });
    Ok(Report {
        page,
        facts: facts(None, scope),
    })
}
