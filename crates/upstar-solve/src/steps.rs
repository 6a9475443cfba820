//! Simplifying a form one textbook step at a time.

use upstar_value::{ByPlayer, Options, Player, Result, StructuralOrder, Value, Worker};

/// One step. Each leaves the value as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// An option is dropped, because another is equal or better.
    Dominated {
        /// Whose options they are.
        player: Player,
        /// The one dropped.
        option: Value,
        /// The one that stays.
        by: Value,
    },
    /// An option is bypassed, because a reply to it is at least as good for the opponent as the game.
    Reversed {
        /// Whose option it is.
        player: Player,
        /// The option.
        option: Value,
        /// The reply.
        through: Value,
        /// The player's options from the reply, which take its place.
        replacements: Vec<Value>,
    },
    /// Some number fits between the options, so the game is the simplest such number.
    Simplicity,
}

/// The way from a form to its value.
#[derive(Clone, Debug)]
pub struct Simplification {
    /// The options at the start.
    pub start: ByPlayer<Vec<Value>>,
    /// Each step, with the options that it leaves.
    pub steps: Vec<(Step, ByPlayer<Vec<Value>>)>,
    /// The value.
    pub value: Value,
}

impl Simplification {
    /// Simplifies the form with these options.
    pub fn new(worker: &mut Worker, start: ByPlayer<Vec<Value>>) -> Result<Simplification> {
        let value = worker.simplify(&mut ByPlayer::from_fn(|player| {
            Options::from_slice(&start[player])
        }))?;
        let (mut options, mut steps, lease) =
            (start.clone(), Vec::new(), worker.store().meter().lease());
        while let Some(step) = next_step(worker, &mut options, value)? {
            lease.grow(
                8 * (options.0[0].len() + options.0[1].len()),
                worker.budget(),
            )?;
            steps.push((step, options.clone()));
        }
        if value.is_number() {
            steps.push((Step::Simplicity, options));
        }
        Ok(Simplification {
            start,
            steps,
            value,
        })
    }
}

fn next_step(
    worker: &mut Worker,
    options: &mut ByPlayer<Vec<Value>>,
    value: Value,
) -> Result<Option<Step>> {
    for player in Player::BOTH {
        let list = &mut options[player];
        let mut best = Options::from_slice(list);
        worker.spend(list.len() as u64)?;
        worker.drop_dominated(&mut best, player)?;
        let is_kept =
            |index: usize| best.contains(&list[index]) && !list[..index].contains(&list[index]);
        let Some(index) = (0..list.len()).find(|&index| !is_kept(index)) else {
            continue;
        };
        let option = list.remove(index);
        for by in best {
            if worker.at_least(player, by, option)? {
                return Ok(Some(Step::Dominated { player, option, by }));
            }
        }
    }
    let mut order = StructuralOrder::default();
    for player in Player::BOTH.into_iter().filter(|_| !value.is_number()) {
        for (index, option) in options[player].clone().into_iter().enumerate() {
            for through in order.options(worker, option, player.opponent())? {
                if worker.at_least(player.opponent(), through, value)? {
                    let replacements = order.options(worker, through, player)?;
                    options[player].splice(index..=index, replacements.iter().copied());
                    return Ok(Some(Step::Reversed {
                        player,
                        option,
                        through,
                        replacements,
                    }));
                }
            }
        }
    }
    Ok(None)
}
