//! What a page needs to draw a position, edit it and play from it, knowing no rules.

use serde_json::{Value as Json, json};
use upstar_draw::Picture;
use upstar_rules::graph::Style as Edges;
use upstar_rules::{Change, Content, Diagram};
use upstar_solve::{Referee, Solver};
use upstar_value::{Player, Working};

use crate::figure;
use crate::solution::{Effort, Ending, Solution, by_player};
use crate::solution_text::verdict;
use crate::{Error, ErrorKind, Result, Style};
use upstar_lang::beyond::Progress;
use upstar_lang::eval::{Evaluator, Names};
use upstar_lang::functions::Builtin;
use upstar_lang::object::Object;
use upstar_lang::syntax::{NodeId, Tree, parse_expression};

/// The most moves of one player that are listed, the most that are drawn, and the steps for listing them.
const MOST_LISTED: usize = 300;
const MOST_DRAWN: usize = 80;
const STEPS_TO_LIST: u64 = 3_000_000;
/// A larger board or graph is not edited by hand.
const LARGEST_EDITED: usize = 400;

/// The first call of `name` in an expression.
fn call_in<'e>(expression: &'e str, name: &str) -> Option<&'e str> {
    let call = &expression[expression.find(&format!("{name}("))?..];
    let mut depth = 0;
    let is_end = |character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        character == ')' && depth == 0
    };
    call.find(is_end).map(|end| &call[..=end])
}

/// Each ruleset, with a position to start from.
fn rulesets(evaluator: &mut Evaluator) -> Result<Json> {
    let mut all: Vec<Builtin> = Builtin::rulesets().collect();
    all.extend(Builtin::all().filter(|builtin| {
        ["dots_and_boxes", "nimstring", "top_entails"].contains(&builtin.name())
    }));
    all.sort_by_key(|builtin| builtin.name());
    let mut entry = |builtin: &Builtin| {
        let position = call_in(builtin.example()[0], builtin.name())
            .filter(|call| evaluator.constant(call).is_ok());
        json!({"name": builtin.name(), "usage": builtin.usage(), "rules": builtin.help(), "position": position.map_or(format!("{}(7)", builtin.name()), String::from)})
    };
    Ok(json!({"rulesets": all.iter().map(&mut entry).collect::<Json>()}))
}

fn kind(content: Content) -> String {
    match content {
        Content::Empty => "empty".into(),
        Content::Blocked => "blocked".into(),
        Content::Neutral => "either".into(),
        Content::Piece(player) | Content::Demoted(player) => player.to_string(),
    }
}

fn diagrams(solver: &mut Solver, object: &Object) -> Vec<Option<std::sync::Arc<Diagram>>> {
    match object.as_endless() {
        Some(game) => game
            .position
            .parts
            .iter()
            .map(|part| part.diagram.clone())
            .collect(),
        None => object
            .to_game(solver)
            .map(|game| game.diagrams())
            .unwrap_or_default(),
    }
}

/// The board or the graph of a position of one part.
fn diagram(evaluator: &mut Evaluator, tree: &Tree, root: NodeId) -> Result<Json> {
    let object = evaluator.evaluate(tree, root)?;
    let diagram = if let [only] = &diagrams(evaluator.solver, &object)[..] {
        only.clone()
    } else {
        None
    };
    Ok(match diagram.as_deref() {
        Some(Diagram::Board(board))
            if board.rows() * board.columns() <= LARGEST_EDITED
                && board.tiling != upstar_rules::Tiling::Triangle =>
        {
            let pieces = [Content::Piece, Content::Demoted]
                .into_iter()
                .flat_map(|piece| Player::BOTH.map(piece));
            let contents = [Content::Empty]
                .into_iter()
                .chain(pieces)
                .chain([Content::Neutral, Content::Blocked]);
            let symbols = contents
                .map(|content| (board.letters().symbol(content), content))
                .filter(|&(symbol, content)| board.letters().read(symbol) == Some(content));
            json!({"board": board.to_string(), "symbols": symbols.map(|(symbol, content)| json!({"symbol": symbol, "kind": kind(content)})).collect::<Json>()})
        }
        Some(Diagram::Graph(graph))
            if graph.vertices.len() + graph.edges.len() <= LARGEST_EDITED =>
        {
            json!({
                "graph": match graph.style { Edges::Plain => "plain", Edges::Directed => "directed", Edges::Grounded => "grounded" },
                "vertices": graph.vertices.iter().map(|vertex| json!({"name": vertex.name, "kind": kind(vertex.content)})).collect::<Json>(),
                "edges": graph.edges.iter().map(|edge| json!({"ends": edge.ends.map(|end| graph.vertices[end].name), "kind": kind(edge.owner.map_or(Content::Neutral, Content::Piece))})).collect::<Json>(),
            })
        }
        _ => json!({}),
    })
}

