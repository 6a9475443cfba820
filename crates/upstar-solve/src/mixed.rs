//! Positions of any rulesets as one ruleset, with their types erased. It serves sums that mix
//! rulesets, variants of a ruleset, and rulesets that have no searches of their own. It is a few times slower than a ruleset on its own.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;
use upstar_rules::{Flow, Key, Ruleset, Theory, Tuning, Words};
use upstar_value::{Player, Poller, Result, Value};

/// A change that can be made to any ruleset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variant {
    /// Either player may make either player's moves.
    Impartial,
    /// The game is over once either player has no move.
    AllSmall,
}

/// A [`Ruleset`] whose positions are words.
pub(crate) trait Erased: Any + Send + Sync {
    fn is(&self, other: &dyn Erased) -> bool;
    fn write_hash(&self, state: &mut dyn Hasher);
    fn each_move(
        &self,
        poller: &Poller,
        words: &[u64],
        player: Player,
        is_sensible: bool,
        visit: &mut dyn FnMut(&[u64]) -> Flow<()>,
    ) -> Result<Flow<()>>;
    /// Visits its components in normal form, each with whether it counts negatively.
    fn components(&self, words: &[u64], visit: &mut dyn FnMut(&[u64], bool));
    fn facts(&self, words: &[u64]) -> Facts;
    fn lead(&self, words: &[u64]) -> i32;
    fn line_numbers(&self, words: &[u64], next: Option<&[u64]>, player: Player) -> Range<usize>;
    fn band_words(&self, words: &[u64], lines: Range<usize>, player: Player) -> Option<Words>;
    fn has_one_set_of_moves(&self) -> bool;
    fn proved_value(&self, words: &[u64], theory: &mut Theory) -> Result<Option<Value>>;
}

/// The answers of a ruleset's cheap hooks.
pub(crate) struct Facts {
    is_small: bool,
    weight: u32,
    solitaire: Option<(Player, u32)>,
}

impl<R: Ruleset> Erased for R {
    fn is(&self, other: &dyn Erased) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }

    fn write_hash(&self, mut state: &mut dyn Hasher) {
        self.hash(&mut state);
    }

    fn each_move(
        &self,
        poller: &Poller,
        words: &[u64],
        player: Player,
        is_sensible: bool,
        visit: &mut dyn FnMut(&[u64]) -> Flow<()>,
    ) -> Result<Flow<()>> {
        let (position, visit) = (Key::unpack(words), &mut |_, next: R::Position| {
            next.with_words(&mut *visit)
        });
        each_move(poller, self, &position, player, is_sensible, visit)
    }

    fn components(&self, words: &[u64], visit: &mut dyn FnMut(&[u64], bool)) {
        self.split(&Key::unpack(words), |part| {
            let (part, negated) = self.normalize(part);
            part.with_words(|words| visit(words, negated));
        });
    }

    fn facts(&self, words: &[u64]) -> Facts {
        let position = Key::unpack(words);
        Facts {
            is_small: self.is_small(&position),
            weight: self.weight(&position),
            solitaire: self.solitaire(&position),
        }
    }

    fn lead(&self, words: &[u64]) -> i32 {
        self.static_eval(&Key::unpack(words))
    }

    fn line_numbers(&self, words: &[u64], next: Option<&[u64]>, player: Player) -> Range<usize> {
        self.lines(&Key::unpack(words), next.map(Key::unpack).as_ref(), player)
    }

    fn band_words(&self, words: &[u64], lines: Range<usize>, player: Player) -> Option<Words> {
        Some(
            self.band(&Key::unpack(words), lines, player)?
                .with_words(Words::from_slice),
        )
    }

    fn has_one_set_of_moves(&self) -> bool {
        self.is_impartial()
    }

    fn proved_value(&self, words: &[u64], theory: &mut Theory) -> Result<Option<Value>> {
        self.theorem(&Key::unpack(words), theory)
    }
}

/// A ruleset's moves for all but its own searches, so that they are compiled once.
#[inline(never)]
pub(crate) fn each_move<R: Ruleset>(
    poller: &Poller,
    rules: &R,
    position: &R::Position,
    player: Player,
    is_sensible: bool,
    visit: &mut dyn FnMut(R::Move, R::Position) -> Flow<()>,
) -> Result<Flow<()>> {
    if is_sensible {
        rules.polled_moves::<true, ()>(poller, position, player, visit)
    } else {
        rules.polled_moves::<false, ()>(poller, position, player, visit)
    }
}

