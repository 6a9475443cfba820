//! The winning strategy in words: the simplest argument that can be verified.

mod loony;
mod patterns;
mod quotient;
mod sums;
mod tree;

use std::sync::Arc;

use serde_json::{Value as Json, json};
use upstar_draw::Page;
use upstar_game::{Game, MovesToWin, Progress, Referee, Result, Successor};
use upstar_rules::heap::HeapRules;
use upstar_solve::{Part, Position, Solver};
use upstar_value::{PlayConvention, Player};

pub(crate) use patterns::is_half_turn_symmetric;

use crate::scope::Scope;
use crate::subtraction::Subtraction;
use crate::words::{count, row};
use crate::{Report, view};

/// The steps for listing the opponent's moves, and the most that get a row each.
const STEPS_FOR_MOVES: u64 = 200_000;
const MOST_ROWS: usize = 2000;

/// One start: who moves first, and who has something to show.
#[derive(Clone, Copy)]
struct Case<'a> {
    game: &'a Game,
    first: Player,
    /// The winner, or in a draw the player who starts.
    hero: Player,
    is_draw: bool,
}

type Keeps = Box<dyn Fn(&mut Referee, &Game) -> Result<bool>>;

/// A strategy: always move to a position of some kind.
struct Argument {
    method: &'static str,
    /// The first move, if the hero starts.
    opening: Option<Successor>,
    /// Whether a position that is won for the hero is of the kind to leave.
    keeps: Keeps,
    /// What the kind is, and how it is worked out.
    pattern: Page,
    /// A word on a position, for the table of replies.
    remark: fn(&mut Referee, &Game) -> Result<String>,
    legal: String,
    stop: String,
    scope: Scope,
}

fn no_remark(_: &mut Referee, _: &Game) -> Result<String> {
    Ok(String::new())
}

impl Case<'_> {
    /// The hero's turns that keep the result: each good move, with good ones for any that it earns.
    fn good_moves(&self, referee: &mut Referee, game: &Game) -> Result<Vec<Successor>> {
        let mut turns = self.good_single_moves(referee, game)?;
        for turn in &mut turns {
            while turn.to_move == self.hero
                && let Some(earned) = self
                    .good_single_moves(referee, &turn.next)?
                    .into_iter()
                    .next()
            {
                *turn = turn.followed_by(earned);
            }
        }
        Ok(turns)
    }

    fn good_single_moves(&self, referee: &mut Referee, game: &Game) -> Result<Vec<Successor>> {
        if game.points().is_some() {
            return game.best_moves(referee, self.hero);
        }
        let MovesToWin {
            mut moves,
            progress,
        } = referee.moves_to_win(game, self.hero)?;
        if progress != Progress::Nearer {
            for made in &mut moves {
                made.text += " (which keeps the win, but may not bring it nearer)";
            }
        }
        if moves.is_empty() && self.is_draw {
            return referee.moves_with_result(game, self.hero, None);
        }
        Ok(moves)
    }

    /// The hero's first move that keeps the result and a pattern.
    fn move_keeping(
        &self,
        referee: &mut Referee,
        game: &Game,
        keeps: &Keeps,
    ) -> Result<Option<Successor>> {
        for made in self.good_moves(referee, game)? {
            if keeps(referee, &made.next)? {
                return Ok(Some(made));
            }
        }
        Ok(None)
    }

    /// How the pattern is first reached: by a move, or at the start. Nothing, if it cannot be.
    fn opening(&self, referee: &mut Referee, keeps: &Keeps) -> Result<Option<Option<Successor>>> {
        if self.first == self.hero {
            Ok(self.move_keeping(referee, self.game, keeps)?.map(Some))
        } else {
            Ok(keeps(referee, self.game)?.then_some(None))
        }
    }

    fn usual_stop(&self) -> String {
        match self.game.convention() {
            PlayConvention::Normal if self.is_draw => {
                "Keep answering for as long as your opponent plays on, or until a slip lets you win."
            }
            PlayConvention::Normal if self.game.has_forcing_moves() => {
                "Keep answering until your opponent must move and cannot. You then win."
            }
            PlayConvention::Normal => {
                "Keep answering until your opponent has no move. You have then made the last move, \
                 and win."
            }
            PlayConvention::Misere => {
                "Stop when you have no move. Your opponent has then made the last move, and loses."
            }
            PlayConvention::Goal if self.is_draw => {
                "Keep answering until the board is full, or until a slip lets you reach your goal."
            }
            PlayConvention::Goal => "Keep answering until you have reached your goal.",
            PlayConvention::Score if self.is_draw => {
                "Keep answering until no move is left. Your score is then at least your opponent's."
            }
            PlayConvention::Score => {
                "Keep answering until no move is left. You have then scored more, and win."
            }
        }
        .into()
    }
}

