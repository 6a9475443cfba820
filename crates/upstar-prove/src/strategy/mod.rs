//! Finding a reply to every move, and as few different ones as may be.
//!
//! This is a depth-first search of an AND/OR graph. [`Prover::hold`] must answer every move, and
//! makes a lemma if it can. [`Prover::reply`] needs one move. Small components are replaced by
//! their values first, so that one lemma covers every sum with the same large components and a
//! value that is at least as good.

pub(crate) mod proof;

use rustc_hash::FxHashMap;
use upstar_solve::Solver;
use upstar_value::{Lease, PlayConvention, Player, StructuralOrder, Value, Working};

use crate::failure::Result;
use crate::game_lines::listed_options;
use crate::hints::Hints;
use crate::interner::{Parts, PositionInterner, Term};
pub(crate) use proof::{Aim, Sum};
use proof::{Evidence, Lemma, LemmaId, Move, Terms};

/// A component with no more moves than this, for both players together, is replaced by its value.
const FEW_MOVES: u32 = 14;
/// The steps that are first spent on the value of each component. Values make the shortest proofs
/// of sums.
const STEPS_FOR_VALUES: u64 = 5_000_000;
/// An allowance that no search uses up.
const AMPLE_STEPS: u64 = u64::MAX / 2;
/// So many terms of a sum are copied or looked at in one step.
const TERMS_PER_STEP: u64 = 4;
/// An allowance for a trial and its lemma, besides their lists.
const BYTES_PER_TRIAL: usize = 256;
/// In the order of replies, a move that the opponent has counts as much against a reply as so many
/// of the holder's own count for it. A lemma must answer each of the opponent's, and name only one
/// of the holder's.
const OPPONENT_MOVE_WEIGHT: i64 = 3;

/// A value that was tried with some terms and an aim, and the lemma if it held.
struct Trial {
    value: Value,
    lemma: Option<LemmaId>,
}

/// Whether an aim is achieved, as far as that is known without a search.
enum Known {
    /// By this lemma, or with none if it is plain.
    Holds {
        lemma: Option<LemmaId>,
    },
    Fails,
    Nothing,
}

/// A sum from which the components that need no search have been taken out.
struct Reduced {
    /// Its terms are sorted.
    sum: Sum,
    /// Those that went into its value, and so need lines of their own.
    valued: Parts,
}

/// A reply whose result is not yet known.
struct Candidate {
    cost: i64,
    made: Move,
    next: Reduced,
}

pub(crate) struct Prover {
    pub(crate) interner: PositionInterner,
    hints: Hints,
    /// Each comes after those that it relies on. Not all will be needed.
    pub(crate) lemmas: Vec<Lemma>,
    trials: FxHashMap<(Terms, Aim), Vec<Trial>>,
    order: StructuralOrder,
}

impl Prover {
    /// With `needs_values`, the values of the components are found however long that takes.
    pub(crate) fn new(
        solver: &mut Solver,
        interner: PositionInterner,
        hints: Hints,
        start: &Sum,
        needs_values: bool,
    ) -> Result<Prover> {
        let mut prover = Prover {
            interner,
            hints,
            lemmas: Vec::new(),
            trials: FxHashMap::default(),
            order: StructuralOrder::default(),
        };
        if prover.interner.convention == PlayConvention::Normal {
            let steps = if needs_values {
                AMPLE_STEPS
            } else {
                STEPS_FOR_VALUES
            };
            for term in &start.terms {
                prover
                    .interner
                    .try_for_value(solver, term.position, steps)?;
            }
        }
        Ok(prover)
    }

    /// Why the aim is achieved when `first` starts, if it is.
    pub(crate) fn evidence(
        &mut self,
        solver: &mut Solver,
        sum: &Sum,
        first: Player,
        aim: Aim,
    ) -> Result<Option<Evidence>> {
        if first == aim.player {
            return self.reply(solver, sum, aim);
        }
        let reduced = self.reduce(solver, sum)?;
        self.hold(solver, reduced, aim)
    }

    /// Why the aim is achieved if the opponent starts, if it is.
    fn hold(
        &mut self,
        solver: &mut Solver,
        reduced: Reduced,
        aim: Aim,
    ) -> Result<Option<Evidence>> {
        let Reduced { sum, valued } = reduced;
        let lemma = match self.recall(solver, &sum, aim)? {
            Known::Holds { lemma } => lemma,
            Known::Fails => return Ok(None),
            Known::Nothing => match self.answer_every_move(solver, sum, aim)? {
                Some(lemma) => Some(lemma),
                None => return Ok(None),
            },
        };
        Ok(Some(Evidence {
            made: None,
            lemma,
            valued,
        }))
    }

