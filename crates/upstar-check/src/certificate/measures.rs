//! The claims that a game, or a graph, has some number.

use super::bounds::Target;
use super::checker::Checker;
use super::claim::require_evidence;
use super::syntax::{Aim, Ending, Evidence, Measure, Measurement, Summand, TermName};
use super::vetting::{self, Vetting};
use super::wording::{Claim, Wording};
use crate::Side;
use crate::fault::{Result, invalid, require};
use crate::rules::GraphNumber;

impl Checker<'_> {
    /// Each player gets the margin that the number means, so neither can get more.
    pub(super) fn claim_measurement(
        &mut self,
        measurement: &Measurement,
        evidence: &[Evidence],
    ) -> Result<Claim> {
        let &Measurement {
            measure,
            amount,
            first,
            ref terms,
        } = measurement;
        let worth_to_left = match (measure, self.clock) {
            (Measure::Length, Some(clock)) => clock.worth(Side::Left),
            (Measure::Length, None) => return Err(invalid("a length needs a clock above it")),
            _ if self.ending != Ending::Score => return Err(invalid("this needs `ending score`")),
            (Measure::Score, _) => 1,
            (Measure::DominationNumber, _) => -1,
        };
        let summands = Vec::from_iter(terms.iter().copied().map(Summand::Position));
        let sum = self.sum_of(&summands)?;
        require_evidence(evidence, 2)?;
        for (holder, evidence) in [first, first.opponent()].into_iter().zip(evidence) {
            let _scratch = self.meter.scratch();
            self.meter.borrow(size_of_val(&sum.terms[..]))?;
            let margin = i128::from(holder.pick(1, -1) * worth_to_left) * i128::from(amount);
            self.check_target(sum.clone(), first, Target { holder, margin }, evidence)?;
        }
        let wording = Wording::new(self, vetting::vet(self, &sum.terms)?);
        match (measure, self.clock) {
            (Measure::DominationNumber, _) => {
                let graph = self.domination_graph(terms)?;
                Ok(wording.domination_number(&graph, first, amount))
            }
            (_, Some(clock)) => wording.length(clock, &summands, first, amount),
            (_, None) => wording.score(&summands, first, amount),
        }
    }

    /// The games are those with 1, 2, 3, … colours on one graph. Left wins the last and no other.
    pub(super) fn claim_chromatic_number(
        &mut self,
        first: Side,
        games: &[TermName],
        evidence: &[Evidence],
    ) -> Result<Claim> {
        require_evidence(evidence, games.len())?;
        let Some(GraphNumber::Chromatic { graph, .. }) = self.graph_number(games[0])? else {
            return Err(invalid(
                "this claim is about the colouring game on a blank graph",
            ));
        };
        for (colours, (&game, evidence)) in (1..).zip(games.iter().zip(evidence)) {
            let _scratch = self.meter.scratch();
            let wanted = GraphNumber::Chromatic {
                graph: graph.clone(),
                colours,
            };
            require(
                self.graph_number(game)? == Some(wanted),
                format_args!("term {colours} is not the same blank graph with {colours} colours"),
            )?;
            let winner = if colours == games.len() {
                Side::Left
            } else {
                Side::Right
            };
            let sum = self.sum_of(&[Summand::Position(game)])?;
            self.check_aim(sum, first, Aim::win(winner), evidence)?;
        }
        Ok(Wording::new(self, Vetting::Complete).chromatic_number(&graph, first, games.len()))
    }

    fn domination_graph(&self, terms: &[TermName]) -> Result<String> {
        if let [game] = *terms
            && let Some(GraphNumber::Domination { graph }) = self.graph_number(game)?
        {
            return Ok(graph);
        }
        Err(invalid(
            "this claim is about the domination game on one graph",
        ))
    }

    fn graph_number(&self, name: TermName) -> Result<Option<GraphNumber>> {
        let term = self.term(name)?;
        let number = self.rules(&term).graph_number(&term.position, self.meter)?;
        Ok(number.filter(|_| !term.negated))
    }
}
