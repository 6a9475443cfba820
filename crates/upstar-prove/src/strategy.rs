//! Finding a reply to every move, and as few different ones as may be.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use upstar_solve::Solver;
use upstar_value::{Halt, Lease, PlayConvention, Player, StructuralOrder, Value, Working};

use crate::interner::{PositionInterner, Term};
use crate::{Failure, Result, hints};

/// A part with no more moves than this, for both players together, is replaced by its value.
const FEW_MOVES: u32 = 14;
/// The steps that are first spent on finding the values of all parts, which make the shortest proofs of sums.
const STEPS_FOR_VALUES: u64 = 5_000_000;
/// So many terms of a sum are copied or looked at in one step.
const TERMS_PER_STEP: u64 = 4;

/// What a player is shown to achieve: a win, or at least a draw.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Aim {
    pub(crate) player: Player,
    pub(crate) must_win: bool,
}

type Terms = SmallVec<[Term; 4]>;

#[derive(Clone)]
pub(crate) struct Sum {
    pub(crate) terms: Terms,
    pub(crate) value: Value,
}

/// A move: a term and a choice there, both counted from 0, or an option of the value.
#[derive(Clone, Copy)]
pub(crate) enum Made {
    InTerm(u32, u32),
    InValue(Value),
}

/// Why an aim is achieved: a move if one is to be made, a lemma unless the rest is plain, and the
/// parts whose values that relies on.
#[derive(Clone, Default)]
pub(crate) struct Evidence {
    pub(crate) made: Option<Made>,
    pub(crate) lemma: Option<u32>,
    pub(crate) valued: SmallVec<[u32; 4]>,
}

pub(crate) struct Lemma {
    pub(crate) aim: Aim,
    pub(crate) sum: Sum,
    pub(crate) replies: Vec<Evidence>,
}

/// A value that was tried with some terms and an aim, and the lemma if it held.
struct Trial {
    value: Value,
    lemma: Option<u32>,
}

/// Whether an aim is achieved, as far as that is known without a search.
enum Known {
    /// By this lemma, or with none if it is plain.
    Holds {
        lemma: Option<u32>,
    },
    Fails,
    Nothing,
}

pub(crate) struct Prover {
    pub(crate) interner: PositionInterner,
    pub(crate) lemmas: Vec<Lemma>,
    tried: FxHashMap<(Terms, Aim), Vec<Trial>>,
    pub(crate) order: StructuralOrder,
}

/// A sum in which the parts that need no search have been set aside.
struct Settled {
    sum: Sum,
    valued: SmallVec<[u32; 4]>,
}

impl Prover {
    /// With `needs_values`, the values of the parts are found however long that takes.
    pub(crate) fn new(
        solver: &mut Solver,
        mut interner: PositionInterner,
        start: &Sum,
        needs_values: bool,
    ) -> Result<Prover> {
        for term in start
            .terms
            .iter()
            .filter(|_| interner.ending == PlayConvention::Normal)
            .collect::<Vec<_>>()
        {
            let value = |solver: &mut Solver| match interner.value(solver, term.position) {
                Err(Failure::Halt(halt)) => Err::<_, Halt>(halt),
                other => Ok(other),
            };
            solver
                .within(
                    if needs_values {
                        u64::MAX / 2
                    } else {
                        STEPS_FOR_VALUES
                    },
                    value,
                )?
                .transpose()?;
        }
        Ok(Prover {
            interner,
            lemmas: Vec::new(),
            tried: FxHashMap::default(),
            order: StructuralOrder::default(),
        })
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
        let settled = self.settle(solver, sum)?;
        self.hold(solver, settled, aim)
    }

