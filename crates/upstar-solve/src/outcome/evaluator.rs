//! What can be told of a state without searching it: the values of its small components, who wins
//! by its bounds, or else a score that orders the moves.
//!
//! Every verdict and score here is for Left moving first. The weights in the scores are heuristic.
//! They change how many nodes a search takes, which the fingerprint tests show, but never an
//! answer.

use smallvec::SmallVec;
use upstar_rules::{Key, Searchable};
use upstar_value::table::hash;
use upstar_value::{ByPlayer, Player, Result, Worker};

use super::band_sum::{ONE_MOVE, SumBound};
use super::bands::{BandBounds, LOW, TALL, TermView};
use super::state::{Sign, State, StateMove, Term};
use crate::scheduler::Threading;
use crate::value_search::{ValueSearch, ValueTable};

/// Without bounds, a unit of the ruleset's static evaluation is what it says: a sixteenth of a
/// move.
const STATIC_EVAL_ALONE: i64 = ONE_MOVE / 16;
/// Beside bounds it mostly breaks ties.
const STATIC_EVAL_BESIDE_BOUNDS: i64 = ONE_MOVE / 80;
/// Without bounds, states that are cheap to search come first. These are the penalties, in units of
/// static evaluation, for each unit of a component's weight and of its mobility.
const WEIGHT_PENALTY: u32 = 4;
const MOBILITY_PENALTY: u32 = 2;

/// How the lower and the upper bound are blended into a score. The weights are in eighths.
struct Blend {
    lower_mean: i64,
    upper_mean: i64,
    /// Left is to move, and so gains from heat.
    lower_temperature: i64,
    upper_temperature: i64,
}

impl Blend {
    /// For the moves of a search for the winner. Right has just moved, and only the upper bound can
    /// prove that move to win, so it counts most.
    const MOVE_ORDER: Blend = Blend {
        lower_mean: 1,
        upper_mean: 7,
        lower_temperature: 1,
        upper_temperature: 2,
    };
    /// For a guess at which option has the best value, where the bounds count more evenly.
    const OPTION_ORDER: Blend = Blend {
        lower_mean: 3,
        upper_mean: 5,
        lower_temperature: 1,
        upper_temperature: 2,
    };

    #[inline]
    fn eighths(&self, ByPlayer([lower, upper]): ByPlayer<SumBound>) -> i64 {
        self.lower_mean * lower.mean
            + self.upper_mean * upper.mean
            + self.lower_temperature * i64::from(lower.temperature)
            + self.upper_temperature * i64::from(upper.temperature)
    }
}

/// What is known of a state when Left starts.
#[derive(Clone, Copy)]
pub(super) enum Verdict {
    Won,
    Lost,
    /// It takes a search. The higher the score, the better it looks for Left.
    Open {
        ordering_score: i64,
    },
}

impl Verdict {
    #[inline]
    pub(super) fn decided(left_wins: bool) -> Verdict {
        if left_wins {
            Verdict::Won
        } else {
            Verdict::Lost
        }
    }
}

/// What one player's bound shows.
enum BoundTest {
    /// That player wins when Left starts.
    Wins,
    Inconclusive(SumBound),
}

/// A state, perhaps with one term replaced by an option. Bounds need no split and no normal form,
/// so most moves are judged through this without ever being made.
pub(super) struct StateView<'a, P> {
    state: &'a State<P>,
    /// The index of the term, and its option.
    moved: Option<(usize, &'a P)>,
    values_bound: SumBound,
}

impl<P> Copy for StateView<'_, P> {}

impl<P> Clone for StateView<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<'a, P> StateView<'a, P> {
    #[inline]
    pub(super) fn after(self, index: usize, option: &'a P) -> Self {
        StateView {
            moved: Some((index, option)),
            ..self
        }
    }

    #[inline(always)]
    fn terms(self) -> impl Iterator<Item = TermView<'a, P>> {
        let terms = self.state.terms.iter().enumerate();
        terms.map(move |(index, term)| TermView {
            index,
            term,
            option: match self.moved {
                Some((moved, option)) if moved == index => Some(option),
                _ => None,
            },
        })
    }

    /// Adds up a score of each large component, which is also told its sign.
    #[inline(always)]
    fn total(self, score: impl Fn(&P, Sign) -> i64) -> i64 {
        self.terms()
            .map(|view| score(view.option.unwrap_or(&view.term.position), view.term.sign))
            .sum()
    }
}

/// One thread's means of building states and judging them.
pub(super) struct Evaluator<'a, R: Searchable> {
    rules: &'a R,
    pub(super) values: ValueSearch<'a, R>,
    bands: BandBounds<R::Position>,
    /// Whether the values of large components are being found too, and so are worth looking up.
    pub(super) looks_up_large_values: bool,
    /// Whether some state has had both of its bounds.
    pub(super) has_found_bounds: bool,
    /// The components of the position that is being added to a state.
    components: Vec<R::Position>,
}

