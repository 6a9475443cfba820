//! Values as bytes: one spelling for each value in any store, and no other accepted.

use std::cmp::Ordering;
use std::collections::HashMap;

use dashu_int::IBig;
use fastrand::Rng;
use upstar_testing::{any_kind, random_form, with_twins};
use upstar_value::loopy::Loopy;
use upstar_value::{
    Budget, DecodeError, Dyadic, Halt, Limit, Notation, Num, Player, Store, Surreal, Unattended,
    UpStar, Value, Worker, Working,
};

use crate::support::{
    any_graph, any_value, edge_numbers, fraction, loopy_value, number, random_surreal, with_worker,
};

const CHECKSUM_BYTES: usize = 4;

fn from_hex(text: &str) -> Vec<u8> {
    let byte = |word| u8::from_str_radix(word, 16).unwrap();
    text.split_whitespace().map(byte).collect()
}

/// The bytes with a checksum that fits them.
fn sealed(bytes: &[u8]) -> Vec<u8> {
    [bytes, &crc32fast::hash(bytes).to_le_bytes()].concat()
}

/// A value that often has a number, ups or a star too large to be inline.
fn with_large_parts(worker: &mut Worker, rng: &mut Rng, numbers: &[Dyadic], g: Value) -> Value {
    let x = worker.store().num(&numbers[rng.usize(..numbers.len())]);
    let leaf = UpStar {
        ups: [0, 255, -256, (1 << 62) - 1][rng.usize(..4)],
        star: [0, 1, 1 << 20, u64::MAX][rng.usize(..4)],
    };
    let leaf = worker.up_star(x, leaf).unwrap();
    match rng.u8(..4) {
        0 => g,
        1 => leaf,
        2 => worker.store().translate(g, x),
        // The two are so far apart that their stops settle every comparison.
        _ => {
            let far = worker.store().num(&Dyadic::integer(IBig::ONE << 100));
            let high = worker.store().translate(leaf, far);
            worker.game(&[high], &[g]).unwrap()
        }
    }
}

#[test]
fn short_values_cross_between_stores_with_one_spelling_each() {
    let numbers = edge_numbers();
    with_twins(|twins, rng| {
        let mut sent = Vec::new();
        for _ in 0..2000 {
            let kind = any_kind(rng);
            let form = random_form(&mut twins.forms, rng, kind, 4);
            let g = twins.value(form);
            sent.push(with_large_parts(&mut twins.worker, rng, &numbers, g));
        }
        // The other store meets them in another order, so its handles sort differently.
        rng.shuffle(&mut sent);
        let mut by_bytes = HashMap::new();
        with_worker(|other| {
            for g in sent {
                let bytes = twins.worker.encode(g).unwrap();
                assert_eq!(*by_bytes.entry(bytes.clone()).or_insert(g), g);
                let copy = other.decode(&bytes).unwrap();
                assert_eq!(other.import(twins.worker.store(), g), Ok(copy));
                assert_eq!(other.encode(copy).unwrap(), bytes);
                assert_eq!(twins.worker.decode(&bytes), Ok(g));
            }
        });
        assert!(by_bytes.len() > 1000, "{}", by_bytes.len());
    });
}

#[test]
fn loopy_values_cross_between_stores_with_one_spelling_each() {
    with_twins(|twins, rng| {
        let mut known: HashMap<String, Vec<u8>> = HashMap::new();
        let mut texts: HashMap<Vec<u8>, String> = HashMap::new();
        with_worker(|other| {
            for round in 0..3000 {
                let short = Loopy::from(any_value(twins, rng));
                let worker = &mut twins.worker;
                let mut value = loopy_value(worker, &any_graph(rng));
                match round % 4 {
                    0 => value = value.plus(worker, &short).unwrap(),
                    1 => value = value.negative(worker).unwrap(),
                    _ => {}
                }
                let bytes = value.encode(worker).unwrap();
                let text = value.text(worker, Notation::Ascii).unwrap();
                assert_eq!(*known.entry(text.clone()).or_insert(bytes.clone()), bytes);
                assert_eq!(*texts.entry(bytes.clone()).or_insert(text.clone()), text);

                let copy = Loopy::decode(other, &bytes).expect(&text);
                let imported = value.import(other, worker.store()).unwrap();
                assert_eq!(copy.compare(other, &imported), Ok(Some(Ordering::Equal)));
                assert_eq!(imported.encode(other).unwrap(), bytes);
            }
        });
        assert!(known.len() > 300, "{}", known.len());
    });
}

