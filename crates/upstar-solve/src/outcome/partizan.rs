//! The search for who wins a sum of partizan components.
//!
//! Small components are replaced by their values, and a component cancels its negative. Shallow values
//! are added up; deep ones stay apart, since their sums are far larger than they are. A state is always
//! seen with Left to move, so it is negated at each turn. Its number is no part of its key: the record
//! has the least number with which it is known to be won, and the greatest with which it is lost.

use smallvec::SmallVec;
use upstar_rules::{Flow, Key, Ruleset, tune};
use upstar_value::table::hash;
use upstar_value::{Halt, Limit, Num, Player, Result, Store, Value, Worker, Working};

use super::gauge::{Gauge, MOVE, Total};
use super::{Record, Step, Team};
use crate::value_search::{self, Known};

/// Values are added while their depths total no more than this.
const DEEPEST_SUM: u32 = 4;
/// Signs take a bit each in the first word of a key.
const MOST_KEYED_TERMS: usize = 24;
const IS_WON: u8 = 1;
const IS_LOST: u8 = 2;

/// A large component in normal form.
#[derive(Clone)]
struct Term<P> {
    position: P,
    hash: u64,
    /// Nothing, if it is its own negative.
    negated: Option<bool>,
}

#[derive(Clone)]
struct State<P> {
    /// In order of their hashes.
    terms: SmallVec<[Term<P>; 2]>,
    /// Deep values, less their Left stops, in order.
    deep: SmallVec<[Value; 2]>,
    /// The sum of everything else.
    rest: Value,
}

type StateKey = SmallVec<[u64; 12]>;