impl<'a, R: Searchable> Evaluator<'a, R> {
    pub(super) fn new(
        worker: &Worker,
        rules: &'a R,
        values: &'a ValueTable,
        table_capacity: usize,
    ) -> Self {
        Evaluator {
            rules,
            // Values are cheap here, so threads do not steer each other away from them.
            values: ValueSearch::new(worker, rules, values, Threading::Alone),
            bands: BandBounds::new(table_capacity, worker.budget()),
            looks_up_large_values: false,
            has_found_bounds: false,
            components: Vec::new(),
        }
    }

    /// Adds a position, or its negative, to a state. Small components go in as their values.
    pub(super) fn add_position(
        &mut self,
        worker: &mut Worker,
        state: &mut State<R::Position>,
        position: &R::Position,
        negated: bool,
    ) -> Result<()> {
        let rules = self.rules;
        worker.spend((2 + state.terms.len() + position.length()) as u64)?;
        rules.split(position, |component| self.components.push(component));
        while let Some(component) = self.components.pop() {
            let normal_form = rules.normalize(component);
            let position = normal_form.game;
            let negated = negated != normal_form.negated;
            let value = if rules.is_small(&position) || rules.solitaire(&position).is_some() {
                Some(self.values.leaf_value(worker, &position)?)
            } else if self.looks_up_large_values {
                self.values.look_up(&position)
            } else {
                None
            };
            if let Some(value) = value {
                let value = if negated { worker.neg(value)? } else { value };
                state.values.add(worker, value)?;
                continue;
            }
            let sign = if rules.is_own_negative(&position) {
                Sign::Either
            } else if negated {
                Sign::Minus
            } else {
                Sign::Plus
            };
            state.add_term(Term {
                hash: position.with_words(hash),
                position,
                sign,
            });
        }
        Ok(())
    }

    /// The state after a move.
    #[inline]
    pub(super) fn play(
        &mut self,
        worker: &mut Worker,
        before: &State<R::Position>,
        made: &StateMove<R::Position>,
    ) -> Result<State<R::Position>> {
        let mut state = State {
            terms: SmallVec::new(),
            values: before.values.clone(),
        };
        match made {
            StateMove::InTerm { index, option } => {
                for (other, term) in before.terms.iter().enumerate() {
                    if other != *index {
                        state.terms.push(term.clone());
                    }
                }
                let negated = before.terms[*index].sign == Sign::Minus;
                self.add_position(worker, &mut state, option, negated)?;
            }
            StateMove::InValues(made) => {
                state.terms = before.terms.clone();
                state.values.play(worker, *made)?;
            }
        }
        Ok(state)
    }

