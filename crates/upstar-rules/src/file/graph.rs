//! Rule files for graphs: colouring or deleting, under a test of the neighbours.

use std::sync::Arc;

use upstar_value::{ByPlayer, Halt, Player, Poller};

use super::formula::{Formula, Kind, Scope};
use super::line::Line;
use super::{Rule, Rules, are_alike, has_compulsion};
use crate::graph::{GraphRules, Net, PLAIN, Played};
use crate::{Flow, Refusal};

/// What a test can know of a vertex. Those of an edge's other end follow, with `other_` before them.
const FACTS: [&str; 7] = [
    "neighbours",
    "blue_neighbours",
    "red_neighbours",
    "plain_neighbours",
    "is_blue",
    "is_red",
    "is_plain",
];

pub(super) fn declare(scope: &mut Scope) {
    for (prefix, fact) in ["", "other_"]
        .into_iter()
        .flat_map(|prefix| FACTS.map(|fact| (prefix, fact)))
    {
        scope.add_variable(
            format!("{prefix}{fact}"),
            if fact.starts_with("is_") {
                Kind::Test
            } else {
                Kind::Number
            },
        );
    }
}

/// The [`FACTS`] of each vertex.
fn facts(net: &Net) -> Vec<[i64; 7]> {
    let mut facts = vec![[0; 7]; net.marks.len()];
    for (vertex, other) in net.edges.iter().flat_map(|&[a, b]| [(a, b), (b, a)]) {
        facts[usize::from(vertex)][0] += 1;
        facts[usize::from(vertex)][usize::from(net.mark(other))] += 1;
    }
    for vertex in net.vertices() {
        facts[usize::from(vertex)][3 + usize::from(net.mark(vertex))] = 1;
    }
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
        let test = if line.takes("if") {
            scope.read(line, Kind::Test)?
        } else {
            Formula::Number(1)
        };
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
        let deed = if let Deed::Colour(player) = self.deed {
            Deed::Colour(player.opponent())
        } else {
            self.deed
        };
        Action {
            deed,
            test: self
                .test
                .renamed(&|fact| fact / 7 * 7 + [0, 2, 1, 3, 5, 4, 6][fact % 7]),
        }
    }

    /// A test that divides by zero fails. An edge passes if either end can be taken as the first.
    fn add_moves(
        &self,
        poller: &Poller,
        net: &Net,
        facts: &[[i64; 7]],
        moves: &mut Vec<Played>,
    ) -> Result<(), Halt> {
        let cost = self.test.cost();
        let passes = |ends: [u8; 2]| {
            let variables = ends.map(|end| facts[usize::from(end)]);
            poller
                .tick(cost)
                .map(|()| self.test.value(variables.as_flattened()) == Some(1))
        };
        if let Deed::DeleteEdge(is_wide) = self.deed {
            for &[a, b] in &net.edges {
                if passes([a, b])? || passes([b, a])? {
                    moves.push(Played::Edge([a, b], is_wide));
                }
            }
            return Ok(());
        }
        for vertex in net.vertices() {
            let has_neighbours = facts[usize::from(vertex)][0] > 0;
            match self.deed {
                Deed::Colour(player) if net.mark(vertex) == PLAIN && passes([vertex; 2])? => {
                    moves.push(Played::Colour(vertex, player));
                }
                Deed::DeleteVertex(is_wide) if passes([vertex; 2])? => {
                    moves.push(Played::Vertex(vertex, is_wide && has_neighbours));
                }
                _ => {}
            }
        }
        Ok(())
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
            .map(|rule| Rule {
                body: rule.body.swapped(),
                ..rule.clone()
            })
            .collect();
        Program {
            is_fair: are_alike(&ByPlayer::new(swapped, rules[Player::Right].clone())),
            rules,
        }
    }
}

/// Every move colours a plain vertex or deletes something, so play ends.
impl GraphRules for Arc<Program> {
    fn start(&self, net: Net) -> Result<Net, &'static str> {
        Ok(net)
    }

    fn moves<B>(
        &self,
        net: &Net,
        player: Player,
        visit: impl FnMut(Played, Net) -> Flow<B>,
    ) -> Flow<B> {
        Poller::without_limits(|poller| self.polled_moves(poller, net, player, visit))
    }

    fn polled_moves<B>(
        &self,
        poller: &Poller,
        net: &Net,
        player: Player,
        mut visit: impl FnMut(Played, Net) -> Flow<B>,
    ) -> Result<Flow<B>, Halt> {
        let facts = facts(net);
        let mut moves = Vec::new();
        for is_compulsory in [true, false] {
            for rule in self.rules[player]
                .iter()
                .filter(|rule| rule.is_compulsory == is_compulsory)
            {
                rule.body.add_moves(poller, net, &facts, &mut moves)?;
                // A stable sort merges the rule's moves with the earlier ones in linear time.
                moves.sort();
                moves.dedup();
            }
            if !moves.is_empty() {
                break;
            }
        }
        Ok(moves
            .into_iter()
            .try_for_each(|made| visit(made, made.apply(net))))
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
