//! The optional parts of a ruleset, for [`Mixed`].
//!
//! Each method is forwarded to the terms' own rulesets, or declined with the reason. The lint below
//! makes whoever adds a method to one of these traits choose here.
//!
//! A variant changes the moves, so it keeps nothing but the splitting, the sizes and the
//! patterns of its terms.

#![deny(clippy::missing_trait_methods)]

use std::ops::Range;

use smallvec::SmallVec;
use upstar_rules::lattice::LatticePosition;
use upstar_rules::{
    Bitboard, Bounds, Chain, Decomposition, Flow, Link, MoveOrder, Refusal, Ruleset, Signed,
    Theorems, Theory, Vetting, Words,
};
use upstar_value::table::hash;
use upstar_value::{Outcome, Player, Poller, Result, Value, Worker};

use super::erased::MoveSet;
use super::ruleset::{Mixed, MixedMove, Variant};
use super::term::{Term, terms};

/// The most weight of a component that counts as small under a variant.
const SMALL_VARIANT_WEIGHT: u32 = 6;

impl Decomposition for Mixed {
    const SEARCHES_CHAINS: bool = true;

    /// Each term is split and normalised by its own rules.
    fn split(&self, position: &Words, mut visit: impl FnMut(Words)) {
        // In an all-small variant a move in one term can end them all, so they stay together.
        let mut together = SmallVec::<[Words; 4]>::new();
        // In an impartial one, a position is the same game as its negative.
        let has_signs = self.variant != Some(Variant::Impartial);
        for term in terms(position) {
            self.rules_of(term)
                .components(term.words, &mut |words, is_negative| {
                    let negated = has_signs && is_negative != term.negated;
                    let component = Term {
                        words,
                        negated,
                        ..term
                    }
                    .alone();
                    if self.variant == Some(Variant::AllSmall) {
                        together.push(component);
                    } else {
                        visit(component);
                    }
                });
        }
        if !together.is_empty() {
            together.sort_unstable();
            visit(together.into_iter().flatten().collect());
        }
    }

    /// Splitting has done all but take out the sign.
    fn normalize(&self, position: Words) -> Signed<Words> {
        match self.plain_term(&position) {
            Some(term) if term.negated => {
                let original = Term {
                    negated: false,
                    ..term
                };
                Signed::minus(original.alone())
            }
            _ => Signed::plus(position),
        }
    }

    fn is_own_negative(&self, position: &Words) -> bool {
        let is_own_negative = |term: Term| self.rules_of(term).is_own_negative(term.words);
        self.is_impartial() || self.plain_term(position).is_some_and(is_own_negative)
    }

    /// Forwarded only where there is one ruleset, since a link does not say whose it is. The moves
    /// of an all-small variant are not local.
    fn lay_out(&self, position: &Words) -> Option<Chain> {
        let term = terms(position).next()?;
        let is_alone = self.families.len() == 1 && term.length() == position.len();
        if !is_alone || term.negated || self.variant == Some(Variant::AllSmall) {
            return None;
        }
        self.rules_of(term).lay_out(term.words)
    }

    fn position_of_links(&self, links: &[Link]) -> Words {
        Mixed::position_of(0, &self.families[0].position_of_links(links))
    }

    fn links_in_place(&self, position: &Words) -> Vec<Link> {
        let term = terms(position).next().expect("a chain is one term");
        self.rules_of(term).links_in_place(term.words)
    }

    fn has_distinct_options(&self) -> bool {
        self.families
            .iter()
            .all(|rules| rules.has_distinct_options())
    }

    /// Declined: each term is asked before it is mixed.
    fn on_lattice(&self, _: &Words) -> Option<LatticePosition> {
        None
    }

    /// Forwarded only where there is one ruleset, since a text does not say whose board it is.
    fn read_board(&self, text: &str) -> Option<Words> {
        let [only] = &self.families[..] else {
            return None;
        };
        Some(Mixed::position_of(0, &only.read_board(text)?))
    }

    /// Declined: the search over a whole census takes only keys of a fixed length.
    fn on_same_board(&self, _: u32, _: Bitboard) -> Option<Words> {
        None
    }
}

impl MoveOrder for Mixed {
    fn is_small(&self, position: &Words) -> bool {
        match self.variant {
            None => terms(position).all(|term| self.rules_of(term).is_small(term.words)),
            Some(_) => self.weight(position) <= SMALL_VARIANT_WEIGHT,
        }
    }

    fn weight(&self, position: &Words) -> u32 {
        terms(position)
            .map(|term| self.rules_of(term).weight(term.words))
            .sum()
    }

    fn mobility(&self, position: &Words) -> u32 {
        self.plain_term(position)
            .map_or(0, |term| self.rules_of(term).mobility(term.words))
    }

    fn steps_per_move(&self) -> u64 {
        let each = self.families.iter().map(|family| family.steps_per_move());
        each.max().unwrap_or(0)
    }

