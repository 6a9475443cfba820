//! Rule files for graphs: colouring or deleting, under a test of the neighbours.

use std::sync::Arc;

use upstar_value::{ByPlayer, Player};

use super::formula::{Formula, Kind, Scope};
use super::line::Line;
use super::{Rule, Rules, are_alike, has_compulsion};
use crate::graph::{GraphRules, Net, Played};
use crate::{Flow, Refusal};

/// What a test can know of a vertex. Those of an edge's other end follow, with `other_` before them.
const FACTS: [&str; 7] =
    ["neighbours", "blue_neighbours", "red_neighbours", "plain_neighbours", "is_blue", "is_red", "is_plain"];

pub(super) fn declare(scope: &mut Scope) {
    for (prefix, fact) in ["", "other_"].into_iter().flat_map(|prefix| FACTS.map(|fact| (prefix, fact))) {
        scope.add_variable(
            format!("{prefix}{fact}"),
            if fact.starts_with("is_") { Kind::Test } else { Kind::Number },
        );
    }
}

fn facts(net: &Net, vertex: u8) -> [i64; 7] {
    let mut facts = [0; 7];
    net.around(vertex).flat_map(|other| [0, net.mark(other)]).for_each(|fact| facts[usize::from(fact)] += 1);
    facts[3 + usize::from(net.mark(vertex))] = 1;
    facts
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Deed {
    Colour(Player),
    /// With `true`, its neighbours too.
    DeleteVertex(bool),
    /// With `true`, its ends too.
    DeleteEdge(bool),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Action {
    deed: Deed,
    test: Formula,
}

impl Action {
    pub(super) fn read(line: &mut Line, scope: &Scope) -> Result<Action, Refusal> {
        let words = [
            "colour blue",
            "colour red",
            "delete vertex and neighbours",
            "delete vertex",
            "delete edge and ends",
            "delete edge",
        ];
        let deed = match line.one_of(&words)? {
            colour @ 0..2 => Deed::Colour(Player::BOTH[colour]),
            choice @ 2..4 => Deed::DeleteVertex(choice == 2),
            choice => Deed::DeleteEdge(choice == 4),
        };
        let test = if line.takes("if") { scope.read(line, Kind::Test)? } else { Formula::Number(1) };
        if !matches!(deed, Deed::DeleteEdge(_))
            && (FACTS.len()..2 * FACTS.len()).any(|fact| test.mentions(fact))
        {
            return Err(line.refuse_last("only an edge has another end"));
        } else if line.sees("called") {
            return Err(line.refuse("a move on a graph is named by what it does"));
        }
        Ok(Action { deed, test })
    }

    pub(super) fn swapped(&self) -> Action {
        let deed =
            if let Deed::Colour(player) = self.deed { Deed::Colour(player.opponent()) } else { self.deed };
        Action { deed, test: self.test.renamed(&|fact| fact / 7 * 7 + [0, 2, 1, 3, 5, 4, 6][fact % 7]) }
    }

    /// A test that divides by zero fails. An edge passes if either end can be taken as the first.
    fn moves(&self, net: &Net) -> Vec<Played> {
        let passes = |ends: &[u8]| {
            self.test.value(&ends.iter().flat_map(|&end| facts(net, end)).collect::<Vec<_>>()) == Some(1)
        };
        let vertices = || net.vertices().filter(|&vertex| passes(&[vertex]));
        match self.deed {
            Deed::Colour(player) => vertices()
                .filter(|&vertex| net.mark(vertex) == crate::graph::PLAIN)
                .map(|vertex| Played::Colour(vertex, player))
                .collect(),
            Deed::DeleteVertex(is_wide) => vertices()
                .map(|vertex| Played::Vertex(vertex, is_wide && net.around(vertex).next().is_some()))
                .collect(),
            Deed::DeleteEdge(is_wide) => net
                .edges
                .iter()
                .filter(|&&[a, b]| passes(&[a, b]) || passes(&[b, a]))
                .map(|&ends| Played::Edge(ends, is_wide))
                .collect(),
        }
    }
}

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Program {
    rules: Rules<Action>,
    is_fair: bool,
}

impl Program {
    pub(super) fn new(rules: Rules<Action>) -> Program {
        let swapped = rules[Player::Left]
            .iter()
            .map(|rule| Rule { body: rule.body.swapped(), ..rule.clone() })
            .collect();
        Program { is_fair: are_alike(&ByPlayer::new(swapped, rules[Player::Right].clone())), rules }
    }
}

/// Every move colours a plain vertex or deletes something, so play ends.
impl GraphRules for Arc<Program> {
    fn start(&self, net: Net) -> Result<Net, &'static str> {
        Ok(net)
    }

    fn moves<B>(&self, net: &Net, player: Player, mut visit: impl FnMut(Played, Net) -> Flow<B>) -> Flow<B> {
        let moves = |is_compulsory| {
            self.rules[player]
                .iter()
                .filter(move |rule| rule.is_compulsory == is_compulsory)
                .flat_map(|rule| rule.body.moves(net))
        };
        let mut moves: Vec<Played> = moves(moves(true).next().is_some()).collect();
        moves.sort_unstable();
        moves.dedup();
        moves.into_iter().try_for_each(|made| visit(made, made.apply(net)))
    }

    fn is_indivisible(&self) -> bool {
        has_compulsion(&self.rules)
    }

    fn is_fair(&self) -> bool {
        self.is_fair
    }

    fn is_impartial(&self) -> bool {
        are_alike(&self.rules)
    }
}
