//! The choice of Left's reply. Any that wins would do, and one that needs no new lemma is best.

use smallvec::SmallVec;
use upstar_check::rules::Move;
use upstar_rules::Signed;
use upstar_solve::guide::{Effort, GuidedPosition, Prospect};
use upstar_value::{Player, Value};

use super::lemmas::{Choice, Plan, Reason, Reply};
use super::scribe::Scribe;
use super::sums::{Reduced, Sum};
use crate::failure::{Failure, Result};

/// With bands, so many of the likeliest moves are held against every bound.
const SHORTLIST: usize = 8;

/// Which lemmas about a sum's own terms may be used, if they have another value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reuse {
    Any,
    /// After a move in the value, one that is not yet written may be waiting for this very reply.
    Written,
}

/// One of Left's moves.
enum Candidate {
    InTerm {
        made: Choice,
        left: Move,
        /// The same for the guide. It is nothing if the guide cannot take it as it is.
        guided: Option<SmallVec<[GuidedPosition; 1]>>,
    },
    /// To this option of the total value.
    InValue(Value),
}

struct OpenCandidate {
    candidate: Candidate,
    score: f32,
}

/// The moves that the guide has not refuted.
#[derive(Default)]
struct Sifted {
    /// Each would need a new lemma.
    winners: Vec<Candidate>,
    open: Vec<OpenCandidate>,
}

impl Sifted {
    /// The open moves, the likeliest first.
    fn take_open(&mut self) -> Vec<Candidate> {
        self.open.sort_by(|a, b| a.score.total_cmp(&b.score));
        self.open.drain(..).map(|open| open.candidate).collect()
    }
}

