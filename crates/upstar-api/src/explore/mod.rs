//! What a page needs to draw a position, edit it and play from it, knowing no rules.

mod editor;
mod moves;
mod rulesets;

use serde::Serialize;
use upstar_draw::Picture;
use upstar_game::{Error, ErrorKind, Game, Referee, Result, Style};
use upstar_lang::eval::Evaluator;
use upstar_lang::object::Object;
use upstar_solve::Solver;
use upstar_value::{Budget, ByPlayer, Player};

pub use editor::EditableDiagram;
pub use rulesets::RulesetList;

use crate::figure::{self, Written};
use crate::session::Session;
use crate::solution::{Solution, verdict};
use moves::{MoveList, svg};

/// A longer text is cut off.
const LONGEST_TEXT: usize = 20_000;

/// A move that has been made.
#[derive(Clone, Debug)]
pub struct PlayedMove {
    /// Who made it.
    pub player: Player,
    /// Its words.
    pub text: String,
}

/// What the page shows of an expression.
#[derive(Clone, Debug, Serialize)]
pub struct Exploration(Explored);

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
enum Explored {
    Game(Box<ExploredGame>),
    Other {
        result: String,
        thermograph: Option<String>,
    },
}

#[derive(Clone, Debug, Serialize)]
struct ExploredGame {
    #[serde(flatten)]
    solution: Solution,
    text: String,
    thermograph: Option<String>,
    temperature: Option<String>,
    verdict: Option<&'static str>,
    svg: Option<String>,
    moves: ByPlayer<MoveList>,
    playable: bool,
}

impl Session {
    /// The solution of a position after a line of moves, with pictures and every move's result. Of
    /// anything else, its text.
    pub fn explore(
        &mut self,
        position: &str,
        line: &[PlayedMove],
        style: Style,
        budget: &Budget,
    ) -> Result<Exploration> {
        let style = Style {
            shorten_at: Some(LONGEST_TEXT),
            ..style
        };
        self.on_expression(position, budget, |evaluator, tree, root| {
            let object = evaluator.evaluate(tree, root)?;
            if !object.is_game() || object.is_endless_fraction() {
                let written = Written {
                    text: position,
                    tree,
                    items: vec![root],
                };
                return explore_other(evaluator, &object, written, style).map(Exploration);
            }
            let start = evaluator.position(tree, root)?;
            let game = follow(evaluator.solver, start, line)?;
            let explored = explore_game(evaluator.solver, &game, style)?;
            Ok(Exploration(Explored::Game(Box::new(explored))))
        })
    }
}

/// What is too large to draw, or has no picture, is left out.
fn optional_svg(picture: Result<Picture>) -> Result<Option<String>> {
    match picture {
        Err(error) if matches!(error.kind(), ErrorKind::Input | ErrorKind::SizeLimit) => Ok(None),
        picture => picture.map(svg),
    }
}

fn explore_other(
    evaluator: &mut Evaluator,
    object: &Object,
    mut written: Written,
    style: Style,
) -> Result<Explored> {
    let items = match object {
        Object::List(list) => list.items(),
        _ => std::slice::from_ref(object),
    };
    if items.len() != 1 {
        written.items.clear();
    }
    Ok(Explored::Other {
        thermograph: optional_svg(figure::thermographs(evaluator, &written, items))?,
        result: object.text(evaluator.solver, style)?,
    })
}

fn follow(solver: &mut Solver, mut game: Game, line: &[PlayedMove]) -> Result<Game> {
    let referee = &mut Referee::new(solver);
    for PlayedMove { player, text } in line {
        let moves = game.moves(referee, *player)?;
        let Some(made) = moves.iter().find(|made| made.text == *text) else {
            let cause = format!("{} has no move {text:.60}", player.name());
            return Err(Error::input(cause));
        };
        game = made.labelled_next();
    }
    Ok(game)
}

fn explore_game(solver: &mut Solver, game: &Game, style: Style) -> Result<ExploredGame> {
    let solution = Solution::of(solver, game, style)?;
    let findings = &solution.findings;
    let mut svg = None;
    if game.label().is_some() {
        svg = optional_svg(figure::start(solver, game, findings))?;
    }
    let moves = ByPlayer::try_from_fn(|player| MoveList::new(solver, game, findings, player))?;

    let mut thermograph = None;
    let mut temperature = None;
    if let Some(position) = game.as_normal()
        && solution.value().is_some()
    {
        let g = position.value(solver)?;
        thermograph = optional_svg(figure::thermograph_of_value(solver, g, "G"))?;
        let degrees = solver.temperature(g)?;
        temperature = Some(solver.store().dyadic(degrees).to_string());
    }
    Ok(ExploredGame {
        text: solution.to_string(),
        thermograph,
        temperature,
        verdict: findings.outcome.map(verdict),
        svg,
        moves,
        playable: findings.has_moves,
        solution,
    })
}
