//! The text of values. That every text reads back is tested with the calculator's parser.

use upstar_testing::with_twins;
use upstar_value::{Notation, Num, Player, Power, UpStar, Value};

use crate::support::{any_value, number, with_worker};

#[test]
fn each_kind_of_value_has_its_spelling() {
    with_worker(|worker| {
        let [minus_one, one, two] = [-1, 1, 2].map(|n| number(worker, n, 0));
        let up_star = worker.add(Value::UP, Value::STAR).unwrap();
        let hot = worker.game(&[two], &[one]).unwrap();
        let downs = UpStar { ups: -3, star: 4 };
        for (g, ascii, unicode) in [
            (Ok(number(worker, -37, 4)), "-37/16", "−37/16"),
            (worker.up_star(Num::small(1), downs), "1v3*4", "1↓3∗4"),
            (worker.game(&[one], &[minus_one]), "+-1", "±1"),
            (worker.game(&[hot], &[up_star]), "{2|1||^*}", "{2|1‖↑∗}"),
            (worker.tiny(Player::Right, two), "Miny(2)", "⧿(2)"),
            (
                worker.up_power(Player::Left, Power::Single, 2),
                "^<2>",
                "↑²",
            ),
            (
                worker.up_power(Player::Right, Power::Sum, 3),
                "v[3]",
                "↓[3]",
            ),
        ] {
            let g = g.unwrap();
            assert_eq!(worker.text(g, Notation::Ascii).unwrap(), ascii);
            assert_eq!(worker.text(g, Notation::Unicode).unwrap(), unicode);
        }
    });
}

#[test]
fn a_text_that_is_cut_short_is_the_start_of_the_whole() {
    with_twins(|twins, rng| {
        for _ in 0..500 {
            let g = any_value(twins, rng);
            let notation = [Notation::Unicode, Notation::Compact][rng.usize(..2)];
            let worker = &mut twins.worker;
            let whole = worker.text(g, notation).unwrap();
            let limit = rng.usize(..2 * whole.len());
            let fits = whole.len() <= limit;
            let (start, is_whole) = worker.text_up_to(g, notation, limit).unwrap();
            assert!(whole.starts_with(&start) && start.len() <= limit);
            assert_eq!(is_whole, fits);
            let within = worker.text_within(g, notation, limit).unwrap();
            assert_eq!(within, fits.then_some(whole));
        }
    });
}