fn begin(solver: &mut Solver, game: &Game) -> Result<Page> {
    let mut page = Page::new(format!("How to play {}", game.name(solver)?));
    page.heading("The rules");
    view::write_rules(&mut page, &game.rules());
    Ok(page)
}

/// The strategy for every heap of a subtraction game. Nothing, for other rules.
pub fn explain_rules(
    solver: &mut Solver,
    label: &str,
    rules: &Arc<HeapRules>,
    is_misere: bool,
) -> Result<Option<Report>> {
    let Some(subtraction) = Subtraction::new(solver, rules, is_misere, None)? else {
        return Ok(None);
    };
    let heap = Arc::new(Position::from(Part::from_heap(label, rules.clone(), 0)));
    let mut page = begin(
        solver,
        &if is_misere {
            Game::misere(heap)
        } else {
            Game::normal(heap)
        },
    )?;
    page.title = format!("How to play {label}");
    subtraction.write(&mut page, None);
    let facts = json!({"first": null, "winner": null, "move": null, "method": subtraction.method(), "scope": subtraction.scope.to_string()});
    Ok(Some(Report {
        page,
        facts: json!({"cases": [facts]}),
    }))
}

/// The strategy when `first` starts. If that is not given and the players' moves differ, both starts are explained.
pub fn explain(referee: &mut Referee, game: &Game, first: Option<Player>) -> Result<Report> {
    game.check_moves(referee)?;
    let mut page = begin(referee.solver(), game)?;
    page.say("The position is:");
    page.lines(view::state_lines(referee.solver(), game)?);
    let starts = first
        .or(game.is_impartial().then_some(Player::Left))
        .map_or(Player::BOTH.to_vec(), |first| vec![first]);
    let cases = starts
        .into_iter()
        .map(|first| explain_start(referee, game, first, &mut page))
        .collect::<Result<Vec<_>>>()?;
    Ok(Report {
        page,
        facts: json!({"cases": cases}),
    })
}

pub(crate) fn explain_start(
    referee: &mut Referee,
    game: &Game,
    first: Player,
    page: &mut Page,
) -> Result<Json> {
    let winner = referee.winner(game, first)?;
    let facts = |opening: Option<String>, method: &str, scope: Scope| json!({"first": first.to_string(), "winner": winner.map(|winner| winner.to_string()), "move": opening, "method": method, "scope": scope.to_string()});
    if let Some((subtraction, heap)) = Subtraction::of(referee.solver(), game)?.map_or_else(
        || patterns::as_subtraction(referee, game),
        |found| Ok(Some(found)),
    )? {
        subtraction.write(page, Some(heap));
        return Ok(facts(
            subtraction.winning_move(heap),
            subtraction.method(),
            subtraction.scope,
        ));
    }
    let case = Case {
        game,
        first,
        hero: winner.unwrap_or(first),
        is_draw: winner.is_none(),
    };
    let finders = [
        tree::at_once,
        sums::misere_nim,
        sums::mirror,
        quotient::argument,
        patterns::simple,
        sums::nim_sum,
        sums::values,
        loony::argument,
        tree::small,
    ];
    let argument = finders
        .into_iter()
        .find_map(|find| find(referee, case).transpose())
        .unwrap_or_else(|| tree::by_search(referee, case))?;
    write_result(referee, case, &argument, page)?;
    if !argument.pattern.blocks.is_empty() {
        page.heading(if argument.method == "tree" {
            "A reply to every move"
        } else {
            "The pattern to keep"
        });
        page.blocks.extend(argument.pattern.blocks.iter().cloned());
    }
    if argument.method != "tree" {
        write_first_round(referee, case, &argument, page)?;
    }
    if !argument.legal.is_empty() {
        page.heading("Why each reply is legal");
        page.claim(&argument.legal, argument.scope);
        page.heading("Why the game ends, and when to stop");
        page.claim(
            format!("{} {}", why_it_ends(case), argument.stop),
            argument.scope,
        );
    }
    Ok(facts(
        argument.opening.map(|made| made.text),
        argument.method,
        argument.scope,
    ))
}

