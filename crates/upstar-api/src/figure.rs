//! What to draw for an expression.

use dashu_base::Abs;
use dashu_ratio::RBig;
use upstar_draw::{Branching, Label, Picture, Tick};
use upstar_rules::Diagram;
use upstar_solve::{Part, Position, Solver};
use upstar_value::{Budget, ByPlayer, Notation, Player, Value};

use crate::heap::{HeapReport, HeapRequest};
use crate::solution::{Effort, Ending, MoveReport, PartReport, Solution};
use crate::solution_text::verdict;
use crate::{Error, Result, Session, Style};
use upstar_lang::beyond::Progress;
use upstar_lang::beyond::{Beyond, Forcing, line_name};
use upstar_lang::eval::Evaluator;
use upstar_lang::heap_game::HeapGame;
use upstar_lang::object::Object;
use upstar_lang::syntax::{Node, NodeId, Tree};
use upstar_lang::walls::Walls;

const MOST_NODES: usize = 200;
/// A value with a larger tree than this is drawn only down to numbers, ups and stars.
const SMALL_TREE: usize = 12;
const MOST_SQUARES: usize = 10_000;
const MOST_MOVES: usize = 24;
/// The most bytes of a value's text in a heading, and at a node.
const LONG_LABEL: usize = 72;
const SHORT_LABEL: usize = 24;

/// How to draw a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum View {
    /// Its boards, with the winner, the value and the winning moves. A value or a form has no board,
    /// and gets its tree.
    #[default]
    Solved,
    /// Its boards alone, with nothing computed.
    Plain,
    /// The tree of its moves, perhaps only so many moves deep.
    Tree(Option<usize>),
    /// For a heap ruleset, the values up to this heap.
    Heaps(u64),
}

impl Session {
    /// A picture of a position, a value, a thermograph, a list of thermographs or a heap ruleset.
    pub fn draw(&mut self, expression: &str, view: View, budget: &Budget) -> Result<Picture> {
        let picture = self.on_expression(expression, budget, |evaluator, tree, root| {
            let object = evaluator.evaluate(tree, root)?;
            let picture =
                match &object {
                    Object::Thermograph(_) => thermographs(
                        evaluator,
                        (expression, tree),
                        &[root],
                        std::slice::from_ref(&object),
                    ),
                    Object::List(list) => {
                        let nodes = if let Node::List(items) = tree.node(root) {
                            &items[..]
                        } else {
                            &[]
                        };
                        thermographs(evaluator, (expression, tree), nodes, list.items())
                    }
                    _ if matches!(view, View::Heaps(_)) || object.is_callable() => {
                        match HeapGame::of(evaluator, &object) {
                            Err(error) if error.kind() == crate::ErrorKind::Input => {
                                let request = HeapRequest {
                                    up_to: if let View::Heaps(last) = view {
                                        Some(last)
                                    } else {
                                        None
                                    },
                                    ..HeapRequest::default()
                                };
                                crate::ValueTable::new(evaluator, &object, request)
                                    .map(|table| table.picture())
                            }
                            game => game.and_then(|game| sequence(evaluator, &game, view)),
                        }
                    }
                    Object::Misere(position) if view == View::Plain => {
                        parts(evaluator.solver, position, &[])
                    }
                    Object::PositionalGame(contest) if view == View::Plain => Ok(
                        upstar_draw::diagram(&Diagram::Board(contest.1.board.clone()), 20.0, None),
                    ),
                    Object::Misere(_) | Object::PositionalGame(_) if view == View::Solved => {
                        solved(evaluator.solver, &object)
                    }
                    Object::Beyond(game) if matches!(view, View::Solved | View::Plain) => {
                        beyond(evaluator.solver, &object, game, view == View::Solved)
                    }
                    _ if !object.is_game() => {
                        Err(object.mismatch("a position, a value, a thermograph or a ruleset"))
                    }
                    _ => object
                        .to_position(evaluator.solver)
                        .and_then(|position| game(evaluator.solver, &position, view)),
                };
            picture.map_err(|error| error.at(tree.span(root)))
        })?;
        Ok(picture.framed(10.0))
    }
}

fn check_size(position: &Position) -> Result<()> {
    let squares = |part: &Part| match part.diagram.as_deref() {
        Some(Diagram::Board(board)) => board.rows() * board.columns(),
        Some(Diagram::Graph(graph)) => 25 * graph.vertices.len().max(graph.edges.len() / 8),
        Some(Diagram::Heaps(heaps)) => 60 * heaps.len(),
        _ => 60,
    };
    match position.parts.iter().map(squares).sum::<usize>() > MOST_SQUARES && !position.is_bare() {
        true => Err(Error::too_large(format!(
            "a picture holds at most {MOST_SQUARES} squares or {} vertices",
            MOST_SQUARES / 25
        ))),
        false => Ok(()),
    }
}

