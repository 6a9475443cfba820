//! Simplification, step by step.

use upstar_solve::{Simplification, Step};
use upstar_testing::{Twins, any_kind, with_twins};
use upstar_value::{ByPlayer, Player, Value};

/// By the plain definition, whether `g` is at least as good for `player` as `h` is.
fn is_as_good(twins: &mut Twins, player: Player, g: Value, h: Value) -> bool {
    let [g, h] = [g, h].map(|value| twins.form(value));
    player.pick(twins.forms.le(h, g), twins.forms.le(g, h))
}

/// Checks the steps from a form to its value, and says how many are reversals.
fn check_steps(twins: &mut Twins, start: ByPlayer<Vec<Value>>) -> usize {
    let Simplification {
        start,
        steps,
        value,
    } = Simplification::new(&mut twins.worker, start).unwrap();
    let mut reversals = 0;
    let mut before = &start;
    for (step, after) in &steps {
        match *step {
            Step::Dominated { player, option, by } => {
                assert!(before[player].contains(&option) && after[player].contains(&by));
                assert!(is_as_good(twins, player, by, option));
            }
            Step::Reversed {
                player,
                option,
                through,
                ..
            } => {
                assert!(is_as_good(twins, player.opponent(), through, value));
                let replies = twins.worker.options(option, player.opponent()).unwrap();
                assert!(replies.contains(&through));
                reversals += 1;
            }
            Step::Simplicity => assert!(value.is_number()),
        }
        let ByPlayer([left, right]) = after;
        assert_eq!(twins.worker.game(left, right), Ok(value));
        before = after;
    }
    let [left, right] =
        Player::BOTH.map(|player| before[player].iter().map(|&g| twins.form(g)).collect());
    assert!(value.is_number() || twins.forms.form(left, right) == twins.form(value));
    reversals
}

#[test]
fn every_step_is_justified_and_the_last_form_is_canonical() {
    with_twins(|twins, rng| {
        let mut reversals = 0;
        for _ in 0..1500 {
            let kind = any_kind(rng);
            let mut start = ByPlayer::<Vec<Value>>::default();
            for player in Player::BOTH {
                for _ in 0..rng.usize(..5) {
                    let (_, option) = twins.random(rng, kind);
                    start[player].push(option);
                }
            }
            reversals += check_steps(twins, start);
        }
        assert!(reversals > 100);
    });
}
