//! The law of the checker, on seeded certificates.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::law::{Finding, certificate, examine};
use super::names_in_certificates;

/// More than any certificate's decisions need.
const BYTES: usize = 400;

/// Every kind of line, and every word that a rule file can hold.
const WORDS: &str = "\
    upstar ending normal misere goal text rules position game value heaps period lemma claim end \
    family piece kind modulo path ring columns rows \
    wins survives winners nim_value draw ? impartial all_small takes / halves overshoots file \
    form hex y in_a_row turning_turtles parameter memory strip grid graph move compulsory called \
    mirrored upside transposed swapped take from leave nothing for if remember div mod % xor in \
    not and or min max gcd pow abs isqrt is_even is_odd is_prime is_square then repeatedly going \
    north south east west northeast northwest southeast southwest horizontally vertically \
    orthogonally diagonally anywhere colour delete vertex edge ends neighbours other_neighbours \
    is_blue other_is_red digraph with colours tokens recolour place on remove slide capture token \
    other within at where component vertices out_neighbours in_neighbours blue_out_neighbours \
    count components other_count other_colour fragments disconnects has_token has_blue_token \
    has_red_token 0:T 0:TB 0:TR 0:3 0>1 score bound gets clock remoteness suspense moves_to_win \
    length domination_number misere_ge dicot dead-ending true false incidence influence \
    domination_game cumulative_subtraction maker_breaker maker_maker avoider_enforcer \
    maker_breaker_domination colouring_game conjunctive continued_conjunctive selective \
    sequential with_pass scoring bonus penalty avoid otherwise twisted full passed & \
    split promise links link near far ~1 +1 -1 /1.1 outcome_period dots_and_boxes backsliding \
    fox_and_geese";

fn hold_to_the_law(seed: u64, count: usize) {
    let mut rng = Rng::with_seed(seed);
    let mut findings: BTreeMap<Finding, usize> = BTreeMap::new();
    let mut confirmed_words = BTreeSet::new();
    for _ in 0..count {
        let text = certificate(&Vec::from_iter((0..BYTES).map(|_| rng.u8(..))));
        let finding = examine(&text);
        *findings.entry(finding).or_default() += 1;
        if finding == Finding::Confirmed {
            confirmed_words.extend(text.split_whitespace().map(String::from));
        }
    }
    println!("{findings:?}");
    let names = names_in_certificates().flat_map(|name| name.split(' '));
    let unseen = Vec::from_iter(
        names
            .chain(WORDS.split(' '))
            .filter(|word| !confirmed_words.contains(*word)),
    );
    assert!(unseen.is_empty(), "no confirmed certificate has {unseen:?}");
    let share = |finding| {
        findings
            .get(&finding)
            .map_or(0, |found| 100 * found / count)
    };
    assert!(
        share(Finding::Confirmed) >= 25 && share(Finding::Rejected) >= 25,
        "{findings:?}"
    );
    assert!(
        share(Finding::Confirmed) + share(Finding::Rejected) >= 96,
        "{findings:?}"
    );
}

#[test]
fn the_engine_agrees_with_whatever_is_accepted() {
    hold_to_the_law(1, 20_000);
}

#[test]
#[ignore = "long"]
fn the_engine_agrees_with_many_more() {
    hold_to_the_law(2, 400_000);
}