    fn settle(&mut self, solver: &mut Solver, sum: &Sum) -> Result<Settled> {
        let mut settled = Settled {
            sum: Sum {
                terms: Terms::new(),
                value: sum.value,
            },
            valued: SmallVec::new(),
        };
        solver.spend(sum.terms.len() as u64 / TERMS_PER_STEP)?;
        for &term in &sum.terms {
            let interner = &mut self.interner;
            let position = term.position;
            let is_tabled = interner.heap_value(position).is_some();
            let has_value = is_tabled || interner.place(position).value.is_some();
            let ending = interner.ending;
            let is_empty = interner.place(position).position.text() == "0";
            let mut has_at_most = |most: u32| {
                let left = interner.move_count(solver, position, Player::Left)?;
                Ok::<_, Failure>(
                    left <= most
                        && left + interner.move_count(solver, position, Player::Right)? <= most,
                )
            };
            let is_set_aside = match ending {
                PlayConvention::Normal => has_value || has_at_most(FEW_MOVES)?,
                PlayConvention::Misere if is_tabled => is_empty,
                PlayConvention::Misere => has_at_most(0)?,
                PlayConvention::Goal | PlayConvention::Score => false,
            };
            match (is_set_aside, ending) {
                (true, PlayConvention::Normal) => {
                    let value = interner.value(solver, position)?;
                    settled.sum.value =
                        solver.reward(term.role(Player::Left), settled.sum.value, value)?;
                    settled.valued.extend((!is_tabled).then_some(position));
                }
                (true, _) => {}
                (false, _) => settled.sum.terms.push(term),
            }
        }
        settled.sum.terms.sort_unstable();
        Ok(settled)
    }

    /// Whether the aim is achieved when `mover` starts, if that takes no lemma.
    fn directly(
        &mut self,
        solver: &mut Solver,
        sum: &Sum,
        mover: Player,
        aim: Aim,
    ) -> Result<Option<bool>> {
        let store = solver.store();
        let interner = &mut self.interner;
        let mover_wins = |wins: bool| Some(wins == (mover == aim.player));
        if interner.ending == PlayConvention::Normal {
            return Ok(
                mover_wins(store.outcome(sum.value).wins_moving_first(mover))
                    .filter(|_| sum.terms.is_empty()),
            );
        } else if let [heap] = sum.terms[..]
            && let Some(value) = interner.heap_value(heap.position)
        {
            return Ok(mover_wins(store.as_nimber(sum.value) != Some(value)));
        }
        for term in &sum.terms {
            if interner.move_count(solver, term.position, term.role(mover))? > 0 {
                return Ok(None);
            }
        }
        if interner.ending == PlayConvention::Misere {
            return Ok(mover_wins(true).filter(|_| sum.value == Value::ZERO));
        }
        for player in Player::BOTH {
            if interner.has_won(solver, sum.terms[0].position, player)? {
                return Ok(Some(aim.is_met_by(Some(player))));
            }
        }
        Ok(Some(aim.is_met_by(None)))
    }

    /// Each of a player's moves, in the checker's order, with the sum that it leaves. Their memory, and that
    /// of a settled copy of each, is counted on `lease`.
    fn moves(
        &mut self,
        solver: &mut Solver,
        sum: &Sum,
        player: Player,
        lease: &Lease,
    ) -> Result<Vec<(Made, Sum)>> {
        let mut moves = Vec::new();
        let mut push = |solver: &mut Solver, made: Made, next: Sum| {
            lease.force(2 * (size_of::<(Made, Settled)>() + size_of_val(&next.terms[..])));
            let steps = 4 + next.terms.len() as u64 / TERMS_PER_STEP;
            moves.push((made, next));
            solver.spend(steps)
        };
        for (index, &term) in sum.terms.iter().enumerate() {
            for (choice, parts) in (0..).zip(
                self.interner
                    .moves(solver, term.position, term.role(player))?
                    .iter(),
            ) {
                let mut terms = Terms::from_slice(&sum.terms[..index]);
                terms.extend(parts.iter().map(|&position| Term { position, ..term }));
                terms.extend_from_slice(&sum.terms[index + 1..]);
                push(
                    solver,
                    Made::InTerm(index as u32, choice),
                    Sum {
                        terms,
                        value: sum.value,
                    },
                )?;
            }
        }
        for value in self.options(solver, sum.value, player)? {
            push(
                solver,
                Made::InValue(value),
                Sum {
                    value,
                    terms: sum.terms.clone(),
                },
            )?;
        }
        Ok(moves)
    }

    /// The options of a value, as the table lists them.
    pub(crate) fn options(
        &mut self,
        solver: &mut Solver,
        g: Value,
        player: Player,
    ) -> Result<Vec<Value>> {
        let mut options = self.order.options(solver, g, player)?;
        if solver.store().as_nimber(g).is_some() {
            options.sort_by_key(|&option| solver.store().as_nimber(option));
        }
        Ok(options)
    }

