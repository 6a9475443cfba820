//! Bounds, each of which answers every move in one sum that is played for points.
//!
//! A player's *margin* is what that player scores from here on, less what the other does. The points
//! are those of the rules, or under a [`Clock`], those of the clock.

use super::checker::{Bound, Checker, Sum, Term};
use super::clock::{Clock, Count};
use super::syntax::{Aim, BoundLine, Ending, Evidence, Label, NamedMove, TermName};
use super::values::Value;
use crate::Side;
use crate::budget::{ALLOCATION, entry_bytes};
use crate::fault::{Quoted, Result, invalid, require};
use crate::rules::ScoredMove;

/// The least margin that a player is shown to get. It is wide enough that no sum of points
/// overflows.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub(super) holder: Side,
    pub(super) margin: i128,
}

impl Target {
    /// What is still needed once `mover` has scored some points.
    fn after(self, mover: Side, points: i64) -> Target {
        let sign = if mover == self.holder { -1 } else { 1 };
        Target {
            margin: self.margin + sign * i128::from(points),
            ..self
        }
    }
}

impl Checker<'_> {
    pub(super) fn accept_clock(&mut self, clock: Clock) -> Result<()> {
        require(self.clock.is_none(), "a certificate has one clock")?;
        let fits = match clock.count {
            Count::Remoteness | Count::Suspense => self.ending.is_by_last_move(),
            Count::MovesToWin => self.ending == Ending::Goal,
        };
        require(fits, "this clock does not go with this ending")?;
        self.clock = Some(clock);
        Ok(())
    }

    pub(super) fn accept_bound(&mut self, label: Label, line: BoundLine) -> Result<()> {
        label.require_next(&self.bounds)?;
        require(
            self.ending == Ending::Score || self.clock.is_some(),
            "a bound needs `ending score`, or a clock above it",
        )?;
        let target = Target {
            holder: line.holder,
            margin: line.margin.into(),
        };
        let sum = self.sum_as_named(&line.terms)?;
        if self.takes_next_proof() {
            self.verify_bound(&sum, target, &line.replies)?;
        }
        let term_bytes = sum.terms.capacity() * size_of::<Term>();
        self.meter
            .keep(entry_bytes::<Bound>() + ALLOCATION + term_bytes)?;
        self.bounds.push(Bound {
            target,
            terms: sum.terms,
        });
        Ok(())
    }

    /// Each of the opponent's moves must have a reply, and with none the game must have ended well.
    fn verify_bound(&self, sum: &Sum, target: Target, replies: &[Evidence]) -> Result<()> {
        let mover = target.holder.opponent();
        let in_terms = sum
            .terms
            .iter()
            .map(|term| self.scored_moves(term, mover))
            .collect::<Result<Vec<_>>>()?;
        let count: usize = in_terms.iter().map(Vec::len).sum();
        require(
            count == replies.len(),
            format_args!("there are {count} moves, but {} replies", replies.len()),
        )?;
        if count == 0 {
            require(
                self.ends_on_target(sum, mover, target)?,
                "the game is over here, and not as the bound says",
            )?;
        }
        let mut answered = 0;
        for (index, moves) in in_terms.iter().enumerate() {
            for ScoredMove { parts, points } in moves {
                let _scratch = self.meter.scratch();
                let next = self.after(sum, index, parts)?;
                let reply = &replies[answered];
                answered += 1;
                self.check_moving_first(next, target.after(mover, *points), reply)
                    .map_err(|fault| fault.at(format_args!("reply {answered}")))?;
            }
        }
        Ok(())
    }

    /// The target is reached if `first` starts.
    pub(super) fn check_target(
        &self,
        sum: Sum,
        first: Side,
        target: Target,
        evidence: &Evidence,
    ) -> Result<()> {
        if first == target.holder {
            return self.check_moving_first(sum, target, evidence);
        }
        self.check_moving_second(sum, target, evidence.without_move()?.bound()?)
    }

    pub(super) fn sum_as_named(&self, names: &[TermName]) -> Result<Sum> {
        let terms = names.iter().map(|&name| self.term(name));
        let sum = Sum {
            terms: terms.collect::<Result<_>>()?,
            value: Value::ZERO,
        };
        self.require_sound(&sum)?;
        Ok(sum)
    }

    /// A player's moves in a term, with what they score for that player.
    fn scored_moves(&self, term: &Term, side: Side) -> Result<Vec<ScoredMove>> {
        let mut moves = self
            .rules(term)
            .scored_moves(&term.position, term.role(side), self.meter)
            .map_err(|fault| fault.at(format_args!("at {}", Quoted(term.position.text()))))?;
        if let Some(clock) = self.clock {
            for made in &mut moves {
                made.points = clock.points(side);
            }
        }
        Ok(moves)
    }

    fn check_moving_first(&self, sum: Sum, target: Target, evidence: &Evidence) -> Result<()> {
        let mover = target.holder;
        let bound = evidence.reason.bound()?;
        let (term, choice) = match evidence.made {
            Some(NamedMove::InTerm { term, choice }) => (term, choice),
            None if bound.is_none() => return self.check_evident(&sum, mover, target),
            _ => return Err(invalid("a reply is a move, : and a bound, or else a dot")),
        };
        let index = term
            .index(sum.terms.len())
            .ok_or_else(|| invalid("there is no such term"))?;
        let moves = self.scored_moves(&sum.terms[index], mover)?;
        let choice = choice
            .index(moves.len())
            .ok_or_else(|| invalid("there is no such move"))?;
        let ScoredMove { parts, points } = &moves[choice];
        let next = self.after(&sum, index, parts)?;
        self.check_moving_second(next, target.after(mover, *points), bound)
    }

    fn check_moving_second(
        &self,
        mut sum: Sum,
        target: Target,
        bound: Option<Label>,
    ) -> Result<()> {
        let Some(label) = bound else {
            return self.check_evident(&sum, target.holder.opponent(), target);
        };
        let bound = &self.bounds[label.earlier(&self.bounds, "bound")?];
        require(
            bound.target.holder == target.holder && bound.target.margin >= target.margin,
            "that bound shows something else",
        )?;
        require(
            self.take_out(&mut sum, &bound.terms)? && sum.terms.is_empty(),
            "that bound is about another position",
        )
    }

    /// The target is reached with no bound: however both play, by a table of heaps, or because the
    /// game is over.
    fn check_evident(&self, sum: &Sum, mover: Side, target: Target) -> Result<()> {
        self.require_sound(sum)?;
        let least = self.least_margin(sum, mover, target.holder)?;
        let is_reached = least.is_some_and(|least| least >= target.margin)
            || (self.is_stuck(sum, mover)? && self.ends_on_target(sum, mover, target)?);
        require(is_reached, "this does not score enough as it stands")
    }

    /// A margin that the holder is known to get without a look at any move.
    fn least_margin(&self, sum: &Sum, mover: Side, holder: Side) -> Result<Option<i128>> {
        if let Some(clock) = self.clock {
            return Ok(clock.cannot_fall_behind(holder).then_some(0));
        }
        if let [heap] = &sum.terms[..]
            && let Some(margin) = self.heap_value(heap)
        {
            let sign = if mover == holder { 1 } else { -1 };
            return Ok(Some(sign * i128::from(margin)));
        }
        let mut total = 0;
        for term in &sum.terms {
            let rules = self.rules(term);
            match rules.least_margin(&term.position, term.role(holder), self.meter)? {
                Some(least) => total += i128::from(least),
                None => return Ok(None),
            }
        }
        Ok(Some(total))
    }

    /// Whether the target is reached when `stuck` has no move.
    fn ends_on_target(&self, sum: &Sum, stuck: Side, target: Target) -> Result<bool> {
        if let Some(Clock { winner, .. }) = self.clock {
            let has_won = self.ends_well(sum, stuck, Aim::win(winner))?;
            return Ok(if has_won {
                target.margin <= 0
            } else {
                target.holder != winner
            });
        }
        let mut margin = 0;
        for term in &sum.terms {
            let rules = self.rules(term);
            let for_left = rules.final_points(&term.position, term.role(stuck), self.meter)?;
            margin += term.role(target.holder).pick(1, -1) * i128::from(for_left);
        }
        Ok(margin >= target.margin)
    }
}
