//! A game with one position for each size.

use std::sync::Arc;

use upstar_draw::Page;
use upstar_game::{Game, Result, Topic};
use upstar_rules::heap::HeapRules;
use upstar_solve::Solver;
use upstar_value::PlayConvention;

use crate::classroom::Setup;
use crate::subtraction::Subtraction;
use crate::view;

/// Makes the position of each size.
pub type Make<'a> = &'a mut dyn FnMut(&mut Solver, u64) -> Result<Game>;

/// The rules of a family in which the size is one heap, and nothing else depends on it.
#[derive(Clone)]
pub struct FixedRules {
    /// The moves.
    pub rules: Arc<HeapRules>,
    /// Normal or misère play.
    pub convention: PlayConvention,
}

/// The positions, and what is known of them all.
pub struct Family<'a> {
    /// The positions.
    pub make: Make<'a>,
    /// Only with these is anything proved for all sizes. They must be known from how the positions
    /// are made, since no sample of sizes can show that the rules never change.
    pub fixed_rules: Option<FixedRules>,
}

impl Family<'_> {
    pub(crate) fn at(&mut self, solver: &mut Solver, size: u64) -> Result<Game> {
        (self.make)(solver, size)
    }

    /// The position of a size, unless the ruleset has none, as Hex has no board of size 0.
    pub(crate) fn legal_at(&mut self, solver: &mut Solver, size: u64) -> Result<Option<Game>> {
        match self.at(solver, size) {
            Err(error) if *error.topic() == Topic::ForbiddenPosition => Ok(None),
            made => made.map(Some),
        }
    }

    /// The solution for all sizes, if the rules are one finite subtraction set.
    pub(crate) fn subtraction(&self, solver: &mut Solver) -> Result<Option<Subtraction>> {
        match &self.fixed_rules {
            Some(fixed) => Subtraction::new(solver, &fixed.rules, fixed.convention, None),
            None => Ok(None),
        }
    }
}

/// A family's rules in words, as they are at one size.
pub(crate) struct ShownRules {
    size: u64,
    words: Vec<String>,
    /// Those that say what a move is. That play may be endless is no rule, and varies freely.
    rules_of_play: Vec<String>,
    convention: PlayConvention,
    /// Whether some size has been seen to have others.
    varies_with_size: bool,
}

/// The rules of a family's position. A target is its size, and so is left open.
fn rules_of_member(game: &Game, general: fn(&Game) -> Vec<String>) -> Vec<String> {
    Setup::of(game).map_or_else(|| general(game), |setup| setup.rules_for_any_size())
}

impl ShownRules {
    pub(crate) fn new(game: &Game, size: u64) -> ShownRules {
        ShownRules {
            size,
            words: rules_of_member(game, Game::rules),
            rules_of_play: rules_of_member(game, Game::rules_of_play),
            convention: game.convention(),
            varies_with_size: false,
        }
    }

    /// Takes note of the position of another size, and says whether its rules differ.
    pub(crate) fn compare(&mut self, game: &Game) -> bool {
        let differs = rules_of_member(game, Game::rules_of_play) != self.rules_of_play
            || game.convention() != self.convention;
        self.varies_with_size |= differs;
        differs
    }

    /// Shows the rules of this size instead.
    pub(crate) fn move_to(&mut self, game: &Game, size: u64) {
        self.compare(game);
        *self = ShownRules {
            varies_with_size: self.varies_with_size,
            ..ShownRules::new(game, size)
        };
    }

    pub(crate) fn page(&self) -> Page {
        let mut page = Page::default();
        view::write_rules(&mut page, &self.words);
        if self.varies_with_size {
            page.say(format!(
                "These are the rules at size {}. They change with the size.",
                self.size
            ));
        }
        page
    }
}
