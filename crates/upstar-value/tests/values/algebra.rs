//! Canonical forms, order and sums, held against the plain definitions.

use upstar_testing::{Kind, any_kind, random_form, with_twins};
use upstar_value::{Dyadic, Notation, Num, Player, UpStar, Value, Worker};

use crate::support::{any_value, with_worker};

#[test]
fn canonical_forms_are_the_textbook_ones() {
    with_twins(|twins, rng| {
        for _ in 0..3000 {
            let kind = any_kind(rng);
            let depth = rng.u32(1..=4);
            let form = random_form(&mut twins.forms, rng, kind, depth);
            let value = twins.value(form);
            twins.assert_same(value, form);
            let canonical = twins.forms.canonical(form);
            assert_eq!(
                twins.worker.birthday(value).unwrap(),
                twins.forms.height(canonical).into()
            );
        }
    });
}

#[test]
fn order_and_outcome_follow_the_definition() {
    with_twins(|twins, rng| {
        let zero = twins.forms.zero();
        for kind in [Kind::Mixed, Kind::Hot, Kind::AllSmall] {
            let games: Vec<_> = (0..150).map(|_| twins.random(rng, kind)).collect();
            for &(g, a) in &games {
                let outcome = twins.worker.store().outcome(a);
                assert_eq!(
                    outcome.wins_moving_first(Player::Left),
                    !twins.forms.le(g, zero)
                );
                assert_eq!(
                    outcome.wins_moving_first(Player::Right),
                    !twins.forms.le(zero, g)
                );
                for &(h, b) in &games {
                    assert_eq!(twins.worker.le(a, b).unwrap(), twins.forms.le(g, h));
                }
            }
        }
    });
}

#[test]
fn sums_and_negatives_follow_the_definition() {
    with_twins(|twins, rng| {
        for _ in 0..400 {
            let kinds = [any_kind(rng), any_kind(rng)];
            let [(g, a), (h, b)] = kinds.map(|kind| twins.random(rng, kind));
            let sum = twins.worker.add(a, b).unwrap();
            let plain_sum = twins.forms.add(g, h);
            twins.assert_same(sum, plain_sum);
            let negative = twins.worker.neg(a).unwrap();
            let plain_negative = twins.forms.neg(g);
            twins.assert_same(negative, plain_negative);
        }
    });
}

#[test]
fn values_form_a_group() {
    with_twins(|twins, rng| {
        for _ in 0..300 {
            let [a, b, c] = std::array::from_fn(|_| any_value(twins, rng));
            let worker = &mut twins.worker;
            let ab = worker.add(a, b).unwrap();
            let bc = worker.add(b, c).unwrap();
            let total = worker.add(ab, c).unwrap();
            assert_eq!(worker.add(a, bc), Ok(total));
            assert_eq!(worker.sub(ab, b), Ok(a));
            assert_eq!(worker.sub(a, a), Ok(Value::ZERO));

            // One b cancels a translate of its negative.
            let minus_b = worker.neg(b).unwrap();
            let shifted = worker.store().translate(minus_b, Num::small(3));
            let terms = [b, c, shifted, a, b, Value::number(Num::small(-3))];
            assert_eq!(worker.sum(&terms), Ok(total));
            assert_eq!(
                worker.outcome_of_sum(&terms),
                Ok(worker.store().outcome(total))
            );

            let twice = worker.add(a, a).unwrap();
            let thrice = worker.add(twice, a).unwrap();
            assert_eq!(worker.multiple(&(-3).into(), a), worker.neg(thrice));
        }
    });
}

