//! The words of a position that is a sum of positions of several rulesets.

use upstar_rules::Words;
use upstar_value::Player;

/// A header has the number of words in its low half, then the sign, and then the family.
const SIGN_BIT: u32 = 32;
const FAMILY_SHIFT: u32 = 33;

/// One term of a position. It is written as a header, and then its own words.
#[derive(Clone, Copy)]
pub(crate) struct Term<'a> {
    /// The index of its ruleset.
    pub(super) family: usize,
    pub(super) negated: bool,
    pub(crate) words: &'a [u64],
}

impl Term<'_> {
    /// Adds it to the end of a position.
    pub(super) fn write(self, position: &mut Words) {
        let family = (self.family as u64) << FAMILY_SHIFT;
        let sign = u64::from(self.negated) << SIGN_BIT;
        position.push(family | sign | self.words.len() as u64);
        position.extend_from_slice(self.words);
    }

    /// How many words [`Term::write`] adds.
    pub(super) fn length(self) -> usize {
        1 + self.words.len()
    }

    /// The position that has no other term.
    pub(super) fn alone(self) -> Words {
        let mut position = Words::with_capacity(self.length());
        self.write(&mut position);
        position
    }

    /// Another position of the same ruleset, with the same sign.
    pub(super) fn with_words(self, words: &[u64]) -> Term<'_> {
        Term { words, ..self }
    }

    /// The player whose moves in its own ruleset are `player`'s moves here.
    pub(super) fn role(self, player: Player) -> Player {
        if self.negated {
            player.opponent()
        } else {
            player
        }
    }
}

/// The terms of a position, in order.
pub(crate) fn terms(mut position: &[u64]) -> impl Iterator<Item = Term<'_>> + Clone {
    std::iter::from_fn(move || {
        let header = *position.split_off_first()?;
        Some(Term {
            family: (header >> FAMILY_SHIFT) as usize,
            negated: header >> SIGN_BIT & 1 == 1,
            words: position.split_off(..header as u32 as usize)?,
        })
    })
}