    #[inline(always)]
    pub(super) fn view<'s>(
        &mut self,
        worker: &mut Worker,
        state: &'s State<R::Position>,
    ) -> Result<StateView<'s, R::Position>> {
        Ok(StateView {
            state,
            moved: None,
            values_bound: self.bands.sum.values_bound(worker, &state.values)?,
        })
    }

    /// The bound from the bands that are best for `player`: the lower bound for Left, and the upper
    /// for Right.
    #[inline(always)]
    fn bound<const HEIGHT: usize>(
        &mut self,
        worker: &mut Worker,
        view: StateView<R::Position>,
        player: Player,
    ) -> Result<SumBound> {
        self.bands.sum.clear();
        let mut bound = view.values_bound;
        for term in view.terms() {
            let values = &mut self.values;
            let bands = self
                .bands
                .add_bands::<R, HEIGHT>(worker, values, term, player)?;
            bound = bound.plus(bands);
        }
        Ok(bound)
    }

    /// Whether `player` wins even the sum of those bands: by their means and temperatures if they
    /// tell, and otherwise by their exact values.
    #[inline]
    fn test_bound<const HEIGHT: usize>(
        &mut self,
        worker: &mut Worker,
        view: StateView<R::Position>,
        player: Player,
    ) -> Result<BoundTest> {
        let bound = self.bound::<HEIGHT>(worker, view, player)?;
        if !bound.is_known() {
            return Ok(BoundTest::Inconclusive(bound));
        }
        let left_wins = match bound.left_wins() {
            None => self.bands.sum.left_wins_with(worker, &view.state.values)?,
            known => known,
        };
        if left_wins == Some(player == Player::Left) {
            Ok(BoundTest::Wins)
        } else {
            Ok(BoundTest::Inconclusive(bound))
        }
    }

    /// The lower and the upper bound, from low bands.
    #[inline(never)]
    fn both_bounds(
        &mut self,
        worker: &mut Worker,
        view: StateView<R::Position>,
    ) -> Result<ByPlayer<SumBound>> {
        ByPlayer::try_from_fn(|player| self.bound::<LOW>(worker, view, player))
    }

    #[inline(always)]
    fn static_eval(&self, view: StateView<R::Position>) -> i64 {
        view.total(|position, sign| {
            let eval = i64::from(self.rules.static_eval(position));
            sign.role(Player::Left).signed(eval)
        })
    }

    /// Judges a state by its values if it has nothing else, and otherwise by bounds.
    pub(super) fn judge(
        &mut self,
        worker: &mut Worker,
        state: &State<R::Position>,
    ) -> Result<Verdict> {
        if state.terms.is_empty()
            && let Some(left_wins) = state.values.left_wins(worker)?
        {
            return Ok(Verdict::decided(left_wins));
        }
        let view = self.view(worker, state)?;
        self.judge_by_bounds(worker, view, Player::Left)
    }

    /// Judges by bounds. That of the `favourite` is the likelier to decide, and is tried first.
    pub(super) fn judge_by_bounds(
        &mut self,
        worker: &mut Worker,
        view: StateView<R::Position>,
        favourite: Player,
    ) -> Result<Verdict> {
        let mut bounds = ByPlayer::<SumBound>::default();
        for player in [favourite, favourite.opponent()] {
            match self.test_bound::<LOW>(worker, view, player)? {
                BoundTest::Wins => return Ok(Verdict::decided(player == Player::Left)),
                BoundTest::Inconclusive(bound) if bound.is_known() => bounds[player] = bound,
                BoundTest::Inconclusive(_) => {
                    let ordering_score = self.score_without_bounds(view);
                    return Ok(Verdict::Open { ordering_score });
                }
            }
        }
        self.has_found_bounds = true;

        if self.rules.has_bands() && self.bands.uses_tall_bands() {
            // Right has just moved, so Right's bound is always worth a closer look.
            for player in Player::BOTH {
                if player != favourite && player != Player::Right {
                    continue;
                }
                match self.test_bound::<TALL>(worker, view, player)? {
                    BoundTest::Wins => return Ok(Verdict::decided(player == Player::Left)),
                    BoundTest::Inconclusive(bound) => bounds[player] = bound,
                }
            }
        }
        let ordering_score = Blend::MOVE_ORDER.eighths(bounds) / 8
            + STATIC_EVAL_BESIDE_BOUNDS * self.static_eval(view);
        Ok(Verdict::Open { ordering_score })
    }

    #[inline]
    fn score_without_bounds(&self, view: StateView<R::Position>) -> i64 {
        let rules = self.rules;
        let cost = view.total(|position, _| {
            let weight = WEIGHT_PENALTY * rules.weight(position);
            i64::from(weight + MOBILITY_PENALTY * rules.mobility(position))
        });
        let values = view.values_bound.mean + i64::from(view.values_bound.temperature / 2);
        values + STATIC_EVAL_ALONE * (self.static_eval(view) + cost)
    }

    /// Judges by the cheapest upper bound alone, which can show only that Left loses.
    #[inline(always)]
    pub(super) fn judge_by_upper_bound(
        &mut self,
        worker: &mut Worker,
        view: StateView<R::Position>,
    ) -> Result<Verdict> {
        let BoundTest::Inconclusive(upper) = self.test_bound::<LOW>(worker, view, Player::Right)?
        else {
            return Ok(Verdict::Lost);
        };
        let ordering_score = upper.mean
            + i64::from(upper.temperature / 4)
            + STATIC_EVAL_BESIDE_BOUNDS * self.static_eval(view);
        Ok(Verdict::Open { ordering_score })
    }

    /// Who seems to win when Right starts. Without bands, it is Left.
    #[inline]
    pub(super) fn favourite(
        &mut self,
        worker: &mut Worker,
        view: StateView<R::Position>,
    ) -> Result<Player> {
        if !self.rules.has_bands() {
            return Ok(Player::Left);
        }
        // By starting, Right gains about the temperature. Both bounds count alike.
        let ByPlayer([lower, upper]) = self.both_bounds(worker, view)?;
        let heat = i64::from(lower.temperature) + i64::from(upper.temperature);
        if lower.mean + upper.mean < heat {
            Ok(Player::Right)
        } else {
            Ok(Player::Left)
        }
    }

    /// A score for Left by which to compare the values of options.
    pub(super) fn option_score(
        &mut self,
        worker: &mut Worker,
        state: &State<R::Position>,
    ) -> Result<i64> {
        let view = self.view(worker, state)?;
        Ok(Blend::OPTION_ORDER.eighths(self.both_bounds(worker, view)?))
    }
}