fn game(solver: &mut Solver, position: &Position, view: View) -> Result<Picture> {
    check_size(position)?;
    match view {
        View::Tree(depth) => tree(solver, position, depth),
        _ if position.parts.iter().all(|part| part.diagram.is_none()) => {
            tree(solver, position, None)
        }
        View::Plain => parts(solver, position, &[]),
        View::Solved | View::Heaps(_) => solved(solver, &position.clone().into()),
    }
}

/// The boards alone, since a part may hold the place of a loopy value.
pub(crate) fn loopy_parts(solver: &mut Solver, position: &Position) -> Result<Picture> {
    let report = |part| PartReport::new(part, None);
    parts(
        solver,
        position,
        &position.parts.iter().map(report).collect::<Vec<_>>(),
    )
}

pub(crate) fn beyond(
    solver: &mut Solver,
    object: &Object,
    game: &Beyond,
    is_solved: bool,
) -> Result<Picture> {
    let board = match game {
        Beyond::Loopy(game) if !game.position.is_bare() => {
            return if is_solved {
                solved(solver, object)
            } else {
                loopy_parts(solver, &game.position)
            };
        }
        Beyond::Boxes(_, board) => Some(board),
        Beyond::Loony(parts) => {
            if let [Forcing::Strings(strings)] = &parts[..] {
                strings.board.as_ref()
            } else {
                None
            }
        }
        _ => None,
    };
    let board = board.ok_or_else(|| object.mismatch("something with a picture"))?;
    let drawn = Vec::from_iter(board.drawn.iter().copied());
    if !is_solved {
        return Ok(upstar_draw::dots(board.rows, board.columns, &drawn, &[]));
    }
    let solution = Solution::of(
        solver,
        object,
        Effort::Modest,
        Style::default(),
        &mut |_| {},
    )?;
    let (moves, words) = match &solution.score {
        Some(score) => (
            score.best_moves.iter().map(String::as_str).collect(),
            format!(
                "Margin {} for whoever starts. The best moves are dashed.",
                score.margin
            ),
        ),
        None => (
            solution.winning_moves(Player::Left).unwrap_or_default(),
            format!(
                "Value {}. Winning moves are dashed.",
                solution.value().unwrap_or_default()
            ),
        ),
    };
    let marked = Vec::from_iter(
        board
            .free_lines()
            .into_iter()
            .filter(|&line| moves.contains(&&*line_name(line))),
    );
    Ok(Picture::column(
        [
            Picture::heading(&Label::words(&words)),
            upstar_draw::dots(board.rows, board.columns, &drawn, &marked),
        ],
        6.0,
    ))
}

fn sequence(evaluator: &mut Evaluator, game: &HeapGame, view: View) -> Result<Picture> {
    let last = if let View::Heaps(last) = view {
        Some(last)
    } else {
        None
    };
    let values = last.map(|last| game.values(evaluator, last)).transpose()?;
    // A short plot still gets the verdict of a search of the usual length.
    let report = HeapReport::new(
        evaluator,
        game,
        HeapRequest {
            up_to: last.filter(|&last| last > 1000),
            ..HeapRequest::default()
        },
    )?;
    let values = values.map_or_else(|| game.values(evaluator, report.default_shown()), Ok)?;
    let plot = upstar_draw::sequence(
        &values,
        report
            .pattern()
            .map(|pattern| (pattern.preperiod, pattern.period)),
    );
    let heading = [abridged(&game.label()), Label::words(&report.verdict())]
        .map(|line| Picture::heading(&line));
    Ok(Picture::column([Picture::column(heading, 0.0), plot], 6.0))
}

/// The value's text, if it is short enough.
fn label(solver: &mut Solver, g: Value, limit: usize) -> Result<Option<Label>> {
    if solver.text_within(g, Notation::Ascii, limit)?.is_none() {
        return Ok(None);
    }
    Ok(Some(Label::mathematics(
        &solver.text(g, Notation::Unicode)?,
        &solver.text(g, Notation::Latex)?,
    )))
}

pub(crate) fn abridged(text: &str) -> Label {
    let kept: String = text.chars().take(LONG_LABEL).collect();
    Label::words(&if kept.len() < text.len() {
        kept + "…"
    } else {
        kept
    })
}

/// The value of a part or of a sum, if a solution has found it and it is short.
fn short_value(
    solver: &mut Solver,
    is_known: bool,
    value: impl FnOnce(&mut Solver) -> upstar_value::Result<Value>,
    limit: usize,
) -> Result<Option<Label>> {
    is_known
        .then(|| value(solver))
        .transpose()?
        .map_or(Ok(None), |g| label(solver, g, limit))
}