    /// What is already known of a sum in which the opponent starts.
    fn recall(&mut self, solver: &mut Solver, sum: &Sum, aim: Aim) -> Result<Known> {
        if let Some(holds) = self.directly(solver, sum, aim.player.opponent(), aim)? {
            return Ok(if holds {
                Known::Holds { lemma: None }
            } else {
                Known::Fails
            });
        }
        for &Trial { value, lemma } in self
            .tried
            .get(&(sum.terms.clone(), aim))
            .into_iter()
            .flatten()
        {
            let better_for = if lemma.is_some() {
                aim.player
            } else {
                aim.player.opponent()
            };
            if value == sum.value
                || (self.interner.ending == PlayConvention::Normal
                    && solver.at_least(better_for, sum.value, value)?)
            {
                return Ok(if lemma.is_some() {
                    Known::Holds { lemma }
                } else {
                    Known::Fails
                });
            }
        }
        Ok(Known::Nothing)
    }

    /// Why the aim is achieved if the opponent starts.
    fn hold(
        &mut self,
        solver: &mut Solver,
        Settled { sum, valued }: Settled,
        aim: Aim,
    ) -> Result<Option<Evidence>> {
        match self.recall(solver, &sum, aim)? {
            Known::Holds { lemma } => {
                return Ok(Some(Evidence {
                    made: None,
                    lemma,
                    valued,
                }));
            }
            Known::Fails => return Ok(None),
            Known::Nothing => {}
        }
        solver.counters.positions += 1;
        let lease = solver.store().meter().lease();
        let moves = self.moves(solver, &sum, aim.player.opponent(), &lease)?;
        let replies: Option<Vec<Evidence>> = solver.deeper(|solver| {
            moves
                .iter()
                .map(|(_, next)| self.reply(solver, next, aim))
                .collect::<Result<_>>()
        })?;
        let valued_parts: usize = replies
            .iter()
            .flatten()
            .map(|reply| size_of_val(&reply.valued[..]))
            .sum();
        let bytes = 256
            + 2 * size_of_val(&sum.terms[..])
            + moves.len() * size_of::<Evidence>()
            + valued_parts;
        self.interner.lease.grow(bytes, solver.budget())?;
        let lemma = replies.is_some().then_some(self.lemmas.len() as u32);
        self.tried
            .entry((sum.terms.clone(), aim))
            .or_default()
            .push(Trial {
                value: sum.value,
                lemma,
            });
        self.lemmas
            .extend(replies.map(|replies| Lemma { aim, sum, replies }));
        Ok(lemma.is_some().then_some(Evidence {
            made: None,
            lemma,
            valued,
        }))
    }

    /// Why the aim is achieved by moving first. A reply that needs no new lemma is best, and next
    /// one that leaves the opponent few moves.
    fn reply(&mut self, solver: &mut Solver, sum: &Sum, aim: Aim) -> Result<Option<Evidence>> {
        let whole = self.settle(solver, sum)?;
        if let Some(holds) = self.directly(solver, &whole.sum, aim.player, aim)? {
            return Ok(holds.then_some(Evidence {
                valued: whole.valued,
                ..Evidence::default()
            }));
        }
        let mut candidates = Vec::new();
        let lease = solver.store().meter().lease();
        for (made, next) in self.moves(solver, sum, aim.player, &lease)? {
            let next = self.settle(solver, &next)?;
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
                    candidates.push((self.cost(solver, &next.sum, aim.player)?, made, next))
                }
            }
        }
        candidates.sort_by_key(|&(cost, ..)| cost);
        for (_, made, next) in candidates {
            if hints::is_held(solver, &self.interner, &next.sum, aim)? != Some(false)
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

    /// A guess at the size of a proof that `holder` wins.
    fn cost(&mut self, solver: &mut Solver, sum: &Sum, holder: Player) -> Result<i64> {
        let store = solver.store();
        let stop = store.num_signed(holder, store.stop(sum.value, holder.opponent()));
        let mut cost =
            -i64::try_from(store.dyadic(store.num_add(stop, stop)).floor()).unwrap_or(0) * 3;
        for term in &sum.terms {
            let [own, other] = [holder, holder.opponent()].map(|player| {
                self.interner
                    .move_count(solver, term.position, term.role(player))
            });
            cost += 3 * i64::from(other?) - i64::from(own?);
        }
        Ok(cost)
    }
}
