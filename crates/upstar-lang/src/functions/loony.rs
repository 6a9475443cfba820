//! Top Entails, Nimstring and Dots-and-Boxes.

use upstar_game::{DotsAndBoxes, Game, Kind, Nimstring, Referee};
use upstar_rules::editor::{Control, Editor, GraphControl, HeapsControl};
use upstar_rules::graph::{Graph, Style};
use upstar_solve::Solver;
use upstar_solve::loony::{Boxes, Coins, Misreading, TopEntails};
use upstar_value::Player;

use super::games::move_names;
use crate::object::{Call, Function, Object};
use crate::parameters::Parameters;
use crate::syntax::quoted;
use crate::{Error, Result};

const BOARD: &[&str] = &["board", "columns?", "lines?"];

/// What the dots in the picture of a board may be.
const DOTS: [char; 5] = ['+', '.', '*', '•', '·'];

const STACKS_EDITOR: Editor = Editor {
    start: "6",
    controls: &[Control::Heaps(HeapsControl::called("stack"))],
};
const DOTS_EDITOR: Editor = Editor {
    start: "2, 2",
    controls: &[Control::Dots],
};
const STRINGS_EDITOR: Editor = Editor {
    start: "2, 2",
    controls: &[Control::DotsOrGraph(GraphControl {
        style: Style::Grounded,
        ..GraphControl::PLAIN
    })],
};

pub(super) const FUNCTIONS: &[Function] = &[
    Function {
        name: "top_entails",
        parameters: Parameters::with_editor(&["stack..."], &STACKS_EDITOR),
        help: "The position in which a move splits a stack in two, or takes its top coin, and then \
               the opponent must move in that stack. Its value is a nimber or loony.",
        example: [
            "[top_entails(n) for n in 1..6]",
            "[loony, 0, loony, *, 0, *2]",
        ],
        run: |call| Ok(Game::top_entails(call.each(stack)?).into()),
    },
    Function {
        name: "dots_and_boxes",
        parameters: Parameters::with_editor(BOARD, &DOTS_EDITOR),
        help: "Draw a line between two neighbouring dots. Whoever completes a box scores it and \
               moves again, and the most boxes win. Give the rows and columns of boxes, with \
               the lines already drawn, like \"a1-b1 b1-b3\"; or a picture, like \"+-+ +/| |/+ + \
               +\".",
        example: ["outcome(dots_and_boxes(2, 2))", "N"],
        run: |call| Ok(Game::new(dots_and_boxes(call)?).into()),
    },
    Function {
        name: "dots_and_boxes_margin",
        parameters: Parameters::new(BOARD),
        help: "By how many of the boxes that are still open the player to move wins. It takes a \
               position, or the arguments of dots_and_boxes.",
        example: ["dots_and_boxes_margin(2, 3)", "-2"],
        run: margin,
    },
    Function {
        name: "dots_and_boxes_moves",
        parameters: Parameters::new(BOARD),
        help: "The lines that get the best margin.",
        example: [
            "dots_and_boxes_moves(1, 2, \"a1-c1 a1-a2 a2-c2\")",
            "[draw b1-b2]",
        ],
        run: best_moves,
    },
    Function {
        name: "nimstring",
        parameters: Parameters::with_editor(BOARD, &STRINGS_EDITOR),
        help: "Dots-and-Boxes in which whoever completes the last box loses: on a board, or on a \
               graph of coins like \"0-1 1-2 2-0\", with ground 0. Its value is a nimber or loony.",
        example: ["nimstring(2, 3)", "*"],
        run: |call| Ok(Game::nimstring(nimstring(call)?).into()),
    },
    Function {
        name: "loony_moves",
        parameters: Parameters::new(BOARD),
        help: "The moves at Nimstring that lose whatever is added, since the opponent may take or \
               decline the boxes.",
        example: [
            "loony_moves(1, 2, \"a1-c1 a2-c2\")",
            "[draw a1-a2, draw c1-c2]",
        ],
        run: loony_moves,
    },
];

/// The height of a stack in Top Entails.
fn stack(height: &Object, solver: &mut Solver) -> Result<u64> {
    let height = height.to_whole(solver, 0)?;
    if height > TopEntails::HIGHEST {
        let message = format!("a stack has at most {} coins", TopEntails::HIGHEST);
        return Err(Error::too_large(message));
    }
    Ok(height)
}

/// A board of Dots-and-Boxes, and its arguments as they would be typed.
struct WrittenBoard {
    arguments: String,
    boxes: Boxes,
}

