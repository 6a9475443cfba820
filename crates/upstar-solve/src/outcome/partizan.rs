//! The search for who wins a sum of partizan components.
//!
//! Small components are replaced by their values. A state is always seen with Left to move, so it is
//! negated at each turn. Its number is no part of its key: the record has the least number with which
//! it is known to be won, and the greatest with which it is lost.

use smallvec::SmallVec;
use upstar_rules::{Key, Searchable};
use upstar_value::table::hash;
use upstar_value::{Num, Player, Result, Store, Value, Worker, Working};

use super::gauge::Gauge;
use super::judge::Sight;
use super::state::{State, StateKey, Term};
use super::{Record, Step, Stop, Team};
use crate::value_search::{self, Known};

/// How many of the likeliest moves are looked up before any is searched.
const MOST_PROBED: usize = 5;
/// With bands, how many of a likely winner's moves are judged in full before any is searched.
const SHORTLIST: usize = 8;
/// A position with more moves is rare and costly to search, so all of them are.
const MOST_SHORTENED: usize = 32;
/// Added to the looks of a move that is not on the shortlist.
const UNJUDGED: i64 = 1 << 60;
const IS_WON: u8 = 1;
const IS_LOST: u8 = 2;

/// The two numbers of a record: won with this or more, and lost with this or less.
#[inline(always)]
fn numbers(record: Record) -> [Num; 2] {
    [record.data >> 32, record.data & 0xffff_ffff]
        .map(|half| Value::from_bits(half << 32).less_stop().1)
}

#[inline(always)]
fn verdict(store: &Store, record: Record, number: Num) -> Option<bool> {
    let [won, lost] = numbers(record);
    match record.flags {
        flags if flags & IS_WON != 0 && store.num_cmp(number, won).is_ge() => Some(true),
        flags if flags & IS_LOST != 0 && store.num_cmp(number, lost).is_le() => Some(false),
        _ => None,
    }
}

/// A move, as the opponent sees it.
#[derive(Clone)]
enum Change<P> {
    Term(usize, P),
    Deep(usize, Value),
    Rest(Value),
}

pub(super) struct Search<'a, R: Searchable> {
    pub(super) rules: &'a R,
    pub(super) values: value_search::Search<'a, R>,
    /// Whether the values of large components are being found too, and so are worth looking up.
    pub(super) finds_values: bool,
    /// After this step of the worker, the search gives up.
    pub(super) last_step: u64,
    team: Team<'a>,
    pub(super) gauge: Gauge<R::Position>,
    /// Whether the ruleset has bands. Its positions then cost so much that every move is worth looking up.
    pub(super) is_bounded: bool,
    /// A stack of moves, each with how good it looks for the opponent.
    moves: Vec<(i64, Change<R::Position>)>,
    /// States that are about to be looked up, with their hashes and keys.
    probes: Vec<(State<R::Position>, u64, StateKey)>,
    options: Vec<R::Position>,
    parts: Vec<R::Position>,
}

impl<'a, R: Searchable> Search<'a, R> {
    pub(super) fn new(worker: &Worker, rules: &'a R, known: &'a Known, team: Team<'a>) -> Self {
        let values = value_search::Search::new(worker, rules, known);
        Search {
            rules,
            values,
            finds_values: false,
            last_step: u64::MAX,
            team,
            gauge: Gauge::new(team.table.room(), worker.budget()),
            is_bounded: false,
            moves: Vec::new(),
            probes: Vec::new(),
            options: Vec::new(),
            parts: Vec::new(),
        }
    }

    pub(super) fn start(
        &mut self,
        worker: &mut Worker,
        terms: &[(R::Position, bool)],
        values: &[Value],
        player: Player,
    ) -> Step<bool> {
        let mut state = State::new();
        terms.iter().try_for_each(|(position, negated)| {
            self.add_position(worker, &mut state, position, *negated)
        })?;
        values
            .iter()
            .try_for_each(|&g| state.add_value(worker, g))?;
        let state = if player == Player::Left {
            state
        } else {
            state.negative(worker)?
        };
        self.decide(worker, &state, false)
            .map(|is_won| is_won == Some(true))
    }

    /// Like [`Search::wins`], for a state that has not been judged.
    pub(super) fn decide(
        &mut self,
        worker: &mut Worker,
        state: &State<R::Position>,
        may_put_off: bool,
    ) -> Step<Option<bool>> {
        self.moves.clear();
        match self.judge(worker, state)? {
            Ok(is_won) => Ok(Some(is_won)),
            Err(_) => self.wins(worker, state, may_put_off && self.team.is_shared),
        }
    }

