//! Sums of plain positions, and which of their parts are taken as values.

use smallvec::SmallVec;
use upstar_check::rules::{Image, Position};
use upstar_solve::guide::GuidedPosition;
use upstar_value::{Player, Value, Worker};

use super::lemmas::Key;
use super::scribe::Scribe;
use super::translation::Route;
use crate::failure::Result;
use crate::metering::run_plain_rules;

/// An impartial part of no more weight gets its value from those of all its options, and not from a
/// lemma. Such parts are few, and turn up everywhere.
const HEAVIEST_LISTED_NIMBER: u32 = 8;
/// A thread remembers so many parts, and then starts afresh.
const MOST_KNOWN_PARTS: usize = 1 << 18;

/// A plain position, perhaps with the players' roles swapped.
#[derive(Clone)]
pub(super) struct Term {
    /// Its index.
    pub(super) ruleset: usize,
    pub(super) position: Position,
    pub(super) negated: bool,
    pub(super) route: Route,
}

impl Term {
    /// Whose moves in the position `player` has in this term.
    pub(super) fn role(&self, player: Player) -> Player {
        if self.negated {
            player.opponent()
        } else {
            player
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Term>() + self.position.text().len()
    }

    pub(super) fn key(&self) -> PartKey {
        PartKey {
            ruleset: self.ruleset,
            position: self.position.clone(),
        }
    }
}

/// Terms in the checker's order, and a value.
#[derive(Clone)]
pub(super) struct Sum {
    pub(super) terms: SmallVec<[Term; 2]>,
    pub(super) value: Value,
}

impl Sum {
    pub(super) fn negative(&self, worker: &mut Worker) -> Result<Sum> {
        let negative = |term: &Term| Term {
            negated: !term.negated,
            ..term.clone()
        };
        Ok(Sum {
            terms: self.terms.iter().map(negative).collect(),
            value: worker.neg(self.value)?,
        })
    }
}

/// The least of the terms that the checker knows to be one game.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Standard {
    pub(super) ruleset: usize,
    pub(super) position: Position,
    pub(super) negated: bool,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) struct PartKey {
    ruleset: usize,
    position: Position,
}

/// The value of a position that is taken as one.
#[derive(Clone, Copy)]
pub(super) struct KnownPart {
    pub(super) value: Value,
    /// Whether it is small enough to be taken so in any sum, and not only as a band.
    pub(super) is_small: bool,
    /// Whether the checker is known to have the value too.
    pub(super) is_proved: bool,
}

/// A term that is left to a lemma.
pub(super) struct Large {
    /// Its index in the sum.
    pub(super) index: usize,
    pub(super) guided: GuidedPosition,
}

/// A large term that is taken as a value, which is left to lemmas of its own.
pub(super) struct Lesser {
    pub(super) index: usize,
    /// With the term's sign.
    pub(super) value: Value,
}

/// A sum as some large terms and one value. A term and its negative are in neither.
pub(super) struct Reduced<'a> {
    pub(super) sum: &'a Sum,
    pub(super) large: SmallVec<[Large; 2]>,
    pub(super) value: Value,
    /// The indices of the terms in that value which may still lack their lines.
    pub(super) unproved: SmallVec<[usize; 4]>,
    pub(super) lesser: SmallVec<[Lesser; 2]>,
}

impl Reduced<'_> {
    pub(super) fn term(&self, large: &Large) -> &Term {
        &self.sum.terms[large.index]
    }

    /// Its large terms, with a value.
    pub(super) fn with_value(&self, value: Value) -> Sum {
        let terms = self.large.iter().map(|large| self.term(large).clone());
        Sum {
            terms: terms.collect(),
            value,
        }
    }
}

enum Size {
    Small(KnownPart),
    Large(GuidedPosition),
}

