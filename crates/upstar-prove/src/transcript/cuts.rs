//! Replies that cut every large part into bands, whose values are enough to win.
//!
//! Of all the ways to cut a board, this takes the one whose bands have the best total mean.

use std::fmt::Write;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use upstar_check::rules::Position;
use upstar_value::{Player, Value};

use super::scribe::Scribe;
use super::sums::{Reduced, Term};
use crate::failure::Result;
use crate::interner::side;
use crate::metering::run_plain_rules;

/// The most empty squares in a band, by its height less one. A band that is used needs a line for
/// every position that it can lead to. In 8×8 Domineering, heavier ones save fewer lines than that.
const MOST_EMPTY: [usize; 4] = [usize::MAX, 20, 16, 16];
/// A thread remembers so many bands, and then starts afresh.
const MOST_BANDS: usize = 1 << 18;

/// The value of a band, as the player who is forbidden to leave it sees it.
#[derive(Clone, Copy)]
struct Band {
    value: Value,
    /// Both are in the fixed point of [`Num::scaled`](upstar_value::Num::scaled).
    mean: i64,
    temperature: i64,
    is_proved: bool,
}

/// The letters of some lines of a board, each line with a `|` after it.
type Letters = Box<[u8]>;

/// The bands that one thread has met, for each ruleset and each player's lines. One that is too
/// heavy has no value.
#[derive(Default)]
pub(super) struct Bands(FxHashMap<(usize, Player), FxHashMap<Letters, Option<Band>>>);

/// A board as the lines that one player's moves cross.
struct Stack<'a> {
    term: &'a Term,
    letters: Vec<u8>,
    /// The bytes of one line.
    stride: usize,
}

/// The lines of a stack from `start`, up to but not including `end`.
#[derive(Clone, Copy)]
struct Span {
    start: usize,
    end: usize,
}

impl<'a> Stack<'a> {
    fn of(term: &'a Term, is_of_rows: bool) -> Stack<'a> {
        let text = term.position.text().as_bytes();
        let columns = text.iter().take_while(|&&letter| letter != b'|').count();
        let mut letters = Vec::with_capacity(2 * text.len());
        if is_of_rows {
            letters.extend_from_slice(text);
            letters.push(b'|');
            let stride = columns + 1;
            return Stack {
                term,
                letters,
                stride,
            };
        }
        for column in 0..columns {
            letters.extend(text[column..].iter().step_by(columns + 1));
            letters.push(b'|');
        }
        Stack {
            term,
            stride: letters.len() / columns,
            letters,
        }
    }

    fn line_count(&self) -> usize {
        self.letters.len() / self.stride
    }

    fn letters(&self, Span { start, end }: Span) -> &[u8] {
        &self.letters[start * self.stride..end * self.stride]
    }

    fn kind(&self) -> (usize, Player) {
        (self.term.ruleset, self.term.role(Player::Left))
    }
}

type Cut = SmallVec<[(Span, Band); 8]>;

impl Scribe<'_, '_, '_> {
    pub(super) fn has_bands(&self, reduced: &Reduced) -> bool {
        let mut terms = reduced.large.iter().map(|large| reduced.term(large));
        terms.all(|term| self.rules[term.ruleset].cutter_of_rows().is_some())
    }

    /// The word for some cuts with which Left wins when `mover` starts, if the best ones do. It
    /// writes the values that they need.
    pub(super) fn winning_cuts(
        &mut self,
        reduced: &Reduced,
        mover: Player,
    ) -> Result<Option<String>> {
        if !self.has_bands(reduced) {
            return Ok(None);
        }
        let Some(rest) = self.measure(reduced.value)? else {
            return Ok(None);
        };
        let mut cuts = SmallVec::<[(Stack, Cut); 2]>::new();
        for large in &reduced.large {
            let term = reduced.term(large);
            let holder = side(term.role(Player::Left));
            let is_of_rows = self.rules[term.ruleset].cutter_of_rows() == Some(holder);
            let stack = Stack::of(term, is_of_rows);
            let Some(cut) = self.best_cut(&stack)? else {
                return Ok(None);
            };
            cuts.push((stack, cut));
        }
        let bands = cuts.iter().flat_map(|(_, cut)| cut).map(|&(_, band)| band);
        let bands: SmallVec<[Band; 12]> = bands.chain([rest]).collect();
        if !self.wins_sum(&bands, mover)? {
            return Ok(None);
        }

        let mut word = String::new();
        for (large, (stack, cut)) in reduced.large.iter().zip(&cuts) {
            let _ = write!(word, "/{}", large.index + 1);
            for &(span, band) in cut {
                if span.start > 0 {
                    let _ = write!(word, ".{}", span.start);
                }
                if !band.is_proved {
                    self.prove_band(stack, span, band)?;
                }
            }
        }
        Ok(Some(word))
    }