    pub(super) fn add_position(
        &mut self,
        worker: &mut Worker,
        state: &mut State<R::Position>,
        position: &R::Position,
        negated: bool,
    ) -> Result<()> {
        let rules = self.rules;
        worker.spend((2 + state.terms.len() + position.length()) as u64)?;
        rules.split(position, |part| self.parts.push(part));
        while let Some(part) = self.parts.pop() {
            let (position, flipped) = rules.normalize(part);
            let value = if rules.is_small(&position) || rules.solitaire(&position).is_some() {
                self.values.may_forget = rules.is_small(&position);
                Some(self.values.component(worker, &position)?)
            } else {
                self.finds_values
                    .then(|| self.values.look_up(&position))
                    .flatten()
            };
            if let Some(value) = value {
                let value = if negated != flipped {
                    worker.neg(value)?
                } else {
                    value
                };
                state.add_value(worker, value)?;
            } else {
                let negated = (!rules.is_own_negative(&position)).then_some(negated != flipped);
                state.add_term(Term {
                    hash: position.with_words(hash),
                    position,
                    negated,
                });
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn after(
        &mut self,
        worker: &mut Worker,
        before: &State<R::Position>,
        change: &Change<R::Position>,
    ) -> Result<State<R::Position>> {
        let mut state = State {
            deep: SmallVec::from_slice(&before.deep),
            rest: before.rest,
            ..State::new()
        };
        let moved = if let Change::Term(index, _) = change {
            *index
        } else {
            usize::MAX
        };
        (0..before.terms.len())
            .filter(|&index| index != moved)
            .for_each(|index| state.terms.push(before.terms[index].clone()));
        match change {
            Change::Term(index, next) => self.add_position(
                worker,
                &mut state,
                next,
                before.terms[*index].negated == Some(true),
            )?,
            Change::Deep(index, option) => {
                state.deep.remove(*index);
                state.add_value(worker, *option)?;
            }
            Change::Rest(rest) => state.rest = *rest,
        }
        Ok(state)
    }

    #[inline(always)]
    fn look_up(
        &self,
        worker: &Worker,
        state: &State<R::Position>,
        hash: u64,
        key: &[u64],
    ) -> Option<bool> {
        verdict(
            worker.store(),
            self.team.table.get(hash, key).filter(|_| !key.is_empty())?,
            state.rest.less_stop().1,
        )
    }

    /// Whether Left wins by starting; or, if `may_put_off`, nothing when another thread is busy with it.
    fn wins(
        &mut self,
        worker: &mut Worker,
        state: &State<R::Position>,
        may_put_off: bool,
    ) -> Step<Option<bool>> {
        let (
            key,
            Team {
                table, is_shared, ..
            },
        ) = (state.key(), self.team);
        let (hash, start, bottom) = (hash(&key), worker.steps(), self.moves.len());
        match self.look_up(worker, state, hash, &key) {
            None if start > self.last_step => return Err(Stop::Spent),
            None if !may_put_off || !table.is_busy(hash) => self.team.go_on()?,
            known => return Ok(known),
        }
        is_shared.then(|| table.set_busy(hash, true));
        let held = self.values.listing.held;
        let is_won = worker.deeper(|worker| self.has_winning_move(worker, state))?;
        is_shared.then(|| table.set_busy(hash, false));
        self.moves.truncate(bottom);
        self.values.listing.held = held;
        let number = Value::number(state.rest.less_stop().1).to_bits() >> 32;
        table.update(hash, &key, worker.steps() - start, |old| {
            match (old.unwrap_or_default(), is_won) {
                (Record { flags, data }, true) => Record {
                    flags: flags | IS_WON,
                    data: number << 32 | data & 0xffff_ffff,
                },
                (Record { flags, data }, false) => Record {
                    flags: flags | IS_LOST,
                    data: data >> 32 << 32 | number,
                },
            }
        });
        Ok(Some(is_won))
    }

    /// Leaves in `options` only the likeliest, by the cheapest bound, and lists the others unjudged. Says whether
    /// that bound shows one to win, as it most often does.
    fn shortlist(
        &mut self,
        worker: &mut Worker,
        whole: Sight<R::Position>,
        index: usize,
    ) -> Result<bool> {
        let bottom = self.moves.len();
        worker.spend(self.options.len() as u64)?;
        while let Some(next) = self.options.pop() {
            let Some(looks) = self.glance(worker, whole.after(index, &next))? else {
                return Ok(true);
            };
            self.moves
                .push((UNJUDGED + looks, Change::Term(index, next)));
        }
        self.moves[bottom..].sort_unstable_by_key(|(looks, _)| *looks);
        let end = self.moves.len().min(bottom + SHORTLIST);
        self.options.extend(
            self.moves
                .drain(bottom..end)
                .rev()
                .filter_map(|(_, change)| match change {
                    Change::Term(_, next) => Some(next),
                    _ => None,
                }),
        );
        Ok(false)
    }

    /// Lists those of Right's moves in `negative` that bounds do not settle, and says whether they show one to win.
    #[inline(always)]
    fn list_moves(&mut self, worker: &mut Worker, negative: &State<R::Position>) -> Result<bool> {
        let whole = self.sight(worker, negative)?;
        let favourite = self.favourite(worker, whole)?;
        for (index, term) in negative.terms.iter().enumerate() {
            if negative.terms[..index]
                .iter()
                .any(|other| other.position == term.position && other.negated == term.negated)
            {
                continue;
            }
            self.options.clear();
            let player = if term.negated == Some(true) {
                Player::Left
            } else {
                Player::Right
            };
            self.values
                .listing
                .moves(worker, self.rules, (&term.position, player), |next| {
                    self.options.push(next)
                })?;
            if favourite == Player::Right
                && self.options.len() <= MOST_SHORTENED
                && self.shortlist(worker, whole, index)?
            {
                return Ok(true);
            }
            while let Some(next) = self.options.pop() {
                worker.spend(negative.terms.len() as u64)?;
                match self.weigh(worker, whole.after(index, &next), favourite)? {
                    Ok(false) => return Ok(true),
                    Ok(true) => {}
                    Err(looks) => self.moves.push((looks, Change::Term(index, next))),
                }
            }
        }
        let mut others = Vec::new();
        for (index, &g) in negative
            .deep
            .iter()
            .enumerate()
            .filter(|&(index, g)| !negative.deep[..index].contains(g))
        {
            others.extend(
                worker
                    .options(g, Player::Right)?
                    .into_iter()
                    .map(|option| Change::Deep(index, option)),
            );
        }
        // A large component may turn out to be a number, so a move in a number cannot be ruled out.
        if negative.rest != Value::ZERO {
            others.extend(
                worker
                    .options(negative.rest, Player::Right)?
                    .into_iter()
                    .map(Change::Rest),
            );
        }
        for change in others {
            let state = self.after(worker, negative, &change)?;
            match self.judge(worker, &state)? {
                Ok(false) => return Ok(true),
                Ok(true) => {}
                Err(looks) => self.moves.push((looks, change)),
            }
        }
        Ok(false)
    }

    /// Looks up the likeliest moves, and judges again those that split. Says whether one is found to win.
    #[inline(always)]
    fn probe(
        &mut self,
        worker: &mut Worker,
        negative: &State<R::Position>,
        bottom: usize,
    ) -> Result<bool> {
        let mut probes = std::mem::take(&mut self.probes);
        probes.clear();
        for place in (bottom..self.moves.len()).take(if self.is_bounded {
            usize::MAX
        } else {
            MOST_PROBED
        }) {
            let state = self.after(worker, negative, &self.moves[place].1.clone())?;
            let key = state.key();
            let hash = hash(&key);
            self.team.table.prefetch(hash, key.len());
            probes.push((state, hash, key));
        }
        let mut is_won = false;
        for (place, (state, hash, key)) in (bottom..).zip(&probes) {
            let has_split = state.terms.len() != negative.terms.len()
                || state.rest != negative.rest
                || state.deep.len() != negative.deep.len();
            self.moves[place].0 = match self
                .look_up(worker, state, *hash, key)
                .map(Ok)
                .map_or_else(
                    || {
                        if has_split {
                            self.judge(worker, state)
                        } else {
                            Ok(Err(self.moves[place].0))
                        }
                    },
                    Ok,
                )? {
                Ok(false) => {
                    is_won = true;
                    break;
                }
                Ok(true) => i64::MAX,
                Err(looks) => looks,
            };
        }
        self.probes = probes;
        Ok(is_won)
    }

    #[inline(always)]
    fn has_winning_move(&mut self, worker: &mut Worker, state: &State<R::Position>) -> Step<bool> {
        worker.counters.positions += 1;
        let (bottom, negative) = (self.moves.len(), state.negative(worker)?);
        if self.list_moves(worker, &negative)? {
            return Ok(true);
        }
        self.moves[bottom..].sort_unstable_by_key(|(looks, _)| *looks);
        if self.probe(worker, &negative, bottom)? {
            return Ok(true);
        }
        self.moves[bottom..].sort_unstable_by_key(|(looks, _)| *looks);
        let (mut next, end) = (bottom, self.moves.len());
        while let Some((looks, change)) = self.moves.get(next).cloned() {
            next += 1;
            if looks == i64::MAX {
                continue;
            }
            // The first move is likely to win, so threads share it. They spread over the others.
            let state = self.after(worker, &negative, &change)?;
            let settled = if state.terms.is_empty() || looks > UNJUDGED / 2 {
                self.judge(worker, &state)?.ok()
            } else {
                None
            };
            match settled.map_or_else(
                || {
                    self.wins(
                        worker,
                        &state,
                        self.team.is_shared && (bottom + 2..=end).contains(&next),
                    )
                },
                |known| Ok(Some(known)),
            )? {
                Some(false) => return Ok(true),
                Some(true) => {}
                None => self.moves.push((looks, change)),
            }
        }
        Ok(false)
    }
}