impl<P: Key> State<P> {
    #[inline]
    fn add_value(&mut self, worker: &mut Worker, g: Value) -> Result<()> {
        let (store, (shape, stop)) = (worker.store(), g.less_stop());
        let depth = store.depth(g);
        if depth == 0 || depth + store.depth(self.rest) <= tune(7, DEEPEST_SUM) {
            self.rest = worker.add(self.rest, g)?;
            return Ok(());
        }
        let (negative, shift) = worker.neg(shape)?.less_stop();
        match self.deep.iter().position(|&other| other == negative) {
            Some(twin) => {
                self.deep.remove(twin);
                self.rest = store.translate(self.rest, store.num_sub(stop, shift));
            }
            None => {
                self.deep.insert(self.deep.partition_point(|other| other.to_bits() < shape.to_bits()), shape);
                self.rest = store.translate(self.rest, stop);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add_term(&mut self, term: Term<P>) {
        match self.terms.iter().position(|other| {
            other.position == term.position && other.negated == term.negated.map(|negated| !negated)
        }) {
            Some(twin) => drop(self.terms.remove(twin)),
            None => self.terms.insert(self.terms.partition_point(|other| other.hash < term.hash), term),
        }
    }

    fn negative(&self, worker: &mut Worker) -> Result<State<P>> {
        let terms = self
            .terms
            .iter()
            .map(|term| Term { negated: term.negated.map(|negated| !negated), ..term.clone() });
        let mut negative =
            State { terms: terms.collect(), deep: SmallVec::new(), rest: worker.neg(self.rest)? };
        for &g in &self.deep {
            let (shape, stop) = worker.neg(g)?.less_stop();
            negative.deep.push(shape);
            negative.rest = worker.store().translate(negative.rest, stop);
        }
        negative.deep.sort_unstable_by_key(|g| g.to_bits());
        Ok(negative)
    }

    /// A word with the shape of the rest, the number of terms and their signs; the terms; and the deep
    /// shapes, two to a word. It is empty if there are too many terms.
    #[inline(always)]
    fn key(&self) -> StateKey {
        if self.terms.len() > MOST_KEYED_TERMS {
            return StateKey::new();
        }
        let signs =
            self.terms.iter().fold(1, |signs, term| signs << 1 | u64::from(term.negated == Some(true)));
        let mut key = StateKey::new();
        key.push(signs << 32 | self.rest.less_stop().0.to_bits());
        for term in &self.terms {
            key.extend((P::WORDS == 0).then(|| term.position.length() as u64));
            term.position.with_words(|words| key.extend(words.iter().copied()));
        }
        key.extend(self.deep.chunks(2).map(|pair| pair.iter().fold(0, |word, g| word << 32 | g.to_bits())));
        key
    }
}

/// The two numbers of a record: won with this or more, and lost with this or less.
#[inline(always)]
fn numbers(record: Record) -> [Num; 2] {
    [record.data >> 32, record.data & 0xffff_ffff].map(|half| Value::from_bits(half << 32).less_stop().1)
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

/// A move, as the state that the opponent gets.
struct Child<P> {
    state: State<P>,
    key: StateKey,
    hash: u64,
}

pub(super) struct Search<'a, R: Ruleset> {
    rules: &'a R,
    values: value_search::Search<'a, R>,
    team: Team<'a>,
    gauge: Gauge<R::Position>,
    children: Vec<Child<R::Position>>,
    /// A stack of indices of children, each with how good it looks for the opponent.
    order: Vec<(i64, usize)>,
    options: Vec<R::Position>,
    parts: Vec<R::Position>,
}

impl<'a, R: Ruleset> Search<'a, R> {
    pub(super) fn new(worker: &Worker, rules: &'a R, known: &'a Known, team: Team<'a>) -> Self {
        let values = value_search::Search::new(worker, rules, known);
        Search {
            rules,
            values,
            team,
            gauge: Gauge::new(),
            children: Vec::new(),
            order: Vec::new(),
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
        let mut state = State { terms: SmallVec::new(), deep: SmallVec::new(), rest: Value::ZERO };
        terms
            .iter()
            .try_for_each(|(position, negated)| self.add_position(worker, &mut state, position, *negated))?;
        values.iter().try_for_each(|&g| state.add_value(worker, g))?;
        let state = if player == Player::Left { state } else { state.negative(worker)? };
        match self.judge(worker, &state)? {
            Ok(is_won) => Ok(is_won),
            Err(_) => self.wins(worker, &Child { hash: hash(&state.key()), key: state.key(), state }),
        }
    }

    fn add_position(
        &mut self,
        worker: &mut Worker,
        state: &mut State<R::Position>,
        position: &R::Position,
        negated: bool,
    ) -> Result<()> {
        let rules = self.rules;
        rules.split(position, |part| self.parts.push(part));
        while let Some(part) = self.parts.pop() {
            let (position, flipped) = rules.normalize(part);
            if rules.is_small(&position) || rules.solitaire(&position).is_some() {
                let value = self.values.component(worker, &position)?;
                let value = if negated != flipped { worker.neg(value)? } else { value };
                state.add_value(worker, value)?;
            } else {
                let negated = (!rules.is_own_negative(&position)).then_some(negated != flipped);
                state.add_term(Term { hash: position.with_words(hash), position, negated });
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn look_up(&self, worker: &Worker, child: &Child<R::Position>) -> Option<bool> {
        verdict(
            worker.store(),
            self.team.table.get(child.hash, &child.key).filter(|_| !child.key.is_empty())?,
            child.state.rest.less_stop().1,
        )
    }

    /// Whether Left wins by starting, if that takes no search; or else how good it looks for Left.
    fn judge(
        &mut self,
        worker: &mut Worker,
        state: &State<R::Position>,
    ) -> Result<std::result::Result<bool, i64>> {
        if state.terms.is_empty() && state.deep.len() <= 2 {
            let needed = worker.neg(state.deep.first().copied().unwrap_or(Value::ZERO))?;
            let others = worker.add(state.rest, state.deep.get(1).copied().unwrap_or(Value::ZERO))?;
            return Ok(Ok(!worker.le(others, needed)?));
        }
        let (mut values, mut is_bounded, rules) = (Total::default(), true, self.rules);
        for &g in state.deep.iter().chain([&state.rest]) {
            let reading = self.gauge.read(worker, g)?;
            is_bounded &= reading.map(|reading| values.add(reading)).is_some();
        }
        let mut looks = 0;
        for player in Player::BOTH {
            let mut total = values.clone();
            for term in &state.terms {
                let term = (&term.position, term.negated == Some(true));
                is_bounded = is_bounded
                    && self.gauge.add_bands(worker, (rules, &mut self.values), term, player, &mut total)?;
            }
            if !is_bounded {
                break;
            } else if total.left_wins(worker)? == Some(player == Player::Left) {
                return Ok(Ok(player == Player::Left));
            }
            looks += (total.mean + total.temperature * i64::from(tune(8, 4)) / 8) / 2;
        }
        if !is_bounded {
            looks = values.mean + values.temperature / 2;
            for term in &state.terms {
                let promise = if term.negated == Some(true) {
                    -rules.promise(&term.position)
                } else {
                    rules.promise(&term.position)
                };
                looks += MOVE / 16
                    * (i64::from(promise)
                        + i64::from(
                            tune(2, 2) * rules.weight(&term.position)
                                + tune(3, 2) * rules.bustle(&term.position),
                        ));
            }
        }
        Ok(Err(looks))
    }

    fn wins(&mut self, worker: &mut Worker, node: &Child<R::Position>) -> Step<bool> {
        if let Some(known) = self.look_up(worker, node) {
            return Ok(known);
        }
        self.team.go_on()?;
        let (start, first, bottom) = (worker.steps(), self.children.len(), self.order.len());
        let is_won = worker.deeper(|worker| self.has_winning_move(worker, &node.state))?;
        self.children.truncate(first);
        self.order.truncate(bottom);
        let number = Value::number(node.state.rest.less_stop().1).to_bits() >> 32;
        self.team.table.update(node.hash, &node.key, worker.steps() - start, |old| {
            match (old.unwrap_or_default(), is_won) {
                (Record { flags, data }, true) => {
                    Record { flags: flags | IS_WON, data: number << 32 | data & 0xffff_ffff }
                }
                (Record { flags, data }, false) => {
                    Record { flags: flags | IS_LOST, data: data >> 32 << 32 | number }
                }
            }
        });
        Ok(is_won)
    }

    #[inline(always)]
    fn push(&mut self, state: State<R::Position>) {
        let key = state.key();
        let hash = hash(&key);
        self.team.table.prefetch(hash, key.len());
        self.children.push(Child { state, key, hash });
    }

    /// Lists Left's moves, which are Right's in `negative`.
    #[inline(always)]
    fn list_moves(&mut self, worker: &mut Worker, negative: &State<R::Position>) -> Result<()> {
        for (index, term) in negative.terms.iter().enumerate() {
            if negative.terms[..index]
                .iter()
                .any(|other| other.position == term.position && other.negated == term.negated)
            {
                continue;
            }
            let (mut others, negated) = (negative.clone(), term.negated == Some(true));
            others.terms.remove(index);
            let stopped = self.rules.sensible_moves(
                &term.position,
                if negated { Player::Left } else { Player::Right },
                |_, next| {
                    self.options.push(next);
                    if self.options.len() as u64 > Limit::MAX_MOVES {
                        Flow::Break(())
                    } else {
                        Flow::Continue(())
                    }
                },
            );
            stopped.continue_value().ok_or(Halt::from(Limit::Moves))?;
            while let Some(next) = self.options.pop() {
                let mut state = others.clone();
                worker.spend((2 + others.terms.len() + next.length()) as u64)?;
                self.add_position(worker, &mut state, &next, negated)?;
                self.push(state);
            }
        }
        for (index, &g) in
            negative.deep.iter().enumerate().filter(|&(index, g)| !negative.deep[..index].contains(g))
        {
            for option in worker.options(g, Player::Right)? {
                let mut state = negative.clone();
                state.deep.remove(index);
                state.add_value(worker, option)?;
                self.push(state);
            }
        }
        // A large component may turn out to be a number, so a move in a number cannot be ruled out.
        for rest in if negative.rest == Value::ZERO {
            Default::default()
        } else {
            worker.options(negative.rest, Player::Right)?
        } {
            self.push(State { rest, ..negative.clone() });
        }
        Ok(())
    }

    #[inline(always)]
    fn has_winning_move(&mut self, worker: &mut Worker, state: &State<R::Position>) -> Step<bool> {
        worker.counters.positions += 1;
        let (first, bottom, negative) = (self.children.len(), self.order.len(), state.negative(worker)?);
        self.list_moves(worker, &negative)?;
        worker.spend((self.children.len() - first) as u64)?;
        for index in first..self.children.len() {
            match self.look_up(worker, &self.children[index]) {
                Some(false) => return Ok(true),
                Some(true) => {}
                None => self.order.push((0, index)),
            }
        }
        let mut kept = bottom;
        for place in bottom..self.order.len() {
            let index = self.order[place].1;
            let state = self.children[index].state.clone();
            match self.judge(worker, &state)? {
                Ok(false) => return Ok(true),
                Ok(true) => {}
                Err(looks) => (self.order[kept], kept) = ((looks, index), kept + 1),
            }
        }
        self.order.truncate(kept);
        self.order[bottom..].sort_unstable();
        let (mut next, table, is_shared) = (bottom, self.team.table, self.team.is_shared);
        while let Some(&(_, index)) = self.order.get(next) {
            next += 1;
            // The first move is likely to win, so threads share it. They spread over the others.
            if is_shared && next > bottom + 1 && next <= kept && table.is_busy(self.children[index].hash) {
                self.order.push((0, index));
                continue;
            }
            let taken = Child {
                state: State { terms: SmallVec::new(), deep: SmallVec::new(), rest: Value::ZERO },
                key: StateKey::new(),
                hash: 0,
            };
            let child = std::mem::replace(&mut self.children[index], taken);
            is_shared.then(|| table.set_busy(child.hash, true));
            let is_answered = self.wins(worker, &child)?;
            is_shared.then(|| table.set_busy(child.hash, false));
            if !is_answered {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