#[test]
fn surreal_numbers_come_back_as_they_were() {
    let mut rng = Rng::with_seed(61);
    with_worker(|worker| {
        let mut tower = Surreal::omega();
        while let Ok(higher) = tower.power_of_omega() {
            tower = higher;
        }
        let mut numbers = vec![tower];
        for round in 0..600 {
            numbers.push(random_surreal(worker, &mut rng, round % 3));
        }
        for x in numbers {
            let bytes = x.encode(worker).unwrap();
            assert_eq!(with_worker(|other| Surreal::decode(other, &bytes)), Ok(x));
        }
    });
}

#[test]
fn a_short_game_has_the_same_bytes_whatever_holds_it() {
    with_worker(|worker| {
        let half = number(worker, 1, 1);
        let bytes = worker.encode(half).unwrap();
        assert_eq!(Loopy::from(half).encode(worker).unwrap(), bytes);
        assert_eq!(Surreal::from(fraction(1, 2)).encode(worker).unwrap(), bytes);

        let star = worker.encode(Value::STAR).unwrap();
        let on = Loopy::named("on").unwrap().encode(worker).unwrap();
        let omega = Surreal::omega().encode(worker).unwrap();
        for refusal in [
            worker.decode(&on).err(),
            worker.decode(&omega).err(),
            Loopy::decode(worker, &omega).err(),
            Surreal::decode(worker, &on).err(),
            Surreal::decode(worker, &star).err(),
        ] {
            assert_eq!(refusal, Some(DecodeError::OtherKind));
        }
    });
}

#[test]
fn shared_subpositions_are_written_once() {
    with_worker(|worker| {
        // The game tree has 2^60 leaves.
        let mut sum = Value::ZERO;
        for power in 0..60 {
            let [gain, loss] = [1, -1].map(|sign| number(worker, sign << power, 0));
            let switch = worker.game(&[gain], &[loss]).unwrap();
            sum = worker.add(sum, switch).unwrap();
        }
        let bytes = worker.encode(sum).unwrap();
        assert!(bytes.len() < 60 * 20, "{}", bytes.len());
        assert_eq!(worker.decode(&bytes), Ok(sum));
    });
}

#[test]
fn the_deepest_value_and_a_long_number_need_no_stack() {
    let test = || {
        with_worker(|worker| {
            let long = Dyadic::new((IBig::ONE << 3_000_000) - 1, 2_500_001);
            let long = Value::number(worker.store().num(&long));
            let mut deep = Value::ZERO;
            for level in 1..=Limit::MAX_DEPTH as i64 {
                let threat = number(worker, level, 0);
                deep = worker.game(&[threat], &[deep]).unwrap();
            }
            assert_eq!(worker.store().depth(deep) as usize, Limit::MAX_DEPTH);
            for g in [deep, long] {
                let bytes = worker.encode(g).unwrap();
                with_worker(|other| {
                    let copy = other.decode(&bytes).unwrap();
                    assert_eq!(worker.import(other.store(), copy), Ok(g));
                });
            }
        });
    };
    let thread = std::thread::Builder::new().stack_size(256 << 10);
    thread.spawn(test).unwrap().join().unwrap();
}

