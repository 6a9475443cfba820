//! Certificates for sums in which play need not end.
//!
//! Every sum that play reaches is listed, and solved by retrograde analysis. A win has lemmas that
//! each bring it nearer. A draw has lemmas that rely on each other, and so are promised first.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use upstar_check::certificate::Version;
use upstar_game::Game;
use upstar_solve::Solver;
use upstar_value::{PlayConvention, Player, Value};

use crate::claim::{Claim, Start};
use crate::failure::{Failure, Result};
use crate::hints::Hints;
use crate::interner::{Parts, PositionInterner};
use crate::plain;
use crate::strategy::proof::{Evidence, Lemma, LemmaId, Move, Terms};
use crate::strategy::{Aim, Prover, Sum};
use crate::text::Writer;

/// An allowance for a listed sum and for its lemma, and for each of its moves.
const BYTES_PER_TURN: usize = 512;
const BYTES_PER_MOVE: usize = 2 * size_of::<Evidence>();

/// A sum with its terms sorted, and whose turn it is.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Turn {
    terms: Terms,
    value: Value,
    mover: Player,
}

impl Turn {
    fn of(sum: &Sum, mover: Player) -> Turn {
        let mut terms = sum.terms.clone();
        terms.sort_unstable();
        Turn {
            terms,
            value: sum.value,
            mover,
        }
    }

    fn sum(&self) -> Sum {
        Sum {
            terms: self.terms.clone(),
            value: self.value,
        }
    }
}

/// How a turn that is not drawn ends.
#[derive(Clone, Copy)]
struct Decision {
    winner: Player,
    /// The moves that the winner needs at most.
    distance: usize,
}

/// The turns that play reaches, each with its number.
#[derive(Default)]
struct TurnGraph {
    turns: Vec<Turn>,
    numbers: FxHashMap<Turn, usize>,
    /// Nothing for a draw.
    decisions: Vec<Option<Decision>>,
}

impl TurnGraph {
    fn number(&mut self, turn: Turn) -> usize {
        *self.numbers.entry(turn).or_insert_with_key(|turn| {
            self.turns.push(turn.clone());
            self.turns.len() - 1
        })
    }

    fn solve(solver: &mut Solver, prover: &mut Prover, starts: &[Turn]) -> Result<TurnGraph> {
        let mut graph = TurnGraph::default();
        for start in starts {
            graph.number(start.clone());
        }
        let mut parents: Vec<Vec<usize>> = Vec::new();
        // For each turn, how many of its moves are not yet known to lose.
        let mut hopes = Vec::new();
        while let Some(turn) = graph.turns.get(hopes.len()).cloned() {
            solver.counters.positions += 1;
            let lease = solver.store().meter().lease();
            let moves = prover.moves(solver, &turn.sum(), turn.mover, &lease)?;
            let bytes = BYTES_PER_TURN + 2 * size_of_val(&turn.terms[..]);
            let kept = &prover.interner.lease;
            kept.grow(bytes + moves.len() * BYTES_PER_MOVE, solver.budget())?;
            for (_, next) in &moves {
                let child = graph.number(Turn::of(next, turn.mover.opponent()));
                parents.resize(graph.turns.len(), Vec::new());
                parents[child].push(hopes.len());
            }
            hopes.push(moves.len());
        }
        parents.resize(graph.turns.len(), Vec::new());
        graph.decide(solver, &parents, hopes)?;
        Ok(graph)
    }

    /// Works back from the turns that have no move, the nearest first.
    fn decide(
        &mut self,
        solver: &mut Solver,
        parents: &[Vec<usize>],
        mut hopes: Vec<usize>,
    ) -> Result<()> {
        let ended = |(turn, &moves): (&Turn, &usize)| {
            (moves == 0).then_some(Decision {
                winner: turn.mover.opponent(),
                distance: 0,
            })
        };
        self.decisions = self.turns.iter().zip(&hopes).map(ended).collect();
        let mut waiting = VecDeque::from_iter((0..hopes.len()).filter(|&turn| hopes[turn] == 0));
        while let Some(child) = waiting.pop_front() {
            let Decision { winner, distance } = self.decisions[child].expect("it has been decided");
            solver.spend(1 + parents[child].len() as u64)?;
            for &parent in &parents[child] {
                hopes[parent] -= 1;
                let is_decided = self.turns[parent].mover == winner || hopes[parent] == 0;
                if is_decided && self.decisions[parent].is_none() {
                    let distance = distance + 1;
                    self.decisions[parent] = Some(Decision { winner, distance });
                    waiting.push_back(parent);
                }
            }
        }
        Ok(())
    }
}

/// Makes the lemmas that the claim needs, in the prover's list.
struct Strategies<'a> {
    prover: &'a mut Prover,
    graph: TurnGraph,
    /// That of each turn which has one. It is for the player who is not to move.
    lemmas: FxHashMap<usize, LemmaId>,
}

