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
    /// An option is bypassed, because a reply to it is at least as good for the opponent as the
    /// game itself.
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
        // Each step keeps the value, so reversibility can be tested against it from the start.
        let mut all_at_once = ByPlayer::from_fn(|player| Options::from_slice(&start[player]));
        let value = worker.simplify(&mut all_at_once)?;
        let lease = worker.store().meter().lease();
        let mut options = start.clone();
        let mut steps = Vec::new();
        while let Some(step) = next_step(worker, &mut options, value)? {
            let count = options[Player::Left].len() + options[Player::Right].len();
            lease.grow(count * size_of::<Value>(), worker.budget())?;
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

/// Takes one step on the options of a game with this value, if there is one to take.
fn next_step(
    worker: &mut Worker,
    options: &mut ByPlayer<Vec<Value>>,
    value: Value,
) -> Result<Option<Step>> {
    for player in Player::BOTH {
        if let Some(step) = drop_one_dominated(worker, &mut options[player], player)? {
            return Ok(Some(step));
        }
    }
    // A number is explained by the simplicity rule, not by reversals.
    if value.is_number() {
        return Ok(None);
    }
    let mut order = StructuralOrder::default();
    for player in Player::BOTH {
        let options = &mut options[player];
        if let Some(step) = bypass_one_reversible(worker, &mut order, options, player, value)? {
            return Ok(Some(step));
        }
    }
    Ok(None)
}

/// Drops the first of `player`'s options that is dominated, or that repeats an earlier one.
fn drop_one_dominated(
    worker: &mut Worker,
    options: &mut Vec<Value>,
    player: Player,
) -> Result<Option<Step>> {
    worker.spend(options.len() as u64)?;
    let mut best = Options::from_slice(options);
    worker.drop_dominated(&mut best, player)?;
    let is_needless = |&index: &usize| {
        !best.contains(&options[index]) || options[..index].contains(&options[index])
    };
    let Some(index) = (0..options.len()).find(is_needless) else {
        return Ok(None);
    };
    let option = options.remove(index);
    for by in best {
        if worker.at_least(player, by, option)? {
            return Ok(Some(Step::Dominated { player, option, by }));
        }
    }
    unreachable!("one of the best options is at least as good as any other")
}

/// Bypasses the first of `player`'s options that is reversible in a game with this value.
fn bypass_one_reversible(
    worker: &mut Worker,
    order: &mut StructuralOrder,
    options: &mut Vec<Value>,
    player: Player,
    value: Value,
) -> Result<Option<Step>> {
    for (index, &option) in options.iter().enumerate() {
        for through in order.options(worker, option, player.opponent())? {
            if worker.at_least(player.opponent(), through, value)? {
                let replacements = order.options(worker, through, player)?;
                options.splice(index..=index, replacements.iter().copied());
                return Ok(Some(Step::Reversed {
                    player,
                    option,
                    through,
                    replacements,
                }));
            }
        }
    }
    Ok(None)
}