/// These were worked out from the specification, with the checksums from zlib.
#[test]
fn the_bytes_of_version_1_are_frozen() {
    with_worker(|worker| {
        let [one, two] = [1, 2].map(|n| number(worker, n, 0));
        let hot = worker.game(&[two], &[one]).unwrap();
        let deep = worker.game(&[hot], &[Value::STAR]).unwrap();
        let wide = worker.game(&[one], &[Value::STAR, Value::ZERO]).unwrap();
        let x = worker.store().num(&Dyadic::new(-3, 2));
        let leaf = worker.up_star(x, UpStar { ups: 1, star: 300 }).unwrap();
        for (g, hex) in [
            (Value::ZERO, "01 00  01  00 00 00  00 00 00  59 0b 05 57"),
            (
                leaf,
                "01 00  01  00 02 01 ac 02  00 03 01 01 40  c6 c5 43 40",
            ),
            (
                wide,
                "01 00  03  00 00 00  00 00 01  01 02 00 00 00 00 03 01 00 01 03 01 00 \
                 02 02 01 00  71 00 13 0f",
            ),
            (
                deep,
                "01 00  04  00 00 00  00 00 01  01 01 00 00 00 00 03 01 00 \
                 01 01 02 02 01 00 01 03 01 00  03 02 01 00  f5 0a e7 cc",
            ),
        ] {
            assert_eq!(worker.encode(g).unwrap(), from_hex(hex));
            assert_eq!(worker.decode(&from_hex(hex)), Ok(g));
        }

        for (name, hex) in [
            (
                "over",
                "01 01  01 00 00 00  02  00 00 00 00  01 01 00 01 01  01 01  75 69 f5 f7",
            ),
            (
                "dud",
                "01 01  00  02  01 00 01 00  01 01 01 00  01 00  64 3f bd bd",
            ),
        ] {
            let value = Loopy::named(name).unwrap();
            assert_eq!(value.encode(worker).unwrap(), from_hex(hex));
            let read = Loopy::decode(worker, &from_hex(hex)).unwrap();
            assert_eq!(read.text(worker, Notation::Ascii).unwrap(), name);
        }

        let minus_third = Surreal::from(fraction(-1, 3));
        let x = Surreal::omega().plus(worker, &minus_third).unwrap();
        let hex = "01 02  02  01 00 02 01 02 01 02 01 02 01  00 03 01 02 03  4e 20 ae 28";
        assert_eq!(x.encode(worker).unwrap(), from_hex(hex));
        assert_eq!(Surreal::decode(worker, &from_hex(hex)), Ok(x));
    });
}

/// Reads any kind of value, and writes it again.
fn rewritten(worker: &mut Worker, bytes: &[u8]) -> Result<Vec<u8>, DecodeError> {
    match Loopy::decode(worker, bytes) {
        Err(DecodeError::OtherKind) => Ok(Surreal::decode(worker, bytes)?.encode(worker)?),
        value => Ok(value?.encode(worker)?),
    }
}

#[test]
fn other_spellings_are_refused_with_the_cause() {
    use DecodeError::{Malformed, NotCanonical, Version};
    with_worker(|worker| {
        for (what, hex, error) in [
            ("a later version", "02 00 01 00 00 00 00 00 00", Version(2)),
            ("an unknown kind", "01 03 00", Malformed),
            (
                "a byte too many",
                "01 00 01 00 00 00 00 00 00 00",
                NotCanonical,
            ),
            ("a long uint", "01 00 81 00 00 00 00 00 00 00", NotCanonical),
            ("minus zero", "01 00 01 00 00 00 00 01 00", NotCanonical),
            (
                "a last place of 0",
                "01 00 01 00 00 00 00 00 01 00",
                NotCanonical,
            ),
            (
                "an unused shape",
                "01 00 02 00 00 00 00 00 01 00 00 00",
                NotCanonical,
            ),
            (
                "a huge count",
                "01 00 ff ff ff ff ff ff ff ff 7f",
                Malformed,
            ),
            (
                "a huge length",
                "01 00 01 00 00 00 00 00 ff ff ff ff 0f",
                Malformed,
            ),
            (
                "a shape that is its own option",
                "01 00 01 01 01 00 00 00 00 00 00 00 00 00",
                Malformed,
            ),
            (
                "* as {0|0}",
                "01 00 02 00 00 00 01 01 00 00 00 00 00 00 01 00 00",
                NotCanonical,
            ),
            (
                "{0,-1|-1}",
                "01 00 02 00 00 00 02 01 00 00 00 00 03 01 00 00 03 01 00 01 00 00",
                NotCanonical,
            ),
            (
                "0 as loopy",
                "01 01 01 00 00 00 01 00 00 00 00 00 00",
                NotCanonical,
            ),
            (
                "{pass|pass}",
                "01 01 00 01 01 01 00 01 00 00 00",
                NotCanonical,
            ),
            (
                "off & on",
                "01 01 00 02 01 00 01 00 01 01 01 00 00 01",
                NotCanonical,
            ),
            ("1/2 as surreal", "01 02 01 00 02 01 02 02", NotCanonical),
            ("2/6", "01 02 01 00 02 02 02 06", NotCanonical),
            ("1/0", "01 02 01 00 02 01 00", Malformed),
            (
                "2^63 downs",
                "01 00 01 00 11 00 00 00 00 00 00 00 80 00 00 00 00",
                Limit::Ups.into(),
            ),
        ] {
            let bytes = sealed(&from_hex(hex));
            assert_eq!(rewritten(worker, &bytes), Err(error), "{what}");
        }
        let endless_tower = sealed(&[&[1, 2][..], &[1; 100_000]].concat());
        assert_eq!(rewritten(worker, &endless_tower), Err(Limit::Terms.into()));
    });
}