    /// Whether Left wins a sum of values when `mover` starts: by the mean value theorem if that
    /// tells, and otherwise by adding them.
    fn wins_sum(&mut self, bands: &[Band], mover: Player) -> Result<bool> {
        let lead: i64 = bands.iter().map(|band| mover.signed(band.mean)).sum();
        let temperature = bands.iter().map(|band| band.temperature).max();
        let mover_wins = if lead > 0 || lead + temperature.unwrap_or(0) < 0 {
            lead > 0
        } else {
            let values: SmallVec<[Value; 12]> = bands.iter().map(|band| band.value).collect();
            // Comparing two halves saves the last and largest addition.
            let (first, second) = values.split_at(values.len() / 2);
            let first = self.worker.sum(first)?;
            let second = self.worker.sum(second)?;
            let needed = self.worker.neg(second)?;
            !self.worker.at_least(mover.opponent(), first, needed)?
        };
        Ok(mover_wins == (mover == Player::Left))
    }

    /// By dynamic programming from the last line back.
    fn best_cut(&mut self, stack: &Stack) -> Result<Option<Cut>> {
        #[derive(Clone, Copy)]
        struct Best {
            total_mean: i64,
            first: Option<(Span, Band)>,
        }
        let count = stack.line_count();
        let mut from_line = SmallVec::<[Option<Best>; 16]>::from_elem(None, count);
        from_line.push(Some(Best {
            total_mean: 0,
            first: None,
        }));
        for start in (0..count).rev() {
            for end in start + 1..=count.min(start + MOST_EMPTY.len()) {
                let span = Span { start, end };
                let Some((band, rest)) = self.band(stack, span)?.zip(from_line[end]) else {
                    continue;
                };
                let total_mean = band.mean + rest.total_mean;
                if from_line[start].is_none_or(|best| total_mean > best.total_mean) {
                    let first = Some((span, band));
                    from_line[start] = Some(Best { total_mean, first });
                }
            }
        }

        let mut cut = Cut::new();
        let mut line = 0;
        while let Some((span, band)) = from_line[line].and_then(|best| best.first) {
            cut.push((span, band));
            line = span.end;
        }
        Ok((line == count).then_some(cut))
    }

    fn band(&mut self, stack: &Stack, span: Span) -> Result<Option<Band>> {
        let letters = stack.letters(span);
        let empty = letters.iter().filter(|&&letter| letter == b'.').count();
        if empty > MOST_EMPTY[span.end - span.start - 1] {
            return Ok(None);
        }
        let known = self.bands.0.get(&stack.kind());
        if let Some(&band) = known.and_then(|known| known.get(letters)) {
            return Ok(band);
        }
        let position = self.plain_band(stack, span)?;
        let band = match self.transcript.translation.guided(stack.term, &position) {
            Some(guided) => {
                let value = self.guide.value(self.worker, &guided)?;
                let value = self.worker.signed(stack.term.role(Player::Left), value)?;
                self.measure(value)?
            }
            None => None,
        };
        self.remember_band(stack, span, band);
        Ok(band)
    }

    fn remember_band(&mut self, stack: &Stack, span: Span, band: Option<Band>) {
        let known = self.bands.0.entry(stack.kind()).or_default();
        if known.len() >= MOST_BANDS {
            known.clear();
        }
        known.insert(stack.letters(span).into(), band);
    }

    fn measure(&mut self, value: Value) -> Result<Option<Band>> {
        let mean = self.worker.mean(value)?.scaled();
        let temperature = self.worker.temperature(value)?.scaled();
        Ok(mean.zip(temperature).map(|(mean, temperature)| Band {
            value,
            mean: mean.into(),
            temperature: temperature.max(0).into(),
            is_proved: false,
        }))
    }

    /// A band as the checker cuts it out.
    fn plain_band(&self, stack: &Stack, Span { start, end }: Span) -> Result<Position> {
        let term = stack.term;
        let mut cuts = vec![start, end];
        cuts.retain(|&line| 0 < line && line < stack.line_count());
        let rules = &self.rules[term.ruleset];
        let holder = side(term.role(Player::Left));
        let mut bands = run_plain_rules(self.worker, |meter| {
            rules.bands(&term.position, holder, &cuts, meter)
        })?;
        Ok(bands.swap_remove(usize::from(start > 0)))
    }

    fn prove_band(&mut self, stack: &Stack, span: Span, band: Band) -> Result<()> {
        let position = self.plain_band(stack, span)?;
        for part in self.parts(stack.term, &vec![position])? {
            self.prove_value(&part)?;
        }
        let proved = Band {
            is_proved: true,
            ..band
        };
        self.remember_band(stack, span, Some(proved));
        Ok(())
    }
}