    /// Tries to make a lemma, and remembers how that went.
    fn answer_every_move(
        &mut self,
        solver: &mut Solver,
        sum: Sum,
        aim: Aim,
    ) -> Result<Option<LemmaId>> {
        solver.counters.positions += 1;
        let lease = solver.store().meter().lease();
        let moves = self.moves(solver, &sum, aim.player.opponent(), &lease)?;
        // It stops at the first move that has no reply.
        let replies: Option<Vec<Evidence>> = solver.deeper(|solver| {
            let replies = moves.iter().map(|(_, next)| self.reply(solver, next, aim));
            replies.collect::<Result<_>>()
        })?;

        let valued_bytes = |reply: &Evidence| size_of_val(&reply.valued[..]);
        let bytes = BYTES_PER_TRIAL
            + 2 * size_of_val(&sum.terms[..])
            + moves.len() * size_of::<Evidence>()
            + replies.iter().flatten().map(valued_bytes).sum::<usize>();
        self.interner.lease.grow(bytes, solver.budget())?;

        let lemma = replies.is_some().then_some(self.lemmas.len() as LemmaId);
        let trials = self.trials.entry((sum.terms.clone(), aim)).or_default();
        trials.push(Trial {
            value: sum.value,
            lemma,
        });
        if let Some(replies) = replies {
            self.lemmas.push(Lemma { aim, sum, replies });
        }
        Ok(lemma)
    }

    /// Why the aim is achieved by moving first, if it is.
    fn reply(&mut self, solver: &mut Solver, sum: &Sum, aim: Aim) -> Result<Option<Evidence>> {
        // 1. No move needs to be named.
        let Reduced { sum: rest, valued } = self.reduce(solver, sum)?;
        if let Some(holds) = self.decide_directly(solver, &rest, aim.player, aim)? {
            return Ok(holds.then_some(Evidence {
                made: None,
                lemma: None,
                valued,
            }));
        }

        // 2. Enhanced transposition cutoff: a reply that needs no new lemma is best.
        let mut candidates = Vec::new();
        let lease = solver.store().meter().lease();
        for (made, next) in self.moves(solver, sum, aim.player, &lease)? {
            let next = self.reduce(solver, &next)?;
            match self.recall(solver, &next.sum, aim)? {
                Known::Holds { lemma } => {
                    return Ok(Some(Evidence {
                        made: Some(made),
                        lemma,
                        valued: next.valued,
                    }));
                }
                Known::Fails => {}
                Known::Nothing => {
                    let cost = self.cost(solver, &next.sum, aim.player)?;
                    candidates.push(Candidate { cost, made, next });
                }
            }
        }

        // 3. Search the others from the cheapest, but none that the engine knows to fail.
        candidates.sort_by_key(|candidate| candidate.cost);
        for Candidate { made, next, .. } in candidates {
            if !self
                .hints
                .is_refuted(solver, &self.interner, &next.sum, aim)?
                && let Some(evidence) = self.hold(solver, next, aim)?
            {
                return Ok(Some(Evidence {
                    made: Some(made),
                    ..evidence
                }));
            }
        }
        Ok(None)
    }

    /// Takes out the components that need no search. Under normal play those are the ones whose
    /// values are known or cheap. Under misère play they are only the ones that have no moves.
    fn reduce(&mut self, solver: &mut Solver, sum: &Sum) -> Result<Reduced> {
        solver.spend(sum.terms.len() as u64 / TERMS_PER_STEP)?;
        let interner = &mut self.interner;
        let mut terms = Terms::new();
        let mut total = sum.value;
        let mut valued = Parts::new();
        for &term in &sum.terms {
            let position = term.position;
            let is_tabled = interner.heap_value(position).is_some();
            let is_taken_out = match interner.convention {
                PlayConvention::Normal => {
                    is_tabled
                        || interner.known_value(position).is_some()
                        || interner.has_at_most(solver, position, FEW_MOVES)?
                }
                // A heap of a table may be too large to ask for its moves.
                PlayConvention::Misere if is_tabled => interner.tabled_heap(position) == Some(0),
                PlayConvention::Misere => interner.has_at_most(solver, position, 0)?,
                PlayConvention::Goal | PlayConvention::Score => false,
            };
            if !is_taken_out {
                terms.push(term);
            } else if interner.convention == PlayConvention::Normal {
                let value = interner.value(solver, position)?;
                total = solver.reward(term.role(Player::Left), total, value)?;
                if !is_tabled {
                    valued.push(position);
                }
            }
        }
        terms.sort_unstable();
        Ok(Reduced {
            sum: Sum {
                terms,
                value: total,
            },
            valued,
        })
    }