/// `reports` tell which parts have known values.
pub(crate) fn parts(
    solver: &mut Solver,
    position: &Position,
    reports: &[PartReport],
) -> Result<Picture> {
    check_size(position)?;
    let mut cards = Vec::new();
    for (index, part) in position.parts.iter().enumerate() {
        let mut card = Vec::from_iter(
            part.diagram
                .as_ref()
                .map(|diagram| upstar_draw::diagram(diagram, 20.0, None)),
        );
        let name = Label::words(&format!(
            "part {}{}",
            index + 1,
            if part.negated { ", subtracted" } else { "" }
        ));
        let is_known = reports
            .get(index)
            .map_or(part.diagram.is_none(), |report| report.value.is_some());
        let value = short_value(
            solver,
            is_known,
            |solver| part.value(solver),
            SHORT_LABEL * 2,
        )?;
        if position.parts.len() > 1 || part.negated {
            card.insert(
                0,
                Picture::caption(&value.map_or(name.clone(), |text| {
                    name.then(&Label::words(": ")).then(&text)
                })),
            );
        }
        cards.push(Picture::centred(card, 4.0));
    }
    Ok(Picture::flow(cards, 22.0))
}

fn solved(solver: &mut Solver, game: &Object) -> Result<Picture> {
    let solution = Solution::of(solver, game, Effort::Modest, Style::default(), &mut |_| {})?;
    let ending = if solution.ending == Ending::Misere {
        " under misère play"
    } else {
        ""
    };
    let mut heading = Label::words(&format!(
        "{}{ending}.",
        solution.outcome.map_or("The winner is not known", verdict)
    ));
    let start = match game {
        Object::Position(position) | Object::Misere(position) => {
            let value = short_value(
                solver,
                solution.value.is_some(),
                |solver| position.value(solver),
                LONG_LABEL,
            )?;
            heading = value.map_or(heading.clone(), |text| {
                heading.then(&Label::words(" Value: ")).then(&text)
            });
            parts(solver, position, &solution.parts)?
        }
        Object::Beyond(_) => {
            heading = solution.value().map_or(heading.clone(), |text| {
                heading
                    .then(&Label::words(" Value: "))
                    .then(&abridged(text))
            });
            game.as_endless().map_or(Ok(Picture::default()), |game| {
                loopy_parts(solver, &game.position)
            })?
        }
        _ => Picture::flow(
            solution
                .parts
                .iter()
                .flat_map(|part| &part.diagram)
                .map(|diagram| upstar_draw::diagram(diagram, 20.0, None)),
            0.0,
        ),
    };
    let mut sections = vec![Picture::heading(&heading), start];
    for player in Player::BOTH {
        let winning = solution
            .winning
            .as_ref()
            .map_or(solution.examples[player].as_slice(), |winning| {
                &winning[player]
            });
        let (moves, kind) = if solution.drawing[player].is_empty() {
            (winning, "winning")
        } else {
            (&solution.drawing[player][..], "drawing")
        };
        let card = |made: &MoveReport| {
            let board = solution.parts[made.part]
                .diagram
                .iter()
                .map(|diagram| upstar_draw::diagram(diagram, 13.0, Some(&made.change)));
            let mark =
                (made.progress != Progress::Nearer).then(|| Label::words("(only keeps the win)"));
            let captions = [abridged(&made.text)].into_iter().chain(mark);
            Picture::centred(
                board.chain(captions.map(|label| Picture::caption(&label))),
                3.0,
            )
        };
        let title = match moves.len() {
            0 => continue,
            _ if solution.winning.is_none() => format!("One of {}'s {kind} moves:", player.name()),
            1 => format!("{}'s {kind} move:", player.name()),
            2..=MOST_MOVES => format!("{}'s {kind} moves:", player.name()),
            count => format!(
                "The first {MOST_MOVES} of {}'s {count} {kind} moves:",
                player.name()
            ),
        };
        sections.push(Picture::column(
            [
                Picture::heading(&Label::words(&title)),
                Picture::flow(moves.iter().take(MOST_MOVES).map(card), 12.0),
            ],
            4.0,
        ));
    }
    Ok(Picture::column(sections, 12.0))
}

