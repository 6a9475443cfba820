//! Named games in braces, which may be options of each other.

use upstar_game::Span;
use upstar_value::loopy::{Choice, Loopy};
use upstar_value::{ByPlayer, Player, Working};

use super::evaluator::Evaluator;
use crate::operators::loopy_option;
use crate::syntax::{self, Binding, Node, NodeId, Tree};
use crate::{Error, Result};

/// The names that a search of the bindings passes in one step of work.
const NAMES_PER_STEP: u64 = 8;

/// The game graph that some bindings describe.
struct Graph<'t> {
    tree: &'t Tree,
    bindings: &'t [Binding],
    /// The options of each named position in order, and then those of braces that have no name.
    positions: Vec<ByPlayer<Vec<Choice>>>,
}

fn malformed(span: &Span) -> Error {
    Error::input("expected names, each with a game in braces")
        .with_hint("write loopy(\"a = {0|b}, b = {a|1}\")")
        .at(span)
}

impl Evaluator<'_, '_> {
    /// The first of some games like `a = {0|b}, b = {a|1}`. An error's place is in `text`.
    pub(super) fn loopy_game(&mut self, text: &str) -> Result<Loopy> {
        let (tree, bindings) = syntax::parse_bindings(self.solver, text, malformed)?;
        let mut graph = Graph {
            tree: &tree,
            bindings: &bindings,
            positions: vec![ByPlayer::default(); bindings.len()],
        };
        for (number, Binding { name, value }) in bindings.iter().enumerate() {
            self.solver.spend(number as u64 / NAMES_PER_STEP)?;
            if bindings[..number].iter().any(|other| other.name == *name) {
                return Err(Error::input(format!("{name} is defined twice")).at(tree.span(*value)));
            }
            self.fill(&mut graph, number, *value)?;
        }
        Ok(Loopy::new(self.solver, &graph.positions)?)
    }

    /// Gives the position that has this `number` the options in the braces at `id`.
    fn fill(&mut self, graph: &mut Graph, number: usize, id: NodeId) -> Result<()> {
        let tree = graph.tree;
        let Node::Braces(options) = tree.node(id) else {
            return Err(Error::input("expected a game in braces").at(tree.span(id)));
        };
        for player in Player::BOTH {
            for &option in &options[player] {
                let choice = self.choice(graph, number, option)?;
                self.solver
                    .spend(graph.bindings.len() as u64 / NAMES_PER_STEP)?;
                graph.positions[number][player].push(choice);
            }
        }
        Ok(())
    }

    /// What one `option` of the position `owner` leads to.
    fn choice(&mut self, graph: &mut Graph, owner: usize, option: NodeId) -> Result<Choice> {
        let tree = graph.tree;
        let mut names = graph.bindings.iter().map(|binding| &binding.name);
        if let Node::Name(name) = tree.node(option)
            && let Some(number) = names.clone().position(|bound| bound == name)
        {
            return Ok(Choice::Position(number));
        }
        if let Node::Braces(_) = tree.node(option) {
            let number = graph.positions.len();
            graph.positions.push(ByPlayer::default());
            self.deeper(|evaluator| evaluator.fill(graph, number, option))?;
            return Ok(Choice::Position(number));
        }
        // A name that is being defined must not be taken for one of the user's own.
        if let Some(name) = names.find(|name| tree.mentions_inside(option, name)) {
            let message =
                format!("{name} is being defined, so it can only stand alone as an option");
            return Err(Error::input(message).at(tree.span(option)));
        }
        self.evaluate_as(tree, option, |object, solver| {
            loopy_option(solver, object, owner)
        })
    }
}
