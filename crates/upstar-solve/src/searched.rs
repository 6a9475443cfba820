//! A position of a ruleset, behind a trait that erases the ruleset's type.

use std::any::Any;
use std::sync::Arc;

use smallvec::SmallVec;
use upstar_rules::{Bitboard, Flow, Host, Key, Move, Namer, Refusal, Ruleset, Tuning, Turn, Words};
use upstar_value::{Halt, Limit, Outcome, Player, Poller, Result, Value, Worker};

use crate::graph::{Family, Graph, Sum};
use crate::mixed::{self, Erased, Mixed, Variant, each_move};
use crate::{Component, Solver, outcome, value_search, vetting};

pub(crate) type Shared = Arc<dyn Searched>;
/// Positions, each with whether it counts negatively.
pub(crate) type Terms = [(Shared, bool)];

pub(crate) trait Searched: Any + Send + Sync {
    fn value(&self, solver: &mut Solver) -> Result<Value>;
    /// `player`'s moves; or only those that leave a nim value, unless no theorem tells which they are.
    fn moves(
        &self,
        worker: &mut Worker,
        player: Player,
        to_nimber: Option<(u64, usize)>,
    ) -> Result<Option<Vec<(Move, Shared)>>>;
    fn enter(&self, graph: &mut Graph, negate: bool) -> Sum;
    fn board_values(
        &self,
        solver: &mut Solver,
        columns: u32,
        boards: &[Bitboard],
    ) -> Result<Option<Vec<Value>>>;

    fn vet(&self, solver: &mut Solver) -> Result<Option<Refusal>>;
    fn is_impartial(&self) -> bool;
    /// Whether a search for the winner is likely to cost less than the value.
    fn is_large(&self) -> bool;
    fn known_outcome(&self, solver: &mut Solver) -> Result<Option<Outcome>>;
    /// Whether `player` wins by starting in a sum of terms and values, if the terms all have this ruleset.
    fn wins(
        &self,
        solver: &mut Solver,
        terms: &Terms,
        values: &[Value],
        player: Player,
    ) -> Option<Result<bool>>;
    fn erased(&self) -> (Arc<dyn Erased>, Words);
    /// The words for a move, by its number, from another position of the same board.
    fn name(&self, position: &[u64], player: Player, number: usize) -> Move;
}

struct Instance<R: Ruleset> {
    game: Arc<(R, Namer<R>)>,
    position: R::Position,
}

/// The components of any rulesets, in normal form.
#[derive(PartialEq, Hash)]
struct MixedFamily(Mixed);

impl MixedFamily {
    fn of(&self, position: &Words) -> SmallVec<[(Words, bool); 4]> {
        let mut components = SmallVec::new();
        self.0
            .split(position, |part| components.push(self.0.normalize(part)));
        components
    }
}

impl Family for MixedFamily {
    type Member = Words;

    fn moves(
        &self,
        worker: &mut Worker,
        position: &Words,
        player: Player,
        mut visit: impl FnMut(&[(Words, bool)]),
    ) -> Result<()> {
        count_moves(worker, &self.0, position, player)?;
        let mut result = Ok(());
        let _ = each_move(
            &worker.poller(),
            &self.0,
            position,
            player,
            false,
            &mut |_, next| {
                let components = self.of(&next);
                result = worker.afford(size_of_val(&components[..]) + size_of_val(&next[..]));
                if result.is_err() {
                    return Flow::Break(());
                }
                visit(&components);
                Flow::Continue(())
            },
        )?;
        result
    }

    fn spilled(position: &Words) -> usize {
        8 * position.length()
    }
}

/// Fails if there are too many moves to list.
fn count_moves<R: Ruleset>(
    worker: &mut Worker,
    rules: &R,
    position: &R::Position,
    player: Player,
) -> Result<()> {
    let (mut count, mut bytes, mut result) = (0, 0, Ok(()));
    let _ = each_move(
        &worker.poller(),
        rules,
        position,
        player,
        false,
        &mut |_, next| {
            (count, bytes) = (count + 1, bytes + 16 * next.length());
            result = match count {
                _ if count > Limit::MAX_MOVES => Err(Limit::Moves.into()),
                _ if bytes > worker.budget().memory() => Err(Halt::Memory),
                _ => worker.spend(next.length() as u64 / 2),
            };
            if result.is_ok() {
                Flow::Continue(())
            } else {
                Flow::Break(())
            }
        },
    )?;
    result
}

