//! Questions about games and positions.

use upstar_game::Successor;
use upstar_solve::{Part, Position};
use upstar_value::{ByPlayer, Notation, Outcome, Player, StructuralOrder, Value};

use super::{Call, Function, misere};
use crate::eval::operators;
use crate::object::Object;
use crate::show::quoted;
use crate::steps::Steps;
use crate::{Result, Style};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "value",
        parameters: &["G"],
        help: "The canonical value of a position or a sum.",
        example: ["value(domineering(2, 2) + 1)", "{2|0}"],
        run: |call| {
            call.convert(0, |g, solver| {
                operators::signed(solver, Player::Left, g)?.evaluated(solver)
            })
        },
    },
    Function {
        name: "outcome",
        parameters: &["G", "first?"],
        help: "Who wins: L, R, N (the next player to move), P (the previous player) or D (nobody). If the player who starts \
               is given, it is L, R or D.",
        example: ["outcome(nim(3) + nim(3))", "P"],
        run: |call| {
            let first = call.has(1).then(|| call.player(1)).transpose()?;
            call.ask(|game, referee| match first {
                Some(first) => {
                    let winner = game.winner(referee, first)?;
                    Ok(Outcome::from_winners(ByPlayer([winner; 2])))
                }
                None => game.outcome(referee),
            })
            .map(Object::Outcome)
        },
    },
    Function {
        name: "wins",
        parameters: &["G", "player"],
        help: "Whether the player wins by moving first.",
        example: ["wins(domineering(3, 3), left)", "true"],
        run: |call| {
            let player = call.player(1)?;
            Ok(call.ask(|game, referee| referee.wins(game, player))?.into())
        },
    },
    Function {
        name: "moves",
        parameters: &["G", "player"],
        help: "The player's moves, in the ruleset's own words.",
        example: [
            "moves(domineering(2, 2), right)",
            "[cover a1-b1, cover a2-b2]",
        ],
        run: |call| {
            let player = call.player(1)?;
            let moves = call.ask(|game, referee| referee.moves(game, player))?;
            move_names(call, moves)
        },
    },
    Function {
        name: "winning_moves",
        parameters: &["G", "player"],
        help: "The moves with which the player wins.",
        example: ["winning_moves(nim(5) + nim(3), left)", "[part 1: take 2]"],
        run: |call| {
            let player = call.player(1)?;
            let moves = call.ask(|game, referee| referee.winning_moves(game, player))?;
            move_names(call, moves)
        },
    },
    Function {
        name: "options",
        parameters: &["G", "player"],
        help: "The positions that the player's moves leave, in the order of `moves`.",
        example: ["options(domineering(2, 3), left)", "[+-1, 2, +-1]"],
        run: |call| {
            let player = call.player(1)?;
            let moves = call.ask(|game, referee| referee.moves(game, player))?;
            Object::list(
                call.solver(),
                moves.into_iter().map(|made| made.labelled_next().into()),
            )
        },
    },
    Function {
        name: "after",
        parameters: &["G", "player", "move"],
        help: "The position that the player leaves by a move, which is written as `moves` gives it.",
        example: [
            "moves(after(konane(3, 3), left, \"lift a1\"), right)",
            "[lift b1, lift a2]",
        ],
        run: |call| {
            let (player, wanted) = (call.player(1)?, call.text(2)?);
            let plain = |text: &str| text.to_lowercase().split_whitespace().collect::<String>();
            let moves = call.ask(|game, referee| referee.moves(game, player))?;
            let hint = moves.first().map(|Successor { text, .. }| {
                format!("one move is \"{text}\", and moves(G, {player}) lists them all")
            });
            let found = moves
                .iter()
                .find(|made| plain(&made.text) == plain(&wanted));
            found
                .map(|made| made.labelled_next().into())
                .ok_or_else(|| {
                    call.refuse(2, format!("{} has no such move", player.name()))
                        .with_some_hint(hint)
                })
        },
    },
    Function {
        name: "left_options",
        parameters: &["G"],
        help: "Left's options in the canonical form of G.",
        example: ["left_options(^*)", "[0, *]"],
        run: |call| options(call, Player::Left),
    },
    Function {
        name: "right_options",
        parameters: &["G"],
        help: "Right's options in the canonical form of G.",
        example: ["right_options(3/4)", "[1]"],
        run: |call| options(call, Player::Right),
    },
    Function {
        name: "game",
        parameters: &["left", "right"],
        help: "The value whose options are in these two lists.",
        example: ["game([1, 2, 3], [*])", "{3|*}"],
        run: |call| {
            let lists = ByPlayer::try_from_fn(|player| call.list(player as usize))?;
            let spans = ByPlayer::from_fn(|player| call.given(player as usize).span.clone());
            call.evaluator.game(
                &ByPlayer::from_fn(|player| lists[player].items()),
                &|player, _, error| error.at(&spans[player]),
            )
        },
    },
    Function {
        name: "form",
        parameters: &["text"],
        help: "A position that keeps every move as written, where plain braces would simplify.",
        example: [
            "moves(form(\"{-1, 0 | 1}\"), left)",
            "[move to -1, move to 0]",
        ],
        run: form,
    },
    Function {
        name: "left_stop",
        parameters: &["G"],
        help: "The number that is reached if Left starts and both play until a number remains.",
        example: ["left_stop({3|2||0})", "2"],
        run: |call| {
            call.map_value(|solver, g| Ok(Value::number(solver.store().stop(g, Player::Left))))
        },
    },
    Function {
        name: "right_stop",
        parameters: &["G"],
        help: "The number that is reached if Right starts and both play until a number remains.",
        example: ["right_stop({3|2||0})", "0"],
        run: |call| {
            call.map_value(|solver, g| Ok(Value::number(solver.store().stop(g, Player::Right))))
        },
    },
    Function {
        name: "birthday",
        parameters: &["G"],
        help: "The height of the canonical form: the first day on which the value is born. For 1/3 it is omega.",
        example: ["birthday(3/4)", "3"],
        run: |call| {
            call.convert(0, |g, solver| match g {
                Object::Game(game) if game.is_misere() => misere::ask(g, solver, |_, forms, g| {
                    Ok(Object::integer(forms.birthday(g)))
                }),
                _ if g.is_endless_fraction() || g.as_surreal().is_some() => {
                    super::surreal::birthday(g)
                }
                _ => g
                    .to_value(solver)
                    .and_then(|g| Ok(Object::integer(solver.birthday(g)?))),
            })
        },
    },
    Function {
        name: "nim_value",
        parameters: &["G"],
        help: "The n for which G equals the nimber *n; under misère play, for which G with a Nim heap of n is lost. \
               A loopy impartial position gets Smith's value, which may be an infinity(…).",
        example: ["nim_value(nim(5) + nim(3))", "6"],
        run: |call| {
            let n = call.ask(|game, referee| game.nim_value(referee))?;
            n.map(Object::from).ok_or_else(|| {
                call.refuse(
                    0,
                    "this game does not play like a Nim heap, so it has no nim value",
                )
            })
        },
    },
    Function {
        name: "steps",
        parameters: &["G"],
        help: "How a form(…) or a position is simplified, as a list of sentences. The command `steps` sets them out in full.",
        example: [
            "steps(form(\"{0,1|3}\"))[2]",
            "Left's option 0 is dominated by 1, since 1 >= 0.",
        ],
        run: |call| {
            let steps = call.convert(0, |g, solver| {
                g.to_position(solver)
                    .and_then(|g| Steps::new(solver, &g, Style::default()))
            })?;
            Object::list(
                call.solver(),
                steps
                    .sentences()
                    .map(|sentence| Object::Words(sentence.into())),
            )
        },
    },
    Function {
        name: "compact",
        parameters: &["G"],
        help: "The text of G with each repeated subterm written once. It reads back as G.",
        example: [
            "compact(+-1 +- 2 +- 4 +- 8)",
            "let g1 = {15|13||11|9} in +-{g1|g1-8}",
        ],
        run: |call| text(call, Notation::Compact),
    },
    Function {
        name: "unicode",
        parameters: &["G"],
        help: "The text of G with Unicode symbols. It reads back as G.",
        example: ["unicode({^^*|-1})", "{⇑∗|−1}"],
        run: |call| text(call, Notation::Unicode),
    },
    Function {
        name: "latex",
        parameters: &["G"],
        help: "The text of G for LaTeX's mathematics mode. It reads back as G.",
        example: ["latex({1/2|*})", "\\{\\frac{1}{2} \\mid {\\ast}\\}"],
        run: |call| text(call, Notation::Latex),
    },
];