    /// What is already known of a reduced sum in which the opponent starts.
    fn recall(&mut self, solver: &mut Solver, sum: &Sum, aim: Aim) -> Result<Known> {
        match self.decide_directly(solver, sum, aim.player.opponent(), aim)? {
            Some(true) => return Ok(Known::Holds { lemma: None }),
            Some(false) => return Ok(Known::Fails),
            None => {}
        }
        let Some(trials) = self.trials.get(&(sum.terms.clone(), aim)) else {
            return Ok(Known::Nothing);
        };
        let values_are_ordered = self.interner.convention == PlayConvention::Normal;
        for &Trial { value, lemma } in trials {
            // Whoever won a trial also wins with a value that is at least as good for that player.
            let (winner, known) = match lemma {
                Some(_) => (aim.player, Known::Holds { lemma }),
                None => (aim.player.opponent(), Known::Fails),
            };
            if value == sum.value
                || (values_are_ordered && solver.at_least(winner, sum.value, value)?)
            {
                return Ok(known);
            }
        }
        Ok(Known::Nothing)
    }

    /// Whether the aim is achieved in a reduced sum when `mover` starts, if that takes no lemma:
    /// by the value, by a table of heaps, or because the game is over.
    fn decide_directly(
        &mut self,
        solver: &mut Solver,
        sum: &Sum,
        mover: Player,
        aim: Aim,
    ) -> Result<Option<bool>> {
        let store = solver.store();
        let interner = &mut self.interner;
        let if_mover_wins = |wins: bool| wins == (mover == aim.player);
        if interner.convention == PlayConvention::Normal {
            let wins = store.outcome(sum.value).wins_moving_first(mover);
            return Ok(sum.terms.is_empty().then_some(if_mover_wins(wins)));
        }
        // Under misère play, a heap is lost exactly beside a Nim heap of its own nim value.
        if let [heap] = sum.terms[..]
            && let Some(nim_value) = interner.heap_value(heap.position)
        {
            return Ok(Some(if_mover_wins(
                store.as_nimber(sum.value) != Some(nim_value),
            )));
        }
        for &term in &sum.terms {
            if interner.move_count(solver, term, mover)? > 0 {
                return Ok(None);
            }
        }
        if interner.convention == PlayConvention::Misere {
            return Ok((sum.value == Value::ZERO).then_some(if_mover_wins(true)));
        }
        let winner = interner.winner_at_the_end(solver, &sum.terms, mover)?;
        Ok(Some(aim.is_met_by(winner)))
    }

    /// Each of a player's moves, in the checker's order, with the sum that it leaves. Their memory,
    /// and that of a reduced copy of each, is counted on `lease`.
    pub(crate) fn moves(
        &mut self,
        solver: &mut Solver,
        sum: &Sum,
        player: Player,
        lease: &Lease,
    ) -> Result<Vec<(Move, Sum)>> {
        let mut moves = Vec::new();
        let mut push = |solver: &mut Solver, made: Move, terms: Terms, value: Value| {
            lease.force(2 * (size_of::<(Move, Reduced)>() + size_of_val(&terms[..])));
            let steps = 4 + terms.len() as u64 / TERMS_PER_STEP;
            moves.push((made, Sum { terms, value }));
            solver.spend(steps)
        };
        for (index, &term) in sum.terms.iter().enumerate() {
            let choices = self
                .interner
                .moves(solver, term.position, term.role(player))?;
            for (choice, parts) in (0..).zip(choices.iter()) {
                let mut terms = Terms::from_slice(&sum.terms[..index]);
                terms.extend(parts.iter().map(|&position| Term { position, ..term }));
                terms.extend_from_slice(&sum.terms[index + 1..]);
                let made = Move::InTerm {
                    term: index as u32,
                    choice,
                };
                push(solver, made, terms, sum.value)?;
            }
        }
        for option in listed_options(solver, &mut self.order, sum.value, player)? {
            push(solver, Move::InValue(option), sum.terms.clone(), option)?;
        }
        Ok(moves)
    }

    /// A guess at the size of a proof that `holder` wins moving second. It counts the opponent's
    /// mobility against the holder's own, and half a point of lead as one move fewer to answer.
    fn cost(&mut self, solver: &mut Solver, sum: &Sum, holder: Player) -> Result<i64> {
        let store = solver.store();
        let lead = store.num_signed(holder, store.stop(sum.value, holder.opponent()));
        let half_points = store.dyadic(store.num_add(lead, lead)).floor();
        let mut cost = -i64::try_from(half_points).unwrap_or(0) * OPPONENT_MOVE_WEIGHT;
        for &term in &sum.terms {
            let own = self.interner.move_count(solver, term, holder)?;
            let other = self.interner.move_count(solver, term, holder.opponent())?;
            cost += OPPONENT_MOVE_WEIGHT * i64::from(other) - i64::from(own);
        }
        Ok(cost)
    }
}