/// What is too large to draw is left out.
fn optional<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::Input | ErrorKind::SizeLimit) => Ok(None),
        other => other.map(Some),
    }
}

fn svg(picture: Option<Picture>) -> Json {
    picture
        .filter(|picture| picture.size().0 > 0.0)
        .map(|picture| picture.framed(4.0).svg())
        .into()
}

/// Each move in words, with its part and its change; unless there are too many to list.
fn moves(
    solver: &mut Solver,
    game: &Object,
    player: Player,
) -> Result<Option<Vec<(String, usize, Change)>>> {
    Ok(match (game.as_endless(), game.as_beyond()) {
        (Some(game), _) => optional(game.moves(solver, player))?.map(|moves| {
            moves
                .into_iter()
                .map(|(part, made, _)| (made.text, part, made.change))
                .collect()
        }),
        (None, Some(beyond)) => optional(beyond.moves(solver, player, false))?
            .flatten()
            .map(|moves| {
                moves
                    .into_iter()
                    .map(|text| (text, 0, Change::Unseen))
                    .collect()
            }),
        (None, None) => {
            let game = game.to_game(solver)?;
            let moves = solver.attempt(STEPS_TO_LIST, |solver| {
                Referee::new(solver).moves(&game, player)
            })?;
            moves.map(|moves| {
                moves
                    .into_iter()
                    .map(|made| (made.text, made.part, made.change))
                    .collect()
            })
        }
    })
}

fn moves_json(
    solver: &mut Solver,
    game: &Object,
    solution: &Solution,
    player: Player,
) -> Result<Json> {
    let (diagrams, all) = (diagrams(solver, game), moves(solver, game, player)?);
    let winning: Option<rustc_hash::FxHashMap<&str, Progress>> =
        solution.winning.as_ref().map(|winning| {
            winning[player]
                .iter()
                .map(|made| (made.text.as_str(), made.progress))
                .collect()
        });
    let winner = solution.outcome.map(|outcome| outcome.winner(player));
    let result = |text: &str| match (winner, &winning) {
        (_, Some(winning)) if winning.get(text) == Some(&Progress::Nearer) => "win",
        (_, Some(winning)) if winning.contains_key(text) => "keep",
        _ if solution.examples[player]
            .as_ref()
            .is_some_and(|made| made.text == text) =>
        {
            "win"
        }
        _ if solution.drawing[player]
            .iter()
            .any(|made| made.text == text) =>
        {
            "draw"
        }
        (Some(Some(winner)), _) if winner != player => "loss",
        (Some(None), Some(_)) if !solution.drawing[player].is_empty() => "loss",
        (Some(Some(_)), Some(_))
            if matches!(
                solution.ending,
                Ending::Goal | Ending::Loopy | Ending::Score
            ) =>
        {
            "no win"
        }
        (Some(Some(_)), Some(_)) => "loss",
        _ => "unknown",
    };
    let mut listed: Vec<_> = all
        .iter()
        .flatten()
        .map(|(text, part, change)| (result(text), text, *part, change))
        .collect();
    listed.sort_by_key(|made| {
        ["win", "keep", "draw"]
            .iter()
            .position(|good| *good == made.0)
            .unwrap_or(3)
    });
    let entry = |(index, &(result, text, part, change)): (
        usize,
        &(&str, &String, usize, &Change),
    )| {
        let diagram = diagrams
            .get(part)
            .and_then(Option::as_deref)
            .filter(|diagram| {
                index < MOST_DRAWN
                    && diagram.footprint() <= 4 * LARGEST_EDITED
                    && matches!(diagram, Diagram::Board(_) | Diagram::Graph(_))
            });
        json!({"move": text, "result": result, "svg": svg(diagram.map(|diagram| upstar_draw::diagram(diagram, 13.0, Some(change))))})
    };
    Ok(
        json!({"count": all.as_ref().map(Vec::len), "listed": listed.iter().take(MOST_LISTED).enumerate().map(entry).collect::<Json>()}),
    )
}

fn thermograph(solver: &mut Solver, game: &Object) -> Result<Picture> {
    let (g, (tree, root)) = (game.to_value(solver)?, parse_expression(solver, "G")?);
    let walls = solver.thermograph(g).map(|graph| {
        Object::Thermograph(upstar_lang::walls::Walls::new(solver.store(), &graph).into())
    })?;
    let names = Names::from_iter([("G".into(), Object::from_value(solver.store(), g))]);
    figure::thermographs(
        &mut Evaluator::new(solver, &names),
        ("G", &tree),
        &[root],
        &[walls],
    )
}