pub(super) fn move_names(call: &mut Call, moves: Vec<Successor>) -> Result<Object> {
    let names = moves
        .into_iter()
        .map(|made| Object::Words(made.text.into()));
    Object::list(call.solver(), names)
}

fn options(call: &mut Call, player: Player) -> Result<Object> {
    if call.game(0)?.may_be_endless() {
        let options = super::loopy::stopper(call)?.options(call.solver(), player)?;
        let options: Vec<Object> = options
            .into_iter()
            .map(|option| Object::from_loopy(call.solver().store(), option))
            .collect();
        return Object::list(call.solver(), options);
    }
    let g = call.value(0)?;
    let options = StructuralOrder::default().options(call.solver(), g, player)?;
    Object::values(call.solver(), &options)
}

fn form(call: &mut Call) -> Result<Object> {
    let text = call.text(0)?;
    let form = call
        .evaluator
        .form(&text)
        .map_err(|error| call.blame_in_text(0, &text, error))?;
    Ok(Position::from(Part::from_form(&format!("form({})", quoted(&text)), form)).into())
}

fn text(call: &mut Call, notation: Notation) -> Result<Object> {
    call.convert(0, |g, solver| {
        let style = Style {
            notation,
            shorten_at: None,
        };
        Ok(Object::Words(g.text(solver, style)?.into()))
    })
}
