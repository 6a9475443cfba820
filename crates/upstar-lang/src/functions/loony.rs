//! Top Entails, Nimstring and Dots-and-Boxes.

use upstar_game::{DotsAndBoxes, Game, Kind, Nimstring, Referee};
use upstar_rules::graph::{Graph, Style};
use upstar_solve::loony::{Boxes, Coins, Misreading, TopEntails};

use upstar_value::Player;

use super::games::move_names;
use super::rulesets::place_refusal;
use super::{Call, Function};
use crate::object::Object;
use crate::show::quoted;
use crate::{Error, Result};

const BOARD: &[&str] = &["board", "columns?", "lines?"];

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "top_entails",
        parameters: &["stack..."],
        help: "The position in which a move splits a stack in two, or takes its top coin, and then the opponent must move in that stack. \
               Its value is a nimber or loony.",
        example: [
            "[top_entails(n) for n in 1..6]",
            "[loony, 0, loony, *, 0, *2]",
        ],
        run: |call| {
            let stack = |height: &Object, solver: &mut upstar_solve::Solver| match height
                .to_whole(solver, 0)?
            {
                height @ ..=TopEntails::HIGHEST => Ok(height),
                _ => Err(Error::too_large(format!(
                    "a stack has at most {} coins",
                    TopEntails::HIGHEST
                ))),
            };
            Ok(Game::top_entails(call.each(stack)?).into())
        },
    },
    Function {
        name: "dots_and_boxes",
        parameters: BOARD,
        help: "A position of Dots-and-Boxes, to solve or draw: the rows and columns of boxes, with the lines already drawn, like \
               \"a1-b1 b1-b3\"; or a picture, like \"+-+ +/| |/+ + +\".",
        example: ["outcome(dots_and_boxes(2, 2))", "N"],
        run: |call| Ok(Game::new(dots_and_boxes(call)?).into()),
    },
    Function {
        name: "dots_and_boxes_margin",
        parameters: BOARD,
        help: "By how many of the boxes that are still open the player to move wins. It takes a position, or the arguments of dots_and_boxes.",
        example: ["dots_and_boxes_margin(2, 3)", "-2"],
        run: |call| {
            Ok(Object::integer(
                board(call)?.1.coins().margin(call.solver())?,
            ))
        },
    },
    Function {
        name: "dots_and_boxes_moves",
        parameters: BOARD,
        help: "The lines that get the best margin.",
        example: [
            "dots_and_boxes_moves(1, 2, \"a1-c1 a1-a2 a2-c2\")",
            "[draw b1-b2]",
        ],
        run: |call| {
            let game = dots_and_boxes(call)?;
            let moves = game.best_moves(&mut Referee::new(call.solver()), Player::Left)?;
            move_names(call, moves)
        },
    },
    Function {
        name: "nimstring",
        parameters: BOARD,
        help: "Dots-and-Boxes in which whoever completes the last box loses: on a board, or on a graph of coins like \"0-1 1-2 2-0\", \
               with ground 0. Its value is a nimber or loony.",
        example: ["nimstring(2, 3)", "*"],
        run: |call| Ok(Game::nimstring(strings(call)?).into()),
    },
    Function {
        name: "loony_moves",
        parameters: BOARD,
        help: "The moves at Nimstring that lose whatever is added, since the opponent may take or decline the boxes.",
        example: [
            "loony_moves(1, 2, \"a1-c1 a2-c2\")",
            "[draw a1-a2, draw c1-c2]",
        ],
        run: |call| {
            let moves = strings(call)?.loony_moves(call.solver())?;
            let names = moves.into_iter().map(|text| Object::Words(text.into()));
            Object::list(call.solver(), names)
        },
    },
];

fn check_strings(count: usize) -> Result<()> {
    match count {
        ..=Coins::MOST_STRINGS => Ok(()),
        _ => Err(Error::too_large(format!(
            "a position has at most {} strings, or lines that are not yet drawn",
            Coins::MOST_STRINGS
        ))),
    }
}

/// The arguments as they would be typed, and the board.
fn board(call: &mut Call) -> Result<(String, Boxes)> {
    let misread =
        |call: &Call,
         index,
         Misreading {
             cause,
             character: place,
         }| { Error::input(cause).at(&call.given(index).span_of(place..place + 1)) };
    let check_side = |side: u64| match side {
        0 => Err(Error::input(
            "a board has at least one row and one column of boxes",
        )),
        _ if side > Boxes::LONGEST_SIDE as u64 => Err(Error::too_large(format!(
            "a board has at most {} boxes along a side",
            Boxes::LONGEST_SIDE
        ))),
        _ => Ok(side as usize),
    };
    let (label, board) = match call.object(0).clone() {
        _ if call.has(1) || call.has(2) => {
            let (rows, columns) = (
                call.whole(0)?,
                if call.has(1) {
                    call.whole(1)?
                } else {
                    return Err(call.refuse(2, "lines come after the numbers of rows and columns"));
                },
            );
            let lines = call.has(2).then(|| call.text(2)).transpose()?;
            let board = Boxes::with_lines(
                check_side(rows)?,
                check_side(columns)?,
                lines.as_deref().unwrap_or_default(),
            )
            .map_err(|misreading| misread(call, 2, misreading))?;
            (
                format!(
                    "{rows}, {columns}{}",
                    lines.map_or(String::new(), |lines| format!(", {}", quoted(&lines)))
                ),
                board,
            )
        }
        Object::Text(picture) => (
            quoted(&picture),
            Boxes::from_picture(&picture).map_err(|misreading| misread(call, 0, misreading))?,
        ),
        other => match other.as_game().and_then(Game::downcast::<DotsAndBoxes>) {
            Some(game) => (game.label.to_string(), Boxes::clone(&game.board)),
            _ => {
                return Err(other
                    .mismatch("a board of Dots-and-Boxes")
                    .with_hint("give the rows and the columns of boxes, or a picture in quotes")
                    .at(&call.given(0).span));
            }
        },
    };
    check_side(board.rows.max(board.columns) as u64)?;
    check_strings(board.free_lines().len()).map(|()| (label, board))
}

fn dots_and_boxes(call: &mut Call) -> Result<DotsAndBoxes> {
    let (arguments, board) = board(call)?;
    Ok(DotsAndBoxes::new(
        &format!("dots_and_boxes({arguments})"),
        board,
    ))
}

fn strings(call: &mut Call) -> Result<Nimstring> {
    if let Some(strings) = call.object(0).as_game().and_then(Game::as_nimstring) {
        return Ok(strings.clone());
    }
    let is_picture = |text: &str| text.trim_start().starts_with(['+', '.', '*', '•', '·']);
    if let Object::Text(text) = call.object(0)
        && !call.has(1)
        && !is_picture(text)
    {
        let graph = Graph::read(text, Style::Grounded)
            .map_err(|refusal| place_refusal(call, Some(0), refusal))?;
        check_strings(graph.edges.len())?;
        if graph.edges.iter().any(|edge| edge.owner.is_some()) {
            return Err(call.refuse(0, "the strings of this game have no colour"));
        }
        return Ok(Nimstring::on_graph(
            &format!("nimstring({})", quoted(text)),
            graph,
        ));
    }
    let (arguments, board) = board(call)?;
    Ok(Nimstring::on_board(
        &format!("nimstring({arguments})"),
        board,
    ))
}
