//! Simplification, step by step.

use upstar::Player;
use upstar_solve::{Simplification, Step};
use upstar_value::ByPlayer;

use crate::errors::transcript;
use crate::support::{any_kind, with_twins};

#[test]
fn every_step_is_justified_and_the_last_form_is_canonical() {
    with_twins(|twins, rng| {
        let mut reversals = 0;
        for _ in 0..1500 {
            let kind = any_kind(rng);
            let start = ByPlayer::from_fn(|_| {
                (0..rng.usize(..5))
                    .map(|_| twins.random(rng, kind).1)
                    .collect::<Vec<_>>()
            });
            let Simplification { steps, value, .. } =
                Simplification::new(&mut twins.worker, start.clone()).unwrap();
            let mut before = &start;
            for (step, after) in &steps {
                let mut is_as_good = |player: Player, g, h| {
                    let (g, h) = (twins.form(g), twins.form(h));
                    player.pick(twins.forms.le(h, g), twins.forms.le(g, h))
                };
                match *step {
                    Step::Dominated { player, option, by } => {
                        assert!(
                            before[player].contains(&option)
                                && after[player].contains(&by)
                                && is_as_good(player, by, option)
                        );
                    }
                    Step::Reversed {
                        player,
                        option,
                        through,
                        ..
                    } => {
                        assert!(is_as_good(player.opponent(), through, value));
                        assert!(
                            twins
                                .worker
                                .options(option, player.opponent())
                                .unwrap()
                                .contains(&through)
                        );
                        reversals += 1;
                    }
                    Step::Simplicity => assert!(value.is_number()),
                }
                assert_eq!(twins.worker.game(&after.0[0], &after.0[1]), Ok(value));
                before = after;
            }
            let [left, right] = before
                .0
                .each_ref()
                .map(|side| side.iter().map(|&g| twins.form(g)).collect());
            assert!(value.is_number() || twins.forms.form(left, right) == twins.form(value));
        }
        assert!(reversals > 100);
    });
}

#[test]
fn steps_in_words() {
    let printed = transcript(&[
        &["steps", "{^, * | 0, {1|1/2, 2}}"],
        &["steps", "form(\"{-1, {0|1} | 3}\")"],
        &["steps", "domineering(2, 3)"],
        &["steps", "{0|*}", "--json"],
        &["steps", "^"],
    ]);
    insta::assert_snapshot!(printed);
}