    fn static_eval(&self, position: &Words) -> i32 {
        self.plain_term(position).map_or(0, |term| {
            let lead = self.rules_of(term).static_eval(term.words);
            term.role(Player::Left).signed(lead)
        })
    }

    /// The patterns of each ruleset are kept apart from those of the others.
    fn patterns(&self, position: &Words, mover: Player, mut visit: impl FnMut(u64)) {
        for term in terms(position) {
            let salt = hash(&[term.family as u64]);
            let visit = &mut |pattern| visit(pattern ^ salt);
            self.rules_of(term)
                .patterns(term.words, term.role(mover), visit);
        }
    }
}

impl Bounds for Mixed {
    /// Declined: the search for values by bands is not compiled for it, to keep the build short.
    const CAN_HAVE_BANDS: bool = false;

    /// Negating all three positions only turns the bounds round.
    fn bridges<B>(
        &self,
        position: &Words,
        mut visit: impl FnMut([Words; 3]) -> Flow<B>,
    ) -> Flow<B> {
        let mut flow = Flow::Continue(());
        if let Some(term) = self.plain_term(position) {
            let _ = self.rules_of(term).bridges(term.words, &mut |triple| {
                let triple = triple.map(|words| term.with_words(&words).alone());
                visit(triple).map_break(|reason| flow = Flow::Break(reason))
            });
        }
        flow
    }

    fn lines(&self, position: &Words, next: Option<&Words>, player: Player) -> Range<usize> {
        let Some(term) = self.plain_term(position) else {
            return 0..0;
        };
        let next = next.and_then(|next| self.plain_term(next));
        let next = next.map(|next| next.words);
        self.rules_of(term)
            .lines(term.words, next, term.role(player))
    }

    fn band(&self, position: &Words, lines: Range<usize>, player: Player) -> Option<Words> {
        let term = self.plain_term(position)?;
        let band = self
            .rules_of(term)
            .band(term.words, lines, term.role(player))?;
        Some(term.with_words(&band).alone())
    }

    fn has_bands(&self) -> bool {
        self.variant.is_none() && self.families.iter().any(|family| family.has_bands())
    }

    fn solitaire(&self, position: &Words) -> Option<(Player, u32)> {
        let term = self.plain_term(position)?;
        let (owner, most_moves) = self.rules_of(term).solitaire(term.words)?;
        Some((term.role(owner), most_moves))
    }
}

impl Theorems for Mixed {
    const HAS_SENSIBLE_MOVES: bool = true;

    /// Forwarded only where there is one ruleset, since two must not share a table of notes.
    fn theorem(&self, position: &Words, theory: &mut Theory) -> Result<Option<Value>> {
        if self.families.len() == 1
            && let Some(term) = self.plain_term(position)
            && let Some(value) = self.rules_of(term).theorem(term.words, theory)?
        {
            return theory
                .worker
                .signed(term.role(Player::Left), value)
                .map(Some);
        }
        Ok(None)
    }

    fn is_zero(&self, position: &Words) -> bool {
        let is_zero = |term: Term| self.rules_of(term).is_zero(term.words);
        self.plain_term(position).is_some_and(is_zero)
    }

    /// Declined: outcomes do not add, and a lone term is asked before it is mixed.
    fn known_outcome(&self, _: &Words, _: &mut Worker) -> Result<Option<Outcome>> {
        Ok(None)
    }

    /// Declined: each term is asked before it is mixed, where its moves have their names.
    fn moves_to_nimber<B>(
        &self,
        _: &Poller,
        _: &Words,
        _: u64,
        _: impl FnMut(MixedMove, Words) -> Flow<B>,
    ) -> Result<Option<Flow<B>>> {
        Ok(None)
    }

    fn sensible_moves<B>(
        &self,
        poller: &Poller,
        position: &Words,
        player: Player,
        visit: impl FnMut(MixedMove, Words) -> Flow<B>,
    ) -> Result<Flow<B>> {
        self.each_move(poller, position, player, MoveSet::Sensible, visit)
    }
}

/// Vetting itself is declined. Each term has been vetted before it is mixed, with both players'
/// moves in any order, and neither a sum nor a variant reaches a position that those do not.
impl Vetting for Mixed {
    /// To name a move of a variant, its term lists the moves before it again.
    const NAMES_MOVES_SLOWLY: bool = true;

    fn is_known_loopfree(&self) -> bool {
        true
    }

    fn fault(&self, _: &Poller, _: &Words) -> Result<Option<Refusal>> {
        Ok(None)
    }

    fn describe_cycle(&self, _: &Words, _: &[MixedMove]) -> Refusal {
        unreachable!("rules that are known to be loopfree are not examined for cycles")
    }

    fn moves_within_limits<B>(
        &self,
        poller: &Poller,
        position: &Words,
        player: Player,
        visit: impl FnMut(MixedMove, Words) -> Flow<B>,
    ) -> Result<Flow<B>> {
        self.each_move(poller, position, player, MoveSet::All, visit)
    }
}