/// The solution of a position after a line of moves, with pictures and every move's result. Of anything else, its text.
fn explore(
    evaluator: &mut Evaluator,
    (text, tree, root): (&str, &Tree, NodeId),
    line: &[PlayedMove],
    style: Style,
) -> Result<Json> {
    let (object, style) = (
        evaluator.evaluate(tree, root)?,
        Style {
            shorten_at: Some(20_000),
            ..style
        },
    );
    if object.is_endless_fraction()
        || !(object.is_game()
            || matches!(
                object,
                Object::Misere(_) | Object::PositionalGame(_) | Object::Beyond(_)
            ))
    {
        let items = if let Object::List(list) = &object {
            list.items()
        } else {
            std::slice::from_ref(&object)
        };
        let picture = optional(figure::thermographs(
            evaluator,
            (text, tree),
            &[root][..usize::from(items.len() == 1)],
            items,
        ))?;
        return Ok(
            json!({"result": style.show(evaluator.solver, &object)?, "thermograph": svg(picture)}),
        );
    }
    let (mut game, solver) = (evaluator.position(tree, root)?, &mut *evaluator.solver);
    for PlayedMove {
        player,
        text: wanted,
    } in line
    {
        let player = *player;
        let found = game
            .options(solver, player)?
            .into_iter()
            .find(|(text, _)| text == wanted);
        game = found
            .ok_or_else(|| Error::input(format!("{} has no move {wanted:.60}", player.name())))?
            .1;
    }
    let solution = Solution::of(solver, &game, Effort::Modest, style, &mut |_| {})?;
    let picture = optional(match (&game, game.as_beyond()) {
        (Object::Position(position) | Object::Misere(position), _) if !position.is_bare() => {
            figure::parts(solver, position, &solution.parts)
        }
        (Object::PositionalGame(contest), _) => Ok(upstar_draw::diagram(
            &Diagram::Board(contest.1.board.clone()),
            20.0,
            None,
        )),
        (_, Some(beyond)) => figure::beyond(solver, &game, beyond, false),
        _ => Ok(Picture::default()),
    })?;
    let mut report = json!(solution);
    report["text"] = solution.to_string().into();
    let moves =
        upstar_value::ByPlayer::try_from_fn(|player| moves_json(solver, &game, &solution, player))?;
    let has_value = solution.value.is_some() && solution.ending == Ending::Normal;
    report["thermograph"] = svg(has_value
        .then(|| optional(thermograph(solver, &game)))
        .transpose()?
        .flatten());
    report["temperature"] = has_value
        .then(|| {
            game.to_value(solver)
                .and_then(|g| Ok(solver.temperature(g)?))
        })
        .transpose()?
        .map(|t| solver.store().dyadic(t).to_string())
        .into();
    (report["verdict"], report["svg"]) = (solution.outcome.map(verdict).into(), svg(picture));
    (report["moves"], report["playable"]) = (
        by_player(|player| moves[player].clone()),
        (game.as_beyond().is_none() || game.as_endless().is_some()).into(),
    );
    Ok(report)
}

/// A move that has been made.
#[derive(Clone, Debug)]
pub struct PlayedMove {
    /// Who made it.
    pub player: Player,
    /// Its words.
    pub text: String,
}

/// What the page shows of an expression.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Exploration(Json);

/// Every ruleset, with a position to start from.
#[derive(Clone, Debug, serde::Serialize)]
pub struct RulesetList(Json);

/// A board or a graph, as an editor needs it.
#[derive(Clone, Debug, serde::Serialize)]
pub struct EditableDiagram(Json);

impl crate::Session {
    /// The solution of a position after a line of moves.
    pub fn explore(
        &mut self,
        position: &str,
        line: &[PlayedMove],
        style: Style,
        budget: &upstar_value::Budget,
    ) -> Result<Exploration> {
        self.on_expression(position, budget, |evaluator, tree, root| {
            explore(evaluator, (position, tree, root), line, style).map(Exploration)
        })
    }

    /// Every ruleset, with a position to start from.
    pub fn rulesets(&mut self, budget: &upstar_value::Budget) -> Result<RulesetList> {
        self.request(budget, rulesets).map(RulesetList)
    }

    /// The board or the graph of a position of one part.
    pub fn diagram(
        &mut self,
        position: &str,
        budget: &upstar_value::Budget,
    ) -> Result<EditableDiagram> {
        self.on_expression(position, budget, diagram)
            .map(EditableDiagram)
    }
}