impl PartialEq for dyn Erased {
    fn eq(&self, other: &Self) -> bool {
        self.is(other)
    }
}

impl Eq for dyn Erased {}

impl Hash for dyn Erased {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.write_hash(state);
    }
}

/// One term of a position. It is written as a word that holds its family, its sign and its length, and then its words.
#[derive(Clone, Copy)]
pub(crate) struct Term<'a> {
    family: usize,
    negated: bool,
    pub(crate) words: &'a [u64],
}

impl Term<'_> {
    fn write(self, position: &mut Words) {
        position.push(
            (self.family as u64) << 33 | u64::from(self.negated) << 32 | self.words.len() as u64,
        );
        position.extend_from_slice(self.words);
    }

    fn alone(self) -> Words {
        let mut position = Words::new();
        self.write(&mut position);
        position
    }

    fn role(self, player: Player) -> Player {
        if self.negated {
            player.opponent()
        } else {
            player
        }
    }
}

pub(crate) fn terms(mut position: &[u64]) -> impl Iterator<Item = Term<'_>> + Clone {
    std::iter::from_fn(move || {
        let head = *position.split_off_first()?;
        Some(Term {
            family: (head >> 33) as usize,
            negated: head >> 32 & 1 == 1,
            words: position.split_off(..head as u32 as usize)?,
        })
    })
}

/// Sums of positions of some rulesets, perhaps under a variant.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Mixed {
    families: Arc<[Arc<dyn Erased>]>,
    variant: Option<Variant>,
}

impl Mixed {
    /// The sum of these positions, each with whether it counts negatively.
    pub(crate) fn new(
        variant: Option<Variant>,
        positions: &mut dyn Iterator<Item = (Arc<dyn Erased>, Words, bool)>,
    ) -> (Mixed, Words) {
        let (mut families, mut position) = (Vec::<Arc<dyn Erased>>::new(), Words::new());
        for (rules, words, negated) in positions {
            let family = families
                .iter()
                .position(|known| known.is(&*rules))
                .unwrap_or(families.len());
            families.extend((family == families.len()).then_some(rules));
            Term {
                family,
                negated,
                words: &words,
            }
            .write(&mut position);
        }
        (
            Mixed {
                families: families.into(),
                variant,
            },
            position,
        )
    }

    fn has_move(&self, poller: &Poller, position: &Words, player: Player) -> Result<bool> {
        for term in terms(position) {
            let family = &self.families[term.family];
            let mut stop = |_: &[u64]| Flow::Break(());
            if family
                .each_move(poller, term.words, term.role(player), false, &mut stop)?
                .is_break()
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A move is its term, the role in which it is made there, and its number among that role's moves.
    fn each<B>(
        &self,
        poller: &Poller,
        position: &Words,
        player: Player,
        is_sensible: bool,
        mut visit: impl FnMut(<Self as Ruleset>::Move, Words) -> Flow<B>,
    ) -> Result<Flow<B>> {
        if self.variant == Some(Variant::AllSmall)
            && !self.has_move(poller, position, player.opponent())?
        {
            return Ok(Flow::Continue(()));
        }
        let may_drop_moves = is_sensible && self.variant.is_none();
        let (mut start, mut reason) = (0, None);
        for (index, term) in terms(position).enumerate() {
            let (family, end) = (&self.families[term.family], start + 1 + term.words.len());
            let has_both =
                self.variant == Some(Variant::Impartial) && !family.has_one_set_of_moves();
            let mut lefts = rustc_hash::FxHashSet::default();
            for role in Player::BOTH
                .into_iter()
                .filter(|&role| has_both || role == term.role(player))
            {
                let mut numbers = 0..;
                let _ =
                    family.each_move(poller, term.words, role, may_drop_moves, &mut |words| {
                        let (number, mut next) = (
                            numbers.next().unwrap_or(0),
                            Words::from_slice(&position[..start]),
                        );
                        // A move that both players have is listed once.
                        if has_both && !is_sensible && role == Player::Left {
                            lefts.insert(Words::from_slice(words));
                        } else if !lefts.is_empty() && lefts.contains(words) {
                            return Flow::Continue(());
                        }
                        Term { words, ..term }.write(&mut next);
                        next.extend_from_slice(&position[end..]);
                        visit((index, role, number), next).map_break(|stop| reason = Some(stop))
                    })?;
                if let Some(reason) = reason.take() {
                    return Ok(Flow::Break(reason));
                }
            }
            start = end;
        }
        Ok(Flow::Continue(()))
    }

    /// The one term of a position with no variant.
    fn plain<'a>(&self, position: &'a Words) -> Option<(&dyn Erased, Term<'a>)> {
        let term = terms(position)
            .next()
            .filter(|term| self.variant.is_none() && term.words.len() + 1 == position.len())?;
        Some((&*self.families[term.family], term))
    }
}

impl Ruleset for Mixed {
    type Position = Words;
    type Move = (usize, Player, usize);