fn write_result(
    referee: &mut Referee,
    case: Case,
    argument: &Argument,
    page: &mut Page,
) -> Result<()> {
    let Case {
        game,
        first,
        hero,
        is_draw,
    } = case;
    page.heading(if game.is_impartial() {
        "Who wins".into()
    } else {
        format!("Who wins if {} starts", first.name())
    });
    let result = match (game.is_impartial(), is_draw) {
        (true, true) => "It is a draw: neither player can force a win. This is how the first player does not lose.".into(),
        (true, false) => format!(
            "The {} player wins.",
            if hero == first { "first" } else { "second" }
        ),
        (false, false) => format!("{0} wins. You are {0}.", hero.name()),
        (false, true) => format!(
            "It is a draw: neither player can force a win. You are {}, and this is how not to lose.",
            hero.name()
        ),
    };
    let advice = match &argument.opening {
        Some(made) => format!(
            "Go first, with this move: {}. That leaves {}.",
            made.text,
            made.next.state(referee.solver())?
        ),
        None if hero == first => "There is no move to make, so the game is over already.".into(),
        None => "Let your opponent go first.".into(),
    };
    page.claim(format!("{result} {advice}"), argument.scope.for_one_start());
    if let Some(margin) = game.margin(referee, first)? {
        let [first, second] = [first, first.opponent()].map(Player::name);
        let lead = match margin {
            0 => "the players share the open points equally".into(),
            1.. => format!("{first} gets {margin} more of the open points than {second}"),
            _ => format!(
                "{second} gets {} more of the open points than {first}",
                -margin
            ),
        };
        page.say(format!("{first} starts. With best play, {lead}."));
    }
    Ok(())
}

fn write_first_round(
    referee: &mut Referee,
    case: Case,
    argument: &Argument,
    page: &mut Page,
) -> Result<()> {
    let game = argument
        .opening
        .as_ref()
        .map_or(case.game, |made| &made.next);
    let moves = referee
        .attempt(STEPS_FOR_MOVES, |referee| {
            referee.turns(game, case.hero.opponent())
        })?
        .filter(|moves| moves.len() <= MOST_ROWS);
    page.heading("A reply to every move");
    let Some(moves) = moves else {
        page.say(
            "Your opponent has too many moves to list. Whichever is made, bring the pattern back.",
        );
        return Ok(());
    };
    let mut rows = Vec::new();
    for made in &moves {
        let describe = |referee: &mut Referee, game: &Game| {
            Result::Ok(game.state(referee.solver())? + &(argument.remark)(referee, game)?)
        };
        let (reply, left) = match case.move_keeping(referee, &made.next, &argument.keeps)? {
            Some(reply) => (reply.text, describe(referee, &reply.next)?),
            None => ("none is needed: the game is over".into(), String::new()),
        };
        rows.push(row![made.text, describe(referee, &made.next)?, reply, left]);
    }
    page.say(if moves.is_empty() {
        "Your opponent has no move.".into()
    } else {
        format!(
            "Your opponent has {}. After this round, go on in the same way.",
            count(moves.len() as u64, "move")
        )
    });
    page.table(&["Their move", "Leaving", "Your reply", "Leaving"], rows);
    Ok(())
}

fn why_it_ends(case: Case) -> String {
    let reason = match case.game.why_play_ends() {
        Some(reason) => return reason,
        None if !case.game.may_be_endless() => {
            "Under these rules no position can come back, and only so many can arise, so play \
             cannot go on for ever."
        }
        None if case.is_draw => "Play can go on for ever, and that is a draw.",
        None => {
            "A position can come back under these rules. But wherever you can win, some move \
             lowers the number of moves within which you can force the win. Always make such a move."
        }
    };
    reason.into()
}
