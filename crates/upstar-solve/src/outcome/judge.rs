//! What can be told of a state without searching it: who wins by its bounds, or else how good it looks.

use upstar_rules::Searchable;
use upstar_value::{ByPlayer, Player, Result, Value, Worker};

use super::gauge::{LOW, MOVE, TALL, Total};
use super::partizan::Search;
use super::state::State;

/// Whether Left wins by starting, if that takes no search; or else how good it looks for Left.
pub(super) type Judgement = std::result::Result<bool, i64>;

/// Beside bounds, what a unit of [`Searchable::static_eval`] is worth. A lead of ten possible moves counts as one move.
const PROMISE: i64 = MOVE / 80;

/// A state, perhaps with one term replaced by an option that has not been split.
pub(super) struct Sight<'a, P> {
    state: &'a State<P>,
    moved: Option<(usize, &'a P)>,
    /// The total of its values.
    values: Total,
}

impl<P> Copy for Sight<'_, P> {}

impl<P> Clone for Sight<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<'a, P> Sight<'a, P> {
    #[inline(always)]
    pub(super) fn after(self, index: usize, next: &'a P) -> Self {
        Sight {
            moved: Some((index, next)),
            ..self
        }
    }

    #[inline(always)]
    fn option_of(self, index: usize) -> Option<&'a P> {
        self.moved
            .filter(|moved| moved.0 == index)
            .map(|moved| moved.1)
    }

    /// The sum over the large components of a score, which is also told for whom they count.
    #[inline(always)]
    fn sum(self, score: impl Fn(&P, Player) -> i64) -> i64 {
        let terms = self.state.terms.iter().enumerate();
        terms
            .map(|(index, term)| {
                let role = if term.negated == Some(true) {
                    Player::Right
                } else {
                    Player::Left
                };
                score(self.option_of(index).unwrap_or(&term.position), role)
            })
            .sum()
    }
}