/// The value of a position.
fn value<R: Ruleset>(solver: &mut Solver, rules: &R, position: &R::Position) -> Result<Value> {
    match rules.is_impartial() && !rules.is_small(position) {
        true => outcome::small_nimber(solver, rules, position)?
            .map_or_else(|| value_search::value(solver, rules, position), Ok),
        false => value_search::value(solver, rules, position),
    }
}

/// Kept out of line, so that it is compiled once.
#[inline(never)]
fn shared_value(solver: &mut Solver, (rules, position): (Mixed, Words)) -> Result<Value> {
    value(solver, &rules, &position)
}

impl<R: Ruleset> Instance<R> {
    fn as_mixed(&self) -> (Mixed, Words) {
        let (rules, words) = self.erased();
        Mixed::new(None, &mut std::iter::once((rules, words, false)))
    }
}

impl<R: Ruleset> Searched for Instance<R> {
    fn value(&self, solver: &mut Solver) -> Result<Value> {
        let (rules, position) = (&self.game.0, &self.position);
        if const { matches!(R::TUNING, Tuning::Impartial) } {
            return value(solver, rules, position);
        } else if const { matches!(R::TUNING, Tuning::Partizan) }
            && rules.has_bands()
            && self.is_large()
        {
            return outcome::pruned_value(solver, rules, position);
        } else if const { !matches!(R::TUNING, Tuning::Shared) }
            && !(rules.is_impartial() && self.is_large())
        {
            return value_search::value(solver, rules, position);
        }
        shared_value(solver, self.as_mixed())
    }

    fn moves(
        &self,
        worker: &mut Worker,
        player: Player,
        to_nimber: Option<(u64, usize)>,
    ) -> Result<Option<Vec<(Move, Shared)>>> {
        let ((rules, namer), before) = (&*self.game, &self.position);
        if to_nimber.is_none() {
            count_moves(worker, rules, before, player)?;
        }
        let (mut steps, mut result, lease) = (
            Vec::<(Move, Shared)>::new(),
            Ok(()),
            worker.store().meter().lease(),
        );
        let poller = worker.poller();
        let note: &mut dyn FnMut(R::Move, R::Position) -> Flow<()> = &mut |made, position| {
            let made = namer(Turn {
                player,
                before,
                made,
                after: &position,
            });
            let bytes = crate::winning::PLAY_BYTES + made.footprint() + 8 * position.length();
            steps.push((
                made,
                Arc::new(Instance {
                    game: self.game.clone(),
                    position,
                }),
            ));
            result = match steps.len() as u64 {
                count if count > Limit::MAX_MOVES => Err(Limit::Moves.into()),
                _ => worker
                    .spend(bytes as u64 / 32)
                    // To name a move, a rule file may list them all again.
                    .and_then(|()| {
                        if R::NEEDS_VETTING {
                            worker.poll()
                        } else {
                            Ok(())
                        }
                    })
                    .and_then(|()| lease.grow(bytes, worker.budget())),
            };
            if result.is_ok() && to_nimber.is_none_or(|(_, most)| steps.len() < most) {
                Flow::Continue(())
            } else {
                Flow::Break(())
            }
        };
        let is_listed = match to_nimber {
            Some((nim_value, _)) => rules.moves_to_nimber(before, nim_value, note),
            None => Some(each_move(&poller, rules, before, player, false, note)?),
        };
        result.map(|()| is_listed.map(|_| steps))
    }

    fn enter(&self, graph: &mut Graph, negate: bool) -> Sum {
        enter(graph, self.as_mixed(), negate)
    }

    fn board_values(
        &self,
        solver: &mut Solver,
        columns: u32,
        boards: &[Bitboard],
    ) -> Result<Option<Vec<Value>>> {
        if const { R::Position::WORDS > 0 && !matches!(R::TUNING, Tuning::Shared) } {
            value_search::board_values(solver, &self.game.0, columns, boards)
        } else {
            Ok(None)
        }
    }

    fn vet(&self, solver: &mut Solver) -> Result<Option<Refusal>> {
        if const { R::NEEDS_VETTING } {
            vetting::vet(solver, &self.game.0, &self.position)
        } else {
            Ok(None)
        }
    }

    fn is_impartial(&self) -> bool {
        self.game.0.is_impartial()
    }

    fn is_large(&self) -> bool {
        !self.game.0.is_small(&self.position)
    }

