//! The plain definitions, held against facts from the books.

use std::collections::BTreeSet;

use upstar_check::rules::heaps::{nim_values, take_and_break};
use upstar_check::rules::{Board, grids, listed};
use upstar_check::{Forms, Game, Meter, Side};

fn subsets(games: &BTreeSet<Game>) -> Vec<Vec<Game>> {
    let mut subsets = vec![Vec::new()];
    for &g in games {
        for index in 0..subsets.len() {
            subsets.push([&subsets[index][..], &[g]].concat());
        }
    }
    subsets
}

#[test]
fn the_first_days_have_1_4_and_22_values_and_each_has_one_canonical_form() {
    let mut forms = Forms::default();
    let mut born = BTreeSet::new();
    for count in [1, 4, 22] {
        let sides = subsets(&born);
        for left in &sides {
            for right in &sides {
                let form = forms.form(left.clone(), right.clone());
                let canonical = forms.canonical(form);
                assert!(forms.equal(form, canonical));
                born.insert(canonical);
            }
        }
        assert_eq!(born.len(), count);
    }
    for &g in &born {
        for &h in &born {
            assert_eq!(forms.equal(g, h), g == h);
            let sum = forms.add(g, h);
            assert_eq!(forms.sub(sum, h), g);
        }
    }
}

#[test]
fn numbers_and_nimbers_add_as_they_should() {
    let mut forms = Forms::default();
    for a in -6..=6 {
        for b in -6..=6 {
            let [x, y, sum] = [a, b, a + b].map(|quarters| forms.number(quarters, 2));
            assert_eq!(forms.add(x, y), sum);
            assert_eq!(forms.le(x, y), a <= b);
            let [m, n] = [a, b].map(i64::unsigned_abs);
            let [x, y, sum] = [m, n, m ^ n].map(|size| forms.nimber(size));
            assert_eq!(forms.add(x, y), sum);
        }
    }
}

#[test]
fn only_a_heap_of_one_is_lost_in_misere_nim() {
    let mut forms = Forms::default();
    for size in 0..5 {
        let heap = forms.nimber(size);
        assert_eq!(forms.height(heap), size as usize);
        assert_eq!(
            Side::BOTH.map(|side| forms.wins_misere(heap, side)),
            [size != 1; 2]
        );
    }
}

#[test]
fn domineering_on_two_rows_of_three_is_a_switch_from_2_to_minus_a_half() {
    let mut forms = Forms::default();
    let moves = |board: &Board, side| listed(grids::domineering, board, side);
    let tree = forms.tree(&Board::read("...|..."), &moves);
    let two = forms.number(2, 0);
    let minus_half = forms.number(-1, 1);
    assert_eq!(
        forms.canonical(tree),
        forms.form(vec![two], vec![minus_half])
    );
}

#[test]
fn kayles_has_its_nim_values() {
    let digit = |take| if take == 1 || take == 2 { 7 } else { 0 };
    let values = nim_values(12, &|heap| take_and_break(heap, &digit));
    assert_eq!(values, [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6]);
}

/// Forms with up to two options a side, whose leaves are quarters, and are seldom canonical.
fn hot_form(forms: &mut Forms, draw: &mut impl FnMut(u64) -> u64, depth: u32, lead: i64) -> Game {
    if depth == 0 || draw(5) == 0 {
        return forms.number(lead + draw(9) as i64 - 4, 2);
    }
    let [left, right] = [1, -1].map(|sign| {
        let count = [0, 1, 1, 1, 1, 1, 2, 2][draw(8) as usize];
        let options = (0..count).map(|_| {
            let lead = lead + sign * draw(6) as i64;
            hot_form(forms, draw, depth - 1, lead)
        });
        options.collect()
    });
    forms.form(left, right)
}

#[test]
fn means_and_temperatures_give_the_winner_of_the_exact_sum() {
    // A linear congruential generator, as the crate has no dependencies.
    let mut state: u64 = 1;
    let mut draw = |bound| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
        (state >> 33) % bound
    };
    let mut forms = Forms::default();
    let mut told = [0; 2];
    for _ in 0..4000 {
        let mut games = Vec::new();
        let mut total = forms.zero();
        for _ in 0..=draw(3) {
            let form = hot_form(&mut forms, &mut draw, 2, 0);
            let canonical = forms.canonical(form);
            games.push(if draw(2) == 0 { form } else { canonical });
            total = forms.add(total, canonical);
        }
        let zero = forms.zero();
        let expected = [!forms.le(total, zero), !forms.le(zero, total)];
        for (mover, wins) in Side::BOTH.into_iter().zip(expected) {
            if let Some(found) = forms.wins_sum(&games, mover, &Meter::unlimited()).unwrap() {
                assert_eq!(found, wins, "{games:?}");
                told[usize::from(wins)] += 1;
            }
        }
    }
    assert!(told.iter().all(|&count| count > 2000), "{told:?}");
}