fn tree(solver: &mut Solver, position: &Position, depth: Option<usize>) -> Result<Picture> {
    let (store, is_value) = (solver.store(), position.is_bare());
    let position = if is_value {
        Part::from_value(position.value(solver)?).into()
    } else {
        position.clone()
    };
    let within = |distance| depth.is_none_or(|depth| distance < depth);
    let mut nodes = position.tree(
        solver,
        if is_value { SMALL_TREE } else { MOST_NODES },
        &|distance, _| within(distance),
    )?;
    if nodes.is_none() && is_value {
        let opens =
            |distance, g| within(distance) && (distance == 0 || store.as_up_star(g).is_none());
        nodes = position.tree(solver, MOST_NODES, &opens)?;
    }
    let nodes = nodes.ok_or_else(|| {
        Error::too_large(format!(
            "this tree has more than {MOST_NODES} nodes, which is the limit of a picture"
        ))
        .with_hint("draw its top with --depth 1 or --depth 2")
    })?;
    let mut branchings = Vec::new();
    for node in nodes {
        let is_leaf = node.options.0.iter().all(Vec::is_empty);
        let limit = if branchings.is_empty() || is_leaf {
            LONG_LABEL
        } else {
            SHORT_LABEL
        };
        let boards = node
            .position
            .parts
            .iter()
            .filter_map(|part| part.diagram.as_ref());
        let boards = Picture::flow(
            boards.map(|diagram| upstar_draw::diagram(diagram, 8.0, None)),
            5.0,
        );
        let text = match node
            .position
            .form_text(solver, Notation::Unicode)?
            .zip(node.position.form_text(solver, Notation::Latex)?)
        {
            Some((unicode, latex)) => {
                (unicode.chars().count() <= limit).then(|| Label::mathematics(&unicode, &latex))
            }
            None => label(solver, node.value, limit)?,
        };
        let caption = text.map(|text| Picture::caption(&text));
        branchings.push(Branching {
            picture: Picture::centred([boards].into_iter().chain(caption), 1.0),
            options: node.options,
        });
    }
    Ok(upstar_draw::tree(branchings))
}

/// `nodes` are the expressions of the items, where the user wrote them one by one.
pub(crate) fn thermographs(
    evaluator: &mut Evaluator,
    source: (&str, &Tree),
    nodes: &[NodeId],
    items: &[Object],
) -> Result<Picture> {
    let walls = items.iter().map(|item| match item {
        Object::Thermograph(walls) => Ok(&**walls),
        _ => Err(item
            .mismatch("a thermograph")
            .with_hint("a list to draw is like [thermograph(G), thermograph(H)]")),
    });
    let all: Vec<&Walls> = walls.collect::<Result<_>>()?;
    let corners = || all.iter().flat_map(|walls| walls.0.0.iter().flatten());
    if !(1..=upstar_draw::Walls::MOST).contains(&all.len()) {
        return Err(Error::input(format!(
            "one picture holds from 1 to {} thermographs",
            upstar_draw::Walls::MOST
        )));
    }
    if corners().count() > MOST_NODES
        || corners()
            .flatten()
            .any(|x| upstar_lang::object::bits(x) > 256)
    {
        return Err(Error::too_large(
            "these thermographs have too many corners, or too long numbers, to label",
        ));
    }
    // Places are taken from the first corner and scaled exactly, so that any numbers fit a float.
    let origin = &all[0].0[Player::Left][0];
    let scales = [0, 1].map(|axis| {
        corners()
            .map(|corner| (&corner[axis] - &origin[axis]).abs())
            .max()
            .filter(|scale| !scale.is_zero())
    });
    let tick = |axis: usize, x: &RBig| Tick {
        place: ((x - &origin[axis]) / scales[axis].as_ref().unwrap_or(&RBig::ONE))
            .to_f64()
            .value(),
        label: number_label(x),
    };
    let mut drawn = Vec::new();
    for (index, walls) in all.iter().enumerate() {
        let [temperature, mean] = walls.foot().each_ref().map(number_label);
        let name = match nodes.get(index) {
            Some(&node) => subject(evaluator, source, node)?,
            None => Label::words(&format!("item {}", index + 1)),
        };
        let name = name
            .then(&Label::words(": mean "))
            .then(&mean)
            .then(&Label::words(", temperature "))
            .then(&temperature);
        let corners = ByPlayer::from_fn(|player| {
            walls.0[player]
                .iter()
                .map(|[t, x]| [tick(0, t), tick(1, x)])
                .collect()
        });
        drawn.push(upstar_draw::Walls { name, corners });
    }
    Ok(upstar_draw::thermographs(&drawn, &tick(0, &RBig::ZERO)))
}

fn number_label(x: &RBig) -> Label {
    // A stacked fraction would be too tall for an axis.
    Label::mathematics(&Notation::Unicode.rational(x), &Notation::Ascii.rational(x))
}

/// What `thermograph(G)` is of: the value, if that is what the user wrote, and else the user's words.
fn subject(evaluator: &mut Evaluator, (text, tree): (&str, &Tree), node: NodeId) -> Result<Label> {
    let node = match tree.node(node) {
        Node::Call(_, arguments)
            if arguments
                .first()
                .is_some_and(|first| !matches!(tree.node(first.value), Node::List(_))) =>
        {
            arguments[0].value
        }
        _ => node,
    };
    let value = match evaluator.evaluate(tree, node)? {
        Object::Value(g) => label(evaluator.solver, g, LONG_LABEL / 2)?,
        _ => None,
    };
    Ok(value.unwrap_or_else(|| abridged(&text[tree.span(node).clone()])))
}
