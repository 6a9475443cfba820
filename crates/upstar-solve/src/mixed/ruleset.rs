//! The moves of a sum of positions of several rulesets, perhaps under a variant.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use upstar_rules::{Flow, RulesId, Ruleset, Tuning, Words};
use upstar_value::{Player, Poller, Result};

use super::erased::{ErasedRules, MoveSet};
use super::term::{Term, terms};

/// A change that can be made to any ruleset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variant {
    /// Either player may make either player's moves.
    Impartial,
    /// The game is over once either player has no move.
    AllSmall,
}

/// A position to be added to others.
pub(crate) struct Summand<'a> {
    pub(crate) rules: Arc<dyn ErasedRules>,
    pub(crate) words: &'a [u64],
    pub(crate) negated: bool,
}

/// Sums of positions of some rulesets, perhaps under a variant.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Mixed {
    /// The rulesets, each once.
    pub(super) families: Arc<[Arc<dyn ErasedRules>]>,
    pub(super) variant: Option<Variant>,
    is_impartial: bool,
}

/// A move in one term.
#[derive(Clone, Copy)]
pub(crate) struct MixedMove {
    /// The index of the term.
    pub(crate) term: usize,
    /// The player whose move it is in the term's own ruleset.
    pub(crate) role: Player,
    /// Its number among that player's moves there.
    pub(crate) number: usize,
}

impl Mixed {
    /// The rules of a sum, and its position.
    pub(crate) fn new<'a>(
        variant: Option<Variant>,
        summands: impl IntoIterator<Item = Summand<'a>>,
    ) -> (Mixed, Words) {
        let mut families: Vec<Arc<dyn ErasedRules>> = Vec::new();
        let mut position = Words::new();
        for Summand {
            rules,
            words,
            negated,
        } in summands
        {
            let known = families
                .iter()
                .position(|family| family.is_same_as(&*rules));
            let family = known.unwrap_or(families.len());
            if known.is_none() {
                families.push(rules);
            }
            Term {
                family,
                negated,
                words,
            }
            .write(&mut position);
        }
        let is_impartial = variant == Some(Variant::Impartial)
            || families.iter().all(|family| family.is_impartial());
        let rules = Mixed {
            families: families.into(),
            variant,
            is_impartial,
        };
        (rules, position)
    }

    /// A position of the ruleset with this index, counted in the order of their first summands.
    pub(crate) fn position_of(family: usize, words: &[u64]) -> Words {
        let term = Term {
            family,
            negated: false,
            words,
        };
        term.alone()
    }

    pub(super) fn rules_of(&self, term: Term) -> &dyn ErasedRules {
        &*self.families[term.family]
    }

    /// The term of a position that has only one, and no variant. What its ruleset knows of it holds
    /// here too.
    pub(super) fn plain_term<'a>(&self, position: &'a Words) -> Option<Term<'a>> {
        let term = terms(position).next()?;
        (self.variant.is_none() && term.length() == position.len()).then_some(term)
    }

    fn has_move(&self, poller: &Poller, position: &Words, player: Player) -> Result<bool> {
        for term in terms(position) {
            let rules = self.rules_of(term);
            let stop = &mut |_: &[u64]| Flow::Break(());
            if rules
                .moves(poller, term.words, term.role(player), MoveSet::All, stop)?
                .is_break()
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Visits `player`'s moves, term after term.
    pub(super) fn each_move<B>(
        &self,
        poller: &Poller,
        position: &Words,
        player: Player,
        set: MoveSet,
        mut visit: impl FnMut(MixedMove, Words) -> Flow<B>,
    ) -> Result<Flow<B>> {
        if self.variant == Some(Variant::AllSmall)
            && !self.has_move(poller, position, player.opponent())?
        {
            return Ok(Flow::Continue(()));
        }
        let mut start = 0;
        for (index, term) in terms(position).enumerate() {
            let end = start + term.length();
            let mut flow = Flow::Continue(());
            self.term_moves(poller, term, player, set, |role, number, words| {
                let mut next = Words::from_slice(&position[..start]);
                term.with_words(words).write(&mut next);
                next.extend_from_slice(&position[end..]);
                let made = MixedMove {
                    term: index,
                    role,
                    number,
                };
                visit(made, next).map_break(|reason| flow = Flow::Break(reason))
            })?;
            if flow.is_break() {
                return Ok(flow);
            }
            start = end;
        }
        Ok(Flow::Continue(()))
    }

    /// Visits `player`'s moves in one term, each as its role, its number and the words it leaves.
    fn term_moves(
        &self,
        poller: &Poller,
        term: Term,
        player: Player,
        set: MoveSet,
        mut visit: impl FnMut(Player, usize, &[u64]) -> Flow<()>,
    ) -> Result<()> {
        let rules = self.rules_of(term);
        let has_both_roles = self.variant == Some(Variant::Impartial) && !rules.is_impartial();
        let roles = if has_both_roles {
            &Player::BOTH[..]
        } else {
            &[term.role(player)]
        };
        // A move that is dominated under the term's own rules need not be under a variant.
        let own_set = if self.variant.is_none() {
            set
        } else {
            MoveSet::All
        };
        // A move that both roles have is listed once. A search does not mind, and is spared that.
        let skips_repeats = has_both_roles && set == MoveSet::All;
        let mut left_options = FxHashSet::<Words>::default();
        for &role in roles {
            let mut count = 0;
            let flow = rules.moves(poller, term.words, role, own_set, &mut |words| {
                let number = count;
                count += 1;
                if skips_repeats && role == Player::Left {
                    left_options.insert(Words::from_slice(words));
                } else if skips_repeats && left_options.contains(words) {
                    return Flow::Continue(());
                }
                visit(role, number, words)
            })?;
            if flow.is_break() {
                break;
            }
        }
        Ok(())
    }
}

impl Ruleset for Mixed {
    /// One [`Term`] after another.
    type Position = Words;
    type Move = MixedMove;

    /// For a variant, which is a ruleset of its own. The searches exist for sums anyway.
    const TUNING: Tuning = Tuning::Impartial;

    fn identity(&self) -> Option<RulesId> {
        let mut identity = RulesId::new(match self.variant {
            None => "sum",
            Some(Variant::Impartial) => "impartial",
            Some(Variant::AllSmall) => "all_small",
        });
        for family in self.families.iter() {
            identity = identity.including(&family.identity()?);
        }
        Some(identity)
    }

    fn moves<B>(
        &self,
        position: &Words,
        player: Player,
        visit: impl FnMut(MixedMove, Words) -> Flow<B>,
    ) -> Flow<B> {
        Poller::without_limits(|poller| {
            self.each_move(poller, position, player, MoveSet::All, visit)
        })
    }

    fn is_impartial(&self) -> bool {
        self.is_impartial
    }
}