impl Scribe<'_, '_, '_> {
    /// This writes nothing that the sum will not need whatever the reply.
    pub(super) fn reduce<'a>(&mut self, sum: &'a Sum) -> Result<Reduced<'a>> {
        let mut reduced = Reduced {
            sum,
            large: SmallVec::new(),
            value: sum.value,
            unproved: SmallVec::new(),
            lesser: SmallVec::new(),
        };
        for (index, term) in sum.terms.iter().enumerate() {
            match self.size(term)? {
                Size::Large(guided) => reduced.large.push(Large { index, guided }),
                Size::Small(known) => {
                    let owner = term.role(Player::Left);
                    reduced.value = self.worker.reward(owner, reduced.value, known.value)?;
                    if !known.is_proved {
                        reduced.unproved.push(index);
                    }
                }
            }
        }
        if reduced.large.len() > 1 {
            self.cancel_negatives(&mut reduced)?;
        }
        match reduced.large.len() {
            0 | 1 => {}
            _ if self.transcript.translation.is_impartial => {
                self.keep_the_heaviest(&mut reduced)?
            }
            _ => self.take_found_values(&mut reduced)?,
        }
        Ok(reduced)
    }

    fn size(&mut self, term: &Term) -> Result<Size> {
        let known = self.known_parts.get(&term.key()).copied();
        if let Some(known) = known.filter(|known| known.is_small) {
            return Ok(Size::Small(known));
        }
        let value = match self.transcript.translation.guided(term, &term.position) {
            None => self.prove_value(term)?,
            Some(_) if self.has_mirror_strategy(term)? => Value::ZERO,
            Some(guided) if self.is_small(&guided) => self.guide.value(self.worker, &guided)?,
            Some(guided) => return Ok(Size::Large(guided)),
        };
        let known = KnownPart {
            value,
            is_small: true,
            is_proved: false,
        };
        self.remember(term, known);
        Ok(Size::Small(known))
    }

    fn is_small(&self, guided: &GuidedPosition) -> bool {
        let is_impartial = self.transcript.translation.is_impartial;
        self.guide.is_small(guided)
            || (is_impartial && self.guide.weight(guided) <= HEAVIEST_LISTED_NIMBER)
    }

    pub(super) fn remember(&mut self, term: &Term, known: KnownPart) {
        if self.known_parts.len() >= MOST_KNOWN_PARTS {
            self.known_parts.clear();
        }
        self.known_parts.insert(term.key(), known);
    }

    pub(super) fn has_mirror_strategy(&self, term: &Term) -> Result<bool> {
        let rules = &self.rules[term.ruleset];
        run_plain_rules(self.worker, |meter| {
            rules.has_mirror_strategy(&term.position, meter)
        })
    }

    fn cancel_negatives(&mut self, reduced: &mut Reduced) -> Result<()> {
        let mut kept = SmallVec::<[(Large, Standard); 2]>::new();
        for large in std::mem::take(&mut reduced.large) {
            let term = reduced.term(&large);
            let standard = self.standard(term)?;
            let negative = self.standard(&Term {
                negated: !term.negated,
                ..term.clone()
            })?;
            let partner = kept.iter().position(|(_, other)| *other == negative);
            match partner.filter(|_| self.rules[term.ruleset].is_loopfree()) {
                Some(partner) => drop(kept.remove(partner)),
                None => kept.push((large, standard)),
            }
        }
        reduced.large = kept.into_iter().map(|(large, _)| large).collect();
        Ok(())
    }

    /// Nim values add, so a lemma needs only one impartial term.
    fn keep_the_heaviest(&mut self, reduced: &mut Reduced) -> Result<()> {
        let large = &mut reduced.large;
        large.sort_by_key(|large| self.guide.weight(&large.guided));
        for Large { index, guided } in large.drain(..large.len() - 1) {
            let value = self.guide.value(self.worker, &guided)?;
            reduced.value = self.worker.add(reduced.value, value)?;
            reduced.lesser.push(Lesser { index, value });
        }
        Ok(())
    }

    fn take_found_values(&mut self, reduced: &mut Reduced) -> Result<()> {
        for large in std::mem::take(&mut reduced.large) {
            let term = reduced.term(&large);
            let Some(found) = self.transcript.translation.found_value(term) else {
                reduced.large.push(large);
                continue;
            };
            let value = self.worker.signed(term.role(Player::Left), found)?;
            reduced.value = self.worker.add(reduced.value, value)?;
            let index = large.index;
            reduced.lesser.push(Lesser { index, value });
        }
        Ok(())
    }

    pub(super) fn standard(&self, term: &Term) -> Result<Standard> {
        let rules = &self.rules[term.ruleset];
        let images = run_plain_rules(self.worker, |meter| rules.images(&term.position, meter))?;
        let is_signed = term.route == Route::Valued || !self.transcript.translation.is_impartial;
        let standard = |Image { position, negates }| Standard {
            ruleset: term.ruleset,
            position,
            negated: is_signed && term.negated != negates,
        };
        let own = standard(Image {
            position: term.position.clone(),
            negates: false,
        });
        Ok(images.into_iter().map(standard).fold(own, Ord::min))
    }

    /// That of the lemmas about a sum's large terms.
    pub(super) fn key(&self, reduced: &Reduced) -> Result<Key> {
        let terms = reduced.large.iter().map(|large| reduced.term(large));
        let mut key: Key = terms
            .map(|term| self.standard(term))
            .collect::<Result<_>>()?;
        key.sort_unstable();
        Ok(key)
    }
}