    fn known_outcome(&self, solver: &mut Solver) -> Result<Option<Outcome>> {
        self.game.0.known_outcome(&self.position, solver)
    }

    fn wins(
        &self,
        solver: &mut Solver,
        terms: &Terms,
        values: &[Value],
        player: Player,
    ) -> Option<Result<bool>> {
        let alike = |(term, negated): &(Shared, bool)| {
            let term = (&**term as &dyn Any)
                .downcast_ref::<Self>()
                .filter(|term| term.game.0 == self.game.0)?;
            Some((term.position.clone(), *negated))
        };
        let (terms, rules) = (
            || terms.iter().map(alike).collect::<Option<Vec<_>>>(),
            &self.game.0,
        );
        if const { matches!(R::TUNING, Tuning::Impartial) } && rules.is_impartial() {
            let heap = nim_sum(solver, values)?;
            Some(outcome::impartial_wins(solver, rules, &terms()?, heap))
        } else if const { matches!(R::TUNING, Tuning::Partizan) } && !rules.is_impartial() {
            Some(outcome::partizan_wins(
                solver,
                rules,
                &terms()?,
                values,
                player,
            ))
        } else {
            None
        }
    }

    fn erased(&self) -> (Arc<dyn Erased>, Words) {
        (
            Arc::new(self.game.0.clone()),
            self.position.with_words(Words::from_slice),
        )
    }

    fn name(&self, position: &[u64], player: Player, number: usize) -> Move {
        let (before, mut numbers, mut found) = (&Key::unpack(position), 0.., None);
        let mut visit = |made, after| {
            found = (numbers.next() == Some(number)).then(|| {
                (self.game.1)(Turn {
                    player,
                    before,
                    made,
                    after: &after,
                })
            });
            if found.is_some() {
                Flow::Break(())
            } else {
                Flow::Continue(())
            }
        };
        let _ = Poller::without_limits(|poller| {
            each_move(poller, &self.game.0, before, player, false, &mut visit)
        });
        found.expect("a move that was listed")
    }
}

#[inline(never)]
fn enter(graph: &mut Graph, (rules, position): (Mixed, Words), negate: bool) -> Sum {
    let family = MixedFamily(rules);
    let components = family.of(&position);
    graph.add(family, &components, negate)
}

/// The nim value of a sum of nimbers.
fn nim_sum(solver: &Solver, values: &[Value]) -> Option<u64> {
    values
        .iter()
        .try_fold(0, |sum, &g| Some(sum ^ solver.store().as_nimber(g)?))
}

/// Whether `player` wins by starting in a sum of values and at least one term, by search.
pub(crate) fn wins(
    solver: &mut Solver,
    terms: &Terms,
    values: &[Value],
    player: Player,
) -> Result<bool> {
    terms[0]
        .0
        .wins(solver, terms, values, player)
        .unwrap_or_else(|| {
            let (rules, position) = mix(None, terms);
            match nim_sum(solver, values).filter(|_| rules.is_impartial()) {
                Some(heap) => outcome::impartial_wins(solver, &rules, &[(position, false)], heap),
                None => {
                    outcome::partizan_wins(solver, &rules, &[(position, false)], values, player)
                }
            }
        })
}

fn mix(variant: Option<Variant>, terms: &Terms) -> (Mixed, Words) {
    let erased = terms
        .iter()
        .map(|(term, negated)| (term.erased(), *negated));
    Mixed::new(
        variant,
        &mut erased.map(|((rules, words), negated)| (rules, words, negated)),
    )
}

/// The variant of a sum of positions, as one position.
pub(crate) fn vary(variant: Variant, terms: Vec<(Shared, bool)>) -> Component {
    let (rules, position) = mix(Some(variant), &terms);
    let namer = move |turn: Turn<Mixed>| {
        let (index, role, number) = turn.made;
        terms[index].0.name(
            mixed::terms(turn.before).nth(index).expect("a term").words,
            role,
            number,
        )
    };
    Components::adopt(rules, position, Arc::new(namer))
}

/// The [`Host`] that makes each component of a ruleset's position a [`Component`].
pub struct Components;

impl Host for Components {
    type Component = Component;

    fn adopt<R: Ruleset>(rules: R, position: R::Position, namer: Namer<R>) -> Component {
        Component::from_searched(Arc::new(Instance {
            game: Arc::new((rules, namer)),
            position,
        }))
    }
}