impl Strategies<'_> {
    /// Why `holder` wins or draws a sum in which the other starts. Its replies are left for later.
    fn hold(&mut self, sum: &Sum, holder: Player) -> Result<Evidence> {
        let turn = self.graph.numbers[&Turn::of(sum, holder.opponent())];
        let decision = self.graph.decisions[turn];
        if decision.is_some_and(|decision| decision.winner != holder) {
            return Err(Failure::Refuted);
        }
        let all = &mut self.prover.lemmas;
        let lemma = *self.lemmas.entry(turn).or_insert_with(|| {
            all.push(Lemma {
                aim: Aim {
                    player: holder,
                    must_win: decision.is_some(),
                },
                sum: self.graph.turns[turn].sum(),
                replies: Vec::new(),
            });
            all.len() as LemmaId - 1
        });
        Ok(Evidence {
            lemma: Some(lemma),
            ..Evidence::default()
        })
    }

    /// The quickest win, or else a draw, and if it can be one that has its lemma.
    fn reply(&mut self, solver: &mut Solver, sum: &Sum, holder: Player) -> Result<Evidence> {
        #[derive(PartialEq, Eq, PartialOrd, Ord)]
        enum Rank {
            Win { distance: usize },
            Draw { is_new: bool },
            Loss,
        }
        let rank = |(_, next): &(Move, Sum)| {
            let turn = self.graph.numbers[&Turn::of(next, holder.opponent())];
            match self.graph.decisions[turn] {
                Some(Decision { winner, distance }) if winner == holder => Rank::Win { distance },
                Some(_) => Rank::Loss,
                None => Rank::Draw {
                    is_new: !self.lemmas.contains_key(&turn),
                },
            }
        };
        let lease = solver.store().meter().lease();
        let moves = self.prover.moves(solver, sum, holder, &lease)?;
        let (made, next) = moves.into_iter().min_by_key(rank).ok_or(Failure::Refuted)?;
        Ok(Evidence {
            made: Some(made),
            ..self.hold(&next, holder)?
        })
    }

    /// Gives every lemma its replies, which may make more lemmas.
    fn complete(&mut self, solver: &mut Solver) -> Result<()> {
        let mut index = 0;
        while let Some(lemma) = self.prover.lemmas.get(index) {
            let holder = lemma.aim.player;
            let sum = lemma.sum.clone();
            let lease = solver.store().meter().lease();
            for (_, next) in self.prover.moves(solver, &sum, holder.opponent(), &lease)? {
                let reply = self.reply(solver, &next, holder)?;
                self.prover.lemmas[index].replies.push(reply);
            }
            index += 1;
        }
        Ok(())
    }
}

/// The text of a certificate for who wins a loopy game.
pub(crate) fn prove(
    solver: &mut Solver,
    hints: Hints,
    game: &Game,
    claim: &Claim,
) -> Result<String> {
    let Claim::Winners(starts) = claim else {
        return Err(Failure::Unsupported(
            "of a loopy game, the checker knows only who wins".into(),
        ));
    };
    let mut interner = PositionInterner::new(solver, PlayConvention::Normal);
    let claimed = plain::terms(solver, &mut interner, game)?;
    let whole = interner.sum_of(solver, &claimed)?;
    let mut prover = Prover::new(solver, interner, hints, &Sum::default(), false)?;

    // The parts that must end are played as their value. Their terms are not in any lemma.
    let mut played = whole.clone();
    let mut valued = Parts::new();
    played.terms.clear();
    for &term in &whole.terms {
        if prover
            .interner
            .ruleset_of(term.position)
            .rules
            .is_loopfree()
        {
            let value = prover.interner.value(solver, term.position)?;
            played.value = solver.reward(term.role(Player::Left), played.value, value)?;
            valued.push(term.position);
        } else {
            played.terms.push(term);
        }
    }

    let turns = Vec::from_iter(starts.iter().map(|start| Turn::of(&played, start.first)));
    let mut strategies = Strategies {
        graph: TurnGraph::solve(solver, &mut prover, &turns)?,
        prover: &mut prover,
        lemmas: FxHashMap::default(),
    };
    let mut evidence = Vec::new();
    for &start in starts {
        for Aim { player, .. } in Start::aims(start) {
            let mut found = if player == start.first {
                strategies.reply(solver, &played, player)?
            } else {
                strategies.hold(&played, player)?
            };
            // The claim counts its terms with the valued ones, and need not name a move in a value.
            found.made = match found.made {
                Some(Move::InTerm { term, choice }) => {
                    let moved = played.terms[term as usize];
                    let place = whole.terms.iter().position(|&other| other == moved);
                    place.map(|place| Move::InTerm {
                        term: place as u32,
                        choice,
                    })
                }
                _ => None,
            };
            found.valued = valued.clone();
            evidence.push(found);
        }
    }
    strategies.complete(solver)?;

    let mut writer = Writer::new(solver, &mut prover, Version::Searches)?;
    let names = writer.names(&claimed)?;
    writer.write_draws()?;
    writer.claim(&Start::assertion(starts), &names, &evidence)
}
