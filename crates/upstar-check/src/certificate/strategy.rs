//! Lemmas, each of which answers every move in one sum.

use super::Version;
use super::checker::{Checker, Lemma, Sum, Term};
use super::syntax::{Aim, Cut, Ending, Evidence, Label, LemmaLine, NamedMove, Reason, Statement};
use super::values::Value;
use crate::Side;
use crate::fault::{Result, invalid, require};
use crate::rules::Position;

impl Checker<'_> {
    pub(super) fn accept_lemma(&mut self, label: Label, line: LemmaLine) -> Result<()> {
        label.require_usable(&self.lemmas, self.version)?;
        let lemma = self.stated(&line.statement)?;
        if self.takes_next_proof() {
            self.verify_lemma(&lemma, &line)?;
        }
        if self.promises.remove(&label) {
            require(
                self.lemma(label)? == lemma,
                "this is not the lemma that was promised",
            )?;
        }
        self.remember_lemma(label, lemma)
    }

    /// A lemma that a player survives may be used before it is proved. Each use comes after a move of
    /// both players, so a circle among such lemmas is endless play, and that is a draw.
    pub(super) fn accept_promise(&mut self, label: Label, statement: &Statement) -> Result<()> {
        label.require_next(&self.lemmas)?;
        require(
            self.ending == Ending::Normal && !statement.aim.must_win,
            "only that a player survives can be promised, and only under normal play",
        )?;
        let lemma = self.stated(statement)?;
        self.promises.insert(label);
        self.remember_lemma(label, lemma)
    }

    fn stated(&self, statement: &Statement) -> Result<Lemma> {
        require(
            self.ending != Ending::Score,
            "a game with a score has bounds, and no lemmas",
        )?;
        let mut terms = Vec::with_capacity(statement.terms.len());
        for &name in &statement.terms {
            terms.push(self.term(name)?);
        }
        let value = self.values.named(statement.value)?;
        let sum = Sum { terms, value };
        self.require_sound(&sum)?;
        Ok(Lemma {
            aim: statement.aim,
            sum,
        })
    }

    fn remember_lemma(&mut self, label: Label, lemma: Lemma) -> Result<()> {
        self.meter.keep(lemma.bytes())?;
        if let Some(old) = label.assign(&mut self.lemmas, lemma) {
            self.meter.release(old.bytes());
        }
        Ok(())
    }

    /// Each of the opponent's moves must have a reply, and with none the game must have ended well.
    fn verify_lemma(&mut self, lemma: &Lemma, line: &LemmaLine) -> Result<()> {
        let Lemma { aim, sum } = lemma;
        let replies = &line.replies;
        let mover = aim.side.opponent();
        let in_terms = sum
            .terms
            .iter()
            .map(|term| self.moves(term, mover))
            .collect::<Result<Vec<_>>>()?;
        let in_value = self.values.listed_options(line.statement.value, mover)?;
        let count = in_terms.iter().map(Vec::len).sum::<usize>() + in_value.len();
        require(
            count == replies.len(),
            format_args!("there are {count} moves, but {} replies", replies.len()),
        )?;
        if count == 0 {
            require(
                self.ends_well(sum, mover, *aim)?,
                "the game is over here, and not as the lemma says",
            )?;
        }
        let mut answered = 0;
        let mut answer = |checker: &mut Self, next: Sum| {
            let reply = &replies[answered];
            answered += 1;
            checker
                .check_reply(next, *aim, reply)
                .map_err(|fault| fault.at(format_args!("reply {answered}")))
        };
        for (index, moves) in in_terms.iter().enumerate() {
            for left in moves {
                let _scratch = self.meter.scratch();
                let next = self.after(sum, index, left)?;
                answer(self, next)?;
            }
        }
        for value in in_value {
            let _scratch = self.meter.scratch();
            self.meter.borrow(size_of_val(&sum.terms[..]))?;
            let terms = sum.terms.clone();
            answer(self, Sum { terms, value })?;
        }
        Ok(())
    }

    /// Refuses a sum that has no meaning under this ending.
    pub(super) fn require_sound(&self, sum: &Sum) -> Result<()> {
        match self.ending {
            Ending::Normal => Ok(()),
            Ending::Score => {
                let is_alone = matches!(&sum.terms[..], [only] if !only.negated);
                let must_be_alone = |term: &Term| self.rules(term).features().stands_alone;
                require(
                    is_alone || !sum.terms.iter().any(must_be_alone),
                    "this game has no negative, and is no part of a sum",
                )
            }
            Ending::Misere => require(
                matches!(sum.value, Value::Nimber(_)),
                "under misère play the only values are Nim heaps",
            ),
            Ending::Goal => require(
                sum.terms.len() == 1 && sum.value == Value::ZERO,
                "a game with a goal is no part of a sum",
            ),
        }
    }

    /// The sum with one term replaced by the parts of what a move leaves of it.
    pub(super) fn after(&self, sum: &Sum, index: usize, left: &[Position]) -> Result<Sum> {
        let parts = self.parts(&sum.terms[index], left)?;
        self.meter.borrow(size_of_val(&sum.terms[..]))?;
        Ok(Sum {
            terms: [&sum.terms[..index], &parts, &sum.terms[index + 1..]].concat(),
            value: sum.value,
        })
    }

    /// The aim is achieved by moving first.
    pub(super) fn check_reply(&mut self, sum: Sum, aim: Aim, evidence: &Evidence) -> Result<()> {
        let next = match evidence.made {
            None => return self.check_reason(sum, aim.side, aim, &evidence.reason),
            Some(NamedMove::InTerm { term, choice }) => {
                let index = term
                    .index(sum.terms.len())
                    .ok_or_else(|| invalid("there is no such term"))?;
                let moves = self.moves(&sum.terms[index], aim.side)?;
                let choice = choice
                    .index(moves.len())
                    .ok_or_else(|| invalid("there is no such move"))?;
                self.after(&sum, index, &moves[choice])?
            }
            Some(NamedMove::InValue(name)) => {
                let value = self.values.named(name)?;
                require(
                    self.values.is_option(sum.value, aim.side, value)?,
                    "there is no such move in the value",
                )?;
                Sum { value, ..sum }
            }
        };
        self.check_reason(next, aim.side.opponent(), aim, &evidence.reason)
    }

    /// The aim is achieved if `mover` starts.
    pub(super) fn check_reason(
        &mut self,
        sum: Sum,
        mover: Side,
        aim: Aim,
        reason: &Reason,
    ) -> Result<()> {
        self.require_sound(&sum)?;
        match *reason {
            Reason::Plain => self.check_directly(&sum, mover, aim),
            Reason::Lemma(label) => {
                let lemma = self.lemma(label)?;
                self.check_cover(sum, mover, aim, lemma)
            }
            // A game and its negative differ only in who is who.
            Reason::SwappedLemma(label) => {
                self.require_sums_of_values()?;
                let Lemma {
                    aim: shown,
                    sum: of,
                } = self.lemma(label)?;
                let swapped = Lemma {
                    aim: Aim {
                        side: shown.side.opponent(),
                        ..shown
                    },
                    sum: Sum {
                        terms: of.terms.iter().map(Term::negative).collect(),
                        value: self.values.negative(of.value)?,
                    },
                };
                self.check_cover(sum, mover, aim, swapped)
            }
            Reason::Link(label) => self.check_link(&sum, mover, aim, label),
            Reason::Cuts(ref cuts) => self.check_cuts(&sum, mover, aim.side, cuts),
        }
    }

    fn lemma(&self, label: Label) -> Result<Lemma> {
        let lemma = &self.lemmas[label.earlier(&self.lemmas, "lemma")?];
        self.meter.borrow(size_of_val(&lemma.sum.terms[..]))?;
        Ok(lemma.clone())
    }

    /// Refuses a reason that rests on the group of values where the format has none.
    fn require_sums_of_values(&self) -> Result<()> {
        require(
            self.ending == Ending::Normal,
            "this reason holds only under normal play",
        )?;
        self.version.require(Version::Searches)
    }

    /// A sum is a lemma's, and the difference between the rest and the lemma's value. The holder wins
    /// the first by moving second, and so wins the sum whenever that difference is won too.
    fn check_cover(&mut self, mut sum: Sum, mover: Side, aim: Aim, lemma: Lemma) -> Result<()> {
        if mover == aim.side {
            self.require_sums_of_values().map_err(|fault| {
                fault.at("a reply is a move, or else a lemma with no move before it")
            })?;
        }
        require(
            lemma.aim.side == aim.side && (lemma.aim.must_win || !aim.must_win),
            "that lemma shows something else",
        )?;
        require(
            self.take_out(&mut sum, &lemma.sum.terms)?,
            "that lemma is about another position",
        )?;
        let needed = lemma.sum.value;
        // To compare values is to imagine moves, and a circle of those would be no play at all. So
        // the two must be one form, as their lines `game` spell it, and not merely equal.
        let may_be_circular = !lemma.aim.must_win && !self.promises.is_empty();
        let suffices = if may_be_circular {
            mover != aim.side && sum.value == needed && sum.terms.is_empty()
        } else if self.ending == Ending::Normal {
            let rest = self.total(sum.value, &sum.terms)?;
            let mover_loses = self.values.at_least(mover.opponent(), rest, needed)?;
            mover_loses == (mover != aim.side)
        } else {
            sum.value == needed && self.live_terms(&sum)?.is_empty()
        };
        require(suffices, "that lemma does not cover the rest of the sum")
    }

    /// The holder wins even the sum of some bands, whose values are known.
    fn check_cuts(&mut self, sum: &Sum, mover: Side, holder: Side, cuts: &[Cut]) -> Result<()> {
        self.require_sums_of_values()?;
        let pieces = self.cut(&sum.terms, cuts, holder)?;
        let mut values = self.values_of(&pieces)?;
        values.push(sum.value);
        require(
            self.values.wins_sum(&values, mover)? == (mover == holder),
            "this does not win once it is cut",
        )
    }

    /// The terms in which either player may have a move. A heap of a table may be too large to ask.
    fn live_terms<'s>(&self, sum: &'s Sum) -> Result<Vec<&'s Term>> {
        let mut live = Vec::new();
        for term in &sum.terms {
            let is_tabled = self.heap_value(term).is_some() && term.heap() != Some(0);
            if is_tabled || self.can_move(term, Side::Left)? || self.can_move(term, Side::Right)? {
                live.push(term);
            }
        }
        Ok(live)
    }

    /// The aim is achieved with no lemma: by values, by a table of heaps, or because the game is
    /// over.
    fn check_directly(&mut self, sum: &Sum, mover: Side, aim: Aim) -> Result<()> {
        let mover_must_lose = mover != aim.side;
        let is_achieved = if self.ending == Ending::Normal {
            let total = self.total(sum.value, &sum.terms)?;
            self.values.at_least(mover.opponent(), total, Value::ZERO)? == mover_must_lose
        } else if let [heap] = self.live_terms(sum)?[..]
            && let Some(value) = self.heap_value(heap)
        {
            // Under misère play, a heap beside a Nim heap of its own nim value is lost.
            (Value::Nimber(value) == sum.value) == mover_must_lose
        } else {
            self.is_stuck(sum, mover)? && self.ends_well(sum, mover, aim)?
        };
        require(is_achieved, "this does not win as it stands")
    }

    pub(super) fn is_stuck(&self, sum: &Sum, mover: Side) -> Result<bool> {
        for term in &sum.terms {
            if self.can_move(term, mover)? {
                return Ok(false);
            }
        }
        Ok(sum.value == Value::ZERO)
    }

    /// Whether the aim is achieved when `stuck` has no move.
    pub(super) fn ends_well(&self, sum: &Sum, stuck: Side, aim: Aim) -> Result<bool> {
        let winner = match self.ending {
            Ending::Normal => Some(stuck.opponent()),
            Ending::Misere => Some(stuck),
            Ending::Score => return Err(invalid("the last move does not decide this game")),
            Ending::Goal => {
                let term = &sum.terms[0];
                self.rules(term)
                    .final_winner(&term.position, stuck, self.meter)?
            }
        };
        Ok(winner.map_or(!aim.must_win, |winner| winner == aim.side))
    }
}
