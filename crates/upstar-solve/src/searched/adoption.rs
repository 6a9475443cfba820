//! Where a ruleset's type is erased.

use std::sync::Arc;

use upstar_rules::{Host, Namer, Searchable, Signed, Turn, Words};

use super::position::{Searched, SearchedRef};
use super::tuned::TunedRules;
use crate::Component;
use crate::mixed::{self, Adopted, Mixed, Variant};

/// The [`Host`] that makes each component of a ruleset's position a [`Component`].
pub struct Components;

impl Host for Components {
    type Component = Component;

    fn adopt<R: Searchable>(rules: R, position: R::Position, namer: Namer<R>) -> Component {
        let words = Adopted::<R>::words_of(&position);
        component(Arc::new(Adopted { rules, namer }), words)
    }
}

fn component(rules: Arc<dyn TunedRules>, words: Words) -> Component {
    Component::from_searched(Arc::new(Searched { rules, words }))
}

/// The variant of a sum of positions, as one position. Each comes with whether it is negated.
pub(crate) fn vary(variant: Variant, terms: Vec<Signed<SearchedRef>>) -> Component {
    let summands = terms.iter().map(|term| term.game.summand(term.negated));
    let (rules, position) = Mixed::new(Some(variant), summands);
    let namer = move |turn: Turn<Mixed>| {
        let made = turn.made;
        let start = &terms[made.term].game;
        let reached = mixed::terms(turn.before).nth(made.term);
        let reached = reached.expect("a move keeps every term in its place");
        start.name(reached.words, made.role, made.number)
    };
    Components::adopt(rules, position, Arc::new(namer))
}
