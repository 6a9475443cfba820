//! Which of the notation's spellings a value gets.

use rustc_hash::FxHashMap;

use super::order::StructuralOrder;
use crate::store::Shape;
use crate::{ByPlayer, Num, Player, Power, Result, Store, UpStar, Value, Worker, Working};

/// A power of ↑ or a sum of powers, with or without ∗.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PowerName {
    pub(super) player: Player,
    pub(super) family: Power,
    pub(super) index: u32,
    pub(super) has_star: bool,
}

/// A value takes the first of these that fits it.
pub(super) enum Spelling {
    /// A number plus ups and a star.
    UpStar(Num, UpStar),
    /// A number plus a power of ↑.
    Power(Num, PowerName),
    /// A number plus tiny (for Left) or miny (for Right) of a game.
    Tiny(Num, Player, Value),
    /// A value that is its own negative, by its Left options.
    Switch(Vec<Value>),
    Braces(ByPlayer<Vec<Value>>),
}

impl Spelling {
    /// The values that are written inside this one.
    pub(super) fn into_parts(self) -> Vec<Value> {
        match self {
            Spelling::UpStar(..) | Spelling::Power(..) => Vec::new(),
            Spelling::Tiny(_, _, g) => vec![g],
            Spelling::Switch(options) => options,
            Spelling::Braces(sides) => sides.0.concat(),
        }
    }
}

#[derive(Default)]
pub(super) struct Speller {
    order: StructuralOrder,
    powers: FxHashMap<Shape, Option<PowerName>>,
}

impl Speller {
    pub(super) fn spell(&mut self, worker: &mut Worker, g: Value) -> Result<Spelling> {
        let store = worker.store;
        if let Some((x, rest)) = store.as_up_star(g) {
            return Ok(Spelling::UpStar(x, rest));
        }
        let (shape, x) = g.less_stop();
        if let Some(name) = self.power(worker, shape)? {
            return Ok(Spelling::Power(x, name));
        }
        for player in Player::BOTH {
            if let Some(size) = tiny_argument(worker, shape, player)? {
                return Ok(Spelling::Tiny(x, player, size));
            }
        }
        // The stops rule out most values before any is negated.
        let is_centred = store.num_neg(store.stop(g, Player::Right)) == x;
        if is_centred && worker.neg(g)? == g {
            let options = self.order.options(worker, g, Player::Left)?;
            return Ok(Spelling::Switch(options));
        }
        let sides = ByPlayer::try_from_fn(|player| self.order.options(worker, g, player))?;
        Ok(Spelling::Braces(sides))
    }

    /// ↑ and ↑∗ count as `↑[1]` and `↑[1]∗` here.
    fn power(&mut self, worker: &mut Worker, g: Value) -> Result<Option<PowerName>> {
        if !worker.store.is_all_small(g) {
            return Ok(None);
        }
        if let Some(UpStar { ups, star }) = worker.store.shape_as_up_star(g.shape) {
            let name = PowerName {
                player: Player::left_if(ups > 0),
                family: Power::Sum,
                index: 1,
                has_star: star == 1,
            };
            return Ok((ups.abs() == 1 && star < 2).then_some(name));
        }
        if let Some(&known) = self.powers.get(&g.shape) {
            return Ok(known);
        }
        let mut found = None;
        for player in Player::BOTH {
            let own = self.order.options(worker, g, player)?;
            let other = self.order.options(worker, g, player.opponent())?;
            let Some(form) = PowerForm::of(&own, &other) else {
                continue;
            };
            let Some(inner) = worker.deeper(|worker| self.power(worker, form.inner))? else {
                continue;
            };
            let name = PowerName {
                player,
                family: form.family,
                index: inner.index + 1,
                has_star: form.has_star,
            };
            if name.built_on() == inner {
                found = Some(name);
            }
        }
        self.powers.insert(g.shape, found);
        Ok(found)
    }
}

/// The outermost level of the canonical form of a power, as its owner sees it:
///
/// ```text
/// ↑[n]  = {↑[n−1] | ∗}         ↑ⁿ  = {0 | ↓[n−1]∗}
/// ↑[n]∗ = {0, ↑[n−1]∗ | 0}     ↑ⁿ∗ = {0, ∗ | ↓[n−1]}
/// ```
struct PowerForm {
    family: Power,
    has_star: bool,
    /// The option that must be a sum of n − 1 powers.
    inner: Value,
}

impl PowerForm {
    fn of(own: &[Value], other: &[Value]) -> Option<PowerForm> {
        let form = |family, has_star, inner| {
            Some(PowerForm {
                family,
                has_star,
                inner,
            })
        };
        match (own, other) {
            (&[inner], [Value::STAR]) => form(Power::Sum, false, inner),
            (&[Value::ZERO, inner], [Value::ZERO]) => form(Power::Sum, true, inner),
            ([Value::ZERO], &[inner]) => form(Power::Single, false, inner),
            ([Value::ZERO, Value::STAR], &[inner]) => form(Power::Single, true, inner),
            _ => None,
        }
    }
}

impl PowerName {
    /// The name of [`PowerForm::inner`] in this power, whose index is at least 2.
    fn built_on(self) -> PowerName {
        let index = self.index - 1;
        match self.family {
            Power::Sum => PowerName { index, ..self },
            Power::Single => PowerName {
                player: self.player.opponent(),
                family: Power::Sum,
                index,
                has_star: !self.has_star,
            },
        }
    }
}

/// The `h` for which `g` is tiny-`h` (for Left) or miny-`h` (for Right), if its Left stop is
/// positive. Tiny-`h` is {0 | {0 | −h}}.
fn tiny_argument(worker: &mut Worker, g: Value, player: Player) -> Result<Option<Value>> {
    let store = worker.store;
    let reply_to_zero = |g| {
        let reply = only_option(store, g, player.opponent())?;
        (only_option(store, g, player)? == Value::ZERO).then_some(reply)
    };
    let Some(penalty) = reply_to_zero(g).and_then(reply_to_zero) else {
        return Ok(None);
    };
    let size = worker.signed(player.opponent(), penalty)?;
    let is_positive = store.num_cmp(size.offset, Num::ZERO).is_gt();
    Ok(is_positive.then_some(size))
}

/// `player`'s option, if `g` is not a leaf and has just one.
fn only_option(store: &Store, g: Value, player: Player) -> Option<Value> {
    let mut options = store.arena.node(g.shape).options(player);
    let first = options.next()?;
    (options.len() == 0).then(|| store.translate(first, g.offset))
}
