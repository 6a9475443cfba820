//! Misère heap games, by their quotients.

use upstar_draw::Page;
use upstar_game::{Game, Referee, Result};
use upstar_solve::misere::Presentation;

use super::{Argument, Case};
use crate::scope::Scope;
use crate::view;
use crate::words::{list, row};

/// A larger quotient explains nothing.
const MOST_ELEMENTS: usize = 200;
const MOST_HEAPS: u64 = 40;

fn remark(referee: &mut Referee, game: &Game) -> Result<String> {
    let Some(rules) = game
        .position()
        .map(|position| referee.misere().quotient_rules(position))
        .transpose()?
        .flatten()
    else {
        return Ok(String::new());
    };
    let heaps = game
        .position()
        .into_iter()
        .flat_map(|position| &position.parts)
        .flat_map(|part| part.heap_sizes().unwrap_or_default())
        .copied();
    Ok(referee.solver().with_quotient(&rules, |_, quotient| {
        quotient.product(0, heaps).map_or(String::new(), |element| {
            format!(" (word {})", Presentation::new(quotient).name(element))
        })
    }))
}

pub(super) fn argument(referee: &mut Referee, case: Case) -> Result<Option<Argument>> {
    let Some(position) = case.game.as_misere() else {
        return Ok(None);
    };
    let is_one_number = view::number(case.game).is_some()
        && position
            .parts
            .iter()
            .flat_map(|part| part.heap_rules())
            .all(|rules| rules.most_heaps() == 1);
    let Some(rules) = (!is_one_number)
        .then(|| referee.misere().quotient_rules(position))
        .transpose()?
        .flatten()
    else {
        return Ok(None);
    };
    let mut sizes: Vec<u64> = position
        .parts
        .iter()
        .flat_map(|part| part.heap_sizes().unwrap_or_default())
        .copied()
        .collect();
    let (mut pattern, product) = (Page::default(), remark(referee, case.game)?);
    let scope = referee.solver().with_quotient(&rules, |_, quotient| {
        let names = (quotient.order() <= MOST_ELEMENTS).then(|| Presentation::new(quotient))?;
        let scope = Scope::of_quotient(quotient);
        pattern.claim(format!("Give each heap a word from the table, and put the words together. Leave one of these words: {}. Whoever has to move from there loses.", list(names.lost(quotient), "or")), scope);
        sizes.extend(1..=sizes.iter().copied().max().unwrap_or(0).min(MOST_HEAPS));
        sizes.sort_unstable();
        sizes.dedup();
        pattern.table(&["Heap", "Word"], sizes.iter().filter_map(|&heap| Some(row![heap, names.name(quotient.element(heap)?)])).collect());
        pattern.say(format!("The order of the letters does not matter, b2 means bb, and 1 is the empty word. Shorten a word by these rules, as long as one applies: {}.", names.relations.join(", ")));
        if let Some((start, period)) = quotient.period() {
            pattern.claim(format!("From heap {start} on, the words repeat every {period}."), scope);
        }
        pattern.say(format!("The start is {}{product}.", view::numbers(case.game).map_or("this".into(), |heaps| list(heaps, "and"))));
        Some(scope)
    });
    let keeps: super::Keeps = Box::new(|_, _| Ok(true));
    let Some((scope, opening)) = scope.zip(case.opening(referee, &keeps)?) else {
        return Ok(None);
    };
    let legal = "The table was checked for any number of heaps: no move leads from one of those words to another, and from every other position that has a move, some legal move leads to one.".into();
    Ok(Some(Argument {
        method: "quotient",
        opening,
        keeps,
        pattern,
        remark,
        legal,
        stop: case.usual_stop(),
        scope,
    }))
}