impl Scribe<'_, '_, '_> {
    /// Why Left wins a sum if Right starts.
    pub(super) fn hold(&mut self, sum: &Sum, plan: &mut Plan) -> Result<Reply> {
        let reduced = self.reduce(sum)?;
        let reason = match self.ready_reason(&reduced, Player::Right, Reuse::Any)? {
            Some(reason) => reason,
            None => self.new_lemma(&reduced)?,
        };
        self.prove_values(&reduced, plan)?;
        Ok(Reply { made: None, reason })
    }

    /// Why Left wins a sum by starting.
    pub(super) fn reply(&mut self, sum: &Sum, reuse: Reuse, plan: &mut Plan) -> Result<Reply> {
        // Step 1. No move needs to be named.
        let reduced = &self.reduce(sum)?;
        if let Some(reason) = self.ready_reason(reduced, Player::Left, reuse)? {
            self.prove_values(reduced, plan)?;
            return Ok(Reply { made: None, reason });
        }

        // Step 2. A move that the table or the cheapest bound shows to win may need no new lemma.
        let mut sifted = Sifted::default();
        let candidates = self.candidates(reduced)?;
        if let Some(reply) = self.sift(reduced, candidates, Effort::Glance, &mut sifted, plan)? {
            return Ok(reply);
        }
        let mut others = sifted.take_open();

        // Step 3. The same by taller bands, for the likeliest of the others.
        if self.has_bands(reduced) {
            let shortlist = Vec::from_iter(others.drain(..others.len().min(SHORTLIST)));
            if let Some(reply) = self.sift(reduced, shortlist, Effort::Bounds, &mut sifted, plan)? {
                return Ok(reply);
            }
            others.splice(..0, sifted.take_open());
        }

        // Step 4. If none is known to win, the search goes on until one is. To look further for a
        // cheaper one leaves the search's own proof, and makes the certificate larger.
        let mut others = others.into_iter();
        while sifted.winners.is_empty() {
            let next = vec![others.next().ok_or(Failure::Refuted)?];
            if let Some(reply) = self.sift(reduced, next, Effort::Search, &mut sifted, plan)? {
                return Ok(reply);
            }
        }

        // Step 5. A new lemma.
        let best = self.cheapest(reduced, &sifted.winners)?;
        let next = self.play(reduced, best)?;
        let next = self.reduce(&next)?;
        let reason = self.new_lemma(&next)?;
        self.conclude(reduced, best, &next, reason, plan)
    }

    /// Puts some moves to the guide. It stops at one that wins and needs no new lemma.
    fn sift(
        &mut self,
        reduced: &Reduced,
        candidates: Vec<Candidate>,
        effort: Effort,
        sifted: &mut Sifted,
        plan: &mut Plan,
    ) -> Result<Option<Reply>> {
        for candidate in candidates {
            match self.prospect(reduced, &candidate, effort)? {
                Prospect::Loses => {}
                Prospect::Open(score) => sifted.open.push(OpenCandidate { candidate, score }),
                Prospect::Wins => match self.ready_reply(reduced, &candidate, plan)? {
                    Some(reply) => return Ok(Some(reply)),
                    None => sifted.winners.push(candidate),
                },
            }
        }
        Ok(None)
    }

    /// The winning move that leaves Right the fewest to be answered.
    fn cheapest<'c>(
        &mut self,
        reduced: &Reduced,
        winners: &'c [Candidate],
    ) -> Result<&'c Candidate> {
        if let [only] = winners {
            return Ok(only);
        }
        let mut best = &winners[0];
        let mut fewest = usize::MAX;
        for candidate in winners {
            let next = self.play(reduced, candidate)?;
            let next = self.reduce(&next)?;
            let mut count = self.worker.options(next.value, Player::Right)?.len();
            for large in &next.large {
                count += self.moves(next.term(large), Player::Right)?.len();
            }
            if count < fewest {
                fewest = count;
                best = candidate;
            }
        }
        Ok(best)
    }

    /// A move in a part that is taken as a value is a move in the total.
    fn candidates(&mut self, reduced: &Reduced) -> Result<Vec<Candidate>> {
        let translation = self.transcript.translation;
        let options = self.worker.options(reduced.value, Player::Left)?;
        let mut candidates = Vec::from_iter(options.into_iter().map(Candidate::InValue));
        for large in &reduced.large {
            let term = reduced.term(large);
            for (option, left) in self.moves(term, Player::Left)?.into_iter().enumerate() {
                let guided = left.iter().map(|part| translation.guided(term, part));
                candidates.push(Candidate::InTerm {
                    made: Choice {
                        term: large.index,
                        option,
                    },
                    guided: guided.collect(),
                    left,
                });
            }
        }
        Ok(candidates)
    }

    /// What the guide knows of a move.
    fn prospect(
        &mut self,
        reduced: &Reduced,
        candidate: &Candidate,
        effort: Effort,
    ) -> Result<Prospect> {
        let next;
        let (reduced, moved, value) = match candidate {
            Candidate::InValue(option) => (reduced, None, *option),
            Candidate::InTerm {
                made,
                guided: Some(guided),
                ..
            } => (reduced, Some((made.term, guided)), reduced.value),
            Candidate::InTerm { guided: None, .. } => {
                next = self.play(reduced, candidate)?;
                let next = self.reduce(&next)?;
                return self.prospect(&next, &Candidate::InValue(next.value), effort);
            }
        };
        let mut terms = SmallVec::<[Signed<&GuidedPosition>; 4]>::new();
        for large in &reduced.large {
            let signed = |position| Signed::new(position, reduced.term(large).negated);
            match moved {
                Some((index, guided)) if index == large.index => {
                    terms.extend(guided.iter().map(signed));
                }
                _ => terms.push(signed(&large.guided)),
            }
        }
        Ok(self.guide.prospect(self.worker, &terms, value, effort)?)
    }

    /// The sum that a move leaves.
    fn play(&mut self, reduced: &Reduced, candidate: &Candidate) -> Result<Sum> {
        match candidate {
            Candidate::InTerm { made, left, .. } => self.after(reduced.sum, made.term, left),
            Candidate::InValue(option) => Ok(reduced.with_value(*option)),
        }
    }

    /// A winning move as a reply, if it needs no new lemma.
    fn ready_reply(
        &mut self,
        reduced: &Reduced,
        candidate: &Candidate,
        plan: &mut Plan,
    ) -> Result<Option<Reply>> {
        // Whatever serves after a move in the value has served without that move.
        if let Candidate::InValue(_) = candidate {
            return Ok(None);
        }
        let next = self.play(reduced, candidate)?;
        let next = self.reduce(&next)?;
        match self.ready_reason(&next, Player::Right, Reuse::Any)? {
            Some(reason) => self
                .conclude(reduced, candidate, &next, reason, plan)
                .map(Some),
            None => Ok(None),
        }
    }

    /// The reply that makes a move, for a reason that holds of the sum which it leaves.
    fn conclude(
        &mut self,
        before: &Reduced,
        candidate: &Candidate,
        after: &Reduced,
        reason: Reason,
        plan: &mut Plan,
    ) -> Result<Reply> {
        let (made, seen) = match candidate {
            Candidate::InTerm { made, .. } => (Some(*made), after),
            Candidate::InValue(_) => (None, before),
        };
        self.prove_values(seen, plan)?;
        Ok(Reply { made, reason })
    }

    /// Why Left wins when `mover` starts, if that needs neither a named move nor a new lemma.
    fn ready_reason(
        &mut self,
        reduced: &Reduced,
        mover: Player,
        reuse: Reuse,
    ) -> Result<Option<Reason>> {
        if reduced.large.is_empty() {
            let is_won = self.wins_difference(reduced.value, Value::ZERO, mover)?;
            return is_won
                .then_some(Some(Reason::Plain))
                .ok_or(Failure::Refuted);
        }
        for lemma in self.transcript.lemmas.about(&self.key(reduced)?) {
            if (reuse == Reuse::Any || lemma.is_written())
                && self.wins_difference(reduced.value, lemma.sum.value, mover)?
            {
                return Ok(Some(Reason::Lemma(lemma)));
            }
        }
        Ok(self.winning_cuts(reduced, mover)?.map(Reason::Cuts))
    }

    /// Whether Left wins `g − h` when `mover` starts.
    fn wins_difference(&mut self, g: Value, h: Value, mover: Player) -> Result<bool> {
        let mover_loses = self.worker.at_least(mover.opponent(), g, h)?;
        Ok(mover_loses == (mover == Player::Right))
    }

    fn new_lemma(&mut self, reduced: &Reduced) -> Result<Reason> {
        let key = self.key(reduced)?;
        let sum = reduced.with_value(reduced.value);
        let lemma = self.transcript.lemmas.state(self.worker, key, sum)?;
        Ok(Reason::Lemma(lemma))
    }
}
