//! Go.

use std::sync::Arc;

use upstar_game::{Corner, Walls};
use upstar_go::Shape;
use upstar_rules::editor::{BoardControl, Control, Editor};
use upstar_rules::{Board, Letters};
use upstar_solve::{Origin, Position};
use upstar_value::ByPlayer;

use crate::Result;
use crate::object::{Call, Function, Object};
use crate::parameters::Parameters;
use crate::syntax::quoted;

const RULES: &str = "Black (x) is Left. Place a stone and capture as in Go. Stones at the border \
                     are safe. Once a place is settled, each point of territory and each prisoner \
                     there is a spare move for its owner.";

const EDITOR: Editor = Editor {
    start: "\"xxxxx|xo..o|xxxxx\"",
    controls: &[Control::Board(BoardControl::STONES)],
};

pub(super) const FUNCTIONS: &[Function] = &[Function {
    name: "go",
    parameters: Parameters::with_editor(&["diagram", "komaster?"], &EDITOR),
    help: "A region of a Go board, with X for Black, who is Left, O for White and # off the \
               board. A chain that touches the border is safe. Its mean is the count, and its \
               temperature the miai value. A ko has those and a thermograph but no value; it is \
               fought with no threats, unless a player is named as komaster.",
    example: ["cool(go(\"XXXXX|XO..O|XXXXX\"), 1)", "2^"],
    run: go,
}];

fn go(call: &mut Call) -> Result<Object> {
    let diagram = call.text(0)?;
    let komaster = call.optional(1, Call::player)?;
    let board =
        Board::read(&diagram, Letters::STONES).map_err(|refusal| call.blame_refusal(0, refusal))?;
    let label = format!("go({})", quoted(&diagram));
    let shape = upstar_go::shape(call.solver(), &label, board, komaster);
    match shape.map_err(|failure| call.blame(0, failure))? {
        Shape::Position(part) => {
            let origin = Arc::new(Origin {
                name: "go".into(),
                words: vec![RULES.into()],
                ..Origin::default()
            });
            Ok(Position::from(part.with_origin(&origin)).into())
        }
        Shape::Ko(ko) => {
            let corner = |[temperature, value]: [_; 2]| Corner { temperature, value };
            let ByPlayer(walls) = ko.corners;
            let walls = walls.map(|wall| wall.into_iter().map(corner).collect());
            Ok(Object::Ko(Arc::new(Walls(ByPlayer(walls)))))
        }
    }
}