/// The board that the arguments give by its size, as a picture, or as a position.
fn board(call: &mut Call) -> Result<WrittenBoard> {
    let board = if call.has(1) || call.has(2) {
        board_of_size(call)?
    } else if let Object::Text(picture) = call.object(0) {
        WrittenBoard {
            arguments: quoted(picture),
            boxes: Boxes::from_picture(picture).map_err(|fault| misread(call, 0, fault))?,
        }
    } else if let Some(game) = call
        .object(0)
        .as_game()
        .and_then(Game::downcast::<DotsAndBoxes>)
    {
        WrittenBoard {
            arguments: game.label.to_string(),
            boxes: Boxes::clone(&game.board),
        }
    } else {
        let error = call.object(0).mismatch("a board of Dots-and-Boxes");
        let hint = "give the rows and the columns of boxes, or a picture in quotes";
        return Err(call.blame(0, error.with_hint(hint)));
    };
    checked_side(board.boxes.rows.max(board.boxes.columns) as u64)?;
    check_string_count(board.boxes.free_lines().len())?;
    Ok(board)
}

fn board_of_size(call: &mut Call) -> Result<WrittenBoard> {
    let rows = call.whole(0)?;
    let Some(columns) = call.optional(1, Call::whole)? else {
        return Err(call.refuse(2, "lines come after the numbers of rows and columns"));
    };
    let lines = call.optional(2, Call::text)?;
    let drawn = lines.as_deref().unwrap_or_default();
    let boxes = Boxes::with_lines(checked_side(rows)?, checked_side(columns)?, drawn)
        .map_err(|fault| misread(call, 2, fault))?;
    let arguments = match lines {
        Some(lines) => format!("{rows}, {columns}, {}", quoted(&lines)),
        None => format!("{rows}, {columns}"),
    };
    Ok(WrittenBoard { arguments, boxes })
}

fn misread(call: &Call, index: usize, fault: Misreading) -> Error {
    call.blame_character(index, fault.character, Error::input(fault.cause))
}

fn checked_side(boxes: u64) -> Result<usize> {
    if boxes == 0 {
        return Err(Error::forbidden(
            "a board has at least one row and one column of boxes",
        ));
    }
    if boxes > Boxes::LONGEST_SIDE as u64 {
        let message = format!(
            "a board has at most {} boxes along a side",
            Boxes::LONGEST_SIDE
        );
        return Err(Error::too_large(message));
    }
    Ok(boxes as usize)
}

fn check_string_count(count: usize) -> Result<()> {
    if count > Coins::MOST_STRINGS {
        return Err(Error::too_large(format!(
            "a position has at most {} strings, or lines that are not yet drawn",
            Coins::MOST_STRINGS
        )));
    }
    Ok(())
}

fn dots_and_boxes(call: &mut Call) -> Result<DotsAndBoxes> {
    let WrittenBoard { arguments, boxes } = board(call)?;
    Ok(DotsAndBoxes::new(
        &format!("dots_and_boxes({arguments})"),
        boxes,
    ))
}

fn margin(call: &mut Call) -> Result<Object> {
    let margin = dots_and_boxes(call)?.open_margin(call.solver())?;
    Ok(Object::integer(margin))
}

fn best_moves(call: &mut Call) -> Result<Object> {
    let game = dots_and_boxes(call)?;
    // Both players have the same lines to draw.
    let moves = game.best_moves(&mut Referee::new(call.solver()), Player::Left)?;
    move_names(call, moves)
}

/// The game that the arguments give as a position, a graph or a board.
fn nimstring(call: &mut Call) -> Result<Nimstring> {
    if let Some(game) = call.object(0).as_game().and_then(Game::as_nimstring) {
        return Ok(game.clone());
    }
    if let Object::Text(text) = call.object(0)
        && !call.has(1)
        && !text.trim_start().starts_with(DOTS)
    {
        let graph =
            Graph::read(text, Style::Grounded).map_err(|refusal| call.blame_refusal(0, refusal))?;
        check_string_count(graph.edges.len())?;
        if graph.edges.iter().any(|edge| edge.owner.is_some()) {
            return Err(call.refuse(0, "the strings of this game have no colour"));
        }
        let label = format!("nimstring({})", quoted(text));
        return Ok(Nimstring::on_graph(&label, graph));
    }
    let WrittenBoard { arguments, boxes } = board(call)?;
    Ok(Nimstring::on_board(
        &format!("nimstring({arguments})"),
        boxes,
    ))
}

fn loony_moves(call: &mut Call) -> Result<Object> {
    let moves = nimstring(call)?.loony_moves(call.solver())?;
    let names = moves.into_iter().map(|text| Object::Words(text.into()));
    Object::list(call.solver(), names)
}
