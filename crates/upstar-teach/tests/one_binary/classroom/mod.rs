//! The games of a classroom: their theorems against search, and their words.

mod theorems;
mod typed;
mod words;

use std::sync::Arc;

use fastrand::Rng;
use upstar_game::Game;
use upstar_rules::heap::HeapRules;
use upstar_solve::{Origin, Part, Position};
use upstar_teach::classroom::{LastMove, Layout, Setup, Takes};
use upstar_value::PlayConvention;

fn random_takes(rng: &mut Rng) -> Takes {
    match rng.u8(..4) {
        0 => Takes::Any,
        1 => Takes::Listed((1..=rng.u64(1..6)).collect()),
        _ => {
            let mut takes = Vec::from_iter((0..rng.usize(1..5)).map(|_| rng.u64(1..9)));
            takes.sort_unstable();
            takes.dedup();
            Takes::Listed(takes)
        }
    }
}

fn random_setup(rng: &mut Rng) -> Setup {
    let mut takes = random_takes(rng);
    let (layout, start) = match rng.usize(..5) {
        0 => (Layout::Target(rng.u64(1..45)), vec![0]),
        1 => (Layout::Piles, vec![rng.u64(1..45)]),
        piles => (
            Layout::Piles,
            (0..piles).map(|_| rng.u64(1..28 / piles as u64)).collect(),
        ),
    };
    if let (Layout::Target(goal), Takes::Any) = (layout, &takes) {
        takes = Takes::Listed((1..=goal).collect());
    }
    Setup {
        layout,
        takes,
        last_move: if rng.bool() {
            LastMove::Wins
        } else {
            LastMove::Loses
        },
        start,
    }
}

fn game_of(setup: &Setup) -> Game {
    let rules = match &setup.takes {
        Takes::Any => HeapRules::all_but(Vec::new()),
        Takes::Listed(takes) => HeapRules::subtraction(takes.clone()),
    };
    let mut rules = rules.unwrap();
    let mut position = Position::default();
    if let Layout::Target(goal) = setup.layout {
        rules.counts_up = true;
        let origin = Arc::new(Origin {
            goal: Some(goal),
            ..Origin::default()
        });
        let part = Part::from_heap("", Arc::new(rules), goal - setup.start[0]);
        position.parts.push(part.with_origin(&origin));
    } else {
        let rules = Arc::new(rules);
        let pile = |&count: &u64| Part::from_heap("", rules.clone(), count);
        position.parts.extend(setup.start.iter().map(pile));
    }
    let convention = match setup.last_move {
        LastMove::Wins => PlayConvention::Normal,
        LastMove::Loses => PlayConvention::Misere,
    };
    Game::under(convention, position)
}
