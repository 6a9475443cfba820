//! Lemmas, each of which answers every move in one sum.

use super::values::Value;
use super::{Checker, Ending, Result, Term, earlier, number, require, side};
use crate::Side;
use crate::rules::Board;

/// What a player is shown to achieve: a win, or at least a draw.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub(super) side: Side,
    pub(super) must_win: bool,
}

/// Terms and a value. Under misère play the value is a real heap of Nim.
#[derive(Clone)]
pub(super) struct Sum {
    pub(super) terms: Vec<Term>,
    pub(super) value: Value,
}

/// The aim is achieved in this sum if the opponent starts.
pub(super) struct Lemma {
    aim: Aim,
    sum: Sum,
}

impl Checker {
    /// Reads `left wins 3 -4 + g2 : reply …`.
    pub(super) fn read_lemma(&mut self, words: &[&str]) -> Result<Lemma> {
        let colon = words.iter().position(|&word| word == ":").ok_or("a lemma has : before its replies")?;
        let [holder, result @ ("wins" | "survives"), terms @ .., "+", value] = &words[..colon] else {
            return Err("a lemma is a player, `wins` or `survives`, positions, + and a value".into());
        };
        let (aim, replies) = (Aim { side: side(holder)?, must_win: *result == "wins" }, &words[colon + 1..]);
        let sum = Sum {
            terms: terms.iter().map(|word| self.term(word)).collect::<Result<_>>()?,
            value: self.values.read(value)?,
        };
        self.require_sound(&sum)?;
        let (mover, mut moves) = (aim.side.opponent(), Vec::new());
        for (index, term) in sum.terms.iter().enumerate() {
            for left in self.moves(term, mover)? {
                moves.push(self.after(&sum, index, &left)?);
            }
        }
        moves.extend(
            self.values
                .listed_options(value, mover)?
                .into_iter()
                .map(|value| Sum { value, terms: sum.terms.clone() }),
        );
        require(
            moves.len() == replies.len(),
            &format!("there are {} moves, but {} replies", moves.len(), replies.len()),
        )?;
        require(
            !moves.is_empty() || self.ends_well(&sum, mover, aim),
            "the game is over here, and not as the lemma says",
        )?;
        for (count, (next, reply)) in (1..).zip(moves.into_iter().zip(replies)) {
            self.check_reply(next, aim, reply).map_err(|cause| format!("reply {count}: {cause}"))?;
        }
        Ok(Lemma { aim, sum })
    }

    pub(super) fn require_sound(&self, sum: &Sum) -> Result<()> {
        match self.ending {
            Ending::Normal => Ok(()),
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
    fn after(&self, sum: &Sum, index: usize, left: &[String]) -> Result<Sum> {
        let parts = self.parts(&sum.terms[index], left)?;
        Ok(Sum { terms: [&sum.terms[..index], &parts, &sum.terms[index + 1..]].concat(), value: sum.value })
    }

    /// The aim is achieved by moving first. The evidence is `term.move:lemma`, `value:lemma` or `.`.
    pub(super) fn check_reply(&mut self, sum: Sum, aim: Aim, evidence: &str) -> Result<()> {
        let Some((made, lemma)) = evidence.split_once(':') else {
            require(evidence == ".", "a reply is a move, : and a lemma, or else a dot")?;
            return self.check_directly(&sum, aim.side, aim);
        };
        let next = match made.split_once('.') {
            Some((term, choice)) => {
                let index = earlier(term, sum.terms.len(), "term")?;
                let moves = self.moves(&sum.terms[index], aim.side)?;
                let left = number::<usize>(choice)?
                    .checked_sub(1)
                    .and_then(|choice| moves.get(choice))
                    .ok_or("there is no such move")?;
                self.after(&sum, index, left)?
            }
            None => {
                let value = self.values.read(made)?;
                require(
                    self.values.is_option(sum.value, aim.side, value)?,
                    "there is no such move in the value",
                )?;
                Sum { value, ..sum }
            }
        };
        self.check_held(next, aim, lemma)
    }

    /// The aim is achieved if the opponent starts. The evidence is a lemma's number, or `.`.
    pub(super) fn check_held(&mut self, mut sum: Sum, aim: Aim, evidence: &str) -> Result<()> {
        self.require_sound(&sum)?;
        if evidence == "." {
            return self.check_directly(&sum, aim.side.opponent(), aim);
        }
        let lemma = &self.lemmas[earlier(evidence, self.lemmas.len(), "lemma")?];
        require(
            lemma.aim.side == aim.side && (lemma.aim.must_win || !aim.must_win),
            "that lemma shows something else",
        )?;
        for term in &lemma.sum.terms {
            let index = sum
                .terms
                .iter()
                .position(|other| other == term)
                .ok_or("that lemma is about another position")?;
            sum.terms.swap_remove(index);
        }
        let needed = lemma.sum.value;
        let suffices = match self.ending {
            Ending::Normal => {
                let rest = self.total(sum.value, &sum.terms)?;
                self.values.at_least(aim.side, rest, needed)?
            }
            _ => sum.value == needed && self.live_terms(&sum)?.is_empty(),
        };
        require(suffices, "that lemma does not cover the rest of the sum")
    }

    /// The terms in which either player has a move.
    fn live_terms(&self, sum: &Sum) -> Result<Vec<Term>> {
        let mut live = Vec::new();
        for term in &sum.terms {
            if self.heap_value(term).is_some() && term.text != "0"
                || !self.moves(term, Side::Left)?.is_empty()
                || !self.moves(term, Side::Right)?.is_empty()
            {
                live.push(term.clone());
            }
        }
        Ok(live)
    }

    /// The aim is achieved with no lemma: by values, by a table of heaps, or because the game is over.
    fn check_directly(&mut self, sum: &Sum, mover: Side, aim: Aim) -> Result<()> {
        let is_achieved = if self.ending == Ending::Normal {
            let total = self.total(sum.value, &sum.terms)?;
            self.values.at_least(mover.opponent(), total, Value::ZERO)? == (mover != aim.side)
        } else if let [heap] = &self.live_terms(sum)?[..]
            && let Some(value) = self.heap_value(heap)
        {
            (Value::Nimber(value) == sum.value) == (mover != aim.side)
        } else {
            let moves = sum.terms.iter().map(|term| self.moves(term, mover)).collect::<Result<Vec<_>>>()?;
            sum.value == Value::ZERO && moves.iter().all(Vec::is_empty) && self.ends_well(sum, mover, aim)
        };
        require(is_achieved, "this does not win as it stands")
    }

    /// Whether the aim is achieved when `stuck` has no move.
    fn ends_well(&self, sum: &Sum, stuck: Side, aim: Aim) -> bool {
        let has_won = |side: Side| match self.ending {
            Ending::Normal => side != stuck,
            Ending::Misere => side == stuck,
            Ending::Goal => {
                let term = &sum.terms[0];
                self.rulesets[term.ruleset]
                    .rules
                    .goal
                    .as_ref()
                    .is_some_and(|goal| goal(&Board::read(&term.text), side))
            }
        };
        !has_won(aim.side.opponent()) && (has_won(aim.side) || !aim.must_win)
    }
}
