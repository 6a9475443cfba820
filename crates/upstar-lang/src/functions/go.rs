//! Go.

use std::sync::Arc;

use upstar_game::{Corner, Walls};
use upstar_go::Shape;
use upstar_rules::{Board, Letters};
use upstar_solve::{Origin, Position};

use super::rulesets::place_refusal;
use super::{Call, Function};
use crate::object::Object;
use crate::show::quoted;
use crate::{Error, Result};

const RULES: &str = "Black (x) is Left. Place a stone and capture as in Go. Stones at the border are safe. Once a place is settled, \
                     each point of territory and each prisoner there is a spare move for its owner.";

pub(super) const FUNCTIONS: &[Function] = &[Function {
    name: "go",
    parameters: &["diagram", "komaster?"],
    help: "A region of a Go board, with X for Black, who is Left, O for White and # off the board. A chain that touches the border \
           is safe. Its mean is the count, and its temperature the miai value. A ko has those and a thermograph but no value; \
           it is fought with no threats, unless a player is named as komaster.",
    example: ["cool(go(\"XXXXX|XO..O|XXXXX\"), 1)", "2^"],
    run: go,
}];

fn go(call: &mut Call) -> Result<Object> {
    let (text, komaster) = (
        call.text(0)?,
        call.has(1).then(|| call.player(1)).transpose()?,
    );
    let board = Board::read(&text, Letters::STONES)
        .map_err(|refusal| place_refusal(call, Some(0), refusal))?;
    match upstar_go::shape(
        call.solver(),
        &format!("go({})", quoted(&text)),
        board,
        komaster,
    )
    .map_err(|failure| Error::from(failure).at(&call.given(0).span))?
    {
        Shape::Position(part) => Ok(Position::from(part.with_origin(&Arc::new(Origin {
            name: "go".into(),
            words: vec![RULES.into()],
            ..Origin::default()
        })))
        .into()),
        Shape::Ko(ko) => {
            let corner = |[temperature, value]: [_; 2]| Corner { temperature, value };
            let walls = ko
                .corners
                .0
                .map(|wall| wall.into_iter().map(corner).collect());
            Ok(Object::Ko(Arc::new(Walls(upstar_value::ByPlayer(walls)))))
        }
    }
}
