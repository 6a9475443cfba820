//! Thermographs on one pair of axes.

use dashu_base::Abs;
use dashu_ratio::RBig;
use upstar_draw::{Label, Picture, Tick};
use upstar_game::{Corner, Error, Result, Walls};
use upstar_lang::eval::Evaluator;
use upstar_lang::object::{Object, bits};
use upstar_lang::syntax::{Node, NodeId, Tree};
use upstar_solve::Solver;
use upstar_value::{ByPlayer, Notation, Value};

use super::labels::{self, LONG_LABEL, abridged};

/// Each corner gets a label on both axes.
const MOST_CORNERS: usize = 200;
const MOST_BITS: usize = 256;

/// What the user wrote, from which the thermographs get their names.
pub(crate) struct Written<'a> {
    pub(crate) text: &'a str,
    pub(crate) tree: &'a Tree,
    /// The expression of each thermograph, where they were written one by one.
    pub(crate) items: Vec<NodeId>,
}

/// Places are taken from the first number and scaled exactly, so that any numbers fit a float.
struct Axis {
    origin: RBig,
    extent: RBig,
}

impl Axis {
    fn new<'a>(mut numbers: impl Iterator<Item = &'a RBig>) -> Axis {
        let origin = numbers.next().cloned().unwrap_or_default();
        let furthest = numbers.map(|x| (x - &origin).abs()).max();
        let extent = furthest.filter(|x| !x.is_zero()).unwrap_or(RBig::ONE);
        Axis { origin, extent }
    }

    fn tick(&self, x: &RBig) -> Tick {
        Tick {
            place: ((x - &self.origin) / &self.extent).to_f64().value(),
            label: number_label(x),
        }
    }
}

fn number_label(x: &RBig) -> Label {
    // A stacked fraction would be too tall for an axis.
    Label::mathematics(&Notation::Unicode.rational(x), &Notation::Ascii.rational(x))
}

/// The picture of some objects, which must all be thermographs.
pub(crate) fn thermographs(
    evaluator: &mut Evaluator,
    written: &Written,
    items: &[Object],
) -> Result<Picture> {
    let mut all = Vec::new();
    for item in items {
        let Object::Thermograph(walls) = item else {
            let hint = "a list to draw is like [thermograph(G), thermograph(H)]";
            return Err(item.mismatch("a thermograph").with_hint(hint));
        };
        all.push(&**walls);
    }
    check_size(&all)?;
    let mut names = Vec::new();
    for index in 0..all.len() {
        names.push(match written.items.get(index) {
            Some(&node) => subject(evaluator, written, node)?,
            None => Label::words(&format!("item {}", index + 1)),
        });
    }
    Ok(draw(&all, names))
}

/// The thermograph of one value. It goes by `long_name` if the value's own text is too long.
pub(crate) fn thermograph_of_value(
    solver: &mut Solver,
    g: Value,
    long_name: &str,
) -> Result<Picture> {
    let graph = solver.thermograph(g)?;
    let walls = Walls::new(solver.store(), &graph);
    check_size(&[&walls])?;
    let name = value_name(solver, g)?.unwrap_or_else(|| abridged(long_name));
    Ok(draw(&[&walls], vec![name]))
}

fn check_size(all: &[&Walls]) -> Result<()> {
    let most = upstar_draw::Walls::MOST;
    if !(1..=most).contains(&all.len()) {
        let cause = format!("one picture holds from 1 to {most} thermographs");
        return Err(Error::input(cause));
    }
    let corners = || all.iter().flat_map(|walls| walls.corners());
    let is_long = |corner: &Corner| bits(&corner.temperature).max(bits(&corner.value)) > MOST_BITS;
    if corners().count() > MOST_CORNERS || corners().any(is_long) {
        return Err(Error::too_large(
            "these thermographs have too many corners, or too long numbers, to label",
        ));
    }
    Ok(())
}

fn draw(all: &[&Walls], names: Vec<Label>) -> Picture {
    let corners = || all.iter().flat_map(|walls| walls.corners());
    let temperatures = Axis::new(corners().map(|corner| &corner.temperature));
    let values = Axis::new(corners().map(|corner| &corner.value));
    let ticks = |corner: &Corner| {
        [
            temperatures.tick(&corner.temperature),
            values.tick(&corner.value),
        ]
    };
    let mut drawn = Vec::new();
    for (walls, name) in all.iter().zip(names) {
        let foot = walls.foot();
        let name = name
            .then(&Label::words(": mean "))
            .then(&number_label(&foot.value))
            .then(&Label::words(", temperature "))
            .then(&number_label(&foot.temperature));
        let corners = ByPlayer::from_fn(|player| walls.0[player].iter().map(ticks).collect());
        drawn.push(upstar_draw::Walls { name, corners });
    }
    upstar_draw::thermographs(&drawn, &temperatures.tick(&RBig::ZERO))
}

/// A number's thermograph shows the number anyway.
fn value_name(solver: &mut Solver, g: Value) -> Result<Option<Label>> {
    if g.is_number() {
        return Ok(None);
    }
    labels::value(solver, g, LONG_LABEL / 2)
}

/// What `thermograph(G)` is of: the value, if that is what the user wrote, or else the user's words.
fn subject(evaluator: &mut Evaluator, written: &Written, call: NodeId) -> Result<Label> {
    let tree = written.tree;
    let first_argument = match tree.node(call) {
        Node::Call(_, arguments) => arguments.first().map(|first| first.value),
        _ => None,
    };
    // The first argument of `walls(…)` is a list of corners.
    let is_game = |&node: &NodeId| !matches!(tree.node(node), Node::List(_));
    let node = first_argument.filter(is_game).unwrap_or(call);
    let name = match evaluator.evaluate(tree, node)? {
        Object::Value(g) => value_name(evaluator.solver, g)?,
        _ => None,
    };
    Ok(name.unwrap_or_else(|| abridged(&written.text[tree.span(node).clone()])))
}
