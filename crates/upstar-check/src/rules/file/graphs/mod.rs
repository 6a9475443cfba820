//! Rule files for graphs and digraphs.

mod facts;
mod play;
mod position;
mod reach;
mod reading;
mod rule;

use super::ending::Standing;
use super::program::{Kind, Program, Reflection};
use crate::fault::Result;
use crate::rules::locality::{Coloured, Ground, Locality, RulesName};
use crate::rules::naming::Naming;
use crate::rules::ruleset::{Features, Moves, Ruleset};
use crate::{Meter, Side};
pub(super) use position::GraphKind;
use position::MarkedGraph;
pub(super) use reading::declare;
use rule::GraphMove;

pub(super) struct GraphFile(pub(super) Program<GraphMove>);

impl GraphFile {
    fn standing(&self, graph: &MarkedGraph, meter: &Meter) -> Result<Standing> {
        self.0.standing(|aim, reflections| {
            let wanted = aim.role.formula_type();
            if !reflections.contains(&Reflection::Colours) {
                return graph.answer(&aim.query, wanted, meter);
            }
            meter.spend(graph.work())?;
            graph.clone().swapped().answer(&aim.query, wanted, meter)
        })
    }
}

impl Ruleset for GraphFile {
    type Position = MarkedGraph;

    /// A move is made on a copy of the graph.
    const BYTES_PER_BYTE: usize = 48;

    fn read(&self, text: &str) -> Result<MarkedGraph> {
        MarkedGraph::read(text, self.0.kind.of_graphs())
    }

    /// With colours swapped, the moves are Left's in the swapped position, swapped back.
    fn moves(&self, graph: &MarkedGraph, side: Side, moves: &mut Moves<MarkedGraph>) -> Result<()> {
        if self.standing(graph, moves.meter)?.is_over() {
            return Ok(());
        }
        self.0.moves(side, moves, |rule, reflections, moves| {
            let meter = moves.meter;
            if !reflections.contains(&Reflection::Colours) {
                return rule.play(graph, meter, &mut |points, next| {
                    moves.push_scored(points, [next])
                });
            }
            meter.spend(graph.work())?;
            rule.play(&graph.clone().swapped(), meter, &mut |points, next| {
                moves.push_scored(points, [next.swapped()])
            })
        })
    }

    fn final_winner(
        &self,
        graph: &MarkedGraph,
        stuck: Side,
        meter: &Meter,
    ) -> Result<Option<Side>> {
        Ok(self.standing(graph, meter)?.winner(stuck))
    }

    fn final_points(&self, graph: &MarkedGraph, stuck: Side, meter: &Meter) -> Result<i64> {
        Ok(self.standing(graph, meter)?.final_points(stuck))
    }

    /// A rule of bounded reach sees only the component in which it is used.
    fn has_finer_parts(&self) -> bool {
        let is_local = self.0.rules().all(|rule| rule.action.reach().is_some());
        is_local && !self.0.has_compulsion() && self.0.ending.is_none()
    }

    fn finer_parts(&self, graph: MarkedGraph) -> Vec<MarkedGraph> {
        graph.split()
    }

    fn is_impartial(&self, _: &MarkedGraph) -> bool {
        self.0.is_impartial()
    }

    fn expression(&self, graph: &MarkedGraph, naming: &mut Naming) -> Result<String> {
        Ok(format!(
            "{}(\"{graph}\")",
            naming.define(self.0.plain_lines(&[]))?
        ))
    }

    /// A row has no arcs, and one mark at each vertex.
    fn locality(&self) -> Option<Locality> {
        let kind = self.0.kind.of_graphs();
        if kind.is_directed || kind.has_tokens || self.0.has_compulsion() || self.0.ending.is_some()
        {
            return None;
        }
        let mut reach = 1;
        for rule in self.0.rules() {
            reach = reach.max(rule.action.reach()?);
        }
        let is_allowed =
            |&coloured: &Coloured| self.0.rules().all(|rule| rule.action.allows(coloured));
        let coloured = [Coloured::Frozen, Coloured::Unjoined]
            .into_iter()
            .find(is_allowed);
        Some(Locality {
            reach,
            ground: Ground::Graph(coloured.unwrap_or(Coloured::InPlay)),
            name: RulesName::File(self.0.plain_lines(&[])),
        })
    }

    fn features(&self) -> Features {
        Features {
            may_repeat: self.0.rules().any(|rule| rule.action.may_be_undone()),
            ..self.0.features()
        }
    }
}

impl Kind {
    fn of_graphs(&self) -> GraphKind {
        match self {
            Kind::Graph(kind) => *kind,
            _ => unreachable!("only a game on graphs has these moves"),
        }
    }
}