    const TUNING: Tuning = Tuning::Impartial;

    fn moves<B>(
        &self,
        position: &Words,
        player: Player,
        visit: impl FnMut(Self::Move, Words) -> Flow<B>,
    ) -> Flow<B> {
        Poller::without_limits(|poller| self.each(poller, position, player, false, visit))
    }

    fn polled_moves<const SENSIBLE: bool, B>(
        &self,
        poller: &Poller,
        position: &Words,
        player: Player,
        visit: impl FnMut(Self::Move, Words) -> Flow<B>,
    ) -> Result<Flow<B>> {
        self.each(poller, position, player, SENSIBLE, visit)
    }

    /// In an all-small variant a move in one term can end them all, so they stay together.
    fn split(&self, position: &Words, mut visit: impl FnMut(Words)) {
        let mut together = SmallVec::<[Words; 4]>::new();
        for term in terms(position) {
            self.families[term.family].components(term.words, &mut |words, negated| {
                let part = Term {
                    words,
                    negated: negated != term.negated && self.variant != Some(Variant::Impartial),
                    ..term
                }
                .alone();
                if self.variant == Some(Variant::AllSmall) {
                    together.push(part)
                } else {
                    visit(part)
                }
            });
        }
        if !together.is_empty() {
            together.sort_unstable();
            visit(together.into_iter().flatten().collect());
        }
    }

    fn normalize(&self, position: Words) -> (Words, bool) {
        match self.plain(&position) {
            Some((_, term)) if term.negated => (
                Term {
                    negated: false,
                    ..term
                }
                .alone(),
                true,
            ),
            _ => (position, false),
        }
    }

    fn is_impartial(&self) -> bool {
        self.variant == Some(Variant::Impartial)
            || self
                .families
                .iter()
                .all(|family| family.has_one_set_of_moves())
    }

    /// The notes are one ruleset's, so a theorem is asked only where there is no other.
    fn theorem(&self, position: &Words, theory: &mut Theory) -> Result<Option<Value>> {
        let Some((family, term)) = self.plain(position).filter(|_| self.families.len() == 1) else {
            return Ok(None);
        };
        family
            .proved_value(term.words, theory)?
            .map(|g| theory.worker.signed(term.role(Player::Left), g))
            .transpose()
    }

    fn is_small(&self, position: &Words) -> bool {
        let facts = || terms(position).map(|term| self.families[term.family].facts(term.words));
        match self.variant {
            None => facts().all(|facts| facts.is_small),
            Some(_) => facts().map(|facts| facts.weight).sum::<u32>() <= 6,
        }
    }

    fn weight(&self, position: &Words) -> u32 {
        terms(position)
            .map(|term| self.families[term.family].facts(term.words).weight)
            .sum()
    }

    fn static_eval(&self, position: &Words) -> i32 {
        self.plain(position).map_or(0, |(family, term)| {
            term.role(Player::Left).signed(family.lead(term.words))
        })
    }

    fn lines(&self, position: &Words, next: Option<&Words>, player: Player) -> Range<usize> {
        self.plain(position).map_or(0..0, |(family, term)| {
            family.line_numbers(
                term.words,
                next.and_then(|next| Some(self.plain(next)?.1.words)),
                term.role(player),
            )
        })
    }

    fn band(&self, position: &Words, lines: Range<usize>, player: Player) -> Option<Words> {
        let (family, term) = self.plain(position)?;
        Some(
            Term {
                words: &family.band_words(term.words, lines, term.role(player))?,
                ..term
            }
            .alone(),
        )
    }

    fn solitaire(&self, position: &Words) -> Option<(Player, u32)> {
        let (family, term) = self.plain(position)?;
        family
            .facts(term.words)
            .solitaire
            .map(|(player, most)| (term.role(player), most))
    }
}