#[test]
fn ups_and_stars_have_the_forms_and_birthdays_of_their_sums() {
    with_twins(|twins, _| {
        let up = twins.form(Value::UP);
        let down = twins.forms.neg(up);
        for quarters in -5..=5 {
            let x = twins.worker.store().num(&Dyadic::new(quarters, 2));
            for ups in -5..=5i64 {
                let mut without_star = twins.forms.number(quarters, 2);
                let arrow = if ups > 0 { up } else { down };
                for _ in 0..ups.abs() {
                    without_star = twins.forms.add(without_star, arrow);
                }
                for star in 0..6 {
                    let nimber = twins.forms.nimber(star);
                    let plain = twins.forms.add(without_star, nimber);
                    let value = twins.worker.up_star(x, UpStar { ups, star }).unwrap();
                    twins.assert_same(value, plain);
                    assert_eq!(twins.value(plain), value);
                    assert_eq!(
                        twins.worker.birthday(value).unwrap(),
                        twins.forms.height(plain).into()
                    );
                }
            }
        }
    });
}

/// The definition of a sum, one move deep.
fn sum_by_every_option(worker: &mut Worker, g: Value, h: Value) -> Value {
    let [left, right] = Player::BOTH.map(|player| {
        let mut options = Vec::new();
        for (moved, still) in [(g, h), (h, g)] {
            for option in worker.options(moved, player).unwrap() {
                options.push(worker.add(option, still).unwrap());
            }
        }
        options
    });
    worker.game(&left, &right).unwrap()
}

#[test]
fn large_nimbers_compare_and_add_as_if_every_option_were_tried() {
    with_twins(|twins, rng| {
        for round in 0..200 {
            let kind = any_kind(rng);
            let (g, a) = twins.random(rng, kind);
            let size = rng.u64(if round < 25 { 64..68 } else { 0..20 });
            let heap = twins.forms.nimber(size);
            let worker = &mut twins.worker;
            let star = worker.nimber(size).unwrap();
            assert_eq!(worker.le(a, star).unwrap(), twins.forms.le(g, heap));
            assert_eq!(worker.le(star, a).unwrap(), twins.forms.le(heap, g));

            let sum = worker.add(a, star);
            assert_eq!(sum, Ok(sum_by_every_option(worker, a, star)));
        }
    });
}

#[test]
fn a_large_nimber_adds_to_a_game_that_holds_one() {
    with_worker(|worker| {
        let [one, minus_five] = [1, -5].map(|n| Value::number(Num::small(n)));
        let [inner, outer] = [70, 100].map(|size| worker.nimber(size).unwrap());
        let hot = worker.game(&[one], &[inner]).unwrap();
        let deeper = worker.game(&[hot], &[minus_five]).unwrap();
        for g in [hot, deeper] {
            for heap in [inner, outer] {
                let sum = worker.add(g, heap);
                assert_eq!(sum, Ok(sum_by_every_option(worker, g, heap)));
            }
        }
        let sum = worker.add(hot, inner).unwrap();
        assert_eq!(worker.text(sum, Notation::Ascii).unwrap(), "{1*70|0}");
    });
}

#[test]
fn a_remote_nimber_adds_to_a_game_whose_options_have_large_stars() {
    let mut rng = fastrand::Rng::with_seed(1);
    with_worker(|worker| {
        for _ in 0..12 {
            let [left, right] = [0..=1, -1..=0].map(|numbers| {
                let number = Value::number(Num::small(rng.i8(numbers)));
                let size = if rng.u8(..4) == 0 {
                    rng.u64(..3)
                } else {
                    rng.u64(64..67)
                };
                let star = worker.nimber(size).unwrap();
                worker.add(number, star).unwrap()
            });
            let g = worker.game(&[left], &[right]).unwrap();
            let heap = worker.nimber(rng.u64(129..132)).unwrap();
            let sum = worker.add(g, heap);
            assert_eq!(sum, Ok(sum_by_every_option(worker, g, heap)));
        }
    });
}

#[test]
fn a_value_survives_the_move_to_another_store() {
    with_twins(|twins, rng| {
        let store = twins.worker.store();
        let big = store.num(&Dyadic::new(1, 40));
        with_worker(|other| {
            for _ in 0..200 {
                let g = store.translate(any_value(twins, rng), big);
                let copy = other.import(store, g).unwrap();
                assert_eq!(twins.worker.import(other.store(), copy), Ok(g));
                assert_eq!(other.text(copy, Notation::Ascii).unwrap(), twins.text(g));
            }
        });
    });
}