impl<R: Searchable> Search<'_, R> {
    #[inline(always)]
    pub(super) fn sight<'a>(
        &mut self,
        worker: &mut Worker,
        state: &'a State<R::Position>,
    ) -> Result<Sight<'a, R::Position>> {
        let mut values = self.gauge.total(worker, state.rest)?;
        for &g in &state.deep {
            values = values.plus(self.gauge.total(worker, g)?);
        }
        Ok(Sight {
            state,
            moved: None,
            values,
        })
    }

    /// The total of the bands that are best for `player`.
    #[inline(always)]
    fn bound<const HEIGHT: usize>(
        &mut self,
        worker: &mut Worker,
        sight: Sight<R::Position>,
        player: Player,
    ) -> Result<Total> {
        self.gauge.begin();
        let mut total = sight.values;
        for (index, term) in sight.state.terms.iter().enumerate() {
            let (searches, term) = (
                (self.rules, &mut self.values),
                (index, term, sight.option_of(index)),
            );
            total = total.plus(
                self.gauge
                    .add_bands::<R, HEIGHT>(worker, searches, term, player)?,
            );
        }
        Ok(total)
    }

    /// The same, unless those bands show that `player` wins when Left starts.
    #[inline]
    fn shortfall<const HEIGHT: usize>(
        &mut self,
        worker: &mut Worker,
        sight: Sight<R::Position>,
        player: Player,
    ) -> Result<Option<Total>> {
        let total = self.bound::<HEIGHT>(worker, sight, player)?;
        let left_wins = match total.left_wins() {
            _ if !total.is_known() => None,
            None => self
                .gauge
                .left_wins(worker, &sight.state.deep, sight.state.rest)?,
            known => known,
        };
        Ok((left_wins != Some(player == Player::Left)).then_some(total))
    }

    /// The lower and the upper bound.
    #[inline(never)]
    fn bounds(&mut self, worker: &mut Worker, sight: Sight<R::Position>) -> Result<[Total; 2]> {
        Ok(ByPlayer::try_from_fn(|player| self.bound::<LOW>(worker, sight, player))?.0)
    }

    #[inline(always)]
    fn static_eval(&self, sight: Sight<R::Position>) -> i64 {
        sight.sum(|position, role| role.signed(self.rules.static_eval(position).into()))
    }

    pub(super) fn judge(
        &mut self,
        worker: &mut Worker,
        state: &State<R::Position>,
    ) -> Result<Judgement> {
        if state.terms.is_empty() && state.deep.len() <= 2 {
            let needed = worker.neg(state.deep.first().copied().unwrap_or(Value::ZERO))?;
            let others = worker.add(
                state.rest,
                state.deep.get(1).copied().unwrap_or(Value::ZERO),
            )?;
            return Ok(Ok(!worker.le(others, needed)?));
        }
        let sight = self.sight(worker, state)?;
        self.weigh(worker, sight, Player::Left)
    }

    /// Judges by bounds. That of the `favourite` is tried first.
    pub(super) fn weigh(
        &mut self,
        worker: &mut Worker,
        sight: Sight<R::Position>,
        favourite: Player,
    ) -> Result<Judgement> {
        let (rules, mut totals) = (self.rules, ByPlayer::<Total>::default());
        for player in [favourite, favourite.opponent()] {
            let Some(total) = self.shortfall::<LOW>(worker, sight, player)? else {
                return Ok(Ok(player == Player::Left));
            };
            if !total.is_known() {
                let cost = sight.sum(|position, _| {
                    (4 * rules.weight(position) + 2 * rules.mobility(position)).into()
                });
                let values = sight.values.mean + i64::from(sight.values.temperature / 2);
                return Ok(Err(values + MOVE / 16 * (self.static_eval(sight) + cost)));
            }
            totals[player] = total;
        }
        self.is_bounded = true;
        // Right has just moved. The bound that can prove the move to win is always worth a closer look, and counts most.
        for player in Player::BOTH {
            if rules.has_bands()
                && self.gauge.has_tall_bands()
                && [favourite, Player::Right].contains(&player)
            {
                match self.shortfall::<TALL>(worker, sight, player)? {
                    Some(total) => totals[player] = total,
                    None => return Ok(Ok(player == Player::Left)),
                }
            }
        }
        let [lower, upper] = totals.0;
        let heat = i64::from(lower.temperature) + 2 * i64::from(upper.temperature);
        Ok(Err(
            (lower.mean + 7 * upper.mean + heat) / 8 + PROMISE * self.static_eval(sight)
        ))
    }

    /// How good it looks for Left by the cheapest upper bound alone, unless that shows Left to lose by starting.
    #[inline(always)]
    pub(super) fn glance(
        &mut self,
        worker: &mut Worker,
        sight: Sight<R::Position>,
    ) -> Result<Option<i64>> {
        let upper = self.shortfall::<LOW>(worker, sight, Player::Right)?;
        Ok(upper.map(|upper| {
            upper.mean + i64::from(upper.temperature / 4) + PROMISE * self.static_eval(sight)
        }))
    }

    /// Who seems to win when Right starts. Without bands, it is Left.
    #[inline(always)]
    pub(super) fn favourite(
        &mut self,
        worker: &mut Worker,
        sight: Sight<R::Position>,
    ) -> Result<Player> {
        if !self.rules.has_bands() {
            return Ok(Player::Left);
        }
        let [lower, upper] = self.bounds(worker, sight)?;
        let heat = i64::from(lower.temperature) + i64::from(upper.temperature);
        Ok(if lower.mean + upper.mean < heat {
            Player::Right
        } else {
            Player::Left
        })
    }

    /// How good a state looks for Left, who is to move, by the bounds on each side of it.
    pub(super) fn estimate(
        &mut self,
        worker: &mut Worker,
        state: &State<R::Position>,
    ) -> Result<i64> {
        let sight = self.sight(worker, state)?;
        let [lower, upper] = self.bounds(worker, sight)?;
        Ok(3 * lower.mean
            + 5 * upper.mean
            + i64::from(lower.temperature)
            + 2 * i64::from(upper.temperature))
    }
}