/// Changes, adds or removes a byte or a run of them.
fn mutate(rng: &mut Rng, bytes: &mut Vec<u8>) {
    let at = rng.usize(..bytes.len());
    let end = bytes.len().min(at + rng.usize(1..8));
    match rng.u8(..8) {
        0 => bytes[at] = rng.u8(..),
        1 => bytes.insert(at, rng.u8(..4)),
        2 if at > 0 => drop(bytes.drain(at..end)),
        3 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
        4 => bytes[at] ^= 1 << rng.u8(..8),
        _ => bytes[at] = rng.u8(..5),
    }
}

#[test]
fn no_change_to_the_bytes_gets_past_the_reader() {
    with_twins(|twins, rng| {
        let mut accepted = 0;
        for round in 0..900 {
            let short = any_value(twins, rng);
            let worker = &mut twins.worker;
            let bytes = match round % 3 {
                0 => worker.encode(short),
                1 => loopy_value(worker, &any_graph(rng)).encode(worker),
                _ => random_surreal(worker, rng, 2).encode(worker),
            };
            let bytes = bytes.unwrap();
            for length in 0..bytes.len() {
                let cut = rewritten(worker, &bytes[..length]);
                assert_eq!(cut, Err(DecodeError::Damaged));
            }
            for _ in 0..200 {
                let mut changed = bytes.clone();
                mutate(rng, &mut changed);
                assert!(changed == bytes || rewritten(&mut twins.worker, &changed).is_err());

                // With a checksum that fits, they may spell another value, but only canonically.
                let mut changed = bytes[..bytes.len() - CHECKSUM_BYTES].to_vec();
                for _ in 0..rng.u8(1..3) {
                    mutate(rng, &mut changed);
                }
                let changed = sealed(&changed);
                let Ok(again) = rewritten(&mut twins.worker, &changed) else {
                    continue;
                };
                assert_eq!(again, changed);
                accepted += usize::from(changed != bytes);
                if let Ok(g) = twins.worker.decode(&changed)
                    && twins.worker.birthday(g).unwrap() < 10u8.into()
                {
                    let form = twins.form(g);
                    assert_eq!(twins.forms.canonical(form), form);
                }
            }
        }
        assert!(accepted > 1000, "{accepted}");
    });
}

#[test]
fn reading_stops_at_the_limits() {
    let bytes = with_worker(|worker| {
        let sum = worker.up_power(Player::Left, upstar_value::Power::Sum, 2000);
        let g = worker.store().translate(sum.unwrap(), Num::small(1));
        worker.encode(g).unwrap()
    });
    with_worker(|worker| {
        let result = worker.within(1000, |worker| Ok(worker.decode(&bytes)));
        assert_eq!(result, Ok(Some(Err(Halt::Allowance.into()))));
        assert!(worker.decode(&bytes).is_ok());
    });

    // A shape whose Right stop takes 100 kB, and 16,000 translates of it in 5 bytes or so each.
    let mut greedy = from_hex("01 00 03  00 00 00  01 01 00 00 00 00 c1 9a 0c");
    greedy.extend([0xff; 100_000]);
    greedy.extend(from_hex("00  01 80 7d  00 00 00"));
    for offset in 0..16_000u16 {
        greedy.extend([&[1, 4][..], &offset.to_le_bytes(), &[0]].concat());
    }
    let store = Store::default();
    let budget = Budget::new(&Unattended, 10 << 20);
    let result = Worker::new(&store, &budget).decode(&sealed(&greedy));
    assert_eq!(result, Err(Halt::Memory.into()));
    assert!(store.meter().used() < 11 << 20);
}
